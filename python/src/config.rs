//! Configs, problems and comparisons. Their results cross as JSON, whose fields are a promise already.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;
use serde_json::json;
use wazir::compare::{Comparison, Race};
use wazir::{Answer, Registry, Solved};

use crate::call::{call, warn};

/// The strategies, the runs, and the budget in seconds.
type Settings = (Vec<String>, u32, f64);

/// A config that has been read and checked.
#[pyclass(frozen, module = "wazir._native")]
pub(crate) struct Plan(wazir::Plan);

#[pymethods]
impl Plan {
    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<Self> {
        call(py, || Registry::standard().load(path)).map(Self)
    }

    #[staticmethod]
    fn parse(py: Python, text: &str) -> PyResult<Self> {
        call(py, || Registry::standard().parse(text)).map(Self)
    }

    #[staticmethod]
    fn parse_with_map(py: Python, text: &str, map: &[u8]) -> PyResult<Self> {
        call(py, || Registry::standard().parse_with_map(text, map)).map(Self)
    }

    /// Each answer as JSON, and its graph for Graphviz.
    fn run(&self, py: Python) -> PyResult<Vec<(String, Option<String>)>> {
        warn(py, self.0.warnings())?;
        let answers = call(py, || self.0.run())?;
        warn(py, answers.iter().filter_map(Answer::warning))?;
        let written = |answer: &Answer| {
            let json = serde_json::to_string(answer).map_err(io::Error::from)?;
            Ok((json, answer.dot().map(String::from)))
        };
        call(py, || answers.iter().map(written).collect())
    }

    fn svg(&self, py: Python, queries: Vec<usize>) -> PyResult<String> {
        call(py, || wazir::svg::queries(&self.0, &queries))
    }

    fn solve(&self, py: Python, input: &[u8]) -> PyResult<String> {
        output_of(py, |output| self.0.solve(input, output))
    }

    fn compare(&self, py: Python, settings: Settings) -> PyResult<String> {
        warn(py, self.0.warnings())?;
        race(py, settings, |race| race.plan(&self.0))
    }
}

/// Solves the problem with this name, file or folder.
#[pyfunction]
pub(crate) fn solve(py: Python, problem: &str, input: &[u8]) -> PyResult<String> {
    output_of(py, |output| Registry::standard().solve(problem, input, output))
}

#[pyfunction]
pub(crate) fn compare_problem(
    py: Python,
    problem: &str,
    input: &[u8],
    settings: Settings,
) -> PyResult<String> {
    race(py, settings, |race| race.problem(problem, input))
}

#[pyfunction]
pub(crate) fn compare_scenarios(
    py: Python,
    paths: Vec<PathBuf>,
    piece: Option<&str>,
    settings: Settings,
) -> PyResult<String> {
    race(py, settings, |race| piece.into_iter().fold(race, Race::piece).scenarios(&paths))
}

fn output_of(
    py: Python,
    solve: impl FnOnce(&mut Vec<u8>) -> wazir::Result<Solved> + Send,
) -> PyResult<String> {
    let mut output = Vec::new();
    warn(py, &call(py, || solve(&mut output))?.warnings)?;
    Ok(String::from_utf8_lossy(&output).into_owned())
}

/// The comparison's JSON, with its records and its notes.
fn race(
    py: Python,
    (strategies, runs, seconds): Settings,
    start: impl FnOnce(Race) -> wazir::Result<Comparison> + Send,
) -> PyResult<String> {
    let budget = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    let (json, skipped) = call(py, || {
        let registry = Registry::standard();
        let all = start(Race::new(&registry).strategies(strategies).runs(runs).budget(budget))?;
        let json = json!({"totals": all, "records": all.records, "notes": all.notes});
        Ok((json.to_string(), all.skipped))
    })?;
    warn(py, skipped.iter().map(|(_, error)| error))?;
    Ok(json)
}
