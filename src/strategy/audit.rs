//! A record of every search that a finder makes, from which `compare` judges a strategy.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;
use std::time::Duration;

use rustc_hash::FxBuildHasher;

use super::{Guarantee, Recording, Work};
use crate::base::cost::{Cost, Number, Scale};
use crate::base::error::Result;
use crate::geometry::Node;
use crate::space::hooked::Workspace;
use crate::space::{Distances, Goals, Move, Space, StateSpace};

#[derive(Default)]
pub(crate) struct Audit {
    /// Whether to ask for every path, replay it, and count all the work.
    pub(crate) replay: bool,
    /// Whether then to keep a `recording` of the last search too.
    pub(crate) records: bool,
    /// How long one search may take.
    pub(crate) patience: Option<Duration>,
    pub(crate) findings: Vec<Finding>,
    pub(crate) preparing: Duration,
    /// The time and the work of the last search.
    pub(super) last: (Duration, Work),
    /// The most held at once.
    pub(crate) memory: usize,
    pub(crate) recording: Option<Recording>,
    /// The strategy that `auto` chose last.
    pub(crate) chosen: Option<std::sync::Arc<str>>,
}

impl Audit {
    pub(crate) fn new(replay: bool, patience: Duration) -> Self {
        Self { replay, patience: Some(patience), ..Self::default() }
    }

    /// Notes what the last search came to.
    pub(super) fn conclude(
        &mut self,
        outcome: Outcome,
        guarantee: Guarantee,
        fault: Option<String>,
    ) {
        let (time, work) = std::mem::take(&mut self.last);
        self.findings.push(Finding { outcome, guarantee, fault, time, work });
    }
}

/// What one search came to.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) outcome: Outcome,
    pub(crate) guarantee: Guarantee,
    /// What was wrong with the path when it was replayed.
    pub(crate) fault: Option<String>,
    pub(crate) time: Duration,
    pub(crate) work: Work,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Outcome {
    /// The cost in ticks, and as the user sees it.
    Path(Cost, Number),
    Unreachable,
    /// How many nodes were reached, and a hash of them with their costs.
    Flood(u64, u64),
}

impl Outcome {
    /// The cost, if it is a path.
    pub(crate) fn cost(self) -> Option<(Cost, Number)> {
        if let Self::Path(ticks, shown) = self { Some((ticks, shown)) } else { None }
    }

    pub(super) fn of_path(scale: Scale, cost: Option<Cost>) -> Self {
        cost.map_or(Self::Unreachable, |cost| Self::Path(cost, scale.number(cost)))
    }

    pub(super) fn of_flood(distances: &Distances) -> Self {
        let (mut count, mut digest) = (0, 0u64);
        distances.each(|node, cost| {
            count += 1;
            let hash = FxBuildHasher.hash_one((node, cost));
            // Squared, since that hash is nearly linear and errors could cancel in a sum.
            digest = digest.wrapping_add(hash.wrapping_mul(hash.rotate_left(32) | 1));
        });
        Self::Flood(count, digest)
    }
}

/// Follows `path` by its cheapest moves, and says what is wrong with it, if anything.
pub(super) fn replay(
    space: &dyn Space,
    starts: &[Node],
    goals: Goals,
    path: &[Node],
    costs: RangeInclusive<Cost>,
) -> Result<Option<String>> {
    let name = |node: Node| match (space.grid(), space.states()) {
        (Some(grid), _) => grid.shape().label(node),
        (_, Some(states)) => states.plain.shape().label(states.cell(node)),
        _ => format!("node {}", node.0),
    };
    let (Some(first), Some(last)) = (path.first(), path.last()) else {
        return Ok(Some("it gave a cost but no path".into()));
    };
    let has_node = |node: &Node| match (space.grid(), space.node_count()) {
        (Some(grid), _) => node.0 < grid.shape().cells(),
        (_, count) => count.is_none_or(|count| node.0 < count as u64),
    };
    if let Some(stray) = path.iter().find(|node| !has_node(node)) {
        return Ok(Some(format!("its path has node {}, which the space has not", stray.0)));
    }
    let is_goal =
        space.states().map_or(Ok(goals.contains(*last)), |states| is_goal(states, goals, *last))?;
    if !starts.contains(first) || !is_goal {
        return Ok(Some(format!(
            "its path runs from {} to {}, not from a start to a goal",
            name(*first),
            name(*last)
        )));
    }
    let (mut total, mut moves) = (Cost::ZERO, Vec::new());
    let steps = space.states().map(|states| states.steps_along(path)).transpose()?;
    for (index, pair) in path.windows(2).enumerate() {
        moves.clear();
        match (&steps, space.grid()) {
            (Some(steps), _) => moves.extend(steps.get(index).copied().map(Move::from)),
            (_, Some(grid)) => grid.moves_between([pair[0], pair[1]], &mut moves)?,
            _ => space.successors(pair[0], &mut moves)?,
        }
        match moves.iter().filter(|step| step.to == pair[1]).map(|step| step.cost).min() {
            Some(step) => total = total.plus(step)?,
            None => {
                return Ok(Some(format!(
                    "its path goes from {} to {}, which is no move",
                    name(pair[0]),
                    name(pair[1])
                )));
            }
        }
    }
    Ok((!costs.contains(&total))
        .then(|| "the cost that it gave is not the cost of its path".into()))
}

fn is_goal(space: &StateSpace, goals: Goals, node: Node) -> Result<bool> {
    let is_done = || space.is_done(&mut Workspace::new(&space.mover), node);
    Ok(goals.contains(space.cell(node)) && (!goals.needs_until || is_done()?))
}
