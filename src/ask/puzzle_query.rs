//! A question about several pieces, set up and ready for the file that answers it.

use std::sync::Mutex;

use super::mover::mover_query::Scratch;
use super::mover::ranking::Ranking;
use super::{Answer, Posed, Query, Status};
use crate::base::{Cost, Error, Price, Result, progress};
use crate::geometry::Node;
use crate::rule::Guide;
use crate::scene::Scene;
use crate::space::hooked::QueryEstimate;
use crate::space::positions::{AtGoal, Liberties, PatternStore, Puzzle, Stage};
use crate::space::{Goals, PositionSpace};
use crate::strategy::{Finder, Guarantee, Meter, OwnEstimate, Request, Search, StateGraph, unfit};

/// A question about positions. It is given them as a space.
pub(crate) trait PuzzleQuestion {
    fn liberties(&self) -> Liberties {
        Liberties::default()
    }

    fn at_goal(&self) -> AtGoal {
        AtGoal::GoesOn
    }

    /// What needs an optimal strategy, if anything does.
    fn needs_least(&self) -> Option<&'static str> {
        None
    }

    fn answer(&self, puzzle: &mut PuzzleQuery, answer: &mut Answer) -> Result<()>;
}

pub(crate) struct PuzzleQuery<'a> {
    pub(super) space: PositionSpace<'a>,
    pub(super) query: &'a Query,
    pub(super) finder: &'a mut Finder,
    pub(super) scratch: &'a mut Scratch,
}

/// What puzzles keep from one query to the next.
pub(super) struct PuzzleSetup {
    patterns: Mutex<PatternStore>,
    scratch: Scratch,
}

impl PuzzleSetup {
    pub(super) fn new(scratch: Scratch) -> Self {
        Self { patterns: Mutex::default(), scratch }
    }

    pub(super) fn answer(
        &mut self,
        question: &dyn PuzzleQuestion,
        Posed { query, setting, finder }: Posed,
        scene: &mut Scene,
        answer: &mut Answer,
    ) -> Result<()> {
        let setting = setting.ok_or_else(|| Error::new("a query with `movers` needs a config"))?;
        let (aims, mut liberties, mut at_goal) =
            (&query.mover.aims, question.liberties(), question.at_goal());
        // The user's estimate must see every position as it is, and its rivals must search the same ones.
        if aims.estimate.is_some() && !finder.choice.is_auto {
            (liberties.merges_alike, liberties.skips_walks) = (false, false);
        }
        if finder.guide() == Some(Guide::Own) && query.ask.can_fail() {
            (liberties.drops_dead_ends, at_goal) = (false, AtGoal::Ends);
        }
        scene.settle();
        let stage = Stage::new(scene, &query.puzzle, setting)?;
        let puzzle = Puzzle::new(&stage, (&query.puzzle, aims), liberties, setting)?;
        answer.scale = puzzle.scale();
        let space = PositionSpace::new(&puzzle, at_goal, &self.patterns);
        let asked = &mut PuzzleQuery { space, query, finder, scratch: &mut self.scratch };
        asked.check_fit(question.needs_least())?;
        if query.check_only {
            return Ok(());
        }
        if query.draws {
            answer.drawing.opening = Some(puzzle.opening());
        }
        asked.finder.explain_if(query.explains);
        let outcome = question.answer(asked, answer);
        progress::report(None);
        answer.note_choice(query, asked.finder);
        outcome
    }
}

impl PuzzleQuery<'_> {
    pub(super) fn ticks_within(&self, within: Option<Price>) -> Cost {
        within.map_or(Cost::MAX, |within| self.space.puzzle.scale().at_most(within))
    }

    pub(super) fn request<'b>(&self, starts: &'b [Node], goals: &'b [Node]) -> Request<'b> {
        let plain = Request::new(starts, Goals::listed(goals), self.space.budget(self.query.limit));
        Request { weight: self.query.weight, ..plain }
    }

    /// Refuses a strategy that does not fit, without searching.
    fn check_fit(&self, needs_least: Option<&str>) -> Result<()> {
        if !self.query.ask.searches || self.finder.choice.is_auto {
            return Ok(());
        }
        let (starts, goals) = (self.space.starts()?, [self.space.goal()?]);
        let goals = if self.query.ask.has_goals() { &goals[..] } else { &[] };
        let own = OwnEstimate::new(&|_| Ok(Cost::ZERO), &|_| String::new());
        let own = self.query.mover.aims.estimate.is_some().then_some(&own);
        match (
            self.finder.check(&self.space, &Request { own, ..self.request(&starts, goals) })?,
            needs_least,
        ) {
            (Guarantee::Optimal, _) | (_, None) => Ok(()),
            (_, Some(need)) => {
                Err(unfit(self.finder.choice.name(), &format!("{need} needs an optimal strategy")))
            }
        }
    }

    /// Sets the status and the cost of the cheapest way to the goal. It gives the positions on that way,
    /// if they are wanted.
    pub(super) fn find_path(
        &mut self,
        within: Cost,
        wants_path: bool,
        answer: &mut Answer,
    ) -> Result<Vec<Node>> {
        let (space, mut path) = (&self.space, Vec::new());
        let (starts, goals) = (space.starts()?, [space.goal()?]);
        let aims = &self.query.mover.aims;
        let of = |node| match &aims.estimate {
            Some(QueryEstimate::Coded(coded)) => space.coded_estimate(coded, node),
            Some(QueryEstimate::Formula(_)) | None => space.own_estimate(node),
        };
        let spell = |node| space.spelt(node);
        let own = OwnEstimate::new(&of, &spell);
        let own = aims.estimate.is_some().then_some(&own);
        let request = Request { within, wants_path, own, ..self.request(&starts, &goals) };
        answer.cost = self.finder.path(space, &request, &mut path)?;
        answer.status = if answer.cost.is_some() { Status::Found } else { Status::Unreachable };
        Ok(space.without_end(&path).into())
    }

    /// Lends `work` a search of the space that no strategy has a say in. A route ends at its first goal.
    pub(super) fn with_search<T>(
        &mut self,
        work: impl FnOnce(&PositionSpace, &mut Search, &mut Ranking) -> Result<T>,
    ) -> Result<T> {
        self.space.at_goal = AtGoal::Ends;
        let (starts, goals) = (self.space.starts()?, [self.space.goal()?]);
        let (mut meter, Scratch { expanders, ranking, .. }) =
            (Meter::new(self.space.budget(self.query.limit)), &mut *self.scratch);
        work(
            &self.space,
            &mut Search::new(&self.space, &starts, Goals::listed(&goals), &mut meter, expanders),
            ranking,
        )
    }

    /// Every position that can be reached, as the space now has them.
    pub(super) fn explore(&mut self) -> Result<StateGraph> {
        let (starts, budget) = (self.space.starts()?, self.space.budget(self.query.limit));
        let (mut meter, expanders) = (Meter::new(budget), &mut self.scratch.expanders);
        StateGraph::explore(
            &mut Search::new(&self.space, &starts, Goals::default(), &mut meter, expanders),
            budget,
        )
    }

    /// The states of `graph` that are goals.
    pub(super) fn goals_of(&self, graph: &StateGraph) -> Result<Vec<u32>> {
        let tested = graph
            .states()
            .zip(&graph.nodes)
            .map(|(state, &node)| Ok(self.space.is_goal(node)?.then_some(state)));
        tested.filter_map(Result::transpose).collect()
    }
}
