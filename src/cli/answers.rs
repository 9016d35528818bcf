//! Answers the queries of a config for `wazir run`, and prints the answers as they come.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use super::args::{RunArgs, RunFormat};
use super::console::{Exit, ResultStream, is_unread, remark, report, warn};
use super::pending::Pending;
use super::progress::Tally;
use crate::base::{Error, Result};
use crate::config::Plan;
use crate::render::{Picture, item_row, item_table, terminal};
use crate::run::{Purpose, Session};
use crate::strategy::Finder;

type AnswersOut = BufWriter<ResultStream<Box<dyn Write>>>;

/// Stdout for answers. Only text for people has colour to keep or strip.
pub(super) fn answers_out(is_styled: bool) -> AnswersOut {
    let stdout: Box<dyn Write> =
        if is_styled { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
    BufWriter::with_capacity(64 << 10, ResultStream(stdout))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum AnswerStyle {
    ForPeople,
    Json,
    /// Only the template is printed, once all is answered.
    Template,
}

/// What there is to say of one answer. It can be worked out on any thread.
struct Printout {
    text: Vec<u8>,
    /// A row of its query's table.
    row: Option<Vec<String>>,
    reasons: Option<String>,
    graph: Option<String>,
    stop: Option<Error>,
    warning: Option<Error>,
}

impl Printout {
    /// Of the answer that the query `index` has just been given, which is then let go.
    fn of(session: &mut Session, plan: &Plan, index: usize, style: AnswerStyle) -> Result<Self> {
        let view = session.answer_view(index);
        let (answer, mut text, mut row) = (view.answer, Vec::new(), None);
        match style {
            AnswerStyle::Json => answer.write_json(&mut text)?,
            AnswerStyle::ForPeople if answer.item.is_some() => {
                row = Some(item_row(answer, &plan.queries()[index].query))
            }
            AnswerStyle::ForPeople => write!(text, "{}{}", gap(index), terminal(view, index == 0))?,
            AnswerStyle::Template => {}
        }
        let (reasons, graph) = (answer.reasons.clone(), answer.dot().map(String::from));
        let (stop, warning) = (session.stop(index), session.warning(index));
        if style != AnswerStyle::Template {
            session.let_go(index);
        }
        Ok(Self { text, row, reasons, graph, stop, warning })
    }
}

fn gap(index: usize) -> &'static str {
    if index > 0 { "\n" } else { "" }
}

/// Takes the printouts, in order.
struct Console {
    out: AnswersOut,
    is_terminal: bool,
    exit: Exit,
    /// Whether to go on though nobody reads the answers.
    writes_files: bool,
    graphs: Vec<String>,
    rows: Vec<Vec<String>>,
    tally: Tally,
    /// The jobs at hand that are done and that there are, and what they are.
    jobs: (Range<usize>, &'static str),
    /// Items are many, so only the first of a query's warnings is shown, and the first of its stops.
    has_warned: bool,
    has_stopped: bool,
}

impl Console {
    fn begin(&mut self, jobs: Range<usize>, what: &'static str) {
        (self.jobs, self.has_warned, self.has_stopped) = ((jobs, what), false, false);
    }

    fn take(&mut self, printout: Printout, is_item: bool) -> Result<ControlFlow<()>> {
        let Printout { text, row, reasons, graph, stop, warning } = printout;
        let warning = warning.filter(|_| !std::mem::replace(&mut self.has_warned, is_item));
        let stop = stop.filter(|_| !std::mem::replace(&mut self.has_stopped, is_item));
        let has_remark = reasons.is_some() || warning.is_some() || stop.is_some();
        let is_seen_now = has_remark || self.is_terminal && !text.is_empty();
        if is_seen_now {
            self.tally.hide();
        }
        reasons.iter().for_each(|reasons| remark(reasons));
        warning.iter().for_each(warn);
        self.out.write_all(&text)?;
        if is_seen_now || !is_item {
            self.out.flush()?;
        }
        self.exit = stop.map_or(self.exit, |stop| report(&stop));
        self.rows.extend(row);
        self.graphs.extend(graph);
        let (jobs, what) = &mut self.jobs;
        jobs.start += 1;
        self.tally.count(jobs.start, jobs.end, what);
        Ok(if self.is_over() { Break(()) } else { Continue(()) })
    }

    fn is_over(&self) -> bool {
        is_unread() && !self.writes_files
    }
}

/// `forced` beats the config's own strategies. There is one of `dots` for each query.
pub(super) fn run_queries(
    plan: &Plan,
    args: &RunArgs,
    forced: Option<Finder>,
    dots: Vec<Option<Pending>>,
    picture: Option<&mut Picture>,
) -> Result<Exit> {
    let style = match args.format {
        RunFormat::Json => AnswerStyle::Json,
        RunFormat::Text if plan.has_output() => AnswerStyle::Template,
        RunFormat::Text => AnswerStyle::ForPeople,
    };
    let is_for_people = style == AnswerStyle::ForPeople;
    let purpose = Purpose {
        template: style == AnswerStyle::Template,
        draw: picture.is_some() || is_for_people,
        tabulate: picture.is_none() && is_for_people,
        explain: args.engine.verbose,
        ..Purpose::default()
    };
    let mut session = Session::bound(plan, purpose)?;
    if !args.engine.verbose {
        session.threads = args.engine.threads.map(usize::from).or(plan.threads());
    }
    let console = Console {
        out: answers_out(is_for_people),
        is_terminal: io::stdout().is_terminal(),
        exit: Exit::Answered,
        writes_files: picture.is_some() || dots.iter().any(Option::is_some),
        graphs: Vec::new(),
        rows: Vec::new(),
        tally: Tally::new(),
        jobs: (0..0, ""),
        has_warned: false,
        has_stopped: false,
    };
    let mut run = QueryRun { plan, style, session, forced, picture, console };
    run.answer_all()?;
    let QueryRun { mut session, console: Console { mut out, exit, graphs, tally, .. }, .. } = run;
    drop(tally);
    if exit == Exit::Answered {
        if style == AnswerStyle::Template {
            session.print_only_case(&mut out)?.iter().for_each(warn);
        }
        dots.into_iter().flatten().zip(graphs).try_for_each(|(file, dot)| file.write(&dot))?;
    }
    Ok(exit)
}

struct QueryRun<'a> {
    plan: &'a Plan,
    style: AnswerStyle,
    session: Session,
    forced: Option<Finder>,
    picture: Option<&'a mut Picture>,
    console: Console,
}

impl QueryRun<'_> {
    fn answer_all(&mut self) -> Result<()> {
        let (queries, mut first) = (self.plan.queries(), 0);
        if let Some(picture) = &self.picture {
            picture.check_room(self.session.answer_view(0), queries.len())?;
        }
        for run in queries.chunk_by(|a, b| a.loops.is_empty() && b.loops.is_empty()) {
            if run[0].loops.is_empty() {
                self.answer_queries(first..first + run.len())?;
            } else {
                self.answer_items(first)?;
            }
            first += run.len();
            if self.console.is_over() {
                break;
            }
        }
        Ok(())
    }

    /// Answers some queries that have no `for`.
    fn answer_queries(&mut self, queries: Range<usize>) -> Result<()> {
        let Self { plan, style, session, forced, console, .. } = self;
        console.begin(queries.start..plan.queries().len(), "queries");
        // A picture and a template need the answers on this thread.
        if self.picture.is_some() || *style == AnswerStyle::Template {
            return queries.into_iter().try_for_each(|index| self.answer_here(index));
        }
        let work = |session: &mut Session, index, forced: Option<&mut Finder>| {
            session.answer(index, forced)?;
            Printout::of(session, plan, index, *style)
        };
        session.share(queries, forced.as_mut(), work, |printout| console.take(printout, false))
    }

    fn answer_items(&mut self, index: usize) -> Result<()> {
        let Self { plan, style, session, forced, console, .. } = self;
        let count = session.count_items(index, forced.as_mut())?;
        console.begin(0..count, "items");
        if let Some(picture) = &self.picture {
            picture.check_room(session.answer_view(index), count)?;
            self.answer_here(index)?;
        } else {
            let show = |session: &mut Session| Printout::of(session, plan, index, *style);
            session.share_items(index, forced.as_mut(), show, |shown| console.take(shown, true))?;
        }
        let Console { out, rows, tally, .. } = &mut self.console;
        tally.hide();
        if self.style == AnswerStyle::ForPeople {
            let (title, spec) =
                (self.plan.title().filter(|_| index == 0), &self.plan.queries()[index]);
            write!(out, "{}{}", gap(index), item_table(title, spec, std::mem::take(rows)))?;
        }
        Ok(out.flush()?)
    }

    /// Answers a query on this thread, and draws each of its answers.
    fn answer_here(&mut self, index: usize) -> Result<()> {
        let Self { plan, style, session, forced, picture, console } = self;
        let is_item = !plan.queries()[index].loops.is_empty();
        session.each_answer(index, forced.as_mut(), |session| {
            picture.iter_mut().for_each(|picture| picture.add(session.answer_view(index)));
            console.take(Printout::of(session, plan, index, *style)?, is_item).map(drop)
        })
    }
}
