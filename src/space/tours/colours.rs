//! The parity argument. If every move changes the colour of the cell, a tour has nearly as many of each.

use super::graph::Tours;

pub(crate) struct Colouring {
    /// The colour of each stop.
    pub(crate) colours: Vec<bool>,
    /// How many stops of each colour there are, and how many of those are required.
    all: [u64; 2],
    required: [u64; 2],
    /// Whether a tour may end on each colour.
    ends: [bool; 2],
}

impl Colouring {
    /// `None` if some move joins two cells of one colour, however they are coloured. Only stops that a
    /// tour from any one start can reach are comparable, so the graph must be connected.
    pub(crate) fn of(tours: &Tours) -> Option<Self> {
        let (reached, _) = tours.neighbours().breadth_first(tours.all_stops().take(1));
        let colours = tours.neighbours().two_colours().filter(|it| it.len() == reached.len())?;
        let (mut all, mut required, mut ends) = ([0; 2], [0; 2], [false; 2]);
        for ((&colour, &is_required), is_end) in
            colours.iter().zip(&tours.required).zip(tours.end_stops())
        {
            all[usize::from(colour)] += 1;
            required[usize::from(colour)] += u64::from(is_required);
            ends[usize::from(colour)] |= is_end;
        }
        Some(Self { colours, all, required, ends })
    }

    /// The most moves of a tour from the stop `start`; `None` if it cannot visit all that it must.
    pub(crate) fn most_moves(&self, start: u32, is_closed: bool) -> Option<u64> {
        let own = usize::from(self.colours[start as usize]);
        // It has as many cells of the other colour as of its own, or `extra` fewer.
        let cells = |extra: u64| {
            let pairs = (self.all[own] - extra).min(self.all[1 - own]);
            (pairs + extra >= self.required[own].max(1) && pairs >= self.required[1 - own])
                .then_some(2 * pairs + extra)
        };
        if is_closed {
            return cells(0);
        }
        let by_end = [cells(1).filter(|_| self.ends[own]), cells(0).filter(|_| self.ends[1 - own])];
        by_end.into_iter().flatten().max().map(|cells| cells - 1)
    }
}
