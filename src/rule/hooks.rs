//! Hooks: the formulas by which a rule, a piece or a tile governs a move.

use crate::formula::Formula;
use crate::text::SpannedValue;

#[derive(Default)]
pub(crate) struct Hooks {
    pub(crate) when: Option<Formula>,
    /// Only a cost that depends on the move or the state. Any other is in the rule or the tile.
    pub(crate) cost: Option<Formula>,
    /// Each variable's name, and its new value.
    pub(crate) set: Vec<(SpannedValue, Formula)>,
    pub(crate) after: Option<Formula>,
    pub(crate) before: Option<Formula>,
}

/// The parameters of a ray that depend on where it starts, or on the state.
pub(crate) struct Varying {
    pub(crate) by: Option<Formula>,
    pub(crate) range: Option<Formula>,
}

impl Hooks {
    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let single = [&self.when, &self.cost, &self.after, &self.before].into_iter().flatten();
        single.chain(self.set.iter().map(|(_, value)| value))
    }

    /// Where they read or set `name`, if they do.
    pub(crate) fn mention_of(&self, name: &str) -> Option<&SpannedValue> {
        let target = self.set.iter().map(|(key, _)| key).find(|key| key.as_text() == Some(name));
        target.or_else(|| Some(&self.formulas().find(|formula| formula.mentions_name(name))?.item))
    }

    /// Each hook in a few words, for people.
    pub(crate) fn spelt(&self) -> Vec<String> {
        let single = |words: &str, formula: &Option<Formula>| {
            formula.as_ref().map(|formula| format!("{words} {}", formula.spelt()))
        };
        let sets = self.set.iter().map(|(name, value)| {
            format!("sets {} to {}", name.as_text().unwrap_or_default(), value.spelt())
        });
        let first = [single("only when", &self.when), single("costs", &self.cost)];
        let last = [single("sets out after", &self.after), single("arrives before", &self.before)];
        first.into_iter().flatten().chain(sets).chain(last.into_iter().flatten()).collect()
    }
}

impl Varying {
    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.by.iter().chain(&self.range)
    }
}
