//! `wazir run`: answers a config, a bare map or a scenario.

use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::path::Path;

use super::args::{RunArgs, RunFormat};
use super::console::{Exit, ResultStream, is_unread, remark, report, warn};
use super::files::Subject;
use super::output_kind::OutputKind;
use super::pending::Pending;
use crate::ask::{Answer, AnswerView};
use crate::base::{Error, Result};
use crate::config::Plan;
use crate::registry::Registry;
use crate::render::{Picture, terminal};
use crate::run::{BATCHES_IN_A_ROUND, Crew, Pace, Purpose, Scenario, Session};
use crate::strategy::{Finder, Guarantee};
use crate::text::Printer;

pub(super) fn run(registry: &Registry, args: &RunArgs) -> Result<Exit> {
    let finder = || args.engine.strategy.as_deref().map(|name| registry.finder(name)).transpose();
    let forced = finder()?;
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
            run_plan(plan, args, &finder, dots, canvas)?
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

fn print_json(answer: &Answer, out: &mut impl Write) -> Result<()> {
    serde_json::to_writer(&mut *out, answer).map_err(io::Error::from)?;
    Ok(out.write_all(b"\n")?)
}

/// Prints the answer to the query `index`, in a format that is no template.
fn print_answer(view: AnswerView, index: usize, is_text: bool, out: &mut impl Write) -> Result<()> {
    if !is_text {
        return print_json(view.answer, out);
    }
    let gap = if index > 0 { "\n" } else { "" };
    Ok(write!(out, "{gap}{}", terminal(view, index == 0))?)
}

/// Stdout for answers. Only text for people has colour to keep or strip.
fn answers_out(is_styled: bool) -> BufWriter<ResultStream<Box<dyn Write>>> {
    let stdout: Box<dyn Write> =
        if is_styled { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
    BufWriter::with_capacity(64 << 10, ResultStream(stdout))
}

fn run_plan(
    plan: &Plan,
    args: &RunArgs,
    finder: &dyn Fn() -> Result<Option<Finder>>,
    dots: Vec<Option<Pending>>,
    mut picture: Option<&mut Picture>,
) -> Result<Exit> {
    let (is_text, explain) = (args.format == RunFormat::Text, args.engine.verbose);
    let template = is_text && plan.has_output();
    let draw = picture.is_some() || is_text && !template;
    let purpose = Purpose { template, draw, explain, ..Purpose::default() };
    let worker = || Ok((Session::bound(plan, purpose)?, finder()?));
    let writes_files = picture.is_some() || dots.iter().any(Option::is_some);
    // Answers that are only printed, each by itself, can be worked out anywhere.
    let only_prints = !template && !explain && !writes_files;
    let threads = args.engine.threads.map(usize::from).or(plan.threads());
    let ((mut session, mut forced), mut out) = (worker()?, answers_out(is_text && !template));
    let (mut exit, mut graphs) = (Exit::Answered, Vec::new());
    let (pace, count) = (Pace::start(), dots.len());
    if let Some(picture) = &picture {
        picture.check_room(session.answer_view(0), count)?;
    }
    for (index, dot) in dots.into_iter().enumerate() {
        if only_prints
            && let Some(batch) = pace.batch(index as u64).map(|batch| batch as usize)
            // Each thread lays a board of its own, which few queries would not repay.
            && index > 2 && count - index > BATCHES_IN_A_ROUND * batch
            && let Some(crew) = Crew::hire(threads, worker)?
        {
            drop((session, forced));
            return Ok(exit.max(answer_together(crew, index..count, batch, is_text, &mut out)?));
        }
        session.answer(index, forced.as_mut())?;
        let answer_view = session.answer_view(index);
        answer_view.answer.reasons.iter().for_each(|reasons| remark(reasons));
        picture.iter_mut().for_each(|picture| picture.add(answer_view));
        graphs.extend(dot.zip(answer_view.answer.dot().map(String::from)));
        let stop = session.stop(index);
        session.warning(index).iter().for_each(warn);
        if !template {
            print_answer(answer_view, index, is_text, &mut out)?;
            out.flush()?;
            session.take_answer(index);
        }
        exit = stop.map_or(exit, |stop| report(&stop));
        if is_unread() && !writes_files {
            break;
        }
    }
    if exit == Exit::Answered {
        if template {
            let mut printer = Printer::new(Some(&mut out));
            session.print(1, &mut printer).and_then(|()| printer.flush())?;
            printer.warning.iter().for_each(warn);
        }
        graphs.into_iter().try_for_each(|(file, dot)| file.write(&dot))?;
    }
    Ok(exit)
}

struct PrintedAnswer {
    text: Vec<u8>,
    stop: Option<Error>,
    warning: Option<Error>,
}

/// Each of the `crew` has a session, and the strategy that beats the config's own.
fn answer_together(
    mut crew: Crew<(Session, Option<Finder>)>,
    queries: Range<usize>,
    batch: usize,
    is_text: bool,
    out: &mut impl Write,
) -> Result<Exit> {
    let mut exit = Exit::Answered;
    let show = |(session, forced): &mut (Session, Option<Finder>), index: usize| {
        let mut text = Vec::new();
        session.answer(index, forced.as_mut())?;
        print_answer(session.answer_view(index), index, is_text, &mut text)?;
        let (stop, warning) = (session.stop(index), session.warning(index));
        session.take_answer(index);
        Ok::<_, Error>(PrintedAnswer { text, stop, warning })
    };
    let round = crew.workers.len() * BATCHES_IN_A_ROUND * batch;
    for first in queries.clone().step_by(round) {
        for shown in crew.share(first..queries.end.min(first + round), show) {
            let PrintedAnswer { text, stop, warning } = shown?;
            warning.iter().for_each(warn);
            out.write_all(&text).and_then(|()| out.flush())?;
            exit = stop.map_or(exit, |stop| report(&stop));
            if is_unread() {
                return Ok(exit);
            }
        }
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
    let endings = scenario.run(&mut finder, args.engine.threads.map(usize::from))?;
    let (mut answer, mut disagreements) = (Scenario::blank_answer(), Vec::new());
    let mut out = answers_out(false);
    for (row, ending) in endings.into_iter().enumerate() {
        scenario.fill(row, ending, &mut answer);
        let cost = answer.number(answer.cost);
        match (args.format, cost) {
            (RunFormat::Json, _) => print_json(&answer, &mut out)?,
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
