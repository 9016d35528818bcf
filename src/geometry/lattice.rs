//! The three lattices and their symmetries.

use super::{Cell, Offset, Stagger};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Lattice {
    #[default]
    Square,
    Hex(Stagger),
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
    const FLAT_HEX_MIRROR: Self = Self([[1, 0, 0], [0, 1, 1], [0, 0, -1]]);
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
        [("square", Self::Square), ("hex", Self::Hex(Stagger::EvenRows)), ("cubic", Self::Cubic)];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Square => "square",
            Self::Hex(_) => "hex",
            Self::Cubic => "cubic",
        }
    }

    #[inline]
    pub(crate) fn stagger(self) -> Option<Stagger> {
        if let Self::Hex(stagger) = self { Some(stagger) } else { None }
    }

    #[inline]
    pub(crate) fn is_hex(self) -> bool {
        self.stagger().is_some()
    }

    /// Whether these are hexagons that stand in columns, with a flat side on top.
    #[inline]
    pub(crate) fn staggers_cols(self) -> bool {
        self.stagger().is_some_and(Stagger::is_of_cols)
    }

    /// The rows and columns that going between two cells adds to their axial offset.
    #[inline]
    pub(crate) fn skew(self, from: Cell, to: Cell) -> [i64; 2] {
        let Self::Hex(stagger) = self else { return [0; 2] };
        stagger.along((stagger.line(to) >> 1) - (stagger.line(from) >> 1))
    }

    /// The half cells by which `cell` is shifted down and right.
    pub(crate) fn shift(self, cell: Cell) -> [i64; 2] {
        self.stagger().map_or([0; 2], |stagger| stagger.along(stagger.line(cell) & 1))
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
            (Symmetry::Mirror, _) if self.staggers_cols() => &[Turn::FLAT_HEX_MIRROR],
            (Symmetry::Mirror, Self::Hex(_)) => &[Turn::HEX_MIRROR],
            (Symmetry::Mirror, _) => &[Turn::MIRROR],
            (Symmetry::All, Self::Square) => &[Turn::MIRROR, Turn::QUARTER],
            (Symmetry::All, Self::Hex(_)) => &[Turn::HEX_MIRROR, Turn::SIXTH],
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
        [by.row, by.col, if self.is_hex() { by.row + by.col } else { by.layer }]
    }

    /// The size of `by` along each axis.
    #[inline]
    pub(crate) fn extent(self, by: Offset) -> [u64; 3] {
        self.axes(by).map(i64::unsigned_abs)
    }
}
