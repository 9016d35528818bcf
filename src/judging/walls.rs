//! The shapes that a generated map's walls can have.

use crate::base::Dice;
use crate::board::generated::{maze, rooms};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum MapShape {
    /// Scattered walls
    Random,
    /// No walls
    Open,
    /// Corridors, with or without loops
    Maze,
    /// One winding corridor
    Snake,
    /// Rooms joined by doors
    Rooms,
}

impl MapShape {
    pub(super) fn any(dice: &mut Dice) -> Self {
        use MapShape::*;
        dice.pick(&[Random, Random, Random, Random, Random, Open, Maze, Maze, Snake, Rooms])
    }

    /// Which cells of a block of this size are walls. The pattern keeps a `margin` of walls round each
    /// layer, where there is room for one.
    pub(super) fn walls(
        self,
        dice: &mut Dice,
        [layers, rows, cols]: [usize; 3],
        margin: usize,
        can_cross: bool,
    ) -> Vec<bool> {
        let margin = if rows.min(cols) > 2 * margin { margin } else { 0 };
        let inner = [rows - 2 * margin, cols - 2 * margin];
        let mut walls = vec![true; layers * rows * cols];
        // Near 40%, scattered walls cut a map apart, unless they can be crossed.
        let density = dice.pick(&[5, 10, 20, 25, 30, 30, 35, 45])
            + u64::from(can_cross) * dice.pick(&[0, 30, 40]);
        for layer in walls.chunks_mut(rows * cols) {
            let pattern = match self {
                Self::Random => (0..inner[0] * inner[1]).map(|_| dice.percent(density)).collect(),
                Self::Open => vec![false; inner[0] * inner[1]],
                Self::Maze => holed_maze(dice, inner),
                Self::Snake => snake(dice, inner),
                Self::Rooms => {
                    let pitch = 3 + dice.index(inner[0].max(inner[1]).isqrt());
                    rooms::walls(dice, inner, pitch)
                }
            };
            for (row, line) in layer.chunks_mut(cols).skip(margin).zip(pattern.chunks(inner[1])) {
                row[margin..][..inner[1]].copy_from_slice(line);
            }
        }
        walls
    }
}

/// A maze, with some holes in its walls.
fn holed_maze(dice: &mut Dice, [rows, cols]: [usize; 2]) -> Vec<bool> {
    let mut walls = maze::walls(dice, [rows, cols]);
    // An even side leaves a last line that the walk cannot reach. It repeats the one before it.
    if cols % 2 == 0 {
        walls.chunks_mut(cols).for_each(|row| row[cols - 1] = row[cols - 2]);
    }
    if rows % 2 == 0 {
        walls.copy_within((rows - 2) * cols..(rows - 1) * cols, (rows - 1) * cols);
    }
    let holes = dice.pick(&[0, 5, 15, 30]);
    walls.into_iter().map(|is_wall| is_wall && !dice.percent(holes)).collect()
}

fn snake(dice: &mut Dice, [rows, cols]: [usize; 2]) -> Vec<bool> {
    let runs_across = dice.percent(50);
    let (lines, length) = if runs_across { (rows, cols) } else { (cols, rows) };
    let is_wall = |at: usize| {
        let (row, col) = (at / cols, at % cols);
        let (line, along) = if runs_across { (row, col) } else { (col, row) };
        let gap = if line % 4 == 1 { length - 1 } else { 0 };
        line % 2 == 1 && line + 1 < lines && along != gap
    };
    (0..rows * cols).map(is_wall).collect()
}
