//! Sets a question about a mover up: finds its ends, lifts it, marks what it must avoid, and makes
//! its space.

use std::sync::Arc;

use super::avoidance::{Avoidance, Avoided};
use super::conditions::{own_scene, state_space};
use super::drawing::drawing;
use super::hooked_attacks::KnownAttacks;
use super::lifting::{lift, require_enemies};
use super::mover_query::{MoverQuery, Scratch, Ties, missing_end};
use super::overlays::Overlays;
use crate::ask::{Answer, Ends, MoverQuestion, Query};
use crate::base::{Attempt, Budget, Cost, Error, Result, Rounding, overflow};
use crate::board::Side;
use crate::geometry::Node;
use crate::rule::Pattern;
use crate::scene::{Attacks, Scene};
use crate::space::hooked::{
    EstimateFormula, KeptMovers, QueryEstimate, Setting, coded_estimate, spelt_node,
};
use crate::space::{GridView, MoverSpace, Space, StateSpace};
use crate::strategy::{Finder, Named, OwnEstimate};

/// A key explains far fewer tiles than this.
const DRAWN_STAND_INS: usize = 1024;

pub(crate) struct MoverSetup {
    start_cells: Vec<Node>,
    goals: Vec<Node>,
    /// The nodes of those starts that can be stood on.
    starts: Vec<Node>,
    avoidance: Avoidance,
    overlays: Overlays,
    kept: KeptMovers,
    scratch: Scratch,
    /// The last search's costs were rounded like this.
    rounding: Rounding,
}

/// One question to answer, and where the answer goes.
pub(crate) struct MoverJob<'a> {
    pub(crate) question: &'a dyn MoverQuestion,
    pub(crate) query: &'a Query,
    pub(crate) setting: Option<&'a dyn Setting>,
    pub(crate) budget: Budget,
    pub(crate) finder: &'a mut Finder,
    pub(crate) answer: &'a mut Answer,
}

/// A piece that is off the board, and ready to move over it.
#[derive(Clone, Copy)]
struct Lifted<'a> {
    scene: &'a Scene,
    side: Side,
    pattern: &'a Pattern,
    /// The attacks that it must mind.
    attacks: Option<&'a Attacks>,
}

impl MoverSetup {
    pub(crate) fn new(strategies: Arc<[Named]>) -> Self {
        let (start_cells, goals, starts, avoidance, overlays, kept, rounding) = Default::default();
        let scratch = Scratch::new(strategies);
        Self { start_cells, goals, starts, avoidance, overlays, kept, scratch, rounding }
    }

    pub(crate) fn has_start(&self) -> bool {
        !self.starts.is_empty()
    }

    /// Takes the mover off the board, finds what attacks it there, and answers.
    #[inline]
    pub(crate) fn lift_and_answer(
        &mut self,
        scene: &mut Scene,
        known: &mut KnownAttacks,
        mut job: MoverJob,
    ) -> Result<()> {
        let (query, keys) = (job.query, &job.query.mover);
        self.gather_ends(scene, query)?;
        let (standing, has_side) = lift(scene, keys, &self.start_cells)?;
        scene.settle();
        if keys.lacks_sides && has_side && keys.fears_attacks() && query.attackers.is_none() {
            require_enemies(scene)?;
        }
        let mut attacks = None;
        if keys.fears_attacks() && !query.check_only {
            let attackers = query.attackers.unwrap_or(has_side.then_some(standing.side.other()));
            attacks = Some(&*known.find(scene, attackers, job.setting, &mut job.budget)?);
            scene.settle();
        }
        let pattern = scene.pattern(standing);
        let pattern = pattern.ok_or_else(|| Error::new("the mover has no compiled pattern"))?;
        if !pattern.body.is_plain() {
            self.overlays.turn_to(standing);
        }
        let outcome =
            self.answer(Lifted { scene, side: standing.side, pattern, attacks }, &mut job);
        let drawing = &mut job.answer.drawing;
        drawing.mover = Some(standing);
        if query.draws && pattern.body.terrain.is_some() {
            drawing.stand_ins = self.overlays.in_use.stand_ins().take(DRAWN_STAND_INS).collect();
        }
        outcome
    }

    /// Answers for a piece that is not on the board, and has no attackers.
    #[inline]
    pub(crate) fn answer_for(
        &mut self,
        (side, pattern): (Side, &Pattern),
        scene: &Scene,
        mut job: MoverJob,
    ) -> Result<()> {
        self.gather_ends(scene, job.query)?;
        self.answer(Lifted { scene, side, pattern, attacks: None }, &mut job)
    }

    #[inline]
    fn gather_ends(&mut self, scene: &Scene, Query { ask, mover: keys, .. }: &Query) -> Result<()> {
        let marked_starts =
            if ask.ends == Ends::Everywhere { &[][..] } else { &scene.board.starts };
        let marked_goals =
            if ask.has_goals() || ask.ends == Ends::Tour { &scene.board.goals } else { &[][..] };
        gather(&mut self.start_cells, keys.from.as_deref().unwrap_or(marked_starts));
        gather(&mut self.goals, keys.to.as_deref().unwrap_or(marked_goals));
        let may_lack = |ends: &Option<Vec<Node>>| keys.may_lack_ends && ends.is_some();
        let needs_start = ask.ends == Ends::Starts || ask.has_goals();
        if needs_start && self.start_cells.is_empty() && !may_lack(&keys.from) {
            return Err(missing_end(ask, true));
        }
        if ask.has_goals() && self.goals.is_empty() && !may_lack(&keys.to) {
            return Err(missing_end(ask, false));
        }
        Ok(())
    }

    /// Answers in the finest unit of cost at which no sum overflows.
    #[inline]
    fn answer(&mut self, piece: Lifted, job: &mut MoverJob) -> Result<()> {
        let mut attempt = None;
        loop {
            let outcome = self.try_answer(piece, attempt, job);
            let coarser = Some(Attempt::After(self.rounding));
            if !outcome.as_ref().is_err_and(Error::is_overflow) || attempt == coarser {
                return outcome;
            }
            attempt = coarser;
        }
    }

    /// With no `attempt`, it makes the first that suits the question.
    #[inline]
    fn try_answer(
        &mut self,
        piece: Lifted,
        attempt: Option<Attempt>,
        job: &mut MoverJob,
    ) -> Result<()> {
        let MoverJob { question, query, setting, mut budget, .. } = *job;
        let (Lifted { scene, side, pattern, attacks }, keys) = (piece, &query.mover);
        let (demands, start_cells, goals) =
            (question.demands(query), &self.start_cells, &self.goals);

        let own = own_scene(&mut self.overlays.in_use, scene, (side, pattern), setting)?;
        let mut grid = GridView { common: &scene.board, ..GridView::new(own, pattern) };
        let avoided = match attacks {
            Some(attacks) => self.avoidance.avoided(attacks, &grid, keys, [start_cells, goals]),
            None => Avoided::NONE,
        };
        grid.ban = avoided.ban;
        grid.halts = if keys.toward { None } else { avoided.halts };
        let attempt = attempt.unwrap_or(first_attempt(demands.ties, job.finder));
        if attempt != Attempt::First {
            grid.rounding = grid.rounding_for(attempt).ok_or_else(overflow)?;
        }
        let grid = &grid;
        (job.answer.scale, self.rounding) = (grid.scale(), grid.rounding);
        if query.draws {
            job.answer.drawing = drawing(grid, keys, avoided, [start_cells, goals]);
        }

        // Under `toward` the search starts from the goals, on which a path must be able to end.
        let is_lawful_goal = |cell| grid.board().may_end(cell) && !avoided.forbids(cell);
        let can_start =
            |&&cell: &&Node| grid.can_land(cell) && (!keys.toward || is_lawful_goal(cell));
        self.starts.clear();
        self.starts.extend(start_cells.iter().filter(can_start));
        let states = match setting {
            Some(setting) => state_space(grid, side, query, demands, (setting, &mut self.kept))?,
            None => None,
        };
        if let Some(states) = &states {
            self.starts = states.mover.starts(&self.starts)?;
            if states.node_count().is_none() && grid.node_count().is_some() {
                budget = Budget::of(query.limit, false);
            }
            if !states.is_stateless() {
                budget = budget.of_states();
            }
        }

        let estimate = match keys.aims.estimate.as_ref().zip(setting) {
            Some((estimate, setting)) => {
                Some(estimator(estimate, (grid, states.as_ref()), side, setting)?)
            }
            None => None,
        };
        let spell = |node| spelt_node(grid, states.as_ref(), node);
        let own = estimate.as_deref().map(|of| OwnEstimate::new(of, &spell));

        let mover = &mut MoverQuery {
            own: own.as_ref(),
            within: demands.within.map_or(Cost::MAX, |within| grid.scale().at_most(within)),
            space: states.as_ref().map_or(grid, |states| states as &dyn MoverSpace),
            grid,
            states: states.as_ref(),
            setting,
            query,
            ties: demands.ties,
            side,
            starts: &self.starts,
            start_cells,
            goals,
            avoided,
            budget,
            finder: job.finder,
            scratch: &mut self.scratch,
        };
        put_question(question, mover, job.answer)?;
        drop(own);
        drop(estimate);
        states.into_iter().for_each(|states| self.kept.keep(states.mover));
        Ok(())
    }
}

/// Gives the query's own estimate for a node.
type Estimator<'a> = Box<dyn Fn(Node) -> Result<Cost> + Sync + 'a>;

fn estimator<'a>(
    estimate: &'a QueryEstimate,
    (grid, states): (&'a GridView<'a>, Option<&'a StateSpace<'a>>),
    side: Side,
    setting: &dyn Setting,
) -> Result<Estimator<'a>> {
    Ok(match estimate {
        QueryEstimate::Formula(formula) => {
            let formula = EstimateFormula::new(formula, (grid, states), side, setting)?;
            Box::new(move |node| formula.of(node))
        }
        QueryEstimate::Coded(coded) => {
            Box::new(move |node| coded_estimate(coded, grid, states, node))
        }
    })
}

/// Copies `cells` to `ends`, sorted and without repeats.
#[inline]
fn gather(ends: &mut Vec<Node>, cells: &[Node]) {
    ends.clear();
    if let &[only] = cells {
        return ends.push(only);
    }
    ends.extend_from_slice(cells);
    ends.sort_unstable();
    ends.dedup();
}

#[inline]
fn first_attempt(ties: Ties, finder: &Finder) -> Attempt {
    match ties {
        Ties::Counted => Attempt::KeepingTies,
        // Strategies that are compared must all use one unit, whichever of them would overflow.
        Ties::Ignored | Ties::Broken if finder.audit.is_some() => Attempt::Safe,
        Ties::Broken => Attempt::KeepingTies,
        Ties::Ignored => Attempt::First,
    }
}

/// Hands the mover to its question, and notes what a picture or a curious user wants to know.
#[inline]
fn put_question(
    question: &dyn MoverQuestion,
    mover: &mut MoverQuery,
    answer: &mut Answer,
) -> Result<()> {
    let query = mover.query;
    question.check(mover, answer)?;
    if let Some(warning) = mover.overlooked_state() {
        answer.warning = Some(warning);
    }
    if query.check_only {
        return mover.check_fit();
    }
    mover.finder.explain_if(query.explains);
    if query.draws {
        answer.drawing.add_conditions(mover)?;
    }
    question.answer(mover, answer)?;
    answer.note_choice(query, mover.finder);
    Ok(())
}
