//! The names of the questions, and of the fields of their answers.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ask {
    Path,
    Distances,
    Routes,
    Moves,
    Attacks,
    Safe,
    Graph,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Status,
    Cost,
    Steps,
    Cells,
    Names,
    Count,
    Unreached,
    Max,
    Histogram,
    Grid,
    Touched,
    Routes,
    Captures,
    Mask,
    Nodes,
    Edges,
    Components,
    Diameter,
    Chokepoints,
    States,
    Covered,
}

impl Ask {
    pub(crate) const NAMES: [(&str, Self); 7] = [
        ("path", Self::Path),
        ("distances", Self::Distances),
        ("routes", Self::Routes),
        ("moves", Self::Moves),
        ("attacks", Self::Attacks),
        ("safe", Self::Safe),
        ("graph", Self::Graph),
    ];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    pub(crate) fn fields(self) -> &'static [Field] {
        use Field::*;
        match self {
            Self::Path => &[Status, Cost, Steps, Cells, Names, States],
            Self::Distances => &[Count, Unreached, Max, Histogram, Grid, Touched],
            Self::Routes => &[Status, Cost, Routes, Covered],
            Self::Moves => &[Cells, Captures],
            Self::Attacks | Self::Safe => &[Count, Cells, Mask],
            Self::Graph => &[Nodes, Edges, Components, Diameter, Chokepoints],
        }
    }

    /// Whether a strategy does the work.
    #[inline]
    pub(crate) fn searches(self) -> bool {
        matches!(self, Self::Path | Self::Distances | Self::Routes)
    }

    #[inline]
    pub(crate) fn has_goals(self) -> bool {
        matches!(self, Self::Path | Self::Routes)
    }

    #[inline]
    pub(crate) fn has_mover(self) -> bool {
        !matches!(self, Self::Attacks | Self::Safe)
    }
}

impl Field {
    /// Whether a name of the config's own may hide it in a template. Configs may use these already.
    pub(crate) fn gives_way(self) -> bool {
        matches!(self, Self::States | Self::Covered)
    }

    pub(crate) fn name(self) -> &'static str {
        const NAMES: [&str; 21] = [
            "status",
            "cost",
            "steps",
            "cells",
            "names",
            "count",
            "unreached",
            "max",
            "histogram",
            "grid",
            "touched",
            "routes",
            "captures",
            "mask",
            "nodes",
            "edges",
            "components",
            "diameter",
            "chokepoints",
            "states",
            "covered",
        ];
        NAMES[self as usize]
    }
}

/// A set of fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fields(u32);

impl Fields {
    #[inline]
    pub(crate) fn has(self, field: Field) -> bool {
        self.0 >> field as u32 & 1 != 0
    }

    pub(crate) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub(crate) fn any(self, fields: &[Field]) -> bool {
        fields.iter().any(|&field| self.has(field))
    }
}

impl FromIterator<Field> for Fields {
    fn from_iter<I: IntoIterator<Item = Field>>(fields: I) -> Self {
        Self(fields.into_iter().fold(0, |set, field| set | 1 << field as u32))
    }
}
