//! [input]: how a judge's cases are written, and what its statement promises of them.

#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(super) mod alphabet;
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(super) mod constraints;
pub(super) mod grammar;
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(super) mod interval;
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(super) mod letters;
