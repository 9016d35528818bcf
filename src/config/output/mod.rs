//! [output]: how an answer is printed, and which answers of a contestant are right.

pub(super) mod answer_form;
pub(super) mod leniency;
pub(super) mod templates;
