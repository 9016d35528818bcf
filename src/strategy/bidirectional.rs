//! Breadth-first search from both ends (Pohl, "Bi-directional Search", 1971).
//!
//! Needs equal costs and true predecessors. The sides take turns by whole layers, so when the
//! layers at depths a and b share no node, no path is shorter than a + b + 1, and the first
//! meeting is a cheapest one.

use super::bfs::Wave;
use super::{
    Fit, Guarantee, Search, Searcher, Strategy, Task, require, require_equal_costs, require_path,
};
use crate::cost::Cost;
use crate::error::Result;
use crate::geometry::Node;
use crate::rule::Heading;
use crate::space::{Distances, Space};

pub(crate) struct Bidirectional;

impl Strategy for Bidirectional {
    fn fit(&self, space: &dyn Space, task: &Task) -> Fit {
        require_path(task)?;
        require_equal_costs(space)?;
        require(
            space.has_predecessors(),
            "it must follow moves backwards, and these have no known predecessors",
        )?;
        Ok(Guarantee::Optimal)
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::<Sides>::default()
    }
}

#[derive(Default)]
struct Sides {
    forward: (Wave, Distances),
    backward: (Wave, Distances),
}

impl Searcher for Sides {
    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let Self { forward, backward } = self;
        for ((wave, reached), ends) in
            [(&mut *forward, search.starts), (&mut *backward, search.goals.nodes)]
        {
            reached.reset(search.space)?;
            wave.begin(search, ends, reached)?;
        }
        let mut meeting = search.starts.iter().copied().find(|&start| search.is_goal(start));
        while meeting.is_none() && !forward.0.layer.is_empty() && !backward.0.layer.is_empty() {
            let ((wave, reached), other, heading) =
                match forward.0.layer.len() <= backward.0.layer.len() {
                    true => (&mut *forward, &backward.1, Heading::Forward),
                    false => (&mut *backward, &forward.1, Heading::Backward),
                };
            meeting = wave.advance(search, heading, reached, |node| other.get(node).is_some())?;
        }
        let Some(meeting) = meeting else { return Ok(None) };
        forward.0.parents.path_to(meeting, path);
        path.extend(backward.0.parents.back_from(meeting).skip(1));
        forward
            .1
            .get(meeting)
            .zip(backward.1.get(meeting))
            .map(|(there, on)| there.plus(on))
            .transpose()
    }

    fn memory(&self) -> usize {
        self.forward.memory() + self.backward.memory()
    }
}
