//! Several pieces as one space. A node is a position: where every piece stands, and any variables.
//!
//! ```text
//! keys --> Lineup --> Stage --> Rulebook --> relaxed graphs --> classes --> Puzzle --> PositionSpace
//!          who plays  the bare  each step,   each piece as if   which are   packed    what a strategy
//!                     ground    tabulated    it were alone      alike       positions searches
//! ```
//!
//! Nothing here knows any game. What is quick about a puzzle follows from its pieces and its target.

mod classes;
mod dead_ends;
mod estimates;
mod key_layout;
mod kind;
mod lineup;
mod masked;
mod move_finder;
mod play;
mod position;
mod position_space;
mod puzzle;
mod puzzle_keys;
mod ray_table;
mod relaxed;
mod rulebook;
mod stage;
mod table;
mod target;
mod untabled;
mod walking;
mod workbench;

pub(crate) use estimates::{PatternStore, PositionEstimate};
pub(crate) use play::{Play, PlayedMove, ShownPiece, Snapshot};
pub(crate) use position_space::{AtGoal, PositionSpace};
pub(crate) use puzzle::{Liberties, Puzzle};
pub(crate) use puzzle_keys::{Chooser, PuzzleKeys, PuzzleTarget, TargetMap};
pub(crate) use stage::Stage;
pub(crate) use table::PositionTable;
pub(crate) use workbench::Workbench;
