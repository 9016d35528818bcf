//! The shapes that a generated map's walls can have.

use crate::base::Dice;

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
                Self::Maze => maze(dice, inner),
                Self::Snake => snake(dice, inner),
                Self::Rooms => rooms(dice, inner),
            };
            for (row, line) in layer.chunks_mut(cols).skip(margin).zip(pattern.chunks(inner[1])) {
                row[margin..][..inner[1]].copy_from_slice(line);
            }
        }
        walls
    }
}

/// A depth-first walk over every other cell, and then some holes in the walls that it leaves.
fn maze(dice: &mut Dice, [rows, cols]: [usize; 2]) -> Vec<bool> {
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

/// Walls along every few rows and columns. Most rooms have a door in each of them.
fn rooms(dice: &mut Dice, [rows, cols]: [usize; 2]) -> Vec<bool> {
    let pitch = 3 + dice.index(rows.max(cols).isqrt());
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
