//! `attacks` and `safe`: the cells that are attacked, and the open cells that are not.

mod answer;

use std::sync::Arc;

pub(crate) use answer::AttacksAnswer;
use answer::{ATTACKS, AttacksField, SAFE};

use super::keys::{self, Key, Setter, key};
use super::query::uncountable;
use super::question::{BoardQuery, BoardQuestion, Family, Question};
use super::{Answer, Ask, Query};
use crate::base::{Budget, Error, Result};
use crate::board::{Side, Sight, Storage, Tile, TileId};
use crate::geometry::Node;
use crate::scene::{Attacks, Scene};

#[derive(Clone, Default)]
pub(crate) struct AttacksQuestion {
    pub(crate) is_safe: bool,
    /// The cells to keep: these, or those with this tile, or else all.
    on: Option<Vec<Node>>,
    on_tile: Option<TileId>,
}

const ON: Key = key(
    "on",
    "The only cells to report, or the tile that they hold.",
    Setter::CellsOrTile(
        |to| Some(&mut to.own::<AttacksQuestion>()?.on),
        |to| Some(&mut to.own::<AttacksQuestion>()?.on_tile),
    ),
);

impl Question for AttacksQuestion {
    fn ask(&self) -> &'static Ask {
        if self.is_safe { &SAFE } else { &ATTACKS }
    }

    fn keys(&self) -> Vec<Key> {
        [&keys::COMMON[..], &[ON]].concat()
    }

    fn family(&self) -> Family<'_> {
        Family::Board(self)
    }
}

impl BoardQuestion for AttacksQuestion {
    fn answer(&self, asked: &mut BoardQuery, answer: &mut Answer) -> Result<()> {
        let BoardQuery { scene, query, setting, budget, attacks: known, .. } = asked;
        answer.fill(|found: &mut AttacksAnswer, _| {
            let attacks = known.find(scene, query.attackers.flatten(), *setting, budget)?;
            keep_cells(self, query, scene, attacks, budget, found)?;
            // Whoever asks whether a piece is attacked seldom means by its own side.
            let target = self.on_tile.and_then(|id| scene.board.palette.tile(id).piece);
            let is_unclear = query.attackers.is_none() && !self.is_safe && found.count > 0;
            let Some(target) = target.filter(|_| is_unclear) else { return Ok(()) };
            let own = known.find(scene, Some(target.side), *setting, budget)?;
            match found.chosen.iter().find(|&&cell| own.contains(&scene.board, cell)) {
                Some(&cell) => Err(defended_error(&scene.board.shape.label(cell), target.side)),
                None => Ok(()),
            }
        })
    }
}

impl AttacksQuestion {
    pub(super) fn safe() -> Self {
        Self { is_safe: true, ..Self::default() }
    }

    /// Lists the cells that `on` keeps, in reading order, unless they are all or past listing.
    fn choose(&self, board: &Storage, chosen: &mut Vec<Node>) -> bool {
        chosen.clear();
        match (&self.on, self.on_tile) {
            (None, None) => return false,
            (Some(cells), _) => chosen.extend(cells),
            (None, Some(id)) => {
                let tile = board.palette.tile(id);
                if !tile.bare_mark {
                    let is_wanted = |other, _| is_same_tile(board, other, id);
                    return board.each_where(is_wanted, |node, _| chosen.push(node));
                }
                chosen.extend(if tile.start { &board.starts[..] } else { &[] });
                chosen.extend(if tile.goal { &board.goals[..] } else { &[] });
            }
        }
        chosen.sort_unstable();
        chosen.dedup();
        true
    }
}

/// Counts and lists the cells that the question is about.
fn keep_cells(
    question: &AttacksQuestion,
    query: &Query,
    scene: &Scene,
    attacks: &mut Attacks,
    budget: &mut Budget,
    found: &mut AttacksAnswer,
) -> Result<()> {
    let (board, safe, chosen) = (&scene.board, question.is_safe, &mut found.chosen);
    if !query.can_tabulate(AttacksField::Mask, board)? {
        found.mask = None;
    }
    found.cells.clear();
    found.is_safe = safe;
    let is_kept = |node: Node, attacks: &Attacks| {
        let is_attacked = attacks.contains(board, node);
        if safe { board.sight(node) == Sight::Open && !is_attacked } else { is_attacked }
    };
    let is_listed = question.choose(board, chosen);
    // A mask takes time for the whole board, however few the cells asked about.
    let needs_mask = !is_listed || query.draws || query.fields.has(AttacksField::Mask);
    if let Some(dense) = board.dense()
        && needs_mask
    {
        let mask = Arc::make_mut(found.mask.get_or_insert_default());
        if is_listed {
            mask.reset(board.shape.cells() as usize, false);
            chosen.iter().for_each(|&node| mask.set(node.index(), is_kept(node, attacks)));
        } else {
            mask.copy_from(&attacks.bits);
            if safe {
                mask.merge(&dense.open, |attacked, open| open & !attacked);
            }
        }
        found.count = mask.count();
        found.listed = query.fields.has(AttacksField::Cells)
            && query.can_list(AttacksField::Cells, found.count)?;
        if found.listed {
            found.cells.extend(mask.iter().map(Node::at));
        }
        return Ok(());
    }

    let is_on = |id: TileId| question.on_tile.is_none_or(|wanted| is_same_tile(board, id, wanted));
    let is_open = |id: TileId, sight: Sight| sight == Sight::Open && is_on(id);
    if is_listed || safe && board.each_where(is_open, |node, _| chosen.push(node)) {
        found.cells.extend(chosen.iter().filter(|&&node| is_kept(node, attacks)));
    } else if safe {
        // The background is safe wherever it is not attacked, so the rest is counted and taken away.
        let open = board.count_where(is_open);
        let open = open.ok_or_else(|| uncountable(board, "the count of safe cells"))?;
        attacks.complete(scene, budget)?;
        let lost = attacks.near.iter().filter(|&&node| is_open(board.id(node), board.sight(node)));
        found.count = open - lost.count() as u64;
        found.listed = false;
        return query.can_list(AttacksField::Cells, u64::MAX).map(drop);
    } else {
        attacks.complete(scene, budget)?;
        found.cells.extend(attacks.near.iter().filter(|&&node| is_on(board.id(node))));
    }
    found.count = found.cells.len() as u64;
    found.listed = query.can_list(AttacksField::Cells, found.count)?;
    Ok(())
}

/// A symbol of the user's stands for its own cells. Floor, walls, pits and pieces have names, and
/// are themselves under any symbol or mark. A piece is also itself on any ground, and so is the
/// ground that the legend puts under it.
fn is_same_tile(board: &Storage, id: TileId, wanted: TileId) -> bool {
    let (palette, other) = (&board.palette, board.palette.tile(wanted));
    let [ground, wanted_ground] = [id, wanted].map(|id| palette.ground_of(id));
    if let Some(piece) = other.piece {
        let is_same_piece = palette.tile(id).piece == Some(piece);
        if wanted_ground != wanted {
            return is_same_piece && ground == wanted_ground;
        }
        if ground != id || *other == Tile::standing(piece) {
            return is_same_piece;
        }
    }
    let has_name = wanted <= TileId::WALL || matches!(other.sight, Sight::Pit | Sight::Piece);
    ground == wanted || has_name && palette.tile(ground).unmarked() == *other
}

/// The error for a piece on `cell` that its own `side` defends, where no `attackers` are given.
#[cold]
fn defended_error(cell: &str, side: Side) -> Error {
    let enemy = if side == Side::White { "black" } else { "white" };
    Error::new(format!("the piece on {cell} is defended by its own side, which may or may not count"))
        .help(format!(
            "for its enemies alone, add `attackers = \"{enemy}\"`; for every piece, `attackers = \"all\"`"
        ))
}
