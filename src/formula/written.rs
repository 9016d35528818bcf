//! A formula of a config: parsed once, and compiled for each case.

use super::Names;
use super::parser::parse;
use super::syntax::{Form, Function, Syntax};
use crate::base::{Decimal, Error, Result};
use crate::text::{Kind, Operator, SpannedValue, Value};

/// The names that the engine gives a meaning to.
pub(crate) const BUILT_IN: [&str; 12] = [
    "here", "there", "move", "length", "facing", "turn", "up", "down", "left", "right", "at",
    "cells",
];

pub(crate) struct Formula {
    pub(crate) item: SpannedValue,
    pub(super) syntax: Syntax,
}

/// A name in a formula, and the attribute that follows it, if any.
pub(crate) type Mention<'a> = (&'a str, Option<&'a str>);

impl Formula {
    /// A TOML number, flag or list stands for itself.
    pub(crate) fn parse(item: &SpannedValue) -> Result<Self> {
        Ok(Self { item: item.clone(), syntax: syntax_of(item).map_err(|error| item.blame(error))? })
    }

    pub(crate) fn mentions(&self) -> Vec<Mention<'_>> {
        let mut attributes = Vec::new();
        self.each_form(|form| {
            if let Form::Attribute(of, word) = form {
                attributes.push((&**of, &*word.text));
            }
        });
        let attribute =
            |part| attributes.iter().find(|(of, _)| std::ptr::eq(*of, part)).map(|&(_, word)| word);
        self.syntax.free_names().into_iter().map(|(part, name)| (name, attribute(part))).collect()
    }

    /// Whether it can be worked out from names that pass `is_known`, with no board and no move.
    pub(crate) fn needs_only(&self, is_known: impl Fn(&str) -> bool) -> bool {
        self.syntax.part_of_board().is_none()
            && self.syntax.free_names().iter().all(|(_, name)| is_known(name))
    }

    /// About how many decimal places its value may have, given those of a `.value` and of each name.
    pub(crate) fn places(&self, of_values: u32, of_name: &dyn Fn(&str) -> u32) -> u32 {
        places(&self.syntax, of_values, of_name)
    }

    pub(crate) fn mentions_name(&self, name: &str) -> bool {
        self.mentions().iter().any(|(mentioned, _)| *mentioned == name)
    }

    /// The slots of those of `names` whose change would change it.
    pub(crate) fn slots(&self, names: &Names) -> Vec<usize> {
        let mentioned = self.mentions().into_iter().filter_map(|(name, _)| names.slot(name));
        mentioned.flat_map(|slot| names.sources(slot)).collect()
    }

    fn each_form<'a>(&'a self, mut visit: impl FnMut(&'a Form)) {
        self.syntax.walk(&mut |part| visit(&part.form));
    }

    fn has_form(&self, test: impl Fn(&Form) -> bool) -> bool {
        let mut found = false;
        self.each_form(|form| found |= test(form));
        found
    }

    /// Whether it reads this attribute of anything, as `there.value` does.
    pub(crate) fn reads_attribute(&self, name: &str) -> bool {
        self.has_form(|form| matches!(form, Form::Attribute(_, word) if word.text == name))
    }

    /// Whether it can tell pieces apart by their symbols.
    pub(crate) fn reads_piece_symbols(&self) -> bool {
        self.reads_attribute("piece")
            || self
                .has_form(|it| matches!(it, Form::Call(Function::Pieces, all) if !all.is_empty()))
    }

    /// Whether it looks something up in `name`, as `fire[there]` does.
    pub(crate) fn indexes(&self, name: &str) -> bool {
        self.has_form(|form| matches!(form, Form::Index(both) if both[0].name() == Some(name)))
    }

    /// Whether it calls `cells` or `at`.
    pub(crate) fn finds_cells(&self) -> bool {
        self.has_form(|form| matches!(form, Form::Call(Function::Cells | Function::At, _)))
    }

    pub(crate) fn calls_distinct(&self) -> bool {
        self.distinct_values().next().is_some()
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

    /// The strings that are written in it.
    pub(crate) fn strings(&self) -> Vec<String> {
        let mut strings = Vec::new();
        self.each_form(|form| {
            if let Form::Text(text) = form {
                strings.push(text.clone());
            }
        });
        strings
    }

    /// The strings and the numbers that are written in it.
    pub(crate) fn literals(&self) -> Vec<String> {
        let mut literals = Vec::new();
        self.each_form(|form| match form {
            Form::Text(text) => literals.insert(0, text.clone()),
            Form::Number(number) => literals.push(number.spelt()),
            _ => {}
        });
        literals
    }

    /// The parts that `and` joins at its top, in order.
    pub(crate) fn conjuncts(self) -> Vec<Self> {
        let Form::And(both) = self.syntax.form else { return vec![self] };
        let part = |syntax| Self { item: self.item.clone(), syntax };
        both.map(part).into_iter().flat_map(Self::conjuncts).collect()
    }

    /// Its own part of its string.
    pub(crate) fn text(&self) -> &str {
        &self.item.as_text().unwrap_or("")[self.syntax.span.clone()]
    }

    /// Points `error` at the formula, which may be only a part of its string.
    pub(crate) fn blame(&self, error: Error) -> Error {
        self.item.blame(self.syntax.mark(error))
    }

    /// The formula on one line, for people.
    pub(crate) fn spelt(&self) -> String {
        spell(&self.item)
    }
}

fn places(syntax: &Syntax, of_values: u32, of_name: &dyn Fn(&str) -> u32) -> u32 {
    /// A divisor that the case decides is taken to be like 8, which gives three places.
    const OF_UNKNOWN_DIVISOR: u32 = 3;
    let written =
        |part: &Syntax| if let Form::Number(number) = &part.form { number.decimal() } else { None };
    let of_part = |part| places(part, of_values, of_name);
    let each = syntax.form.children().iter().map(of_part);
    match &syntax.form {
        Form::Number(_) => written(syntax).map_or(0, |number| number.places),
        Form::Name(name) => of_name(name),
        Form::Attribute(_, word) if word.text == "value" => of_values,
        Form::Compare(..) | Form::Not(_) | Form::Arithmetic(Operator::FloorDivide, _) => 0,
        Form::Arithmetic(Operator::Multiply, _) => each.fold(0, u32::saturating_add),
        Form::Arithmetic(Operator::Divide, both) => {
            let inverse =
                written(&both[1]).and_then(|divisor| Decimal::new(1, 0).divided_by(divisor));
            of_part(&both[0])
                .saturating_add(inverse.map_or(OF_UNKNOWN_DIVISOR, |inverse| inverse.places))
        }
        Form::Arithmetic(Operator::Power, both) => of_part(&both[0])
            .saturating_mul(written(&both[1]).map_or(1, |times| times.digits as u32)),
        _ => each.max().unwrap_or(0),
    }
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
        Kind::Number(number) => Form::Number(Value::Number(*number)),
        Kind::Flag(flag) => Form::Number(Value::whole(u8::from(*flag))),
        Kind::List(items) => {
            let each = items.iter().map(|item| syntax_of(item).map_err(|error| item.blame(error)));
            Form::List(each.collect::<Result<_>>()?)
        }
        Kind::Table(_) => return Err(item.expected("a formula")),
    };
    Ok(Syntax::new(form, 0..0))
}
