//! What a strategy may assume of a space, and spaces that are not grids.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use pathfinding::prelude::dijkstra_reach;
use wazir::{
    Cost, Error, ErrorKind, Fit, Guarantee, Move, Node, Registry, Result, Search, Searcher, Space,
    Strategy, Task,
};

use crate::oracle::{Cell, Mover, World};
use crate::support::{INEXACT, Storage, rounds, run, with, with_queries};

/// Looks a space over in place of searching it.
#[derive(Clone)]
struct Inspector {
    /// Where the mover can stand.
    cells: Vec<Cell>,
    inspected: Arc<AtomicUsize>,
}

impl Strategy for Inspector {
    fn fit(&self, _: &dyn Space, _: &Task) -> Fit {
        Ok(Guarantee::Optimal)
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::new(self.clone())
    }
}

/// The least cost of each move, by its ends.
type Edges = BTreeMap<(Node, Node), Cost>;

fn edges(nodes: &[Node], moves: impl Fn(Node, &mut Vec<Move>) -> Result<()>) -> Result<Edges> {
    let mut edges = Edges::new();
    for &node in nodes {
        let mut found = Vec::new();
        moves(node, &mut found)?;
        for step in found {
            let least = edges.entry((node, step.to)).or_insert(step.cost);
            *least = step.cost.min(*least);
        }
    }
    Ok(edges)
}

fn require(holds: bool, promise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::new(format!("broken: {promise}"))) }
}

impl Searcher for Inspector {
    fn path(&mut self, search: &mut Search<'_>, _: &mut Vec<Node>) -> Result<Option<Cost>> {
        let space = search.space();
        let node = |&[l, r, c]: &Cell| space.grid().unwrap().node(wazir::Cell::cubic(l, r, c));
        let nodes: Vec<Node> = self.cells.iter().map(|cell| node(cell).unwrap()).collect();
        let out = edges(&nodes, |node, moves| space.successors(node, moves))?;
        let into: Edges = out.iter().map(|(&(from, to), &cost)| ((to, from), cost)).collect();
        if space.has_predecessors() {
            let given = edges(&nodes, |node, moves| space.predecessors(node, moves))?;
            require(given == into, "predecessors mirror successors")?;
            self.inspected.fetch_add(1, Ordering::Relaxed);
        }
        let is_equal = |cost| out.values().all(|&other| other == cost);
        require(space.equal_cost().is_none_or(is_equal), "every move has the `equal_cost`")?;
        let before = |&to: &Node| {
            let moves = into.range((to, Node::new(0))..=(to, Node::new(u64::MAX)));
            moves.map(|(&(_, from), cost)| (from, cost.ticks()))
        };
        for &goal in search.goals() {
            for reached in dijkstra_reach(&goal, before) {
                let estimate =
                    space.estimate(reached.node, goal).max(search.estimate(reached.node));
                require(estimate.ticks() <= reached.total_cost, "no estimate is too high")?;
            }
        }
        Ok(None)
    }
}

/// Inspects random spaces, whose rules come from `registry`.
pub fn inspect(registry: &Registry, count: u64, adapt: fn(&mut World)) {
    let inspected = Arc::default();
    for mut random in rounds(count) {
        let mut world = random.world(18);
        adapt(&mut world);
        let mover = Mover::new(&world, &random.ask(&world, 12));
        let cells = world.cells().into_iter().filter(|cell| mover.can_stand(cell)).collect();
        let inspector = Inspector { cells, inspected: Arc::clone(&inspected) };
        let registry = registry.clone().strategy("inspector", "", inspector);
        let query = with(&world.query("path", &mover.ask), "strategy", "inspector");
        let sparse =
            world.wrap == [false; 3] && !world.tells_walls_from_edges() && random.percent(30);
        let board = world.config(if sparse { Storage::WalledIn } else { Storage::Map });
        let config = with_queries(&board, [&query]);
        run(&registry, &config).unwrap_or_else(|error| panic!("{error}\n{config}"));
    }
    assert!(inspected.load(Ordering::Relaxed) > count as usize / 3);
}

#[test]
fn predecessors_mirror_successors_and_estimates_are_admissible() {
    inspect(&Registry::standard(), 1200, |_| {});
}

/// The water in a jug of 3 litres and one of 5, as the digits of a node.
struct Jugs;

impl Space for Jugs {
    fn successors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        let (small, large) = (node.id() / 10, node.id() % 10);
        let (up, down) = (small.min(5 - large), large.min(3 - small));
        let poured = [(small - up, large + up), (small + down, large - down)];
        let next = [(3, large), (small, 5), (0, large), (small, 0)].into_iter().chain(poured);
        moves
            .extend(next.map(|(small, large)| Move::new(Node::new(small * 10 + large), Cost::ONE)));
        Ok(())
    }

    fn equal_cost(&self) -> Option<Cost> {
        Some(Cost::ONE)
    }
}

#[test]
fn a_space_that_is_no_grid_is_searched_or_refused() {
    let registry = Registry::standard();
    for strategy in registry.strategies() {
        let mut finder = registry.finder(strategy).unwrap();
        let mut route =
            |goals: [u64; 2]| finder.route(&Jugs, &[Node::new(0)], &goals.map(Node::new));
        match route([4, 34]) {
            Ok(found) => {
                let nodes: Vec<u64> = found.unwrap().nodes.iter().map(|node| node.id()).collect();
                assert!(
                    INEXACT.contains(&strategy) || nodes == [0, 5, 32, 2, 20, 25, 34],
                    "{strategy}"
                );
                // One jug is always full or empty.
                assert_eq!(route([11, 22]).unwrap(), None, "{strategy}");
            }
            Err(error) => {
                assert!(!["auto", "bfs", "astar", "dijkstra"].contains(&strategy), "{error}");
                assert_eq!(error.kind(), ErrorKind::Unfit, "{error}");
            }
        }
    }
}
