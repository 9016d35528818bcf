//! Answers one query for one item, and points whatever goes wrong at that query.

use super::Session;
use super::one_word_case::OneWordCase;
use crate::ask::path::{Claim, ClaimedPath, Flaw, PathQuestion};
use crate::ask::tours::{ClaimedTour, ToursQuestion};
use crate::ask::{Family, Posed, Target};
use crate::base::{Cause, Error, ErrorKind, Result, quoted};
use crate::board::TileId;
use crate::map::boat_error;
use crate::space::hooked::Setting;
use crate::strategy::Finder;

impl Session {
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
        (self.is_answered[index], query.threads) = (true, self.threads);
        let family = stand_in.unwrap_or_else(|| question.family());
        let posed = Posed { query, setting, finder };
        let mut answered = self.runner.answer(family, posed, &mut self.binder.scene, &mut rest[0]);
        if let Some(water) = self.plan.tileset.water {
            answered = self.refuse_start_on(water, index).and(answered);
        }
        answered.map_err(|error| self.blame(index, error))
    }

    /// Makes the answer of a `path` or `tours` query that of the route in `claim`, unless that has a flaw.
    pub(crate) fn adopt(&mut self, index: usize, claim: Claim) -> Result<Option<Flaw>> {
        if let Some(question) = self.questions[index].own::<ToursQuestion>().cloned() {
            let claimed = ClaimedTour { question, claim, flaw: <_>::default() };
            self.answer_alone(index, false, None, Some(Family::Mover(&claimed)))?;
            return self.check_finished(index).map(|()| claimed.flaw.take());
        }
        let Some(question) = self.questions[index].own::<PathQuestion>().cloned() else {
            return Ok(None);
        };
        let claimed = ClaimedPath { question, claim, flaw: <_>::default() };
        self.answer_alone(index, false, None, Some(Family::Mover(&claimed)))?;
        self.check_finished(index).map(|()| claimed.flaw.take())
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
                let symbol = self.plan.tileset.mark_symbol(is_start);
                let or_mark = match symbol {
                    Some(symbol) => format!("put {} on the map", quoted(symbol)),
                    None => format!("add a symbol with `mark = \"{end}\"` to the legend"),
                };
                let or_allow = match symbol {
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

    /// Why a query's answer may not be what was meant. Once all its items are answered, that is the
    /// first of their warnings, and likewise for [`Self::stop`].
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

    /// Refuses the answer of a query that stopped.
    #[inline]
    pub(crate) fn check_finished(&self, index: usize) -> Result<()> {
        self.stop(index).map_or(Ok(()), Err)
    }
}
