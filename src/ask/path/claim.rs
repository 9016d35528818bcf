//! Follows a route that somebody has printed, to see whether it is legal and cheap enough.
//!
//! A name may fit several moves, and a cell several states, so every reading is followed at once, one
//! move at a time. Of the readings that reach one node at one place in the text, the cheapest is kept.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::obstacle::{Stuck, Wanted};
use super::route_form::{Accept, RouteSpelling};
use crate::ask::mover::mover_query::MoverQuery;
use crate::base::{Cost, Result, limits, quoted};
use crate::geometry::{Node, Square};
use crate::rule::Heading;
use crate::space::hooked::Workspace;
use crate::space::{Goals, Move};
use crate::text::Tokens;

/// A route that is already too dear is followed for this many moves, to say what it costs in all.
const PATIENCE: u64 = 100_000;

/// A route in a text, which is said to be right.
#[derive(Clone)]
pub(crate) struct Claim {
    pub(crate) text: Arc<str>,
    /// Where in the text it begins.
    pub(crate) start: usize,
    pub(crate) spelling: RouteSpelling,
    /// Whether a list of cells has the start too, and not only where each move lands.
    pub(crate) has_start: bool,
    /// How many names or cells it has. With `None` it runs to the first goal.
    pub(crate) count: Option<u64>,
    /// The cost of a cheapest path.
    pub(crate) least: Cost,
    pub(crate) accept: Accept,
    /// Whether the names of moves may be in any letter case.
    pub(crate) ignores_case: bool,
}

impl Claim {
    /// Whether the text has the name of a move at the byte `at`.
    fn has_name(&self, at: usize, name: &str) -> bool {
        let Some(found) = self.text.get(at..at + name.len()) else { return false };
        let is_same =
            found == name || self.ignores_case && Tokens::differ_only_in_case(found, name);
        is_same && !name.is_empty()
    }
}

/// What is wrong with an answer, and at which byte of its text.
#[derive(Clone)]
pub(crate) struct Flaw {
    pub(crate) at: usize,
    pub(crate) reason: String,
}

/// A route that is right.
pub(crate) struct CheckedRoute {
    pub(crate) nodes: Vec<Node>,
    /// The names of its moves, if that is how it was spelt.
    pub(crate) names: Vec<Arc<str>>,
    pub(super) cost: Cost,
}

pub(crate) type Followed = Result<CheckedRoute, Flaw>;

/// Where a route may begin and end.
pub(crate) struct RouteEnds<'a> {
    pub(crate) starts: &'a [Node],
    pub(crate) goals: Goals<'a>,
    /// What else is wrong with a route that has come to a goal. With no count, one that has a fault goes on,
    /// as does one of less than the fewest moves.
    pub(crate) fault: &'a dyn Fn(&[Node]) -> Option<String>,
    pub(crate) fewest_moves: u64,
}

/// One reading of the route so far.
#[derive(Clone, Copy)]
struct Interpretation<'a> {
    node: Node,
    cost: Cost,
    /// How far the text is read.
    end: usize,
    /// The reading that it extends, and by a move of which name.
    before: Option<(usize, Option<&'a Arc<str>>)>,
}

struct Follower<'a, 'b> {
    mover: &'b MoverQuery<'a>,
    claim: &'b Claim,
    workspace: Option<Workspace>,
    readings: Vec<Interpretation<'a>>,
    /// The readings that have made all the moves so far.
    latest: Range<usize>,
    /// How many moves have been tried.
    work: u64,
}

pub(crate) fn follow(mover: &MoverQuery, ends: &RouteEnds, claim: &Claim) -> Result<Followed> {
    let goals = ends.goals;
    let workspace = mover.states.map(|states| Workspace::new(&states.mover));
    let mut follower =
        Follower { mover, claim, workspace, readings: Vec::new(), latest: 0..0, work: 0 };
    if let Err(flaw) = follower.begin(ends.starts) {
        return Ok(Err(flaw));
    }
    let count = claim.count.map(|count| count.saturating_sub(claim.has_start.into()));
    let mut made = 0;
    loop {
        let best = follower.cheapest();
        let mut unfinished = None;
        if count.map_or(made >= ends.fewest_moves, |count| count == made) {
            match follower.arrived(goals)? {
                Some(index) if follower.may_go_on(index) => {}
                Some(index) => {
                    let route = follower.conclude(index);
                    let fault = route.as_ref().ok().and_then(|route| (ends.fault)(&route.nodes));
                    unfinished = fault.map(|reason| Flaw { at: claim.start, reason });
                    if unfinished.is_none() || count.is_some() {
                        return Ok(unfinished.map_or(route, Err));
                    }
                }
                None if count.is_some() => return Ok(Err(follower.astray(best, goals, made))),
                None => {}
            }
        }
        if made > PATIENCE && best.cost > claim.least && claim.accept == Accept::Cheapest {
            return Ok(Err(follower.too_dear(best.cost, "more than ")));
        }
        follower.advance()?;
        if follower.latest.is_empty() {
            return Ok(Err(unfinished.unwrap_or_else(|| follower.stuck(best, made, count))));
        }
        made += 1;
    }
}

impl<'a> Follower<'a, '_> {
    fn tokens(&self, at: usize) -> Tokens<'_> {
        Tokens::new(&self.claim.text, at)
    }

    fn label(&self, node: Node) -> String {
        let (shape, cell) = (self.mover.grid.shape(), self.mover.cell(node));
        match self.claim.spelling {
            RouteSpelling::Squares => Square::of(shape, shape.cell(cell)).to_string(),
            RouteSpelling::Names | RouteSpelling::Cells => shape.label(cell),
        }
    }

    /// The cell that the text has next from `at`, and where that ends.
    fn cell_at(&self, at: usize) -> Result<(Node, usize), Flaw> {
        let (shape, mut tokens) = (self.mover.grid.shape(), self.tokens(at));
        let (at, mut numbers) = (tokens.offset(), [0; 3]);
        let mut token = |what: &str| {
            let found = tokens.next();
            let reason = format!("expected {what} of the route, found {}", Tokens::shown(found));
            (found.unwrap_or(""), Flaw { at, reason })
        };
        let located = if self.claim.spelling == RouteSpelling::Squares {
            let (text, flaw) = token("a square");
            Square::parse(text.as_bytes()).ok_or(flaw)?.locate(shape)
        } else {
            for number in &mut numbers[3 - shape.lattice.parts()..] {
                let (text, flaw) = token("a cell");
                *number = text.parse().map_err(|_| flaw)?;
            }
            shape.locate(numbers)
        };
        let cell = located.map_err(|error| Flaw { at, reason: error.message().into() })?;
        Ok((cell, tokens.offset()))
    }

    fn begin(&mut self, starts: &[Node]) -> Result<(), Flaw> {
        let (at, mover) = (self.claim.start, self.mover);
        let first = self.claim.has_start.then(|| self.cell_at(at)).transpose()?;
        let starts = starts.iter().copied();
        let starts =
            starts.filter(|&start| first.is_none_or(|(cell, _)| cell == mover.cell(start)));
        let end = first.map_or(at, |(_, end)| end);
        let reading = |node| Interpretation { node, cost: Cost::ZERO, end, before: None };
        self.readings.extend(starts.map(reading));
        self.latest = 0..self.readings.len();
        if let Some((cell, _)) = first
            && self.latest.is_empty()
        {
            let reason = format!("the route begins at {}, which is no start", self.label(cell));
            return Err(Flaw { at, reason });
        }
        Ok(())
    }

    /// The cheapest of the latest readings, of which there is at least one.
    fn cheapest(&self) -> Interpretation<'a> {
        let latest = &self.readings[self.latest.clone()];
        *latest.iter().min_by_key(|reading| reading.cost).unwrap_or(&latest[0])
    }

    /// The best of the latest readings that are on a goal.
    fn arrived(&mut self, goals: Goals) -> Result<Option<usize>> {
        let mut arrived = Vec::new();
        for index in self.latest.clone() {
            let Interpretation { node, cost, end, .. } = self.readings[index];
            let states = if goals.needs_until { self.mover.states } else { None };
            let hooked = states.zip(self.workspace.as_mut());
            if goals.contains(self.mover.cell(node))
                && hooked.map_or(Ok(true), |(states, workspace)| states.is_done(workspace, node))?
            {
                arrived.push((self.tokens(end).is_inside_token(), cost, index));
            }
        }
        Ok(arrived.into_iter().min().map(|(.., index)| index))
    }

    /// Whether a reading that is on a goal only crosses it, since another name is joined to its last.
    fn may_go_on(&self, index: usize) -> bool {
        let Claim { accept, count, .. } = *self.claim;
        accept == Accept::Any && count.is_none() && self.name_at(self.readings[index].end).is_some()
    }

    /// The longest name of a move that the text has at this very byte.
    fn name_at(&self, at: usize) -> Option<&'a str> {
        let names = self.mover.grid.pattern.names.all().map(|name| &**name);
        names.filter(|name| self.claim.has_name(at, name)).max_by_key(|name| name.len())
    }

    /// Extends each of the latest readings by each move that fits the text.
    fn advance(&mut self) -> Result<()> {
        let (first, mut known, mut moves) = (self.readings.len(), FxHashMap::default(), Vec::new());
        for index in self.latest.clone() {
            let from = self.readings[index];
            let at = self.tokens(from.end).offset();
            let target = match self.claim.spelling {
                RouteSpelling::Names => None,
                _ if let Ok(target) = self.cell_at(at) => Some(target),
                _ => continue,
            };
            self.list_moves(from, target.map(|(cell, _)| cell), &mut moves)?;
            self.work += moves.len() as u64;
            for (Move { to: node, cost, .. }, name) in moves.drain(..) {
                let end = match target {
                    Some((cell, end)) if cell == self.mover.cell(node) => end,
                    None if self.claim.has_name(at, name) => at + name.len(),
                    _ => continue,
                };
                let before = Some((index, target.is_none().then_some(name)));
                let next = Interpretation { node, cost: from.cost.plus(cost)?, end, before };
                let place = *known.entry((node, end)).or_insert(self.readings.len());
                match self.readings.get_mut(place) {
                    Some(rival) if rival.cost <= next.cost => {}
                    Some(rival) => *rival = next,
                    None => self.readings.push(next),
                }
            }
            limits::ROUTE_MOVES.check(self.work)?;
        }
        self.latest = first..self.readings.len();
        Ok(())
    }

    /// Appends each move from a reading with its name; at least those to `target`.
    fn list_moves(
        &mut self,
        from: Interpretation,
        target: Option<Node>,
        moves: &mut Vec<(Move, &'a Arc<str>)>,
    ) -> Result<()> {
        let (grid, mut plain) = (self.mover.grid, Vec::new());
        let budget = &mut grid.standard_budget();
        if let Some((states, workspace)) = self.mover.states.zip(self.workspace.as_mut()) {
            return states.each_step(workspace, (from.node, from.cost), budget, |step| {
                moves.push((step.into(), grid.pattern.names.of(step.listed, step.by)));
            });
        }
        match target {
            Some(target) => grid.moves_between([from.node, target], &mut plain)?,
            None => grid.all_moves(from.node, Heading::Forward, budget, &mut plain)?,
        }
        for step in plain {
            let names = grid.names_of(from.node, step)?;
            moves.extend(names.into_iter().map(|name| (step, name)));
        }
        Ok(())
    }

    fn conclude(&self, index: usize) -> Followed {
        let mut reading = self.readings[index];
        let cost = reading.cost;
        if self.claim.accept == Accept::Cheapest && cost != self.claim.least {
            return Err(self.too_dear(cost, ""));
        }
        let (mut nodes, mut names) = (vec![reading.node], Vec::new());
        while let Some((before, name)) = reading.before {
            reading = self.readings[before];
            nodes.push(reading.node);
            names.extend(name.cloned());
        }
        nodes.reverse();
        names.reverse();
        Ok(CheckedRoute { nodes, names, cost })
    }

    fn too_dear(&self, cost: Cost, more: &str) -> Flaw {
        let scale = self.mover.grid.scale();
        let [cost, least] = [cost, self.claim.least].map(|cost| scale.number(cost));
        let reason =
            format!("the route's moves cost {more}{cost}, but those of the cheapest cost {least}");
        Flaw { at: self.claim.start, reason }
    }

    /// The flaw of a route that has made all its moves, and is at no goal.
    fn astray(&self, last: Interpretation, goals: Goals, made: u64) -> Flaw {
        let (moves, cell) = (if made == 1 { "move" } else { "moves" }, self.label(last.node));
        let is_goal = goals.contains(self.mover.cell(last.node));
        let why = if is_goal { "where `until` does not yet hold" } else { "which is no goal" };
        let reason =
            format!("the count gives the route {made} {moves}, so it ends at {cell}, {why}");
        Flaw { at: self.claim.start, reason }
    }

    /// The flaw of a route that cannot go on from `last`.
    fn stuck(&self, last: Interpretation, made: u64, count: Option<u64>) -> Flaw {
        let (mut tokens, from, number) = (self.tokens(last.end), self.label(last.node), made + 1);
        let (at, rest) = (tokens.offset(), tokens.next().unwrap_or(""));
        // The verdict stands without its cause.
        let stuck = Stuck { mover: self.mover, node: last.node, cost: last.cost };
        let cause = |wanted| match stuck.obstacle(wanted) {
            Ok(Some(obstacle)) => format!(": {obstacle}"),
            Ok(None) | Err(_) => String::new(),
        };
        let reason = match (self.claim.spelling, count) {
            (_, Some(count)) if rest.is_empty() => {
                format!("the count gives the route {count} moves, but the output ends after {made}")
            }
            _ if rest.is_empty() && self.mover.query.ask.is_solved() => {
                format!("the route ends at {from}, and is no whole tour")
            }
            _ if rest.is_empty() => format!("the route ends at {from}, which is no goal"),
            (RouteSpelling::Names, _) if let Some(name) = self.name_at(at) => {
                let cause = cause(Wanted::Named(name));
                format!("move {number}, {}, is not legal from {from}{cause}", quoted(name))
            }
            (RouteSpelling::Names, _) => {
                format!("expected move {number} of the route, from {from}, found {}", quoted(rest))
            }
            _ => match self.cell_at(at) {
                Ok((to, _)) => {
                    let (cause, to) = (cause(Wanted::To(to)), self.label(to));
                    format!("move {number}, from {from} to {to}, is not legal{cause}")
                }
                Err(flaw) => return flaw,
            },
        };
        Flaw { at, reason }
    }
}
