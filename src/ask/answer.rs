//! An answer: the fields of every question in one reusable record.

use std::borrow::Cow;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::mover::drawing::Drawing;
use super::{Ask, Field, Fields, Query, Tree};
use crate::base::bits::Bits;
use crate::base::cost::{Cost, Number, Scale};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::geometry::{Lattice, Node, Shape};
use crate::space::Distances;
use crate::strategy::LaterPath;
use crate::text::{Row, Table, Value};

/// How a search ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The question is answered; for a path, there is one.
    #[default]
    Found,
    /// No path leads from a start to a goal.
    Unreachable,
    /// No start, or no goal, can be stood on.
    Blocked,
    /// The path ends as close to a goal as it can.
    Partial,
    /// The search passed its `limit`, so nothing is known.
    Stopped,
}

impl Status {
    /// The word for it in JSON and in templates.
    pub fn name(self) -> &'static str {
        ["found", "unreachable", "blocked", "partial", "stopped"][self as usize]
    }
}

/// They are plain data, which the type of a value cannot show.
type States = AssertUnwindSafe<Vec<Value>>;

#[derive(Default)]
pub(crate) struct Later(pub(super) AssertUnwindSafe<Option<LaterPath>>);

impl Clone for Later {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(self.0.0.clone()))
    }
}

/// The answer to one query. It serializes as `wazir run --format json` prints it.
#[derive(Clone)]
pub struct Answer {
    pub(crate) ask: Ask,
    pub(crate) name: Option<Arc<str>>,
    pub(crate) fields: Fields,
    pub(crate) status: Status,
    /// Why the search stopped, and how to go further.
    pub(crate) stop: Option<Error>,
    pub(crate) warning: Option<Error>,
    pub(crate) shape: Shape,
    pub(crate) scale: Scale,
    /// The cost of a path, the greatest distance, or the diameter.
    pub(crate) cost: Option<Cost>,
    /// A path's cells in order, or any other list in reading order: the quiet moves, the attacked
    /// or safe cells, or the chokepoints. It is valid only if `listed`.
    pub(crate) cells: Vec<Node>,
    pub(crate) listed: bool,
    /// Gives the cells in their place, if the query [could wait](Query::can_wait).
    pub(crate) later_path: Later,
    pub(crate) names: Vec<Arc<str>>,
    pub(crate) captures: Vec<Node>,
    /// The count of cells reached, attacked or safe, or of a graph's nodes.
    pub(crate) count: u64,
    pub(crate) unreached: Option<u64>,
    pub(crate) touched: Option<u64>,
    pub(crate) tree: Tree,
    pub(crate) histogram: Option<Arc<[u64]>>,
    pub(crate) distances: Arc<Distances>,
    /// The attacked or safe cells, on a dense board.
    pub(crate) mask: Arc<Bits>,
    pub(crate) dense: bool,
    pub(crate) routes: String,
    pub(crate) covered: u64,
    /// The variables and the facing at each cell of a path; `None` if the mover has no state.
    pub(crate) states: Option<Arc<States>>,
    /// Whether `states` is left out where there is no state.
    pub(crate) hides_no_state: bool,
    pub(crate) edges: u64,
    pub(crate) components: u64,
    pub(crate) dot: Option<String>,
    /// Why `auto` chose as it did, if that is asked for and it made a new choice for this answer.
    pub(crate) reasons: Option<String>,
    pub(crate) drawing: Drawing,
}

impl Answer {
    pub(crate) fn new(query: &Query) -> Self {
        Self {
            ask: query.ask,
            name: query.name.clone(),
            fields: query.fields.without(query.unshown),
            status: Status::Found,
            stop: None,
            warning: None,
            shape: Shape::default(),
            scale: Scale::default(),
            cost: None,
            cells: Vec::new(),
            listed: false,
            later_path: <_>::default(),
            names: Vec::new(),
            captures: Vec::new(),
            count: 0,
            unreached: None,
            touched: None,
            tree: Tree::default(),
            histogram: None,
            distances: Arc::default(),
            mask: Arc::default(),
            dense: true,
            routes: String::new(),
            covered: 0,
            states: None,
            hides_no_state: !query.fields_explicit,
            edges: 0,
            components: 0,
            dot: None,
            reasons: None,
            drawing: Drawing::default(),
        }
    }

    /// Why the answer, though right, may not be to the question that was meant.
    pub fn warning(&self) -> Option<&Error> {
        self.warning.as_ref()
    }

    #[inline]
    pub(crate) fn number(&self) -> Option<Number> {
        self.cost.map(|cost| self.scale.number(cost))
    }

    #[inline]
    pub(crate) fn get(&self, field: Field) -> Value {
        match field {
            Field::Cost | Field::Max | Field::Diameter => self.number().into(),
            Field::Count | Field::Nodes => Value::whole(self.count),
            _ => self.get_other(field),
        }
    }

    /// The field `cells`, worked out if need be.
    pub(crate) fn list(&self) -> Cow<'_, [Node]> {
        self.later_path.0.0.as_ref().map_or(Cow::Borrowed(&self.cells), |later| later().into())
    }

    fn get_other(&self, field: Field) -> Value {
        let (shape, scale) = (self.shape, self.scale);
        let cells = |nodes: &[Node]| {
            let nodes = nodes.to_vec();
            Value::list(nodes.len(), move |index| Value::cell(&shape, nodes[index]))
        };
        match field {
            Field::Status => Value::text(self.status.name()),
            Field::Steps => self.list().len().checked_sub(1).map_or(Value::None, Value::whole),
            Field::Cells | Field::Chokepoints if self.listed => cells(&self.list()),
            Field::Captures => cells(&self.captures),
            Field::Names => Value::List(Arc::new(
                self.names.iter().cloned().map(Value::Text).collect::<Vec<_>>(),
            )),
            Field::Unreached => self.unreached.map_or(Value::None, Value::whole),
            Field::Touched => self.touched.map_or(Value::None, Value::whole),
            Field::Histogram => self.histogram.clone().map_or(Value::None, |counts| {
                Value::list(counts.len(), move |cost| Value::whole(counts[cost]))
            }),
            Field::Grid if self.dense => {
                Value::Table(Arc::new((shape, (Arc::clone(&self.distances), scale))))
            }
            Field::Mask if self.dense => Value::Table(Arc::new((shape, Arc::clone(&self.mask)))),
            Field::Routes => Value::Count(self.routes.as_str().into()),
            Field::Covered => Value::whole(self.covered),
            Field::States => match &self.states {
                Some(states) => {
                    let states = Arc::clone(states);
                    Value::list(states.len(), move |step| states[step].clone())
                }
                None => Value::list(self.cells.len(), |_| Value::Record(Arc::new([]))),
            },
            Field::Edges => Value::whole(self.edges),
            Field::Components => Value::whole(self.components),
            _ => Value::None,
        }
    }
}

impl Query {
    /// Whether a list of `len` items can be given. If not it is null, or an error if asked
    /// for by name.
    pub(super) fn can_list(&self, field: Field, len: u64) -> Result<bool> {
        match limits::LIST_ITEMS.check(len) {
            Err(error) if self.fields_explicit && self.fields.has(field) => {
                Err(error.context(format_args!("`{}`", field.name())))
            }
            outcome => Ok(outcome.is_ok()),
        }
    }

    /// Refuses a grid or a mask of a sparse board, if it is asked for by name.
    pub(super) fn check_table(&self, field: Field, dense: bool) -> Result<()> {
        if dense || !self.fields_explicit || !self.fields.has(field) {
            return Ok(());
        }
        Err(limits::DENSE_CELLS
            .passed()
            .context(format_args!("`{}`", field.name()))
            .help("ask for other fields, or use a smaller board"))
    }
}

fn table_size(shape: &Shape) -> (Option<usize>, usize, usize) {
    (
        (shape.lattice == Lattice::Cubic).then_some(shape.layers as usize),
        shape.rows as usize,
        shape.cols as usize,
    )
}

impl Table for (Shape, Arc<Bits>) {
    fn size(&self) -> (Option<usize>, usize, usize) {
        table_size(&self.0)
    }

    fn get(&self, index: usize) -> Option<Number> {
        Some(Number::Whole(self.1.get(index).into()))
    }
}

impl Table for (Shape, (Arc<Distances>, Scale)) {
    fn size(&self) -> (Option<usize>, usize, usize) {
        table_size(&self.0)
    }

    #[inline]
    fn get(&self, index: usize) -> Option<Number> {
        let (distances, scale) = &self.1;
        distances.get(Node::at(index)).map(|cost| scale.number(cost))
    }

    fn read(&self, start: usize, row: &mut Row) {
        match self.1.0.plain().filter(|_| self.1.1 == Scale::default()) {
            Some(costs) => {
                let number = |cost: u32| cost.checked_sub(1).map(|cost| Number::Whole(cost.into()));
                row.iter_mut()
                    .zip(&costs[start..])
                    .for_each(|(entry, &cost)| *entry = number(cost));
            }
            None => row.iter_mut().zip(start..).for_each(|(entry, index)| *entry = self.get(index)),
        }
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("ask", self.ask.name())?;
        if let Some(name) = &self.name {
            map.serialize_entry("name", &**name)?;
        }
        let wanted = self.ask.fields().iter().copied().filter(|&field| self.fields.has(field));
        let is_hidden = self.states.is_none() && self.hides_no_state;
        let wanted = wanted.filter(|&field| field != Field::States || !is_hidden);
        let fields: Vec<Field> =
            if self.status == Status::Stopped { vec![Field::Status] } else { wanted.collect() };
        for field in fields {
            map.serialize_entry(field.name(), &self.get(field))?;
        }
        map.end()
    }
}

impl std::fmt::Debug for Answer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| std::fmt::Error)?)
    }
}
