//! The operations on whole numbers that every formula is compiled to, and the tables they read.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::texts::{LetterCase, Texts};
use crate::base::{Cause, Error};
use crate::board::{Sight, Storage};
use crate::geometry::{Cell, Divisor, Node};

/// The node of a cell that is off the board.
pub(super) const OFF_BOARD: i64 = -1;

pub(super) type CellFunction = Arc<dyn Fn(Node) -> Option<i64> + Send + Sync>;
type PairFunction = Arc<dyn Fn(Node, Node) -> Option<i64> + Send + Sync>;

/// Why a formula has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fault {
    Overflow,
    DivisionByZero,
    NoneUsed,
    BadIndex,
    BadLength,
    NegativeCost,
    NegativeRange,
    NotWhole,
    Inexact,
    /// The code keeps the reason.
    Evaluated,
}

impl Fault {
    /// `situation` ends the message, and says what was being tried.
    pub(super) fn error(self, situation: &str) -> Error {
        let message = match self {
            Self::Overflow => "this overflows 64 bits",
            Self::DivisionByZero => "this divides by zero",
            Self::NoneUsed => "this is `none`, where a value is needed",
            Self::BadIndex => {
                "this index is out of range, since the list or the string does not have such an item"
            }
            Self::BadLength => "this list has too many or too few numbers for a cell or an offset",
            Self::NegativeCost => "this cost is negative",
            Self::NegativeRange => "this range is negative",
            Self::NotWhole => "this is not a whole number",
            Self::Inexact => "this cannot be kept exact",
            Self::Evaluated => "this has no value",
        };
        let error = Error::new(format!("{message}{situation}"));
        match self {
            Self::NoneUsed => error.help("test for that first, with `is none` or `is not none`"),
            Self::Overflow => {
                error.help("use smaller numbers; in a `cost`, also prices that are less far apart")
            }
            Self::BadIndex => error.because(Cause::BadIndex),
            Self::DivisionByZero
            | Self::BadLength
            | Self::NegativeCost
            | Self::NegativeRange
            | Self::NotWhole
            | Self::Inexact
            | Self::Evaluated => error,
        }
    }
}

/// Each takes up to three operands, called `a`, `b` and `c`. A truth value is 1 or 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    /// The input with this index, which is from `a` to `b`.
    Input(u8),
    /// `a`, in a register of its own.
    Constant,
    Fail(Fault),
    /// `b`, unless `a` is false.
    Require(Fault),
    /// `a`, unless it is less than `b`.
    AtLeast(Fault),
    /// `b` if `a`, else `c`. The one not chosen cannot fail.
    Select,
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    /// Has the sign of `b`.
    Remainder,
    Power,
    Abs,
    Min,
    Max,
    Equal,
    Unequal,
    Less,
    AtMost,
    Union,
    Intersection,
    Difference,
    CountOnes,
    /// Entry `a` of the array with this index.
    Lookup(u32),
    /// The entry for `a` in the map with this index, or 0.
    Find(u32),
    /// The function with this index of the node `a`, or `b` if that has no value.
    OfCell(u32),
    /// The layer, row or column of the node `a`, from 0.
    Part(u8),
    /// The node with row `a`, column `b` and layer `c`.
    NodeAt,
    /// The tile on the node `a`; off the board, one more than the last.
    Tile,
    IsOpen,
    InCase(LetterCase),
    TextLength,
    CharAt,
    IsInText,
    IsTextLess,
}

pub(super) struct Tables<'a> {
    pub(super) board: &'a Storage,
    /// The board as the mover finds it.
    pub(super) own_board: &'a Storage,
    /// The width of a flat, dense board.
    cols: Option<Divisor>,
    pub(super) arrays: Vec<Vec<i64>>,
    pub(super) maps: Vec<FxHashMap<i64, i64>>,
    pub(super) functions: Vec<CellFunction>,
    /// What `distance` calls, once a formula has needed it.
    pub(super) side_steps: Option<PairFunction>,
    pub(super) texts: Texts,
}

impl<'a> Tables<'a> {
    pub(super) fn new(board: &'a Storage) -> Self {
        let is_small = board.dense().is_some() && board.shape.layers == 1;
        let cols = is_small.then(|| Divisor::new(board.shape.cols as u64));
        let (arrays, maps, functions, side_steps, texts) = Default::default();
        Self { board, own_board: board, cols, arrays, maps, functions, side_steps, texts }
    }

    pub(super) fn moved_to(self, board: &Storage) -> Tables<'_> {
        let Self { cols, arrays, maps, functions, side_steps, texts, .. } = self;
        Tables { board, own_board: board, cols, arrays, maps, functions, side_steps, texts }
    }

    #[inline(always)]
    fn part(&self, node: i64, axis: u8) -> i64 {
        let parts = match self.cols.map(|cols| cols.divide(node as u64)) {
            Some((row, col)) => [0, row as i64, col as i64],
            None => {
                let cell = self.board.shape.cell(Node(node as u64));
                [cell.layer, cell.row, cell.col]
            }
        };
        parts[usize::from(axis.min(2))]
    }
}

fn on_board(node: i64) -> Option<Node> {
    (node != OFF_BOARD).then_some(Node(node as u64))
}

/// The quotient rounded down, and the remainder that goes with it.
#[inline(always)]
pub(super) fn divide(a: i64, b: i64) -> Result<(i64, i64), Fault> {
    // The processor divides 32 bits faster than 64.
    if (a | b) >> 32 == 0 && b != 0 {
        return Ok(((a as u32 / b as u32).into(), (a as u32 % b as u32).into()));
    }
    let quotient =
        a.checked_div(b).ok_or(if b == 0 { Fault::DivisionByZero } else { Fault::Overflow })?;
    let remainder = a - quotient * b;
    let was_rounded_up = remainder != 0 && (remainder < 0) != (b < 0);
    Ok(if was_rounded_up { (quotient - 1, remainder + b) } else { (quotient, remainder) })
}

#[inline(never)]
fn power(base: i64, exponent: i64) -> Result<i64, Fault> {
    // Past 64, a power of 0, 1 or -1 repeats, and any other overflows.
    let times = u32::try_from(exponent.min(64 + exponent % 2)).map_err(|_| Fault::Inexact)?;
    base.checked_pow(times).ok_or(Fault::Overflow)
}

impl Operation {
    /// Few operations need `c`, so it is fetched on demand.
    #[inline(always)]
    pub(super) fn apply(
        self,
        a: i64,
        b: i64,
        c: impl Fn() -> i64,
        tables: &Tables,
    ) -> Result<i64, Fault> {
        let board = tables.board;
        Ok(match self {
            Self::Input(_) | Self::Constant => a,
            Self::Fail(fault) => return Err(fault),
            Self::Require(fault) => return if a == 0 { Err(fault) } else { Ok(b) },
            Self::AtLeast(fault) => return if a < b { Err(fault) } else { Ok(a) },
            Self::Select => std::hint::select_unpredictable(a != 0, b, c()),
            Self::Add => a.checked_add(b).ok_or(Fault::Overflow)?,
            Self::Subtract => a.checked_sub(b).ok_or(Fault::Overflow)?,
            Self::Multiply => a.checked_mul(b).ok_or(Fault::Overflow)?,
            Self::Divide => divide(a, b)?.0,
            Self::Remainder if b == -1 => 0,
            Self::Remainder => divide(a, b)?.1,
            Self::Power => power(a, b)?,
            Self::Abs => a.checked_abs().ok_or(Fault::Overflow)?,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Union => a | b,
            Self::Intersection => a & b,
            Self::Difference => a & !b,
            Self::CountOnes => a.count_ones().into(),
            Self::Lookup(array) => {
                *tables.arrays[array as usize].get(a as usize).ok_or(Fault::BadIndex)?
            }
            Self::Find(map) => tables.maps[map as usize].get(&a).copied().unwrap_or(0),
            Self::OfCell(function) => {
                on_board(a).and_then(&*tables.functions[function as usize]).unwrap_or(b)
            }
            Self::Part(axis) => tables.part(a, axis),
            Self::NodeAt => match Cell::cubic(c(), a, b) {
                cell if board.shape.contains(cell) => board.shape.node(cell).0 as i64,
                _ => OFF_BOARD,
            },
            Self::Tile => {
                on_board(a).map_or(board.palette.len(), |node| board.id(node).index()) as i64
            }
            Self::IsOpen => {
                on_board(a).is_some_and(|node| tables.own_board.sight(node) == Sight::Open).into()
            }
            _ => self.apply_to_text(a, b, &tables.texts)?,
        })
    }

    #[inline(never)]
    fn apply_to_text(self, a: i64, b: i64, texts: &Texts) -> Result<i64, Fault> {
        Ok(match self {
            Self::InCase(case) => texts.in_case(a, case),
            Self::TextLength => texts.len(a),
            Self::CharAt => texts.char_at(a, b).ok_or(Fault::BadIndex)?,
            Self::IsInText => texts.is_in(a, b).into(),
            _ => texts.is_less(a, b).into(),
        })
    }
}
