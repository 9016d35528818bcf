//! Where a search may end.

use crate::geometry::Node;

/// The goals of one search. A flood has none.
#[derive(Clone, Copy, Default)]
pub(crate) struct Goals<'a> {
    /// Sorted, without repeats.
    pub(crate) nodes: &'a [Node],
}

impl<'a> Goals<'a> {
    /// `nodes` must be sorted, without repeats.
    #[inline]
    pub(crate) fn listed(nodes: &'a [Node]) -> Self {
        Self { nodes }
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
