//! The table of frontiers, from one decision to the next.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::base::{Result, Ways};
use crate::strategy::solving::Gauge;

pub(crate) struct Frontier;

/// The nanoseconds that one entry takes, and the most entries that `auto` will expect of it.
const ENTRY_WORK: u64 = 40;
const MOST_EXPECTED: f64 = 2e9;

/// The effort of so many `entries`, unless they are too many to be worth a try.
pub(super) fn effort_of(entries: f64) -> Option<f64> {
    (entries < MOST_EXPECTED).then_some(entries * ENTRY_WORK as f64)
}

/// The best partial solutions that have one frontier.
struct FrontierEntry {
    frontier: u128,
    worth: i128,
    ways: Ways,
}

/// A frontier after one decision: what that adds to the worth, and which of up to four choices it was.
pub(super) struct Successor {
    pub(super) frontier: u128,
    pub(super) gain: i128,
    pub(super) choice: u8,
}

pub(super) struct Layers {
    latest: Vec<FrontierEntry>,
    next: Vec<FrontierEntry>,
    places: FxHashMap<u128, u32>,
    /// For each entry of each layer: four times the place of one that leads to it, plus the choice made.
    links: Vec<Vec<u32>>,
    linked: usize,
}

impl Layers {
    /// It begins with one empty frontier.
    pub(super) fn new(counts: bool) -> Self {
        let first = FrontierEntry {
            frontier: 0,
            worth: 0,
            ways: if counts { Ways::ONE } else { Ways::default() },
        };
        Self {
            latest: vec![first],
            next: Vec::new(),
            places: FxHashMap::default(),
            links: Vec::new(),
            linked: 0,
        }
    }

    /// Makes one decision. `successors` gives what can follow each frontier.
    #[inline]
    pub(super) fn decide<const CHOICES: usize>(
        &mut self,
        gauge: &mut Gauge,
        successors: impl Fn(u128) -> [Option<Successor>; CHOICES],
    ) -> Result<()> {
        let Self { latest, next, places, .. } = self;
        let mut links = Vec::with_capacity(latest.len());
        places.clear();
        for (before, from) in (0u32..).zip(&*latest) {
            for Successor { frontier, gain, choice } in
                successors(from.frontier).into_iter().flatten()
            {
                let (worth, link) = (from.worth + gain, 4 * before + u32::from(choice));
                match places.entry(frontier) {
                    Entry::Vacant(place) => {
                        place.insert(next.len() as u32);
                        next.push(FrontierEntry { frontier, worth, ways: from.ways.clone() });
                        links.push(link);
                    }
                    Entry::Occupied(place) => {
                        let known = &mut next[*place.get() as usize];
                        if worth == known.worth {
                            known.ways += &from.ways;
                        } else if worth > known.worth {
                            (known.worth, known.ways, links[*place.get() as usize]) =
                                (worth, from.ways.clone(), link);
                        }
                    }
                }
            }
            let extra = from.ways.extra_bytes();
            gauge.spend(1, ENTRY_WORK + extra as u64 / 4)?;
            if before % 1024 == 0 {
                // A table that grows needs its old room and its new at once.
                let (entries, each) =
                    (latest.capacity() + 2 * next.capacity(), size_of::<FrontierEntry>() + extra);
                gauge.hold(4 * self.linked + entries * each + 3 * 33 * places.capacity())?;
            }
        }
        std::mem::swap(latest, next);
        next.clear();
        links.shrink_to_fit();
        self.linked += links.len();
        self.links.push(links);
        Ok(())
    }

    /// The choices of one of the best solutions that end with this `frontier`, and how many those are.
    pub(super) fn solutions(mut self, frontier: u128) -> Option<(Vec<u8>, Ways)> {
        let mut place = self.latest.iter().position(|partial| partial.frontier == frontier)?;
        let ways = self.latest.swap_remove(place).ways;
        let mut choices = vec![0; self.links.len()];
        for (choice, links) in choices.iter_mut().zip(&self.links).rev() {
            (place, *choice) = (links[place] as usize / 4, (links[place] % 4) as u8);
        }
        Some((choices, ways))
    }
}

/// Gives out the places in a frontier, each to one thing at a time.
#[derive(Default)]
pub(super) struct FrontierSlots {
    used: u64,
}

impl FrontierSlots {
    /// `None` if all of the first `most` are in use.
    pub(super) fn take(&mut self, most: u32) -> Option<u32> {
        let slot = Some(self.used.trailing_ones()).filter(|&slot| slot < most)?;
        self.used |= 1 << slot;
        Some(slot)
    }

    pub(super) fn give_back(&mut self, slots: u64) {
        self.used &= !slots;
    }

    pub(super) fn in_use(&self) -> i32 {
        self.used.count_ones() as i32
    }
}
