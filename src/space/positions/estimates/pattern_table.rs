//! One pattern database (Culberson and Schaeffer, 1998): for every way in which a few pieces can stand, the
//! least that it costs them to reach their targets if they have only one another to get round.
//! Where one cell is empty, that hole must also get to them, though its moves are free.

use crate::base::buffer::{ask_for_huge_pages, prefetch};
use crate::base::{Result, interrupt, low_bits, ones};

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

/// What one table is made from.
#[derive(PartialEq, Eq)]
pub(super) struct PatternGroup {
    pub(super) pieces: Vec<PatternPiece>,
    /// If the puzzle has just one empty cell. It is then the lowest part of an index.
    pub(super) hole: Option<PatternHole>,
}

/// The cells here are numbered as the pieces' bits are, and there are at most 64.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct PatternHole {
    /// For each cell, those that some piece's move joins it to.
    pub(super) neighbours: Vec<u64>,
    /// The cells that it can end on.
    pub(super) ends: u64,
}

impl PatternHole {
    pub(super) fn width(&self) -> u32 {
        self.neighbours.len().next_power_of_two().ilog2()
    }

    /// The cells that it can get to for nothing, as other pieces move round those that are `covered`.
    #[inline]
    fn region(&self, cell: u32, covered: u64) -> u64 {
        let (mut region, mut pending) = (1 << cell, 1u64 << cell);
        while pending != 0 {
            let new = self.neighbours[pending.trailing_zeros() as usize] & !(region | covered);
            (region, pending) = (region | new, pending & (pending - 1) | new);
        }
        region
    }
}

/// One way for the pieces to stand.
#[derive(Clone, Copy)]
struct Placing {
    /// Its entry, with the hole on the first cell.
    index: u32,
    /// The cells that the hole may be on.
    holes: u64,
}

/// The bits of an index that hold one piece's anchor.
#[derive(Clone, Copy)]
struct AnchorBits<'a> {
    piece: &'a PatternPiece,
    shift: u32,
    mask: u32,
}

/// A table that is being filled in, and what has been reached at each cost.
struct TableDraft<'a> {
    hole: Option<&'a PatternHole>,
    table: Vec<u8>,
    by_cost: Vec<Vec<Placing>>,
}

impl TableDraft<'_> {
    /// Notes that `entry`, whose pieces have these cells `covered`, can be solved for `cost`.
    #[inline(always)]
    fn offer(&mut self, entry: u32, covered: u64, cost: u8) {
        if self.table[entry as usize] <= cost {
            return;
        }
        let (index, holes) = self.hole.map_or((entry, 1), |hole| {
            let cell = entry & low_bits(hole.width() as usize) as u32;
            (entry - cell, hole.region(cell, covered))
        });
        for cell in ones(holes) {
            let known = &mut self.table[index as usize + cell];
            *known = cost.min(*known);
        }
        self.by_cost[usize::from(cost)].push(Placing { index, holes });
    }
}

/// Searches backwards from every arrangement that is on target, cheapest first.
pub(super) fn tabulate(PatternGroup { pieces, hole }: &PatternGroup) -> Result<Vec<u8>> {
    let (mut fields, mut bits) = (Vec::new(), hole.as_ref().map_or(0, PatternHole::width));
    for piece in pieces {
        fields.push(AnchorBits { piece, shift: bits, mask: (1 << piece.width()) - 1 });
        bits += piece.width();
    }
    let mut ends = vec![(0u32, 0u128)];
    for &AnchorBits { piece, shift, .. } in &fields {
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
    let by_cost = vec![Vec::new(); usize::from(UNREACHED)];
    let mut draft = TableDraft { hole: hole.as_ref(), table, by_cost };
    for (index, covered) in ends {
        let holes = hole.as_ref().map_or(1, |hole| hole.ends & !covered as u64);
        ones(holes).for_each(|cell| draft.offer(index | cell as u32, covered as u64, 0));
    }
    let mut reached = Vec::new();
    for cost in 0..UNREACHED {
        while let layer = std::mem::take(&mut draft.by_cost[usize::from(cost)])
            && !layer.is_empty()
        {
            // The entries of a batch are asked for before any is read, since each is a miss in the cache.
            for (number, batch) in (0..).zip(layer.chunks(16)) {
                interrupt::check_seldom(number)?;
                reached.clear();
                for &Placing { index, holes } in batch {
                    let anchor = |shift: u32, mask: u32| (index >> shift & mask) as usize;
                    let covered = fields
                        .iter()
                        .fold(0, |all, it| all | it.piece.covers[anchor(it.shift, it.mask)]);
                    let room = if hole.is_some() { holes.into() } else { !covered };
                    for &AnchorBits { piece, shift, mask } in &fields {
                        let (to, mut rest) = (anchor(shift, mask), index & !(mask << shift));
                        let (others, room) = (covered ^ piece.covers[to], room | piece.covers[to]);
                        if hole.is_some() {
                            rest |= (piece.covers[to] as u64).trailing_zeros();
                        }
                        for &(from, step) in &piece.inward[to] {
                            let (entry, covers) =
                                (rest | from << shift, piece.covers[from as usize]);
                            if covers & !room == 0 {
                                prefetch(&draft.table, entry as usize);
                                reached.push((entry, (others | covers) as u64, step));
                            }
                        }
                    }
                }
                for &(entry, covered, step) in &reached {
                    draft.offer(entry, covered, cost.saturating_add(step).min(UNREACHED - 1));
                }
            }
        }
    }
    Ok(draft.table)
}
