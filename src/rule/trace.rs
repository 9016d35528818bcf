//! Follows a ray across a board, forwards to its moves or backwards to their starts.

use super::ray::Need;
use super::{Gait, Ray};
use crate::board::{Cells, Sight, Sparse, Storage};
use crate::error::Result;
use crate::geometry::{Cell, Node, Offset};
use crate::limits::Budget;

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

/// How far a ray gets over clear cells.
struct Run {
    last: Cell,
    steps: u64,
    end: End,
}

enum End {
    Blocker(Cell),
    /// The edge, or a step that the guard forbids.
    Barred,
    /// The range ran out, the ray came round to its start, or nothing is ever in the way.
    Unstopped,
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
        mut visit: impl FnMut(Node, Sight, u64) -> bool,
    ) -> Result<()> {
        let trace = Trace { ray: self, board, start, heading };
        let Some(RunUp { from, range, mut steps }) = trace.run_up(budget)? else { return Ok(()) };
        let mut at = from;
        for _ in 0..range {
            steps += 1;
            let Some(next) = trace.step(at)?.filter(|&next| next != start) else { break };
            budget.spend(u64::from(range > 1))?;
            let node = board.shape.node(next);
            match board.sight(node) {
                Sight::Open if visit(node, Sight::Open, steps) => at = next,
                Sight::Pit => at = next,
                Sight::Piece => {
                    if self.gait != Gait::Glide {
                        visit(node, Sight::Piece, steps);
                    }
                    break;
                }
                _ => break,
            }
        }
        Ok(())
    }

    /// The cell one step from `at`, unless the board ends or the guard forbids the step. The piece
    /// has left `home`.
    #[inline]
    pub(super) fn step(
        &self,
        board: &Storage,
        at: Cell,
        heading: Heading,
        home: Cell,
    ) -> Result<Option<Cell>> {
        Trace { ray: self, board, start: home, heading }.step(at)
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
        (clear && is_passed && self.range > 64).then_some(sparse)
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
        let Some(RunUp { from, range, .. }) = trace.run_up(budget)? else { return Ok(None) };
        Ok(match trace.run(from, range, budget)?.end {
            End::Blocker(cell) => Some(cell),
            _ => None,
        })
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
        if !board.shape.is_unbounded()
            || self.range != Self::ENDLESS
            || !self.jumpable(board).is_some_and(open)
        {
            return Ok(false);
        }
        let trace = Trace { ray: self, board, start, heading: Heading::Forward };
        Ok(match trace.run_up(budget)? {
            Some(RunUp { from, range, .. }) if range > 1 => {
                matches!(trace.run(from, range, budget)?.end, End::Unstopped)
            }
            _ => false,
        })
    }
}

impl Trace<'_> {
    #[inline]
    fn by(&self) -> Offset {
        if self.heading == Heading::Forward { self.ray.by } else { -self.ray.by }
    }

    /// The next cell, unless the board ends or the guard forbids the step.
    #[inline]
    fn step(&self, at: Cell) -> Result<Option<Cell>> {
        let next = self.board.shape.travel(at, self.by())?;
        if self.ray.guard.is_empty() {
            return Ok(next);
        }
        Ok(next.filter(|&next| {
            self.is_permitted(if self.heading == Heading::Forward { at } else { next })
        }))
    }

    fn is_permitted(&self, from: Cell) -> bool {
        // An attacker is not lifted, but it would leave its cell to capture.
        let left = (self.heading == Heading::Forward).then_some(self.start);
        let clear = |_, offset| {
            let cell = self.board.shape.step(from, offset);
            (self.board.sight_at(cell).is_clear() || cell.is_some() && cell == left).into()
        };
        self.ray.guard.permits(clear) & 1 == 1
    }

    #[inline]
    fn run_up(&self, budget: &mut Budget) -> Result<Option<RunUp>> {
        if self.ray.gait == Gait::Slide {
            Ok(Some(RunUp { from: self.start, range: self.ray.range, steps: 0 }))
        } else {
            self.long_run_up(budget)
        }
    }

    fn long_run_up(&self, budget: &mut Budget) -> Result<Option<RunUp>> {
        let (gait, range) = (self.ray.gait, self.ray.range);
        let forward = self.heading == Heading::Forward;
        if gait == Gait::Glide && !forward {
            let onward = Trace { heading: Heading::Forward, ..*self }.run(self.start, 1, budget)?;
            return Ok((!matches!(onward.end, End::Unstopped)).then_some(RunUp {
                from: self.start,
                range,
                steps: 0,
            }));
        }
        let most = if gait == Gait::HopNext && !forward { 1 } else { range };
        let Run { last, steps, end } = self.run(self.start, most, budget)?;
        Ok(match end {
            End::Unstopped => None,
            _ if gait == Gait::Glide => self
                .board
                .shape
                .step(last, -self.by())
                .filter(|_| steps > 0)
                .map(|from| RunUp { from, range: 1, steps: steps - 1 }),
            End::Barred => None,
            End::Blocker(screen) => {
                let left = range - steps - 1;
                let range = if gait == Gait::HopNext && forward { left.min(1) } else { left };
                Some(RunUp { from: screen, range, steps: steps + 1 })
            }
        })
    }

    fn run(&self, from: Cell, range: u64, budget: &mut Budget) -> Result<Run> {
        if let Some(sparse) = self.ray.jumpable(self.board) {
            return match self.ray.guard.is_empty() {
                true => self.jump(sparse, from, range),
                false => self.jump_guarded(sparse, from, range),
            };
        }
        let mut run = Run { last: from, steps: 0, end: End::Unstopped };
        while run.steps < range {
            budget.spend(1)?;
            match self.step(run.last)? {
                None => return Ok(Run { end: End::Barred, ..run }),
                Some(next) if next == self.start => break,
                Some(next) if self.board.sight_at(Some(next)).is_clear() => {
                    (run.last, run.steps) = (next, run.steps + 1)
                }
                Some(next) => return Ok(Run { end: End::Blocker(next), ..run }),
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
                (Some(steps), _) if steps <= range => {
                    (steps - 1, End::Blocker(shape.after(from, by, steps)))
                }
                (_, Some(steps)) if steps < range => (steps, End::Barred),
                _ => (0, End::Unstopped),
            };
        Ok(Run { last: shape.after(from, by, steps), steps, end })
    }

    /// [`Self::jump`] for a guarded ray. The guard's cells move along lanes beside the ray, so only
    /// the steps at which some lane meets a blocker or the edge need a look.
    fn jump_guarded(&self, sparse: &Sparse, from: Cell, range: u64) -> Result<Run> {
        let (shape, by) = (&self.board.shape, self.by());
        let mut run = Run { last: from, steps: 0, end: End::Unstopped };
        while run.steps < range {
            let Some(next) = self.step(run.last)? else {
                return Ok(Run { end: End::Barred, ..run });
            };
            if !self.board.sight_at(Some(next)).is_clear() {
                return Ok(Run { end: End::Blocker(next), ..run });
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
