//! `moves`: where one move leads, and what it can capture.

use super::Answer;
use super::mover_query::MoverQuery;
use crate::board::Sight;
use crate::error::{Error, Result};
use crate::geometry::Node;
use crate::limits;
use crate::query::Field;
use crate::rule::Heading;

pub(super) fn answer(mover: &mut MoverQuery, answer: &mut Answer) -> Result<()> {
    let (grid, board) = (mover.grid, mover.grid.board());
    let Answer { cells, captures, .. } = answer;
    captures.clear();
    let mut moves = Vec::new();
    for &from in mover.starts {
        let start = grid.cell(from);
        if mover.query.fields.has(Field::Cells) {
            for stride in &grid.pattern.strides {
                if stride.ray.is_infinite(board, start, &mut mover.budget)? {
                    return Err(Error::new(
                        "the answer is infinite: the piece slides along an endless ray",
                    )
                    .help("give the board a size, or ask only for `captures`"));
                }
            }
            grid.all_moves(from, Heading::Forward, &mut mover.budget, &mut moves)?;
            mover
                .budget
                .spend(grid.pattern.strides.iter().filter(|stride| stride.ray.is_leap()).count()
                    as u64)?;
            cells.extend(moves.drain(..).map(|step| step.to));
            limits::LIST_ITEMS.check(cells.len())?;
        }
        let mut capture = |node: Node| {
            let is_enemy = board.standing(node).is_some_and(|standing| standing.side != mover.side);
            if is_enemy && !mover.attacks.is_some_and(|attacks| attacks.contains(board, node)) {
                captures.push(node);
            }
        };
        for ray in &grid.pattern.captures {
            let blocker = ray.last_blocker(board, start, Heading::Forward, &mut mover.budget)?;
            blocker.into_iter().for_each(|cell| capture(board.shape.node(cell)));
        }
        for walker in grid.pattern.capturers() {
            walker.walk(board, start, &mut mover.budget, &mut |node, sight| {
                if sight == Sight::Piece {
                    capture(node);
                }
            })?;
        }
    }
    for list in [cells, captures] {
        list.sort_unstable();
        list.dedup();
    }
    Ok(())
}
