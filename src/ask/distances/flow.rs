//! The arrows of a flow field: where the first move of a cheapest path leads from each cell.

use super::toward;
use crate::ask::mover::mover_query::MoverQuery;
use crate::base::{Budget, Result};
use crate::geometry::Node;
use crate::space::Distances;
use crate::strategy::{Finder, Request};

/// No picture has room for the arrows of more cells than this.
const DRAWN_CELLS: u64 = 8000;

/// The arrows of `distances`, which were found backwards and have kept their parents.
pub(crate) fn arrows_of_flow(distances: &Distances) -> Vec<(Node, Node)> {
    if distances.extent().0 > DRAWN_CELLS {
        return Vec::new();
    }
    let arrows = distances.to_vec().into_iter().map(|(cell, _)| (cell, distances.parents.of(cell)));
    arrows.filter(|(cell, next)| cell != next).collect()
}

/// The arrows of a `toward` query that has reached so many `cells`. Not every strategy keeps parents, so
/// it floods them again with one that does.
pub(super) fn arrows(
    mover: &mut MoverQuery,
    request: Request,
    cells: u64,
) -> Result<Vec<(Node, Node)>> {
    if !(1..=DRAWN_CELLS).contains(&cells) {
        return Ok(Vec::new());
    }
    // The first flood has shown that this one ends.
    let (budget, finder) = (Budget::ENDLESS, &mut Finder::keeping_parents());
    let again = &mut MoverQuery { budget, finder, scratch: mover.scratch, ..*mover };
    let mut distances = Distances::default();
    toward::flood(again, &Request { budget, wants_path: true, ..request }, &mut distances)?;
    Ok(arrows_of_flow(&distances))
}
