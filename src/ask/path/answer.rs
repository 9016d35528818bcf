//! The answer to `path`.

use std::borrow::Cow;
use std::sync::Arc;

use crate::ask::{Answer, Ask, Ends, Field, Found, Markings, fields};
use crate::geometry::Node;
use crate::strategy::LaterPath;
use crate::text::Value;

fields!(PathField {
    Status = "status": Text,
    Cost = "cost": Number => "cost {}",
    Steps = "steps": Number => "{} step(s)",
    Cells = "cells": Cells,
    Names = "names": Texts,
    States = "states": Records,
});

pub(crate) static PATH: Ask =
    Ask { searches: true, ..Ask::new("path", PathField::ALL, Ends::StartsAndGoals) };

impl PathField {
    /// The fields that differ between equally cheap paths.
    pub(crate) const OF_ROUTE: [Self; 4] = [Self::Steps, Self::Cells, Self::Names, Self::States];
}

#[derive(Clone, Default)]
pub(crate) struct PathAnswer {
    pub(crate) cells: Vec<Node>,
    /// Gives the cells in their place, if the question could wait for them.
    pub(super) later: Option<LaterPath>,
    pub(crate) names: Vec<Arc<str>>,
    /// The variables and the facing at each cell. There are none if the mover has no state.
    pub(crate) states: Vec<Value>,
}

impl PathAnswer {
    /// The cells, worked out if need be.
    pub(crate) fn list(&self) -> Cow<'_, [Node]> {
        self.later.as_ref().map_or(Cow::Borrowed(&self.cells), |later| later().into())
    }
}

impl Found for PathAnswer {
    #[inline]
    fn value(&self, field: Field, answer: &Answer) -> Value {
        match PathField::of(field) {
            PathField::Status => Value::text(answer.status.name()),
            PathField::Cost => answer.number(answer.cost).into(),
            PathField::Steps => self.list().len().checked_sub(1).map_or(Value::None, Value::whole),
            PathField::Cells => answer.cell_list(&self.list()),
            PathField::Names => Value::collect(self.names.iter().cloned().map(Value::Text)),
            PathField::States if self.states.is_empty() => {
                Value::list(self.cells.len(), |_| Value::Record(Arc::new([])))
            }
            PathField::States => Value::collect(self.states.iter().cloned()),
        }
    }

    fn markings(&self, answer: &Answer) -> Markings<'_> {
        Markings { path: if answer.cost.is_some() { &self.cells } else { &[] }, ..<_>::default() }
    }
}
