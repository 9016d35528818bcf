//! An answer beside its board, as a picture needs them.

use std::sync::Arc;

use super::{Answer, Markings};
use crate::geometry::{Lattice, Node, Square};
use crate::rule::Hooks;
use crate::scene::Scene;

/// An answer with the board that it is about, ready to be drawn.
#[derive(Clone, Copy)]
pub(crate) struct AnswerView<'a> {
    pub(crate) title: Option<&'a str>,
    /// Whether the user calls cells by file and rank.
    pub(crate) names_squares: bool,
    pub(crate) scene: &'a Scene,
    pub(crate) answer: &'a Answer,
    /// The legend's symbol for each tile, by its id; empty or missing if it has none.
    pub(crate) symbols: &'a [Arc<str>],
    /// The hooks of each of those tiles.
    pub(crate) hooks: &'a [Option<Arc<Hooks>>],
    /// The name of each piece, by its id.
    pub(crate) pieces: &'a [Arc<str>],
}

impl<'a> AnswerView<'a> {
    pub(crate) fn markings(&self) -> Markings<'a> {
        self.answer.markings()
    }

    /// Whether its cells are to be shown by file and rank.
    pub(crate) fn has_squares(&self) -> bool {
        let shape = &self.scene.board.shape;
        self.names_squares && !shape.is_unbounded() && shape.lattice != Lattice::Cubic
    }

    /// A cell as the axes of a picture have it.
    pub(crate) fn label(&self, node: Node) -> String {
        let shape = &self.scene.board.shape;
        if self.has_squares() {
            Square::of(shape, shape.cell(node)).to_string()
        } else {
            shape.label(node)
        }
    }
}
