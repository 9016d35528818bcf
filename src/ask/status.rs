//! How a search ended.

/// How a search ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The question is answered; for a path, there is one.
    #[default]
    Found,
    /// No path leads from a start to a goal.
    Unreachable,
    /// No start, or no goal, can be stood on.
    Blocked,
    /// The path ends as close to a goal as it can.
    Partial,
    /// The search passed its `limit`, so nothing is known.
    Stopped,
    /// There is no such placement or tour.
    Impossible,
}

impl Status {
    /// The word for it in JSON and in templates.
    pub fn name(self) -> &'static str {
        ["found", "unreachable", "blocked", "partial", "stopped", "impossible"][self as usize]
    }
}
