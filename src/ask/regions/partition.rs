//! Cells sorted into regions, by union and find (Galler and Fischer, 1964) over *runs*: stretches of a
//! row in which each cell is known to be joined to the one before (Rosenfeld and Pfaltz, 1966).
//!
//! Nothing is kept for a cell but bits. Its run is the count of the runs that start no later than it.

use std::ops::Range;
use std::sync::Arc;

use crate::base::{Bits, buffer, low_bits, ones};

/// The runs of a board, in reading order.
#[derive(Default)]
pub(super) struct RowRuns {
    /// The cells that are in any region.
    pub(super) members: Arc<Bits>,
    /// The members that are in the run of the cell before them.
    pub(super) continuing: Bits,
    /// There is one for each word of cells.
    starts: Vec<RunStarts>,
}

/// A bit for each of 64 cells that starts a run, and how many runs start before those cells.
#[derive(Clone, Copy)]
struct RunStarts {
    bits: u64,
    before: u32,
}

impl RunStarts {
    #[inline]
    fn run_of(self, bit: usize) -> u32 {
        self.before + (self.bits << (63 - bit)).count_ones() - 1
    }
}

impl RowRuns {
    #[inline]
    fn of(&self, member: usize) -> u32 {
        self.starts[member / 64].run_of(member % 64)
    }

    #[inline]
    fn starts_from(&self, first: usize) -> RunStarts {
        let RunStarts { bits, before } = self.starts[first / 64];
        RunStarts {
            bits: self.members.window(first) & !self.continuing.window(first),
            before: before + (bits & low_bits(first % 64)).count_ones(),
        }
    }
}

/// Runs that are being joined into regions.
pub(super) struct Forest {
    pub(super) runs: RowRuns,
    /// A run's parent never comes after it, so the root of a region is its first run.
    parents: Vec<u32>,
    /// The first so many of these pairs of runs are yet to be united.
    put_off: [[u32; 2]; 256],
    waiting: usize,
}

impl Forest {
    /// No cell at the start of a row may be `continuing`.
    pub(super) fn new(members: Bits, continuing: Bits) -> Self {
        let mut count = 0;
        let starts = members.words().iter().zip(continuing.words()).map(|(members, continuing)| {
            let starts = members & !continuing;
            count += starts.count_ones();
            RunStarts { bits: starts, before: count - starts.count_ones() }
        });
        let starts = buffer::collect(starts);
        let parents = buffer::collect(0..count);
        Self {
            runs: RowRuns { members: Arc::new(members), continuing, starts },
            parents,
            put_off: [[0; 2]; 256],
            waiting: 0,
        }
    }

    /// Puts two members in one region.
    #[inline]
    pub(super) fn join(&mut self, one: usize, other: usize) {
        self.unite([one, other].map(|member| self.runs.of(member)));
    }

    /// Joins the members that are so many cells past `one` and `other`, for each bit of `links`.
    ///
    /// Most often the later run has no parent yet, and takes the other's. Whether it had one is hard to
    /// foresee, so there is no branch on that: the rest of the work is put off.
    #[inline]
    pub(super) fn join_each(&mut self, one: usize, other: usize, links: u64) {
        let sides = [one.min(other), one.max(other)].map(|first| self.runs.starts_from(first));
        let (parents, mut waiting) = (&mut self.parents[..], self.waiting);
        for bit in ones(links) {
            let [earlier, later] = sides.map(|starts| starts.run_of(bit));
            let (new, old) = (parents[earlier as usize], parents[later as usize]);
            parents[later as usize] = new.min(old);
            self.put_off[waiting] = [new, old];
            waiting += usize::from((old != later) & (old != new));
        }
        self.waiting = waiting;
        if waiting + 64 > self.put_off.len() {
            self.catch_up();
        }
    }

    #[inline(never)]
    fn catch_up(&mut self) {
        for index in 0..std::mem::take(&mut self.waiting) {
            self.unite(self.put_off[index]);
        }
    }

    /// This is Rem's algorithm (Patwary, Blair and Manne, 2010), which climbs from both at once and
    /// shortens the paths as it goes.
    #[inline]
    fn unite(&mut self, runs: [u32; 2]) {
        let [mut one, mut other] = runs.map(|run| run as usize);
        loop {
            let (first, second) = (self.parents[one], self.parents[other]);
            if first == second {
                return;
            }
            let (later, earlier) = if first > second { (one, other) } else { (other, one) };
            let above = first.max(second) as usize;
            self.parents[later] = first.min(second);
            if above == later {
                return;
            }
            (one, other) = (above, earlier);
        }
    }

    pub(super) fn finish(mut self) -> Partition {
        self.catch_up();
        let Self { runs, parents: mut regions, .. } = self;
        let mut count = 0;
        // Each parent has been replaced by its region by the time that its children are.
        for run in 0..regions.len() {
            let parent = regions[run] as usize;
            let is_root = parent == run;
            regions[run] = std::hint::select_unpredictable(is_root, count, regions[parent]);
            count += u32::from(is_root);
        }
        Partition { runs, regions, count }
    }
}

/// Regions are numbered from 0, in the reading order of their first cells.
#[derive(Default)]
pub(in crate::ask) struct Partition {
    runs: RowRuns,
    /// The region of each run.
    regions: Vec<u32>,
    pub(in crate::ask) count: u32,
}

impl Partition {
    pub(in crate::ask) fn cell_count(&self) -> u64 {
        self.runs.members.count()
    }

    #[inline]
    pub(super) fn region(&self, cell: usize) -> Option<u32> {
        self.runs.members.get(cell).then(|| self.regions[self.runs.of(cell) as usize])
    }

    /// The cells of each run, and its region.
    pub(super) fn runs(&self) -> impl Iterator<Item = (Range<usize>, u32)> {
        let RowRuns { continuing, starts, .. } = &self.runs;
        let (mut word, mut left) = (0, starts.first().map_or(0, |starts| starts.bits));
        self.regions.iter().map(move |&region| {
            while left == 0 {
                word += 1;
                left = starts[word].bits;
            }
            let start = 64 * word + left.trailing_zeros() as usize;
            left &= left - 1;
            let mut end = start + 1;
            loop {
                let more = continuing.window(end).trailing_ones() as usize;
                end += more;
                if more < 64 {
                    return (start..end, region);
                }
            }
        })
    }

    pub(super) fn sizes(&self) -> Vec<u32> {
        let mut sizes = vec![0; self.count as usize];
        self.runs().for_each(|(cells, region)| sizes[region as usize] += cells.len() as u32);
        sizes
    }

    /// Fills `numbers` with the region of each cell from `first` on, or `u32::MAX` if it has none.
    pub(super) fn read(&self, first: usize, numbers: &mut [u32]) {
        let Some(last) = self.regions.len().checked_sub(1) else { return numbers.fill(u32::MAX) };
        for (chunk, at) in numbers.chunks_mut(64).zip((first..).step_by(64)) {
            let RunStarts { bits: mut starts, before } = self.runs.starts_from(at);
            let mut runs = before as usize;
            for number in chunk.iter_mut() {
                (runs, starts) = (runs + (starts & 1) as usize, starts >> 1);
                *number = self.regions[runs.wrapping_sub(1).min(last)];
            }
            let outsiders = ones(!self.runs.members.window(at) & low_bits(chunk.len()));
            outsiders.for_each(|bit| chunk[bit] = u32::MAX);
        }
    }
}
