//! A question about a mover, set up and ready for the file that answers it.

use std::sync::Arc;

use super::avoidance::Hindrance;
use super::ranking::Ranking;
use crate::ask::{Ask, Query};
use crate::base::budget::Budget;
use crate::base::cost::Cost;
use crate::base::error::Result;
use crate::board::Side;
use crate::geometry::Node;
use crate::rule::Heading;
use crate::space::hooked::{Setting, Workspace};
use crate::space::{Distances, Goals, GridView, Move, NodeMap, Space, StateSpace};
use crate::strategy::{Expanders, Finder, Guarantee, Named, Request, unfit};

/// What some questions need beyond the search that the query's own strategy makes.
pub(crate) struct Scratch {
    strategies: Arc<[Named]>,
    helper: Option<Finder>,
    pub(crate) ranking: Ranking,
    /// For the searches of `ranking`.
    pub(crate) expanders: Expanders,
    /// The cells that the rings round the goals have passed.
    pub(crate) seen: NodeMap<u8>,
}

/// A question about a mover, set up.
pub(crate) struct MoverQuery<'a> {
    /// The piece without its hooks, and with them if it has any.
    pub(crate) grid: &'a GridView<'a>,
    pub(crate) states: Option<&'a StateSpace<'a>>,
    pub(crate) setting: Option<&'a dyn Setting>,
    pub(crate) query: &'a Query,
    pub(crate) side: Side,
    /// The nodes of the starts that can be stood on, in order.
    pub(crate) starts: &'a [Node],
    /// The cells of all the starts, in reading order.
    pub(crate) start_cells: &'a [Node],
    /// All the goals, in reading order.
    pub(crate) goals: &'a [Node],
    /// It is in `grid` already, but for the halts of `toward`.
    pub(crate) hindrance: Hindrance<'a>,
    pub(crate) budget: Budget,
    pub(crate) finder: &'a mut Finder,
    pub(crate) scratch: &'a mut Scratch,
}

impl Scratch {
    pub(crate) fn new(strategies: Arc<[Named]>) -> Self {
        Self {
            strategies,
            helper: None,
            ranking: Ranking::default(),
            expanders: Expanders::default(),
            seen: NodeMap::default(),
        }
    }

    /// `auto`, for side searches that the query's strategy need not fit.
    pub(crate) fn helper(&mut self) -> &mut Finder {
        self.helper.get_or_insert_with(|| Finder::auto(&self.strategies))
    }
}

impl<'a> MoverQuery<'a> {
    /// What is searched.
    #[inline]
    pub(crate) fn space(&self) -> &'a dyn Space {
        self.states.map_or(self.grid, |states| states as &dyn Space)
    }

    #[inline]
    pub(crate) fn cell(&self, node: Node) -> Node {
        self.states.map_or(node, |states| states.cell(node))
    }

    /// Whether a path may end on `cell`.
    #[inline]
    pub(crate) fn may_end(&self, cell: Node) -> bool {
        self.grid.board().may_end(cell) || self.start_cells.binary_search(&cell).is_ok()
    }

    /// The goals on `cells`, where `until` holds.
    #[inline]
    pub(crate) fn goals_on<'b>(&self, cells: &'b [Node]) -> Goals<'b> {
        Goals { nodes: cells, needs_until: self.query.aims.until.is_some() }
    }

    /// A function that appends every move out of a node, for a path that begins there.
    pub(crate) fn move_lister(
        &self,
    ) -> impl FnMut(Node, &mut Budget, &mut Vec<Move>) -> Result<()> + use<'a> {
        let (grid, mut hooked) =
            (self.grid, self.states.map(|states| (states, Workspace::new(&states.mover))));
        move |node, budget, moves| match &mut hooked {
            Some((states, workspace)) => {
                states.each_step(workspace, (node, Cost::ZERO), budget, |step| {
                    moves.push(step.into())
                })
            }
            None => grid.all_moves(node, Heading::Forward, budget, moves),
        }
    }

    /// Replaces `reached`, a cost for each node, with the least cost of each cell.
    pub(crate) fn keep_least_by_cell(&self, reached: &mut Distances) -> Result<()> {
        let Some(states) = self.states.filter(|states| !states.is_stateless()) else {
            return Ok(());
        };
        let mut by_cell = Distances::default();
        by_cell.reset_for(self.grid.node_count(), None)?;
        reached.each(|node, cost| {
            let cell = states.cell(node);
            by_cell.set(cell, by_cell.get(cell).map_or(cost, |known| known.min(cost)));
        });
        *reached = by_cell;
        Ok(())
    }

    /// Leaves out of `reached` the cells that a path may only cross.
    pub(crate) fn keep_ends(&self, reached: &mut Distances) {
        if self.grid.board().palette.restricts_ends {
            reached.retain(|cell| self.may_end(cell));
        }
    }

    #[inline]
    pub(crate) fn request<'b>(&self, goals: Goals<'b>) -> Request<'b>
    where
        'a: 'b,
    {
        Request { weight: self.query.weight, ..Request::new(self.starts, goals, self.budget) }
    }

    /// Refuses a strategy that is not optimal, for a question that builds on the least cost.
    pub(crate) fn require_optimal(&self, guarantee: Guarantee) -> Result<()> {
        let need = match self.query.ask {
            _ if guarantee == Guarantee::Optimal => return Ok(()),
            Ask::Routes => "counting the cheapest routes needs an optimal strategy",
            Ask::Path if self.query.first_tie => "`ties` needs an optimal strategy",
            _ => return Ok(()),
        };
        Err(unfit(self.finder.choice.name(), need))
    }

    /// Refuses a strategy that does not fit, without searching.
    pub(crate) fn check_fit(&mut self) -> Result<()> {
        if !self.query.ask.searches() || self.finder.choice.is_auto {
            return Ok(());
        }
        // With no start or no goal, any one cell shows what kind of search it would have been.
        let starts = if self.starts.is_empty() { &[Node(0)] } else { self.starts };
        let lacks_goal = self.goals.is_empty() && self.query.ask.has_goals();
        let goals = if lacks_goal { &[Node(0)] } else { self.goals };
        let request = Request { starts, ..self.request(self.goals_on(goals)) };
        let guarantee = self.finder.check(self.space(), &request)?;
        self.require_optimal(guarantee)
    }
}
