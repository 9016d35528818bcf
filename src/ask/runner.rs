//! Sets a question up: finds the mover, lifts it, marks what it must avoid, and hands the rest to
//! the question's own file. All the buffers for that live here and are reused.

use std::sync::Arc;

use super::mover::accuracy;
use super::mover::avoidance::{Avoidance, Hindrance};
use super::mover::conditions::{own_scene, state_space};
use super::mover::drawing::{Drawing, drawing};
use super::mover::hooked_attacks::find_attacks;
use super::mover::mover_query::{MoverQuery, Scratch};
use super::mover::overlays::Overlays;
use super::{
    Answer, Ask, Claim, Flaw, Query, Status, attacks, distances, graph, moves, path, routes,
};
use crate::base::budget::Budget;
use crate::base::cost::{Attempt, Rounding, overflow};
use crate::base::error::{Cause, Error, ErrorKind, Result};
use crate::board::{Side, Sight, Standing};
use crate::geometry::Node;
use crate::rule::Pattern;
use crate::scene::Scene;
use crate::space::hooked::Setting;
use crate::space::{GridView, Space};
use crate::strategy::{Finder, Named};

/// A key explains far fewer tiles than this.
const DRAWN_STAND_INS: usize = 1024;

pub(crate) struct QueryRunner {
    starts: Vec<Node>,
    goals: Vec<Node>,
    /// The nodes of those starts that can be stood on.
    sources: Vec<Node>,
    avoidance: Avoidance,
    overlays: Overlays,
    scratch: Scratch,
    /// That of the last search's costs.
    rounding: Rounding,
    /// A route for the next `path` to follow in place of a search, and what was wrong with the last.
    pub(crate) claim: Option<Box<Claim>>,
    pub(crate) flaw: Option<Flaw>,
}

/// Copies `given`, or else the cells `marked`, to `ends`, sorted and without repeats.
#[inline]
fn gather(ends: &mut Vec<Node>, given: Option<&Vec<Node>>, marked: &[Node]) {
    ends.clear();
    match given.map_or(marked, Vec::as_slice) {
        &[only] => ends.push(only),
        cells => {
            ends.extend_from_slice(cells);
            ends.sort_unstable();
            ends.dedup();
        }
    }
}

#[cold]
fn missing(ask: Ask, is_start: bool) -> Error {
    let end = if is_start { "start" } else { "goal" };
    Error::new(format!("this `{}` query has no {end}", ask.name())).because(Cause::NoEnd(is_start))
}

/// Says why the mover has no move from `start`, where it cannot stand.
#[cold]
fn unheld_start(grid: &GridView, start: Node) -> Error {
    let (reason, help) = match grid.common.sight(start) {
        Sight::Piece => (
            "another piece holds it",
            "leave `piece` and `side` out, to move the piece that stands there",
        ),
        _ => ("the mover cannot stand there", "start on an open cell"),
    };
    let start = grid.shape().label(start);
    Error::new(format!("there are no moves from {start}, since {reason}")).help(help)
}

/// Refuses `distances` or `moves` with no start to stand on. They have no status that could say so.
fn require_start(grid: &GridView, query: &Query, starts: &[Node]) -> Result<()> {
    if starts.iter().any(|&start| grid.board().sight(start) == Sight::Open) {
        return Ok(());
    }
    Err(match starts.first() {
        _ if query.toward => Error::new("`toward` has no cell that the mover could end on")
            .help("give it an open cell"),
        Some(&start) => unheld_start(grid, start),
        None => missing(query.ask, true),
    })
}

/// Refuses `avoid` or `halt` where the mover's side has all the pieces, only for want of any other.
fn require_enemies(scene: &Scene) -> Result<()> {
    let mut has_others = false;
    scene.board.each_piece(|_, _| has_others = true);
    if !has_others {
        return Ok(());
    }
    Err(Error::new(
        "no piece was given a side, so the others may be the mover's friends or its enemies",
    )
    .help("if they are enemies, add `attackers = \"all\"`; if friends, `attackers = \"black\"`"))
}

/// Who moves, and how far it may search.
#[derive(Clone, Copy)]
struct MoverSetup<'a> {
    side: Side,
    pattern: &'a Pattern,
    setting: Option<&'a dyn Setting>,
    /// Whether attacks have been found that it must mind.
    is_hindered: bool,
    budget: Budget,
}

/// Blanks `answer`, and gives the query's budget.
#[inline]
fn begin(scene: &Scene, query: &Query, answer: &mut Answer) -> Budget {
    (answer.status, answer.cost, answer.stop, answer.listed) = (Status::Found, None, None, true);
    (answer.shape, answer.dense) = (scene.board.shape, scene.board.dense().is_some());
    answer.warning = None;
    answer.cells.clear();
    if query.draws {
        answer.drawing = Drawing::default();
    }
    Budget::of(query.limit, answer.dense)
}

/// Makes an answer of `error`, if it is only that the search has passed its limit.
fn stop(error: Error, answer: &mut Answer) -> Result<()> {
    if error.kind() != ErrorKind::Stopped {
        return Err(error);
    }
    (answer.status, answer.cost, answer.stop, answer.listed) =
        (Status::Stopped, None, Some(error), false);
    Ok(())
}

impl QueryRunner {
    pub(crate) fn new(strategies: Arc<[Named]>) -> Self {
        let (starts, goals, sources, avoidance, overlays, rounding, claim, flaw) =
            Default::default();
        let scratch = Scratch::new(strategies);
        Self { starts, goals, sources, avoidance, overlays, scratch, rounding, claim, flaw }
    }

    /// Whether the mover of the last query could stand on some start.
    pub(crate) fn has_start(&self) -> bool {
        !self.sources.is_empty()
    }

    /// Answers `query`, and leaves the scene as it was. Passing the query's `limit` is an answer.
    /// The setting may be left out if the config has no formulas.
    #[inline]
    pub(crate) fn answer(
        &mut self,
        scene: &mut Scene,
        (query, setting): (&Query, Option<&dyn Setting>),
        finder: &mut Finder,
        answer: &mut Answer,
    ) -> Result<()> {
        let checkpoint = scene.checkpoint();
        let mut budget = begin(scene, query, answer);
        let outcome = match query.ask.has_mover() {
            true => self.lift_and_move(scene, (query, setting), budget, finder, answer),
            false if query.check_only => Ok(()),
            false => self.answer_attacks(scene, query, setting, &mut budget, answer),
        };
        scene.restore(checkpoint);
        outcome.or_else(|error| stop(error, answer))
    }

    fn answer_attacks(
        &mut self,
        scene: &mut Scene,
        query: &Query,
        setting: Option<&dyn Setting>,
        budget: &mut Budget,
        answer: &mut Answer,
    ) -> Result<()> {
        let attackers = query.attackers.flatten();
        let attacks = self.avoidance.attacks_of(attackers);
        find_attacks(attacks, scene, attackers, setting, budget)?;
        attacks::answer(scene, query, attacks, &mut self.goals, budget, answer)?;

        // Whoever asks whether a piece is attacked seldom means by its own side.
        let target = query.on_tile.and_then(|id| scene.board.palette.tile(id).piece);
        let is_unclear = query.attackers.is_none() && query.ask == Ask::Attacks && answer.count > 0;
        let Some(Standing { side, .. }) = target.filter(|_| is_unclear) else { return Ok(()) };
        let own = self.avoidance.attacks_of(Some(side));
        find_attacks(own, scene, Some(side), setting, budget)?;
        match self.goals.iter().find(|&&cell| own.contains(&scene.board, cell)) {
            Some(&cell) => Err(attacks::defended_error(&scene.board.shape.label(cell), side)),
            None => Ok(()),
        }
    }

    #[inline]
    fn lift_and_move(
        &mut self,
        scene: &mut Scene,
        (query, setting): (&Query, Option<&dyn Setting>),
        mut budget: Budget,
        finder: &mut Finder,
        answer: &mut Answer,
    ) -> Result<()> {
        self.gather_ends(scene, query)?;
        let (standing @ Standing { side, .. }, has_side) = self.lift(scene, query)?;
        scene.settle();
        if query.lacks_sides && has_side && query.fears_attacks() && query.attackers.is_none() {
            require_enemies(scene)?;
        }
        let is_hindered = query.fears_attacks() && !query.check_only;
        if is_hindered {
            let attackers = query.attackers.unwrap_or(has_side.then_some(side.other()));
            let attacks = self.avoidance.attacks_of(attackers);
            find_attacks(attacks, scene, attackers, setting, &mut budget)?;
            scene.settle();
        }
        let pattern = scene
            .pattern(standing)
            .ok_or_else(|| Error::new("the mover has no compiled pattern"))?;
        if !pattern.body.is_plain() {
            self.overlays.turn_to(standing);
        }
        let outcome = self.move_piece(
            scene,
            query,
            MoverSetup { side, pattern, setting, is_hindered, budget },
            finder,
            answer,
        );
        answer.drawing.mover = Some(standing);
        if query.draws && pattern.body.terrain.is_some() {
            answer.drawing.stand_ins =
                self.overlays.in_use.stand_ins().take(DRAWN_STAND_INS).collect();
        }
        outcome
    }

    /// [`Self::answer`] for a mover that is not on the board, and has no attackers, so that threads can
    /// share the scene.
    #[inline]
    pub(crate) fn answer_for(
        &mut self,
        (side, pattern): (Side, &Pattern),
        scene: &Scene,
        (query, setting): (&Query, Option<&dyn Setting>),
        finder: &mut Finder,
        answer: &mut Answer,
    ) -> Result<()> {
        let mover = MoverSetup {
            side,
            pattern,
            setting,
            is_hindered: false,
            budget: begin(scene, query, answer),
        };
        self.gather_ends(scene, query)?;
        self.move_piece(scene, query, mover, finder, answer).or_else(|error| stop(error, answer))
    }

    #[inline]
    fn gather_ends(&mut self, scene: &Scene, query: &Query) -> Result<()> {
        let ask = query.ask;
        gather(
            &mut self.starts,
            query.from.as_ref(),
            if ask == Ask::Graph { &[] } else { &scene.board.starts },
        );
        gather(
            &mut self.goals,
            query.to.as_ref(),
            if ask.has_goals() { &scene.board.goals } else { &[] },
        );
        let may_lack = |ends: &Option<Vec<Node>>| query.may_lack_ends && ends.is_some();
        if self.starts.is_empty()
            && !may_lack(&query.from)
            && !matches!(ask, Ask::Distances | Ask::Graph)
        {
            return Err(missing(ask, true));
        }
        if self.goals.is_empty() && !may_lack(&query.to) && ask.has_goals() {
            return Err(missing(ask, false));
        }
        Ok(())
    }

    /// Answers in the finest unit of cost at which no sum overflows.
    #[inline]
    fn move_piece(
        &mut self,
        scene: &Scene,
        query: &Query,
        mover: MoverSetup,
        finder: &mut Finder,
        answer: &mut Answer,
    ) -> Result<()> {
        let mut attempt = if query.ask != Ask::Routes && finder.audit.is_some() {
            Attempt::Safe
        } else if query.ask == Ask::Routes || query.first_tie {
            Attempt::KeepingTies
        } else {
            Attempt::First
        };
        loop {
            match self.try_move(scene, query, mover, attempt, finder, answer) {
                Err(error) if error.is_overflow() && attempt != Attempt::After(self.rounding) => {
                    attempt = Attempt::After(self.rounding);
                    answer.cells.clear();
                    self.gather_ends(scene, query)?;
                }
                outcome => return outcome,
            }
        }
    }

    #[inline]
    fn try_move(
        &mut self,
        scene: &Scene,
        query: &Query,
        MoverSetup { side, pattern, setting, is_hindered, mut budget }: MoverSetup,
        attempt: Attempt,
        finder: &mut Finder,
        answer: &mut Answer,
    ) -> Result<()> {
        let Self {
            starts: start_cells,
            goals,
            sources,
            avoidance,
            overlays,
            scratch,
            rounding,
            claim,
            flaw,
        } = self;
        let (ask, own) =
            (query.ask, own_scene(&mut overlays.in_use, scene, (side, pattern), setting)?);
        let mut grid = GridView { common: &scene.board, ..GridView::new(own, pattern) };
        let hindrance = match is_hindered {
            true => avoidance.hindrance(&grid, query, [start_cells, goals]),
            false => Hindrance::NONE,
        };
        (grid.ban, grid.halts) = (hindrance.ban, hindrance.halts.filter(|_| !query.toward));
        if attempt != Attempt::First {
            grid.rounding = grid.rounding_for(attempt).ok_or_else(overflow)?;
        }
        let grid = &grid;
        (answer.scale, *rounding) = (grid.scale(), grid.rounding);
        accuracy::check_ties(grid, query)?;
        if query.draws {
            answer.drawing = drawing(grid, query, hindrance, [start_cells, goals]);
        }
        if query.needs_start && matches!(ask, Ask::Moves | Ask::Distances) {
            require_start(grid, query, start_cells)?;
        }
        if ask == Ask::Moves {
            let unheld = start_cells.iter().find(|&&start| !grid.can_land(start));
            answer.warning = unheld.map(|&start| unheld_start(grid, start));
        }
        let is_lawful_goal = |&cell: &Node| {
            grid.board().may_end(cell) && !hindrance.avoided.is_some_and(|all| all.contains(cell))
        };
        sources.clear();
        sources.extend(
            start_cells
                .iter()
                .filter(|&cell| grid.can_land(*cell) && (!query.toward || is_lawful_goal(cell))),
        );
        let states =
            setting.map(|setting| state_space(grid, side, query, setting)).transpose()?.flatten();
        if let Some(states) = &states {
            *sources = states.mover.starts(sources)?;
            if states.node_count().is_none() && grid.node_count().is_some() {
                budget = Budget::of(query.limit, false);
            }
            if !states.is_stateless() {
                budget = budget.of_states();
            }
        }
        if query.explains {
            finder.choice.reasons.get_or_insert_default();
        }
        let mut asked = MoverQuery {
            grid,
            states: states.as_ref(),
            setting,
            query,
            side,
            starts: sources,
            start_cells,
            goals,
            hindrance,
            budget,
            finder,
            scratch,
        };
        if query.draws {
            answer.drawing.add_conditions(&asked)?;
        }
        match ask {
            _ if query.check_only => asked.check_fit(),
            Ask::Path if let Some(claim) = claim => {
                path::adopt(&mut asked, claim, answer).map(|found| *flaw = found)
            }
            Ask::Path => path::answer(&mut asked, answer),
            Ask::Distances => distances::answer(&mut asked, answer),
            Ask::Routes => routes::answer(&mut asked, answer),
            Ask::Moves => moves::answer(&mut asked, answer),
            _ => graph::answer(&mut asked, answer),
        }?;
        if ask != Ask::Distances {
            accuracy::check_cost(grid, answer.cost)?;
        }
        if query.explains {
            answer.reasons = finder.choice.take_reasons();
        }
        if query.draws && ask.searches() && finder.choice.is_auto {
            answer.drawing.chosen = finder.choice.chosen_name().cloned();
        }
        Ok(())
    }

    /// Takes the mover off each start where it stands. Says who moves, and whether its side was
    /// given or seen rather than assumed.
    #[inline]
    fn lift(&self, scene: &mut Scene, query: &Query) -> Result<(Standing, bool)> {
        let is_named = |scene: &Scene, standing: Standing| {
            let Some(piece) = query.piece.filter(|&piece| piece != standing.piece) else {
                return true;
            };
            let patterns =
                scene.pattern(standing).zip(scene.pattern(Standing { piece, ..standing }));
            patterns.is_some_and(|(stands, named)| stands.has_same_moves(named))
        };
        // `side` may turn a lone piece round, but beside one of its own side the other is an enemy.
        let own_side = query.piece.and(query.side).filter(|&side| {
            let mut pieces = self.starts.iter().filter_map(|&start| scene.board.standing(start));
            pieces.any(|standing| standing.side == side && is_named(scene, standing))
        });
        let (mut lifted, starts) = (None, if query.toward { &[][..] } else { &self.starts });
        for &start in starts {
            let Some(standing) = scene.board.standing(start) else { continue };
            if !is_named(scene, standing) || own_side.is_some_and(|side| side != standing.side) {
                continue;
            }
            let differs = |first: Standing| {
                query.piece.is_none() && first.piece != standing.piece
                    || query.side.is_none() && first.side != standing.side
            };
            if differs(*lifted.get_or_insert(standing)) {
                return Err(Error::new(
                    "different pieces stand on the starts, so it is unclear who moves",
                )
                .help("give `piece` and `side`"));
            }
            scene.lift(start)?;
        }
        let piece = query.piece.or(lifted.map(|lifted| lifted.piece));
        let piece = piece.ok_or_else(|| {
            Error::new("no piece stands on the start, and the query names none")
                .help("add `piece = \"king\"`, or another")
        })?;
        let side = query.side.or(lifted.map(|lifted| lifted.side));
        Ok((Standing { piece, side: side.unwrap_or(Side::White) }, side.is_some()))
    }
}
