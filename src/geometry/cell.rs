//! Places on a board, and the differences between them.

use std::borrow::Cow;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};

use crate::base::limits;

/// A place on a board, counted from 0 at the top left. Cells sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Cell {
    /// The layer of a cubic board; 0 on any other.
    pub layer: i64,
    /// Rows down from the top.
    pub row: i64,
    /// Columns right from the left.
    pub col: i64,
}

impl Cell {
    /// A cell of a flat board.
    pub const fn new(row: i64, col: i64) -> Self {
        Self::cubic(0, row, col)
    }

    /// A cell of a cubic board.
    pub const fn cubic(layer: i64, row: i64, col: i64) -> Self {
        Self { layer, row, col }
    }
}

/// A state of a search. On a board it stands for a cell; any other space numbers its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(pub(crate) u64);

impl Node {
    /// The node with this number.
    pub const fn new(id: u64) -> Self {
        Self(id)
    }

    /// The node's number.
    pub const fn id(self) -> u64 {
        self.0
    }

    #[inline]
    pub(crate) const fn at(index: usize) -> Self {
        Self(index as u64)
    }

    /// The number as an index, for a space small enough to allocate.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A displacement. On a hex board it is axial, as [`Stagger`](super::Stagger) says.
///
/// As a rule's parameter it is written `[rows, cols]`, or `[layers, rows, cols]` on a cubic
/// board, and may not be zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Offset {
    /// Layers onward.
    pub layer: i64,
    /// Rows down.
    pub row: i64,
    /// Columns right.
    pub col: i64,
}

impl Offset {
    /// The directions that have names: the four straight ones, then the diagonals.
    pub(crate) const NAMES: [(&str, Self); 8] = [
        ("up", Self::new(-1, 0)),
        ("down", Self::new(1, 0)),
        ("left", Self::new(0, -1)),
        ("right", Self::new(0, 1)),
        ("up-left", Self::new(-1, -1)),
        ("up-right", Self::new(-1, 1)),
        ("down-left", Self::new(1, -1)),
        ("down-right", Self::new(1, 1)),
    ];

    /// No displacement.
    pub const ZERO: Self = Self::new(0, 0);

    /// The name by which a deserializer knows an offset, to check its parts against the lattice.
    pub(crate) const NAME: &str = "Offset";

    /// So many rows down and columns right.
    pub const fn new(row: i64, col: i64) -> Self {
        Self::cubic(0, row, col)
    }

    /// An offset on a cubic board.
    pub const fn cubic(layer: i64, row: i64, col: i64) -> Self {
        Self { layer, row, col }
    }

    pub(crate) const fn parts(self) -> [i64; 3] {
        [self.layer, self.row, self.col]
    }

    /// The most cells that the offset covers along any one axis.
    pub(crate) fn longest(self) -> u64 {
        self.parts().into_iter().map(i64::unsigned_abs).max().unwrap_or(0)
    }
}

impl Add for Offset {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::cubic(self.layer + other.layer, self.row + other.row, self.col + other.col)
    }
}

impl Sub for Offset {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Offset {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1
    }
}

impl Mul<i64> for Offset {
    type Output = Self;
    fn mul(self, times: i64) -> Self {
        Self::cubic(self.layer * times, self.row * times, self.col * times)
    }
}

impl<'de> Deserialize<'de> for Offset {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple_struct(Self::NAME, 2, OffsetVisitor)
    }
}

struct OffsetVisitor;

impl<'de> Visitor<'de> for OffsetVisitor {
    type Value = Offset;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[rows down, columns right]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, seq: A) -> Result<Offset, A::Error> {
        let parts = Vec::<i64>::deserialize(de::value::SeqAccessDeserializer::new(seq))?;
        let offset = match parts[..] {
            [row, col] => Offset::new(row, col),
            [layer, row, col] => Offset::cubic(layer, row, col),
            _ => return Err(de::Error::invalid_length(parts.len(), &self)),
        };
        if offset == Offset::ZERO {
            return Err(de::Error::custom("a zero vector goes nowhere: make one part non-zero"));
        }
        limits::OFFSET.check(offset.longest()).map_err(|e| de::Error::custom(e.message()))?;
        Ok(offset)
    }
}

impl JsonSchema for Offset {
    fn schema_name() -> Cow<'static, str> {
        Self::NAME.into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "array", "items": { "type": "integer" }, "minItems": 2, "maxItems": 3 })
    }
}
