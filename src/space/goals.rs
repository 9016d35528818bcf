//! Where a search may end.

use crate::geometry::Node;

/// The goals of one search. A flood has none.
#[derive(Clone, Copy, Default)]
pub(crate) struct Goals<'a> {
    /// They are sorted, without repeats. In a space with state they are cells.
    pub(crate) nodes: &'a [Node],
    /// Whether one of them counts only in a state where the query's `until` holds.
    pub(crate) needs_until: bool,
}

impl<'a> Goals<'a> {
    /// `nodes` must be sorted, without repeats.
    #[inline]
    pub(crate) fn listed(nodes: &'a [Node]) -> Self {
        Self { nodes, needs_until: false }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    #[inline]
    pub(crate) fn contains(&self, node: Node) -> bool {
        match self.nodes {
            [] => false,
            [only] => *only == node,
            [first, .., last] => {
                (*first..=*last).contains(&node) && self.nodes.binary_search(&node).is_ok()
            }
        }
    }
}
