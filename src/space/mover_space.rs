//! The two kinds of mover as spaces: a plain piece, and one with hooks.

use std::sync::Arc;

use super::hooked::Workspace;
use super::moves::no_predecessors;
use super::{Goals, GridView, Internals, Journey, Move, MoveLister, MoverSpace, Space, StateSpace};
use crate::base::{Cost, Result};
use crate::geometry::Node;
use crate::rule::{Heading, Region};

impl Space for GridView<'_> {
    fn successors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        self.all_moves(node, Heading::Forward, &mut self.standard_budget(), moves)
    }

    fn has_predecessors(&self) -> bool {
        self.pattern.movers().all(|rule| {
            rule.reversible || !rule.is_coded() || self.within_reach(rule, Node(0)).is_some()
        })
    }

    fn predecessors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        self.all_moves(node, Heading::Backward, &mut self.standard_budget(), moves)
    }

    fn estimate(&self, from: Node, to: Node) -> Cost {
        let [from, to] = [from, to].map(|node| Region::of(self.shape(), self.cell(node)));
        let walking = self.walking_estimate().between(&from, &to);
        self.jump_costs().fold(walking, Cost::min)
    }

    #[inline]
    fn node_count(&self) -> Option<usize> {
        self.board().dense().map(|_| self.shape().cells() as usize)
    }

    #[inline]
    fn equal_cost(&self) -> Option<Cost> {
        let terrain = self.board().terrain();
        let cost = self.rounding.product(self.pattern.cheapest, self.even_terrain()?);
        let equal = self.pattern.cheapest == self.pattern.dearest
            && (!terrain.portals || self.jump_costs().all(|jump| jump == cost));
        // A board with no open cell has no terrain, and no moves to differ.
        let barren = terrain.cheapest > terrain.dearest;
        if barren { Some(Cost::ONE) } else { (equal && cost > Cost::ZERO).then_some(cost) }
    }

    #[inline]
    fn grid(&self) -> Option<&GridView<'_>> {
        Some(self)
    }

    #[inline]
    fn internals(&self) -> Internals<'_> {
        Internals { mover: Some(self), ..Internals::default() }
    }
}

impl MoverSpace for GridView<'_> {
    fn board(&self) -> &GridView<'_> {
        self
    }

    fn dearest(&self) -> Cost {
        GridView::dearest(self)
    }

    fn move_lister(&self) -> MoveLister<'_> {
        Box::new(|node, budget, moves| self.all_moves(node, Heading::Forward, budget, moves))
    }

    fn moves_along(&self, path: &[Node]) -> Result<Vec<(Cost, &Arc<str>)>> {
        let (mut made, mut moves) = (Vec::new(), Vec::new());
        for pair in path.windows(2) {
            self.moves_between([pair[0], pair[1]], &mut moves)?;
            let best = moves.iter().min_by_key(|step| (step.cost, step.listed));
            let Some(&best) = best else { break };
            let Some(&name) = self.names_of(pair[0], best)?.first() else { break };
            made.push((best.cost, name));
        }
        Ok(made)
    }
}

impl Space for StateSpace<'_> {
    fn successors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        let workspace = &mut Workspace::new(&self.mover);
        let budget = &mut self.plain.standard_budget();
        self.each_step(workspace, (node, Cost::ZERO), budget, |step| moves.push(step.into()))
    }

    fn has_predecessors(&self) -> bool {
        let only_forbids =
            self.is_stateless() && !self.mover.is_timed() && self.mover.only_forbids();
        only_forbids && self.plain.has_predecessors()
    }

    fn predecessors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        if !self.has_predecessors() {
            return Err(no_predecessors());
        }
        self.walks_into(&mut Workspace::new(&self.mover), node, &|_, _| true, moves)?;
        self.jumps_into(node, &mut |_, _| true, moves)
    }

    fn estimate(&self, from: Node, to: Node) -> Cost {
        let shape = self.plain.shape();
        let [from, to] = [from, to].map(|node| Region::of(shape, shape.cell(self.cell(node))));
        self.estimate.between(&from, &to).min(self.mover.cheapest_jump())
    }

    #[inline]
    fn node_count(&self) -> Option<usize> {
        self.array_len()
    }

    fn equal_cost(&self) -> Option<Cost> {
        let Some(added) = self.mover.added_cost() else { return Some(Cost::ONE) };
        (added.len() == 1 && added.least > 0).then_some(Cost(added.least as u64))
    }

    #[inline]
    fn internals(&self) -> Internals<'_> {
        Internals { mover: Some(self), ..Internals::default() }
    }
}

impl MoverSpace for StateSpace<'_> {
    fn board(&self) -> &GridView<'_> {
        self.plain
    }

    fn dearest(&self) -> Cost {
        Cost(self.mover.added_cost().map_or(0, |bounds| bounds.most as u64))
    }

    fn move_lister(&self) -> MoveLister<'_> {
        let mut workspace = Workspace::new(&self.mover);
        Box::new(move |node, budget, moves| {
            let take = |step| moves.push(Move::from(step));
            self.each_step(&mut workspace, (node, Cost::ZERO), budget, take)
        })
    }

    fn moves_along(&self, path: &[Node]) -> Result<Vec<(Cost, &Arc<str>)>> {
        let (steps, names) = (self.steps_along(path)?, &self.plain.pattern.names);
        Ok(steps.iter().map(|step| (step.cost, names.of(step.listed, step.by))).collect())
    }

    fn cell(&self, node: Node) -> Node {
        StateSpace::cell(self, node)
    }

    fn states_per_cell(&self) -> u64 {
        self.mover.packing.states
    }

    fn is_timed(&self) -> bool {
        self.mover.is_timed()
    }

    fn ignores_cost(&self) -> bool {
        self.ignores_cost
    }

    fn is_goal(&self, goals: Goals, node: Node) -> Result<bool> {
        let is_done = || self.is_done(&mut Workspace::new(&self.mover), node);
        Ok(goals.contains(self.cell(node)) && (!goals.needs_until || is_done()?))
    }

    fn goal_nodes(&self, goals: Goals) -> Result<Vec<Node>> {
        let (packing, workspace) = (&self.mover.packing, &mut Workspace::new(&self.mover));
        let mut nodes = Vec::new();
        for state in 0..packing.states {
            for node in goals.nodes.iter().map(|&cell| packing.layout.join(state, cell)) {
                if !goals.needs_until || self.is_done(workspace, node)? {
                    nodes.push(node);
                }
            }
        }
        nodes.sort_unstable();
        Ok(nodes)
    }

    fn journey(&self, path: &[Node]) -> Result<Journey> {
        Journey::along(self, path)
    }

    fn as_hooked(&self) -> Option<&StateSpace<'_>> {
        Some(self)
    }
}
