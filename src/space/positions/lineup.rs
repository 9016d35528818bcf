//! The pieces of a puzzle as they stand at its start, and the part that the query gives each.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::position::CellId;
use super::puzzle_keys::{Chooser, PuzzleKeys};
use crate::base::{Error, Result, limits, quoted};
use crate::board::{Side, Standing, Storage, TileId};
use crate::geometry::{Lattice, Node, Offset};
use crate::space::hooked::Setting;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Duties {
    pub(super) moves: bool,
    pub(super) is_pushed: bool,
    pub(super) is_jumped: bool,
    /// Whether a white mover can take it, and a black one.
    pub(super) is_taken_by: [bool; 2],
}

impl Duties {
    pub(super) fn may_leave(self) -> bool {
        self.is_jumped || self.is_taken_by != [false; 2]
    }

    /// Whether it stays where it is for good, and so is a wall to the others.
    pub(super) fn is_fixture(self) -> bool {
        self == Self::default()
    }
}

/// A piece on the board.
#[derive(Clone)]
pub(crate) struct Member {
    /// Its place among the lineup's symbols.
    pub(super) symbol: usize,
    /// The tile of the piece alone.
    pub(super) tile: TileId,
    pub(super) standing: Standing,
    pub(super) anchor: CellId,
    /// The cells that it covers, from its anchor, in order. The first is the anchor itself.
    pub(super) offsets: Arc<[Offset]>,
    /// Those cells at the start, in reading order.
    pub(super) cells: Vec<CellId>,
    pub(super) duties: Duties,
}

pub(super) struct Lineup {
    pub(super) members: Vec<Member>,
    pub(super) symbols: Vec<Arc<str>>,
}

impl Lineup {
    pub(super) fn new(board: &Storage, keys: &PuzzleKeys, setting: &dyn Setting) -> Result<Self> {
        let mut lineup = Self::on(board, setting)?;
        let chosen = |choosers: &[Chooser]| lineup.chosen(choosers, setting);
        let [movers, pushed, taken, jumped] =
            [&keys.movers, &keys.pushes, &keys.takes, &keys.jumps].map(|all| chosen(all));
        let (movers, pushed, taken, jumped) = (movers?, pushed?, taken?, jumped?);
        let takes_enemy = keys.takes.iter().any(|chooser| matches!(chooser, Chooser::Enemy));
        let has_mover = [Side::White, Side::Black].map(|side| {
            lineup.members.iter().zip(&movers).any(|(it, &moves)| moves && it.standing.side == side)
        });
        for (index, member) in lineup.members.iter_mut().enumerate() {
            let is_taken_by = [Side::White, Side::Black].map(|side| {
                has_mover[side as usize]
                    && (taken[index] || takes_enemy && member.standing.side != side)
            });
            let is_pushed = pushed[index] && keys.chain != Some(0);
            member.duties =
                Duties { moves: movers[index], is_pushed, is_jumped: jumped[index], is_taken_by };
        }
        Ok(lineup)
    }

    /// The pieces of `board`, in reading order, with no duties yet.
    fn on(board: &Storage, setting: &dyn Setting) -> Result<Self> {
        let mut cells = Vec::new();
        board.each_piece(|cell, _| cells.push(cell));
        cells.sort_unstable();
        let (of_tiles, mut places) = (setting.piece_symbols(board), FxHashMap::default());
        let (mut members, mut symbols, mut covered) =
            (Vec::new(), Vec::new(), FxHashSet::<Node>::default());
        let alone: Arc<[Offset]> = Arc::new([Offset::ZERO]);
        for cell in cells {
            let Some(standing) = board.standing(cell) else { continue };
            let (id, footing) = (board.id(cell), setting.footing(board.id(cell)));
            if footing.joins && covered.contains(&cell) {
                continue;
            }
            let own = &of_tiles[id.index()];
            let symbol = *places.entry(own).or_insert_with(|| {
                symbols.push(Arc::clone(own));
                symbols.len() - 1
            });
            let (mut anchor, mut offsets, mut cells) = (cell, Arc::clone(&alone), vec![cell]);
            if footing.joins {
                let is_same = |other: Node| {
                    board.standing(other).is_some() && of_tiles[board.id(other).index()] == *own
                };
                let group = joined_group(board, cell, is_same);
                let group =
                    group.map_err(|error| error.context(format_args!("{}", quoted(own))))?;
                offsets = group.iter().map(|&(by, _)| by - group[0].0).collect();
                (anchor, cells) = (group[0].1, group.iter().map(|&(_, cell)| cell).collect());
                cells.sort_unstable();
                covered.extend(&cells);
            }
            members.push(Member {
                symbol,
                tile: footing.stack.map_or(id, |stack| stack.piece),
                standing,
                anchor: anchor.0 as CellId,
                offsets,
                cells: cells.iter().map(|cell| cell.0 as CellId).collect(),
                duties: Duties::default(),
            });
            limits::PUZZLE_PIECES.check(members.len())?;
        }
        Ok(Self { members, symbols })
    }

    /// For each member, whether one of `choosers` names it whoever moves.
    pub(super) fn chosen(&self, choosers: &[Chooser], setting: &dyn Setting) -> Result<Vec<bool>> {
        let mut chosen = vec![false; self.members.len()];
        for chooser in choosers {
            let by_symbol = match chooser {
                Chooser::Symbols(symbols) => setting.are_named(&[symbols], &self.symbols)?,
                Chooser::Named(_) | Chooser::Side(_) | Chooser::All | Chooser::Enemy => Vec::new(),
            };
            for (is_chosen, member) in chosen.iter_mut().zip(&self.members) {
                *is_chosen |= match *chooser {
                    Chooser::Symbols(_) => by_symbol[member.symbol],
                    Chooser::Named(piece) => member.standing.piece == piece,
                    Chooser::Side(side) => member.standing.side == side,
                    Chooser::All => true,
                    Chooser::Enemy => false,
                };
            }
        }
        Ok(chosen)
    }
}

/// The cells that pass `is_same` and are joined to `first` by their sides, each with its offset from
/// that one. They are in the order of the offsets.
fn joined_group(
    board: &Storage,
    first: Node,
    is_same: impl Fn(Node) -> bool,
) -> Result<Vec<(Offset, Node)>> {
    let shape = &board.shape;
    if shape.lattice != Lattice::Square {
        return Err(Error::new("`join` needs a flat board of squares"));
    }
    let (mut group, mut done) = (vec![(Offset::ZERO, first)], 0);
    let mut found = FxHashMap::from_iter([(first, Offset::ZERO)]);
    while let Some(&(by, cell)) = group.get(done) {
        for &(_, side) in Offset::NAMES[..4].iter().filter(|(_, it)| !board.is_fenced(cell, *it)) {
            let next = shape.step(shape.cell(cell), side).map(|next| shape.node(next));
            let Some(next) = next.filter(|&next| next != cell && is_same(next)) else { continue };
            match found.insert(next, by + side) {
                None => group.push((by + side, next)),
                Some(known) if known == by + side => {}
                Some(_) => {
                    return Err(Error::new("a joined piece cannot reach right round the board"));
                }
            }
        }
        done += 1;
    }
    group.sort_unstable();
    Ok(group)
}
