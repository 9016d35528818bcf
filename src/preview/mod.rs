//! What the page in `web/` needs: boards to point at, and lists to pick from.
//!
//! ```
//! use std::ops::ControlFlow;
//! use wazir::{Cell, Registry, preview};
//!
//! let plan = Registry::standard().parse("board.map = 'S#G'\nquery = { ask = 'path', piece = 'D' }")?;
//! assert_eq!(preview::Sketch::new(&plan, 0)?.symbol(Cell::new(0, 1)), "#");
//!
//! let (mut json, mut pictures) = (Vec::new(), Vec::new());
//! preview::run(&plan, &mut json, |answer| {
//!     pictures.push(answer.picture());
//!     ControlFlow::Continue(())
//! })?;
//! assert!(json.starts_with(br#"{"ask":"path","status":"found","cost":1"#));
//! assert!(pictures[0].contains("cost 1"));
//! # Ok::<(), wazir::Error>(())
//! ```

mod answers;
mod lists;
mod sketch;

pub use answers::{Preview, cases, run};
pub use lists::{ListedPiece, ListedStrategy, PieceCard, piece, pieces, strategies};
pub use sketch::Sketch;

pub use crate::base::progress::listen;
pub use crate::render::{LegendTile, Panel};
