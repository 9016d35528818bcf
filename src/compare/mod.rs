//! Runs strategies side by side on one workload, and judges each against its own guarantee.

mod judge;
mod race;
mod record;
#[cfg(test)]
mod tests;
mod workload;

pub(crate) use race::{Race, Replay};
pub(crate) use record::{Comparison, Entry, Measure};
pub(crate) use workload::Workload;
