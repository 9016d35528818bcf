//! The hooks of a rule, a piece or a tile.

use std::sync::Arc;

use crate::base::Result;
use crate::config::scalar::is_root;
use crate::formula::Formula;
use crate::rule::Hooks;
use crate::text::SpannedValue;

/// The formula in a key that takes a number, unless the `names` read are all that it needs.
pub(super) fn number_formula(item: &SpannedValue, names: &[String]) -> Result<Option<Formula>> {
    let is_word = |part: &SpannedValue| {
        part.is("symbol") || part.as_text().is_none_or(|text| is_root(text, names))
    };
    if item.items().iter().all(is_word) {
        return Ok(None);
    }
    let formula = Formula::parse(item)?;
    Ok((!formula.needs_only(|name| names.iter().any(|read| read == name))).then_some(formula))
}

/// The hooks in `table`, if it has any. Only keys that pass `is_hook` count.
pub(crate) fn read_hooks(
    table: &SpannedValue,
    names: &[String],
    is_hook: &dyn Fn(&str) -> bool,
) -> Result<Option<Arc<Hooks>>> {
    let get = |key: &str| table.get(key).filter(|_| is_hook(key));
    let formula = |key: &str| get(key).map(Formula::parse).transpose();
    let assignments = get("set").map(|set| {
        set.entries().map_err(|_| set.expected("a table such as { fuel = \"fuel - 1\" }"))
    });
    let assignment =
        |(name, value): &(SpannedValue, SpannedValue)| Ok((name.clone(), Formula::parse(value)?));
    let cost = table.get("cost").filter(|cost| cost.as_text().is_some());
    let hooks = Hooks {
        when: formula("when")?,
        cost: cost.map(|cost| number_formula(cost, names)).transpose()?.flatten(),
        set: assignments
            .transpose()?
            .unwrap_or_default()
            .iter()
            .map(assignment)
            .collect::<Result<_>>()?,
        after: formula("after")?,
        before: formula("before")?,
    };
    let has_any = hooks.formulas().next().is_some();
    Ok(has_any.then(|| Arc::new(hooks)))
}

/// The `cost` of `table`, unless it is the formula among its `hooks`.
pub(crate) fn constant_cost<'a>(
    table: &'a SpannedValue,
    hooks: Option<&Arc<Hooks>>,
) -> Option<&'a SpannedValue> {
    table.get("cost").filter(|_| hooks.is_none_or(|hooks| hooks.cost.is_none()))
}
