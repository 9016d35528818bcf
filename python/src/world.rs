//! A world of costs, and how its cells and arrays cross into Python.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyByteArray, PyIterator, PyTuple};
use wazir::{Cell, Shape, Stagger, Tile};

use crate::call::exception;

/// A cell's layer, row and column, or only the last two.
pub(crate) type Index = Vec<i64>;

pub(crate) fn cell(index: &[i64]) -> Cell {
    let from_end = |back: usize| index.iter().rev().nth(back).copied().unwrap_or(0);
    Cell::cubic(from_end(2), from_end(1), from_end(0))
}

pub(crate) fn cells(indices: &[Index]) -> Vec<Cell> {
    indices.iter().map(|index| cell(index)).collect()
}

/// The form of the array that a world was made from.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    sides: [u32; 3],
    axes: usize,
}

impl Layout {
    pub(crate) fn tuple(self, py: Python<'_>, cell: Cell) -> PyResult<Bound<'_, PyTuple>> {
        PyTuple::new(py, &[cell.layer, cell.row, cell.col][3 - self.axes..])
    }

    pub(crate) fn tuples(
        self,
        py: Python<'_>,
        cells: Vec<Cell>,
    ) -> PyResult<Vec<Bound<'_, PyTuple>>> {
        cells.into_iter().map(|cell| self.tuple(py, cell)).collect()
    }

    /// `places` are the bytes of an array of places in reading order.
    fn cells_at(self, places: &[u8]) -> impl Iterator<Item = Cell> {
        let [_, rows, cols] = self.sides.map(i64::from);
        let places = places.as_chunks().0.iter().map(|&place| i64::from_ne_bytes(place));
        places.map(move |at| Cell::cubic(at / cols / rows, at / cols % rows, at % cols))
    }

    /// The bytes of an array with a float for each cell, which is infinite for `None`.
    pub(crate) fn floats(
        self,
        py: Python<'_>,
        value: impl Fn(Cell) -> Option<f64> + Sync,
    ) -> PyResult<Bound<'_, PyByteArray>> {
        let [layers, rows, cols] = self.sides.map(|side| side as usize);
        PyByteArray::new_with(py, layers * rows * cols * size_of::<f64>(), |bytes| {
            // Nothing else can see the array yet.
            py.detach(|| {
                for (line, floats) in bytes.as_chunks_mut().0.chunks_mut(cols).enumerate() {
                    let (layer, row) = ((line / rows) as i64, (line % rows) as i64);
                    for (col, float) in (0..).zip(floats) {
                        let value = value(Cell::cubic(layer, row, col));
                        *float = value.unwrap_or(f64::INFINITY).to_ne_bytes();
                    }
                }
            });
            Ok(())
        })
    }
}

#[pyclass(frozen, module = "wazir._native")]
pub(crate) struct World {
    /// A search holds the world as it was when it began, so an edit meanwhile makes a copy and
    /// never waits.
    now: Mutex<Arc<wazir::World>>,
    pub(crate) layout: Layout,
}

impl World {
    fn lock(&self) -> MutexGuard<'_, Arc<wazir::World>> {
        self.now.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn now(&self) -> Arc<wazir::World> {
        Arc::clone(&self.lock())
    }
}

/// An infinite cost is a wall.
pub(crate) fn tile(cost: f64) -> wazir::Result<Tile> {
    if cost == f64::INFINITY { Ok(Tile::WALL) } else { Tile::costing(cost) }
}

fn shape(sides: &[u32], hex: Option<&str>) -> PyResult<Shape> {
    let stagger = match (sides, hex) {
        (&[layers, rows, cols], None) => return Ok(Shape::cubic(layers, rows, cols)),
        (&[rows, cols], None) => return Ok(Shape::square(rows, cols)),
        (_, Some("odd-r" | "even-rows")) => Some(Stagger::EvenRows),
        (_, Some("even-r" | "odd-rows")) => Some(Stagger::OddRows),
        (_, Some("odd-q" | "even-cols")) => Some(Stagger::EvenCols),
        (_, Some("even-q" | "odd-cols")) => Some(Stagger::OddCols),
        _ => None,
    };
    match (sides, stagger) {
        (&[rows, cols], Some(stagger)) => Ok(Shape::staggered(rows, cols, stagger)),
        _ => Err(PyValueError::new_err(
            "`hex` needs a 2-D array, and is 'odd-r', 'even-r', 'odd-q' or 'even-q'",
        )),
    }
}

#[pymethods]
impl World {
    /// `blocks` gives the bytes of the costs, or if it `is_mask` of the booleans, a few thousand at a time.
    /// It is not read if the shape is refused.
    #[new]
    fn new(
        sides: Vec<u32>,
        blocks: Bound<PyIterator>,
        is_mask: bool,
        hex: Option<&str>,
        wrap: (bool, bool),
    ) -> PyResult<Self> {
        let (py, mut raised) = (blocks.py(), None);
        let shape = shape(&sides, hex)?.wrapping(wrap.0, wrap.1);
        let blocks = blocks.map_while(|block| {
            let bytes = block.and_then(|block| Ok(block.extract::<PyBackedBytes>()?));
            bytes.map_err(|error| raised = Some(error)).ok()
        });
        let world = if is_mask {
            let flags = |bytes: PyBackedBytes| Vec::from_iter(bytes.iter().map(|&byte| byte != 0));
            wazir::World::from_mask(shape, blocks.map(flags))
        } else {
            let costs = |bytes: PyBackedBytes| {
                Vec::from_iter(bytes.as_chunks().0.iter().copied().map(f64::from_ne_bytes))
            };
            wazir::World::from_costs(shape, blocks.flat_map(costs))
        };
        let world = world.map_err(|error| raised.unwrap_or_else(|| exception(py, &error)))?;
        let axes = sides.len();
        let sides = shape.extent().unwrap_or_default().map(|side| side as u32);
        Ok(Self { now: Mutex::new(Arc::new(world)), layout: Layout { sides, axes } })
    }

    fn cost(&self, index: Index) -> f64 {
        self.lock().tile(cell(&index)).and_then(Tile::cost).unwrap_or(f64::INFINITY)
    }

    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        let world = self.now();
        self.layout.floats(py, |cell| world.tile(cell)?.cost())
    }

    /// The costs of the cells at these `places` in reading order. Both are the bytes of arrays.
    fn costs_at<'py>(&self, py: Python<'py>, places: &[u8]) -> Bound<'py, PyByteArray> {
        let world = self.now();
        let cost = |cell| world.tile(cell).and_then(Tile::cost).unwrap_or(f64::INFINITY);
        let costs = self.layout.cells_at(places).flat_map(|cell| cost(cell).to_ne_bytes());
        PyByteArray::new(py, &Vec::from_iter(costs))
    }

    fn set(&self, py: Python, index: Index, cost: f64) -> PyResult<()> {
        let done =
            tile(cost).and_then(|tile| Arc::make_mut(&mut self.lock()).set(cell(&index), tile));
        done.map_err(|error| exception(py, &error))
    }

    /// The reverse of `costs_at`. If any cost is refused, no cell changes.
    fn set_all(&self, py: Python, places: &[u8], costs: &[u8]) -> PyResult<()> {
        let tiles = costs.as_chunks().0.iter().map(|&cost| tile(f64::from_ne_bytes(cost)));
        let done = tiles.collect::<wazir::Result<Vec<_>>>().and_then(|tiles| {
            let mut now = self.lock();
            let world = Arc::make_mut(&mut now);
            self.layout
                .cells_at(places)
                .zip(tiles)
                .try_for_each(|(cell, tile)| world.set(cell, tile))
        });
        done.map_err(|error| exception(py, &error))
    }

    /// Makes it the same as `other`, which has its shape.
    fn replace(&self, other: &Self) {
        let new = other.now();
        *self.lock() = new;
    }
}
