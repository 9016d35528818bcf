//! Dynamic programming along the board. It decides one spot or one move at a time. Of what is decided, only the
//! **frontier** bears on the rest, so all the partial solutions with the same frontier are kept as one.

mod fragments;
mod layers;
mod orders;
mod placing;
mod touring;

pub(crate) use layers::Frontier;
