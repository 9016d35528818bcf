//! The background of a bounded sparse board, as a piece with a size finds it.
//!
//! One wall bars as many cells as the piece covers, so those are found when a search asks for them.

use rustc_hash::FxHashMap;

use crate::board::{Board, Tile};
use crate::geometry::{Cell, Footprint, Node, Shape};

/// It has a wall wherever the piece would cover one, or hang over an edge.
pub(super) struct Inset {
    shape: Shape,
    footprint: Footprint,
    /// The row and the column of each wall, by [`Footprint::patch_of`].
    walls: FxHashMap<[i64; 2], Vec<[i64; 2]>>,
}

impl Inset {
    pub(super) fn new(shape: Shape, footprint: Footprint, walls: &[Node]) -> Self {
        let mut patches: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for wall in walls.iter().map(|&node| shape.cell(node)) {
            // A piece that hangs over an edge that wraps finds the first lines again beyond it.
            let down = i64::from(shape.wrap_rows && wall.row < footprint.rows);
            let right = i64::from(shape.wrap_cols && wall.col < footprint.cols);
            for row in (0..=down).map(|laps| wall.row + laps * shape.rows) {
                for col in (0..=right).map(|laps| wall.col + laps * shape.cols) {
                    let patch = footprint.patch_of(Cell::new(row, col));
                    patches.entry(patch).or_default().push([row, col]);
                }
            }
        }
        Self { shape, footprint, walls: patches }
    }

    fn has_wall_between(&self, first: Cell, last: Cell) -> bool {
        let is_covered = |[row, col]: &[i64; 2]| {
            (first.row..=last.row).contains(row) && (first.col..=last.col).contains(col)
        };
        let [[top, left], [bottom, right]] =
            [first, last].map(|cell| self.footprint.patch_of(cell));
        let patches = (top..=bottom).flat_map(|row| (left..=right).map(move |col| [row, col]));
        patches.filter_map(|patch| self.walls.get(&patch)).flatten().any(is_covered)
    }
}

impl Board for Inset {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn tiles(&self) -> Vec<Tile> {
        vec![Tile::FLOOR, Tile::WALL]
    }

    fn tile(&self, cell: Cell) -> usize {
        let Footprint { rows, cols } = self.footprint;
        let last = Cell::new(cell.row + rows - 1, cell.col + cols - 1);
        (self.shape.wrapped(last).is_none() || self.has_wall_between(cell, last)).into()
    }
}
