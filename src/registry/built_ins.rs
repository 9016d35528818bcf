//! The rules, the boards and the strategies that every registry begins with.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use crate::board::Board;
use crate::board::generated::{Clutter, Hills, Maze, Rooms, Seeded};
use crate::config::{Plugin, strategy_parameters};
use crate::rule::{Glide, Hop, Leap, Ride, Rule, Slide, Stay};
use crate::strategy::{
    Acyclic, AnyStrategy, Backtrack, BestFirst, Bfs, Bidirectional, BidirectionalAstar, BitBfs,
    Buckets, BuiltIn, Dfs, Frontier, IdaStar, Jps, Landmarks, Matching, MinConflicts, Named,
    PackedAstar, PathfindingAstar, PathfindingBfs, PetgraphAstar, Solvers, Subgoal,
};

pub(super) fn rules() -> Vec<(String, Plugin<dyn Rule>)> {
    let rules = [
        ("bent", Plugin::bent("its `legs` one after another, turning by `angle`")),
        ("leap", Plugin::built_in::<Leap>("once by `by`, if the cells in `via` are free")),
        (
            "slide",
            Plugin::built_in::<Slide>(
                "`by`, repeated up to `range` times, until blocked; it may have `bounces`",
            ),
        ),
        (
            "ride",
            Plugin::built_in::<Ride>(
                "the leaps of `steps` in turn, again and again, until blocked",
            ),
        ),
        (
            "hop",
            Plugin::built_in::<Hop>(
                "slides to the first blocker and lands beyond it, turning by `angle`",
            ),
        ),
        (
            "glide",
            Plugin::built_in::<Glide>(
                "slides, and stops only where it is blocked or the board ends",
            ),
        ),
        ("stay", Plugin::built_in::<Stay>("goes nowhere; with `by`, turns to face that way")),
    ];
    rules.map(|(name, rule)| (name.into(), rule)).into()
}

pub(super) fn boards() -> Vec<(String, Plugin<dyn Board>)> {
    let boards = [
        ("maze", Plugin::board::<Seeded<Maze>>("corridors of some `width`, with any `loops`")),
        ("rooms", Plugin::board::<Seeded<Rooms>>("rooms of some `pitch`, joined by doors")),
        ("clutter", Plugin::board::<Seeded<Clutter>>("a share of scattered `walls`")),
        ("hills", Plugin::board::<Seeded<Hills>>("smooth costs, from 1 to `cost`")),
    ];
    boards.map(|(name, board)| (name.into(), board)).into()
}

pub(super) fn strategies() -> Vec<Named> {
    vec![
        plain("bfs", "breadth-first search, for equal costs", Bfs),
        plain("bfs-bidirectional", "breadth-first search from both ends", Bidirectional),
        plain("bfs-bits", "breadth-first search of 64 cells at a time", BitBfs),
        plain("dfs", "depth-first search; any path", Dfs),
        plain("dijkstra", "cheapest first; fits everything", BestFirst::Dijkstra),
        plain(
            "dijkstra-buckets",
            "the same many nodes at a time, for terrain and for state",
            Buckets,
        ),
        built("astar", "A* with an estimate derived from the rules; fits every path", |astar| {
            AnyStrategy::own(BestFirst::Astar(astar))
        }),
        built::<BidirectionalAstar>("astar-bidirectional", "A* from both ends", AnyStrategy::own),
        plain("astar-landmarks", "A* with distances from 8 landmarks, for many queries", Landmarks),
        plain("astar-packed", "A* for several pieces, in a few bytes a position", PackedAstar),
        built(
            "backtrack",
            "backtracking, for any placements and tours",
            Solvers::of_both::<Backtrack>,
        ),
        Named::new(
            "frontier",
            "counts and optima of placements and tours, along a narrow board",
            Solvers::of_both(Frontier),
        ),
        plain(
            "matching",
            "the most pieces or the best score, where conflicts are bipartite",
            Solvers::placing(Matching),
        ),
        plain(
            "acyclic",
            "longest tours and their counts, where moves form no cycle",
            Solvers::touring(Acyclic),
        ),
        plain(
            "min-conflicts",
            "one peaceful placement on a large board; it may give up",
            Solvers::placing(MinConflicts),
        ),
        plain("jps", "jump point search, for octile pieces on even ground", Jps::Plain),
        plain("jps-landmarks", "the same with landmarks, for many queries", Jps::WithLandmarks),
        plain("subgoal", "a contracted graph of corners, for many octile queries", Subgoal),
        built("astar-weighted", "A* within `weight` times the least cost", |weighted| {
            AnyStrategy::own(BestFirst::Weighted(weighted))
        }),
        built("greedy", "follows the estimate alone; any path", |greedy| {
            AnyStrategy::own(BestFirst::Greedy(greedy))
        }),
        built("ida-star", "iterative-deepening A*; can take exponential time", |ida: IdaStar| {
            AnyStrategy::own(ida)
        }),
        plain(
            "pathfinding-bfs",
            "the pathfinding crate's breadth-first search",
            PathfindingBfs::default(),
        ),
        plain("pathfinding-astar", "the pathfinding crate's A*", PathfindingAstar::default()),
        plain("petgraph-astar", "the petgraph crate's A*", PetgraphAstar::default()),
    ]
}

fn plain(name: &str, about: &str, strategy: impl BuiltIn + 'static) -> Named {
    Named::new(name, about, AnyStrategy::own(strategy))
}

/// The strategy that `build` makes of its parameters.
fn built<P: DeserializeOwned + JsonSchema + 'static>(
    name: &str,
    about: &str,
    build: fn(P) -> AnyStrategy,
) -> Named {
    Named::with_parameters(name, about, strategy_parameters(build))
}
