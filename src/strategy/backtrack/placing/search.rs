//! The search itself. At each step it picks a set of spots, and tries each as the first of those to be taken.
//!
//! The set is a need, one of whose spots must be taken, or a part, of which at most one can be. The one with the
//! fewest free spots is best (Knuth, "Dancing Links", 2000).

use std::ops::ControlFlow;

use super::layout::{SparseBits, StateLayout};
use crate::base::{Result, ones};
use crate::geometry::Node;
use crate::space::placements::Arbiter;
use crate::strategy::backtrack::options::{Backtrack, ChoiceOrder};
use crate::strategy::solving::Gauge;

/// Some decisions to start from.
#[derive(Clone, Default)]
pub(super) struct Opening {
    pub(super) taken: Vec<u32>,
    /// These are not taken, nor is any other spot before the one numbered `first_free`.
    pub(super) banned: Vec<u32>,
    pub(super) first_free: u32,
}

pub(super) enum Prospect {
    Dead,
    /// The spots taken are a placement, as far as the graph knows.
    Finished,
    /// The spots to try are on the stack of choices. If it `may_skip`, none of them need be taken.
    Branches {
        may_skip: bool,
    },
}

/// What a search is for.
pub(super) trait Harvest {
    /// It is told each placement, and the score of that. It may raise the `least` score of those to come.
    fn take(&mut self, spots: &[u32], score: i64, least: &mut i64) -> ControlFlow<()>;

    /// It may be told at once all the placements that have `spots` and one of the `last`. It says if it took them.
    fn take_all(&mut self, _spots: &[u32], _last: &[u64]) -> bool {
        false
    }
}

/// The choices at one depth that are yet to be tried.
struct Fork {
    /// Where they begin on the stack. The next is on top.
    first: usize,
    may_skip: bool,
}

pub(super) struct PlacementSearch<'a> {
    pub(super) layout: &'a StateLayout<'a>,
    options: Backtrack,
    /// How many pieces of each kind it must add. It is empty if any number will do.
    quota: Vec<u64>,
    /// The least score that is of interest.
    pub(super) least: i64,
    /// The state at each depth, one after another.
    states: Vec<u64>,
    forks: Vec<Fork>,
    /// The bits of the spots to try.
    pub(super) choices: Vec<u32>,
    taken: Vec<u32>,
    /// What is left of the quota, in all and of each kind; and the score so far.
    left: Option<u64>,
    left_of: Vec<u64>,
    score: i64,
    /// What each spot clears, once that has been needed.
    cleared: Vec<Option<SparseBits>>,
    bytes: usize,
    scratch: Vec<u64>,
    gains: Vec<i64>,
}

#[inline(always)]
fn clear(state: &mut [u64], bits: &SparseBits) {
    bits.iter().for_each(|&(word, mask)| state[word as usize] &= !mask);
}

#[inline(always)]
fn free_among(state: &[u64], bits: &SparseBits) -> u32 {
    bits.iter().map(|&(word, mask)| (state[word as usize] & mask).count_ones()).sum()
}

/// The places of the ones in `words`.
#[inline(always)]
pub(super) fn bits_of(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(place, &word)| ones(word).map(move |bit| 64 * place + bit))
}

impl<'a> PlacementSearch<'a> {
    pub(super) fn new(
        layout: &'a StateLayout<'a>,
        options: Backtrack,
        quota: &[u64],
        least: i64,
    ) -> Self {
        Self {
            layout,
            options,
            quota: quota.into(),
            least,
            states: Vec::new(),
            forks: Vec::new(),
            choices: Vec::new(),
            taken: Vec::new(),
            left: None,
            left_of: Vec::new(),
            score: 0,
            cleared: vec![None; layout.graph.len()],
            bytes: 0,
            scratch: vec![0; layout.need_words.start],
            gains: Vec::new(),
        }
    }

    pub(super) fn set_quota(&mut self, quota: &[u64]) {
        self.quota = quota.into();
    }

    /// The same search, for another thread.
    pub(super) fn fork(&self) -> Self {
        Self::new(self.layout, self.options, &self.quota, self.least)
    }

    /// Starts anew. It says false if the opening itself breaks a rule.
    pub(super) fn open(&mut self, opening: &Opening) -> bool {
        let layout = self.layout;
        self.states.clone_from(&layout.blank);
        self.forks.clear();
        self.choices.clear();
        self.taken.clear();
        self.left_of.clone_from(&self.quota);
        self.left = self.quota.iter().copied().reduce(u64::saturating_add);
        self.score = 0;
        let unwanted = layout.kinds.iter().zip(&self.quota).filter(|(_, count)| **count == 0);
        unwanted.for_each(|(spots, _)| clear(&mut self.states, spots));
        let is_lawful = opening.taken.iter().all(|&spot| {
            let bit = layout.bit_of[spot as usize] as usize;
            self.states[bit / 64] >> (bit % 64) & 1 == 1 && self.take(spot, 0)
        });
        let banned = opening.banned.iter().copied().chain(0..opening.first_free);
        banned
            .map(|spot| layout.bit_of[spot as usize] as usize)
            .for_each(|bit| self.states[bit / 64] &= !(1 << (bit % 64)));
        is_lawful
    }

    /// Takes a free spot in the state that begins at this word, unless the quota has no room for it.
    #[inline(always)]
    fn take(&mut self, spot: u32, first_word: usize) -> bool {
        let (layout, state) = (self.layout, &mut self.states[first_word..]);
        if let Some(left) = &mut self.left {
            let (size, kind) = (layout.graph.size(spot), layout.graph.kind(spot));
            let Some(rest) = self.left_of[kind].checked_sub(size) else { return false };
            (*left, self.left_of[kind]) = (*left - size, rest);
            if rest == 0
                && let Some(spots) = layout.kinds.get(kind)
            {
                clear(state, spots);
            }
        }
        let cleared = self.cleared[spot as usize].get_or_insert_with(|| {
            let cleared = layout.cleared_by(spot);
            self.bytes += size_of_val(&*cleared);
            cleared
        });
        clear(state, cleared);
        self.score += layout.graph.score(spot);
        self.taken.push(spot);
        true
    }

    #[inline(always)]
    fn take_back(&mut self) {
        let (graph, Some(spot)) = (self.layout.graph, self.taken.pop()) else { return };
        self.score -= graph.score(spot);
        if let Some(left) = &mut self.left {
            *left += graph.size(spot);
            self.left_of[graph.kind(spot)] += graph.size(spot);
        }
    }

    /// The unmet need with the fewest free spots, and how many those are; `None` if the needs cannot all be met.
    /// Needs that share no free spot each take a piece of their own.
    #[inline(never)]
    fn tightest_need(&mut self, first_word: usize) -> Option<(u32, usize)> {
        let (layout, used) = (self.layout, &mut self.scratch);
        let (free, rest) = self.states[first_word..].split_at_mut(layout.need_words.start);
        let (mut best, mut apart, mut unmet) = ((u32::MAX, 0), 0, 0);
        used.fill(0);
        for need in bits_of(&rest[..layout.need_words.len()]) {
            let spots = &layout.needs[need];
            if self.left == Some(1) {
                // The last piece must meet them all.
                spots.iter().for_each(|&(word, mask)| used[word as usize] = mask);
                free.iter_mut()
                    .zip(&mut *used)
                    .for_each(|(free, own)| *free &= std::mem::take(own));
            } else if spots
                .iter()
                .all(|&(word, mask)| free[word as usize] & mask & used[word as usize] == 0)
            {
                spots.iter().for_each(|&(word, mask)| used[word as usize] |= mask);
                apart += 1;
            }
            let count = Some(free_among(free, spots)).filter(|&count| count > 0)?;
            if count < best.0 && (unmet == 0 || self.options.order == ChoiceOrder::Fewest) {
                best = (count, need);
            }
            unmet += 1;
        }
        self.left
            .is_none_or(|left| apart <= left && unmet <= left.saturating_mul(layout.most_met))
            .then_some(best)
    }

    /// Whether the score could still be enough, if each part gave its best spot.
    #[inline(never)]
    fn may_score(&mut self, first_word: usize) -> bool {
        let (layout, state) = (self.layout, &self.states[first_word..]);
        self.gains.clear();
        for part in bits_of(&state[layout.part_words.clone()]).map(|part| &layout.parts[part]) {
            let bits = part
                .words
                .clone()
                .flat_map(|word| ones(state[word] & part.mask).map(move |bit| 64 * word + bit));
            self.gains.extend(bits.map(|bit| layout.graph.score(layout.spot_of[bit])).max());
        }
        // Each spot of a folded graph may be several pieces, so fewer spots may do.
        let must_take = self.left.is_some() && !layout.graph.is_folded();
        self.gains.sort_unstable();
        let best = self.gains.iter().rev().take(self.left.map_or(usize::MAX, |left| left as usize));
        self.score + best.filter(|&&gain| must_take || gain > 0).sum::<i64>() >= self.least
    }

    /// Looks at the state that begins at this word.
    #[inline(always)]
    pub(super) fn examine(&mut self, first_word: usize) -> Prospect {
        let (layout, Backtrack { order, prune }) = (self.layout, self.options);
        let has_needs =
            self.states[first_word..][layout.need_words.clone()].iter().any(|&word| word != 0);
        let is_enough = !has_needs && self.score >= self.least;
        let end = if is_enough { Prospect::Finished } else { Prospect::Dead };
        if self.left == Some(0) {
            return end;
        }
        let mut need = None;
        if has_needs && prune {
            let Some(tightest) = self.tightest_need(first_word) else { return Prospect::Dead };
            need = Some(tightest);
        }
        let state = &mut self.states[first_word..][..layout.blank.len()];
        let (mut room, mut best) = (0, (u32::MAX, 0));
        for word in layout.part_words.clone() {
            for bit in ones(state[word]) {
                let place = 64 * (word - layout.part_words.start) + bit;
                let part = &layout.parts[place];
                let count = match state[part.words.clone()] {
                    [own] => (own & part.mask).count_ones(),
                    ref words => words.iter().map(|word| word.count_ones()).sum(),
                };
                if count == 0 {
                    state[word] &= !(1 << bit);
                    continue;
                }
                if count < best.0 && (room == 0 || order == ChoiceOrder::Fewest) {
                    best = (count, place);
                }
                room += part.capacity;
            }
        }
        if room == 0 {
            return if self.left.is_none() { end } else { Prospect::Dead };
        }
        let lacks_kind =
            |(spots, &left): (&SparseBits, &u64)| left > 0 && free_among(state, spots) == 0;
        if prune
            && (self.left.is_some_and(|left| left > room)
                || layout.kinds.iter().zip(&self.left_of).any(lacks_kind)
                || !layout.graph.scores.is_empty() && !self.may_score(first_word))
        {
            return Prospect::Dead;
        }
        let (state, first) = (&self.states[first_word..], self.choices.len());
        let is_tight = self.left == Some(room) && prune;
        let mut offer = |word: usize, mask: u64| {
            self.choices.extend(ones(state[word] & mask).map(|bit| (64 * word + bit) as u32));
        };
        let need = need.filter(|&(count, _)| !is_tight || count <= best.0);
        match (need, &layout.parts[best.1]) {
            (Some((_, need)), _) => {
                layout.needs[need].iter().for_each(|&(word, mask)| offer(word as usize, mask))
            }
            (None, part) => part.words.clone().for_each(|word| offer(word, part.mask)),
        }
        self.choices[first..].reverse();
        if order == ChoiceOrder::Fewest && !layout.graph.scores.is_empty() {
            self.choices[first..]
                .sort_by_key(|&bit| layout.graph.score(layout.spot_of[bit as usize]));
        }
        Prospect::Branches { may_skip: need.is_none() && !is_tight }
    }

    /// Whether the `arbiter` allows the spots taken, with those still `free` undecided.
    fn is_allowed(&self, arbiter: &dyn Arbiter, free: &[u64]) -> Result<bool> {
        let graph = self.layout.graph;
        let undecided = bits_of(free).flat_map(|bit| graph.cells.get(self.layout.spot_of[bit]));
        let undecided = Vec::from_iter(undecided.map(|&cell| Node(cell.into())));
        arbiter.allows(&graph.pieces(&self.taken), &undecided)
    }

    /// Gives `harvest` each placement that follows from the `opening`, until that says to stop.
    pub(super) fn run(
        &mut self,
        opening: &Opening,
        arbiter: Option<&dyn Arbiter>,
        harvest: &mut impl Harvest,
        gauge: &mut Gauge,
    ) -> Result<()> {
        let (layout, stride) = (self.layout, self.layout.blank.len());
        let (graph, free_words) = (layout.graph, layout.need_words.start);
        let takes_last = self.options.prune
            && arbiter.is_none()
            && graph.scores.is_empty()
            && !graph.is_folded();
        let scanned = layout.parts.len() * if graph.scores.is_empty() { 2 } else { 20 };
        let work = (20 + stride + scanned + 6 * layout.needs.len()) as u64
            * if arbiter.is_some() { 20 } else { 1 };
        let gauge_records = gauge.recording.is_some();
        gauge.spend(0, work + u64::from(opening.first_free))?;
        if !self.open(opening) {
            return Ok(());
        }
        opening.taken.iter().enumerate().for_each(|(depth, &spot)| gauge.record(depth, spot));
        loop {
            let (first_word, first) = (self.forks.len() * stride, self.choices.len());
            match self.examine(first_word) {
                Prospect::Dead => self.take_back(),
                Prospect::Finished => {
                    if arbiter.map_or(Ok(true), |arbiter| self.is_allowed(arbiter, &[]))? {
                        gauge.record_solution(self.taken.len());
                        if harvest.take(&self.taken, self.score, &mut self.least).is_break() {
                            return Ok(());
                        }
                    }
                    self.take_back();
                }
                Prospect::Branches { may_skip } => {
                    let free = &self.states[first_word..][..free_words];
                    let is_over = match arbiter {
                        Some(arbiter) => self.options.prune && !self.is_allowed(arbiter, free)?,
                        None => {
                            takes_last
                                && self.left == Some(1)
                                && harvest.take_all(&self.taken, free)
                        }
                    };
                    if is_over {
                        for bit in bits_of(free).take_while(|_| gauge_records && arbiter.is_none())
                        {
                            gauge.record(self.taken.len(), layout.spot_of[bit]);
                            gauge.record_solution(self.taken.len() + 1);
                        }
                        self.choices.truncate(first);
                        self.take_back();
                    } else {
                        self.forks.push(Fork { first, may_skip });
                    }
                }
            }
            if !self.advance(stride, gauge)? {
                return Ok(());
            }
            gauge.spend(1, work)?;
        }
    }

    /// Goes on to the next state that is to be examined, if there is one.
    #[inline(always)]
    fn advance(&mut self, stride: usize, gauge: &mut Gauge) -> Result<bool> {
        while let Some(&Fork { first, may_skip }) = self.forks.last() {
            let first_word = self.forks.len() * stride;
            let Some(bit) =
                self.choices.get(first..).and_then(<[u32]>::last).map(|&bit| bit as usize)
            else {
                self.forks.pop();
                if may_skip {
                    return Ok(true);
                }
                self.take_back();
                continue;
            };
            self.choices.pop();
            if self.states.len() < first_word + stride {
                gauge.hold(16 * (first_word + stride) + self.bytes)?;
                self.states.resize(first_word + stride, 0);
            }
            // The branches that follow are those without this spot.
            self.states[first_word - stride + bit / 64] &= !(1 << (bit % 64));
            self.states.copy_within(first_word - stride..first_word, first_word);
            let spot = self.layout.spot_of[bit];
            if self.bytes > 1 << 29 {
                self.cleared.fill(None);
                self.bytes = 0;
            }
            if self.take(spot, first_word) {
                gauge.record(self.taken.len() - 1, spot);
                return Ok(true);
            }
        }
        Ok(false)
    }
}
