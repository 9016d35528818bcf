//! What a legend says of a piece, besides which it is.

use super::TileId;

/// How the piece of a tile stands on the board.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Footing {
    /// Whether it is one piece with those of its symbol beside it.
    pub(crate) joins: bool,
    pub(crate) stack: Option<Stack>,
}

/// A piece that stands on other ground than floor, as the two tiles that it is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stack {
    pub(crate) piece: TileId,
    pub(crate) ground: TileId,
}
