//! The first placements, in the order of their cells.

use std::rc::Rc;

use super::counts;
use super::harvests::BestPlacement;
use super::layout::StateLayout;
use super::search::{Opening, PlacementSearch};
use crate::base::Result;
use crate::space::placements::{Placements, Quota};
use crate::strategy::backtrack::options::Backtrack;
use crate::strategy::solving::Gauge;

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
