//! The query's `estimate` for one piece. It is compiled apart from the hooks, so that it cannot slow a
//! strategy that has no use for it.

use std::sync::{Mutex, PoisonError};

use super::inputs::{FACING, HERE, VARIABLES};
use super::variable::with_values;
use super::{Composer, Setting};
use crate::base::{Cost, Result};
use crate::board::Side;
use crate::formula::{Code, Formula, Program};
use crate::geometry::Node;
use crate::space::{CodedEstimate, GridView, StateSpace};
use crate::text::Value;

pub(crate) struct EstimateFormula<'a> {
    grid: &'a GridView<'a>,
    states: Option<&'a StateSpace<'a>>,
    code: Code<'a>,
    program: Program,
    /// The register here and the register in the mover's own code, of each part of the state.
    shared: Vec<[usize; 2]>,
    registers: Mutex<Vec<i64>>,
}

impl<'a> EstimateFormula<'a> {
    pub(crate) fn new(
        formula: &Formula,
        (grid, states): (&'a GridView<'a>, Option<&'a StateSpace<'a>>),
        side: Side,
        setting: &dyn Setting,
    ) -> Result<Self> {
        let keys = setting.variables();
        let is_mentioned = |&at: &usize| formula.mentions_name(keys[at].as_text().unwrap_or(""));
        let (boards, kept) = ([grid.board(), grid.common], (0..keys.len()).filter(is_mentioned));
        let mut composer = Composer::new(boards, setting, side, kept, &|_| false)?;
        if let Some(states) = states {
            composer.facings = states.mover.facings.clone();
        }
        let (terms, values) = (composer.resting_terms(), composer.values());
        let program = composer.estimate(formula, (&terms, &values), grid.scale().unit())?;
        let (code, mut shared) = (composer.compiler.code, vec![[FACING; 2]]);
        let mut registers = code.registers();
        let movers = states.map_or(&[][..], |states| &states.mover.variables);
        for (variable, input) in composer.variables.iter().zip(VARIABLES..) {
            // One that no hook mentions stays as it starts.
            registers[input] = variable.starts().first().copied().unwrap_or(0);
            let place = movers.iter().position(|own| own.name() == variable.name());
            shared.extend(place.map(|place| [input, VARIABLES + place]));
        }
        Ok(Self { grid, states, code, program, shared, registers: Mutex::new(registers) })
    }

    pub(crate) fn of(&self, node: Node) -> Result<Cost> {
        let registers = &mut self.registers.lock().unwrap_or_else(PoisonError::into_inner);
        let mut cell = node;
        if let Some(packing) = self.states.map(|states| &states.mover.packing) {
            let state;
            (state, cell) = packing.layout.split(node);
            for &[own, movers] in &self.shared {
                registers[own] = packing.digit(state, movers).unwrap_or(registers[own]);
            }
        }
        registers[HERE] = cell.0 as i64;
        let outcome = self.program.run(&self.code, registers);
        outcome.map_err(|failure| {
            failure.error(&self.code, &format!(", at {}", spelt_node(self.grid, self.states, node)))
        })?;
        Ok(Cost(self.program.output(0, registers) as u64))
    }
}

/// What an estimate in code makes of a node. It sees the cell, the variables and the facing.
pub(crate) fn coded_estimate(
    estimate: &CodedEstimate,
    grid: &GridView,
    states: Option<&StateSpace>,
    node: Node,
) -> Result<Cost> {
    let cell = Value::cell(grid.shape(), states.map_or(node, |states| states.cell(node)));
    let values = states.map(|states| states.values(node)).unwrap_or_default();
    estimate.of([("cell".into(), cell)].into_iter().chain(values), grid.scale())
}

/// A node in words.
pub(crate) fn spelt_node(grid: &GridView, states: Option<&StateSpace>, node: Node) -> String {
    let label = |cell| grid.shape().label(cell);
    let Some(states) = states else { return label(node) };
    with_values(label(states.cell(node)), &states.values(node))
}
