//! The tables of named plugins that a config draws on.

use std::sync::Arc;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::DeserializeOwned;

use super::{Parameters, Scope, keys};
use crate::base::Result;
use crate::board::Board;
use crate::formula::Names;
use crate::rule::{BuiltInRule, Line, Ray, Rule};
use crate::strategy::{self, AnyStrategy, Named};
use crate::text::SpannedValue;

#[derive(Clone, Default)]
pub(crate) struct Plugins {
    pub(crate) rules: Vec<(String, Plugin<dyn Rule>)>,
    pub(crate) boards: Vec<(String, Plugin<dyn Board>)>,
    pub(crate) strategies: Vec<Named>,
    /// Piece libraries that `include` finds without a file, by path.
    pub(crate) libraries: &'static [(&'static str, &'static str)],
}

type Make<T> = fn(Parameters) -> Result<Arc<T>>;
type MakeLine = fn(Parameters) -> Result<Option<Line>>;

/// A way to make a `T` from TOML parameters.
pub(crate) struct Plugin<T: ?Sized> {
    pub(crate) about: String,
    pub(super) make: Make<T>,
    schema: fn(&mut SchemaGenerator) -> Schema,
    /// Whether it is the rule whose parameters are other pieces.
    pub(super) has_legs: bool,
    /// A built-in rule may be a line that turns. If not, formulas may steer its `by` and its `range`.
    pub(super) line: Option<MakeLine>,
}

impl<T: ?Sized> Clone for Plugin<T> {
    fn clone(&self) -> Self {
        Self { about: self.about.clone(), ..*self }
    }
}

impl<T: ?Sized> Plugin<T> {
    fn new(about: &str, make: Make<T>, schema: fn(&mut SchemaGenerator) -> Schema) -> Self {
        Self { about: about.into(), make, schema, has_legs: false, line: None }
    }

    /// The JSON Schema of its parameters.
    pub(super) fn schema(&self) -> serde_json::Value {
        let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
        (self.schema)(&mut settings.into_generator()).to_value()
    }

    /// Whether `key` is one of its parameters, in any of the forms that they can take.
    pub(super) fn declares(&self, key: &str) -> bool {
        fn declares(schema: &serde_json::Value, key: &str) -> bool {
            let forms = ["anyOf", "oneOf", "allOf"].map(|forms| schema[forms].as_array());
            schema["properties"].get(key).is_some()
                || schema.get("additionalProperties").is_some_and(|others| others != false)
                || forms.into_iter().flatten().flatten().any(|form| declares(form, key))
        }
        declares(&self.schema(), key)
    }
}

impl Plugin<dyn Rule> {
    pub(crate) fn rule<R: Rule + DeserializeOwned + JsonSchema + 'static>(about: &str) -> Self {
        Self::new(about, |parameters| Ok(Arc::new(R::deserialize(parameters)?)), R::json_schema)
    }

    pub(crate) fn built_in<R: BuiltInRule + DeserializeOwned + JsonSchema>(about: &str) -> Self {
        let make: Make<dyn Rule> = |parameters| Ok(Arc::new(R::deserialize(parameters)?.rays()));
        let line: MakeLine = |parameters| Ok(R::deserialize(parameters)?.line());
        Self { line: Some(line), ..Self::new(about, make, R::json_schema) }
    }

    /// Its `make` only checks the keys, since a leg may name any piece of the config.
    pub(crate) fn bent(about: &str) -> Self {
        let make: Make<dyn Rule> = |parameters| {
            parameters.check_keys(&keys::BENT.iter().map(|key| key.name).collect::<Vec<_>>())?;
            Ok(Arc::new(Vec::<Ray>::new()))
        };
        let schema = |_: &mut SchemaGenerator| {
            let properties = keys::properties(keys::BENT, |_| true);
            json_schema!({ "properties": properties, "required": ["legs"] })
        };
        Self { has_legs: true, ..Self::new(about, make, schema) }
    }
}

/// The way to make a strategy of parameters `P`, which `build` takes.
pub(crate) fn strategy_parameters<P: DeserializeOwned + JsonSchema + 'static>(
    build: fn(P) -> AnyStrategy,
) -> strategy::StrategyFactory {
    let keys = || {
        let schema = P::json_schema(&mut SchemaGenerator::default()).to_value();
        schema["properties"].as_object().into_iter().flatten().map(|(key, _)| key.clone()).collect()
    };
    let make = move |item: &SpannedValue| {
        let parameters =
            Parameters { item, scope: &Scope::new(Names::NONE, None, None), reserved: &[] };
        Ok(build(P::deserialize(parameters)?))
    };
    strategy::StrategyFactory { keys, make: Arc::new(make) }
}

impl Plugin<dyn Board> {
    pub(crate) fn board<B: Board + DeserializeOwned + JsonSchema + 'static>(about: &str) -> Self {
        Self::new(about, |parameters| Ok(Arc::new(B::deserialize(parameters)?)), B::json_schema)
    }
}
