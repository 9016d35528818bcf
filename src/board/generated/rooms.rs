//! Square rooms, joined by doors.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Landscape, Sides};
use crate::base::Dice;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Rooms {
    /// The rows and columns, or one number for both.
    size: Sides,
    /// Each seed gives another board. The default is 1.
    seed: Option<u64>,
    /// The distance from one wall to the next, which is at least 2. The default is 8.
    pitch: Option<Pitch>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "u32")]
struct Pitch(usize);

impl TryFrom<u32> for Pitch {
    type Error = &'static str;

    fn try_from(pitch: u32) -> Result<Self, Self::Error> {
        if pitch < 2 {
            Err("a room and its wall need a `pitch` of at least 2")
        } else {
            Ok(Self(pitch as usize))
        }
    }
}

impl Landscape for Rooms {
    fn size_and_seed(&self) -> (Sides, Option<u64>) {
        (self.size, self.seed)
    }

    fn draw(&self, dice: &mut Dice, size: [usize; 2]) -> Vec<u16> {
        let walls = walls(dice, size, self.pitch.map_or(8, |pitch| pitch.0));
        walls.into_iter().map(|is_wall| u16::from(!is_wall)).collect()
    }
}

/// Which cells are walls, along every `pitch` rows and columns. Most have a door to each room.
pub(crate) fn walls(dice: &mut Dice, [rows, cols]: [usize; 2], pitch: usize) -> Vec<bool> {
    let is_line = |at: usize, side: usize| at % pitch == pitch - 1 && at + 1 < side;
    let mut walls: Vec<bool> =
        (0..rows * cols).map(|at| is_line(at / cols, rows) || is_line(at % cols, cols)).collect();
    let corners_at = |top| (0..cols).step_by(pitch).map(move |left| (top, left));
    for (top, left) in (0..rows).step_by(pitch).flat_map(corners_at) {
        let row = top + dice.index((pitch - 1).min(rows - top));
        let col = left + dice.index((pitch - 1).min(cols - left));
        for [row, col] in [[row, left + pitch - 1], [top + pitch - 1, col]] {
            if row < rows && col < cols && dice.percent(85) {
                walls[row * cols + col] = false;
            }
        }
    }
    walls
}
