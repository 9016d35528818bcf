//! The flags that take the place of a query's keys.

use super::questions::read_question;
use super::spec::QuerySpec;
use crate::ask::path::PATH;
use crate::base::{Error, Result};
use crate::config::Replacement;
use crate::space::CodedEstimate;
use crate::space::hooked::QueryEstimate;
use crate::strategy::Finder;
use crate::text::SpannedValue;

/// Flags that replace a key in every query that takes it, or a value of [let].
#[derive(Clone, Copy, Default)]
pub(crate) struct Overrides<'a> {
    pub(crate) piece: Option<&'a str>,
    pub(crate) from: Option<&'a str>,
    pub(crate) to: Option<&'a str>,
    pub(crate) lets: &'a [Replacement],
    /// It guides every `path` query, which is then searched with A*.
    pub(crate) estimate: Option<&'a CodedEstimate>,
    /// The bytes of the board's `file`, which is then not opened.
    pub(crate) map: Option<&'a [u8]>,
}

impl Overrides<'_> {
    pub(crate) fn apply(&self, queries: &[SpannedValue]) -> Result<Vec<SpannedValue>> {
        let mut queries = queries.to_vec();
        for (key, text) in [("piece", self.piece), ("from", self.from), ("to", self.to)] {
            let Some(text) = text else { continue };
            let value = SpannedValue::of_flag(&format!("--{key}"), text)?;
            let mut used = false;
            for query in &mut queries {
                if read_question(query)?.keys().iter().any(|own| own.name == key) {
                    (*query, used) = (query.with(key, value.clone())?, true);
                }
            }
            if !used {
                let message =
                    format!("--{key} has nothing to replace: no query here takes `{key}`");
                return Err(Error::new(message));
            }
        }
        Ok(queries)
    }

    pub(crate) fn guide(&self, queries: &mut [QuerySpec]) -> Result<()> {
        let Some(estimate) = self.estimate else { return Ok(()) };
        let mut paths =
            queries.iter_mut().filter(|spec| spec.query.ask.name == PATH.name).peekable();
        paths.peek().ok_or_else(|| {
            Error::new("an estimate guides a `path` query, and there is none here")
        })?;
        for spec in paths {
            spec.query.mover.aims.estimate = Some(QueryEstimate::Coded(estimate.clone()));
            spec.strategy = Finder::WITH_OWN_ESTIMATE.into();
        }
        Ok(())
    }
}
