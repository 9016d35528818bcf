//! `touched`: the open cells that a flood slides over, though it never stops on them.

use crate::ask::mover::mover_query::MoverQuery;
use crate::base::{Cost, Error, Result};
use crate::board::Sight;
use crate::geometry::Node;
use crate::rule::{Gait, Heading, PricedRay};
use crate::space::hooked::{HookedMove, Origin, Sink, Tracer, Workspace};
use crate::space::{Ban, Distances, NodeMap, Space, StateSpace};

/// The marks of a cell, which has 0 until it is one of these.
const PASSED: u8 = 1;
const REACHED: u8 = 2;

/// Counts the cells where a path could end that are not reached, but are passed by a move that stays
/// `within`. `reached` has the cost of each node.
pub(super) fn count_passed(
    mover: &mut MoverQuery,
    reached: &Distances,
    within: Cost,
) -> Result<u64> {
    let Some(space) = mover.states else { return slid_over(mover, reached, within) };
    let (mut passed, mut count) = (passed_with_hooks(mover, space, reached, within)?, 0);
    if space.mover.has_long_moves() {
        reached.each(|node, _| passed.set(space.cell(node), REACHED));
    }
    passed.each(|cell, mark| {
        let is_open = mover.grid.board().sight(cell) == Sight::Open && mover.may_end(cell);
        count += u64::from(mark == PASSED && is_open);
    });
    Ok(count)
}

fn slid_over(mover: &mut MoverQuery, distances: &Distances, within: Cost) -> Result<u64> {
    let (grid, board) = (mover.grid, mover.grid.board());
    // A plain slide could have stopped on any cell that it passes.
    let stops_anywhere =
        matches!(grid.ban, Ban::None) && (within == Cost::MAX || grid.even_terrain().is_some());
    let passes = |priced: &&PricedRay| {
        priced.ray.range > 1 && !(priced.ray.gait == Gait::Slide && stops_anywhere)
    };
    let rays: Vec<&PricedRay> = grid.pattern.quiet_rays.iter().filter(passes).collect();
    if rays.is_empty() {
        return Ok(0);
    }
    let (mut passed, mut count) = (NodeMap::<u8>::default(), 0);
    passed.reset(grid.node_count())?;
    let mut pass = |node: Node, cost: Cost| {
        for priced in &rays {
            let (start, mut last) = (grid.cell(node), None);
            priced.ray.trace(board, start, Heading::Forward, &mut mover.budget, |to, sight| {
                let affordable =
                    cost.0.saturating_add(grid.landing_cost(priced.cost, to).0) <= within.0;
                if sight != Sight::Open || grid.is_banned(to) || !affordable {
                    return true;
                }
                last = Some(grid.cell(to));
                priced.ray.gait != Gait::Slide
                    || grid.is_halted(to)
                    || distances.get(to).is_none_or(|theirs| theirs > cost)
            })?;
            let Some(last) = last else { continue };
            let line =
                std::iter::successors(Some(start), |&at| board.shape.step(at, priced.ray.by));
            for over in line.take_while(|&at| at != last).map(|at| board.shape.node(at)) {
                mover.budget.spend(1)?;
                if board.sight(over) == Sight::Open
                    && board.may_end(over)
                    && distances.get(over).is_none()
                    && passed.get(over) == 0
                {
                    passed.set(over, PASSED);
                    count += 1;
                }
            }
        }
        Ok::<(), Error>(())
    };
    let mut outcome = Ok(());
    distances.each(|node, cost| {
        if outcome.is_ok() && !grid.is_halted(node) {
            outcome = pass(node, cost);
        }
    });
    outcome.map(|()| count)
}

/// Marks the cells that a hooked mover's moves pass.
struct Passing<'a> {
    space: &'a StateSpace<'a>,
    reached: &'a Distances,
    within: Cost,
    from: Origin,
    /// The last move that stayed `within`.
    last: Option<HookedMove>,
    passed: NodeMap<u8>,
}

impl Sink for Passing<'_> {
    fn can_end(&self, cell: Node, sight: Sight) -> bool {
        sight == Sight::Open && !self.space.plain.is_banned(cell)
    }

    fn take(&mut self, step: HookedMove) -> Result<()> {
        if self.from.cost.0 + step.cost.0 > self.within.0 {
            return Ok(());
        }
        let shape = self.space.plain.shape();
        let along =
            self.last.replace(step).filter(|last| last.by == step.by && last.length < step.length);
        for steps in along.map_or(1, |last| last.length)..step.length {
            self.passed
                .set(shape.node(shape.after(shape.cell(self.from.cell), step.by, steps)), PASSED);
        }
        Ok(())
    }

    fn covers(&mut self, node: Node) -> bool {
        let has_landed =
            self.last.is_some_and(|last| self.space.cell(last.to) == self.space.cell(node));
        has_landed
            && !self.space.plain.is_halted(self.space.cell(node))
            && self.reached.get(node).is_some_and(|theirs| theirs <= self.from.cost)
    }
}

/// The cells that are passed by a move that stays `within`, where `reached` has each node's cost.
fn passed_with_hooks(
    mover: &mut MoverQuery,
    space: &StateSpace,
    reached: &Distances,
    within: Cost,
) -> Result<NodeMap<u8>> {
    let (from, mut passed) = (space.origin(Node(0), Cost::ZERO), NodeMap::default());
    if !space.mover.has_long_moves() {
        return Ok(passed);
    }
    passed.reset(mover.grid.node_count())?;
    let mut passing = Passing { space, reached, within, from, last: None, passed };
    let (workspace, mut outcome) = (&mut Workspace::new(&space.mover), Ok(()));
    reached.each(|node, cost| {
        if outcome.is_ok() && !space.plain.is_halted(space.cell(node)) {
            (passing.from, passing.last) = (space.origin(node, cost), None);
            let mut tracer = Tracer::new(&space.mover, workspace, passing.from);
            outcome = tracer.each_move(true, &mut mover.budget, &mut passing);
        }
    });
    outcome.map(|()| passing.passed)
}
