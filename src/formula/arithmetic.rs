//! Arithmetic and filters, for each type that has them.

use super::code::{Code, Operand};
use super::decimals::Scaled;
use super::lists::{as_list, joined, members, reduced};
use super::operation::{Fault, Operation};
use super::places::each;
use super::syntax::Filter;
use super::term::{Term, TermKind};
use super::texts::LetterCase;
use crate::base::{Error, Result};
use crate::text::Operator;

pub(super) fn calculate(code: &mut Code, operator: Operator, a: Term, b: Term) -> Result<TermKind> {
    use Operator::{Add, BitAnd, FloorDivide, Multiply, Subtract};
    let (a, b) = (a.present(code), b.present(code));
    if let Some((a, b)) = a.scaled().zip(b.scaled()) {
        return a.calculate(code, operator, b).map(TermKind::from);
    }
    let operation = match operator {
        Subtract => Operation::Subtract,
        Multiply => Operation::Multiply,
        FloorDivide => Operation::Divide,
        Add | BitAnd | Operator::Divide | Operator::Remainder | Operator::Power => Operation::Add,
    };
    let offset = |code: &mut Code, kind: TermKind| Term::from(kind).into_offset(code);
    Ok(match (a, operator, b) {
        (TermKind::Set(bits, members), Add | Subtract | BitAnd, other) => {
            let other = members.bits_of(code, other.into())?;
            let operation = if operator == Add {
                Operation::Union
            } else if operator == Subtract {
                Operation::Difference
            } else {
                Operation::Intersection
            };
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
        (TermKind::Offset(by), Multiply | FloorDivide, TermKind::Number(times))
        | (TermKind::Number(times), Multiply, TermKind::Offset(by)) => {
            TermKind::Offset(each(code, operation, by, [times; 3]))
        }
        (a, _, b) => {
            let sign = operator.sign();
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
        (Filter::Abs, kind) if let Some(number) = kind.scaled() => {
            Scaled { digits: code.unary(Operation::Abs, number.digits), ..number }.into()
        }
        (Filter::Min | Filter::Max, TermKind::List(list)) => {
            let extreme = if filter == Filter::Min {
                reduced(code, &list, i64::MAX, |code, a, b| code.min(a, b))?
            } else {
                reduced(code, &list, i64::MIN, |code, a, b| code.max(a, b))?
            };
            Scaled { digits: code.require(list.len, Fault::BadIndex, extreme.digits), ..extreme }
                .into()
        }
        (Filter::Sum, TermKind::List(list)) => {
            reduced(code, &list, 0, |code, a, b| code.plus(a, b))?.into()
        }
        (Filter::Any | Filter::All, TermKind::List(list)) => {
            // `all` holds unless some item is false.
            let (is_all, mut decides) = (filter == Filter::All, Vec::new());
            for (is_member, item) in members(code, &list)? {
                let truth = item.truth(code)?;
                let is_sought = if is_all { code.not(truth) } else { truth };
                decides.push(code.and(is_member, is_sought));
            }
            let is_found = code.fold(&decides, Operand::FALSE, |code, a, b| code.or(a, b));
            let is_found = code.select(list.len, is_found, Operand::FALSE);
            TermKind::Number(if is_all { code.not(is_found) } else { is_found })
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
        (Filter::Min | Filter::Max | Filter::Sum | Filter::Any | Filter::All, _) => {
            return Err(kind.expected("a list before this filter").help("write `[a, b] | min`"));
        }
        (Filter::Length, _) => return Err(kind.expected("a list, a string or a set to measure")),
        (Filter::Lower | Filter::Upper, _) => {
            return Err(kind.expected("a symbol before this filter"));
        }
    })
}
