//! `wazir judge`: is this output right for that input?

use std::io::Read;
use std::path::Path;

use super::args::Judging;
use super::console::{Exit, print};
use super::files::{open_input, open_problem};
use crate::base::limits::{FILE_BYTES, OUTPUT_BYTES};
use crate::base::{Error, Result};
use crate::judging::Judge;
use crate::registry::Registry;
use crate::text::{decode, decode_leniently};

pub(super) fn judge(registry: &Registry, args: &Judging) -> Result<Exit> {
    let found = open_problem(registry, &args.problem, &[])?;
    if args.input == Path::new("-") && args.output == Path::new("-") {
        return Err(Error::new("the input and the output cannot both be stdin"));
    }
    let name = args.input.display().to_string();
    let input = decode(&name, open_input(Some(&args.input))?, FILE_BYTES)?;
    let mut output = Vec::new();
    open_input(Some(&args.output))?.take(OUTPUT_BYTES.most + 1).read_to_end(&mut output)?;
    let reason = if output.len() as u64 > OUTPUT_BYTES.most {
        Some(format!("the output is longer than {} MiB", OUTPUT_BYTES.most >> 20))
    } else {
        let judge = Judge::new(&found, &registry.plugins.strategies)?;
        let rejection = judge.judge(&input, &decode_leniently(&output));
        rejection.map_err(|error| error.context(&name))?.map(|rejection| rejection.to_string())
    };
    match reason {
        Some(reason) => print(&format!("wrong answer: {reason}\n")).map(|_| Exit::WrongAnswer),
        None => print("accepted\n"),
    }
}
