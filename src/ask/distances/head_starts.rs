//! Distances from starts that each have a cost of their own.
//!
//! One more node stands before them all, with a move of that cost to each. A search from it is an
//! ordinary one, so any strategy for general spaces serves.

use crate::ask::mover::mover_query::MoverQuery;
use crate::base::{Cost, Price, Result};
use crate::geometry::Node;
use crate::space::{Distances, Move, Space};
use crate::strategy::Request;

struct WithSource<'a> {
    space: &'a dyn Space,
    source: Node,
    /// The moves from the source to the starts.
    first_moves: Vec<Move>,
}

impl Space for WithSource<'_> {
    fn successors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        if node != self.source {
            return self.space.successors(node, moves);
        }
        moves.extend_from_slice(&self.first_moves);
        Ok(())
    }

    fn node_count(&self) -> Option<usize> {
        self.space.node_count().map(|count| count + 1)
    }
}

/// `prices` are those of the starting cells, in order of cell and then of price.
pub(super) fn flood(
    mover: &mut MoverQuery,
    request: &Request,
    prices: &[(Node, Price)],
    distances: &mut Distances,
) -> Result<()> {
    let scale = mover.grid.scale();
    let first_move = |&start: &Node| {
        let place = prices.partition_point(|&(cell, _)| cell < mover.cell(start));
        Move::new(start, prices.get(place).map_or(Cost::ZERO, |&(_, price)| scale.ticks(price)))
    };
    let (space, first_moves) = (mover.space, mover.starts.iter().map(first_move).collect());
    let source = Node(space.node_count().map_or(u64::MAX - 1, |count| count as u64));
    let request = Request { starts: &[source], ..*request };
    mover.finder.flood(&WithSource { space, source, first_moves }, &request, distances)?;
    distances.retain(|node| node != source);
    Ok(())
}
