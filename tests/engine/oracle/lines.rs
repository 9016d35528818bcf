//! Where a line that turns can land, found by walking it.

use std::collections::BTreeSet;

use super::{Cell, Corners, Lattice, Side, Symmetry, World};

#[derive(Clone, Debug, PartialEq)]
pub enum Line {
    /// The movement's own `by` is unused.
    Ride(Vec<Cell>),
    Bounce(Option<usize>),
    Hop {
        degrees: i64,
        any: bool,
    },
}

pub(super) struct LineWalk<'a> {
    pub world: &'a World,
    pub corners: Corners,
    pub home: Cell,
    pub range: usize,
    pub captures: bool,
}

impl LineWalk<'_> {
    fn blocks(&self, cell: Cell) -> bool {
        cell != self.home && self.world.tile(cell).blocks()
    }

    fn step(&self, at: Cell, by @ [_, rows, cols]: Cell) -> Option<Cell> {
        let is_clear = |side| self.world.step(at, side).is_some_and(|cell| !self.blocks(cell));
        let clear = [[0, rows, 0], [0, 0, cols]].map(is_clear);
        let passes = match self.corners {
            Corners::Graze if rows.abs() == 1 && cols.abs() == 1 => clear != [false; 2],
            Corners::Never if rows.abs() == 1 && cols.abs() == 1 => clear == [true; 2],
            _ => true,
        };
        self.world.step(at, by).filter(|_| passes)
    }

    /// `steps` are those of a ride, or else the one step, turned.
    pub fn landings(&self, line: &Line, steps: &[Cell]) -> Vec<Cell> {
        let mut cells = match *line {
            Line::Ride(_) => self.ride(steps.to_vec(), 0),
            Line::Bounce(bounces) => self.ride(steps.to_vec(), bounces.unwrap_or(usize::MAX)),
            Line::Hop { degrees, any } => self.hop(steps[0], degrees, any),
        };
        cells.retain(|&cell| cell != self.home);
        cells
    }

    fn ride(&self, mut steps: Vec<Cell>, mut bounces: usize) -> Vec<Cell> {
        let (mut at, mut seen, mut cells) = (self.home, BTreeSet::new(), Vec::new());
        while cells.len() < self.range && !self.blocks(at) && seen.insert((at, steps.clone())) {
            if self.world.step(at, steps[0]).is_none() && bounces > 0 {
                bounces -= 1;
                for axis in 0..3 {
                    let part = [0, 1, 2].map(|other| steps[0][other] * i64::from(other == axis));
                    steps[0][axis] *= if self.world.step(at, part).is_some() { 1 } else { -1 };
                }
            }
            let Some(next) = self.step(at, steps[0]) else { break };
            at = next;
            cells.push(at);
            steps.rotate_left(1);
        }
        cells
    }

    fn hop(&self, by: Cell, degrees: i64, any: bool) -> Vec<Cell> {
        let mut run_up = vec![self.home];
        let screen = loop {
            match self.step(run_up[run_up.len() - 1], by) {
                Some(next) if self.blocks(next) => break next,
                Some(next) if next != self.home => run_up.push(next),
                _ => return Vec::new(),
            }
        };
        let lattice = self.world.lattice;
        let is_compass = lattice == Lattice::Square && by.iter().all(|part| part.abs() <= 1);
        let models = if is_compass { vec![[0, 0, 1], [0, 1, 1]] } else { vec![by] };
        let images = models
            .into_iter()
            .flat_map(|model| lattice.images(vec![model], Symmetry::All, Side::White).concat());
        let mut cells = Vec::new();
        for onward in images.filter(|&onward| lattice.angle(by, onward) == degrees) {
            let next = |&at: &Cell| {
                self.step(at, onward)
                    .filter(|&to| to != screen && (at == screen || any && !self.blocks(at)))
            };
            cells.extend(
                std::iter::successors(next(&screen), next)
                    .take(self.range.saturating_sub(run_up.len())),
            );
        }
        // An enemy on the way to the screen would be the screen.
        cells.retain(|cell| !(self.captures && run_up.contains(cell)));
        cells
    }
}
