//! `moves`: where one move leads, and what it can capture.

use super::Answer;
use super::mover::hooked_attacks::each_capture;
use super::mover::mover_query::MoverQuery;
use crate::ask::Field;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::board::{Side, Sight};
use crate::geometry::Node;
use crate::rule::Heading;
use crate::space::GridView;
use crate::space::hooked::{HookedMover, Role};

pub(super) fn answer(mover: &mut MoverQuery, answer: &mut Answer) -> Result<()> {
    let Answer { cells, captures, .. } = answer;
    captures.clear();
    if mover.query.fields.has(Field::Cells) {
        quiet_moves(mover, cells)?;
    }
    let (grid, side, avoided) = (mover.grid, mover.side, mover.hindrance.avoided);
    each_target(mover, &mut |node| {
        if !avoided.is_some_and(|avoided| avoided.contains(node)) {
            captures.extend(taken(grid, side, node));
        }
    })?;
    limits::tidy(cells).and(limits::tidy(captures))
}

/// The pieces that a capture on `node` takes: all that it covers, if they are all enemies.
fn taken(grid: &GridView, side: Side, node: Node) -> Vec<Node> {
    let (common, body) = (grid.common, &grid.pattern.body);
    let is_in_the_way = |&cell: &Node| {
        let piece = (common.id(cell), common.tile(cell));
        let stand_in = body.terrain.as_ref().and_then(|own| own.stand_in(piece, None, side));
        common.standing(cell).is_some() && stand_in.is_none()
    };
    let covered = body.footprint.cells(&common.shape, node).flatten();
    let pieces: Vec<Node> = covered.filter(is_in_the_way).collect();
    let is_enemy = |&cell: &Node| common.standing(cell).is_some_and(|piece| piece.side != side);
    let is_capture = grid.board().sight(node) == Sight::Piece && pieces.iter().all(is_enemy);
    if is_capture { pieces } else { Vec::new() }
}

fn quiet_moves(mover: &mut MoverQuery, cells: &mut Vec<Node>) -> Result<()> {
    let (grid, mut list_moves, mut moves) = (mover.grid, mover.move_lister(), Vec::new());
    let leaps = grid.pattern.strides.iter().filter(|stride| stride.ray.is_leap()).count();
    for &from in mover.starts {
        // A condition may end a ray anywhere, so then only the limit can tell.
        for stride in grid.pattern.strides.iter().filter(|_| mover.states.is_none()) {
            if stride.ray.is_infinite(grid.board(), grid.cell(from), &mut mover.budget)? {
                return Err(Error::new(
                    "the answer is infinite: the piece slides along an endless ray",
                )
                .help("give the board a size, or ask only for `captures`"));
            }
        }
        if mover.states.is_some() {
            list_moves(from, &mut mover.budget, &mut moves)?;
        } else {
            // A slide may stop at another start, whose own slide goes on from there.
            let is_start = &mut |to| {
                let is_start = mover.starts.binary_search(&to).is_ok();
                cells.extend(is_start.then_some(to));
                is_start
            };
            grid.uncovered_moves(from, Heading::Forward, &mut mover.budget, is_start, &mut moves)?;
        }
        mover.budget.spend(leaps as u64)?;
        cells.extend(
            moves.drain(..).map(|step| mover.cell(step.to)).filter(|&to| mover.may_end(to)),
        );
        limits::tidy_if_long(cells)?;
    }
    Ok(())
}

/// Calls `visit` with each cell at which a capturing move from a start would end.
fn each_target(mover: &mut MoverQuery, visit: &mut dyn FnMut(Node)) -> Result<()> {
    let (grid, board) = (mover.grid, mover.grid.board());
    let has_pieces = || {
        let mut has_pieces = false;
        board.each_piece(|_, _| has_pieces = true);
        has_pieces
    };
    // A pass over the board is quicker than following every line from very many starts.
    if mover.starts.len() as u64 > board.shape.cells().isqrt() && !has_pieces() {
        return Ok(());
    }
    if let Some(setting) = mover.setting
        && mover.states.is_some()
    {
        if !has_pieces() || !mover.query.fields.has(Field::Captures) {
            return Ok(());
        }
        let piece = (grid.pattern, mover.side);
        let capturer = HookedMover::new(
            (grid.scene, grid.common),
            piece,
            Role::Capturing,
            &mover.query.aims,
            setting,
        )?;
        let mut cells: Vec<Node> = mover.starts.iter().map(|&start| mover.cell(start)).collect();
        cells.sort_unstable();
        cells.dedup();
        return each_capture(&capturer, &cells, false, &mut mover.budget, visit);
    }
    for start in mover.starts.iter().map(|&from| grid.cell(from)) {
        for ray in &grid.pattern.captures {
            let blocker = ray.last_blocker(board, start, Heading::Forward, &mut mover.budget)?;
            blocker.into_iter().for_each(|cell| visit(board.shape.node(cell)));
        }
        for walker in grid.pattern.capturers() {
            walker.walk(board, start, &mut mover.budget, &mut |node, sight| {
                if sight == Sight::Piece {
                    visit(node);
                }
            })?;
        }
    }
    Ok(())
}
