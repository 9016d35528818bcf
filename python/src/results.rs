//! What a mover has found. Its cells become Python objects only when they are asked for.

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyTuple};
use wazir::{Answer, svg};

use crate::call::call;
use crate::world::{Index, Layout, World, cell};

type Cells<'py> = PyResult<Vec<Bound<'py, PyTuple>>>;

#[pyclass(frozen, module = "wazir._native")]
pub(crate) struct Path {
    pub(crate) answer: Answer,
    pub(crate) layout: Layout,
}

#[pymethods]
impl Path {
    fn status(&self) -> &'static str {
        self.answer.status().name()
    }

    fn cost(&self) -> f64 {
        self.answer.cost().unwrap_or(f64::INFINITY)
    }

    fn cells<'py>(&self, py: Python<'py>) -> Cells<'py> {
        self.layout.tuples(py, self.answer.cells())
    }

    fn svg(&self, py: Python, world: &World) -> PyResult<String> {
        call(py, || svg::answer(&world.now(), &self.answer))
    }
}

#[pyclass(frozen, module = "wazir._native")]
pub(crate) struct Range {
    pub(crate) range: wazir::Range,
    pub(crate) layout: Layout,
}

#[pymethods]
impl Range {
    fn cells<'py>(&self, py: Python<'py>) -> Cells<'py> {
        self.layout.tuples(py, self.range.cells())
    }

    fn distance(&self, index: Index) -> f64 {
        self.range.distance(cell(&index)).unwrap_or(f64::INFINITY)
    }

    fn path_to<'py>(&self, py: Python<'py>, index: Index) -> Cells<'py> {
        self.layout.tuples(py, self.range.path_to(cell(&index)).unwrap_or_default())
    }

    fn svg(&self, py: Python, world: &World) -> PyResult<String> {
        call(py, || svg::range(&world.now(), &self.range))
    }
}

#[pyclass(frozen, module = "wazir._native")]
pub(crate) struct FlowField {
    pub(crate) field: wazir::FlowField,
    pub(crate) layout: Layout,
}

#[pymethods]
impl FlowField {
    fn distance(&self, index: Index) -> f64 {
        self.field.distance(cell(&index)).unwrap_or(f64::INFINITY)
    }

    fn distances<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        self.layout.floats(py, |cell| self.field.distance(cell))
    }

    fn next<'py>(&self, py: Python<'py>, index: Index) -> PyResult<Option<Bound<'py, PyTuple>>> {
        self.field.next(cell(&index)).map(|next| self.layout.tuple(py, next)).transpose()
    }

    fn svg(&self, py: Python, world: &World) -> PyResult<String> {
        call(py, || svg::flow_field(&world.now(), &self.field))
    }
}

#[pyclass(frozen, module = "wazir._native")]
pub(crate) struct Regions(pub(crate) wazir::Regions);

fn bytes_of<'py>(py: Python<'py>, numbers: &[u32]) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, size_of_val(numbers), |bytes| {
        let each = bytes.as_chunks_mut().0.iter_mut().zip(numbers);
        each.for_each(|(bytes, number)| *bytes = number.to_ne_bytes());
        Ok(())
    })
}

#[pymethods]
impl Regions {
    fn count(&self) -> usize {
        self.0.count()
    }

    /// The bytes of an array.
    fn sizes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        bytes_of(py, &py.detach(|| self.0.sizes()))
    }

    /// The bytes of an array, for `len` cells in reading order.
    fn labels<'py>(
        &self,
        py: Python<'py>,
        first: usize,
        len: usize,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let mut labels = vec![0; len];
        self.0.fill_labels(first, &mut labels);
        bytes_of(py, &labels)
    }

    fn svg(&self, py: Python, world: &World) -> PyResult<String> {
        call(py, || wazir::svg::regions(&world.now(), &self.0))
    }
}
