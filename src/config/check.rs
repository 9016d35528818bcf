//! Checks the names and types in every formula of a config, before there is a case.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::board::spec::BoardSpec;
use super::case_view::CaseView;
use super::input::constraints::Requirement;
use super::pieces::catalog::PieceSpec;
use super::queries::spec::QuerySpec;
use super::selection::Usable;
use crate::ask::Target;
use crate::base::Result;
use crate::board::{Storage, TileId};
use crate::geometry::{Lattice, Shape};
use crate::space::hooked::Composer;

/// A board for formulas that look at none. `outline` gives the lattice, the wrapping and the origin.
pub(crate) fn stand_in_board(outline: Shape) -> Result<Storage> {
    let Shape { lattice, wrap_rows, wrap_cols, origin, .. } = outline;
    let size = [if lattice == Lattice::Cubic { 2 } else { 1 }, 2, 2];
    let mut board = Storage::default();
    let shape = Shape { wrap_rows, wrap_cols, origin, ..Shape::sized(lattice, size) };
    board.fill(shape, TileId::FLOOR).map(|()| board)
}

/// `view` has no answers.
pub(super) fn check_formulas(
    view: CaseView,
    spec: &BoardSpec,
    pieces: &[&PieceSpec],
    queries: &[QuerySpec],
    requirements: &[Requirement],
) -> Result<()> {
    let board = stand_in_board(spec.outline)?;
    let view = CaseView { checked_file: queries.first().map(|spec| &spec.table.source), ..view };
    for (_, cells) in &spec.place {
        let before_queries = CaseView { earlier: 0, ..view };
        cells.list(before_queries.evaluator(&board), view.record, Usable::All, &mut Vec::new())?;
    }
    for Requirement { formula, .. } in requirements {
        view.evaluator(&board).breach(formula, None)?;
    }
    let mut seen = FxHashSet::default();
    let hooks = pieces.iter().flat_map(|piece| piece.hooks()).chain(&view.tileset.distinct_hooks);
    let hooks = hooks.filter(|hooks| seen.insert(Arc::as_ptr(hooks))).map(Arc::as_ref);
    let varying = pieces.iter().flat_map(|piece| piece.varying());
    let untils = queries.iter().filter_map(|spec| spec.query.mover.aims.until.as_deref());
    Composer::check(&board, &view, hooks, varying, untils)?;
    for (earlier, spec) in queries.iter().enumerate().filter(|(_, spec)| spec.needs_board) {
        let target =
            Target { query: &mut spec.query.clone(), question: &mut *spec.question.clone() };
        spec.bind_on_board(&CaseView { earlier, ..view }, &board, target)?;
    }
    Ok(())
}
