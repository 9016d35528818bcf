//! The groups of a world's cells that a mover's moves join.

use crate::ask::Answer;
use crate::ask::regions::RegionsAnswer;
use crate::base::debug_as;
use crate::geometry::Cell;

/// What [`Mover::regions`](crate::Mover::regions) finds. They are numbered from 1, in the reading order of
/// their first cells.
#[derive(Clone)]
pub struct Regions {
    pub(crate) answer: Answer,
    /// It shares its tables with the `answer`, and spares each call a downcast.
    found: RegionsAnswer,
}

debug_as!(Regions, "Regions", |regions| count: regions.count());

impl Regions {
    pub(super) fn new(answer: Answer) -> Self {
        Self { found: answer.found::<RegionsAnswer>().cloned().unwrap_or_default(), answer }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.found.count()
    }

    /// How many cells each has. Each call counts them anew.
    pub fn sizes(&self) -> Vec<u32> {
        self.found.count_cells()
    }

    /// The number of a cell's region, if it is in one.
    pub fn label(&self, cell: Cell) -> Option<u32> {
        let mut label = [0];
        self.fill_labels(self.answer.shape.node_on_board(cell)?.index(), &mut label);
        Some(label[0]).filter(|&label| label > 0)
    }

    /// Fills `labels` with those of the cells in reading order, from the one with the index `first` on. A cell
    /// that is in no region, or is past the last, has 0.
    pub fn fill_labels(&self, first: usize, labels: &mut [u32]) {
        let left = (self.answer.shape.cells() as usize).saturating_sub(first);
        let (on_board, beyond) = labels.split_at_mut(left.min(labels.len()));
        self.found.label(first, on_board);
        beyond.fill(0);
    }
}
