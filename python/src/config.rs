//! Configs, problems and comparisons. Their results cross as JSON, whose fields are a promise already.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;
use serde_json::json;
use wazir::compare::Race;
use wazir::{Answer, Solved};

use crate::call::{call, warn};
use crate::estimate::estimate;

/// The strategies, the runs, and the budget in seconds.
type Settings = (Vec<String>, u32, f64);

/// It reads configs, with any values and any estimate in place of their own.
#[pyclass(frozen, module = "wazir._native")]
pub(crate) struct Registry(wazir::Registry);

#[pymethods]
impl Registry {
    /// Each value is in TOML.
    #[new]
    fn new(lets: Vec<(String, String)>, function: Option<Py<PyAny>>) -> Self {
        let mut registry = wazir::Registry::standard();
        for (name, value) in &lets {
            registry = registry.set(name, value);
        }
        if let Some(function) = function {
            registry = registry.estimate(estimate(function));
        }
        Self(registry)
    }

    fn load(&self, py: Python, path: PathBuf) -> PyResult<Plan> {
        call(py, || self.0.load(path)).map(Plan)
    }

    fn parse(&self, py: Python, text: &str) -> PyResult<Plan> {
        call(py, || self.0.parse(text)).map(Plan)
    }

    fn parse_with_map(&self, py: Python, text: &str, map: &[u8]) -> PyResult<Plan> {
        call(py, || self.0.parse_with_map(text, map)).map(Plan)
    }

    /// Solves the problem with this name, file or folder.
    fn solve(&self, py: Python, problem: &str, input: &[u8]) -> PyResult<String> {
        output_of(py, |output| self.0.solve(problem, input, output))
    }

    /// With an `input`, the plan is a problem's.
    fn compare(
        &self,
        py: Python,
        plan: &Plan,
        input: Option<&[u8]>,
        settings: Settings,
    ) -> PyResult<Comparison> {
        warn(py, plan.0.warnings())?;
        self.race(py, settings, |race| match input {
            Some(input) => race.cases(&plan.0, input),
            None => race.plan(&plan.0),
        })
    }

    fn compare_problem(
        &self,
        py: Python,
        problem: &str,
        input: &[u8],
        settings: Settings,
    ) -> PyResult<Comparison> {
        self.race(py, settings, |race| race.problem(problem, input))
    }

    fn compare_scenarios(
        &self,
        py: Python,
        paths: Vec<PathBuf>,
        piece: Option<&str>,
        settings: Settings,
    ) -> PyResult<Comparison> {
        self.race(py, settings, |race| match piece {
            Some(piece) => race.piece(piece).scenarios(&paths),
            None => race.scenarios(&paths),
        })
    }
}

impl Registry {
    fn race(
        &self,
        py: Python,
        (strategies, runs, seconds): Settings,
        start: impl FnOnce(Race) -> wazir::Result<wazir::compare::Comparison> + Send,
    ) -> PyResult<Comparison> {
        let budget = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        let all = call(py, || {
            start(Race::new(&self.0).strategies(strategies).runs(runs).budget(budget))
        })?;
        warn(py, all.skipped.iter().map(|(_, error)| error))?;
        Ok(Comparison { all, registry: self.0.clone() })
    }
}

/// A config that has been read and checked.
#[pyclass(frozen, module = "wazir._native")]
pub(crate) struct Plan(wazir::Plan);

#[pymethods]
impl Plan {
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
}

#[pyclass(frozen, module = "wazir._native")]
pub(crate) struct Comparison {
    all: wazir::compare::Comparison,
    registry: wazir::Registry,
}

#[pymethods]
impl Comparison {
    /// Its totals, its records and its notes.
    fn json(&self) -> String {
        json!({"totals": self.all, "records": self.all.records, "notes": self.all.notes})
            .to_string()
    }

    fn report(&self, py: Python) -> PyResult<String> {
        call(py, || self.all.report(&self.registry))
    }
}

fn output_of(
    py: Python,
    solve: impl FnOnce(&mut Vec<u8>) -> wazir::Result<Solved> + Send,
) -> PyResult<String> {
    let mut output = Vec::new();
    warn(py, &call(py, || solve(&mut output))?.warnings)?;
    Ok(String::from_utf8_lossy(&output).into_owned())
}
