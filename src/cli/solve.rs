//! `wazir solve`: a judge's input to its output.

use super::args::Solve;
use super::console::{Exit, remark, warn};
use super::files::{open_input, open_problem};
use super::progress::show_searches;
use crate::ask::AnswerView;
use crate::base::Result;
use crate::config::Plan;
use crate::registry::Registry;
use crate::render::terminal;
use crate::run::{AnswerObserver, Solving};

pub(super) fn solve(registry: &Registry, args: &Solve) -> Result<Exit> {
    show_searches();
    let found = open_problem(registry, &args.problem, &args.lets.set)?;
    let watched = args.explain || args.engine.verbose;
    let solving = Solving {
        maker: &found.maker(watched)?,
        strategies: &registry.plugins.strategies,
        strategy: args.engine.strategy.as_deref(),
        threads: args.engine.threads.map(usize::from).or(found.plan().and_then(Plan::threads)),
    };
    let mut explain = |case: u64, answer_view: AnswerView| {
        if args.explain {
            remark(&format!("Case {case}\n{}", terminal(answer_view, false)));
        }
        if args.engine.verbose {
            answer_view.answer.reasons.iter().for_each(|reasons| remark(reasons));
        }
        Ok(())
    };
    let observer = watched.then_some(&mut explain as AnswerObserver);
    let warnings =
        solving.run(open_input(args.input.as_deref())?, &mut std::io::stdout().lock(), observer)?;
    warnings.iter().for_each(warn);
    Ok(Exit::Answered)
}
