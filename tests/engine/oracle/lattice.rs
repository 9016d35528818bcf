//! Steps, symmetries and distances on the three lattices.

use serde_json::{Value, json};

use super::{Side, World};

/// Layer, row and column, of a cell or of an offset. It sorts in reading order.
pub type Cell = [i64; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lattice {
    Square,
    /// Whether columns are shifted and not rows, and whether the first of them is.
    Hex(bool, bool),
    Cubic,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symmetry {
    All,
    Mirror,
    None,
}

type Turn = fn(Cell) -> Cell;

impl Lattice {
    /// How much more the row and the column change from `a` to `b` than the axial coordinates do.
    fn shear(self, a: Cell, b: Cell) -> [i64; 2] {
        let Self::Hex(of_cols, first) = self else { return [0; 2] };
        let pair = |cell: Cell| (cell[1 + usize::from(of_cols)] + i64::from(first)).div_euclid(2);
        if of_cols { [pair(b) - pair(a), 0] } else { [0, pair(b) - pair(a)] }
    }

    /// The cell `by` away, on a board with no edges.
    pub fn shifted(self, from: Cell, by: Cell) -> Cell {
        let to @ [layer, row, col] = [0, 1, 2].map(|axis| from[axis] + by[axis]);
        let [rows, cols] = self.shear(from, to);
        [layer, row + rows, col + cols]
    }

    pub fn angle(self, a: Cell, b: Cell) -> i64 {
        let [a, b] = [a, b].map(|by| match (self, by.map(|part| part as f64)) {
            (Self::Hex(..), [_, row, col]) => [0.0, row * 3f64.sqrt() / 2.0, col + row / 2.0],
            (_, parts) => parts,
        });
        let dot = |a: [f64; 3], b: [f64; 3]| (0..3).map(|axis| a[axis] * b[axis]).sum::<f64>();
        match (dot(a, a) * dot(b, b)).sqrt() {
            0.0 => 0,
            lengths => (dot(a, b) / lengths).clamp(-1.0, 1.0).acos().to_degrees().round() as i64,
        }
    }

    /// The values of the keys `lattice` and `stagger`.
    pub fn words(self) -> (&'static str, Option<&'static str>) {
        let staggers = [["even-rows", "odd-rows"], ["even-cols", "odd-cols"]];
        match self {
            Self::Square => ("square", None),
            Self::Hex(cols, first) => {
                ("hex", Some(staggers[usize::from(cols)][usize::from(first)]))
            }
            Self::Cubic => ("cubic", None),
        }
    }

    /// Every image of some offsets that turn together.
    pub fn images(self, offsets: Vec<Cell>, symmetry: Symmetry, side: Side) -> Vec<Vec<Cell>> {
        let (mirror, rotate): (Turn, Turn) = match self {
            Self::Hex(true, _) => (|[_, r, q]| [0, r + q, -q], |[_, r, q]| [0, r + q, -r]),
            Self::Hex(..) => (|[_, r, q]| [0, r, -r - q], |[_, r, q]| [0, r + q, -r]),
            _ => (|[l, r, c]| [l, r, -c], |[l, r, c]| [l, c, -r]),
        };
        let turns: &[Turn] = match (symmetry, self) {
            (Symmetry::None, _) => &[],
            (Symmetry::Mirror, _) => &[mirror],
            (Symmetry::All, Self::Cubic) => &[mirror, rotate, |[l, r, c]| [r, l, c]],
            (Symmetry::All, _) => &[mirror, rotate],
        };
        let facing = |[l, r, c]: Cell| if side == Side::Black { [l, -r, -c] } else { [l, r, c] };
        let first: Vec<Cell> = offsets.into_iter().map(facing).collect();
        pathfinding::prelude::bfs_reach(first, |image| {
            turns.iter().map(|turn| image.iter().copied().map(turn).collect()).collect::<Vec<_>>()
        })
        .collect()
    }
}

impl World {
    /// The cell that lies `by` from another, if it is on the board.
    pub fn step(&self, from: Cell, by: Cell) -> Option<Cell> {
        let mut to = self.lattice.shifted(from, by);
        for (axis, side) in self.size.into_iter().flatten().enumerate() {
            if !self.wrap[axis] && !(0..side).contains(&to[axis]) {
                return None;
            }
            to[axis] = to[axis].rem_euclid(side);
        }
        Some(to)
    }

    /// The distances that `near` and `closest` go by, the shortest way round.
    pub fn gaps(&self, a: Cell, b: Cell) -> (i64, i64) {
        let laps = |axis: usize| {
            let side = self.size.filter(|_| self.wrap[axis]).map(|size| size[axis]);
            side.map_or(vec![0], |side| vec![-side, 0, side])
        };
        let mut least = (i64::MAX, i64::MAX);
        for row in laps(1).into_iter().map(|lap| b[1] + lap) {
            for col in laps(2).into_iter().map(|lap| b[2] + lap) {
                let [rows, cols] = self.lattice.shear(a, [0, row, col]);
                let (r, c) = (row - a[1] - rows, col - a[2] - cols);
                let is_hex = matches!(self.lattice, Lattice::Hex(..));
                let parts = [if is_hex { r + c } else { b[0] - a[0] }, r, c].map(i64::abs);
                let most = parts.into_iter().max().unwrap();
                let sum = if is_hex { most } else { parts.iter().sum() };
                least = (least.0.min(most), least.1.min(sum));
            }
        }
        least
    }

    /// A cell or an offset as configs and answers write it.
    pub fn json(&self, cell: Cell) -> Value {
        json!(cell[usize::from(self.lattice != Lattice::Cubic)..])
    }

    pub fn list<'a>(&self, cells: impl IntoIterator<Item = &'a Cell>) -> Value {
        cells.into_iter().map(|&cell| self.json(cell)).collect()
    }

    /// Rows of values, in layers on a cubic board.
    pub fn table(&self, value: impl Fn(Cell) -> Value) -> Value {
        let [layers, rows, cols] = self.size.expect("a bounded board");
        let row = |l, r| (0..cols).map(|c| value([l, r, c])).collect::<Value>();
        let layer = |l| (0..rows).map(|r| row(l, r)).collect::<Value>();
        if self.lattice == Lattice::Cubic { (0..layers).map(layer).collect() } else { layer(0) }
    }
}
