//! The questions about several pieces. A query with `movers` asks one of these, in place of the question
//! of the same name about one piece.

mod distances;
mod moves;
mod path;
mod routes;
mod told;
mod traps;

use super::NewQuestion;

pub(crate) const POSITION_QUESTIONS: &[NewQuestion] = &[
    || Box::new(path::Solution::default()),
    || Box::new(distances::PositionCensus::default()),
    || Box::new(routes::CheapestSolutions),
    || Box::new(traps::LostPositions),
    || Box::new(moves::FirstMoves),
];
