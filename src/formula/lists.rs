//! Lists in compiled code, and the choice of one value among several.

use std::mem::discriminant;
use std::sync::Arc;

use super::operation::{Fault, OFF_BOARD, Operation};
use super::{CellTerm, Code, ListTerm, Operand, Scaled, Term, TermKind};
use crate::base::{Error, Result, limits};

/// The numbers of a cell or an offset as a list; any other value as it is.
pub(super) fn as_list(code: &mut Code, kind: TermKind) -> TermKind {
    let numbers = match kind {
        TermKind::Cell(place) => place.numbers(code),
        TermKind::Offset(parts) => parts,
        other => return other,
    };
    let numbers = &numbers[3 - code.shape().lattice.parts()..];
    TermKind::List(ListTerm::of(numbers.iter().copied().map(Term::number).collect()))
}

/// The layer, row and column that a list of two or three numbers stands for.
fn three_numbers(code: &mut Code, list: &ListTerm) -> Result<[Operand; 3]> {
    let (lattice, mut numbers) = (code.shape().lattice, [Operand::Known(0); 3]);
    let fits = code.binary(Operation::Equal, list.len, Operand::Known(lattice.parts() as i64));
    if fits == Operand::FALSE {
        return Err(Error::new(format!("a cell or an offset is {} here", lattice.order())));
    }
    for (index, number) in (0..).zip(&mut numbers[3 - lattice.parts()..]) {
        let item = item(code, list, Operand::Known(index))?.into_number(code)?;
        *number = code.require(fits, Fault::BadLength, item);
    }
    Ok(numbers)
}

pub(super) fn cell_of_list(code: &mut Code, list: &ListTerm) -> Result<CellTerm> {
    three_numbers(code, list).map(|numbers| CellTerm::numbered(code, numbers))
}

impl Term {
    pub(super) fn into_place(self, code: &mut Code) -> Result<CellTerm> {
        match self.present(code) {
            TermKind::Cell(place) => Ok(place),
            TermKind::List(list) => cell_of_list(code, &list),
            other => Err(other.expected("a cell")),
        }
    }

    /// The cell's node, and whether it is on the board.
    pub(crate) fn into_node(self, code: &mut Code) -> Result<(Operand, Operand)> {
        let node = self.into_place(code)?.node;
        Ok((node, code.binary(Operation::Unequal, node, Operand::Known(OFF_BOARD))))
    }

    pub(crate) fn into_offset(self, code: &mut Code) -> Result<[Operand; 3]> {
        match self.present(code) {
            TermKind::Offset(parts) => Ok(parts),
            TermKind::List(list) => three_numbers(code, &list),
            other => Err(other.expected("an offset")),
        }
    }
}

/// Gives `terms` one type. `none` takes any, and a list of numbers may be a cell or an offset.
pub(super) fn unify(code: &mut Code, terms: &mut [Term]) -> Result<()> {
    let rank = |term: &&Term| match term.kind {
        TermKind::None => 0,
        TermKind::List(_) => 1,
        _ => 2,
    };
    let Some(model) = terms.iter().max_by_key(rank).map(|term| term.kind.clone()) else {
        return Ok(());
    };
    let places =
        terms.iter().filter_map(|term| term.kind.scaled()).map(|number| number.places).max();
    let model = match (model.scaled(), places) {
        (Some(number), Some(places)) => Scaled { places, ..number }.into(),
        _ => model,
    };
    for term in terms {
        term.kind = match (&model, &term.kind) {
            (&TermKind::Decimal(Scaled { places, .. }), kind)
                if let Some(number) = kind.scaled() =>
            {
                Scaled { digits: number.with_places(code, places), places }.into()
            }
            (TermKind::List(list), TermKind::None) => {
                TermKind::List(ListTerm { sample: list.sample.clone(), ..ListTerm::of(Vec::new()) })
            }
            (_, TermKind::None) => model.clone(),
            (TermKind::Offset(_), TermKind::List(list)) => {
                TermKind::Offset(three_numbers(code, list)?)
            }
            (TermKind::Cell(_), TermKind::List(list)) => TermKind::Cell(cell_of_list(code, list)?),
            (TermKind::Set(_, one), TermKind::Set(_, other)) if !Arc::ptr_eq(one, other) => {
                return Err(Error::new("these sets are of different variables"));
            }
            (_, kind) if discriminant(kind) == discriminant(&model) => continue,
            (_, kind) => return Err(mixed_types(kind.name(), model.name())),
        };
    }
    Ok(())
}

pub(super) fn mixed_types(one: &str, other: &str) -> Error {
    Error::new(format!("these must be of one type, not {one} and {other}"))
}

/// `terms[index]`. The index must be in range, and only the term chosen is worked out.
pub(super) fn pick(code: &mut Code, terms: &[Term], index: Operand) -> Result<Term> {
    code.spend(terms.len())?;
    let mut terms = terms.to_vec();
    unify(code, &mut terms)?;
    let Some(model) = terms.first() else { return Ok(TermKind::None.into()) };
    if let Some(chosen) = index.known().and_then(|index| terms.get(index as usize)) {
        return Ok(chosen.clone());
    }
    let are_on_board = terms
        .iter()
        .all(|term| matches!(term.kind, TermKind::Cell(place) if place.is_surely_on_board));
    let column = |code: &mut Code, axis: usize| {
        let operand = |term: &Term| match &term.kind {
            TermKind::Number(only) | TermKind::Text(only) | TermKind::Set(only, _) => *only,
            TermKind::Decimal(number) => number.digits,
            TermKind::Cell(place) if are_on_board => place.node,
            TermKind::Cell(CellTerm { parts, .. }) | TermKind::Offset(parts) => parts[axis],
            TermKind::None | TermKind::List(_) => Operand::FALSE,
        };
        code.pick(&terms.iter().map(operand).collect::<Vec<_>>(), index)
    };
    let first = column(code, 0);
    let kind = match &model.kind {
        TermKind::None => TermKind::None,
        TermKind::Number(_) => TermKind::Number(first),
        TermKind::Decimal(model) => TermKind::Decimal(Scaled { digits: first, ..*model }),
        TermKind::Text(_) => TermKind::Text(first),
        TermKind::Set(_, members) => TermKind::Set(first, Arc::clone(members)),
        TermKind::Cell(_) if are_on_board => TermKind::Cell(CellTerm::of_node(code, first)),
        TermKind::Cell(_) => {
            let parts = [first, column(code, 1), column(code, 2)];
            TermKind::Cell(CellTerm::of_parts(code, parts))
        }
        TermKind::Offset(_) => TermKind::Offset([first, column(code, 1), column(code, 2)]),
        TermKind::List(_) => TermKind::List(pick_list(code, &terms, index)?),
    };
    let present: Vec<_> = terms.iter().map(|term| term.is_present).collect();
    // Whatever uses the term asks whether it is present, and so meets any fault in the index.
    let is_present = code.pick(&present, index);
    let is_present = code.select(index, is_present, is_present);
    let assumed: Vec<_> = terms.iter().map(|term| term.is_assumed).collect();
    let may_be_assumed = assumed.iter().any(|&test| test != Operand::FALSE);
    let is_assumed = if may_be_assumed { code.pick(&assumed, index) } else { Operand::FALSE };
    Ok(Term { kind, is_present, is_assumed })
}

/// Puts the items of all the lists in a row, and picks where the run starts.
fn pick_list(code: &mut Code, lists: &[Term], index: Operand) -> Result<ListTerm> {
    let (mut items, mut starts, mut lens, mut sample) = (Vec::new(), Vec::new(), Vec::new(), None);
    for term in lists {
        let TermKind::List(list) = &term.kind else { continue };
        if list.mask.is_some() {
            let message = "a list whose items a move decides cannot be chosen among others";
            return Err(Error::new(message).help("put the choice inside its comprehension"));
        }
        starts.push(code.plus(list.start, Operand::Known(items.len() as i64)));
        lens.push(list.len);
        sample = sample.or_else(|| list.sample.clone());
        limits::FORMULA_ITEMS.check(items.len() + list.items.len())?;
        items.extend(list.items.iter().cloned());
    }
    code.spend(items.len())?;
    unify(code, &mut items)?;
    let (start, len) = (code.pick(&starts, index), code.pick(&lens, index));
    Ok(ListTerm { items: items.into(), start, len, mask: None, sample })
}

/// `list[index]`, which counts from the end if it is negative.
pub(super) fn item(code: &mut Code, list: &ListTerm, index: Operand) -> Result<Term> {
    let is_negative = code.less(index, Operand::Known(0));
    let from_end = code.plus(index, list.len);
    let index = code.select(is_negative, from_end, index);
    let ends = [code.at_most(Operand::Known(0), index), code.less(index, list.len)];
    let is_in_range = code.and(ends[0], ends[1]);
    if is_in_range == Operand::FALSE || list.items.is_empty() {
        let sample = list.sample.as_ref().map_or(TermKind::None, |sample| sample.kind.clone());
        let is_present = code.require(is_in_range, Fault::BadIndex, Operand::TRUE);
        return Ok(Term::from(sample).only_if(is_present));
    }
    let index = code.require(is_in_range, Fault::BadIndex, index);
    let mut place = code.plus(list.start, index);
    if let Some(mask) = &list.mask {
        // Its place is the count of the items up to which there are too few members.
        let (mut so_far, mut are_before) = (Operand::Known(0), Vec::new());
        code.spend(mask.len())?;
        for &is_member in &mask[..mask.len() - 1] {
            so_far = code.plus(so_far, is_member);
            are_before.push(code.at_most(so_far, index));
        }
        let before = code.fold(&are_before, Operand::Known(0), Code::plus);
        place = code.select(index, before, before);
    }
    match place.known().and_then(|place| list.items.get(place as usize)) {
        Some(item) => Ok(item.clone()),
        None => pick(code, &list.items, place),
    }
}

/// Each item that may be in `list`, with the test of whether it is.
pub(super) fn members(code: &mut Code, list: &ListTerm) -> Result<Vec<(Operand, Term)>> {
    code.spend(list.items.len())?;
    if let Some(items) = list.fixed() {
        return Ok(items.iter().map(|item| (Operand::TRUE, item.clone())).collect());
    }
    if let Some(mask) = &list.mask {
        return Ok(mask.iter().copied().zip(list.items.iter().cloned()).collect());
    }
    let end = code.plus(list.start, list.len);
    let tested = (0..).map(Operand::Known).zip(list.items.iter()).map(|(place, item)| {
        let ends = [code.at_most(list.start, place), code.less(place, end)];
        (code.and(ends[0], ends[1]), item.clone())
    });
    Ok(tested.collect())
}

/// Whether some item of `list` passes `test`.
pub(super) fn any_item(
    code: &mut Code,
    list: &ListTerm,
    test: impl Fn(&mut Code, Term) -> Result<Operand>,
) -> Result<Operand> {
    let mut tests = Vec::new();
    for (is_member, item) in members(code, list)? {
        let passes = test(code, item)?;
        tests.push(code.and(is_member, passes));
    }
    let is_found = code.fold(&tests, Operand::FALSE, Code::or);
    // An empty list that is `none`, or was reached by a bad index, must still fail.
    Ok(code.select(list.len, is_found, Operand::FALSE))
}

/// The numbers in `list`, joined by `join`. The `neutral` one stands in for an item that is left out.
pub(super) fn reduced<'a>(
    code: &mut Code<'a>,
    list: &ListTerm,
    neutral: i64,
    join: fn(&mut Code<'a>, Operand, Operand) -> Operand,
) -> Result<Scaled> {
    if let Some(sample) =
        list.sample.as_ref().filter(|sample| !matches!(sample.kind, TermKind::None))
    {
        Term::clone(sample).into_scaled(code)?;
    }
    let (mut numbers, mut places) = (Vec::new(), 0);
    for (is_member, item) in members(code, list)? {
        // The items of a list all have as many places.
        let number = item.into_scaled(code)?;
        places = number.places;
        numbers.push(code.select(is_member, number.digits, Operand::Known(neutral)));
    }
    let digits = code.fold(&numbers, Operand::Known(0), join);
    // A list that is `none`, or was reached by a bad index, must still fail.
    Ok(Scaled { digits: code.select(list.len, digits, digits), places })
}

/// The items of one list and then those of another.
pub(super) fn joined(code: &mut Code, one: &ListTerm, other: &ListTerm) -> Result<ListTerm> {
    limits::FORMULA_ITEMS.check(one.items.len() + other.items.len())?;
    let (mask, mut items): (Vec<_>, Vec<_>) =
        [members(code, one)?, members(code, other)?].concat().into_iter().unzip();
    unify(code, &mut items)?;
    let sample = one.sample.as_deref().or(other.sample.as_deref()).cloned();
    let all = ListTerm::of_members(code, mask.into_iter().zip(items).collect(), sample);
    Ok(ListTerm { len: code.plus(one.len, other.len), ..all })
}
