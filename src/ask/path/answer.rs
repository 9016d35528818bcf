//! The answer to `path`.

use std::borrow::Cow;
use std::sync::Arc;

use crate::ask::mover::drawing::Drawing;
use crate::ask::mover::mover_query::MoverQuery;
use crate::ask::{Answer, Ask, Ends, Field, Fields, Found, Markings, fields};
use crate::base::Result;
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
    /// Turns the nodes in `cells` into cells, with the names and the states if those are `wanted`.
    #[inline]
    pub(crate) fn describe(
        &mut self,
        mover: &MoverQuery,
        wanted: Fields,
        drawing: &mut Drawing,
    ) -> Result<()> {
        self.names.clear();
        self.states.clear();
        if wanted.has(PathField::Names) {
            let moves = mover.space.moves_along(&self.cells)?;
            self.names.extend(moves.into_iter().map(|(_, name)| Arc::clone(name)));
        }
        if let Some(states) = mover.stateful().filter(|_| wanted.has(PathField::States)) {
            let state = |&node: &Node| Value::Record(states.values(node).into());
            self.states.extend(self.cells.iter().map(state));
        }
        drawing.finish_path(mover, &mut self.cells)
    }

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

    fn names(&self) -> Vec<&str> {
        self.names.iter().map(|name| &**name).collect()
    }

    fn states(&self) -> &[Value] {
        &self.states
    }

    fn markings(&self, answer: &Answer) -> Markings<'_> {
        Markings { path: if answer.cost.is_some() { &self.cells } else { &[] }, ..<_>::default() }
    }
}
