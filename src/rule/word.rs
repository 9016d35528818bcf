//! Leaps and slides on a board of at most 64 cells, where any set of cells is one word and one
//! step of the whole set is a few masked rotations.

use super::{Gait, Guard, Ray};
use crate::geometry::{Node, Offset, Shape};

/// The set of `nodes`.
#[inline]
pub(crate) fn word(nodes: &[Node]) -> u64 {
    nodes.iter().fold(0, |word, node| word | 1 << node.0)
}

/// Moves the cells in `from` along a word.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shift {
    pub(crate) from: u64,
    pub(crate) by: u32,
}

impl Shift {
    /// Adds `other` to `shifts`, merged with one that goes as far if there is one.
    pub(crate) fn add(shifts: &mut Vec<Self>, other: Self) {
        match shifts.iter_mut().find(|shift| shift.by == other.by) {
            Some(shift) => shift.from |= other.from,
            None => shifts.push(other),
        }
    }

    /// Where `cells` go.
    #[inline]
    pub(crate) fn push(shifts: &[Self], cells: u64) -> u64 {
        shifts.iter().fold(0, |moved, shift| moved | (cells & shift.from).rotate_left(shift.by))
    }

    /// Which cells go to `cells`.
    #[inline]
    pub(crate) fn pull(shifts: &[Self], cells: u64) -> u64 {
        shifts.iter().fold(0, |moved, shift| moved | cells.rotate_right(shift.by) & shift.from)
    }
}

#[derive(Default)]
pub(crate) struct WordPattern {
    /// All the leaps that nothing can block, in eights so that the loop over them unrolls.
    leaps: Vec<[Shift; 8]>,
    rays: Vec<WordRay>,
}

struct WordRay {
    step: Vec<Shift>,
    range: u64,
    guard: Guard,
    /// The shifts that lead to each of the guard's cells.
    beside: Vec<Vec<Shift>>,
}

impl WordPattern {
    /// `None` unless the board fits a word and every ray is a leap or a slide.
    pub(crate) fn new<'a>(shape: &Shape, rays: impl IntoIterator<Item = &'a Ray>) -> Option<Self> {
        if shape.cells() > 64 {
            return None;
        }
        let (mut leaps, mut others) = (Vec::new(), Vec::new());
        for ray in rays {
            if ray.gait != Gait::Slide {
                return None;
            }
            let step = shifts(shape, ray.by);
            let range = shape.lap(ray.by).map_or(ray.range, |lap| ray.range.min(lap - 1));
            if range == 1 && ray.guard.is_empty() {
                step.into_iter().for_each(|shift| Shift::add(&mut leaps, shift));
            } else {
                let beside = ray.guard.0.iter().map(|&(offset, _)| shifts(shape, offset)).collect();
                others.push(WordRay { step, range, guard: ray.guard.clone(), beside });
            }
        }
        leaps.resize(leaps.len().next_multiple_of(8), Shift::default());
        Some(Self { leaps: leaps.as_chunks().0.to_vec(), rays: others })
    }

    /// The cells that one move from `cells` reaches, with the first blocker on each ray.
    #[inline]
    pub(crate) fn spread(&self, cells: u64, clear: u64) -> u64 {
        let leaped =
            self.leaps.iter().fold(0, |reached, eight| reached | Shift::push(eight, cells));
        if self.rays.is_empty() { leaped } else { leaped | self.slide(cells, clear) }
    }

    #[inline(never)]
    fn slide(&self, cells: u64, clear: u64) -> u64 {
        let mut reached = 0;
        for ray in &self.rays {
            let permitted = ray.guard.permits(|index, _| Shift::pull(&ray.beside[index], clear));
            let mut wave = cells;
            for _ in 0..ray.range {
                wave = Shift::push(&ray.step, wave & permitted);
                reached |= wave;
                wave &= clear;
                if wave == 0 {
                    break;
                }
            }
        }
        reached
    }
}

/// These are found cell by cell, so edges, wrapping, hex rows and layers need no cases of their own.
fn shifts(shape: &Shape, by: Offset) -> Vec<Shift> {
    let mut shifts = Vec::new();
    for from in 0..shape.cells() {
        if let Some(to) = shape.step(shape.cell(Node(from)), by) {
            let by = (shape.node(to).0.wrapping_sub(from) % 64) as u32;
            Shift::add(&mut shifts, Shift { from: 1 << from, by });
        }
    }
    shifts
}
