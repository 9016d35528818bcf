//! A question about a mover, set up and ready for the file that answers it.

use std::borrow::Cow;
use std::sync::Arc;

use super::accuracy;
use super::avoidance::Avoided;
use super::ranking::Ranking;
use crate::ask::{Ask, Query, Status};
use crate::base::{Budget, Cause, Cost, Error, Price, Result};
use crate::board::{Side, Sight};
use crate::geometry::Node;
use crate::rule::Guide;
use crate::space::hooked::Setting;
use crate::space::{Distances, Goals, GridView, MoverSpace, NodeMap, Space, StateSpace};
use crate::strategy::{
    Expanders, Finder, Guarantee, Named, Notice, OVERLOOKS_STATE, OwnEstimate, Request, unfit,
    work_of,
};

/// What a question needs of the way in which its mover is set up.
#[derive(Clone, Copy, Default)]
pub(crate) struct Demands {
    pub(crate) ties: Ties,
    /// Whether the answer tells facings apart, even those that the hooks do not.
    pub(crate) shows_facing: bool,
    /// Whether all that is asked is if a goal can be reached.
    pub(crate) is_reach_enough: bool,
    /// A goal that costs more counts as out of reach.
    pub(crate) within: Option<Price>,
}

/// What a question makes of paths that are equally cheap.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Ties {
    #[default]
    Ignored,
    Broken,
    Counted,
}

impl Ties {
    /// What the user wrote that depends on them.
    pub(super) fn name(self) -> Option<&'static str> {
        match self {
            Self::Ignored => None,
            Self::Broken => Some("`ties`"),
            Self::Counted => Some("`routes`"),
        }
    }
}

/// What some questions need beyond the search that the query's own strategy makes.
pub(crate) struct Scratch {
    strategies: Arc<[Named]>,
    helper: Option<Finder>,
    pub(crate) ranking: Ranking,
    /// The searches of `ranking` use these.
    pub(crate) expanders: Expanders,
    /// The cells that the rings round the goals have passed.
    pub(crate) seen: NodeMap<u8>,
}

/// A question about a mover, set up.
pub(crate) struct MoverQuery<'a> {
    /// What is searched.
    pub(crate) space: &'a dyn MoverSpace,
    /// The piece without its hooks, and with them if it has any.
    pub(crate) grid: &'a GridView<'a>,
    pub(crate) states: Option<&'a StateSpace<'a>>,
    pub(crate) setting: Option<&'a dyn Setting>,
    pub(crate) query: &'a Query,
    pub(crate) ties: Ties,
    pub(crate) side: Side,
    /// The nodes of the starts that can be stood on, in order.
    pub(crate) starts: &'a [Node],
    /// The cells of all the starts, in reading order.
    pub(crate) start_cells: &'a [Node],
    /// All the goals, in reading order.
    pub(crate) goals: &'a [Node],
    /// It is in `grid` already, but for the halts of `toward`.
    pub(crate) avoided: Avoided<'a>,
    pub(crate) budget: Budget,
    pub(crate) within: Cost,
    pub(crate) own: Option<&'a OwnEstimate<'a>>,
    pub(crate) finder: &'a mut Finder,
    pub(crate) scratch: &'a mut Scratch,
}

impl Scratch {
    pub(crate) fn new(strategies: Arc<[Named]>) -> Self {
        let (ranking, expanders, seen) = Default::default();
        Self { strategies, helper: None, ranking, expanders, seen }
    }

    /// `auto`, for side searches that the query's strategy need not fit.
    pub(crate) fn helper(&mut self) -> &mut Finder {
        self.helper.get_or_insert_with(|| Finder::auto(&self.strategies))
    }
}

impl<'a> MoverQuery<'a> {
    #[inline]
    pub(crate) fn cell(&self, node: Node) -> Node {
        self.space.cell(node)
    }

    /// The mover's space, if it has variables or a facing.
    #[inline]
    pub(crate) fn stateful(&self) -> Option<&'a StateSpace<'a>> {
        self.states.filter(|states| states.mover.state_site.is_some())
    }

    /// Whether a path may end on `cell`.
    #[inline]
    pub(crate) fn may_end(&self, cell: Node) -> bool {
        self.grid.board().may_end(cell) || self.start_cells.binary_search(&cell).is_ok()
    }

    /// The goals on `cells`, where `until` holds.
    #[inline]
    pub(crate) fn goals_on<'b>(&self, cells: &'b [Node]) -> Goals<'b> {
        Goals { nodes: cells, needs_until: self.query.mover.aims.until.is_some() }
    }

    /// The goals on which a path can end.
    #[inline]
    pub(crate) fn landable_goals(&self) -> Cow<'a, [Node]> {
        let can_land = |goal: &Node| self.grid.can_land(*goal) && self.may_end(*goal);
        if self.goals.iter().all(can_land) {
            return Cow::Borrowed(self.goals);
        }
        self.goals.iter().copied().filter(can_land).collect()
    }

    /// Searches for the cheapest path to `goals`. Its nodes replace `path` if they are wanted, and
    /// cannot wait.
    #[inline]
    pub(crate) fn find_path(
        &mut self,
        goals: Goals,
        wants_path: bool,
        can_wait: bool,
        path: &mut Vec<Node>,
    ) -> Result<(Status, Option<Cost>)> {
        if self.starts.is_empty() || goals.is_empty() {
            path.clear();
            return self.check_fit().map(|()| (Status::Blocked, None));
        }
        let (grid, space, notice) = (self.grid, self.space, self.query.notice);
        let own_work = || {
            let (&[start], &[goal]) = (self.starts, goals.nodes) else { return 0.0 };
            let steps = grid.shape().distance(grid.cell(space.cell(start)), grid.cell(goal));
            work_of(grid.shape(), steps as f64)
        };
        let expected = self.finder.forecast.expect(grid, notice, own_work);
        let request = Request { wants_path, can_wait, expected, ..self.request(goals) };
        let cost = self.finder.path(space, &request, path)?;
        self.require_optimal(self.finder.choice.guarantee)?;
        if !matches!(notice, Notice::Exactly(_)) {
            // A path whose cells are not known is taken to cost about its steps.
            let steps = match (cost, path.len()) {
                (None, _) => f64::INFINITY,
                (Some(cost), 0) => grid.scale().real(cost),
                (Some(_), cells) => (cells - 1) as f64,
            };
            self.finder.forecast.note(work_of(grid.shape(), steps));
        }
        Ok((if cost.is_some() { Status::Found } else { Status::Unreachable }, cost))
    }

    /// A warning, if the strategy's estimate is a distance between cells though the goal is a state.
    #[inline]
    pub(super) fn overlooked_state(&mut self) -> Option<Error> {
        let has_state_to_reach = self.stateful().is_some() && self.query.mover.aims.until.is_some();
        if !has_state_to_reach || !self.finder.guide().is_some_and(Guide::is_distance) {
            return None;
        }
        self.finder.audit.iter_mut().for_each(|audit| audit.overlooks_state = true);
        Some(Error::new(format!("this estimate {OVERLOOKS_STATE}")).help(
            "write the puzzle with `movers`, or give the query an `estimate` and use `estimate=own`",
        ))
    }

    /// Refuses a sum of costs that rounding may have spoilt.
    #[inline]
    pub(crate) fn check_accuracy(&self, cost: Option<Cost>) -> Result<()> {
        accuracy::check_cost(self.grid, cost)
    }

    /// Refuses a question with no start to stand on, if it has no status that could say so.
    pub(crate) fn require_start(&self) -> Result<()> {
        let is_open = |&start: &Node| self.grid.board().sight(start) == Sight::Open;
        if !self.query.mover.needs_start || self.start_cells.iter().any(is_open) {
            return Ok(());
        }
        Err(match self.start_cells.first() {
            _ if self.query.mover.toward => {
                Error::new("`toward` has no cell that the mover could end on")
                    .help("give it an open cell")
            }
            Some(&start) => self.unheld_start(start),
            None => missing_end(self.query.ask, true),
        })
    }

    /// Says why the mover has no move from `start`, where it cannot stand.
    #[cold]
    pub(crate) fn unheld_start(&self, start: Node) -> Error {
        let (reason, help) = match self.grid.common.sight(start) {
            Sight::Piece => (
                "another piece holds it",
                "leave `piece` and `side` out, to move the piece that stands there",
            ),
            _ => ("the mover cannot stand there", "start on an open cell"),
        };
        let start = self.grid.shape().label(start);
        Error::new(format!("there are no moves from {start}, since {reason}")).help(help)
    }

    /// Replaces `reached`, a cost for each node, with the least cost of each cell.
    pub(crate) fn keep_least_by_cell(&self, reached: &mut Distances) -> Result<()> {
        if self.space.states_per_cell() == 1 {
            return Ok(());
        }
        let mut by_cell = Distances::default();
        by_cell.reset_for(self.grid.node_count(), None)?;
        reached.each(|node, cost| {
            let cell = self.cell(node);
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
        let (weight, within, own) = (self.query.weight, self.within, self.own);
        Request { weight, within, own, ..Request::new(self.starts, goals, self.budget) }
    }

    /// Refuses a strategy that is not optimal, for a question that builds on the least cost.
    pub(crate) fn require_optimal(&self, guarantee: Guarantee) -> Result<()> {
        let need = match self.ties {
            _ if guarantee == Guarantee::Optimal => return Ok(()),
            Ties::Ignored if self.within == Cost::MAX => return Ok(()),
            Ties::Ignored => "`within` needs an optimal strategy",
            Ties::Broken => "`ties` needs an optimal strategy",
            Ties::Counted => "counting the cheapest routes needs an optimal strategy",
        };
        Err(unfit(self.finder.choice.name(), need))
    }

    /// Refuses a strategy that does not fit, without searching.
    pub(crate) fn check_fit(&mut self) -> Result<()> {
        if !self.query.ask.searches || self.query.ask.is_solved() || self.finder.choice.is_auto {
            return Ok(());
        }
        // With no start or no goal, any one cell shows what kind of search it would have been.
        let starts = if self.starts.is_empty() { &[Node(0)] } else { self.starts };
        let lacks_goal = self.goals.is_empty() && self.query.ask.has_goals();
        let goals = if lacks_goal { &[Node(0)] } else { self.goals };
        let request = Request { starts, ..self.request(self.goals_on(goals)) };
        let guarantee = self.finder.check(self.space, &request)?;
        self.require_optimal(guarantee)
    }
}

#[cold]
pub(super) fn missing_end(ask: &Ask, is_start: bool) -> Error {
    let end = if is_start { "start" } else { "goal" };
    Error::new(format!("this `{}` query has no {end}", ask.name)).because(Cause::NoEnd(is_start))
}
