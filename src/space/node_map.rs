//! A number for each node, zero until set: an array if the space can be allocated, a hash table
//! if not. Clearing takes time for what was set, not for the space.

use bytemuck::Pod;
use rustc_hash::FxHashMap;

use crate::buffer::Buffer;
use crate::error::Result;
use crate::geometry::Node;

#[derive(Clone, Debug, Default)]
pub(crate) struct NodeMap<T: Pod> {
    array: Buffer<T>,
    /// The entries set in the array, until there are so many that a full pass is as quick.
    touched: Vec<u32>,
    most_touched: usize,
    /// Used when the array is empty.
    table: FxHashMap<Node, T>,
}

impl<T: Pod + Default + PartialEq> NodeMap<T> {
    /// Forgets everything, ready for a space of `nodes` nodes.
    pub(crate) fn reset(&mut self, nodes: Option<usize>) -> Result<()> {
        let len = nodes.filter(|&nodes| nodes <= u32::MAX as usize).unwrap_or(0);
        if len > self.array.len() || len < self.array.len() / 4 {
            self.array = Buffer::default();
            self.array = Buffer::zeros(len)?;
        } else if self.is_listed() {
            self.touched.iter().for_each(|&at| self.array[at as usize] = T::default());
        } else {
            self.array.fill(T::default());
        }
        self.touched.clear();
        self.most_touched = self.array.len() / 16;
        // A table that one search grew would make every later clearing slow.
        if self.table.capacity() > 16 * self.table.len().max(64) {
            self.table = FxHashMap::default();
        }
        self.table.clear();
        Ok(())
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
        let listed = self.is_listed();
        match self.array.get_mut(node.index()) {
            Some(entry) => {
                if listed && *entry == T::default() {
                    self.touched.push(node.0 as u32);
                }
                *entry = value;
            }
            None => drop(self.table.insert(node, value)),
        }
    }

    /// [`Self::set`] for each of `nodes`, which the array must hold.
    #[inline]
    pub(crate) fn set_all(&mut self, nodes: impl Iterator<Item = Node>, value: T) {
        if self.is_listed() {
            nodes.for_each(|node| self.set(node, value));
        } else {
            let array = &mut *self.array;
            nodes.for_each(|node| array[node.index()] = value);
        }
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
