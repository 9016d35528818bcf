//! One search, as a strategy sees it: the space, the ends, and the meter.

use std::cell::OnceCell;
use std::sync::Arc;

use super::Meter;
use super::core::{
    AnyExpander, CheapestTo, Collector, Expander, ExpanderPair, Expanders, Label, LabelStore,
    Labels, Order, Relaxation, Rules, Visitor, check_counted, with_labels,
};
use super::own_estimate::OwnEstimate;
use crate::base::{Budget, Cost, Error, Result, debug_as};
use crate::geometry::Node;
use crate::rule::{Guide, Heading, PricedRay};
use crate::space::{GoalEstimate, Goals, GridView, Move, MoverSpace, Space};

/// Gives the nodes of a path, for a strategy that takes longer over that than over its search.
pub(crate) type LaterPath = Arc<dyn Fn() -> Vec<Node> + Send + Sync>;

/// One search: where it starts and ends, and the way to its space's moves.
pub struct Search<'a> {
    pub(crate) space: &'a dyn Space,
    pub(crate) grid: Option<&'a GridView<'a>>,
    pub(crate) starts: &'a [Node],
    pub(crate) goals: Goals<'a>,
    /// The goals as nodes. In a space with state there are none, unless the strategy needs a list.
    pub(super) goal_nodes: Goals<'a>,
    pub(crate) within: Cost,
    pub(crate) wants_path: bool,
    pub(super) own: Option<&'a OwnEstimate<'a>>,
    /// Where to leave a way to work the path out, if that will do in place of the path.
    pub(super) later: Option<&'a mut Option<LaterPath>>,
    pub(crate) meter: &'a mut Meter,
    node_count: Option<usize>,
    is_timed: bool,
    /// These are lent when first needed, since a strategy with tables of its own needs none.
    unlent: Option<&'a mut Expanders>,
    expanders: Option<ExpanderPair<'a>>,
    estimate: OnceCell<GoalEstimate>,
}

debug_as!(Search<'_>, "Search", |search| starts: search.starts, goals: search.goals());

impl<'a> Search<'a> {
    /// `starts` must be sorted, without repeats.
    #[inline]
    pub(crate) fn new(
        space: &'a dyn Space,
        starts: &'a [Node],
        goals: Goals<'a>,
        meter: &'a mut Meter,
        expanders: &'a mut Expanders,
    ) -> Self {
        Self {
            space,
            grid: space.grid(),
            starts,
            goals,
            goal_nodes: if goals_are_nodes(space, goals) { goals } else { Goals::default() },
            within: Cost::MAX,
            wants_path: false,
            own: None,
            later: None,
            meter,
            node_count: space.node_count(),
            is_timed: space.mover().is_some_and(MoverSpace::is_timed),
            unlent: Some(expanders),
            expanders: None,
            estimate: OnceCell::new(),
        }
    }

    /// The space being searched.
    pub fn space(&self) -> &'a dyn Space {
        self.space
    }

    /// The nodes where a path may begin. There is at least one.
    pub fn starts(&self) -> &'a [Node] {
        self.starts
    }

    /// The nodes where a path may end. A flood has none.
    pub fn goals(&self) -> &'a [Node] {
        self.goal_nodes.nodes
    }

    /// Whether a path may end at `node`.
    #[inline]
    pub fn is_goal(&self, node: Node) -> bool {
        self.goal_nodes.contains(node)
    }

    /// [`Self::is_goal`], which needs no list.
    pub(crate) fn test_goal(&mut self, node: Node) -> Result<bool> {
        let goals = self.goals;
        self.expander(Heading::Forward)?.0.is_goal(node, goals)
    }

    /// The greatest cost that a flood should reach.
    pub fn within(&self) -> Cost {
        self.within
    }

    /// Whether the path itself is wanted, and not only its cost.
    pub fn wants_path(&self) -> bool {
        self.wants_path
    }

    /// Replaces `moves` with the moves out of `node`. Going through here is what counts the
    /// expansion, applies the query's `limit` and feeds the replay of `wazir compare`.
    ///
    /// # Errors
    /// If the search has passed its limit, or the space fails.
    #[inline]
    pub fn expand(&mut self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        moves.clear();
        check_counted(self.node_count, [node])?;
        if self.is_timed {
            return Err(Error::new(
                "these moves depend on the cost so far, which `Search::expand` is not told",
            )
            .help("a strategy that `supports_timing` must use `Search::relax`"));
        }
        // Only an observer knows the cost, and only it has a use for one.
        let cost = self.meter.observer.as_ref().map_or(Cost::ZERO, |observer| observer.cost(node));
        let (expander, meter) = self.expander(Heading::Forward)?;
        meter.expand(|| (node, cost))?;
        expander.expand(Label::new(node, Cost::ZERO), &mut meter.budget, &mut Collector(moves))?;
        if let Some(observer) = &mut meter.observer {
            let improved = observer.relax(cost, moves);
            meter.generate(improved);
        }
        self.meter.budget.spend(moves.len() as u64)
    }

    /// Forgets what `labels` held, labels the starts, and replaces `improved` with their labels.
    ///
    /// # Errors
    /// If there is no memory for the labels.
    pub fn begin(&mut self, labels: &mut Labels, improved: &mut Vec<Label>) -> Result<()> {
        improved.clear();
        improved.extend(self.starts.iter().map(|&start| Label::new(start, Cost::ZERO)));
        self.begin_at(self.starts, labels, true)
    }

    /// Expands the node of `from`, relabels each node that a move reaches more cheaply than before,
    /// and replaces `improved` with the new labels. Like [`Self::expand`], it counts the work.
    ///
    /// It is the faster of the two, since it leaves out moves that relaxing other labels makes
    /// needless. So a search must be ready to relax any label that is still the best of its node.
    ///
    /// # Errors
    /// As for [`Self::expand`]; or if `from` is not the best label of its node in this search.
    #[inline]
    pub fn relax(
        &mut self,
        labels: &mut Labels,
        from: Label,
        improved: &mut Vec<Label>,
    ) -> Result<()> {
        if !labels.are_for(self.node_count) {
            return Err(not_best());
        }
        improved.clear();
        self.relax_heading(labels, from, Heading::Forward, improved)
    }

    /// The cost of the path by which `labels` reach `goal`, if they do. Its nodes are appended to
    /// `path` if it [is wanted](Self::wants_path).
    ///
    /// # Errors
    /// If the space fails.
    pub fn path_to(
        &mut self,
        labels: &Labels,
        goal: Node,
        path: &mut Vec<Node>,
    ) -> Result<Option<Cost>> {
        let start = path.len();
        labels.path_to(goal, path);
        if path.len() == start {
            return Ok(labels.cost(goal));
        }
        // An inexact search may end before an improvement has been passed on to the goal, so the
        // path can be cheaper than the label.
        self.price(&path[start..]).map(Some)
    }

    /// The cost of `path`, by the cheapest move at each step.
    pub(super) fn price(&mut self, path: &[Node]) -> Result<Cost> {
        let is_leap = |priced: &PricedRay| priced.ray.is_leap();
        let slider = self.grid.filter(|grid| !grid.pattern.quiet_rays.iter().all(is_leap));
        let (expander, _) = self.expander(Heading::Forward)?;
        let (mut total, mut moves) = (Cost::ZERO, Vec::new());
        for pair in path.windows(2) {
            let mut cheapest = CheapestTo { to: pair[1], cost: Cost(u64::MAX) };
            if let Some(grid) = slider {
                grid.moves_between([pair[0], pair[1]], &mut moves)?;
                moves.iter().for_each(|&step| _ = cheapest.offer(step, || 0));
            } else {
                let from = Label::new(pair[0], total);
                expander.expand(from, &mut { Budget::ENDLESS }, &mut cheapest)?;
            }
            total = total.plus(cheapest.cost)?;
        }
        Ok(total)
    }

    /// [`Self::begin`] at any `ends`.
    pub(super) fn begin_at(
        &mut self,
        ends: &[Node],
        labels: &mut Labels,
        reopens: bool,
    ) -> Result<()> {
        check_counted(self.node_count, ends.iter().copied())?;
        self.lend_expanders(reopens)?;
        self.expanders.as_mut().map_or(Ok(()), ExpanderPair::restart)?;
        labels.reset(self.space, self.goals.is_empty(), self.wants_path)?;
        with_labels!(labels, |store| ends.iter().for_each(|&end| store.set(end, Cost::ZERO, end)));
        Ok(())
    }

    /// Appends to `improved` the labels that the moves out of `from`, or into it, improve.
    pub(super) fn relax_heading(
        &mut self,
        labels: &mut Labels,
        from: Label,
        heading: Heading,
        improved: &mut Vec<Label>,
    ) -> Result<()> {
        let rules = self.rules();
        let (expander, meter) = self.expander(heading)?;
        let known = improved.len();
        meter.heading = heading;
        meter.expand(|| (from.node, from.cost))?;
        with_labels!(labels, |store| {
            if !store.holds(from) {
                return Err(not_best());
            }
            let mut relaxation =
                Relaxation { labels: &mut store, from, rules, closed: None, improved };
            expander.expand(from, &mut meter.budget, &mut relaxation)
        })?;
        meter.generate((improved.len() - known) as u64);
        Ok(())
    }

    /// Expands `node`, reached at `cost`, for a visitor that keeps no [`Labels`].
    #[inline]
    pub(crate) fn offer_moves(
        &mut self,
        node: Node,
        cost: Cost,
        visitor: &mut impl Visitor,
    ) -> Result<()> {
        let (expander, meter) = self.expander(Heading::Forward)?;
        meter.expand(|| (node, cost))?;
        expander.expand(Label::new(node, cost), &mut meter.budget, visitor)
    }

    /// Lets `order` be wrong by less than `slack`, which is quicker. An observed search keeps the
    /// exact order, so that what is counted and replayed is the algorithm of the textbook.
    #[inline]
    pub(super) fn round_keys(&self, order: &mut impl Order, slack: Cost) {
        if self.meter.observer.is_none() {
            order.round_keys(slack);
        }
    }

    /// With no bound, a sum that is too large must be reported and not dropped.
    #[inline]
    pub(super) fn rules(&self) -> Rules {
        let within = if self.within == Cost::MAX { Cost(u64::MAX) } else { self.within };
        Rules { within, first_stands: false }
    }

    #[inline(always)]
    pub(super) fn expander(
        &mut self,
        heading: Heading,
    ) -> Result<(&mut AnyExpander<'a>, &mut Meter)> {
        if self.expanders.is_none() {
            self.lend_expanders(true)?;
        }
        let expanders =
            self.expanders.as_mut().ok_or_else(|| Error::new("the search has failed"))?;
        Ok((expanders.heading(heading), self.meter))
    }

    #[inline(never)]
    fn lend_expanders(&mut self, reopens: bool) -> Result<()> {
        if let Some(expanders) = self.unlent.take() {
            self.expanders = Some(expanders.lend(self.space, self.goals, reopens)?);
        }
        Ok(())
    }

    /// A cost that no path from `node` to a goal is cheaper than.
    #[inline]
    pub fn estimate(&self, node: Node) -> Cost {
        let estimate = self.estimate.get_or_init(|| {
            GoalEstimate::new(self.space, self.goals, (Guide::Derived, Heading::Forward))
        });
        estimate.of(node, self.space, self.goals)
    }
}

/// Whether the list of `goals` is of nodes, and not of cells that still need a state.
#[inline]
pub(super) fn goals_are_nodes(space: &dyn Space, goals: Goals) -> bool {
    goals.is_empty()
        || !goals.needs_until && space.mover().is_none_or(|mover| mover.states_per_cell() == 1)
}

#[cold]
fn not_best() -> Error {
    Error::new("a strategy relaxed a label that is not the best of its node")
        .help("start with `Search::begin`, and pass over a label unless `Labels::is_best`")
}
