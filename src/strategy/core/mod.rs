//! The parts that every best-first and breadth-first search is made of, as in mkpath and Warthog:
//!
//! - an **expander** offers the moves out of a node;
//! - **labels** keep the best way found to each node;
//! - a **queue** says which node is next. Its order is all that tells the strategies apart.
//!
//! `search_loop`, beside this folder, joins them.

mod bends;
mod decoder;
mod dominated;
mod expander;
mod expanders;
mod goal_test;
mod labels;
mod marks;
mod order;
mod plain_expander;
mod plane_expander;
mod pruning;
mod queue;
mod relaxation;
mod short_moves;
mod state_expander;
pub(super) mod touch;

pub(crate) use expander::{CheapestTo, Collector, Expander, Visitor};
pub(crate) use expanders::{AnyExpander, ExpanderPair, Expanders, with_expander};
pub(crate) use labels::{AnyLabels, LabelStore, with_labels};
pub use labels::{Label, Labels};
pub(crate) use marks::Marks;
pub(crate) use order::{
    AnyOrder, Basis, ByKey, CostSoFar, Fifo, Lifo, Order, Priority, ShallowFirst, ShallowQueue,
    Tuning,
};
pub(crate) use plain_expander::check_counted;
pub use queue::Queue;
pub(crate) use relaxation::{Closed, Improvement, Relaxation, Rules};
pub(crate) use short_moves::LONGEST_ROW;
