//! Code laid out as a list of steps over registers, and the loop that runs it.

use rustc_hash::FxHashMap;

use super::on_demand::OnDemand;
use super::{Code, FailedOperation, Operand, Operation};

/// An operation that two branches share is laid out in each, so nested branches can double a program
/// again and again. A layout may have this many steps for each operation, and so many besides.
const STEPS_PER_OPERATION: usize = 32;
const SPARE_STEPS: usize = 1024;

/// Tests a condition and, if it holds, works out some outputs.
#[derive(Default)]
pub(crate) struct Program {
    steps: Vec<Instruction>,
    /// The register of each output.
    outputs: Vec<u32>,
    /// The condition and then the outputs, if they would take too many steps. There are then none.
    on_demand: Vec<Operand>,
}

/// Works an operation out and keeps the result. It may then jump if that is false, so a test needs
/// no second step.
#[derive(Clone, Copy)]
struct Instruction {
    operation: Operation,
    to: u32,
    from: [u32; 3],
    /// The step to go to if the result is zero.
    if_false: u32,
}

/// The values of [`Instruction::if_false`] for a step that never jumps, and for one that ends the run.
const ONWARD: u32 = u32::MAX;
const STOP: u32 = u32::MAX - 1;

impl Program {
    pub(crate) fn new(code: &mut Code, condition: Operand, outputs: &[Operand]) -> Self {
        let (steps, done, order) = Default::default();
        let mut layout = Scheduler { code, steps, done, order, is_abandoned: false };
        let mut stops = Vec::new();
        layout.test(condition, &mut stops);
        let registers = outputs.iter().map(|&output| layout.work_out(output)).collect();
        if layout.is_abandoned {
            let on_demand = [&[condition], outputs].concat();
            return Self { steps: Vec::new(), outputs: registers, on_demand };
        }
        stops.into_iter().for_each(|stop| layout.steps[stop].if_false = STOP);
        Self { steps: layout.steps, outputs: registers, on_demand: Vec::new() }
    }

    /// Roughly how long it takes, in steps.
    pub(crate) fn len(&self) -> usize {
        if self.on_demand.is_empty() { self.steps.len() } else { SPARE_STEPS }
    }

    /// Says whether the condition holds. `registers` are the code's, with the inputs in them.
    #[inline(never)]
    pub(crate) fn run(&self, code: &Code, registers: &mut [i64]) -> Result<bool, FailedOperation> {
        if !self.on_demand.is_empty() {
            return self.run_on_demand(code, registers);
        }
        let Some(mask) = registers.len().checked_sub(1) else { return Ok(false) };
        let mut steps = self.steps.iter();
        while let Some(step) = steps.next() {
            let operand = |index: usize| registers[step.from[index] as usize & mask];
            let result = step.operation.apply(operand(0), operand(1), || operand(2), &code.tables);
            let result = result.map_err(|fault| FailedOperation { register: step.to, fault })?;
            registers[step.to as usize & mask] = result;
            if step.if_false != ONWARD && result == 0 {
                let Some(rest) = self.steps.get(step.if_false as usize..) else { return Ok(false) };
                steps = rest.iter();
            }
        }
        Ok(true)
    }

    #[cold]
    fn run_on_demand(&self, code: &Code, registers: &mut [i64]) -> Result<bool, FailedOperation> {
        let mut values = OnDemand::new(code, registers);
        if values.value(self.on_demand[0])? == 0 {
            return Ok(false);
        }
        for (&output, &register) in self.on_demand[1..].iter().zip(&self.outputs) {
            registers[register as usize] = values.value(output)?;
        }
        Ok(true)
    }

    /// An output of the last run, if its condition held.
    #[inline(always)]
    pub(crate) fn output(&self, index: usize, registers: &[i64]) -> i64 {
        registers[self.outputs[index] as usize]
    }
}

struct Scheduler<'a, 'b> {
    code: &'a mut Code<'b>,
    steps: Vec<Instruction>,
    /// For each operation that has been laid out, whether it is sure to have run by now.
    done: FxHashMap<u32, bool>,
    /// The operations that are sure to have run, in the order in which they were added.
    order: Vec<u32>,
    /// Whether it has grown too long. Nothing more is then worked out.
    is_abandoned: bool,
}

impl Scheduler<'_, '_> {
    fn push(&mut self, operation: Operation, to: u32, from: [u32; 3]) {
        self.steps.push(Instruction { operation, to, from, if_false: ONWARD });
        self.is_abandoned |= self.steps.len() > SPARE_STEPS + STEPS_PER_OPERATION * self.done.len();
    }

    /// The operation behind `operand`, unless its value is at hand.
    fn pending(&self, operand: Operand) -> Option<(u32, Operation, [Operand; 3])> {
        let Operand::Result(index) = operand else { return None };
        let (operation, operands) = self.code.parts(operand)?;
        let is_at_hand =
            matches!(operation, Operation::Input(_)) || self.done.get(&index) == Some(&true);
        (!is_at_hand && !self.is_abandoned).then_some((index, operation, operands))
    }

    /// Adds steps that go on only if `condition` holds. Appends to `jumps` those that jump if not.
    fn test(&mut self, condition: Operand, jumps: &mut Vec<usize>) {
        match self.pending(condition) {
            _ if condition == Operand::TRUE => return,
            Some((_, Operation::Select, [first, second, Operand::FALSE])) => {
                self.test(first, jumps);
                return self.test(second, jumps);
            }
            Some((_, Operation::Select, _)) | None => {
                let register = self.work_out(condition);
                self.push(Operation::Constant, register, [register; 3]);
            }
            Some(_) => _ = self.work_out(condition),
        }
        jumps.push(self.steps.len() - 1);
    }

    /// Makes `jumps` go to the step that comes next.
    fn land(&mut self, jumps: &[usize]) {
        let next = self.steps.len() as u32;
        jumps.iter().for_each(|&jump| self.steps[jump].if_false = next);
    }

    /// Adds the steps that `operand` still needs, and gives its register.
    fn work_out(&mut self, operand: Operand) -> u32 {
        let register = self.code.register(operand);
        let Some((index, operation, [a, b, c])) = self.pending(operand) else { return register };
        // A choice between two that are the same is only there to meet a fault in its test.
        let is_choice = operation == Operation::Select && b != c;
        if is_choice && !(self.is_cheap(b) && self.is_cheap(c)) {
            self.branches([a, b, c], register);
        } else {
            let from = [a, b, c].map(|operand| self.work_out(operand));
            self.push(operation, register, from);
        }
        self.done.insert(index, true);
        self.order.push(index);
        register
    }

    /// Whether working `operand` out for nothing costs less than a jump round it.
    fn is_cheap(&self, operand: Operand) -> bool {
        self.pending(operand).is_none_or(|(_, _, operands)| {
            !self.code.facts(operand).may_fail
                && operands.iter().all(|&operand| self.pending(operand).is_none())
        })
    }

    /// Puts `then` or `otherwise` in `register`, and works out only that one.
    fn branches(&mut self, [condition, then, otherwise]: [Operand; 3], register: u32) {
        // The first test of a conjunction always runs, so what it works out stays at hand.
        let mut first = condition;
        while let Some((_, Operation::Select, [left, _, Operand::FALSE])) = self.pending(first) {
            first = left;
        }
        if let Some((_, operation, operands)) = self.pending(first) {
            let sure = if operation == Operation::Select { &operands[..1] } else { &operands };
            sure.iter().for_each(|&operand| _ = self.work_out(operand));
        }
        let (before, mut to_otherwise) = (self.order.len(), Vec::new());
        self.test(condition, &mut to_otherwise);
        self.copy(then, register, before);
        let never = self.code.register(Operand::FALSE);
        self.push(Operation::Constant, never, [never; 3]);
        let to_end = self.steps.len() - 1;
        self.land(&to_otherwise);
        self.copy(otherwise, register, before);
        self.land(&[to_end]);
    }

    /// Puts `operand` in `register`. All but the first `sure` operations may then have been skipped.
    fn copy(&mut self, operand: Operand, register: u32, sure: usize) {
        let value = self.work_out(operand);
        self.push(Operation::Constant, register, [value; 3]);
        self.order.drain(sure..).for_each(|index| _ = self.done.insert(index, false));
    }
}
