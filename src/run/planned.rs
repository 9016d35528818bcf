//! The problem that a plan describes.

use std::sync::Arc;

use super::{Case, Maker, Problem, Purpose, Session};
use crate::base::Result;
use crate::config::Plan;
use crate::input::Cases;
use crate::text::Reader;

pub(crate) struct Planned {
    cases: Cases,
    session: Session,
}

impl Planned {
    /// With `draw`, the answers keep what an observer needs.
    pub(crate) fn maker(plan: &Plan, draw: bool) -> Result<Maker> {
        plan.require_problem()?;
        let plan = plan.clone();
        let purpose = Purpose { template: true, draw, explain: draw, ..Purpose::default() };
        Ok(Arc::new(move || {
            Ok(Box::new(Self { session: Session::new(&plan, purpose)?, cases: plan.cases() }))
        }))
    }
}

impl Problem for Planned {
    fn cases(&self) -> Cases {
        self.cases.clone()
    }

    fn separators(&self) -> &str {
        self.session.plan.input.separators_before(0)
    }

    fn read(&mut self, reader: &mut Reader) -> Result<()> {
        self.session.read(reader)
    }

    fn solve(&mut self, case: &mut Case) -> Result<()> {
        let session = &mut self.session;
        if session.answer_in_one_word(case.forced.then_some(case.finder))? {
            return session.print(case.number, case.out);
        }
        session.threads = case.threads;
        session.bind()?;
        for index in 0..session.queries() {
            if !session.bears_on_output(index) {
                continue;
            }
            // As in `Session::race_item`, no query uses the answer of a strategy that is raced.
            if case.is_raced {
                session.meet_needs(index, None)?;
            }
            let forced = case.forced.then_some(&mut *case.finder);
            match &mut case.observer {
                Some(observer) => session.each_answer(index, forced, |session| {
                    session.check_finished(index)?;
                    observer(case.number, session.answer_view(index))
                })?,
                None => session.answer(index, forced)?,
            }
            if case.is_raced {
                session.is_answered[index] = false;
            }
            session.check_finished(index)?;
            if let Some(warning) = session.warning(index)
                && case.out.warning.is_none()
            {
                case.out.warning = Some(warning.context(format_args!("case {}", case.number)));
            }
        }
        session.print(case.number, case.out)
    }
}
