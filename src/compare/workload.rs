//! What strategies are compared on: a list of jobs, each a query or its item, a scenario's row or a case.

use std::io::Read;
use std::ops::ControlFlow::{Break, Continue};
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::ask::{Answer, AnswerView, Status};
use crate::base::limits::FILE_BYTES;
use crate::base::{Error, Result};
use crate::config::Plan;
use crate::registry::FoundProblem;
use crate::run::{AnswerPlaces, Maker, Purpose, RowRunner, Scenario, Session, Worker};
use crate::strategy::Finder;
use crate::text::{Printer, decode};

#[derive(Clone)]
pub(crate) struct Workload {
    pub(super) file: Arc<str>,
    /// The map of a scenario that it is on, or its name among several configs.
    pub(super) map: Option<String>,
    source: WorkloadSource,
    /// The query, row or case of each job. Any first few are a fair sample of a scenario.
    jobs: Vec<usize>,
}

#[derive(Clone)]
enum WorkloadSource {
    Config(Plan, AnswerPlaces),
    Scenario(Arc<Scenario>),
    Problem {
        plain: Maker,
        /// It makes the same problem, with answers that can be drawn.
        drawn: Maker,
        input: Arc<str>,
    },
}

fn require_search(plan: &Plan) -> Result<()> {
    let asks = plan.queries().iter().map(|spec| spec.query.ask);
    if asks.clone().any(|ask| ask.searches) {
        return Ok(());
    }
    let first = asks.map(|ask| ask.name).next().unwrap_or_default();
    Err(Error::new(format!("there is nothing to compare: no strategy is involved in `{first}`"))
        .help("strategies serve `path`, `distances`, `routes`, `placements` and `tours`"))
}

impl Workload {
    pub(super) fn of_config(plan: &Plan) -> Result<Self> {
        require_search(plan)?;
        let places = Session::bound(plan, Purpose::default())?.answer_places()?;
        let searches = |&place: &usize| plan.queries()[places.locate(place).0].query.ask.searches;
        let jobs = (0..places.len()).filter(searches).collect();
        let source = WorkloadSource::Config(plan.clone(), places);
        Ok(Self { file: plan.name().into(), map: None, source, jobs })
    }

    pub(super) fn on(self, map: Option<String>) -> Self {
        Self { map, ..self }
    }

    /// A scenario has a workload for each of its maps.
    pub(super) fn of_scenario(scenario: &Arc<Scenario>) -> Vec<Self> {
        let of_map = |(map, rows): (&str, &[usize])| {
            // Rows come sorted by length, so they are taken in bit-reversed order, which spreads evenly.
            let keys = (rows.len() / 3..).map(usize::reverse_bits);
            let mut order: Vec<(usize, usize)> = keys.zip(rows.iter().copied()).collect();
            order.sort_unstable();
            let jobs = order.into_iter().map(|(_, row)| row).collect();
            let source = WorkloadSource::Scenario(Arc::clone(scenario));
            Self { file: scenario.name.as_str().into(), map: Some(map.into()), source, jobs }
        };
        scenario.rows_by_map().map(of_map).collect()
    }

    /// The `input` is read only if the problem has something to compare.
    pub(super) fn of_problem(
        name: &str,
        found: &FoundProblem,
        input: &mut dyn Read,
    ) -> Result<Self> {
        found.plan().map_or(Ok(()), require_search)?;
        let (plain, mut jobs) = (found.maker(false)?, Vec::new());
        let input = decode("the input", input, FILE_BYTES)?;
        // Nothing is solved, so the finder needs no strategy.
        with_cases(&plain, &input, &mut Finder::auto(&[]), |_, _, _| {
            jobs.push(jobs.len());
            Ok(true)
        })?;
        let source =
            WorkloadSource::Problem { plain, drawn: found.maker(true)?, input: input.into() };
        Ok(Self { file: name.into(), map: None, source, jobs })
    }

    /// The place of a job's query, row or case in its file, from 0.
    pub(super) fn place(&self, job: usize) -> usize {
        self.jobs[job]
    }

    pub(super) fn len(&self) -> usize {
        self.jobs.len()
    }

    /// A scenario, and the row that is this job.
    pub(super) fn row(&self, job: usize) -> Option<(&Scenario, usize)> {
        let WorkloadSource::Scenario(scenario) = &self.source else { return None };
        Some((scenario, self.jobs[job]))
    }

    /// The job that is a scenario's longest row, and its published length.
    pub(super) fn longest_row(&self) -> Option<(usize, f64)> {
        let (scenario, _) = self.row(0)?;
        let lengths = self.jobs.iter().map(|&row| scenario.length(row));
        lengths.enumerate().max_by(|a, b| a.1.total_cmp(&b.1))
    }

    pub(super) fn describe(&self, job: usize) -> String {
        let index = self.jobs[job];
        match &self.source {
            WorkloadSource::Scenario(scenario) => scenario.describe(index),
            WorkloadSource::Problem { .. } => format!("case {}", index + 1),
            WorkloadSource::Config(plan, places) => {
                let (query, item) = places.locate(index);
                let spec = &plan.queries()[query];
                let mut text = format!("query {}", query + 1);
                text.extend(spec.query.name.as_ref().map(|name| format!(" ({name})")));
                text.extend((!spec.loops.is_empty()).then(|| format!(", item {}", item + 1)));
                text
            }
        }
    }

    /// [`Self::describe`], down to the query of a case that has this `answer`.
    pub(super) fn describe_query(&self, job: usize, answer: &Answer) -> String {
        match (&self.source, &answer.name) {
            (WorkloadSource::Problem { .. }, Some(name)) => {
                format!("{}, query “{name}”", self.describe(job))
            }
            _ => self.describe(job),
        }
    }

    /// The same with only some of its jobs.
    pub(super) fn part(&self, jobs: RangeInclusive<usize>) -> Self {
        Self { jobs: self.jobs[jobs].into(), ..self.clone() }
    }

    /// Does the jobs in order, for as long as `goes_on` says so after each.
    pub(super) fn run(
        &self,
        finder: &mut Finder,
        goes_on: &mut dyn FnMut(&mut Finder) -> bool,
    ) -> Result<()> {
        match &self.source {
            WorkloadSource::Config(plan, places) => {
                let mut session = Session::bound(plan, Purpose::default())?;
                self.each(finder, goes_on, |place, finder| {
                    let (query, item) = places.locate(place);
                    session.race_item(query, item, finder)?;
                    session.take_answer(query).stop.map_or(Ok(()), Err)
                })
            }
            WorkloadSource::Scenario(scenario) => {
                let mut runner = RowRunner::new(false);
                self.each(finder, goes_on, |row, finder| {
                    scenario.search(row, finder, &mut runner).map(drop)
                })
            }
            WorkloadSource::Problem { plain, input, .. } => {
                let mut cases = self.jobs.iter().map(|&index| index as u64 + 1).peekable();
                with_cases(plain, input, finder, |worker, number, out| {
                    if cases.next_if_eq(&number).is_none() {
                        return Ok(true);
                    }
                    worker.solve(number, out, None)?;
                    Ok(goes_on(worker.finder) && cases.peek().is_some())
                })
            }
        }
    }

    fn each(
        &self,
        finder: &mut Finder,
        goes_on: &mut dyn FnMut(&mut Finder) -> bool,
        mut work: impl FnMut(usize, &mut Finder) -> Result<()>,
    ) -> Result<()> {
        for &index in &self.jobs {
            work(index, finder)?;
            if !goes_on(finder) {
                break;
            }
        }
        Ok(())
    }

    /// Does one job, and shows `show` the answer of each search on a board.
    pub(super) fn show(
        &self,
        job: usize,
        finder: &mut Finder,
        show: &mut dyn FnMut(AnswerView),
    ) -> Result<()> {
        let index = self.jobs[job];
        match &self.source {
            WorkloadSource::Scenario(scenario) => scenario.answer_view(index, finder, show),
            WorkloadSource::Config(plan, places) => {
                let mut session =
                    Session::bound(plan, Purpose { draw: true, ..Purpose::default() })?;
                let (query, item) = places.locate(index);
                session.race_item(query, item, finder)?;
                show(session.answer_view(query));
                Ok(())
            }
            WorkloadSource::Problem { drawn, input, .. } => {
                with_cases(drawn, input, finder, |worker, number, out| {
                    if number != index as u64 + 1 {
                        return Ok(true);
                    }
                    let mut observer = |_, view: AnswerView| {
                        if needed_search(view.answer) {
                            show(view);
                        }
                        Ok(())
                    };
                    worker.solve(number, out, Some(&mut observer)).map(|()| false)
                })
            }
        }
    }
}

fn needed_search(answer: &Answer) -> bool {
    answer.ask.searches && answer.status != Status::Blocked && answer.drawing.can_start
}

/// Reads each case and calls `solve`, until that says false. The output is thrown away.
fn with_cases(
    maker: &Maker,
    input: &str,
    finder: &mut Finder,
    mut solve: impl FnMut(&mut Worker<&mut Finder>, u64, &mut Printer) -> Result<bool>,
) -> Result<()> {
    let mut sink = std::io::sink();
    let mut out = Printer::new(Some(&mut sink));
    let mut worker =
        Worker { problem: maker()?, finder, forced: true, is_raced: true, threads: Some(1) };
    worker.each_case_of(input, &mut |worker, number| {
        let goes_on = solve(worker, number, &mut out)?;
        out.spill()?;
        Ok(if goes_on { Continue(()) } else { Break(()) })
    })
}
