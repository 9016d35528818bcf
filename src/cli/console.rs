//! Prints results, warnings and errors, and says what each makes the exit status.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use annotate_snippets::{Level, Renderer};

use crate::base::{Error, ErrorKind, Result};

/// How a command ended, in the order of the exit statuses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Answered,
    WrongAnswer,
    BadInput,
    Limit,
}

static IS_UNREAD: AtomicBool = AtomicBool::new(false);

/// Whether the reader of the results has gone away, as `head` does.
pub(super) fn is_unread() -> bool {
    IS_UNREAD.load(Ordering::Relaxed)
}

/// Where results go. Once nobody reads them they are dropped, since the command still has its files
/// to write and its exit status to find.
pub(super) struct ResultStream<W>(pub(super) W);

impl<W: Write> Write for ResultStream<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).or_else(|error| unless_closed(error).map(|()| bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().or_else(unless_closed)
    }
}

fn unless_closed(error: io::Error) -> io::Result<()> {
    if error.kind() != io::ErrorKind::BrokenPipe {
        return Err(error);
    }
    IS_UNREAD.store(true, Ordering::Relaxed);
    Ok(())
}

/// Prints a result. Colour in it is kept only where the terminal and NO_COLOR allow.
pub(super) fn print(text: &str) -> Result<Exit> {
    let mut out = ResultStream(anstream::stdout().lock());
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
    let is_limit = matches!(error.kind(), ErrorKind::Stopped | ErrorKind::Limit);
    if is_limit { Exit::Limit } else { Exit::BadInput }
}
