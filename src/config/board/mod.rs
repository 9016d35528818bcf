//! [board]: its shape, its map, and the legend of its tiles.

pub(super) mod legend;
pub(super) mod map_source;
pub(super) mod named_legend;
pub(super) mod spec;
pub(super) mod symbols;
