//! How a contestant spells a route, and which routes a judge accepts.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RouteSpelling {
    /// The names of the moves, joined or apart.
    Names,
    Cells,
    Squares,
}

/// Which of the legal routes are right.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Accept {
    Cheapest,
    Any,
}

impl Accept {
    pub(crate) const NAMES: [(&str, Self); 2] = [("cheapest", Self::Cheapest), ("any", Self::Any)];
}
