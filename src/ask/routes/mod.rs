//! `routes`: how many paths are cheapest.

mod answer;

use super::keys::{self, Key};
use super::mover::mover_query::{Demands, MoverQuery, Ties};
use super::mover::ranking::{Covered, Ranking};
use super::mover::route_count::{Onward, count_routes, refuse_inexact};
use super::mover::slides::Slides;
use super::{Answer, Ask, Family, MoverQuestion, Query, Question};
use crate::base::{Cost, Lists, Result, interrupt, limits};
use crate::geometry::Node;
use crate::space::{Goals, Move, NodeMap, Space};
use crate::strategy::{Meter, Search};
use answer::{ROUTES, RoutesAnswer, RoutesField};

#[derive(Clone)]
pub(super) struct RoutesQuestion;

impl Question for RoutesQuestion {
    fn ask(&self) -> &'static Ask {
        &ROUTES
    }

    fn keys(&self) -> Vec<Key> {
        [&keys::to_goals()[..], &keys::HOOKS, &[keys::ESTIMATE]].concat()
    }

    fn family(&self) -> Family<'_> {
        Family::Mover(self)
    }
}

impl MoverQuestion for RoutesQuestion {
    fn demands(&self, query: &Query) -> Demands {
        let shows_facing = query.fields.has(RoutesField::Routes);
        Demands { ties: Ties::Counted, shows_facing, ..Demands::default() }
    }

    fn check(&self, MoverQuery { grid, .. }: &MoverQuery, _: &mut Answer) -> Result<()> {
        refuse_inexact(grid.scale(), grid.equal_cost())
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
    if slides.is_some() {
        // The crossings are nodes too. Each is reached from just one cell, and so is added once.
        for index in 0..nodes.len() {
            onward(nodes[index], &mut |to| nodes.extend(is_crossing(to).then_some(to)))?;
        }
    }
    if mover.query.fields.has(RoutesField::Routes) {
        let kinds = 1 + slides.as_ref().map_or(0, Slides::count);
        let fits = |&cells: &usize| (cells * kinds) as u64 <= limits::ARRAY_STATES;
        let node_count =
            space.node_count().map(|cells| if fits(&cells) { cells * kinds } else { cells });
        found.routes =
            count_routes(node_count, [mover.starts, &nodes, &ends], &mut onward)?.to_string();
    }
    if mover.query.fields.has(RoutesField::Covered) {
        let on_routes = leading_to(&ends, &nodes, space.node_count(), &mut onward)?.into_iter();
        let mut cells = Vec::from_iter(
            on_routes.filter(|&node| !is_crossing(node)).map(|node| mover.cell(node)),
        );
        if mover.stateful().is_some() {
            cells.sort_unstable();
            cells.dedup();
        }
        found.covered = cells.len() as u64;
    }
    Ok(())
}

/// Lists the tight moves out of `node`, which may be a crossing. Two moves to one node are listed once.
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
        let covered = if slides.is_some() { Covered::All } else { Covered::Better };
        ranking.distinct_tight(search, node, covered, moves)?;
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

/// The `nodes` from which tight moves lead to one of the `ends`, each once. The space has `count` nodes.
fn leading_to(
    ends: &[Node],
    nodes: &[Node],
    count: Option<usize>,
    onward: Onward,
) -> Result<Vec<Node>> {
    let (mut places, mut forwards, mut row) =
        (NodeMap::<u32>::default(), Lists::default(), Vec::new());
    places.reset(count)?;
    (1..).zip(nodes).for_each(|(place, &node)| places.set(node, place));
    let place_of = |node| places.get(node).checked_sub(1);
    for &node in nodes {
        onward(node, &mut |to| row.extend(place_of(to)))?;
        forwards.push(row.drain(..));
        limits::GRAPH_EDGES.check(forwards.total()).map_err(|error| error.context("`covered`"))?;
    }
    let sources = ends.iter().filter_map(|&end| place_of(end));
    let (found, _) = forwards.inverse(nodes.len()).breadth_first(sources);
    Ok(found.into_iter().map(|place| nodes[place as usize]).collect())
}
