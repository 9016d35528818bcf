//! `tours`: routes that land on no cell twice.

mod answer;
mod claimed;
mod question;

pub(crate) use claimed::ClaimedTour;
pub(crate) use question::ToursQuestion;
