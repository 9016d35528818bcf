//! What several `value` entries for one cell come to.

use crate::base::{Error, Result};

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
}

/// The one value of a cell that has two. `fault` makes an error of what is said about that cell.
pub(super) fn merged(
    merge: Option<Merge>,
    earlier: i64,
    later: i64,
    fault: impl FnOnce(&str) -> Error,
) -> Result<i64> {
    match merge {
        Some(Merge::Min) => Ok(earlier.min(later)),
        Some(Merge::Max) => Ok(earlier.max(later)),
        Some(Merge::Sum) => {
            earlier.checked_add(later).ok_or_else(|| fault("has values whose sum overflows 64 bits"))
        }
        Some(Merge::Last) => Ok(later),
        None => Err(fault(&format!("has two values, {earlier} and {later}")).help(
            "say which counts, with `merge = \"min\"`, `\"max\"`, `\"sum\"` or `\"last\"` under [input]",
        )),
    }
}
