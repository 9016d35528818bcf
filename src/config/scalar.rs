//! A number of a config: written out, or a formula over the names that a case reads.

use std::cell::RefCell;

use crate::base::{Number, Price, Result};
use crate::formula::{Expression, Names, Outline};
use crate::input::Record;
use crate::text::{Kind, SpannedValue, Value};

pub(super) struct Scalar {
    pub(crate) item: SpannedValue,
    expression: Option<Expression>,
}

/// Where a table with expressions in it is being read: first with no case, to find its mistakes
/// and its slots, then for each case that changes one of those.
pub(crate) struct Scope<'a> {
    pub(super) names: &'a Names,
    /// Without one, an expression over names read gives its stand-in.
    pub(super) record: Option<&'a Record>,
    /// How many parts an offset must have, if the lattice is known.
    pub(super) parts: Option<usize>,
    /// The indices of the names that the expressions mention.
    pub(crate) slots: RefCell<Vec<usize>>,
}

/// Whether `word` is a square root such as `sqrt5`. One of the `names` read wins over that.
pub(super) fn is_root(word: &str, names: &Names) -> bool {
    Price::radicand(word).is_some() && !names.has(word)
}

impl Scalar {
    pub(super) fn compile(item: &SpannedValue, names: &Names) -> Result<Self> {
        let expression = match &item.kind {
            Kind::Number(_) => None,
            Kind::Text(word) if is_root(word, names) => None,
            Kind::Text(code) => {
                Some(Expression::compile(code, names).map_err(|error| item.blame(error))?)
            }
            _ => return Err(item.expected("a number")),
        };
        Ok(Self { item: item.clone(), expression })
    }

    /// A number that no case may change.
    pub(super) fn fixed(item: &SpannedValue, names: &Names) -> Result<Self> {
        let scalar = Self::compile(item, names)?;
        let Some(&slot) = scalar.slots().first() else { return Ok(scalar) };
        Err(item.error(format!("this is fixed for all cases, so it cannot use `{}`", &names[slot])))
    }

    pub(crate) fn slots(&self) -> Vec<usize> {
        self.expression.as_ref().map(Expression::slots).unwrap_or_default()
    }

    #[inline]
    pub(super) fn value_on(&self, outline: &Outline, record: &Record) -> Result<Value> {
        match (&self.expression, &self.item.kind) {
            (Some(expression), _) => expression
                .evaluate(outline, |slot| record.value(slot))
                .map_err(|error| self.item.blame(error)),
            (None, Kind::Number(number)) => Ok(Value::Number(*number)),
            (None, _) => Ok(self.radicand().map(|it| Number::Real(f64::from(it).sqrt())).into()),
        }
    }

    /// The number whose square root this is, if it is a word such as `sqrt2`.
    fn radicand(&self) -> Option<u32> {
        if self.expression.is_none() { Price::radicand(self.item.as_text()?) } else { None }
    }

    #[inline]
    pub(crate) fn number(&self, record: &Record) -> Result<Number> {
        self.value_on(&record.outline, record)?.number().map_err(|error| self.item.blame(error))
    }

    #[inline]
    pub(super) fn integer(&self, record: &Record) -> Result<i64> {
        self.value_on(&record.outline, record)?.integer().map_err(|error| self.item.blame(error))
    }

    /// The numbers of a list, a cell or an offset.
    pub(super) fn integers(&self, record: &Record) -> Result<Vec<i64>> {
        let value = self.value_on(&record.outline, record)?;
        let items = value.sequence().ok_or_else(|| value.expected("a list of whole numbers"));
        let numbers = items.and_then(|items| items.iter().map(|item| item.integer()).collect());
        numbers.map_err(|error| self.item.blame(error))
    }

    pub(super) fn at_least(&self, least: u64, record: &Record) -> Result<u64> {
        let value = self.integer(record)?;
        let large_enough = u64::try_from(value).ok().filter(|&value| value >= least);
        large_enough
            .ok_or_else(|| self.item.error(format!("expected at least {least}, found {value}")))
    }

    pub(super) fn price(&self, record: &Record) -> Result<Price> {
        if let Some(radicand) = self.radicand() {
            return Ok(Price::root(radicand));
        }
        Price::of(self.number(record)?).map_err(|error| self.item.blame(error))
    }
}

impl<'a> Scope<'a> {
    pub(crate) fn new(names: &'a Names, record: Option<&'a Record>, parts: Option<usize>) -> Self {
        Self { names, record, parts, slots: RefCell::default() }
    }

    /// `read` of `item`, or `stand_in` if it depends on a case and there is none yet.
    pub(super) fn evaluate<T>(
        &self,
        item: &SpannedValue,
        stand_in: T,
        read: impl FnOnce(&Scalar, &Record) -> Result<T>,
    ) -> Result<T> {
        let scalar = Scalar::compile(item, self.names)?;
        let slots = scalar.slots();
        let is_fixed = slots.is_empty();
        self.slots.borrow_mut().extend(slots);
        match self.record {
            Some(record) => read(&scalar, record),
            None if is_fixed => read(&scalar, &Record::default()),
            None => Ok(stand_in),
        }
    }

    pub(super) fn price(&self, item: &SpannedValue) -> Result<Price> {
        self.evaluate(item, Price::ONE, Scalar::price)
    }
}
