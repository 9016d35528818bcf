//! `wazir run`: answers a config, a bare map or a scenario.

use std::io::{self, BufWriter, Write};

use super::args::{Run, RunFormat};
use super::files::{Pending, Subject};
use super::{Exit, print, remark, report, warn};
use crate::config::{Plan, Purpose, Solver};
use crate::error::{Error, Result};
use crate::problem::Scenario;
use crate::query::Answer;
use crate::registry::Registry;
use crate::render::{Picture, terminal};
use crate::strategy::{Finder, Guarantee};
use crate::text::Printer;

pub(super) fn run(registry: &Registry, args: &Run) -> Result<Exit> {
    let mut forced =
        args.engine.strategy.as_deref().map(|name| registry.finder(name)).transpose()?;
    let subject = Subject::load(registry, &args.file, &args.mover)?;
    let inputs = subject.files(&args.file);
    let mut picture = args
        .picture
        .as_deref()
        .map(|path| Ok::<_, Error>((Pending::open(path, &inputs)?, Picture::default())))
        .transpose()?;
    let canvas = picture.as_mut().map(|(_, picture)| picture);
    let exit = match &subject {
        Subject::Plan(plan) => {
            let dots = plan
                .queries()
                .map(|(.., dot)| dot.map(|path| Pending::open(path, &inputs)).transpose());
            run_plan(plan, args, forced.as_mut(), dots.collect::<Result<_>>()?, canvas)?
        }
        Subject::Scenario(scenario) => run_scenario(
            scenario,
            args,
            forced.map_or_else(|| registry.finder(Finder::AUTO), Ok)?,
            canvas,
        )?,
    };
    picture
        .filter(|_| exit == Exit::Answered)
        .map_or(Ok(()), |(file, picture)| file.write(&picture.finish()))?;
    Ok(exit)
}

fn print_json(answer: &Answer, out: &mut impl Write) -> Result<()> {
    serde_json::to_writer(&mut *out, answer).map_err(io::Error::from)?;
    Ok(out.write_all(b"\n")?)
}

fn run_plan(
    plan: &Plan,
    args: &Run,
    mut forced: Option<&mut Finder>,
    dots: Vec<Option<Pending>>,
    mut picture: Option<&mut Picture>,
) -> Result<Exit> {
    let (is_text, verbose) = (args.format == RunFormat::Text, args.engine.verbose);
    let template = is_text && plan.has_output();
    let purpose = Purpose {
        template,
        draw: picture.is_some() || is_text && !template,
        explain: verbose,
        ..Purpose::default()
    };
    let mut solver = Solver::bound(plan, purpose)?;
    let (mut exit, mut graphs) = (Exit::Answered, Vec::new());
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout());
    for (index, dot) in dots.into_iter().enumerate() {
        solver.answer(index, forced.as_deref_mut())?;
        let exhibit = solver.exhibit(index);
        exhibit.answer.reasons.iter().for_each(|reasons| remark(reasons));
        if !is_text {
            print_json(exhibit.answer, &mut out)?;
            out.flush()?;
        } else if !template {
            print(&format!(
                "{}{}",
                if index > 0 { "\n" } else { "" },
                terminal(exhibit, index == 0)
            ))?;
        }
        picture.iter_mut().for_each(|picture| picture.add(exhibit));
        exit = solver.stop(index).map_or(exit, |stop| report(&stop));
        graphs.extend(dot.zip(exhibit.answer.dot.clone()));
        if !template {
            solver.take_answer(index);
        }
    }
    if exit == Exit::Answered {
        if template {
            let mut printer = Printer::new(Some(&mut out));
            solver.print(1, &mut printer).and_then(|()| printer.flush())?;
        }
        graphs.into_iter().try_for_each(|(file, dot)| file.write(&dot))?;
    }
    Ok(exit)
}

fn run_scenario(
    scenario: &Scenario,
    args: &Run,
    mut finder: Finder,
    picture: Option<&mut Picture>,
) -> Result<Exit> {
    finder.reasons = args.engine.verbose.then(String::new);
    let endings = scenario.run(&mut finder, args.engine.threads.map(usize::from))?;
    let (mut answer, mut disagreements) = (Scenario::blank_answer(), Vec::new());
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    for (row, ending) in endings.into_iter().enumerate() {
        scenario.fill(row, ending, &mut answer);
        match (args.format, answer.number()) {
            (RunFormat::Json, _) => print_json(&answer, &mut out)?,
            (RunFormat::Text, Some(cost)) => writeln!(out, "{cost}")?,
            (RunFormat::Text, None) => writeln!(out, "{}", answer.status.name())?,
        }
        disagreements.extend((!scenario.agrees(row, answer.number())).then_some(row));
    }
    out.flush()?;
    let chosen = finder
        .chosen()
        .filter(|_| finder.is_auto() && args.format == RunFormat::Text)
        .map(|name| format!("auto chose {name}"));
    finder.take_reasons().or(chosen).iter().for_each(|choice| remark(choice));
    if let Some(&first) = disagreements.first().filter(|_| finder.guarantee() == Guarantee::Optimal)
    {
        let (count, rows) = (disagreements.len(), scenario.len());
        warn(&Error::new(format!(
            "{count} of {rows} costs disagree with the published lengths; the first is {}",
            scenario.describe(first)
        )));
    }
    if let Some((picture, row)) = picture.zip(scenario.longest()) {
        scenario.exhibit(row, &mut finder, |exhibit| picture.add(exhibit))?;
    }
    Ok(Exit::Answered)
}
