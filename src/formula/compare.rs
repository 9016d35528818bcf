//! Comparisons and `in`, for each type that has them.

use std::sync::Arc;

use super::lists::{any_item, as_list, item};
use super::places::each;
use super::{Code, Comparator, ListTerm, Members, Operand, Operation, Term, TermKind};
use crate::base::{Error, Result};

pub(super) fn compare(code: &mut Code, how: Comparator, a: Term, b: Term) -> Result<Operand> {
    Ok(match how {
        Comparator::Equal => equal(code, &a, &b)?,
        Comparator::Unequal => equal(code, &a, &b).map(|same| code.not(same))?,
        Comparator::Less => order(code, a, b, Operation::Less)?,
        Comparator::AtMost => order(code, a, b, Operation::AtMost)?,
        Comparator::Greater => order(code, b, a, Operation::Less)?,
        Comparator::AtLeast => order(code, b, a, Operation::AtMost)?,
        Comparator::In => is_in(code, a, b)?,
        Comparator::NotIn => is_in(code, a, b).map(|is_in| code.not(is_in))?,
    })
}

fn mismatch(verb: &str, a: &TermKind, b: &TermKind) -> Error {
    let error = Error::new(format!("cannot {verb} {} and {}", a.name(), b.name()));
    match (a, b) {
        (TermKind::Text(_), TermKind::Number(_)) | (TermKind::Number(_), TermKind::Text(_)) => {
            error.help("put a symbol in quotes, as in '1'; a cell's number is its `.value`")
        }
        (TermKind::Cell(_), _) | (_, TermKind::Cell(_)) => {
            error.help("a cell has a `.symbol`, a `.value`, a `.row` and a `.col`")
        }
        _ => error,
    }
}

fn all(code: &mut Code, tests: &[Operand]) -> Operand {
    code.fold(tests, Operand::TRUE, Code::and)
}

/// `none` equals only itself.
fn equal(code: &mut Code, a: &Term, b: &Term) -> Result<Operand> {
    let same = equal_values(code, a.kind.clone(), b.kind.clone())?;
    let (if_present, if_absent) = (code.select(b.is_present, same, a.is_assumed), b.is_none(code));
    Ok(code.select(a.is_present, if_present, if_absent))
}

fn equal_values(code: &mut Code, a: TermKind, b: TermKind) -> Result<Operand> {
    use TermKind::{Cell, List, Number, Offset, Set, Text};
    let same_parts = |code: &mut Code, a, b| {
        let tests = each(code, Operation::Equal, a, b);
        all(code, &tests)
    };
    Ok(match (a, b) {
        (TermKind::None, _) | (_, TermKind::None) => Operand::FALSE,
        (Number(known @ Operand::Known(_)), Number(other))
        | (Number(other), Number(known))
        | (Text(other), Text(known)) => code.binary(Operation::Equal, other, known),
        (a, b) if let Some((a, b)) = a.scaled().zip(b.scaled()) => {
            let [a, b] = a.aligned(code, b);
            code.binary(Operation::Equal, a, b)
        }
        (Cell(a), Cell(b)) if a.is_surely_on_board || b.is_surely_on_board => {
            code.binary(Operation::Equal, a.node, b.node)
        }
        (Cell(a), Cell(b)) => same_parts(code, a.parts, b.parts),
        (Offset(a), Offset(b)) => same_parts(code, a, b),
        (Set(bits, members), other @ (Set(..) | List(_) | Text(_)))
        | (other @ (List(_) | Text(_)), Set(bits, members)) => {
            equals_set(code, bits, &members, other.into())?
        }
        (List(a), List(b)) => equal_lists(code, &a, &b)?,
        (List(list), other @ (Cell(_) | Offset(_)))
        | (other @ (Cell(_) | Offset(_)), List(list)) => {
            let other = as_list(code, other);
            equal_values(code, other, List(list))?
        }
        (a, b) => return Err(mismatch("compare", &a, &b)),
    })
}

fn equal_lists(code: &mut Code, a: &ListTerm, b: &ListTerm) -> Result<Operand> {
    if let Some((a, b)) = a.sample.as_ref().zip(b.sample.as_ref()) {
        code.spend(1)?;
        equal(code, a, b)?;
    }
    let mut tests = vec![code.binary(Operation::Equal, a.len, b.len)];
    for index in (0..code.bounds(a.len).most.min(code.bounds(b.len).most)).map(Operand::Known) {
        code.spend(1)?;
        let items = (item(code, a, index)?, item(code, b, index)?);
        let (is_past, same) = (code.at_most(a.len, index), equal(code, &items.0, &items.1)?);
        tests.push(code.or(is_past, same));
    }
    Ok(all(code, &tests))
}

fn equals_set(
    code: &mut Code,
    bits: Operand,
    members: &Arc<Members>,
    other: Term,
) -> Result<Operand> {
    let theirs = members.bits_of(code, other.clone())?;
    let mut tests = vec![code.binary(Operation::Equal, bits, theirs)];
    for (is_named, member) in members.named_by(code, other)? {
        let bit = members.bit(code, member)?;
        let can_hold = code.binary(Operation::Unequal, bit, Operand::FALSE);
        tests.push(code.select(is_named, can_hold, Operand::TRUE));
    }
    Ok(all(code, &tests))
}

/// `operation` is [`Operation::Less`] or [`Operation::AtMost`].
fn order(code: &mut Code, a: Term, b: Term, operation: Operation) -> Result<Operand> {
    match (a.present(code), b.present(code)) {
        (a, b) if let Some((a, b)) = a.scaled().zip(b.scaled()) => {
            let [a, b] = a.aligned(code, b);
            Ok(code.binary(operation, a, b))
        }
        (TermKind::Text(a), TermKind::Text(b)) if operation == Operation::Less => {
            Ok(code.binary(Operation::IsTextLess, a, b))
        }
        (TermKind::Text(a), TermKind::Text(b)) => {
            let is_greater = code.binary(Operation::IsTextLess, b, a);
            Ok(code.not(is_greater))
        }
        (a, b) => Err(mismatch("order", &a, &b)),
    }
}

fn is_in(code: &mut Code, part: Term, whole: Term) -> Result<Operand> {
    match whole.present(code) {
        TermKind::Text(whole) => match part.present(code) {
            TermKind::Text(part) => Ok(code.binary(Operation::IsInText, part, whole)),
            other => Err(other.expected("a symbol to look for in a string")),
        },
        TermKind::Set(bits, members) => {
            let bit = members.bit(code, part)?;
            let shared = code.binary(Operation::Intersection, bits, bit);
            Ok(code.binary(Operation::Unequal, shared, Operand::FALSE))
        }
        TermKind::List(list) => is_in_list(code, &part, &list),
        other => Err(other.expected("a list, a string or a set after `in`")),
    }
}

/// The one operand that tells a value from the others of its type, if there is one.
fn key(term: &Term) -> Option<Operand> {
    match term.kind {
        TermKind::Number(key) | TermKind::Text(key) => Some(key),
        TermKind::Cell(place) => Some(place.node),
        _ => None,
    }
}

fn is_in_list(code: &mut Code, part: &Term, list: &ListTerm) -> Result<Operand> {
    // Even an empty list has a type to check.
    list.sample.as_ref().map(|sample| equal(code, part, sample)).transpose()?;
    let known = |item: &Term| {
        let is_alike = std::mem::discriminant(&item.kind) == std::mem::discriminant(&part.kind);
        let is_off_board = matches!(item.kind, TermKind::Cell(place) if !place.is_surely_on_board);
        let is_keyed = is_alike && !is_off_board && item.is_present == Operand::TRUE;
        if is_keyed { Some((key(item)?.known()?, 1)) } else { None }
    };
    let long = list.fixed().filter(|items| items.len() > 4);
    if let Some((key, map)) =
        key(part).zip(long.and_then(|items| items.iter().map(known).collect()))
    {
        code.spend(list.items.len())?;
        let map = code.add_map(map);
        let is_found = code.look_in(map, key);
        return Ok(code.and(part.is_present, is_found));
    }
    any_item(code, list, |code, item| code.spend(1).and_then(|()| equal(code, part, &item)))
}
