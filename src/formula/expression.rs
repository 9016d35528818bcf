//! A formula that sees only the names read, such as `n + 1`, and so can be worked out before there is
//! a board.

use super::evaluation::{Bound, Surroundings, evaluate};
use super::parser::parse;
use super::syntax::Syntax;
use super::{Formula, Names, Provenance};
use crate::base::{Error, Result, quoted};
use crate::geometry::Shape;
use crate::text::{SpannedValue, Value, unknown};

/// An expression knows each name by its slot in the list that it was compiled with.
pub(crate) struct Expression {
    form: Shortcut,
    /// The slots whose change would change it, in order.
    sources: Vec<usize>,
}

enum Shortcut {
    /// A bare name, which is most expressions and needs no walk.
    Name(usize),
    Syntax(Syntax, Vec<UsedName>),
}

struct UsedName {
    name: String,
    slot: usize,
    /// Its value, if no case can change that.
    fixed: Option<Value>,
}

/// What is known of a case's board before it is laid.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outline {
    pub(crate) shape: Shape,
    /// If not, only its lattice, its origin and its wrapping are known.
    pub(crate) has_size: bool,
}

impl Expression {
    pub(crate) fn compile(code: &str, names: &Names) -> Result<Self> {
        Self::compile_before(code, names, usize::MAX)
    }

    /// It sees only the names that have their values before `slot` is read.
    pub(crate) fn compile_before(code: &str, names: &Names, slot: usize) -> Result<Self> {
        let bare = names.known_before(slot).rfind(|&own| names[own] == *code.trim());
        match bare.filter(|&own| !matches!(names.provenance(own), Provenance::Fixed(_))) {
            Some(own) => Ok(Self { form: Shortcut::Name(own), sources: names.sources(own) }),
            None => Self::of_syntax(parse(code)?, code, names, slot),
        }
    }

    /// A string is a formula, and a number, a flag or a list stands for itself.
    pub(crate) fn of_item(item: &SpannedValue, names: &Names) -> Result<Self> {
        let (syntax, code) = (Formula::parse(item)?.syntax, item.as_text());
        Self::of_syntax(syntax, code.unwrap_or(item.written()), names, usize::MAX)
            .map_err(|error| item.blame(error))
    }

    fn of_syntax(syntax: Syntax, code: &str, names: &Names, before: usize) -> Result<Self> {
        let mut used = Vec::new();
        for (part, name) in syntax.free_names() {
            let Some(slot) = names.known_before(before).rfind(|&slot| names[slot] == *name) else {
                let known = Vec::from_iter(names.known_before(before).map(|slot| &names[slot]));
                let error = if known.is_empty() {
                    Error::new(format!("expected a number, found {}", quoted(code))).help(
                        "a string here is a formula over the names of [let] and those read so far, \
                         and there are none",
                    )
                } else {
                    unknown("name", name, known)
                };
                return Err(part.mark(error));
            };
            let fixed = match names.provenance(slot) {
                Provenance::Fixed(value) => Some(value.clone()),
                Provenance::Read | Provenance::Derived(_) | Provenance::Looped => None,
            };
            used.push(UsedName { name: name.into(), slot, fixed });
        }
        if let Some(part) = syntax.part_of_board() {
            return Err(part.mark(no_board()));
        }
        let mut sources = Vec::from_iter(used.iter().flat_map(|used| names.sources(used.slot)));
        sources.sort_unstable();
        sources.dedup();
        Ok(Self { form: Shortcut::Syntax(syntax, used), sources })
    }

    /// The slots whose change would change it, in order.
    pub(crate) fn slots(&self) -> Vec<usize> {
        self.sources.clone()
    }

    #[inline]
    pub(crate) fn evaluate(
        &self,
        outline: &Outline,
        value: impl Fn(usize) -> Value,
    ) -> Result<Value> {
        match &self.form {
            Shortcut::Name(index) => Ok(value(*index)),
            Shortcut::Syntax(syntax, used) => {
                evaluate(syntax, &mut NamesRead { outline, used, value: &value, known: Vec::new() })
            }
        }
    }
}

fn no_board() -> Error {
    Error::new("this needs the board, which is not laid yet")
        .help("here a formula sees only the names read, and those of [let]")
}

struct NamesRead<'a> {
    outline: &'a Outline,
    used: &'a [UsedName],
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
        let used = self.used.iter().find(|used| used.name == name).ok_or_else(no_board)?;
        if let Some(value) = &used.fixed {
            return Ok(value.clone());
        }
        let index = used.slot;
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
