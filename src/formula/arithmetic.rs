//! Arithmetic and filters, for each type that has them.

use super::code::{Code, Operand};
use super::lists::{as_list, extreme, joined};
use super::operation::Operation;
use super::places::each;
use super::syntax::{Filter, Operator};
use super::term::{Kind, Term};
use super::texts::LetterCase;
use crate::base::error::{Error, Result};

pub(super) fn calculate(code: &mut Code, operator: Operator, a: Term, b: Term) -> Result<Kind> {
    use Operator::{Add, Divide, Multiply, Remainder, Subtract};
    let (operation, sign) = match operator {
        Add => (Operation::Add, "+"),
        Subtract => (Operation::Subtract, "-"),
        Multiply => (Operation::Multiply, "*"),
        Divide => (Operation::Divide, "//"),
        Remainder => (Operation::Remainder, "%"),
    };
    let offset = |code: &mut Code, kind: Kind| Term::from(kind).into_offset(code);
    Ok(match (a.present(code), operator, b.present(code)) {
        (Kind::Number(a), _, Kind::Number(b)) => Kind::Number(code.binary(operation, a, b)),
        (Kind::Set(bits, members), Add | Subtract, other) => {
            let other = members.bits_of(code, other.into())?;
            let operation = if operator == Add { Operation::Union } else { Operation::Difference };
            Kind::Set(code.binary(operation, bits, other), members)
        }
        (Kind::Cell(to), Subtract, Kind::Cell(from)) => Kind::Offset(to.offset_from(code, from)),
        (Kind::Cell(from), Add | Subtract, by @ (Kind::Offset(_) | Kind::List(_)))
        | (by @ (Kind::Offset(_) | Kind::List(_)), Add, Kind::Cell(from)) => {
            let by = offset(code, by)?;
            let by = each(code, operation, [Operand::Known(0); 3], by);
            Kind::Cell(from.shifted(code, by))
        }
        (Kind::List(one), Add, Kind::List(other)) => Kind::List(joined(code, &one, &other)?),
        (a @ Kind::Offset(_), Add | Subtract, b @ (Kind::Offset(_) | Kind::List(_)))
        | (a @ Kind::List(_), Add | Subtract, b @ Kind::Offset(_)) => {
            let (a, b) = (offset(code, a)?, offset(code, b)?);
            Kind::Offset(each(code, operation, a, b))
        }
        (Kind::Offset(by), Multiply | Divide, Kind::Number(times))
        | (Kind::Number(times), Multiply, Kind::Offset(by)) => {
            Kind::Offset(each(code, operation, by, [times; 3]))
        }
        (a, _, b) => {
            let error = Error::new(format!("`{sign}` cannot join {} and {}", a.name(), b.name()));
            return Err(match (a, b) {
                (Kind::Text(_) | Kind::Cell(_), _) | (_, Kind::Text(_) | Kind::Cell(_)) => {
                    error.help("the numbers of a cell are its `.value`, its `.row` and its `.col`")
                }
                _ => error,
            });
        }
    })
}

pub(super) fn filter(code: &mut Code, filter: Filter, term: Term) -> Result<Kind> {
    let kind = term.present(code);
    Ok(match (filter, as_list(code, kind.clone())) {
        (Filter::Abs, Kind::Number(number)) => Kind::Number(code.unary(Operation::Abs, number)),
        (Filter::Min, Kind::List(list)) => Kind::Number(extreme(code, &list, Operation::Min)?),
        (Filter::Max, Kind::List(list)) => Kind::Number(extreme(code, &list, Operation::Max)?),
        (Filter::Length, Kind::List(list)) => Kind::Number(list.len),
        (Filter::Length, Kind::Set(bits, _)) => {
            Kind::Number(code.unary(Operation::CountOnes, bits))
        }
        (Filter::Length, Kind::Text(text)) => Kind::Number(code.unary(Operation::TextLength, text)),
        (Filter::Lower, Kind::Text(text)) => {
            Kind::Text(code.unary(Operation::InCase(LetterCase::Lower), text))
        }
        (Filter::Upper, Kind::Text(text)) => {
            Kind::Text(code.unary(Operation::InCase(LetterCase::Upper), text))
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
