//! A formula as it was written: a tree, with the place of each part in the text.

use std::ops::Range;

use super::texts::LetterCase;
use crate::base::Error;
use crate::text::{JinjaProgram, Operator, Value};

pub(super) type Span = Range<usize>;

pub(super) struct Syntax {
    pub(super) form: Form,
    pub(super) span: Span,
    /// The levels in this tree, which bound the depth of every walk over it.
    pub(super) height: u32,
    /// Whether some part of it is better evaluated than compiled, if the case has fixed it.
    pub(super) prefers_evaluation: bool,
}

pub(super) struct Word {
    pub(super) text: String,
    pub(super) span: Span,
}

pub(super) enum Form {
    None,
    Number(Value),
    Text(String),
    Name(String),
    List(Vec<Syntax>),
    Call(Function, Vec<Syntax>),
    Attribute(Box<Syntax>, Word),
    Index(Box<[Syntax; 2]>),
    Filter(Box<Syntax>, Filter),
    /// Its variable, and then the list, the test and the value for each item.
    Comprehension(Word, Box<[Syntax; 3]>),
    Borrowed(Box<Borrowed>, Vec<Syntax>),
    IsNone(Box<Syntax>),
    Not(Box<Syntax>),
    Arithmetic(Operator, Box<[Syntax; 2]>),
    /// A chain such as `a < b <= c`, with one comparison between each two.
    Compare(Vec<Syntax>, Vec<Comparator>),
    And(Box<[Syntax; 2]>),
    Or(Box<[Syntax; 2]>),
    /// The test, the value if it holds, and the value if not.
    If(Box<[Syntax; 3]>),
}

/// What templates have, and formulas use for fixed values only: a slice, `range`, a filter and the like.
pub(super) struct Borrowed {
    /// An expression whose names are the operands.
    pub(super) program: JinjaProgram,
    /// As an error calls it.
    pub(super) name: String,
    /// Whether it may be given an item that a list does not have, as `default` may.
    pub(super) tests_presence: bool,
}

impl Word {
    pub(super) const AXES: [&str; 3] = ["layer", "row", "col"];

    /// Whether, as an attribute of a cell, it needs the board.
    pub(super) fn is_of_board(&self) -> bool {
        ["rank", "file", "symbol", "open", "value", "piece"].contains(&&*self.text)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Function {
    At,
    Cells,
    Distinct,
    Pieces,
    Manhattan,
    Distance,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Filter {
    Abs,
    Min,
    Max,
    Length,
    InCase(LetterCase),
    Sum,
    Any,
    All,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Comparator {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}

impl Form {
    pub(super) fn children(&self) -> &[Syntax] {
        match self {
            Self::None | Self::Number(_) | Self::Text(_) | Self::Name(_) => &[],
            Self::List(all)
            | Self::Borrowed(_, all)
            | Self::Call(_, all)
            | Self::Compare(all, _) => all,
            Self::Attribute(one, _) | Self::Filter(one, _) | Self::IsNone(one) | Self::Not(one) => {
                std::slice::from_ref(one)
            }
            Self::Index(two) | Self::Arithmetic(_, two) | Self::And(two) | Self::Or(two) => &**two,
            Self::If(three) | Self::Comprehension(_, three) => &**three,
        }
    }
}

impl Syntax {
    pub(super) fn new(form: Form, span: Span) -> Self {
        let children = form.children();
        let height = 1 + children.iter().map(|child| child.height).max().unwrap_or(0);
        let prefers_evaluation = children.iter().any(|child| child.prefers_evaluation)
            || matches!(
                form,
                Form::Filter(..)
                    | Form::Comprehension(..)
                    | Form::Borrowed(..)
                    | Form::Arithmetic(Operator::Divide | Operator::Power, _)
            );
        Self { form, span, height, prefers_evaluation }
    }

    /// Underlines it in `error`, unless that underlines a part of it already.
    pub(super) fn mark(&self, error: Error) -> Error {
        if self.span.is_empty() { error } else { error.or_at(self.span.clone()) }
    }

    /// The names in it that no comprehension of its own gives a value, each with its place.
    pub(super) fn free_names(&self) -> Vec<(&Self, &str)> {
        let mut names = Vec::from_iter(self.name().map(|name| (self, name)));
        for (place, child) in self.form.children().iter().enumerate() {
            let bound = match &self.form {
                Form::Comprehension(variable, _) if place > 0 => Some(&*variable.text),
                _ => None,
            };
            names.extend(child.free_names().into_iter().filter(|&(_, name)| Some(name) != bound));
        }
        names
    }

    /// The first call or attribute in it that needs the board.
    pub(super) fn part_of_board(&self) -> Option<&Self> {
        let is_own = matches!(&self.form, Form::Attribute(_, word) if word.is_of_board())
            || matches!(self.form, Form::Call(..));
        if is_own { Some(self) } else { self.form.children().iter().find_map(Self::part_of_board) }
    }

    /// Whether its value may change as pieces move.
    pub(super) fn reads_position(&self) -> bool {
        matches!(&self.form, Form::Attribute(_, word) if ["piece", "open"].contains(&&*word.text))
            || matches!(self.form, Form::Call(Function::Pieces, _))
            || self.form.children().iter().any(Self::reads_position)
    }

    /// Calls `visit` with this and every part of it.
    pub(super) fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        visit(self);
        self.form.children().iter().for_each(|child| child.walk(visit));
    }

    pub(super) fn name(&self) -> Option<&str> {
        if let Form::Name(name) = &self.form { Some(name) } else { None }
    }
}
