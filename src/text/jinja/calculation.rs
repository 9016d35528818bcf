//! Arithmetic in a template. minijinja's own would make floats of decimals, so ours takes its place.

use std::sync::LazyLock;

use minijinja::{Environment, Expression, Value as Jinja, context};

use super::faults::{Evaluated, invalid};
use super::values::{Digits, number_of};
use crate::base::Number;
use crate::text::{Operator, Value};

/// The filter for each operator. No template can spell these names.
pub(super) const OPERATORS: [(&str, Operator); 7] = [
    ("#+", Operator::Add),
    ("#-", Operator::Subtract),
    ("#*", Operator::Multiply),
    ("#/", Operator::Divide),
    ("#//", Operator::FloorDivide),
    ("#%", Operator::Remainder),
    ("#**", Operator::Power),
];

pub(super) fn add_to(environment: &mut Environment) {
    for (name, operator) in OPERATORS {
        environment.add_filter(name, move |a: &Jinja, b: &Jinja| calculate(operator, a, b));
    }
}

pub(super) fn calculate(operator: Operator, a: &Jinja, b: &Jinja) -> Evaluated<Jinja> {
    let numbers = number_of(a).zip(number_of(b));
    let Some(result) = numbers.and_then(|(a, b)| operator.apply(&a, &b)) else {
        return as_minijinja_would(operator, a, b);
    };
    // As in Jinja, a quotient prints with a point, and so does whatever is made from a float.
    let is_float = |value: &Jinja| value.is_number() && !value.is_integer();
    Ok(match result.map_err(invalid)? {
        Value::Number(Number::Whole(whole))
            if (operator == Operator::Divide || is_float(a) || is_float(b))
                && whole.unsigned_abs() < 1 << 53 =>
        {
            Jinja::from(whole as f64)
        }
        Value::Number(Number::Real(real)) => Jinja::from(real),
        other => other.into(),
    })
}

/// Joins or repeats strings and lists, and refuses the rest.
fn as_minijinja_would(operator: Operator, a: &Jinja, b: &Jinja) -> Evaluated<Jinja> {
    static PLAIN: LazyLock<Environment> = LazyLock::new(Environment::empty);
    static EXPRESSIONS: LazyLock<Vec<Expression>> = LazyLock::new(|| {
        let texts = OPERATORS.iter().map(|(_, operator)| format!("a {} b", operator.sign()));
        texts.flat_map(|text| PLAIN.compile_expression_owned(text)).collect()
    });
    // The error is to be marked in the template, and not in the expression.
    EXPRESSIONS[operator as usize].eval(context! { a, b }).map_err(|error| match error.detail() {
        Some(detail) => minijinja::Error::new(error.kind(), detail.to_owned()),
        None => error.kind().into(),
    })
}

/// Whether it is a decimal with more digits than a float keeps.
pub(super) fn is_long(value: &Jinja) -> bool {
    value.downcast_object_ref::<Digits>().is_some_and(|digits| digits.0.contains('.'))
}

/// `value`, or the nearest float if it [is long](is_long), for a filter that rounds.
pub(super) fn shortened(value: &Jinja) -> Jinja {
    let real = if is_long(value) { number_of(value).and_then(|long| long.real()) } else { None };
    real.map_or_else(|| value.clone(), Jinja::from)
}
