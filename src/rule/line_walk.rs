//! Follows [`Lines`] across a board, forwards to their moves or backwards to their starts.

use super::lines::LineLeap;
use super::{Heading, Lines, Ray, WalkedMove};
use crate::base::{Budget, Error, Result};
use crate::board::{Sight, Storage};
use crate::geometry::{Cell, Node, Offset};

/// A cell that a line comes to.
#[derive(Clone, Copy)]
pub(crate) struct LineStop {
    /// A cell that the line only passes over, such as its screen or its start, is seen as a pit.
    pub(crate) landing: WalkedMove,
    /// Whether some line from this cell would go on just as this one does.
    pub(crate) is_fresh: bool,
    /// The label of a search for what is left of a hop, if that is the same wherever it began.
    pub(crate) noted: Option<usize>,
}

/// The lines out of one cell, or into it, being followed.
struct LineWalk<'a, S, V> {
    lines: &'a Lines,
    board: &'a Storage,
    sight: S,
    home: Cell,
    heading: Heading,
    budget: &'a mut Budget,
    visit: V,
}

impl Lines {
    /// Calls `visit` with each cell that a line from `home` comes to, unless that is a wall, or a piece
    /// that it cannot capture. The line goes on only while that returns true.
    #[inline(always)]
    pub(crate) fn follow(
        &self,
        board: &Storage,
        (home, heading): (Cell, Heading),
        budget: &mut Budget,
        visit: impl FnMut(LineStop) -> bool,
    ) -> Result<()> {
        let sight = |node| board.sight(node);
        LineWalk { lines: self, board, sight, home, heading, budget, visit }.follow_all()
    }

    /// The leaps of the shortest line between two cells, for a picture. `sight` says what the piece
    /// finds on a cell.
    pub(crate) fn legs(
        &self,
        board: &Storage,
        sight: impl Fn(Node) -> Sight,
        [home, end]: [Cell; 2],
    ) -> Option<Vec<Offset>> {
        /// The most leaps that are tried for one move.
        const TRIED: u64 = 100_000;
        let (mut stops, mut best) = (Vec::<WalkedMove>::new(), None::<Vec<Offset>>);
        let visit = |LineStop { landing, .. }| {
            stops.retain(|earlier| earlier.length < landing.length);
            stops.push(landing);
            let arrives = landing.may_end && landing.node == board.shape.node(end);
            if arrives && best.as_ref().is_none_or(|best| stops.len() < best.len()) {
                let before = [Offset::ZERO].into_iter().chain(stops.iter().map(|stop| stop.by));
                best =
                    Some(stops.iter().zip(before).map(|(stop, before)| stop.by - before).collect());
            }
            !arrives && stops.len() < 4096
        };
        let (heading, budget) = (Heading::Forward, &mut Budget::new(TRIED));
        // Whatever was found within the budget will do.
        _ = LineWalk { lines: self, board, sight, home, heading, budget, visit }.follow_all();
        best
    }
}

impl<S: Fn(Node) -> Sight, V: FnMut(LineStop) -> bool> LineWalk<'_, S, V> {
    #[inline(always)]
    fn follow_all(&mut self) -> Result<()> {
        let lines = self.lines;
        if lines.bounces > 0 && self.board.shape.is_unbounded() {
            return Err(Error::new("a slide cannot bounce on an unbounded board")
                .help("give the board a size"));
        }
        if lines.is_hop() {
            return lines.firsts(self.heading).try_for_each(|first| self.hop(first));
        }
        // Forwards, two rides that begin alike and part later both end if one ends at its first leap.
        let mut ended = None;
        for first in lines.firsts(self.heading) {
            let LineLeap { ray, next, .. } = &lines.leaps[first];
            let beginning = Some((ray.by.parts(), lines.leaps[next[0]].is_first[0]));
            if ended != beginning && self.ride(first)? == 0 && self.heading == Heading::Forward {
                ended = beginning;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn leap(&mut self, at: Cell, leap: usize) -> Result<Option<Cell>> {
        self.budget.spend(1)?;
        self.lines.leaps[leap].ray.step(self.board, at, self.heading, self.home)
    }

    /// Tells the visitor that the line has come to `at`, and says whether it goes on.
    #[inline(always)]
    fn arrive(&mut self, at: Cell, mut stop: LineStop) -> bool {
        // An attacker is not lifted, but it has left its own cell.
        let sight = if at == self.home { Sight::Pit } else { (self.sight)(stop.landing.node) };
        stop.landing.sight = sight;
        stop.landing.may_end &= sight != Sight::Pit;
        match sight {
            Sight::Open | Sight::Pit => (self.visit)(stop),
            Sight::Piece => {
                _ = stop.landing.may_end && (self.visit)(stop);
                false
            }
            Sight::Wall | Sight::Outside => false,
        }
    }

    /// Follows a ride, or a slide that bounces, and says how many cells it went on from.
    ///
    /// A cell and a leap have only one that can come before them, so the first to be repeated is the first.
    #[inline(always)]
    fn ride(&mut self, mut leap: usize) -> Result<u64> {
        let (lines, heading) = (self.lines, self.heading);
        let (mut at, mut by, mut bounces, mut outset) = (self.home, Offset::ZERO, 0, None);
        for length in 1..=lines.range {
            let mut next = self.leap(at, leap)?;
            // Backwards, the first leap is how the move arrived, so it has bounced already.
            if next.is_none()
                && bounces < lines.bounces
                && (heading == Heading::Forward || length > 1)
            {
                (leap, bounces) = (self.bounced(at, leap, heading), bounces + 1);
                next = self.leap(at, leap)?;
            }
            let Some(next) = next else { return Ok(length - 1) };
            let (node, own) = (self.board.shape.node(next), &lines.leaps[leap]);
            if length > 1 && outset == Some((node, leap)) {
                return Ok(length - 1);
            }
            outset.get_or_insert((node, leap));
            (at, by) = (next, by + own.ray.by);
            let may_end = heading == Heading::Forward
                || own.is_first[0]
                || bounces < lines.bounces && self.begins_by_bouncing(at, leap);
            leap = own.next[heading as usize];
            let landing = WalkedMove {
                may_end,
                length,
                last: own.ray.by,
                ..WalkedMove::to(node, Sight::Open, by)
            };
            let is_fresh = lines.leaps[leap].is_first[heading as usize];
            if !self.arrive(at, LineStop { landing, is_fresh, noted: None }) {
                return Ok(length - 1);
            }
        }
        Ok(lines.range)
    }

    /// `leap`, with the sign changed of each part that would leave the board from `at`.
    #[cold]
    fn bounced(&self, at: Cell, leap: usize, heading: Heading) -> usize {
        let (by, sign) = (
            self.lines.leaps[leap].ray.by.parts(),
            if heading == Heading::Forward { 1 } else { -1 },
        );
        let [layer, row, col] = [0, 1, 2].map(|axis| {
            let [layer, row, col] =
                [0, 1, 2].map(|other| if other == axis { sign * by[axis] } else { 0 });
            let stays_on = self.board.shape.step(at, Offset::cubic(layer, row, col)).is_some();
            if stays_on { by[axis] } else { -by[axis] }
        });
        self.lines.steps().position(|by| by == Offset::cubic(layer, row, col)).unwrap_or(leap)
    }

    /// Whether the first step of some line from `at` bounces, and so becomes `leap`.
    fn begins_by_bouncing(&self, at: Cell, leap: usize) -> bool {
        self.lines
            .firsts(Heading::Forward)
            .any(|first| self.bounced(at, first, Heading::Forward) == leap)
    }

    /// Follows a hop: up to its screen, and then along each line that it may turn to.
    #[inline(never)]
    fn hop(&mut self, first: usize) -> Result<()> {
        let (lines, shape, heading) = (self.lines, &self.board.shape, self.heading);
        let mut most = [Ray::ENDLESS, lines.beyond_screen.unwrap_or(0)];
        if heading == Heading::Backward {
            most.reverse();
        }
        let Some((screen, run_up)) = self.run_to_screen(first, most[0].min(lines.range - 1))?
        else {
            return Ok(());
        };
        let (approach, screen_node) = (lines.leaps[first].ray.by, shape.node(screen));
        for &leap in &lines.leaps[first].after_screen[heading as usize] {
            let (mut at, last) = (screen, lines.leaps[leap].ray.by);
            let noted = self.is_alike().then_some(lines.leaps.len() + leap);
            let stop = |at, beyond: u64| {
                let by = approach * run_up as i64 + last * beyond as i64;
                let landing = WalkedMove::to(shape.node(at), Sight::Pit, by);
                let landing = WalkedMove {
                    length: run_up + beyond,
                    last,
                    screen: Some(screen_node),
                    may_end: beyond > 0,
                    ..landing
                };
                LineStop { landing, is_fresh: false, noted: if beyond == 0 { noted } else { None } }
            };
            if !(self.visit)(stop(screen, 0)) {
                continue;
            }
            for beyond in 1..=most[1].min(lines.range - run_up) {
                let Some(next) = self.leap(at, leap)?.filter(|&next| next != screen) else { break };
                let mut stop = stop(next, beyond);
                let is_on_run_up = || {
                    shape
                        .steps_between(self.home, approach, next)
                        .is_some_and(|steps| steps < run_up)
                };
                stop.landing.may_end = !(lines.captures && is_on_run_up());
                at = next;
                if !self.arrive(at, stop) {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Whether what is left of a hop is the same wherever it began.
    fn is_alike(&self) -> bool {
        self.lines.range >= 2 * self.board.shape.cells().min(1 << 60)
    }

    /// The first blocker within `most` leaps, and how many leaps away it is.
    fn run_to_screen(&mut self, leap: usize, most: u64) -> Result<Option<(Cell, u64)>> {
        let (shape, home) = (&self.board.shape, self.home);
        let slide = Ray { range: most, ..self.lines.leaps[leap].ray.clone() };
        if slide.can_jump(self.board) {
            let screen = slide.last_blocker(self.board, home, self.heading, self.budget)?;
            let by = if self.heading == Heading::Forward { slide.by } else { -slide.by };
            return Ok(
                screen.and_then(|screen| Some((screen, shape.steps_between(home, by, screen)?)))
            );
        }
        let (mut at, noted) = (home, (most > 1 && self.is_alike()).then_some(leap));
        for length in 1..=most {
            let Some(next) = self.leap(at, leap)?.filter(|&next| next != home) else { break };
            let node = shape.node(next);
            if !(self.sight)(node).is_clear() {
                return Ok(Some((next, length)));
            }
            let landing = WalkedMove {
                may_end: false,
                length,
                ..WalkedMove::to(node, Sight::Pit, slide.by * length as i64)
            };
            if !(self.visit)(LineStop { landing, is_fresh: false, noted }) {
                break;
            }
            at = next;
        }
        Ok(None)
    }
}
