//! The labels of a packed search.

/// The least known cost of each position, in two bytes for as long as they all fit.
#[derive(Default)]
pub(super) struct CompactCosts {
    narrow: Vec<u16>,
    wide: Vec<u64>,
}

impl CompactCosts {
    pub(super) fn clear(&mut self) {
        self.narrow.clear();
        self.wide.clear();
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&*self.narrow) + size_of_val(&*self.wide)
    }

    #[inline(always)]
    pub(super) fn get(&self, number: u32) -> u64 {
        self.narrow
            .get(number as usize)
            .map_or_else(|| self.wide[number as usize], |&cost| cost.into())
    }

    /// `number` may be the next that has none yet.
    #[inline(always)]
    pub(super) fn set(&mut self, number: u32, cost: u64) {
        match u16::try_from(cost) {
            Ok(cost) if self.wide.is_empty() => set_or_push(&mut self.narrow, number, cost),
            Ok(_) | Err(_) => {
                self.wide.extend(std::mem::take(&mut self.narrow).into_iter().map(u64::from));
                set_or_push(&mut self.wide, number, cost);
            }
        }
    }
}

#[inline(always)]
pub(super) fn set_or_push<T>(items: &mut Vec<T>, number: u32, item: T) {
    match items.get_mut(number as usize) {
        Some(own) => *own = item,
        None => items.push(item),
    }
}
