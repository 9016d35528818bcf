//! Makes `item in list` quick, where a program asks it of one long list again and again.

use std::sync::Arc;

use minijinja::value::ValueKind;
use minijinja::{State, Value as Jinja};

use super::faults::Evaluated;
use super::values::Sequence;

/// The filter that comes before the test.
pub(super) const NARROWED: &str = "#narrowed";

/// A shorter list is as quick to go through.
const SHORT_LIST: usize = 8;
const MOST_LISTS: usize = 16;

/// The lists last asked about. One that has been asked about twice has its items in order.
#[derive(Default)]
struct SoughtLists(Vec<(Jinja, Option<Vec<Jinja>>)>);

fn is_same(list: &Jinja, other: &Jinja) -> bool {
    match [list, other].map(Jinja::downcast_object_ref::<Sequence>) {
        [Some(one), Some(other)] => Arc::ptr_eq(&one.list, &other.list),
        _ => minijinja::tests::is_sameas(list, other),
    }
}

/// Hands both on. In place of `list` it may give just the one of its items that could equal `item`.
pub(super) fn narrowed(state: &mut State, item: Jinja, list: Jinja) -> Evaluated<Vec<Jinja>> {
    if list.kind() != ValueKind::Seq || list.len().is_none_or(|len| len <= SHORT_LIST) {
        return Ok(vec![list, item]);
    }
    let SoughtLists(known) = state.get_or_insert_extension_with(SoughtLists::default);
    let Some((_, sorted)) = known.iter_mut().find(|(other, _)| is_same(&list, other)) else {
        known.truncate(MOST_LISTS - 1);
        known.insert(0, (list.clone(), None));
        return Ok(vec![list, item]);
    };
    let sorted = sorted.get_or_insert_with(|| {
        let mut items = Vec::from_iter(list.try_iter().into_iter().flatten());
        // Values of two kinds may be equal, and yet far apart in the order.
        if !items.is_sorted_by(|one, next| one.kind() == next.kind()) {
            items.clear();
        }
        items.sort();
        items
    });
    let Some(last) = sorted.last().filter(|last| last.kind() == item.kind()) else {
        return Ok(vec![list, item]);
    };
    let nearest = sorted.get(sorted.partition_point(|other| *other < item)).unwrap_or(last);
    Ok(vec![vec![nearest.clone()].into(), item])
}
