//! Gives a plugin its parameters through serde. Errors point at the value, unknown keys are
//! refused, and a string where a number is wanted is an expression.

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, IntoDeserializer, Visitor};
use serde::forward_to_deserialize_any;

use super::scalar::{Scalar, Scope};
use crate::base::{Error, Number, Result};
use crate::board::generated::RowsAndCols;
use crate::geometry::Offset;
use crate::rule::CountOrAny;
use crate::text::{Kind, SpannedValue};

#[derive(Clone, Copy)]
pub(super) struct Parameters<'a> {
    pub(super) item: &'a SpannedValue,
    pub(super) scope: &'a Scope<'a>,
    /// Keys of this table that are the engine's, not the plugin's.
    pub(super) reserved: &'a [&'a str],
}

impl<'a> Parameters<'a> {
    fn inner(self, item: &'a SpannedValue) -> Self {
        Self { item, reserved: &[], ..self }
    }

    fn located<T>(self, outcome: Result<T>) -> Result<T> {
        outcome.map_err(|error| self.item.blame(error))
    }

    pub(super) fn check_keys(self, fields: &[&str]) -> Result<()> {
        self.item.check_keys(fields.iter().chain(self.reserved).copied()).map(drop)
    }
}

impl<'de> IntoDeserializer<'de, Error> for Parameters<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! numbers {
    ($($method:ident)* => $read:expr, $stand_in:expr, $visit:ident) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            let number = self.scope.evaluate(self.item, $stand_in, $read)?;
            self.located(visitor.$visit(number))
        }
    )*};
}

impl<'de> Deserializer<'de> for Parameters<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.located(match &self.item.kind {
            Kind::Text(text) => visitor.visit_str(text),
            Kind::Number(Number::Whole(value)) => visitor.visit_i64(*value),
            Kind::Number(other) => visitor.visit_f64(other.real()),
            Kind::Flag(flag) => visitor.visit_bool(*flag),
            Kind::List(items) => SeqDeserializer::new(items.iter().map(|item| self.inner(item)))
                .deserialize_any(visitor),
            Kind::Table(entries) => {
                let own = entries.iter().filter(|(key, _)| {
                    !self.reserved.iter().any(|&reserved| key.as_text() == Some(reserved))
                });
                MapDeserializer::new(own.map(|(key, value)| (self.inner(key), self.inner(value))))
                    .deserialize_any(visitor)
            }
        })
    }

    numbers!(deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128 deserialize_u8 deserialize_u16
        deserialize_u32 deserialize_u64 deserialize_u128 => Scalar::integer, 1, visit_i64);
    numbers!(deserialize_f32 deserialize_f64 => |scalar, record| scalar.number(record).map(Number::real), 1.0, visit_f64);

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        if name == CountOrAny::NAME && self.item.is("any") {
            return visitor.visit_newtype_struct(u64::MAX.into_deserializer());
        }
        if name == RowsAndCols::NAME && !matches!(self.item.kind, Kind::List(_)) {
            return self.located(
                visitor.visit_newtype_struct(SeqDeserializer::new([self; 2].into_iter())),
            );
        }
        self.located(visitor.visit_newtype_struct(self))
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        self.check_keys(&[]).and_then(|()| visitor.visit_unit())
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        self.check_keys(fields).and_then(|()| self.deserialize_any(visitor))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value> {
        if name == Offset::NAME && self.item.as_text().is_some() {
            let parts = self.scope.parts.unwrap_or(2);
            let parts = self.scope.evaluate(self.item, vec![1; parts], Scalar::integers)?;
            return self.located(SeqDeserializer::new(parts.into_iter()).deserialize_any(visitor));
        }
        let is_misfit = |&parts: &usize| name == Offset::NAME && parts != self.item.items().len();
        let message = match self.scope.parts.filter(is_misfit) {
            Some(3) => "on a cubic board an offset is [layers, rows, columns]",
            Some(_) => "expected an offset of two parts: [rows down, columns right]",
            None => return self.deserialize_any(visitor),
        };
        Err(self.item.error(message))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        if let Kind::Table(entries) = &self.item.kind {
            let entries = entries.iter().map(|(key, value)| (self.inner(key), self.inner(value)));
            let table = MapAccessDeserializer::new(MapDeserializer::new(entries));
            return self.located(table.deserialize_enum(name, variants, visitor));
        }
        let options: Vec<_> = variants.iter().map(|&variant| (variant, variant)).collect();
        self.located(visitor.visit_enum(self.item.choice("value", &options)?.into_deserializer()))
    }

    forward_to_deserialize_any!(bool char str string bytes byte_buf unit seq tuple map identifier ignored_any);
}
