//! `wazir gen`: a valid input.

use std::io::Write;

use super::args::{Generate, Inputs};
use super::console::Exit;
use super::files::open_problem;
use super::progress::Progress;
use crate::base::Result;
use crate::judging::{Generator, Judge, Size, Wishes};
use crate::registry::Registry;

pub(super) fn generate(registry: &Registry, args: &Generate) -> Result<Exit> {
    let found = open_problem(registry, &args.problem)?;
    let (judge, progress) =
        (Judge::new(&found, &registry.plugins.strategies)?, Progress::logging());
    let show = |made: usize, wanted: usize| {
        progress.show(made as f64 / wanted as f64, &format!("case {} of {wanted}", made + 1));
    };
    let mut generator = Generator::new(&judge, args.inputs.seed, &args.inputs.wishes())?;
    let input = generator.input(args.inputs.size.unwrap_or(Size::Small), &show)?;
    drop(progress);
    // Not through the console, which would take a symbol for the start of a colour.
    std::io::stdout().lock().write_all(input.as_bytes())?;
    Ok(Exit::Answered)
}

impl Inputs {
    pub(super) fn wishes(&self) -> Wishes {
        Wishes { shape: self.shape, settings: self.set.clone() }
    }
}
