//! The kinds of file that commands write, and which files each may take the place of.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::files::has_extension;
use crate::base::limits::FILE_BYTES;
use crate::base::{Error, Result};
use crate::config::Plan;
use crate::judging::Validator;
use crate::text::read_file;

/// A picture under one of these names would be taken for what it is not.
const OTHER_PICTURES: [&str; 28] = [
    "apng", "avif", "bmp", "emf", "eps", "exr", "gif", "heic", "heif", "ico", "jfif", "jp2", "jpe",
    "jpeg", "jpg", "jxl", "pbm", "pdf", "pgm", "pnm", "ppm", "ps", "psd", "svgz", "tga", "tif",
    "tiff", "webp",
];

/// How much of a file's start is looked at.
const OPENING_BYTES: u64 = 1024;

#[derive(Clone, Copy)]
pub(super) enum OutputKind<'a> {
    Picture,
    Report,
    Graph,
    /// An input of this problem.
    Input(&'a Plan),
}

impl OutputKind<'_> {
    fn name(self) -> &'static str {
        match self {
            Self::Picture => "picture",
            Self::Report => "web page",
            Self::Graph => "graph",
            Self::Input(_) => "input of this problem",
        }
    }

    /// The usual one is first.
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Picture => &["svg", "png"],
            Self::Report => &["html", "htm"],
            Self::Graph => &["dot", "gv"],
            Self::Input(_) => &["in"],
        }
    }

    /// Refuses a name that promises a format which cannot be written.
    pub(super) fn check_name(self, path: &Path) -> Result<()> {
        if matches!(self, Self::Picture) && has_extension(path, &OTHER_PICTURES) {
            return Err(Error::new("a picture can only be an SVG or a PNG")
                .help("end its name in `.svg` or `.png`, and convert that if you need to"));
        }
        Ok(())
    }

    /// Refuses to replace a `file` that may be somebody's work, since its name was probably a slip.
    pub(super) fn check_replaceable(self, file: &Path) -> Result<()> {
        let is_blank = file.metadata().map_or(true, |existing| existing.len() == 0);
        if is_blank || has_extension(file, self.extensions()) || self.is_held_by(file) {
            return Ok(());
        }
        let (name, extension) = (self.name(), self.extensions()[0]);
        Err(Error::new(format!("a file of that name exists, and is no {name}"))
            .help(format!("choose a name that ends in `.{extension}`, or delete the file first")))
    }

    fn is_held_by(self, file: &Path) -> bool {
        match self {
            Self::Picture => {
                let text = opening(file);
                text.starts_with("<svg") || text.starts_with("<?xml") && text.contains("<svg")
            }
            Self::Report => opening(file).starts_with("<!doctype html"),
            Self::Graph => {
                let text = opening(file);
                text.starts_with("digraph") && text.lines().take(1).any(|line| line.contains('{'))
            }
            Self::Input(plan) => read_file(file, FILE_BYTES)
                .and_then(|text| Validator::new(plan)?.admit(&text))
                .is_ok(),
        }
    }
}

/// The start of a file in lower case, or nothing if it cannot be read.
fn opening(file: &Path) -> String {
    let mut bytes = Vec::new();
    let _ = File::open(file).and_then(|file| file.take(OPENING_BYTES).read_to_end(&mut bytes));
    String::from_utf8_lossy(bytes.trim_ascii_start()).to_ascii_lowercase()
}
