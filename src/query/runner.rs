//! Sets a question up: finds the mover, lifts it, marks what it must avoid, and hands the rest to
//! the question's own file. All the buffers for that live here and are reused.

use std::sync::Arc;

use super::answer::Drawing;
use super::conditions::state_space;
use super::hooked_attacks::find_attacks;
use super::mover_query::{MoverQuery, Scratch};
use super::{Answer, Ask, Query, Status, attacks, distances, graph, moves, path, routes};
use crate::bits::Bits;
use crate::board::{Side, Sight, Standing};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Node;
use crate::limits::Budget;
use crate::scene::{Attacks, Scene};
use crate::space::{Ban, GridView, Space};
use crate::state::Setting;
use crate::strategy::{Finder, Named};

pub(crate) struct QueryRunner {
    starts: Vec<Node>,
    goals: Vec<Node>,
    attacks: Attacks,
    allowed: Bits,
    exempt: Vec<Node>,
    scratch: Scratch,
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
fn missing(ask: Ask, end: &str, key: &str, symbol: char) -> Error {
    Error::new(format!("this `{}` query has no {end}", ask.name()))
        .help(format!("give `{key}` in the query, or put {symbol} on the map; a legend entry for it needs `mark = \"{end}\"`"))
}

/// Who moves, and how far it may search.
struct Mover<'a> {
    standing: Standing,
    setting: Option<&'a dyn Setting>,
    budget: Budget,
}

/// Blanks `answer`, and gives the query's budget.
#[inline]
fn begin(scene: &Scene, query: &Query, answer: &mut Answer) -> Budget {
    (answer.status, answer.cost, answer.stop, answer.listed) = (Status::Found, None, None, true);
    (answer.shape, answer.dense) = (scene.board.shape, scene.board.dense().is_some());
    answer.cells.clear();
    if query.draws {
        answer.drawing = Drawing::default();
    }
    query.limit.map_or(Budget::standard(answer.dense), Budget::new)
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
        let (starts, goals, attacks, allowed, exempt) = Default::default();
        Self { starts, goals, attacks, allowed, exempt, scratch: Scratch::new(strategies) }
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
            true => self.gather_ends(scene, query).and_then(|()| {
                let (standing, has_side) = self.lift(scene, query)?;
                scene.settle();
                if query.avoids && !query.check_only {
                    let attackers =
                        query.attackers.unwrap_or(has_side.then_some(standing.side.other()));
                    find_attacks(&mut self.attacks, scene, attackers, setting, &mut budget)?;
                    scene.settle();
                    self.exempt_ends(scene, query);
                }
                self.move_piece(scene, query, Mover { standing, setting, budget }, finder, answer)
            }),
            false if query.check_only => Ok(()),
            false => find_attacks(
                &mut self.attacks,
                scene,
                query.attackers.flatten(),
                setting,
                &mut budget,
            )
            .and_then(|()| {
                attacks::answer(
                    scene,
                    query,
                    &mut self.attacks,
                    &mut self.goals,
                    &mut budget,
                    answer,
                )
            }),
        };
        scene.restore(checkpoint);
        outcome.or_else(|error| stop(error, answer))
    }

    /// [`Self::answer`] for a mover that is not on the board and avoids nothing, so that threads can
    /// share the scene.
    #[inline]
    pub(crate) fn answer_for(
        &mut self,
        standing: Standing,
        scene: &Scene,
        query: &Query,
        finder: &mut Finder,
        answer: &mut Answer,
    ) -> Result<()> {
        let mover = Mover { standing, setting: None, budget: begin(scene, query, answer) };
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
            return Err(missing(ask, "start", "from", 'S'));
        }
        if self.goals.is_empty() && !may_lack(&query.to) && ask.has_goals() {
            return Err(missing(ask, "goal", "to", 'G'));
        }
        Ok(())
    }

    #[inline]
    fn move_piece(
        &mut self,
        scene: &Scene,
        query: &Query,
        Mover { standing: mover, setting, mut budget }: Mover,
        finder: &mut Finder,
        answer: &mut Answer,
    ) -> Result<()> {
        let ask = query.ask;
        let avoids = query.avoids && !query.check_only;
        let ban = match scene.board.dense() {
            _ if !avoids => Ban::None,
            Some(dense) if self.allowed == dense.open => Ban::None,
            Some(_) => Ban::Outside(&self.allowed),
            None => Ban::Attacked(&self.attacks, &self.exempt),
        };
        let pattern =
            scene.pattern(mover).ok_or_else(|| Error::new("the mover has no compiled pattern"))?;
        let grid = &GridView { scene, pattern, ban };
        answer.scale = grid.scale()?;
        if query.draws {
            self.drawing(grid, mover, answer);
        }
        self.starts.retain(|&start| grid.can_land(start));
        let states = setting
            .map(|setting| state_space(grid, mover.side, query, setting))
            .transpose()?
            .flatten();
        if let Some(states) = &states {
            self.starts = states.mover.starts(&self.starts)?;
            if query.limit.is_none() && states.node_count().is_none() && grid.node_count().is_some()
            {
                budget = states.standard_budget();
            }
        }
        if query.explains {
            finder.reasons.get_or_insert_default();
        }
        let attacks = avoids.then_some(&self.attacks);
        let (starts, goals, scratch) = (&self.starts[..], &self.goals[..], &mut self.scratch);
        let mut asked = MoverQuery {
            grid,
            states: states.as_ref(),
            setting,
            query,
            side: mover.side,
            starts,
            goals,
            attacks,
            budget,
            finder,
            scratch,
        };
        match ask {
            _ if query.check_only => asked.check_fit(),
            Ask::Path => path::answer(&mut asked, answer),
            Ask::Distances => distances::answer(&mut asked, answer),
            Ask::Routes => routes::answer(&mut asked, answer),
            Ask::Moves => moves::answer(&mut asked, answer),
            _ => graph::answer(&mut asked, answer),
        }?;
        if query.explains {
            answer.reasons = finder.take_reasons();
        }
        if query.draws && ask.searches() && finder.is_auto() {
            answer.drawing.chosen = finder.chosen().cloned();
        }
        Ok(())
    }

    /// Takes the mover off each start where it stands. Says who moves, and whether its side was
    /// given or seen rather than assumed.
    #[inline]
    fn lift(&self, scene: &mut Scene, query: &Query) -> Result<(Standing, bool)> {
        let (mut lifted, wanted) =
            (None, query.piece.zip(query.side).map(|(piece, side)| Standing { piece, side }));
        // `side` may turn a lone piece round, but beside one of its own side the other is an enemy.
        let wanted = wanted
            .filter(|_| self.starts.iter().any(|&start| scene.board.standing(start) == wanted));
        for &start in &self.starts {
            let Some(standing) = scene.board.standing(start) else { continue };
            if query.piece.is_some_and(|piece| piece != standing.piece)
                || wanted.is_some_and(|wanted| wanted != standing)
            {
                continue;
            }
            let differs = |first: Standing| {
                first.piece != standing.piece || query.side.is_none() && first != standing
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

    fn exempt_ends(&mut self, scene: &Scene, query: &Query) {
        self.exempt.clear();
        self.exempt.extend(self.starts.iter().filter(|_| query.exempt_starts));
        self.exempt.extend(self.goals.iter().filter(|_| query.exempt_goals));
        self.exempt.retain(|&end| scene.board.sight(end) == Sight::Open);
        self.exempt.sort_unstable();
        if let Some(dense) = scene.board.dense() {
            self.allowed.copy_from(&dense.open);
            self.allowed.merge(&self.attacks.bits, |open, attacked| open & !attacked);
            self.exempt.iter().for_each(|end| self.allowed.set(end.index(), true));
        }
    }

    fn drawing(&self, grid: &GridView, mover: Standing, answer: &mut Answer) {
        let avoided =
            |node: &Node| grid.board().sight(*node) == Sight::Open && grid.is_banned(*node);
        let avoided = match grid.ban {
            Ban::None => Vec::new(),
            Ban::Outside(_) => self.attacks.bits.iter().map(Node::at).filter(avoided).collect(),
            Ban::Attacked(..) => self.attacks.near.iter().copied().filter(avoided).collect(),
        };
        let (starts, goals) = (self.starts.clone(), self.goals.clone());
        answer.drawing =
            Drawing { mover: Some(mover), starts, goals, avoided, ..Default::default() };
    }
}
