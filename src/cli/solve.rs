//! `wazir solve`: a judge's input to its output.

use std::path::{Path, PathBuf};

use super::args::Solve;
use super::console::{Exit, remark, warn};
use super::files::{open_input, open_problem};
use super::output_kind::OutputKind;
use super::pending::Pending;
use super::progress::show_searches;
use crate::ask::AnswerView;
use crate::base::{Error, Result};
use crate::config::Plan;
use crate::registry::{FoundProblem, Registry};
use crate::render::{Picture, terminal};
use crate::run::{AnswerObserver, Solving};

/// An input may have a million cases, so a picture has only so many answers.
const DRAWN_ANSWERS: usize = 24;

pub(super) fn solve(registry: &Registry, args: &Solve) -> Result<Exit> {
    show_searches();
    let found = open_problem(registry, &args.problem, &args.lets.set)?;
    let mut picture = match &args.picture {
        Some(path) => Some((open_picture(path, &found, args)?, Picture::for_file(path))),
        None => None,
    };
    let mut answers = 0;
    let watched = args.explain || args.engine.verbose || picture.is_some();
    let solving = Solving {
        maker: &found.maker(watched)?,
        strategies: &registry.plugins.strategies,
        strategy: args.engine.strategy.as_deref(),
        threads: args.engine.threads.map(usize::from).or(found.plan().and_then(Plan::threads)),
    };
    let mut show = |case: u64, answer_view: AnswerView| {
        if args.explain {
            remark(&format!("Case {case}\n{}", terminal(answer_view, false)));
        }
        if args.engine.verbose {
            answer_view.answer.reasons.iter().for_each(|reasons| remark(reasons));
        }
        answers += 1;
        if let Some((_, picture)) = &mut picture
            && answers <= DRAWN_ANSWERS
        {
            picture.add(answer_view);
        }
        Ok(())
    };
    let observer = watched.then_some(&mut show as AnswerObserver);
    let warnings =
        solving.run(open_input(args.input.as_deref())?, &mut std::io::stdout().lock(), observer)?;
    warnings.iter().for_each(warn);
    if let Some((file, picture)) = picture {
        if answers == 0 {
            return Err(Error::new("this input has no case, so there is nothing to draw"));
        }
        file.write(picture.finish()?)?;
        if answers > DRAWN_ANSWERS {
            remark(&format!("the picture has the first {DRAWN_ANSWERS} of {answers} answers"));
        }
    }
    Ok(Exit::Answered)
}

fn open_picture(path: &Path, found: &FoundProblem, args: &Solve) -> Result<Pending> {
    let Some(plan) = found.plan() else {
        return Err(Error::new("this problem is written in Rust, so it has no board to draw"));
    };
    let inputs: Vec<PathBuf> = plan.files().iter().chain(&args.input).cloned().collect();
    Pending::open(path, OutputKind::Picture, &inputs)
}
