//! `wazir compare`: races strategies, and checks their answers.

use std::path::{Path, PathBuf};

use super::args::{Compare, TableFormat};
use super::console::{Exit, print, remark, report};
use super::files::{FileKind, Subject, open_input, open_problem};
use super::output_kind::OutputKind;
use super::pending::Pending;
use super::progress::Progress;
use crate::base::{Error, Result, printable};
use crate::compare::{Comparison, Race, scenario_files};
use crate::config::Plan;
use crate::registry::{FoundProblem, Registry, Stored};
use crate::render;
use crate::run::Scenario;

/// What the strategies are compared on.
enum Compared {
    Config(Plan),
    Problem(FoundProblem),
    Scenarios(Vec<PathBuf>),
}

pub(super) fn compare(registry: &Registry, args: &Compare) -> Result<Exit> {
    if args.per_query && !matches!(args.format, TableFormat::Json | TableFormat::Csv) {
        return Err(Error::new("--per-query gives records for a program")
            .help("add `--format csv` or `--format json`"));
    }
    let work = Compared::load(registry, args)?;
    let open = |path| Pending::open(path, OutputKind::Report, &work.files(args)?);
    let page = args.report.as_deref().map(open).transpose()?;
    let comparison = race(registry, args, &work)?;

    let mut exit = if comparison.is_sound() { Exit::Answered } else { Exit::WrongAnswer };
    for (file, error) in &comparison.skipped {
        report(&error.clone().context(format_args!("{file} is left out")));
        exit = exit.max(Exit::BadInput);
    }
    if comparison.is_unanswered {
        exit = Exit::Limit;
    }
    print(&match args.format {
        TableFormat::Text => render::comparison_text(&comparison),
        TableFormat::Json if args.per_query => {
            comparison.records.iter().map(json_line).collect::<Result<_>>()?
        }
        TableFormat::Json => json_line(&comparison)?,
        TableFormat::Csv if args.per_query => render::records_csv(&comparison.records)?,
        TableFormat::Csv => render::comparison_csv(&comparison)?,
        TableFormat::Markdown => render::comparison_markdown(&comparison),
    })?;
    match args.format {
        _ if args.per_query => {
            render::comparison_notes(&comparison).iter().for_each(|note| remark(note))
        }
        TableFormat::Json | TableFormat::Csv => {
            comparison.notes.iter().for_each(|note| remark(&printable(note)))
        }
        TableFormat::Text | TableFormat::Markdown => {}
    }
    if let Some(page) = page {
        let replay = comparison.replay(registry, 5 * args.budget, |shown| {
            render::replay_section(&comparison, shown)
        })?;
        page.write(render::report(&comparison, &replay.unwrap_or_default()))?;
    }
    Ok(exit)
}

fn json_line(value: impl serde::Serialize) -> Result<String> {
    Ok(serde_json::to_string(&value).map_err(std::io::Error::from)? + "\n")
}

fn race(registry: &Registry, args: &Compare, work: &Compared) -> Result<Comparison> {
    let progress = Progress::new();
    let race =
        Race::new(registry).strategies(&args.strategies).runs(args.runs.get()).budget(args.budget);
    let race = race.progress(|done, now| progress.show(done, now));
    match work {
        Compared::Config(plan) => race.plan(plan),
        Compared::Problem(found) => open_input(args.more.first().map(PathBuf::as_path))
            .and_then(|input| race.found(&args.file.to_string_lossy(), found, input)),
        Compared::Scenarios(paths) => {
            args.mover.piece.iter().fold(race, |race, piece| race.piece(piece)).scenarios(paths)
        }
    }
}

fn holds_scenarios(path: &Path) -> bool {
    let is_scenario = FileKind::of(path) == FileKind::Scenario;
    if path.is_dir() { !path.join("problem.toml").exists() } else { is_scenario }
}

impl Compared {
    fn load(
        registry: &Registry,
        Compare { file, more, mover, lets, .. }: &Compare,
    ) -> Result<Self> {
        let name = file.to_string_lossy();
        let is_problem = file.is_dir()
            || registry.has_problem(file) && mover.piece.is_none()
            || !file.is_file() && FileKind::of(file) == FileKind::Unknown;
        let work = if holds_scenarios(file) {
            Subject::refuse_flags(mover, &lets.set)?;
            Self::Scenarios([file].into_iter().chain(more).cloned().collect())
        } else if is_problem {
            if [&mover.piece, &mover.from, &mover.to].iter().any(|flag| flag.is_some()) {
                let error =
                    Error::new("a problem's name or folder takes no --piece, --from or --to");
                return Err(error.help("name its problem.toml, to replace those keys"));
            }
            Self::Problem(open_problem(registry, &name, &lets.set)?)
        } else {
            match Subject::load(registry, file, mover, &lets.set)? {
                Subject::Plan(plan) if plan.is_problem() => {
                    Self::Problem(FoundProblem::Planned(plan, Stored::Beside(file.clone())))
                }
                Subject::Plan(plan) => Self::Config(plan),
                Subject::Scenario(_) => Self::Scenarios(vec![file.clone()]),
            }
        };
        let stray = match work {
            Self::Config(_) => more.first(),
            Self::Problem(_) => more.get(1),
            Self::Scenarios(_) => more.iter().find(|path| !holds_scenarios(path)),
        };
        let Some(stray) = stray else { return Ok(work) };
        Err(Error::new(format!("{} cannot follow {name}", stray.display())).help(
            "a problem takes one INPUT, and scenarios more scenarios; a config takes nothing",
        ))
    }

    /// The files that are read, which the report may not replace.
    fn files(&self, args: &Compare) -> Result<Vec<PathBuf>> {
        let named = match self {
            Self::Config(plan) => plan.files().into(),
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
