//! What a cell can hold.

use crate::base::{Price, Result};

/// What a moving piece finds on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sight {
    /// A move may end here, and a ray may pass.
    Open,
    /// Nothing lands here, but rays pass over.
    Pit,
    /// Nothing lands here or passes.
    Wall,
    /// A piece stands here. It blocks like a wall, and can be captured.
    Piece,
    /// The cell is off the board.
    Outside,
}

impl Sight {
    /// Whether a ray passes: the cell is open or a pit.
    #[inline]
    pub fn is_clear(self) -> bool {
        matches!(self, Self::Open | Self::Pit)
    }
}

/// A piece by its place in a config's list. The board knows nothing more of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PieceId(pub(crate) u32);

/// Whose a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Side {
    /// Its forward is up.
    White,
    /// Its moves are turned through 180°.
    Black,
}

impl Side {
    pub(crate) const NAMES: [(&str, Self); 2] = [("white", Self::White), ("black", Self::Black)];

    pub(crate) fn other(self) -> Self {
        if self == Self::White { Self::Black } else { Self::White }
    }
}

/// A piece of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Standing {
    pub(crate) piece: PieceId,
    pub(crate) side: Side,
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub(crate) sight: Sight,
    pub(crate) cost: Price,
    /// The cost of a jump, if this is a portal.
    pub(crate) jump: Option<Price>,
    pub(crate) piece: Option<Standing>,
    pub(crate) start: bool,
    pub(crate) goal: bool,
    /// Whether it is only a mark, which lies on top of whatever it is placed on.
    pub(crate) bare_mark: bool,
    /// Whether a path may end here, and not only cross.
    pub(crate) may_end: bool,
    /// Tells tiles apart that are otherwise alike.
    pub(crate) kind: u32,
}

impl Tile {
    /// Open ground.
    pub const FLOOR: Self = Self {
        sight: Sight::Open,
        cost: Price::ONE,
        jump: None,
        piece: None,
        start: false,
        goal: false,
        bare_mark: false,
        may_end: true,
        kind: 0,
    };
    /// Stops a ray, blocks a leg and serves as a screen. Leaps pass over.
    pub const WALL: Self = Self { sight: Sight::Wall, ..Self::FLOOR };
    /// Nothing lands here, but rays pass over.
    pub const PIT: Self = Self { sight: Sight::Pit, ..Self::FLOOR };
    /// Floor, marked as a start.
    pub const START: Self = Self { start: true, bare_mark: true, ..Self::FLOOR };
    /// Floor, marked as a goal.
    pub const GOAL: Self = Self { goal: true, bare_mark: true, ..Self::FLOOR };
    /// Floor from which a move of cost 1 leads to any cell with the same entry of
    /// [`Board::tiles`](super::Board::tiles). In a [`World`](crate::World),
    /// all such cells are one portal.
    pub const PORTAL: Self = Self { jump: Some(Price::ONE), ..Self::FLOOR };

    /// Open ground on which a move costs `cost` times its own cost.
    ///
    /// A decimal of up to 15 digits is exact, so 0.1 is a tenth.
    ///
    /// # Errors
    /// If `cost` is negative, not finite or too large.
    pub fn costing(cost: f64) -> Result<Self> {
        Ok(Self { cost: Price::of_float(cost)?, ..Self::FLOOR })
    }

    /// What a move that lands here is multiplied by; `None` if none can.
    pub fn cost(self) -> Option<f64> {
        (self.sight == Sight::Open).then(|| self.cost.real())
    }

    /// A portal that is joined only to those of the same `group`.
    pub const fn portal(group: u32) -> Self {
        Self::PORTAL.of_kind(group)
    }

    /// The same tile, but unequal to those of another `kind`, so that a
    /// [mover's own terrain](crate::Mover::terrain) can tell a forest from a hill of the same cost.
    /// A tile's kind is 0 at first.
    #[must_use]
    pub const fn of_kind(self, kind: u32) -> Self {
        Self { kind, ..self }
    }

    /// The same tile, which a path may cross but not end on.
    #[must_use]
    pub const fn without_end(self) -> Self {
        Self { may_end: false, ..self }
    }

    pub(crate) fn standing(standing: Standing) -> Self {
        Self::FLOOR.with_piece(standing)
    }

    /// The same ground, with a piece on it.
    pub(crate) fn with_piece(self, standing: Standing) -> Self {
        Self { sight: Sight::Piece, piece: Some(standing), bare_mark: false, ..self }
    }

    pub(crate) fn unmarked(self) -> Self {
        Self { start: false, goal: false, bare_mark: false, ..self }
    }

    pub(crate) fn is_marked(&self) -> bool {
        self.start || self.goal
    }

    /// Whether the engine has to know every cell that holds this tile.
    pub(crate) fn must_be_listed(&self) -> bool {
        self.is_marked() || self.jump.is_some() || self.piece.is_some()
    }
}
