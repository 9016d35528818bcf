//! An error or a warning, as the page shows it.

use serde::Serialize;
use wazir::Error;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Fault {
    message: String,
    /// With its excerpt and its help.
    text: String,
    is_warning: bool,
    /// Where it is, if that is in the config.
    place: Option<Place>,
}

/// The columns are in characters. All count from 1.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Place {
    line: usize,
    column: usize,
    end_column: usize,
}

impl Fault {
    pub(crate) fn error(error: &Error) -> Self {
        let (message, text) = (error.message().into(), error.to_string());
        Self { message, text, is_warning: false, place: Place::of(error) }
    }

    pub(crate) fn warning(warning: &Error) -> Self {
        Self { is_warning: true, ..Self::error(warning) }
    }
}

impl Place {
    pub(crate) fn of(error: &Error) -> Option<Self> {
        error.file().filter(|&file| file == "config")?;
        Some(Self { line: error.line()?, column: error.column()?, end_column: error.end_column()? })
    }

    /// The byte of the `config` at which it begins.
    pub(crate) fn offset(&self, config: &str) -> usize {
        let line: usize = config.split_inclusive('\n').take(self.line - 1).map(str::len).sum();
        line + config[line..].chars().take(self.column - 1).map(char::len_utf8).sum::<usize>()
    }
}
