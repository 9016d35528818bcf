//! What `auto` measures of a map, to choose among the octile strategies.
//!
//! It tries a few searches, and counts their work. To time them would make the choice, and so the paths,
//! differ from run to run.

use std::cell::OnceCell;
use std::sync::Arc;

use super::Octile;
use super::jump_search::JumpSearch;
use super::jumps::{Directions, Jumps};
use super::lanes::Plane;
use crate::debug::debug_as;
use crate::dice::Dice;
use crate::geometry::Node;
use crate::limits::Budget;
use crate::space::Space;
use crate::strategy::{Meter, Task};

/// Fewer queries could not repay a survey, and no map would make them prepare much.
pub(super) const FEW_QUERIES: usize = 32;
const SAMPLED_CORNERS: usize = 64;
const MOST_TRIALS: usize = 16;
const MOST_DRAWS: usize = 4096;

/// The survey for one choice. The first strategy that wants it makes it.
#[derive(Default)]
pub struct SurveyCell(OnceCell<Option<Survey>>);

debug_as!(SurveyCell, "SurveyCell");

pub(super) struct Survey {
    pub(super) cells: f64,
    pub(super) corners: f64,
    /// Jumps from a corner. Where there are many, the ground is open or cluttered; where there are few,
    /// it is rooms or a maze.
    pub(super) degree: f64,
    /// Jump points that a search with no landmarks expands.
    pub(super) expansions: f64,
    /// The tables that were made for it.
    search: Option<JumpSearch>,
}

impl SurveyCell {
    /// `None` if the octile strategies do not fit.
    pub(super) fn get(&self, space: &dyn Space, task: &Task) -> Option<&Survey> {
        self.0.get_or_init(|| Survey::of(space, task)).as_ref()
    }

    pub(super) fn into_search(self) -> Option<JumpSearch> {
        self.0.into_inner()??.search
    }
}

impl Survey {
    fn of(space: &dyn Space, task: &Task) -> Option<Self> {
        let (octile, grid) = Octile::recognise(space, task).ok()?;
        let (cells, open) = (grid.shape().cells() as f64, Plane::open(grid));
        if task.queries < FEW_QUERIES {
            let corners = open.corners().bits.count() as f64;
            return Some(Self {
                cells,
                corners,
                degree: 8.0,
                expansions: corners / 16.0,
                search: None,
            });
        }
        let mut search = JumpSearch::new(Jumps::new(octile, open));
        let (points, mut ends) = (&search.jumps.points, Vec::new());
        let sample = points.iter().step_by(points.len() / SAMPLED_CORNERS + 1);
        sample.clone().for_each(|&point| search.jumps.jump(point, Directions::ALL, &mut ends));
        let (corners, degree) =
            (points.len() as f64, ends.len() as f64 / sample.len().max(1) as f64);
        let expansions = mean_expansions(&mut search, grid.shape().cells(), task.queries);
        Some(Self { cells, corners, degree, expansions, search: Some(search) })
    }
}

/// Of searches between random cells. They stop once they have done a small share of the work to come.
fn mean_expansions(search: &mut JumpSearch, cells: u64, queries: usize) -> f64 {
    let (jumps, corners, mut dice) = (Arc::clone(&search.jumps), search.labels.len(), Dice::new(0));
    let points = (0..MOST_DRAWS).map(|_| jumps.octile.point(Node(dice.below(cells))));
    // Where hardly a cell is open, corners stand in.
    let mut ends =
        points.filter(|&point| jumps.open.get(point)).chain(jumps.points.iter().copied());
    let budget = ((corners + queries) / 4).min(2000 + corners / 16);
    let (mut meter, mut trials) = (Meter::new(Budget::new(budget as u64)), 0);
    while trials < (queries / FEW_QUERIES).clamp(2, MOST_TRIALS)
        && let Some((start, goal)) = ends.next().zip(ends.next())
    {
        trials += 1;
        if search.search([start, goal], &mut meter).is_err() {
            break;
        }
    }
    meter.expanded as f64 / trials.max(1) as f64
}
