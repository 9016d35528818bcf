//! The hooks of a rule, a piece or a tile.

use std::sync::Arc;

use crate::base::Result;
use crate::config::scalar::is_root;
use crate::formula::{Formula, Names};
use crate::rule::Hooks;
use crate::text::SpannedValue;

/// The formula in a key that takes a number, unless the `names` read are all that it needs.
pub(super) fn number_formula(item: &SpannedValue, names: &Names) -> Result<Option<Formula>> {
    let is_word = |part: &SpannedValue| {
        part.is("symbol") || part.as_text().is_none_or(|text| is_root(text, names))
    };
    if item.items().iter().all(is_word) {
        return Ok(None);
    }
    let formula = Formula::parse(item)?;
    Ok((!formula.needs_only(|name| names.has(name))).then_some(formula))
}

/// The hooks in `table`, if it has any. Only keys that pass `is_hook` count.
pub(crate) fn read_hooks(
    table: &SpannedValue,
    names: &Names,
    is_hook: &dyn Fn(&str) -> bool,
) -> Result<Option<Arc<Hooks>>> {
    let get = |key: &str| if is_hook(key) { table.get(key) } else { None };
    let formula = |key: &str| get(key).map(Formula::parse).transpose();
    let cost = table.get("cost").filter(|cost| cost.as_text().is_some());
    let hooks = Hooks {
        when: formula("when")?,
        cost: cost.map_or(Ok(None), |cost| number_formula(cost, names))?,
        set: get("set").map_or(Ok(Vec::new()), read_assignments)?,
        after: formula("after")?,
        before: formula("before")?,
    };
    let has_any = hooks.formulas().next().is_some();
    Ok(has_any.then(|| Arc::new(hooks)))
}

/// The hooks of a query. It has no rule to keep a fixed cost in, so any is a formula.
pub(crate) fn read_query_hooks(table: &SpannedValue) -> Result<Arc<Hooks>> {
    Ok(Arc::new(Hooks {
        when: table.read("when", Formula::parse)?,
        cost: table.read("cost", Formula::parse)?,
        set: table.read("set", read_assignments)?.unwrap_or_default(),
        ..Hooks::default()
    }))
}

fn read_assignments(set: &SpannedValue) -> Result<Vec<(SpannedValue, Formula)>> {
    let entries =
        set.entries().map_err(|_| set.expected("a table such as { fuel = \"fuel - 1\" }"))?;
    entries.iter().map(|(name, value)| Ok((name.clone(), Formula::parse(value)?))).collect()
}

/// The `cost` of `table`, unless it is the formula among its `hooks`.
pub(crate) fn constant_cost<'a>(
    table: &'a SpannedValue,
    hooks: Option<&Arc<Hooks>>,
) -> Option<&'a SpannedValue> {
    if hooks.is_some_and(|hooks| hooks.cost.is_some()) { None } else { table.get("cost") }
}
