//! The files that commands read.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::args::MoverFlags;
use super::console::warn;
use crate::base::{Error, Result};
use crate::config::{Overrides, Plan, Replacement};
use crate::registry::{FoundProblem, Registry};
use crate::run::Scenario;
use crate::text::Source;

const MAP_EXTENSIONS: [&str; 19] = [
    "txt", "map", "csv", "tsv", "json", "fen", "yaml", "yml", "tmx", "tmj", "npy", "asc", "epd",
    "png", "bmp", "pbm", "pgm", "ppm", "pnm",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FileKind {
    Config,
    Map,
    Scenario,
    /// A judge's input, or the output for one.
    Case,
    /// The name does not say.
    Unknown,
}

impl FileKind {
    pub(super) fn of(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("toml") => Self::Config,
            Some("scen") => Self::Scenario,
            Some("in" | "out" | "ans") => Self::Case,
            Some(extension) if MAP_EXTENSIONS.contains(&extension) => Self::Map,
            _ => Self::Unknown,
        }
    }
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}

/// What `run` and `compare` work on.
pub(super) enum Subject {
    Plan(Plan),
    Scenario(Scenario),
}

impl Subject {
    pub(super) fn load(
        registry: &Registry,
        path: &Path,
        mover: &MoverFlags,
        lets: &[Replacement],
    ) -> Result<Self> {
        let [piece, from, to] = [&mover.piece, &mover.from, &mover.to].map(Option::as_deref);
        let all_lets = &[registry.overrides().lets, lets].concat();
        let overrides = Overrides { piece, from, to, lets: all_lets, ..registry.overrides() };
        let name = path.display();
        let plan = match (FileKind::of(path), piece) {
            _ if path.is_dir() => Err(Error::new(format!("{name} is a folder"))
                .help("if it holds a problem, use `wazir solve`")),
            (FileKind::Scenario, _) => {
                Self::refuse_flags(mover, lets)?;
                return Scenario::load(path, piece).map(Self::Scenario);
            }
            (FileKind::Map | FileKind::Case | FileKind::Unknown, Some(_)) => {
                Plan::of_map(path, "path", &registry.plugins, &overrides)
            }
            (FileKind::Map, None) => {
                let message =
                    format!("{name} looks like a bare map, which does not say what moves");
                Err(Error::new(message).help("add `--piece king`, or another"))
            }
            (FileKind::Config, _) | (FileKind::Case | FileKind::Unknown, None) => {
                Plan::compile(Source::read(path)?, &registry.plugins, &overrides)
                    .map_err(|error| unless_case(path, None, error))
            }
        }?;
        plan.warnings().iter().for_each(warn);
        Ok(Self::Plan(plan))
    }

    pub(super) fn plan(self) -> Result<Plan> {
        match self {
            Self::Plan(plan) => Ok(plan),
            Self::Scenario(_) => Err(Error::new("expected a config, found a scenario")),
        }
    }

    /// Refuses the flags that mean nothing for a scenario.
    pub(super) fn refuse_flags(mover: &MoverFlags, lets: &[Replacement]) -> Result<()> {
        if !lets.is_empty() {
            return Err(Error::new("a scenario has no [let], so it has no value to replace"));
        }
        if mover.from.is_some() || mover.to.is_some() {
            let message = "a scenario's rows have their own ends, so it takes no --from or --to";
            return Err(Error::new(message));
        }
        Ok(())
    }

    /// The files that were read, which no output may replace.
    pub(super) fn files(&self, path: &Path) -> Vec<PathBuf> {
        let others: Vec<_> = match self {
            Self::Plan(plan) => plan.files().into(),
            Self::Scenario(scenario) => scenario.files().collect(),
        };
        others.into_iter().chain([path.into()]).collect()
    }
}

/// `error`, which came of reading `path` as a config; or a better one, if that is a Sokoban file or a case
/// of some `problem`.
pub(super) fn unless_case(path: &Path, problem: Option<&Path>, error: Error) -> Error {
    if has_extension(path, &["xsb", "sok"]) {
        let message = format!("{} holds Sokoban levels, and is no config", path.display());
        return Error::new(message).help(
            "name it as `file` under [board], in a config whose query has `ask = \"path\"`, `movers = \"@\"`, \
             `pushes = \"$\"` and `target = { \"$\" = \".\" }`",
        );
    }
    if FileKind::of(path) != FileKind::Case {
        return error;
    }
    let problem = problem.unwrap_or(Path::new("PROBLEM")).display();
    let input = path.with_extension("in");
    let what = if input == path { "input" } else { "output" };
    Error::new(format!("{} is a judge's {what}, and no config", path.display())).help(format!(
        "run `wazir solve {problem} {}`, or `wazir test {problem}` for all its stored cases",
        input.display()
    ))
}

/// A judge's input: the file, or else stdin.
pub(super) fn open_input(path: Option<&Path>) -> Result<Box<dyn Read>> {
    let Some(path) = path.filter(|&path| path != "-") else {
        return Ok(Box::new(io::stdin().lock()));
    };
    let file =
        if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
    let unread = |error| Error::from(error).context(format_args!("cannot read {}", path.display()));
    Ok(Box::new(file.map_err(unread)?))
}

/// The problem with this name, file or folder. Its warnings are shown.
pub(super) fn open_problem(
    registry: &Registry,
    name: &str,
    lets: &[Replacement],
) -> Result<FoundProblem> {
    let found = registry.find_problem(name, lets)?;
    found.plan().into_iter().flat_map(Plan::warnings).for_each(warn);
    Ok(found)
}
