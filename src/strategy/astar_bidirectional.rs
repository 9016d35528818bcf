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

impl BuiltIn for BidirectionalAstar {
    fn guide(&self) -> Option<Guide> {
        Some(self.estimate)
    }
}

#[derive(Default)]
struct BothWays {
    guide: Guide,
    /// The forward side comes first.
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
        let ends = [search.starts, search.goals()];
        for ((side, key), ends) in sides.iter_mut().zip(&keys).zip(ends) {
            search.begin_at(ends, &mut side.labels, true)?;
            side.queue.clear();
            side.waiting = 0;
            ends.iter().for_each(|&end| side.push(Label::new(end, Cost::ZERO), key));
        }
        search.meter.generate(search.goals().len() as u64);
        let at_goal = search.starts.iter().find(|&&start| search.is_goal(start));
        let mut best = at_goal.map(|&start| (Cost::ZERO, start));
        loop {
            // The side with less waiting goes next.
            let [forward, backward] = &mut *sides;
            let turn = usize::from(backward.waiting < forward.waiting);
            let [side, other] = if turn == 0 { [forward, backward] } else { [backward, forward] };
            let key = &keys[turn];
            let Some(from) = side.pop() else { return Ok(best) };
            if best.is_some_and(|(cost, _)| key.of(from.node, from.cost) >= cost) {
                return Ok(best);
            }
            improved.clear();
            let relaxed = search.relax_heading(&mut side.labels, from, HEADINGS[turn], improved);
            relaxed.map_err(|error| {
                if turn == 1 { refusal_if_hooked(search.space, error) } else { error }
            })?;
            for &label in improved.iter() {
                side.push(label, key);
                let Some(rest) = other.labels.cost(label.node) else { continue };
                let through = (Cost(label.cost.0.saturating_add(rest.0)), label.node);
                best = Some(best.map_or(through, |best| best.min(through)));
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
