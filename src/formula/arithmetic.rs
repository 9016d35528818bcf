//! Arithmetic and filters, for each type that has them.

use super::lists::{any_item, as_list, joined, reduced};
use super::places::each;
use super::{Code, Fault, Filter, Operand, Operation, Scaled, Term, TermKind};
use crate::base::{Error, Result};
use crate::text::Operator;

impl Term {
    /// The cell that is `by` away from this one.
    pub(crate) fn plus(self, code: &mut Code, by: crate::geometry::Offset) -> Result<Self> {
        calculate(code, Operator::Add, self, Self::offset(by.parts().map(Operand::Known)))
            .map(Self::from)
    }
}

pub(super) fn calculate(code: &mut Code, operator: Operator, a: Term, b: Term) -> Result<TermKind> {
    use Operator::{Add, BitAnd, FloorDivide, Multiply, Subtract};
    use TermKind::{Cell, List, Number, Offset, Set, Text};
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
        (Set(bits, members), Add | Subtract | BitAnd, other) => {
            let other = members.bits_of(code, other.into())?;
            let operation = if operator == Add {
                Operation::Union
            } else if operator == Subtract {
                Operation::Difference
            } else {
                Operation::Intersection
            };
            Set(code.binary(operation, bits, other), members)
        }
        (Cell(to), Subtract, Cell(from)) => Offset(to.offset_from(code, from)),
        (Cell(from), Add | Subtract, by @ (Offset(_) | List(_)))
        | (by @ (Offset(_) | List(_)), Add, Cell(from)) => {
            let by = offset(code, by)?;
            let by = each(code, operation, [Operand::Known(0); 3], by);
            Cell(from.shifted(code, by))
        }
        (List(one), Add, List(other)) => List(joined(code, &one, &other)?),
        (a @ Offset(_), Add | Subtract, b @ (Offset(_) | List(_)))
        | (a @ List(_), Add | Subtract, b @ Offset(_)) => {
            let (a, b) = (offset(code, a)?, offset(code, b)?);
            Offset(each(code, operation, a, b))
        }
        (Offset(by), Multiply | FloorDivide, Number(times))
        | (Number(times), Multiply, Offset(by)) => Offset(each(code, operation, by, [times; 3])),
        (a, _, b) => {
            let sign = operator.sign();
            let error = Error::new(format!("`{sign}` cannot join {} and {}", a.name(), b.name()));
            let needs_hint = [a, b].iter().any(|kind| matches!(kind, Text(_) | Cell(_)));
            let help = "the numbers of a cell are its `.value`, its `.row` and its `.col`";
            return Err(if needs_hint { error.help(help) } else { error });
        }
    })
}

pub(super) fn filter(code: &mut Code, filter: Filter, term: Term) -> Result<TermKind> {
    use TermKind::{List, Number, Set, Text};
    let kind = term.present(code);
    Ok(match (filter, as_list(code, kind.clone())) {
        (Filter::Abs, kind) if let Some(number) = kind.scaled() => {
            Scaled { digits: code.unary(Operation::Abs, number.digits), ..number }.into()
        }
        (Filter::Min | Filter::Max, List(list)) => {
            let extreme = if filter == Filter::Min {
                reduced(code, &list, i64::MAX, Code::min)?
            } else {
                reduced(code, &list, i64::MIN, Code::max)?
            };
            let digits = code.require(list.len, Fault::BadIndex, extreme.digits);
            Scaled { digits, ..extreme }.into()
        }
        (Filter::Sum, List(list)) => reduced(code, &list, 0, Code::plus)?.into(),
        (Filter::Any | Filter::All, List(list)) => {
            // `all` holds unless some item is false.
            let negated_for_all = |code: &mut Code, truth| {
                if filter == Filter::All { code.not(truth) } else { truth }
            };
            let is_sought = |code: &mut Code, item: Term| {
                item.truth(code).map(|truth| negated_for_all(code, truth))
            };
            let is_found = any_item(code, &list, is_sought)?;
            Number(negated_for_all(code, is_found))
        }
        (Filter::Length, List(list)) => Number(list.len),
        (Filter::Length, Set(bits, _)) => Number(code.unary(Operation::CountOnes, bits)),
        (Filter::Length, Text(text)) => Number(code.unary(Operation::TextLength, text)),
        (Filter::InCase(case), Text(text)) => Text(code.unary(Operation::InCase(case), text)),
        (Filter::Abs, _) => return Err(kind.expected("a number before this filter")),
        (Filter::Min | Filter::Max | Filter::Sum | Filter::Any | Filter::All, _) => {
            return Err(kind.expected("a list before this filter").help("write `[a, b] | min`"));
        }
        (Filter::Length, _) => return Err(kind.expected("a list, a string or a set to measure")),
        (Filter::InCase(_), _) => return Err(kind.expected("a symbol before this filter")),
    })
}
