//! Values that the case has fixed, as terms of compiled code, and such terms as values.

use std::rc::Rc;

use super::decimals::{Scaled, inexact};
use super::lists::{members, unify};
use super::on_demand::OnDemand;
use super::{CellTerm, Code, INPUTS, ItemKind, ListTerm, Operand, Term, TermKind, Type};
use crate::base::{Cause, Decimal, Result, limits};
use crate::text::Value;

impl Term {
    /// `value` as a term. If its type is given, then `none` and an empty list have that type too.
    pub(super) fn constant(code: &mut Code, value: &Value, of_type: Option<Type>) -> Result<Self> {
        code.spend(4)?;
        let kind = match (value, of_type) {
            (Value::None, None) => TermKind::None,
            (Value::None, Some(Type { item, lists: 0 })) => {
                let stand_in = match item {
                    ItemKind::Number => Value::whole(0),
                    ItemKind::Text => Value::text(""),
                    ItemKind::Cell => Value::Cell { numbers: [0; 3], parts: 3 },
                };
                Self::constant(code, &stand_in, None)?.kind
            }
            (Value::None | Value::List(_) | Value::Table(_), _) => {
                let of_item = of_type.map(|own| Type { lists: own.lists.saturating_sub(1), ..own });
                let values = value.items();
                limits::FORMULA_ITEMS.check(values.len())?;
                let items = values.iter().map(|item| Self::constant(code, &item, of_item));
                let mut items = items.collect::<Result<Vec<_>>>()?;
                unify(code, &mut items)?;
                let mut list = ListTerm::of(items);
                if list.sample.is_none() && of_item.is_some() {
                    list.sample = Some(Rc::new(Self::constant(code, &Value::None, of_item)?));
                }
                TermKind::List(list)
            }
            (&Value::Truth(holds), _) => TermKind::Number(Operand::Known(holds.into())),
            (Value::Number(_) | Value::Count(_), _) => {
                let exact = value.decimal().ok_or_else(|| inexact(&value.spelt()))?;
                Scaled::of(exact)?.into()
            }
            (Value::Text(_) | Value::Word(_), _) => {
                TermKind::Text(Operand::Known(code.text(value.as_text().unwrap_or_default())))
            }
            (Value::Cell { numbers, .. }, _) => {
                TermKind::Cell(CellTerm::numbered(code, numbers.map(Operand::Known)))
            }
            (Value::Offset { numbers, .. }, _) => TermKind::Offset(numbers.map(Operand::Known)),
            (Value::Record(_) | Value::Opaque(_), _) => {
                let error = value.expected("a number, a symbol, a cell or a list");
                return Err(error.because(Cause::Untyped));
            }
        };
        Ok(Self::from(kind).only_if(Operand::Known((!matches!(value, Value::None)).into())))
    }

    /// The value of a term that reads no input.
    pub(super) fn into_value(self, code: &mut Code) -> Result<Value> {
        let known = |code: &Code, operand| {
            let value = OnDemand::new(code, &[0; INPUTS]).value(operand);
            value.map_err(|failure| failure.error(code, ""))
        };
        let three = |code: &Code, [a, b, c]: [Operand; 3]| -> Result<_> {
            Ok([known(code, a)?, known(code, b)?, known(code, c)?])
        };
        if known(code, self.is_present)? == 0 {
            return Ok(Value::None);
        }
        let parts = code.shape().lattice.parts() as u8;
        Ok(match self.kind {
            // Only a variable holds a set, and that is an input.
            TermKind::None | TermKind::Set(..) => Value::None,
            TermKind::Number(number) => Value::whole(known(code, number)?),
            TermKind::Decimal(Scaled { digits, places }) => {
                Decimal::new(known(code, digits)?.into(), places).into()
            }
            TermKind::Text(text) => Value::text(&code.tables.texts.spell(known(code, text)?)),
            TermKind::Cell(cell) => {
                let numbers = cell.numbers(code);
                Value::Cell { numbers: three(code, numbers)?, parts }
            }
            TermKind::Offset(numbers) => Value::Offset { numbers: three(code, numbers)?, parts },
            TermKind::List(list) => {
                known(code, list.len)?;
                let mut values = Vec::new();
                for (is_member, item) in members(code, &list)? {
                    if known(code, is_member)? != 0 {
                        values.push(item.into_value(code)?);
                    }
                }
                Value::collect(values)
            }
        })
    }
}
