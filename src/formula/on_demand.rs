//! Runs code without laying it out: each operation is worked out when it is first needed, and only once.
//!
//! A step takes several times as long as a program's, but no formula takes more steps than it has
//! operations.

use rustc_hash::FxHashMap;

use super::{Code, FailedOperation, INPUTS, Operand, Operation};

pub(super) struct OnDemand<'a> {
    code: &'a Code<'a>,
    inputs: [i64; INPUTS],
    /// The results so far, by the index of their operations.
    results: FxHashMap<u32, i64>,
}

impl<'a> OnDemand<'a> {
    /// `registers` are the code's, with the inputs in them.
    pub(super) fn new(code: &'a Code<'a>, registers: &[i64]) -> Self {
        let inputs = std::array::from_fn(|input| registers[input]);
        Self { code, inputs, results: FxHashMap::default() }
    }

    pub(super) fn value(&mut self, operand: Operand) -> Result<i64, FailedOperation> {
        let index = match operand {
            Operand::Known(value) => return Ok(value),
            Operand::Result(index) => index,
        };
        if let Some(&result) = self.results.get(&index) {
            return Ok(result);
        }
        let op = &self.code.ops[index as usize].0;
        let [a, b, c] = op.operands;
        let result = if let Operation::Input(input) = op.operation {
            self.inputs[usize::from(input)]
        } else if op.operation == Operation::Select {
            let chosen = if self.value(a)? != 0 { b } else { c };
            self.value(chosen)?
        } else {
            let (a, b, c) = (self.value(a)?, self.value(b)?, self.value(c)?);
            let result = op.operation.apply(a, b, || c, &self.code.tables);
            result.map_err(|fault| FailedOperation { register: INPUTS as u32 + index, fault })?
        };
        self.results.insert(index, result);
        Ok(result)
    }
}
