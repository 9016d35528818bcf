//! Dijkstra's algorithm, a bucket at a time (Dial, "Algorithm 360", 1969; Dinitz, "Economical Algorithms
//! for Finding Shortest Paths in a Network", 1978).
//!
//! If a bucket spans less than any move costs, no node in the lowest can improve another in it. They are
//! all final, and so can be expanded together, [by first touches](super::core::touch). A bucket that spans
//! one cost needs no such bound.

use super::core::touch::{BATCH, Batch, BucketPlan, CellToucher, Fringe, Surveyor, Toucher};
use super::core::{AnyExpander, LONGEST_ROW, LabelStore, with_labels};
use super::{
    BuiltIn, Fit, Guarantee, Meter, Search, Searcher, Strategy, Task, Unfit, blind_effort, bytes,
    require, require_grid, unfit, workload,
};
use crate::base::{Cost, Dice, Feature, Features, Result};
use crate::geometry::Node;
use crate::rule::Heading;
use crate::space::hooked::Workspace;
use crate::space::{Distances, GROUP, Goals, GridView, Planes, Space, StateSpace};

const SUPPORTED: Features = {
    use Feature::*;
    Features::of(&[
        Hex, Cubic, Wrapping, Slides, Guards, Terrain, Pits, Fences, Avoidance, Reversed,
    ])
};

/// If formulas give so many costs, the nodes of one cost are too few to make a batch.
const MANY_COSTS: u64 = 256;
const SAMPLED_CELLS: u64 = 48;
/// Nanoseconds for each node of a space with hooks.
const STATE_EFFORT: f64 = 2.0;

pub(crate) struct Buckets;

/// `None` if the costs are too far apart for any buckets.
fn plan_buckets(space: &dyn Space) -> Option<BucketPlan> {
    let Some(states) = space.hooked() else {
        let grid = space.grid()?;
        let only_leaps = !grid.features().has(Feature::Slides);
        return BucketPlan::new(grid.cheapest(), grid.dearest(), only_leaps);
    };
    let added = states.mover.added_cost();
    let [cheapest, dearest] = added.map_or([1, 1], |added| [added.least, added.most]);
    let (cheapest, dearest) = (Cost(cheapest as u64), Cost(dearest as u64));
    let wide = BucketPlan::wide(cheapest, dearest).filter(|_| dearest.0 - cheapest.0 > MANY_COSTS);
    wide.or(BucketPlan::new(cheapest, dearest, true))
}

fn fit_states(states: &StateSpace) -> Result<(), Unfit> {
    let pattern = states.plain.pattern;
    states.plain.features().check(SUPPORTED)?;
    require(!states.mover.has_long_moves(), "with hooks, it needs a piece that only leaps")?;
    let moves = pattern.quiet_rays.len() + pattern.stays.len();
    require(moves <= LONGEST_ROW, "it needs a piece with fewer moves")?;
    require(states.node_count().is_some(), "it keeps a byte for each state, and these are too many")
}

impl Strategy for Buckets {
    fn fit(&self, space: &dyn Space, _: &Task) -> Fit {
        let grid = match space.hooked() {
            Some(states) => fit_states(states).map(|()| states.plain)?,
            None => require_grid(space, SUPPORTED)?,
        };
        require(grid.pattern.quiet_rays.len() <= GROUP, "it needs a piece with at most 12 rays")?;
        let is_reversed = grid.features().has(Feature::Reversed);
        require(
            !(is_reversed && grid.features().has(Feature::Slides)),
            "it cannot follow slides backwards, as `toward` needs",
        )?;
        plan_buckets(space).ok_or(
            "it needs small whole costs, or only leaps of which none is 4,000 times as dear as another",
        )?;
        require(Planes::support(grid), "it needs a smaller board, or smaller costs")?;
        Ok(Guarantee::Optimal)
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::<BucketSearcher>::default()
    }

    fn effort(&self, space: &dyn Space, task: &Task) -> Option<f64> {
        let per_node = match space.grid() {
            None => state_effort(space.hooked()?, task),
            // There the other searches can rule most leaps out.
            Some(grid) if grid.even_terrain().is_some() => 1.5 * blind_effort(space),
            Some(grid) if task.crosses_terrain && is_cheap_ground_rare(grid) => 3.0,
            Some(_) => 0.9 * blind_effort(space),
        };
        Some(per_node * workload(space, task))
    }
}

fn state_effort(states: &StateSpace, task: &Task) -> f64 {
    /// With more states than this, dropping those that are dominated saves more than it costs.
    const FEW_STATES: u64 = 256;
    /// With so few nodes, a batch is too small to pay for its passes.
    const FEW_NODES: usize = 256;
    let is_pruned = states.ignores_cost
        || states.mover.dominance.is_some() && states.mover.packing.states > FEW_STATES;
    let is_guided = !task.flood && task.has_few_goals && states.is_estimate_useful();
    let is_tiny = states.node_count().is_some_and(|nodes| nodes <= FEW_NODES);
    let is_estimate_close = || !task.crosses_terrain || are_most_moves_cheap(states);
    if is_tiny {
        2.0 * blind_effort(states)
    } else if is_pruned || is_guided && states.equal_cost().is_none() && is_estimate_close() {
        blind_effort(states)
    } else if states.mover.reads_only_tile() == Some(false) {
        // Where no tile tells one cell's moves from another's, `bfs-bits` is quicker, if it fits.
        1.5 * STATE_EFFORT
    } else {
        STATE_EFFORT
    }
}

impl BuiltIn for Buckets {
    fn tests_goals(&self) -> bool {
        true
    }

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

/// Whether three moves in four can be made for less than twice the least cost, with every variable at its
/// least or else at its greatest. Such moves join up into straight ways, which A* follows.
///
/// The costs must be those of the tiles landed on, since no sample shows how often a path must turn or climb.
fn are_most_moves_cheap(states: &StateSpace) -> bool {
    /// A search of fewer nodes is too quick to repay the sample.
    const MANY_NODES: usize = 1 << 14;
    let (mover, grid) = (&states.mover, states.plain);
    let is_large = states.node_count().is_none_or(|nodes| nodes > MANY_NODES);
    let pays_by_tile = mover.reads_only_tile().is_some() && !mover.has_facing();
    let Some(added) = mover.added_cost().filter(|_| is_large && pays_by_tile) else { return false };
    let (dear, mut dice) = (Cost(added.least as u64).times(2), Dice::new(0));
    let (workspace, budget) = (&mut Workspace::new(mover), &mut states.standard_budget());
    [0, mover.packing.states - 1].into_iter().any(|state| {
        let (mut moves, mut cheap) = (0, 0);
        let sample = (0..SAMPLED_CELLS).map(|_| Node(dice.below(grid.board().shape.cells())));
        for cell in sample.filter(|&cell| grid.can_land(cell)) {
            let from = (mover.packing.layout.join(state, cell), Cost::ZERO);
            moves += grid.pattern.quiet_rays.len();
            // A formula that fails here is a fault only if the search comes to it.
            _ = states
                .each_step(workspace, from, budget, |step| cheap += usize::from(step.cost < dear));
        }
        4 * cheap > 3 * moves
    })
}

#[derive(Default)]
struct BucketSearcher {
    fringe: Fringe,
    /// The lowest bucket, and those of its nodes that are goals.
    bucket: Vec<u32>,
    goals: Vec<u32>,
}

impl BucketSearcher {
    /// Searches until a goal is settled, and gives that with its cost.
    fn search(&mut self, search: &mut Search) -> Result<Option<(Node, Cost)>> {
        let (space, goals, fringe) = (search.space, search.goals, &mut self.fringe);
        let lack = || unfit("this strategy", "it needs planes");
        let (plan, surveyor) = plan_buckets(space).zip(Surveyor::of(space)).ok_or_else(lack)?;
        let (starts, nodes) = (search.starts, space.node_count().ok_or_else(lack)?);
        search.begin_at(starts, &mut fringe.labels, false)?;
        fringe.reset(nodes, plan, search.rules().within, search.wants_path)?;
        let (mut of_cells, mut of_states);
        let (expander, meter) = search.expander(Heading::Forward)?;
        let toucher: &mut dyn Toucher = match expander {
            AnyExpander::ByLabels(expander) => {
                of_cells = CellToucher::new(expander, plan, fringe);
                &mut of_cells
            }
            AnyExpander::State(expander) => {
                of_states = expander.toucher(plan, starts)?.ok_or_else(lack)?;
                &mut of_states
            }
            AnyExpander::ByArrival(_) | AnyExpander::Plain(_) => return Err(lack()),
        };
        let surveyor = toucher.needs_survey().then_some(&surveyor);
        starts
            .iter()
            .for_each(|&start| fringe.start_at(start, surveyor, toucher.closes_on_touch()));
        self.expand_all(toucher, surveyor, goals, meter)
    }

    fn expand_all(
        &mut self,
        toucher: &mut dyn Toucher,
        surveyor: Option<&Surveyor>,
        goals: Goals,
        meter: &mut Meter,
    ) -> Result<Option<(Node, Cost)>> {
        let Self { fringe, bucket, goals: found } = self;
        let (mut costs, are_closed) = ([Cost::ZERO; BATCH], toucher.closes_on_touch());
        found.clear();
        while let Some(least) = fringe.pop_bucket(bucket) {
            // No move costs more than a path may, so past this check no sum can wrap.
            least.plus(Cost::ZERO)?;
            for waiting in bucket.chunks_mut(BATCH) {
                let nodes = if are_closed { waiting } else { fringe.settle(waiting) };
                if !goals.is_empty() {
                    toucher.find_goals(nodes, goals, found)?;
                }
                // A later batch of the bucket may hold a cheaper goal.
                if !found.is_empty() {
                    continue;
                }
                note_costs(fringe, (nodes, least), goals.is_empty(), &mut costs)?;
                let settled = || nodes.iter().map(|&node| Node(node.into())).zip(costs);
                meter.expand_all(nodes.len() as u64, settled)?;
                toucher.expand(
                    Batch { nodes, costs: &costs, surveyor },
                    &mut meter.budget,
                    fringe,
                )?;
                meter.generate(std::mem::take(&mut fringe.generated));
            }
            let priced = |goal| (goal, fringe.labels.cost(goal).unwrap_or(least));
            let reached = found.iter().map(|&goal| priced(Node(goal.into())));
            if let Some(cheapest) = reached.min_by_key(|&(_, cost)| cost) {
                return Ok(Some(cheapest));
            }
        }
        Ok(None)
    }
}

/// Puts the cost of each of `nodes` in `costs`. They have come out of the bucket that begins at `least`.
#[inline(never)]
fn note_costs(
    fringe: &mut Fringe,
    (nodes, least): (&[u32], Cost),
    is_flood: bool,
    costs: &mut [Cost; BATCH],
) -> Result<()> {
    let (are_labelled, costs) = (fringe.compares_labels(), &mut costs[..nodes.len()]);
    let nodes = nodes.iter().map(|&node| Node(node.into()));
    with_labels!(fringe.labels, |store| {
        if are_labelled {
            costs.iter_mut().zip(nodes).for_each(|(cost, node)| *cost = store.cost(node));
            return costs.iter().max().map_or(Ok(()), |most| most.plus(Cost::ZERO).map(drop));
        }
        costs.fill(least);
        if is_flood {
            store.set_all(nodes, least);
        }
    });
    Ok(())
}

impl Searcher for BucketSearcher {
    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let Some((goal, cost)) = self.search(search)? else { return Ok(None) };
        self.fringe.labels.path_to(goal, path);
        Ok(Some(cost))
    }

    fn flood(&mut self, search: &mut Search, distances: &mut Distances) -> Result<()> {
        self.fringe.labels.borrow_costs(distances);
        let outcome = self.search(search);
        self.fringe.labels.return_costs(distances);
        outcome.map(drop)
    }

    fn memory(&self) -> usize {
        self.fringe.memory() + bytes(&self.bucket)
    }
}
