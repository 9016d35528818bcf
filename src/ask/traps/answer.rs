//! The answer to `traps`.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use crate::ask::path::{PATH, PathAnswer, PathField};
use crate::ask::{Answer, Ask, Ends, Field, Fields, Found, Markings, Shade, Shading, fields};
use crate::base::{Cost, Result};
use crate::formula::{Bounds, CellNumbers};
use crate::geometry::Node;
use crate::space::NodeMap;
use crate::text::Value;

fields!(TrapsField {
    Solvable = "solvable": Number => "solvable",
    Count = "count": Number => "{} state(s)",
    Trapped = "trapped": Number => "{} trapped",
    Way = "way": Record => "the nearest at cost {}",
    Grid = "grid": Grid,
    Unavoidable = "unavoidable": Cells => "{} unavoidable cell(s)",
});

pub(super) static TRAPS: Ask = Ask {
    on_request: &["grid", "unavoidable"],
    is_indexed: true,
    ..Ask::new("traps", TrapsField::ALL, Ends::StartsAndGoals)
};

/// How many states play can reach on one cell, and how many of them are traps.
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct CellStates {
    pub(super) reached: u32,
    pub(super) trapped: u32,
}

#[derive(Clone, Default)]
pub(super) struct TrapsAnswer {
    pub(super) is_solvable: bool,
    pub(super) count: usize,
    pub(super) trapped: usize,
    pub(super) way: PathAnswer,
    pub(super) way_cost: Option<Cost>,
    pub(super) by_cell: Arc<NodeMap<CellStates>>,
    pub(super) has_grid: bool,
    /// They are in reading order.
    pub(super) unavoidable: Vec<Node>,
}

impl TrapsAnswer {
    fn way_record(&self, cost: Cost, answer: &Answer) -> Value {
        let states = (!self.way.states.is_empty()).then_some(PathField::States);
        let fields =
            [PathField::Steps, PathField::Cells, PathField::Names].into_iter().chain(states);
        let entry = |field| (PATH.spec(field).name.into(), self.way.value(field, answer));
        let cost = ("cost".into(), Value::Number(answer.scale.number(cost)));
        Value::Record([cost].into_iter().chain(fields.map(Field::from).map(entry)).collect())
    }

    fn traps_by_cell(&self) -> impl Fn(Node) -> Option<i64> + use<> {
        let by_cell = Arc::clone(&self.by_cell);
        move |cell| {
            Some(by_cell.get(cell)).filter(|own| own.reached > 0).map(|own| own.trapped.into())
        }
    }
}

impl Found for TrapsAnswer {
    fn value(&self, field: Field, answer: &Answer) -> Value {
        match TrapsField::of(field) {
            TrapsField::Solvable => Value::Truth(self.is_solvable),
            TrapsField::Count => Value::whole(self.count),
            TrapsField::Trapped => Value::whole(self.trapped),
            TrapsField::Way => {
                self.way_cost.map_or(Value::None, |cost| self.way_record(cost, answer))
            }
            TrapsField::Grid if self.has_grid => {
                let traps = self.traps_by_cell();
                Value::table(answer.shape, move |cell| traps(Node::at(cell)))
            }
            TrapsField::Grid => Value::None,
            TrapsField::Unavoidable => answer.cell_list(&self.unavoidable),
        }
    }

    fn markings(&self, _: &Answer) -> Markings<'_> {
        Markings {
            path: &self.way.cells,
            step_meaning: Some("step towards a trap"),
            shading: Some(self),
            is_global: true,
            also_said: Fields::from_iter(self.is_solvable.then_some(TrapsField::Unavoidable)),
            ..Markings::default()
        }
    }

    fn cell_numbers(&self, _: &Answer) -> Result<CellNumbers> {
        let bounds = Bounds::new(0, self.trapped as i64);
        Ok(CellNumbers { of: Arc::new(self.traps_by_cell()), bounds, places: 0 })
    }
}

impl Shading for TrapsAnswer {
    fn each(&self, visit: &mut dyn FnMut(Node, Shade)) {
        self.by_cell.each(|cell, _| self.at(cell).into_iter().for_each(|shade| visit(cell, shade)));
    }

    fn at(&self, cell: Node) -> Option<Shade> {
        let CellStates { reached, trapped } = self.by_cell.get(cell);
        if self.unavoidable.binary_search(&cell).is_ok() {
            Some(Shade::Unavoidable { may_trap: trapped > 0 })
        } else {
            (trapped > 0).then_some(Shade::Trap { is_certain: trapped == reached })
        }
    }

    fn background(&self, cell: Node) -> Option<Shade> {
        (self.by_cell.get(cell).reached == 0).then_some(Shade::Unreached)
    }
}
