//! Estimates of the cost from a position to the target. All come from the relaxed graphs, in which a
//! move's cost is split among the counted pieces that it shifts. So the pieces' parts can be added.

mod matching;
mod pattern_table;
mod patterns;
mod surplus;

use std::ops::Range;
use std::sync::Arc;

pub(super) use matching::Matcher;
pub(crate) use patterns::PatternStore;
use patterns::{PatternPlan, PatternSet};
use surplus::Surplus;

use super::classes::{Errand, PieceClass};
use super::position::{CellId, Displacement, PieceNumber};
use super::relaxed::NEVER;
use super::rulebook::Rulebook;
use crate::base::{Cost, Result, interrupt};

/// With more places to end at than this, each piece just counts the nearest.
const MATCHED_ENDS: usize = 128;

pub(crate) enum PositionEstimate {
    Zero,
    /// The pieces that must still move, each at the least that a move can cost it.
    Misplaced,
    /// Each piece's least cost to its target, with alike pieces matched to different cells.
    Matched,
    /// The same, but with pattern databases for the pieces that they cover.
    Patterns(PatternSet),
    Surplus(Surplus),
}

/// A class of counted pieces.
struct CountedClass {
    pieces: Range<usize>,
    errand: Arc<Errand>,
    /// How many places it has to end at. If they are matched, `to_ends` has the cost to each from each anchor.
    ends: usize,
    to_ends: Vec<u64>,
    cheapest: u64,
}

pub(crate) struct Guidance {
    counted: Vec<CountedClass>,
    /// For each piece, the place of its class among those.
    class_of: Vec<Option<usize>>,
    shares: u64,
    plan: PatternPlan,
    /// It has one only if no piece is counted.
    surplus: Option<Surplus>,
}

impl Guidance {
    /// `covered` is how many cells the pieces must cover in the end, if the target says.
    pub(super) fn new(
        rules: &Rulebook,
        classes: &[PieceClass],
        shares: u64,
        covered: Option<usize>,
    ) -> Result<Self> {
        let (mut counted, mut class_of) = (Vec::new(), vec![None; rules.actors.len()]);
        for class in classes {
            let Some(errand) = class.errand.clone() else { continue };
            let (ends, graph, mut to_ends) = (class.ends(), &class.graph, Vec::new());
            if class.pieces.len() > 1 && ends.len() <= MATCHED_ENDS {
                to_ends.resize(errand.nearest.len() * ends.len(), NEVER);
                for (place, &end) in ends.iter().enumerate() {
                    interrupt::check()?;
                    let costs = graph.costs_to(&errand.inward, &[end]);
                    to_ends[place..]
                        .iter_mut()
                        .step_by(ends.len())
                        .zip(costs)
                        .for_each(|(entry, cost)| *entry = cost);
                }
            }
            let cheapest =
                graph.edges.iter().map(|edge| edge.cost).chain(graph.roaming).min().unwrap_or(0);
            class_of[class.pieces.clone()].fill(Some(counted.len()));
            counted.push(CountedClass {
                pieces: class.pieces.clone(),
                errand,
                ends: ends.len(),
                to_ends,
                cheapest,
            });
        }
        let surplus = covered.filter(|_| counted.is_empty()).and_then(|it| Surplus::new(rules, it));
        Ok(Self { counted, class_of, shares, surplus, plan: PatternPlan::new(rules, classes) })
    }

    /// The estimate with the pieces `at`; `None` if it shows that they cannot reach the target.
    #[inline(always)]
    pub(super) fn of(
        &self,
        estimate: &PositionEstimate,
        at: &[CellId],
        matcher: &mut Matcher,
    ) -> Option<Cost> {
        let shares = match estimate {
            PositionEstimate::Zero => 0,
            PositionEstimate::Surplus(surplus) => return surplus.cost(at),
            PositionEstimate::Misplaced => self.counted.iter().fold(0u64, |sum, class| {
                let misplaced = at[class.pieces.clone()]
                    .iter()
                    .filter(|&&it| !class.errand.wanted[usize::from(it)]);
                sum.saturating_add(class.cheapest.saturating_mul(misplaced.count() as u64))
            }),
            PositionEstimate::Matched => self.counted.iter().try_fold(0u64, |sum, class| {
                Some(sum.saturating_add(class.matched(at, matcher)?))
            })?,
            PositionEstimate::Patterns(patterns) => {
                let mut rest = patterns.uncovered.iter().map(|&place| &self.counted[place]);
                rest.try_fold(patterns.cost(at)?, |sum, class| {
                    Some(sum.saturating_add(class.matched(at, matcher)?))
                })?
            }
        };
        // Every true cost is a whole number of ticks.
        Some(
            Cost(if self.shares == 1 { shares } else { shares.div_ceil(self.shares) })
                .min(Cost::MAX),
        )
    }

    #[inline(always)]
    pub(super) fn counts(&self, piece: PieceNumber) -> bool {
        self.class_of[usize::from(piece)].is_some()
    }

    /// The estimate once one piece has `shifted`, from what it was `before`. It is `None` if the estimate
    /// must be worked out afresh.
    #[inline(always)]
    pub(super) fn updated(
        &self,
        estimate: &PositionEstimate,
        before: Cost,
        at: &[CellId],
        shifted: Displacement,
    ) -> Option<Cost> {
        let nearest = |class: &CountedClass| {
            let anchors = [at[usize::from(shifted.piece)], shifted.to];
            let costs = anchors.map(|anchor| class.errand.nearest[usize::from(anchor)]);
            (class.to_ends.is_empty() && costs[1] != NEVER).then_some(costs)
        };
        let [old, new] = match (estimate, self.class_of[usize::from(shifted.piece)]) {
            (PositionEstimate::Zero, _) => return Some(before),
            (PositionEstimate::Patterns(patterns), _) => patterns.parts(at, shifted)?,
            (PositionEstimate::Misplaced | PositionEstimate::Matched, None) => return Some(before),
            (PositionEstimate::Misplaced, Some(_)) | (PositionEstimate::Surplus(_), _) => {
                return None;
            }
            (PositionEstimate::Matched, Some(class)) => nearest(&self.counted[class])?,
        };
        (self.shares == 1 && before < Cost::MAX)
            .then(|| Cost((before.0 - old).saturating_add(new)).min(Cost::MAX))
    }

    /// The best estimate that needs no preparation.
    pub(crate) fn ready(&self) -> PositionEstimate {
        self.surplus.clone().map_or(PositionEstimate::Matched, PositionEstimate::Surplus)
    }

    /// The pattern databases of each size that would tell more than the last, with roughly how many
    /// expansions take as long as making them.
    pub(crate) fn upgrades(&self) -> Vec<(u32, u64)> {
        self.plan.sizes()
    }

    /// The estimate with tables of up to `2^bits` entries, which the `store` may have already.
    pub(crate) fn with_patterns(
        &self,
        bits: u32,
        store: &mut PatternStore,
    ) -> Result<PositionEstimate> {
        let firsts = Vec::from_iter(self.counted.iter().map(|class| class.pieces.start));
        Ok(self
            .plan
            .build(bits, &firsts, store)?
            .map_or(PositionEstimate::Matched, PositionEstimate::Patterns))
    }

    /// The size of table that suits a search which cannot change its estimate on the way.
    pub(crate) fn usual_bits(&self) -> u32 {
        self.plan.usual_bits()
    }

    /// Counts `more` expansions, and gives all that have been spent on puzzles with the same patterns.
    pub(crate) fn spend(&self, more: u64, store: &mut PatternStore) -> u64 {
        self.plan.spend(more, store)
    }
}

impl CountedClass {
    #[inline(always)]
    fn matched(&self, at: &[CellId], matcher: &mut Matcher) -> Option<u64> {
        let anchors = &at[self.pieces.clone()];
        if self.ends < anchors.len() {
            return None;
        }
        if !self.to_ends.is_empty() {
            return matcher.least(anchors.len(), self.ends, |piece| {
                &self.to_ends[usize::from(anchors[piece]) * self.ends..][..self.ends]
            });
        }
        let mut costs = anchors.iter().map(|&anchor| self.errand.nearest[usize::from(anchor)]);
        costs.try_fold(0u64, |sum, cost| (cost != NEVER).then(|| sum.saturating_add(cost)))
    }
}
