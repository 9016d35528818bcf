//! An answer: what all answers have, and what its own question has found.

use std::any::Any;
use std::io::{self, Write};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use dyn_clone::DynClone;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::mover::drawing::Drawing;
use super::{Ask, Field, Fields, Markings, Query, Status};
use crate::base::{Cost, Error, Number, Result, Scale};
use crate::formula::CellNumbers;
use crate::geometry::{Node, Shape};
use crate::strategy::Finder;
use crate::text::{NamedValues, Value};

/// The part of an answer that is its question's own. It is reused from one case to the next.
pub(crate) trait Found: Any + DynClone + Send + Sync {
    fn value(&self, field: Field, answer: &Answer) -> Value;

    fn markings(&self, answer: &Answer) -> Markings<'_>;

    /// The field `names`, for a Rust user to borrow.
    fn names(&self) -> Vec<&str> {
        Vec::new()
    }

    /// The field `states`, or nothing if there is no state.
    fn states(&self) -> &[Value] {
        &[]
    }

    /// The field `histogram`, unless it is null.
    fn histogram(&self) -> Option<&[u64]> {
        None
    }

    /// The field `routes`.
    fn routes(&self) -> Option<&str> {
        None
    }

    /// What `NAME[cell]` gives, if the question [is indexed](Ask::is_indexed).
    fn cell_numbers(&self, _: &Answer) -> Result<CellNumbers> {
        Ok(CellNumbers::none())
    }
}

dyn_clone::clone_trait_object!(Found);

/// Nothing is found before a question is answered, or if it is stopped.
impl Found for () {
    fn value(&self, _: Field, _: &Answer) -> Value {
        Value::None
    }

    fn markings(&self, _: &Answer) -> Markings<'_> {
        Markings::default()
    }
}

/// The answer to one query. It serializes as `wazir run --format json` prints it.
#[derive(Clone)]
pub struct Answer {
    pub(crate) ask: &'static Ask,
    pub(crate) name: Option<Arc<str>>,
    /// The names of the query's `for`, with the values that they have for this answer.
    pub(crate) item: Option<NamedValues>,
    pub(crate) fields: Fields,
    pub(crate) status: Status,
    /// The least cost of reaching a goal, if the question has goals.
    pub(crate) cost: Option<Cost>,
    /// Why the search stopped, and how to go further.
    pub(crate) stop: Option<Error>,
    pub(crate) warning: Option<Error>,
    pub(crate) shape: Shape,
    pub(crate) scale: Scale,
    /// Why `auto` chose as it did, if that is asked for and it made a new choice for this answer.
    pub(crate) reasons: Option<String>,
    pub(crate) drawing: Drawing,
    pub(crate) found: Box<dyn Found>,
}

// An answer is plain data, which the types of its boxes cannot show.
impl UnwindSafe for Answer {}
impl RefUnwindSafe for Answer {}

impl Answer {
    pub(crate) fn new(query: &Query) -> Self {
        Self {
            ask: query.ask,
            name: query.name.clone(),
            item: None,
            fields: query.fields.without(query.unshown),
            status: Status::Found,
            cost: None,
            stop: None,
            warning: None,
            shape: Shape::default(),
            scale: Scale::default(),
            reasons: None,
            drawing: Drawing::default(),
            found: Box::new(()),
        }
    }

    /// Writes it as a line of JSON.
    pub(crate) fn write_json(&self, out: &mut impl Write) -> Result<()> {
        serde_json::to_writer(&mut *out, self).map_err(io::Error::from)?;
        Ok(out.write_all(b"\n")?)
    }

    /// Lends `work` the question's own part, as the last case left it.
    #[inline]
    pub(crate) fn fill<F: Found + Default, T>(
        &mut self,
        work: impl FnOnce(&mut F, &mut Self) -> T,
    ) -> T {
        let last: Box<dyn Any> = std::mem::replace::<Box<dyn Found>>(&mut self.found, Box::new(()));
        let mut found = last.downcast::<F>().unwrap_or_default();
        let outcome = work(&mut found, self);
        self.found = found;
        outcome
    }

    /// The question's own part, if it is an `F`.
    #[inline]
    pub(crate) fn found<F: Found>(&self) -> Option<&F> {
        (&*self.found as &dyn Any).downcast_ref()
    }

    #[inline]
    pub(crate) fn get(&self, field: Field) -> Value {
        self.found.value(field, self)
    }

    pub(crate) fn markings(&self) -> Markings<'_> {
        self.found.markings(self)
    }

    /// Leaves out a field that has nothing to say, unless the query asks for it by name.
    #[inline]
    pub(super) fn omit_unless_named(&mut self, field: impl Into<Field>, query: &Query) {
        if !query.fields_explicit {
            self.fields = self.fields.without(Fields::from_iter([field]));
        }
    }

    /// Keeps what `auto` chose and why, as far as the query wants those.
    #[inline]
    pub(super) fn note_choice(&mut self, query: &Query, Finder { choice, .. }: &mut Finder) {
        if query.explains {
            self.reasons = choice.take_reasons();
        }
        if query.draws && query.ask.searches && choice.is_auto {
            self.drawing.chosen = choice.chosen_name().cloned();
        }
    }

    /// A cost as the user sees it.
    #[inline]
    pub(crate) fn number(&self, cost: Option<Cost>) -> Option<Number> {
        cost.map(|cost| self.scale.number(cost))
    }

    pub(super) fn cell_list(&self, cells: &[Node]) -> Value {
        Value::cells(self.shape, cells.into())
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("ask", self.ask.name)?;
        if let Some(name) = &self.name {
            map.serialize_entry("name", &**name)?;
        }
        if let Some(item) = &self.item {
            map.serialize_entry("for", &Value::Record(Arc::clone(item)))?;
        }
        if self.status == Status::Stopped {
            map.serialize_entry("status", self.status.name())?;
            return map.end();
        }
        for (field, spec) in self.ask.each_field().filter(|&(field, _)| self.fields.has(field)) {
            map.serialize_entry(spec.name, &self.get(field))?;
        }
        map.end()
    }
}

impl std::fmt::Debug for Answer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| std::fmt::Error)?)
    }
}
