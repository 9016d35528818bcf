//! The cost of a layer.

use crate::base::{Cost, Result};
use crate::space::{GridView, Space};

/// The cost of `depth` moves, or the error that it is too large.
#[inline]
pub(super) fn cost_of(grid: &GridView, depth: u32) -> Result<Cost> {
    grid.equal_cost().unwrap_or(Cost::ONE).times(depth.into()).plus(Cost::ZERO)
}
