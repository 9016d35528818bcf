//! An estimate that a program gives as a function, in place of a query's formula.

use std::sync::Arc;

use crate::base::{Cost, Error, Price, Result, Scale};
use crate::text::Value;

type Guess = dyn Fn(&serde_json::Value) -> Result<f64> + Send + Sync;

#[derive(Clone)]
pub(crate) struct CodedEstimate(pub(crate) Arc<Guess>);

impl CodedEstimate {
    /// Its value for the state with these `parts`. A later part hides an earlier one of its name.
    pub(crate) fn of(
        &self,
        parts: impl IntoIterator<Item = (Arc<str>, Value)>,
        scale: Scale,
    ) -> Result<Cost> {
        let spelt = |(name, value): (Arc<str>, Value)| (name.to_string(), serde_json::json!(value));
        let state = serde_json::Value::Object(parts.into_iter().map(spelt).collect());
        match (self.0)(&state)? {
            estimate if estimate >= Cost::BEYOND_ANY => Ok(Cost::MAX),
            estimate if estimate >= 0.0 => Ok(scale.at_most(Price::of_float(estimate)?)),
            other => Err(Error::new(format!("the estimate is {other} for {state}"))
                .help("give a number that is zero or more")),
        }
    }
}
