//! A formula as it was written: a tree, with the place of each part in the text.

use std::ops::Range;

pub(super) type Span = Range<usize>;

pub(super) struct Syntax {
    pub(super) form: Form,
    pub(super) span: Span,
    /// The levels in this tree, which bound the depth of every walk over it.
    pub(super) height: u32,
}

pub(super) struct Word {
    pub(super) text: String,
    pub(super) span: Span,
}

pub(super) enum Form {
    None,
    Number(i64),
    Text(String),
    Name(String),
    List(Vec<Syntax>),
    Call(Function, Vec<Syntax>),
    Attribute(Box<Syntax>, Word),
    Index(Box<[Syntax; 2]>),
    Filter(Box<Syntax>, Filter),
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Function {
    At,
    Cells,
    Distinct,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Filter {
    Abs,
    Min,
    Max,
    Length,
    Lower,
    Upper,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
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
            Self::List(all) | Self::Call(_, all) | Self::Compare(all, _) => all,
            Self::Attribute(one, _) | Self::Filter(one, _) | Self::IsNone(one) | Self::Not(one) => {
                std::slice::from_ref(one)
            }
            Self::Index(two) | Self::Arithmetic(_, two) | Self::And(two) | Self::Or(two) => &**two,
            Self::If(three) => &**three,
        }
    }
}

impl Syntax {
    /// Calls `visit` with this and every part of it.
    pub(super) fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        visit(self);
        self.form.children().iter().for_each(|child| child.walk(visit));
    }

    pub(super) fn name(&self) -> Option<&str> {
        if let Form::Name(name) = &self.form { Some(name) } else { None }
    }
}
