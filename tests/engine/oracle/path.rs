//! What the answers to `path` and `routes` must be.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::{bfs_reach, topological_sort};
use serde_json::{Value, json};

use super::{Cell, Mover, number};

/// How a search must end.
pub struct Outcome {
    pub status: &'static str,
    pub cost: Option<u64>,
    /// Where a path may end, at whatever cost.
    pub ends: BTreeSet<Cell>,
    costs: BTreeMap<Cell, u64>,
}

impl Mover {
    pub fn outcome(&self) -> Outcome {
        let (starts, near) = (self.starts(), self.ask.near.unwrap_or(0));
        let gaps = |cell: Cell| self.ask.to.iter().map(move |&goal| self.world.gaps(cell, goal));
        let mut ends: BTreeSet<Cell> = match near {
            0 => self.ask.to.iter().copied().collect(),
            _ => self.world.cells().into_iter().filter(|&c| gaps(c).any(|g| g.0 <= near)).collect(),
        };
        ends.retain(|cell| self.can_stand(cell) && self.may_end(cell));
        let costs = self.costs(&starts);
        let status = if ends.iter().any(|end| costs.contains_key(end)) {
            "found"
        } else if self.ask.closest && !starts.is_empty() {
            let gap = |cell: &Cell| gaps(*cell).map(|gaps| gaps.1).min();
            let reached = || costs.keys().filter(|cell| self.may_end(cell));
            let least = reached().map(gap).min().unwrap();
            ends = reached().copied().filter(|cell| gap(cell) == least).collect();
            "partial"
        } else if starts.is_empty() || ends.is_empty() {
            "blocked"
        } else {
            "unreachable"
        };
        let cost = ends.iter().filter_map(|end| costs.get(end)).min().copied();
        Outcome { status, cost, ends, costs }
    }

    /// The cost of a path, or `None` if one of its moves is not lawful.
    pub fn replay(&self, path: &[Cell]) -> Option<u64> {
        path.windows(2).map(|pair| Some(self.steps(pair[0]).get(&pair[1])?.0)).sum()
    }

    /// The moves out of `from` that a cheapest path may take, the preferred first.
    fn tight(&self, outcome: &Outcome, from: Cell) -> Vec<Cell> {
        let (steps, costs) = (self.steps(from), &outcome.costs);
        let is_tight = |to: &Cell| costs[&from] + steps[to].0 == costs[to];
        let mut tight: Vec<Cell> = steps.keys().copied().filter(is_tight).collect();
        tight.sort_by_key(|to| steps[to].1);
        tight
    }

    /// The path that `ties = "first"` fixes. A queue meets paths by length, then by preference.
    pub fn first_path(&self, outcome: &Outcome) -> Option<Vec<Cell>> {
        let start = self.starts().pop_first()?;
        let tight = |&from: &Cell| self.tight(outcome, from);
        pathfinding::prelude::bfs(&start, tight, |cell| outcome.is_best_end(cell))
    }

    /// `None` if there is no end to the cheapest routes.
    pub fn routes(&self) -> Option<Value> {
        let outcome = self.outcome();
        let mut into: BTreeMap<Cell, Vec<Cell>> = BTreeMap::new();
        for &from in outcome.costs.keys() {
            self.tight(&outcome, from)
                .iter()
                .for_each(|&to| into.entry(to).or_default().push(from));
        }
        let before = |cell: &Cell| into.get(cell).cloned().unwrap_or_default();
        let ends: Vec<Cell> =
            outcome.costs.keys().copied().filter(|end| outcome.is_best_end(end)).collect();
        let (starts, mut routes) = (self.starts(), BTreeMap::new());
        for cell in topological_sort(&ends, before).ok()?.into_iter().rev() {
            let arriving: u128 = before(&cell).iter().map(|from| routes[from]).sum();
            routes.insert(cell, arriving + u128::from(starts.contains(&cell)));
        }
        let routes = ends.iter().map(|end| routes[end]).sum::<u128>().to_string();
        Some(json!({"status": outcome.status, "cost": outcome.cost.map(number), "routes": routes}))
    }

    /// The cells that can be reached from `from`, at any cost.
    pub fn reach(&self, from: Cell) -> Vec<Cell> {
        bfs_reach(from, |&cell| self.steps(cell).keys().copied().collect::<Vec<_>>()).collect()
    }
}

impl Outcome {
    fn is_best_end(&self, cell: &Cell) -> bool {
        self.ends.contains(cell) && self.costs.get(cell).copied() == self.cost
    }
}
