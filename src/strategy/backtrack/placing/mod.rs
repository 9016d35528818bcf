//! Backtracking for placements: first the best size and score, and then a count of those that have them.

mod counting;
mod harvests;
mod layout;
mod search;

use std::rc::Rc;

use harvests::BestPlacement;
use layout::StateLayout;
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
            size.into_iter().for_each(|size| search.set_quota(&[size]));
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

/// The placements that begin with the same cells. There is one for each way to give those cells their kinds,
/// as proof that it can be finished.
struct Beginning {
    proofs: Vec<Rc<[u32]>>,
    /// The first spot of the next cell to try.
    next: u32,
}

/// The first `count` placements in order, among those that are as good as this `best` one.
///
/// It goes from cell to cell, and asks a search whether a placement can go on with each. So it never
/// enters a branch in vain.
pub(crate) fn first_placements(
    problem: &Placements,
    best: &[u32],
    count: u64,
    gauge: &mut Gauge,
) -> Result<Vec<Vec<u32>>> {
    let (problem, graph) = (&problem.as_large_as(best), problem.graph);
    let layout = StateLayout::new(graph, counts(problem).len());
    let mut search = PlacementSearch::new(
        &layout,
        Backtrack::default(),
        counts(problem),
        graph.total_score(best),
    );
    let mut finish = |taken: Vec<u32>, first_free| -> Result<Option<Rc<[u32]>>> {
        let mut any = BestPlacement { improves: false, found: None };
        search.run(
            &Opening { taken, banned: Vec::new(), first_free },
            problem.arbiter,
            &mut any,
            gauge,
        )?;
        any.found.iter_mut().for_each(|spots| spots.sort_unstable());
        Ok(any.found.map(Rc::from))
    };
    let (mut list, mut best) = (Vec::new(), best.to_vec());
    best.sort_unstable();
    let (mut stack, mut is_new) = (vec![Beginning { proofs: vec![best.into()], next: 0 }], true);
    while let Some(depth) = stack.len().checked_sub(1).filter(|_| (list.len() as u64) < count) {
        let Beginning { proofs, next } = &mut stack[depth];
        if std::mem::take(&mut is_new) {
            for proof in &*proofs {
                let may_end = problem.quota == Quota::Any && proof.len() > depth;
                if proof.len() == depth
                    || may_end && finish(proof[..depth].into(), problem.spots())?.is_some()
                {
                    list.push(proof[..depth].to_vec());
                }
            }
            continue;
        }
        if *next == problem.spots() || problem.quota != Quota::Any && proofs[0].len() == depth {
            stack.pop();
            continue;
        }
        let on_cell = |&spot: &u32| graph.cell(spot) == graph.cell(*next);
        let spots = *next..*next + (*next..problem.spots()).take_while(on_cell).count() as u32;
        let mut longer = Vec::new();
        for (proof, spot) in
            proofs.iter().flat_map(|proof| spots.clone().map(move |spot| (proof, spot)))
        {
            if proof.get(depth) == Some(&spot) {
                longer.push(Rc::clone(proof));
            } else {
                longer.extend(finish([&proof[..depth], &[spot]].concat(), spots.end)?);
            }
        }
        (*next, is_new) = (spots.end, !longer.is_empty());
        stack.extend(is_new.then_some(Beginning { proofs: longer, next: spots.end }));
    }
    list.truncate(count.try_into().unwrap_or(usize::MAX));
    Ok(list)
}
