//! A setter's tools, all made from a problem's grammar: a judge, a validator, a generator, and a
//! stress test that shrinks what it finds.

mod judge;
mod route_judge;
mod verdict;

pub(crate) use judge::Judge;
pub(crate) use verdict::Rejection;
