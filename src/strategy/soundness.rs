//! Whether the user's own estimate can be trusted, found by searching the whole space.

use super::state_graph::{State, StateGraph};
use super::{OwnEstimate, Search};
use crate::base::{ErrorKind, Result, Scale};

/// What is known of an estimate. Each part is `None` if the space could not be searched whole.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Soundness {
    /// Whether it is never more than the true cost.
    pub(crate) is_admissible: Option<bool>,
    /// Whether no move lowers it by more than that move costs.
    pub(crate) is_consistent: Option<bool>,
    /// The first place where it fails in each way, in a sentence.
    pub(crate) faults: [Option<String>; 2],
}

impl Soundness {
    /// What holds of two spaces together.
    pub(crate) fn and(self, other: Self) -> Self {
        let both = |one: Option<bool>, other: Option<bool>| {
            if one == Some(false) || other == Some(false) { Some(false) } else { one.and(other) }
        };
        let ([too_high, drop], [other_too_high, other_drop]) = (self.faults, other.faults);
        Self {
            is_admissible: both(self.is_admissible, other.is_admissible),
            is_consistent: both(self.is_consistent, other.is_consistent),
            faults: [too_high.or(other_too_high), drop.or(other_drop)],
        }
    }

    /// A sentence on each of the two.
    pub(crate) fn sentences(&self) -> Vec<String> {
        if self.is_admissible.is_none() && self.is_consistent.is_none() {
            return vec!["The whole space could not be searched within the budget, so the query's estimate is unchecked.".into()];
        }
        let findings = [("admissible", self.is_admissible), ("consistent", self.is_consistent)];
        let sentence = |((word, holds), fault): ((&str, Option<bool>), &Option<String>)| match fault
        {
            Some(fault) => Some(format!("The query's estimate is not {word}: {fault}.")),
            None => holds.map(|_| format!("The query's estimate is {word}.")),
        };
        findings.into_iter().zip(&self.faults).filter_map(sentence).collect()
    }
}

impl OwnEstimate<'_> {
    /// Compares it with the true cost from every node that `search` can reach.
    pub(super) fn soundness(&self, search: &mut Search, scale: Scale) -> Result<Soundness> {
        match self.compare_everywhere(search, scale) {
            Err(error) if matches!(error.kind(), ErrorKind::Stopped | ErrorKind::Limit) => {
                Ok(Soundness { is_admissible: None, is_consistent: None, faults: [None, None] })
            }
            outcome => outcome,
        }
    }

    fn compare_everywhere(&self, search: &mut Search, scale: Scale) -> Result<Soundness> {
        let graph = StateGraph::explore(search, search.meter.budget)?;
        let truths = graph.costs_to(&graph.goals)?;
        let estimates =
            graph.nodes.iter().map(|&node| (self.of)(node)).collect::<Result<Vec<_>>>()?;
        let spelt = |state: State| (self.spell)(graph.nodes[state as usize]);
        let estimate = |state: State| estimates[state as usize];
        let too_high = graph.states().find_map(|state| {
            let truth = truths[state as usize].filter(|&truth| estimate(state) > truth)?;
            let [own, truth] = [estimate(state), truth].map(|cost| scale.number(cost));
            Some(format!("it is {own} at {}, where the true cost is {truth}", spelt(state)))
        });
        let moves = graph
            .states()
            .flat_map(|to| graph.moves_into(to).map(move |(from, cost)| (from, to, cost)));
        let drops = moves
            .filter(|&(from, to, cost)| estimate(from).0.saturating_sub(estimate(to).0) > cost.0);
        // The move from a goal to the node that stands for them all is no move of the user's.
        let is_sink =
            |state: State| search.space.positions().is_some() && graph.goals.contains(&state);
        let drop = drops.filter(|&(_, to, _)| !is_sink(to)).min().map(|(from, to, cost)| {
            let [before, after, cost] =
                [estimate(from), estimate(to), cost].map(|cost| scale.number(cost));
            let (from, to) = (spelt(from), spelt(to));
            format!(
                "it falls from {before} at {from} to {after} at {to}, by a move that costs {cost}"
            )
        });
        Ok(Soundness {
            is_admissible: Some(too_high.is_none()),
            is_consistent: Some(drop.is_none()),
            faults: [too_high, drop],
        })
    }
}
