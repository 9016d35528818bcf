//! One pattern database (Culberson and Schaeffer, 1998): for every way in which a few pieces can stand, the
//! least that it costs them to reach their targets if they have only one another to get round.

use crate::base::buffer::{ask_for_huge_pages, prefetch};
use crate::base::{Result, interrupt};

/// The entry of an arrangement that cannot reach the target. Any cost above the one before is cut down to that.
pub(super) const UNREACHED: u8 = u8::MAX;

/// A piece as a table sees it. Its anchors are numbered from 0.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct PatternPiece {
    /// A bit for each cell that it covers, at each anchor.
    pub(super) covers: Vec<u128>,
    /// The moves into each anchor: where from, and at what cost.
    pub(super) inward: Vec<Vec<(u32, u8)>>,
    pub(super) ends: Vec<u32>,
}

impl PatternPiece {
    /// How many bits of an entry's index it takes.
    pub(super) fn width(&self) -> u32 {
        self.covers.len().next_power_of_two().ilog2()
    }
}

/// Searches backwards from every arrangement that is on target, cheapest first.
pub(super) fn tabulate(pieces: &[PatternPiece]) -> Result<Vec<u8>> {
    let (mut fields, mut bits) = (Vec::new(), 0);
    for piece in pieces {
        fields.push((piece, bits, (1u32 << piece.width()) - 1));
        bits += piece.width();
    }
    let mut ends = vec![(0u32, 0u128)];
    for &(piece, shift, _) in &fields {
        let extended = |&(index, covered): &(u32, u128)| {
            let free =
                piece.ends.iter().filter(move |&&end| piece.covers[end as usize] & covered == 0);
            free.map(move |&end| (index | end << shift, covered | piece.covers[end as usize]))
        };
        ends = ends.iter().flat_map(extended).collect();
    }
    let mut table = Vec::with_capacity(1 << bits);
    ask_for_huge_pages(&table);
    table.resize(1 << bits, UNREACHED);
    let mut by_cost = vec![Vec::new(); usize::from(UNREACHED)];
    by_cost[0] = ends.into_iter().map(|(index, _)| index).collect();
    by_cost[0].iter().for_each(|&index| table[index as usize] = 0);
    let mut reached = Vec::new();
    for cost in 0..UNREACHED {
        while let layer = std::mem::take(&mut by_cost[usize::from(cost)])
            && !layer.is_empty()
        {
            // The entries of a batch are asked for before any is read, since each is a miss in the cache.
            for batch in layer.chunks(16) {
                interrupt::check_seldom(batch[0].into())?;
                reached.clear();
                for &index in batch.iter().filter(|&&index| table[index as usize] == cost) {
                    let anchor = |shift: u32, mask: u32| (index >> shift & mask) as usize;
                    let covered = fields
                        .iter()
                        .fold(0, |all, &(it, shift, mask)| all | it.covers[anchor(shift, mask)]);
                    for &(piece, shift, mask) in &fields {
                        let (to, rest) = (anchor(shift, mask), index & !(mask << shift));
                        let others = covered ^ piece.covers[to];
                        for &(from, step) in &piece.inward[to] {
                            if piece.covers[from as usize] & others == 0 {
                                prefetch(&table, (rest | from << shift) as usize);
                                reached.push((rest | from << shift, step));
                            }
                        }
                    }
                }
                for &(index, step) in &reached {
                    let through = cost.saturating_add(step).min(UNREACHED - 1);
                    if through < table[index as usize] {
                        table[index as usize] = through;
                        by_cost[usize::from(through)].push(index);
                    }
                }
            }
        }
    }
    Ok(table)
}
