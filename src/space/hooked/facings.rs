//! The directions that a mover can face.

use rustc_hash::FxHashMap;

use crate::geometry::{Offset, direction};

#[derive(Clone)]
pub(super) struct Facings {
    /// Zero stands for no facing at all, which is the only one if facing is not kept.
    pub(super) all: Vec<Offset>,
    /// Each direction in order, with the place in `all` of the facing that stands for it.
    places: Vec<(Offset, usize)>,
    pub(super) start: usize,
    pub(super) is_kept: bool,
}

impl Facings {
    pub(super) fn unkept() -> Self {
        Self { all: vec![Offset::ZERO], places: Vec::new(), start: 0, is_kept: false }
    }

    /// The facings of a mover that steps by these offsets, and that faces `start` at first.
    pub(super) fn kept(steps: impl IntoIterator<Item = Offset>, start: Option<Offset>) -> Self {
        let start = start.map_or(Offset::ZERO, direction);
        let moving = steps.into_iter().filter(|&by| by != Offset::ZERO).map(direction);
        let mut all: Vec<_> = moving.chain([start]).collect();
        all.sort_unstable();
        all.dedup();
        let places = all.iter().copied().zip(0..).collect();
        Self { start: all.partition_point(|&other| other < start), all, places, is_kept: true }
    }

    /// Keeps only the first of any facings that have the same `traits`, and says if there were any.
    pub(super) fn merge(&mut self, traits: &[Vec<i64>]) -> bool {
        let (every, mut firsts) = (std::mem::take(&mut self.all), FxHashMap::default());
        for (facing, place) in &mut self.places {
            let likeness = (*facing == Offset::ZERO, &traits[*place]);
            *place = *firsts.entry(likeness).or_insert_with(|| {
                self.all.push(*facing);
                self.all.len() - 1
            });
        }
        self.start = self.places[self.start].1;
        self.all.len() < every.len()
    }

    /// The place of the facing after a step of `by`; `None` if it stays as it is.
    #[inline]
    pub(super) fn after(&self, by: Offset) -> Option<usize> {
        if !self.is_kept || by == Offset::ZERO {
            return None;
        }
        let found = self.places.binary_search_by_key(&direction(by), |&(facing, _)| facing);
        found.ok().map(|at| self.places[at].1)
    }

    /// The directions that a facing stands for, which are several if they were merged.
    pub(super) fn directions(&self, facing: usize) -> Vec<Offset> {
        let own = self.places.iter().filter(|&&(by, place)| place == facing && by != Offset::ZERO);
        own.map(|&(by, _)| by).collect()
    }

    /// Whether the mover has yet to face any way, so that every way is to be tried.
    #[inline]
    pub(super) fn is_unset(&self, facing: usize) -> bool {
        self.all.len() > 1 && self.all[facing] == Offset::ZERO
    }
}
