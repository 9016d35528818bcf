//! Straight lines by arithmetic, for boards too large to walk.
//!
//! Along the lines of a hex board, places are counted in half cells here. That makes a step the same
//! sum from every line, and lets each axis wrap by itself.

use super::{Cell, Offset, Shape};

impl Shape {
    /// How many places a row and a column each count for.
    fn halves(&self) -> [i64; 2] {
        self.lattice.stagger().map_or([0; 2], |stagger| stagger.along(1)).map(|more| 1 + more)
    }

    fn linear(&self, cell: Cell) -> [i64; 3] {
        let ([rows, cols], [down, right]) = (self.halves(), self.lattice.shift(cell));
        [cell.layer, rows * cell.row + down, cols * cell.col + right]
    }

    fn linear_step(&self, by: Offset) -> [i64; 3] {
        let [rows, cols] = self.halves();
        [by.layer, rows * by.row + (rows - 1) * by.col, cols * by.col + (cols - 1) * by.row]
    }

    /// Each axis's length, and whether it wraps.
    fn axes(&self) -> [(i64, bool); 3] {
        let [rows, cols] = self.halves();
        let (rows, cols) = (rows * self.rows, cols * self.cols);
        [(self.layers, false), (rows, self.wrap_rows), (cols, self.wrap_cols)]
    }

    /// The cell after `steps` steps of `by`, all of which must stay on the board.
    pub(crate) fn after(&self, from: Cell, by: Offset, steps: u64) -> Cell {
        let (from, by, axes) = (self.linear(from), self.linear_step(by), self.axes());
        let [layer, row, col] = [0, 1, 2].map(|axis| {
            let at = i128::from(from[axis]) + i128::from(by[axis]) * i128::from(steps);
            let (length, wraps) = axes[axis];
            (if wraps { at.rem_euclid(length.into()) } else { at }) as i64
        });
        let [rows, cols] = self.halves();
        Cell::cubic(layer, row.div_euclid(rows), col.div_euclid(cols))
    }

    /// How many steps of `by` stay on the board, or `None` if no edge ever comes.
    pub(crate) fn steps_to_edge(&self, from: Cell, by: Offset) -> Option<u64> {
        let axes = self.linear(from).into_iter().zip(self.linear_step(by)).zip(self.axes());
        axes.filter(|&((_, step), (_, wraps))| step != 0 && !wraps && !self.is_unbounded())
            .map(|((at, step), (length, _))| {
                (if step > 0 { length - 1 - at } else { at }) / step.abs()
            })
            .min()
            .map(|steps| steps as u64)
    }

    /// The fewest steps of `by`, at least one, that lead from one cell to the other.
    pub(crate) fn steps_between(&self, from: Cell, by: Offset, to: Cell) -> Option<u64> {
        let (from, to, by) = (self.linear(from), self.linear(to), self.linear_step(by));
        let gap = [0, 1, 2].map(|axis| to[axis] - from[axis]);
        let axes = self.axes();
        let steps = match (0..3).find(|&axis| by[axis] != 0 && !axes[axis].1) {
            Some(axis) => i128::from(gap[axis] / by[axis]),
            None => {
                let wrapped = (1..3).filter(|&axis| axes[axis].1);
                solve(wrapped.map(|axis| [by[axis], gap[axis], axes[axis].0].map(i128::from)))?
            }
        };
        let arrives = |axis: usize| {
            let miss = steps * i128::from(by[axis]) - i128::from(gap[axis]);
            miss == 0 || axes[axis].1 && miss % i128::from(axes[axis].0) == 0
        };
        (steps > 0 && (0..3).all(arrives)).then_some(steps as u64)
    }

    /// How many steps of `by` lead back to their start, which is the same from every cell.
    pub(crate) fn lap(&self, by: Offset) -> Option<u64> {
        self.steps_between(self.first, by, self.first)
    }

    /// A key that two cells share exactly when steps of `by` join them without wrapping.
    pub(crate) fn line_key(&self, cell: Cell, by: Offset) -> [i64; 3] {
        let (at, by) = (self.linear(cell), self.linear_step(by));
        let axis = (0..3).max_by_key(|&axis| by[axis].abs()).unwrap_or(0);
        let steps = at[axis].div_euclid(by[axis]);
        [0, 1, 2].map(|axis| at[axis] - steps * by[axis])
    }
}

/// The least positive k with `step * k = gap (mod length)` in every equation.
fn solve(equations: impl Iterator<Item = [i128; 3]>) -> Option<i128> {
    let (mut least, mut period) = (0, 1);
    for [step, gap, length] in equations {
        let (common, inverse) = bezout((period * step).rem_euclid(length), length);
        let miss = (gap - least * step).rem_euclid(length);
        if miss % common != 0 {
            return None;
        }
        least += period * (miss / common * inverse).rem_euclid(length / common);
        period *= length / common;
    }
    Some(if least == 0 { period } else { least })
}

/// The greatest common divisor g of `a` and `b`, and an x with `a * x = g (mod b)`.
fn bezout(a: i128, b: i128) -> (i128, i128) {
    let (mut this, mut next) = ((a, 1), (b, 0));
    while next.0 != 0 {
        let times = this.0 / next.0;
        (this, next) = (next, (this.0 - times * next.0, this.1 - times * next.1));
    }
    this
}
