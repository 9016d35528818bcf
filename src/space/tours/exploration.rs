//! Lists every move that a tour might make.

use rustc_hash::FxHashMap;

use super::graph::Tours;
use crate::base::{Bits, Budget, Cost, Error, ErrorKind, Lists, Result, limits, overflow};
use crate::geometry::Node;
use crate::space::hooked::Workspace;
use crate::space::{Move, MoverSpace, NodeMap, StateSpace};

/// Where a tour may begin and end, and what it must visit.
pub(crate) struct TourEnds<'a> {
    pub(crate) starts: &'a [Node],
    pub(crate) is_end: &'a dyn Fn(Node) -> Result<bool>,
    /// The cells that the mover can stand on, and those of them that are required.
    pub(crate) room: u64,
    pub(crate) required: &'a Bits,
}

/// The moves out of `node` on which no formula fails, and the cell and the error of each other.
fn moves_one_by_one(
    states: &StateSpace,
    node: Node,
    moves: &mut Vec<Move>,
) -> Result<Vec<(Node, Error)>> {
    let (workspace, mut failures) = (&mut Workspace::new(&states.mover), Vec::new());
    moves.clear();
    for cell in states.landings(workspace, node)? {
        let outcome =
            states.each_step_to(workspace, node, &|to| to == cell, |step| moves.push(step.into()));
        match outcome {
            Err(error) if error.kind() == ErrorKind::Input => failures.push((cell, error)),
            outcome => outcome?,
        }
    }
    Ok(failures)
}

/// The graph of `space`, with none of the query's flags set. It has no starts if a required cell is out of reach.
pub(crate) fn explore(space: &dyn MoverSpace, ends: &TourEnds) -> Result<Tours> {
    let (mut numbers, mut nodes) = (NodeMap::<u32>::default(), ends.starts.to_vec());
    numbers.reset(space.node_count())?;
    (1..).zip(&nodes).for_each(|(number, &node)| numbers.set(node, number));
    let (mut moves, mut costs, mut failures) = (Lists::default(), Vec::new(), FxHashMap::default());
    let (mut found, mut lister, mut budget) = (Vec::new(), space.move_lister(), Budget::ENDLESS);
    // A tour has no more moves than there are cells.
    let (mut depth, mut layer_end) = (0, nodes.len());
    while let Some(&node) = nodes.get(moves.len()) {
        if moves.len() == layer_end {
            (depth, layer_end) = (depth + 1, nodes.len());
        }
        found.clear();
        let listed = if depth < ends.room { lister(node, &mut budget, &mut found) } else { Ok(()) };
        match (listed, space.as_hooked()) {
            (Err(error), Some(states)) if error.kind() == ErrorKind::Input => {
                failures.insert(node, moves_one_by_one(states, node, &mut found)?);
            }
            (listed, _) => listed?,
        }
        found.retain(|step| space.cell(step.to) != space.cell(node));
        found.sort_unstable_by_key(|step| (space.cell(step.to), step.to, step.cost));
        found.dedup_by_key(|step| step.to);
        moves.push(found.iter().map(|step| {
            if numbers.get(step.to) == 0 {
                nodes.push(step.to);
                numbers.set(step.to, nodes.len() as u32);
            }
            numbers.get(step.to) - 1
        }));
        costs.extend(found.iter().map(|step| step.cost));
        budget.spend(1)?;
        limits::TOUR_NODES.check(nodes.len()).and(limits::TOUR_MOVES.check(costs.len()))?;
    }
    if costs.iter().max().is_some_and(|dearest| dearest.0.saturating_mul(ends.room) > Cost::MAX.0) {
        return Err(overflow());
    }

    let mut order = Vec::from_iter(nodes.iter().map(|&node| (space.cell(node), node)));
    order.sort_unstable();
    let mut renumbered = vec![0; nodes.len()];
    let old_number = |node| numbers.get(node) - 1;
    (0..).zip(&order).for_each(|(new, &(_, node))| renumbered[old_number(node) as usize] = new);
    let mut tours = Tours { shape: *space.board().shape(), ..Tours::default() };
    for (new, (cell, node)) in (0..).zip(order) {
        let old = old_number(node);
        if tours.cells.last() != Some(&cell) {
            tours.cells.push(cell);
            tours.required.push(ends.required.get(cell.index()));
        }
        tours.stops.push(tours.cells.len() as u32 - 1);
        tours.nodes.push(node);
        tours.ends.push((ends.is_end)(node)?);
        tours.moves.push(moves.get(old).iter().map(|&to| renumbered[to as usize]));
        tours.costs.extend(&costs[moves.span(old)]);
        tours.failures.extend(failures.remove(&node).map(|all| (new, all)));
        tours.starts.extend(((old as usize) < ends.starts.len()).then_some(new));
    }
    if (tours.required.iter().filter(|&&it| it).count() as u64) < ends.required.count() {
        tours.failures.keys().min().map_or(Ok(()), |&node| tours.check_moves(node, |_| false))?;
        tours.starts.clear();
    }
    Ok(tours)
}
