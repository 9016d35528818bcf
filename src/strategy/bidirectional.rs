//! Breadth-first search from both ends (Pohl, "Bi-directional Search", 1971).
//!
//! Needs equal costs and true predecessors. The sides take turns by whole layers, so when the
//! layers at depths a and b share no node, no path is shorter than a + b + 1, and the first
//! meeting is a cheapest one.

use super::{
    BuiltIn, Fit, Guarantee, Label, Labels, Search, Searcher, Strategy, Task, bytes,
    refusal_if_hooked, require_equal_costs, require_path, require_predecessors,
};
use crate::base::{Cost, Result};
use crate::geometry::Node;
use crate::rule::Heading;
use crate::space::Space;

pub(crate) struct Bidirectional;

impl Strategy for Bidirectional {
    fn fit(&self, space: &dyn Space, task: &Task) -> Fit {
        require_path(task)?;
        require_equal_costs(space)?;
        require_predecessors(space)?;
        Ok(Guarantee::Optimal)
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::<BidirectionalSearcher>::default()
    }
}

impl BuiltIn for Bidirectional {}

#[derive(Default)]
struct BidirectionalSearcher {
    forward: BreadthFirstHalf,
    backward: BreadthFirstHalf,
}

/// The search from one end.
#[derive(Default)]
struct BreadthFirstHalf {
    labels: Labels,
    layer: Vec<Label>,
    next: Vec<Label>,
}

impl BreadthFirstHalf {
    fn begin(&mut self, search: &mut Search, ends: &[Node]) -> Result<()> {
        self.layer.clear();
        self.layer.extend(ends.iter().map(|&end| Label::new(end, Cost::ZERO)));
        search.begin_at(ends, &mut self.labels, true)
    }

    /// Reaches the next layer, or as much of it as it takes to meet the `other` side.
    fn advance(
        &mut self,
        search: &mut Search,
        heading: Heading,
        other: &Self,
    ) -> Result<Option<Node>> {
        self.next.clear();
        for &from in &self.layer {
            let known = self.next.len();
            search.relax_heading(&mut self.labels, from, heading, &mut self.next)?;
            let mut reached = self.next[known..].iter().map(|label| label.node);
            if let Some(meeting) = reached.find(|&node| other.labels.cost(node).is_some()) {
                return Ok(Some(meeting));
            }
        }
        std::mem::swap(&mut self.layer, &mut self.next);
        Ok(None)
    }

    fn memory(&self) -> usize {
        self.labels.memory() + bytes(&self.layer) + bytes(&self.next)
    }
}

impl Searcher for BidirectionalSearcher {
    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let Self { forward, backward } = self;
        forward.begin(search, search.starts)?;
        backward.begin(search, search.goals())?;
        search.meter.generate(search.goals().len() as u64);
        let mut meeting = search.starts.iter().copied().find(|&start| search.is_goal(start));
        while meeting.is_none() && !forward.layer.is_empty() && !backward.layer.is_empty() {
            meeting = if forward.layer.len() <= backward.layer.len() {
                forward.advance(search, Heading::Forward, backward)?
            } else {
                let met = backward.advance(search, Heading::Backward, forward);
                met.map_err(|error| refusal_if_hooked(search.space, error))?
            };
        }
        let Some(meeting) = meeting else { return Ok(None) };
        forward.labels.path_to(meeting, path);
        path.extend(backward.labels.back_from(meeting).skip(1));
        let halves = forward.labels.cost(meeting).zip(backward.labels.cost(meeting));
        halves.map(|(there, onward)| there.plus(onward)).transpose()
    }

    fn memory(&self) -> usize {
        self.forward.memory() + self.backward.memory()
    }
}
