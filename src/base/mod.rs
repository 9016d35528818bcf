//! What every other module builds on: errors, limits, costs and a few small containers.

pub(crate) mod bits;
pub(crate) mod budget;
pub(crate) mod buffer;
pub(crate) mod bundle;
pub(crate) mod clock;
pub(crate) mod cost;
pub(crate) mod debug;
pub(crate) mod dice;
pub(crate) mod error;
pub(crate) mod features;
pub(crate) mod files;
pub(crate) mod interrupt;
pub(crate) mod limits;
