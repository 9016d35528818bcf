//! The `score` of each cell, in a question about placements.

use super::inputs::HERE;
use super::{Composer, Setting};
use crate::base::{Bits, Error, Result};
use crate::board::{Side, Storage};
use crate::formula::Formula;
use crate::geometry::Node;

/// The value of `formula` on each of the `wanted` cells, and 0 on the others. No sum of them overflows.
pub(crate) fn cell_scores(
    formula: &Formula,
    board: &Storage,
    wanted: &Bits,
    setting: &dyn Setting,
) -> Result<Vec<i64>> {
    let mut composer =
        Composer::new([board; 2], setting, Side::White, std::iter::empty(), &|_| false)?;
    let mut terms = composer.resting_terms();
    terms.retain(|(name, _)| *name == "here");
    let program = composer.whole_number(formula, (&terms, &[]))?;
    let (code, mut scores) = (composer.compiler.code, vec![0; board.shape.cells() as usize]);
    let (registers, mut total) = (&mut code.registers(), 0u64);
    for cell in wanted.iter() {
        registers[HERE] = cell as i64;
        let place = || format!(", at {}", board.shape.label(Node::at(cell)));
        program.run(&code, registers).map_err(|failure| failure.error(&code, &place()))?;
        scores[cell] = program.output(0, registers);
        total = total.saturating_add(scores[cell].unsigned_abs());
    }
    if total >> 56 != 0 {
        return Err(formula.item.blame(Error::new("the scores add up to more than 56 bits")));
    }
    Ok(scores)
}
