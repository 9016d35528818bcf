//! A call into the engine: it runs without the GIL, heeds Ctrl-C, and fails with a Python exception.

use std::cell::Cell;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use wazir::{Error, ErrorKind};

/// Taking the GIL can mean a wait for another thread, so a search does it no more often than this.
const BETWEEN_CHECKS: Duration = Duration::from_millis(50);

const ERRORS: &str = "wazir._errors";

thread_local! {
    /// What Python has raised in the middle of this thread's call. It is what the call fails with.
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// Keeps an exception until the call is over, and gives the error that ends that.
pub(crate) fn raise(exception: PyErr) -> Error {
    RAISED.set(Some(exception));
    Error::new("Python has raised an exception")
}

/// Does `work` while other Python threads run. What a signal's handler raises ends it.
pub(crate) fn call<T: Send>(
    py: Python,
    work: impl FnOnce() -> wazir::Result<T> + Send,
) -> PyResult<T> {
    let outcome = py.detach(|| {
        let mut checked = Instant::now();
        let has_raised = move || {
            if checked.elapsed() < BETWEEN_CHECKS {
                return false;
            }
            let error = Python::try_attach(|py| py.check_signals().err()).flatten();
            checked = Instant::now();
            error.map(raise).is_some()
        };
        wazir::interruptible(has_raised, work)
    });
    RAISED.take().map_or_else(|| outcome.map_err(|error| exception(py, &error)), Err)
}

/// The Python exception for an error, with its whole text and its place.
pub(crate) fn exception(py: Python, error: &Error) -> PyErr {
    let class = match error.kind() {
        _ if error.is_overflow() => "CostOverflowError",
        ErrorKind::Unfit => "UnfitError",
        ErrorKind::Stopped | ErrorKind::Limit => "LimitError",
        _ => "InputError",
    };
    let parts = (error.to_string(), error.file(), error.line(), error.column());
    let made = py.import(ERRORS).and_then(|errors| errors.getattr(class)?.call1(parts));
    made.map_or_else(|failure| failure, PyErr::from_value)
}

/// Passes each of `warnings` to Python's `warnings` module.
pub(crate) fn warn<'a>(py: Python, warnings: impl IntoIterator<Item = &'a Error>) -> PyResult<()> {
    warnings.into_iter().try_for_each(|warning| {
        py.import(ERRORS)?.call_method1("warn", (warning.to_string(),)).map(drop)
    })
}
