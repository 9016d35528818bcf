//! `path`: the cheapest way from any start to any goal.

pub(super) mod claim;
pub(super) mod nearby;
pub(super) mod obstacle;
pub(super) mod ties;

use std::borrow::Cow;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use super::mover::mover_query::MoverQuery;
use super::path::claim::{CheckedRoute, Claim, Flaw, RouteSpelling, follow};
use super::{Answer, Field, Query, Status};
use crate::base::error::Result;
use crate::geometry::Node;
use crate::space::hooked::Step;
use crate::space::{Goals, Journey, StateSpace};
use crate::strategy::{Notice, Request, work_of};
use crate::text::Value;

#[inline]
pub(super) fn answer(mover: &mut MoverQuery, answer: &mut Answer) -> Result<()> {
    let query = mover.query;
    let has_state = mover.states.is_some_and(|states| states.mover.state_site.is_some());
    let wants_path =
        query.draws || query.fields.any(&[Field::Steps, Field::Cells, Field::Names, Field::States]);
    answer.states = has_state.then(Default::default);
    answer.names.clear();
    let goals = goal_cells(mover)?;
    answer.status = search(mover, mover.goals_on(&goals), wants_path, answer)?;
    let has_ends = !mover.starts.is_empty() && !mover.goals.is_empty();
    if query.closest && answer.status != Status::Found && has_ends {
        // Around a goal that is a wall, trying the nearest open cells spares a flood that may
        // have no end.
        let ring = if goals.is_empty() { nearby::nearest_open(mover)? } else { Vec::new() };
        if search(mover, Goals::listed(&ring), wants_path, answer)? != Status::Found {
            let nearest = nearby::nearest_reached(mover)?;
            search(mover, Goals::listed(&nearest), wants_path, answer)?;
        }
        answer.status = Status::Partial;
    }
    describe(mover, answer)
}

/// Makes the answer that of the route in `claim`, unless that has a flaw.
pub(super) fn adopt(
    mover: &mut MoverQuery,
    claim: &Claim,
    answer: &mut Answer,
) -> Result<Option<Flaw>> {
    let goals = goal_cells(mover)?;
    let CheckedRoute { nodes, names, cost } = match follow(mover, mover.goals_on(&goals), claim)? {
        Ok(route) => route,
        Err(flaw) => return Ok(Some(flaw)),
    };
    (answer.cells, answer.cost, answer.later_path) = (nodes, Some(cost), <_>::default());
    answer.names.clear();
    describe(mover, answer)?;
    if claim.spelling == RouteSpelling::Names {
        answer.names = names;
    }
    Ok(None)
}

#[inline]
fn goal_cells<'a>(mover: &mut MoverQuery<'a>) -> Result<Cow<'a, [Node]>> {
    match mover.query.near {
        0 => Ok(landable_goals(mover)),
        radius => nearby::within(mover, radius).map(Cow::Owned),
    }
}

#[inline]
fn describe(mover: &MoverQuery, answer: &mut Answer) -> Result<()> {
    match mover.states {
        Some(states) => describe_states(states, mover.query, answer),
        None if mover.query.fields.has(Field::Names) => name_moves(mover, answer),
        None => Ok(()),
    }
}

/// Turns the nodes of the answer's path into its cells, its names and its states.
pub(super) fn describe_states(
    space: &StateSpace,
    query: &Query,
    answer: &mut Answer,
) -> Result<()> {
    if query.fields.has(Field::Names) {
        let name = |step: Step| Arc::clone(space.plain.pattern.names.of(step.listed, step.by));
        answer.names.extend(space.steps_along(&answer.cells)?.into_iter().map(name));
    }
    if let Some(states) = answer.states.as_mut()
        && query.fields.has(Field::States)
    {
        let state = |&node: &Node| space.values(node);
        *states = Arc::new(AssertUnwindSafe(
            answer.cells.iter().map(|node| Value::Record(state(node).into())).collect(),
        ));
    }
    if query.draws && !answer.cells.is_empty() {
        answer.drawing.journey = Journey::along(space, &answer.cells)?;
    }
    answer.cells.iter_mut().for_each(|node| *node = space.cell(*node));
    answer.cost = answer.cost.filter(|_| !space.ignores_cost);
    Ok(())
}

#[inline]
pub(super) fn landable_goals<'a>(mover: &MoverQuery<'a>) -> Cow<'a, [Node]> {
    let can_land = |goal: &Node| mover.grid.can_land(*goal) && mover.may_end(*goal);
    match mover.goals.iter().all(can_land) {
        true => Cow::Borrowed(mover.goals),
        false => mover.goals.iter().copied().filter(can_land).collect(),
    }
}

/// Sets the answer's cost, and its cells if they are wanted.
#[inline]
pub(super) fn search(
    mover: &mut MoverQuery,
    goals: Goals,
    wants_path: bool,
    answer: &mut Answer,
) -> Result<Status> {
    if mover.starts.is_empty() || goals.is_empty() {
        mover.check_fit()?;
        return Ok(Status::Blocked);
    }
    let first_tie = mover.query.first_tie && wants_path;
    let (wants_path, can_wait) = (wants_path && !first_tie, mover.query.can_wait);
    let (shape, start) = (mover.grid.shape(), mover.cell(mover.starts[0]));
    let own_work = || match (mover.starts, goals.nodes) {
        ([_], &[goal]) => {
            work_of(shape, shape.distance(shape.cell(start), shape.cell(goal)) as f64)
        }
        _ => 0.0,
    };
    let expected = mover.finder.forecast.expect(mover.grid, mover.query.notice, own_work);
    let request = Request { wants_path, can_wait, expected, ..mover.request(goals) };
    answer.cost = mover.finder.path(mover.space(), &request, &mut answer.cells)?;
    answer.later_path.0 = AssertUnwindSafe(mover.finder.later_path.take());
    if !matches!(mover.query.notice, Notice::Exactly(_)) {
        // A path whose cells are not known is taken to cost about its steps.
        let steps = match (answer.cost, answer.cells.len()) {
            (None, _) => f64::INFINITY,
            (Some(cost), 0) => answer.scale.real(cost),
            (Some(_), cells) => (cells - 1) as f64,
        };
        mover.finder.forecast.note(work_of(shape, steps));
    }
    mover.require_optimal(mover.finder.choice.guarantee)?;
    let Some(cost) = answer.cost else { return Ok(Status::Unreachable) };
    if first_tie {
        ties::first_path(mover, goals, cost, &mut answer.cells)?;
    }
    Ok(Status::Found)
}

/// Names each step after the cheapest move that makes it; among those, the earliest listed. A jump
/// is listed after all the piece's own.
fn name_moves(mover: &MoverQuery, answer: &mut Answer) -> Result<()> {
    let (grid, mut moves) = (mover.grid, Vec::new());
    for pair in answer.cells.windows(2) {
        grid.moves_between([pair[0], pair[1]], &mut moves)?;
        let first = moves.iter().min_by_key(|step| (step.cost, step.listed));
        let names = first.map(|&step| grid.names_of(pair[0], step)).transpose()?;
        answer.names.extend(names.into_iter().flatten().next().cloned());
    }
    Ok(())
}
