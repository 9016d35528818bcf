//! `wazir compare`: races strategies, and checks their answers.

use indicatif::{ProgressBar, ProgressStyle};

use super::args::{Compare, TableFormat};
use super::console::{Exit, print, remark};
use super::files::{FileKind, Subject, open_input};
use super::pending::Pending;
use crate::compare::{Comparison, Race, Workload};
use crate::config::Plan;
use crate::error::{Error, Result};
use crate::limits::FILE_BYTES;
use crate::registry::{Found, Registry};
use crate::render;
use crate::strategy::Finder;
use crate::text::decode;

pub(super) fn compare(registry: &Registry, args: &Compare) -> Result<Exit> {
    let mut strategies = Vec::new();
    for name in args
        .strategies
        .iter()
        .map(|name| name.trim())
        .chain(registry.strategies().filter(|_| args.strategies.is_empty()))
    {
        let name = registry.finder(name)?.name().to_owned();
        strategies.extend((!strategies.contains(&name)).then_some(name));
    }
    let (workload, inputs) = load(registry, args)?;
    let report = args.report.as_deref().map(|path| Pending::open(path, &inputs)).transpose()?;
    let race = Race {
        registry,
        workload: &workload,
        runs: args.runs.get(),
        budget: args.budget,
        strategies,
    };

    // The bar draws only on a terminal.
    let bar = ProgressBar::new(race.strategies.len() as u64);
    bar.set_style(
        ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar()),
    );
    let comparison = race.run(|name| {
        bar.set_message(name.to_owned());
        bar.inc(1);
    });
    bar.finish_and_clear();
    let comparison = comparison?;

    print(&match args.format {
        TableFormat::Text => render::comparison_text(&comparison),
        TableFormat::Json => {
            format!("{}\n", serde_json::to_string(&comparison).map_err(std::io::Error::from)?)
        }
        TableFormat::Csv => render::comparison_csv(&comparison)?,
        TableFormat::Markdown => render::comparison_markdown(&comparison),
    })?;
    if matches!(args.format, TableFormat::Json | TableFormat::Csv) {
        comparison.notes.iter().for_each(|note| remark(note));
    }
    report.map_or(Ok(()), |file| file.write(&page(&race, &comparison)?))?;
    Ok(if comparison.is_sound() { Exit::Answered } else { Exit::WrongAnswer })
}

/// The workload, and the files that it was read from.
fn load(registry: &Registry, args: &Compare) -> Result<(Workload, Vec<std::path::PathBuf>)> {
    let name = args.file.to_string_lossy();
    let mut inputs: Vec<_> = args.input.iter().cloned().collect();
    let found = if args.file.is_dir()
        || !args.file.is_file() && FileKind::of(&args.file) == FileKind::Unknown
    {
        registry.find_problem(&name)?
    } else {
        let subject = Subject::load(registry, &args.file, &args.mover)?;
        inputs.extend(subject.files(&args.file));
        match subject {
            Subject::Plan(plan) if plan.is_problem() => {
                Found::Planned(plan, crate::registry::Stored::Beside(args.file.clone()))
            }
            _ if args.input.is_some() => {
                return Err(Error::new(format!("{name} reads no input"))
                    .help("only a problem takes an INPUT"));
            }
            Subject::Plan(plan) => {
                require_search(&plan)?;
                return Ok((
                    Workload::of_config(plan.title().unwrap_or(&name).into(), plan),
                    inputs,
                ));
            }
            Subject::Scenario(scenario) => return Ok((Workload::of_scenario(scenario), inputs)),
        }
    };
    inputs.extend(found.plan().into_iter().flat_map(|plan| plan.files()).cloned());
    found.plan().map_or(Ok(()), require_search)?;
    let title = found.plan().and_then(|plan| plan.title()).unwrap_or(&name).into();
    let input = decode("the input", open_input(args.input.as_deref())?, FILE_BYTES)?;
    Ok((Workload::of_problem(title, found.maker(false)?, found.maker(true)?, input)?, inputs))
}

fn require_search(plan: &Plan) -> Result<()> {
    let unsearched = plan.queries().all(|(ask, ..)| !ask.searches());
    plan.queries().next().filter(|_| unsearched).map_or(Ok(()), |(ask, ..)| {
        let message =
            format!("there is nothing to compare: no strategy is involved in `{}`", ask.name());
        Err(Error::new(message).help("strategies serve `path`, `distances` and `routes`"))
    })
}

fn page(race: &Race, comparison: &Comparison) -> Result<String> {
    let (replays, mut page) = (race.replays(comparison)?, None);
    let mut finder = race.registry.finder(Finder::AUTO)?;
    race.workload.show(comparison.longest, &mut finder, |answer_view| {
        page = Some(render::report(comparison, Some((answer_view, &replays))))
    })?;
    Ok(page.unwrap_or_else(|| render::report(comparison, None)))
}
