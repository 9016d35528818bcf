//! [pieces] and [state]: the rules of each piece, and what it carries along.

pub(super) mod catalog;
pub(super) mod hooks;
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(super) mod include;
pub(super) mod rules;
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(super) mod study;
pub(super) mod terrain;
pub(super) mod variables;
