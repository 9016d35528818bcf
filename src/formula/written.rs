//! A formula of a config: parsed once, and compiled for each case.

use super::parser::parse;
use super::syntax::{Form, Function, Syntax};
use crate::base::cost::Number;
use crate::base::error::{Error, Result};
use crate::text::{Expression, Kind, SpannedValue};

/// The names that the engine gives a meaning to.
pub(crate) const BUILT_IN: [&str; 12] = [
    "here", "there", "move", "length", "facing", "turn", "up", "down", "left", "right", "at",
    "cells",
];

pub(crate) struct Formula {
    pub(crate) item: SpannedValue,
    pub(super) body: Parsed,
}

pub(super) enum Parsed {
    Syntax(Syntax),
    /// A string that mentions only names read may use all that an expression has.
    Expression(Expression),
}

/// A name in a formula, and the attribute that follows it, if any.
pub(crate) type Mention<'a> = (&'a str, Option<&'a str>);

impl Formula {
    /// `names` are the names read. A TOML number, flag or list stands for itself.
    pub(crate) fn parse(item: &SpannedValue, names: &[String]) -> Result<Self> {
        let body = match (syntax_of(item), item.as_text()) {
            (Ok(syntax), _) => Parsed::Syntax(syntax),
            (Err(error), text) => {
                let expression = text.and_then(|text| Expression::compile(text, names).ok());
                Parsed::Expression(expression.ok_or_else(|| item.blame(error))?)
            }
        };
        Ok(Self { item: item.clone(), body })
    }

    pub(crate) fn mentions(&self) -> Vec<Mention<'_>> {
        let mut mentions = Vec::new();
        self.each_form(|form| match form {
            Form::Name(name) => mentions.push((name.as_str(), None)),
            Form::Attribute(of, word) => {
                mentions.extend(of.name().map(|of| (of, Some(&*word.text))))
            }
            _ => {}
        });
        mentions
    }

    pub(crate) fn mentions_name(&self, name: &str) -> bool {
        self.mentions().iter().any(|(mentioned, _)| *mentioned == name)
    }

    /// The indices of those of `names` that it mentions.
    pub(crate) fn slots(&self, names: &[String]) -> Vec<usize> {
        let slot = |(name, _): Mention| names.iter().rposition(|known| known == name);
        match &self.body {
            Parsed::Syntax(_) => self.mentions().into_iter().filter_map(slot).collect(),
            Parsed::Expression(expression) => expression.names(),
        }
    }

    fn each_form<'a>(&'a self, mut visit: impl FnMut(&'a Form)) {
        if let Parsed::Syntax(syntax) = &self.body {
            syntax.walk(&mut |part| visit(&part.form));
        }
    }

    fn calls(&self, function: Function) -> bool {
        let mut found = false;
        self.each_form(|form| found |= matches!(form, Form::Call(own, _) if *own == function));
        found
    }

    /// Whether it reads this attribute of anything, as `there.value` does.
    pub(crate) fn reads_attribute(&self, name: &str) -> bool {
        let mut found = false;
        self.each_form(|form| {
            found |= matches!(form, Form::Attribute(_, word) if word.text == name)
        });
        found
    }

    /// Whether it looks something up in `name`, as `fire[there]` does.
    pub(crate) fn indexes(&self, name: &str) -> bool {
        let mut found = false;
        self.each_form(|form| {
            found |= matches!(form, Form::Index(both) if both[0].name() == Some(name))
        });
        found
    }

    /// Whether it calls `cells` or `at`.
    pub(crate) fn finds_cells(&self) -> bool {
        self.calls(Function::Cells) || self.calls(Function::At)
    }

    pub(crate) fn calls_distinct(&self) -> bool {
        self.calls(Function::Distinct)
    }

    /// What is given to `distinct`.
    pub(super) fn distinct_values(&self) -> impl Iterator<Item = &Syntax> {
        let mut all = Vec::new();
        self.each_form(|form| {
            if let Form::Call(Function::Distinct, values) = form {
                all.extend(values);
            }
        });
        all.into_iter()
    }

    /// Whether `name`, by itself, is given to `distinct`.
    pub(crate) fn wants_distinct(&self, name: &str) -> bool {
        self.distinct_values().any(|value| value.name() == Some(name))
    }

    /// The strings and the numbers that are written in it.
    pub(crate) fn literals(&self) -> Vec<String> {
        let mut literals = Vec::new();
        self.each_form(|form| match form {
            Form::Text(text) => literals.insert(0, text.clone()),
            Form::Number(number) => literals.push(number.to_string()),
            _ => {}
        });
        literals
    }

    /// The parts that `and` joins at its top, in order.
    pub(crate) fn conjuncts(self) -> Vec<Self> {
        let Parsed::Syntax(Syntax { form: Form::And(both), .. }) = self.body else {
            return vec![self];
        };
        let part = |syntax| Self { item: self.item.clone(), body: Parsed::Syntax(syntax) };
        both.map(part).into_iter().flat_map(Self::conjuncts).collect()
    }

    /// Its own part of its string.
    pub(crate) fn text(&self) -> &str {
        let whole = self.item.as_text().unwrap_or("");
        if let Parsed::Syntax(syntax) = &self.body { &whole[syntax.span.clone()] } else { whole }
    }

    /// Points `error` at the formula, which may be only a part of its string.
    pub(crate) fn blame(&self, error: Error) -> Error {
        self.item.blame(match &self.body {
            Parsed::Syntax(syntax) if !syntax.span.is_empty() => error.at(syntax.span.clone()),
            _ => error,
        })
    }

    /// The symbols, if this is just `cells` of some.
    pub(crate) fn symbols(&self) -> Option<Vec<&str>> {
        match &self.body {
            Parsed::Syntax(Syntax { form: Form::Call(Function::Cells, symbols), .. }) => {
                strings(symbols)
            }
            _ => None,
        }
    }

    /// The formula on one line, for people.
    pub(crate) fn spelt(&self) -> String {
        spell(&self.item)
    }
}

/// The strings that `parts` are, if there are some and they all are.
pub(super) fn strings(parts: &[Syntax]) -> Option<Vec<&str>> {
    let each = parts.iter().map(|part| match &part.form {
        Form::Text(text) => Some(text.as_str()),
        _ => None,
    });
    each.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
}

fn spell(item: &SpannedValue) -> String {
    match &item.kind {
        Kind::Text(text) => text.split_whitespace().collect::<Vec<_>>().join(" "),
        Kind::Number(number) => number.to_string(),
        Kind::Flag(flag) => flag.to_string(),
        _ => format!("[{}]", item.items().iter().map(spell).collect::<Vec<_>>().join(", ")),
    }
}

fn syntax_of(item: &SpannedValue) -> Result<Syntax> {
    let form = match &item.kind {
        Kind::Text(text) => return parse(text),
        Kind::Number(Number::Whole(number)) => Form::Number(*number),
        Kind::Flag(flag) => Form::Number((*flag).into()),
        Kind::List(items) => {
            let each = items.iter().map(|item| syntax_of(item).map_err(|error| item.blame(error)));
            Form::List(each.collect::<Result<_>>()?)
        }
        Kind::Number(_) => return Err(item.error("expected a whole number")),
        Kind::Table(_) => return Err(item.expected("a formula")),
    };
    Ok(Syntax { form, span: 0..0, height: 1 })
}
