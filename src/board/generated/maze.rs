//! A maze, by a depth-first walk.

use std::num::NonZeroU16;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Landscape, Share, Sides};
use crate::base::Dice;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Maze {
    /// The rows and columns, or one number for both.
    size: Sides,
    /// Each seed gives another board. The default is 1.
    seed: Option<u64>,
    /// The width of a corridor. The default is 1.
    width: Option<NonZeroU16>,
    /// How many walls between corridors to open, or below 1, what share of them. The default is 0.
    loops: Option<Loops>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
enum Loops {
    Count(usize),
    Share(Share),
}

impl TryFrom<f64> for Loops {
    type Error = &'static str;

    fn try_from(loops: f64) -> Result<Self, Self::Error> {
        if loops >= 0.0 && loops.fract() == 0.0 {
            return Ok(Self::Count(loops as usize));
        }
        let share = Share::try_from(loops).map(Self::Share);
        share.or(Err("expected a whole number of loops, or a share of the walls such as 0.1"))
    }
}

impl Landscape for Maze {
    fn size_and_seed(&self) -> (Sides, Option<u64>) {
        (self.size, self.seed)
    }

    fn draw(&self, dice: &mut Dice, size @ [rows, cols]: [usize; 2]) -> Vec<u16> {
        // It is drawn with corridors one cell wide, which are then stretched.
        let width = self.width.map_or(1, |width| usize::from(width.get()));
        let narrow = |at: usize| at / (width + 1) * 2 + usize::from(at % (width + 1) == width);
        let [down, across] = size.map(|side| 2 * ((side + 1) / (width + 1)).max(1) - 1);
        let mut walls = walls(dice, [down, across]);
        let is_between_corridors = |&at: &usize| (at / across + at % across) % 2 == 1 && walls[at];
        let mut inner = Vec::from_iter(dice.shuffled(down * across).filter(is_between_corridors));
        match self.loops.unwrap_or(Loops::Count(0)) {
            Loops::Count(count) => inner.truncate(count),
            Loops::Share(share) => inner.retain(|_| share.happens(dice)),
        }
        inner.into_iter().for_each(|at| walls[at] = false);
        // Wide corridors take in the lines that are left over. Narrow ones would gain loops by that.
        let is_wall = |row, col| {
            let [row, col] = [narrow(row), narrow(col)];
            width == 1 && (row >= down || col >= across)
                || walls[row.min(down - 1) * across + col.min(across - 1)]
        };
        (0..rows * cols).map(|at| u16::from(!is_wall(at / cols, at % cols))).collect()
    }
}

/// Which cells are walls, after a walk over every other row and column. What is open forms a tree.
pub(crate) fn walls(dice: &mut Dice, [rows, cols]: [usize; 2]) -> Vec<bool> {
    let (mut walls, mut path) = (vec![true; rows * cols], vec![[0usize, 0]]);
    walls[0] = false;
    while let Some(&[row, col]) = path.last() {
        let (above, left) = (row.wrapping_sub(2), col.wrapping_sub(2));
        let around = [[above, col], [row + 2, col], [row, left], [row, col + 2]];
        let mut unseen =
            around.into_iter().filter(|&[r, c]| r < rows && c < cols && walls[r * cols + c]);
        match unseen.nth(dice.index(unseen.clone().count())) {
            Some([r, c]) => {
                (walls[r * cols + c], walls[(r + row) / 2 * cols + (c + col) / 2]) = (false, false);
                path.push([r, c]);
            }
            None => _ = path.pop(),
        }
    }
    walls
}
