//! The values of formulas that see the board, but no move and no state, such as a variable's `max`.

use std::sync::Arc;

use super::{CaseValues, Code, Compiler, Formula, Term, TermKind};
use crate::base::{Error, Number, Result};
use crate::board::{Side, Storage};
use crate::text::{List, Value};

/// A board and a case, in which to evaluate formulas. While there is no case, it checks their names
/// and types, and gives nothing.
#[derive(Clone, Copy)]
pub(crate) struct Evaluator<'a> {
    pub(crate) board: &'a Storage,
    pub(crate) case: &'a dyn CaseValues,
}

impl Evaluator<'_> {
    pub(crate) fn only_checks(self) -> bool {
        !self.case.has_values()
    }

    /// `read` of the formula's value. With no case, `check` is given its type instead.
    fn read<T>(
        self,
        formula: &Formula,
        check: fn(Term, &mut Code) -> Result<()>,
        read: impl FnOnce(Value) -> Result<T>,
    ) -> Result<Option<T>> {
        let mut compiler = Compiler::new(self.board, self.case, Side::White);
        if self.only_checks() {
            return compiler.compile(formula, &[], check).map(|()| None);
        }
        let outcome = compiler.evaluate(formula).and_then(read);
        outcome.map(Some).map_err(|error| formula.item.blame(error))
    }

    pub(crate) fn value(self, formula: &Formula) -> Result<Option<Value>> {
        self.read(formula, |_, _| Ok(()), Ok)
    }

    pub(crate) fn number(self, formula: &Formula) -> Result<Option<Number>> {
        self.read(formula, |term, code| term.into_number(code).map(drop), |value| value.number())
    }

    pub(crate) fn integer(self, formula: &Formula) -> Result<Option<i64>> {
        self.read(formula, |term, code| term.into_number(code).map(drop), |value| value.integer())
    }

    /// A whole number, or each of a list of them.
    pub(crate) fn integers(self, formula: &Formula) -> Result<Vec<i64>> {
        let read = |value: Value| match &value {
            Value::List(items) => items.iter().map(|item| item.integer()).collect(),
            one => Ok(vec![one.integer()?]),
        };
        Ok(self.read(formula, |_, _| Ok(()), read)?.unwrap_or_default())
    }

    pub(crate) fn list(self, formula: &Formula) -> Result<Option<Arc<dyn List>>> {
        let check = |term: Term, _: &mut Code| match term.kind {
            TermKind::List(_) | TermKind::None => Ok(()),
            other => Err(Error::new(format!("expected a list, found {}", other.name()))),
        };
        self.read(formula, check, |value| match value {
            Value::List(_) | Value::Table(_) => Ok(value.items()),
            other => Err(other.expected("a list")),
        })
    }

    /// The layers, rows and columns of an offset.
    pub(crate) fn offset(self, formula: &Formula) -> Result<Option<[i64; 3]>> {
        let read = |value: Value| value.coordinates(self.board.shape.lattice);
        self.read(formula, |term, code| term.into_offset(code).map(drop), read)
    }
}
