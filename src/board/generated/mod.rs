//! The boards that are made from a seed. A seed must give the same board in every release, so no draw
//! here may change.

mod clutter;
mod hills;
mod joining;
pub(crate) mod maze;
pub(crate) mod rooms;

use std::num::NonZeroU32;
use std::sync::OnceLock;

use schemars::JsonSchema;
use serde::Deserialize;

pub(crate) use clutter::Clutter;
pub(crate) use hills::Hills;
pub(crate) use maze::Maze;
pub(crate) use rooms::Rooms;

use super::{Board, Tile};
use crate::base::{Dice, Error, limits};
use crate::geometry::{Cell, Shape};

/// The parameters of one kind of board.
pub(crate) trait Landscape: Send + Sync {
    fn size_and_seed(&self) -> (Sides, Option<u64>);

    /// The cost of each cell in reading order, with 0 for a wall.
    fn draw(&self, dice: &mut Dice, size: [usize; 2]) -> Vec<u16>;

    fn greatest_cost(&self) -> u16 {
        1
    }
}

/// A landscape with a start at its top left, and a goal at its bottom right that side steps lead to.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub(crate) struct Seeded<L> {
    landscape: L,
    /// It is drawn when first needed, since a config is checked by its shape alone.
    #[serde(skip)]
    costs: OnceLock<Vec<u16>>,
}

/// Rows and columns, or one number for both.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "RowsAndCols")]
#[schemars(with = "WrittenSides")]
pub(crate) struct Sides([usize; 2]);

#[derive(Deserialize)]
pub(crate) struct RowsAndCols([NonZeroU32; 2]);

#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only describes")]
enum WrittenSides {
    Both(NonZeroU32),
    Each([NonZeroU32; 2]),
}

/// A number from 0 to 1, in whole parts so that every machine draws alike.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
pub(crate) struct Share(u64);

impl RowsAndCols {
    /// By this name, the reader of parameters knows to take one number for both.
    pub(crate) const NAME: &str = "RowsAndCols";
}

impl TryFrom<RowsAndCols> for Sides {
    type Error = String;

    fn try_from(RowsAndCols(sides): RowsAndCols) -> Result<Self, String> {
        let [rows, cols] = sides.map(|side| u64::from(side.get()));
        limits::DENSE_CELLS.check(rows * cols).map_err(|error| error.message().to_owned())?;
        Ok(Self([rows as usize, cols as usize]))
    }
}

impl Share {
    const WHOLE: u64 = 1_000_000_000;

    /// Says yes with this chance.
    #[inline]
    pub(crate) fn happens(self, dice: &mut Dice) -> bool {
        dice.below(Self::WHOLE) < self.0
    }
}

impl TryFrom<f64> for Share {
    type Error = Error;

    fn try_from(share: f64) -> Result<Self, Error> {
        if !(0.0..=1.0).contains(&share) {
            return Err(Error::new("expected a share from 0 to 1, such as 0.3"));
        }
        Ok(Self((share * Self::WHOLE as f64).round() as u64))
    }
}

/// The tiles before the one that costs 0, which is the wall.
const ENDS: [Tile; 3] = [Tile::START, Tile::GOAL, Tile { goal: true, ..Tile::START }];

impl<L: Landscape> Board for Seeded<L> {
    fn shape(&self) -> Shape {
        let (Sides([rows, cols]), _) = self.landscape.size_and_seed();
        Shape::square(rows as u32, cols as u32)
    }

    fn tiles(&self) -> Vec<Tile> {
        let costs =
            (1..=self.landscape.greatest_cost()).flat_map(|cost| Tile::costing(cost.into()));
        ENDS.into_iter().chain([Tile::WALL]).chain(costs).collect()
    }

    fn tile(&self, cell: Cell) -> usize {
        let (Sides(size @ [_, cols]), seed) = self.landscape.size_and_seed();
        let costs = self.costs.get_or_init(|| {
            let mut costs = self.landscape.draw(&mut Dice::new(seed.unwrap_or(1)), size);
            joining::join_corners(&mut costs, cols);
            costs
        });
        let at = cell.row as usize * cols + cell.col as usize;
        match (at == 0, at + 1 == costs.len()) {
            (true, false) => 0,
            (false, true) => 1,
            (true, true) => 2,
            (false, false) => ENDS.len() + usize::from(costs[at]),
        }
    }
}
