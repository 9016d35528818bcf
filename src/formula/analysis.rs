//! What can be proved of compiled code: how it answers a rise in one input, and which few values
//! it depends on.

use super::{Bounds, Code, Operand, Operation};

/// What a value does when one input rises and the rest stay as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trend {
    Level,
    /// It never falls.
    Rising,
    Falling,
    Unknown,
}

impl Trend {
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Rising => Self::Falling,
            Self::Falling => Self::Rising,
            other => other,
        }
    }

    /// The trend of a sum of the two.
    pub(crate) fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Level, only) | (only, Self::Level) => only,
            _ if self == other => self,
            _ => Self::Unknown,
        }
    }

    /// The trend of a product with a level value within `bounds`.
    fn times(self, bounds: Bounds) -> Self {
        match (bounds.least >= 0, bounds.most <= 0) {
            (true, _) => self,
            (_, true) => self.reversed(),
            _ => self.and(self.reversed()),
        }
    }
}

/// The trend of every operand in one input.
pub(crate) struct Trends {
    all: Vec<Trend>,
    /// If the input is a set, which rises by gaining members: whether each operand's trend is of a set too.
    /// A set that gains members also rises as a number, but not the other way round.
    are_of_sets: Vec<bool>,
    is_set: bool,
}

impl Trends {
    pub(crate) fn new(code: &Code, input: usize, is_set: bool) -> Self {
        let mut trends = Self { all: Vec::new(), are_of_sets: Vec::new(), is_set };
        for (op, facts) in &code.ops {
            let trend = match facts.reads >> input & 1 {
                0 => Trend::Level,
                _ => trends.derive(code, op.operation, op.operands),
            };
            // Whether it fails must not depend on the input either.
            let is_risky = trend != Trend::Level && op.site.is_some();
            let is_checked = matches!(op.operation, Operation::Require(_));
            trends.all.push(if is_risky && !is_checked { Trend::Unknown } else { trend });
            trends
                .are_of_sets
                .push(trend == Trend::Level || trends.keeps_sets(op.operation, op.operands));
        }
        trends
    }

    pub(crate) fn of(&self, operand: Operand) -> Trend {
        match operand {
            Operand::Known(_) => Trend::Level,
            Operand::Result(index) => self.all[index as usize],
        }
    }

    /// Whether `operand` rises in the same sense as the input does.
    pub(crate) fn rises_alike(&self, operand: Operand) -> bool {
        self.of(operand) == Trend::Rising && (!self.is_set || self.is_of_set(operand))
    }

    fn is_of_set(&self, operand: Operand) -> bool {
        match operand {
            Operand::Known(_) => true,
            Operand::Result(index) => self.are_of_sets[index as usize],
        }
    }

    fn keeps_sets(&self, operation: Operation, operands: [Operand; 3]) -> bool {
        use Operation::{Difference, Input, Intersection, Require, Select, Union};
        let is_chosen =
            matches!(operation, Select | Require(_)) && self.of(operands[0]) == Trend::Level;
        let is_of_sets =
            is_chosen || matches!(operation, Input(_) | Union | Intersection | Difference);
        self.is_set && is_of_sets && operands.iter().all(|&operand| self.is_of_set(operand))
    }

    fn derive(&self, code: &Code, operation: Operation, operands: [Operand; 3]) -> Trend {
        use Trend::{Level, Rising, Unknown};
        let [a, b, c] = operands.map(|operand| self.of(operand));
        let [of_a, of_b, of_c] = operands.map(|operand| code.bounds(operand));
        // To equal one end of its range, a value must be low enough or high enough.
        let equality = match operands[1].known() {
            Some(end) if end == of_a.least => a.reversed(),
            Some(end) if end == of_a.most => a,
            _ => Unknown,
        };
        match operation {
            Operation::Input(_) => Rising,
            Operation::Add | Operation::Min | Operation::Max => a.and(b),
            Operation::Subtract => a.and(b.reversed()),
            Operation::Less | Operation::AtMost => a.reversed().and(b),
            Operation::Multiply | Operation::Divide if b == Level => a.times(of_b),
            Operation::Multiply if a == Level => b.times(of_a),
            Operation::Union | Operation::Intersection if self.keeps_sets(operation, operands) => {
                a.and(b)
            }
            Operation::Difference if self.keeps_sets(operation, operands) => a.and(b.reversed()),
            Operation::CountOnes if self.is_of_set(operands[0]) => a,
            Operation::Equal => equality,
            Operation::Unequal => equality.reversed(),
            Operation::Require(_) if a == Level => b,
            Operation::Select if a == Level => b.and(c),
            Operation::Select if of_a.least >= 0 && of_b.least >= of_c.most => a.and(b).and(c),
            Operation::Select if of_a.least >= 0 && of_b.most <= of_c.least => {
                a.reversed().and(b).and(c)
            }
            _ => Unknown,
        }
    }
}

/// Operands that read none of the inputs `free`, and that settle `results` together with those.
/// Each cannot fail, and has at most `most_values` values. `None` if there are no such operands.
pub(crate) fn deciding_operands(
    code: &Code,
    results: &[Operand],
    free: u64,
    most_values: u64,
) -> Option<Vec<Operand>> {
    let (mut found, mut pending) = (Vec::new(), results.to_vec());
    let mut seen = rustc_hash::FxHashSet::default();
    while let Some(operand) = pending.pop() {
        let facts = code.facts(operand);
        let Operand::Result(index) = operand else { continue };
        if facts.reads & !free == 0 || !seen.insert(index) {
            continue;
        }
        let op = &code.ops[index as usize].0;
        if facts.reads & free == 0 && !facts.may_fail && facts.bounds.len() <= most_values {
            found.push(operand);
        } else if matches!(op.operation, Operation::Input(_)) {
            return None;
        } else {
            pending.extend(op.operands);
        }
    }
    Some(found)
}

/// Whether `result` reads nothing but their tiles of the `cells`, which are inputs.
pub(crate) fn reads_only_tiles(code: &Code, result: Operand, cells: u64) -> bool {
    let (mut pending, mut seen) = (vec![result], rustc_hash::FxHashSet::default());
    while let Some(operand) = pending.pop() {
        let is_input = |operand| matches!(code.parts(operand), Some((Operation::Input(_), _)));
        match code.parts(operand) {
            _ if code.facts(operand).reads & cells == 0 || !seen.insert(operand) => {}
            Some((Operation::Tile, [cell, ..])) if is_input(cell) => {}
            Some((Operation::Input(_), _)) | None => return false,
            Some((_, operands)) => pending.extend(operands),
        }
    }
    true
}
