//! The hooks of a rule, a piece or a tile, and how a formula is told from an expression.

use std::sync::Arc;

use crate::base::error::Result;
use crate::config::scalar::is_root;
use crate::formula::{BUILT_IN, Formula};
use crate::rule::Hooks;
use crate::text::{Expression, SpannedValue};

/// The formula in a key that takes a number; `None` if it mentions only the `names` read, and so is
/// an expression.
pub(super) fn number_formula(item: &SpannedValue, names: &[String]) -> Result<Option<Formula>> {
    let mut texts = item
        .items()
        .iter()
        .filter(|part| !part.is("symbol"))
        .filter_map(SpannedValue::as_text)
        .filter(|text| !is_root(text, names));
    let is_read = |name: &str| names.iter().any(|read| read == name);
    let Some(text) =
        texts.find(|text| Expression::mentions(text).iter().any(|(name, _)| !is_read(name)))
    else {
        return Ok(None);
    };
    match Formula::parse(item, names) {
        Ok(formula) => {
            let is_formula = formula.finds_cells()
                || formula.calls_distinct()
                || formula.mentions().iter().any(|(name, _)| !is_read(name));
            Ok(is_formula.then_some(formula))
        }
        Err(error) => {
            let is_meant = Expression::mentions(text)
                .iter()
                .any(|(name, _)| BUILT_IN.contains(name) && !is_read(name));
            let is_expression = || {
                item.items()
                    .iter()
                    .filter_map(SpannedValue::as_text)
                    .all(|text| Expression::compile(text, names).is_ok())
            };
            if is_meant || !is_expression() { Err(error) } else { Ok(None) }
        }
    }
}

/// The hooks in `table`, if it has any. Only keys that pass `is_hook` count.
pub(crate) fn read_hooks(
    table: &SpannedValue,
    names: &[String],
    is_hook: &dyn Fn(&str) -> bool,
) -> Result<Option<Arc<Hooks>>> {
    let get = |key: &str| table.get(key).filter(|_| is_hook(key));
    let formula = |key: &str| get(key).map(|item| Formula::parse(item, names)).transpose();
    let assignments = get("set").map(|set| {
        set.entries().map_err(|_| set.expected("a table such as { fuel = \"fuel - 1\" }"))
    });
    let assignment = |(name, value): &(SpannedValue, SpannedValue)| {
        Ok((name.clone(), Formula::parse(value, names)?))
    };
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
