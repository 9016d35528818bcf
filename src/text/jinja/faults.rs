//! Errors, from ours to minijinja's and back.

use minijinja::ErrorKind;

use crate::base::{Error, limits};

pub(super) type Evaluated<T> = Result<T, minijinja::Error>;

pub(super) fn invalid(error: Error) -> minijinja::Error {
    minijinja::Error::new(ErrorKind::InvalidOperation, error.message().to_owned())
        .with_source(error)
}

/// A minijinja error as ours, marked where minijinja marked it.
pub(crate) fn fault(error: minijinja::Error) -> Error {
    let source = std::error::Error::source(&error).and_then(|ours| ours.downcast_ref::<Error>());
    let ours = match (error.kind(), error.detail()) {
        (ErrorKind::OutOfFuel, _) => limits::TEMPLATE_WORK.passed(),
        _ if let Some(ours) = source => ours.clone(),
        // minijinja has no kind of its own for this.
        (_, Some("recursion limit exceeded")) => limits::TEMPLATE_RECURSION.passed(),
        (kind, Some(detail)) => Error::new(format!("{kind}: {detail}")),
        (kind, None) => Error::new(kind.to_string()),
    };
    match error.range() {
        Some(range) => ours.at(range),
        None => ours,
    }
}
