//! The parameters of `backtrack`, by which a class can see what each idea buys.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Backtrack {
    pub(super) order: ChoiceOrder,
    /// Whether it leaves a branch as soon as that is proved to be of no use.
    pub(super) prune: bool,
}

impl Default for Backtrack {
    fn default() -> Self {
        Self { order: ChoiceOrder::Fewest, prune: true }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum ChoiceOrder {
    /// In reading order.
    Listed,
    /// Whatever has the fewest choices left comes first. For a tour that is Warnsdorff's rule (1823).
    Fewest,
}
