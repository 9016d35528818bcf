//! The simple subgoal graph (Uras, Koenig and Hernández, "Subgoal Graphs for Optimal Pathfinding
//! in Eight-Neighbor Grids", 2013).
//!
//! Its nodes are the corners. Two are joined if a path between them is as short as on an empty
//! board, and no such path passes another corner. Every path of that length is then clear.

use super::RingedCell;
use super::lanes::{Numbering, RingedBoard};
use crate::space::GridView;

#[derive(Default)]
pub(super) struct CornerGraph {
    open: RingedBoard,
    /// The walls and corners, by rows and transposed.
    stops: [RingedBoard; 2],
    pub(super) numbering: Numbering,
}

impl CornerGraph {
    /// The corners of the board, and their places in the order of their numbers.
    pub(super) fn new(grid: &GridView) -> (Self, Vec<RingedCell>) {
        let open = RingedBoard::open(grid);
        let corners = open.corners();
        let mut stops = open.clone();
        stops.bits.merge(&corners.bits, |open, corner| !open | corner);
        let (points, stops) = (corners.points(), [stops.transposed(), stops]);
        (Self { open, stops, numbering: Numbering::new(corners) }, points)
    }

    /// About how many edges there are, by a sample of the corners at these `points`.
    pub(super) fn sampled_edges(&self, points: &[RingedCell]) -> f64 {
        const SAMPLE: usize = 64;
        let (sample, mut ends) = (points.iter().step_by(points.len() / SAMPLE + 1), 0);
        sample.clone().for_each(|&point| self.neighbours(point, false, |_, _| ends += 1));
        f64::from(ends) / 2.0 * points.len() as f64 / sample.len().max(1) as f64
    }

    /// Runs from `at` along `AXIS`. If that stops within `most` steps, at a corner, it is visited.
    /// Returns how many steps were free.
    #[inline]
    fn run<const AXIS: usize>(
        &self,
        at: RingedCell,
        step: i32,
        most: i32,
        visit: &mut impl FnMut(u32, RingedCell),
    ) -> i32 {
        let steps = self.stops[AXIS].scan([at[1 - AXIS], at[AXIS]], step > 0);
        if steps > most {
            return most;
        }
        let mut stop = at;
        stop[AXIS] += steps * step;
        if let Some(corner) = self.numbering.get(stop) {
            visit(corner, stop);
        }
        steps - 1
    }

    /// Calls `visit` with each corner joined to `from`; with `onward`, only those later in
    /// reading order.
    #[inline]
    pub(super) fn neighbours(
        &self,
        from: RingedCell,
        onward: bool,
        mut visit: impl FnMut(u32, RingedCell),
    ) {
        let right = self.run::<1>(from, 1, i32::MAX, &mut visit);
        let left = self.run::<1>(from, -1, i32::MAX, &mut |corner, point| {
            if !onward {
                visit(corner, point)
            }
        });
        for &down in if onward { &[1][..] } else { &[1, -1] } {
            let upright = self.run::<0>(from, down, i32::MAX, &mut visit);
            for (across, level) in [(1, right), (-1, left)] {
                let (mut at, mut free) = (from, [upright, level]);
                while self.open.allows(at, [down, across]) {
                    at = [at[0] + down, at[1] + across];
                    if let Some(corner) = self.numbering.get(at) {
                        visit(corner, at);
                        break;
                    }
                    if free[0] > 0 {
                        free[0] = self.run::<0>(at, down, free[0], &mut visit);
                    }
                    if free[1] > 0 {
                        free[1] = self.run::<1>(at, across, free[1], &mut visit);
                    }
                }
            }
        }
    }

    /// Whether the path that takes its diagonal steps first is clear.
    pub(super) fn is_clear(&self, mut at: RingedCell, to: RingedCell) -> bool {
        while at != to {
            let step = [0, 1].map(|axis| (to[axis] - at[axis]).signum());
            if !self.open.allows(at, step) {
                return false;
            }
            at = [at[0] + step[0], at[1] + step[1]];
        }
        true
    }

    pub(super) fn memory(&self) -> usize {
        3 * self.open.memory() + self.numbering.memory()
    }
}
