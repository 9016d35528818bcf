//! Every state that play can reach, with the moves into each, so that any space can be searched backwards.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Search, Visitor};
use crate::base::{Budget, Cost, Result, interrupt, limits};
use crate::geometry::Node;
use crate::space::{Move, NodeMap, RaySet};

/// A state's number. States are numbered as they are found, the starts first.
pub(crate) type State = u32;

/// It ends a list of moves, and stands for a state that there is not.
const NONE: u32 = u32::MAX;

#[derive(Default)]
pub(crate) struct StateGraph {
    pub(crate) nodes: Vec<Node>,
    start_count: usize,
    pub(crate) goals: Vec<State>,
    /// For each state, the place of the last move found into it.
    last_entry: Vec<u32>,
    entries: Vec<InwardMove>,
    /// What every move costs, or else the cost of each of the `entries`.
    equal_cost: Option<Cost>,
    costs: Vec<Cost>,
}

/// A move, in the list of those into one state.
#[derive(Clone, Copy)]
struct InwardMove {
    from: State,
    earlier: u32,
}

/// Adds the moves out of one state to a graph.
struct Explorer {
    graph: StateGraph,
    /// One more than each node's number.
    numbers: NodeMap<u32>,
    from: State,
}

impl Explorer {
    #[inline]
    fn number(&mut self, node: Node) -> State {
        if let Some(known) = self.numbers.get(node).checked_sub(1) {
            return known;
        }
        self.graph.nodes.push(node);
        self.graph.last_entry.push(NONE);
        self.numbers.set(node, self.graph.nodes.len() as u32);
        self.graph.nodes.len() as State - 1
    }
}

impl Visitor for Explorer {
    const READS_PLACES: bool = false;

    #[inline]
    fn offer(&mut self, step: Move, _: impl FnOnce() -> RaySet) -> bool {
        let to = self.number(step.to) as usize;
        let StateGraph { last_entry, entries, equal_cost, costs, .. } = &mut self.graph;
        let earlier = std::mem::replace(&mut last_entry[to], entries.len() as u32);
        entries.push(InwardMove { from: self.from, earlier });
        if equal_cost.is_none() {
            costs.push(step.cost);
        }
        false
    }
}

/// The ways from each state to the nearest of some ends.
pub(crate) struct WaysBack {
    /// The next state on each way. That of an end is itself.
    next: Vec<State>,
    /// The first start that was reached.
    pub(crate) start: Option<State>,
}

impl WaysBack {
    #[inline]
    pub(crate) fn has_way(&self, state: State) -> bool {
        self.next[state as usize] != NONE
    }

    /// The states of the way from `state`, which must have one.
    pub(crate) fn way(&self, state: State) -> impl Iterator<Item = State> {
        let onward = |&state: &State| Some(self.next[state as usize]).filter(|&next| next != state);
        std::iter::successors(Some(state), onward)
    }
}

impl StateGraph {
    /// Follows every move from the starts of `search`, but none that leaves a goal.
    pub(crate) fn explore(search: &mut Search, mut budget: Budget) -> Result<Self> {
        let (start_count, equal_cost) = (search.starts.len(), search.space.equal_cost());
        let graph = Self { start_count, equal_cost, ..Self::default() };
        let mut explorer = Explorer { graph, numbers: NodeMap::default(), from: 0 };
        explorer.numbers.reset(search.space.node_count())?;
        search.starts.iter().for_each(|&start| _ = explorer.number(start));
        let for_each_state = budget;
        while let Some(&node) = explorer.graph.nodes.get(explorer.from as usize) {
            let known = explorer.graph.nodes.len();
            if search.test_goal(node)? {
                explorer.graph.goals.push(explorer.from);
            } else {
                search.meter.budget = for_each_state;
                search.offer_moves(node, Cost::ZERO, &mut explorer)?;
            }
            budget.spend((explorer.graph.nodes.len() - known) as u64)?;
            interrupt::check_seldom(explorer.from.into())?;
            limits::STATE_MOVES.check(explorer.graph.entries.len())?;
            explorer.from += 1;
        }
        Ok(explorer.graph)
    }

    pub(crate) fn states(&self) -> std::ops::Range<State> {
        0..self.nodes.len() as State
    }

    #[inline]
    pub(crate) fn is_start(&self, state: State) -> bool {
        (state as usize) < self.start_count
    }

    /// The place of each move into `state`.
    #[inline]
    fn places_into(&self, state: State) -> impl Iterator<Item = usize> {
        let listed = |place: u32| (place != NONE).then_some(place as usize);
        let earlier = move |&place: &usize| listed(self.entries[place].earlier);
        std::iter::successors(listed(self.last_entry[state as usize]), earlier)
    }

    #[inline]
    pub(crate) fn predecessors(&self, state: State) -> impl Iterator<Item = State> {
        self.places_into(state).map(|place| self.entries[place].from)
    }

    /// Where each move into `state` comes from, and what it costs.
    #[inline]
    pub(super) fn moves_into(&self, state: State) -> impl Iterator<Item = (State, Cost)> {
        let cost = |place: usize| self.equal_cost.unwrap_or_else(|| self.costs[place]);
        self.places_into(state).map(move |place| (self.entries[place].from, cost(place)))
    }

    fn no_ways_but_from(&self, ends: &[State]) -> WaysBack {
        let mut next = vec![NONE; self.nodes.len()];
        ends.iter().for_each(|&end| next[end as usize] = end);
        WaysBack { next, start: None }
    }

    /// The ways of the fewest moves to `ends`, by breadth-first search.
    pub(crate) fn shortest_ways(&self, ends: &[State]) -> Result<WaysBack> {
        let (mut ways, mut queue, mut done) = (self.no_ways_but_from(ends), ends.to_vec(), 0);
        while let Some(&state) = queue.get(done) {
            interrupt::check_seldom(done as u64)?;
            ways.start = ways.start.or(self.is_start(state).then_some(state));
            for from in self.predecessors(state) {
                if !ways.has_way(from) {
                    ways.next[from as usize] = state;
                    queue.push(from);
                }
            }
            done += 1;
        }
        Ok(ways)
    }

    /// A cheapest way from any start to one of `ends`, which must be in order, and its cost.
    pub(crate) fn cheapest_way(&self, ends: &[State]) -> Result<Option<(Vec<State>, Cost)>> {
        let Some(&first) = ends.first() else { return Ok(None) };
        let Some(each) = self.equal_cost else {
            let (ways, least) = self.dijkstra(ends, true)?;
            let way =
                |start| Ok((ways.way(start).collect(), least[start as usize].plus(Cost::ZERO)?));
            return ways.start.map(way).transpose();
        };
        // States were found breadth first, each by the earliest move into it.
        let finder =
            |&state: &State| self.predecessors(state).last().filter(|_| !self.is_start(state));
        let mut way = Vec::from_iter(std::iter::successors(Some(first), finder));
        way.reverse();
        let cost = way[1..].iter().try_fold(Cost::ZERO, |sum, _| sum.plus(each))?;
        Ok(Some((way, cost)))
    }

    /// The least cost from each state to one of `ends`, if it has a way to any.
    pub(crate) fn costs_to(&self, ends: &[State]) -> Result<Vec<Option<Cost>>> {
        let (ways, least) = self.dijkstra(ends, false)?;
        let cost = |(state, least): (State, Cost)| {
            ways.has_way(state).then(|| least.plus(Cost::ZERO)).transpose()
        };
        self.states().zip(least).map(cost).collect()
    }

    /// Dijkstra (1959), backwards from the `ends`. It gives the cost of each way too.
    fn dijkstra(&self, ends: &[State], stops_at_start: bool) -> Result<(WaysBack, Vec<Cost>)> {
        let (mut ways, mut least) =
            (self.no_ways_but_from(ends), vec![Cost::ZERO; self.nodes.len()]);
        let mut open = BinaryHeap::from_iter(ends.iter().map(|&end| Reverse((Cost::ZERO, end))));
        while let Some(Reverse((cost, state))) = open.pop() {
            interrupt::check_seldom(state.into())?;
            if cost > least[state as usize] {
                continue;
            }
            if stops_at_start && self.is_start(state) {
                ways.start = Some(state);
                break;
            }
            for (from, step) in self.moves_into(state) {
                let through = Cost(cost.0.saturating_add(step.0));
                if !ways.has_way(from) || through < least[from as usize] {
                    (least[from as usize], ways.next[from as usize]) = (through, state);
                    open.push(Reverse((through, from)));
                }
            }
        }
        Ok((ways, least))
    }
}
