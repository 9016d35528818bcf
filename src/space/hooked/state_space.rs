//! The space of a mover with hooks. A node is a cell and a state.

use std::cell::RefCell;
use std::sync::Arc;

use super::listed_rule::RuleShape;
use crate::base::{Budget, Cost, Result, interrupt, limits};
use crate::board::Sight;
use crate::formula::Sieve;
use crate::geometry::{Node, Offset};
use crate::rule::{Estimate, Heading};
use crate::space::hooked::{HookedMove, HookedMover, Origin, Sink, Tracer, Workspace};
use crate::space::{EntersPortal, GridView, MayWant, Move};
use crate::text::Value;

/// A piece on a board, under conditions. Strategies that read the board itself do not fit it.
pub(crate) struct StateSpace<'a> {
    /// The same piece without its hooks.
    pub(crate) plain: &'a GridView<'a>,
    pub(crate) mover: HookedMover<'a>,
    /// The bound on paths that take no portal.
    pub(crate) estimate: Estimate,
    /// Whether all that is asked is if a goal can be reached, and a state can dominate another.
    /// It then does so whatever its cost, so the path found need not be the cheapest.
    pub(crate) ignores_cost: bool,
    /// How many nodes differ in more than the variable by which a state can dominate another. That
    /// variable is the highest digit of a node.
    pub(crate) groups: u64,
}

/// A sink that lists the quiet moves.
struct QuietMoves<'a, F> {
    plain: &'a GridView<'a>,
    is_halted: bool,
    take: F,
}

impl<F: FnMut(HookedMove)> Sink for QuietMoves<'_, F> {
    fn can_end(&self, cell: Node, sight: Sight) -> bool {
        sight == Sight::Open && !self.plain.is_banned(cell) && !self.is_halted
    }

    fn take(&mut self, step: HookedMove) -> Result<()> {
        (self.take)(step);
        Ok(())
    }
}

struct WantedMoves<'a, S> {
    all: S,
    is_wanted: &'a dyn Fn(Node) -> bool,
}

impl<S: Sink> Sink for WantedMoves<'_, S> {
    fn can_end(&self, cell: Node, sight: Sight) -> bool {
        self.all.can_end(cell, sight) && (self.is_wanted)(cell)
    }

    fn take(&mut self, step: HookedMove) -> Result<()> {
        self.all.take(step)
    }
}

impl From<HookedMove> for Move {
    #[inline]
    fn from(HookedMove { to, cost, listed, .. }: HookedMove) -> Self {
        Self { to, cost, listed }
    }
}

impl<'a> StateSpace<'a> {
    pub(crate) fn new(plain: &'a GridView<'a>, mover: HookedMover<'a>, needs_cost: bool) -> Self {
        let estimate = mover.estimate();
        let ignores_cost = !needs_cost && mover.dominance.is_some() && mover.before_site.is_none();
        let values = mover.dominance.map_or(1, |dominance| dominance.values);
        let groups = mover.packing.cells * (mover.packing.states / values);
        Self { plain, mover, estimate, ignores_cost, groups }
    }

    #[inline(always)]
    pub(crate) fn cell(&self, node: Node) -> Node {
        self.mover.packing.layout.split(node).1
    }

    #[inline(always)]
    pub(crate) fn origin(&self, node: Node, cost: Cost) -> Origin {
        let (state, cell) = self.mover.packing.layout.split(node);
        Origin { state, cell, cost }
    }

    /// Whether the estimate is likely to save more than it costs. It knows nothing of waits.
    pub(crate) fn is_estimate_useful(&self) -> bool {
        self.estimate.is_informed() && self.mover.after_site.is_none()
    }

    /// Whether a node is just a cell.
    pub(crate) fn is_stateless(&self) -> bool {
        self.mover.packing.states == 1
    }

    /// How far the variable that can make a state dominate another is from its best.
    #[inline]
    pub(crate) fn shortfall(&self, node: Node) -> u64 {
        let Some(dominance) = self.mover.dominance else { return 0 };
        dominance.size_of(dominance.lack(node.0 / self.groups))
    }

    /// How many nodes there are, if they are kept in arrays.
    pub(crate) fn array_len(&self) -> Option<usize> {
        let packing = &self.mover.packing;
        let nodes = packing.cells * packing.states;
        let fits = self.is_stateless() || nodes <= limits::ARRAY_STATES;
        (fits && self.plain.board().dense().is_some()).then_some(nodes as usize)
    }

    /// The budget of a query that sets no `limit`.
    pub(crate) fn standard_budget(&self) -> Budget {
        Budget::of(None, self.array_len().is_some())
    }

    /// Calls `take` with every move out of `node`, for a path that has cost so much.
    pub(crate) fn each_step(
        &self,
        workspace: &mut Workspace,
        (node, cost): (Node, Cost),
        budget: &mut Budget,
        take: impl FnMut(HookedMove),
    ) -> Result<()> {
        let mut tracer = Tracer::new(&self.mover, workspace, self.origin(node, cost));
        let is_halted = self.plain.is_halted(self.cell(node));
        tracer.each_move(false, budget, &mut QuietMoves { plain: self.plain, is_halted, take })
    }

    /// The cells that a move from `node` might land on, in order. No hook of a landing is asked.
    pub(crate) fn landings(&self, workspace: &mut Workspace, node: Node) -> Result<Vec<Node>> {
        let cells = RefCell::new(Vec::new());
        let note = |cell| {
            cells.borrow_mut().push(cell);
            false
        };
        self.each_step_to(workspace, node, &note, |_| {})?;
        let mut cells = cells.into_inner();
        limits::tidy(&mut cells).map(|()| cells)
    }

    /// Calls `take` with every move out of `node` that lands on a cell which `is_wanted`.
    pub(crate) fn each_step_to(
        &self,
        workspace: &mut Workspace,
        node: Node,
        is_wanted: &dyn Fn(Node) -> bool,
        take: impl FnMut(HookedMove),
    ) -> Result<()> {
        let mut tracer = Tracer::new(&self.mover, workspace, self.origin(node, Cost::ZERO));
        let is_halted = self.plain.is_halted(self.cell(node));
        let all = QuietMoves { plain: self.plain, is_halted, take };
        tracer.each_move(false, &mut self.standard_budget(), &mut WantedMoves { all, is_wanted })
    }

    /// [`Self::each_step`] without the jumps between portals, for a path that begins at `node`.
    pub(crate) fn each_walk(
        &self,
        workspace: &mut Workspace,
        node: Node,
        budget: &mut Budget,
        take: impl FnMut(HookedMove),
    ) -> Result<()> {
        let mut tracer = Tracer::new(&self.mover, workspace, self.origin(node, Cost::ZERO));
        let is_halted = self.plain.is_halted(self.cell(node));
        tracer.each_walk(budget, &mut QuietMoves { plain: self.plain, is_halted, take })
    }

    /// Whether the piece can leap `by` from `cell`, in a space that is stateless.
    pub(crate) fn has_leap(
        &self,
        workspace: &mut Workspace,
        cell: Node,
        by: Offset,
    ) -> Result<bool> {
        let (plain, mut is_found) = (self.plain, false);
        let mut tracer =
            Tracer::new(&self.mover, workspace, Origin { state: 0, cell, cost: Cost::ZERO });
        let sink =
            &mut QuietMoves { plain, is_halted: plain.is_halted(cell), take: |_| is_found = true };
        let rays = plain.pattern.quiet_rays.iter().enumerate();
        for (index, _) in rays.filter(|(_, priced)| priced.ray.by == by) {
            tracer.short_move(index, plain.cell(cell), sink)?;
        }
        Ok(is_found)
    }

    /// Appends the moves into `node` but for jumps, in a space that is stateless and whose hooks only
    /// forbid. It may leave out those whose starts fail `may_want`.
    pub(crate) fn walks_into(
        &self,
        workspace: &mut Workspace,
        node: Node,
        may_want: MayWant,
        moves: &mut Vec<Move>,
    ) -> Result<()> {
        if self.mover.has_long_walks() {
            return self.long_walks_into(workspace, node, moves);
        }
        let (plain, shape, end) = (self.plain, self.plain.shape(), self.plain.cell(node));
        let is_plain =
            plain.can_land(node) && plain.halts.is_none() && plain.board().fences.is_none();
        for (index, each) in self.mover.moves.iter().enumerate() {
            let start = match each.rule.shape {
                RuleShape::Ray(ray) => shape.step(end, -ray.by),
                RuleShape::Stay(_) => Some(end),
                RuleShape::Varying(_) | RuleShape::WalkedRule(_) | RuleShape::Jump => None,
            };
            let (Some(start), Some(least)) = (start, self.mover.least_added(each)) else {
                continue;
            };
            let source = shape.node(start);
            if !may_want(source, least) || !plain.can_land(source) {
                continue;
            }
            let from = Origin { state: 0, cell: source, cost: Cost::ZERO };
            let mut tracer = Tracer::new(&self.mover, workspace, from);
            if is_plain
                && source != node
                && matches!(each.rule.shape, RuleShape::Ray(ray) if ray.guard.is_empty())
            {
                tracer.each_effect(index, node, |tracer, effect| {
                    let step = |(cost, _)| Move { to: source, cost, listed: each.rule.listed };
                    tracer.added_by(index, effect).map(|added| moves.extend(added.map(step)))
                })?;
            } else {
                let take = |step: HookedMove| moves.push(Move { to: source, ..step.into() });
                let sink = &mut QuietMoves { plain, is_halted: plain.is_halted(source), take };
                tracer.short_move(index, start, sink)?;
            }
        }
        Ok(())
    }

    fn long_walks_into(
        &self,
        workspace: &mut Workspace,
        node: Node,
        moves: &mut Vec<Move>,
    ) -> Result<()> {
        let (budget, mut plain_moves) = (&mut self.standard_budget(), Vec::new());
        self.plain.walks(node, Heading::Backward, budget, &mut |_| false, &mut plain_moves)?;
        let mut sources: Vec<Node> = plain_moves.iter().map(|step| step.to).chain([node]).collect();
        sources.sort_unstable();
        sources.dedup();
        sources.into_iter().try_for_each(|source| {
            self.each_walk(workspace, source, budget, |step| {
                moves.extend((step.to == node).then_some(Move { to: source, ..step.into() }));
            })
        })
    }

    /// Appends the jumps into `node`, in a space that is stateless. Unless their hooks read both ends,
    /// they are all left out if the search has as good ones from another cell of the portal.
    pub(crate) fn jumps_into(
        &self,
        node: Node,
        enters: EntersPortal,
        moves: &mut Vec<Move>,
    ) -> Result<()> {
        let (plain, mover) = (self.plain, &self.mover);
        let Some(portal) = plain.portal(node) else { return Ok(()) };
        if plain.scene.portals(portal).len() < 2 || plain.is_banned(node) {
            return Ok(());
        }
        let mut workspace = Workspace::new(mover);
        let mut cost_from = |source: Node| {
            let mut cost = None;
            let take = |step: HookedMove| cost = Some(step.cost);
            Tracer::new(mover, &mut workspace, self.origin(source, Cost::ZERO))
                .jump_to(node, &mut QuietMoves { plain, is_halted: false, take })
                .map(|()| cost)
        };
        let mut sources = plain.jumps(node, portal, Heading::Backward).peekable();
        if !mover.jump_reads_here() {
            let Some(any) = sources.peek() else { return Ok(()) };
            if let Some(cost) = cost_from(any.to)?
                && enters(portal.0, cost)
            {
                moves.extend(sources.map(|step| Move { cost, ..step }));
            }
        } else if mover.jump_reads_there() || enters(portal.0, Cost::ZERO) {
            interrupt::check()?;
            for step in sources {
                moves.extend(cost_from(step.to)?.map(|cost| Move { cost, ..step }));
            }
        }
        Ok(())
    }

    /// The name and the value of each variable at `node`, and then the facing.
    pub(crate) fn values(&self, node: Node) -> Vec<(Arc<str>, Value)> {
        self.mover.values(self.origin(node, Cost::ZERO).state)
    }

    /// Whether `until` holds at `node`.
    #[inline(always)]
    pub(crate) fn is_done(&self, workspace: &mut Workspace, node: Node) -> Result<bool> {
        Tracer::new(&self.mover, workspace, self.origin(node, Cost::ZERO)).is_done()
    }

    /// Whether it is quick to see that `until` holds at none of `nodes`, which must fit a sieve.
    pub(crate) fn is_none_done(&self, workspace: &mut Workspace, nodes: &[u32]) -> bool {
        let HookedMover { code, goal, packing, .. } = &self.mover;
        let sieve = workspace.sieve.get_or_insert_with(|| Sieve::new(code, &[*goal]));
        let Some(sieve) = sieve else { return false };
        let load = |input, lanes: &mut [i64]| packing.load_all(input, nodes, lanes);
        sieve.run(code, nodes.len(), load)
            && sieve.output(0)[..nodes.len()].iter().all(|&it| it == 0)
    }

    /// The moves that lead along `path`: the cheapest for each step, and of those the first listed.
    /// It ends early where there is none.
    pub(crate) fn steps_along(&self, path: &[Node]) -> Result<Vec<HookedMove>> {
        let workspace = &mut Workspace::new(&self.mover);
        let (mut steps, mut cost) = (Vec::new(), Cost::ZERO);
        for pair in path.windows(2) {
            let (mut best, budget) = (None::<HookedMove>, &mut self.plain.standard_budget());
            let rank = |step: HookedMove| (step.cost, step.listed);
            self.each_step(workspace, (pair[0], cost), budget, |step| {
                if step.to == pair[1] && best.is_none_or(|best| rank(step) < rank(best)) {
                    best = Some(step);
                }
            })?;
            let Some(step) = best else { break };
            cost = cost.plus(step.cost)?;
            steps.push(step);
        }
        Ok(steps)
    }
}
