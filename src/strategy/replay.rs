//! Follows a path that a strategy has given, to see whether it is one.

use std::ops::RangeInclusive;

use super::Request;
use crate::base::{Cost, Result};
use crate::geometry::Node;
use crate::space::Space;

/// Follows `path` by its cheapest moves, and says what is wrong with it, if anything.
pub(super) fn replay(
    space: &dyn Space,
    Request { starts, goals, .. }: &Request,
    path: &[Node],
    costs: RangeInclusive<Cost>,
) -> Result<Option<String>> {
    let mover = space.mover();
    let name = |node: Node| match mover {
        Some(mover) => mover.board().shape().label(mover.cell(node)),
        None => format!("node {}", node.0),
    };
    let (Some(&first), Some(&last)) = (path.first(), path.last()) else {
        return Ok(Some("it gave a cost but no path".into()));
    };
    let count = space.node_count().map(|count| count as u64);
    let count = space.grid().map(|grid| grid.shape().cells()).or(count);
    if let Some(stray) = path.iter().find(|node| count.is_some_and(|count| node.0 >= count)) {
        return Ok(Some(format!("its path has node {}, which the space has not", stray.0)));
    }
    let is_goal = mover.map_or(Ok(goals.contains(last)), |mover| mover.is_goal(*goals, last))?;
    if !starts.contains(&first) || !is_goal {
        let (first, last) = (name(first), name(last));
        let fault = format!("its path runs from {first} to {last}, not from a start to a goal");
        return Ok(Some(fault));
    }
    let made = match mover {
        Some(mover) => mover.moves_along(path)?.into_iter().map(|(cost, _)| cost).collect(),
        None => costs_along(space, path)?,
    };
    if let Some(&[from, to]) = path.get(made.len()..made.len() + 2) {
        let (from, to) = (name(from), name(to));
        return Ok(Some(format!("its path goes from {from} to {to}, which is no move")));
    }
    let total = made.into_iter().try_fold(Cost::ZERO, Cost::plus)?;
    Ok((!costs.contains(&total))
        .then(|| "the cost that it gave is not the cost of its path".into()))
}

/// The least cost of each step of `path`. It ends early where there is no such move.
fn costs_along(space: &dyn Space, path: &[Node]) -> Result<Vec<Cost>> {
    let (mut costs, mut moves) = (Vec::new(), Vec::new());
    for pair in path.windows(2) {
        moves.clear();
        space.successors(pair[0], &mut moves)?;
        let least = moves.iter().filter(|step| step.to == pair[1]).map(|step| step.cost).min();
        let Some(least) = least else { break };
        costs.push(least);
    }
    Ok(costs)
}
