//! The keys of [output] that let a token differ from the problem's own, and still be right.

use crate::base::Result;
use crate::text::{Kind, SpannedValue};

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Leniency {
    pub(crate) ignores_case: bool,
    /// The absolute or relative error that a number may have.
    pub(crate) tolerance: Option<f64>,
}

impl Leniency {
    /// `table` is [output].
    pub(crate) fn compile(table: &SpannedValue) -> Result<Self> {
        let tolerance = |item: &SpannedValue| match item.kind {
            Kind::Number(number) if number.real() >= 0.0 => Ok(number.real()),
            _ => Err(item.error("expected a number that is zero or more, such as 1e-6")),
        };
        Ok(Self {
            ignores_case: table.read("ignore_case", SpannedValue::flag)?.unwrap_or(false),
            tolerance: table.read("tolerance", tolerance)?,
        })
    }
}
