//! What a reader must know of the board that its map is for.

use super::Legend;
use crate::board::TileId;

#[derive(Clone, Copy)]
pub(crate) struct Layout<'a> {
    pub(crate) legend: &'a Legend,
    /// The `fill`, if the config gives one.
    pub(crate) fill: Option<TileId>,
    /// Whether a blank line ends a layer.
    pub(crate) cubic: bool,
    /// Layers, rows and columns, if the config gives them.
    pub(crate) size: Option<[i64; 3]>,
}

impl<'a> Layout<'a> {
    /// The layout of a flat board that has only a legend.
    pub(crate) fn flat(legend: &'a Legend) -> Self {
        Self { legend, fill: None, cubic: false, size: None }
    }

    /// The rows that the size gives, in all layers.
    pub(super) fn rows(&self) -> Option<usize> {
        self.size.and_then(|[layers, rows, _]| layers.saturating_mul(rows).try_into().ok())
    }

    pub(super) fn cols(&self) -> Option<usize> {
        self.size.and_then(|[.., cols]| cols.try_into().ok())
    }
}
