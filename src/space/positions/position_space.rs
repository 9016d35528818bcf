//! A puzzle as a [`Space`]. A key of one word is its own node, and longer ones are numbered as they are met.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::estimates::{PatternStore, PositionEstimate};
use super::puzzle::Puzzle;
use super::table::PositionTable;
use super::workbench::Workbench;
use crate::base::{Budget, Cost, Result, limits, out_of_memory};
use crate::geometry::Node;
use crate::rule::Guide;
use crate::space::moves::no_predecessors;
use crate::space::{Internals, Move, Space};

/// The node that stands for every goal, where there may be many.
const ANY_GOAL: Node = Node(1 << 63);
/// The estimate for a position that cannot reach the goal. Adding a path's cost to it does not overflow.
const OUT_OF_REACH: Cost = Cost(1 << 61);

/// What the space makes of a position that is a goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AtGoal {
    /// It is a position like any other.
    GoesOn,
    /// All such are one node, so that a strategy can be given a list of its goals.
    Merges,
    /// Its only move is a free one to that node, so that ways to different goals stay apart.
    Ends,
}

pub(crate) struct PositionSpace<'a> {
    pub(crate) puzzle: &'a Puzzle<'a>,
    pub(crate) at_goal: AtGoal,
    store: &'a Mutex<PatternStore>,
    equal_cost: Option<Cost>,
    is_reversible: OnceLock<bool>,
    derived: OnceLock<PositionEstimate>,
    desk: Mutex<Desk>,
}

/// What the space works with. A search has it to itself, but the space must be shareable.
pub(super) struct Desk {
    pub(super) bench: Workbench,
    numbered: PositionTable,
}

impl<'a> PositionSpace<'a> {
    pub(crate) fn new(
        puzzle: &'a Puzzle<'a>,
        at_goal: AtGoal,
        store: &'a Mutex<PatternStore>,
    ) -> Self {
        let mut numbered = PositionTable::default();
        numbered.reset(puzzle.words());
        let [least, most] = puzzle.rules.cost_range().unwrap_or([Cost::ONE; 2]);
        Self {
            puzzle,
            at_goal: if at_goal == AtGoal::Merges && puzzle.sole_goal.is_some() {
                AtGoal::GoesOn
            } else {
                at_goal
            },
            store,
            equal_cost: (least == most && least > Cost::ZERO).then_some(least),
            is_reversible: OnceLock::new(),
            derived: OnceLock::new(),
            desk: Mutex::new(Desk { bench: puzzle.workbench(), numbered }),
        }
    }

    pub(super) fn desk(&self) -> MutexGuard<'_, Desk> {
        self.desk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn store(&self) -> MutexGuard<'_, PatternStore> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The budget of a query with this `limit`.
    pub(crate) fn budget(&self, limit: Option<u64>) -> Budget {
        Budget::of_positions(limit, self.puzzle.words())
    }

    fn is_own_node(&self) -> bool {
        self.puzzle.layout.bits < 64
    }

    fn node_in(&self, key: &[u64], numbered: &mut PositionTable) -> Result<Node> {
        if self.is_own_node() {
            return Ok(Node(key[0]));
        }
        if numbered.memory() as u64 > limits::SEARCH_BYTES / 2 {
            return Err(out_of_memory(numbered.len() as u64));
        }
        numbered.reserve(1)?;
        Ok(Node(numbered.number(key, PositionTable::hash(key)).0.into()))
    }

    /// The node of a position that is not merged with other goals.
    pub(crate) fn node_of(&self, key: &[u64]) -> Result<Node> {
        self.node_in(key, &mut self.desk().numbered)
    }

    /// `None` for the node of all the goals.
    pub(crate) fn key_of(&self, node: Node) -> Option<Vec<u64>> {
        let desk = self.desk();
        (node != ANY_GOAL).then(|| {
            if self.is_own_node() { vec![node.0] } else { desk.numbered.key(node.0 as u32).into() }
        })
    }

    /// Puts the position of `node` on the bench, unless it is none. A plugin may ask about any number.
    pub(super) fn load(&self, node: Node, Desk { bench, numbered }: &mut Desk) -> bool {
        let own = [node.0];
        let key = if self.is_own_node() {
            self.puzzle.layout.is_key(node.0).then_some(&own[..])
        } else {
            (node.0 < numbered.len() as u64).then(|| numbered.key(node.0 as u32))
        };
        key.map(|key| self.puzzle.load(key, bench)).is_some()
    }

    /// The node of the position on the bench.
    pub(super) fn node_on_bench(&self, desk: &mut Desk) -> Result<Node> {
        if self.at_goal == AtGoal::Merges && self.puzzle.is_goal(None, &mut desk.bench)? {
            return Ok(ANY_GOAL);
        }
        self.node_in(&self.puzzle.searched_key(&mut desk.bench), &mut desk.numbered)
    }

    /// The node after the move at this `place` on the bench.
    pub(super) fn node_after(
        &self,
        place: usize,
        Desk { bench, numbered }: &mut Desk,
    ) -> Result<Node> {
        if self.at_goal == AtGoal::Merges && self.puzzle.is_goal(Some(place), bench)? {
            return Ok(ANY_GOAL);
        }
        let words = self.puzzle.words();
        self.node_in(&bench.keys[place * words..][..words], numbered)
    }

    /// The nodes where a path may begin, in order.
    pub(crate) fn starts(&self) -> Result<Vec<Node>> {
        let (desk, mut starts) = (&mut *self.desk(), Vec::new());
        for key in self.puzzle.start_keys()? {
            self.puzzle.load(&key, &mut desk.bench);
            starts.push(self.node_on_bench(desk)?);
        }
        limits::tidy(&mut starts).map(|()| starts)
    }

    /// The one node where a path ends.
    pub(crate) fn goal(&self) -> Result<Node> {
        match &self.puzzle.sole_goal {
            Some(key) if self.at_goal == AtGoal::GoesOn => self.node_of(key),
            Some(_) | None => Ok(ANY_GOAL),
        }
    }

    /// The positions of a `path` to the goal.
    pub(crate) fn without_end<'p>(&self, path: &'p [Node]) -> &'p [Node] {
        &path[..path.len().saturating_sub((self.at_goal == AtGoal::Ends).into())]
    }

    /// Whether `node` is a position at which the target and `until` hold.
    pub(crate) fn is_goal(&self, node: Node) -> Result<bool> {
        let desk = &mut *self.desk();
        Ok(self.load(node, desk) && self.puzzle.is_goal(None, &mut desk.bench)?)
    }

    /// `None` if positions have no such estimate.
    pub(crate) fn estimate_for(&self, guide: Guide) -> Option<PositionEstimate> {
        let guidance = &self.puzzle.guidance;
        Some(match guide {
            Guide::Zero | Guide::Own => PositionEstimate::Zero,
            Guide::Misplaced => PositionEstimate::Misplaced,
            Guide::Manhattan => PositionEstimate::Matched,
            Guide::Derived if guidance.upgrades().is_empty() => guidance.ready(),
            // Making the tables fails only if it is interrupted, which the search will then see for itself.
            Guide::Patterns | Guide::Derived => guidance
                .with_patterns(guidance.usual_bits(), &mut self.store())
                .unwrap_or(PositionEstimate::Matched),
            Guide::Euclidean | Guide::Octile | Guide::Chebyshev => return None,
        })
    }

    pub(crate) fn estimate_of(&self, node: Node, by: &PositionEstimate) -> Cost {
        let desk = &mut *self.desk();
        if matches!(by, PositionEstimate::Zero) || !self.load(node, desk) {
            return Cost::ZERO;
        }
        self.puzzle.estimate(by, None, &mut desk.bench).unwrap_or(OUT_OF_REACH)
    }

    /// The query's own `estimate`.
    pub(crate) fn own_estimate(&self, node: Node) -> Result<Cost> {
        let desk = &mut *self.desk();
        if self.load(node, desk) {
            self.puzzle.own_estimate(&mut desk.bench)
        } else {
            Ok(Cost::ZERO)
        }
    }
}

impl Space for PositionSpace<'_> {
    fn successors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        let desk = &mut *self.desk();
        if !self.load(node, desk) || self.puzzle.is_hopeless {
            return Ok(());
        }
        if self.at_goal == AtGoal::Ends && self.puzzle.is_goal(None, &mut desk.bench)? {
            moves.push(Move::new(ANY_GOAL, Cost::ZERO));
            return Ok(());
        }
        self.puzzle.expand(&mut desk.bench)?;
        for place in 0..desk.bench.moves().len() {
            moves.push(Move::new(self.node_after(place, desk)?, desk.bench.moves()[place].cost));
        }
        Ok(())
    }

    fn has_predecessors(&self) -> bool {
        let is_reversible = || self.puzzle.walker.is_none() && self.puzzle.rules.is_reversible();
        (self.at_goal == AtGoal::GoesOn || self.puzzle.is_hopeless)
            && *self.is_reversible.get_or_init(is_reversible)
    }

    fn predecessors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        if !self.has_predecessors() {
            return Err(no_predecessors());
        }
        self.successors(node, moves)
    }

    fn estimate(&self, from: Node, to: Node) -> Cost {
        if self.goal().ok() != Some(to) {
            return Cost::ZERO;
        }
        let derived = || self.estimate_for(Guide::Derived).unwrap_or(PositionEstimate::Zero);
        self.estimate_of(from, self.derived.get_or_init(derived))
    }

    fn equal_cost(&self) -> Option<Cost> {
        self.equal_cost.filter(|_| self.at_goal != AtGoal::Ends)
    }

    fn internals(&self) -> Internals<'_> {
        Internals { positions: Some(self), ..Internals::default() }
    }
}
