//! A number of a query that uses the answer to an earlier one.

use std::sync::Arc;

use super::names::QueryNames;
use crate::ask::Field;
use crate::base::cost::Number;
use crate::base::error::Result;
use crate::config::scalar::{Scalar, is_root};
use crate::formula::{Evaluator, Formula};
use crate::input::Record;
use crate::text::{Expression, Kind, SpannedValue, Value};

pub(super) struct LateNumber {
    item: SpannedValue,
    form: LateValue,
    pub(crate) needs: Vec<(usize, Option<Field>)>,
    pub(crate) slots: Vec<usize>,
}

enum LateValue {
    /// Its names are those read, and then these queries, each with the fields that it uses.
    Expression(Expression, Vec<(String, Vec<String>)>),
    /// Only a formula can look up a cell's cost.
    Formula(Formula),
}

impl LateNumber {
    /// `None` if `item` mentions no query.
    pub(crate) fn compile(
        item: &SpannedValue,
        names: &[String],
        queries: &QueryNames,
    ) -> Result<Option<Self>> {
        let text = item.as_text().filter(|text| !is_root(text, names)).unwrap_or("");
        let mut mentions = Expression::mentions(text);
        mentions.retain(|(name, _)| {
            queries.get(name).is_some() && !names.iter().any(|read| read == name)
        });
        if mentions.is_empty() {
            return Ok(None);
        }
        let needs = mentions.iter().filter_map(|&mention| queries.need(mention)).collect();
        let Some(fields) =
            mentions.iter().map(|&(name, field)| Some((name, field?))).collect::<Option<Vec<_>>>()
        else {
            let formula = Formula::parse(item, names)?;
            return Ok(Some(Self {
                item: item.clone(),
                slots: formula.slots(names),
                form: LateValue::Formula(formula),
                needs,
            }));
        };
        let mut used: Vec<(String, Vec<String>)> = Vec::new();
        for (name, field) in fields {
            queries.field(name, field).map_err(|error| item.blame(error))?;
            let field = field.to_owned();
            match used.iter_mut().find(|(other, _)| other == name) {
                Some((_, fields)) => fields.push(field),
                None => used.push((name.into(), vec![field])),
            }
        }
        let all: Vec<String> =
            names.iter().chain(used.iter().map(|(name, _)| name)).cloned().collect();
        let expression = Expression::compile(text, &all).map_err(|error| item.blame(error))?;
        let slots = expression.names().into_iter().filter(|&slot| slot < names.len()).collect();
        Ok(Some(Self {
            item: item.clone(),
            form: LateValue::Expression(expression, used),
            needs,
            slots,
        }))
    }

    /// The number, as if it had been written out; `None` if `evaluator` only checks.
    pub(crate) fn evaluate(
        &self,
        evaluator: Evaluator,
        record: &Record,
        names: usize,
    ) -> Result<Option<Scalar>> {
        let number = match &self.form {
            LateValue::Formula(formula) => evaluator.number(formula)?.map(Number::Whole),
            LateValue::Expression(expression, used) => {
                let answer = |(name, fields): &(String, Vec<String>)| {
                    let entry = |field: &String| {
                        Ok((field.as_str().into(), evaluator.case.field(name, field)?.1))
                    };
                    fields.iter().map(entry).collect::<Result<Arc<[_]>>>().map(Value::Record)
                };
                let answers = used
                    .iter()
                    .map(answer)
                    .collect::<Result<Vec<_>>>()
                    .map_err(|error| self.item.blame(error))?;
                if evaluator.only_checks {
                    return Ok(None);
                }
                let value = |slot: usize| {
                    slot.checked_sub(names)
                        .map_or_else(|| record.value(slot), |at| answers[at].clone())
                };
                match expression.evaluate(value).map_err(|error| self.item.blame(error))? {
                    Value::Number(number) => Some(number),
                    _ => {
                        return Err(self
                            .item
                            .error("this must give a number, but the earlier answer has none"));
                    }
                }
            }
        };
        number
            .map(|number| Scalar::compile(&self.item.replaced(Kind::Number(number)), &[]))
            .transpose()
    }
}
