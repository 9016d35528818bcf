//! Conditions and state: a mover whose moves are governed by hooks, and which may carry variables
//! and a facing along.
//!
//! For each case, all the hooks that bear on one ray are composed into one [`Transition`]. A
//! [`HookedMover`] holds those, and a [`Tracer`] follows its rays and asks them about each landing.

mod aims;
mod composer;
mod dominance;
mod facings;
mod following;
mod hooked_mover;
mod inputs;
pub(super) mod journey;
mod kept_movers;
mod listed_rule;
mod mentions;
mod move_sieve;
pub(super) mod notes;
mod own_formula;
mod packing;
mod refusal;
mod scores;
mod setting;
mod sink;
pub(super) mod state_space;
mod steering;
mod tracer;
mod transition;
mod umpire;
mod variable;
mod verdicts;

pub(crate) use aims::{Aims, QueryEstimate, Role};
pub(crate) use composer::Composer;
pub(crate) use dominance::Dominance;
pub(crate) use hooked_mover::HookedMover;
pub(crate) use kept_movers::KeptMovers;
pub(crate) use listed_rule::{JUMP, RuleShape};
pub(crate) use move_sieve::MoveSieve;
pub(crate) use own_formula::{EstimateFormula, coded_estimate, spelt_node};
pub(crate) use packing::NodeLayout;
pub(crate) use refusal::AttemptedMove;
pub(crate) use scores::cell_scores;
pub(crate) use setting::{Domain, Setting};
pub(crate) use sink::{HookedMove, NodeLine, Sink};
pub(crate) use tracer::{Origin, Tracer, Workspace};
pub(crate) use umpire::{Bid, Company, Entrant, Ruling, Umpire};
pub(crate) use variable::with_values;
