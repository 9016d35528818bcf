//! The questions. Each has a folder with its keys, its work and its answer, and a line in [`QUESTIONS`].

mod accessors;
mod answer;
mod answer_view;
pub(crate) mod attacks;
pub(crate) mod distances;
mod field;
pub(crate) mod graph;
mod items;
mod keys;
mod markings;
pub(crate) mod mobility;
mod mover;
mod moves;
pub(crate) mod path;
mod placements;
mod positions;
mod puzzle_query;
mod query;
mod question;
pub(crate) mod regions;
mod routes;
mod runner;
mod status;
pub(crate) mod tours;
mod traps;

pub use accessors::StateValue;
pub use answer::Answer;
pub(crate) use answer_view::AnswerView;
pub(crate) use field::{Ask, Ends, Field, FieldType, Fields};
pub(crate) use keys::{Key, Place, Setter, Target};
pub(crate) use markings::{Markings, Shade};
pub(crate) use positions::POSITION_QUESTIONS;
pub(crate) use query::{Addition, Amount, Posed, Query};
pub(crate) use question::{Family, MoverQuestion, Question};
pub(crate) use runner::QueryRunner;
pub use status::Status;

// Most questions need these too.
use answer::Found;
use field::fields;
use markings::Shading;
use mover::mover_query::MoverQuery;

/// Makes a question with each of its keys at its default.
pub(crate) type NewQuestion = fn() -> Box<dyn Question>;

/// Every question, in the order in which errors list them.
pub(crate) const QUESTIONS: &[NewQuestion] = &[
    || Box::new(path::PathQuestion::default()),
    || Box::new(distances::DistancesQuestion::default()),
    || Box::new(routes::RoutesQuestion),
    || Box::new(traps::TrapsQuestion),
    || Box::new(moves::MovesQuestion),
    || Box::new(attacks::AttacksQuestion::default()),
    || Box::new(attacks::AttacksQuestion::safe()),
    || Box::new(graph::GraphQuestion::default()),
    || Box::new(regions::RegionsQuestion::default()),
    || Box::new(placements::PlacementsQuestion::default()),
    || Box::new(tours::ToursQuestion::default()),
];
