//! A map that has been read, with all else that its file had to say.

use std::path::PathBuf;

use super::ParsedMap;
use crate::geometry::{Cell, Lattice, Offset};

#[derive(Default)]
pub(crate) struct Reading {
    pub(crate) parsed: ParsedMap,
    /// The lattice, if the file states one that is not square.
    pub(crate) lattice: Option<Lattice>,
    /// Another file that the map named.
    pub(crate) named: Option<PathBuf>,
    /// Each cell that has a fence, and the step that leads over it.
    pub(crate) fences: Vec<(Cell, Offset)>,
}

impl From<ParsedMap> for Reading {
    fn from(parsed: ParsedMap) -> Self {
        Self { parsed, ..Self::default() }
    }
}
