//! Answers one query after another, each in the way of its question's family.

use std::sync::Arc;

use super::mover::drawing::Drawing;
use super::mover::hooked_attacks::KnownAttacks;
use super::mover::mover_query::Scratch;
use super::mover::setup::{MoverJob, MoverSetup};
use super::puzzle_query::PuzzleSetup;
use super::question::{BoardQuery, Family, MoverQuestion};
use super::{Answer, Posed, Query, Status};
use crate::base::{Budget, Error, ErrorKind, Result, progress};
use crate::board::Side;
use crate::rule::Pattern;
use crate::scene::Scene;
use crate::strategy::Named;

/// A runner keeps its buffers from one query to the next.
pub(crate) struct QueryRunner {
    attacks: KnownAttacks,
    setup: MoverSetup,
    puzzles: PuzzleSetup,
    scratch: Scratch,
}

impl QueryRunner {
    pub(crate) fn new(strategies: Arc<[Named]>) -> Self {
        let puzzles = PuzzleSetup::new(Scratch::new(Arc::clone(&strategies)));
        let scratch = Scratch::new(Arc::clone(&strategies));
        Self {
            attacks: KnownAttacks::default(),
            setup: MoverSetup::new(strategies),
            puzzles,
            scratch,
        }
    }

    /// Whether the mover of the last query could stand on some start.
    pub(crate) fn has_start(&self) -> bool {
        self.setup.has_start()
    }

    /// Answers a query, and leaves the scene as it was. Passing the query's `limit` is an answer.
    #[inline]
    pub(crate) fn answer(
        &mut self,
        question: Family,
        Posed { query, setting, finder }: Posed,
        scene: &mut Scene,
        answer: &mut Answer,
    ) -> Result<()> {
        let (checkpoint, budget) = (scene.checkpoint(), begin(scene, query, answer));
        let attacks = &mut self.attacks;
        let outcome = match question {
            Family::Mover(question) => {
                let job = MoverJob { question, query, setting, budget, finder, answer };
                self.setup.lift_and_answer(scene, attacks, job)
            }
            Family::Puzzle(question) => {
                self.puzzles.answer(question, Posed { query, setting, finder }, scene, answer)
            }
            Family::Board(_) if query.check_only && !query.ask.searches => Ok(()),
            Family::Board(question) => {
                let scratch = &mut self.scratch;
                question.answer(
                    &mut BoardQuery { scene, query, setting, budget, attacks, finder, scratch },
                    answer,
                )
            }
        };
        scene.restore(checkpoint);
        if query.ask.is_solved() {
            progress::report(None);
        }
        outcome.or_else(|error| stop(error, answer))
    }

    /// [`Self::answer`] for a mover that is not on the board, and has no attackers, so that threads can
    /// share the scene.
    #[inline]
    pub(crate) fn answer_for(
        &mut self,
        question: &dyn MoverQuestion,
        Posed { query, setting, finder }: Posed,
        piece: (Side, &Pattern),
        scene: &Scene,
        answer: &mut Answer,
    ) -> Result<()> {
        let budget = begin(scene, query, answer);
        let job = MoverJob { question, query, setting, budget, finder, answer };
        self.setup.answer_for(piece, scene, job).or_else(|error| stop(error, answer))
    }
}

/// Blanks `answer`, and gives the query's budget.
#[inline]
fn begin(scene: &Scene, query: &Query, answer: &mut Answer) -> Budget {
    (answer.status, answer.cost, answer.shape) = (Status::Found, None, scene.board.shape);
    (answer.fields, answer.stop, answer.warning) =
        (query.fields.without(query.unshown), None, None);
    if query.draws {
        answer.drawing = Drawing::default();
    }
    Budget::of(query.limit, scene.board.dense().is_some())
}

/// Makes an answer of `error`, if it is only that the search has passed its limit.
#[cold]
fn stop(error: Error, answer: &mut Answer) -> Result<()> {
    if error.kind() != ErrorKind::Stopped {
        return Err(error);
    }
    (answer.status, answer.cost, answer.stop) = (Status::Stopped, None, Some(error));
    answer.found = Box::new(());
    Ok(())
}
