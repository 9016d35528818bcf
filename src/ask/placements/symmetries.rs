//! The symmetries of a question, and the count of placements that they do not make alike.

use num_bigint::BigUint;

use crate::base::{Budget, Result};
use crate::geometry::Lattice;
use crate::rule::Pattern;
use crate::space::placements::{BoardSymmetry, Demand, Placements, SpotGraph, TurnedBoard};
use crate::strategy::{Finder, Gauge, Solutions};

/// Where each symmetry takes each spot. The first changes nothing. No piece may have conditions.
pub(super) fn symmetries(
    demand: &Demand,
    graph: &SpotGraph,
    patterns: &[&Pattern],
    budget: &mut Budget,
) -> Result<Vec<Vec<u32>>> {
    let (shape, mut all) = (&demand.board.shape, Vec::new());
    for turn in BoardSymmetry::all(shape).filter(|_| shape.lattice == Lattice::Square) {
        let turned = TurnedBoard::new(demand.board, turn);
        let mut is_kept = turned.keeps(demand);
        for pattern in patterns {
            is_kept = is_kept && turned.keeps_attacks(pattern, budget)?;
        }
        all.extend(is_kept.then(|| turned.of_spots(graph)).flatten());
    }
    Ok(all)
}

/// By Burnside's lemma, it is the mean number of placements that a symmetry leaves as they are. `best` has
/// that number for the first.
pub(super) fn count_distinct(
    problem: &Placements,
    best: &Solutions,
    helper: &mut Finder,
    gauge: &mut Gauge,
) -> Result<BigUint> {
    let (mut total, score) = (best.ways.clone(), problem.graph.total_score(&best.one));
    for symmetry in problem.symmetries.iter().skip(1) {
        let graph = &problem.graph.folded(symmetry);
        let unchanged = Placements { graph, symmetries: &[], ..problem.as_large_as(&best.one) };
        let found = helper.solve(&unchanged, gauge)?;
        total += found
            .filter(|it| graph.total_score(&it.one) == score)
            .map_or(BigUint::ZERO, |it| it.ways);
    }
    Ok(total / problem.symmetries.len().max(1))
}
