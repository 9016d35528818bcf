//! TOML to [`Plan`]: a config checked once, with slots for the numbers that input will supply.

mod board;
mod case_view;
mod check;
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
mod compile;
mod deserialize;
mod formula_symbols;
mod input;
mod keys;
mod lets;
mod output;
mod pieces;
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
mod plan;
mod plugins;
mod queries;
mod scalar;
#[cfg(feature = "cli")]
mod schema;
mod selection;

pub(crate) use board::spec::Ground;
#[cfg(feature = "cli")]
pub(crate) use check::stand_in_board;
#[cfg(feature = "cli")]
pub(crate) use input::alphabet::Alphabet;
pub(crate) use input::constraints::Requirement;
#[cfg(feature = "cli")]
pub(crate) use input::interval::Interval;
pub(crate) use lets::Replacement;
pub(crate) use output::answer_form::AnswerForm;
#[cfg(feature = "cli")]
pub(crate) use output::answer_form::AnswerType;
#[cfg(feature = "cli")]
pub(crate) use output::leniency::Leniency;
pub(crate) use output::templates::TemplateName;
#[cfg(feature = "cli")]
pub(crate) use pieces::include::named_files;
#[cfg(feature = "cli")]
pub(crate) use pieces::study::FoundPiece;
pub use plan::Plan;
pub(crate) use plan::PlanData;
pub(crate) use plugins::{Plugin, Plugins, strategy_parameters};
pub(crate) use queries::loops::Loop;
pub(crate) use queries::overrides::Overrides;
pub(crate) use queries::spec::QuerySpec;
pub(crate) use scalar::Scope;
pub(crate) use selection::{Selection, Usable};

use board::legend::Tileset;
use board::spec::BoardSpec;
use board::symbols::Symbols;
use case_view::CaseView;
use deserialize::Parameters;
use input::constraints::Constraints;
use output::templates::Output;
use pieces::catalog::{Catalog, PieceSpec};
use pieces::variables::VariableSpec;
use queries::names::QueryNames;
use scalar::Scalar;
use selection::Vocabulary;
