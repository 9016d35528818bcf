//! Text to syntax, by recursive descent, with Jinja's order of operators. From the loosest:
//! `if`, `or`, `and`, `not`, comparisons, `&`, `+ -`, `~`, `* / // %`, `**`, filters and `is`, a sign,
//! `.` and `[]`.

use super::syntax::{Borrowed, Comparator, Filter, Form, Function, Span, Syntax, Word};
use super::texts::LetterCase;
use super::tokens::{Token, tokens};
use crate::base::{Error, Result, limits, quoted};
use crate::text::{JinjaProgram, Operator, Value, unknown};

const FUNCTIONS: [(&str, Function); 6] = [
    ("at", Function::At),
    ("cells", Function::Cells),
    ("distinct", Function::Distinct),
    ("pieces", Function::Pieces),
    ("manhattan", Function::Manhattan),
    ("distance", Function::Distance),
];
const FILTERS: [(&str, Filter); 9] = [
    ("sum", Filter::Sum),
    ("any", Filter::Any),
    ("all", Filter::All),
    ("abs", Filter::Abs),
    ("min", Filter::Min),
    ("max", Filter::Max),
    ("length", Filter::Length),
    ("lower", Filter::InCase(LetterCase::Lower)),
    ("upper", Filter::InCase(LetterCase::Upper)),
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
const PRODUCTS: [(&str, Operator); 4] = [
    ("*", Operator::Multiply),
    ("/", Operator::Divide),
    ("//", Operator::FloorDivide),
    ("%", Operator::Remainder),
];
const KEYWORDS: [&str; 8] = ["for", "and", "or", "not", "in", "is", "if", "else"];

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

    fn is_at(&self, wanted: &str) -> bool {
        matches!(self.peek(), Token::Word(next) | Token::Sign(next) if *next == wanted)
    }

    /// Passes over the next token if it is this word or sign.
    fn take(&mut self, wanted: &str) -> bool {
        let is_next = self.is_at(wanted);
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
        let error = Error::new(format!("expected {what}, found {found}")).at(self.span());
        let help = "`==` compares; to change a variable, use the key `set`";
        if self.is_at("=") { error.help(help) } else { error }
    }

    fn word(&mut self, what: &str) -> Result<Word> {
        let &Token::Word(text) = self.peek() else { return Err(self.expected(what)) };
        let word = Word { text: text.into(), span: self.span() };
        self.next += 1;
        Ok(word)
    }

    /// The tree of `form`, which began at `start` and ends with the last token taken.
    fn tree(&self, start: usize, form: Form) -> Result<Syntax> {
        let syntax = Syntax::new(form, start..self.tokens[self.next - 1].1.end);
        limits::FORMULA_HEIGHT.check(syntax.height).map_err(|error| syntax.mark(error))?;
        Ok(syntax)
    }

    /// The tree of something that only templates have. In `code` its `parts` are `a0`, `a1` and so on.
    fn borrowed(&self, start: usize, name: Word, code: &str, parts: Vec<Syntax>) -> Result<Syntax> {
        let program = JinjaProgram::expression(code)
            .and_then(|program| program.check_calls().map(|()| program));
        let program = program.map_err(|error| error.at(name.span))?;
        let tests_presence = ["default", "d", "defined", "undefined"].contains(&&*name.text);
        let borrowed = Borrowed { program, name: name.text, tests_presence };
        self.tree(start, Form::Borrowed(Box::new(borrowed), parts))
    }

    /// The last token taken, as the name of what it stands for.
    fn last_sign(&self) -> Word {
        let span = self.tokens[self.next - 1].1.clone();
        Word { text: self.text[span.clone()].into(), span }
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
        let otherwise = if self.take("else") {
            self.nested(Self::conditional)?
        } else {
            self.tree(start, Form::None)?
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
        let (start, first) = (self.span().start, self.bits()?);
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
            operands.push(self.bits()?);
        }
    }

    fn bits(&mut self) -> Result<Syntax> {
        self.chain(&[("&", Operator::BitAnd)], Self::sum, Form::Arithmetic)
    }

    fn sum(&mut self) -> Result<Syntax> {
        self.chain(&SUMS, Self::concatenation, Form::Arithmetic)
    }

    fn concatenation(&mut self) -> Result<Syntax> {
        let (start, mut left) = (self.span().start, self.product()?);
        while self.take("~") {
            let (sign, right) = (self.last_sign(), self.product()?);
            left = self.borrowed(start, sign, "a0 ~ a1", vec![left, right])?;
        }
        Ok(left)
    }

    fn product(&mut self) -> Result<Syntax> {
        self.chain(&PRODUCTS, Self::power, Form::Arithmetic)
    }

    fn power(&mut self) -> Result<Syntax> {
        self.chain(&[("**", Operator::Power)], Self::filtered, Form::Arithmetic)
    }

    fn filtered(&mut self) -> Result<Syntax> {
        let (start, mut value) = (self.span().start, self.signed()?);
        loop {
            value = if self.take("|") {
                self.filter(start, value)?
            } else if self.take("is") {
                let is_negated = self.take("not");
                let test = self.test(start, value)?;
                if is_negated { self.tree(start, Form::Not(Box::new(test)))? } else { test }
            } else {
                return Ok(value);
            };
        }
    }

    fn filter(&mut self, start: usize, value: Syntax) -> Result<Syntax> {
        let (name, mut operands) = (self.word("a filter's name")?, vec![value]);
        let arguments = if self.take("(") { self.arguments(&mut operands)? } else { String::new() };
        let own = named("filter", &name, &FILTERS);
        if let (Ok(filter), "") = (&own, &*arguments) {
            return self.tree(start, Form::Filter(Box::new(operands.swap_remove(0)), *filter));
        }
        let code = format!("a0 | {}({arguments})", name.text);
        self.borrowed(start, name, &code, operands)
    }

    fn test(&mut self, start: usize, value: Syntax) -> Result<Syntax> {
        if self.take("none") || self.take("None") {
            return self.tree(start, Form::IsNone(Box::new(value)));
        }
        let advise = |error: Error| error.help("to compare two values, write `==`");
        let (name, mut operands) =
            (self.word("`none`, or another test").map_err(advise)?, vec![value]);
        let mut arguments =
            if self.take("(") { self.arguments(&mut operands)? } else { String::new() };
        // One argument needs no brackets, as in `n is divisibleby 3`.
        if arguments.is_empty() && self.is_at_value() {
            operands.push(self.nested(Self::accessed)?);
            arguments = "a1".into();
        }
        let code = format!("a0 is {}({arguments})", name.text);
        self.borrowed(start, name, &code, operands).map_err(advise)
    }

    /// Reads arguments up to their closing bracket, adds them to `operands`, and spells them as those.
    fn arguments(&mut self, operands: &mut Vec<Syntax>) -> Result<String> {
        let spelt = self.separated(")", |parser| {
            let is_named =
                matches!(parser.tokens.get(parser.next + 1), Some((Token::Sign("="), _)));
            let key = if is_named { parser.word("a name")?.text + "=" } else { String::new() };
            parser.next += usize::from(is_named);
            operands.push(parser.nested(Self::conditional)?);
            Ok(format!("{key}a{}", operands.len() - 1))
        })?;
        Ok(spelt.join(", "))
    }

    fn signed(&mut self) -> Result<Syntax> {
        let start = self.span().start;
        let Some(sign) = self.take_any(&[("-", -1), ("+", 1)]) else { return self.accessed() };
        let both =
            [self.tree(start, Form::Number(Value::whole(sign)))?, self.nested(Self::signed)?];
        self.tree(start, Form::Arithmetic(Operator::Multiply, Box::new(both)))
    }

    fn accessed(&mut self) -> Result<Syntax> {
        let (start, mut value) = (self.span().start, self.primary()?);
        loop {
            value = if self.take("[") {
                self.subscript(start, value)?
            } else if !self.take(".") {
                return Ok(value);
            } else if let Token::Number(_) = self.peek() {
                let index = self.primary()?;
                self.tree(start, Form::Index(Box::new([value, index])))?
            } else {
                let word = self.word("a name after the dot")?;
                self.tree(start, Form::Attribute(Box::new(value), word))?
            };
        }
    }

    /// An index or a slice, after its opening bracket.
    fn subscript(&mut self, start: usize, whole: Syntax) -> Result<Syntax> {
        let (mut operands, mut spelt) = (vec![whole], String::new());
        loop {
            if !self.is_at(":") && (spelt.is_empty() || !self.is_at("]")) {
                spelt += &format!("a{}", operands.len());
                operands.push(self.nested(Self::conditional)?);
            }
            if !self.take(":") {
                break;
            }
            spelt.push(':');
        }
        self.require("]")?;
        if spelt == "a1"
            && let Some(index) = operands.pop()
        {
            return self.tree(start, Form::Index(Box::new([operands.swap_remove(0), index])));
        }
        let name = Word { text: "[:]".into(), ..self.last_sign() };
        self.borrowed(start, name, &format!("a0[{spelt}]"), operands)
    }

    fn is_at_value(&self) -> bool {
        match self.peek() {
            Token::Word(word) => !KEYWORDS.contains(word),
            Token::Sign(sign) => ["(", "[", "{"].contains(sign),
            Token::End => false,
            Token::Number(_) | Token::Text(_) => true,
        }
    }

    fn primary(&mut self) -> Result<Syntax> {
        let (token, span) = self.tokens[self.next].clone();
        if !self.is_at_value() {
            return Err(self.expected("a value"));
        }
        self.next += 1;
        let form = match token {
            Token::Number(value) => Form::Number(value),
            Token::Text(text) => Form::Text(text),
            Token::Word("true" | "True") => Form::Number(Value::whole(1)),
            Token::Word("false" | "False") => Form::Number(Value::whole(0)),
            Token::Word("none" | "None") => Form::None,
            Token::Word("range") if self.take("(") => {
                let mut operands = Vec::new();
                let code = format!("range({})", self.arguments(&mut operands)?);
                let name = Word { text: "range".into(), span: span.clone() };
                return self.borrowed(span.start, name, &code, operands);
            }
            Token::Word(name) if self.take("(") => {
                let function = function(&Word { text: name.into(), span: span.clone() })?;
                Form::Call(function, self.items(")")?)
            }
            Token::Word(name) => Form::Name(name.into()),
            Token::Sign("(") => {
                let mut items = self.items(")")?;
                let has_comma = matches!(self.tokens[self.next - 2].0, Token::Sign(","));
                if items.len() == 1 && !has_comma {
                    return Ok(items.swap_remove(0));
                }
                Form::List(items)
            }
            Token::Sign("{") => return self.dictionary(span.start),
            Token::Sign(_) | Token::End => self.list()?,
        };
        self.tree(span.start, form)
    }

    /// A list or a comprehension, after its opening bracket.
    fn list(&mut self) -> Result<Form> {
        if self.take("]") {
            return Ok(Form::List(Vec::new()));
        }
        let first = self.nested(Self::conditional)?;
        if !self.take("for") {
            if !self.take(",") {
                return self.require("]").map(|()| Form::List(vec![first]));
            }
            return Ok(Form::List([first].into_iter().chain(self.items("]")?).collect()));
        }
        let variable = self.word("a name after `for`")?;
        let list = self.require("in").and_then(|()| self.nested(Self::or))?;
        let always = Syntax::new(Form::Number(Value::whole(1)), 0..0);
        let test = if self.take("if") { self.nested(Self::or)? } else { always };
        self.require("]")?;
        Ok(Form::Comprehension(variable, Box::new([list, test, first])))
    }

    fn dictionary(&mut self, start: usize) -> Result<Syntax> {
        let mut operands = Vec::new();
        let entries = self.separated("}", |parser| {
            operands.push(parser.nested(Self::conditional)?);
            operands.push(parser.require(":").and_then(|()| parser.nested(Self::conditional))?);
            Ok(format!("a{}:a{}", operands.len() - 2, operands.len() - 1))
        })?;
        let name = Word { text: "{}".into(), ..self.last_sign() };
        self.borrowed(start, name, &format!("{{{}}}", entries.join(",")), operands)
    }

    fn items(&mut self, close: &str) -> Result<Vec<Syntax>> {
        self.separated(close, |parser| parser.nested(Self::conditional))
    }

    /// Whatever `parse` reads, between commas, up to and including the bracket `close`.
    fn separated<T>(
        &mut self,
        close: &str,
        mut parse: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.take(close) {
            items.push(parse(self)?);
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
