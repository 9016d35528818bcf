//! `tours`: routes that land on no cell twice.

mod answer;
#[cfg(feature = "cli")]
mod claimed;
mod question;

#[cfg(feature = "cli")]
pub(crate) use claimed::ClaimedTour;
pub(crate) use question::ToursQuestion;
