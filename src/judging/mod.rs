//! A setter's tools, all made from a problem's grammar: a judge, a validator, a generator, and a
//! stress test that shrinks what it finds.

mod draft;
mod form;
mod judge;
mod route_judge;
mod validator;
mod verdict;
mod writer;

pub(crate) use judge::Judge;
pub(crate) use validator::Validator;
