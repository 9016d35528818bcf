//! A map that has been read, with all else that its file had to say.

use std::path::PathBuf;

use super::ParsedMap;
use crate::geometry::Lattice;

#[derive(Default)]
pub(crate) struct Reading {
    pub(crate) parsed: ParsedMap,
    /// The lattice, if the file states one that is not square.
    pub(crate) lattice: Option<Lattice>,
    /// Another file that the map named.
    pub(crate) named: Option<PathBuf>,
}

impl From<ParsedMap> for Reading {
    fn from(parsed: ParsedMap) -> Self {
        Self { parsed, ..Self::default() }
    }
}
