//! Expressions over the names that a case has read, such as `n + 1`.

use std::sync::Arc;

use minijinja::Value as Jinja;

use super::jinja::JinjaProgram;
use super::tokens::closing_quote;
use super::{Value, unknown};
use crate::base::cost::Number;
use crate::base::error::{Error, Result, quoted};
use crate::base::limits;

/// A compiled expression. It knows each name by its index in the list it was compiled with.
pub(crate) enum Expression {
    /// A bare name, which is most expressions and needs no interpreter.
    Name(usize),
    Code(JinjaProgram, Vec<(String, usize)>),
}

impl Expression {
    pub(crate) fn compile(code: &str, names: &[String]) -> Result<Self> {
        let index = |name: &str| names.iter().rposition(|known| known == name);
        if let Some(index) = index(code.trim()) {
            return Ok(Self::Name(index));
        }
        let program = JinjaProgram::expression(code)?;
        program.check_calls()?;
        let mut used = Vec::new();
        for (path, has_own_meaning) in program.reads() {
            let name = path.split('.').next().unwrap_or(&path);
            let error = match index(name) {
                Some(index) => {
                    used.push((name.to_owned(), index));
                    continue;
                }
                None if has_own_meaning => continue,
                None if names.is_empty() => Error::new(format!(
                    "expected a number, found {}",
                    quoted(code)
                ))
                .help(
                    "a string here is an expression over the names read so far, and there are none",
                ),
                None => unknown("name", name, names.iter().map(String::as_str)),
            };
            return Err(program.blame(name, error));
        }
        Ok(Self::Code(program, used))
    }

    /// The words of `code` that may be names, each with the word after its dot, if it has one.
    pub(crate) fn mentions(code: &str) -> Vec<(&str, Option<&str>)> {
        let words: Vec<&str> = words(code);
        let is_name = |at: &usize| {
            words[*at].starts_with(|c: char| c.is_alphabetic() || c == '_')
                && !(*at > 0 && [".", "|"].contains(&words[at - 1]))
        };
        let field = |at: usize| words.get(at + 2).copied().filter(|_| words[at + 1] == ".");
        (0..words.len()).filter(is_name).map(|at| (words[at], field(at))).collect()
    }

    /// The indices of the names it mentions.
    pub(crate) fn names(&self) -> Vec<usize> {
        match self {
            Self::Name(index) => vec![*index],
            Self::Code(_, used) => used.iter().map(|&(_, index)| index).collect(),
        }
    }

    /// A number; a cell, which is a list of two or three integers; or a list of cells.
    #[inline]
    pub(crate) fn evaluate(&self, value: impl Fn(usize) -> Value) -> Result<Value> {
        match self {
            Self::Name(index) => Ok(value(*index)),
            Self::Code(code, used) => {
                let scope =
                    used.iter().map(|(name, index)| (name.as_str(), Jinja::from(value(*index))));
                ours(&code.run(Jinja::from_pairs(scope))?.value, 0)
            }
        }
    }
}

/// The names, numbers, quoted strings and single signs of `code`.
fn words(code: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut words = Vec::new();
    let mut rest = code.trim_start();
    while let Some(first) = rest.chars().next() {
        let len = if is_word(first) {
            rest.find(|c| !is_word(c)).unwrap_or(rest.len())
        } else if matches!(first, '"' | '\'') {
            closing_quote(&rest[1..], first).map_or(rest.len(), |close| close + 2)
        } else {
            first.len_utf8()
        };
        words.push(&rest[..len]);
        rest = rest[len..].trim_start();
    }
    words
}

fn ours(value: &Jinja, depth: u8) -> Result<Value> {
    if value.kind() == minijinja::value::ValueKind::Bool {
        return Ok(Value::whole(u8::from(value.is_true())));
    }
    if value.is_integer() {
        return value
            .as_i64()
            .map(Value::whole)
            .ok_or_else(|| Error::new(format!("{value} overflows 64 bits")));
    }
    if value.is_number() {
        return Ok(f64::try_from(value.clone()).ok().map(Number::Real).into());
    }
    let Some(items) = value.try_iter().ok().filter(|_| value.as_str().is_none() && depth < 2)
    else {
        return Ok(Value::None);
    };
    let items = items
        .take(limits::LISTED_CELLS.most as usize + 1)
        .map(|item| ours(&item, depth + 1))
        .collect::<Result<Vec<_>>>()?;
    limits::LISTED_CELLS.check(items.len())?;
    let whole = |item: &Value| {
        if let Value::Number(Number::Whole(part)) = item { Some(*part) } else { None }
    };
    Ok(match items.iter().map(whole).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[row, col]) => Value::Cell { numbers: [0, row, col], parts: 2 },
        Some(&[layer, row, col]) => Value::Cell { numbers: [layer, row, col], parts: 3 },
        _ => Value::List(Arc::new(items)),
    })
}
