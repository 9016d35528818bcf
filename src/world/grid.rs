//! A world with one mover.

use super::{Mover, World};
use crate::ask::{Answer, Ask};
use crate::base::error::Result;
use crate::board::{Board, Tile};
use crate::geometry::Cell;
use crate::rule::Piece;
use crate::strategy::Finder;

/// A board that never changes, with one piece on it: a [`World`] and a [`Mover`] in one.
#[derive(Debug)]
pub struct Grid {
    world: World,
    mover: Mover,
}

impl Grid {
    /// A board of squares from rows of anything, with `tile` to say what each value is.
    ///
    /// Equal portals are one: all cells that are [`Tile::PORTAL`] are joined, whatever their values.
    /// [`Tile::portal`] tells several apart.
    ///
    /// # Errors
    /// If there are no cells, or the rows differ in length.
    pub fn from_rows<T>(
        rows: &[impl AsRef<[T]>],
        piece: &Piece,
        tile: impl FnMut(&T) -> Tile,
    ) -> Result<Self> {
        Self::new(World::from_rows(rows, tile)?, piece)
    }

    /// A board of any shape and size, from a generator.
    ///
    /// # Errors
    /// If the shape is impossible, or the piece means nothing on its lattice.
    pub fn from_board(board: impl Board + 'static, piece: &Piece) -> Result<Self> {
        Self::new(World::from_board(board)?, piece)
    }

    fn new(world: World, piece: &Piece) -> Result<Self> {
        let mut mover = Mover::new(piece);
        mover.pattern(&world)?;
        Ok(Self { world, mover })
    }

    /// Searches with `finder` from now on, in place of `auto`.
    #[must_use]
    pub fn with_finder(self, finder: Finder) -> Self {
        Self { mover: self.mover.with_finder(finder), ..self }
    }

    /// The cheapest path between two cells: see [`Answer::cost`] and [`Answer::cells`].
    ///
    /// # Errors
    /// If a cell is off the board, or the strategy does not fit.
    pub fn path(&mut self, from: Cell, to: Cell) -> Result<Answer> {
        let fields = Ask::Path.fields().iter().copied().collect();
        self.mover.ask(&self.world, (Ask::Path, fields), [&[from], &[to]])
    }

    /// The cost of every cell that `from` reaches: see [`Answer::distance`].
    ///
    /// # Errors
    /// As for [`Self::path`].
    pub fn distances(&mut self, from: Cell) -> Result<Answer> {
        self.mover.distances(&self.world, &[from])
    }
}
