//! Dijkstra's algorithm, a bucket at a time (Dial, "Algorithm 360", 1969; Dinitz, "Economical Algorithms
//! for Finding Shortest Paths in a Network", 1978).
//!
//! If a bucket spans less than any move costs, no node in the lowest can improve another in it. They are
//! all final, and so can be expanded together. That takes no branch that depends on a label, and so
//! the processor can wait for many labels at once.

use super::core::{AnyExpander, Batch, LabelStore, Offer, with_labels};
use super::{
    BuiltIn, Fit, Guarantee, Labels, Queue, Search, Searcher, Strategy, Task, blind_effort, bytes,
    require, require_grid, unfit, workload,
};
use crate::base::{Cost, Dice, Feature, Features, Result};
use crate::geometry::Node;
use crate::rule::Heading;
use crate::space::{Distances, GROUP, GridView, Planes, Space};

const SUPPORTED: Features = {
    use Feature::*;
    Features::of(&[Hex, Cubic, Guards, Terrain, Pits, Avoidance])
};

/// A bucket spans at least half the cheapest move, so this keeps the dearest within the queue's ring.
const MOST_SPREAD: u64 = 500;
const SAMPLED_CELLS: u64 = 48;

pub(crate) struct Buckets;

impl Strategy for Buckets {
    fn fit(&self, space: &dyn Space, _: &Task) -> Fit {
        let grid = require_grid(space, SUPPORTED)?;
        let (cheapest, dearest) = (grid.cheapest(), grid.dearest());
        require(grid.pattern.quiet_rays.len() <= GROUP, "it needs a piece with at most 12 leaps")?;
        let are_close = Cost::ZERO < cheapest && dearest <= cheapest.times(MOST_SPREAD);
        require(are_close, "it needs no move to be free, or 500 times as dear as another")?;
        require(Planes::support(grid), "it needs a smaller board, or smaller costs")?;
        Ok(Guarantee::Optimal)
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::<BucketSearcher>::default()
    }

    fn effort(&self, space: &dyn Space, task: &Task) -> Option<f64> {
        let per_node = match space.grid()? {
            // There the other searches can rule most leaps out.
            grid if grid.even_terrain().is_some() => 1.5 * blind_effort(space),
            grid if task.crosses_terrain && is_cheap_ground_rare(grid) => 3.0,
            _ => 0.9 * blind_effort(space),
        };
        Some(per_node * workload(space, task))
    }
}

impl BuiltIn for Buckets {
    fn works_on_demand(&self) -> bool {
        true
    }
}

/// An estimate takes all ground to be the cheapest. Where few cells are within twice that, it is so low
/// that on a long path A* looks at most of what this does, and takes longer over each.
fn is_cheap_ground_rare(grid: &GridView) -> bool {
    let (board, mut dice) = (grid.board(), Dice::new(0));
    let dear = board.terrain().cheapest.times(2);
    if board.terrain().dearest < dear {
        return false;
    }
    let sample = (0..SAMPLED_CELLS).map(|_| Node(dice.below(board.shape.cells())));
    let open = sample.filter(|&node| grid.can_land(node));
    let (count, cheap) = open.fold((0, 0), |(count, cheap), node| {
        (count + 1, cheap + u32::from(board.palette.ticks(board.id(node)) < dear))
    });
    4 * cheap < count
}

#[derive(Default)]
struct BucketSearcher {
    labels: Labels,
    frontier: BucketFrontier,
}

#[derive(Default)]
struct BucketFrontier {
    queue: Queue<Node>,
    /// The labels of the lowest bucket.
    bucket: Vec<(Node, Cost)>,
    batch: Box<Batch>,
}

impl BucketFrontier {
    /// Searches until a bucket holds a goal, and gives the cheapest there.
    fn search(&mut self, search: &mut Search, labels: &mut Labels) -> Result<Option<Node>> {
        search.begin_at(search.starts, labels, false)?;
        self.queue.clear();
        self.queue.round_keys(search.grid.map_or(Cost::ONE, GridView::cheapest));
        search.starts.iter().for_each(|&start| self.queue.push(Cost::ZERO, start));
        with_labels!(labels, |store| self.expand_all(search, &mut store))
    }

    #[inline(never)]
    fn expand_all(
        &mut self,
        search: &mut Search,
        labels: &mut impl LabelStore,
    ) -> Result<Option<Node>> {
        let Self { queue, bucket, batch } = self;
        let (goals, within) = (search.goals, search.rules().within);
        let (AnyExpander::ByLabels(expander), meter) = search.expander(Heading::Forward)? else {
            return Err(unfit("this strategy", "it needs planes"));
        };
        while queue.pop_bucket(bucket, |node, cost| labels.cost(node) == cost) {
            let reached = bucket.iter().filter(|&&(node, _)| goals.contains(node));
            if let Some(&(goal, _)) = reached.min_by_key(|&&(_, cost)| cost) {
                return Ok(Some(goal));
            }
            for some in bucket.chunks(Batch::NODES) {
                meter.budget.spend(some.len() as u64)?;
                meter.expand_all(some.len() as u64, || some.iter().copied())?;
                for &Offer { to, cost, parent } in batch.expand(expander, some, labels)? {
                    // Another of the batch may have come first.
                    if cost < labels.cost(to) && cost <= within {
                        labels.set(to, cost, parent);
                        queue.push(cost, to);
                        meter.generate(1);
                    }
                }
            }
        }
        Ok(None)
    }
}

impl Searcher for BucketSearcher {
    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let Some(goal) = self.frontier.search(search, &mut self.labels)? else { return Ok(None) };
        self.labels.path_to(goal, path);
        Ok(self.labels.cost(goal))
    }

    fn flood(&mut self, search: &mut Search, distances: &mut Distances) -> Result<()> {
        self.labels.flood_into(distances, |labels| self.frontier.search(search, labels))
    }

    fn memory(&self) -> usize {
        let BucketFrontier { queue, bucket, .. } = &self.frontier;
        self.labels.memory() + queue.memory() + bytes(bucket) + size_of::<Batch>()
    }
}
