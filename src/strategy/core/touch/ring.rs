//! A ring of buckets, each a list of the nodes whose costs lie in one short range.

use crate::base::Cost;

/// The ring has at most so many buckets.
const MOST_BUCKETS: u64 = 1 << 13;
/// With cheaper moves than this, buckets that span more than one cost are not worth their labels.
const WIDE: u64 = 16;

/// How wide the buckets are, and how many.
#[derive(Clone, Copy, Default)]
pub(crate) struct BucketPlan {
    /// A bucket spans `1 << shift` costs.
    shift: u32,
    buckets: usize,
}

impl BucketPlan {
    /// For moves that cost from `cheapest` to `dearest`; `None` if those are too far apart.
    ///
    /// A bucket spans one cost or, if it `may_be_wide`, no more than the cheapest move does.
    pub(crate) fn new(cheapest: Cost, dearest: Cost, may_be_wide: bool) -> Option<Self> {
        let level = Self::with(0, dearest);
        let wide = Self::wide(cheapest, dearest).filter(|_| may_be_wide);
        // Where all moves cost the same, the nodes of a bucket do too.
        if cheapest.0 < WIDE || cheapest == dearest { level.or(wide) } else { wide.or(level) }
    }

    /// Buckets that are as wide as the `cheapest` move allows.
    pub(crate) fn wide(cheapest: Cost, dearest: Cost) -> Option<Self> {
        Self::with(cheapest.0.checked_ilog2()?, dearest)
    }

    fn with(shift: u32, dearest: Cost) -> Option<Self> {
        let spanned = (dearest.0 >> shift).saturating_add(2);
        (spanned <= MOST_BUCKETS)
            .then(|| Self { shift, buckets: spanned.next_power_of_two() as usize })
    }

    /// Whether all the nodes of a bucket have one cost.
    pub(crate) fn is_level(self) -> bool {
        self.shift == 0
    }
}

#[derive(Default)]
pub(super) struct Ring {
    /// An empty bucket has no capacity either, so only growing a list has to note that it is in use.
    lists: Vec<Vec<u32>>,
    vacancies: Vacancies,
    pub(super) shift: u32,
    /// The lowest bucket, counted without going round the ring.
    lowest: u64,
}

#[derive(Default)]
struct Vacancies {
    /// A bit for each bucket that has entries.
    in_use: Vec<u64>,
    /// Lists that buckets have given up. Reusing them keeps the ring in the cache.
    spare: Vec<Vec<u32>>,
}

impl Vacancies {
    #[cold]
    fn make_room(&mut self, list: &mut Vec<u32>, slot: usize) {
        if list.is_empty() {
            self.in_use[slot / 64] |= 1 << (slot % 64);
            *list = self.spare.pop().unwrap_or_default();
        }
        list.reserve(1);
    }

    fn take_back(&mut self, mut list: Vec<u32>) {
        list.clear();
        self.spare.extend((list.capacity() > 0).then_some(list));
    }
}

impl Ring {
    pub(super) fn reset(&mut self, plan: BucketPlan) {
        let mut unwanted = Vec::new();
        while self.pop(&mut unwanted).is_some() {}
        self.vacancies.take_back(unwanted);
        self.lists.resize_with(plan.buckets, Vec::new);
        self.vacancies.in_use.resize(plan.buckets.div_ceil(64), 0);
        (self.shift, self.lowest) = (plan.shift, 0);
    }

    /// Gives a function that adds a node to the bucket with some number, counted without going round the ring.
    /// That must be within one move of the lowest.
    #[inline(always)]
    pub(super) fn pusher(&mut self) -> impl FnMut(u32, u64) {
        let (lists, vacancies) = (&mut *self.lists, &mut self.vacancies);
        assert!(!lists.is_empty(), "a ring is reset before it is used");
        move |node, bucket| {
            let slot = bucket as usize & (lists.len() - 1);
            let list = &mut lists[slot];
            if list.len() == list.capacity() {
                vacancies.make_room(list, slot);
            }
            list.push(node);
        }
    }

    /// Replaces `nodes` with the lowest bucket that has any, and gives the least cost that it spans.
    pub(super) fn pop(&mut self, nodes: &mut Vec<u32>) -> Option<Cost> {
        let (in_use, mask) = (&mut self.vacancies.in_use, self.lists.len().checked_sub(1)?);
        let from = self.lowest as usize & mask;
        let onward = |step: usize| {
            let word = (from / 64 + step) & (in_use.len() - 1);
            let bits = in_use[word] & if step == 0 { u64::MAX << (from % 64) } else { u64::MAX };
            (bits != 0).then(|| 64 * word + bits.trailing_zeros() as usize)
        };
        let slot = (0..=in_use.len()).find_map(onward)?;
        in_use[slot / 64] &= !(1 << (slot % 64));
        self.lowest += (slot.wrapping_sub(from) & mask) as u64;
        self.vacancies.take_back(std::mem::replace(nodes, std::mem::take(&mut self.lists[slot])));
        Some(Cost(self.lowest << self.shift))
    }

    pub(super) fn memory(&self) -> usize {
        let entries: usize =
            self.lists.iter().chain(&self.vacancies.spare).map(Vec::capacity).sum();
        size_of_val(&*self.lists) + 4 * entries
    }
}
