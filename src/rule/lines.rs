//! Lines that turn, compiled. Each is a chain of *leaps*, and a leap knows which may come after it and
//! which before. So one small automaton serves rides, bounces and hops, forwards and backwards.

use rustc_hash::{FxHashMap, FxHashSet};

use super::line::{Line, LineKind, turned_steps};
use super::{Corners, Heading, Ray};
use crate::base::{Error, Result, limits};
use crate::geometry::{Lattice, Offset, Turn};

#[derive(Clone, PartialEq)]
pub(super) struct LineLeap {
    pub(super) ray: Ray,
    /// Whether a line can begin with it, for each [`Heading`].
    pub(super) is_first: [bool; 2],
    /// The leap that follows it over a clear cell, for each heading.
    pub(super) next: [usize; 2],
    /// The leaps that may follow it at a screen, for each heading.
    pub(super) after_screen: [Vec<usize>; 2],
}

#[derive(Clone, PartialEq)]
pub(crate) struct Lines {
    pub(super) leaps: Vec<LineLeap>,
    /// The places of the leaps that a line begins with, for each heading. Equal steps are side by side.
    pub(super) firsts: [Vec<usize>; 2],
    pub(super) range: u64,
    pub(crate) bounces: u64,
    /// For a hop: the most leaps that it makes beyond its screen.
    pub(super) beyond_screen: Option<u64>,
    /// Whether it is for captures, and so cannot end where a piece would have been its screen.
    pub(super) captures: bool,
    /// How far a move can get along each axis of the lattice.
    pub(super) extent: [f64; 3],
    /// Whether every move is sure to have a move back.
    pub(super) is_reversible: bool,
}

/// Makes one leap for each sequence of steps to come, so that lines which run together share theirs.
struct LeapTable {
    leaps: Vec<LineLeap>,
    places: FxHashMap<Vec<Offset>, usize>,
    corners: Corners,
}

impl LeapTable {
    /// The place of the leap that takes these `steps` round and round. It is added if need be.
    fn place(&mut self, steps: &[Offset]) -> Result<usize> {
        if let Some(&place) = self.places.get(steps) {
            return Ok(place);
        }
        let (first, len) = (self.leaps.len(), steps.len());
        limits::MOVES.check(first + len)?;
        for (at, &by) in steps.iter().enumerate() {
            let ray = Ray::leap(by).cornering(self.corners);
            ray.check()?;
            let next = [at + 1, at + len - 1].map(|other| first + other % len);
            self.leaps.push(LineLeap {
                ray,
                is_first: [false; 2],
                next,
                after_screen: <_>::default(),
            });
            self.places.insert([&steps[at..], &steps[..at]].concat(), first + at);
        }
        Ok(first)
    }

    fn add_first(&mut self, steps: &[Offset], heading: Heading) -> Result<usize> {
        let place = self.place(steps)?;
        self.leaps[place].is_first[heading as usize] = true;
        Ok(place)
    }
}

/// The shortest list that gives `steps` when it is repeated.
fn period(steps: &[Offset]) -> &[Offset] {
    let repeats = |&len: &usize| steps.chunks(len).all(|chunk| *chunk == steps[..len]);
    &steps[..(1..steps.len()).find(repeats).unwrap_or(steps.len())]
}

impl Lines {
    /// `line` in each of these `turns`.
    pub(super) fn new(
        line: &Line,
        turns: &[Turn],
        lattice: Lattice,
        corners: Corners,
    ) -> Result<Self> {
        let mut table = LeapTable { leaps: Vec::new(), places: FxHashMap::default(), corners };
        let (mut most_bounces, mut beyond_screen) = (0, None);
        for &turn in turns {
            match line.kind {
                LineKind::Ride(ref cycles) => {
                    for steps in cycles {
                        let turned = Vec::from_iter(period(steps).iter().map(|&by| turn.apply(by)));
                        table
                            .add_first(&turned, Heading::Forward)
                            .map_err(|error| line.blame("steps", error))?;
                    }
                }
                LineKind::Bounce { by, bounces } => {
                    if lattice.is_hex() || by.longest() != 1 {
                        let error =
                            Error::new("only a step of one cell can bounce, on squares or cubes");
                        return Err(line.blame(
                            "bounces",
                            error.help("write `by = [1, 1]`, or leave `bounces` out"),
                        ));
                    }
                    let by = turn.apply(by);
                    table.add_first(&[by], Heading::Forward)?;
                    for signs in 0..8 {
                        let [layer, row, col] =
                            [0, 1, 2].map(|axis| by.parts()[axis] * (1 - 2 * (signs >> axis & 1)));
                        table.place(&[Offset::cubic(layer, row, col)])?;
                    }
                    most_bounces = bounces;
                }
                LineKind::Hop { by, degrees, lands_anywhere } => {
                    let before = table
                        .add_first(&[turn.apply(by)], Heading::Forward)
                        .map_err(|error| line.blame("by", error))?;
                    for by in turned_steps(turn.apply(by), degrees, lattice)
                        .map_err(|error| line.blame("angle", error))?
                    {
                        let after = table.add_first(&[by], Heading::Backward)?;
                        if !table.leaps[before].after_screen[0].contains(&after) {
                            table.leaps[before].after_screen[0].push(after);
                            table.leaps[after].after_screen[1].push(before);
                        }
                    }
                    beyond_screen = Some(if lands_anywhere { Ray::ENDLESS } else { 1 });
                }
            }
        }
        let mut lines = Self {
            leaps: table.leaps,
            firsts: <_>::default(),
            range: line.range,
            bounces: most_bounces,
            beyond_screen,
            captures: false,
            extent: [0.0; 3],
            is_reversible: false,
        };
        if beyond_screen.is_none() {
            // A move may end after any leap.
            lines
                .leaps
                .iter_mut()
                .for_each(|leap| leap.is_first[Heading::Backward as usize] = true);
        }
        lines.firsts = [0, 1].map(|heading| {
            let mut firsts = Vec::from_iter(
                (0..lines.leaps.len()).filter(|&at| lines.leaps[at].is_first[heading]),
            );
            firsts.sort_by_key(|&at| lines.leaps[at].ray.by);
            firsts
        });
        (lines.extent, lines.is_reversible) = (lines.find_extent(lattice), lines.find_reversible());
        Ok(lines)
    }

    /// The places of the leaps that a line begins with, if it is followed by `heading`.
    #[inline]
    pub(super) fn firsts(&self, heading: Heading) -> impl Iterator<Item = usize> {
        self.firsts[heading as usize].iter().copied()
    }

    /// The leaps of one round, from the one at `first`.
    fn round(&self, first: usize, heading: Heading) -> impl Iterator<Item = usize> {
        let next = move |&leap: &usize| {
            Some(self.leaps[leap].next[heading as usize]).filter(|&next| next != first)
        };
        std::iter::successors(Some(first), next)
    }

    pub(crate) fn is_hop(&self) -> bool {
        self.beyond_screen.is_some()
    }

    /// The step of every leap that a move may take.
    pub(crate) fn steps(&self) -> impl Iterator<Item = Offset> {
        self.leaps.iter().map(|leap| leap.ray.by)
    }

    /// Where to put the screens of a hop in a diagram, so that its moves do not run together.
    pub(crate) fn sample_screens(&self) -> impl Iterator<Item = Offset> {
        let distance = (self.range - 1).min(3) as i64;
        self.firsts(Heading::Forward).take(2).map(move |leap| self.leaps[leap].ray.by * distance)
    }

    /// How many labels a search should keep for each cell: for a hop, two for each leap.
    pub(crate) fn noted(&self) -> usize {
        if self.is_hop() { 2 * self.leaps.len() } else { 0 }
    }

    /// A ride gets no farther than it does in its first round, but for what each round adds.
    fn find_extent(&self, lattice: Lattice) -> [f64; 3] {
        let (mut extent, range) =
            ([0.0f64; 3], if self.range >> 40 > 0 { f64::INFINITY } else { self.range as f64 });
        for first in 0..self.leaps.len() {
            let steps = self.round(first, Heading::Forward).map(|leap| self.leaps[leap].ray.by);
            let sums =
                steps.scan(Offset::ZERO, |sum, by| Some(*sum + by).inspect(|next| *sum = *next));
            let sums = Vec::from_iter(sums.map(|sum| lattice.extent(sum).map(|part| part as f64)));
            let later_rounds = ((range - 1.0) / sums.len() as f64).floor();
            for (axis, most) in extent.iter_mut().enumerate() {
                let within =
                    sums.iter().take(range as usize).fold(0.0, |most, sum| sum[axis].max(most));
                let drift = sums[sums.len() - 1][axis];
                *most = most.max(within + if drift == 0.0 { 0.0 } else { drift * later_rounds });
            }
        }
        extent
    }

    fn find_reversible(&self) -> bool {
        let by = |leap: usize| self.leaps[leap].ray.by;
        if let Some(beyond) = self.beyond_screen {
            let pairs = (0..self.leaps.len())
                .flat_map(|a| self.leaps[a].after_screen[0].iter().map(move |&b| [by(a), by(b)]));
            let pairs = FxHashSet::from_iter(pairs);
            return (beyond > 1 || self.range <= 2)
                && pairs.iter().all(|&[a, b]| pairs.contains(&[-b, -a]));
        }
        let range = self.range.try_into().unwrap_or(usize::MAX);
        let steps = |first, heading| self.round(first, heading).take(range).map(by);
        let outward = FxHashSet::from_iter(
            self.firsts(Heading::Forward)
                .map(|first| Vec::from_iter(steps(first, Heading::Forward))),
        );
        (0..self.leaps.len()).all(|last| {
            outward.contains(&Vec::from_iter(steps(last, Heading::Backward).map(|by| -by)))
        })
    }
}
