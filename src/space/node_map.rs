//! A number for each node, zero until set: an array if the space can be allocated, a hash table
//! if not. Clearing takes time for what was set, not for the space.

use bytemuck::Pod;
use rustc_hash::FxHashMap;

use crate::base::Result;
use crate::base::buffer::{fit, prefetch};
use crate::geometry::Node;

#[derive(Clone, Debug, Default)]
pub(crate) struct NodeMap<T: Pod> {
    array: Vec<T>,
    /// The entries set in the array, until there are so many that a full pass is as quick.
    touched: Vec<u32>,
    most_touched: usize,
    /// This is used when the array is empty.
    table: FxHashMap<Node, T>,
}

/// The array of a [`NodeMap`], lent to a loop that has no time to ask which kind it is.
pub(crate) struct NodeArray<'a, T> {
    array: &'a mut [T],
    touched: &'a mut Vec<u32>,
    most_touched: usize,
}

/// The length of the array for a space of `nodes` nodes, if it is to have one.
pub(crate) fn array_len(nodes: Option<usize>) -> Option<usize> {
    nodes.filter(|&nodes| nodes <= u32::MAX as usize)
}

/// A table that one search grew would make every later clearing slow, so it is given up.
pub(crate) fn clear_table<T>(table: &mut FxHashMap<Node, T>) {
    if table.capacity() > 16 * table.len().max(64) {
        *table = FxHashMap::default();
    }
    table.clear();
}

impl<T: Pod + Default + PartialEq> NodeArray<'_, T> {
    #[inline(always)]
    pub(crate) fn prefetch(&self, node: Node) {
        prefetch(self.array, node.index());
    }

    #[inline(always)]
    pub(crate) fn get(&self, node: Node) -> T {
        self.array.get(node.index()).copied().unwrap_or_default()
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, node: Node, value: T) {
        let before = std::mem::replace(&mut self.array[node.index()], value);
        if self.touched.len() < self.most_touched && before == T::default() {
            self.touched.push(node.0 as u32);
        }
    }

    #[inline]
    pub(crate) fn set_all(&mut self, nodes: impl Iterator<Item = Node>, value: T) {
        if self.touched.len() < self.most_touched {
            nodes.for_each(|node| self.set(node, value));
        } else {
            let array = &mut *self.array;
            nodes.for_each(|node| array[node.index()] = value);
        }
    }
}

impl<T: Pod + Default + PartialEq> NodeMap<T> {
    /// Forgets everything, ready for a space of `nodes` nodes.
    pub(crate) fn reset(&mut self, nodes: Option<usize>) -> Result<()> {
        let is_new = fit(&mut self.array, array_len(nodes).unwrap_or(0))?;
        if !is_new && self.is_listed() {
            self.touched.iter().for_each(|&at| self.array[at as usize] = T::default());
        } else if !is_new && !self.array.is_empty() {
            // Even filling nothing takes as long as a few expansions.
            self.array.fill(T::default());
        }
        self.touched.clear();
        self.most_touched = self.array.len() / 16;
        clear_table(&mut self.table);
        Ok(())
    }

    /// Lists more of the entries that are set. A full pass would push other tables out of the cache.
    pub(crate) fn expect_reuse(&mut self) {
        self.most_touched = self.most_touched.max((self.array.len() / 2).min(1 << 17));
    }

    pub(crate) fn listed(&self) -> usize {
        self.touched.len() + self.table.len()
    }

    /// Whether so few entries are set that [`Self::each`] need not pass over the array.
    pub(crate) fn is_listed(&self) -> bool {
        self.touched.len() < self.most_touched
    }

    #[inline]
    pub(crate) fn get(&self, node: Node) -> T {
        match self.array.get(node.index()) {
            Some(&value) => value,
            None => self.table.get(&node).copied().unwrap_or_default(),
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, node: Node, value: T) {
        let mut lent = self.lend();
        if node.index() < lent.array.len() {
            lent.set(node, value);
        } else {
            self.table.insert(node, value);
        }
    }

    /// The array, for nodes that it is known to hold.
    #[inline]
    pub(crate) fn lend(&mut self) -> NodeArray<'_, T> {
        let Self { array, touched, most_touched, .. } = self;
        NodeArray { array, touched, most_touched: *most_touched }
    }

    /// Unsets the entries that fail `keeps`.
    pub(crate) fn retain(&mut self, keeps: impl Fn(Node) -> bool) {
        let (is_listed, len) = (self.is_listed(), self.array.len());
        let Self { array, touched, table, .. } = self;
        let mut keep = |at: usize| {
            let is_kept = array[at] != T::default() && keeps(Node::at(at));
            array[at] = if is_kept { array[at] } else { T::default() };
            is_kept
        };
        if is_listed {
            touched.retain(|&at| keep(at as usize));
        } else {
            (0..len).for_each(|at| _ = keep(at));
        }
        table.retain(|&node, _| keeps(node));
    }

    /// The entries of an allocated space.
    pub(crate) fn array(&self) -> &[T] {
        &self.array
    }

    /// Calls `visit` with each entry that is set, in no order.
    pub(crate) fn each(&self, mut visit: impl FnMut(Node, T)) {
        if self.is_listed() {
            self.touched.iter().for_each(|&at| visit(Node(at.into()), self.array[at as usize]));
        } else {
            let set = self.array.iter().enumerate().filter(|&(_, &value)| value != T::default());
            set.for_each(|(at, &value)| visit(Node::at(at), value));
        }
        self.table.iter().for_each(|(&node, &value)| visit(node, value));
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(&*self.array)
            + 4 * self.touched.capacity()
            + self.table.capacity() * (size_of::<(Node, T)>() + 1)
    }
}
