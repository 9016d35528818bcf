//! A* for a piece of a few leaps on a plain, dense board. One word holds all that is known of a
//! cell, and a ring of buckets stands in for the heap.

use super::detours::Detours;
use super::ring::Ring;
use crate::bits::{Bits, ones};
use crate::buffer::Buffer;
use crate::cost::Cost;
use crate::error::Result;
use crate::features::{Feature, Features};
use crate::geometry::{Node, Offset};
use crate::limits::Budget;
use crate::rule::{Heading, Ray};
use crate::space::{GridView, Space};
use crate::strategy::{Search, Task, bytes};

// A cell's word, from the low end: its legal leaps; whether those are known yet; the leap that
// reached it; whether it waits in the ring; and FAR less its cost, so that zero is unreached and
// a better label is a greater word.
const MOST_LEAPS: usize = 12;
const KNOWN: u64 = 1 << MOST_LEAPS;
const LEGAL: u64 = KNOWN - 1;
const LEAP_AT: u32 = MOST_LEAPS as u32 + 1;
const NO_LEAP: usize = 15;
const WAITING: u64 = 1 << (LEAP_AT + 4);
const COST_AT: u32 = LEAP_AT + 5;
const FAR: u64 = u64::MAX >> COST_AT;

const SUPPORTED: Features =
    Features::of(&[Feature::Guards, Feature::Terrain, Feature::Pits, Feature::Avoidance]);

/// How many times dearer than the cheapest a move may be before a heap does better.
const MOST_SPREAD: u64 = 256;

#[derive(Clone, Copy, Default)]
struct Leap {
    delta: isize,
    row: i64,
    col: i64,
    cost: u64,
}

#[derive(Default)]
pub(super) struct Stepper {
    leaps: [Leap; 16],
    /// The detours of the pattern with this id; none where they do not hold.
    detours: (Option<u64>, Detours),
    /// How far from a cell its leaps and their guards look.
    margin: i64,
    cells: Buffer<u64>,
    touched: Vec<u32>,
    ring: Ring,
}

impl Stepper {
    pub(super) fn fits(space: &dyn Space, task: &Task) -> bool {
        let (Some(grid), Some(cells)) = (space.grid(), space.node_count()) else { return false };
        let (pattern, dearest) = (grid.pattern, grid.dearest());
        !task.flood
            && task.single
            && grid.features().are_among(SUPPORTED)
            && pattern.strides.len() <= MOST_LEAPS
            && dearest.times(cells as u64 + 1).0 < FAR
            && dearest.0 / grid.cheapest().0.max(1) <= MOST_SPREAD
    }

    pub(super) fn prepare(&mut self, grid: &GridView) -> Result<()> {
        let (shape, terrain) = (grid.shape(), grid.even_terrain().unwrap_or(Cost::ONE));
        for (leap, stride) in self.leaps.iter_mut().zip(&grid.pattern.strides) {
            let (row, col) = (stride.ray.by.row, stride.ray.by.col);
            *leap = Leap {
                delta: (row * shape.cols + col) as isize,
                row,
                col,
                cost: stride.cost.times(terrain.0).0,
            };
        }
        let canonical = (grid.even_terrain().is_some() && grid.cheapest() > Cost::ZERO)
            .then_some(grid.pattern.id);
        if self.detours.0 != canonical {
            self.detours = (
                canonical,
                canonical.map(|_| Detours::new(&grid.pattern.strides)).unwrap_or_default(),
            );
        }
        self.margin = grid
            .pattern
            .strides
            .iter()
            .flat_map(|stride| stride.ray.offsets())
            .map(Offset::longest)
            .max()
            .unwrap_or(0) as i64;
        self.touched.clear();
        if self.cells.len() == shape.cells() as usize && self.cells.len() <= 1 << 16 {
            self.cells.fill(0);
        } else {
            self.cells = Buffer::default();
            self.cells = Buffer::zeros(shape.cells() as usize)?;
        }
        self.ring.configure(grid.cheapest().0 / 4, 2 * grid.dearest().0);
        Ok(())
    }

    /// `estimate` is given a cell's index, row and column. With no goal, everything is reached.
    #[inline]
    pub(super) fn path(
        &mut self,
        search: &mut Search,
        grid: &GridView,
        estimate: impl Fn(usize, i64, i64) -> u64,
        path: &mut Vec<Node>,
    ) -> Result<Option<Cost>> {
        let Self { leaps, detours: (_, detours), margin, cells, touched, ring } = self;
        let cells = &mut cells[..];
        touched.drain(..).for_each(|at| cells[at as usize] &= KNOWN | LEGAL);
        let (start, goal) = (
            search.starts[0].index(),
            search.goals.nodes.first().map_or(usize::MAX, |goal| goal.index()),
        );
        let (board, cols, even) =
            (grid.board(), grid.shape().cols as u32, grid.even_terrain().is_some());
        let place = |at: u32| (i64::from(at / cols), i64::from(at % cols));
        let (row, col) = place(start as u32);
        ring.restart(estimate(start, row, col));
        ring.push(0, start as u32);
        cells[start] |= FAR << COST_AT | WAITING | (NO_LEAP as u64) << LEAP_AT;
        touched.push(start as u32);
        let mut best = if start == goal { 0 } else { u64::MAX };
        while let Some(at) = ring.pop_below(best) {
            let mut word = cells[at as usize];
            if word & WAITING == 0 {
                continue;
            }
            let (cost, (row, col)) = (FAR - (word >> COST_AT), place(at));
            if word & KNOWN == 0 {
                let inland =
                    row.min(col).min(grid.shape().rows - 1 - row).min(i64::from(cols) - 1 - col)
                        >= *margin;
                word |= KNOWN
                    | if inland {
                        legal_inland(grid, at as usize)
                    } else {
                        legal_leaps(grid, Node(at.into()))?
                    };
            }
            cells[at as usize] = word & !WAITING;
            if best != u64::MAX && cost + estimate(at as usize, row, col) >= best {
                continue;
            }
            search.meter.expand(|| Node(at.into()))?;
            search.meter.budget.spend(1)?;
            let arrival = (word >> LEAP_AT) as usize & 15;
            let skipped = detours
                .after(arrival, cells[(at as usize).wrapping_add_signed(-leaps[arrival].delta)]);
            for index in ones(word & LEGAL & !skipped) {
                let leap = &leaps[index & 15];
                let to = (at as usize).wrapping_add_signed(leap.delta);
                let onward = cost
                    + if even {
                        leap.cost
                    } else {
                        leap.cost * board.palette.ticks(board.id(Node::at(to))).0
                    };
                let old = cells[to];
                if FAR - onward > old >> COST_AT {
                    if old >> COST_AT == 0 {
                        touched.push(to as u32);
                    }
                    cells[to] = (FAR - onward) << COST_AT
                        | WAITING
                        | (index as u64) << LEAP_AT
                        | old & (KNOWN | LEGAL);
                    if to == goal {
                        best = onward;
                    } else {
                        ring.push(onward + estimate(to, row + leap.row, col + leap.col), to as u32);
                    }
                }
            }
        }
        if best != u64::MAX && search.wants_path {
            self.retrace(goal, path);
        }
        Ok((best != u64::MAX).then_some(Cost(best)))
    }

    fn retrace(&self, goal: usize, path: &mut Vec<Node>) {
        let before = |&at: &usize| {
            let index = (self.cells[at] >> LEAP_AT) as usize & 15;
            (index != NO_LEAP).then(|| at.wrapping_add_signed(-self.leaps[index].delta))
        };
        path.extend(std::iter::successors(Some(goal), before).map(Node::at));
        path.reverse();
    }

    /// Calls `visit` with each cell that the last search reached.
    pub(super) fn each(&self, mut visit: impl FnMut(Node, Cost)) {
        self.touched.iter().for_each(|&at| {
            visit(Node(at.into()), Cost(FAR - (self.cells[at as usize] >> COST_AT)))
        });
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&*self.cells) + bytes(&self.touched) + self.ring.memory()
    }
}

/// [`legal_leaps`] for a cell so far from the edges that every offset is a sum of indices.
#[inline(never)]
fn legal_inland(grid: &GridView, at: usize) -> u64 {
    let Some((dense, landing)) = grid.planes() else { return 0 };
    let cols = grid.shape().cols;
    let bit = |plane: &Bits, by: Offset| {
        u64::from(plane.get(at.wrapping_add_signed((by.row * cols + by.col) as isize)))
    };
    let is_legal =
        |ray: &Ray| bit(landing, ray.by) & ray.guard.permits(|_, by| bit(&dense.clear, by));
    grid.pattern
        .strides
        .iter()
        .enumerate()
        .fold(0, |legal, (index, stride)| legal | is_legal(&stride.ray) << index)
}

#[inline(never)]
fn legal_leaps(grid: &GridView, node: Node) -> Result<u64> {
    let (mut legal, mut budget, start) = (0, Budget::ENDLESS, grid.cell(node));
    for (index, stride) in grid.pattern.strides.iter().enumerate() {
        stride.ray.trace(grid.board(), start, Heading::Forward, &mut budget, |to, _| {
            legal |= u64::from(grid.can_land(to)) << index;
            false
        })?;
    }
    Ok(legal)
}
