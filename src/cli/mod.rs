//! The `wazir` command. A plugin's whole program is [`main`] with its own [`Registry`].
//!
//! This is the only code that prints. Results go to stdout, and all else to stderr.

mod args;
mod check;
mod compare;
mod files;
mod list;
mod new;
mod piece;
mod run;
mod solve;
mod test;

use std::io::Write;
use std::process::ExitCode;

use annotate_snippets::{Level, Renderer};
use clap::{CommandFactory, Parser};

use self::args::{Args, Command};
use crate::error::{Error, ErrorKind, Result};
use crate::registry::Registry;

/// How a command ended, in the order of the exit statuses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Answered,
    WrongAnswer,
    BadInput,
    Limit,
}

/// Runs the command on this process's arguments, with the plugins of `registry`.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     wazir::cli::main(wazir::Registry::standard())
/// }
/// ```
pub fn main(registry: Registry) -> ExitCode {
    let exit = match Args::try_parse() {
        Ok(args) => dispatch(&registry, args.command).unwrap_or_else(|error| report(&error)),
        Err(usage) => {
            // There is nowhere left to say that the help could not be shown.
            let _ = usage.print();
            if usage.use_stderr() { Exit::BadInput } else { Exit::Answered }
        }
    };
    ExitCode::from(exit as u8)
}

fn dispatch(registry: &Registry, command: Command) -> Result<Exit> {
    match command {
        Command::Run(args) => run::run(registry, &args),
        Command::Solve(args) => solve::solve(registry, &args),
        Command::Test { problems } => test::test(registry, &problems),
        Command::Compare(args) => compare::compare(registry, &args),
        Command::Piece { piece, config } => piece::piece(registry, &piece, config.as_deref()),
        Command::Check { files } => check::check(registry, &files),
        Command::List { what } => list::list(registry, what),
        Command::New { file } => new::new(file.as_deref()),
        Command::Schema => print(&format!("{:#}\n", registry.plugins.schema())),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "wazir", &mut script);
            print(&String::from_utf8_lossy(&script))
        }
    }
}

/// Prints a result. Colour in it is kept only where the terminal and NO_COLOR allow.
fn print(text: &str) -> Result<Exit> {
    let mut out = anstream::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()?;
    Ok(Exit::Answered)
}

/// Prints a line that is no result.
fn remark(text: &str) {
    // A closed stderr is no reason to stop answering.
    let _ = writeln!(anstream::stderr(), "{text}");
}

fn warn(warning: &Error) {
    remark(&warning.render(Level::WARNING, &Renderer::styled()));
}

/// Shows `error`, and says what it makes the exit status.
fn report(error: &Error) -> Exit {
    if error.kind() == ErrorKind::Closed {
        return Exit::Answered;
    }
    remark(&error.render(Level::ERROR, &Renderer::styled()));
    if matches!(error.kind(), ErrorKind::Stopped | ErrorKind::Limit) {
        Exit::Limit
    } else {
        Exit::BadInput
    }
}
