//! The fields of an answer, as Rust values.

use std::sync::Arc;

use super::{Answer, Field, Status};
use crate::base::cost::Number;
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
    fn has(&self, field: Field) -> bool {
        self.fields.has(field) && self.status != Status::Stopped
    }

    fn cells_of(&self, field: Field, nodes: &[Node]) -> Vec<Cell> {
        let nodes = if self.listed && self.has(field) { nodes } else { &[] };
        nodes.iter().map(|&node| self.shape.cell(node)).collect()
    }

    /// The query's `name`.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// How the search ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The cost of the path, if the question was `path` or `routes` and there is one.
    pub fn cost(&self) -> Option<f64> {
        self.number().filter(|_| self.ask.has_goals()).map(Number::real)
    }

    /// The cells of a path, or those that `moves`, `attacks` or `safe` lists.
    pub fn cells(&self) -> Vec<Cell> {
        self.cells_of(Field::Cells, &self.list())
    }

    /// The cost of reaching `cell`, if the question was `distances` and it was reached.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<f64> {
        let node = self.shape.node_on_board(cell).filter(|_| self.status == Status::Found)?;
        Some(self.scale.real(self.distances.get(node)?))
    }

    /// The graph for Graphviz, if the query has a `dot` key.
    pub fn dot(&self) -> Option<&str> {
        self.dot.as_deref()
    }

    /// The number of moves in a path.
    pub fn steps(&self) -> Option<usize> {
        self.list().len().checked_sub(1).filter(|_| self.has(Field::Steps))
    }

    /// The name of each move of a path.
    pub fn names(&self) -> Vec<&str> {
        self.names.iter().filter(|_| self.has(Field::Names)).map(|name| &**name).collect()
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
        let states =
            self.states.iter().filter(|_| self.has(Field::States)).flat_map(|all| all.iter());
        let entries = |state: &Value| match state {
            Value::Record(entries) => entries.iter().map(named).collect(),
            _ => Vec::new(),
        };
        states.map(entries).collect()
    }

    fn state_value(&self, value: &Value) -> StateValue {
        match value {
            &Value::Number(Number::Whole(number)) => StateValue::Number(number),
            &Value::Cell { numbers, .. } => StateValue::Cell(
                self.shape.find(numbers).map_or_else(Cell::default, |node| self.shape.cell(node)),
            ),
            Value::List(items) => StateValue::Set(
                (0..items.len()).map(|at| self.state_value(&items.get(at))).collect(),
            ),
            other => other
                .as_text()
                .map_or(StateValue::Facing(None), |text| StateValue::Symbol(text.into())),
        }
    }

    /// How many cells are reached, attacked or safe.
    pub fn count(&self) -> Option<u64> {
        self.has(Field::Count).then_some(self.count)
    }

    /// How many open cells `distances` does not reach.
    pub fn unreached(&self) -> Option<u64> {
        self.unreached.filter(|_| self.has(Field::Unreached))
    }

    /// The greatest cost in `distances`.
    pub fn max(&self) -> Option<f64> {
        self.number().map(Number::real).filter(|_| self.has(Field::Max))
    }

    /// How many cells are at each whole cost.
    pub fn histogram(&self) -> Option<&[u64]> {
        self.histogram.as_deref().filter(|_| self.has(Field::Histogram))
    }

    /// The [distance](Self::distance) of every cell of a dense board, in reading order.
    pub fn grid(&self) -> Option<Vec<Option<f64>>> {
        let distance = |id| Some(self.scale.real(self.distances.get(Node(id))?));
        (self.has(Field::Grid) && self.dense)
            .then(|| (0..self.shape.cells()).map(distance).collect())
    }

    /// How many cells are reached or slid over.
    pub fn touched(&self) -> Option<u64> {
        self.touched.filter(|_| self.has(Field::Touched))
    }

    /// The count of cheapest routes, in decimal digits, since it may be of any size.
    pub fn routes(&self) -> Option<&str> {
        Some(&*self.routes).filter(|_| self.has(Field::Routes))
    }

    /// How many cells lie on some cheapest route.
    pub fn covered(&self) -> Option<u64> {
        self.has(Field::Covered).then_some(self.covered)
    }

    /// The pieces that one move can take.
    pub fn captures(&self) -> Vec<Cell> {
        self.cells_of(Field::Captures, &self.captures)
    }

    /// Whether each cell of a dense board is attacked, or safe, in reading order.
    pub fn mask(&self) -> Option<Vec<bool>> {
        let cells = 0..self.shape.cells() as usize;
        (self.has(Field::Mask) && self.dense).then(|| cells.map(|at| self.mask.get(at)).collect())
    }

    /// The cells that the mover of a graph can stand on.
    pub fn nodes(&self) -> Option<u64> {
        self.has(Field::Nodes).then_some(self.count)
    }

    /// The moves between them, each direction counted.
    pub fn edges(&self) -> Option<u64> {
        self.has(Field::Edges).then_some(self.edges)
    }

    /// The strongly connected components of a graph.
    pub fn components(&self) -> Option<u64> {
        self.has(Field::Components).then_some(self.components)
    }

    /// The greatest cost between two cells of a graph with one component.
    pub fn diameter(&self) -> Option<f64> {
        self.number().map(Number::real).filter(|_| self.has(Field::Diameter))
    }

    /// The cells whose loss would split a component.
    pub fn chokepoints(&self) -> Vec<Cell> {
        self.cells_of(Field::Chokepoints, &self.cells)
    }

    /// The board that the answer is about.
    pub fn shape(&self) -> Shape {
        self.shape
    }
}
