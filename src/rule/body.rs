//! What a piece is besides its moves.

use std::sync::Arc;

use crate::board::Terrain;
use crate::geometry::Footprint;

#[derive(Clone, Default)]
pub(crate) struct Body {
    pub(crate) terrain: Option<Arc<Terrain>>,
    pub(crate) footprint: Footprint,
}

impl Body {
    /// Whether the piece finds a board just as it is.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.terrain.is_none() && self.footprint == Footprint::ONE
    }
}
