//! `wazir stress`: looks for an input on which a program is wrong.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::args::{Inputs, Stressing};
use super::console::{Exit, print, remark, warn};
use super::failure::{describe, fault};
use super::files::open_problem;
use super::output_kind::OutputKind;
use super::pending::Pending;
use super::progress::Progress;
use super::reaper::Reaper;
use crate::base::limits::FILE_BYTES;
use crate::base::{Error, Result, printable, quoted};
use crate::judging::{Generator, Judge, Stress};
use crate::registry::{FoundProblem, Registry, Stored};

/// A program may print this much more than four times the right answer.
const SPARE_BYTES: u64 = 16 << 20;
/// How long a generator of the user's own may take, unless `--timeout` is longer.
const GENERATOR_TIME: Duration = Duration::from_secs(60);

pub(super) fn stress(registry: &Registry, args: &Stressing) -> Result<Exit> {
    let found = open_problem(registry, &args.problem, &[])?;
    let kind = OutputKind::Input(found.grammar()?);
    let open = |path| Pending::open(path, kind, &own_files(&found, args));
    let save = args.save.as_deref().map(open).transpose()?;
    let (judge, reaper) = (Judge::new(&found, &registry.plugins.strategies)?, Reaper::new());
    let Inputs { seed, size, shape, ref set } = args.inputs;
    let mut source = match &args.generator {
        Some(command) => InputSource::Command(split(command)?),
        None => InputSource::Own(Box::new(Generator::new(&judge, seed, shape, set)?)),
    };
    let mut program = |input: &str, expected: usize| {
        reaper.run(&args.command, input, args.timeout, SPARE_BYTES + 4 * expected as u64)
    };
    let mut stress = Stress::new(&judge, &mut program)?;
    let (progress, runs) = (Progress::logging(), args.runs.get());
    for run in 0..runs {
        progress.show(run as f64 / runs as f64, &format!("run {} of {runs}", run + 1));
        let input = match (&mut source, size) {
            (InputSource::Own(generator), Some(size)) => generator.input(size, &|_, _| {})?,
            (InputSource::Own(generator), None) => generator.varied_input(run)?,
            (InputSource::Command(words), _) => {
                generated(words, seed.wrapping_add(run), args.timeout, &reaper, &mut stress)?
            }
        };
        let in_run = |error: Error| error.context(format_args!("run {}", run + 1));
        let Some(failure) = stress.try_input(input).map_err(in_run)? else { continue };
        let show = |spent, len| {
            progress.show(spent, &format!("run {} failed; shrunk to {len} bytes so far", run + 1))
        };
        let failure = stress.shrink(failure, &show)?;
        drop(progress);
        let printed =
            describe(&failure, run + 1, args, registry, &found).and_then(|text| print(&text));
        if let Some((file, path)) = save.zip(args.save.as_ref()) {
            file.write(&failure.input)?;
            remark(&format!("The input is saved in {}", printable(&path.display().to_string())));
        }
        return printed.map(|_| Exit::WrongAnswer);
    }
    drop(progress);
    print(&format!("passed {runs} {}\n", if runs == 1 { "run" } else { "runs" }))
}

/// Where the inputs come from.
enum InputSource<'a> {
    Own(Box<Generator<'a>>),
    Command(Vec<String>),
}

/// The input that the user's own generator prints for a `seed`.
fn generated(
    words: &[String],
    seed: u64,
    timeout: Duration,
    reaper: &Reaper,
    stress: &mut Stress,
) -> Result<String> {
    let with_seed = |word: &String| word.replace("{seed}", &seed.to_string()).into();
    let words: Vec<OsString> = words.iter().map(with_seed).collect();
    let timeout = timeout.max(GENERATOR_TIME);
    let ran = reaper.run(&words, "", timeout, FILE_BYTES.most)?;
    let help = ran.errors.lines().last().unwrap_or("run it by itself");
    let admitted = match fault(&ran.ending, timeout) {
        Some((_, why)) => Err(Error::new(why).help(help)),
        None => stress.validator.admit(&ran.output),
    };
    admitted.map_err(|error| error.context(format_args!("--gen with seed {seed}")))?;
    Ok(ran.output)
}

fn split(command: &str) -> Result<Vec<String>> {
    let words = shlex::split(command).filter(|words| !words.is_empty());
    let words = words
        .ok_or_else(|| Error::new(format!("--gen needs a command, not {}", quoted(command))))?;
    if !command.contains("{seed}") {
        let warning = Error::new("--gen has no `{seed}`, so a run may not be repeatable");
        warn(&warning.help("write `--gen 'python3 gen.py {seed}'`"));
    }
    Ok(words)
}

/// The files that `--save` must not replace.
fn own_files(found: &FoundProblem, args: &Stressing) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = args.command.iter().map(Into::into).collect();
    let generator = args.generator.as_deref().and_then(shlex::split).unwrap_or_default();
    files.extend(generator.into_iter().map(Into::into));
    files.extend(found.plan().into_iter().flat_map(|plan| plan.files()).cloned());
    if let FoundProblem::Planned(_, Stored::Beside(file)) = found {
        files.push(file.clone());
    }
    files
}
