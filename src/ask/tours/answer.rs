//! The answer to `tours`.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::ask::path::{PathAnswer, PathField};
use crate::ask::{Answer, Ask, Ends, Field, Found, Markings, Shade, fields};
use crate::geometry::Node;
use crate::text::Value;

// The first are those of a path, in the same order.
fields!(ToursField {
    Status = "status": Text,
    Cost = "cost": Number => "cost {}",
    Steps = "steps": Number => "{} step(s)",
    Cells = "cells": Cells,
    Names = "names": Texts,
    States = "states": Records,
    Grid = "grid": Grid,
    Ways = "ways": Number => "{} way(s)",
    List = "list": Records,
});

/// A longer tour that fills the board would be a blot, so its cells are shaded by when it visits them.
const DRAWN_CELLS: usize = 5000;

pub(super) static TOURS: Ask = Ask {
    on_request: &["grid", "ways", "list"],
    searches: true,
    ..Ask::new("tours", ToursField::ALL, Ends::Tour)
};

#[derive(Clone, Default)]
pub(super) struct ToursAnswer {
    pub(super) tour: PathAnswer,
    /// The count, in decimal digits.
    pub(super) ways: Arc<str>,
    pub(super) list: Vec<Vec<Node>>,
}

impl Found for ToursAnswer {
    fn value(&self, field: Field, answer: &Answer) -> Value {
        let of_path = |field: PathField| self.tour.value(field.into(), answer);
        match ToursField::of(field) {
            ToursField::Status => of_path(PathField::Status),
            ToursField::Cost => of_path(PathField::Cost),
            ToursField::Steps => of_path(PathField::Steps),
            ToursField::Cells => of_path(PathField::Cells),
            ToursField::Names => of_path(PathField::Names),
            ToursField::States => of_path(PathField::States),
            ToursField::Grid if answer.cost.is_none() => Value::None,
            ToursField::Grid => {
                // The start of a closed tour keeps its first turn.
                let turns = FxHashMap::from_iter(
                    self.tour
                        .cells
                        .iter()
                        .enumerate()
                        .rev()
                        .map(|(turn, cell)| (cell.index(), turn as i64 + 1)),
                );
                Value::table(answer.shape, move |cell| turns.get(&cell).copied())
            }
            ToursField::Ways => Value::Count(Arc::clone(&self.ways)),
            ToursField::List => Value::collect(self.list.iter().map(|it| answer.cell_list(it))),
        }
    }

    fn names(&self) -> Vec<&str> {
        self.tour.names()
    }

    fn states(&self) -> &[Value] {
        self.tour.states()
    }

    fn markings(&self, answer: &Answer) -> Markings<'_> {
        let (cells, markings) =
            (&self.tour.cells, Markings { is_global: true, ..self.tour.markings(answer) });
        if cells.len() <= DRAWN_CELLS || 2 * (cells.len() as u64) < answer.shape.cells() {
            return markings;
        }
        let bands =
            cells.chunks(cells.len().div_ceil(Shade::BANDS.into())).zip((0..).map(Shade::Expanded));
        Markings { path: &[], lists: bands.collect(), ..markings }
    }
}
