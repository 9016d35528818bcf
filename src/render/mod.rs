//! Answers and comparisons for people: in a terminal, as SVG, and as a page.

use crate::compare::{Comparison, Replay};
use crate::error::Result;
use crate::geometry::Lattice;
use crate::query::Exhibit;
use crate::rule::Piece;

pub(crate) fn terminal(exhibit: Exhibit, _with_title: bool) -> String {
    format!("{:?}\n", exhibit.answer)
}

#[derive(Default)]
pub(crate) struct Picture;

impl Picture {
    pub(crate) fn add(&mut self, _: Exhibit) {}

    pub(crate) fn finish(self) -> String {
        String::new()
    }
}

pub(crate) fn diagram(piece: &Piece, _: Lattice) -> Result<String> {
    Ok(piece.name.clone())
}

pub(crate) fn comparison_text(comparison: &Comparison) -> String {
    comparison.verdict.clone()
}

pub(crate) fn comparison_markdown(comparison: &Comparison) -> String {
    comparison.verdict.clone()
}

pub(crate) fn comparison_csv(comparison: &Comparison) -> Result<String> {
    Ok(comparison.verdict.clone())
}

pub(crate) fn report(comparison: &Comparison, _: Option<(Exhibit, &[Replay])>) -> String {
    comparison.verdict.clone()
}
