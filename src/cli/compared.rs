//! What `wazir compare` races strategies on.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::args::Compare;
use super::files::{FileKind, Subject, open_problem};
use crate::base::{Error, Result};
use crate::compare::{Comparison, Race, scenario_files};
use crate::config::{Plan, Replacement};
use crate::registry::{FoundProblem, Registry, Stored};
use crate::run::Scenario;

pub(super) enum Compared {
    Config(Plan),
    /// Each file's name and its plan, or why it has none.
    Configs(Vec<(String, Result<Plan>)>),
    Problem(FoundProblem),
    Scenarios(Vec<PathBuf>),
}

fn holds_scenarios(path: &Path) -> bool {
    let is_scenario = FileKind::of(path) == FileKind::Scenario;
    if path.is_dir() { !path.join("problem.toml").exists() } else { is_scenario }
}

impl Compared {
    /// One for each value of `--vary`, or else just one.
    pub(super) fn for_each_value(registry: &Registry, args: &Compare) -> Result<Vec<Self>> {
        let Some((name, values)) = &args.vary else {
            return Ok(vec![Self::load(registry, args, &args.lets.set)?]);
        };
        if args.lets.set.iter().any(|(set, _)| set == name) {
            return Err(Error::new(format!("`{name}` is both set and varied"))
                .help("leave it out of --set"));
        }
        let lets = |value: &String| [&args.lets.set[..], &[(name.clone(), value.clone())]].concat();
        values.iter().map(|value| Self::load(registry, args, &lets(value))).collect()
    }

    fn load(
        registry: &Registry,
        Compare { file, more, mover, .. }: &Compare,
        lets: &[Replacement],
    ) -> Result<Self> {
        let name = file.to_string_lossy();
        let is_problem = file.is_dir()
            || registry.has_problem(file) && mover.piece.is_none()
            || !file.is_file() && FileKind::of(file) == FileKind::Unknown;
        let work = if holds_scenarios(file) {
            Subject::refuse_flags(mover, lets)?;
            Self::Scenarios([file].into_iter().chain(more).cloned().collect())
        } else if is_problem {
            if [&mover.piece, &mover.from, &mover.to].iter().any(|flag| flag.is_some()) {
                let error =
                    Error::new("a problem's name or folder takes no --piece, --from or --to");
                return Err(error.help("name its problem.toml, to replace those keys"));
            }
            Self::Problem(open_problem(registry, &name, lets)?)
        } else {
            let load = |file| Subject::load(registry, file, mover, lets);
            match load(file) {
                Ok(Subject::Plan(plan)) if plan.is_problem() => {
                    Self::Problem(FoundProblem::Planned(plan, Stored::Beside(file.clone())))
                }
                Ok(Subject::Scenario(_)) => Self::Scenarios(vec![file.clone()]),
                first if more.is_empty() => Self::Config(first?.plan()?),
                first => {
                    let subjects = [first].into_iter().chain(more.iter().map(|file| load(file)));
                    let names =
                        [file].into_iter().chain(more).map(|file| file.display().to_string());
                    Self::Configs(names.zip(subjects.map(|subject| subject?.plan())).collect())
                }
            }
        };
        let is_config = |path: &&PathBuf| {
            FileKind::of(path) == FileKind::Config
                || mover.piece.is_some() && !holds_scenarios(path)
        };
        let stray = match work {
            Self::Config(_) | Self::Configs(_) => more.iter().find(|path| !is_config(path)),
            Self::Problem(_) => more.get(1),
            Self::Scenarios(_) => more.iter().find(|path| !holds_scenarios(path)),
        };
        let Some(stray) = stray else { return Ok(work) };
        Err(Error::new(format!("{} cannot follow {name}", stray.display()))
            .help("a problem takes one INPUT, configs more configs, and scenarios more scenarios"))
    }

    /// Only a problem reads the `input`.
    pub(super) fn race(
        &self,
        race: Race,
        args: &Compare,
        input: &mut dyn Read,
    ) -> Result<Comparison> {
        match self {
            Self::Config(plan) => race.plan(plan),
            Self::Configs(plans) => race.plans(plans),
            Self::Problem(found) => race.found(&args.file.to_string_lossy(), found, input),
            Self::Scenarios(paths) => match &args.mover.piece {
                Some(piece) => race.piece(piece).scenarios(paths),
                None => race.scenarios(paths),
            },
        }
    }

    /// The files that are read, which no output may replace.
    pub(super) fn files(&self, args: &Compare) -> Result<Vec<PathBuf>> {
        let named = match self {
            Self::Config(plan) => plan.files().into(),
            Self::Configs(plans) => {
                plans.iter().flat_map(|(_, plan)| plan).flat_map(Plan::files).cloned().collect()
            }
            Self::Problem(FoundProblem::Coded(_)) => Vec::new(),
            Self::Problem(FoundProblem::Planned(plan, _)) => {
                [plan.files(), &[plan.name().into()]].concat()
            }
            Self::Scenarios(paths) => {
                scenario_files(paths)?.iter().flat_map(|file| Scenario::named_files(file)).collect()
            }
        };
        Ok([named, vec![args.file.clone()], args.more.clone()].concat())
    }
}
