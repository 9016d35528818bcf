//! What follows from all the queries of a config together.

use rustc_hash::FxHashMap;

use super::names::QueryNames;
use super::spec::QuerySpec;
use crate::base::Error;
use crate::config::selection::names_cell;
use crate::config::{Constraints, Output};
use crate::formula::Formula;
use crate::input::{Grammar, ItemType};
use crate::strategy::Notice;
use crate::text::SpannedValue;

/// Whether the input, the `board` or a query gives a cell by its file and rank.
pub(crate) fn has_squares(input: &Grammar, board: &SpannedValue, queries: &[QuerySpec]) -> bool {
    let placed = board.get("place").and_then(|place| place.entries().ok()).unwrap_or_default();
    let keys = ["from", "to", "toward", "on", "visit", "cover"];
    let asked = queries.iter().flat_map(|spec| keys.map(|key| spec.table.items_under(key)));
    let cells = placed.iter().map(|(_, cells)| cells.items()).chain(asked).flatten();
    let is_square = |text: &str| !input.names.has(text) && names_cell(text, input);
    input.items.iter().any(|item| item.kind == ItemType::Square)
        || cells.filter_map(SpannedValue::as_text).any(is_square)
}

/// Whether `legend` says of any piece whose it is.
pub(crate) fn states_sides(legend: Option<&SpannedValue>) -> bool {
    legend.is_some_and(|legend| match legend.entries() {
        Ok(entries) => entries.iter().any(|(_, tile)| tile.get("side").is_some()),
        Err(_) => !legend.is("numbers"),
    })
}

/// A warning for the first key of each kind that can have no effect.
pub(crate) fn idle_keys(
    queries: &[QuerySpec],
    output: Option<&Output>,
) -> impl Iterator<Item = Error> {
    let unavoiding = queries.iter().filter(|spec| !spec.query.mover.avoids);
    let exempt = unavoiding.filter_map(|spec| spec.table.get("exempt")).next().map(|exempt| {
        let warning = Error::new("`exempt` has no effect without `avoid`");
        exempt.blame(warning.help("add `avoid = \"attacks\"`, or remove `exempt`"))
    });
    let can_fail = queries.iter().any(QuerySpec::can_fail);
    let otherwise =
        if can_fail { None } else { output.and_then(|output| output.otherwise.as_ref()) };
    let otherwise = otherwise.map(|(_, item)| {
        let warning = Error::new(
            "`else` has no effect: only a `path` or `routes` query without `for` can find nothing",
        );
        item.blame(warning.help("test a field in `text`, as in `{{ -1 if max is none else max }}`"))
    });
    exempt.into_iter().chain(otherwise)
}

/// Tells each query of the earlier ones that the `shared` formulas use.
pub(crate) fn share_needs(queries: &mut [QuerySpec], shared: &[&Formula], names: &QueryNames) {
    let mut needs = Vec::new();
    for need in shared.iter().flat_map(|formula| names.needs(formula)) {
        if !needs.contains(&need) {
            needs.push(need);
        }
    }
    for (index, spec) in queries.iter_mut().enumerate() {
        spec.needs.extend(&needs);
        spec.needs.retain(|&(query, _)| query < index);
    }
}

/// Finds the queries that only `require` uses. One with goals always counts, for the sake of `else`.
pub(crate) fn mark_only_required(
    queries: &mut [QuerySpec],
    constraints: &Constraints,
    output: Option<&Output>,
) {
    for &(index, _) in constraints.needs() {
        let is_printed = output.is_some_and(|output| output.uses(index));
        let is_needed = queries.iter().flat_map(|spec| &spec.needs).any(|need| need.0 == index);
        let spec = &mut queries[index];
        spec.is_only_required = !is_printed && !is_needed && !spec.can_fail();
    }
}

/// Tells each path query how many others can share what its strategy prepares.
pub(crate) fn count_batches(queries: &mut [QuerySpec]) {
    let key = |spec: &QuerySpec| {
        let is_shared = spec.can_share_tables() && spec.loops.is_empty();
        is_shared.then_some((spec.query.mover.piece?, spec.strategy.clone()))
    };
    let mut counts = FxHashMap::default();
    queries.iter().filter_map(key).for_each(|key| *counts.entry(key).or_insert(0) += 1);
    for spec in queries {
        let count = key(spec).map_or(1, |key| counts[&key]);
        spec.query.notice = if count == 1 { Notice::Exactly(1) } else { Notice::AtMost(count) };
    }
}
