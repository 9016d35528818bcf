//! A question about tours, as a graph that a strategy works on.
//!
//! A **node** is a cell with a state, and a **stop** is a cell that some node is on. With no state they are the same.

mod colours;
mod corridors;
mod exploration;
mod graph;
mod idle_state;

pub(crate) use colours::Colouring;
pub(crate) use corridors::Contracted;
pub(crate) use exploration::{TourEnds, explore};
pub use graph::Tours;
