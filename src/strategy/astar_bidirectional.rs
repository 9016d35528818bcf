//! A* from both ends (Pohl, "Bi-directional Search", 1971).
//!
//! Needs true predecessors. Each side is a whole A* towards the other end, and notes the cheapest path
//! on which the two meet. Once either side's least key is no less than that, it has shown that no path
//! is cheaper, just as it would alone.

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::core::Priority;
use super::guided::{Estimated, promise};
use super::{
    BuiltIn, Fit, Label, Labels, Queue, Search, Searcher, Strategy, Task, refusal_if_hooked,
    require_predecessors,
};
use crate::base::{Cost, Result};
use crate::geometry::Node;
use crate::rule::{Guide, Heading};
use crate::space::Space;

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct BidirectionalAstar {
    estimate: Guide,
}

impl Strategy for BidirectionalAstar {
    fn fit(&self, space: &dyn Space, task: &Task) -> Fit {
        let guarantee = promise(self.estimate, space, task)?;
        require_predecessors(space).map(|()| guarantee)
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::new(BothWays { guide: self.estimate, ..BothWays::default() })
    }
}

impl BuiltIn for BidirectionalAstar {}

#[derive(Default)]
struct BothWays {
    guide: Guide,
    /// Forward, then backward.
    sides: [AStarHalf; 2],
    improved: Vec<Label>,
}

/// The search from one end.
#[derive(Default)]
struct AStarHalf {
    labels: Labels,
    queue: Queue,
    waiting: usize,
}

impl AStarHalf {
    fn push(&mut self, label: Label, key: &Estimated) {
        self.queue.push(key.of(label.node, label.cost), label);
        self.waiting += 1;
    }

    fn pop(&mut self) -> Option<Label> {
        let mut labels = std::iter::from_fn(|| self.queue.pop()).inspect(|_| self.waiting -= 1);
        labels.find(|&label| self.labels.is_best(label))
    }
}

impl BothWays {
    /// The cost of the best path found, and a node of it that both sides have reached.
    fn meet(&mut self, search: &mut Search) -> Result<Option<(Cost, Node)>> {
        const HEADINGS: [Heading; 2] = [Heading::Forward, Heading::Backward];
        let Self { guide, sides, improved } = self;
        let keys = HEADINGS.map(|heading| Estimated::heading(search, *guide, heading));
        for ((side, key), ends) in sides.iter_mut().zip(&keys).zip([search.starts, search.goals()])
        {
            search.begin_at(ends, &mut side.labels, true)?;
            side.queue.clear();
            side.waiting = 0;
            ends.iter().for_each(|&end| side.push(Label::new(end, Cost::ZERO), key));
        }
        search.meter.generate(search.goals().len() as u64);
        let mut best = search
            .starts
            .iter()
            .find(|&&start| search.is_goal(start))
            .map(|&start| (Cost::ZERO, start));
        loop {
            // The side with less waiting goes next.
            let turn = usize::from(sides[1].waiting < sides[0].waiting);
            let is_promising = |from: &Label| {
                best.is_none_or(|(cost, _)| keys[turn].of(from.node, from.cost) < cost)
            };
            let Some(from) = sides[turn].pop().filter(is_promising) else { return Ok(best) };
            improved.clear();
            let relaxed =
                search.relax_heading(&mut sides[turn].labels, from, HEADINGS[turn], improved);
            relaxed.map_err(|error| {
                if turn == 1 { refusal_if_hooked(search.space, error) } else { error }
            })?;
            for &label in improved.iter() {
                sides[turn].push(label, &keys[turn]);
                let rest = sides[1 - turn].labels.cost(label.node);
                let through =
                    rest.map(|rest| (Cost(label.cost.0.saturating_add(rest.0)), label.node));
                best = best.into_iter().chain(through).min();
            }
        }
    }
}

impl Searcher for BothWays {
    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let Some((cost, meeting)) = self.meet(search)? else { return Ok(None) };
        if !search.wants_path {
            return Ok(Some(cost));
        }
        self.sides[0].labels.path_to(meeting, path);
        // With free moves or too high an estimate, the halves may cross. The loop between is cut out.
        let places: FxHashMap<Node, usize> = path.iter().copied().zip(0..).collect();
        let rest: Vec<Node> = self.sides[1].labels.back_from(meeting).collect();
        let crossing = rest.iter().rposition(|node| places.contains_key(node)).unwrap_or(0);
        path.truncate(places[&rest[crossing]]);
        path.extend(&rest[crossing..]);
        search.price(path).map(Some)
    }

    fn memory(&self) -> usize {
        self.sides.iter().map(|side| side.labels.memory() + side.queue.memory()).sum()
    }
}
