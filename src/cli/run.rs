//! `wazir run`: answers a config, a bare map or a scenario.

use std::io::Write;
use std::path::Path;
use std::sync::Mutex;

use super::answers::{answers_out, run_queries};
use super::args::{RunArgs, RunFormat};
use super::console::{Exit, remark, warn};
use super::files::Subject;
use super::output_kind::OutputKind;
use super::pending::Pending;
use super::progress::{Tally, show_searches};
use crate::base::{Error, Result};
use crate::registry::Registry;
use crate::render::Picture;
use crate::run::Scenario;
use crate::strategy::{Finder, Guarantee};

pub(super) fn run(registry: &Registry, args: &RunArgs) -> Result<Exit> {
    show_searches();
    let forced = args.engine.strategy.as_deref().map(|name| registry.finder(name)).transpose()?;
    let subject = Subject::load(registry, &args.file, &args.mover, &args.lets.set)?;
    let inputs = subject.files(&args.file);
    let open =
        |path: Option<&Path>, kind| path.map(|path| Pending::open(path, kind, &inputs)).transpose();
    let picture_file = open(args.picture.as_deref(), OutputKind::Picture)?;
    let mut picture = args.picture.as_deref().map(Picture::for_file);
    let canvas = picture.as_mut();
    let exit = match &subject {
        Subject::Plan(plan) => {
            let dots =
                plan.queries().iter().map(|spec| open(spec.dot.as_deref(), OutputKind::Graph));
            let dots = dots.collect::<Result<Vec<_>>>()?;
            Pending::check_distinct(dots.iter().flatten().chain(&picture_file))?;
            run_queries(plan, args, forced, dots, canvas)?
        }
        Subject::Scenario(scenario) => {
            let finder = forced.map_or_else(|| registry.finder(Finder::AUTO), Ok)?;
            run_scenario(scenario, args, finder, canvas)?
        }
    };
    if exit == Exit::Answered
        && let Some((file, picture)) = picture_file.zip(picture)
    {
        file.write(picture.finish()?)?;
    }
    Ok(exit)
}

fn run_scenario(
    scenario: &Scenario,
    args: &RunArgs,
    mut finder: Finder,
    picture: Option<&mut Picture>,
) -> Result<Exit> {
    finder.choice.reasons = args.engine.verbose.then(String::new);
    let progress = Mutex::new((Tally::new(), 0));
    let endings = scenario.run(&mut finder, args.engine.threads.map(usize::from), move |more| {
        if let Ok((tally, begun)) = progress.lock().as_deref_mut() {
            *begun += more;
            tally.count(*begun, scenario.len(), "rows");
        }
    })?;
    let (mut answer, mut disagreements) = (Scenario::blank_answer(), Vec::new());
    let mut out = answers_out(false);
    for (row, ending) in endings.into_iter().enumerate() {
        scenario.fill(row, ending, &mut answer);
        let cost = answer.number(answer.cost);
        match (args.format, cost) {
            (RunFormat::Json, _) => answer.write_json(&mut out)?,
            (RunFormat::Text, Some(cost)) => writeln!(out, "{cost}")?,
            (RunFormat::Text, None) => writeln!(out, "{}", answer.status.name())?,
        }
        disagreements.extend((!scenario.agrees(row, cost)).then_some(row));
    }
    out.flush()?;
    let names_choice = finder.choice.is_auto && args.format == RunFormat::Text;
    let chosen = if names_choice { finder.choice.chosen_name() } else { None };
    let chosen = chosen.map(|name| format!("auto chose {name}"));
    finder.choice.take_reasons().or(chosen).iter().for_each(|choice| remark(choice));
    if let Some(&first) = disagreements.first()
        && finder.choice.guarantee == Guarantee::Optimal
    {
        let (count, rows) = (disagreements.len(), scenario.len());
        warn(&Error::new(format!(
            "{count} of {rows} costs disagree with the published lengths; the first is {}",
            scenario.describe(first)
        )));
    }
    if let Some((picture, row)) = picture.zip(scenario.longest()) {
        scenario.answer_view(row, &mut finder, |answer_view| picture.add(answer_view))?;
    }
    Ok(Exit::Answered)
}
