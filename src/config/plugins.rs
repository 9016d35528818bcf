//! The tables of named plugins that a config draws on.

use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;

use super::deserialize::Parameters;
use crate::board::Board;
use crate::error::Result;
use crate::rule::Rule;
use crate::strategy::Named;

#[derive(Clone, Default)]
pub(crate) struct Plugins {
    pub(crate) rules: Vec<(String, Plugin<dyn Rule>)>,
    pub(crate) boards: Vec<(String, Plugin<dyn Board>)>,
    pub(crate) strategies: Vec<Named>,
    /// Piece libraries that `include` finds without a file, by path.
    pub(crate) libraries: &'static [(&'static str, &'static str)],
}

/// A way to make a `T` from TOML parameters.
pub(crate) struct Plugin<T: ?Sized> {
    pub(crate) about: String,
    pub(super) make: fn(Parameters) -> Result<Arc<T>>,
    pub(super) schema: fn(&mut SchemaGenerator) -> Schema,
}

impl<T: ?Sized> Clone for Plugin<T> {
    fn clone(&self) -> Self {
        Self { about: self.about.clone(), ..*self }
    }
}

impl Plugin<dyn Rule> {
    pub(crate) fn rule<R: Rule + DeserializeOwned + JsonSchema + 'static>(about: &str) -> Self {
        Self {
            about: about.into(),
            make: |parameters| Ok(Arc::new(R::deserialize(parameters)?)),
            schema: R::json_schema,
        }
    }
}

impl Plugin<dyn Board> {
    pub(crate) fn board<B: Board + DeserializeOwned + JsonSchema + 'static>(about: &str) -> Self {
        Self {
            about: about.into(),
            make: |parameters| Ok(Arc::new(B::deserialize(parameters)?)),
            schema: B::json_schema,
        }
    }
}
