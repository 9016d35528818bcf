//! The `wazir` command. A plugin's whole program is [`main`] with its own [`Registry`].
//!
//! This is the only code that prints. Results go to stdout, and all else to stderr.

mod answers;
mod args;
mod check;
mod child;
mod compare;
mod compared;
mod console;
mod failure;
mod files;
mod generate;
mod judge;
mod list;
mod new;
mod output_kind;
mod pending;
mod piece;
mod progress;
mod reaper;
mod run;
mod signals;
mod solve;
mod stored_cases;
mod stress;
mod test;
mod validate;
mod watch;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::args::{Args, Command};
use self::console::{Exit, print, report};
use crate::base::Result;
use crate::registry::Registry;

/// Runs the command on this process's arguments, with the plugins of `registry`.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     wazir::cli::main(wazir::Registry::standard())
/// }
/// ```
pub fn main(registry: Registry) -> ExitCode {
    run(&registry, std::env::args_os()).into()
}

/// [`main`] on these arguments, of which the first is the program's name. Gives the exit status.
///
/// It is meant to be all that a process does: `stress` takes over its children for good, and
/// both that and writing a file take over its signals.
pub fn run(registry: &Registry, args: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let exit = match Args::try_parse_from(args.into_iter().map(Into::into)) {
        Ok(args) => dispatch(registry, args.command).unwrap_or_else(|error| report(&error)),
        Err(usage) => {
            // There is nowhere left to say that the help could not be shown.
            let _ = usage.print();
            if usage.use_stderr() { Exit::BadInput } else { Exit::Answered }
        }
    };
    exit as u8
}

fn dispatch(registry: &Registry, command: Command) -> Result<Exit> {
    match command {
        Command::Run(args) if args.watch => watch::watch(registry, &args),
        Command::Run(args) => run::run(registry, &args),
        Command::Solve(args) => solve::solve(registry, &args),
        Command::Test { problems } => test::test(registry, &problems),
        Command::Validate { problem, files } => validate::validate(registry, &problem, &files),
        Command::Gen(args) => generate::generate(registry, &args),
        Command::Judge(args) => judge::judge(registry, &args),
        Command::Stress(args) => stress::stress(registry, &args),
        Command::Compare(args) => compare::compare(registry, &args),
        Command::Piece(args) => piece::piece(registry, &args),
        Command::Check { files } => check::check(registry, &files),
        Command::List { what } => list::list(registry, what),
        Command::New { file } => new::new(file.as_deref()),
        Command::Schema => print(&format!("{:#}\n", registry.schema())),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "wazir", &mut script);
            print(&String::from_utf8_lossy(&script))
        }
    }
}
