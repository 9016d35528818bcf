//! What a [`Finder`] offers to a program that has a space of its own.

use super::core::check_counted;
use super::{Finder, Request};
use crate::base::{Budget, Cost, Error, Result};
use crate::geometry::Node;
use crate::space::{Distances, Goals, Move, Space};

/// A path through a [`Space`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The sum of the moves' costs.
    pub cost: Cost,
    /// The nodes in order, both ends included.
    pub nodes: Vec<Node>,
}

/// A space with one more node, to which a move leads from each node that passes a test. Any strategy
/// can then search for a goal that no list gives.
struct WithExit<'a> {
    space: &'a dyn Space,
    is_goal: &'a (dyn Fn(Node) -> bool + Sync),
    exit: Move,
}

impl Space for WithExit<'_> {
    fn successors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        if node == self.exit.to {
            return Ok(());
        }
        if (self.is_goal)(node) {
            moves.push(self.exit);
            return Ok(());
        }
        let first = moves.len();
        self.space.successors(node, moves)?;
        check_counted(Some(self.exit.to.index()), moves[first..].iter().map(|step| step.to))
    }

    fn node_count(&self) -> Option<usize> {
        self.space.node_count()?.checked_add(1)
    }

    fn equal_cost(&self) -> Option<Cost> {
        self.space.equal_cost()
    }
}

/// `nodes` in order and without repeats, if `space` has them all.
fn ends(space: &dyn Space, nodes: &[Node]) -> Result<Vec<Node>> {
    let mut nodes = nodes.to_vec();
    nodes.sort_unstable();
    nodes.dedup();
    check_counted(space.node_count(), nodes.iter().copied()).map(|()| nodes)
}

impl Finder {
    /// Gives up, with an error of the kind [`Stopped`](crate::ErrorKind::Stopped), after reaching so
    /// many nodes. By default that is 5 million, in a space with no [`Space::node_count`].
    #[must_use]
    pub fn limit(mut self, nodes: u64) -> Self {
        self.limit = Some(nodes);
        self
    }

    fn request<'a>(
        &mut self,
        space: &dyn Space,
        starts: &'a [Node],
        goals: &'a [Node],
    ) -> Request<'a> {
        self.forget();
        let budget = Budget::of(self.limit, space.node_count().is_some());
        Request::new(starts, Goals::listed(goals), budget)
    }

    /// Finds a path from any of `starts` to any of `goals`, or `None` if there is none.
    ///
    /// # Errors
    /// If the strategy does not fit, the search passes its [limit](Self::limit), the space fails, or
    /// the strategy gives a path that the space does not have.
    pub fn route(
        &mut self,
        space: &dyn Space,
        starts: &[Node],
        goals: &[Node],
    ) -> Result<Option<Route>> {
        if starts.is_empty() || goals.is_empty() {
            return Ok(None);
        }
        let (starts, goals, mut nodes) = (ends(space, starts)?, ends(space, goals)?, Vec::new());
        let request = Request { wants_path: true, ..self.request(space, &starts, &goals) };
        let Some(cost) = self.path(space, &request, &mut nodes)? else { return Ok(None) };
        let route = Route { cost, nodes };
        if !route.is_in(space, &request)? {
            return Err(Error::new(format!("{} gave a path that the space does not have", self.choice.name()))
                .help("see that `predecessors` mirrors `successors`, and that both always give the same moves"));
        }
        Ok(Some(route))
    }

    /// [`Self::route`] to any node that passes `is_goal`. No estimate can guide it.
    ///
    /// # Errors
    /// As for [`Self::route`].
    pub fn route_until(
        &mut self,
        space: &dyn Space,
        starts: &[Node],
        is_goal: impl Fn(Node) -> bool + Sync,
    ) -> Result<Option<Route>> {
        // The very last number is one that the adapters keep for themselves.
        let exit = space.node_count().map_or(Node(u64::MAX - 1), Node::at);
        let exit = Move::new(exit, space.equal_cost().unwrap_or(Cost::ZERO));
        check_counted(Some(exit.to.index()), starts.iter().copied())?;
        let route = self.route(&WithExit { space, is_goal: &is_goal, exit }, starts, &[exit.to])?;
        Ok(route.map(|Route { cost, mut nodes }| {
            nodes.pop();
            Route { cost: Cost(cost.0 - exit.cost.0), nodes }
        }))
    }

    /// The least cost of every node that `starts` reach, at no more than `within` if that is given.
    ///
    /// # Errors
    /// If the strategy does not fit, the search passes its [limit](Self::limit), or the space fails.
    pub fn distances(
        &mut self,
        space: &dyn Space,
        starts: &[Node],
        within: Option<Cost>,
    ) -> Result<Distances> {
        let (starts, mut distances) = (ends(space, starts)?, Distances::default());
        if !starts.is_empty() {
            let within = within.map_or(Cost::MAX, |within| within.min(Cost::MAX));
            let request = Request { within, ..self.request(space, &starts, &[]) };
            self.flood(space, &request, &mut distances)?;
        }
        Ok(distances)
    }
}

impl Route {
    /// Whether it leads from a start to a goal by moves of `space` that can add up to its cost.
    fn is_in(&self, space: &dyn Space, request: &Request) -> Result<bool> {
        let (mut least, mut most, mut moves) = (0u64, 0u64, Vec::new());
        for pair in self.nodes.windows(2) {
            moves.clear();
            check_counted(space.node_count(), [pair[0]])?;
            space.successors(pair[0], &mut moves)?;
            let costs = moves.iter().filter(|step| step.to == pair[1]).map(|step| step.cost.0);
            let Some((low, high)) = costs.clone().min().zip(costs.max()) else { return Ok(false) };
            (least, most) = (least.saturating_add(low), most.saturating_add(high));
        }
        Ok(self.nodes.first().is_some_and(|first| request.starts.contains(first))
            && self.nodes.last().is_some_and(|&last| request.goals.contains(last))
            && (least..=most).contains(&self.cost.0))
    }
}
