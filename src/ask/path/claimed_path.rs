//! The answer that somebody's route gives, in place of one that a search finds.

use std::cell::Cell;

use super::claim::{self, Claim, Flaw, RouteEnds};
use super::{PathAnswer, PathQuestion, RouteSpelling, describe};
use crate::ask::mover::mover_query::{Demands, MoverQuery};
use crate::ask::{Answer, MoverQuestion, Query};
use crate::base::Result;

/// A path that is not searched for, but followed from somebody's claim.
pub(crate) struct ClaimedPath {
    pub(crate) question: PathQuestion,
    pub(crate) claim: Claim,
    /// What is wrong with the claim. The answer is then left without a path.
    pub(crate) flaw: Cell<Option<Flaw>>,
}

impl MoverQuestion for ClaimedPath {
    fn demands(&self, query: &Query) -> Demands {
        self.question.demands(query)
    }

    fn answer(&self, mover: &mut MoverQuery, answer: &mut Answer) -> Result<()> {
        let goals = self.question.goal_cells(mover)?;
        let ends = RouteEnds {
            starts: mover.starts,
            goals: mover.goals_on(&goals),
            fault: &|_| None,
            fewest_moves: 0,
        };
        let followed = claim::follow(mover, &ends, &self.claim)?;
        let Ok(route) = followed.map_err(|flaw| self.flaw.set(Some(flaw))) else { return Ok(()) };
        answer.cost = Some(route.cost);
        answer.fill(|path: &mut PathAnswer, answer| {
            (path.cells, path.later) = (route.nodes, None);
            describe(mover, path, answer)?;
            if self.claim.spelling == RouteSpelling::Names {
                path.names = route.names;
            }
            Ok(())
        })
    }
}
