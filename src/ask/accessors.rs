//! The fields of an answer, as Rust values.

use std::sync::Arc;

use super::attacks::AttacksAnswer;
use super::distances::DistancesAnswer;
use super::graph::GraphAnswer;
use super::path::{PathAnswer, PathField};
use super::{Answer, Field, Status};
use crate::base::{Error, Number};
use crate::geometry::{Cell, Node, Offset, Shape};
use crate::text::Value;

/// What a variable holds, or which way the mover faces, at one cell of a path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StateValue {
    /// A whole number.
    Number(i64),
    /// A cell, counted from 0.
    Cell(Cell),
    /// A symbol in a set.
    Symbol(String),
    /// A set of symbols or of cells.
    Set(Vec<StateValue>),
    /// The facing, unless there is none yet.
    Facing(Option<Offset>),
}

/// A field is `None`, or empty, if the question lacks it, it was not asked for, or it is null. Cells
/// count from 0, whatever the config's `origin`.
impl Answer {
    fn field(&self, name: &str) -> Option<Field> {
        self.ask.field(name).filter(|&field| self.fields.has(field))
    }

    /// The field of this name, whichever question has it.
    fn named(&self, name: &str) -> Value {
        self.field(name).map_or(Value::None, |field| self.get(field))
    }

    fn real(&self, name: &str) -> Option<f64> {
        if let Value::Number(number) = self.named(name) { Some(number.real()) } else { None }
    }

    fn whole(&self, name: &str) -> Option<u64> {
        let Value::Number(Number::Whole(number)) = self.named(name) else { return None };
        u64::try_from(number).ok()
    }

    fn cells_of(&self, name: &str) -> Vec<Cell> {
        self.named(name).items().iter().filter_map(|cell| self.cell_of(&cell)).collect()
    }

    fn cell_of(&self, value: &Value) -> Option<Cell> {
        let &Value::Cell { numbers, .. } = value else { return None };
        self.shape.find(numbers).map(|node| self.shape.cell(node))
    }

    /// The path, if it has this field.
    #[inline]
    fn path(&self, field: PathField) -> Option<&PathAnswer> {
        if self.fields.has(field) { self.found() } else { None }
    }

    /// The query's `name`.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Why the answer, though right, may not be to the question that was meant.
    pub fn warning(&self) -> Option<&Error> {
        self.warning.as_ref()
    }

    /// How the search ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The cost of the path, if the question was `path` or `routes` and there is one.
    pub fn cost(&self) -> Option<f64> {
        self.number(self.cost).map(Number::real)
    }

    /// The cells of a path, or those that `moves`, `attacks` or `safe` lists.
    pub fn cells(&self) -> Vec<Cell> {
        match self.path(PathField::Cells) {
            Some(path) => path.list().iter().map(|&node| self.shape.cell(node)).collect(),
            None => self.cells_of("cells"),
        }
    }

    /// The cost of reaching `cell`, if the question was `distances` and it was reached.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<f64> {
        let distances = &self.found::<DistancesAnswer>()?.distances;
        Some(self.scale.real(distances.get(self.shape.node_on_board(cell)?)?))
    }

    /// The graph for Graphviz, if the query has a `dot` key.
    pub fn dot(&self) -> Option<&str> {
        self.found::<GraphAnswer>()?.dot.as_deref()
    }

    /// The number of moves in a path.
    pub fn steps(&self) -> Option<usize> {
        match self.path(PathField::Steps) {
            Some(path) => path.list().len().checked_sub(1),
            None => self.whole("steps").map(|steps| steps as usize),
        }
    }

    /// The name of each move of a path.
    pub fn names(&self) -> Vec<&str> {
        self.field("names").map_or(Vec::new(), |_| self.found.names())
    }

    /// At each cell of a path, the variables and the facing by name.
    pub fn states(&self) -> Vec<Vec<(String, StateValue)>> {
        let named = |(name, value): &(Arc<str>, Value)| {
            let value = match (&**name, value) {
                ("facing", &Value::Cell { numbers: [layer, row, col], .. }) => {
                    StateValue::Facing(Some(Offset::cubic(layer, row, col)))
                }
                _ => self.state_value(value),
            };
            (name.to_string(), value)
        };
        let states = self.field("states").map_or(&[][..], |_| self.found.states()).iter();
        let entries = |state: &Value| match state {
            Value::Record(entries) => entries.iter().map(named).collect(),
            _ => Vec::new(),
        };
        states.map(entries).collect()
    }

    fn state_value(&self, value: &Value) -> StateValue {
        match value {
            &Value::Number(Number::Whole(number)) => StateValue::Number(number),
            Value::Cell { .. } => StateValue::Cell(self.cell_of(value).unwrap_or_default()),
            Value::List(items) => {
                StateValue::Set(items.iter().map(|item| self.state_value(&item)).collect())
            }
            _ if let Some(text) = value.as_text() => StateValue::Symbol(text.into()),
            _ => StateValue::Facing(None),
        }
    }

    /// How many cells are reached, attacked or safe.
    pub fn count(&self) -> Option<u64> {
        self.whole("count")
    }

    /// How many open cells `distances` does not reach.
    pub fn unreached(&self) -> Option<u64> {
        self.whole("unreached")
    }

    /// The greatest cost in `distances`.
    pub fn max(&self) -> Option<f64> {
        self.real("max")
    }

    /// How many cells are at each whole cost.
    pub fn histogram(&self) -> Option<&[u64]> {
        self.field("histogram")?;
        self.found.histogram()
    }

    /// The [distance](Self::distance) of every cell of a dense board, in reading order.
    pub fn grid(&self) -> Option<Vec<Option<f64>>> {
        let Value::Table(table) = self.named("grid") else { return None };
        let cells = 0..self.shape.cells();
        Some(match self.found::<DistancesAnswer>() {
            // This spares a call through the table for each cell.
            Some(found) => {
                cells.map(|at| Some(self.scale.real(found.distances.get(Node(at))?))).collect()
            }
            None => cells.map(|at| table.get(at as usize).map(Number::real)).collect(),
        })
    }

    /// How many cells are reached or slid over.
    pub fn touched(&self) -> Option<u64> {
        self.whole("touched")
    }

    /// The count of cheapest routes, in decimal digits, since it may be of any size.
    pub fn routes(&self) -> Option<&str> {
        self.field("routes")?;
        self.found.routes()
    }

    /// How many cells lie on some cheapest route.
    pub fn covered(&self) -> Option<u64> {
        self.whole("covered")
    }

    /// The pieces that one move can take.
    pub fn captures(&self) -> Vec<Cell> {
        self.cells_of("captures")
    }

    /// Whether each cell of a dense board is attacked, or safe, in reading order.
    pub fn mask(&self) -> Option<Vec<bool>> {
        self.field("mask")?;
        let mask = self.found::<AttacksAnswer>()?.mask.as_ref()?;
        Some((0..self.shape.cells() as usize).map(|at| mask.get(at)).collect())
    }

    /// The cells that the mover of a graph can stand on.
    pub fn nodes(&self) -> Option<u64> {
        self.whole("nodes")
    }

    /// The moves between them, each direction counted.
    pub fn edges(&self) -> Option<u64> {
        self.whole("edges")
    }

    /// The strongly connected components of a graph.
    pub fn components(&self) -> Option<u64> {
        self.whole("components")
    }

    /// The greatest cost between two cells of a graph with one component.
    pub fn diameter(&self) -> Option<f64> {
        self.real("diameter")
    }

    /// The cells whose loss would split a component.
    pub fn chokepoints(&self) -> Vec<Cell> {
        self.cells_of("chokepoints")
    }

    /// The board that the answer is about.
    pub fn shape(&self) -> Shape {
        self.shape
    }
}
