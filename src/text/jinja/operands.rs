//! Refuses the operands that Jinja would accept and give a wrong result for: a null that is printed,
//! joined or taken for a number, and a string that meets a number.

use std::cmp::Ordering;

use minijinja::value::ValueKind;
use minijinja::{Environment, ErrorKind, State, Value as Jinja};

use super::calculation::is_long;
use super::faults::{Evaluated, invalid};
use super::membership::{NARROWED, narrowed};
use super::values::number_of;
use crate::base::{Cause, Error, quoted};

// No template can spell these names.
/// The checks of two operands, which hand both on.
pub(super) const ORDERED: &str = "#ordered";
pub(super) const EQUATED: &str = "#equated";
pub(super) const SOUGHT: &str = "#sought";
/// `<`, `<=`, `>`, `>=`, `==` and `!=`.
pub(super) const COMPARISONS: [&str; 6] = ["#lt", "#le", "#gt", "#ge", "#eq", "#ne"];
/// The check of what an index gave.
pub(super) const INDEXED: &str = "#indexed";

type Check = fn(&Jinja, &Jinja) -> Evaluated<()>;
type Relation = fn(Ordering) -> bool;

pub(super) fn add_to(environment: &mut Environment) {
    let checks: [(&str, Check); 3] =
        [(ORDERED, check_order), (EQUATED, check_equality), (SOUGHT, check_membership)];
    for (name, check) in checks {
        environment.add_filter(name, move |first: Jinja, second: Jinja| {
            check(&first, &second).map(|()| vec![second, first])
        });
    }
    environment.add_filter(NARROWED, narrowed);
    let comparisons: [(&[&str], Check, Relation); 6] = [
        (&["lt", "lessthan", "<"], check_order, Ordering::is_lt),
        (&["le", "<="], check_order, Ordering::is_le),
        (&["gt", "greaterthan", ">"], check_order, Ordering::is_gt),
        (&["ge", ">="], check_order, Ordering::is_ge),
        (&["eq", "equalto", "=="], check_equality, Ordering::is_eq),
        (&["ne", "!="], check_equality, Ordering::is_ne),
    ];
    for (name, (tests, check, holds)) in COMPARISONS.into_iter().zip(comparisons) {
        let compare = move |state: &mut State, first: &Jinja, second: &Jinja| {
            if first.is_undefined() || second.is_undefined() {
                return Err(minijinja::Error::from(ErrorKind::UndefinedError));
            }
            let items = |value: &Jinja| value.as_object().and(value.len()).unwrap_or(0);
            state.consume_fuel(items(first).min(items(second)) as u64)?;
            if (is_long(first) || is_long(second))
                && let Some(order) =
                    number_of(first).zip(number_of(second)).and_then(|(a, b)| a.order(&b))
            {
                return Ok(holds(order));
            }
            check(first, second).map(|()| holds(first.cmp(second)))
        };
        environment.add_filter(name, compare);
        tests.iter().for_each(|&test| environment.add_test(test, compare));
    }
    environment.add_test("in", |state: &State, item: &Jinja, list: &Jinja| {
        check_membership(item, list).and_then(|()| minijinja::tests::is_in(state, item, list))
    });
    environment.add_filter(INDEXED, |item: Jinja| check_indexed(&item).map(|()| item));
    environment.add_test("none", |state: &State, item: &Jinja| {
        check_defined(state, item).map(|()| item.is_none())
    });
}

pub(super) fn check_indexed(item: &Jinja) -> Evaluated<()> {
    let error = || Error::new("this index is out of range").help("indices count from 0");
    if item.is_undefined() { Err(invalid(error())) } else { Ok(()) }
}

/// Of all that is undefined, this lets pass only an `if` with no `else`.
pub(super) fn check_defined(state: &State, value: &Jinja) -> Evaluated<()> {
    if value.is_undefined() { minijinja::filters::string(state, value).map(drop) } else { Ok(()) }
}

/// Refuses what a test such as `odd` would simply be false for.
pub(super) fn check_divided(number: &Jinja) -> Evaluated<()> {
    check_indexed(number).and(check_number(number))?;
    if number.as_str().is_some() { Err(string_error(number, "divided")) } else { Ok(()) }
}

/// The error for a null that was `used` so.
#[cold]
pub(super) fn null_error(used: &str) -> Error {
    Error::new(format!("a null cannot be {used}"))
        .because(Cause::Null)
        .help("test it first, as in `-1 if cost is none else cost`")
}

pub(super) fn check_number(value: &Jinja) -> Evaluated<()> {
    if value.is_none() { Err(invalid(null_error("taken for a number"))) } else { Ok(()) }
}

pub(super) fn is_list(value: &Jinja) -> bool {
    matches!(value.kind(), ValueKind::Seq | ValueKind::Iterable)
}

/// The items of a list. Anything else has none.
fn items(value: &Jinja) -> impl Iterator<Item = Jinja> {
    is_list(value).then(|| value.try_iter().ok()).flatten().into_iter().flatten()
}

/// Whether `value` is null, or a list that holds one at any depth.
fn holds_null(value: &Jinja) -> bool {
    value.is_none() || value.as_object().is_some() && items(value).any(|item| holds_null(&item))
}

/// Refuses a value whose text would have `None` in it.
pub(crate) fn check_text(value: &Jinja) -> Evaluated<()> {
    if holds_null(value) { Err(invalid(null_error("printed or joined"))) } else { Ok(()) }
}

fn number_in(value: &Jinja) -> Option<f64> {
    let text = value.as_str().filter(|text| text.ends_with(|c: char| c.is_ascii_digit()))?;
    text.parse().ok()
}

#[cold]
fn string_error(text: &Jinja, what: &str) -> minijinja::Error {
    let text = quoted(text.as_str().unwrap_or_default());
    let help =
        "a map's symbols are strings: make one a number with `| int`, or join strings with `~`";
    invalid(Error::new(format!("{text} is a string, so it cannot be {what}")).help(help))
}

fn check_equality(first: &Jinja, second: &Jinja) -> Evaluated<()> {
    if let Some(long) = [first, second].into_iter().find(|value| is_long(value)) {
        let error = Error::new(format!("{long} has more digits than this can keep"));
        let help = "compare two numbers at a time, or round it with `| float`";
        return Err(invalid(error.help(help)));
    }
    match (first.kind(), second.kind()) {
        (ValueKind::Number, ValueKind::Number) | (ValueKind::String, ValueKind::String) => Ok(()),
        (ValueKind::String, ValueKind::Number) => {
            Err(string_error(first, "compared with a number"))
        }
        (ValueKind::Number, ValueKind::String) => check_equality(second, first),
        _ => items(first).zip(items(second)).try_for_each(|(a, b)| check_equality(&a, &b)),
    }
}

fn check_order(first: &Jinja, second: &Jinja) -> Evaluated<()> {
    if first.is_number() && second.is_number() {
        return Ok(());
    }
    check_number(first).and(check_number(second))?;
    if is_list(first) && is_list(second) {
        // Only the first items that differ decide the order of two lists.
        let differing = items(first).zip(items(second)).find(|(a, b)| a != b);
        return differing.map_or(Ok(()), |(a, b)| check_order(&a, &b));
    }
    match number_in(first).zip(number_in(second)) {
        Some((a, b)) if a != b && (a < b) != (first < second) => {
            Err(string_error(first, &format!("ordered as a number beside `{second}`")))
        }
        _ => check_equality(first, second),
    }
}

/// Refuses a list that `min`, `max` or `sort` would put in the wrong order.
pub(super) fn check_sortable(list: &Jinja) -> Evaluated<()> {
    check_number(list)?;
    let mut before = None;
    let mut numerals = Vec::new();
    for item in items(list) {
        check_order(before.as_ref().unwrap_or(&item), &item)?;
        numerals.extend(number_in(&item).map(|_| item.clone()));
        before = Some(item);
    }
    numerals.sort();
    numerals.windows(2).try_for_each(|pair| check_order(&pair[0], &pair[1]))
}

/// A list of both strings and numbers is searched as it stands.
fn check_membership(item: &Jinja, list: &Jinja) -> Evaluated<()> {
    let mut checks = items(list).map(|other| check_equality(item, &other));
    match checks.next() {
        Some(Err(error)) if checks.all(|check| check.is_err()) => Err(error),
        _ => Ok(()),
    }
}

/// `+` would join two numerals, and `*` repeat one.
pub(super) fn check_arithmetic(first: &Jinja, second: &Jinja) -> Evaluated<()> {
    let is_numeric = |value: &Jinja| value.is_number() || number_in(value).is_some();
    match [first, second].into_iter().find(|value| value.as_str().is_some()) {
        Some(text) if is_numeric(first) && is_numeric(second) => {
            Err(string_error(text, "calculated with"))
        }
        _ => Ok(()),
    }
}
