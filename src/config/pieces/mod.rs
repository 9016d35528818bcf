//! [pieces] and [state]: the rules of each piece, and what it carries along.

pub(super) mod catalog;
pub(super) mod hooks;
pub(super) mod include;
pub(super) mod rules;
pub(super) mod study;
pub(super) mod terrain;
pub(super) mod variables;
