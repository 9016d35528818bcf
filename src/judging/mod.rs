//! A setter's tools, all made from a problem's grammar: a judge, a validator, a generator, and a
//! stress test that shrinks what it finds.

mod cut;
mod draft;
mod drafter;
mod form;
mod generator;
mod judge;
mod leniency;
mod maps;
mod numbers;
mod places;
mod repair;
mod route_judge;
mod scale;
mod shrink;
mod stress;
mod symbol_groups;
mod validator;
mod verdict;
mod walls;
mod words;
mod writer;

pub(crate) use generator::Generator;
pub(crate) use judge::Judge;
pub(crate) use scale::Size;
pub(crate) use stress::{Counterexample, Ran, Stress, Termination};
pub(crate) use validator::Validator;
pub(crate) use walls::MapShape;
