//! A slow, obvious model of the contract. It shares no code with the engine.

mod answers;
mod bent;
mod body;
mod lattice;
mod lines;
mod moves;
mod path;
mod search;

use std::collections::BTreeMap;

pub use body::{Body, TerrainKey};
pub use lattice::{Cell, Lattice, Symmetry};
pub use lines::Line;
pub use path::Outcome;
pub use search::{Ask, Mover};

/// Costs are counted in these parts of 1, so that sums are exact and ties are true ties.
pub const UNIT: u64 = 10_000_000_000;
pub const SQRT2: u64 = 14_142_135_620;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    White,
    Black,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tile {
    Wall,
    Pit,
    Piece(usize, Side),
    /// `tenths` scales the cost of landing. Equal tiles with a `jump` are joined by a portal.
    Open {
        tenths: u64,
        jump: Option<u64>,
        may_end: bool,
    },
}

impl Tile {
    pub const FLOOR: Self = Self::Open { tenths: 10, jump: None, may_end: true };

    pub fn is_open(self) -> bool {
        matches!(self, Self::Open { .. })
    }

    pub fn blocks(self) -> bool {
        matches!(self, Self::Wall | Self::Piece(..))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    Leap {
        via: Vec<Cell>,
    },
    Slide {
        range: Option<usize>,
    },
    Hop {
        any: bool,
    },
    Glide,
    /// A line that turns, and its `range`.
    Line(Line, Option<usize>),
    /// The movement's own `by` is unused.
    Bent {
        legs: Vec<Leg>,
        angles: Option<Vec<i64>>,
        ends_anywhere: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Leg {
    pub by: Cell,
    pub range: Option<usize>,
    pub symmetry: Symmetry,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Both,
    Move,
    Capture,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Corners {
    Always,
    Graze,
    Never,
}

#[derive(Clone, Debug)]
pub struct Movement {
    pub rule: Rule,
    pub by: Cell,
    pub symmetry: Symmetry,
    pub mode: Mode,
    pub cost: u64,
}

impl Movement {
    pub fn leap(by: Cell, cost: u64) -> Self {
        let rule = Rule::Leap { via: Vec::new() };
        Self { rule, by, symmetry: Symmetry::All, mode: Mode::Both, cost }
    }
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub corners: Corners,
    pub moves: Vec<Movement>,
    pub body: Body,
}

impl Piece {
    /// Whether each way of one piece to move or to capture is also the other's.
    pub fn has_same_moves(&self, other: &Self, lattice: Lattice) -> bool {
        let ways = |piece: &Self| {
            let mut ways = Vec::new();
            for it in &piece.moves {
                for by in lattice.images(vec![it.by], it.symmetry, Side::White) {
                    let uses = [Mode::Move, Mode::Capture].into_iter();
                    let uses = uses.filter(|&mode| it.mode == mode || it.mode == Mode::Both);
                    ways.extend(uses.map(|mode| (it.rule.clone(), by.clone(), mode)));
                }
            }
            ways
        };
        let (own, others) = (ways(self), ways(other));
        self.corners == other.corners
            && own.iter().all(|way| others.contains(way))
            && others.iter().all(|way| own.contains(way))
    }
}

/// A board and the pieces that may stand on it. Cells count from 0, and unlisted ones are floor.
#[derive(Clone, Debug)]
pub struct World {
    pub lattice: Lattice,
    /// `None` if the board is unbounded.
    pub size: Option<Cell>,
    pub wrap: [bool; 3],
    pub tiles: BTreeMap<Cell, Tile>,
    pub pieces: Vec<Piece>,
}

impl World {
    /// An empty board of squares.
    pub fn plain(rows: i64, cols: i64, pieces: Vec<Piece>) -> Self {
        let (size, tiles) = (Some([1, rows, cols]), BTreeMap::new());
        Self { lattice: Lattice::Square, size, wrap: [false; 3], tiles, pieces }
    }

    pub fn tile(&self, cell: Cell) -> Tile {
        self.tiles.get(&cell).copied().unwrap_or(Tile::FLOOR)
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> Vec<Cell> {
        let [layers, rows, cols] = self.size.expect("a bounded board");
        (0..layers * rows * cols).map(|i| [i / cols / rows, i / cols % rows, i % cols]).collect()
    }

    pub fn open_cells(&self) -> Vec<Cell> {
        self.cells().into_iter().filter(|&cell| self.tile(cell).is_open()).collect()
    }
}

/// A cost as an answer gives it.
pub fn number(cost: u64) -> f64 {
    cost as f64 / UNIT as f64
}
