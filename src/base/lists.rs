//! Many short lists of numbers, in one array.

use std::ops::Range;

#[derive(Clone)]
pub(crate) struct Lists {
    /// Where each list begins, and then where the last ends.
    bounds: Vec<u32>,
    items: Vec<u32>,
}

impl Default for Lists {
    fn default() -> Self {
        Self { bounds: vec![0], items: Vec::new() }
    }
}

impl Lists {
    /// So many lists, where `pairs` has the list of each item and then the item. Each list keeps their order.
    pub(crate) fn of_pairs(count: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let mut bounds = vec![0; count + 2];
        pairs.clone().for_each(|(list, _)| bounds[list as usize + 2] += 1);
        (2..bounds.len()).for_each(|list| bounds[list] += bounds[list - 1]);
        let mut items = vec![0; bounds[count + 1] as usize];
        pairs.for_each(|(list, item)| {
            let next = &mut bounds[list as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        });
        bounds.pop();
        Self { bounds, items }
    }

    /// The neighbours of so many vertices, where each of the `edges` counts both ways.
    pub(crate) fn undirected(
        count: usize,
        edges: impl Iterator<Item = (u32, u32)> + Clone,
    ) -> Self {
        Self::of_pairs(count, edges.flat_map(|(one, other)| [(one, other), (other, one)])).tidied()
    }

    /// The same, with each list in order and without repeats.
    pub(crate) fn tidied(mut self) -> Self {
        let (mut start, mut kept) = (0, 0);
        for end in &mut self.bounds[1..] {
            let (first, own) = (kept, start..*end as usize);
            self.items[own.clone()].sort_unstable();
            for at in own {
                if kept == first || self.items[kept - 1] != self.items[at] {
                    (self.items[kept], kept) = (self.items[at], kept + 1);
                }
            }
            start = std::mem::replace(end, kept as u32) as usize;
        }
        self.items.truncate(kept);
        self
    }

    pub(crate) fn push(&mut self, items: impl IntoIterator<Item = u32>) {
        self.items.extend(items);
        self.bounds.push(self.items.len() as u32);
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// How many items all the lists have.
    #[inline]
    pub(crate) fn total(&self) -> usize {
        self.items.len()
    }

    /// The places of one list's items among all.
    #[inline(always)]
    pub(crate) fn span(&self, list: u32) -> Range<usize> {
        self.bounds[list as usize] as usize..self.bounds[list as usize + 1] as usize
    }

    #[inline(always)]
    pub(crate) fn get(&self, list: u32) -> &[u32] {
        &self.items[self.span(list)]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u32]> + Clone {
        (0..self.len() as u32).map(|list| self.get(list))
    }

    /// Each item, after the number of its list.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        (0..).zip(self.iter()).flat_map(|(list, items)| items.iter().map(move |&item| (list, item)))
    }

    /// For each of so many items, the lists that have it.
    pub(crate) fn inverse(&self, count: usize) -> Self {
        Self::of_pairs(count, self.pairs().map(|(list, item)| (item, list)))
    }

    /// A colour for each vertex that differs from its neighbours', if two colours are enough.
    pub(crate) fn two_colours(&self) -> Option<Vec<bool>> {
        let (mut colours, mut pending) = (vec![None; self.len()], Vec::new());
        for first in 0..self.len() {
            pending.extend(colours[first].is_none().then_some((first as u32, false)));
            colours[first].get_or_insert(false);
            while let Some((vertex, colour)) = pending.pop() {
                for &other in self.get(vertex) {
                    match colours[other as usize].replace(!colour) {
                        None => pending.push((other, !colour)),
                        Some(known) if known == colour => return None,
                        Some(_) => {}
                    }
                }
            }
        }
        Some(colours.into_iter().flatten().collect())
    }

    /// The vertices that can be reached from `sources`, nearest first; and the steps to each, or `u32::MAX`.
    pub(crate) fn breadth_first(&self, sources: impl Iterator<Item = u32>) -> (Vec<u32>, Vec<u32>) {
        let (mut order, mut steps) = (Vec::from_iter(sources), vec![u32::MAX; self.len()]);
        order.iter().for_each(|&source| steps[source as usize] = 0);
        let mut done = 0;
        while let Some(&vertex) = order.get(done) {
            for &other in self.get(vertex) {
                if steps[other as usize] == u32::MAX {
                    steps[other as usize] = steps[vertex as usize] + 1;
                    order.push(other);
                }
            }
            done += 1;
        }
        (order, steps)
    }
}

impl<I: IntoIterator<Item = u32>> FromIterator<I> for Lists {
    fn from_iter<L: IntoIterator<Item = I>>(lists: L) -> Self {
        let mut all = Self::default();
        lists.into_iter().for_each(|list| all.push(list));
        all
    }
}
