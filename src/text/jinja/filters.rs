//! Our own filters, and those of minijinja that must know of nulls, large counts or our limits.

use std::io;

use minijinja::value::{Kwargs, Rest, ValueKind, ValueOrKwargs, from_args};
use minijinja::{Environment, State, Value as Jinja, tests};
use num_bigint::BigUint;

use super::calculation::is_long;
use super::faults::{Evaluated, invalid};
use super::operands::{check_divided, check_number, check_text, is_list, null_error};
use super::values::{Digits, Sequence};
use crate::base::{Error, limits};
use crate::text::{Printer, TableStyle, Value, as_text};

pub(super) fn add_to(environment: &mut Environment) {
    environment.add_filter("table", table);
    environment.add_filter("mod", modulo);
    environment.add_filter("int", integer);
    environment.add_filter("float", float);
    environment.add_function("range", range);
    environment.add_test("divisibleby", is_divisible);
    let parity = |value: Jinja| check_divided(&value).map(|()| stand_in(value));
    environment.add_test("even", move |value: Jinja| parity(value).map(tests::is_even));
    environment.add_test("odd", move |value: Jinja| parity(value).map(tests::is_odd));
    environment.add_test("number", |value: Jinja| tests::is_number(&stand_in(value)));
    for name in ["integer", "int"] {
        environment.add_test(name, |value: Jinja| tests::is_integer(&stand_in(value)));
    }
}

/// Takes a table's text, up to the limit on it.
struct Capped(Vec<u8>);

impl io::Write for Capped {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        limits::OUTPUT_BYTES.check(self.0.len() + text.len()).map_err(io::Error::other)?;
        self.0.extend_from_slice(text);
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) fn table_style(arguments: &[Jinja]) -> Evaluated<TableStyle> {
    let (unnamed, named): (&[Jinja], Kwargs) = from_args(arguments)?;
    let mut style = TableStyle::default();
    for ((key, _), argument) in TableStyle::KEYS.iter().zip(unnamed) {
        style.set(key, &argument.to_string()).map_err(invalid)?;
    }
    for key in named.args() {
        style.set(key, &named.peek::<Jinja>(key)?.to_string()).map_err(invalid)?;
    }
    Ok(style)
}

fn table(value: &Jinja, arguments: Rest<ValueOrKwargs>) -> Evaluated<String> {
    let mut sink = Capped(Vec::new());
    let mut out = Printer::new(Some(&mut sink));
    print_table(value, &table_style(&arguments.into_values())?, &mut out)?;
    out.flush().map_err(invalid)?;
    Ok(as_text(&sink.0).to_owned())
}

/// Prints any list of rows as a table; a flat list is one row.
pub(crate) fn print_table(rows: &Jinja, style: &TableStyle, out: &mut Printer) -> Evaluated<()> {
    match rows.downcast_object_ref::<Sequence>().map(|sequence| &sequence.whole) {
        Some(Value::Table(table)) => return style.print(&**table, out).map_err(invalid),
        None if rows.is_none() => return Err(invalid(null_error("printed as a table"))),
        Some(_) | None => {}
    }
    let is_row = |value: &Jinja| is_list(value) || value.kind() == ValueKind::String;
    let rows: Vec<Jinja> = match rows.try_iter()?.next() {
        Some(first) if !is_row(&first) => vec![rows.clone()],
        _ => rows.try_iter()?.collect(),
    };
    for (index, row) in rows.iter().enumerate() {
        if index > 0 {
            out.put(b"\n");
        }
        let mut entries = 0;
        for entry in row.try_iter()? {
            out.spill().map_err(invalid)?;
            entries += 1;
            if entry.is_none() {
                style.entry(None, out);
            } else {
                check_text(&entry)?;
                style.pad(&entry.to_string(), out);
            }
        }
        if entries > 0 {
            style.end_row(out);
        }
    }
    Ok(())
}

/// A short number that is as whole and as even as `value`, if minijinja cannot hold that.
fn stand_in(value: Jinja) -> Jinja {
    if is_long(&value) {
        return Jinja::from(0.5);
    }
    let last = value.downcast_object_ref::<Digits>().and_then(|digits| digits.0.bytes().last());
    last.map_or(value, |digit| Jinja::from(digit - b'0'))
}

fn is_divisible(value: &Jinja, divisor: &Jinja) -> Evaluated<bool> {
    check_divided(value).and(check_divided(divisor))?;
    if divisor.is_number() && !divisor.is_true() {
        return Err(invalid(Error::new("nothing is divisible by zero")));
    }
    if [value, divisor].iter().any(|number| number.downcast_object_ref::<Digits>().is_some()) {
        return Ok(remainder(value, divisor)? == BigUint::ZERO);
    }
    Ok(tests::is_divisibleby(value, divisor))
}

/// What `int` and `float` make of a null: their default, which must then be given.
fn in_place_of_null(default: Option<Jinja>, named: &Kwargs) -> Evaluated<Jinja> {
    default.or(named.peek("default")?).ok_or_else(|| invalid(null_error("taken for a number")))
}

/// Jinja's `int`, which would round a count too large for it.
fn integer(
    state: &mut State,
    value: &Jinja,
    default: Option<Jinja>,
    base: Option<u32>,
    named: Kwargs,
) -> Evaluated<Jinja> {
    if let Some(digits) = value.downcast_object_ref::<Digits>() {
        if let Some(Ok(whole)) = digits.0.split_once('.').map(|(whole, _)| whole.parse::<i128>()) {
            return Ok(whole.into());
        }
        let message = "this count is too large for `int`; print it whole, or use `mod`";
        return Err(invalid(Error::new(message)));
    }
    if value.is_none() {
        return in_place_of_null(default, &named);
    }
    minijinja::filters::int(state, value, default, base, named)
}

fn float(
    state: &mut State,
    value: &Jinja,
    default: Option<Jinja>,
    named: Kwargs,
) -> Evaluated<Jinja> {
    if value.is_none() {
        return in_place_of_null(default, &named);
    }
    let digits = value.downcast_object_ref::<Digits>().map(|digits| Jinja::from(&*digits.0));
    minijinja::filters::float(state, digits.as_ref().unwrap_or(value), default, named)
}

/// Counts may be of any size, which Jinja's own integers could not hold.
fn remainder(count: &Jinja, modulus: &Jinja) -> Evaluated<BigUint> {
    check_number(count)?;
    let [count, modulus] =
        [count, modulus].map(|number| number.to_string().parse::<BigUint>().ok());
    let pair = count.zip(modulus.filter(|modulus| *modulus != BigUint::ZERO));
    let refusal = || invalid(Error::new("`mod` takes a count and a positive modulus"));
    pair.map(|(count, modulus)| count % modulus).ok_or_else(refusal)
}

fn modulo(count: &Jinja, modulus: u64) -> Evaluated<Jinja> {
    Ok(Jinja::from(remainder(count, &modulus.into())?.iter_u64_digits().next().unwrap_or(0)))
}

/// Jinja's `range`, which stops at 100,000 numbers.
fn range(first: i64, second: Option<i64>, step: Option<i64>) -> Evaluated<Jinja> {
    let (start, end) = second.map_or((0, first), |end| (first, end));
    let (start, end, step) = (i128::from(start), i128::from(end), i128::from(step.unwrap_or(1)));
    if step == 0 {
        return Err(invalid(Error::new("a range cannot have a step of 0")));
    }
    let len = (((end - start) * step.signum()).max(0) as u128).div_ceil(step.unsigned_abs());
    limits::LIST_ITEMS.check(len).map_err(invalid)?;
    Ok(Jinja::make_iterable(move || {
        (0..len as usize).map(move |at| (start + at as i128 * step) as i64)
    }))
}
