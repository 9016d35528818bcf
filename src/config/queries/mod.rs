//! [query]: the questions, their keys, and what they take from one another.

pub(super) mod across;
mod additions;
pub(super) mod loops;
pub(super) mod names;
pub(super) mod overrides;
mod puzzle;
pub(super) mod questions;
pub(super) mod spec;
