//! What a search has touched, and what of that waits for its turn.

use super::batch::{BATCH, Batch, Touch};
use super::marks::{CLOSED, MoveClass, STOPS};
use super::ring::{BucketPlan, Ring};
use super::survey::{BLOCK, Surveyor};
use crate::base::buffer::HugeBytes;
use crate::base::{Cost, Result};
use crate::geometry::Node;
use crate::strategy::bytes;
use crate::strategy::core::{LabelStore, Labels, with_labels};

/// No node has more tabled moves than this.
pub(crate) const MOST_MOVES: usize = 32;
pub(super) const MOST_TOUCHES: usize = BATCH * MOST_MOVES;

pub(crate) struct Fringe {
    pub(crate) labels: Labels,
    /// How many nodes have been queued.
    pub(crate) generated: u64,
    marks: HugeBytes,
    /// The first node of each block that has been surveyed. If there are none, any mark may be in use.
    surveyed: Vec<u32>,
    ring: Ring,
    /// Nothing that costs more is labelled.
    within: Cost,
    /// Whether a node is labelled when it is queued, and queued only if that improves its label. Otherwise
    /// the bucket that it first comes out of tells its cost, and nothing tells its parent.
    compares_labels: bool,
    /// These are only room: a [`Touching`] knows how many touches there are.
    touches: Box<[Touch; MOST_TOUCHES]>,
    costs: Box<[Cost; MOST_TOUCHES]>,
}

impl Default for Fringe {
    fn default() -> Self {
        let (labels, generated, marks, surveyed, ring, within, compares_labels) = <_>::default();
        let touches = Box::new([Touch::NONE; MOST_TOUCHES]);
        let costs = Box::new([Cost::ZERO; MOST_TOUCHES]);
        Self { labels, generated, marks, surveyed, ring, within, compares_labels, touches, costs }
    }
}

/// Collects the first touches of a batch.
pub(super) struct Touching<'a> {
    pub(super) marks: &'a mut [u8],
    pub(super) touches: &'a mut [Touch; MOST_TOUCHES],
    pub(super) len: usize,
    surveyed: &'a mut Vec<u32>,
    surveyor: Option<&'a Surveyor<'a>>,
}

impl Touching<'_> {
    /// The mark of a node that has been touched or settled.
    #[inline(always)]
    pub(super) fn mark(&self, node: Node) -> u8 {
        self.marks[node.index()]
    }

    /// Whether a move to `node` would be turned away, whatever its class.
    #[inline(always)]
    pub(super) fn is_closed(&self, node: Node) -> bool {
        self.marks.get(node.index()).is_none_or(|mark| mark & CLOSED != 0)
    }

    /// Surveys the end of a move if need be, and makes the move. Gives the mark of its end.
    #[inline(always)]
    pub(super) fn touch(&mut self, touch: Touch, class: MoveClass) -> u8 {
        if self.mark(touch.end()) == 0 {
            survey_block(self.marks, self.surveyed, self.surveyor, touch.end());
        }
        self.touch_as_marked(touch, class)
    }

    /// Every touch is written down, and only a first one is kept. Gives the mark of its end.
    ///
    /// A loop that calls nothing but this can keep all that it needs in registers.
    #[inline(always)]
    pub(super) fn touch_as_marked(&mut self, touch: Touch, class: MoveClass) -> u8 {
        let mark = &mut self.marks[touch.end().index()];
        self.touches[self.len % MOST_TOUCHES] = touch;
        self.len += usize::from(class.claim(mark));
        *mark
    }
}

/// Surveys the block that holds `node`.
#[cold]
#[inline(never)]
fn survey_block(marks: &mut [u8], surveyed: &mut Vec<u32>, by: Option<&Surveyor>, node: Node) {
    let (Some(surveyor), first) = (by, node.index() / BLOCK * BLOCK) else { return };
    for (at, word) in marks[first..][..BLOCK].as_chunks_mut().0.iter_mut().enumerate() {
        *word = surveyor.marks(Node::at(first + at * word.len()));
    }
    surveyed.push(first as u32);
}

impl Fringe {
    /// Forgets everything, ready for a space of so many `nodes`. The labels must have been reset.
    pub(crate) fn reset(
        &mut self,
        nodes: usize,
        plan: BucketPlan,
        within: Cost,
        keeps_parents: bool,
    ) -> Result<()> {
        let len = nodes.next_multiple_of(BLOCK);
        if self.surveyed.is_empty() || self.marks.len() != len {
            self.surveyed.clear();
            // The old marks go first, so that the two are never held at once.
            self.marks = HugeBytes::default();
            self.marks = HugeBytes::zeros(len)?;
        }
        for first in self.surveyed.drain(..) {
            self.marks[first as usize..][..BLOCK].fill(0);
        }
        self.ring.reset(plan);
        (self.within, self.compares_labels) = (within, keeps_parents || !plan.is_level());
        Ok(())
    }

    pub(crate) fn compares_labels(&self) -> bool {
        self.compares_labels
    }

    pub(crate) fn start_at(&mut self, start: Node, surveyor: Option<&Surveyor>, closes: bool) {
        if self.marks[start.index()] == 0 {
            survey_block(&mut self.marks, &mut self.surveyed, surveyor, start);
        }
        let mark = &mut self.marks[start.index()];
        *mark = if closes { *mark | CLOSED } else { *mark & !CLOSED };
        self.ring.pusher()(start.0 as u32, 0);
    }

    /// Replaces `nodes` with the lowest bucket, and gives the least cost that it spans.
    pub(crate) fn pop_bucket(&mut self, nodes: &mut Vec<u32>) -> Option<Cost> {
        self.ring.pop(nodes).filter(|&least| least <= self.within)
    }

    /// Settles `nodes`, and gives those that were not settled before.
    #[inline(never)]
    pub(crate) fn settle<'a>(&mut self, nodes: &'a mut [u32]) -> &'a [u32] {
        let (marks, cells) =
            (&mut *self.marks, std::cell::Cell::from_mut(nodes).as_slice_of_cells());
        let mut kept = 0;
        for node in cells.iter().map(std::cell::Cell::get) {
            let mark = &mut marks[node as usize];
            cells[kept].set(node);
            kept += usize::from(*mark & CLOSED == 0);
            *mark |= CLOSED | STOPS;
        }
        &nodes[..kept]
    }

    #[inline(always)]
    pub(super) fn touching<'a>(&'a mut self, batch: Batch<'a>) -> Touching<'a> {
        let Self { marks, surveyed, touches, .. } = self;
        Touching { marks, surveyed, surveyor: batch.surveyor, touches, len: 0 }
    }

    /// Queues the first `len` touches, which `batch` made. `price` gives the cost of a touch's move.
    #[inline(always)]
    pub(super) fn queue(&mut self, len: usize, batch: Batch, price: impl Fn(Touch) -> Cost) {
        if !self.compares_labels {
            self.generated += len as u64;
            let (so_far, mut push) = (batch.costs[0], self.ring.pusher());
            let queue = |&touch: &Touch| push(touch.end().0 as u32, so_far.0 + price(touch).0);
            return self.touches[..len].iter().for_each(queue);
        }
        for (cost, &touch) in self.costs.iter_mut().zip(&self.touches[..len]) {
            *cost = Cost(batch.costs[touch.origin()].0 + price(touch).0);
        }
        self.queue_improvements(len, batch);
    }

    /// Queues each of `nodes` at `so_far` and the price of its tile, where no labels are compared.
    #[inline(never)]
    pub(super) fn queue_by_tile(
        &mut self,
        nodes: &[u32],
        so_far: Cost,
        tiles: &[u8],
        prices: &[u32; 256],
    ) {
        self.generated += nodes.len() as u64;
        let mut push = self.ring.pusher();
        for &node in nodes {
            push(node, so_far.0 + u64::from(prices[usize::from(tiles[node as usize])]));
        }
    }

    /// Labels and queues those of the first `len` touches whose costs improve their ends.
    #[inline(never)]
    fn queue_improvements(&mut self, len: usize, batch: Batch) {
        let Self { labels, touches, costs, ring, within, generated, .. } = self;
        with_labels!(labels, |store| {
            // Every label is read before any branch depends on one.
            let mut kept = 0;
            for at in 0..len.min(MOST_TOUCHES) {
                let (touch, cost) = (touches[at], costs[at]);
                (touches[kept % MOST_TOUCHES], costs[kept % MOST_TOUCHES]) = (touch, cost);
                kept += usize::from(cost < store.cost(touch.end()));
            }
            let (shift, mut push) = (ring.shift, ring.pusher());
            for (touch, &cost) in touches[..kept].iter().zip(&**costs) {
                if cost < store.cost(touch.end()) && cost <= *within {
                    store.set(touch.end(), cost, Node(batch.nodes[touch.origin()].into()));
                    push(touch.end().0 as u32, cost.0 >> shift);
                }
            }
            *generated += kept as u64;
        })
    }

    pub(crate) fn memory(&self) -> usize {
        self.labels.memory() + self.marks.len() + bytes(&self.surveyed) + self.ring.memory()
    }
}
