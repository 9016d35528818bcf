//! `path`: the cheapest way from any start to any goal.

mod answer;
mod claim;
mod claimed_path;
mod nearby;
mod obstacle;
mod route_form;
mod ties;

use std::borrow::Cow;

pub(crate) use answer::{PATH, PathAnswer, PathField};
pub(crate) use claim::{Claim, Flaw, RouteEnds, follow};
pub(crate) use claimed_path::ClaimedPath;
pub(crate) use route_form::{Accept, RouteSpelling};

use super::keys::{self, Key, Setter, key};
use super::mover::mover_query::{Demands, MoverQuery, Ties};
use super::{Answer, Ask, Family, MoverQuestion, Query, Question, Status};
use crate::base::{Price, Result};
use crate::geometry::Node;
use crate::space::Goals;

#[derive(Clone, Default)]
pub(crate) struct PathQuestion {
    pub(crate) near: Option<u64>,
    pub(crate) closest: bool,
    first_tie: bool,
    within: Option<Price>,
    /// Whether the cells may be worked out when they are read.
    pub(crate) can_wait: bool,
}

const OWN_KEYS: [Key; 4] = [
    key(
        "within",
        keys::ABOUT_WITHIN,
        Setter::Cost(|to| Some(&mut to.own::<PathQuestion>()?.within)),
    ),
    key(
        "ties",
        keys::ABOUT_TIES,
        Setter::Word("first", |to| Some(&mut to.own::<PathQuestion>()?.first_tie)),
    ),
    key(
        "near",
        "End within this many rows and columns of a goal.",
        Setter::Count(|to| Some(&mut to.own::<PathQuestion>()?.near)),
    ),
    key(
        "closest",
        "If no goal can be reached, get as close as possible.",
        Setter::Flag(|to| Some(&mut to.own::<PathQuestion>()?.closest)),
    ),
];

impl Question for PathQuestion {
    fn ask(&self) -> &'static Ask {
        &PATH
    }

    fn keys(&self) -> Vec<Key> {
        [&keys::to_goals()[..], &OWN_KEYS, &keys::HOOKS, &[keys::ESTIMATE]].concat()
    }

    fn family(&self) -> Family<'_> {
        Family::Mover(self)
    }
}

impl MoverQuestion for PathQuestion {
    #[inline]
    fn demands(&self, query: &Query) -> Demands {
        Demands {
            ties: if self.first_tie { Ties::Broken } else { Ties::Ignored },
            shows_facing: self.first_tie || query.fields.has(PathField::States),
            is_reach_enough: !wants_cells(query)
                && !query.fields.has(PathField::Cost)
                && self.within.is_none(),
            within: self.within,
        }
    }

    fn answer(&self, mover: &mut MoverQuery, answer: &mut Answer) -> Result<()> {
        answer.fill(|path: &mut PathAnswer, answer| {
            let goals = self.goal_cells(mover)?;
            self.search(mover, mover.goals_on(&goals), path, answer)?;
            let has_ends = !mover.starts.is_empty() && !mover.goals.is_empty();
            if self.closest && answer.status != Status::Found && has_ends {
                // Around a goal that is a wall, trying the nearest open cells spares a flood that may
                // have no end.
                let ring = if goals.is_empty() { nearby::nearest_open(mover)? } else { Vec::new() };
                self.search(mover, Goals::listed(&ring), path, answer)?;
                if answer.status != Status::Found {
                    let nearest = nearby::nearest_reached(mover)?;
                    self.search(mover, Goals::listed(&nearest), path, answer)?;
                }
                answer.status = Status::Partial;
            }
            describe(mover, path, answer)
        })
    }
}

#[inline]
fn wants_cells(query: &Query) -> bool {
    query.draws || query.fields.any(PathField::OF_ROUTE)
}

impl PathQuestion {
    /// Whether nothing is asked but the cost of reaching a goal.
    pub(crate) fn is_plain(&self, query: &Query) -> bool {
        // Every key is listed, so that a new one cannot be overlooked.
        let Self { near, closest, within, first_tie: _, can_wait: _ } = self;
        near.is_none() && within.is_none() && !closest && !wants_cells(query)
    }

    #[inline]
    fn goal_cells<'a>(&self, mover: &mut MoverQuery<'a>) -> Result<Cow<'a, [Node]>> {
        match self.near {
            None | Some(0) => Ok(mover.landable_goals()),
            Some(radius) => nearby::within(mover, radius).map(Cow::Owned),
        }
    }

    /// Sets the status and the cost, and the nodes of the path if they are wanted.
    #[inline]
    fn search(
        &self,
        mover: &mut MoverQuery,
        goals: Goals,
        path: &mut PathAnswer,
        answer: &mut Answer,
    ) -> Result<()> {
        let wants_cells = wants_cells(mover.query);
        let breaks_ties = self.first_tie && wants_cells;
        (answer.status, answer.cost) =
            mover.find_path(goals, wants_cells && !breaks_ties, self.can_wait, &mut path.cells)?;
        path.later = mover.finder.later_path.take();
        match answer.cost {
            Some(cost) if breaks_ties => ties::first_path(mover, goals, cost, &mut path.cells),
            Some(_) | None => Ok(()),
        }
    }
}

#[inline]
fn describe(mover: &MoverQuery, path: &mut PathAnswer, answer: &mut Answer) -> Result<()> {
    path.describe(mover, mover.query.fields, &mut answer.drawing)?;
    if mover.stateful().is_none() {
        answer.omit_unless_named(PathField::States, mover.query);
    }
    if mover.states.is_some_and(|states| states.ignores_cost) {
        answer.cost = None;
    }
    mover.check_accuracy(answer.cost)
}
