//! Iterative-deepening A* (Korf, "Depth-First Iterative-Deepening", 1985).
//!
//! It searches depth first as far as a bound on the key, and raises the bound to the least key that
//! passed it. It remembers only the path at hand, so it walks every way to a node anew, and on a grid
//! those are exponentially many.

use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::Deserialize;

use super::core::{Collector, Priority};
use super::guided::{Estimated, promise};
use super::{BuiltIn, Fit, Label, Search, Searcher, Strategy, Task, bytes};
use crate::base::{Cost, Result, limits};
use crate::geometry::Node;
use crate::rule::Guide;
use crate::space::{Move, Space};

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct IdaStar {
    estimate: Guide,
}

impl Strategy for IdaStar {
    fn fit(&self, space: &dyn Space, task: &Task) -> Fit {
        promise(self.estimate, space, task)
    }

    fn may_take_exponential_time(&self) -> bool {
        true
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::new(Deepening { guide: self.estimate, ..Deepening::default() })
    }
}

impl BuiltIn for IdaStar {
    fn guide(&self) -> Option<Guide> {
        Some(self.estimate)
    }

    fn tests_goals(&self) -> bool {
        true
    }
}

#[derive(Default)]
struct Deepening {
    guide: Guide,
    /// The labels yet to try, each with its place in the path.
    pending: Vec<(Label, usize)>,
    on_path: FxHashSet<Node>,
    moves: Vec<Move>,
}

/// How one round ended.
enum Round {
    Found(Cost),
    /// The least key that was past the bound, if any was.
    Passed(Option<Cost>),
}

impl Deepening {
    fn round(
        &mut self,
        search: &mut Search,
        key: &Estimated,
        bound: Cost,
        path: &mut Vec<Node>,
    ) -> Result<Round> {
        let Self { pending, on_path, moves, .. } = self;
        let mut passed: Option<Cost> = None;
        pending.clear();
        pending.extend(search.starts.iter().rev().map(|&start| (Label::new(start, Cost::ZERO), 0)));
        while let Some((Label { node, cost, .. }, place)) = pending.pop() {
            let own = key.of(node, cost);
            if own > bound {
                passed = passed.into_iter().chain([own]).min();
                continue;
            }
            path.drain(place..).for_each(|left| _ = on_path.remove(&left));
            path.push(node);
            on_path.insert(node);
            if search.test_goal(node)? {
                return Ok(Round::Found(cost));
            }
            moves.clear();
            search.offer_moves(node, cost, &mut Collector(moves))?;
            search.meter.budget.spend(moves.len() as u64)?;
            // Of two moves to one node, only the cheaper is tried.
            moves.retain(|step| !on_path.contains(&step.to));
            moves.sort_unstable_by_key(|step| (std::cmp::Reverse(step.to), step.cost));
            moves.dedup_by_key(|step| step.to);
            search.meter.generate(moves.len() as u64);
            pending.extend(moves.iter().map(|step| {
                (Label::new(step.to, Cost(cost.0.saturating_add(step.cost.0))), place + 1)
            }));
        }
        Ok(Round::Passed(passed))
    }
}

impl Searcher for Deepening {
    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        search.meter.budget = search.meter.budget.or_limit(limits::EXPONENTIAL_SEARCH);
        let key = Estimated::new(search, self.guide);
        let mut next = search.starts.iter().map(|&start| key.of(start, Cost::ZERO)).min();
        self.on_path.clear();
        while let Some(bound) =
            next.filter(|&bound| bound <= search.within || search.within == Cost::MAX)
        {
            next = match self.round(search, &key, bound, path)? {
                Round::Found(cost) => return Ok(Some(cost)),
                Round::Passed(passed) => passed,
            };
            search.meter.generate(next.map_or(0, |_| search.starts.len() as u64));
        }
        path.clear();
        Ok(None)
    }

    fn memory(&self) -> usize {
        bytes(&self.pending) + bytes(&self.moves) + self.on_path.capacity() * size_of::<Node>()
    }
}
