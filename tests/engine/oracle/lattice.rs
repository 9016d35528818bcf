//! Steps, symmetries and distances on the three lattices.

use serde_json::{Value, json};

use super::{Side, World};

/// Layer, row and column, of a cell or of an offset. It sorts in reading order.
pub type Cell = [i64; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lattice {
    Square,
    Hex,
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
    /// Every image of some offsets that turn together.
    pub fn images(self, offsets: Vec<Cell>, symmetry: Symmetry, side: Side) -> Vec<Vec<Cell>> {
        let (mirror, rotate): (Turn, Turn) = match self {
            Self::Hex => (|[_, r, q]| [0, r, -r - q], |[_, r, q]| [0, r + q, -r]),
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
    /// How far the columns of a row lie from its axial coordinates.
    fn shear(&self, row: i64) -> i64 {
        if self.lattice == Lattice::Hex { row.div_euclid(2) } else { 0 }
    }

    /// The cell that lies `by` from another, if it is on the board.
    pub fn step(&self, [l, r, c]: Cell, by: Cell) -> Option<Cell> {
        let mut to = [l + by[0], r + by[1], c + by[2] + self.shear(r + by[1]) - self.shear(r)];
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
                let (r, c) = (row - a[1], col - a[2] - self.shear(row) + self.shear(a[1]));
                let is_hex = self.lattice == Lattice::Hex;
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
