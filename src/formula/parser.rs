//! Text to syntax, by recursive descent, with Jinja's order of operators. From the loosest:
//! `if`, `or`, `and`, `not`, comparisons, `+ -`, `* // %`, filters and `is`, a sign, `.` and `[]`.

use super::syntax::{Comparator, Filter, Form, Function, Operator, Span, Syntax, Word};
use super::tokens::{Token, tokens};
use crate::base::error::{Error, Result, quoted};
use crate::base::limits;
use crate::text::unknown;

const FUNCTIONS: [(&str, Function); 3] =
    [("at", Function::At), ("cells", Function::Cells), ("distinct", Function::Distinct)];
const FILTERS: [(&str, Filter); 6] = [
    ("abs", Filter::Abs),
    ("min", Filter::Min),
    ("max", Filter::Max),
    ("length", Filter::Length),
    ("lower", Filter::Lower),
    ("upper", Filter::Upper),
];
const COMPARISONS: [(&str, Comparator); 7] = [
    ("==", Comparator::Equal),
    ("!=", Comparator::Unequal),
    ("<", Comparator::Less),
    ("<=", Comparator::AtMost),
    (">", Comparator::Greater),
    (">=", Comparator::AtLeast),
    ("in", Comparator::In),
];
const SUMS: [(&str, Operator); 2] = [("+", Operator::Add), ("-", Operator::Subtract)];
const PRODUCTS: [(&str, Operator); 3] =
    [("*", Operator::Multiply), ("//", Operator::Divide), ("%", Operator::Remainder)];
const KEYWORDS: [&str; 7] = ["and", "or", "not", "in", "is", "if", "else"];

pub(super) fn parse(text: &str) -> Result<Syntax> {
    limits::FORMULA_BYTES.check(text.len())?;
    let mut parser = Parser { text, tokens: tokens(text)?, next: 0, depth: 0 };
    let syntax = parser.conditional()?;
    match parser.peek() {
        Token::End => Ok(syntax),
        _ => Err(parser.expected("an operator, or the end of the formula")),
    }
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(Token<'a>, Span)>,
    next: usize,
    /// How many brackets and prefixes are open.
    depth: u32,
}

fn named<T: Copy>(what: &str, word: &Word, known: &[(&str, T)]) -> Result<T> {
    let found = known.iter().find(|(name, _)| *name == word.text);
    found.map(|&(_, entry)| entry).ok_or_else(|| {
        unknown(what, &word.text, known.iter().map(|&(name, _)| name)).at(word.span.clone())
    })
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &Token<'a> {
        &self.tokens[self.next].0
    }

    fn span(&self) -> Span {
        self.tokens[self.next].1.clone()
    }

    /// Passes over the next token if it is this word or sign.
    fn take(&mut self, wanted: &str) -> bool {
        let is_next =
            matches!(self.peek(), Token::Word(next) | Token::Sign(next) if *next == wanted);
        self.next += usize::from(is_next);
        is_next
    }

    fn take_any<T: Copy>(&mut self, options: &[(&str, T)]) -> Option<T> {
        options.iter().find(|(sign, _)| self.take(sign)).map(|&(_, option)| option)
    }

    fn require(&mut self, wanted: &str) -> Result<()> {
        if self.take(wanted) { Ok(()) } else { Err(self.expected(&quoted(wanted))) }
    }

    fn expected(&self, what: &str) -> Error {
        let found = match self.peek() {
            Token::End => "the end of the formula".into(),
            _ => quoted(&self.text[self.span()]),
        };
        Error::new(format!("expected {what}, found {found}")).at(self.span())
    }

    fn word(&mut self, what: &str) -> Result<Word> {
        let &Token::Word(text) = self.peek() else { return Err(self.expected(what)) };
        let word = Word { text: text.into(), span: self.span() };
        self.next += 1;
        Ok(word)
    }

    /// The tree of `form`, which began at `start` and ends with the last token taken.
    fn tree(&self, start: usize, form: Form) -> Result<Syntax> {
        let height = 1 + form.children().iter().map(|child| child.height).max().unwrap_or(0);
        let span = start..self.tokens[self.next - 1].1.end;
        limits::FORMULA_HEIGHT.check(height).map_err(|error| error.at(span.clone()))?;
        Ok(Syntax { form, span, height })
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Result<Syntax>) -> Result<Syntax> {
        self.depth += 1;
        limits::FORMULA_DEPTH.check(self.depth).map_err(|error| error.at(self.span()))?;
        let syntax = parse(self);
        self.depth -= 1;
        syntax
    }

    fn conditional(&mut self) -> Result<Syntax> {
        let (start, value) = (self.span().start, self.or()?);
        if !self.take("if") {
            return Ok(value);
        }
        let test = self.or()?;
        let otherwise = match self.take("else") {
            true => self.nested(Self::conditional)?,
            false => self.tree(start, Form::None)?,
        };
        self.tree(start, Form::If(Box::new([test, value, otherwise])))
    }

    /// Operands joined from the left by any of `signs`.
    fn chain<T: Copy>(
        &mut self,
        signs: &[(&str, T)],
        operand: fn(&mut Self) -> Result<Syntax>,
        join: fn(T, Box<[Syntax; 2]>) -> Form,
    ) -> Result<Syntax> {
        let (start, mut left) = (self.span().start, operand(self)?);
        while let Some(sign) = self.take_any(signs) {
            let both = Box::new([left, operand(self)?]);
            left = self.tree(start, join(sign, both))?;
        }
        Ok(left)
    }

    fn or(&mut self) -> Result<Syntax> {
        self.chain(&[("or", ())], Self::and, |(), both| Form::Or(both))
    }

    fn and(&mut self) -> Result<Syntax> {
        self.chain(&[("and", ())], Self::not, |(), both| Form::And(both))
    }

    fn not(&mut self) -> Result<Syntax> {
        let start = self.span().start;
        if !self.take("not") {
            return self.comparison();
        }
        let operand = self.nested(Self::not)?;
        self.tree(start, Form::Not(Box::new(operand)))
    }

    fn comparison(&mut self) -> Result<Syntax> {
        let (start, first) = (self.span().start, self.sum()?);
        let (mut operands, mut comparisons) = (vec![first], Vec::new());
        loop {
            if self.take("not") {
                self.require("in")?;
                comparisons.push(Comparator::NotIn);
            } else if let Some(comparison) = self.take_any(&COMPARISONS) {
                comparisons.push(comparison);
            } else if comparisons.is_empty() {
                return Ok(operands.swap_remove(0));
            } else {
                return self.tree(start, Form::Compare(operands, comparisons));
            }
            operands.push(self.sum()?);
        }
    }

    fn sum(&mut self) -> Result<Syntax> {
        self.chain(&SUMS, Self::product, Form::Arithmetic)
    }

    fn product(&mut self) -> Result<Syntax> {
        self.chain(&PRODUCTS, Self::filtered, Form::Arithmetic)
    }

    fn filtered(&mut self) -> Result<Syntax> {
        let (start, mut value) = (self.span().start, self.signed()?);
        loop {
            value = if self.take("|") {
                let filter = named("filter", &self.word("a filter's name")?, &FILTERS)?;
                self.tree(start, Form::Filter(Box::new(value), filter))?
            } else if self.take("is") {
                let is_negated = self.take("not");
                if !self.take("none") && !self.take("None") {
                    return Err(self.expected("`none`").help("to compare two values, write `==`"));
                }
                let test = self.tree(start, Form::IsNone(Box::new(value)))?;
                if is_negated { self.tree(start, Form::Not(Box::new(test)))? } else { test }
            } else {
                return Ok(value);
            };
        }
    }

    fn signed(&mut self) -> Result<Syntax> {
        let start = self.span().start;
        let Some(sign) = self.take_any(&[("-", -1), ("+", 1)]) else { return self.accessed() };
        let both = [self.tree(start, Form::Number(sign))?, self.nested(Self::signed)?];
        self.tree(start, Form::Arithmetic(Operator::Multiply, Box::new(both)))
    }

    fn accessed(&mut self) -> Result<Syntax> {
        let (start, mut value) = (self.span().start, self.primary()?);
        loop {
            let form = if self.take(".") {
                Form::Attribute(Box::new(value), self.word("a name after the dot")?)
            } else if self.take("[") {
                let index = self.nested(Self::conditional)?;
                self.require("]")?;
                Form::Index(Box::new([value, index]))
            } else {
                return Ok(value);
            };
            value = self.tree(start, form)?;
        }
    }

    fn primary(&mut self) -> Result<Syntax> {
        let (token, span) = self.tokens[self.next].clone();
        let begins_value = match token {
            Token::Word(word) => !KEYWORDS.contains(&word),
            Token::Sign(sign) => ["(", "["].contains(&sign),
            Token::End => false,
            Token::Number(_) | Token::Text(_) => true,
        };
        if !begins_value {
            return Err(self.expected("a value"));
        }
        self.next += 1;
        let form = match token {
            Token::Number(value) => Form::Number(value),
            Token::Text(text) => Form::Text(text),
            Token::Word("true" | "True") => Form::Number(1),
            Token::Word("false" | "False") => Form::Number(0),
            Token::Word("none" | "None") => Form::None,
            Token::Word(name) if self.take("(") => {
                let function = function(&Word { text: name.into(), span: span.clone() })?;
                Form::Call(function, self.items(")")?)
            }
            Token::Word(name) => Form::Name(name.into()),
            Token::Sign("(") => {
                let mut items = self.items(")")?;
                let has_comma = self.tokens[self.next - 2].0 == Token::Sign(",");
                if items.len() == 1 && !has_comma {
                    return Ok(items.swap_remove(0));
                }
                Form::List(items)
            }
            _ => Form::List(self.items("]")?),
        };
        self.tree(span.start, form)
    }

    /// Values between commas, up to and including the bracket `close`.
    fn items(&mut self, close: &str) -> Result<Vec<Syntax>> {
        let mut items = Vec::new();
        while !self.take(close) {
            items.push(self.nested(Self::conditional)?);
            if !self.take(",") {
                return self.require(close).map(|()| items);
            }
        }
        Ok(items)
    }
}

fn function(word: &Word) -> Result<Function> {
    named("function", word, &FUNCTIONS).map_err(|error| match word.text.as_str() {
        name @ ("min" | "max") => error.help(format!("it is a filter: write `[a, b] | {name}`")),
        "len" => error.help("it is a filter: write `(...) | length`"),
        name if named("filter", word, &FILTERS).is_ok() => {
            error.help(format!("it is a filter: write `(...) | {name}`"))
        }
        _ => error,
    })
}
