//! `attacks` and `safe`: the cells that are attacked, and the open cells that are not.

use std::sync::Arc;

use super::{Answer, Ask, Field, Query};
use crate::base::budget::Budget;
use crate::base::error::{Error, ErrorKind, Result};
use crate::board::{Side, Sight, Storage, TileId};
use crate::geometry::Node;
use crate::scene::{Attacks, Scene};

/// `attacks` must have been found.
pub(super) fn answer(
    scene: &Scene,
    query: &Query,
    attacks: &mut Attacks,
    chosen: &mut Vec<Node>,
    budget: &mut Budget,
    answer: &mut Answer,
) -> Result<()> {
    let (board, safe) = (&scene.board, query.ask == Ask::Safe);
    query.check_table(Field::Mask, answer.dense)?;
    let is_kept = |node: Node, attacks: &Attacks| match safe {
        true => board.sight(node) == Sight::Open && !attacks.contains(board, node),
        false => attacks.contains(board, node),
    };
    let is_listed = choose(board, query, chosen);
    // A mask takes time for the whole board, however few the cells asked about.
    let needs_mask = !is_listed || query.draws || query.fields.has(Field::Mask);
    if let Some(dense) = board.dense()
        && needs_mask
    {
        let mask = Arc::make_mut(&mut answer.mask);
        if is_listed {
            mask.reset(board.shape.cells() as usize, false);
            chosen.iter().for_each(|&node| mask.set(node.index(), is_kept(node, attacks)));
        } else {
            mask.copy_from(&attacks.bits);
            if safe {
                mask.merge(&dense.open, |attacked, open| open & !attacked);
            }
        }
        answer.count = mask.count();
        answer.listed =
            query.fields.has(Field::Cells) && query.can_list(Field::Cells, answer.count)?;
        if answer.listed {
            answer.cells.extend(mask.iter().map(Node::at));
        }
        return Ok(());
    }

    let is_on = |id: TileId| query.on_tile.is_none_or(|wanted| is_same_tile(board, id, wanted));
    let is_open = |id: TileId, sight: Sight| sight == Sight::Open && is_on(id);
    if is_listed || safe && board.each_where(is_open, |node, _| chosen.push(node)) {
        answer.cells.extend(chosen.iter().filter(|&&node| is_kept(node, attacks)));
    } else if safe {
        // The background is safe wherever it is not attacked, so the rest is counted and taken away.
        let open = board
            .count_where(is_open)
            .ok_or_else(|| uncountable(board, "the count of safe cells"))?;
        attacks.complete(scene, budget)?;
        answer.count = open
            - attacks
                .near
                .iter()
                .filter(|&&node| is_open(board.id(node), board.sight(node)))
                .count() as u64;
        answer.listed = false;
        return query.can_list(Field::Cells, u64::MAX).map(drop);
    } else {
        attacks.complete(scene, budget)?;
        answer.cells.extend(attacks.near.iter().filter(|&&node| is_on(board.id(node))));
    }
    answer.count = answer.cells.len() as u64;
    answer.listed = query.can_list(Field::Cells, answer.count)?;
    Ok(())
}

/// Lists the cells that `on` keeps, in reading order, unless they are all or past listing.
fn choose(board: &Storage, query: &Query, chosen: &mut Vec<Node>) -> bool {
    chosen.clear();
    match (&query.on, query.on_tile) {
        (None, None) => return false,
        (Some(cells), _) => chosen.extend(cells),
        (None, Some(id)) => match board.palette.tile(id) {
            tile if tile.bare_mark => chosen.extend(
                board
                    .starts
                    .iter()
                    .filter(|_| tile.start)
                    .chain(board.goals.iter().filter(|_| tile.goal)),
            ),
            _ => {
                return board.each_where(
                    |other, _| is_same_tile(board, other, id),
                    |node, _| chosen.push(node),
                );
            }
        },
    }
    chosen.sort_unstable();
    chosen.dedup();
    true
}

/// A symbol of the user's stands for its own cells. Floor, walls, pits and pieces have names, and
/// are themselves under any symbol or mark.
fn is_same_tile(board: &Storage, id: TileId, wanted: TileId) -> bool {
    let (tile, other) = (board.palette.tile(id), board.palette.tile(wanted));
    let has_name = wanted <= TileId::WALL || matches!(other.sight, Sight::Pit | Sight::Piece);
    id == wanted || has_name && tile.unmarked() == *other
}

/// The error for a piece on `cell` that its own `side` defends, where no `attackers` are given.
#[cold]
pub(super) fn defended_error(cell: &str, side: Side) -> Error {
    let enemy = if side == Side::White { "black" } else { "white" };
    Error::new(format!("the piece on {cell} is defended by its own side, which may or may not count"))
        .help(format!(
            "for its enemies alone, add `attackers = \"{enemy}\"`; for every piece, `attackers = \"all\"`"
        ))
}

/// The error for a count of open cells that has no end, or that only a walk could find.
pub(super) fn uncountable(board: &Storage, what: &str) -> Error {
    if board.shape.is_unbounded() {
        return Error::new(format!(
            "the answer is infinite: {what} has no end on an unbounded board"
        ))
        .help("give the board a size, or ask about particular cells");
    }
    Error::of(
        ErrorKind::Limit,
        format!("{what} is past the limit of a generated board too large to allocate"),
    )
}
