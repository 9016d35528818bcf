//! [input]: how a judge's cases are written, and what its statement promises of them.

pub(super) mod alphabet;
pub(super) mod constraints;
pub(super) mod grammar;
pub(super) mod interval;
pub(super) mod letters;
