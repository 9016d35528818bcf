//! What both forms of a Tiled file say, with the ids still as they are written.

use std::borrow::Cow;

use crate::base::Error;

#[derive(Default)]
pub(super) struct Level<'a> {
    pub(super) orientation: String,
    pub(super) stagger_axis: String,
    pub(super) stagger_index: String,
    /// The tile layers, those in groups included.
    pub(super) layers: Vec<Layer<'a>>,
    /// The name of the first object layer that holds a shape with an area.
    pub(super) layer_of_shapes: Option<String>,
}

#[derive(Default)]
pub(super) struct Layer<'a> {
    /// The names of the groups that it is in and its own, with `/` between them.
    pub(super) path: String,
    pub(super) name: String,
    pub(super) is_base64: bool,
    pub(super) compression: String,
    /// A finite map has only one chunk.
    pub(super) chunks: Vec<Chunk<'a>>,
}

pub(super) struct Chunk<'a> {
    /// Its first row and column, which fit 32 bits.
    pub(super) corner: [i64; 2],
    pub(super) size: [u32; 2],
    /// Numbers with commas between them, or base64.
    pub(super) data: Cow<'a, str>,
}

pub(super) fn fault(message: impl std::fmt::Display) -> Error {
    Error::new(format!("Tiled map: {message}"))
}
