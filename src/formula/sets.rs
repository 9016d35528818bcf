//! Sets in compiled code: a bit for each symbol or cell that they are drawn from.

use std::sync::Arc;

use super::lists::members;
use super::{Code, ListTerm, Members, Operand, Operation, Term, TermKind};
use crate::base::{Result, low_bits};

impl Members {
    /// `keys` are nodes if `are_cells`, and else the codes of symbols. There are at most 63.
    pub(crate) fn new(code: &mut Code, keys: Vec<i64>, are_cells: bool) -> Arc<Self> {
        let bits = code.add_map(keys.iter().zip(0..).map(|(&key, bit)| (key, 1 << bit)).collect());
        Arc::new(Self { keys, are_cells, bits })
    }

    pub(super) fn all(&self) -> Operand {
        Operand::Known(low_bits(self.keys.len()) as i64)
    }

    /// The bit of one symbol or cell; 0 if the set cannot hold it.
    pub(super) fn bit(&self, code: &mut Code, member: Term) -> Result<Operand> {
        let key = match member.present(code) {
            TermKind::Text(text) if !self.are_cells => text,
            kind if self.are_cells => Term::from(kind).into_place(code)?.node,
            other => {
                return Err(other.expected("a symbol").help("a cell's symbol is its `.symbol`"));
            }
        };
        Ok(code.look_in(self.bits, key))
    }

    /// The members that `term` names, each with the test of whether it does: itself, the items of a
    /// list or a set, or the characters of a string that is not one symbol.
    pub(super) fn named_by(&self, code: &mut Code, term: Term) -> Result<Vec<(Operand, Term)>> {
        Ok(match term.present(code) {
            TermKind::List(list) if !self.is_one_cell(&list) => members(code, &list)?,
            TermKind::Set(bits, other) => other.each(code, bits),
            TermKind::Text(Operand::Known(key)) if !self.are_cells && !self.keys.contains(&key) => {
                let spelt = code.tables.texts.spell(key).into_owned();
                let keys = spelt.chars().map(|c| code.text(c.encode_utf8(&mut [0; 4])));
                Vec::from_iter(keys)
                    .into_iter()
                    .map(|key| (Operand::TRUE, self.member(code, key)))
                    .collect()
            }
            one => vec![(Operand::TRUE, one.into())],
        })
    }

    fn member(&self, code: &mut Code, key: i64) -> Term {
        let key = Operand::Known(key);
        if self.are_cells { Term::cell(code, key, None) } else { TermKind::Text(key).into() }
    }

    /// Each member, with a number that is zero unless it is among `bits`.
    fn each(&self, code: &mut Code, bits: Operand) -> Vec<(Operand, Term)> {
        let tested = |(&key, bit): (&i64, u32)| {
            let has = code.binary(Operation::Intersection, bits, Operand::Known(1 << bit));
            (has, self.member(code, key))
        };
        self.keys.iter().zip(0..).map(tested).collect()
    }

    /// The list of the members that are not among `bits`.
    pub(super) fn missing(&self, code: &mut Code, bits: Operand) -> Term {
        let each = self.each(code, bits).into_iter().map(|(has, member)| (code.not(has), member));
        let (lacking, sample) = (each.collect(), self.member(code, 0));
        TermKind::List(ListTerm::of_members(code, lacking, Some(sample))).into()
    }

    fn is_one_cell(&self, list: &ListTerm) -> bool {
        self.are_cells
            && list.sample.as_ref().is_some_and(|item| matches!(item.kind, TermKind::Number(_)))
    }

    /// `term` as a set of these members, without what such a set cannot hold.
    pub(crate) fn bits_of(self: &Arc<Self>, code: &mut Code, term: Term) -> Result<Operand> {
        if let TermKind::Set(bits, own) = term.clone().present(code)
            && Arc::ptr_eq(self, &own)
        {
            return Ok(bits);
        }
        let mut bits = Vec::new();
        for (is_named, member) in self.named_by(code, term)? {
            let bit = self.bit(code, member)?;
            bits.push(code.select(is_named, bit, Operand::Known(0)));
        }
        Ok(code.fold(&bits, Operand::Known(0), |code, a, b| code.binary(Operation::Union, a, b)))
    }
}

impl Term {
    pub(crate) fn set(bits: Operand, members: &Arc<Members>) -> Self {
        TermKind::Set(bits, Arc::clone(members)).into()
    }
}
