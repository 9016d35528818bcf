//! The four ways to number hexagons in rows and columns.

use super::Cell;

/// Which lines of a hex board are shifted by half a cell, right or down.
///
/// Where rows are shifted, an [`Offset`](super::Offset) is `[down-right, right]`. Where columns are,
/// it is `[down, down-right]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stagger {
    /// The 2nd, 4th... rows.
    #[default]
    EvenRows,
    /// The 1st, 3rd... rows.
    OddRows,
    /// The 2nd, 4th... columns.
    EvenCols,
    /// The 1st, 3rd... columns.
    OddCols,
}

impl Stagger {
    /// The field's own names, the first four, count lines from 0. The others count from 1.
    pub(crate) const NAMES: [(&str, Self); 8] = [
        ("odd-r", Self::EvenRows),
        ("even-r", Self::OddRows),
        ("odd-q", Self::EvenCols),
        ("even-q", Self::OddCols),
        ("even-rows", Self::EvenRows),
        ("odd-rows", Self::OddRows),
        ("even-cols", Self::EvenCols),
        ("odd-cols", Self::OddCols),
    ];

    #[inline]
    pub(crate) fn is_of_cols(self) -> bool {
        matches!(self, Self::EvenCols | Self::OddCols)
    }

    /// What to add to a line's index so that the shifted lines are the odd ones.
    #[inline]
    pub(crate) fn lead(self) -> i64 {
        matches!(self, Self::OddRows | Self::OddCols).into()
    }

    /// The number of the line that `cell` is on, which is odd if that line is shifted.
    #[inline]
    pub(crate) fn line(self, cell: Cell) -> i64 {
        self.lead() + if self.is_of_cols() { cell.col } else { cell.row }
    }

    /// `amount` along the lines, as rows and columns.
    #[inline]
    pub(crate) fn along(self, amount: i64) -> [i64; 2] {
        if self.is_of_cols() { [amount, 0] } else { [0, amount] }
    }
}
