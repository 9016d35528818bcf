//! `traps`: the states that play can reach, and from which no goal can be reached.

mod answer;
mod unavoidable;

use std::sync::Arc;

use super::keys::{self, Key};
use super::mover::mover_query::{Demands, MoverQuery};
use super::path::PathField;
use super::{Answer, Ask, Family, Fields, MoverQuestion, Query, Question};
use crate::base::{Error, Result};
use crate::space::{NodeMap, Space};
use crate::strategy::{Meter, Search, State, StateGraph};
use answer::{CellStates, TRAPS, TrapsAnswer, TrapsField};
use unavoidable::unavoidable_cells;

#[derive(Clone)]
pub(super) struct TrapsQuestion;

impl Question for TrapsQuestion {
    fn ask(&self) -> &'static Ask {
        &TRAPS
    }

    fn keys(&self) -> Vec<Key> {
        [&keys::to_goals()[..], &keys::HOOKS].concat()
    }

    fn family(&self) -> Family<'_> {
        Family::Mover(self)
    }
}

impl MoverQuestion for TrapsQuestion {
    fn demands(&self, _: &Query) -> Demands {
        Demands { shows_facing: true, ..Demands::default() }
    }

    fn check(&self, mover: &MoverQuery, _: &mut Answer) -> Result<()> {
        let refusal = |what| {
            Error::new(format!("`traps` cannot have {what}")).help(
                "it is about states, whatever it costs to reach them. Keep the time in a variable",
            )
        };
        if mover.query.mover.aims.takes_max {
            return Err(refusal("`combine = \"max\"`").help("leave `combine` out"));
        }
        match mover.states.map(|states| (&states.mover.after_site, &states.mover.before_site)) {
            Some((Some(site), _)) => Err(site.blame(refusal("`after`"))),
            Some((_, Some(site))) => Err(site.blame(refusal("`before`"))),
            Some((None, None)) | None => mover.require_start(),
        }
    }

    fn answer(&self, mover: &mut MoverQuery, answer: &mut Answer) -> Result<()> {
        let (query, graph) = (mover.query, explore(mover)?);
        let is_wanted = |field| query.draws || query.fields.has(field);
        let wins = graph.shortest_ways(&graph.goals)?;
        let traps = Vec::from_iter(graph.states().filter(|&state| !wins.has_way(state)));
        let mut found = TrapsAnswer {
            is_solvable: wins.start.is_some(),
            count: graph.nodes.len(),
            trapped: traps.len(),
            has_grid: query.can_tabulate(TrapsField::Grid, mover.grid.board())?,
            ..TrapsAnswer::default()
        };
        if is_wanted(TrapsField::Way)
            && let Some((way, cost)) = graph.cheapest_way(&traps)?
        {
            mover.check_accuracy(Some(cost))?;
            found.way.cells = way.iter().map(|&state| graph.nodes[state as usize]).collect();
            found.way.describe(
                mover,
                Fields::from_iter(PathField::OF_ROUTE),
                &mut answer.drawing,
            )?;
            found.way_cost = Some(cost);
        }
        if is_wanted(TrapsField::Grid) || query.is_indexed {
            found.by_cell = Arc::new(count_by_cell(mover, &graph, &traps)?);
        }
        if is_wanted(TrapsField::Unavoidable)
            && let Some(start) = wins.start
        {
            let (way, cells) = (Vec::from_iter(wins.way(start)), mover.grid.node_count());
            found.unavoidable = unavoidable_cells(&graph, &way, cells, |node| mover.cell(node))?;
        }
        answer.found = Box::new(found);
        Ok(())
    }
}

fn explore(mover: &mut MoverQuery) -> Result<StateGraph> {
    let (cells, mut meter) = (mover.landable_goals(), Meter::new(mover.budget));
    let (goals, expanders) = (mover.goals_on(&cells), &mut mover.scratch.expanders);
    let mut search = Search::new(mover.space, mover.starts, goals, &mut meter, expanders);
    StateGraph::explore(&mut search, mover.budget)
}

fn count_by_cell(
    mover: &MoverQuery,
    graph: &StateGraph,
    traps: &[State],
) -> Result<NodeMap<CellStates>> {
    let mut by_cell = NodeMap::<CellStates>::default();
    by_cell.reset(mover.grid.node_count())?;
    for cell in graph.nodes.iter().map(|&node| mover.cell(node)) {
        by_cell.set(cell, CellStates { reached: by_cell.get(cell).reached + 1, trapped: 0 });
    }
    for cell in traps.iter().map(|&trap| mover.cell(graph.nodes[trap as usize])) {
        let known = by_cell.get(cell);
        by_cell.set(cell, CellStates { trapped: known.trapped + 1, ..known });
    }
    Ok(by_cell)
}
