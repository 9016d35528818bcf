//! Runs what `config` has compiled: a plan's queries, a problem's cases, a scenario's rows.

mod answering;
mod case_binder;
mod item_lister;
mod items;
mod measuring;
mod one_word_case;
mod planned;
mod printing;
mod problem;
mod reading;
mod scenario;
mod scenario_rows;
mod session;
mod sharing;
mod solve;
mod whole_plan;
mod worker;

pub(crate) use items::AnswerPlaces;
pub(crate) use measuring::Measurements;
pub(crate) use planned::Planned;
pub(crate) use problem::{AnswerObserver, Maker};
pub use problem::{Case, Problem};
pub(crate) use scenario::Scenario;
pub(crate) use scenario_rows::RowRunner;
pub(crate) use session::{Purpose, Session};
pub(crate) use solve::Solving;
pub(crate) use worker::Worker;
