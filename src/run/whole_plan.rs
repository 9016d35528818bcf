//! Answers, or checks, all the queries of a plan.

use super::{Purpose, Session};
use crate::ask::Answer;
use crate::base::{Error, Result, interrupt};
use crate::config::Plan;

impl Plan {
    /// Answers the queries of a config that has no `[input]`, in order. One with `for` has an answer for
    /// each item.
    ///
    /// # Errors
    /// If a cell is off the board, a strategy does not fit, or an answer is infinite or too
    /// large. A query that passes its `limit` is no error: its answer has the status `Stopped`.
    pub fn run(&self) -> Result<Vec<Answer>> {
        let (mut session, mut answers) = (Session::bound(self, Purpose::default())?, Vec::new());
        for index in 0..self.0.queries.len() {
            interrupt::check()?;
            session.each_answer(index, None, |session| {
                answers.push(session.take_answer(index));
                Ok(())
            })?;
        }
        Ok(answers)
    }

    /// Finds every mistake that can be found without searching, or reading a case. Gives the queries'
    /// warnings.
    pub(crate) fn check(&self) -> Result<Vec<Error>> {
        let mut session = Session::new(self, Purpose { check_only: true, ..Purpose::default() })?;
        if self.is_problem() {
            return session.check_problem().map(|()| Vec::new());
        }
        session.bind()?;
        let check =
            |index| session.answer(index, None).map(|()| session.warning(index)).transpose();
        (0..self.0.queries.len()).filter_map(check).collect()
    }
}
