//! Fast paths for finding moves, where one bit for each cell says all that a move depends on.
//!
//! They are made from the rulebook's own tables. Each lists what it supports, and any other puzzle is left
//! to the [`MoveFinder`](super::move_finder::MoveFinder).

mod cell_mask;
mod moves;
mod pushes;
mod slides;

use cell_mask::MaskedCells;
pub(super) use moves::MaskedMoves;
use pushes::MaskedPushes;
use slides::MaskedSlides;

use super::classes::{PieceClass, covered_cells};
use super::key_layout::KeyLayout;
use super::rulebook::Rulebook;
use super::walking::Walker;

/// `None` unless a fast path supports the puzzle. It needs no variables, and at most 256 cells in use.
pub(super) fn masked_moves(
    rules: &Rulebook,
    classes: &[PieceClass],
    layout: &KeyLayout,
    walker: Option<&Walker>,
) -> Option<Box<dyn MaskedMoves>> {
    fn of_words<const WORDS: usize>(
        (rules, classes, layout): (&Rulebook, &[PieceClass], &KeyLayout),
        walker: Option<&Walker>,
        cells: MaskedCells,
    ) -> Option<Box<dyn MaskedMoves>> {
        Some(match walker {
            Some(walker) => Box::new(MaskedPushes::<WORDS>::new(rules, classes, walker, cells)?),
            None => Box::new(MaskedSlides::<WORDS>::new(rules, classes, layout, &cells)?),
        })
    }
    if rules.of_goal.states() > 1 {
        return None;
    }
    let cells = MaskedCells(covered_cells(rules, classes));
    match cells.0.len() {
        ..=64 => of_words::<1>((rules, classes, layout), walker, cells),
        65..=128 => of_words::<2>((rules, classes, layout), walker, cells),
        129..=256 => of_words::<4>((rules, classes, layout), walker, cells),
        _ => None,
    }
}
