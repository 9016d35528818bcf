//! What several `value` entries for one cell come to.

#[derive(Clone, Copy)]
pub(crate) enum Merge {
    Min,
    Max,
    Sum,
    Last,
}

impl Merge {
    pub(crate) const NAMES: [(&str, Self); 4] =
        [("min", Self::Min), ("max", Self::Max), ("sum", Self::Sum), ("last", Self::Last)];

    /// `None` if a sum overflows.
    pub(super) fn of(self, earlier: i64, later: i64) -> Option<i64> {
        match self {
            Self::Min => Some(earlier.min(later)),
            Self::Max => Some(earlier.max(later)),
            Self::Sum => earlier.checked_add(later),
            Self::Last => Some(later),
        }
    }
}
