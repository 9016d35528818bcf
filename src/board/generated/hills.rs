//! Costs that rise and fall smoothly, and no walls.

use std::num::NonZeroU16;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Landscape, Sides};
use crate::base::Dice;

/// About so many hills and valleys lie along the longer side.
const HILLS: usize = 5;
const HEIGHTS: u64 = 1 << 12;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Hills {
    /// The rows and columns, or one number for both.
    size: Sides,
    /// Each seed gives another board. The default is 1.
    seed: Option<u64>,
    /// The greatest cost of a cell. The least is 1. The default is 9.
    cost: Option<NonZeroU16>,
}

impl Landscape for Hills {
    fn size_and_seed(&self) -> (Sides, Option<u64>) {
        (self.size, self.seed)
    }

    fn greatest_cost(&self) -> u16 {
        self.cost.map_or(9, u16::from)
    }

    fn draw(&self, dice: &mut Dice, size @ [rows, cols]: [usize; 2]) -> Vec<u16> {
        let pitch = rows.max(cols).div_ceil(HILLS).clamp(3, 1 << 16);
        let [hills, bumps] =
            [pitch, pitch.div_ceil(3)].map(|pitch| ValueNoise::new(dice, size, pitch));
        let height = |at| 3 * hills.at(at / cols, at % cols) + bumps.at(at / cols, at % cols);
        let mut heights = Vec::from_iter((0..rows * cols).map(height));
        let (low, high) =
            heights.iter().fold((u16::MAX, 0), |(low, high), &h| (h.min(low), h.max(high)));
        let (greatest, span) = (u64::from(self.greatest_cost()), u64::from(high - low).max(1));
        for height in &mut heights {
            *height = (1 + u64::from(*height - low) * greatest / span).min(greatest) as u16;
        }
        heights
    }
}

/// Random heights on a coarse grid, with straight slopes between them.
struct ValueNoise {
    pitch: usize,
    cols: usize,
    heights: Vec<u16>,
}

impl ValueNoise {
    fn new(dice: &mut Dice, size: [usize; 2], pitch: usize) -> Self {
        let [rows, cols] = size.map(|side| side / pitch + 2);
        Self {
            pitch,
            cols,
            heights: (0..rows * cols).map(|_| dice.below(HEIGHTS) as u16).collect(),
        }
    }

    fn at(&self, row: usize, col: usize) -> u16 {
        let pitch = self.pitch;
        let blend = |[near, far]: [u64; 2], at: usize| {
            (near * (pitch - at % pitch) as u64 + far * (at % pitch) as u64) / pitch as u64
        };
        let corner = row / pitch * self.cols + col / pitch;
        let along = |at: usize| blend([self.heights[at], self.heights[at + 1]].map(u64::from), col);
        blend([along(corner), along(corner + self.cols)], row) as u16
    }
}
