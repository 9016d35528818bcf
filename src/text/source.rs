//! The text of a config, with the name and the place that it came from.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::{decode, read_file};
use crate::base::{Error, Result, files, limits};

pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
    /// It is absent for text that is bundled or was handed over as a string.
    pub(crate) path: Option<PathBuf>,
}

impl Source {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let text = read_file(path, limits::CONFIG_BYTES)?;
        Ok(Self { name: path.display().to_string(), text, path: Some(path.into()) })
    }

    /// The file at `path`, or if there is none, the bundled library called `name`.
    pub(crate) fn read_library(
        path: &Path,
        name: &str,
        libraries: &[(&str, &str)],
    ) -> Result<Self> {
        if files::exists(path) {
            return Self::read(path);
        }
        if let Some((name, text)) = libraries.iter().find(|(bundled, _)| *bundled == name) {
            return Self::of(name, text);
        }
        let bundled: Vec<_> = libraries.iter().map(|(name, _)| *name).collect();
        let help = format!("the bundled libraries are: {}", bundled.join(", "));
        Self::read(path).map_err(|error| error.help(help))
    }

    pub(crate) fn of(name: &str, text: &str) -> Result<Self> {
        let text = decode(name, text.as_bytes(), limits::CONFIG_BYTES)?;
        Ok(Self { name: name.into(), text, path: None })
    }

    /// Points `error` at these bytes of the text.
    pub(super) fn blame(&self, error: Error, span: Range<usize>) -> Error {
        error.at(span).within(&self.name, &self.text)
    }

    /// A path in this config, which is relative to its file.
    pub(crate) fn beside(&self, path: &str) -> PathBuf {
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).join(path)
    }
}
