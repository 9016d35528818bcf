//! Arithmetic and filters, for each type that has them.

use super::code::{Code, Operand};
use super::lists::{as_list, extreme, joined};
use super::operation::Operation;
use super::places::each;
use super::syntax::{Filter, Operator};
use super::term::{Term, TermKind};
use super::texts::LetterCase;
use crate::base::error::{Error, Result};

pub(super) fn calculate(code: &mut Code, operator: Operator, a: Term, b: Term) -> Result<TermKind> {
    use Operator::{Add, Divide, Multiply, Remainder, Subtract};
    let (operation, sign) = match operator {
        Add => (Operation::Add, "+"),
        Subtract => (Operation::Subtract, "-"),
        Multiply => (Operation::Multiply, "*"),
        Divide => (Operation::Divide, "//"),
        Remainder => (Operation::Remainder, "%"),
    };
    let offset = |code: &mut Code, kind: TermKind| Term::from(kind).into_offset(code);
    Ok(match (a.present(code), operator, b.present(code)) {
        (TermKind::Number(a), _, TermKind::Number(b)) => {
            TermKind::Number(code.binary(operation, a, b))
        }
        (TermKind::Set(bits, members), Add | Subtract, other) => {
            let other = members.bits_of(code, other.into())?;
            let operation = if operator == Add { Operation::Union } else { Operation::Difference };
            TermKind::Set(code.binary(operation, bits, other), members)
        }
        (TermKind::Cell(to), Subtract, TermKind::Cell(from)) => {
            TermKind::Offset(to.offset_from(code, from))
        }
        (TermKind::Cell(from), Add | Subtract, by @ (TermKind::Offset(_) | TermKind::List(_)))
        | (by @ (TermKind::Offset(_) | TermKind::List(_)), Add, TermKind::Cell(from)) => {
            let by = offset(code, by)?;
            let by = each(code, operation, [Operand::Known(0); 3], by);
            TermKind::Cell(from.shifted(code, by))
        }
        (TermKind::List(one), Add, TermKind::List(other)) => {
            TermKind::List(joined(code, &one, &other)?)
        }
        (
            a @ TermKind::Offset(_),
            Add | Subtract,
            b @ (TermKind::Offset(_) | TermKind::List(_)),
        )
        | (a @ TermKind::List(_), Add | Subtract, b @ TermKind::Offset(_)) => {
            let (a, b) = (offset(code, a)?, offset(code, b)?);
            TermKind::Offset(each(code, operation, a, b))
        }
        (TermKind::Offset(by), Multiply | Divide, TermKind::Number(times))
        | (TermKind::Number(times), Multiply, TermKind::Offset(by)) => {
            TermKind::Offset(each(code, operation, by, [times; 3]))
        }
        (a, _, b) => {
            let error = Error::new(format!("`{sign}` cannot join {} and {}", a.name(), b.name()));
            return Err(match (a, b) {
                (TermKind::Text(_) | TermKind::Cell(_), _)
                | (_, TermKind::Text(_) | TermKind::Cell(_)) => {
                    error.help("the numbers of a cell are its `.value`, its `.row` and its `.col`")
                }
                _ => error,
            });
        }
    })
}

pub(super) fn filter(code: &mut Code, filter: Filter, term: Term) -> Result<TermKind> {
    let kind = term.present(code);
    Ok(match (filter, as_list(code, kind.clone())) {
        (Filter::Abs, TermKind::Number(number)) => {
            TermKind::Number(code.unary(Operation::Abs, number))
        }
        (Filter::Min, TermKind::List(list)) => {
            TermKind::Number(extreme(code, &list, Operation::Min)?)
        }
        (Filter::Max, TermKind::List(list)) => {
            TermKind::Number(extreme(code, &list, Operation::Max)?)
        }
        (Filter::Length, TermKind::List(list)) => TermKind::Number(list.len),
        (Filter::Length, TermKind::Set(bits, _)) => {
            TermKind::Number(code.unary(Operation::CountOnes, bits))
        }
        (Filter::Length, TermKind::Text(text)) => {
            TermKind::Number(code.unary(Operation::TextLength, text))
        }
        (Filter::Lower, TermKind::Text(text)) => {
            TermKind::Text(code.unary(Operation::InCase(LetterCase::Lower), text))
        }
        (Filter::Upper, TermKind::Text(text)) => {
            TermKind::Text(code.unary(Operation::InCase(LetterCase::Upper), text))
        }
        (Filter::Abs, _) => return Err(kind.expected("a number before this filter")),
        (Filter::Min | Filter::Max, _) => {
            return Err(kind.expected("a list before this filter").help("write `[a, b] | min`"));
        }
        (Filter::Length, _) => return Err(kind.expected("a list, a string or a set to measure")),
        (Filter::Lower | Filter::Upper, _) => {
            return Err(kind.expected("a symbol before this filter"));
        }
    })
}
