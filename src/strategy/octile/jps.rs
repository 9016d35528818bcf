//! Jump point search (Harabor and Grastien, "Online Graph Pruning for Pathfinding on Grid Maps",
//! 2011), on bit rows, without queueing the turns off a diagonal (their paper of 2014).
//!
//! Of all the cheapest paths it follows only the one that takes diagonal steps first, and that
//! path changes direction only where a straight run has just passed a corner. Preparation is a
//! few passes over the bits of the board. What a diagonal from a corner leads to is remembered, so
//! many queries come to run on tables, as JPS+ does, while one query builds none that it does not use.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::graph::Survey;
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
        Box::<JpsSearcher>::default()
    }

    fn effort(&self, space: &dyn Space, task: &Task) -> Option<f64> {
        let (_, grid) = Octile::recognise(space, task).ok()?;
        let Survey { cells, corners, degree } = Survey::of(grid, task);
        // In nanoseconds, fitted to the times of `cargo bench -- scenarios` on game maps.
        let (queries, warm) = (task.queries as f64, 2000.0 + 40.0 * corners / degree);
        Some(0.5 * cells + queries * warm + (600.0 * corners).min(3.0 * queries * warm))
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
struct JumpLabel {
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
struct JpsSearcher {
    tables: Arc<Tables>,
    /// One for each corner, then the start and the goal.
    labels: Vec<JumpLabel>,
    open: BinaryHeap<Reverse<(u64, u32)>>,
    searches: u32,
    bends: Vec<Point>,
    memo: Memo,
}

/// A corner where a straight run stops.
#[derive(Clone, Copy)]
struct Stop {
    corner: u32,
    point: Point,
    heading: [i8; 2],
    /// From the node being expanded.
    cost: u64,
}

/// The diagonals followed so far.
#[derive(Default)]
struct Memo {
    /// For each corner and diagonal: one more than its free steps, and the range of its stops.
    diagonals: Vec<[[u32; 3]; 4]>,
    stops: Vec<Stop>,
}

impl Tables {
    /// How many steps along `AXIS` lead from `at` to a wall, or just past a corner.
    #[inline(always)]
    fn run<const AXIS: usize>(&self, at: Point, step: i32) -> i32 {
        self.stops[2 * (1 - AXIS) + usize::from(step > 0)].scan([at[1 - AXIS], at[AXIS]], step > 0)
    }

    #[inline(always)]
    fn stop<const AXIS: usize>(&self, from: Point, at: Point, step: i32) -> Option<Stop> {
        let (mut point, mut heading) = (at, [0, 0]);
        (point[AXIS], heading[AXIS]) = (at[AXIS] + step * self.run::<AXIS>(at, step), step as i8);
        self.corners.get(point).map(|corner| Stop {
            corner,
            point,
            heading,
            cost: self.octile.distance(from, point),
        })
    }

    /// Appends the stops of the runs that branch off a diagonal, and says how long it is.
    #[inline(never)]
    fn follow(&self, from: Point, heading: Point, stops: &mut Vec<Stop>) -> u32 {
        let (mut at, mut steps) = (from, 0);
        while self.open.allows(at, heading) {
            (at, steps) = ([at[0] + heading[0], at[1] + heading[1]], steps + 1);
            self.stop::<0>(from, at, heading[0]).into_iter().for_each(|stop| stops.push(stop));
            self.stop::<1>(from, at, heading[1]).into_iter().for_each(|stop| stops.push(stop));
        }
        steps
    }

    /// Whether a run from `at` meets `goal`, which is in its row or its column.
    fn leads_to(&self, at: Point, goal: Point) -> bool {
        match [goal[0] - at[0], goal[1] - at[1]] {
            [0, 0] => true,
            [0, right] => right.abs() <= self.run::<1>(at, right.signum()),
            [down, _] => down.abs() <= self.run::<0>(at, down.signum()),
        }
    }
}

/// The expansion of one node.
struct Jump<'a> {
    tables: &'a Tables,
    labels: &'a mut [JumpLabel],
    open: &'a mut BinaryHeap<Reverse<(u64, u32)>>,
    memo: &'a mut Memo,
    goal: Point,
    /// The node's label, and its index.
    from: (JumpLabel, u32),
}

impl Jump<'_> {
    #[inline(always)]
    fn reach(&mut self, Stop { corner, point, heading, cost }: Stop) {
        let ((from, parent), octile) = (&self.from, &self.tables.octile);
        let cost = from.cost + cost;
        let label = &mut self.labels[corner as usize];
        if label.search != from.search || cost < label.cost {
            *label = JumpLabel {
                search: from.search,
                parent: *parent,
                cost,
                point,
                heading,
                expanded: false,
            };
            self.open.push(Reverse((cost + octile.distance(point, self.goal), corner)));
        }
    }

    fn run(&mut self, heading: Point) {
        let at = self.from.0.point;
        let ahead = [0, 1].map(|axis| (self.goal[axis] - at[axis]) * heading[axis]);
        // The diagonal steps after which the goal is straight ahead, if it ever is.
        let turn = if heading.contains(&0) {
            let stop = if heading[0] == 0 {
                self.tables.stop::<1>(at, at, heading[1])
            } else {
                self.tables.stop::<0>(at, at, heading[0])
            };
            stop.into_iter().for_each(|stop| self.reach(stop));
            (0..2)
                .all(|axis| {
                    if heading[axis] == 0 { self.goal[axis] == at[axis] } else { ahead[axis] >= 0 }
                })
                .then_some(0)
        } else {
            let free = self.diagonal(heading);
            Some(ahead[0].min(ahead[1])).filter(|steps| (1..=free).contains(steps))
        };
        if turn.is_some_and(|steps| {
            self.tables
                .leads_to([at[0] + steps * heading[0], at[1] + steps * heading[1]], self.goal)
        }) {
            let (corner, cost) =
                (self.labels.len() as u32 - 1, self.tables.octile.distance(at, self.goal));
            self.reach(Stop { corner, point: self.goal, heading: [0, 0], cost });
        }
    }

    /// Reaches the stops of a diagonal, and says how long it is.
    fn diagonal(&mut self, heading: Point) -> i32 {
        let (Memo { diagonals, stops }, (from, corner)) = (&mut *self.memo, self.from);
        let (first, mut forgotten) = (stops.len() as u32, [0; 3]);
        // The start is no corner, and a map of endless sight lines must not fill the memory.
        let slots = diagonals.get_mut(corner as usize).filter(|_| first < 1 << 23);
        let keeps = slots.is_some();
        let slot = slots.map_or(&mut forgotten, |slots| {
            &mut slots[usize::from(heading[0] > 0) * 2 + usize::from(heading[1] > 0)]
        });
        if slot[0] == 0 {
            *slot = [self.tables.follow(from.point, heading, stops) + 1, first, stops.len() as u32];
        }
        let [free, start, end] = *slot;
        let mut stops = std::mem::take(stops);
        stops[start as usize..end as usize].iter().for_each(|&stop| self.reach(stop));
        stops.truncate(if keeps { usize::MAX } else { first as usize });
        self.memo.stops = stops;
        free as i32 - 1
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

impl JpsSearcher {
    fn with(tables: Arc<Tables>) -> Self {
        let memo = Memo { diagonals: vec![[[0; 3]; 4]; tables.corners.len], stops: Vec::new() };
        Self {
            labels: vec![JumpLabel::default(); tables.corners.len + 2],
            tables,
            memo,
            ..Self::default()
        }
    }
}

impl Searcher for JpsSearcher {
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
        let Self { tables, labels, open, searches, bends, memo } = self;
        let octile = &tables.octile;
        let (start, goal) = (octile.point(search.starts[0]), octile.point(search.goals.nodes[0]));
        let (first, last) = (labels.len() as u32 - 2, labels.len() as u32 - 1);
        labels[first as usize] =
            JumpLabel { search: *searches, parent: first, point: start, ..JumpLabel::default() };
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
                search.meter.expand(|| (octile.node(label.point), Cost(label.cost)))?;
                let waiting = open.len();
                search.meter.budget.spend(1)?;
                Jump { tables, labels, open, memo, goal, from: (label, index) }.expand();
                search.meter.generate((open.len() - waiting) as u64);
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
            + bytes(&self.memo.diagonals)
            + bytes(&self.memo.stops)
            + 16 * self.open.capacity()
    }
}
