//! The moves that a tour can make, and what makes it one.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::base::{Cost, Error, Lists, Result, debug_as};
use crate::geometry::{Cell, Node, Shape};

/// The tours that a query asks for. Its nodes are the cells with each state that the mover can have there.
/// They are numbered from 0, in reading order.
#[derive(Clone, Default)]
pub struct Tours {
    pub(crate) shape: Shape,
    /// The cell of each stop, in reading order.
    pub(crate) cells: Vec<Node>,
    /// For each node: its stop, and what the mover's own space calls it.
    pub(crate) stops: Vec<u32>,
    pub(crate) nodes: Vec<Node>,
    /// Where the moves from each node lead, in order; and the cost of each.
    pub(crate) moves: Lists,
    pub(crate) costs: Vec<Cost>,
    /// The moves on which a formula fails, from each node that has any, by the cell that they would land on.
    /// That is a mistake only if a tour tries one.
    pub(crate) failures: FxHashMap<u32, Vec<(Node, Error)>>,
    pub(crate) starts: Vec<u32>,
    /// Whether a tour may end on each node, and whether it must visit each stop.
    pub(crate) ends: Vec<bool>,
    pub(crate) required: Vec<bool>,
    pub(crate) is_closed: bool,
    /// Whether a closed tour must begin at its first cell in reading order.
    pub(crate) begins_first: bool,
    pub(crate) is_longest: bool,
    pub(crate) counts: bool,
    pub(super) neighbours: OnceLock<Lists>,
}

debug_as!(Tours, "Tours", |all| nodes: all.stops.len());

impl Tours {
    /// The nodes on which a tour may begin.
    pub fn starts(&self) -> &[u32] {
        &self.starts
    }

    /// The cell of a node. A tour lands on no cell twice, except that a closed one returns to its first.
    pub fn cell(&self, node: u32) -> Option<Cell> {
        ((node as usize) < self.stops.len()).then(|| self.shape.cell(self.cell_of(node)))
    }

    /// The nodes that one move leads to from `node`, each once.
    pub fn moves(&self, node: u32) -> &[u32] {
        if (node as usize) < self.stops.len() { self.moves.get(node) } else { &[] }
    }

    /// Whether the best tours must be counted.
    pub fn wants_count(&self) -> bool {
        self.counts
    }

    /// A figure for a route that is greater for a better tour, and equal for those that the query keeps alike.
    /// It is `None` if the route is no lawful tour. A closed one ends with the node that it returns to.
    pub fn worth(&self, route: &[u32]) -> Option<i128> {
        let cost = self.cost_of_tour(route).ok()?;
        Some(if self.is_longest { cost.0.into() } else { 0 })
    }

    /// The cost of a route, or why it is no tour.
    pub(crate) fn cost_of_tour(&self, route: &[u32]) -> Result<Cost, String> {
        let label = |stop: u32| self.shape.label(self.cells[stop as usize]);
        let (Some(&first), Some(&last)) = (route.first(), route.last()) else {
            return Err("it has no cell".into());
        };
        if self.starts.binary_search(&first).is_err() {
            return Err("it does not begin at a start".into());
        }
        let mut cost = Cost::ZERO;
        for pair in route.windows(2) {
            let step = self.cost(pair[0], pair[1]);
            let step = step.ok_or_else(|| {
                format!("its move from {} is not legal", label(self.stop(pair[0])))
            })?;
            cost = Cost(cost.0.saturating_add(step.0));
        }
        let visits = &route[..route.len() - usize::from(self.is_closed)];
        if self.is_closed && (visits.len() < 3 || self.stop(last) != self.stop(first)) {
            return Err("it does not return to its start, after at least three cells".into());
        }
        let mut is_visited = vec![false; self.cells.len()];
        for stop in visits.iter().map(|&node| self.stop(node)) {
            if std::mem::replace(&mut is_visited[stop as usize], true) {
                return Err(format!("it lands on {} twice", label(stop)));
            }
        }
        if let Some(stop) =
            self.all_stops().find(|&it| self.required[it as usize] && !is_visited[it as usize])
        {
            return Err(format!("it leaves out {}", label(stop)));
        }
        if self.begins_first && visits.iter().any(|&node| self.stop(node) < self.stop(first)) {
            return Err("it does not begin at its first cell in reading order".into());
        }
        if self.ends[last as usize] {
            Ok(cost)
        } else {
            Err(format!("it cannot end on {}", label(self.stop(last))))
        }
    }

    /// The same question, about a graph that is yet to be made.
    pub(super) fn with_no_stops(&self) -> Self {
        let Self { shape, is_closed, begins_first, is_longest, counts, .. } = *self;
        Self { shape, is_closed, begins_first, is_longest, counts, ..Self::default() }
    }

    /// Adds a stop with one node, which is like this `node` of the `old` graph but for its `moves`.
    pub(super) fn add_stop(
        &mut self,
        old: &Self,
        node: u32,
        moves: impl Iterator<Item = (u32, Cost)> + Clone,
    ) {
        self.stops.push(self.cells.len() as u32);
        self.cells.push(old.cell_of(node));
        self.required.push(old.required[old.stop(node) as usize]);
        self.ends.push(old.ends[node as usize]);
        self.moves.push(moves.clone().map(|(to, _)| to));
        self.costs.extend(moves.map(|(_, cost)| cost));
    }

    pub(crate) fn all_stops(&self) -> std::ops::Range<u32> {
        0..self.cells.len() as u32
    }

    #[inline(always)]
    pub(crate) fn stop(&self, node: u32) -> u32 {
        self.stops[node as usize]
    }

    #[inline]
    pub(crate) fn cell_of(&self, node: u32) -> Node {
        self.cells[self.stop(node) as usize]
    }

    /// Where each move from `node` leads, and its cost.
    #[inline(always)]
    pub(crate) fn priced_moves(&self, node: u32) -> impl Iterator<Item = (u32, Cost)> + Clone {
        self.moves.get(node).iter().copied().zip(self.costs[self.moves.span(node)].iter().copied())
    }

    pub(crate) fn cost(&self, from: u32, to: u32) -> Option<Cost> {
        let place = self.moves.get(from).binary_search(&to).ok()?;
        Some(self.costs[self.moves.span(from).start + place])
    }

    /// Whether each stop has one node, which then has its number, and no formula fails.
    pub(crate) fn is_plain(&self) -> bool {
        self.stops.len() == self.cells.len() && self.failures.is_empty()
    }

    /// Whether it is plain and each move can be taken back; at the same cost, if costs matter.
    pub(crate) fn is_undirected(&self) -> bool {
        let is_undone = |(from, to)| {
            self.cost(to, from)
                .is_some_and(|back| !self.is_longest || self.cost(from, to) == Some(back))
        };
        self.is_plain() && self.moves.pairs().all(is_undone)
    }

    /// Each move, as the stops that it joins.
    pub(crate) fn arcs(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        self.moves.pairs().map(|(from, to)| (self.stop(from), self.stop(to)))
    }

    /// The stops that a move joins to each, whichever way it goes.
    pub(crate) fn neighbours(&self) -> &Lists {
        self.neighbours.get_or_init(|| Lists::undirected(self.cells.len(), self.arcs()))
    }

    /// Whether a tour may end on each stop, in some state.
    pub(crate) fn end_stops(&self) -> Vec<bool> {
        let mut ends = vec![false; self.cells.len()];
        self.stops
            .iter()
            .zip(&self.ends)
            .for_each(|(&stop, &is_end)| ends[stop as usize] |= is_end);
        ends
    }

    /// Fails if a formula does on a move from `node` to a cell that `is_free`. It is given that cell's stop.
    #[inline(always)]
    pub(crate) fn check_moves(&self, node: u32, is_free: impl Fn(u32) -> bool) -> Result<()> {
        if self.failures.is_empty() { Ok(()) } else { self.first_failure(node, &is_free) }
    }

    #[cold]
    fn first_failure(&self, node: u32, is_free: &dyn Fn(u32) -> bool) -> Result<()> {
        let is_tried =
            |cell| self.cells.binary_search(cell).map_or(true, |stop| is_free(stop as u32));
        let failure =
            self.failures.get(&node).into_iter().flatten().find(|(cell, _)| is_tried(cell));
        failure.map_or(Ok(()), |(_, error)| Err(error.clone()))
    }
}
