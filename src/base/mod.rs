//! What every other module builds on: errors, limits, costs and a few small containers.

mod bits;
mod budget;
pub(crate) mod buffer;
mod bundle;
mod cost;
mod debug;
mod dice;
mod error;
mod features;
pub(crate) mod files;
pub(crate) mod interrupt;
pub(crate) mod limits;
mod lists;
pub(crate) mod progress;
pub(crate) mod threads;
mod ways;

pub(crate) use bits::{Bits, gather, low_bits, ones, shift_to_fit, spread};
pub(crate) use budget::{Budget, out_of_memory};
pub(crate) use bundle::{Bundled, LIBRARIES, PROBLEMS};
pub use cost::Cost;
pub(crate) use cost::{
    Attempt, Decimal, MoveCosts, Number, Price, Ratio, Rounding, Scale, Spread, gcd, overflow,
    without_noise,
};
pub(crate) use debug::debug_as;
pub(crate) use dice::Dice;
pub(crate) use error::{Cause, printable, quoted};
pub use error::{Error, ErrorKind, Result};
pub(crate) use features::{Feature, Features};
pub(crate) use lists::Lists;
pub(crate) use ways::Ways;
// In a browser, where `std::time::Instant::now` panics, this reads the page's clock.
pub(crate) use web_time::Instant;
