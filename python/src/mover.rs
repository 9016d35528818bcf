//! A piece with its options and its buffers, and the questions that it asks of a world.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use wazir::{Piece, Registry, Side};

use crate::call::{call, exception};
use crate::results::{FlowField, Path, Range, Regions};
use crate::world::{Index, World, cell, cells, tile};

/// What an error calls the text of a piece that was given as a dict.
const DEFINITION: &str = "Piece";

/// The attributes of a Python `Piece`.
#[derive(FromPyObject)]
struct PieceSpec {
    #[pyo3(attribute("_name"))]
    name: String,
    library: Option<String>,
    /// A library that defines the piece, if that was given as a dict.
    #[pyo3(attribute("_definition"))]
    definition: Option<String>,
    #[pyo3(attribute("_size"))]
    size: Option<(u32, u32)>,
    side: String,
    #[pyo3(attribute("_terrain"))]
    terrain: Vec<(f64, f64)>,
}

/// The attributes of a Python `Options`.
#[derive(FromPyObject)]
struct Options {
    strategy: String,
    near: u64,
    closest: bool,
    limit: Option<u64>,
}

/// Only one thread at a time may use it.
#[pyclass(module = "wazir._native")]
pub(crate) struct Mover(wazir::Mover);

fn mover(spec: &PieceSpec, options: &Options) -> wazir::Result<wazir::Mover> {
    let registry = Registry::standard();
    let piece = match (spec.definition.clone(), &spec.library) {
        (Some(text), _) => {
            let read = move |path: &std::path::Path| {
                if path == DEFINITION {
                    Some(text.clone().into())
                } else {
                    std::fs::read(path).ok()
                }
            };
            wazir::with_files(read, || registry.piece(DEFINITION, &spec.name))?
        }
        (None, Some(library)) => registry.piece(library, &spec.name)?,
        (None, None) => Piece::named(&spec.name)?,
    };
    let mut mover = wazir::Mover::new(&piece)
        .side(if spec.side == "black" { Side::Black } else { Side::White })
        .with_finder(registry.finder(&options.strategy)?)
        .near(options.near)
        .closest(options.closest);
    if let Some((rows, cols)) = spec.size {
        mover = mover.size(rows, cols)?;
    }
    for &(cost, own) in &spec.terrain {
        mover = mover.terrain(tile(cost)?, tile(own)?);
    }
    if let Some(cells) = options.limit {
        mover = mover.limit(cells);
    }
    Ok(mover)
}

#[pymethods]
impl Mover {
    #[new]
    fn new(py: Python, piece: PieceSpec, options: Options) -> PyResult<Self> {
        mover(&piece, &options).map(Self).map_err(|error| exception(py, &error))
    }

    fn path(
        &mut self,
        py: Python,
        world: &World,
        starts: Vec<Index>,
        goals: Vec<Index>,
    ) -> PyResult<Path> {
        let answer =
            call(py, || self.0.path_between(&world.now(), &cells(&starts), &cells(&goals)))?;
        Ok(Path { answer, layout: world.layout })
    }

    fn paths(
        &mut self,
        py: Python,
        world: &World,
        pairs: Vec<(Index, Index)>,
    ) -> PyResult<Vec<Path>> {
        let pairs = Vec::from_iter(pairs.iter().map(|(start, goal)| (cell(start), cell(goal))));
        let answers = call(py, || self.0.paths(&world.now(), &pairs))?;
        Ok(answers.into_iter().map(|answer| Path { answer, layout: world.layout }).collect())
    }

    fn distances<'py>(
        &mut self,
        py: Python<'py>,
        world: &World,
        starts: Vec<Index>,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let answer = call(py, || self.0.distances(&world.now(), &cells(&starts)))?;
        world.layout.floats(py, |cell| answer.distance(cell))
    }

    fn distances_after<'py>(
        &mut self,
        py: Python<'py>,
        world: &World,
        starts: Vec<(Index, f64)>,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let starts = Vec::from_iter(starts.iter().map(|(index, cost)| (cell(index), *cost)));
        let answer = call(py, || self.0.distances_after(&world.now(), &starts))?;
        world.layout.floats(py, |cell| answer.distance(cell))
    }

    fn reach(&mut self, py: Python, world: &World, start: Index, within: f64) -> PyResult<Range> {
        let range = call(py, || self.0.reach(&world.now(), cell(&start), within))?;
        Ok(Range { range, layout: world.layout })
    }

    fn regions(&mut self, py: Python, world: &World) -> PyResult<Regions> {
        call(py, || self.0.regions(&world.now())).map(Regions)
    }

    fn toward(&mut self, py: Python, world: &World, goals: Vec<Index>) -> PyResult<FlowField> {
        let field = call(py, || self.0.toward(&world.now(), &cells(&goals)))?;
        Ok(FlowField { field, layout: world.layout })
    }
}
