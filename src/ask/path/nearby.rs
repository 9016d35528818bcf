//! The cells around the goals, for `near` and `closest`.

use crate::ask::mover::mover_query::MoverQuery;
use crate::base::{Budget, Result, limits};
use crate::geometry::{Cell, Lattice, Node, Offset, Shape};
use crate::space::{Distances, Goals, NodeMap, Space};

/// How far from a goal that is a wall to look for open cells, before flooding from the starts.
const CLOSE_BY: u64 = 16;
/// Up to this many goals, it is quicker to measure from each cell reached than to widen rings.
const FEW_GOALS: usize = 8;

/// The cells at each distance from the nearest goal in turn, whatever is on them or between.
struct Rings<'a> {
    shape: &'a Shape,
    steps: Vec<Offset>,
    seen: &'a mut NodeMap<u8>,
    ring: Vec<Node>,
}

impl<'a> Rings<'a> {
    /// With `crosses_corners`, squares and cubes that only touch are one step apart.
    fn new(
        mover: &MoverQuery<'a>,
        seen: &'a mut NodeMap<u8>,
        crosses_corners: bool,
    ) -> Result<Self> {
        let shape = mover.grid.shape();
        let depth = i64::from(shape.lattice == Lattice::Cubic);
        let lines = (-depth..=depth).flat_map(|layer| (-1..=1).map(move |row| (layer, row)));
        let around =
            lines.flat_map(|(layer, row)| (-1..=1).map(move |col| Offset::cubic(layer, row, col)));
        let is_step = |&by: &Offset| match shape.lattice.extent(by).iter().sum::<u64>() {
            halves if shape.lattice.is_hex() => halves == 2,
            sides => sides == 1 || crosses_corners && sides > 1,
        };
        seen.reset(mover.grid.node_count())?;
        mover.goals.iter().for_each(|&goal| seen.set(goal, 1));
        Ok(Self { shape, steps: around.filter(is_step).collect(), seen, ring: mover.goals.into() })
    }

    /// Moves on to the next ring, and says whether it has any cells.
    fn widen(&mut self, budget: &mut Budget) -> Result<bool> {
        for cell in std::mem::take(&mut self.ring).into_iter().map(|node| self.shape.cell(node)) {
            for next in self.steps.iter().filter_map(|&by| self.shape.step(cell, by)) {
                let node = self.shape.node(next);
                if self.seen.get(node) == 0 {
                    self.seen.set(node, 1);
                    self.ring.push(node);
                    budget.spend(1)?;
                }
            }
        }
        Ok(!self.ring.is_empty())
    }

    /// The cells of the first ring, within `radius`, of which some pass `keep`.
    fn first_kept(
        mut self,
        radius: u64,
        budget: &mut Budget,
        keep: impl Fn(Node) -> bool,
    ) -> Result<Vec<Node>> {
        for _ in 0..radius {
            if self.ring.iter().any(|&node| keep(node)) || !self.widen(budget)? {
                break;
            }
        }
        self.ring.retain(|&node| keep(node));
        self.ring.sort_unstable();
        Ok(self.ring)
    }
}

/// Lends `search` the rings round the goals, and the query's budget.
fn with_rings(
    mover: &mut MoverQuery,
    crosses_corners: bool,
    search: impl FnOnce(&MoverQuery, Rings, &mut Budget) -> Result<Vec<Node>>,
) -> Result<Vec<Node>> {
    let (mut seen, mut budget) = (std::mem::take(&mut mover.scratch.seen), mover.budget);
    let cells = search(mover, Rings::new(mover, &mut seen, crosses_corners)?, &mut budget);
    (mover.scratch.seen, mover.budget) = (seen, budget);
    cells
}

fn is_open(mover: &MoverQuery, node: Node) -> bool {
    mover.grid.can_land(node) && mover.may_end(node)
}

/// The goals of `near = radius`, in reading order.
pub(super) fn within(mover: &mut MoverQuery, radius: u64) -> Result<Vec<Node>> {
    with_rings(mover, true, |mover, mut rings, budget| {
        let mut cells = Vec::new();
        for distance in 0.. {
            cells.extend(rings.ring.iter().filter(|&&node| is_open(mover, node)));
            limits::LIST_ITEMS.check(cells.len()).map_err(|error| error.context("`near`"))?;
            if distance == radius || !rings.widen(budget)? {
                break;
            }
        }
        cells.sort_unstable();
        Ok(cells)
    })
}

/// The cells nearest a goal that can be stood on, if any are close by.
pub(super) fn nearest_open(mover: &mut MoverQuery) -> Result<Vec<Node>> {
    with_rings(mover, false, |mover, rings, budget| {
        rings.first_kept(CLOSE_BY, budget, |node| is_open(mover, node))
    })
}

/// The cells nearest a goal among all that the starts reach.
pub(super) fn nearest_reached(mover: &mut MoverQuery) -> Result<Vec<Node>> {
    let request = mover.request(Goals::default());
    let mut reached = Distances::default();
    mover.scratch.helper().flood(mover.space, &request, &mut reached)?;
    mover.keep_least_by_cell(&mut reached)?;
    mover.keep_ends(&mut reached);
    // On a sparse board the rings might have a billion cells to cross.
    if mover.goals.len() <= FEW_GOALS || mover.grid.node_count().is_none() {
        return Ok(nearest_by_measure(mover.grid.shape(), mover.goals, &reached));
    }
    with_rings(mover, false, |_, rings, _| {
        rings.first_kept(u64::MAX, &mut { Budget::ENDLESS }, |node| reached.get(node).is_some())
    })
}

fn nearest_by_measure(shape: &Shape, goals: &[Node], reached: &Distances) -> Vec<Node> {
    let goals: Vec<Cell> = goals.iter().map(|&goal| shape.cell(goal)).collect();
    // The first goal gives a bound. A cell is then passed over when the last one measured shows it
    // to be farther than that, so that many goals seldom multiply the work.
    let (mut least, mut nearest, mut last) = (u64::MAX, Vec::new(), None);
    reached.each(|node, _| least = least.min(shape.distance(shape.cell(node), goals[0])));
    reached.each(|node, _| {
        let cell = shape.cell(node);
        if last.is_some_and(|(other, distance)| distance > least + shape.distance(cell, other)) {
            return;
        }
        let distance = goals.iter().map(|&goal| shape.distance(cell, goal)).min().unwrap_or(0);
        last = Some((cell, distance));
        if distance < least {
            least = distance;
            nearest.clear();
        }
        nearest.extend((distance == least).then_some(node));
    });
    nearest.sort_unstable();
    nearest
}
