//! The field `regions`: where each region lies, how long its edge is, and what its values add up to.
//!
//! The board is taken a line at a time. Running totals along the line give each run its share at once.

use std::sync::Arc;

use bytemuck::Zeroable;

use super::inner_sides::InnerSides;
use super::partition::Partition;
use crate::ask::mover::mover_query::MoverQuery;
use crate::base::{Decimal, Error, Result, buffer, interrupt};
use crate::board::Storage;
use crate::formula::CellNumbers;
use crate::geometry::{Cell, Lattice, Node, Shape};
use crate::text::{List, Value};

const KEYS: [&str; 6] = ["size", "first", "box", "perimeter", "border", "sum"];

pub(super) struct Measures {
    shape: Shape,
    regions: Vec<RegionTally>,
    /// The least row of each, inverted, and the greatest. On a flat board its first and last lines say.
    rows: Vec<[u32; 2]>,
    /// The digits of each sum, unless no cell has a value, and how many decimal places those have.
    sums: Vec<i64>,
    places: u32,
    keys: [Arc<str>; 6],
}

/// A dense board is small enough for 32 bits. Whatever is a least is kept inverted, so that zeros are a
/// region with no cells yet.
#[derive(Clone, Copy, Zeroable)]
struct RegionTally {
    size: u32,
    inner_sides: u32,
    not_first: u32,
    last_line: u32,
    not_left: u32,
    right: u32,
}

pub(super) fn measure(mover: &MoverQuery, partition: &Partition) -> Result<Measures> {
    let (shape, count) = (*mover.grid.shape(), partition.count as usize);
    let (mut sides, mut values) = (InnerSides::new(shape, partition), CellValues::of(mover)?);
    let mut regions: Vec<RegionTally> = buffer::zeros(count)?;
    let mut rows: Vec<[u32; 2]> = buffer::zeros(if shape.layers > 1 { count } else { 0 })?;
    let mut sums: Vec<i64> = buffer::zeros(if values.is_some() { count } else { 0 })?;
    let (cols, places) = (shape.cols as usize, values.as_ref().map_or(0, |values| values.places));
    let mut runs = partition.runs().peekable();
    for line in 0..shape.layers * shape.rows {
        interrupt::check()?;
        let (first, row) = (line as usize * cols, (line % shape.rows) as u32);
        let sides = sides.totals_along(line);
        let values = values.as_mut().map(|values| values.totals_along(first));
        while let Some((cells, number)) = runs.next_if(|(cells, _)| cells.start < first + cols) {
            let (start, end) = (cells.start - first, cells.end - first);
            let region = &mut regions[number as usize];
            region.size += (end - start) as u32;
            region.inner_sides += sides[end] - sides[start];
            region.not_first = region.not_first.max(!(cells.start as u32));
            region.last_line = line as u32;
            region.not_left = region.not_left.max(!(start as u32));
            region.right = region.right.max(end as u32 - 1);
            if let Some([not_top, bottom]) = rows.get_mut(number as usize) {
                (*not_top, *bottom) = (!row.min(!*not_top), row.max(*bottom));
            }
            if let Some(values) = values {
                let sum = &mut sums[number as usize];
                *sum = i64::try_from(i128::from(*sum) + values[end] - values[start])
                    .map_err(|_| Error::new("the `sum` of a region overflows 64 bits"))?;
            }
        }
    }
    Ok(Measures { shape, regions, rows, sums, places, keys: KEYS.map(Arc::from) })
}

/// The `.value` of each cell, as the digits of a decimal with so many `places`.
struct CellValues<'a> {
    board: &'a Storage,
    of_tiles: Vec<i64>,
    /// These are whole, and win over the tiles'.
    of_cells: Option<CellNumbers>,
    places: u32,
    totals: Vec<i128>,
}

impl<'a> CellValues<'a> {
    /// `None` if they are all zero.
    fn of(mover: &MoverQuery<'a>) -> Result<Option<Self>> {
        let (Some(setting), board) = (mover.setting, mover.grid.common) else { return Ok(None) };
        let ((of_tiles, places), of_cells) =
            (setting.tile_values(board, 0)?, setting.cell_values(board)?);
        let has_any = of_cells.is_some() || of_tiles.iter().any(|&value| value != 0);
        let totals = vec![0; board.shape.cols as usize + 1];
        Ok(has_any.then_some(Self { board, of_tiles, of_cells, places, totals }))
    }

    /// For each column, the sum of the values before it in the line that begins at `first`.
    fn totals_along(&mut self, first: usize) -> &[i128] {
        let mut sum = 0;
        for (total, cell) in self.totals[1..].iter_mut().zip((first..).map(Node::at)) {
            sum += match self.of_cells.as_ref().and_then(|read| (read.of)(cell)) {
                Some(whole) => i128::from(whole) * 10i128.pow(self.places),
                None => self.of_tiles[self.board.id(cell).index()].into(),
            };
            *total = sum;
        }
        &self.totals
    }
}

impl List for Measures {
    fn len(&self) -> usize {
        self.regions.len()
    }

    fn get(&self, index: usize) -> Value {
        let (shape, region) = (&self.shape, self.regions[index]);
        let first = Node((!region.not_first).into());
        let Cell { layer, row, .. } = shape.cell(first);
        let [not_top, bottom] =
            self.rows.get(index).copied().unwrap_or([!(row as u32), region.last_line]);
        let least = [layer as u32, !not_top, !region.not_left];
        let greatest = [region.last_line / shape.rows as u32, bottom, region.right];
        let corner = |parts: [u32; 3]| Value::Cell {
            numbers: parts.map(|part| i64::from(part) + shape.origin),
            parts: shape.lattice.parts() as u8,
        };
        let has_edges = [shape.lattice == Lattice::Cubic, !shape.wrap_rows, !shape.wrap_cols];
        let touches =
            |axis: usize| least[axis] == 0 || i64::from(greatest[axis]) + 1 == shape.size()[axis];
        let sides = if shape.lattice == Lattice::Square { 4 } else { 6 };
        let values = [
            Value::whole(region.size),
            Value::cell(shape, first),
            Value::collect([least, greatest].map(corner)),
            Value::whole(sides * i64::from(region.size) - 2 * i64::from(region.inner_sides)),
            Value::Truth((0..3).any(|axis| has_edges[axis] && touches(axis))),
            Decimal::new(self.sums.get(index).copied().unwrap_or(0).into(), self.places).into(),
        ];
        Value::Record(self.keys.iter().cloned().zip(values).collect())
    }
}
