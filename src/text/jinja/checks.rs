//! The checks that are put among a program's instructions, each as a filter.
//!
//! Fuel bounds only the sum of the work. These keep every value shallow enough to print and to
//! drop, and any one text small enough to allocate.

use std::fmt::{self, Write};

use minijinja::value::{Kwargs, Rest, ValueKind, ValueOrKwargs, from_args};
use minijinja::{Environment, ErrorKind, Output, State, Value as Jinja};

use super::calculation::{calculate, shortened};
use super::faults::{Evaluated, invalid};
use super::holdings::bytes_of_list;
use super::operands::{
    check_arithmetic, check_defined, check_indexed, check_number, check_sortable, check_text,
    null_error,
};
use super::watch::{ValueSize, Watch, is_namespace};
use crate::base::limits;
use crate::text::Operator;

// No template can spell these names.
pub(super) const MADE: &str = "#made";
pub(super) const ADDED: &str = "#added";
pub(super) const MULTIPLIED: &str = "#multiplied";
pub(super) const CONCATENATED: &str = "#concatenated";
pub(super) const LISTED: &str = "#listed";
pub(super) const STORED: &str = "#stored";
pub(super) const CALL: &str = "#call";

/// The filters whose arguments [`CALL`] looks at first: those that make text, those that order a list,
/// and those that make one.
const TEXT_FILTERS: [&str; 16] = [
    "join",
    "replace",
    "indent",
    "format",
    "string",
    "pprint",
    "upper",
    "lower",
    "title",
    "capitalize",
    "trim",
    "split",
    "lines",
    "safe",
    "escape",
    "e",
];
const ORDERING_FILTERS: [&str; 3] = ["min", "max", "sort"];
const LISTING_FILTERS: [&str; 10] = [
    "list",
    "sort",
    "unique",
    "map",
    "select",
    "reject",
    "selectattr",
    "rejectattr",
    "batch",
    "slice",
];

pub(super) fn is_watched(filter: &str) -> bool {
    let lists = [&TEXT_FILTERS[..], &ORDERING_FILTERS, &LISTING_FILTERS, &["round", "sum"]];
    lists.iter().any(|list| list.contains(&filter))
}

/// A namespace is measured once in so many steps, which can make 64 MB.
const STEPS_BETWEEN_MEASURES: u64 = 1_000_000;

pub(super) fn add_to(environment: &mut Environment) {
    environment.add_filter(MADE, made);
    // The third argument says whether a string of digits is a map's symbol, and so a mistake here.
    for (name, operator) in [(ADDED, Operator::Add), (MULTIPLIED, Operator::Multiply)] {
        let apply = move |state: &mut State, a: &Jinja, b: &Jinja, is_strict: bool| {
            if is_strict {
                check_arithmetic(a, b)?;
            }
            let result = calculate(operator, a, b)?;
            if operator == Operator::Add { joined(state, result) } else { made(state, result) }
        };
        environment.add_filter(name, apply);
    }
    environment.add_filter(CONCATENATED, concatenated);
    environment.add_filter(LISTED, listed);
    environment.add_filter(STORED, stored);
    environment.add_filter(CALL, call);
    environment.set_formatter(print);
}

/// Checks a value that may hold others more deeply than they were held.
fn made(state: &mut State, value: Jinja) -> Evaluated<Jinja> {
    if value.is_number() {
        return Ok(value);
    }
    ValueSize::of(state, &value, None)?;
    held(state, value)
}

fn held(state: &mut State, value: Jinja) -> Evaluated<Jinja> {
    Watch::of(state).holdings.add(&value).map(|()| value).map_err(invalid)
}

/// Checks a sum. Looking inside would make a list that grows in a loop take quadratic time.
fn joined(state: &mut State, value: Jinja) -> Evaluated<Jinja> {
    if value.is_number() {
        return Ok(value);
    }
    let checked = match value.as_str() {
        Some(text) => limits::OUTPUT_BYTES.check(text.len()),
        None => limits::LIST_ITEMS.check(value.len().unwrap_or(0)),
    };
    checked.map_err(invalid).and_then(|()| held(state, value))
}

/// `first ~ second`.
fn concatenated(state: &mut State, first: &Jinja, second: &Jinja) -> Evaluated<Jinja> {
    for part in [first, second] {
        check_defined(state, part)?;
        if part.as_object().is_some() {
            ValueSize::of(state, part, None)?;
        }
        check_text(part)?;
    }
    joined(state, format!("{first}{second}").into())
}

/// Spells out a view of another list, such as a slice. Views of views would nest unseen.
fn listed(state: &mut State, value: Jinja) -> Evaluated<Jinja> {
    let value = joined(state, value)?;
    let is_view = value.kind() == ValueKind::Iterable;
    if is_view { held(state, value.try_iter()?.collect()) } else { Ok(value) }
}

/// Comes before `holder` is given `value`, and hands both on.
fn stored(state: &mut State, value: Jinja, holder: Jinja) -> Evaluated<Vec<Jinja>> {
    let work = state.fuel_levels().map_or(0, |(done, _)| done);
    let watch = Watch::of(state);
    let may_link = is_namespace(&value) || watch.holds_namespace && value.as_object().is_some();
    if work > watch.measured_at + STEPS_BETWEEN_MEASURES {
        watch.measured_at = work;
        ValueSize::of(state, &holder, None)?;
    }
    if may_link {
        ValueSize::of(state, &value, Some(&holder))?;
        // A chain of namespaces grows at its far end too, so those that lead to it are measured.
        let mut holders = std::mem::take(&mut Watch::of(state).holders);
        holders.iter().try_for_each(|known| ValueSize::of(state, known, None).map(drop))?;
        if !holders.iter().any(|known| minijinja::tests::is_sameas(known, &holder)) {
            holders.push(holder.clone());
        }
        Watch::of(state).holders = holders;
    }
    Ok(vec![holder, value])
}

/// Calls the filter that its last argument names.
fn call(state: &mut State, arguments: Rest<ValueOrKwargs>) -> Evaluated<Jinja> {
    call_watched(state, &arguments.into_values())
}

fn call_watched(state: &mut State, arguments: &[Jinja]) -> Evaluated<Jinja> {
    let [value, others @ .., name] = arguments else {
        return Err(ErrorKind::MissingArgument.into());
    };
    let name = name.as_str().unwrap_or_default();
    let attribute = named_argument(others, "attribute");
    if name == "round" {
        return state.apply_filter(name, &[&[shortened(value)], others].concat());
    }
    if name == "sum" && !value.is_none() {
        return sum(state, value, others);
    }
    if TEXT_FILTERS.contains(&name) {
        let own = ValueSize::of(state, value, None)?.bytes;
        let added = bytes_added(name, value, others);
        limits::OUTPUT_BYTES.check(own.saturating_add(added)).map_err(invalid)?;
        check_text(value)?;
        // To the other filters, an argument of none is one left out.
        if matches!(name, "format" | "replace") {
            others.iter().try_for_each(check_text)?;
        }
    } else if value.is_none() {
        return Err(invalid(null_error("taken for a list")));
    }
    if ORDERING_FILTERS.contains(&name) {
        let pick = |key: &Jinja| -> Evaluated<Jinja> {
            value.try_iter()?.map(|item| item.get_item(key)).collect()
        };
        check_sortable(&attribute.as_ref().map_or(Ok(value.clone()), pick)?)?;
    }
    if name == "map" && others.first().and_then(Jinja::as_str).is_some_and(is_watched) {
        return map_watched(state, value, others);
    }
    if matches!(name, "list" | "sort" | "map") {
        let bytes = bytes_of_list(value.len().unwrap_or(0));
        Watch::of(state).holdings.make_room(bytes).map_err(invalid)?;
    }
    let mut arguments = arguments[..arguments.len() - 1].to_vec();
    if name == "format" {
        arguments.iter_mut().for_each(|argument| *argument = shortened(argument));
    }
    let result = state.apply_filter(name, &arguments)?;
    if name == "map" && attribute.is_some() {
        result.try_iter()?.try_for_each(|item| check_indexed(&item))?;
    }
    held(state, result)
}

/// Jinja's `sum`, with our exact addition. It passes over an item that lacks the attribute.
fn sum(state: &mut State, list: &Jinja, arguments: &[Jinja]) -> Evaluated<Jinja> {
    let (attribute, start, named): (Option<&str>, Option<Jinja>, Kwargs) = from_args(arguments)?;
    let attribute = attribute.or(named.get("attribute")?);
    let mut sum = start.or(named.get("start")?).unwrap_or(Jinja::from(0));
    named.assert_all_used()?;
    for mut item in list.try_iter()? {
        if let Some(path) = attribute {
            for key in path.split('.') {
                item = item.get_item(&key.parse::<usize>().map_or(key.into(), Jinja::from))?;
            }
            if item.is_undefined() {
                continue;
            }
        }
        check_number(&item)?;
        sum = joined(state, calculate(Operator::Add, &sum, &item)?)?;
    }
    Ok(sum)
}

/// `list | map(filter, ...)`, with each call of that filter watched as if it were written out.
fn map_watched(state: &mut State, list: &Jinja, arguments: &[Jinja]) -> Evaluated<Jinja> {
    let (name, others) = arguments.split_at(1);
    let mapped = list.try_iter()?.map(|item| {
        state.consume_fuel(1)?;
        call_watched(state, &[&[item], others, name].concat())
    });
    let mapped = mapped.collect::<Evaluated<Jinja>>()?;
    held(state, mapped)
}

fn named_argument(arguments: &[Jinja], key: &str) -> Option<Jinja> {
    let named = arguments.last().filter(|last| last.is_kwargs())?;
    named.get_attr(key).ok().filter(|value| !value.is_undefined() && !value.is_none())
}

/// About how much longer than `value` the text is that the filter `name` makes of it.
fn bytes_added(name: &str, value: &Jinja, others: &[Jinja]) -> u64 {
    let argument = |place: usize, key: &str| {
        let named = named_argument(others, key);
        others.get(place).filter(|given| !given.is_kwargs()).cloned().or(named).unwrap_or_default()
    };
    let len = |value: Jinja| value.as_str().map_or(0, str::len);
    let text = value.as_str().unwrap_or_default();
    let (times, each) = match name {
        "join" => (value.len().unwrap_or(0), len(argument(0, "d"))),
        "indent" => (text.lines().count(), argument(0, "width").as_usize().unwrap_or(4)),
        "replace" => {
            let old = argument(0, "old");
            let found = text.matches(old.as_str().unwrap_or_default()).count();
            let times = found.min(argument(2, "count").as_usize().unwrap_or(found));
            (times, len(argument(1, "new")).saturating_sub(len(old)))
        }
        "format" => {
            let numbers = |spec: &str| {
                let flags = spec.split(char::is_alphabetic).next().unwrap_or_default();
                let digits =
                    flags.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
                digits.map(|run| run.parse().unwrap_or(usize::MAX)).max().unwrap_or(0)
            };
            let specs = text.replace("%%", "");
            let widths = specs.split('%').skip(1).map(numbers);
            (1, widths.chain(others.iter().cloned().map(len)).fold(0, usize::saturating_add))
        }
        _ => (0, 0),
    };
    (times as u64).saturating_mul(each as u64)
}

/// Counts text, and fails once there is too much.
struct Counter(u64);

impl Write for Counter {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.len() as u64;
        limits::OUTPUT_BYTES.check(self.0).map_err(|_| fmt::Error)
    }
}

fn print(out: &mut Output, state: &mut State, value: &Jinja) -> Evaluated<()> {
    check_text(value)?;
    let mut counter = Counter(Watch::of(state).printed);
    let counted = match (value.as_str(), value.as_i64()) {
        (Some(text), _) => counter.write_str(text),
        (_, Some(number)) => counter.write_str(itoa::Buffer::new().format(number)),
        _ => write!(counter, "{value}"),
    };
    counted.map_err(|_| invalid(limits::OUTPUT_BYTES.passed()))?;
    Watch::of(state).printed = counter.0;
    minijinja::escape_formatter(out, state, value)
}
