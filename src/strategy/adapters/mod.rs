//! The searches of the `pathfinding` and `petgraph` crates, used as their authors intend.
//!
//! Neither can be told to stop or to fail. An adapter notes the error, gives no more moves, and
//! throws away the path that comes back.

mod pathfinding;
mod petgraph;

use std::cell::{Cell, RefCell};
use std::ops::Add;

pub(crate) use self::pathfinding::{PathfindingAstar, PathfindingBfs};
pub(crate) use self::petgraph::PetgraphAstar;
use super::Search;
use crate::base::{Cost, Error, Result};
use crate::geometry::Node;
use crate::space::Move;

/// A cost whose sums saturate, since both crates add without checking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Sum(u64);

impl Add for Sum {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl ::pathfinding::num_traits::Zero for Sum {
    fn zero() -> Self {
        Self(0)
    }

    fn is_zero(&self) -> bool {
        self.0 == 0
    }
}

/// A search as closures that share it.
struct Bridge<'a, 'b> {
    search: RefCell<&'a mut Search<'b>>,
    error: RefCell<Option<Error>>,
    /// A node that is in no space we can number, from which a free move leads to each start.
    source: Node,
    expanded: Cell<usize>,
    moves: Cell<Vec<Move>>,
}

/// The moves out of one node. The list goes back `home` afterwards, to be used again.
pub(super) struct Moves<'a> {
    moves: Vec<Move>,
    next: usize,
    home: &'a Cell<Vec<Move>>,
}

impl Iterator for Moves<'_> {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.next += 1;
        self.moves.get(self.next - 1).copied()
    }
}

impl Drop for Moves<'_> {
    #[inline]
    fn drop(&mut self) {
        self.home.set(std::mem::take(&mut self.moves));
    }
}

impl<'a, 'b> Bridge<'a, 'b> {
    fn new(search: &'a mut Search<'b>) -> Self {
        Self {
            search: RefCell::new(search),
            error: RefCell::new(None),
            source: Node(u64::MAX),
            expanded: Cell::new(0),
            moves: Cell::default(),
        }
    }

    /// The node to search from: both crates' A* takes only one.
    fn start(&self) -> Node {
        match self.search.borrow().starts {
            &[start] => start,
            _ => self.source,
        }
    }

    /// The moves out of `node`.
    #[inline]
    fn moves(&self, node: Node) -> Moves<'_> {
        let (mut search, mut moves) = (self.search.borrow_mut(), self.moves.take());
        moves.clear();
        if node == self.source {
            moves.extend(search.starts.iter().map(|&start| Move::new(start, Cost::ZERO)));
        } else if self.error.borrow().is_none() {
            self.expanded.set(self.expanded.get() + 1);
            if let Err(error) = search.expand(node, &mut moves) {
                self.error.replace(Some(error));
                moves.clear();
            }
        }
        Moves { moves, next: 0, home: &self.moves }
    }

    #[inline]
    fn estimate(&self, node: Node) -> Sum {
        Sum(if node == self.source { 0 } else { self.search.borrow().estimate(node).0 })
    }

    #[inline]
    fn is_done(&self, node: Node) -> bool {
        self.error.borrow().is_some() || self.search.borrow().is_goal(node)
    }

    fn finish(self, found: Option<(Vec<Node>, Sum)>, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        if let Some(error) = self.error.into_inner() {
            return Err(error);
        }
        let Some((nodes, Sum(cost))) = found else { return Ok(None) };
        path.extend(nodes.into_iter().filter(|&node| node != self.source));
        Cost(cost).plus(Cost::ZERO).map(Some)
    }
}

/// The memory of a crate's own tables, which it does not tell: so many bytes for each node that
/// its largest search expanded.
#[derive(Default)]
struct TableMemory(usize);

impl TableMemory {
    fn note(&mut self, bridge: &Bridge, bytes_per_node: usize) {
        self.0 = self.0.max(bridge.expanded.get().max(1) * bytes_per_node);
    }
}
