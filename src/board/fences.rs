//! Fences: thin walls between the cells of a flat board of squares.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::geometry::{Node, Offset, Shape};

/// For each cell, the steps of one cell that cannot be taken from it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Fences {
    /// A bit for each [direction](bit_of), if the board is allocated. Otherwise they are `listed`.
    barred: Vec<u8>,
    listed: FxHashMap<Node, u8>,
}

/// The bit of a step to one of the eight cells round another; none for any other offset.
#[inline]
fn bit_of(by: Offset) -> u8 {
    if by.longest() != 1 {
        return 0;
    }
    let place = 3 * by.row + by.col + 4;
    1 << (place - i64::from(place > 4))
}

impl Fences {
    /// Each of the `sides` is a cell, and the straight step that leads over its fence.
    pub(crate) fn new(shape: &Shape, is_allocated: bool, sides: &[(Node, Offset)]) -> Self {
        let barred = vec![0; if is_allocated { shape.cells() as usize } else { 0 }];
        let mut fences = Self { barred, listed: FxHashMap::default() };
        let beside = |node, by| shape.step(shape.cell(node), by).map(|cell| shape.node(cell));
        let both_ways = sides.iter().flat_map(|&(node, by)| {
            [(node, by)].into_iter().chain(beside(node, by).map(|other| (other, -by)))
        });
        both_ways.clone().for_each(|(node, by)| fences.add(node, bit_of(by)));
        // A diagonal step has two ways round its corner, and each way two steps, of which this may be either.
        for (node, by) in both_ways {
            for across in [1, -1].map(|sign| Offset::new(by.col, by.row) * sign) {
                for from in [Some(node), beside(node, -across)].into_iter().flatten() {
                    let is_barred = |first: Offset, second: Offset| {
                        fences.bars(from, first)
                            || beside(from, first).is_some_and(|mid| fences.bars(mid, second))
                    };
                    if is_barred(by, across) && is_barred(across, by) {
                        fences.add(from, bit_of(by + across));
                    }
                }
            }
        }
        fences
    }

    fn add(&mut self, node: Node, bits: u8) {
        match self.barred.get_mut(node.index()) {
            Some(own) => *own |= bits,
            None => *self.listed.entry(node).or_default() |= bits,
        }
    }

    #[inline]
    fn bits(&self, node: Node) -> u8 {
        let listed = || self.listed.get(&node).copied().unwrap_or(0);
        self.barred.get(node.index()).copied().unwrap_or_else(listed)
    }

    /// Whether a step of `by` from `node` is stopped. A diagonal one is if both ways round are.
    #[inline]
    pub(crate) fn bars(&self, node: Node, by: Offset) -> bool {
        self.bits(node) & bit_of(by) != 0
    }

    /// The cells that some step cannot be taken from.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Node> {
        let allocated = (0..self.barred.len()).filter(|&at| self.barred[at] != 0).map(Node::at);
        allocated.chain(self.listed.keys().copied())
    }

    /// The fences as a piece finds them that covers these `offsets` from its own cell. It is stopped if
    /// any of its cells is.
    pub(crate) fn spread(&self, shape: &Shape, offsets: &[Offset]) -> Self {
        let mut spread = Self { barred: vec![0; self.barred.len()], listed: FxHashMap::default() };
        for node in self.cells() {
            for anchor in offsets.iter().filter_map(|&by| shape.step(shape.cell(node), -by)) {
                spread.add(shape.node(anchor), self.bits(node));
            }
        }
        spread
    }

    /// The cells at which such a piece would lie across a fence. The `offsets` must be in order.
    pub(crate) fn cuts(&self, shape: &Shape, offsets: &[Offset]) -> FxHashSet<Node> {
        let mut anchors = FxHashSet::default();
        for side in [Offset::new(0, 1), Offset::new(1, 0)] {
            let joined = offsets.iter().filter(|&&by| offsets.binary_search(&(by + side)).is_ok());
            let joined = Vec::from_iter(joined);
            for cell in
                self.cells().filter(|&node| self.bars(node, side)).map(|node| shape.cell(node))
            {
                anchors.extend(
                    joined.iter().filter_map(|&&by| shape.step(cell, -by)).map(|it| shape.node(it)),
                );
            }
        }
        anchors
    }
}
