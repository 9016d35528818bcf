//! Tests very many cells against one condition.
//!
//! Each operation is done for a block of cells before the next, so that choosing it costs next to
//! nothing. That also works out what `and`, `or` and `if` would skip, so a block in which anything
//! fails is tested again one cell at a time.

use super::operation::{Operation, Tables};
use super::{Code, Operand, Program};
use crate::base::interrupt;
use crate::geometry::Node;
use crate::text::List;

/// The input that the cell is.
pub(super) const CELL: usize = 0;
const BLOCK: usize = 256;
/// The blocks of a longer condition would not stay in the cache.
const MOST_OPERATIONS: usize = 1000;

type Lanes = [i64; BLOCK];

/// The `cells` that pass `test`. It is `None` if the test fails for one, or the search is interrupted.
pub(super) fn passing(code: &mut Code, test: Operand, list: &dyn List) -> Option<Vec<Node>> {
    let (mut blocks, mut steps) = (vec![[0; BLOCK]], Vec::new());
    let outcome = lay_out(code, test, &mut blocks, &mut steps, &mut Vec::new());
    let program = Program::new(code, test, &[]);
    let (mut registers, mut kept) = (code.registers(), Vec::new());
    let mut cells = Vec::new();
    for first in (0..list.len()).step_by(BLOCK) {
        cells.clear();
        list.append_nodes(first..list.len().min(first + BLOCK), &mut cells);
        interrupt::check().ok()?;
        // The lanes past the last cell keep cells that have been tested already.
        blocks[0].iter_mut().zip(&cells).for_each(|(lane, cell)| *lane = cell.0 as i64);
        if let Some(outcome) = outcome
            && steps.iter().all(|step| step.run(&mut blocks, &code.tables))
        {
            let passed = cells.iter().zip(&blocks[outcome]).filter(|&(_, &holds)| holds != 0);
            kept.extend(passed.map(|(cell, _)| cell));
            continue;
        }
        for &cell in &cells {
            registers[CELL] = cell.0 as i64;
            kept.extend(program.run(code, &mut registers).ok()?.then_some(cell));
        }
    }
    Some(kept)
}

/// One operation, with the places of its blocks. The result comes after the operands.
struct BlockStep {
    operation: Operation,
    operands: [usize; 3],
    result: usize,
}

/// Adds the steps that work `operand` out, and gives the place of its block.
fn lay_out(
    code: &Code,
    operand: Operand,
    blocks: &mut Vec<Lanes>,
    steps: &mut Vec<BlockStep>,
    done: &mut Vec<(Operand, usize)>,
) -> Option<usize> {
    if let Some(&(_, place)) = done.iter().find(|(known, _)| *known == operand) {
        return Some(place);
    }
    match code.parts(operand) {
        Some((Operation::Input(_), _)) => return Some(0),
        Some((operation, operands)) => {
            let [a, b, c] = operands.map(|operand| lay_out(code, operand, blocks, steps, done));
            steps.push(BlockStep { operation, operands: [a?, b?, c?], result: blocks.len() });
            blocks.push([0; BLOCK]);
        }
        None => blocks.push([operand.known()?; BLOCK]),
    }
    done.push((operand, blocks.len() - 1));
    (blocks.len() <= MOST_OPERATIONS).then_some(blocks.len() - 1)
}

impl BlockStep {
    /// Says whether every lane has a value.
    fn run(&self, blocks: &mut [Lanes], tables: &Tables) -> bool {
        let (earlier, rest) = blocks.split_at_mut(self.result);
        let ([a, b, c], results) = (self.operands.map(|place| &earlier[place]), &mut rest[0]);
        macro_rules! each_lane {
            ($operation:expr) => {
                (0..BLOCK).all(|lane| {
                    let result = $operation.apply(a[lane], b[lane], || c[lane], tables);
                    result.map(|result| results[lane] = result).is_ok()
                })
            };
        }
        // The common operations get loops of their own.
        match self.operation {
            Operation::Add => each_lane!(Operation::Add),
            Operation::Subtract => each_lane!(Operation::Subtract),
            Operation::Multiply => each_lane!(Operation::Multiply),
            Operation::Remainder => each_lane!(Operation::Remainder),
            Operation::Equal => each_lane!(Operation::Equal),
            Operation::Less => each_lane!(Operation::Less),
            Operation::Select => each_lane!(Operation::Select),
            Operation::Part(axis) => each_lane!(Operation::Part(axis)),
            other => each_lane!(other),
        }
    }
}
