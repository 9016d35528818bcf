//! Finds a problem by its name, file or folder, and solves it.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;

use super::{Registered, Registry};
use crate::base::{Error, Result, files};
use crate::config::{Overrides, Plan, Replacement};
use crate::run::{Maker, Planned, Solving};
use crate::strategy::Named;
use crate::text::{Source, lookup};

/// What [`Registry::solve`] has to say once every case is answered.
#[derive(Debug)]
#[non_exhaustive]
pub struct Solved {
    /// What is lawful but may not be meant, such as a key with no effect.
    pub warnings: Vec<Error>,
}

impl Registry {
    /// Reads a judge's input and writes its output, on one thread, as `wazir solve` does.
    /// `problem` is a registered name, a problem's file or its folder.
    ///
    /// # Errors
    /// If the problem or its input has a mistake. The cases before that are still written.
    pub fn solve(&self, problem: &str, input: impl Read, output: impl Write) -> Result<Solved> {
        match self.find_problem(problem, &[])? {
            FoundProblem::Planned(plan, _) => plan.solve(input, output),
            FoundProblem::Coded(maker) => solve(&maker, &self.plugins.strategies, input, output),
        }
    }

    /// Whether a problem is registered under this `name`.
    pub(crate) fn has_problem(&self, name: &Path) -> bool {
        self.problems.iter().any(|(known, _)| name == Path::new(known))
    }

    /// The problem in the file or folder `name`, or else registered under it.
    pub(crate) fn find_problem(&self, name: &str, lets: &[Replacement]) -> Result<FoundProblem> {
        let lets = &[&self.lets, lets].concat();
        let compile =
            |source| Plan::compile(source, &self.plugins, &Overrides { lets, ..self.overrides() });
        let path = Path::new(name);
        let file = if path.is_dir() { path.join("problem.toml") } else { path.into() };
        // A program built from one of these problems may well sit here under the same name.
        let is_file =
            files::exists(&file) && (file.extension().is_some() || !self.has_problem(path));
        if is_file || name.contains(['/', '\\', '.']) {
            return Ok(FoundProblem::Planned(compile(Source::read(&file)?)?, Stored::Beside(file)));
        }
        Ok(match lookup("problem", name, &self.problems)? {
            Registered::Coded(..) if !lets.is_empty() => {
                return Err(Error::new("this problem is written in Rust, so it has no [let]"));
            }
            Registered::Coded(_, maker) => FoundProblem::Coded(Arc::clone(maker)),
            Registered::Bundled(bundled) => {
                let source =
                    Source::of(&format!("problems/{}/problem.toml", bundled.name), bundled.config)?;
                FoundProblem::Planned(compile(source)?, Stored::Bundled(bundled.cases))
            }
        })
    }
}

impl Plan {
    /// Reads a judge's input and writes its output, as [`Registry::solve`] does.
    ///
    /// # Errors
    /// If the config has no `[input]`, or the input has a mistake. The cases before that are still
    /// written.
    pub fn solve(&self, input: impl Read, output: impl Write) -> Result<Solved> {
        let solved = solve(&Planned::maker(self, false)?, &self.0.strategies, input, output)?;
        Ok(Solved { warnings: [self.warnings(), &solved.warnings].concat() })
    }
}

fn solve(
    maker: &Maker,
    strategies: &[Named],
    input: impl Read,
    mut output: impl Write,
) -> Result<Solved> {
    let solving = Solving { maker, strategies, strategy: None, threads: Some(1) };
    solving.run(input, &mut output, None).map(|warnings| Solved { warnings })
}

/// A problem, however it was named.
pub(crate) enum FoundProblem {
    Planned(Plan, Stored),
    Coded(Maker),
}

/// Where a problem's cases are.
pub(crate) enum Stored {
    Bundled(&'static [(&'static str, &'static [u8])]),
    /// In the folder `cases` beside this file.
    Beside(std::path::PathBuf),
}

impl FoundProblem {
    pub(crate) fn plan(&self) -> Option<&Plan> {
        if let Self::Planned(plan, _) = self { Some(plan) } else { None }
    }

    /// As for a [plan](Plan::searching_asks). A problem in Rust looks for paths.
    pub(crate) fn searching_asks(&self) -> Vec<&'static str> {
        self.plan().map_or_else(|| vec!["path"], Plan::searching_asks)
    }

    /// The plan, for a command that needs the grammar of the input.
    pub(crate) fn grammar(&self) -> Result<&Plan> {
        self.plan().ok_or_else(|| {
            Error::new("this problem is written in Rust, so the form of its input is unknown")
                .help("only `solve`, `test` and `judge` can work without `read`")
        })
    }

    /// With `draw`, the answers keep what a picture needs.
    pub(crate) fn maker(&self, draw: bool) -> Result<Maker> {
        match self {
            Self::Planned(plan, _) => Planned::maker(plan, draw),
            Self::Coded(maker) => Ok(Arc::clone(maker)),
        }
    }
}
