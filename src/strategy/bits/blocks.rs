//! A board cut into blocks of 8 x 8 cells, one word each, and steps across them.
//!
//! Blank blocks pad each row and layer of blocks, so a step off the board lands on nothing. A
//! wrapped step is the plain step together with its image one lap back.

use crate::base::{Bits, low_bits, ones};
use crate::geometry::{Node, Offset, Shape, Stagger};
use crate::rule::Shift;

/// The block's columns, and its rows, that are the board's 1st, 3rd...
const EVEN_COLS: u64 = 0x5555_5555_5555_5555;
const EVEN_ROWS: u64 = 0x00ff_00ff_00ff_00ff;

#[derive(Clone, Copy, Default)]
pub(super) struct Blocks {
    shape: Shape,
    /// Blocks in a row of them, and rows in a layer, with the padding.
    across: usize,
    down: usize,
}

/// The part of a step that leads into one neighbouring block.
pub(super) struct Crossing {
    pub(super) delta: isize,
    /// All the cells that cross.
    pub(super) from: u64,
    pub(super) shifts: Vec<Shift>,
}

/// The plain displacements that `by` amounts to, each with the cells of a block that it is for.
fn images(shape: &Shape, by: Offset) -> impl Iterator<Item = (Offset, u64)> {
    let parities: &[(i64, u64)] = match shape.lattice.stagger().map(Stagger::is_of_cols) {
        Some(false) => &[(0, EVEN_ROWS), (1, !EVEN_ROWS)],
        Some(true) => &[(0, EVEN_COLS), (1, !EVEN_COLS)],
        None => &[(0, u64::MAX)],
    };
    let laps = |part: i64, side: i64, wraps: bool| {
        let first = if wraps { part.rem_euclid(side) } else { part };
        let parts = [Some(first), wraps.then(|| first - side)];
        parts.into_iter().flatten().filter(move |part| part.abs() < side)
    };
    let parities = if by.layer.abs() < shape.layers { parities } else { &[] };
    parities.iter().flat_map(move |&(parity, cells)| {
        let plain = shape.plain_step(parity, by);
        laps(plain.row, shape.rows, shape.wrap_rows).flat_map(move |row| {
            laps(plain.col, shape.cols, shape.wrap_cols)
                .map(move |col| (Offset::cubic(by.layer, row, col), cells))
        })
    })
}

impl Blocks {
    /// Blocks with enough padding for steps of `offsets`.
    pub(super) fn new(shape: &Shape, offsets: impl Iterator<Item = Offset>) -> Self {
        let all = offsets.flat_map(|by| images(shape, by));
        let (rows, cols) = all
            .fold((0, 0), |(rows, cols), (by, _)| (by.row.abs().max(rows), by.col.abs().max(cols)));
        let blocks = |side: i64, pad: i64| (side as usize).div_ceil(8) + (pad as usize).div_ceil(8);
        Self {
            shape: *shape,
            across: blocks(shape.cols, cols),
            down: blocks(shape.rows, if shape.layers > 1 { rows } else { 0 }),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.shape.layers as usize * self.down * self.across
    }

    /// The block of `node`, and its bit there.
    #[inline]
    pub(super) fn locate(&self, node: Node) -> (usize, u64) {
        let cell = self.shape.cell(node);
        let (row, col) = (cell.row as usize, cell.col as usize);
        let block = (cell.layer as usize * self.down + row / 8) * self.across + col / 8;
        (block, 1 << (row % 8 * 8 + col % 8))
    }

    /// The function from a bit of `block` to its node.
    #[inline]
    pub(super) fn nodes(&self, block: usize) -> impl Fn(usize) -> Node + use<> {
        let (band, col) = (block as u32 / self.across as u32, block as u32 % self.across as u32);
        let (band, cols) = (band as usize, self.shape.cols as usize);
        let line = if self.shape.layers == 1 {
            band * 8
        } else {
            band / self.down * self.shape.rows as usize + band % self.down * 8
        };
        let corner = line * cols + col as usize * 8;
        move |bit| Node::at(corner + bit / 8 * cols + bit % 8)
    }

    #[inline]
    pub(super) fn nodes_of(&self, block: usize, cells: u64) -> impl Iterator<Item = Node> + use<> {
        ones(cells).map(self.nodes(block))
    }

    /// Fills `plane`, which has a word for each block and blank padding, with `cells`.
    pub(super) fn cut(&self, cells: &Bits, plane: &mut [u64]) {
        let [layers, rows, cols] = self.shape.size().map(|side| side as usize);
        let bands = (0..layers).flat_map(|layer| (0..rows).step_by(8).map(move |top| (layer, top)));
        for (layer, top) in bands {
            let band =
                &mut plane[(layer * self.down + top / 8) * self.across..][..cols.div_ceil(8)];
            for (left, eight) in (0..).step_by(64).zip(band.chunks_mut(8)) {
                let mut words = [0; 8];
                for (word, row) in words.iter_mut().zip(top..rows) {
                    *word =
                        cells.window((layer * rows + row) * cols + left) & low_bits(cols - left);
                }
                transpose_bytes(&mut words);
                eight.iter_mut().zip(words).for_each(|(block, word)| *block = word);
            }
        }
    }

    /// The word of `cells` for one block, which may be padding.
    pub(super) fn cut_one(&self, cells: &Bits, block: usize) -> u64 {
        let [_, rows, cols] = self.shape.size().map(|side| side as usize);
        let (top, left) = (block / self.across % self.down * 8, block % self.across * 8);
        let (nodes, width) = (self.nodes(block), low_bits(cols.saturating_sub(left).min(8)));
        let rows = 0..rows.saturating_sub(top).min(8);
        rows.fold(0, |word, row| word | (cells.window(nodes(8 * row).index()) & width) << (8 * row))
    }

    /// One step of any of `offsets`, sorted by the block that it leads into.
    pub(super) fn crossings(&self, offsets: impl IntoIterator<Item = Offset>) -> Vec<Crossing> {
        let mut crossings: Vec<Crossing> = Vec::new();
        for (by, rows) in offsets.into_iter().flat_map(|by| images(&self.shape, by)) {
            for bit in ones(rows) {
                let (row, col) = (bit as i64 / 8 + by.row, bit as i64 % 8 + by.col);
                let delta = (((by.layer * self.down as i64) + (row >> 3)) * self.across as i64
                    + (col >> 3)) as isize;
                let turn = ((row & 7) * 8 + (col & 7) - bit as i64).rem_euclid(64) as u32;
                let shift = Shift { from: 1 << bit, by: turn };
                let known = crossings.iter().rposition(|crossing| crossing.delta == delta);
                let index = known.unwrap_or_else(|| {
                    crossings.push(Crossing { delta, from: 0, shifts: Vec::new() });
                    crossings.len() - 1
                });
                crossings[index].from |= shift.from;
                Shift::add(&mut crossings[index].shifts, shift);
            }
        }
        crossings
    }
}

/// Turns eight rows of 64 cells into eight blocks, by swapping ever smaller corners.
#[inline]
fn transpose_bytes(words: &mut [u64; 8]) {
    for (size, kept) in [(4, 0x0000_0000_ffff_ffff), (2, 0x0000_ffff_0000_ffff), (1, EVEN_ROWS)] {
        for upper in (0..8).filter(|row| row & size == 0) {
            let differing = (words[upper] >> (8 * size) ^ words[upper + size]) & kept;
            words[upper] ^= differing << (8 * size);
            words[upper + size] ^= differing;
        }
    }
}

/// Calls `visit` with each block that `cells` of `block` step into, and the cells reached there.
/// The block may be past either end of the planes.
#[inline]
pub(super) fn push(
    crossings: &[Crossing],
    block: usize,
    cells: u64,
    mut visit: impl FnMut(usize, u64),
) {
    for crossing in crossings.iter().filter(|crossing| crossing.from & cells != 0) {
        visit(block.wrapping_add_signed(crossing.delta), Shift::push(&crossing.shifts, cells));
    }
}

/// The cells of `block` that step into `plane`.
pub(super) fn pull(crossings: &[Crossing], block: usize, plane: &[u64]) -> u64 {
    crossings.iter().fold(0, |cells, crossing| {
        let word = plane.get(block.wrapping_add_signed(crossing.delta)).copied().unwrap_or(0);
        cells | Shift::pull(&crossing.shifts, word)
    })
}
