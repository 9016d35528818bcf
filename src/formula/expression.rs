//! A formula that sees only the names read, such as `n + 1`, and so can be worked out before there is
//! a board.

use super::evaluation::{Bound, Surroundings, evaluate};
use super::parser::parse;
use super::syntax::Syntax;
use crate::base::{Error, Result, quoted};
use crate::geometry::Shape;
use crate::text::{Value, unknown};

/// An expression knows each name by its index in the list that it was compiled with.
pub(crate) struct Expression(Shortcut);

enum Shortcut {
    /// A bare name, which is most expressions and needs no walk.
    Name(usize),
    Syntax(Syntax, Vec<(String, usize)>),
}

/// What is known of a case's board before it is laid.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outline {
    pub(crate) shape: Shape,
    /// If not, only its lattice, its origin and its wrapping are known.
    pub(crate) has_size: bool,
}

impl Expression {
    pub(crate) fn compile(code: &str, names: &[String]) -> Result<Self> {
        let index = |name: &str| names.iter().rposition(|known| known == name);
        if let Some(index) = index(code.trim()) {
            return Ok(Self(Shortcut::Name(index)));
        }
        let (syntax, mut used) = (parse(code)?, Vec::new());
        for (part, name) in syntax.free_names() {
            let Some(index) = index(name) else {
                let error = if names.is_empty() {
                    Error::new(format!("expected a number, found {}", quoted(code))).help(
                        "a string here is a formula over the names read so far, and there are none",
                    )
                } else {
                    unknown("name", name, names.iter().map(String::as_str))
                };
                return Err(part.mark(error));
            };
            used.push((name.to_owned(), index));
        }
        match syntax.part_of_board() {
            Some(part) => Err(part.mark(no_board())),
            None => Ok(Self(Shortcut::Syntax(syntax, used))),
        }
    }

    /// The indices of the names it mentions.
    pub(crate) fn names(&self) -> Vec<usize> {
        match &self.0 {
            Shortcut::Name(index) => vec![*index],
            Shortcut::Syntax(_, used) => used.iter().map(|&(_, index)| index).collect(),
        }
    }

    #[inline]
    pub(crate) fn evaluate(
        &self,
        outline: &Outline,
        value: impl Fn(usize) -> Value,
    ) -> Result<Value> {
        match &self.0 {
            Shortcut::Name(index) => Ok(value(*index)),
            Shortcut::Syntax(syntax, used) => {
                evaluate(syntax, &mut NamesRead { outline, used, value: &value, known: Vec::new() })
            }
        }
    }
}

fn no_board() -> Error {
    Error::new("this needs the board, which is not laid yet")
        .help("here a formula sees only the names read")
}

struct NamesRead<'a> {
    outline: &'a Outline,
    used: &'a [(String, usize)],
    value: &'a dyn Fn(usize) -> Value,
    /// The lists that have been fetched, which a comprehension may ask for again and again.
    known: Vec<(usize, Value)>,
}

impl Surroundings for NamesRead<'_> {
    fn shape(&self) -> Result<Shape> {
        let Outline { shape, has_size } = *self.outline;
        if shape.wraps() && !has_size { Err(no_board()) } else { Ok(shape) }
    }

    fn look_up(&mut self, syntax: &Syntax, _: &Bound) -> Result<Value> {
        let name = syntax.name().ok_or_else(no_board)?;
        let &(_, index) = self.used.iter().find(|(own, _)| own == name).ok_or_else(no_board)?;
        if let Some((_, value)) = self.known.iter().find(|(own, _)| *own == index) {
            return Ok(value.clone());
        }
        let value = (self.value)(index);
        if matches!(value, Value::List(_)) {
            self.known.push((index, value.clone()));
        }
        Ok(value)
    }
}
