//! Prints results, warnings and errors, and says what each makes the exit status.

use std::io::Write;

use annotate_snippets::{Level, Renderer};

use crate::error::{Error, ErrorKind, Result};

/// How a command ended, in the order of the exit statuses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Answered,
    WrongAnswer,
    BadInput,
    Limit,
}

/// Prints a result. Colour in it is kept only where the terminal and NO_COLOR allow.
pub(super) fn print(text: &str) -> Result<Exit> {
    let mut out = anstream::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()?;
    Ok(Exit::Answered)
}

/// Prints, as a result and under this `heading`, what is wrong with a file that was to be judged.
pub(super) fn print_fault(heading: &str, fault: &Error) -> Result<Exit> {
    let text = fault.render(Level::ERROR.with_name(heading), &Renderer::styled());
    print(&format!("{text}\n")).map(|_| Exit::WrongAnswer)
}

/// Prints a line that is no result.
pub(super) fn remark(text: &str) {
    // A closed stderr is no reason to stop answering.
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub(super) fn warn(warning: &Error) {
    remark(&warning.render(Level::WARNING, &Renderer::styled()));
}

/// Shows `error`, and says what it makes the exit status.
pub(super) fn report(error: &Error) -> Exit {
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
