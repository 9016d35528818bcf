//! Counts the sides at which two cells of one region face each other. The rest are its perimeter.

use super::partition::Partition;
use super::spans::{RowSpan, spans};
use crate::geometry::{Lattice, Offset, Shape};

pub(super) struct InnerSides<'a> {
    shape: Shape,
    partition: &'a Partition,
    /// The regions of the line at hand, and of the last other line that was read.
    own: Vec<u32>,
    other: Vec<u32>,
    other_line: Option<usize>,
    totals: Vec<u32>,
}

/// The offsets to the cells that share a side with one, without their opposites. The next line comes last.
fn half_of_sides(lattice: Lattice) -> &'static [Offset] {
    const RIGHT: Offset = Offset::cubic(0, 0, 1);
    const DOWN: Offset = Offset::cubic(0, 1, 0);
    match lattice.parts() {
        _ if lattice.is_hex() => const { &[RIGHT, Offset::cubic(0, 1, -1), DOWN] },
        2 => &[RIGHT, DOWN],
        _ => const { &[RIGHT, Offset::cubic(1, 0, 0), DOWN] },
    }
}

impl<'a> InnerSides<'a> {
    pub(super) fn new(shape: Shape, partition: &'a Partition) -> Self {
        let [own, other, totals] = [0, 0, 1].map(|more| vec![0; shape.cols as usize + more]);
        Self { shape, partition, own, other, other_line: None, totals }
    }

    /// For each column, the inner sides of the cells before it in `line`. A side counts for only one of
    /// its two cells.
    pub(super) fn totals_along(&mut self, line: i64) -> &[u32] {
        let Self { shape, partition, own, other, other_line, totals } = self;
        let (cols, own_line) = (own.len(), line as usize);
        if other_line.take() == Some(own_line) {
            std::mem::swap(own, other);
        } else {
            partition.read(own_line * cols, own);
        }
        totals.fill(0);
        for &by in half_of_sides(shape.lattice) {
            spans(shape, line, by, |RowSpan { from, to, len, mask, .. }| {
                if to / cols != own_line && other_line.replace(to / cols) != Some(to / cols) {
                    partition.read(to - to % cols, other);
                }
                let facing = if to / cols == own_line { &*own } else { &*other };
                let pairs = own[from % cols..][..len].iter().zip(&facing[to % cols..]);
                let counts = totals[from % cols + 1..].iter_mut().zip(pairs);
                let add =
                    |(count, (one, two)): (&mut u32, (&u32, &u32))| *count += u32::from(one == two);
                if mask == u64::MAX {
                    counts.for_each(add);
                } else {
                    counts.skip(mask.trailing_zeros() as usize).step_by(2).for_each(add);
                }
            });
        }
        let mut sum = 0;
        for count in totals.iter_mut() {
            sum += *count;
            *count = sum;
        }
        totals
    }
}
