//! One thread's way through a plan: read a case, bind it, answer its queries, print.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::case_binder::CaseBinder;
use super::items::Items;
use super::one_word_case::OneWordCase;
#[cfg(feature = "cli")]
use crate::ask::path::{Claim, ClaimedPath, Flaw, PathQuestion};
use crate::ask::{
    Answer, AnswerView, Family, Fields, Posed, Query, QueryRunner, Question, Status, Target,
};
use crate::base::{Cause, Cost, Error, ErrorKind, Result, interrupt, quoted};
use crate::board::TileId;
use crate::config::{Ground, Plan, PlanData, QuerySpec, Requirement, TemplateName};
use crate::formula::Breach;
use crate::geometry::{Node, Shape};
use crate::input::{ItemType, Merge, Record};
use crate::map::boat_error;
use crate::scene::Checkpoint;
use crate::space::hooked::Setting;
use crate::strategy::Finder;
use crate::text::{Printer, Reader, Value};

/// What the answers are for, which decides how much is worked out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Purpose {
    /// They go to the templates, so only the fields mentioned there are wanted.
    pub(crate) template: bool,
    pub(crate) draw: bool,
    /// They are not wanted at all, only the errors on the way.
    pub(crate) check_only: bool,
    /// `auto` should keep its reasons.
    pub(crate) explain: bool,
    /// They go to the formulas of `require` as well.
    pub(crate) require: bool,
    /// Those of a query with `for` are only rows of a table.
    pub(crate) tabulate: bool,
}

pub(crate) struct Session {
    pub(super) plan: Arc<PlanData>,
    /// How many threads may share its work. One for each core if `None`.
    pub(crate) threads: Option<usize>,
    pub(super) record: Record,
    pub(super) binder: CaseBinder,
    runner: QueryRunner,
    pub(super) queries: Vec<Query>,
    questions: Vec<Box<dyn Question>>,
    pub(super) answers: Vec<Answer>,
    /// For each query: whether a later one may use its answer, and whether that is at hand.
    is_needed: Vec<bool>,
    pub(super) is_answered: Vec<bool>,
    /// For each query with `for` whose answers a template or a formula uses, the fields that they use.
    pub(super) listed: Vec<Option<Fields>>,
    pub(super) items: Option<Items>,
    /// For each query, the cells of each tile that it places.
    placed: Vec<Vec<Vec<Node>>>,
    /// The board without the last query's tiles, while they are still on it.
    before_placed: Option<Checkpoint>,
    /// Queries with the same strategy and piece share a finder, and what it has prepared.
    finders: Vec<Finder>,
    finder_of: Vec<usize>,
    /// Whether anything looks at the map as it was read.
    spells_map: bool,
    /// Whether a validator checks the constraints, and so says for itself what breaks them.
    is_validated: bool,
    /// It is unset until a first search has shown which strategy serves.
    one_word: Option<Option<OneWordCase>>,
}

impl Plan {
    /// Answers the queries of a config that has no `[input]`, in order. One with `for` has an answer for
    /// each item.
    ///
    /// # Errors
    /// If a cell is off the board, a strategy does not fit, or an answer is infinite or too
    /// large. A query that passes its `limit` is no error: its answer has the status `Stopped`.
    pub fn run(&self) -> Result<Vec<Answer>> {
        let (mut session, mut answers) = (Session::bound(self, Purpose::default())?, Vec::new());
        for index in 0..self.0.queries.len() {
            interrupt::check()?;
            session.each_answer(index, None, |session| {
                answers.push(session.take_answer(index));
                Ok(())
            })?;
        }
        Ok(answers)
    }

    /// Finds every mistake that can be found without searching, or reading a case. Gives the queries'
    /// warnings.
    pub(crate) fn check(&self) -> Result<Vec<Error>> {
        let mut session = Session::new(self, Purpose { check_only: true, ..Purpose::default() })?;
        if self.is_problem() {
            return session.check_problem().map(|()| Vec::new());
        }
        session.bind()?;
        let check =
            |index| session.answer(index, None).map(|()| session.warning(index)).transpose();
        (0..self.0.queries.len()).filter_map(check).collect()
    }
}

impl Session {
    pub(crate) fn new(plan: &Plan, purpose: Purpose) -> Result<Self> {
        let plan = Arc::clone(&plan.0);
        let output = if purpose.template { plan.output.as_ref() } else { None };
        let (mut queries, mut keys) = (Vec::new(), Vec::new());
        let (mut finders, mut finder_of) = (Vec::new(), Vec::new());
        for (index, spec) in plan.queries.iter().enumerate() {
            let mut query = Query {
                draws: purpose.draw,
                explains: purpose.explain,
                check_only: purpose.check_only,
                ..spec.query.clone()
            };
            query.mover.needs_start = plan.input.read.is_none() && spec.loops.is_empty();
            if purpose.tabulate && !spec.loops.is_empty() {
                (query.fields, query.draws) = (spec.query.tabulated_fields(), false);
            }
            if let Some(output) = output {
                (query.fields, query.fields_explicit) = (output.fields(index), true);
            }
            queries.push(query);
            let key = (&spec.strategy, spec.query.mover.piece, spec.query.ask.has_goals());
            if !keys.contains(&key) {
                keys.push(key);
                finders.push(Finder::named(&spec.strategy, &plan.strategies)?);
            }
            finder_of.extend(keys.iter().position(|other| *other == key));
        }
        let mut is_needed = vec![false; queries.len()];
        let printed =
            |index| output.filter(|output| output.lists(index)).map(|it| it.fields(index));
        let mut listed = Vec::from_iter((0..queries.len()).map(printed));
        let requirements = if purpose.require { &plan.constraints.requirements[..] } else { &[] };
        let required = requirements.iter().flat_map(|requirement| &requirement.needs);
        for &(index, field) in plan.queries.iter().flat_map(|spec| &spec.needs).chain(required) {
            let Query { fields, unshown, is_indexed, .. } = &mut queries[index];
            if plan.queries[index].loops.is_empty() {
                *is_indexed |= field.is_none();
            } else {
                listed[index] =
                    Some(listed[index].unwrap_or_default().with(field.into_iter().collect()));
            }
            let more = field.into_iter().collect::<Fields>().without(*fields);
            (*fields, *unshown, is_needed[index]) = (fields.with(more), unshown.with(more), true);
        }
        let printed = || plan.output.iter().flat_map(|output| output.mentioned());
        let is_printed = |slot| printed().any(|used| used == TemplateName::Read(slot));
        let is_required = |slot| requirements.iter().any(|each| each.slots.contains(&slot));
        let is_mentioned =
            |slot| is_printed(slot) || is_required(slot) || plan.mentions_in_expression(slot);
        Ok(Self {
            record: Record::new(&plan.input, plan.board.outline),
            binder: CaseBinder::new(&plan)?,
            runner: QueryRunner::new(Arc::clone(&plan.strategies)),
            answers: queries.iter().map(Answer::new).collect(),
            spells_map: plan.input.map().is_some_and(is_mentioned),
            is_validated: purpose.require,
            is_answered: vec![false; queries.len()],
            is_needed,
            listed,
            threads: Some(1),
            items: None,
            placed: vec![Vec::new(); queries.len()],
            before_placed: None,
            one_word: None,
            queries,
            questions: plan.queries.iter().map(|spec| spec.question.clone()).collect(),
            finders,
            finder_of,
            plan,
        })
    }

    /// A session for a config that reads nothing, with its one case bound.
    pub(crate) fn bound(plan: &Plan, purpose: Purpose) -> Result<Self> {
        if let Some(read) = &plan.0.input.read {
            let error = Error::new("this config reads a judge's input");
            return Err(read.blame(error.help("give it one with `wazir solve`")));
        }
        let mut session = Self::new(plan, purpose)?;
        session.bind().map(|()| session)
    }

    /// A copy for another thread, which can answer the queries of the case that is bound, with the
    /// strategy of `forced` if there is one.
    pub(super) fn fork(&mut self, forced: Option<&Finder>) -> Result<Self> {
        self.take_back_placed();
        let strategies = &self.plan.strategies;
        let finder = |own: &Finder| Finder::named(forced.unwrap_or(own).choice.name(), strategies);
        Ok(Self {
            plan: Arc::clone(&self.plan),
            threads: Some(1),
            record: self.record.clone(),
            binder: self.binder.clone(),
            runner: QueryRunner::new(Arc::clone(strategies)),
            queries: self.queries.clone(),
            questions: self.questions.clone(),
            answers: self.answers.clone(),
            is_needed: self.is_needed.clone(),
            is_answered: self.is_answered.clone(),
            listed: self.listed.clone(),
            items: self.items.clone(),
            placed: self.placed.clone(),
            finders: self.finders.iter().map(finder).collect::<Result<_>>()?,
            finder_of: self.finder_of.clone(),
            one_word: None,
            ..*self
        })
    }

    /// Reads the items of one case.
    #[inline]
    pub(crate) fn read(&mut self, reader: &mut Reader) -> Result<()> {
        (0..self.plan.input.items.len()).try_for_each(|slot| self.read_item(slot, reader))
    }

    #[inline(always)]
    pub(crate) fn read_item(&mut self, slot: usize, reader: &mut Reader) -> Result<()> {
        let PlanData { input, tileset, .. } = &*self.plan;
        match input.items[slot].kind {
            kind if kind.is_map() => self.read_map(slot, kind, reader)?,
            _ => self.record.read_item(input, slot, &tileset.legend, reader)?,
        }
        let input = &self.plan.input;
        if input.derived.is_empty() { Ok(()) } else { self.record.derive_after(input, slot) }
    }

    /// What has been read. Its map is gone once the case is bound.
    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    #[inline(never)]
    fn read_map(&mut self, slot: usize, kind: ItemType, reader: &mut Reader) -> Result<()> {
        let PlanData { tileset, board, constraints, .. } = &*self.plan;
        // The names in a FEN's size may be read after it.
        let size = if kind == ItemType::Fen && !board.slots.is_empty() {
            None
        } else {
            board.given_size(&self.record).map_err(|error| reader.locate(error))?
        };
        self.record.read_map(slot, &board.layout(tileset, size), reader)?;
        if !self.is_validated
            && let Some(alphabet) = &constraints.alphabet
            && let Some(stray) = alphabet.stray_in(&self.record.parsed, &tileset.legend)
        {
            return Err(alphabet.refusal(stray, tileset));
        }
        if self.spells_map {
            self.record.spell_map(slot, &tileset.symbols, &tileset.legend);
        }
        Ok(())
    }

    /// Sets the board and the queries up for the case last read.
    #[inline]
    pub(crate) fn bind(&mut self) -> Result<()> {
        self.take_back_placed();
        if self.items.take().is_some() {
            self.record.clear_looped(&self.plan.input);
        }
        let anew = self.binder.bind(&self.plan, &mut self.record)?;
        self.is_answered.fill(false);
        if self.plan.input.has_values() {
            // The validator finds two values for one cell among the requirements.
            let merge = self.plan.input.merge.or(self.is_validated.then_some(Merge::Last));
            self.record.values(&self.binder.scene.board.shape, merge)?;
        }
        self.bind_queries(|spec| anew || spec.varies())
    }

    #[inline]
    fn bind_queries(&mut self, is_due: impl Fn(&QuerySpec) -> bool) -> Result<()> {
        let targets = self.queries.iter_mut().zip(&mut self.questions);
        for (spec, (query, question)) in self.plan.queries.iter().zip(targets) {
            if is_due(spec) {
                let target = Target { query, question: &mut **question };
                spec.bind(&self.binder.scene.board.shape, &self.record, target)?;
            }
        }
        Ok(())
    }

    /// Checks as much of a problem's board and queries as no case can change.
    fn check_problem(&mut self) -> Result<()> {
        let board = &self.plan.board;
        if !board.slots.is_empty() || matches!(board.ground, Ground::Read) {
            return Ok(());
        }
        self.binder.lay_base(&self.plan, &mut self.record)?;
        self.bind_queries(|spec| !spec.varies())
    }

    pub(crate) fn queries(&self) -> usize {
        self.queries.len()
    }

    /// Whether the output can depend on a query.
    #[inline]
    pub(crate) fn bears_on_output(&self, index: usize) -> bool {
        !self.plan.queries[index].is_only_required
    }

    /// How the case that is bound breaks a requirement, if it does.
    pub(crate) fn breach(&mut self, requirement: &Requirement) -> Result<Option<Breach>> {
        for &(index, _) in &requirement.needs {
            if !self.is_answered[index] {
                self.answer(index, None)?;
            }
        }
        self.take_back_placed();
        let (input, view) = (&self.plan.input, self.plan.view(&self.record, &self.answers));
        let map = input.map().map(|slot| &input.names[slot]);
        view.evaluator(&self.binder.scene.board).breach(&requirement.formula, map)
    }

    /// The cost of a query's answer, if `text` is what this case prints.
    pub(crate) fn cost_if_found(&self, index: usize) -> Option<Cost> {
        let are_found = self.answers.iter().all(|answer| answer.status == Status::Found);
        if are_found { self.answers[index].cost } else { None }
    }

    /// Makes the answer of a `path` query that of the route in `claim`, unless that has a flaw.
    #[cfg(feature = "cli")]
    pub(crate) fn adopt(&mut self, index: usize, claim: Claim) -> Result<Option<Flaw>> {
        let Some(question) = self.questions[index].own::<PathQuestion>().cloned() else {
            return Ok(None);
        };
        let claimed = ClaimedPath { question, claim, flaw: <_>::default() };
        self.answer_alone(index, false, None, Some(Family::Mover(&claimed)))?;
        self.stop(index).map_or(Ok(claimed.flaw.take()), Err)
    }

    /// The board of the case that is bound.
    pub(crate) fn shape(&self) -> Shape {
        self.binder.scene.board.shape
    }

    /// Answers one query, with `forced` in place of the strategy that the config names.
    #[inline]
    pub(crate) fn answer(&mut self, index: usize, mut forced: Option<&mut Finder>) -> Result<()> {
        let spec = &self.plan.queries[index];
        if !spec.loops.is_empty() {
            return self.answer_all_items(index, forced);
        }
        if spec.needs.is_empty() || self.meet_needs(index, forced.as_deref_mut())? {
            self.answer_alone(index, false, forced, None)?;
        }
        Ok(())
    }

    /// Answers the earlier queries that one uses, where another thread or nobody has. Says whether its
    /// needs are then met. In a check they are not, since nothing is searched.
    pub(super) fn meet_needs(
        &mut self,
        index: usize,
        mut forced: Option<&mut Finder>,
    ) -> Result<bool> {
        if self.queries[index].check_only {
            return Ok(self.plan.queries[index].needs.is_empty());
        }
        let (mut lacking, mut pending) = (BTreeSet::new(), vec![index]);
        while let Some(query) = pending.pop() {
            let needs = self.plan.queries[query].needs.iter().map(|&(earlier, _)| earlier);
            let unanswered = needs.filter(|&earlier| !self.is_answered[earlier]);
            pending.extend(unanswered.filter(|&earlier| lacking.insert(earlier)));
        }
        for earlier in lacking {
            self.answer(earlier, forced.as_deref_mut())?;
        }
        Ok(true)
    }

    /// Answers one query whose needs are met. A `stand_in` takes the place of its question. It
    /// `is_bound` if it has just been answered for another item.
    #[inline]
    pub(super) fn answer_alone(
        &mut self,
        index: usize,
        is_bound: bool,
        forced: Option<&mut Finder>,
        stand_in: Option<Family>,
    ) -> Result<()> {
        self.take_back_placed();
        let finder = forced.unwrap_or(&mut self.finders[self.finder_of[index]]);
        let (spec, query) = (&self.plan.queries[index], &mut self.queries[index]);
        let (earlier, rest) = self.answers.split_at_mut(index);
        let view = self.plan.view(&self.record, earlier);
        let question = &mut *self.questions[index];
        if spec.needs_board {
            let scene = &mut self.binder.scene;
            spec.bind_on_board(&view, &scene.board, is_bound, Target { query, question })?;
            let placed = &mut self.placed[index];
            spec.list_placed(&view, &scene.board, is_bound, placed)?;
            if !placed.is_empty() {
                // The tiles stay for the sake of a picture, until the board is next needed.
                self.before_placed = Some(scene.checkpoint());
                for (id, cells) in spec.placed_tiles().zip(placed) {
                    cells.iter().try_for_each(|&cell| scene.place(cell, id))?;
                }
                scene.settle();
            }
        }
        let setting =
            (self.plan.has_conditions || query.ask.reads_values).then_some(&view as &dyn Setting);
        self.is_answered[index] = true;
        let family = stand_in.unwrap_or_else(|| question.family());
        let posed = Posed { query, setting, finder };
        let mut answered = self.runner.answer(family, posed, &mut self.binder.scene, &mut rest[0]);
        if let Some(water) = self.plan.tileset.water {
            answered = self.refuse_start_on(water, index).and(answered);
        }
        answered.map_err(|error| self.blame(index, error))
    }

    /// Takes away what the last query has placed.
    #[inline]
    pub(super) fn take_back_placed(&mut self) {
        if let Some(before) = self.before_placed.take() {
            self.binder.scene.restore(before);
            self.binder.scene.settle();
        }
    }

    /// Refuses the query last answered if its only starts are on `water`, where its mover cannot stand.
    #[cold]
    fn refuse_start_on(&self, water: TileId, index: usize) -> Result<()> {
        let board = &self.binder.scene.board;
        let mut starts = self.queries[index].mover.from.iter().flatten();
        match starts.find(|&&start| board.id(start) == water) {
            Some(&start) if !self.runner.has_start() => Err(boat_error(&board.shape.label(start))),
            _ => Ok(()),
        }
    }

    /// Points `error` at the query that it came of.
    #[cold]
    fn blame(&self, index: usize, mut error: Error) -> Error {
        for (end, key, is_start) in [("start", "from", true), ("goal", "to", false)] {
            if error.is_because(&Cause::NoEnd(is_start)) {
                let or_mark = match self.plan.tileset.mark_symbol(is_start) {
                    Some(symbol) => format!("put {} on the map", quoted(symbol)),
                    None => format!("add a symbol with `mark = \"{end}\"` to the legend"),
                };
                let or_allow = match self.plan.tileset.mark_symbol(is_start) {
                    Some(symbol) if self.plan.input.map().is_some() => {
                        format!("; if a case may have no {end}, `{key} = {symbol:?}` allows that")
                    }
                    _ => String::new(),
                };
                error = error.help(format!("give `{key}` in the query, or {or_mark}{or_allow}"));
            }
        }
        let table = &self.plan.queries[index].table;
        let strategy = if error.kind() == ErrorKind::Unfit { table.get("strategy") } else { None };
        strategy.unwrap_or(table).blame(error)
    }

    /// Why a query's answer may not be what was meant.
    #[inline]
    pub(crate) fn warning(&self, index: usize) -> Option<Error> {
        let answer = &self.answers[index];
        answer.warning.clone().map(|warning| answer.in_item(self.blame(index, warning)))
    }

    /// Answers the case last read without a scene, if the plan allows, and says whether it did.
    #[inline]
    pub(crate) fn answer_in_one_word(&mut self, forced: Option<&mut Finder>) -> Result<bool> {
        let finder = forced.unwrap_or(&mut self.finders[0]);
        if self.one_word.is_none() && finder.choice.chosen_name().is_some() {
            self.one_word =
                Some(OneWordCase::new(&self.plan, &mut self.binder, &self.queries[0], finder));
        }
        let Some(Some(one_word)) = &self.one_word else { return Ok(false) };
        if self.plan.queries[0].varies() {
            let target = Target { query: &mut self.queries[0], question: &mut *self.questions[0] };
            self.plan.queries[0].bind(&one_word.shape, &self.record, target)?;
        }
        one_word.answer(&self.record, &self.queries[0], finder, &mut self.answers[0])
    }

    /// The error that says why a query stopped, if it did.
    #[inline]
    pub(crate) fn stop(&self, index: usize) -> Option<Error> {
        let (answer, table) = (&self.answers[index], &self.plan.queries[index].table);
        answer.stop.clone().map(|stop| answer.in_item(table.blame(stop)))
    }

    /// Hands an answer over, and with it the memory that it holds, unless a later query uses it.
    pub(crate) fn take_answer(&mut self, index: usize) -> Answer {
        if self.is_needed[index] && self.answers[index].item.is_none() {
            return self.answers[index].clone();
        }
        std::mem::replace(&mut self.answers[index], Answer::new(&self.queries[index]))
    }

    pub(crate) fn answer_view(&self, index: usize) -> AnswerView<'_> {
        let PlanData { title, tileset, piece_names, .. } = &*self.plan;
        AnswerView {
            title: title.as_deref(),
            names_squares: self.plan.names_squares,
            scene: &self.binder.scene,
            answer: &self.answers[index],
            symbols: &tileset.symbols,
            hooks: &tileset.hooks,
            pieces: piece_names,
        }
    }

    /// Prints the template for the answers at hand.
    #[inline]
    pub(crate) fn print(&mut self, case: u64, out: &mut Printer) -> Result<()> {
        self.take_back_placed();
        let Some(output) = &self.plan.output else { return Ok(()) };
        let unfound =
            self.answers.iter().map(|answer| answer.status).find(|&status| status != Status::Found);
        let otherwise = if unfound.is_some() { output.otherwise.as_ref() } else { None };
        let (template, item) = otherwise.unwrap_or(&output.text);
        let board = &self.binder.scene.board;
        let side =
            |side: i64| if board.shape.is_unbounded() { Value::None } else { Value::whole(side) };
        let value = |index: usize| match output.variables[index] {
            TemplateName::Field(query, field) => self.answers[query].get(field),
            TemplateName::Items(query) => self.answers[query].records(),
            TemplateName::Case => Value::whole(case),
            TemplateName::Read(slot) => self.record.value(slot),
            TemplateName::Rows => side(board.shape.rows),
            TemplateName::Cols => side(board.shape.cols),
            TemplateName::Open => board.open_count().map_or(Value::None, Value::whole),
        };
        template.print(value, out).map_err(|error| match (unfound, otherwise) {
            (Some(status), None) => item.blame(error.help(format!(
                "the status here is `{}`: add `else = \"-1\"`, or another template, under [output]",
                status.name()
            ))),
            _ => item.blame(error),
        })
    }
}
