//! Works formulas out for very many cells, states or moves.
//!
//! Each operation is done for a block of them before the next, so that choosing it costs next to
//! nothing. That also works out what `and`, `or` and `if` would skip, so a block in which anything
//! fails is worked out again one at a time.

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

/// The cells of `list` that pass `test`. It is `None` if the test fails for one, or the search is interrupted.
pub(super) fn passing(code: &mut Code, test: Operand, list: &dyn List) -> Option<Vec<Node>> {
    let (mut sieve, program) = (Sieve::new(code, &[test]), Program::new(code, test, &[]));
    let (mut registers, mut kept) = (code.registers(), Vec::new());
    let mut cells = Vec::new();
    for first in (0..list.len()).step_by(BLOCK) {
        cells.clear();
        list.append_nodes(first..list.len().min(first + BLOCK), &mut cells);
        interrupt::check().ok()?;
        let load = |_, lanes: &mut [i64]| {
            lanes.iter_mut().zip(&cells).for_each(|(lane, cell)| *lane = cell.0 as i64);
            true
        };
        if let Some(sieve) = &mut sieve
            && sieve.run(code, cells.len(), load)
        {
            let passed = cells.iter().zip(sieve.output(0)).filter(|&(_, &holds)| holds != 0);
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

/// Some outputs, such as a condition, laid out for blocks.
#[derive(Default)]
pub(crate) struct Sieve {
    /// Each operand, and its values.
    operands: Vec<Operand>,
    blocks: Vec<Lanes>,
    steps: Vec<BlockStep>,
    /// The place of each output's block.
    outputs: Vec<usize>,
}

impl Sieve {
    /// `None` if the `outputs` take too many operations.
    pub(crate) fn new(code: &Code, outputs: &[Operand]) -> Option<Self> {
        let mut sieve = Self::default();
        let places = outputs.iter().map(|&output| sieve.lay_out(code, output));
        Some(Self { outputs: places.collect::<Option<_>>()?, ..sieve })
    }

    /// Adds the steps that work `operand` out, and gives the place of its block.
    fn lay_out(&mut self, code: &Code, operand: Operand) -> Option<usize> {
        if let Some(place) = self.operands.iter().position(|&known| known == operand) {
            return Some(place);
        }
        if let Some((operation, operands)) = code.parts(operand) {
            let [a, b, c] = operands.map(|operand| self.lay_out(code, operand));
            self.steps.push(BlockStep {
                operation,
                operands: [a?, b?, c?],
                result: self.blocks.len(),
            });
        }
        self.operands.push(operand);
        self.blocks.push([operand.known().unwrap_or(0); BLOCK]);
        (self.blocks.len() <= MOST_OPERATIONS).then_some(self.blocks.len() - 1)
    }

    /// Works out the first `len` lanes, and says whether nothing failed. `load` fills the lanes of an input,
    /// and says whether it could.
    pub(crate) fn run(
        &mut self,
        code: &Code,
        len: usize,
        load: impl Fn(usize, &mut [i64]) -> bool,
    ) -> bool {
        let blocks = &mut self.blocks;
        len <= BLOCK
            && self.steps.iter().all(|step| match step.operation {
                Operation::Input(input) => load(input.into(), &mut blocks[step.result][..len]),
                _ => step.run(blocks, len, &code.tables),
            })
    }

    /// The lanes of an output, as far as the last run went.
    #[inline(always)]
    pub(crate) fn output(&self, index: usize) -> &Lanes {
        &self.blocks[self.outputs[index]]
    }
}

/// One operation, with the places of its blocks. The result comes after the operands.
struct BlockStep {
    operation: Operation,
    operands: [usize; 3],
    result: usize,
}

impl BlockStep {
    /// Says whether every lane has a value.
    fn run(&self, blocks: &mut [Lanes], len: usize, tables: &Tables) -> bool {
        let (earlier, rest) = blocks.split_at_mut(self.result);
        let ([a, b, c], results) = (self.operands.map(|place| &earlier[place]), &mut rest[0]);
        macro_rules! each_lane {
            ($operation:expr) => {
                (0..len.min(BLOCK)).all(|lane| {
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
            Operation::AtMost => each_lane!(Operation::AtMost),
            Operation::Unequal => each_lane!(Operation::Unequal),
            Operation::Abs => each_lane!(Operation::Abs),
            Operation::Min => each_lane!(Operation::Min),
            Operation::Max => each_lane!(Operation::Max),
            Operation::Tile => each_lane!(Operation::Tile),
            Operation::Lookup(array) => each_lane!(Operation::Lookup(array)),
            Operation::Require(fault) => each_lane!(Operation::Require(fault)),
            Operation::AtLeast(fault) => each_lane!(Operation::AtLeast(fault)),
            Operation::Select => each_lane!(Operation::Select),
            Operation::Part(axis) => each_lane!(Operation::Part(axis)),
            other => each_lane!(other),
        }
    }
}
