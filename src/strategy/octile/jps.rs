//! Jump point search (Harabor and Grastien, "Online Graph Pruning for Pathfinding on Grid Maps",
//! 2011), with and without landmarks.

use std::sync::Arc;

use super::jump_landmarks::place_landmarks;
use super::jump_search::{JumpSearch, MOST_LANDMARKS};
use super::jumps::Jumps;
use super::lanes::RingedBoard;
use super::survey::{FEW_QUERIES, Survey};
use super::{Octile, RingedCell};
use crate::base::{Cost, Result, limits};
use crate::geometry::Node;
use crate::rule::Heading;
use crate::space::Space;
use crate::strategy::{BuiltIn, Fit, Guarantee, Search, Searcher, Strategy, SurveyCell, Task};

#[derive(Clone, Copy, Default)]
pub(crate) enum Jps {
    #[default]
    Plain,
    WithLandmarks,
}

impl Jps {
    /// Each landmark takes a flood of all the corners, so fewer queries get fewer.
    fn landmarks(self, task: &Task) -> usize {
        match self {
            Self::Plain => 0,
            Self::WithLandmarks if task.queries < 500 => MOST_LANDMARKS / 2,
            Self::WithLandmarks => MOST_LANDMARKS,
        }
    }
}

impl Strategy for Jps {
    fn fit(&self, space: &dyn Space, task: &Task) -> Fit {
        Octile::recognise(space, task).map(|_| Guarantee::Optimal)
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::new(JpsSearcher { kind: *self, ..JpsSearcher::default() })
    }
}

impl BuiltIn for Jps {
    /// The figures are nanoseconds, fitted to the times of `cargo bench -- choice`.
    fn surveyed_effort(&self, space: &dyn Space, task: &Task, survey: &SurveyCell) -> Option<f64> {
        let &Survey { cells, corners, degree, expansions, detour, .. } =
            Survey::shared(survey, space, task)?;
        let (queries, landmarks) = (task.queries as f64, self.landmarks(task) as f64);
        // Once the tables outgrow the cache, that is most of an expansion's time.
        let expansion = 45.0 + 2.3 * degree + (corners / 650.0).min(75.0);
        let lists = corners * (100.0 + 25.0 * degree);
        let effort = match self {
            Self::Plain => {
                let lists = lists.min(queries * expansions * 3.0 * expansion);
                lists + queries * (1500.0 + expansions * expansion)
            }
            Self::WithLandmarks if corners * degree > limits::GRAPH_EDGES.most as f64 / 4.0 => {
                return None;
            }
            Self::WithLandmarks => {
                let floods = landmarks * corners * (50.0 + 5.0 * degree);
                // Landmarks know of detours, and so help little where there are none.
                let share = (2.2 + 3.0 / (10.0 * detour - 9.0)) / (landmarks + 2.0);
                let left = expansions.min(10.0 + expansions * share);
                1.4 * lists + floods + queries * (2200.0 + left * expansion)
            }
        };
        Some(0.5 * cells + effort)
    }

    fn surveyed_searcher(&self, survey: SurveyCell) -> Option<Box<dyn Searcher>> {
        let search = survey.into_inner()??.search?;
        Some(Box::new(JpsSearcher { kind: *self, search, is_surveyed: true, bends: Vec::new() }))
    }
}

#[derive(Clone, Default)]
struct JpsSearcher {
    kind: Jps,
    search: JumpSearch,
    /// Whether `search` comes from a survey of the board that it is about to be prepared for.
    is_surveyed: bool,
    bends: Vec<RingedCell>,
}

impl Searcher for JpsSearcher {
    fn prepare(&mut self, space: &dyn Space, task: &Task) -> Result<()> {
        let Ok((octile, grid)) = Octile::recognise(space, task) else { return Ok(()) };
        if !std::mem::take(&mut self.is_surveyed) {
            self.search = JumpSearch::new(Jumps::new(octile, RingedBoard::open(grid)));
        }
        if let Some(jumps) = Arc::get_mut(&mut self.search.jumps)
            && task.queries >= FEW_QUERIES
        {
            jumps.find_events();
        }
        match self.kind.landmarks(task) {
            0 => Ok(()),
            count => place_landmarks(&mut self.search, count),
        }
    }

    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let octile = self.search.jumps.octile;
        let [start, goal] = [search.starts[0], search.goals.nodes[0]].map(|end| octile.point(end));
        let Some((cost, last)) = self.search.search([start, goal], search.meter)? else {
            return Ok(None);
        };
        search.meter.budget.spend(octile.cells_passed(cost))?;
        if search.wants_path {
            let is_forward = search.meter.heading == Heading::Forward;
            let [start, goal] = if is_forward { [start, goal] } else { [goal, start] };
            self.bends.clear();
            let corners = self.search.corners_before(last);
            self.bends.extend([goal].into_iter().chain(corners).chain([start]));
            self.bends.reverse();
            let before = path.len();
            octile.spell_out(&self.bends, path);
            if !is_forward {
                path[before..].reverse();
            }
        }
        Ok(Some(Cost(cost)))
    }

    fn fork(&self, _: &dyn Space, _: &Task) -> Option<Box<dyn Searcher>> {
        Some(Box::new(self.clone()))
    }

    fn memory(&self) -> usize {
        self.search.memory()
    }
}
