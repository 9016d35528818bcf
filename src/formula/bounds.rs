//! The least and greatest value that an operation can have, from those of its operands (Moore,
//! "Interval Analysis", 1966).
//!
//! Bounds give a cost its estimate, size the tables, and show that most checks cannot fail.

use super::operation::{OFF_BOARD, Operation, Tables, divide};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub(crate) least: i64,
    pub(crate) most: i64,
}

impl Bounds {
    pub(crate) const ANY: Self = Self::new(i64::MIN, i64::MAX);
    const TRUTH: Self = Self::new(0, 1);

    pub(crate) const fn new(least: i64, most: i64) -> Self {
        Self { least, most }
    }

    /// The bounds of `values`; with none, those of zero.
    pub(crate) fn of(values: impl IntoIterator<Item = i64>) -> Self {
        let each = values.into_iter().map(|value| Self::new(value, value));
        each.reduce(Self::joined).unwrap_or(Self::new(0, 0))
    }

    pub(crate) fn joined(self, other: Self) -> Self {
        Self::new(self.least.min(other.least), self.most.max(other.most))
    }

    pub(crate) fn contains(self, value: i64) -> bool {
        (self.least..=self.most).contains(&value)
    }

    /// How many values there are, or the most that can be said.
    pub(crate) fn len(self) -> u64 {
        self.most.abs_diff(self.least).saturating_add(1)
    }

    /// The greatest distance from zero.
    pub(crate) fn reach(self) -> u64 {
        self.least.unsigned_abs().max(self.most.unsigned_abs())
    }

    /// The bounds of `values` as far as they fit 64 bits, and whether any does not.
    fn of_wide<const N: usize>(values: [i128; N]) -> (Self, bool) {
        let fitted = values.map(|value| value.clamp(i64::MIN.into(), i64::MAX.into()));
        (Self::of(fitted.map(|value| value as i64)), fitted != values)
    }

    /// The bounds of a test that is sure to hold, sure to fail, or neither.
    fn of_test(always: bool, never: bool) -> Self {
        Self::new(always.into(), (!never).into())
    }

    pub(super) fn of_nodes(tables: &Tables) -> Self {
        let last = i64::try_from(tables.board.shape.cells() - 1);
        last.map_or(Self::ANY, |last| Self::new(0, last))
    }
}

/// The bounds of `operation`, and whether it may fail on operands within theirs. An operation that
/// reads a table of its own is given its bounds by whoever made the table.
pub(super) fn bounds_of(
    operation: Operation,
    [a, b, c]: [Bounds; 3],
    tables: &Tables,
) -> (Bounds, bool) {
    let corners = |apply: fn(i128, i128) -> i128| {
        let pairs = [(a.least, b.least), (a.least, b.most), (a.most, b.least), (a.most, b.most)];
        Bounds::of_wide(pairs.map(|(a, b)| apply(a.into(), b.into())))
    };
    let (is_same, is_apart) = (a.len() == 1 && a == b, a.most < b.least || b.most < a.least);
    let shape = &tables.board.shape;
    let sure = match operation {
        Operation::Fail(_) => return (Bounds::new(0, 0), true),
        Operation::Require(_) => return (b, a.contains(0)),
        Operation::AtLeast(_) => {
            return (Bounds::new(a.least.max(b.least), a.most.max(b.least)), a.least < b.most);
        }
        Operation::Add => return corners(|a, b| a + b),
        Operation::Subtract => return corners(|a, b| a - b),
        Operation::Multiply => return corners(|a, b| a * b),
        Operation::Power if a.least >= 1 && b.least >= 0 => {
            let power =
                |base: i64, times: i64| i128::from(base).saturating_pow(times.min(64) as u32);
            return Bounds::of_wide([power(a.least, b.least), power(a.most, b.most)]);
        }
        Operation::Power => return (Bounds::ANY, true),
        Operation::Divide => return quotient(a, b),
        Operation::Remainder => return (remainder(a, b), b.contains(0)),
        Operation::Abs => {
            let nearest = 0.clamp(a.least, a.most);
            return Bounds::of_wide([nearest, a.least, a.most].map(|end| i128::from(end).abs()));
        }
        Operation::CharAt => return (Bounds::new(0, i64::MAX), true),
        Operation::Lookup(array) => {
            let len = tables.arrays[array as usize].len() as i64;
            return (Bounds::ANY, a.least < 0 || a.most >= len);
        }
        Operation::Input(_) => a.joined(b),
        Operation::Constant => a,
        Operation::Select => b.joined(c),
        Operation::Min => Bounds::new(a.least.min(b.least), a.most.min(b.most)),
        Operation::Max => Bounds::new(a.least.max(b.least), a.most.max(b.most)),
        Operation::Equal => Bounds::of_test(is_same, is_apart),
        Operation::Unequal => Bounds::of_test(is_apart, is_same),
        Operation::Less => Bounds::of_test(a.most < b.least, a.least >= b.most),
        Operation::AtMost => Bounds::of_test(a.most <= b.least, a.least > b.most),
        Operation::Intersection => {
            let masks = [a, b].into_iter().filter(|mask| mask.least >= 0).map(|mask| mask.most);
            masks.min().map_or(Bounds::ANY, |most| Bounds::new(0, most))
        }
        // The operands of these three are sets, and so not negative.
        Operation::Union => {
            Bounds::new(0, u64::MAX.unbounded_shr((a.most | b.most).leading_zeros()) as i64)
        }
        Operation::Difference => Bounds::new(0, a.most),
        Operation::CountOnes => Bounds::new(0, (64 - a.most.leading_zeros()).into()),
        Operation::Find(_) | Operation::OfCell(_) => Bounds::ANY,
        Operation::Part(axis) => {
            let first = [shape.first.layer, shape.first.row, shape.first.col][usize::from(axis)];
            Bounds::new(first, first + shape.size()[usize::from(axis)] - 1)
        }
        Operation::NodeAt => Bounds::of_nodes(tables).joined(Bounds::new(OFF_BOARD, OFF_BOARD)),
        Operation::Tile => {
            Bounds::new(0, tables.board.palette.len() as i64 - i64::from(!a.contains(OFF_BOARD)))
        }
        Operation::InCase(_) | Operation::TextLength => Bounds::new(0, i64::MAX),
        Operation::IsOpen | Operation::IsInText | Operation::IsTextLess => Bounds::TRUTH,
    };
    (sure, false)
}

fn quotient(a: Bounds, b: Bounds) -> (Bounds, bool) {
    // The extremes are at the ends of the divisor's range, or beside zero.
    let divisors = [b.least, b.most, -1, 1].into_iter().filter(|&by| by != 0 && b.contains(by));
    let quotients = divisors.flat_map(|by| [a.least, a.most].map(|end| divide(end, by)));
    let overflows = a.least == i64::MIN && b.contains(-1);
    let bounds = Bounds::of(quotients.map(|both| both.map_or(i64::MAX, |(quotient, _)| quotient)));
    (bounds, overflows || b.contains(0))
}

fn remainder(a: Bounds, b: Bounds) -> Bounds {
    let most = b.most.max(1) - 1;
    Bounds::new(b.least.min(-1) + 1, if a.least >= 0 { most.min(a.most) } else { most })
}
