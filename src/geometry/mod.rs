//! Cells, offsets, lattices, the shape of a board, and the names of squares.

mod angle;
mod cell;
mod divisor;
mod footprint;
mod lattice;
mod line;
mod shape;
mod square;
mod stagger;

pub(crate) use angle::{angle, direction};
pub use cell::{Cell, Node, Offset};
pub(crate) use divisor::Divisor;
pub(crate) use footprint::Footprint;
pub(crate) use lattice::{Lattice, Symmetry, Turn};
pub use shape::Shape;
pub(crate) use square::Square;
pub use stagger::Stagger;
