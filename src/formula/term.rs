//! The values of formulas while they are compiled: a type, and the operands that make one up.

use std::rc::Rc;
use std::sync::Arc;

use super::{Code, Fault, Operand, Operation, Scaled, TableOfValues};
use crate::base::{Error, Result};

#[derive(Clone)]
pub(crate) struct Term {
    pub(super) kind: TermKind,
    /// False if it is `none`. The operands of `kind` then mean nothing.
    pub(super) is_present: Operand,
    /// True if it is `none` to a test for that, though it has a value for every other use.
    pub(super) is_assumed: Operand,
}

#[derive(Clone)]
pub(super) enum TermKind {
    /// The word `none`, which has no other type.
    None,
    Number(Operand),
    /// It has at least one place.
    Decimal(Scaled),
    Text(Operand),
    Cell(CellTerm),
    /// Layers, rows and columns.
    Offset([Operand; 3]),
    List(ListTerm),
    /// A bit for each member.
    Set(Operand, Arc<Members>),
}

/// A cell in each of its forms. Only those that are used are ever worked out.
#[derive(Clone, Copy)]
pub(super) struct CellTerm {
    /// The layer, row and column, from 0.
    pub(super) parts: [Operand; 3],
    pub(super) node: Operand,
    pub(super) tile: Operand,
    pub(super) is_surely_on_board: bool,
}

/// A run of `items`. Which run may depend on the inputs, as for one row of a list of rows.
#[derive(Clone)]
pub(super) struct ListTerm {
    pub(super) items: Rc<[Term]>,
    pub(super) start: Operand,
    pub(super) len: Operand,
    /// If there is one, it says which of all the `items` are in the list, in place of a run.
    pub(super) mask: Option<Rc<[Operand]>>,
    /// Stands for an item, so that a list that a case leaves empty still has a type.
    pub(super) sample: Option<Rc<Term>>,
}

/// What a set is drawn from: the codes of symbols, or nodes.
pub(crate) struct Members {
    pub(super) keys: Vec<i64>,
    pub(super) are_cells: bool,
    /// From each key to its bit.
    pub(super) bits: TableOfValues,
}

impl From<TermKind> for Term {
    fn from(kind: TermKind) -> Self {
        let is_present = Operand::Known((!matches!(kind, TermKind::None)).into());
        Self { kind, is_present, is_assumed: Operand::FALSE }
    }
}

impl ListTerm {
    pub(super) fn of(items: Vec<Term>) -> Self {
        let (len, sample) =
            (Operand::Known(items.len() as i64), items.first().cloned().map(Rc::new));
        Self { items: items.into(), start: Operand::Known(0), len, mask: None, sample }
    }

    /// Those of `members` whose tests hold.
    pub(super) fn of_members(
        code: &mut Code,
        mut members: Vec<(Operand, Term)>,
        sample: Option<Term>,
    ) -> Self {
        members.retain(|&(is_member, _)| is_member != Operand::FALSE);
        let (mask, items): (Vec<_>, Vec<_>) = members.into_iter().unzip();
        let mut all = Self::of(items);
        all.sample = all.sample.or(sample.map(Rc::new));
        if mask.iter().all(|&is_member| is_member == Operand::TRUE) {
            return all;
        }
        let len = code.fold(&mask, Operand::Known(0), Code::plus);
        Self { len, mask: Some(mask.into()), ..all }
    }

    /// The items, if the run is the same for all inputs.
    pub(super) fn fixed(&self) -> Option<&[Term]> {
        if self.mask.is_some() {
            return None;
        }
        self.items.get(self.start.known()? as usize..)?.get(..self.len.known()? as usize)
    }
}

impl From<Scaled> for TermKind {
    fn from(number: Scaled) -> Self {
        if number.places == 0 { Self::Number(number.digits) } else { Self::Decimal(number) }
    }
}

impl TermKind {
    /// `None` unless it is a number.
    pub(super) fn scaled(&self) -> Option<Scaled> {
        match *self {
            Self::Number(whole) => Some(Scaled::whole(whole)),
            Self::Decimal(number) => Some(number),
            _ => None,
        }
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::None => "`none`",
            Self::Number(_) | Self::Decimal(_) => "a number",
            Self::Text(_) => "a symbol",
            Self::Cell(_) => "a cell",
            Self::Offset(_) => "an offset",
            Self::List(_) => "a list",
            Self::Set(..) => "a set",
        }
    }

    pub(super) fn expected(&self, what: &str) -> Error {
        Error::new(format!("expected {what}, found {}", self.name()))
    }

    /// The same value, which fails when it is used unless `is_present` holds.
    fn requiring(self, code: &mut Code, is_present: Operand) -> Self {
        let mut checked = |operand| code.require(is_present, Fault::NoneUsed, operand);
        match self {
            Self::None => Self::None,
            Self::Number(number) => Self::Number(checked(number)),
            Self::Decimal(number) => {
                Self::Decimal(Scaled { digits: checked(number.digits), ..number })
            }
            Self::Text(text) => Self::Text(checked(text)),
            Self::Cell(place) => Self::Cell(CellTerm {
                parts: place.parts.map(&mut checked),
                node: checked(place.node),
                tile: checked(place.tile),
                ..place
            }),
            Self::Offset(parts) => Self::Offset(parts.map(checked)),
            Self::List(list) => {
                Self::List(ListTerm { start: checked(list.start), len: checked(list.len), ..list })
            }
            Self::Set(bits, members) => Self::Set(checked(bits), members),
        }
    }
}

impl Term {
    pub(crate) fn number(number: Operand) -> Self {
        TermKind::Number(number).into()
    }

    pub(crate) fn offset(parts: [Operand; 3]) -> Self {
        TermKind::Offset(parts).into()
    }

    /// This where `is_present` holds, and `none` elsewhere.
    pub(crate) fn only_if(self, is_present: Operand) -> Self {
        Self { is_present, ..self }
    }

    /// This, which only stands in for `none` where `is_assumed` holds.
    pub(crate) fn assumed_if(self, is_assumed: Operand) -> Self {
        Self { is_assumed, ..self }
    }

    pub(super) fn is_none(&self, code: &mut Code) -> Operand {
        let is_absent = code.not(self.is_present);
        code.or(self.is_assumed, is_absent)
    }

    /// The value, for a use that `none` is not fit for.
    pub(super) fn present(self, code: &mut Code) -> TermKind {
        self.kind.requiring(code, self.is_present)
    }

    pub(super) fn into_scaled(self, code: &mut Code) -> Result<Scaled> {
        let kind = self.present(code);
        kind.scaled().ok_or_else(|| match kind {
            TermKind::Text(_) => kind.expected("a number").help("a cell's number is its `.value`"),
            _ => kind.expected("a number"),
        })
    }

    /// The number, which must be whole.
    pub(crate) fn into_number(self, code: &mut Code) -> Result<Operand> {
        Ok(self.into_scaled(code)?.into_whole(code, Fault::NotWhole))
    }

    /// A cost of so many `ticks`, times the number.
    pub(crate) fn times_cost(self, code: &mut Code, ticks: Operand) -> Result<Operand> {
        Ok(self.into_scaled(code)?.of_ticks(code, ticks))
    }

    /// The most ticks that are no more than the number, if `unit` of them make 1.
    pub(crate) fn into_ticks(self, code: &mut Code, unit: i64) -> Result<Operand> {
        let Scaled { digits, places } = self.into_scaled(code)?;
        let digits = code.not_negative(digits, Fault::NegativeCost);
        let ticks = code.times(digits, Operand::Known(unit));
        Ok(code.binary(Operation::Divide, ticks, Operand::Known(10i64.pow(places))))
    }

    /// The whole number, or `absent` in place of `none`.
    pub(crate) fn number_or(self, code: &mut Code, absent: i64) -> Result<Operand> {
        let number = match self.kind.scaled() {
            Some(number) => number.into_whole(code, Fault::NotWhole),
            None if matches!(self.kind, TermKind::None) => return Ok(Operand::Known(absent)),
            None => return Err(self.kind.expected("a number or `none`")),
        };
        Ok(code.select(self.is_present, number, Operand::Known(absent)))
    }

    /// As in Jinja, `none`, zero and whatever is empty are false.
    pub(crate) fn truth(&self, code: &mut Code) -> Result<Operand> {
        let size = match &self.kind {
            TermKind::None => Operand::FALSE,
            TermKind::Number(size) | TermKind::Text(size) | TermKind::Set(size, _) => *size,
            TermKind::Decimal(number) => number.digits,
            TermKind::List(list) => list.len,
            other => {
                return Err(other.expected("something true or false").help("compare it with `==`"));
            }
        };
        let is_true = code.binary(Operation::Unequal, size, Operand::FALSE);
        Ok(code.and(self.is_present, is_true))
    }
}
