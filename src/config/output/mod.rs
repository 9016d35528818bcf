//! [output]: how an answer is printed, and which answers of a contestant are right.

#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(super) mod answer_form;
pub(super) mod leniency;
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(super) mod templates;
