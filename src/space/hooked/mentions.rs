//! The formulas that bear on a mover, for asking what they mention.

use std::sync::Arc;

use super::aims::Role;
use super::listed_rule::{ListedRule, RuleShape, hooks_of};
use crate::formula::Formula;
use crate::rule::{Hooks, Pattern};
use crate::text::SpannedValue;

pub(super) struct Mentions<'h> {
    pub(super) hooks: Vec<&'h Hooks>,
    pub(super) others: Vec<&'h Formula>,
}

impl<'h> Mentions<'h> {
    pub(super) fn of(pattern: &'h Pattern, rules: &[ListedRule<'h>], role: Role) -> Self {
        let mut listed: Vec<u32> = rules.iter().map(|rule| rule.listed).collect();
        // What an answer's states hold must not depend on whether a case's numbers leave a rule any moves.
        if role == Role::Quiet {
            listed.extend(&pattern.quiet_listed);
        }
        listed.sort_unstable();
        listed.dedup();
        let hooks =
            listed.into_iter().flat_map(|listed| hooks_of(pattern, listed)).map(Arc::as_ref);
        let varying = rules.iter().filter_map(|rule| {
            let RuleShape::Varying(ray) = rule.shape else { return None };
            Some(ray.formulas.formulas())
        });
        Self { hooks: hooks.collect(), others: varying.flatten().collect() }
    }

    pub(super) fn site_of(&self, name: &str) -> Option<&'h SpannedValue> {
        let other = || Some(&self.others.iter().find(|formula| formula.mentions_name(name))?.item);
        self.hooks.iter().find_map(|hooks| hooks.mention_of(name)).or_else(other)
    }

    pub(super) fn facing_site(&self) -> Option<&'h SpannedValue> {
        self.site_of("facing").or_else(|| self.site_of("turn"))
    }

    pub(super) fn site_of_hook(
        &self,
        hook: fn(&Hooks) -> &Option<Formula>,
    ) -> Option<SpannedValue> {
        self.hooks.iter().find_map(|hooks| Some(hook(hooks).as_ref()?.item.clone()))
    }
}
