//! The searches of the `pathfinding` and `petgraph` crates, used as their authors intend.
//!
//! Neither can be told to stop or to fail. An adapter notes the error, gives no more moves, and
//! throws away the path that comes back.

mod pathfinding;
mod petgraph;

use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::ops::Add;

pub(crate) use self::pathfinding::{PathfindingAstar, PathfindingBfs};
pub(crate) use self::petgraph::PetgraphAstar;
use super::{BuiltIn, Fit, Guarantee, Search, Searcher, Strategy, Task, Unfit, require_path};
use crate::base::{Cost, Error, Result};
use crate::geometry::Node;
use crate::space::{Move, Space};

/// A search that another crate provides.
trait ForeignSearch: Default + Send + Sync + 'static {
    /// What its own tables take for each node that it expands, since it does not tell.
    const BYTES_PER_NODE: usize;

    fn require(_: &dyn Space) -> Result<(), Unfit> {
        Ok(())
    }

    /// The nodes of a cheapest path, and its cost.
    fn run(bridge: &Bridge) -> Option<(Vec<Node>, Sum)>;
}

/// A [`ForeignSearch`] as a strategy, which is its own searcher.
#[derive(Default)]
pub(crate) struct Adapter<S> {
    search: PhantomData<S>,
    /// The bytes that its largest search took.
    memory: usize,
}

impl<S: ForeignSearch> Strategy for Adapter<S> {
    fn fit(&self, space: &dyn Space, task: &Task) -> Fit {
        require_path(task).and(S::require(space)).map(|()| Guarantee::Optimal)
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::<Self>::default()
    }
}

impl<S: ForeignSearch> BuiltIn for Adapter<S> {}

impl<S: ForeignSearch> Searcher for Adapter<S> {
    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let bridge = Bridge {
            search: RefCell::new(search),
            error: RefCell::new(None),
            expanded: Cell::new(0),
            moves: Cell::default(),
        };
        let found = S::run(&bridge);
        self.memory = self.memory.max(bridge.expanded.get().max(1) * S::BYTES_PER_NODE);
        if let Some(error) = bridge.error.into_inner() {
            return Err(error);
        }
        let Some((nodes, Sum(cost))) = found else { return Ok(None) };
        path.extend(nodes.into_iter().filter(|&node| node != SOURCE));
        Cost(cost).plus(Cost::ZERO).map(Some)
    }

    fn memory(&self) -> usize {
        self.memory
    }
}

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

/// A node that is in no space we can number, from which a free move leads to each start.
const SOURCE: Node = Node(u64::MAX);

/// A search as closures that share it.
struct Bridge<'a, 'b> {
    search: RefCell<&'a mut Search<'b>>,
    error: RefCell<Option<Error>>,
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

impl Bridge<'_, '_> {
    /// The node to search from: both crates' A* takes only one.
    fn start(&self) -> Node {
        match self.search.borrow().starts {
            &[start] => start,
            _ => SOURCE,
        }
    }

    #[inline]
    fn moves(&self, node: Node) -> Moves<'_> {
        let (mut search, mut moves) = (self.search.borrow_mut(), self.moves.take());
        moves.clear();
        if node == SOURCE {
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
        Sum(if node == SOURCE { 0 } else { self.search.borrow().estimate(node).0 })
    }

    #[inline]
    fn is_done(&self, node: Node) -> bool {
        self.error.borrow().is_some() || self.search.borrow().is_goal(node)
    }
}
