//! Gives nodes their first marks, a block at a time, when a search comes near them.

use super::marks::{CLOSED, INLAND, ODD, STOPS};
use crate::base::{low_bits, spread};
use crate::geometry::{Node, Offset};
use crate::space::hooked::NodeLayout;
use crate::space::{GridView, ODD_COLS, Space};

/// So many nodes are surveyed at once.
pub(super) const BLOCK: usize = 4 * WORD;
/// So many are read from a plane at once.
const WORD: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Surveyor<'a> {
    grid: &'a GridView<'a>,
    /// `None` if a node is a cell.
    layout: Option<NodeLayout>,
    /// How far from each edge an inland cell is; `None` if no cell is inland.
    margin: Option<Offset>,
}

impl<'a> Surveyor<'a> {
    /// `None` unless `space` is a piece on a board.
    pub(crate) fn of(space: &'a dyn Space) -> Option<Self> {
        let states = space.hooked();
        let grid = states.map(|states| states.plain).or_else(|| space.grid())?;
        let rays = || grid.pattern.quiet_rays.iter().map(|priced| &priced.ray);
        let steps = rays().flat_map(|ray| [ray.by, -ray.by]);
        let steps = steps.flat_map(|by| [0, 1].map(|parity| grid.shape().plain_step(parity, by)));
        let margin = steps.fold(Offset::ZERO, |most, by| {
            let [layer, row, col] = by.parts().map(i64::abs);
            Offset::cubic(most.layer.max(layer), most.row.max(row), most.col.max(col))
        });
        let is_free = grid.board().fences.is_none() && rays().all(|ray| ray.guard.is_empty());
        let layout = states.map(|states| states.mover.packing.layout);
        Some(Self { grid, layout, margin: is_free.then_some(margin) })
    }

    /// The marks of the nodes from `first` on. Those past the last node mean nothing.
    pub(super) fn marks(&self, first: Node) -> [u8; WORD] {
        let Some(layout) = self.layout else { return self.cells(first.0) };
        let (state, cell) = layout.split(first);
        let of_cells = self.cells(cell.0);
        if layout.cell_stride == 1 {
            return of_cells;
        }
        // The states of one cell lie side by side.
        let (mut cell, mut state) = (0, state);
        std::array::from_fn(|_| {
            let (mark, is_last) = (of_cells[cell % WORD], state + 1 == layout.cell_stride);
            (cell, state) = if is_last { (cell + 1, 0) } else { (cell, state + 1) };
            mark
        })
    }

    /// The marks of the cells from `first` on. After the last cell they begin again.
    fn cells(&self, first: u64) -> [u8; WORD] {
        let (shape, mut marks) = (self.grid.shape(), [0; WORD]);
        let Some((dense, landing)) = self.grid.planes() else { return [CLOSED | STOPS; WORD] };
        let (mut at, mut done) = (first % shape.cells(), 0);
        let [mut closed, mut stops, mut inland, mut odd] = [0; 4];
        while done < WORD {
            let cell = shape.cell(Node(at));
            let len = ((shape.cols - cell.col) as usize).min(WORD - done);
            let placed = |bits: u64| (bits & low_bits(len)) << done;
            closed |= placed(!landing.window(at as usize));
            stops |= placed(!dense.clear.window(at as usize));
            let before = |col: i64| low_bits((col - cell.col).max(0) as usize);
            let margin = self.margin.filter(|margin| {
                (margin.layer..shape.layers - margin.layer).contains(&cell.layer)
                    && (margin.row..shape.rows - margin.row).contains(&cell.row)
            });
            inland |= placed(margin.map_or(0, |it| before(shape.cols - it.col) & !before(it.col)));
            if shape.lattice.staggers_cols() {
                odd |= placed(ODD_COLS >> (cell.col & 1));
            } else if shape.lattice.is_hex() {
                odd |= placed(u64::MAX * (cell.row & 1) as u64);
            }
            (at, done) = (at + len as u64, done + len);
            at = if at == shape.cells() { 0 } else { at };
        }
        let planes = [(closed, CLOSED), (stops, STOPS), (inland, INLAND), (odd | !inland, ODD)];
        for (index, eight) in marks.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let each =
                planes.map(|(cells, bit)| spread((cells >> (8 * index)) as u8) * u64::from(bit));
            *eight = (each[0] | each[1] | each[2] | each[3]).to_le_bytes();
        }
        marks
    }
}
