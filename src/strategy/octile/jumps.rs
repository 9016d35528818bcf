//! The jumps of jump point search, read off bit planes.
//!
//! Of all the cheapest paths it follows only the one that takes diagonal steps first. That path changes
//! direction only where a straight run has just passed a corner, so a jump is some diagonal steps and
//! then such a run (Harabor and Grastien, "Improving Jump Point Search", 2014).

use super::lanes::{Numbering, RingedBoard};
use super::{Octile, RingedCell};
use crate::base::buffer::prefetch;
use crate::strategy::bytes;

/// The straight steps: left, right, up and down. A heading is an index of this.
const HEADINGS: [RingedCell; 4] = [[0, -1], [0, 1], [-1, 0], [1, 0]];
/// A diagonal's index is twice whether it goes down, and whether it goes right.
const DIAGONALS: [RingedCell; 4] = [[-1, -1], [-1, 1], [1, -1], [1, 1]];

/// A bit for each heading, and then for each diagonal.
#[derive(Clone, Copy)]
pub(super) struct Directions(pub(super) u8);

impl Directions {
    pub(super) const ALL: Self = Self(u8::MAX);
}

/// A corner, and the heading of the run that stops there.
#[derive(Clone, Copy, Default)]
pub(super) struct JumpPoint(u32);

impl JumpPoint {
    #[inline]
    pub(super) fn new(corner: u32, heading: usize) -> Self {
        Self(4 * corner + heading as u32)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) fn corner(self) -> usize {
        self.index() / 4
    }

    #[inline]
    fn heading(self) -> usize {
        self.index() % 4
    }
}

#[derive(Default)]
pub(super) struct Jumps {
    pub(super) octile: Octile,
    pub(super) open: RingedBoard,
    /// For each heading: where a run stops, at a wall or just past a corner. The last two are transposed.
    stops: [RingedBoard; 4],
    /// For each diagonal, slanted: the cells that it cannot enter, and those from which a run reaches a
    /// corner. Without them it is followed step by step.
    events: Option<[RingedBoard; 4]>,
    corners: Numbering,
    /// The place of each corner.
    pub(super) points: Vec<RingedCell>,
}

impl Jumps {
    pub(super) fn new(octile: Octile, open: RingedBoard) -> Self {
        let turned = open.transposed();
        let runs = [(&open, false), (&open, true), (&turned, false), (&turned, true)];
        let stops = runs
            .map(|(plane, forward)| plane.beside_corners(forward, |open, _, past| !open | past));
        let corners = open.corners();
        let points = corners.points();
        Self { octile, open, stops, events: None, corners: Numbering::new(corners), points }
    }

    /// Makes the planes of events. That takes some passes over the board, which only many queries repay.
    pub(super) fn find_events(&mut self) {
        let across =
            [0, 1].map(|heading| self.open.runs_across(&self.stops[heading], heading == 1));
        let upright = [false, true].map(|down| self.open.runs_upright(down));
        self.events = Some(std::array::from_fn(|diagonal| {
            let (by, mut events) = (DIAGONALS[diagonal], self.open.barred(DIAGONALS[diagonal]));
            for runs in [&across[diagonal % 2], &upright[diagonal / 2]] {
                events.bits.merge(&runs.bits, |a, b| a | b);
            }
            events.slanted(by[0] == by[1])
        }));
    }

    /// How many steps lead from `at` to a wall, or just past a corner.
    #[inline(always)]
    fn run_length(&self, at: RingedCell, heading: usize) -> i32 {
        self.stops[heading].scan(if heading < 2 { at } else { [at[1], at[0]] }, heading % 2 == 1)
    }

    /// Appends the end of a run, if it is a corner. That cannot be predicted, so it takes no branch.
    #[inline(always)]
    fn run(&self, at: RingedCell, heading: usize, ends: &mut Vec<JumpPoint>) {
        let steps = self.run_length(at, heading);
        let end = [0, 1].map(|axis| at[axis] + steps * HEADINGS[heading][axis]);
        let (is_corner, corner) = self.corners.rank(end);
        ends.push(JumpPoint::new(corner, heading));
        ends.truncate(ends.len() - usize::from(!is_corner));
    }

    /// Calls `visit` with each cell of a diagonal from which a run may reach a corner, while it says to go
    /// on. Gives the last row that the diagonal is known to reach.
    #[inline(always)]
    fn follow(
        &self,
        mut at: RingedCell,
        diagonal: usize,
        mut visit: impl FnMut(RingedCell) -> bool,
    ) -> i32 {
        let (by, events) = (DIAGONALS[diagonal], self.events.as_ref().map(|all| &all[diagonal]));
        let line = self.open.diagonal(at, by[0] == by[1]);
        loop {
            let steps = events.map_or(1, |events| events.scan([line, at[0]], by[0] > 0));
            let before = [0, 1].map(|axis| at[axis] + (steps - 1) * by[axis]);
            at = [before[0] + by[0], before[1] + by[1]];
            if !self.open.allows(before, by) {
                return before[0];
            }
            if !visit(at) {
                return at[0];
            }
        }
    }

    #[inline(always)]
    fn jump_by<const INDEX: usize>(
        &self,
        from: RingedCell,
        directions: Directions,
        ends: &mut Vec<JumpPoint>,
    ) {
        if directions.0 & 1 << INDEX != 0 {
            self.run(from, INDEX, ends);
        }
        if directions.0 & 16 << INDEX != 0 {
            self.follow(from, INDEX, |at| {
                self.run(at, INDEX % 2, ends);
                self.run(at, 2 + INDEX / 2, ends);
                true
            });
        }
    }

    /// Appends the ends of the jumps from a cell that begin in these `directions`.
    pub(super) fn jump(&self, from: RingedCell, directions: Directions, ends: &mut Vec<JumpPoint>) {
        self.jump_by::<0>(from, directions, ends);
        self.jump_by::<1>(from, directions, ends);
        self.jump_by::<2>(from, directions, ends);
        self.jump_by::<3>(from, directions, ends);
    }

    /// The directions that go on, or round the corner, after arriving so. `None` if no run arrives so.
    pub(super) fn onward(&self, from: JumpPoint) -> Option<Directions> {
        let (at, heading) = (self.points[from.corner()], from.heading());
        let behind = [0, 1].map(|axis| at[axis] - HEADINGS[heading][axis]);
        let mut turns = 0;
        for turn in [heading ^ 2, heading ^ 3] {
            let is_open = |cell: RingedCell| {
                self.open.get([0, 1].map(|axis| cell[axis] + HEADINGS[turn][axis]))
            };
            let diagonal = heading.min(turn) + 2 * (heading.max(turn) - 2);
            turns |= u8::from(!is_open(behind) & is_open(at)) * (1 << turn | 16 << diagonal);
        }
        (turns != 0 && self.open.get(behind)).then_some(Directions(1 << heading | turns))
    }

    /// Whether diagonal steps, and then a run that passes no corner, lead from one cell to the other.
    #[inline]
    pub(super) fn joins(&self, from: RingedCell, to: RingedCell) -> bool {
        let [rows, cols] = [to[0] - from[0], to[1] - from[1]];
        let (steps, rest) = (rows.abs().min(cols.abs()), (rows.abs() - cols.abs()).abs());
        let turn = [from[0] + steps * rows.signum(), from[1] + steps * cols.signum()];
        let [down, right] = [rows, cols].map(|part| usize::from(part > 0));
        let heading = if rows.abs() > cols.abs() { 2 + down } else { right };
        let has_turned = |row: i32| (row - from[0]).abs() >= steps;
        self.open.get(turn)
            && (rest == 0 || rest <= self.run_length(turn, heading))
            && (steps == 0
                || has_turned(self.follow(from, 2 * down + right, |at| !has_turned(at[0]))))
    }

    pub(super) fn memory(&self) -> usize {
        let planes = if self.events.is_some() { 9 } else { 5 };
        planes * self.open.memory() + self.corners.memory() + bytes(&self.points)
    }
}

/// Where each jump point leads. A list is made when it is first wanted, so many queries come to run on
/// tables, as JPS+ does, while one query builds none that it does not use.
#[derive(Clone, Default)]
pub(super) struct Successors {
    /// For each jump point: where its list is, or zero. A list has its length before it, so that one line
    /// of the cache often holds all of it.
    places: Vec<u32>,
    ends: Vec<JumpPoint>,
}

impl Successors {
    /// A map of endless sight lines must not fill the memory.
    const MOST_KEPT: usize = 1 << 25;

    pub(super) fn new(jumps: &Jumps) -> Self {
        Self { places: vec![0; 4 * jumps.points.len()], ends: vec![JumpPoint::default()] }
    }

    #[inline(always)]
    pub(super) fn of(&mut self, from: JumpPoint, jumps: &Jumps) -> &[JumpPoint] {
        if self.places[from.index()] == 0 {
            self.make(from, jumps);
        }
        let place = self.places[from.index()] as usize;
        &self.ends[place + 1..][..self.ends[place].index()]
    }

    #[inline(never)]
    fn make(&mut self, from: JumpPoint, jumps: &Jumps) {
        if self.ends.len() > Self::MOST_KEPT {
            *self = Self::new(jumps);
        }
        let (place, point) = (self.ends.len(), jumps.points[from.corner()]);
        self.ends.push(JumpPoint::default());
        if let Some(onward) = jumps.onward(from) {
            jumps.jump(point, onward, &mut self.ends);
        }
        self.ends[place] = JumpPoint((self.ends.len() - place - 1) as u32);
        self.places[from.index()] = place as u32;
    }

    /// A hint that the list of `from` will soon be read.
    #[inline(always)]
    pub(super) fn prefetch(&self, from: JumpPoint) {
        prefetch(&self.ends, self.places[from.index()] as usize);
    }

    pub(super) fn memory(&self) -> usize {
        bytes(&self.places) + bytes(&self.ends)
    }
}
