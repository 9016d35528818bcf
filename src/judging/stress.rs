//! Tries a contestant's program on an input, and makes a failure as small as it can.

use std::hash::BuildHasher;
use std::mem::discriminant;
use std::time::Duration;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::draft::Draft;
use super::shrink::{Stop, shrink};
use super::verdict::Rejection;
use super::writer::write_input;
use super::{Judge, Validator};
use crate::base::{Instant, Result};

/// Shrinking ends after so many runs of the program, or so many that time out, or so long.
const MOST_RUNS: u32 = 4000;
const MOST_TIMEOUTS: u32 = 6;
const LONGEST: Duration = Duration::from_secs(60);

/// What a program did with one input.
pub(crate) struct Ran {
    pub(crate) output: String,
    /// The end of what it wrote to stderr.
    pub(crate) errors: String,
    pub(crate) ending: Termination,
    /// Whether it took any of its input.
    pub(crate) has_read: bool,
}

pub(crate) enum Termination {
    Exited,
    /// It ended with this status or signal, in words.
    Crashed(String),
    TimedOut,
    /// It printed more than so many bytes.
    Flooded(u64),
}

pub(crate) struct Counterexample {
    pub(crate) input: String,
    pub(crate) expected: String,
    pub(crate) ran: Ran,
    /// What is wrong with the output, if the program ended well.
    pub(crate) rejection: Option<Rejection>,
}

/// Runs the program on an input, given the length of the right output.
type Contestant<'a> = &'a mut dyn FnMut(&str, usize) -> Result<Ran>;

pub(crate) struct Stress<'a> {
    judge: &'a Judge<'a>,
    /// It must admit an input from elsewhere, since no program is to blame for a broken constraint.
    pub(crate) validator: Validator<'a>,
    program: Contestant<'a>,
}

impl<'a> Stress<'a> {
    pub(crate) fn new(judge: &'a Judge<'a>, program: Contestant<'a>) -> Result<Self> {
        Ok(Self { judge, validator: Validator::new(judge.problem.grammar()?)?, program })
    }

    /// `None` if the program is right.
    pub(crate) fn try_input(&mut self, input: String) -> Result<Option<Counterexample>> {
        let (expected, doubt) = self.judge.answer(&input)?;
        doubt.map_or(Ok(()), |doubt| Err(doubt.context("the problem's own answer is in doubt")))?;
        self.run(input, expected)
    }

    fn run(&mut self, input: String, expected: String) -> Result<Option<Counterexample>> {
        let ran = (self.program)(&input, expected.len())?;
        let rejection = match ran.ending {
            Termination::Exited => match self.judge.judge(&input, &ran.output)? {
                None => return Ok(None),
                rejection => rejection,
            },
            Termination::Crashed(_) | Termination::TimedOut | Termination::Flooded(_) => None,
        };
        Ok(Some(Counterexample { input, expected, ran, rejection }))
    }

    /// A failure of the same kind, on an input that is still valid. `progress` is told the share of the
    /// budget that is spent, and the length of the input so far.
    pub(crate) fn shrink(
        &mut self,
        mut failure: Counterexample,
        progress: &dyn Fn(f64, usize),
    ) -> Result<Counterexample> {
        let (plan, began) = (&*self.judge.problem.grammar()?.0, Instant::now());
        let (cases, mut runs, mut timeouts) = (self.validator.read(&failure.input)?, 0, 0);
        let mut tried = FxHashSet::default();
        let mut fails = |cases: &[Draft]| {
            let time_spent = began.elapsed().div_duration_f64(LONGEST);
            let spent = time_spent.max(f64::from(runs) / f64::from(MOST_RUNS));
            if spent >= 1.0 || timeouts == MOST_TIMEOUTS {
                return Err(Stop::Spent);
            }
            progress(spent, failure.input.len());
            let input = write_input(plan, cases);
            if !tried.insert(FxBuildHasher.hash_one(&input)) {
                return Ok(false);
            }
            let is_whole = self.validator.read(&input).is_ok_and(|read| read.len() == cases.len());
            let Some(Ok((expected, None))) = is_whole.then(|| self.judge.answer(&input)) else {
                return Ok(false);
            };
            runs += 1;
            let Some(found) = self.run(input, expected).map_err(Stop::Error)? else {
                return Ok(false);
            };
            timeouts += u32::from(matches!(found.ran.ending, Termination::TimedOut));
            let is_alike = discriminant(&found.ran.ending) == discriminant(&failure.ran.ending);
            if is_alike && found.input.len() <= failure.input.len() {
                failure = found;
            }
            Ok(is_alike)
        };
        match shrink(plan, cases, &mut fails) {
            Err(Stop::Error(error)) => Err(error),
            Ok(()) | Err(Stop::Spent) => Ok(failure),
        }
    }
}
