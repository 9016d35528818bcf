//! Labels of one bit, for a search that needs to know only whether a node has been reached.
//!
//! That is so when a node's first label is its best, the path is not wanted, and no slide asks what
//! a cell costs. Millions of states then fit in the cache. Where costs are ignored and a state can
//! dominate another, not even that is needed: a state that is reached again dominates itself.

use rustc_hash::FxHashMap;

use super::labels::UNREACHED;
use super::{Label, LabelStore};
use crate::base::buffer::lazy_zeros;
use crate::base::{Cost, Result};
use crate::geometry::Node;

pub(crate) struct Marks {
    words: Vec<u64>,
    portals: FxHashMap<u32, Cost>,
}

impl Marks {
    /// It marks only so many `nodes`, and takes any others to be unreached.
    pub(crate) fn new(nodes: usize, starts: &[Node]) -> Result<Self> {
        let mut marks = Self { words: lazy_zeros(nodes.div_ceil(64))?, portals: <_>::default() };
        starts.iter().for_each(|&start| marks.set(start, Cost::ZERO, start));
        Ok(marks)
    }
}

impl LabelStore for Marks {
    fn is_compact(&self) -> bool {
        true
    }

    /// Zero for any node that has been reached.
    #[inline(always)]
    fn cost(&self, node: Node) -> Cost {
        let word = self.words.get(node.index() / 64).copied().unwrap_or(0);
        if word >> (node.0 % 64) & 1 == 1 { Cost::ZERO } else { UNREACHED }
    }

    #[inline(always)]
    fn set(&mut self, node: Node, _: Cost, _: Node) {
        if let Some(word) = self.words.get_mut(node.index() / 64) {
            *word |= 1 << (node.0 % 64);
        }
    }

    #[inline(always)]
    fn holds(&self, _: Label) -> bool {
        true
    }

    fn portals(&mut self) -> &mut FxHashMap<u32, Cost> {
        &mut self.portals
    }
}
