//! Integer code under construction: a graph of operations in which nothing is stated twice, and
//! whatever the case has fixed is already worked out.

use rustc_hash::FxHashMap;

use super::bounds::{Bounds, bounds_of};
use super::operation::{CellFunction, Fault, Operation, Tables};
use super::syntax::Span;
use crate::base::{Error, Result, limits};
use crate::board::Storage;
use crate::geometry::Shape;
use crate::text::SpannedValue;

/// How many inputs code can have. They are the first registers.
pub(crate) const INPUTS: usize = 64;

/// A whole number in compiled code.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Operand {
    Known(i64),
    /// The result of the operation with this index.
    Result(u32),
}

impl Operand {
    pub(crate) const FALSE: Self = Self::Known(0);
    pub(crate) const TRUE: Self = Self::Known(1);

    pub(crate) fn known(self) -> Option<i64> {
        if let Self::Known(value) = self { Some(value) } else { None }
    }
}

/// A part of a formula's text.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Site {
    formula: Option<usize>,
    span: Span,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Op {
    pub(super) operation: Operation,
    pub(super) operands: [Operand; 3],
    /// Where to point if it fails; `None` if it cannot.
    pub(super) site: Option<Site>,
}

/// What is known of an operand before it has a value.
#[derive(Clone, Copy)]
pub(crate) struct Facts {
    pub(crate) bounds: Bounds,
    /// A bit for each input that it depends on.
    pub(crate) reads: u64,
    /// Whether it or anything that it depends on may fail.
    pub(crate) may_fail: bool,
    depth: u32,
}

/// An operation that had no value.
#[derive(Clone, Copy)]
pub(crate) struct FailedOperation {
    pub(super) register: u32,
    pub(super) fault: Fault,
}

impl FailedOperation {
    /// `situation` ends the message, and says what was being tried.
    #[cold]
    pub(crate) fn error(self, code: &Code, situation: &str) -> Error {
        let index = self.register - INPUTS as u32;
        let reason = code.reasons.get(&Operand::Result(index));
        let error = reason.cloned().unwrap_or_else(|| self.fault.error(situation));
        let site = &code.ops[index as usize].0.site;
        let Some(Site { formula: Some(formula), span }) = site else { return error };
        let needs_span = reason.is_none() && !span.is_empty();
        code.formulas[*formula].blame(if needs_span { error.at(span.clone()) } else { error })
    }
}

pub(crate) struct Code<'a> {
    pub(super) tables: Tables<'a>,
    /// Each comes after its operands.
    pub(super) ops: Vec<(Op, Facts)>,
    indices: FxHashMap<Op, u32>,
    formulas: Vec<SpannedValue>,
    /// What is being compiled.
    site: Site,
    /// Why each operation that fails with [`Fault::Evaluated`] does.
    reasons: FxHashMap<Operand, Error>,
    /// Whether there is no case yet, so that its values are stand-ins.
    pub(super) only_checks: bool,
    pub(super) work: u64,
    deepest: u32,
    /// Whether what is on some cell, or where the pieces stand, has been taken as known.
    pub(super) has_read_cell: bool,
}

impl<'a> Code<'a> {
    pub(super) fn new(board: &'a Storage, only_checks: bool) -> Self {
        let tables = Tables::new(board);
        let (ops, indices, formulas, site, reasons) = Default::default();
        Self {
            tables,
            ops,
            indices,
            formulas,
            site,
            reasons,
            only_checks,
            work: 0,
            deepest: 0,
            has_read_cell: false,
        }
    }

    /// The same for a board that is just like its own.
    pub(crate) fn moved_to(self, board: &Storage) -> Code<'_> {
        Code {
            tables: self.tables.moved_to(board),
            ops: self.ops,
            indices: self.indices,
            formulas: self.formulas,
            site: self.site,
            reasons: self.reasons,
            only_checks: self.only_checks,
            work: self.work,
            deepest: self.deepest,
            has_read_cell: self.has_read_cell,
        }
    }

    /// Makes `.open` speak of `board`, which is the same as the mover finds it.
    pub(crate) fn set_own_board(&mut self, board: &'a Storage) {
        self.tables.own_board = board;
    }

    pub(super) fn shape(&self) -> &'a Shape {
        &self.tables.board.shape
    }

    /// Says that what follows comes from the formula `item`.
    pub(super) fn enter(&mut self, item: &SpannedValue) {
        self.formulas.push(item.clone());
        self.site.formula = Some(self.formulas.len() - 1);
    }

    /// Says that what follows comes from no formula.
    pub(super) fn leave(&mut self) {
        self.site = Site::default();
    }

    /// Says that what follows comes from this part of the formula.
    pub(super) fn point_at(&mut self, span: &Span) {
        self.site.span = span.clone();
    }

    /// Counts `work` towards the limit, and checks the size of the code so far.
    pub(super) fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work as u64;
        limits::FORMULA_WORK.check(self.work + 8 * self.ops.len() as u64)?;
        limits::CODE_DEPTH.check(self.deepest)
    }

    /// An operand that fails with `reason` if a search comes to need it.
    pub(super) fn failing(&mut self, reason: Error) -> Operand {
        // The count keeps apart the items of a comprehension that fail at one place.
        let count = Operand::Known(self.reasons.len() as i64);
        let operand = self.record(Operation::Fail(Fault::Evaluated), [count; 3], None);
        self.reasons.insert(operand, reason);
        operand
    }

    pub(crate) fn facts(&self, operand: Operand) -> Facts {
        match operand {
            Operand::Known(value) => {
                Facts { bounds: Bounds::new(value, value), reads: 0, may_fail: false, depth: 0 }
            }
            Operand::Result(index) => self.ops[index as usize].1,
        }
    }

    pub(crate) fn bounds(&self, operand: Operand) -> Bounds {
        self.facts(operand).bounds
    }

    /// The input with this index, whose value will be within `bounds`.
    pub(crate) fn input(&mut self, index: usize, bounds: Bounds) -> Operand {
        let [least, most] = [bounds.least, bounds.most].map(Operand::Known);
        self.record(Operation::Input(index as u8), [least, most, Operand::FALSE], None)
    }

    /// Whether any operation has the input with this index as an operand.
    pub(crate) fn has_use_for(&self, index: usize) -> bool {
        let is_use = |(op, facts): &(Op, Facts)| {
            facts.reads >> index & 1 == 1 && !matches!(op.operation, Operation::Input(_))
        };
        self.ops.iter().any(is_use)
    }

    /// The input with this index, as the node of a cell on the board.
    pub(crate) fn node_input(&mut self, index: usize) -> Operand {
        self.input(index, Bounds::of_nodes(&self.tables))
    }

    pub(super) fn unary(&mut self, operation: Operation, a: Operand) -> Operand {
        self.apply(operation, [a, Operand::FALSE, Operand::FALSE], None)
    }

    pub(super) fn binary(&mut self, operation: Operation, a: Operand, b: Operand) -> Operand {
        self.apply(operation, [a, b, Operand::FALSE], None)
    }

    /// `bounds` are given for an operation that reads a table.
    pub(super) fn apply(
        &mut self,
        operation: Operation,
        operands: [Operand; 3],
        bounds: Option<Bounds>,
    ) -> Operand {
        if let Some(simpler) = self.simplified(operation, operands) {
            return simpler;
        }
        if let Some((term, constant)) = self.regrouped(operation, operands) {
            return self.plus(term, Operand::Known(constant));
        }
        let [Some(a), Some(b), Some(c)] = operands.map(Operand::known) else {
            return self.record(operation, operands, bounds);
        };
        self.has_read_cell |= matches!(operation, Operation::Tile | Operation::IsOpen);
        match operation.apply(a, b, || c, &self.tables) {
            Ok(value) => Operand::Known(value),
            // It is an error only if a search comes to need it.
            Err(fault) => self.record(Operation::Fail(fault), [Operand::FALSE; 3], None),
        }
    }

    /// An operand that is the result already, whatever the inputs.
    fn simplified(&self, operation: Operation, [a, b, c]: [Operand; 3]) -> Option<Operand> {
        use Operand::Known;
        let [of_a, of_b] = [a, b].map(|operand| self.facts(operand));
        let is_true = !of_a.may_fail && !of_a.bounds.contains(0);
        let is_truth = of_a.bounds == Bounds::new(0, 1);
        let is_above = |x: Facts, y: Facts| x.bounds.least >= y.bounds.most;
        Some(match (operation, a, b) {
            (Operation::Select | Operation::Require(_), ..) if is_true => b,
            (Operation::Select, Known(0), _) => c,
            (Operation::Select, ..) if b == c && !of_a.may_fail => b,
            (Operation::Select, _, Known(1)) if is_truth && c == Known(0) => a,
            (Operation::Unequal, _, Known(0)) if is_truth => a,
            (Operation::Add | Operation::Union, Known(0), _)
            | (Operation::Multiply, Known(1), _) => b,
            (Operation::Add | Operation::Subtract | Operation::Union, _, Known(0)) => a,
            (Operation::Multiply | Operation::Divide, _, Known(1)) => a,
            (Operation::Max | Operation::AtLeast(_), ..)
                if is_above(of_a, of_b) && !of_b.may_fail =>
            {
                a
            }
            (Operation::Min, ..) if is_above(of_b, of_a) && !of_b.may_fail => a,
            _ => return None,
        })
    }

    /// The operation behind `operand`, and its operands.
    pub(super) fn parts(&self, operand: Operand) -> Option<(Operation, [Operand; 3])> {
        let Operand::Result(index) = operand else { return None };
        let (op, _) = &self.ops[index as usize];
        Some((op.operation, op.operands))
    }

    /// `(x + 1) - 3` as `x` and -2, where nothing can overflow.
    fn regrouped(&self, operation: Operation, [a, b, _]: [Operand; 3]) -> Option<(Operand, i64)> {
        let signed = |operation, constant: Operand| match operation {
            Operation::Add => constant.known(),
            Operation::Subtract => constant.known()?.checked_neg(),
            _ => None,
        };
        let (outer, (inner, [term, constant, _])) = (signed(operation, b)?, self.parts(a)?);
        let inner = signed(inner, constant)?;
        let sizes = [self.bounds(term).reach(), inner.unsigned_abs(), outer.unsigned_abs()];
        sizes.iter().all(|size| size >> 60 == 0).then(|| (term, inner + outer))
    }

    fn record(
        &mut self,
        operation: Operation,
        operands: [Operand; 3],
        bounds: Option<Bounds>,
    ) -> Operand {
        let all = operands.map(|operand| self.facts(operand));
        let (derived, fails) = bounds_of(operation, all.map(|facts| facts.bounds), &self.tables);
        let own = if let Operation::Input(index) = operation { 1 << index } else { 0 };
        let facts = Facts {
            bounds: bounds.unwrap_or(derived),
            reads: all.iter().fold(own, |reads, facts| reads | facts.reads),
            may_fail: fails || all.iter().any(|facts| facts.may_fail),
            depth: 1 + all.iter().map(|facts| facts.depth).max().unwrap_or(0),
        };
        if facts.bounds.len() == 1 && !facts.may_fail {
            return Operand::Known(facts.bounds.least);
        }
        let site = fails.then(|| self.site.clone());
        Operand::Result(self.index_of(Op { operation, operands, site }, facts))
    }

    fn index_of(&mut self, op: Op, facts: Facts) -> u32 {
        self.deepest = self.deepest.max(facts.depth);
        *self.indices.entry(op).or_insert_with_key(|op| {
            self.ops.push((op.clone(), facts));
            self.ops.len() as u32 - 1
        })
    }

    /// The register that holds `operand` once it is worked out.
    pub(super) fn register(&mut self, operand: Operand) -> u32 {
        let index = match operand {
            Operand::Result(index) => index,
            Operand::Known(_) => {
                let op = Op { operation: Operation::Constant, operands: [operand; 3], site: None };
                self.index_of(op, self.facts(operand))
            }
        };
        match self.ops[index as usize].0.operation {
            Operation::Input(input) => input.into(),
            _ => INPUTS as u32 + index,
        }
    }

    /// Registers in which to run the programs made so far.
    pub(crate) fn registers(&self) -> Vec<i64> {
        let first = self.ops.iter().map(|(_, facts)| facts.bounds.least);
        let mut registers: Vec<i64> = [0; INPUTS].into_iter().chain(first).collect();
        // An index is then masked, and needs no check.
        registers.resize(registers.len().next_power_of_two(), 0);
        registers
    }

    pub(crate) fn select(&mut self, test: Operand, then: Operand, otherwise: Operand) -> Operand {
        self.apply(Operation::Select, [test, then, otherwise], None)
    }

    /// Both are truth values, and `b` is worked out only if `a` holds.
    pub(crate) fn and(&mut self, a: Operand, b: Operand) -> Operand {
        self.select(a, b, Operand::FALSE)
    }

    pub(super) fn or(&mut self, a: Operand, b: Operand) -> Operand {
        self.select(a, Operand::TRUE, b)
    }

    pub(crate) fn not(&mut self, a: Operand) -> Operand {
        self.binary(Operation::Equal, a, Operand::FALSE)
    }

    pub(super) fn less(&mut self, a: Operand, b: Operand) -> Operand {
        self.binary(Operation::Less, a, b)
    }

    pub(crate) fn at_most(&mut self, a: Operand, b: Operand) -> Operand {
        self.binary(Operation::AtMost, a, b)
    }

    pub(crate) fn plus(&mut self, a: Operand, b: Operand) -> Operand {
        self.binary(Operation::Add, a, b)
    }

    pub(crate) fn minus(&mut self, a: Operand, b: Operand) -> Operand {
        self.binary(Operation::Subtract, a, b)
    }

    pub(crate) fn times(&mut self, a: Operand, b: Operand) -> Operand {
        self.binary(Operation::Multiply, a, b)
    }

    pub(crate) fn min(&mut self, a: Operand, b: Operand) -> Operand {
        self.binary(Operation::Min, a, b)
    }

    pub(crate) fn max(&mut self, a: Operand, b: Operand) -> Operand {
        self.binary(Operation::Max, a, b)
    }

    /// `value`, or `fault` unless `test` holds.
    pub(crate) fn require(&mut self, test: Operand, fault: Fault, value: Operand) -> Operand {
        // A lookup's test for `none`, and the value that goes with it, are one check.
        if let Some((Operation::Less, [Operand::Known(none), entry, _])) = self.parts(test)
            && let least = Operand::Known(none.saturating_add(1))
            && self.parts(value) == Some((Operation::Max, [entry, least, Operand::FALSE]))
        {
            return self.binary(Operation::AtLeast(fault), entry, least);
        }
        self.binary(Operation::Require(fault), test, value)
    }

    /// `value`, or `fault` if it is negative.
    pub(crate) fn not_negative(&mut self, value: Operand, fault: Fault) -> Operand {
        self.binary(Operation::AtLeast(fault), value, Operand::Known(0))
    }

    /// Entry `index` of `values`.
    pub(crate) fn lookup(&mut self, values: Vec<i64>, index: Operand) -> Operand {
        let array = self.add_array(values);
        self.look_in(array, index)
    }

    /// Keeps `values` for [`Self::look_in`].
    pub(crate) fn add_array(&mut self, values: Vec<i64>) -> TableOfValues {
        let bounds = Bounds::of(values.iter().copied());
        self.tables.arrays.push(values);
        TableOfValues { read: Operation::Lookup(self.tables.arrays.len() as u32 - 1), bounds }
    }

    pub(crate) fn look_in(&mut self, table: TableOfValues, key: Operand) -> Operand {
        self.apply(table.read, [key, Operand::FALSE, Operand::FALSE], Some(table.bounds))
    }

    /// Keeps `entries` for [`Self::look_in`], which gives 0 for any other key.
    pub(super) fn add_map(&mut self, entries: FxHashMap<i64, i64>) -> TableOfValues {
        let bounds = Bounds::of(entries.values().copied().chain([0]));
        self.tables.maps.push(entries);
        TableOfValues { read: Operation::Find(self.tables.maps.len() as u32 - 1), bounds }
    }

    /// The operation that calls `function` with its first operand, and gives its second in place of none.
    pub(super) fn add_function(&mut self, function: CellFunction) -> Operation {
        self.tables.functions.push(function);
        Operation::OfCell(self.tables.functions.len() as u32 - 1)
    }

    /// The code of a symbol or a string.
    pub(crate) fn text(&mut self, text: &str) -> i64 {
        self.tables.texts.enter(text)
    }

    /// `values[index]`, of which only the one chosen is worked out. The index must be in range.
    pub(crate) fn pick(&mut self, values: &[Operand], index: Operand) -> Operand {
        match values.iter().map(|value| value.known()).collect::<Option<Vec<_>>>() {
            Some(known) if values.len() > 2 => self.lookup(known, index),
            _ if let [only] = *values => only,
            _ if let [first, second] = *values => self.select(index, second, first),
            _ => self.pick_from(0, values, index),
        }
    }

    /// A binary search among `values`, of which the first has the index `first`.
    fn pick_from(&mut self, first: usize, values: &[Operand], index: Operand) -> Operand {
        if let [] | [_] = values {
            let only = values.first().copied().unwrap_or(Operand::FALSE);
            return self.select(index, only, only);
        }
        let (low, high) = values.split_at(values.len() / 2);
        let middle = first + low.len();
        let is_low = self.less(index, Operand::Known(middle as i64));
        let (low, high) = (self.pick_from(first, low, index), self.pick_from(middle, high, index));
        self.select(is_low, low, high)
    }

    /// `join` of all of `values` in order, as a balanced tree; `empty` if there are none.
    pub(crate) fn fold(
        &mut self,
        values: &[Operand],
        empty: Operand,
        join: fn(&mut Self, Operand, Operand) -> Operand,
    ) -> Operand {
        if let [] | [_] = values {
            return values.first().copied().unwrap_or(empty);
        }
        let (low, high) = values.split_at(values.len() / 2);
        let (low, high) = (self.fold(low, empty, join), self.fold(high, empty, join));
        join(self, low, high)
    }
}

/// One of the code's tables, and the bounds of its entries.
#[derive(Clone, Copy)]
pub(crate) struct TableOfValues {
    /// The operation that reads it.
    pub(super) read: Operation,
    pub(super) bounds: Bounds,
}
