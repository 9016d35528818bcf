//! The answer to `regions`.

use std::sync::Arc;

use super::measures::Measures;
use super::partition::Partition;
use crate::ask::{Answer, Ask, Ends, Field, Found, Markings, Shade, Shading, fields};
use crate::base::Result;
use crate::formula::{Bounds, CellNumbers};
use crate::geometry::Node;
use crate::text::Value;

fields!(RegionsField {
    Count = "count": Number => "{} region(s)",
    Largest = "largest": Number => "largest {}",
    Sizes = "sizes": Numbers,
    Grid = "grid": Grid,
    Regions = "regions": Records,
    Shapes = "shapes": Numbers,
});

pub(crate) static REGIONS: Ask = Ask {
    on_request: &["grid", "regions", "shapes"],
    is_indexed: true,
    reads_values: true,
    ..Ask::new("regions", RegionsField::ALL, Ends::Everywhere)
};

impl RegionsField {
    /// The fields that need the size of each region.
    pub(super) const WITH_SIZES: [Self; 3] = [Self::Largest, Self::Sizes, Self::Shapes];
}

#[derive(Clone, Default)]
pub(crate) struct RegionsAnswer {
    pub(super) partition: Arc<Partition>,
    pub(super) sizes: Arc<Vec<u32>>,
    /// Whether the regions are few enough to list.
    pub(super) can_list: bool,
    pub(super) measures: Option<Arc<Measures>>,
    pub(super) shapes: Option<Arc<Vec<u32>>>,
}

fn numbers(all: &Arc<Vec<u32>>) -> Value {
    let all = Arc::clone(all);
    Value::list(all.len(), move |index| Value::whole(all[index]))
}

impl RegionsAnswer {
    pub(crate) fn count(&self) -> usize {
        self.partition.count as usize
    }

    /// The size of each region, worked out anew.
    pub(crate) fn count_cells(&self) -> Vec<u32> {
        self.partition.sizes()
    }

    /// Fills `labels` with the numbers of the cells from `first` on, as users see them, and 0 for no region.
    pub(crate) fn label(&self, first: usize, labels: &mut [u32]) {
        self.partition.read(first, labels);
        labels.iter_mut().for_each(|label| *label = label.wrapping_add(1));
    }

    /// The number of a cell's region as users see it, from 1.
    fn numbering(&self) -> impl Fn(usize) -> Option<i64> + use<> {
        let partition = Arc::clone(&self.partition);
        move |cell| partition.region(cell).map(|region| i64::from(region) + 1)
    }
}

impl Found for RegionsAnswer {
    fn value(&self, field: Field, answer: &Answer) -> Value {
        match RegionsField::of(field) {
            RegionsField::Count => Value::whole(self.partition.count),
            RegionsField::Largest => Value::whole(self.sizes.iter().copied().max().unwrap_or(0)),
            RegionsField::Sizes if self.can_list => numbers(&self.sizes),
            RegionsField::Sizes => Value::None,
            RegionsField::Grid => Value::table(answer.shape, self.numbering()),
            RegionsField::Regions => {
                self.measures.clone().map_or(Value::None, |all| Value::List(all))
            }
            RegionsField::Shapes => self.shapes.as_ref().map_or(Value::None, numbers),
        }
    }

    fn markings(&self, _: &Answer) -> Markings<'_> {
        Markings {
            shading: Some(&*self.partition),
            shaded: self.partition.cell_count(),
            groups: Some((self.partition.count.into(), "region")),
            is_global: true,
            ..Markings::default()
        }
    }

    fn cell_numbers(&self, _: &Answer) -> Result<CellNumbers> {
        let (number, bounds) =
            (self.numbering(), Bounds::new(1, self.partition.count.max(1).into()));
        Ok(CellNumbers { of: Arc::new(move |cell| number(cell.index())), bounds, places: 0 })
    }
}

impl Shading for Partition {
    fn each(&self, visit: &mut dyn FnMut(Node, Shade)) {
        for (cells, region) in self.runs() {
            cells.for_each(|cell| visit(Node::at(cell), Shade::Group(region)));
        }
    }

    fn at(&self, cell: Node) -> Option<Shade> {
        self.region(cell.index()).map(Shade::Group)
    }
}
