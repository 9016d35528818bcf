//! Backtracking, which fits every question about placements and tours.

mod options;
mod placing;
mod touring;

pub(crate) use options::Backtrack;
pub(crate) use placing::first_placements;
pub(crate) use touring::first_tours;
