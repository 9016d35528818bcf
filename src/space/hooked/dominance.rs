//! Proves that more of a number or a set, or less of it, is never worse.
//!
//! More is never worse if every move that is allowed stays allowed when there is more, leaves at
//! least as much, and is the same in every other way; and if a goal stays a goal. By induction,
//! whatever path leads on from a state then also leads on from one with more, at the same cost.

use super::inputs::VARIABLES;
use super::transition::Composed;
use super::variable::Variable;
use crate::formula::{Code, Operand, Trend, Trends};

/// A smaller set has so few values that searching them all is quicker.
const FEW_SETS: u64 = 64;

/// A variable of which one end is always the better.
#[derive(Clone, Copy)]
pub(crate) struct Dominance {
    pub(super) variable: usize,
    /// How many values it has.
    pub(crate) values: u64,
    more_is_better: bool,
    /// Of two sets, neither need be the better.
    pub(crate) is_set: bool,
}

/// All the code that a search depends on.
pub(super) struct Behaviour<'a> {
    pub(super) transitions: &'a [Composed],
    /// Values that decide where moves go: varying parameters, and the tests that stop a glide.
    pub(super) steering: &'a [Operand],
    pub(super) until: Operand,
}

impl Dominance {
    /// The one with the most values.
    pub(super) fn find(code: &Code, variables: &[Variable], behaviour: &Behaviour) -> Option<Self> {
        let is_ranged = |each: &Variable| {
            each.is_number() && each.bounds.len() > 1
                || each.is_set() && each.bounds.len() > FEW_SETS
        };
        let numbers = variables.iter().enumerate().filter(|(_, each)| is_ranged(each));
        let proved = numbers.filter_map(|(variable, each)| {
            let trends = Trends::new(code, VARIABLES + variable, each.is_set());
            let more_is_better = is_more_better(&trends, variable, behaviour)?;
            Some(Self {
                variable,
                values: each.bounds.len(),
                more_is_better,
                is_set: each.is_set(),
            })
        });
        proved.max_by_key(|dominance| dominance.values)
    }

    /// What a `value`, counted from the least, lacks of the best: a number, or the members of a set.
    #[inline]
    pub(crate) fn lack(self, value: u64) -> u64 {
        if self.more_is_better { self.values - 1 - value } else { value }
    }

    /// How much a [lack](Self::lack) is.
    #[inline]
    pub(crate) fn size_of(self, lack: u64) -> u64 {
        if self.is_set { lack.count_ones().into() } else { lack }
    }

    /// Whether what has one `lack` is as good as what has the `other`.
    #[inline]
    pub(crate) fn is_within(self, lack: u64, other: u64) -> bool {
        if self.is_set { lack & !other == 0 } else { lack <= other }
    }
}

fn is_more_better(trends: &Trends, variable: usize, behaviour: &Behaviour) -> Option<bool> {
    let is_level = |operand: &Operand| trends.of(*operand) == Trend::Level;
    let mut freedom = trends.of(behaviour.until);
    for each in behaviour.transitions {
        let keeps_order = each.values.iter().enumerate().all(|(other, [_, new])| {
            is_level(new) || other == variable && trends.rises_alike(*new)
        });
        if !keeps_order || ![each.cost, each.after, each.before].iter().all(is_level) {
            return None;
        }
        freedom = freedom.and(trends.of(each.is_allowed)).and(trends.of(each.passes));
    }
    let is_proved = freedom != Trend::Unknown && behaviour.steering.iter().all(is_level);
    is_proved.then_some(freedom != Trend::Falling)
}
