//! Judges an output against the problem's own.

use std::ops::ControlFlow::{Break, Continue};

use super::route_judge::RouteJudge;
use super::verdict::{Rejection, difference};
use crate::ask::path::Flaw;
use crate::base::{Error, Result, quoted};
use crate::config::Leniency;
use crate::input::Cases;
use crate::registry::FoundProblem;
use crate::run::{Maker, Worker};
use crate::strategy::Named;
use crate::text::{Printer, Tokens, as_text};

pub(crate) struct Judge<'a> {
    pub(super) problem: &'a FoundProblem,
    maker: Maker,
    strategies: &'a [Named],
}

impl<'a> Judge<'a> {
    pub(crate) fn new(problem: &'a FoundProblem, strategies: &'a [Named]) -> Result<Self> {
        Ok(Self { problem, maker: problem.maker(false)?, strategies })
    }

    fn worker(&self) -> Result<Worker> {
        Worker::new(&self.maker, self.strategies, None)
    }

    fn leniency(&self) -> Leniency {
        let output = self.problem.plan().and_then(|plan| plan.0.output.as_ref());
        output.map_or_else(Leniency::default, |output| output.leniency)
    }

    /// Whether the problem says that other outputs than its own may be right.
    pub(crate) fn is_lenient(&self) -> bool {
        let has_routes = self.problem.plan().is_some_and(|plan| plan.answer_form().is_some());
        has_routes || self.leniency() != Leniency::default()
    }

    /// The problem's own output, and any doubt about it, such as a null that was printed.
    pub(crate) fn answer(&self, input: &str) -> Result<(String, Option<Error>)> {
        let mut out = Printer::new(None);
        self.worker()?.each_case_of(input, &mut |worker, number| {
            worker.solve(number, &mut out, None).map(Continue)
        })?;
        Ok((as_text(&out.text).into(), out.warning))
    }

    /// `None` if `output` is right. An error is the fault of the problem or of the input.
    pub(crate) fn judge(&self, input: &str, output: &str) -> Result<Option<Rejection>> {
        let (mut worker, mut tokens) = (self.worker()?, Tokens::new(output, 0));
        let has_many = worker.problem.cases() != Cases::Once;
        let flaw = match self.problem.plan().and_then(|plan| Some((plan, plan.answer_form()?))) {
            Some((plan, form)) => {
                RouteJudge::new(plan, form, self.leniency(), output)?.judge(input, &mut tokens)?
            }
            None => compare_cases(&mut worker, input, &mut tokens, self.leniency())?,
        };
        if let Some((case, flaw)) = flaw {
            return Ok(Some(Rejection::new(has_many.then_some(case), flaw, output)));
        }
        let at = tokens.offset();
        Ok(tokens.next().map(|extra| {
            let reason = format!("expected the end of the output, found {}", quoted(extra));
            Rejection::new(None, Flaw { at, reason }, output)
        }))
    }
}

/// The first case whose tokens `output` does not have next, and how they differ.
fn compare_cases(
    worker: &mut Worker,
    input: &str,
    output: &mut Tokens,
    leniency: Leniency,
) -> Result<Option<(u64, Flaw)>> {
    let (mut out, mut flaw) = (Printer::new(None), None);
    worker.each_case_of(input, &mut |worker, number| {
        out.text.clear();
        worker.solve(number, &mut out, None)?;
        flaw = difference(as_text(&out.text), output, leniency).map(|flaw| (number, flaw));
        Ok(if flaw.is_some() { Break(()) } else { Continue(()) })
    })?;
    Ok(flaw)
}
