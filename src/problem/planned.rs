//! The problem that a plan describes.

use std::sync::Arc;

use super::{Case, Maker, Problem};
use crate::config::{Cases, Plan, Purpose, Solver};
use crate::error::{Error, Result};
use crate::text::Reader;

pub(crate) struct Planned {
    cases: Cases,
    solver: Solver,
}

impl Planned {
    /// With `draw`, the answers keep what an onlooker needs.
    pub(crate) fn maker(plan: &Plan, draw: bool) -> Result<Maker> {
        if !plan.is_problem() {
            return Err(Error::new("this config has no [input], so it is no problem")
                .help("answer it with `wazir run`"));
        }
        let plan = plan.clone();
        Ok(Arc::new(move || {
            let solver = Solver::new(
                &plan,
                Purpose { template: true, draw, explain: draw, ..Purpose::default() },
            )?;
            Ok(Box::new(Self { cases: plan.cases(), solver }))
        }))
    }
}

impl Problem for Planned {
    fn cases(&self) -> Cases {
        self.cases.clone()
    }

    fn read(&mut self, reader: &mut Reader) -> Result<()> {
        self.solver.read(reader)
    }

    fn solve(&mut self, case: &mut Case) -> Result<()> {
        let solver = &mut self.solver;
        if solver.answer_express(case.forced.then_some(case.finder))? {
            return solver.print(case.number, case.out);
        }
        solver.bind()?;
        for index in 0..solver.queries() {
            solver.answer(index, case.forced.then_some(case.finder))?;
            solver.stop(index).map_or(Ok(()), Err)?;
            if let Some(onlooker) = &mut case.onlooker {
                onlooker(case.number, solver.exhibit(index))?;
            }
        }
        solver.print(case.number, case.out)
    }
}
