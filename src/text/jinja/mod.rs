//! The bridge to minijinja: a strict, fuelled environment, our filters, and our values.

use std::fmt;
use std::io;
use std::sync::{Arc, LazyLock};

use minijinja::syntax::SyntaxConfig;
use minijinja::value::{
    Enumerator, Kwargs, Object, ObjectRepr, Rest, ValueKind, ValueOrKwargs, from_args,
};
use minijinja::{Environment, ErrorKind, State, UndefinedBehavior, Value as Jinja};
use num_bigint::BigUint;

use super::{List, Printer, Table, TableStyle, Value, as_text, unknown};
use crate::cost::Number;
use crate::error::{Error, ErrorKind as Ours, Result};
use crate::limits;

pub(super) static ENVIRONMENT: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_fuel(Some(limits::TEMPLATE_WORK.most));
    environment.set_debug(true);
    environment.set_syntax(
        SyntaxConfig::builder().keep_trailing_newline(true).build().unwrap_or_default(),
    );
    environment.add_filter("table", table);
    environment.add_filter("mod", modulo);
    environment.add_filter("int", integer);
    environment.add_filter("bounded", bounded);
    environment
});

/// A minijinja error as ours, marked where minijinja marked it.
pub(super) fn fault(error: &minijinja::Error) -> Error {
    let source = std::error::Error::source(error).and_then(|source| source.downcast_ref::<Error>());
    let limit = source.filter(|source| source.kind() == Ours::Limit);
    let ours = match (error.kind(), error.detail()) {
        (ErrorKind::OutOfFuel, _) => limits::TEMPLATE_WORK.passed(),
        (ErrorKind::WriteFailure, _) => limits::OUTPUT_BYTES.passed(),
        _ if let Some(limit) = limit => limit.clone(),
        (kind, Some(detail)) => Error::new(format!("{kind}: {detail}")),
        (kind, None) => Error::new(kind.to_string()),
    };
    match error.range() {
        Some(range) => ours.at(range),
        None => ours,
    }
}

/// Whether the environment itself gives `name` a meaning, as it does `range`.
pub(super) fn is_global(name: &str) -> bool {
    ENVIRONMENT.globals().any(|(global, _)| global == name)
}

/// Refuses unknown filters and tests in the code of one tag, which minijinja would notice only
/// on reaching them.
pub(super) fn check_calls(code: &str) -> Result<()> {
    limits::TAG_BYTES.check(code.len()).map_err(|error| error.at(0..code.len()))?;
    let words = words(code);
    for (index, &(at, name)) in words.iter().enumerate().skip(1) {
        let (what, probe, missing) = match (words[index - 1].1, name) {
            ("|", _) => ("filter", format!("0|{name}"), ErrorKind::UnknownFilter),
            ("is", "not") => continue,
            ("is", _) => ("test", format!("0 is {name}"), ErrorKind::UnknownTest),
            _ => continue,
        };
        let outcome = ENVIRONMENT.compile_expression_owned(probe).and_then(|probe| probe.eval(()));
        if outcome.is_err_and(|error| error.kind() == missing) {
            let common = ["table", "join", "int", "length", "mod", "default", "sum", "min", "max"];
            let known = common.into_iter().filter(|_| what == "filter");
            return Err(unknown(what, name, known).at(at..at + name.len()));
        }
    }
    Ok(())
}

/// Whether `code` reads the variable `name`, which may have a dot in it. minijinja's own list
/// misses some places, such as the operand of a slice.
pub(super) fn mentions(code: &str, name: &str) -> bool {
    let words: Vec<&str> = words(code).into_iter().map(|(_, word)| word).collect();
    let wanted: Vec<&str> = self::words(name).into_iter().map(|(_, word)| word).collect();
    (0..words.len()).any(|at| {
        let is_variable = !matches!(words[..at], [.., "." | "|" | "is" | "filter"]);
        let after = words[at..].strip_prefix(&wanted[..]);
        is_variable && after.is_some_and(|after| !matches!(after, ["=", next, ..] if *next != "="))
    })
}

/// The names, numbers, quoted strings and single signs of `code`, each with its offset.
pub(super) fn words(code: &str) -> Vec<(usize, &str)> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut words = Vec::new();
    let mut rest = code.trim_start();
    while let Some(first) = rest.chars().next() {
        let len = if is_word(first) {
            rest.find(|c| !is_word(c)).unwrap_or(rest.len())
        } else if matches!(first, '"' | '\'') {
            let mut escaped = false;
            let closes = |c| {
                let closes = !escaped && c == first;
                escaped = !escaped && c == '\\';
                closes
            };
            rest[1..].find(closes).map_or(rest.len(), |close| close + 2)
        } else {
            first.len_utf8()
        };
        words.push((code.len() - rest.len(), &rest[..len]));
        rest = rest[len..].trim_start();
    }
    words
}

impl From<Value> for Jinja {
    fn from(value: Value) -> Self {
        match value {
            Value::None => Self::from(()),
            Value::Number(Number::Whole(value)) => Self::from(value),
            Value::Number(Number::Real(value)) => Self::from(value),
            Value::Count(digits) => digits
                .parse::<i128>()
                .map_or_else(|_| Self::from_object(Digits(digits)), Self::from),
            Value::Word(word) => Self::from(word.as_text()),
            Value::Text(text) => Self::from(text),
            Value::Cell { numbers, parts } => {
                Self::from(numbers[3 - usize::from(parts)..].to_vec())
            }
            Value::List(list) => Self::from_object(Sequence { list, table: None }),
            Value::Record(entries) => Self::from_pairs(
                entries.iter().map(|(name, value)| (&**name, Self::from(value.clone()))),
            ),
            Value::Table(table) => match Value::nested(&table) {
                Value::List(list) => Self::from_object(Sequence { list, table: Some(table) }),
                other => other.into(),
            },
        }
    }
}

/// A count too large to calculate with. As a string it could be repeated by `*` and joined by `+`.
#[derive(Debug)]
struct Digits(Arc<str>);

impl Object for Digits {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

struct Sequence {
    list: Arc<dyn List>,
    /// The same entries in the form that prints fast.
    table: Option<Arc<dyn Table>>,
}

impl fmt::Debug for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries((0..self.list.len()).map(|i| Jinja::from(self.list.get(i)))).finish()
    }
}

impl Object for Sequence {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, key: &Jinja) -> Option<Jinja> {
        key.as_usize()
            .filter(|&index| index < self.list.len())
            .map(|index| self.list.get(index).into())
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(self.list.len())
    }
}

/// Takes a template's text, up to the limit on it.
pub(super) struct Capped<'a>(pub(super) &'a mut Vec<u8>, pub(super) u64);

impl io::Write for Capped<'_> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.1 += text.len() as u64;
        limits::OUTPUT_BYTES.check(self.1).map_err(io::Error::other)?;
        self.0.extend_from_slice(text);
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn invalid(error: Error) -> minijinja::Error {
    minijinja::Error::new(ErrorKind::InvalidOperation, error.message().to_owned())
        .with_source(error)
}

fn table(value: &Jinja, arguments: Rest<ValueOrKwargs>) -> Result<String, minijinja::Error> {
    let arguments = arguments.into_values();
    let (unnamed, named): (&[Jinja], Kwargs) = from_args(&arguments)?;
    let mut style = TableStyle::default();
    for ((key, _), argument) in TableStyle::KEYS.iter().zip(unnamed) {
        style.set(key, &argument.to_string()).map_err(invalid)?;
    }
    for key in named.args() {
        style.set(key, &named.peek::<Jinja>(key)?.to_string()).map_err(invalid)?;
    }
    let mut text = Vec::new();
    let mut sink = Capped(&mut text, 0);
    let mut out = Printer::new(Some(&mut sink));
    match value.downcast_object_ref::<Sequence>().and_then(|sequence| sequence.table.as_ref()) {
        Some(table) => style.print(&**table, &mut out).map_err(invalid)?,
        None if value.is_none() => return Err(invalid(Error::new("`table` was given none"))),
        None => print_rows(value, &style, &mut out)?,
    }
    out.flush().map_err(invalid)?;
    Ok(as_text(&text).to_owned())
}

/// Prints any list of rows as a table; a flat list is one row.
pub(super) fn print_rows(
    rows: &Jinja,
    style: &TableStyle,
    out: &mut Printer,
) -> Result<(), minijinja::Error> {
    let is_row = |value: &Jinja| {
        matches!(value.kind(), ValueKind::Seq | ValueKind::Iterable | ValueKind::String)
    };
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
            match entry.is_none() {
                true => style.entry(None, out),
                false => style.pad(&entry.to_string(), out),
            }
        }
        if entries > 0 {
            style.end_row(out);
        }
    }
    Ok(())
}

/// Refuses a value too long or too deeply nested to be kept by `set`.
fn bounded(value: Jinja) -> Result<Jinja, minijinja::Error> {
    fn check(value: &Jinja, depth: usize, looks: &mut usize) -> Result<()> {
        limits::NESTING.check(depth)?;
        limits::LIST_ITEMS
            .check(value.as_str().map(str::len).or_else(|| value.len()).unwrap_or(0))?;
        if value.as_object().is_none() || value.downcast_object_ref::<Sequence>().is_some() {
            return Ok(());
        }
        // Checking every item would make a list that grows in a loop take quadratic time.
        for item in value.try_iter().into_iter().flatten().take(8) {
            let Some(left) = looks.checked_sub(1) else { break };
            *looks = left;
            let item = if value.kind() == ValueKind::Map {
                value.get_item(&item).unwrap_or(item)
            } else {
                item
            };
            check(&item, depth + 1, looks)?;
        }
        Ok(())
    }
    check(&value, 0, &mut 256).map(|()| value).map_err(invalid)
}

/// Jinja's `int`, which would round a count too large for it.
fn integer(
    state: &State,
    value: &Jinja,
    default: Option<Jinja>,
    base: Option<u32>,
    named: Kwargs,
) -> Result<Jinja, minijinja::Error> {
    match value.downcast_object_ref::<Digits>().is_some() {
        true => Err(invalid(Error::new(
            "this count is too large for `int`; print it whole, or use `mod`",
        ))),
        false => minijinja::filters::int(state, value, default, base, named),
    }
}

/// The remainder of a count of any size, which Jinja's own integers could not hold.
fn modulo(count: &Jinja, modulus: u64) -> Result<Jinja, minijinja::Error> {
    let count = count.to_string().parse::<BigUint>().ok().filter(|_| modulus > 0);
    let count =
        count.ok_or_else(|| invalid(Error::new("`mod` takes a count and a positive modulus")))?;
    Ok(Jinja::from((count % modulus).iter_u64_digits().next().unwrap_or(0)))
}
