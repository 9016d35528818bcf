//! Expands a batch of nodes whose costs are final, in short passes that take no branch on what they read.
//!
//! Nodes are expanded cheapest first. So of the moves that cost the same to reach one node, the first to
//! **touch** it is the best. A bit for each such class of moves then does the work of comparing labels, and
//! a search needs only a byte for each node, which mostly stays in the cache.

mod batch;
mod cells;
mod final_touch;
mod fringe;
mod marks;
mod ring;
mod rows;
mod sifter;
mod states;
mod survey;
mod tile_table;

pub(super) use batch::Touch;
pub(crate) use batch::{BATCH, Batch};
pub(crate) use cells::CellToucher;
pub(crate) use fringe::Fringe;
pub(super) use fringe::MOST_MOVES;
pub(super) use marks::{MoveClass, MoveClasses};
pub(crate) use ring::BucketPlan;
pub(crate) use states::StateToucher;
pub(crate) use survey::Surveyor;

use crate::base::{Budget, Result};
use crate::space::Goals;

pub(crate) trait Toucher {
    /// Whether it relies on the marks to say what the board allows.
    fn needs_survey(&self) -> bool {
        true
    }

    /// Whether it closes each node that it queues, which then comes out only once.
    fn closes_on_touch(&self) -> bool {
        false
    }

    /// Appends to `found` those of `nodes` that are goals.
    fn find_goals(&mut self, nodes: &[u32], goals: Goals, found: &mut Vec<u32>) -> Result<()>;

    /// Queues each node that a move out of `batch` is the first of its class to touch.
    fn expand(&mut self, batch: Batch, budget: &mut Budget, fringe: &mut Fringe) -> Result<()>;
}
