//! Lets a program end a long call, as on Ctrl-C.
//!
//! The test belongs to the thread, so every loop can reach it without a parameter of its own.

use std::cell::Cell;

use crate::base::error::{Error, ErrorKind, Result};

enum InterruptCheck {
    Asking(Box<dyn FnMut() -> bool>),
    /// It stays so, in case something on the way out treats an error as an answer.
    Interrupted,
}

thread_local! {
    static WATCH: Cell<Option<InterruptCheck>> = const { Cell::new(None) };
    /// It is kept apart from the watch, so that reading it needs no check for a destructor.
    static IS_WATCHED: Cell<bool> = const { Cell::new(false) };
}

/// Puts back the watch of an outer call, even after a panic.
struct Outer(Option<InterruptCheck>, bool);

impl Drop for Outer {
    fn drop(&mut self) {
        WATCH.set(self.0.take());
        IS_WATCHED.set(self.1);
    }
}

/// Does `work`, and ends it early once `is_interrupted` says true. What it used can be used again.
///
/// The searches of this thread ask at their start and then mostly every few milliseconds, so the test
/// should be quick. A pass over a whole board or graph may go by without a question.
///
/// ```
/// use wazir::{ErrorKind, Registry};
///
/// let plan = Registry::standard()
///     .parse("board.size = 500\nquery = { ask = 'distances', piece = 'king', from = 'a1' }")?;
/// let ended = wazir::interruptible(|| true, || plan.run());
/// assert_eq!(ended.unwrap_err().kind(), ErrorKind::Interrupted);
/// # Ok::<(), wazir::Error>(())
/// ```
///
/// # Errors
/// Any error of `work`; or [`ErrorKind::Interrupted`], if the test has ever said true.
pub fn interruptible<T>(
    is_interrupted: impl FnMut() -> bool + 'static,
    work: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let own = InterruptCheck::Asking(Box::new(is_interrupted));
    let _outer = Outer(WATCH.replace(Some(own)), IS_WATCHED.replace(true));
    let outcome = work();
    let has_ended = matches!(WATCH.take(), Some(InterruptCheck::Interrupted));
    if has_ended { Err(interrupted()) } else { outcome }
}

/// Fails if the work of this thread is to end.
#[inline]
pub(crate) fn check() -> Result<()> {
    if IS_WATCHED.get() { ask() } else { Ok(()) }
}

/// Whether something may want the work of this thread to end.
pub(crate) fn is_watched() -> bool {
    IS_WATCHED.get()
}

/// [`check`] in about one of a thousand `turn`s, for a loop whose turns are short.
#[inline]
pub(crate) fn check_seldom(turn: u64) -> Result<()> {
    if turn.is_multiple_of(1021) { check() } else { Ok(()) }
}

#[cold]
fn ask() -> Result<()> {
    // It is taken out meanwhile, since the test may search too.
    let Some(mut watch) = WATCH.take() else { return Ok(()) };
    let ends = match &mut watch {
        InterruptCheck::Asking(is_interrupted) => is_interrupted(),
        InterruptCheck::Interrupted => true,
    };
    WATCH.set(Some(if ends { InterruptCheck::Interrupted } else { watch }));
    if ends { Err(interrupted()) } else { Ok(()) }
}

fn interrupted() -> Error {
    Error::of(ErrorKind::Interrupted, "interrupted")
}
