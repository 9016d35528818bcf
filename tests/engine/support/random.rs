//! Seeded randomness that is the same on every machine and in every release of every crate.

/// SplitMix64.
#[derive(Clone)]
pub struct Random(u64);

/// One generator for each round of a test.
pub fn rounds(count: u64) -> impl Iterator<Item = Random> {
    let factor = std::env::var("WAZIR_ROUNDS").map_or(1, |factor| factor.parse().unwrap());
    (0..count * factor).map(move |round| Random(count << 32 | round))
}

impl Random {
    /// Both ends included.
    pub fn between(&mut self, least: i64, most: i64) -> i64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        least + ((z ^ z >> 31) % (most - least + 1) as u64) as i64
    }

    pub fn percent(&mut self, chance: i64) -> bool {
        self.between(0, 99) < chance
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.between(0, items.len() as i64 - 1) as usize].clone()
    }

    /// One of `items`, with this chance in a hundred.
    pub fn maybe<T: Clone>(&mut self, chance: i64, items: &[T]) -> Option<T> {
        self.percent(chance).then(|| self.pick(items))
    }

    pub fn several<T>(&mut self, least: i64, most: i64, make: impl Fn(&mut Self) -> T) -> Vec<T> {
        (0..self.between(least, most)).map(|_| make(self)).collect()
    }
}
