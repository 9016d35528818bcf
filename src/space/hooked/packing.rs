//! A cell and a state as one node. A state is a number in mixed radix, whose digits are the facing
//! and the variables.

use std::sync::Arc;

use super::inputs::{FACING, HERE, VARIABLES};
use super::variable::{Variable, bits_for, too_many_states};
use crate::base::{Result, limits, quoted};
use crate::geometry::{Divisor, Node, Shape};
use crate::text::Value;

#[derive(Clone, Copy)]
struct Digit {
    /// The register that holds it.
    input: usize,
    least: i64,
    radix: u64,
    /// What one more of it adds to the state.
    stride: u64,
}

/// With no more states than this, those of one cell are numbered together.
const FEW_STATES: u64 = 64;

/// How the cell and the state make up a node, so that a search reads few pages of labels.
///
/// A cell is mostly reached in all of a few states at about the same time, so those are kept side by
/// side. Of many states only some are ever reached, so each of those is laid out as the board is.
#[derive(Clone, Copy)]
pub(crate) struct NodeLayout {
    /// What one more of each adds to a node. One of the two is 1.
    pub(crate) cell_stride: u64,
    state_stride: u64,
    /// Divides by the other, if every node is small enough for that.
    divisor: Option<Divisor>,
}

impl NodeLayout {
    /// The state and the cell of a node.
    #[inline(always)]
    pub(crate) fn split(self, node: Node) -> (u64, Node) {
        let stride = self.cell_stride.max(self.state_stride);
        let (high, low) = match self.divisor {
            Some(divisor) => divisor.divide(node.0),
            None => (node.0 / stride, node.0 % stride),
        };
        if self.cell_stride > 1 { (low, Node(high)) } else { (high, Node(low)) }
    }

    /// It is no node, and may be anything, if there is no such state.
    #[inline(always)]
    pub(crate) fn join(self, state: u64, cell: Node) -> Node {
        Node(
            state
                .wrapping_mul(self.state_stride)
                .wrapping_add(cell.0.wrapping_mul(self.cell_stride)),
        )
    }
}

#[derive(Clone)]
pub(crate) struct Packing {
    pub(crate) cells: u64,
    pub(crate) states: u64,
    pub(crate) layout: NodeLayout,
    /// The lowest comes first, and those that have only one value are left out.
    digits: Vec<Digit>,
    /// What one more of the facing, and of each variable, adds to the state.
    strides: Vec<u64>,
}

impl Packing {
    /// The variable `highest` becomes the highest digit of a node.
    pub(super) fn new(
        cells: u64,
        facings: usize,
        variables: &[Variable],
        highest: Option<usize>,
    ) -> Result<Self> {
        let too_many = || {
            let mut parts = vec![("the cell".to_owned(), bits_for(cells))];
            if facings > 1 {
                parts.push(("the facing".into(), bits_for(facings as u64)));
            }
            for each in variables {
                parts.push((quoted(each.name()), bits_for(each.bounds.len())));
            }
            too_many_states(&parts)
        };
        let mut states = facings as u64;
        cells.checked_mul(states).ok_or_else(too_many)?;
        let mut digits = vec![Digit { input: FACING, least: 0, radix: states, stride: 1 }];
        let mut strides = vec![1; 1 + variables.len()];
        for index in (0..variables.len()).filter(|&index| Some(index) != highest).chain(highest) {
            let Variable { key, bounds, .. } = &variables[index];
            let (input, radix) = (VARIABLES + index, bounds.len());
            digits.push(Digit { input, least: bounds.least, radix, stride: states });
            strides[1 + index] = states;
            let fits =
                |states: &u64| states.checked_mul(cells).is_some_and(|nodes| nodes < u64::MAX);
            states = states.checked_mul(radix).filter(fits).ok_or_else(|| key.blame(too_many()))?;
        }
        digits.retain(|digit| digit.radix > 1);
        let is_few = (2..=FEW_STATES).contains(&states) && highest.is_none();
        let (cell_stride, state_stride) = if is_few { (states, 1) } else { (1, cells) };
        let divisor = (cells * states < 1 << 31).then(|| Divisor::new(cell_stride * state_stride));
        let layout = NodeLayout { cell_stride, state_stride, divisor };
        Ok(Self { cells, states, layout, digits, strides })
    }

    /// Each state that the `variables` may start in, with the facing that has this place.
    pub(super) fn start_states(&self, variables: &[Variable], facing: usize) -> Result<Vec<u64>> {
        let mut states = vec![facing as u64];
        for (variable, input) in variables.iter().zip(VARIABLES..) {
            let (least, values) = (variable.bounds.least, variable.starts());
            limits::LIST_ITEMS.check(states.len() * values.len())?;
            let changed =
                |&state| values.iter().map(move |&value| self.changed(state, input, least, value));
            states = states.iter().flat_map(changed).collect();
        }
        Ok(states)
    }

    /// The name of each of the `variables`, and its value in `state`.
    pub(super) fn values(
        &self,
        variables: &[Variable],
        state: u64,
        shape: &Shape,
    ) -> Vec<(Arc<str>, Value)> {
        let named = |(variable, input): (&Variable, usize)| {
            let value = self.digit(state, input).unwrap_or(variable.bounds.least);
            (variable.name().into(), variable.shown(value, shape))
        };
        variables.iter().zip(VARIABLES..).map(named).collect()
    }

    /// Puts a cell and the digits of a state in their registers.
    #[inline(always)]
    pub(super) fn load(&self, state: u64, cell: Node, registers: &mut [i64]) {
        registers[HERE] = cell.0 as i64;
        let Some((last, lower)) = self.digits.split_last() else { return };
        let mut rest = state;
        for digit in lower {
            registers[digit.input] = digit.least.wrapping_add_unsigned(rest % digit.radix);
            rest /= digit.radix;
        }
        registers[last.input] = last.least.wrapping_add_unsigned(rest);
    }

    /// Puts in `lanes` what [`Self::load`] would put in the register `input`, for each of `nodes`. Says false
    /// if that is nothing.
    pub(super) fn load_all(&self, input: usize, nodes: &[u32], lanes: &mut [i64]) -> bool {
        let parts = nodes.iter().map(|&node| self.layout.split(Node(node.into())));
        let each = lanes.iter_mut().zip(parts);
        match self.digits.iter().find(|digit| digit.input == input) {
            Some(digit) if self.digits.len() == 1 => {
                each.for_each(|(lane, (state, _))| {
                    *lane = digit.least.wrapping_add_unsigned(state)
                });
            }
            Some(digit) => {
                let [stride, radix] = [digit.stride, digit.radix].map(Divisor::new);
                let place = |state| radix.divide(stride.divide(state).0).1;
                each.for_each(|(lane, (state, _))| {
                    *lane = digit.least.wrapping_add_unsigned(place(state))
                });
            }
            None if input == HERE => each.for_each(|(lane, (_, cell))| *lane = cell.0 as i64),
            None => return false,
        }
        true
    }

    /// `state` with the digit in the register `input` changed from `old` to `new`.
    #[inline(always)]
    pub(super) fn changed(&self, state: u64, input: usize, old: i64, new: i64) -> u64 {
        let change = new.wrapping_sub(old) as u64;
        state.wrapping_add(change.wrapping_mul(self.strides[input - FACING]))
    }

    /// The value of the digit in the register `input`, if it has more than one.
    #[inline]
    pub(super) fn digit(&self, state: u64, input: usize) -> Option<i64> {
        let digit = self.digits.iter().find(|digit| digit.input == input)?;
        Some(digit.least.wrapping_add_unsigned(state / digit.stride % digit.radix))
    }
}
