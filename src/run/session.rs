//! What one thread holds as it works through a plan. The files beside this one read a case into it,
//! answer its queries and print.

use std::borrow::Cow;
use std::sync::Arc;

use super::case_binder::CaseBinder;
use super::item_lister::Items;
use super::one_word_case::OneWordCase;
use crate::ask::{Answer, AnswerView, Fields, Query, QueryRunner, Question, Status, Target};
use crate::base::{Cost, Error, Result};
use crate::config::{Ground, Plan, PlanData, QuerySpec, TemplateName};
use crate::geometry::{Node, Shape};
use crate::input::{Merge, ReadItem, Record};
use crate::scene::Checkpoint;
use crate::strategy::Finder;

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
    pub(super) runner: QueryRunner,
    pub(super) queries: Vec<Query>,
    pub(super) questions: Vec<Box<dyn Question>>,
    pub(super) answers: Vec<Answer>,
    /// For each query: whether a later one may use its answer, and whether that is at hand.
    is_needed: Vec<bool>,
    pub(super) is_answered: Vec<bool>,
    /// For each query with `for` whose answers a template or a formula uses, the fields that they use.
    pub(super) listed: Vec<Option<Fields>>,
    pub(super) items: Option<Items>,
    /// For each query, the cells of each tile that it places.
    pub(super) placed: Vec<Vec<Vec<Node>>>,
    /// The board without the last query's tiles, while they are still on it.
    pub(super) before_placed: Option<Checkpoint>,
    /// Queries with the same strategy and piece share a finder, and what it has prepared.
    pub(super) finders: Vec<Finder>,
    pub(super) finder_of: Vec<usize>,
    /// Whether nothing is to be done between two items.
    pub(super) reads_plainly: bool,
    /// Whether anything looks at the map as it was read.
    pub(super) spells_map: bool,
    /// Whether a validator checks the constraints, and so says for itself what breaks them.
    pub(super) is_validated: bool,
    /// It is unset until a first search has shown which strategy serves.
    pub(super) one_word: Option<Option<OneWordCase>>,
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
            reads_plainly: plan.input.derived.is_empty()
                && plan.constraints.letters.is_none()
                && plan.input.separators.is_empty()
                && !plan.input.items.iter().any(ReadItem::is_open_list),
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
        // An answer may be as large as the board, so it is copied only if a later query uses it.
        let is_kept = |index: usize| self.is_answered[index] && self.is_needed[index];
        let answer = |index: usize| {
            if is_kept(index) {
                self.answers[index].clone()
            } else {
                Answer::new(&self.queries[index])
            }
        };
        Ok(Self {
            plan: Arc::clone(&self.plan),
            threads: Some(1),
            record: self.record.clone(),
            binder: self.binder.clone(),
            runner: QueryRunner::new(Arc::clone(strategies)),
            queries: self.queries.clone(),
            questions: self.questions.clone(),
            answers: (0..self.queries.len()).map(answer).collect(),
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
    pub(super) fn check_problem(&mut self) -> Result<()> {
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

    /// The cost of a query's answer, if `text` is what this case prints.
    pub(crate) fn cost_if_found(&self, index: usize) -> Option<Cost> {
        let are_found = self.answers.iter().all(|answer| answer.status == Status::Found);
        if are_found { self.answers[index].cost } else { None }
    }

    /// The board of the case that is bound.
    pub(crate) fn shape(&self) -> Shape {
        self.binder.scene.board.shape
    }

    /// Takes away what the last query has placed.
    #[inline]
    pub(crate) fn take_back_placed(&mut self) {
        if let Some(before) = self.before_placed.take() {
            self.binder.scene.restore(before);
            self.binder.scene.settle();
        }
    }

    /// Hands an answer over, and with it the memory that it holds, unless a later query uses it.
    pub(crate) fn take_answer(&mut self, index: usize) -> Answer {
        if self.is_needed[index] && self.answers[index].item.is_none() {
            return self.answers[index].clone();
        }
        std::mem::replace(&mut self.answers[index], Answer::new(&self.queries[index]))
    }

    /// Frees the memory of an answer that has been shown, unless a later query uses it. That of an
    /// item is kept for the next item.
    pub(crate) fn let_go(&mut self, index: usize) {
        if !self.is_needed[index] && self.answers[index].item.is_none() {
            self.answers[index] = Answer::new(&self.queries[index]);
        }
    }

    /// From now on, the answers keep nothing for a picture.
    pub(crate) fn stop_drawing(&mut self) {
        self.queries.iter_mut().for_each(|query| query.draws = false);
    }

    pub(crate) fn answer_view(&self, index: usize) -> AnswerView<'_> {
        self.view_of(&self.answers[index])
    }

    /// An `answer` on the board of the case that is bound.
    pub(crate) fn view_of<'a>(&'a self, answer: &'a Answer) -> AnswerView<'a> {
        let PlanData { title, tileset, piece_names, .. } = &*self.plan;
        AnswerView {
            title: title.as_deref(),
            names_squares: self.plan.names_squares,
            scene: answer.drawing.finished.as_deref().unwrap_or(&self.binder.scene),
            answer,
            symbols: &tileset.symbols,
            hooks: &tileset.hooks,
            pieces: piece_names,
        }
    }

    /// The symbol of the tile on a cell; empty if it has none.
    pub(crate) fn symbol(&self, cell: Node) -> Cow<'_, str> {
        let (tileset, id) = (&self.plan.tileset, self.binder.scene.board.id(cell).index());
        let Some(place) = id.checked_sub(tileset.symbols.len()) else {
            return Cow::Borrowed(&tileset.symbols[id]);
        };
        // The numbers of a map have the ids that follow the legend's.
        let Ground::Map(parsed) = &self.plan.board.ground else { return "".into() };
        let numeral = parsed.numbers.get(place);
        numeral.map_or("".into(), |&numeral| tileset.legend.meaning(numeral).0.to_string().into())
    }
}
