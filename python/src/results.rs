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
