//! Backtracking for placements: first the best size and score, and then a count of those that have them.

mod counting;
mod harvests;
mod layout;
mod listing;
mod search;

use harvests::BestPlacement;
use layout::StateLayout;
pub(crate) use listing::first_placements;
use search::{Opening, PlacementSearch};

use super::options::Backtrack;
use crate::base::Result;
use crate::space::placements::{Placements, Quota};
use crate::strategy::Unfit;
use crate::strategy::solving::{Gauge, Solutions, Solver};

/// The count of each kind; or nothing, if the problem does not fix those.
fn counts<'a>(problem: &'a Placements) -> &'a [u64] {
    if let Quota::Exactly(counts) = &problem.quota { counts } else { &[] }
}

impl<'a> Solver<Placements<'a>> for Backtrack {
    fn fit(&self, _: &Placements) -> Result<(), Unfit> {
        Ok(())
    }

    fn effort(&self, _: &Placements) -> Option<f64> {
        Some(f64::INFINITY)
    }

    fn solve(&self, problem: &Placements, gauge: &mut Gauge) -> Result<Option<Solutions>> {
        let graph = problem.graph;
        gauge.spend(0, 50 * graph.len() as u64)?;
        let layout = StateLayout::new(graph, counts(problem).len());
        let mut search = PlacementSearch::new(&layout, *self, counts(problem), i64::MIN);
        let mut best = BestPlacement { improves: !graph.scores.is_empty(), found: None };
        // A placement of one size tells nothing of the sizes beside it, so each is tried in turn.
        let room = layout.parts.iter().map(|part| part.capacity).sum();
        let sizes: Vec<_> = match problem.quota {
            Quota::Most => (0..=room).rev().map(Some).collect(),
            Quota::Fewest => (0..=room).map(Some).collect(),
            Quota::Exactly(_) | Quota::Any => vec![None],
        };
        for size in sizes {
            if let Some(size) = size {
                search.set_quota(&[size]);
            }
            search.run(&Opening::default(), problem.arbiter, &mut best, gauge)?;
            let Some(one) = best.found.take() else { continue };
            if !problem.counts {
                return Ok(Some(Solutions::new(one, 1)));
            }
            search.least = graph.total_score(&one);
            // A replay is of the count, which goes over the same ground again.
            gauge.restart_recording();
            let symmetries = if self.prune { problem.symmetries } else { &[] };
            return Ok(Some(Solutions::new(
                one,
                counting::count(&mut search, (problem, symmetries), gauge)?,
            )));
        }
        Ok(None)
    }
}
