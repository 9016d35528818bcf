//! Walls scattered at random.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Landscape, Share, Sides};
use crate::base::Dice;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Clutter {
    /// The rows and columns, or one number for both.
    size: Sides,
    /// Each seed gives another board. The default is 1.
    seed: Option<u64>,
    /// The share of the cells that are walls, from 0 to 1. The default is 0.25.
    walls: Option<Share>,
}

impl Landscape for Clutter {
    fn size_and_seed(&self) -> (Sides, Option<u64>) {
        (self.size, self.seed)
    }

    fn draw(&self, dice: &mut Dice, [rows, cols]: [usize; 2]) -> Vec<u16> {
        let walls = self.walls.unwrap_or(Share(Share::WHOLE / 4));
        (0..rows * cols).map(|_| u16::from(!walls.happens(dice))).collect()
    }
}
