//! Runs searches with one strategy, or for `auto` with the best of many: checks the fit, prepares
//! when the space has changed, and keeps the buffers from one search to the next.

use std::sync::Arc;
use std::time::Instant;

use super::audit::replay;
use super::search::goals_are_nodes;
use super::streak::Streak;
use super::{
    Audit, BestFirst, Expanders, Guarantee, LaterPath, Meter, Named, Outcome, Recording, Search,
    Searcher, SurveyCell, Task, Words, auto, board_of, named, unfit,
};
use crate::base::budget::Budget;
use crate::base::cost::{Cost, Rounding, Scale};
use crate::base::debug::debug_as;
use crate::base::error::{Error, Result, quoted};
use crate::base::interrupt;
use crate::base::limits;
use crate::geometry::Node;
use crate::rule::Heading;
use crate::scene::Revision;
use crate::space::{Distances, Goals, GridView, Space};

/// With more goal cells than this, an estimate seldom repays its cost.
const FEW_GOALS: u64 = 64;
/// So few prepare nothing over terrain, and so lose nothing if each gets a strategy of its own.
const FEW_QUERIES: usize = 64;

/// The id of a pattern, and the way that it is followed.
type MoverKey = (u64, Heading, Rounding);

/// A strategy, ready to search any [`Space`]. [`Registry::finder`](crate::Registry::finder)
/// makes one.
pub struct Finder {
    candidates: Vec<(Named, Option<Box<dyn Searcher>>)>,
    /// Whether to choose among the candidates; otherwise there is one.
    auto: bool,
    chosen: usize,
    guarantee: Guarantee,
    /// What the choice was made for: the task, the count of nodes and the mover.
    chosen_for: Option<(Task, Option<usize>, Option<MoverKey>)>,
    /// The revision of the scene that the searcher is prepared for.
    prepared_for: Option<Revision>,
    /// Why `auto` chose as it did, kept only if this is set beforehand.
    pub(crate) reasons: Option<String>,
    pub(crate) audit: Option<Box<Audit>>,
    /// The most nodes that a search of a user's own space may reach.
    pub(super) limit: Option<u64>,
    pub(crate) later_path: Option<LaterPath>,
    pub(crate) streak: Streak,
    meter: Meter,
    expanders: Expanders,
}

debug_as!(Finder, "Finder", |finder| strategy: finder.name());

/// One search to make. The starts are sorted, without repeats, and there is at least one.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) starts: &'a [Node],
    pub(crate) goals: Goals<'a>,
    pub(crate) within: Cost,
    pub(crate) wants_path: bool,
    /// Whether the path may be left in [`Finder::later_path`].
    pub(crate) can_wait: bool,
    pub(crate) budget: Budget,
    pub(crate) queries: usize,
    pub(crate) is_brief: bool,
    pub(crate) weight: f64,
}

impl<'a> Request<'a> {
    pub(crate) const DEFAULT_WEIGHT: f64 = 1.5;

    /// A flood with no limit.
    pub(crate) fn flood(starts: &'a [Node]) -> Self {
        Self::new(starts, Goals::default(), Budget::ENDLESS)
    }

    #[inline]
    pub(crate) fn new(starts: &'a [Node], goals: Goals<'a>, budget: Budget) -> Self {
        Self {
            starts,
            goals,
            within: Cost::MAX,
            wants_path: false,
            can_wait: false,
            budget,
            queries: 1,
            is_brief: false,
            weight: Self::DEFAULT_WEIGHT,
        }
    }

    /// See [`Task::crosses_terrain`].
    #[inline]
    fn crosses_terrain(&self, space: &dyn Space) -> bool {
        let grid = space.grid().filter(|grid| grid.even_terrain().is_none());
        let (Some(grid), &[start], &[goal]) = (grid, self.starts, self.goals.nodes) else {
            return false;
        };
        let (shape, ends) = (grid.shape(), [start, goal].map(|end| grid.cell(end)));
        let span = shape.size().iter().sum::<i64>() as u64;
        self.queries <= FEW_QUERIES && 2 * shape.distance(ends[0], ends[1]) >= span
    }

    #[inline]
    pub(crate) fn task(&self, space: &dyn Space) -> Task {
        let cells = self.goals.nodes.len() as u64;
        let states = space.states().map(|states| states.mover.packing.states);
        let goals = cells.saturating_mul(states.unwrap_or(1));
        Task {
            flood: self.goals.is_empty(),
            single: self.starts.len() == 1 && goals <= 1,
            queries: self.queries,
            is_brief: self.is_brief,
            crosses_terrain: self.crosses_terrain(space),
            weight: self.weight,
            has_few_goals: states.is_some() && cells <= FEW_GOALS,
            can_list_goals: goals == cells || goals <= limits::LIST_ITEMS.most,
        }
    }
}

impl Finder {
    pub(crate) const AUTO: &str = named::AUTO;

    /// The finder called `name`, which may have parameters, among `all` the strategies.
    pub(crate) fn named(name: &str, all: &[Named]) -> Result<Self> {
        Ok(Named::find(name, all)?
            .map_or_else(|| Self::auto(all), |named| Self::among(&[named], false)))
    }

    pub(crate) fn auto(all: &[Named]) -> Self {
        Self::among(all, true)
    }

    /// A finder that fits every flood, and whose floods keep each node's parent if paths are wanted.
    pub(crate) fn keeping_parents() -> Self {
        let named = Named::new("dijkstra", "", Arc::new(BestFirst::Dijkstra));
        Self::among(&[Named { is_plugin: false, ..named }], false)
    }

    fn among(candidates: &[Named], auto: bool) -> Self {
        Self {
            candidates: candidates.iter().map(|named| (named.clone(), None)).collect(),
            auto,
            chosen: 0,
            guarantee: Guarantee::Optimal,
            chosen_for: None,
            prepared_for: None,
            reasons: None,
            audit: None,
            later_path: None,
            streak: Streak::default(),
            limit: None,
            meter: Meter::new(Budget::ENDLESS),
            expanders: Expanders::default(),
        }
    }

    pub(crate) fn name(&self) -> &str {
        if self.auto { Self::AUTO } else { &self.candidates[0].0.name }
    }

    /// What `auto` has chosen since this was last called, and why.
    pub(crate) fn take_reasons(&mut self) -> Option<String> {
        let reasons = std::mem::take(self.reasons.as_mut().filter(|reasons| !reasons.is_empty())?);
        Some(format!(
            "auto chose {}, the optimal strategy that expects to be fastest:\n{}",
            self.chosen()?,
            reasons.trim_end()
        ))
    }

    /// Makes the next search prepare anew, whatever its space.
    pub(crate) fn forget(&mut self) {
        self.prepared_for = None;
    }

    pub(crate) fn is_auto(&self) -> bool {
        self.auto
    }

    /// The strategy that made the last search.
    pub(crate) fn chosen(&self) -> Option<&Arc<str>> {
        self.chosen_for.map(|_| &self.candidates[self.chosen].0.name)
    }

    #[inline]
    pub(crate) fn guarantee(&self) -> Guarantee {
        self.guarantee
    }

    /// The bytes that the chosen strategy holds.
    pub(crate) fn memory(&self) -> usize {
        let searcher = self.candidates[self.chosen].1.as_ref();
        searcher.map_or(0, |searcher| searcher.memory()) + self.expanders.memory()
    }

    /// Makes the finder ready for `request`, and says what it promises.
    #[inline]
    pub(crate) fn prepare(&mut self, space: &dyn Space, request: &Request) -> Result<Guarantee> {
        let (task, grid) = (request.task(space), space.grid());
        let key = Some((
            task,
            space.node_count(),
            grid.map(|grid| (grid.pattern.id, grid.heading, grid.rounding)),
        ));
        let revision = grid.and_then(GridView::revision);
        let then = if revision.is_some() { self.prepared_for } else { None };
        let is_unchanged = grid.zip(then).is_some_and(|(grid, then)| grid.scene.is_as_at(then));
        if is_unchanged && self.chosen_for == key {
            self.prepared_for = revision;
            return Ok(self.guarantee);
        }
        let began = self.audit.is_some().then(Instant::now);
        self.prepared_for = None;
        let fit = (self.chosen_for == key && space.states().is_none())
            .then(|| self.candidates[self.chosen].0.fit(space, &task));
        let survey = SurveyCell::default();
        if fit != Some(Ok(self.guarantee)) {
            let (before, chosen) = (self.chosen_for.take(), self.chosen);
            self.choose(space, &task, &survey)?;
            // A survey that was cut short must not decide the searches to come.
            interrupt::check()?;
            self.chosen_for = key;
            // What it has prepared still serves if only what is expected of the queries has changed.
            let Task { queries, is_brief, crosses_terrain, .. } = task;
            let before = before.map(|(task, nodes, mover)| {
                (Task { queries, is_brief, crosses_terrain, ..task }, nodes, mover)
            });
            if is_unchanged && before == key && chosen == self.chosen {
                self.prepared_for = revision;
                return Ok(self.guarantee);
            }
        }
        let (named, searcher) = &mut self.candidates[self.chosen];
        searcher
            .get_or_insert_with(|| named.strategy.searcher())
            .prepare_after(space, &task, survey)?;
        self.prepared_for = revision;
        if let Some((audit, began)) = self.audit.as_mut().zip(began) {
            audit.preparing += began.elapsed();
        }
        Ok(self.guarantee)
    }

    /// What a strategy other than `auto` promises for `task`, or its refusal.
    pub(crate) fn check(&self, space: &dyn Space, task: &Task) -> Result<Guarantee> {
        let named = &self.candidates[0].0;
        named.fit(space, task).map_err(|reason| unfit(&named.name, &reason.0))
    }

    #[inline(never)]
    fn choose(&mut self, space: &dyn Space, task: &Task, survey: &SurveyCell) -> Result<()> {
        if !self.auto {
            self.guarantee = self.check(space, task)?;
            return Ok(());
        }
        let candidates = self.candidates.iter().map(|(named, _)| named);
        self.chosen = auto::choose(candidates, space, (task, survey), self.reasons.as_mut())
            .ok_or_else(|| unfit(Self::AUTO, "no optimal strategy is registered for this task"))?;
        self.guarantee = Guarantee::Optimal;
        Ok(())
    }

    /// A finder for another thread, which shares what this one has prepared for `request`.
    pub(crate) fn fork(&self, space: &dyn Space, request: &Request) -> Self {
        let (named, searcher) = &self.candidates[self.chosen];
        let mut fork = Self::among(std::slice::from_ref(named), false);
        if let Some(searcher) =
            searcher.as_ref().and_then(|searcher| searcher.fork(space, &request.task(space)))
        {
            fork.candidates[0].1 = Some(searcher);
            (fork.guarantee, fork.chosen_for, fork.prepared_for) =
                (self.guarantee, self.chosen_for, self.prepared_for);
        }
        fork
    }

    #[inline]
    fn search<T: Default>(
        &mut self,
        space: &dyn Space,
        request: &Request,
        run: impl FnOnce(&mut dyn Searcher, &mut Search) -> Result<T>,
    ) -> Result<T> {
        interrupt::check()?;
        self.prepare(space, request)?;
        self.meter.budget = request.budget;
        let (named, searcher) = &mut self.candidates[self.chosen];
        let searcher = searcher.get_or_insert_with(|| named.strategy.searcher());
        if let Some(audit) = &self.audit {
            if audit.replay {
                let observer = self.meter.observer.get_or_insert_default();
                observer.begin(space.node_count(), request.starts, audit.records)?;
            }
            self.meter
                .restart(audit.patience.and_then(|patience| Instant::now().checked_add(patience)));
            self.meter.generate(request.starts.len() as u64);
        }
        let unlisted = space
            .states()
            .filter(|_| !goals_are_nodes(space, request.goals) && !named.strategy.tests_goals());
        let listed = unlisted
            .map(|states| states.goal_nodes(request.goals.nodes, request.goals.needs_until));
        let listed = listed.transpose().map_err(|error| {
            unfit(
                &named.name,
                &format!("it needs a list of goals, and in one state {}", error.message()),
            )
        })?;
        let mut search =
            Search::new(space, request.starts, request.goals, &mut self.meter, &mut self.expanders);
        match &listed {
            Some(none) if none.is_empty() => return Ok(T::default()),
            Some(nodes) => search.goal_nodes = Goals::listed(nodes),
            None => {}
        }
        search.later = request.can_wait.then_some(&mut self.later_path);
        (search.within, search.wants_path) = (request.within, request.wants_path);
        let Some(audit) = &mut self.audit else { return run(&mut **searcher, &mut search) };
        search.wants_path |= audit.replay && !request.goals.is_empty();
        let began = Instant::now();
        let outcome = run(&mut **searcher, &mut search);
        audit.last = (began.elapsed(), self.meter.work());
        audit.memory = audit.memory.max(searcher.memory() + self.expanders.memory());
        audit.chosen = self.auto.then(|| Arc::clone(&named.name));
        outcome
    }

    /// The cost of a path, whose nodes replace `path` if the request wants them.
    #[inline]
    pub(crate) fn path(
        &mut self,
        space: &dyn Space,
        request: &Request,
        path: &mut Vec<Node>,
    ) -> Result<Option<Cost>> {
        path.clear();
        let cost = self.search(space, request, |searcher, search| searcher.path(search, path))?;
        cost.map(|cost| cost.plus(Cost::ZERO)).transpose()?;
        if let Some(audit) = &mut self.audit {
            let replayed = cost
                .filter(|_| audit.replay)
                .map(|cost| replay(space, request.starts, request.goals, path, cost..=cost));
            let grid = board_of(space);
            let scale = grid.map(GridView::scale).unwrap_or_default();
            if let Some(trace) = self.meter.take_trace() {
                let cost = cost.map(|cost| scale.number(cost));
                audit.recording = Some(Recording::new(space, trace, path, cost)?);
            }
            let cost = cost.map(|cost| {
                if space.states().is_some_and(|states| states.ignores_cost) {
                    Cost::ZERO
                } else {
                    cost
                }
            });
            let (outcome, fault) = (Outcome::of_path(scale, cost), replayed.transpose()?.flatten());
            audit.conclude(outcome, self.guarantee, fault);
        } else if let Some(cost) = cost
            && request.wants_path
        {
            self.check_path(space, request, path, cost)?;
        }
        if !request.wants_path {
            path.clear();
        }
        Ok(cost)
    }

    /// Refuses a plugin's path that the mover cannot follow.
    #[inline]
    fn check_path(
        &self,
        space: &dyn Space,
        request: &Request,
        path: &[Node],
        cost: Cost,
    ) -> Result<()> {
        let named = &self.candidates[self.chosen].0;
        if !named.is_plugin {
            return Ok(());
        }
        // Where two moves join the same nodes, a strategy that is not optimal may take the dearer.
        let least = if self.guarantee == Guarantee::Optimal { cost } else { Cost::ZERO };
        match replay(space, request.starts, request.goals, path, least..=cost)? {
            Some(fault) => {
                Err(Error::new(format!("the strategy {} is wrong: {fault}", quoted(&named.name)))
                    .help("it must follow only the moves that `Search` gives it"))
            }
            None => Ok(()),
        }
    }

    /// Whether the strategy has searched `grid`, and could do so again from its [`Words`] alone.
    /// An audit that looks at paths needs the whole space.
    pub(crate) fn searches_words(&self, grid: &GridView) -> bool {
        let searcher = self.candidates[self.chosen].1.as_ref();
        searcher.and_then(|searcher| searcher.word_search()).is_some_and(|word| word.serves(grid))
            && self.audit.as_ref().is_none_or(|audit| !audit.replay)
    }

    /// [`Self::path`] with no limit, for a finder that [searches words](Self::searches_words). Each
    /// move costs `step`, at this `scale`.
    #[inline]
    pub(crate) fn path_in_words(
        &mut self,
        words: Words,
        step: Cost,
        scale: Scale,
    ) -> Result<Option<Cost>> {
        let searcher = self.candidates[self.chosen].1.as_ref();
        let Some(word) = searcher.and_then(|searcher| searcher.word_search()) else {
            return Err(unfit(self.name(), "it needs a space"));
        };
        let began = self.audit.is_some().then(Instant::now);
        (self.meter.budget, self.meter.expanded) = (Budget::ENDLESS, 0);
        let found = word.layers(words, (step, u32::MAX), &mut self.meter, |_, _| Ok(0))?;
        let cost = found.map(|(_, depth)| step.times(depth.into()).plus(Cost::ZERO)).transpose()?;
        if let Some((audit, began)) = self.audit.as_mut().zip(began) {
            audit.last = (began.elapsed(), self.meter.work());
            audit.conclude(Outcome::of_path(scale, cost), self.guarantee, None);
        }
        Ok(cost)
    }

    pub(crate) fn flood(
        &mut self,
        space: &dyn Space,
        request: &Request,
        distances: &mut Distances,
    ) -> Result<()> {
        self.search(space, request, |searcher, search| {
            distances.reset(space).and_then(|()| searcher.flood(search, distances))
        })?;
        let memory = self.audit.as_ref().map_or(0, |_| distances.memory() + self.memory());
        if let Some(audit) = &mut self.audit {
            audit.memory = audit.memory.max(memory);
            audit.conclude(Outcome::of_flood(distances), self.guarantee, None);
            if let Some(trace) = self.meter.take_trace() {
                audit.recording = Some(Recording::new(space, trace, &[], None)?);
            }
        }
        Ok(())
    }
}
