//! Runs searches with the chosen strategy. It prepares when the space has changed, and keeps the
//! buffers from one search to the next.

use super::replay::replay;
use super::request::SearchJob;
use super::search::goals_are_nodes;
use super::{
    AnyStrategy, Audit, BestFirst, Choice, Expanders, Forecast, Guarantee, Job, LaterPath, Meter,
    Named, Outcome, OwnEstimate, Request, Search, Searcher, Task, WordSearch, Words, named, unfit,
};
use crate::base::{
    Budget, Cost, Error, Instant, Result, Rounding, Scale, debug_as, interrupt, quoted,
};
use crate::geometry::Node;
use crate::rule::{Guide, Heading};
use crate::scene::Revision;
use crate::space::{Distances, Goals, GridView, Space};

/// A strategy, ready to search any [`Space`]. [`Registry::finder`](crate::Registry::finder)
/// makes one.
pub struct Finder {
    pub(crate) choice: Choice,
    pub(crate) forecast: Forecast,
    pub(crate) audit: Option<Box<Audit>>,
    /// The searcher of each candidate that has been chosen, by its place.
    searchers: Vec<Option<Box<dyn Searcher>>>,
    chosen_for: Option<Situation>,
    /// The revision of the scene that the searcher is prepared for.
    prepared_for: Option<Revision>,
    /// The most nodes that a search of a user's own space may reach.
    pub(super) limit: Option<u64>,
    /// The last path, if it was left to be worked out when it is read.
    pub(crate) later_path: Option<LaterPath>,
    meter: Meter,
    expanders: Expanders,
}

debug_as!(Finder, "Finder", |finder| strategy: finder.choice.name());

/// All that a choice depends on, besides what is on the board.
#[derive(Clone, Copy, PartialEq)]
struct Situation {
    task: Task,
    nodes: Option<usize>,
    mover: Option<FollowedPattern>,
}

/// The id of a pattern, and how it is followed.
#[derive(Clone, Copy, PartialEq)]
struct FollowedPattern {
    id: u64,
    heading: Heading,
    rounding: Rounding,
}

impl Situation {
    /// Whether what was prepared for `self` serves `other`, which may expect other queries to come.
    fn serves(self, other: Self) -> bool {
        let Task { queries, needs_on_demand, crosses_terrain, .. } = other.task;
        let task = Task { queries, needs_on_demand, crosses_terrain, ..self.task };
        other == Self { task, ..self }
    }
}

impl Finder {
    pub(crate) const AUTO: &str = named::AUTO;
    pub(crate) const WITH_OWN_ESTIMATE: &str = "astar:estimate=own";

    fn new(choice: Choice) -> Self {
        Self {
            choice,
            forecast: Forecast::default(),
            audit: None,
            searchers: Vec::new(),
            chosen_for: None,
            prepared_for: None,
            limit: None,
            later_path: None,
            meter: Meter::new(Budget::ENDLESS),
            expanders: Expanders::default(),
        }
    }

    /// The finder called `name`, which may have parameters, among `all` the strategies.
    pub(crate) fn named(name: &str, all: &[Named]) -> Result<Self> {
        Ok(Self::new(Named::find(name, all)?.map_or_else(|| Choice::among(all), Choice::only)))
    }

    pub(crate) fn auto(all: &[Named]) -> Self {
        Self::new(Choice::among(all))
    }

    /// A finder that fits every flood, and whose floods keep each node's parent if paths are wanted.
    pub(crate) fn keeping_parents() -> Self {
        Self::new(Choice::only(Named::new("dijkstra", "", AnyStrategy::own(BestFirst::Dijkstra))))
    }

    /// Makes the next search prepare anew, whatever its space.
    pub(crate) fn forget(&mut self) {
        self.prepared_for = None;
    }

    /// Makes the next search choose anew.
    pub(super) fn forget_choice(&mut self) {
        self.chosen_for = None;
    }

    /// The estimate that a strategy other than `auto` follows, if it follows any.
    pub(crate) fn guide(&self) -> Option<Guide> {
        self.choice.forced()?.strategy.built_in()?.guide()
    }

    /// Makes `auto` keep the reasons for its choices, if they are `wanted`.
    #[inline]
    pub(crate) fn explain_if(&mut self, wanted: bool) {
        if wanted {
            self.choice.reasons.get_or_insert_default();
        }
    }

    fn searcher(&self) -> Option<&dyn Searcher> {
        self.searchers.get(self.choice.chosen()?.0)?.as_deref()
    }

    /// The bytes that the chosen strategy holds.
    pub(crate) fn memory(&self) -> usize {
        self.searcher().map_or(0, Searcher::memory) + self.expanders.memory()
    }

    /// What a strategy other than `auto` promises for `request`, or its refusal.
    pub(crate) fn check(&self, space: &dyn Space, request: &Request) -> Result<Guarantee> {
        self.choice.check(&SearchJob { space, task: request.task(space), survey: <_>::default() })
    }

    /// Makes the finder ready for `request`.
    #[inline]
    pub(crate) fn prepare(&mut self, space: &dyn Space, request: &Request) -> Result<()> {
        let (task, grid) = (request.task(space), space.grid());
        let mover = grid.map(|&GridView { pattern, heading, rounding, .. }| FollowedPattern {
            id: pattern.id,
            heading,
            rounding,
        });
        let now = Situation { task, nodes: space.node_count(), mover };
        let (revision, then) = (grid.and_then(GridView::revision), self.prepared_for.take());
        let is_unchanged = revision.is_some()
            && grid.zip(then).is_some_and(|(grid, then)| grid.scene.is_as_at(then));
        if !is_unchanged || self.chosen_for != Some(now) {
            let began = self.audit.is_some().then(Instant::now);
            self.renew(space, now, is_unchanged)?;
            if let Some((audit, began)) = self.audit.as_mut().zip(began) {
                audit.preparing += began.elapsed();
            }
        }
        self.prepared_for = revision;
        Ok(())
    }

    /// Chooses again unless the last choice still holds, and prepares unless that still serves.
    #[inline]
    fn renew(&mut self, space: &dyn Space, now: Situation, is_unchanged: bool) -> Result<()> {
        let job = SearchJob { space, task: now.task, survey: <_>::default() };
        let (chosen, guarantee) = (self.choice.chosen(), self.choice.guarantee);
        // Hooks may read what differs from case to case, so what was quickest for them is in doubt.
        let still_holds = self.chosen_for == Some(now)
            && space.hooked().is_none()
            && space.positions().is_none()
            && chosen.is_some_and(|(_, strategy)| job.fit(strategy) == Ok(guarantee));
        if !still_holds {
            let (before, place) = (self.chosen_for.take(), chosen.map(|(place, _)| place));
            self.choice.choose(&job)?;
            // A survey that was cut short must not decide the searches to come.
            interrupt::check()?;
            self.chosen_for = Some(now);
            let is_same = self.choice.chosen().map(|(place, _)| place) == place;
            if is_unchanged && is_same && before.is_some_and(|before| before.serves(now)) {
                return Ok(());
            }
        }
        let Some((place, Named { strategy, .. })) = self.choice.chosen() else { return Ok(()) };
        self.searchers.resize_with(self.searchers.len().max(place + 1), || None);
        let surveyed = strategy.built_in().and_then(|own| own.surveyed_searcher(job.survey));
        let searcher = match surveyed {
            Some(surveyed) => self.searchers[place].insert(surveyed),
            None => self.searchers[place].get_or_insert_with(|| strategy.searcher()),
        };
        searcher.prepare(space, &now.task)
    }

    /// A finder for another thread, which shares what this one has prepared for `request`.
    pub(crate) fn fork(&self, space: &dyn Space, request: &Request) -> Self {
        let fork = Self::new(self.choice.fork());
        let Self { chosen_for, prepared_for, .. } = *self;
        let shared = self.searcher().and_then(|own| own.fork(space, &request.task(space)));
        let Some(shared) = shared else { return fork };
        Self { searchers: vec![Some(shared)], chosen_for, prepared_for, ..fork }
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
        let unready = || unfit(self.choice.name(), "it is not prepared");
        let (place, named) = self.choice.chosen().ok_or_else(unready)?;
        let searcher = self.searchers[place].as_deref_mut().ok_or_else(unready)?;
        self.meter.budget = request.budget;
        if let Some(audit) = &self.audit {
            audit.watch(&mut self.meter, space, request.starts)?;
        }
        let listed = listed_goals(named, space, request.goals)?;
        let mut search =
            Search::new(space, request.starts, request.goals, &mut self.meter, &mut self.expanders);
        match &listed {
            Some(none) if none.is_empty() => return Ok(T::default()),
            Some(nodes) => search.goal_nodes = Goals::listed(nodes),
            None => {}
        }
        search.later = request.can_wait.then_some(&mut self.later_path);
        (search.within, search.wants_path) = (request.within, request.wants_path);
        search.own = request.own;
        let Some(audit) = &mut self.audit else { return run(searcher, &mut search) };
        search.wants_path |= audit.replay && !request.goals.is_empty();
        let began = Instant::now();
        let outcome = run(searcher, &mut search);
        audit.measure(began, &self.meter);
        audit.note_memory(searcher.memory() + self.expanders.memory());
        audit.chosen = self.choice.is_auto.then(|| named.name.clone());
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
        let cost = self.search(space, request, |searcher, search| searcher.path(search, path));
        request.own.map_or(Ok(()), OwnEstimate::take_failure)?;
        let cost = cost?.filter(|&cost| cost <= request.within || request.within == Cost::MAX);
        let own = request.own.filter(|_| self.guide() == Some(Guide::Own));
        cost.map(|cost| cost.plus(Cost::ZERO)).transpose()?;
        if let Some(audit) = &mut self.audit {
            audit.record(&mut self.meter, space, path, cost)?;
            audit.judge_path(space, request, path, cost, self.choice.guarantee)?;
            if let Some(own) = own.filter(|_| audit.replay) {
                audit.judge_estimate(own, space, request)?;
            }
        } else if let Some(cost) = cost
            && request.wants_path
        {
            self.check_path(space, request, path, cost)?;
        }
        if !request.wants_path || cost.is_none() {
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
        let Some((_, Named { name, strategy: AnyStrategy::Plugin(_), .. })) = self.choice.chosen()
        else {
            return Ok(());
        };
        // Where two moves join the same nodes, a strategy that is not optimal may take the dearer.
        let least = if self.choice.guarantee == Guarantee::Optimal { cost } else { Cost::ZERO };
        let Some(fault) = replay(space, request, path, least..=cost)? else { return Ok(()) };
        Err(Error::new(format!("the strategy {} is wrong: {fault}", quoted(name)))
            .help("it must follow only the moves that `Search` gives it"))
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
        let Some(audit) = &mut self.audit else { return Ok(()) };
        audit.note_memory(memory);
        audit.conclude(Outcome::of_flood(distances), self.choice.guarantee, None);
        audit.record(&mut self.meter, space, &[], None)
    }

    /// The chosen strategy's search of `grid`, if it can do with [`Words`] in place of a space.
    /// An audit that looks at paths needs the whole space.
    pub(crate) fn word_search(&self, grid: &GridView) -> Option<WordSearch> {
        let mut search = WordSearch::default();
        let serves = self.choice.chosen()?.1.strategy.built_in()?.searches_words()
            && self.audit.as_ref().is_none_or(|audit| !audit.replay)
            && search.prepare(grid);
        serves.then_some(search)
    }

    /// [`Self::path`] with no limit, by its [`Self::word_search`]. Each move costs `step`.
    #[inline]
    pub(crate) fn path_in_words(
        &mut self,
        search: &WordSearch,
        words: Words,
        step: Cost,
        scale: Scale,
    ) -> Result<Option<Cost>> {
        let began = self.audit.is_some().then(Instant::now);
        (self.meter.budget, self.meter.expanded) = (Budget::ENDLESS, 0);
        let found = search.layers(words, (step, u32::MAX), &mut self.meter, |_, _| Ok(0))?;
        let cost = found.map(|(_, depth)| step.times(depth.into()).plus(Cost::ZERO)).transpose()?;
        if let Some((audit, began)) = self.audit.as_mut().zip(began) {
            audit.measure(began, &self.meter);
            audit.conclude(Outcome::of_path(scale, cost), self.choice.guarantee, None);
        }
        Ok(cost)
    }
}

/// The nodes of `goals`, if those are cells that have states and the strategy needs them listed.
#[inline]
fn listed_goals(named: &Named, space: &dyn Space, goals: Goals) -> Result<Option<Vec<Node>>> {
    if goals_are_nodes(space, goals) || named.strategy.tests_goals() {
        return Ok(None);
    }
    space.mover().map(|mover| mover.goal_nodes(goals)).transpose().map_err(|error| {
        let reason = format!("it needs a list of goals, and in one state {}", error.message());
        unfit(&named.name, &reason)
    })
}
