//! Jump point search (Harabor and Grastien, "Online Graph Pruning for Pathfinding on Grid Maps",
//! 2011), on bit rows, without queueing the turns off a diagonal (their paper of 2014).
//!
//! Of all the cheapest paths it follows only the one that takes diagonal steps first, and that
//! path changes direction only where a straight run has just passed a corner. Preparation is a
//! few passes over the bits of the board.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::lanes::{Numbering, Plane};
use super::{Octile, Point, cells_passed};
use crate::cost::Cost;
use crate::error::Result;
use crate::geometry::Node;
use crate::space::Space;
use crate::strategy::{Fit, Guarantee, Search, Searcher, Strategy, Task, bytes};

pub(crate) struct Jps;

impl Strategy for Jps {
    fn fit(&self, space: &dyn Space, task: &Task) -> Fit {
        Octile::recognise(space, task).map(|_| Guarantee::Optimal)
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::<Jumper>::default()
    }

    fn effort(&self, space: &dyn Space, task: &Task) -> Option<f64> {
        let (_, grid) = Octile::recognise(space, task).ok()?;
        let (cells, corners) =
            (grid.shape().cells() as f64, Plane::open(grid).corners().bits.count() as f64);
        Some(0.3 * cells + task.queries as f64 * (0.1 * cells + 25.0 * corners))
    }
}

#[derive(Default)]
struct Tables {
    octile: Octile,
    open: Plane,
    /// Where a run stops, at a wall or just past a corner: left, right, up and down. The last two
    /// are transposed.
    stops: [Plane; 4],
    corners: Numbering,
}

#[derive(Clone, Copy, Default)]
struct Label {
    /// The search that the rest is for.
    search: u32,
    parent: u32,
    cost: u64,
    point: Point,
    /// The straight step that arrived here.
    heading: [i8; 2],
    expanded: bool,
}

#[derive(Default)]
struct Jumper {
    tables: Arc<Tables>,
    /// One for each corner, then the start and the goal.
    labels: Vec<Label>,
    open: BinaryHeap<Reverse<(u64, u32)>>,
    searches: u32,
    bends: Vec<Point>,
}

/// The expansion of one node.
struct Jump<'a> {
    tables: &'a Tables,
    labels: &'a mut [Label],
    open: &'a mut BinaryHeap<Reverse<(u64, u32)>>,
    goal: Point,
    /// The node's label, and its index.
    from: (Label, u32),
}

impl Jump<'_> {
    #[inline]
    fn reach(&mut self, index: u32, point: Point, heading: Point) {
        let ((from, parent), octile) = (self.from, &self.tables.octile);
        let cost = from.cost + octile.distance(from.point, point);
        let label = &mut self.labels[index as usize];
        if label.search != from.search || cost < label.cost {
            *label = Label {
                search: from.search,
                parent,
                cost,
                point,
                heading: heading.map(|part| part as i8),
                expanded: false,
            };
            self.open.push(Reverse((cost + octile.distance(point, self.goal), index)));
        }
    }

    fn reach_goal(&mut self) {
        self.reach(self.labels.len() as u32 - 1, self.goal, [0, 0]);
    }

    /// Runs along `AXIS` from `at`.
    #[inline]
    fn straight<const AXIS: usize>(&mut self, at: Point, step: i32) {
        let stops = &self.tables.stops[2 * (1 - AXIS) + usize::from(step > 0)];
        let steps = stops.scan([at[1 - AXIS], at[AXIS]], step > 0);
        let (mut stop, mut heading) = (at, [0, 0]);
        (stop[AXIS], heading[AXIS]) = (at[AXIS] + steps * step, step);
        if at[1 - AXIS] == self.goal[1 - AXIS]
            && (0..=steps).contains(&((self.goal[AXIS] - at[AXIS]) * step))
        {
            self.reach_goal();
        } else if let Some(index) = self.tables.corners.get(stop) {
            self.reach(index, stop, heading);
        }
    }

    #[inline]
    fn diagonal(&mut self, heading: Point) {
        let mut at = self.from.0.point;
        while self.tables.open.allows(at, heading) {
            at = [at[0] + heading[0], at[1] + heading[1]];
            self.straight::<0>(at, heading[0]);
            self.straight::<1>(at, heading[1]);
        }
    }

    fn run(&mut self, heading: Point) {
        match heading {
            [0, step] => self.straight::<1>(self.from.0.point, step),
            [step, 0] => self.straight::<0>(self.from.0.point, step),
            _ => self.diagonal(heading),
        }
    }

    fn expand(&mut self) {
        let ([row, col], [down, right]) = (self.from.0.point, self.from.0.heading.map(i32::from));
        if [down, right] == [0, 0] {
            let headings = [[0, 1], [1, 0], [0, -1], [-1, 0], [1, 1], [1, -1], [-1, 1], [-1, -1]];
            return headings.into_iter().for_each(|heading| self.run(heading));
        }
        self.run([down, right]);
        for side in [[right, down], [-right, -down]] {
            if !self.tables.open.get([row - down + side[0], col - right + side[1]]) {
                self.run(side);
                self.run([down + side[0], right + side[1]]);
            }
        }
    }
}

impl Jumper {
    fn with(tables: Arc<Tables>) -> Self {
        Self { labels: vec![Label::default(); tables.corners.len + 2], tables, ..Self::default() }
    }
}

impl Searcher for Jumper {
    fn prepare(&mut self, space: &dyn Space, task: &Task) -> Result<()> {
        let Ok((octile, grid)) = Octile::recognise(space, task) else { return Ok(()) };
        let open = Plane::open(grid);
        let turned = open.transposed();
        let runs = [(&open, false), (&open, true), (&turned, false), (&turned, true)];
        let stops = runs
            .map(|(plane, forward)| plane.beside_corners(forward, |open, _, past| !open | past));
        *self = Self::with(Arc::new(Tables {
            octile,
            stops,
            corners: Numbering::new(open.corners()),
            open,
        }));
        Ok(())
    }

    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        if self.searches == u32::MAX {
            *self = Self::with(Arc::clone(&self.tables));
        }
        self.searches += 1;
        let Self { tables, labels, open, searches, bends } = self;
        let octile = &tables.octile;
        let (start, goal) = (octile.point(search.starts[0]), octile.point(search.goals[0]));
        let (first, last) = (labels.len() as u32 - 2, labels.len() as u32 - 1);
        labels[first as usize] =
            Label { search: *searches, parent: first, point: start, ..Label::default() };
        open.clear();
        open.push(Reverse((0, first)));
        let mut cost = None;
        while let Some(Reverse((_, index))) = open.pop() {
            let label = labels[index as usize];
            if index == last {
                cost = Some(label.cost);
                break;
            }
            if !std::mem::replace(&mut labels[index as usize].expanded, true) {
                search.meter.expand(|| octile.node(label.point))?;
                search.meter.budget.spend(1)?;
                Jump { tables, labels, open, goal, from: (label, index) }.expand();
            }
        }
        search.meter.budget.spend(cells_passed(octile, cost))?;
        if cost.is_some() && search.wants_path {
            let chain = std::iter::successors(Some(last), |&index| {
                (index != first).then(|| labels[index as usize].parent)
            });
            bends.clear();
            bends.extend(chain.map(|index| labels[index as usize].point));
            bends.reverse();
            octile.spell_out(bends, path);
        }
        Ok(cost.map(Cost))
    }

    fn fork(&self, _: &dyn Space, _: &Task) -> Option<Box<dyn Searcher>> {
        Some(Box::new(Self::with(Arc::clone(&self.tables))))
    }

    fn memory(&self) -> usize {
        5 * self.tables.open.memory()
            + self.tables.corners.memory()
            + bytes(&self.labels)
            + 16 * self.open.capacity()
    }
}
