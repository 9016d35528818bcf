//! `wazir gen`: a valid input.

use std::io::Write;

use super::args::{Generate, Inputs};
use super::console::Exit;
use super::files::open_problem;
use super::progress::Progress;
use crate::base::Result;
use crate::judging::{Generator, Judge, Size};
use crate::registry::Registry;

pub(super) fn generate(registry: &Registry, args: &Generate) -> Result<Exit> {
    let found = open_problem(registry, &args.problem, &[])?;
    let judge = Judge::new(&found, &registry.plugins.strategies)?;
    let progress = Progress::logging();
    let show = |made: usize, wanted: usize| {
        progress.show(made as f64 / wanted as f64, &format!("case {} of {wanted}", made + 1));
    };
    let Inputs { seed, size, shape, ref set } = args.inputs;
    let mut generator = Generator::new(&judge, seed, shape, set)?;
    let input = generator.input(size.unwrap_or(Size::Small), &show)?;
    drop(progress);
    // It bypasses the console, which would take a symbol for the start of a colour.
    std::io::stdout().lock().write_all(input.as_bytes())?;
    Ok(Exit::Answered)
}
