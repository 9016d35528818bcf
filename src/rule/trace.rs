//! Follows a ray across a board, forwards to its moves or backwards to their starts.

use super::runs::RunEnd;
use super::{Gait, Need, Ray, Runs, RunsOf};
use crate::base::{Budget, Result};
use crate::board::{Cells, Sight, Sparse, Storage};
use crate::geometry::{Cell, Node, Offset};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    Forward,
    /// From where a move ends to where it may have begun.
    Backward,
}

impl Heading {
    #[inline]
    pub(crate) fn opposite(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

/// A run that can be no longer than this is always walked.
const SHORT_RANGE: u64 = 16;

/// So many steps are taken before a run is looked up.
const SHORT_RUN: u64 = 48;

/// How far a ray gets over clear cells.
#[derive(Clone, Copy)]
struct Run {
    last: Cell,
    steps: u64,
    end: RunEnd,
}

/// Clear cells whose indices are evenly spaced.
#[derive(Clone, Copy)]
pub(crate) struct StraightRun {
    pub(crate) delta: i64,
    pub(crate) steps: u64,
    /// Whether one more step is in range, and meets a wall or a piece.
    pub(crate) is_blocked: bool,
}

/// Every gait ends as a slide does. This is where that slide begins.
struct RunUp {
    from: Cell,
    /// The steps that are left, and those that have been taken.
    range: u64,
    steps: u64,
}

/// A ray on a board, from one cell.
struct Trace<'a> {
    ray: &'a Ray,
    board: &'a Storage,
    start: Cell,
    heading: Heading,
}

impl Ray {
    /// Calls `visit` with each open cell or piece at the other end of a move, nearest first, for
    /// as long as it returns true. Ray steps are charged to `budget`; a leap is not.
    #[inline]
    pub(crate) fn trace(
        &self,
        board: &Storage,
        start: Cell,
        heading: Heading,
        budget: &mut Budget,
        mut visit: impl FnMut(Node, Sight) -> bool,
    ) -> Result<()> {
        self.trace_steps(board, start, heading, budget, |node, sight, _| visit(node, sight))
    }

    /// [`Self::trace`], which also gives the number of steps from `start`.
    #[inline]
    pub(crate) fn trace_steps(
        &self,
        board: &Storage,
        start: Cell,
        heading: Heading,
        budget: &mut Budget,
        visit: impl FnMut(Node, Sight, u64) -> bool,
    ) -> Result<()> {
        let trace = Trace { ray: self, board, start, heading };
        trace.run_up(budget, None)?.map_or(Ok(()), |run_up| trace.land(run_up, budget, visit))
    }

    /// [`Self::trace`] from an open cell, for a search that remembers its runs. It leaves out the
    /// moves over a screen that has been hopped as cheaply.
    pub(crate) fn trace_in_search(
        &self,
        board: &Storage,
        (start, heading): (Cell, Heading),
        mut runs: RunsOf,
        budget: &mut Budget,
        mut visit: impl FnMut(Node, Sight) -> bool,
    ) -> Result<()> {
        let (trace, shape) = (Trace { ray: self, board, start, heading }, &board.shape);
        let Some(run_up) = trace.run_up(budget, Some(&mut runs))? else { return Ok(()) };
        // Otherwise how far the ray goes beyond the screen depends on where it began.
        let ends_alike = self.gait == Gait::HopAny && self.spans(shape) && !shape.wraps();
        let is_remembered = ends_alike && runs.runs.is_in_use(shape.cells());
        if is_remembered && !runs.is_cheapest_over(shape.node(run_up.from)) {
            return Ok(());
        }
        trace.land(run_up, budget, |node, sight, _| {
            runs.runs.walked += u64::from(ends_alike);
            visit(node, sight)
        })
    }

    /// Whether a move along the ray leads from one cell to the other, which is open. It looks no
    /// farther than that.
    pub(crate) fn joins(&self, board: &Storage, [from, to]: [Cell; 2]) -> Result<bool> {
        let steps = board.shape.steps_between(from, self.by, to);
        let Some(steps) = steps.filter(|&steps| steps <= self.range) else { return Ok(false) };
        // A glide must be seen to be stopped.
        let range = self.range.min(steps + u64::from(self.gait == Gait::Glide));
        let (short, mut arrives) = (Self { range, ..self.clone() }, false);
        let budget = &mut { Budget::ENDLESS };
        short.trace_steps(board, from, Heading::Forward, budget, |_, _, taken| {
            arrives = taken == steps;
            !arrives
        })?;
        Ok(arrives)
    }

    /// The cell one step from `at`, unless the board ends or the guard forbids the step. The piece
    /// has left `home`.
    #[inline(always)]
    pub(super) fn step(
        &self,
        board: &Storage,
        at: Cell,
        heading: Heading,
        home: Cell,
    ) -> Result<Option<Cell>> {
        Trace { ray: self, board, start: home, heading }.step(at)
    }

    /// The way along this ray from `from`, where that is only additions: on a plain dense board with no fences,
    /// for a ray with no guard. It takes at most `range` steps.
    #[inline]
    pub(crate) fn straight_run(
        &self,
        board: &Storage,
        from: Cell,
        by: Offset,
        range: u64,
    ) -> Option<StraightRun> {
        let shape = &board.shape;
        let dense = board
            .dense()
            .filter(|_| shape.is_plain() && self.guard.is_empty() && board.fences.is_none())?;
        let room = |at: i64, step: i64, side: i64| match step {
            0 => u64::MAX,
            1 => (side - 1 - at) as u64,
            -1 => at as u64,
            _ => (if step > 0 { side - 1 - at } else { at } / step.abs()) as u64,
        };
        let room = room(from.row, by.row, shape.rows).min(room(from.col, by.col, shape.cols));
        let (first, delta) =
            (shape.node(from).0, by.row.wrapping_mul(shape.cols).wrapping_add(by.col));
        let is_blocked =
            |steps: u64| !dense.clear.get(first.wrapping_add_signed(delta * steps as i64) as usize);
        Some(match (0..room.min(range)).find(|steps| is_blocked(steps + 1)) {
            Some(steps) => StraightRun { delta, steps, is_blocked: true },
            None => StraightRun { delta, steps: room.min(range), is_blocked: false },
        })
    }

    /// Whether a run along this ray is found by arithmetic, however long it is.
    pub(crate) fn can_jump(&self, board: &Storage) -> bool {
        self.jumpable(board).is_some()
    }

    fn jumpable<'a>(&self, board: &'a Storage) -> Option<&'a Sparse> {
        let Cells::Sparse(sparse) = &board.cells else { return None };
        let clear = board.palette.tile(sparse.fill()?).sight.is_clear();
        // Traced backwards round a wrapped board, a ray could not tell its piece from an obstacle.
        let is_passed =
            self.guard.0.iter().all(|&(_, need)| need != Need::Blocked && !board.shape.wraps());
        (clear && is_passed && self.range > 64 && board.fences.is_none()).then_some(sparse)
    }

    /// The wall or piece at which the ray's moves end: forwards, what it could capture; backwards,
    /// what could be attacking `start` with it.
    pub(crate) fn last_blocker(
        &self,
        board: &Storage,
        start: Cell,
        heading: Heading,
        budget: &mut Budget,
    ) -> Result<Option<Cell>> {
        let trace = Trace { ray: self, board, start, heading };
        let Some(RunUp { from, range, .. }) = trace.run_up(budget, None)? else { return Ok(None) };
        Ok(trace.blocker(&trace.run(from, range, budget)?))
    }

    /// Whether the ray lands on endlessly many cells of an unbounded board.
    pub(crate) fn is_infinite(
        &self,
        board: &Storage,
        start: Cell,
        budget: &mut Budget,
    ) -> Result<bool> {
        let open = |sparse: &Sparse| {
            sparse.fill().is_some_and(|id| board.palette.tile(id).sight == Sight::Open)
        };
        let is_endless = board.shape.is_unbounded() && self.range == Self::ENDLESS;
        if !is_endless || !self.jumpable(board).is_some_and(open) {
            return Ok(false);
        }
        let trace = Trace { ray: self, board, start, heading: Heading::Forward };
        let Some(RunUp { from, range, .. }) = trace.run_up(budget, None)? else { return Ok(false) };
        Ok(range > 1 && trace.run(from, range, budget)?.end == RunEnd::Unstopped)
    }
}

impl Trace<'_> {
    #[inline]
    fn by(&self) -> Offset {
        if self.heading == Heading::Forward { self.ray.by } else { -self.ray.by }
    }

    /// The next cell, unless the board ends, or a fence or the guard forbids the step.
    #[inline(always)]
    fn step(&self, at: Cell) -> Result<Option<Cell>> {
        let next = self.board.shape.travel(at, self.by())?;
        if self.ray.guard.is_empty() && self.board.fences.is_none() {
            return Ok(next);
        }
        let forward = self.heading == Heading::Forward;
        Ok(next.filter(|&next| self.is_permitted(if forward { at } else { next })))
    }

    #[inline(never)]
    fn is_permitted(&self, from: Cell) -> bool {
        // An attacker is not lifted, but it would leave its cell to capture.
        let left = (self.heading == Heading::Forward).then_some(self.start);
        let clear = |_, offset| {
            let cell = self.board.shape.step(from, offset);
            (self.board.sight_at(cell).is_clear() || cell.is_some() && cell == left).into()
        };
        self.ray.guard.permits(clear) & 1 == 1
            && !self.ray.is_fenced(self.board, self.board.shape.node(from))
    }

    /// Calls `visit` as [`Ray::trace_steps`] does.
    #[inline]
    fn land(
        &self,
        RunUp { from, range, mut steps }: RunUp,
        budget: &mut Budget,
        mut visit: impl FnMut(Node, Sight, u64) -> bool,
    ) -> Result<()> {
        let mut at = from;
        for _ in 0..range {
            steps += 1;
            let Some(next) = self.step(at)?.filter(|&next| next != self.start) else { break };
            budget.spend(u64::from(range > 1))?;
            let node = self.board.shape.node(next);
            match self.board.sight(node) {
                Sight::Open if visit(node, Sight::Open, steps) => at = next,
                Sight::Pit => at = next,
                Sight::Piece => {
                    if self.ray.gait != Gait::Glide {
                        visit(node, Sight::Piece, steps);
                    }
                    break;
                }
                Sight::Open | Sight::Wall | Sight::Outside => break,
            }
        }
        Ok(())
    }

    /// The wall or piece that ended `run`, if one did.
    fn blocker(&self, run: &Run) -> Option<Cell> {
        (run.end == RunEnd::Blocker).then(|| self.board.shape.step(run.last, self.by())).flatten()
    }

    #[inline]
    fn run_up(&self, budget: &mut Budget, runs: Option<&mut RunsOf>) -> Result<Option<RunUp>> {
        if self.ray.gait == Gait::Slide {
            Ok(Some(RunUp { from: self.start, range: self.ray.range, steps: 0 }))
        } else {
            self.long_run_up(budget, runs)
        }
    }

    fn long_run_up(&self, budget: &mut Budget, runs: Option<&mut RunsOf>) -> Result<Option<RunUp>> {
        let (gait, range) = (self.ray.gait, self.ray.range);
        let forward = self.heading == Heading::Forward;
        if gait == Gait::Glide && !forward {
            let onward = Trace { heading: Heading::Forward, ..*self }.run(self.start, 1, budget)?;
            let run_up = RunUp { from: self.start, range, steps: 0 };
            return Ok((onward.end != RunEnd::Unstopped).then_some(run_up));
        }
        let most = if gait == Gait::HopNext && !forward { 1 } else { range };
        let run @ Run { last, steps, end } = match runs {
            Some(runs) if self.board.dense().is_some() && most > SHORT_RANGE => {
                self.remembered_run(most, runs, budget)?
            }
            _ => self.run(self.start, most, budget)?,
        };
        Ok(match end {
            RunEnd::Unstopped => None,
            _ if gait == Gait::Glide && steps == 0 => None,
            _ if gait == Gait::Glide => {
                let before = self.board.shape.step(last, -self.by());
                before.map(|from| RunUp { from, range: 1, steps: steps - 1 })
            }
            RunEnd::Blocker | RunEnd::Barred => self.blocker(&run).map(|screen| {
                let left = range - steps - 1;
                let range = if gait == Gait::HopNext && forward { left.min(1) } else { left };
                RunUp { from: screen, range, steps: steps + 1 }
            }),
        })
    }

    fn run(&self, from: Cell, range: u64, budget: &mut Budget) -> Result<Run> {
        match self.ray.jumpable(self.board) {
            Some(sparse) if self.ray.guard.is_empty() => self.jump(sparse, from, range),
            Some(sparse) => self.jump_guarded(sparse, from, range),
            None => self
                .straight_run(from, range, budget)?
                .map_or_else(|| self.walk(from, range, budget, |_| false), Ok),
        }
    }

    /// [`Self::run`] by [`Ray::straight_run`]. It must lead away from the start.
    fn straight_run(&self, from: Cell, range: u64, budget: &mut Budget) -> Result<Option<Run>> {
        let by = self.by();
        let Some(StraightRun { steps, is_blocked, .. }) =
            self.ray.straight_run(self.board, from, by, range)
        else {
            return Ok(None);
        };
        let stopped = if is_blocked { RunEnd::Blocker } else { RunEnd::Barred };
        let end = if steps < range { stopped } else { RunEnd::Unstopped };
        let last = Cell {
            row: from.row + by.row * steps as i64,
            col: from.col + by.col * steps as i64,
            ..from
        };
        budget.spend(range.min(steps + 1)).map(|()| Some(Run { last, steps, end }))
    }

    /// [`Self::run`] from the start, which goes no farther than a cell that an earlier run passed.
    fn remembered_run(&self, range: u64, of: &mut RunsOf, budget: &mut Budget) -> Result<Run> {
        let (shape, ray) = (&self.board.shape, of.ray);
        if !of.runs.is_in_use(shape.cells()) {
            return self.run(self.start, range, budget).inspect(|run| of.runs.walked += run.steps);
        }
        // A short run takes less time than a look in the table.
        if let Some(run) = self.straight_run(self.start, SHORT_RUN.min(range), budget)?
            && run.end != RunEnd::Unstopped
        {
            return Ok(run);
        }
        let (Runs { ends, passed, .. }, mut rest) = (&mut *of.runs, None);
        passed.clear();
        // It goes past its range, so that what it finds serves any later run.
        let run = self.walk(self.start, Ray::ENDLESS, budget, |run| {
            let node = shape.node(run.last);
            if Runs::is_kept_at(node) {
                rest = ends.get(&(ray, node)).copied();
                passed.extend(rest.is_none().then_some((node, run.steps)));
            }
            rest.is_some()
        })?;
        let (steps, end) =
            rest.map_or((run.steps, run.end), |(more, end)| (run.steps + u64::from(more), end));
        ends.extend(passed.iter().map(|&(node, at)| ((ray, node), ((steps - at) as u32, end))));
        let end = if steps < range { end } else { RunEnd::Unstopped };
        Ok(Run { last: shape.after(self.start, self.by(), steps), steps, end })
    }

    /// [`Self::run`] cell by cell, which also ends where it `is_known`.
    #[inline]
    fn walk(
        &self,
        from: Cell,
        range: u64,
        budget: &mut Budget,
        mut is_known: impl FnMut(&Run) -> bool,
    ) -> Result<Run> {
        let mut run = Run { last: from, steps: 0, end: RunEnd::Unstopped };
        while run.steps < range && !is_known(&run) {
            budget.spend(1)?;
            match self.step(run.last)? {
                None => return Ok(Run { end: RunEnd::Barred, ..run }),
                Some(next) if next == self.start => break,
                Some(next) if self.board.sight_at(Some(next)).is_clear() => {
                    (run.last, run.steps) = (next, run.steps + 1)
                }
                Some(_) => return Ok(Run { end: RunEnd::Blocker, ..run }),
            }
        }
        Ok(run)
    }

    /// [`Self::run`] over a clear background, from the list of blockers.
    fn jump(&self, sparse: &Sparse, from: Cell, range: u64) -> Result<Run> {
        let (shape, by) = (&self.board.shape, self.by());
        let range =
            shape.steps_between(from, by, self.start).map_or(range, |home| range.min(home - 1));
        let (steps, end) =
            match (sparse.first_blocker(shape, from, by), shape.steps_to_edge(from, by)) {
                (Some(steps), _) if steps <= range => (steps - 1, RunEnd::Blocker),
                (_, Some(steps)) if steps < range => (steps, RunEnd::Barred),
                _ => (0, RunEnd::Unstopped),
            };
        Ok(Run { last: shape.after(from, by, steps), steps, end })
    }

    /// [`Self::jump`] for a guarded ray. The guard's cells move along lanes beside the ray, so only
    /// the steps at which some lane meets a blocker or the edge need a look.
    fn jump_guarded(&self, sparse: &Sparse, from: Cell, range: u64) -> Result<Run> {
        let (shape, by) = (&self.board.shape, self.by());
        let mut run = Run { last: from, steps: 0, end: RunEnd::Unstopped };
        while run.steps < range {
            let Some(next) = self.step(run.last)? else {
                return Ok(Run { end: RunEnd::Barred, ..run });
            };
            if !self.board.sight_at(Some(next)).is_clear() {
                return Ok(Run { end: RunEnd::Blocker, ..run });
            }
            let guarded = if self.heading == Heading::Forward { run.last } else { next };
            let lanes = self.ray.guard.0.iter().map(|&(offset, _)| shape.step(guarded, offset));
            let free = lanes.chain([Some(next)]).filter_map(|lane| {
                let Some(lane) = lane else { return Some(0) };
                let to_blocker = sparse.first_blocker(shape, lane, by).map(|steps| steps - 1);
                to_blocker.into_iter().chain(shape.steps_to_edge(lane, by)).min()
            });
            let Some(free) = free.min() else { break };
            let free = free.min(range - run.steps - 1);
            (run.last, run.steps) = (shape.after(next, by, free), run.steps + 1 + free);
        }
        Ok(run)
    }
}
