//! The cheapest way to give each piece a place of its own, by the Hungarian method (Kuhn, 1955), with
//! the shortest augmenting paths of Jonker and Volgenant (1987).

use crate::space::positions::relaxed::NEVER;

/// A cost is cut down to this, so that no sum of them overflows.
const DEAREST: u64 = 1 << 48;
const UNMATCHED: usize = usize::MAX;

#[derive(Default)]
pub(in crate::space::positions) struct Matcher {
    /// The potentials. No cost is less than its piece's and its place's together, and a matched one is equal.
    of_pieces: Vec<i64>,
    of_places: Vec<i64>,
    holders: Vec<usize>,
    waiting: Vec<usize>,
    labels: Vec<PlaceLabel>,
}

/// The best way to a place, in the search for an augmenting path.
#[derive(Clone, Copy)]
struct PlaceLabel {
    distance: i64,
    before: usize,
    is_final: bool,
}

impl Matcher {
    /// The least total, where `costs` gives a piece's cost to each of the `places`; `None` if there is
    /// no way to match them all. There must be as many places as `pieces`, or more.
    #[inline]
    pub(super) fn least<'a>(
        &mut self,
        pieces: usize,
        places: usize,
        costs: impl Fn(usize) -> &'a [u64],
    ) -> Option<u64> {
        self.holders.clear();
        self.holders.resize(places, UNMATCHED);
        self.of_pieces.clear();
        self.waiting.clear();
        // Most pieces can simply have a nearest place.
        for piece in 0..pieces {
            let own = costs(piece);
            let least = own.iter().copied().min().filter(|&least| least != NEVER)?;
            self.of_pieces.push(least.min(DEAREST) as i64);
            match own
                .iter()
                .zip(&mut self.holders)
                .find(|(cost, holder)| **cost == least && **holder == UNMATCHED)
            {
                Some((_, holder)) => *holder = piece,
                None => self.waiting.push(piece),
            }
        }
        let mut total: i64 = self.of_pieces.iter().sum();
        self.of_places.clear();
        self.of_places.resize(places, 0);
        while let Some(piece) = self.waiting.pop() {
            total += self.augment(piece, &costs)?;
        }
        Some(total as u64)
    }

    /// Matches one more piece, and says what that adds to the total.
    fn augment<'a>(&mut self, first: usize, costs: &impl Fn(usize) -> &'a [u64]) -> Option<i64> {
        let Self { of_pieces, of_places, holders, labels, .. } = self;
        labels.clear();
        labels.resize(
            holders.len(),
            PlaceLabel { distance: i64::MAX, before: UNMATCHED, is_final: false },
        );
        let (mut piece, mut place, mut distance) = (first, UNMATCHED, 0);
        while piece != UNMATCHED {
            let (base, mut nearest) = (distance - of_pieces[piece], (i64::MAX, UNMATCHED));
            for (other, (label, &cost)) in labels.iter_mut().zip(costs(piece)).enumerate() {
                let PlaceLabel { distance: known, before, is_final: false } = label else {
                    continue;
                };
                let through = base + cost.min(DEAREST) as i64 - of_places[other];
                if cost != NEVER && through < *known {
                    (*known, *before) = (through, place);
                }
                if *known < nearest.0 {
                    nearest = (*known, other);
                }
            }
            (distance, place) = nearest;
            labels.get_mut(place)?.is_final = true;
            piece = holders[place];
        }
        of_pieces[first] += distance;
        for (other, &PlaceLabel { distance: known, .. }) in
            labels.iter().enumerate().filter(|(other, it)| it.is_final && *other != place)
        {
            of_places[other] -= distance - known;
            of_pieces[holders[other]] += distance - known;
        }
        while place != UNMATCHED {
            let before = labels[place].before;
            holders[place] = holders.get(before).copied().unwrap_or(first);
            place = before;
        }
        Some(distance)
    }
}
