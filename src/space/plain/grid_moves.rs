//! The moves of a piece out of one cell or into it, found by following its rules across the board.
//! The functions for one kind of move do not ask whether the cell can be left.

use std::sync::Arc;

use crate::base::{Budget, Cost, Result};
use crate::board::{Sight, TileId};
use crate::geometry::{Lattice, Node, Offset};
use crate::rule::{
    Gait, Heading, Implementation, IsNew, LineStop, Runs, RunsOf, WalkedMove, WalkedRule,
};
use crate::space::hooked::JUMP;
use crate::space::{GridView, Move};

/// Says whether a noted link of a bent move, numbered through the whole pattern, is worth following
/// from a cell, when the move is already sure to cost so much.
type IsWorthFollowing<'a> = &'a mut dyn FnMut(usize, Node, Cost) -> bool;

/// The runs of a search, and the cost of the node at hand if only the cheapest moves are of use.
type InSearch<'a> = (&'a mut Runs, Option<Cost>);

/// What a ride asks of a search, or tells it.
pub(crate) enum Riding {
    /// Whether the moves from this cell will reach the rest of the line at no greater cost.
    Covers(Node),
    /// The ride goes on if the answer is true.
    Lands(Move),
}

impl<'a> GridView<'a> {
    /// The way that the piece's own moves are followed, to follow this space's by `heading`.
    #[inline]
    fn way(&self, heading: Heading) -> Heading {
        if self.heading == Heading::Forward { heading } else { heading.opposite() }
    }

    /// Whether a move out of a cell, or into it, can have this `other` end, which is open.
    #[inline]
    fn allows(&self, other: Node, heading: Heading) -> bool {
        !self.is_banned(other) && (heading == Heading::Forward || !self.is_halted(other))
    }

    /// The move of cost `own` between `node` and the `other` end, if it is allowed.
    #[inline]
    fn joining(
        &self,
        [node, other]: [Node; 2],
        heading: Heading,
        (own, listed): (Cost, u32),
    ) -> Option<Move> {
        let landing = if self.way(heading) == Heading::Forward { other } else { node };
        let cost = self.landing_cost(own, landing);
        self.allows(other, heading).then_some(Move { to: other, cost, listed })
    }

    /// Whether a slide from `other` would go on as one from `node` does, at no greater cost.
    #[inline]
    pub(crate) fn slides_as_well(&self, [node, other]: [Node; 2], heading: Heading) -> bool {
        // The ground's own ticks are compared, since rounding may hide a difference that a dear move shows.
        let ground = |cell| self.board().palette.ticks(self.board().id(cell));
        !self.is_halted(other)
            && (self.way(heading) == Heading::Forward || ground(other) <= ground(node))
    }

    /// The jumps between `node` and the rest of its portal, which cost the same both ways.
    pub(crate) fn jumps(
        &self,
        node: Node,
        id: TileId,
        heading: Heading,
    ) -> impl Iterator<Item = Move> {
        let (cost, cells) = (self.jump_cost(id), self.scene.portals(id).iter());
        let others = cells.filter(move |&&to| to != node && self.allows(to, heading));
        others.map(move |&to| Move { to, cost, listed: JUMP })
    }

    /// Appends the moves out of `node`, or into it, but for portals' jumps and [`Self::bent_moves`].
    ///
    /// A slide stops short at a cell that is `covered`: one whose own slide will reach the rest
    /// of the line at no greater cost. That is what makes searches linear for sliders.
    pub(crate) fn straight_moves(
        &self,
        node: Node,
        heading: Heading,
        budget: &mut Budget,
        (covered, mut search): (&mut dyn FnMut(Node) -> bool, Option<InSearch>),
        moves: &mut Vec<Move>,
    ) -> Result<()> {
        let (board, start, way) = (self.board(), self.cell(node), self.way(heading));
        for (ray, priced) in (0..).zip(&self.pattern.quiet_rays) {
            // The next cell's hop has the same screen, and so covers this one as a slide would.
            if priced.ray.is_hop()
                && matches!(search, Some((_, Some(_))))
                && way == Heading::Forward
                && priced.ray.spans(&board.shape)
                && !board.shape.wraps()
                && let Some(next) =
                    board.shape.step(start, priced.ray.by).map(|cell| board.shape.node(cell))
                && board.sight(next) == Sight::Open
                && covered(next)
                && self.slides_as_well([node, next], heading)
            {
                continue;
            }
            let slides = priced.ray.is_slide();
            let visit = |to, sight| {
                if slides && covered(to) && self.slides_as_well([node, to], heading) {
                    return false;
                }
                if sight == Sight::Open {
                    moves.extend(self.joining([node, to], heading, (priced.cost, priced.listed)));
                }
                true
            };
            match &mut search {
                Some((runs, cost)) if priced.ray.gait != Gait::Slide => {
                    let sure_cost = self.sure_cost(priced.cost, node, way);
                    let cost = cost.map(|cost| Cost(cost.0.saturating_add(sure_cost.0)));
                    let runs = RunsOf { runs, ray, cost };
                    priced.ray.trace_in_search(board, (start, way), runs, budget, visit)
                }
                _ => priced.ray.trace(board, start, way, budget, visit),
            }?;
        }
        self.ride_moves(node, heading, budget, |step| match step {
            Riding::Covers(to) => covered(to),
            Riding::Lands(step) => {
                moves.push(step);
                true
            }
        })?;
        self.coded_moves(node, heading, budget, moves)
    }

    /// Gives `rider` the moves of rides and of slides that bounce. They stop short as slides do.
    #[inline(always)]
    pub(crate) fn ride_moves(
        &self,
        node: Node,
        heading: Heading,
        budget: &mut Budget,
        mut rider: impl FnMut(Riding) -> bool,
    ) -> Result<()> {
        for rule in self.pattern.movers() {
            let Some(lines) = rule.lines().filter(|lines| !lines.is_hop()) else { continue };
            let start = (self.cell(node), self.way(heading));
            lines.follow(
                self.board(),
                start,
                budget,
                #[inline(always)]
                |LineStop { landing, is_fresh, .. }| {
                    let to = landing.node;
                    if landing.sight != Sight::Open {
                        return true;
                    }
                    if is_fresh
                        && rider(Riding::Covers(to))
                        && self.slides_as_well([node, to], heading)
                    {
                        return false;
                    }
                    let step = if landing.may_end {
                        self.joining([node, to], heading, (rule.cost, rule.listed))
                    } else {
                        None
                    };
                    step.is_none_or(|step| rider(Riding::Lands(step)))
                },
            )?;
        }
        Ok(())
    }

    /// The part of a move's cost that is known before its other end is.
    fn sure_cost(&self, own: Cost, node: Node, way: Heading) -> Cost {
        if way == Heading::Forward { Cost::ZERO } else { self.landing_cost(own, node) }
    }

    /// Appends the moves of rules written in Rust.
    #[inline]
    fn coded_moves(
        &self,
        node: Node,
        heading: Heading,
        budget: &mut Budget,
        moves: &mut Vec<Move>,
    ) -> Result<()> {
        let (board, way) = (self.board(), self.way(heading));
        for rule in self.pattern.movers().filter(|rule| rule.is_coded()) {
            let mut visit = |to: Node, sight: Sight| {
                if sight == Sight::Open {
                    moves.extend(self.joining([node, to], heading, (rule.cost, rule.listed)));
                }
            };
            if way == Heading::Forward || rule.reversible {
                rule.walk(board, self.cell(node), budget, &mut visit)?;
            } else {
                self.walk_back(rule, node, budget, &mut visit)?;
            }
        }
        Ok(())
    }

    /// Appends the bent moves and the hops that turn, out of `node`, or into it.
    pub(crate) fn bent_moves(
        &self,
        node: Node,
        heading: Heading,
        budget: &mut Budget,
        mut is_worth: Option<IsWorthFollowing>,
        moves: &mut Vec<Move>,
    ) -> Result<()> {
        let (home, way, mut first_noted) = (self.cell(node), self.way(heading), 0);
        for rule in self.pattern.movers() {
            let sure_cost = self.sure_cost(rule.cost, node, way);
            let mut is_new = is_worth
                .as_mut()
                .map(|is_worth| move |link, cell| is_worth(first_noted + link, cell, sure_cost));
            let mut visit = |WalkedMove { node: to, sight, may_end, .. }| {
                if may_end && sight == Sight::Open {
                    moves.extend(self.joining([node, to], heading, (rule.cost, rule.listed)));
                }
                true
            };
            let mut is_new = is_new.as_mut().map(|is_new| is_new as IsNew);
            match &rule.kind {
                Implementation::Bent(links) => {
                    links.follow(self.board(), (home, way), budget, is_new, &mut visit)?
                }
                Implementation::Lines(lines) if lines.is_hop() => lines.follow(
                    self.board(),
                    (home, way),
                    budget,
                    |LineStop { landing, noted, .. }| {
                        visit(landing)
                            && noted
                                .zip(is_new.as_mut())
                                .is_none_or(|(noted, is_new)| is_new(noted, landing.node))
                    },
                )?,
                Implementation::Lines(_) | Implementation::Code(..) => {}
            }
            first_noted += rule.noted();
        }
        Ok(())
    }

    /// Replaces `moves` with all that lead from one cell to the other. A ray is followed no farther
    /// than that, so a whole path takes time for its own length.
    pub(crate) fn moves_between(&self, [from, to]: [Node; 2], moves: &mut Vec<Move>) -> Result<()> {
        moves.clear();
        if self.is_halted(from) || self.board().sight(to) != Sight::Open {
            return Ok(());
        }
        let (forward, budget) = (Heading::Forward, &mut self.standard_budget());
        self.coded_moves(from, forward, budget, moves)?;
        self.bent_moves(from, forward, budget, None, moves)?;
        self.ride_moves(from, forward, budget, |step| {
            let Riding::Lands(step) = step else { return false };
            moves.push(step);
            step.to != to
        })?;
        moves.retain(|step| step.to == to);
        if from == to {
            return Ok(());
        }
        let ends = if self.heading == forward { [from, to] } else { [to, from] };
        let ends = ends.map(|node| self.cell(node));
        for priced in &self.pattern.quiet_rays {
            if priced.ray.joins(self.board(), ends)? {
                moves.extend(self.joining([from, to], forward, (priced.cost, priced.listed)));
            }
        }
        if let Some(id) = self.portal(from)
            && self.portal(to) == Some(id)
            && self.allows(to, forward)
        {
            moves.push(Move { to, cost: self.jump_cost(id), listed: JUMP });
        }
        Ok(())
    }

    /// The names of `step`, a move out of `from`. It has several only where a board wraps, and two
    /// directions lead to one cell.
    pub(crate) fn names_of(&self, from: Node, step: Move) -> Result<Vec<&'a Arc<str>>> {
        let (pattern, ends) = (self.pattern, [from, step.to].map(|node| self.cell(node)));
        let name = |by| pattern.names.of(step.listed, by);
        if !self.shape().wraps() || !pattern.names.is_directed(step.listed) {
            return Ok(vec![name(self.shape().offset(ends[0], ends[1]))]);
        }
        let mut names = Vec::new();
        for priced in pattern.quiet_rays.iter().filter(|priced| priced.listed == step.listed) {
            names.extend(priced.ray.joins(self.board(), ends)?.then(|| name(priced.ray.by)));
        }
        for rule in pattern.movers().filter(|rule| rule.listed == step.listed) {
            rule.walk_to(self.board(), ends[0], &mut self.standard_budget(), &mut |landing| {
                let arrives = landing.may_end && landing.node == step.to;
                names.extend(arrives.then(|| name(landing.by)));
                true
            })?;
        }
        Ok(names)
    }

    /// The cells from which `rule` might reach `node`, if they are few enough to try.
    pub(crate) fn within_reach(&self, rule: &WalkedRule, node: Node) -> Option<Vec<Node>> {
        let shape = self.shape();
        if shape.cells() <= 1024 {
            return Some((0..shape.cells()).map(Node).collect());
        }
        let cubic = shape.lattice == Lattice::Cubic;
        let most = if cubic { 4 } else { 16 };
        let reach = rule.reach(shape.lattice).filter(|&reach| reach <= most)? as i64;
        let depth = if cubic { reach } else { 0 };
        let mut cells = Vec::new();
        for layer in -depth..=depth {
            for row in -reach..=reach {
                let line = (-reach..=reach)
                    .filter_map(|col| shape.step(self.cell(node), Offset::cubic(layer, row, col)));
                cells.extend(line.map(|cell| shape.node(cell)));
            }
        }
        Some(cells)
    }

    fn walk_back(
        &self,
        rule: &WalkedRule,
        node: Node,
        budget: &mut Budget,
        visit: &mut dyn FnMut(Node, Sight),
    ) -> Result<()> {
        let near = self.within_reach(rule, node).unwrap_or_default();
        for from in near.into_iter().filter(|&from| self.can_land(from)) {
            let mut arrives = false;
            rule.walk(self.board(), self.cell(from), budget, &mut |to, _| arrives |= to == node)?;
            if arrives {
                visit(from, Sight::Open);
            }
        }
        Ok(())
    }

    /// Appends every move out of `node`, or into it.
    pub(crate) fn all_moves(
        &self,
        node: Node,
        heading: Heading,
        budget: &mut Budget,
        moves: &mut Vec<Move>,
    ) -> Result<()> {
        self.uncovered_moves(node, heading, budget, &mut |_| false, moves)
    }

    /// Whether the moves out of `node` are wanted, but the piece must halt there.
    fn has_no_way_on(&self, node: Node, heading: Heading) -> bool {
        heading == Heading::Forward && self.is_halted(node)
    }

    /// [`Self::uncovered_moves`] without the jumps between portals.
    pub(crate) fn walks(
        &self,
        node: Node,
        heading: Heading,
        budget: &mut Budget,
        covered: &mut dyn FnMut(Node) -> bool,
        moves: &mut Vec<Move>,
    ) -> Result<()> {
        if self.has_no_way_on(node, heading) {
            return Ok(());
        }
        self.straight_moves(node, heading, budget, (covered, None), moves)?;
        self.bent_moves(node, heading, budget, None, moves)
    }

    /// [`Self::all_moves`], but a slide stops short at a cell that is `covered`.
    pub(crate) fn uncovered_moves(
        &self,
        node: Node,
        heading: Heading,
        budget: &mut Budget,
        covered: &mut dyn FnMut(Node) -> bool,
        moves: &mut Vec<Move>,
    ) -> Result<()> {
        self.walks(node, heading, budget, covered, moves)?;
        if let Some(id) = self.portal(node)
            && !self.has_no_way_on(node, heading)
        {
            moves.extend(self.jumps(node, id, heading));
        }
        Ok(())
    }
}
