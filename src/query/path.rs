//! `path`: the cheapest way from any start to any goal.

use std::borrow::Cow;
use std::sync::Arc;

use super::mover_query::MoverQuery;
use super::{Answer, Field, Status, nearby, ties};
use crate::error::Result;
use crate::geometry::Node;
use crate::rule::Heading;
use crate::space::Goals;
use crate::strategy::Request;

#[inline]
pub(super) fn answer(mover: &mut MoverQuery, answer: &mut Answer) -> Result<()> {
    let query = mover.query;
    let wants_path = query.draws || query.fields.any(&[Field::Steps, Field::Cells, Field::Names]);
    answer.names.clear();
    let goals = if query.near > 0 {
        Cow::Owned(nearby::within(mover, query.near)?)
    } else {
        landable_goals(mover)
    };
    answer.status = search(mover, &goals, wants_path, answer)?;
    if query.closest && answer.status != Status::Found && !mover.starts.is_empty() {
        // Around a goal that is a wall, trying the nearest open cells spares a flood that may
        // have no end.
        let ring = if goals.is_empty() { nearby::nearest_open(mover)? } else { Vec::new() };
        if search(mover, &ring, wants_path, answer)? != Status::Found {
            let nearest = nearby::nearest_reached(mover)?;
            search(mover, &nearest, wants_path, answer)?;
        }
        answer.status = Status::Partial;
    }
    if query.fields.has(Field::Names) {
        name_moves(mover, answer)?;
    }
    Ok(())
}

#[inline]
pub(super) fn landable_goals<'a>(mover: &MoverQuery<'a>) -> Cow<'a, [Node]> {
    let can_land = |goal: &Node| mover.grid.can_land(*goal);
    match mover.goals.iter().all(can_land) {
        true => Cow::Borrowed(mover.goals),
        false => mover.goals.iter().copied().filter(can_land).collect(),
    }
}

/// Sets the answer's cost, and its cells if they are wanted.
#[inline]
pub(super) fn search(
    mover: &mut MoverQuery,
    goals: &[Node],
    wants_path: bool,
    answer: &mut Answer,
) -> Result<Status> {
    if mover.starts.is_empty() || goals.is_empty() {
        mover.check_fit()?;
        return Ok(Status::Blocked);
    }
    let goals = Goals::listed(goals);
    let first_tie = mover.query.first_tie && wants_path;
    let request = Request { wants_path: wants_path && !first_tie, ..mover.request(goals) };
    answer.cost = mover.finder.path(mover.grid, &request, &mut answer.cells)?;
    mover.require_optimal(mover.finder.guarantee())?;
    let Some(cost) = answer.cost else { return Ok(Status::Unreachable) };
    if first_tie {
        ties::first_path(mover, goals, cost, &mut answer.cells)?;
    }
    Ok(Status::Found)
}

/// Names each step after the cheapest move that makes it; among those, the earliest listed.
fn name_moves(mover: &MoverQuery, answer: &mut Answer) -> Result<()> {
    let (grid, portal) = (mover.grid, Arc::<str>::from("portal"));
    let mut moves = Vec::new();
    for pair in answer.cells.windows(2) {
        moves.clear();
        grid.moves(
            pair[0],
            Heading::Forward,
            &mut grid.standard_budget(),
            &mut |_| false,
            &mut moves,
        )?;
        let own = moves
            .iter()
            .filter(|step| step.to == pair[1])
            .map(|step| (step.cost, step.listed))
            .min();
        let jump = grid
            .portal(pair[0])
            .filter(|&id| grid.portal(pair[1]) == Some(id))
            .map(|id| grid.jump_cost(id));
        let own = own.filter(|&(cost, _)| jump.is_none_or(|jump| cost <= jump));
        answer.names.push(Arc::clone(
            own.map_or(&portal, |(_, listed)| &grid.pattern.names[listed as usize]),
        ));
    }
    Ok(())
}
