//! Random lawful mixes of lattice, wrap, tiles, pieces and query keys.

use super::Random;
use crate::oracle::{
    Ask, Body, Cell, Corners, Lattice, Leg, Line, Mode, Movement, Piece, Rule, SQRT2, Side,
    Symmetry, TerrainKey, Tile, UNIT, World,
};

const SIDES: [Side; 2] = [Side::White, Side::Black];
const COSTS: [u64; 9] =
    [UNIT, UNIT, 2 * UNIT, 3 * UNIT, 0, UNIT / 10, 3 * UNIT / 10, 3 * UNIT / 2, SQRT2];

impl Random {
    /// Mostly boards that fit in one word, and some of several blocks with sides up to `widest`.
    pub fn world(&mut self, widest: i64) -> World {
        use Lattice::{Cubic, Hex, Square};
        let hex = Hex(self.percent(50), self.percent(50));
        let lattice = self.pick(&[Square, Square, Square, Square, hex, Cubic]);
        let most = self.pick(&[4, 8, 8, widest / 2, widest]);
        let size = match lattice {
            Cubic => [self.between(2, 4), self.between(1, most / 2), self.between(1, most / 2)],
            _ if self.percent(10) => [1, (most / 8).max(1) * 8, 8 * self.between(1, most / 8 + 1)],
            _ => [1, self.between(1, most), self.between(1, most)],
        };
        let is_staggered = |axis| matches!(lattice, Hex(of_cols, _) if of_cols == (axis == 2));
        let can_wrap = |axis: usize| axis > 0 && (!is_staggered(axis) || size[axis] % 2 == 0);
        let wrap = [0, 1, 2].map(|axis| self.percent(25) && can_wrap(axis));
        // Breadth-first strategies only fit where all costs are equal.
        let equal = self.maybe(60, &[UNIT, UNIT, UNIT, 2 * UNIT, UNIT / 2]);
        let pieces = (0..3).map(|_| self.piece(lattice, equal)).collect();
        let mut world = World { lattice, size: Some(size), wrap, ..World::plain(0, 0, pieces) };
        self.scatter(&mut world, equal);
        if world.cells().len() <= 150 && self.percent(25) {
            let bent = self.bent(&world, equal);
            world.pieces[self.pick(&[0, 1, 2])].moves.push(bent);
        }
        if world.cells().len() <= 400 && self.percent(30) {
            let (line, piece) = (self.line(lattice, equal), self.pick(&[0, 1, 2]));
            let moves = &mut world.pieces[piece].moves;
            moves.truncate(self.pick(&[0, 9]));
            moves.push(line);
        }
        if world.cells().len() <= 400 && self.percent(35) {
            (0..2).for_each(|piece| self.embody(&mut world, piece, equal));
        }
        world
    }

    /// Gives a piece a terrain of its own, a size, or both.
    fn embody(&mut self, world: &mut World, piece: usize, equal: Option<u64>) {
        let words = ["floor", "wall", "pit", "friend", "enemy"].map(TerrainKey::Word);
        let present = (0..3).map(|_| TerrainKey::Symbol(world.tile(self.pick(&world.cells()))));
        let keys: Vec<_> = present.chain(words).collect();
        for (at, &key) in keys.iter().enumerate() {
            let tenths = if equal.is_some() { 10 } else { self.pick(&[10, 20, 5, 25]) };
            let open = Tile::Open { tenths, jump: None, may_end: self.percent(75) };
            let is_ground =
                [TerrainKey::Word("floor"), TerrainKey::Symbol(Tile::FLOOR)].contains(&key);
            let tile =
                self.pick(&[open, open, Tile::Pit, Tile::Wall][..if is_ground { 1 } else { 4 }]);
            if self.percent(25) && !keys[..at].contains(&key) {
                world.pieces[piece].body.terrain.push((key, tile));
            }
        }
        if world.lattice == Lattice::Square && self.percent(35) {
            world.pieces[piece].body.size = Some([self.between(1, 2), self.between(2, 3)]);
            // Such a piece cannot attack, and cannot use every portal.
            world.tiles.retain(|_, tile| match *tile {
                Tile::Piece(standing, _) => standing != piece,
                tile => !matches!(tile, Tile::Open { jump: Some(_), .. }),
            });
        }
    }

    fn bent(&mut self, world: &World, equal: Option<u64>) -> Movement {
        let symmetries = [Symmetry::All, Symmetry::Mirror, Symmetry::None];
        let symmetries = &symmetries[usize::from(world.lattice == Lattice::Cubic)..];
        let legs = self.several(2, 3, |random| Leg {
            by: random.offset(world.lattice),
            range: random.pick(&[Some(1), Some(1), Some(2), None, None]),
            symmetry: random.pick(symmetries),
        });
        let mut angle = |pair: &[Leg]| {
            let [a, b] = [0, 1].map(|leg| self.pick(&pair[leg].directions(world)));
            world.lattice.angle(a, b)
        };
        let angles = Some(legs.windows(2).map(&mut angle).collect()).filter(|_| self.percent(70));
        Movement {
            rule: Rule::Bent { legs, angles, ends_anywhere: self.percent(50) },
            symmetry: self.pick(symmetries),
            mode: self.maybe(20, &[Mode::Move, Mode::Capture]).unwrap_or(Mode::Both),
            ..Movement::leap([0; 3], equal.unwrap_or(self.pick(&COSTS)))
        }
    }

    fn line(&mut self, lattice: Lattice, equal: Option<u64>) -> Movement {
        let by = self.offset(lattice);
        let (is_hex, is_step) =
            (matches!(lattice, Lattice::Hex(..)), by.iter().all(|part| part.abs() <= 1));
        let line = match self.between(0, 2) {
            0 if is_step && !is_hex => Line::Bounce(self.maybe(50, &[1, 1, 2, 5])),
            1 => {
                let angles: &[i64] = match lattice {
                    Lattice::Square if is_step => &[45, 90, 135, 180],
                    Lattice::Square => &[90, 180],
                    Lattice::Hex(..) => &[60, 120, 180],
                    Lattice::Cubic if by.iter().filter(|&&part| part != 0).count() == 1 => {
                        &[90, 180]
                    }
                    Lattice::Cubic => &[180],
                };
                Line::Hop { degrees: self.pick(angles), any: self.percent(50) }
            }
            _ if self.percent(20) => Line::Ride(vec![
                by,
                [by[0], by[2], -by[1]],
                by.map(|part| -part),
                [-by[0], -by[2], by[1]],
            ]),
            _ => Line::Ride(self.several(1, 3, |random| random.offset(lattice))),
        };
        Movement {
            rule: Rule::Line(line, self.maybe(35, &[1, 2, 3, 7])),
            symmetry: self.maybe(40, &[Symmetry::Mirror, Symmetry::None]).unwrap_or(Symmetry::All),
            mode: self.maybe(15, &[Mode::Move, Mode::Capture]).unwrap_or(Mode::Both),
            ..Movement::leap(by, equal.unwrap_or(self.pick(&COSTS)))
        }
    }

    pub fn scatter(&mut self, world: &mut World, equal: Option<u64>) {
        let terrain = |random: &mut Self| match equal {
            Some(_) => 10,
            None => random.pick(&[10, 20, 30, 90, 0, 5, 1]),
        };
        let portals = self.several(1, 3, |random| Tile::Open {
            jump: Some(equal.unwrap_or(random.pick(&COSTS))),
            tenths: terrain(random),
            may_end: random.percent(90),
        });
        let ground = self.several(1, 3, |random| Tile::Open {
            tenths: terrain(random),
            jump: None,
            may_end: random.percent(85),
        });
        let standing = (0..3).flat_map(|piece| SIDES.map(|side| Tile::Piece(piece, side)));
        let layers = [
            (ground, self.pick(&[0, 20, 90])),
            (vec![Tile::Wall], self.pick(&[0, 5, 15, 30])),
            (vec![Tile::Pit], self.pick(&[0, 0, 5, 20])),
            (portals, self.pick(&[0, 0, 0, 3, 15])),
            (standing.collect(), self.pick(&[0, 1, 4, 10, 30])),
        ];
        for (tiles, chance) in layers {
            for cell in world.cells() {
                world.tiles.extend(self.maybe(chance, &tiles).map(|tile| (cell, tile)));
            }
        }
    }

    pub fn piece(&mut self, lattice: Lattice, equal: Option<u64>) -> Piece {
        let corners = [Corners::Graze, Corners::Never];
        let corners = self.maybe(if lattice == Lattice::Square { 25 } else { 0 }, &corners);
        // The tuned strategies serve plain leaps and slides.
        let kinds = self.pick(&[1, 3, 7, 7]);
        let moves = self.several(1, 3, |random| Movement {
            rule: match random.between(0, kinds) {
                0 | 1 => Rule::Leap { via: Vec::new() },
                2 => Rule::Slide { range: None },
                3 => Rule::Slide { range: Some(random.pick(&[1, 2, 3, 5, 11])) },
                4 => Rule::Leap { via: random.several(1, 2, |random| random.offset(lattice)) },
                5 | 6 => Rule::Hop { any: random.percent(50) },
                _ => Rule::Glide,
            },
            by: random.offset(lattice),
            symmetry: random
                .maybe(35, &[Symmetry::Mirror, Symmetry::None])
                .unwrap_or(Symmetry::All),
            mode: random.maybe(20, &[Mode::Move, Mode::Capture]).unwrap_or(Mode::Both),
            cost: equal.unwrap_or(random.pick(&COSTS)),
        });
        Piece { corners: corners.unwrap_or(Corners::Always), moves, body: Body::default() }
    }

    fn offset(&mut self, lattice: Lattice) -> Cell {
        let most = self.pick(&[1, 1, 1, 1, 1, 1, 2, 2, 3, 10]);
        let layers = i64::from(lattice == Lattice::Cubic);
        let by = [layers, most, most].map(|most| self.between(-most, most));
        if by == [0; 3] { self.offset(lattice) } else { by }
    }

    pub fn side(&mut self, chance: i64) -> Option<Side> {
        self.maybe(chance, &SIDES)
    }

    /// A mover with up to `most` starts and as many goals, which are usually open.
    pub fn ask(&mut self, world: &World, most: i64) -> Ask {
        let (cells, open) = (world.cells(), world.open_cells());
        let mut ends = || {
            let most = self.pick(&[1, 1, 1, most.min(3), most]);
            self.several(1, most, |random| {
                let anywhere = open.is_empty() || random.percent(15);
                random.pick(if anywhere { &cells } else { &open })
            })
        };
        let (from, to) = (ends(), ends());
        let piece = self.pick(&[0, 1, 2]);
        let mut ask = Ask { piece, side: self.side(25), from, to, ..Ask::default() };
        let standing: Vec<_> =
            cells.iter().filter(|&&c| matches!(world.tile(c), Tile::Piece(..))).collect();
        if !standing.is_empty() && self.percent(25) {
            ask.from[0] = *self.pick(&standing);
        }
        let first = world.tile(ask.from[0]);
        if let Tile::Piece(piece, _) = first
            && self.percent(80)
        {
            (ask.piece, ask.unnamed) = (piece, ask.from.len() == 1 && self.percent(50));
        }
        // The contract does not say whose side it is when lifted pieces disagree.
        ask.from.retain(|&c| !matches!(world.tile(c), Tile::Piece(..)) || world.tile(c) == first);
        if self.percent(30) {
            (ask.avoid, ask.attackers) = (true, self.side(25));
            ask.exempt = self.maybe(40, &[[false; 2], [true; 2], [false, true]]);
        }
        ask.halt = self.percent(15);
        ask
    }
}
