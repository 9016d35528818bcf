//! What searches make of the placements that they find.

use std::ops::ControlFlow;

use super::search::Harvest;

/// It keeps the last placement. If it `improves`, it then goes on for a greater score.
pub(super) struct BestPlacement {
    pub(super) improves: bool,
    pub(super) found: Option<Vec<u32>>,
}

impl Harvest for BestPlacement {
    fn take(&mut self, spots: &[u32], score: i64, least: &mut i64) -> ControlFlow<()> {
        self.found = Some(spots.into());
        if !self.improves {
            return ControlFlow::Break(());
        }
        *least = score + 1;
        ControlFlow::Continue(())
    }
}

/// It counts the placements by how many spots of an orbit they have.
pub(super) struct OrbitTally<'a> {
    pub(super) orbit: &'a [u32],
    /// The bit of each of those spots.
    pub(super) bits: Vec<usize>,
    pub(super) counts: [u64; 9],
}

impl OrbitTally<'_> {
    fn had(&self, spots: &[u32]) -> usize {
        spots.iter().filter(|spot| self.orbit.contains(spot)).count()
    }
}

impl Harvest for OrbitTally<'_> {
    fn take(&mut self, spots: &[u32], _: i64, _: &mut i64) -> ControlFlow<()> {
        self.counts[self.had(spots)] += 1;
        ControlFlow::Continue(())
    }

    #[inline]
    fn take_all(&mut self, spots: &[u32], last: &[u64]) -> bool {
        let (had, all) =
            (self.had(spots), last.iter().map(|word| u64::from(word.count_ones())).sum::<u64>());
        let in_orbit: u64 = self.bits.iter().map(|bit| last[bit / 64] >> (bit % 64) & 1).sum();
        self.counts[had] += all - in_orbit;
        self.counts[(had + 1).min(8)] += in_orbit;
        true
    }
}
