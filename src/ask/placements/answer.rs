//! The answer to `placements`.

use std::sync::Arc;

use crate::ask::{Answer, Ask, Ends, Field, Found, Markings, Shade, Status, fields};
use crate::geometry::Node;
use crate::text::Value;

fields!(PlacementsField {
    Status = "status": Text,
    Size = "size": Number => "{} piece(s)",
    Score = "score": Number => "score {}",
    Cells = "cells": Cells,
    Names = "names": Texts,
    Ways = "ways": Number => "{} way(s)",
    Distinct = "distinct": Number => "{} distinct",
    List = "list": Records,
});

pub(super) static PLACEMENTS: Ask = Ask {
    on_request: &["ways", "distinct", "list"],
    searches: true,
    reads_values: true,
    ..Ask::new("placements", PlacementsField::ALL, Ends::Placement)
};

#[derive(Clone, Default)]
pub(super) struct PlacementsAnswer {
    pub(super) cells: Vec<Node>,
    pub(super) names: Vec<Arc<str>>,
    /// Whether some pieces stood on the board before.
    pub(super) among_others: bool,
    pub(super) score: Option<i64>,
    /// The counts, in decimal digits.
    pub(super) ways: Arc<str>,
    pub(super) distinct: Arc<str>,
    pub(super) list: Vec<Vec<Node>>,
}

impl Found for PlacementsAnswer {
    fn value(&self, field: Field, answer: &Answer) -> Value {
        match PlacementsField::of(field) {
            PlacementsField::Status => Value::text(answer.status.name()),
            PlacementsField::Size if answer.status == Status::Impossible => Value::None,
            PlacementsField::Size => Value::whole(self.cells.len()),
            PlacementsField::Score => self.score.map_or(Value::None, Value::whole),
            PlacementsField::Cells => answer.cell_list(&self.cells),
            PlacementsField::Names => Value::collect(self.names.iter().cloned().map(Value::Text)),
            PlacementsField::Ways => Value::Count(Arc::clone(&self.ways)),
            PlacementsField::Distinct => Value::Count(Arc::clone(&self.distinct)),
            PlacementsField::List => {
                Value::collect(self.list.iter().map(|it| answer.cell_list(it)))
            }
        }
    }

    fn names(&self) -> Vec<&str> {
        self.names.iter().map(|name| &**name).collect()
    }

    fn markings(&self, _: &Answer) -> Markings<'_> {
        Markings {
            lists: vec![(&self.cells, Shade::Added { among_others: self.among_others })],
            is_global: true,
            ..Markings::default()
        }
    }
}
