//! The text of a config, with the name and the place that it came from.

use std::path::{Path, PathBuf};

use super::{decode, read_file};
use crate::base::{Result, files, limits};

/// The text of a config.
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
    /// Absent for text that is bundled or was handed over as a string.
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
        match libraries.iter().find(|(bundled, _)| *bundled == name) {
            Some((name, text)) => Self::of(name, text),
            None => {
                let bundled: Vec<_> = libraries.iter().map(|(name, _)| *name).collect();
                Self::read(path).map_err(|error| {
                    error.help(format!("the bundled libraries are: {}", bundled.join(", ")))
                })
            }
        }
    }

    pub(crate) fn of(name: &str, text: &str) -> Result<Self> {
        Ok(Self {
            name: name.into(),
            text: decode(name, text.as_bytes(), limits::CONFIG_BYTES)?,
            path: None,
        })
    }

    /// A path in this config, which is relative to its file.
    pub(crate) fn beside(&self, path: &str) -> PathBuf {
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).join(path)
    }
}
