//! The error for a map that can mean two things.

use super::Format;
use crate::base::Error;

/// One thing that a map may mean, and what its user does to choose that.
pub(super) struct Meaning {
    what: String,
    step: String,
}

impl Meaning {
    pub(super) fn new(what: impl Into<String>, step: impl Into<String>) -> Self {
        Self { what: what.into(), step: step.into() }
    }

    /// A meaning that this line under [board] chooses.
    pub(super) fn keyed(what: impl Into<String>, line: &str) -> Self {
        Self::new(what, format!("write `{line}` under [board]"))
    }

    pub(super) fn of_format(what: impl Into<String>, format: Format) -> Self {
        Self::keyed(what, &format!("format = \"{}\"", format.name()))
    }
}

/// Says that `subject` may be either of two things, and how to choose each.
#[cold]
pub(super) fn doubt(subject: &str, [first, second]: [Meaning; 2]) -> Error {
    Error::new(format!("{subject} may be {}, or {}", first.what, second.what))
        .help(format!("for the first, {}; for the second, {}", first.step, second.step))
}
