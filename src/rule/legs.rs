//! The legs of one bent move, for a picture. A search needs only where a move ends, so it keeps none.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::{Heading, Links};
use crate::board::{Sight, Storage};
use crate::geometry::{Cell, Node, Offset};

/// The most steps that are tried for one move.
const TRIED_STEPS: usize = 100_000;

impl Links {
    /// How far each leg goes, in a move of the fewest legs between two cells. `sight` says what the
    /// piece finds on a cell.
    pub(crate) fn legs(
        &self,
        board: &Storage,
        sight: impl Fn(Node) -> Sight,
        [home, end]: [Cell; 2],
    ) -> Option<Vec<Offset>> {
        let firsts = self.firsts(Heading::Forward);
        let mut queue: VecDeque<_> = firsts.map(|link| (link, home, Vec::new())).collect();
        let (mut seen, mut steps_left) = (FxHashSet::default(), TRIED_STEPS);
        while let Some((link, start, earlier)) = queue.pop_front() {
            let (mut at, mut by) = (start, Offset::ZERO);
            for _ in 0..link.ray.range {
                steps_left = steps_left.checked_sub(1)?;
                let next = link.ray.step(board, at, Heading::Forward, home).ok()?;
                let Some(next) = next.filter(|&next| next != start) else { break };
                (at, by) = (next, by + link.ray.by);
                let (node, legs) = (board.shape.node(at), || [&earlier[..], &[by]].concat());
                if at == end && link.may_stop[Heading::Forward as usize] {
                    return Some(legs());
                }
                match sight(node) {
                    Sight::Open => {}
                    Sight::Pit => continue,
                    Sight::Wall | Sight::Piece | Sight::Outside => break,
                }
                for &onward in &link.onward[Heading::Forward as usize] {
                    if seen.insert((onward, node)) {
                        queue.push_back((&self.all[onward], at, legs()));
                    }
                }
            }
        }
        None
    }
}
