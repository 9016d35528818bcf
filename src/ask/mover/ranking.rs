//! Labels every cell that may lie on a path of a known least cost. `ties` and `routes` then
//! follow the tight moves: those that lead from one label exactly to the next.
//!
//! It uses successors only, and drops a cell once its estimate shows it too dear.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{Cost, Result, interrupt};
use crate::board::TileId;
use crate::geometry::Node;
use crate::space::{Move, NodeMap, RaySet};
use crate::strategy::{Search, Visitor};

/// A label. Labels are ordered by cost, and then by steps.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    cost: Cost,
    pub(crate) steps: u64,
}

#[derive(Default)]
pub(crate) struct Ranking {
    /// Each cell's cost, and one more than its steps.
    labels: NodeMap<[u64; 2]>,
    open: BinaryHeap<Reverse<(Rank, Node)>>,
    /// The best rank at which each portal has been entered, by tile.
    entered: FxHashMap<u32, Rank>,
    moves: Vec<Move>,
    /// What a move adds to the steps of a label: 1, or 0 to rank by cost alone.
    step: u64,
    /// The cost of a cheapest path.
    least: Cost,
    /// The cells labelled, best first.
    pub(crate) cells: Vec<Node>,
}

/// The cells at which a slide stops short, by how they rank beside the cell that it comes from.
#[derive(Clone, Copy)]
pub(crate) enum Covered<'a> {
    /// Every cell covers, since the slides are followed in another way.
    All,
    Better,
    BetterOrTied,
    /// A cell that ranks the same covers only if it is one of these.
    BetterOrTiedAmong(&'a FxHashSet<Node>),
}

/// Lists the moves out of a node of this `rank` that may be tight.
struct Candidates<'a> {
    ranking: &'a mut Ranking,
    rank: Rank,
    covered: Covered<'a>,
    /// Whether entering a portal as well as before, and not only better, yields its jumps.
    repeats_portals: bool,
}

impl Candidates<'_> {
    /// Makes them the ranking's `moves`.
    fn list(mut self, search: &mut Search, node: Node) -> Result<()> {
        self.ranking.moves.clear();
        search.offer_moves(node, self.rank.cost, &mut self)
    }
}

impl Visitor for Candidates<'_> {
    #[inline]
    fn covers(&mut self, node: Node) -> bool {
        let theirs = || self.ranking.rank(node);
        match self.covered {
            Covered::All => true,
            Covered::Better => theirs().is_some_and(|theirs| theirs < self.rank),
            Covered::BetterOrTied => theirs().is_some_and(|theirs| theirs <= self.rank),
            Covered::BetterOrTiedAmong(cells) => theirs().is_some_and(|theirs| {
                theirs < self.rank || theirs == self.rank && cells.contains(&node)
            }),
        }
    }

    fn enters(&mut self, portal: TileId) -> bool {
        let never = Rank { cost: Cost(u64::MAX), steps: 0 };
        let best = self.ranking.entered.entry(portal.0).or_insert(never);
        let before = std::mem::replace(best, self.rank.min(*best));
        self.rank < before || self.repeats_portals && self.rank == before
    }

    #[inline]
    fn offer(&mut self, step: Move, _: impl FnOnce() -> RaySet) -> bool {
        self.ranking.moves.push(step);
        false
    }
}

impl Ranking {
    #[inline]
    pub(crate) fn rank(&self, node: Node) -> Option<Rank> {
        let [cost, steps] = self.labels.get(node);
        steps.checked_sub(1).map(|steps| Rank { cost: Cost(cost), steps })
    }

    /// The rank with which `step` arrives from a node of this `rank`.
    fn after(&self, rank: Rank, step: Move) -> Rank {
        Rank { cost: Cost(rank.cost.0.saturating_add(step.cost.0)), steps: rank.steps + self.step }
    }

    pub(crate) fn label(
        &mut self,
        search: &mut Search,
        least: Cost,
        counts_steps: bool,
    ) -> Result<()> {
        self.labels.reset(search.space.node_count())?;
        self.entered.clear();
        self.open.clear();
        self.cells.clear();
        (self.step, self.least) = (counts_steps.into(), least);
        for &start in search.starts {
            self.labels.set(start, [0, 1]);
            self.open.push(Reverse((Rank::default(), start)));
        }
        while let Some(Reverse((rank, node))) = self.open.pop() {
            if self.rank(node) != Some(rank) {
                continue;
            }
            interrupt::check_seldom(node.0)?;
            self.cells.push(node);
            if self.is_spent(search, rank) {
                continue;
            }
            let covered = Covered::BetterOrTied;
            Candidates { ranking: self, rank, covered, repeats_portals: false }
                .list(search, node)?;
            for &step in &self.moves {
                let onward = self.after(rank, step);
                let improves = self.rank(step.to).is_none_or(|known| onward < known);
                if improves && onward.cost.0.saturating_add(search.estimate(step.to).0) <= least.0 {
                    search.meter.budget.spend(1)?;
                    self.labels.set(step.to, [onward.cost.0, onward.steps + 1]);
                    self.open.push(Reverse((onward, step.to)));
                }
            }
        }
        Ok(())
    }

    /// The goals that are labelled, in order.
    pub(crate) fn goals(&self, search: &mut Search) -> Result<Vec<Node>> {
        let mut goals = Vec::new();
        for &node in &self.cells {
            goals.extend(search.test_goal(node)?.then_some(node));
        }
        goals.sort_unstable();
        Ok(goals)
    }

    /// Whether no move at all is left in the budget of `least`.
    fn is_spent(&self, search: &Search, rank: Rank) -> bool {
        rank.cost == self.least && search.grid.is_some_and(|grid| grid.cheapest() > Cost::ZERO)
    }

    /// Whether any tight move can leave `node`.
    pub(crate) fn can_leave(&self, search: &Search, node: Node) -> bool {
        self.rank(node).is_some_and(|rank| !self.is_spent(search, rank))
    }

    /// Whether `step`, from a node of this `rank`, leads exactly to the label of its end.
    pub(crate) fn is_tight(&self, rank: Rank, step: Move) -> bool {
        self.rank(step.to) == Some(self.after(rank, step))
    }

    /// Appends the tight moves out of `node`. A slide stops short at a cell that is `covered`.
    pub(crate) fn tight(
        &mut self,
        search: &mut Search,
        node: Node,
        covered: Covered,
        moves: &mut Vec<Move>,
    ) -> Result<()> {
        let Some(rank) = self.rank(node) else { return Ok(()) };
        Candidates { ranking: self, rank, covered, repeats_portals: true }.list(search, node)?;
        moves.extend(self.moves.iter().filter(|&&step| self.is_tight(rank, step)));
        Ok(())
    }

    /// [`Self::tight`] into an empty list, with one move to each node. A route is a sequence of nodes.
    pub(crate) fn distinct_tight(
        &mut self,
        search: &mut Search,
        node: Node,
        covered: Covered,
        moves: &mut Vec<Move>,
    ) -> Result<()> {
        self.tight(search, node, covered, moves)?;
        moves.sort_unstable_by_key(|step| step.to);
        moves.dedup_by_key(|step| step.to);
        Ok(())
    }
}
