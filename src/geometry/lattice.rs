//! The three lattices and their symmetries.

use super::Offset;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Lattice {
    #[default]
    Square,
    /// The 2nd, 4th... rows sit half a cell to the right.
    Hex,
    Cubic,
}

/// Which images of a move a piece has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symmetry {
    All,
    Mirror,
    None,
}

/// A rotation or reflection: a matrix over (layer, row, col).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn([[i64; 3]; 3]);

impl Turn {
    pub(crate) const NONE: Self = Self([[1, 0, 0], [0, 1, 0], [0, 0, 1]]);
    /// Half a turn in the plane, which makes white's moves black's.
    pub(crate) const ABOUT: Self = Self([[1, 0, 0], [0, -1, 0], [0, 0, -1]]);
    const MIRROR: Self = Self([[1, 0, 0], [0, 1, 0], [0, 0, -1]]);
    const QUARTER: Self = Self([[1, 0, 0], [0, 0, 1], [0, -1, 0]]);
    const ROLL: Self = Self([[0, 1, 0], [0, 0, 1], [1, 0, 0]]);
    const HEX_MIRROR: Self = Self([[1, 0, 0], [0, 1, 0], [0, -1, -1]]);
    const SIXTH: Self = Self([[1, 0, 0], [0, 1, 1], [0, -1, 0]]);

    pub(crate) fn apply(self, by: Offset) -> Offset {
        let [layer, row, col] = self.0.map(|[a, b, c]| a * by.layer + b * by.row + c * by.col);
        Offset::cubic(layer, row, col)
    }

    /// This turn, then `next`.
    pub(crate) fn then(self, next: Self) -> Self {
        let entry = |row: [i64; 3], col: usize| (0..3).map(|k| row[k] * self.0[k][col]).sum();
        Self(next.0.map(|row| [0, 1, 2].map(|col| entry(row, col))))
    }
}

impl Lattice {
    pub(crate) const NAMES: [(&str, Self); 3] =
        [("square", Self::Square), ("hex", Self::Hex), ("cubic", Self::Cubic)];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// How many numbers name a cell.
    #[inline]
    pub(crate) fn parts(self) -> usize {
        if self == Self::Cubic { 3 } else { 2 }
    }

    /// How a cell is written, for messages.
    pub(crate) fn order(self) -> &'static str {
        if self == Self::Cubic { "[layer, row, col]" } else { "[row, col]" }
    }

    /// The group of turns that `symmetry` names, the identity first.
    pub(crate) fn turns(self, symmetry: Symmetry) -> Vec<Turn> {
        let generators: &[Turn] = match (symmetry, self) {
            (Symmetry::None, _) => &[],
            (Symmetry::Mirror, Self::Hex) => &[Turn::HEX_MIRROR],
            (Symmetry::Mirror, _) => &[Turn::MIRROR],
            (Symmetry::All, Self::Square) => &[Turn::MIRROR, Turn::QUARTER],
            (Symmetry::All, Self::Hex) => &[Turn::HEX_MIRROR, Turn::SIXTH],
            (Symmetry::All, Self::Cubic) => &[Turn::MIRROR, Turn::QUARTER, Turn::ROLL],
        };
        let mut turns = vec![Turn::NONE];
        let mut done = 0;
        while let Some(&turn) = turns.get(done) {
            for next in generators.iter().map(|&generator| turn.then(generator)) {
                if !turns.contains(&next) {
                    turns.push(next);
                }
            }
            done += 1;
        }
        turns
    }

    /// `by` along the lattice's three axes. Those of a hex board lie in one plane.
    #[inline]
    pub(crate) fn axes(self, by: Offset) -> [i64; 3] {
        [by.row, by.col, if self == Self::Hex { by.row + by.col } else { by.layer }]
    }

    /// The size of `by` along each axis.
    #[inline]
    pub(crate) fn extent(self, by: Offset) -> [u64; 3] {
        self.axes(by).map(i64::unsigned_abs)
    }
}
