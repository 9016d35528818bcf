//! Checks the names and types in every formula of a config, before there is a case.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::plan::{PlanData, distinct_hooks};
use super::{CaseView, PieceSpec, Requirement, Usable};
use crate::ask::Target;
use crate::base::Result;
use crate::board::{Storage, TileId};
use crate::geometry::{Lattice, Shape};
use crate::input::Record;
use crate::space::hooked::Composer;

/// A board for formulas that look at none. `outline` gives the lattice, the wrapping and the origin.
pub(crate) fn stand_in_board(outline: Shape) -> Result<Storage> {
    let Shape { lattice, wrap_rows, wrap_cols, origin, .. } = outline;
    let size = [if lattice == Lattice::Cubic { 2 } else { 1 }, 2, 2];
    let mut board = Storage::default();
    let shape = Shape { wrap_rows, wrap_cols, origin, ..Shape::sized(lattice, size) };
    board.fill(shape, TileId::FLOOR).map(|()| board)
}

/// Checks the formulas of the plan, and of the pieces that are `defined` but may not be used.
pub(super) fn check_formulas(plan: &PlanData, defined: &[PieceSpec]) -> Result<()> {
    let (pieces, queries) = (plan.pieces.iter().chain(defined), &plan.queries);
    let (board, record) = (stand_in_board(plan.board.outline)?, Record::default());
    let checked_file = queries.first().map(|spec| &spec.table.source);
    let view =
        CaseView { answers: None, earlier: usize::MAX, checked_file, ..plan.view(&record, &[]) };
    for cells in plan.board.selections() {
        let before_queries = CaseView { earlier: 0, ..view };
        cells.list(before_queries.evaluator(&board), view.record, Usable::All, &mut Vec::new())?;
    }
    for Requirement { formula, .. } in &plan.constraints.requirements {
        view.evaluator(&board).breach(formula, None)?;
    }
    let of_queries = queries.iter().filter_map(|spec| spec.query.mover.aims.hooks.as_deref());
    let unscreened =
        pieces.clone().flat_map(PieceSpec::unscreened_hooks).chain(&plan.tileset.distinct_hooks);
    let unscreened = FxHashSet::from_iter(unscreened.map(Arc::as_ptr));
    let hooks = distinct_hooks(pieces.clone(), &plan.tileset).chain(of_queries);
    let hooks = hooks.map(|hooks| (hooks, !unscreened.contains(&std::ptr::from_ref(hooks))));
    let varying = pieces.flat_map(PieceSpec::varying);
    let aims = queries.iter().map(|spec| &spec.query.mover.aims);
    let aims = aims.map(|aims| [aims.until.as_deref(), aims.estimate_formula()]);
    Composer::check(&board, &view, hooks, varying, aims)?;
    for (earlier, spec) in queries.iter().enumerate().filter(|(_, spec)| spec.needs_board) {
        let target =
            Target { query: &mut spec.query.clone(), question: &mut *spec.question.clone() };
        let view = &CaseView { earlier, ..view };
        for own in &spec.loops {
            view.evaluator(&board).list(&own.list)?;
        }
        spec.list_placed(view, &board, false, &mut Vec::new())?;
        spec.bind_on_board(view, &board, false, target)?;
    }
    Ok(())
}
