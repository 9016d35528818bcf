//! Where a piece can land, found by walking one cell at a time.

use std::collections::{BTreeMap, BTreeSet};

use super::lines::{Line, LineWalk};
use super::{Cell, Corners, Mode, Rule, Side, Tile, World};

/// A ray on an unbounded board is followed this far, which is past all that the tests place.
const HORIZON: usize = 1500;

impl World {
    /// Calls `land` with the place in the piece's list of each move that is not of mode `unless`,
    /// the cells it slides over, and the open cell or piece it ends on.
    pub fn landings(
        &self,
        (piece, side): (usize, Side),
        from: Cell,
        unless: Mode,
        mut land: impl FnMut(usize, &[Cell], Cell),
    ) {
        let piece = &self.pieces[piece];
        for (listed, movement) in piece.moves.iter().enumerate() {
            if movement.mode == unless || (movement.rule == Rule::Glide && unless == Mode::Move) {
                continue;
            }
            let mut land = |over: &[Cell], to| {
                if !matches!(self.tile(to), Tile::Wall | Tile::Pit) {
                    land(listed, over, to);
                }
            };
            if matches!(movement.rule, Rule::Bent { .. }) {
                let ends = self.bent_landings(movement, piece.corners, side, from);
                ends.into_iter().for_each(|to| land(&[], to));
                continue;
            }
            if let Rule::Line(line, range) = &movement.rule {
                let (captures, range) = (unless == Mode::Move, range.unwrap_or(usize::MAX));
                let steps =
                    if let Line::Ride(steps) = line { steps.clone() } else { vec![movement.by] };
                for image in self.lattice.images(steps, movement.symmetry, side) {
                    let walk = LineWalk {
                        world: self,
                        corners: piece.corners,
                        home: from,
                        range,
                        captures,
                    };
                    walk.landings(line, &image).into_iter().for_each(|to| land(&[], to));
                }
                continue;
            }
            let mut offsets = vec![movement.by];
            if let Rule::Leap { via } = &movement.rule {
                offsets.extend(via);
            }
            for image in self.lattice.images(offsets, movement.symmetry, side) {
                self.walk(&movement.rule, piece.corners, from, &image, &mut land);
            }
        }
    }

    /// `offsets` are the step, then the cells that must be clear.
    pub(super) fn walk(
        &self,
        rule: &Rule,
        corners: Corners,
        from: Cell,
        offsets: &[Cell],
        mut land: impl FnMut(&[Cell], Cell),
    ) {
        // The piece has left its own cell, which matters on a narrow wrapped board.
        let is_clear =
            |at, by| self.step(at, by).is_some_and(|to| to == from || !self.tile(to).blocks());
        let by @ [_, rows, cols] = offsets[0];
        let next = |&at: &Cell| {
            let clear = || [[0, rows, 0], [0, 0, cols]].map(|side| is_clear(at, side));
            let passes = match corners {
                Corners::Graze if rows.abs() == 1 && cols.abs() == 1 => clear() != [false; 2],
                Corners::Never if rows.abs() == 1 && cols.abs() == 1 => clear() == [true; 2],
                _ => true,
            };
            self.step(at, by).filter(|_| passes)
        };
        let horizon = if self.size.is_some() { usize::MAX } else { HORIZON };
        let ray = std::iter::successors(next(&from), next).take_while(|&to| to != from);
        let (mut over, mut screened) = (Vec::new(), false);
        for to in ray.take(horizon) {
            let blocks = self.tile(to).blocks();
            let (lands, ends) = match *rule {
                Rule::Leap { .. } => (offsets[1..].iter().all(|&via| is_clear(from, via)), true),
                Rule::Slide { range } => (true, blocks || range == Some(over.len() + 1)),
                Rule::Hop { any } => (screened, screened && (blocks || !any)),
                Rule::Bent { .. } | Rule::Line(..) => unreachable!(),
                Rule::Glide => {
                    let stops = next(&to).is_none_or(|on| on != from && self.tile(on).blocks());
                    (stops && !blocks, blocks)
                }
            };
            if lands {
                land(&over, to);
            }
            if ends {
                return;
            }
            screened |= blocks;
            over.push(to);
        }
    }

    /// The cells that the pieces of one side attack, or those of both.
    pub fn attacked(&self, by: Option<Side>) -> BTreeSet<Cell> {
        self.attacked_by(|_, side| by.is_none_or(|by| by == side))
    }

    /// The cells that the chosen pieces attack.
    pub fn attacked_by(&self, is_chosen: impl Fn(Cell, Side) -> bool) -> BTreeSet<Cell> {
        let (mut attacked, mut views) = (BTreeSet::new(), BTreeMap::new());
        for (&from, &tile) in &self.tiles {
            if let Tile::Piece(piece, side) = tile
                && is_chosen(from, side)
            {
                let found = views.entry((piece, side == Side::White));
                let found = found.or_insert_with(|| self.as_found_by(piece, side));
                found.landings((piece, side), from, Mode::Move, |_, _, to| {
                    attacked
                        .extend((!matches!(self.tile(to), Tile::Wall | Tile::Pit)).then_some(to));
                });
                attacked.extend(self.defended(found, (piece, side), from));
            }
        }
        attacked
    }

    /// The friends that are pits or walls in the world that a piece has `found`, and where it could
    /// capture an enemy.
    fn defended(&self, found: &World, (piece, side): (usize, Side), from: Cell) -> Vec<Cell> {
        let enemy =
            Tile::Piece(usize::MAX, if side == Side::White { Side::Black } else { Side::White });
        let is_unseen_friend = |cell: &Cell| {
            matches!(self.tile(*cell), Tile::Piece(_, theirs) if theirs == side)
                && matches!(found.tile(*cell), Tile::Pit | Tile::Wall)
        };
        let is_captured = |&cell: &Cell| {
            let (mut tried, mut is_reached) = (found.clone(), false);
            tried.tiles.insert(cell, self.pieces[piece].body.finds(enemy, side));
            tried.landings((piece, side), from, Mode::Move, |_, _, to| is_reached |= to == cell);
            is_reached && tried.tile(cell) == enemy
        };
        self.tiles.keys().copied().filter(is_unseen_friend).filter(is_captured).collect()
    }
}
