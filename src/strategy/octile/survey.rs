//! What `auto` measures of a map, to choose among the octile strategies.
//!
//! It tries a few searches, and counts their work. To time them would make the choice, and so the paths,
//! differ from run to run.

use std::cell::OnceCell;
use std::sync::Arc;

use super::Octile;
use super::jump_search::JumpSearch;
use super::jumps::{Directions, Jumps};
use super::lanes::RingedBoard;
use crate::base::{Budget, Dice};
use crate::geometry::Node;
use crate::space::Space;
use crate::strategy::{Meter, Task};

/// Fewer queries could not repay a survey, and no map would make them prepare much.
pub(super) const FEW_QUERIES: usize = 32;
const SAMPLED_CORNERS: usize = 64;
/// Corners with fewer jumps than this are those of corridors.
const MAZE_DEGREE: f64 = 3.0;
/// Scenarios have as many long rows as short ones, and so take this much more than random pairs of cells.
const LONGER: f64 = 1.4;
const MOST_TRIALS: usize = 16;
const MOST_DRAWS: usize = 4096;

/// The first strategy that wants a survey for a choice makes it, and the chosen one may take it.
pub(crate) type SurveyCell = OnceCell<Option<Box<Survey>>>;

pub(crate) struct Survey {
    pub(super) cells: f64,
    pub(super) corners: f64,
    /// Jumps from a corner. Where there are many, the ground is open or cluttered; where there are few,
    /// it is rooms or a maze.
    pub(super) degree: f64,
    /// Open cells for each corner.
    pub(super) room: f64,
    /// Jump points that a search with no landmarks expands.
    pub(super) expansions: f64,
    /// The cost of a path over what it would be on an empty board.
    pub(super) detour: f64,
    /// The tables that were made for it.
    pub(super) search: Option<JumpSearch>,
}

impl Survey {
    /// The survey in `cell`, which is made if need be. `None` if the octile strategies do not fit.
    pub(super) fn shared<'a>(
        cell: &'a SurveyCell,
        space: &dyn Space,
        task: &Task,
    ) -> Option<&'a Self> {
        cell.get_or_init(|| Self::of(space, task).map(Box::new)).as_deref()
    }

    fn of(space: &dyn Space, task: &Task) -> Option<Self> {
        let (octile, grid) = Octile::recognise(space, task).ok()?;
        let (cells, open) = (grid.shape().cells() as f64, RingedBoard::open(grid));
        let guess = |corners: f64, degree, expansions| {
            let room = cells / corners.max(1.0);
            Self { cells, corners, degree, room, expansions, detour: 1.2, search: None }
        };
        if task.queries < FEW_QUERIES {
            let corners = open.corners().bits.count() as f64;
            return Some(guess(corners, 8.0, corners / 16.0));
        }
        let (jumps, mut ends) = (Jumps::new(octile, open), Vec::new());
        let sample = jumps.points.iter().step_by(jumps.points.len() / SAMPLED_CORNERS + 1);
        sample.clone().for_each(|&point| jumps.jump(point, Directions::ALL, &mut ends));
        let (corners, degree) =
            (jumps.points.len() as f64, ends.len() as f64 / sample.len().max(1) as f64);
        let room = jumps.open.bits.count() as f64 / corners.max(1.0);
        let mut survey = Self { room, ..guess(corners, degree, corners / 4.0) };
        // In a maze a search meets much of the map, and trials would take a tenth of the whole time.
        if degree >= MAZE_DEGREE {
            survey.try_searches(JumpSearch::new(jumps), task.queries);
        }
        Some(survey)
    }

    /// Measures searches between random cells. The denser the map's graph, the longer any strategy will
    /// take, and so the more work they may do.
    fn try_searches(&mut self, mut search: JumpSearch, queries: usize) {
        let (jumps, mut dice) = (Arc::clone(&search.jumps), Dice::new(0));
        let points =
            (0..MOST_DRAWS).map(|_| jumps.octile.point(Node(dice.below(self.cells as u64))));
        // Where hardly a cell is open, corners stand in.
        let mut ends =
            points.filter(|&point| jumps.open.get(point)).chain(jumps.points.iter().copied());
        let mut meter =
            Meter::new(Budget::new(500 + (self.corners * self.degree.powi(2) / 24.0) as u64));
        let (mut trials, mut expanded) = (0, 0);
        let (mut costs, mut open_costs) = (0.0, 0.0);
        for _ in 0..(queries / FEW_QUERIES).clamp(2, MOST_TRIALS) {
            let Some((start, goal)) = ends.next().zip(ends.next()) else { break };
            let before = meter.expanded;
            let outcome = search.search([start, goal], &mut meter);
            match outcome {
                // People seldom ask for a way where there is none.
                Ok(None) => continue,
                Ok(Some((cost, _))) => {
                    costs += cost as f64;
                    open_costs += jumps.octile.distance(start, goal) as f64;
                }
                Err(_) => {}
            }
            (trials, expanded) = (trials + 1, expanded + meter.expanded - before);
            if outcome.is_err() {
                break;
            }
        }
        if trials > 0 {
            self.expansions = LONGER * expanded as f64 / f64::from(trials);
        }
        if open_costs > 0.0 {
            self.detour = costs / open_costs;
        }
        self.search = Some(search);
    }
}
