//! One piece on a board, with no conditions or state. A node is a cell.

pub(super) mod exits;
pub(super) mod grid_moves;
pub(super) mod grid_view;
pub(super) mod planes;
mod strips;
