//! The answer to `distances`.

use std::sync::Arc;

use super::tree::Tree;
use crate::ask::{Answer, Ask, Ends, Field, Fields, Found, Markings, Shade, Shading, fields};
use crate::base::{Cost, Decimal, Error, Number, Result, Scale};
use crate::formula::{Bounds, CellNumbers};
use crate::geometry::{Node, Shape};
use crate::space::Distances;
use crate::text::{Row, Table, Value};

fields!(DistancesField {
    Count = "count": Number => "{} cell(s) reached",
    Unreached = "unreached": Number => "{} unreached",
    Max = "max": Number => "max cost {}",
    Histogram = "histogram": Numbers,
    Grid = "grid": Grid,
    Touched = "touched": Number => "{} touched",
});

pub(crate) static DISTANCES: Ask = Ask {
    searches: true,
    is_indexed: true,
    ..Ask::new("distances", DistancesField::ALL, Ends::AnyStarts)
};

#[derive(Clone, Default)]
pub(crate) struct DistancesAnswer {
    pub(crate) distances: Arc<Distances>,
    /// Whether the board is small enough for the field `grid`.
    pub(crate) has_grid: bool,
    pub(crate) count: u64,
    pub(crate) max: Option<Cost>,
    pub(crate) unreached: Option<u64>,
    pub(crate) touched: Option<u64>,
    pub(crate) histogram: Option<Arc<[u64]>>,
    pub(crate) tree: Tree,
    /// The arrows of a flow field that is small enough to draw.
    pub(crate) flow: Vec<(Node, Node)>,
}

impl Found for DistancesAnswer {
    fn value(&self, field: Field, answer: &Answer) -> Value {
        match DistancesField::of(field) {
            DistancesField::Count => Value::whole(self.count),
            DistancesField::Unreached => self.unreached.map_or(Value::None, Value::whole),
            DistancesField::Max => answer.number(self.max).into(),
            DistancesField::Histogram => self.histogram.clone().map_or(Value::None, |counts| {
                Value::list(counts.len(), move |cost| Value::whole(counts[cost]))
            }),
            DistancesField::Grid if self.has_grid => {
                let (distances, scale) = (Arc::clone(&self.distances), answer.scale);
                Value::Table(Arc::new(CostTable { shape: answer.shape, distances, scale }))
            }
            DistancesField::Grid => Value::None,
            DistancesField::Touched => self.touched.map_or(Value::None, Value::whole),
        }
    }

    fn histogram(&self) -> Option<&[u64]> {
        self.histogram.as_deref()
    }

    fn markings(&self, answer: &Answer) -> Markings<'_> {
        let is_count_said =
            self.touched == Some(self.count) && answer.fields.has(DistancesField::Count);
        Markings {
            shading: Some(&*self.distances),
            shaded: self.count,
            farthest: self.max,
            flow: &self.flow,
            unsaid: Fields::from_iter(is_count_said.then_some(DistancesField::Touched)),
            ..Markings::default()
        }
    }

    fn cell_numbers(&self, answer: &Answer) -> Result<CellNumbers> {
        let (distances, Cost(unit)) = (Arc::clone(&self.distances), answer.scale.unit());
        let shifted = |Cost(ticks), places| u128::from(ticks) * 10u128.pow(places);
        let fits = |cost, places| shifted(cost, places).is_multiple_of(unit.into());
        let mut places = Some(0);
        if unit > 1 {
            distances.each(|_, cost| {
                places = places.and_then(|least| {
                    (least..=Decimal::MOST_WRITTEN_PLACES).find(|&places| fits(cost, places))
                })
            });
        }
        let digits = move |cost, places| shifted(cost, places) / u128::from(unit);
        let most = places.and_then(|places| {
            i64::try_from(digits(distances.extent().1.unwrap_or_default(), places)).ok()
        });
        let (Some(places), Some(most)) = (places, most) else {
            let name = answer.name().unwrap_or_default();
            return Err(Error::new(format!(
                "the costs of `{name}` are not decimals that a formula can keep exact"
            )));
        };
        let digits =
            move |cost: Cost| if unit == 1 { cost.0 as i64 } else { digits(cost, places) as i64 };
        let of = Arc::new(move |node| distances.get(node).map(digits));
        Ok(CellNumbers { of, bounds: Bounds::new(0, most), places })
    }
}

impl Shading for Distances {
    fn each(&self, visit: &mut dyn FnMut(Node, Shade)) {
        Distances::each(self, |node, cost| visit(node, Shade::Distance(cost)));
    }

    fn at(&self, cell: Node) -> Option<Shade> {
        self.get(cell).map(Shade::Distance)
    }
}

struct CostTable {
    shape: Shape,
    distances: Arc<Distances>,
    scale: Scale,
}

impl Table for CostTable {
    fn shape(&self) -> &Shape {
        &self.shape
    }

    #[inline]
    fn get(&self, index: usize) -> Option<Number> {
        self.distances.get(Node::at(index)).map(|cost| self.scale.number(cost))
    }

    fn read(&self, start: usize, row: &mut Row) {
        match self.distances.plain() {
            Some(costs) if self.scale == Scale::default() => {
                let number = |cost: u32| cost.checked_sub(1).map(|cost| Number::Whole(cost.into()));
                let each = row.iter_mut().zip(&costs[start..]);
                each.for_each(|(entry, &cost)| *entry = number(cost));
            }
            Some(_) | None => {
                row.iter_mut().zip(start..).for_each(|(entry, index)| *entry = self.get(index))
            }
        }
    }
}
