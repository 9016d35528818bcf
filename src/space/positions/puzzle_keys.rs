//! What a query says of its several pieces.

use std::sync::Arc;

use crate::board::{PieceId, Side};
use crate::geometry::Node;

/// One word of `movers` or a key like it.
#[derive(Clone)]
pub(crate) enum Chooser {
    /// A symbol or a range.
    Symbols(String),
    Named(PieceId),
    Side(Side),
    All,
    /// The pieces of the side that is not the mover's.
    Enemy,
}

/// The keys of a query about several pieces.
#[derive(Clone, Default)]
pub(crate) struct PuzzleKeys {
    pub(crate) movers: Vec<Chooser>,
    pub(crate) pushes: Vec<Chooser>,
    pub(crate) takes: Vec<Chooser>,
    pub(crate) jumps: Vec<Chooser>,
    /// How many pieces one move can push, if that is not 1.
    pub(crate) chain: Option<u64>,
    pub(crate) target: Option<PuzzleTarget>,
}

#[derive(Clone)]
pub(crate) enum PuzzleTarget {
    Map(Arc<TargetMap>),
    /// Each of these pieces must lie wholly on the cells beside them, or be gone.
    Cells(Vec<(Vec<Chooser>, Vec<Node>)>),
}

pub(crate) struct TargetMap {
    pub(crate) size: [i64; 3],
    /// The symbol of the piece on each cell.
    pub(crate) symbols: Vec<Option<Arc<str>>>,
}
