//! `routes`: how many paths are cheapest.
//!
//! Counts flow along the tight moves in topological order (Kahn, 1962). A cell that the order
//! never reaches lies on or after a cycle of free moves, and has endlessly many routes.

pub(super) mod answer;

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::keys::{self, Key};
use super::mover::mover_query::{Demands, MoverQuery, Ties};
use super::mover::ranking::{Covered, Ranking};
use super::mover::slides::Slides;
use super::{Answer, Ask, Family, MoverQuestion, Query, Question};
use crate::base::{Cost, Error, Result, interrupt, limits};
use crate::geometry::Node;
use crate::space::{Goals, Move, NodeMap, Space};
use crate::strategy::{Meter, Search};
use answer::{ROUTES, RoutesAnswer, RoutesField};

/// Calls the visitor with each node that a tight move leads to from the given one.
type Onward<'a> = &'a mut dyn FnMut(Node, &mut dyn FnMut(Node)) -> Result<()>;

#[derive(Clone)]
pub(super) struct RoutesQuestion;

impl Question for RoutesQuestion {
    fn ask(&self) -> &'static Ask {
        &ROUTES
    }

    fn keys(&self) -> Vec<Key> {
        keys::to_goals()
    }

    fn family(&self) -> Family<'_> {
        Family::Mover(self)
    }
}

impl MoverQuestion for RoutesQuestion {
    fn demands(&self, query: &Query) -> Demands {
        let shows_facing = query.fields.has(RoutesField::Routes);
        Demands { ties: Ties::Counted, shows_facing, is_reach_enough: false }
    }

    fn check(&self, MoverQuery { grid, .. }: &MoverQuery, _: &mut Answer) -> Result<()> {
        if grid.scale().is_exact() || grid.equal_cost().is_some() {
            return Ok(());
        }
        let message = "`routes` counts the paths that tie, but these costs cannot be added exactly";
        Err(Error::new(message).help("round them to fewer decimal places"))
    }

    fn answer(&self, mover: &mut MoverQuery, answer: &mut Answer) -> Result<()> {
        answer.fill(|found: &mut RoutesAnswer, answer| {
            let (query, cells) = (mover.query, mover.landable_goals());
            let goals = mover.goals_on(&cells);
            (answer.status, answer.cost) =
                mover.find_path(goals, query.draws, false, &mut found.sample)?;
            (found.routes, found.covered) = ("0".into(), 0);
            if let Some(least) = answer.cost
                && query.fields.any([RoutesField::Routes, RoutesField::Covered])
            {
                follow_tight_moves(mover, goals, least, found)?;
            }
            answer.drawing.finish_path(mover, &mut found.sample)?;
            mover.check_accuracy(answer.cost)
        })
    }
}

fn follow_tight_moves(
    mover: &mut MoverQuery,
    goals: Goals,
    least: Cost,
    found: &mut RoutesAnswer,
) -> Result<()> {
    let (mut meter, space, budget) = (Meter::new(mover.budget), mover.space, mover.budget);
    let slides = Slides::of(mover);
    let search =
        &mut Search::new(space, mover.starts, goals, &mut meter, &mut mover.scratch.expanders);
    let ranking = &mut mover.scratch.ranking;
    ranking.label(search, least, false)?;
    let ends = ranking.goals(search)?;
    let (mut nodes, mut moves) = (std::mem::take(&mut ranking.cells), Vec::new());
    let is_crossing = |node| slides.as_ref().is_some_and(|slides| slides.split(node).is_some());
    let mut onward = |node: Node, visit: &mut dyn FnMut(Node)| {
        interrupt::check_seldom(node.0)?;
        search.meter.budget = budget;
        moves.clear();
        tight_moves(ranking, slides.as_ref(), search, node, &mut moves)?;
        moves.iter().for_each(|step| visit(step.to));
        Ok(())
    };
    for index in 0..if slides.is_some() { nodes.len() } else { 0 } {
        onward(nodes[index], &mut |to| nodes.extend(is_crossing(to).then_some(to)))?;
    }
    if mover.query.fields.has(RoutesField::Routes) {
        let kinds = 1 + slides.as_ref().map_or(0, Slides::count);
        let fits = |&cells: &usize| (cells * kinds) as u64 <= limits::ARRAY_STATES;
        let node_count =
            space.node_count().map(|cells| if fits(&cells) { cells * kinds } else { cells });
        found.routes = count(node_count, [mover.starts, &nodes, &ends], &mut onward)?.to_string();
    }
    if mover.query.fields.has(RoutesField::Covered) {
        let on_routes = leading_to(ends, &nodes, &mut onward)?.into_iter();
        let cells = on_routes.filter(|&node| !is_crossing(node)).map(|node| mover.cell(node));
        found.covered = cells.collect::<FxHashSet<_>>().len() as u64;
    }
    Ok(())
}

/// Lists the tight moves out of `node`, which may be a crossing. A route is a sequence of nodes, so
/// two moves to one node are listed once.
fn tight_moves(
    ranking: &mut Ranking,
    slides: Option<&Slides>,
    search: &mut Search,
    node: Node,
    moves: &mut Vec<Move>,
) -> Result<()> {
    let crossing = slides.and_then(|slides| slides.split(node));
    if crossing.is_none() {
        if !ranking.can_leave(search, node) {
            return Ok(());
        }
        let covered =
            if slides.is_some() { Covered::All } else { Covered::BetterOrTied(|_| false) };
        ranking.tight(search, node, covered, moves)?;
        moves.sort_unstable_by_key(|step| step.to);
        moves.dedup_by_key(|step| step.to);
    }
    let Some(slides) = slides else { return Ok(()) };
    for index in (0..moves.len()).rev() {
        if slides.repeats(node, moves[index])? {
            moves.swap_remove(index);
        }
    }
    let (cell, followed) =
        crossing.map_or((node, 0..slides.count()), |(cell, slide)| (cell, slide..slide + 1));
    for slide in followed {
        let equal = slides.follow(ranking, (cell, slide), moves)?;
        moves.extend(equal.map(|equal| Move::new(slides.crossing(equal, slide), Cost::ZERO)));
    }
    Ok(())
}

/// The routes so far to each node that is waiting for more. A count may be long, so its place is used
/// again once it has been passed on.
#[derive(Default)]
struct RouteCounts {
    /// One more than each node's place in `counts`.
    places: NodeMap<u32>,
    counts: Vec<BigUint>,
    free: Vec<u32>,
}

impl RouteCounts {
    fn add(&mut self, node: Node, more: &BigUint) {
        if self.places.get(node) == 0 {
            let place = self.free.pop().unwrap_or_else(|| {
                self.counts.push(BigUint::ZERO);
                self.counts.len() as u32
            });
            self.places.set(node, place);
        }
        self.counts[self.places.get(node) as usize - 1] += more;
    }

    /// Nothing may be added to `node` afterwards.
    fn take(&mut self, node: Node) -> BigUint {
        let place = self.places.get(node);
        self.free.push(place);
        std::mem::take(&mut self.counts[place as usize - 1])
    }
}

/// `nodes` are all that are labelled, of a space that has `node_count`, and the crossings between
/// them. The `ends` are in order.
fn count(
    node_count: Option<usize>,
    [starts, nodes, ends]: [&[Node]; 3],
    onward: Onward,
) -> Result<BigUint> {
    let mut awaited = NodeMap::<u32>::default();
    awaited.reset(node_count)?;
    for &node in nodes {
        onward(node, &mut |to| awaited.set(to, awaited.get(to) + 1))?;
    }
    let mut counts = RouteCounts::default();
    counts.places.reset(node_count)?;
    starts.iter().for_each(|&start| counts.add(start, &1u8.into()));
    let mut ready: std::collections::VecDeque<Node> =
        starts.iter().copied().filter(|&start| awaited.get(start) == 0).collect();
    let mut total = BigUint::ZERO;
    while let Some(node) = ready.pop_front() {
        let count = counts.take(node);
        onward(node, &mut |to| {
            counts.add(to, &count);
            awaited.set(to, awaited.get(to) - 1);
            ready.extend((awaited.get(to) == 0).then_some(to));
        })?;
        if ends.binary_search(&node).is_ok() {
            total += count;
        }
    }
    if ends.iter().any(|&end| awaited.get(end) > 0) {
        let message = "the answer is infinite: a cheapest route can go round a cycle of free moves";
        return Err(Error::new(message).help("give every move and tile a cost above zero"));
    }
    Ok(total)
}

/// The `nodes` from which tight moves lead to one of the `ends`.
fn leading_to(mut ends: Vec<Node>, nodes: &[Node], onward: Onward) -> Result<FxHashSet<Node>> {
    let mut backwards = Vec::new();
    for &node in nodes {
        onward(node, &mut |to| backwards.push((to, node)))?;
        limits::GRAPH_EDGES.check(backwards.len()).map_err(|error| error.context("`covered`"))?;
    }
    backwards.sort_unstable();
    let mut found: FxHashSet<Node> = ends.iter().copied().collect();
    while let Some(node) = ends.pop() {
        let first = backwards.partition_point(|&(to, _)| to < node);
        let sources = backwards[first..].iter().take_while(|&&(to, _)| to == node);
        ends.extend(sources.map(|&(_, from)| from).filter(|&from| found.insert(from)));
    }
    Ok(found)
}
