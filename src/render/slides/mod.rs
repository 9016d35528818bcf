//! Labelled figures for a slide, as SVG or PNG.

mod diagrams;
mod effort;
mod growth;
mod race;

pub(crate) use diagrams::diagrams_picture;
pub(crate) use growth::growth_picture;
pub(crate) use race::race_picture;
