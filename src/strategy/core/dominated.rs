//! Drops a state that another dominates: one with the same cell and the same other variables, at no
//! greater cost, and with more of a number or a set of which more is never worse.
//!
//! For each such group it keeps the best label offered and the best expanded. That is safe in any
//! order, and where nodes come out cheapest first, of numbers it leaves only the Pareto front (Hansen,
//! "Bicriterion Path Problems", 1980).

use super::Label;
use crate::base::Result;
use crate::geometry::Node;
use crate::space::hooked::Dominance;
use crate::space::{NodeMap, StateSpace};

/// With more groups than this, they are hashed.
const MOST_IN_ARRAY: u64 = 1 << 22;

/// What a label's variable lacks, with its bits flipped, and the label's cost. All zeros dominates nothing.
type Merit = [u64; 2];

pub(super) type Records = NodeMap<[Merit; 2]>;

pub(super) const OFFERED: usize = 0;
pub(super) const EXPANDED: usize = 1;

pub(super) struct Dominated<'a> {
    space: &'a StateSpace<'a>,
    dominance: Dominance,
    records: &'a mut Records,
}

impl<'a> Dominated<'a> {
    /// `None` if no state of `space` is known to dominate another.
    pub(super) fn new(space: &'a StateSpace<'a>, records: &'a mut Records) -> Option<Self> {
        space.mover.dominance.map(|dominance| Self { space, dominance, records })
    }

    pub(super) fn forget(&mut self) -> Result<()> {
        let groups = self.space.groups;
        self.records.reset((groups <= MOST_IN_ARRAY).then_some(groups as usize))
    }

    /// The group of a label, and its merit.
    #[inline]
    fn place(&self, Label { node, cost, .. }: Label) -> (Node, Merit) {
        let cost = if self.space.ignores_cost { 0 } else { cost.0 };
        let (value, group) = (node.0 / self.space.groups, node.0 % self.space.groups);
        (Node(group), [!self.dominance.lack(value), cost])
    }

    #[inline]
    fn is_as_good(&self, record: Merit, other: Merit) -> bool {
        self.dominance.is_within(!record[0], !other[0]) && record[1] <= other[1]
    }

    #[inline]
    pub(super) fn is_dominated(&self, label: Label) -> bool {
        let (group, merit) = self.place(label);
        let beats = |record: Merit| record[0] != merit[0] && self.is_as_good(record, merit);
        self.records.get(group).into_iter().any(beats)
    }

    /// [`Self::is_dominated`] for a label that is on offer, which may also repeat one already taken.
    #[inline]
    pub(super) fn is_needless(&self, label: Label) -> bool {
        let (group, merit) = self.place(label);
        self.records.get(group).into_iter().any(|record| self.is_as_good(record, merit))
    }

    /// Keeps `label` if it is the best of its group so far. `which` is [`OFFERED`] or [`EXPANDED`].
    #[inline]
    pub(super) fn note(&mut self, label: Label, which: usize) {
        let (group, merit) = self.place(label);
        let mut records = self.records.get(group);
        let rank = |[flipped, cost]: Merit| (self.dominance.size_of(!flipped), cost);
        if rank(merit) < rank(records[which]) {
            records[which] = merit;
            self.records.set(group, records);
        }
    }
}
