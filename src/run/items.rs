//! Answers a query after those that it uses, once for each item of its `for`. Any other query counts as
//! having one item.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use super::Session;
use super::item_lister::{Items, list_items};
use crate::ask::{Answer, Field, Fields, Status};
use crate::base::{Error, Result, interrupt};
use crate::config::{QuerySpec, Requirement};
use crate::formula::Breach;
use crate::strategy::{Finder, Notice};
use crate::text::Value;

/// What the answer for one item adds to that of its query.
struct ItemOutcome {
    record: Option<Value>,
    stop: Option<Error>,
    warning: Option<Error>,
}

/// The answer of a query, as far as its items are answered.
struct Gathered {
    answer: Answer,
    records: Vec<Value>,
}

impl Gathered {
    fn add(&mut self, ItemOutcome { record, stop, warning }: ItemOutcome) {
        let answer = &mut self.answer;
        self.records.extend(record);
        answer.warning = answer.warning.take().or(warning);
        if answer.stop.is_none() && stop.is_some() {
            (answer.status, answer.stop) = (Status::Stopped, stop);
        }
    }
}

/// The `fields` with their names, but for any that a name of the query's `for` hides.
fn named_fields(spec: &QuerySpec, fields: Fields) -> Vec<(Arc<str>, Field)> {
    let is_hidden = |name: &str| spec.loops.iter().any(|own| *own.name == *name);
    let all = spec.query.ask.each_field();
    let wanted = all.filter(|(field, own)| fields.has(*field) && !is_hidden(own.name));
    wanted.map(|(field, own)| (own.name.into(), field)).collect()
}

impl Session {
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

    /// How many answers a query has. The earlier queries that it uses may be answered to find that out.
    pub(crate) fn count_items(
        &mut self,
        index: usize,
        forced: Option<&mut Finder>,
    ) -> Result<usize> {
        let names = self.plan.queries[index].loops.len();
        if names == 0 {
            return Ok(1);
        }
        if let Some(items) = self.items.as_ref().filter(|items| items.query == index) {
            return Ok(items.values.len() / names);
        }
        if !self.meet_needs(index, forced)? {
            return Ok(0);
        }
        self.take_back_placed();
        let (spec, board) = (&self.plan.queries[index], &self.binder.scene.board);
        let values = list_items(&self.plan, &mut self.record, &self.answers[..index], board)?;
        let count = values.len() / names;
        self.queries[index].notice =
            if spec.can_share_tables() { Notice::AtMost(count) } else { Notice::Exactly(1) };
        let listed = self.listed[index].map(|fields| named_fields(spec, fields));
        self.items = Some(Items { query: index, values: values.into(), listed, is_bound: false });
        Ok(count)
    }

    /// Answers a query for one of its items. That answer is then the query's, until the next.
    pub(crate) fn answer_item(
        &mut self,
        index: usize,
        item: usize,
        mut forced: Option<&mut Finder>,
    ) -> Result<()> {
        self.count_items(index, forced.as_deref_mut())?;
        let loops = &self.plan.queries[index].loops;
        let Some(items) = self.items.as_mut().filter(|_| !loops.is_empty()) else {
            return self.answer(index, forced);
        };
        let values = &items.values[item * loops.len()..][..loops.len()];
        for (own, value) in loops.iter().zip(values) {
            self.record.set_own(own.slot, Some(value.clone()));
        }
        let named = loops.iter().map(|own| Arc::clone(&own.name)).zip(values.iter().cloned());
        self.answers[index].item = Some(named.collect());
        let is_bound = std::mem::replace(&mut items.is_bound, true);
        let answered = self
            .binder
            .bind_item(&self.plan, &self.record)
            .and_then(|()| self.answer_alone(index, is_bound, forced, None));
        self.is_answered[index] = false;
        answered.map_err(|error| self.answers[index].in_item(error))
    }

    /// [`Self::answer_item`] for one of several `rival` strategies. They may find different paths, yet must
    /// all be asked the same. So a later query uses only what the config's own strategies answer.
    pub(crate) fn race_item(
        &mut self,
        index: usize,
        item: usize,
        rival: &mut Finder,
    ) -> Result<()> {
        self.meet_needs(index, None)?;
        self.answer_item(index, item, Some(rival))?;
        self.is_answered[index] = false;
        Ok(())
    }

    /// Calls `visit` after each answer of a query, on this thread.
    pub(crate) fn each_answer(
        &mut self,
        index: usize,
        mut forced: Option<&mut Finder>,
        mut visit: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if self.plan.queries[index].loops.is_empty() {
            return self.answer(index, forced).and_then(|()| visit(self));
        }
        let mut gathered = self.nothing_gathered(index);
        for item in 0..self.count_items(index, forced.as_deref_mut())? {
            interrupt::check()?;
            self.answer_item(index, item, forced.as_deref_mut())?;
            gathered.add(self.outcome(index));
            visit(self)?;
        }
        self.conclude(index, gathered);
        Ok(())
    }

    /// Answers a query that has a `for`, perhaps on several threads. What `show` makes of each answer
    /// goes to `take`, in order.
    pub(crate) fn share_items<T: Send>(
        &mut self,
        index: usize,
        mut forced: Option<&mut Finder>,
        show: impl Fn(&mut Self) -> Result<T> + Sync,
        mut take: impl FnMut(T) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let count = self.count_items(index, forced.as_deref_mut())?;
        let mut gathered = self.nothing_gathered(index);
        let work = |session: &mut Self, item, forced: Option<&mut Finder>| {
            session.answer_item(index, item, forced)?;
            Ok((session.outcome(index), show(session)?))
        };
        self.share(0..count, forced, work, |(outcome, shown)| {
            gathered.add(outcome);
            take(shown)
        })?;
        self.conclude(index, gathered);
        Ok(())
    }

    /// Answers a query that has a `for`, as far as the first item whose search is stopped.
    fn answer_all_items(&mut self, index: usize, forced: Option<&mut Finder>) -> Result<()> {
        let is_stopped = |session: &mut Self| Ok(session.answers[index].stop.is_some());
        let flow = |is_stopped| Ok(if is_stopped { Break(()) } else { Continue(()) });
        self.share_items(index, forced, is_stopped, flow)
    }

    fn outcome(&self, index: usize) -> ItemOutcome {
        let answer = &self.answers[index];
        let listed = self.items.as_ref().and_then(|items| items.listed.as_ref());
        let record = listed.zip(answer.item.as_deref()).map(|(listed, names)| {
            let fields = listed.iter().map(|(name, field)| (Arc::clone(name), answer.get(*field)));
            Value::Record(names.iter().cloned().chain(fields).collect())
        });
        ItemOutcome { record, stop: self.stop(index), warning: self.warning(index) }
    }

    fn nothing_gathered(&self, index: usize) -> Gathered {
        Gathered { answer: Answer::new(&self.queries[index]), records: Vec::new() }
    }

    /// Makes the list of the items' answers that of their query.
    fn conclude(&mut self, index: usize, Gathered { mut answer, records }: Gathered) {
        answer.list(records);
        (self.answers[index], self.is_answered[index]) = (answer, true);
        self.take_back_placed();
    }

    /// Where the answers of each query end, in the list of all that the plan gives.
    pub(crate) fn answer_places(&mut self) -> Result<AnswerPlaces> {
        let mut ends = Vec::<usize>::new();
        for index in 0..self.queries() {
            ends.push(ends.last().unwrap_or(&0) + self.count_items(index, None)?);
        }
        Ok(AnswerPlaces(ends))
    }
}

/// Numbers all the answers of a plan from 0, in order.
#[derive(Clone)]
pub(crate) struct AnswerPlaces(Vec<usize>);

impl AnswerPlaces {
    pub(crate) fn len(&self) -> usize {
        self.0.last().copied().unwrap_or(0)
    }

    /// The query and the item of the answer at `place`.
    pub(crate) fn locate(&self, place: usize) -> (usize, usize) {
        let query = self.0.partition_point(|&end| end <= place);
        (query, place - self.0[..query].last().unwrap_or(&0))
    }
}
