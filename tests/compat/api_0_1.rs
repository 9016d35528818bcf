//! Every public Rust item of release 0.1.0, with its exact type. A break fails to compile.
//!
//! The traits are implemented twice: with only what is required, and with every method.

use std::borrow::Cow;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Add, Mul, Neg, Sub};
use std::panic::{RefUnwindSafe, UnwindSafe};

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wazir::{
    Answer, Board, Case, Cases, Cell, Cost, Distances, Error, ErrorKind, Finder, Fit, GridView,
    Guarantee, Move, Node, Offset, Piece, Plan, Problem, Ray, Reader, Registry, Result, Route,
    Rule, Search, Searcher, Shape, Sight, Solved, Space, Status, Strategy, Task, Tile, Unfit, Walk,
    check_rule,
};

macro_rules! implements {
    ([$($bounds:tt)+] $($type:ty),+) => {{
        fn check<T: $($bounds)+>() {}
        $(check::<$type>();)+
    }};
}

#[test]
fn the_types_keep_their_traits() {
    implements!([Copy + Debug + Default + Ord + Hash] Cost, Cell, Node, Offset);
    implements!([Copy + Debug + Eq + Hash] Sight, Tile);
    implements!([Copy + Debug + Eq] ErrorKind, Move, Shape, Status);
    implements!([Copy + Debug + PartialEq] Guarantee, Task);
    implements!([Clone + Debug + Eq] Cases, Ray, Route, Unfit);
    implements!([Clone + Debug] Answer, Distances, Error);
    implements!([Clone] Piece, Plan, Registry);
    implements!([Debug] Solved);
    implements!([Default] Cases, Distances, Shape, Status);
    implements!([Hash] Ray);
    implements!([Serialize] Answer);
    implements!([DeserializeOwned + JsonSchema] Offset);
    implements!([Add<Output = Offset> + Sub<Output = Offset> + Neg<Output = Offset>] Offset);
    implements!([Mul<i64, Output = Offset>] Offset);
    implements!([std::error::Error + Display + From<std::io::Error> + serde::de::Error] Error);
    implements!([From<&'static str> + From<String> + From<Cow<'static, str>>] Unfit);
    implements!([Rule] Vec<Ray>);
    implements!([Space] GridView<'static>);
}

#[test]
fn the_types_keep_their_auto_traits() {
    implements!(
        [Send + Sync + Unpin + UnwindSafe + RefUnwindSafe]
        Answer, Cases, Cell, Cost, Distances, Error, ErrorKind, Guarantee, Move, Node, Offset, Ray,
        Route, Shape, Sight, Solved, Status, Task, Tile, Unfit
    );
    implements!([Send + Sync + Unpin] GridView<'static>, Piece, Plan, Registry);
    implements!([Send + Unpin] Finder, Search<'static>);
    implements!([?Sized + Send + Sync] dyn Board, dyn Rule, dyn Strategy);
    implements!([?Sized + Send] dyn Problem, dyn Searcher);
    implements!([?Sized + Sync] dyn Space);
}

#[test]
fn values_are_made_and_read_as_they_were() {
    const COSTS: [Cost; 3] = [Cost::ZERO, Cost::ONE, Cost::new(2)];
    const TICKS: u64 = COSTS[2].ticks();
    const NODE: Node = Node::new(TICKS);
    const ID: u64 = NODE.id();
    const MOVE: Move = Move::new(NODE, Cost::ONE);
    const CELLS: [Cell; 2] = [Cell::new(1, 2), Cell::cubic(3, 4, 5)];
    const OFFSETS: [Offset; 3] = [Offset::ZERO, Offset::new(1, 2), Offset::cubic(3, 4, 5)];
    const TILES: [Tile; 6] =
        [Tile::FLOOR, Tile::WALL, Tile::PIT, Tile::START, Tile::GOAL, Tile::PORTAL];
    let Move { to, cost, .. } = MOVE;
    assert_eq!((to, cost, ID), (NODE, COSTS[1], 2));
    let Cell { layer, row, col, .. } = CELLS[1];
    assert_eq!([layer, row, col], [3i64, 4, 5]);
    let Offset { layer, row, col, .. } = OFFSETS[2];
    assert_eq!([layer, row, col], [3i64, 4, 5]);
    assert_eq!(Tile::costing(1.0).unwrap(), TILES[0]);

    let sights = [Sight::Open, Sight::Pit, Sight::Wall, Sight::Piece, Sight::Outside];
    assert_eq!(sights.map(|sight| sight as u8), [0, 1, 2, 3, 4]);
    let statuses =
        [Status::Found, Status::Unreachable, Status::Blocked, Status::Partial, Status::Stopped];
    assert_eq!(statuses.map(|status| status as u8), [0, 1, 2, 3, 4]);
    let kinds = [
        ErrorKind::Input,
        ErrorKind::Unfit,
        ErrorKind::Stopped,
        ErrorKind::Limit,
        ErrorKind::Closed,
    ];
    assert_eq!(kinds.map(|kind| kind as u8), [0, 1, 2, 3, 4]);
    let _ = [Cases::Once, Cases::Count, Cases::Eof, Cases::Until(String::new())];
    let _ = [Guarantee::Optimal, Guarantee::Within(1.5f64), Guarantee::AnyPath];
}

type Outcome<T> = std::result::Result<T, Error>;
type Routing = fn(&mut Finder, &dyn Space, &[Node], &[Node]) -> Outcome<Option<Route>>;

#[test]
fn the_functions_keep_their_signatures() {
    let _: fn(Result<u8>) -> Outcome<u8> = |same| same;
    let _: fn(Result<u8, i8>) -> std::result::Result<u8, i8> = |same| same;
    let _: fn(Fit) -> std::result::Result<Guarantee, Unfit> = |same| same;

    let _: fn(Cost, Cost) -> Outcome<Cost> = Cost::plus;
    let _: fn(Sight) -> bool = Sight::is_clear;
    let _: fn(f64) -> Outcome<Tile> = Tile::costing;
    let _: [fn(u32, u32) -> Shape; 2] = [Shape::square, Shape::hex];
    let _: fn(u32, u32, u32) -> Shape = Shape::cubic;
    let _: fn() -> Shape = Shape::unbounded;
    let _: fn(Shape, bool, bool) -> Shape = Shape::wrapping;

    let _: fn(String) -> Error = Error::new;
    let _: fn(&'static str) -> Error = Error::new;
    let _: fn(Error, String) -> Error = Error::help;
    let _: fn(Error, &'static str) -> Error = Error::help;
    let _: fn(&Error) -> ErrorKind = Error::kind;
    let _: fn(&Error) -> &str = Error::message;

    let _: fn(Offset) -> Ray = Ray::leap;
    let _: fn(Offset, Option<u64>) -> Ray = Ray::slide;
    let _: fn(Ray, Vec<Offset>) -> Ray = Ray::via;
    let _: fn(Ray, [Offset; 1]) -> Ray = Ray::via;
    let _: fn(&str) -> Outcome<Piece> = Piece::named;
    let _: fn(Least) -> Piece = Piece::from_rule;
    let _: fn(Least) -> Outcome<()> = check_rule;

    let _: fn(&Answer) -> Status = Answer::status;
    let _: fn(&Answer) -> Option<f64> = Answer::cost;
    let _: fn(&Answer) -> Vec<Cell> = Answer::cells;
    let _: fn(&Answer, Cell) -> Option<f64> = Answer::distance;
    let _: fn(&Answer) -> Option<&str> = Answer::dot;
    let _: fn(&Plan) -> Outcome<Vec<Answer>> = Plan::run;

    let _: fn(&Distances, Node) -> Option<Cost> = Distances::get;
    let _: fn(&mut Distances, Node, Cost) = Distances::set;
    let _: Routing = Finder::route;
    let _: fn(Route) -> (Cost, Vec<Node>) = |Route { cost, nodes, .. }| (cost, nodes);
    let _: fn(Solved) -> Vec<Error> = |Solved { warnings, .. }| warnings;
    let _: fn(Task) -> (bool, bool, usize, f64) =
        |Task { flood, single, queries, weight, .. }| (flood, single, queries, weight);

    let _: fn() -> Registry = Registry::standard;
    let _: fn(Registry, &str, &str) -> Registry = Registry::rule::<Least>;
    let _: fn(Registry, &str, &str) -> Registry = Registry::board::<Least>;
    let _: fn(Registry, &str, &str, Least) -> Registry = Registry::strategy;
    let _: fn(Registry, &str, &str, Least) -> Registry = Registry::problem;
    let _: fn(&Registry, &str) -> Outcome<Finder> = Registry::finder;
    let _: fn(&Registry, &str) -> Outcome<Plan> = Registry::parse;
    let _: fn(&Registry, &'static str) -> Outcome<Plan> = Registry::load;
    let _: fn(&Registry, std::path::PathBuf) -> Outcome<Plan> = Registry::load;
    #[cfg(feature = "cli")]
    let _: fn(Registry) -> std::process::ExitCode = wazir::cli::main;
}

/// Implements only what each trait requires.
#[derive(Clone, Deserialize, JsonSchema)]
struct Least;

impl Rule for Least {
    fn walk(&self, walk: &mut Walk<'_>) {
        let _: Sight = walk.land(Offset::new(0, 1));
    }
}

impl Board for Least {
    fn shape(&self) -> Shape {
        Shape::square(3, 3)
    }

    fn tiles(&self) -> Vec<Tile> {
        vec![Tile::FLOOR]
    }

    fn tile(&self, _: Cell) -> usize {
        0
    }
}

impl Space for Least {
    fn successors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        moves.push(Move::new(Node::new((node.id() + 1) % 5), Cost::ONE));
        Ok(())
    }
}

impl Strategy for Least {
    fn fit(&self, _: &dyn Space, _: &Task) -> Fit {
        Err("it never does".into())
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::new(Self)
    }
}

impl Searcher for Least {
    fn path(&mut self, _: &mut Search<'_>, _: &mut Vec<Node>) -> Result<Option<Cost>> {
        Ok(None)
    }
}

impl Problem for Least {
    fn read(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let _: i64 = reader.integer("a number")?;
        let _: &str = reader.token("a word")?;
        let _: [Error; 2] = [reader.error("unused"), reader.error(String::new())];
        Ok(())
    }

    fn solve(&mut self, case: &mut Case<'_, '_>) -> Result<()> {
        let number: u64 = case.number();
        let finder: &mut Finder = case.finder();
        let route = finder.route(&Self, &[Node::new(0)], &[Node::new(3)])?;
        case.print(format_args!("{number} {:?}", route.map(|route| route.cost.ticks())))
    }
}

/// Implements every method of each trait.
#[derive(Clone)]
struct Most;

impl Rule for Most {
    fn walk(&self, walk: &mut Walk<'_>) {
        let _: Sight = walk.look(Offset::ZERO);
        walk.ray(Offset::ZERO, &Ray::leap(Offset::new(0, 1)));
    }

    fn reach(&self) -> Option<u32> {
        Some(1)
    }

    fn is_reversible(&self) -> bool {
        true
    }

    fn rays(&self) -> Option<Vec<Ray>> {
        None
    }
}

impl Space for Most {
    fn successors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        Least.successors(node, moves)
    }

    fn has_predecessors(&self) -> bool {
        true
    }

    fn predecessors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        moves.push(Move::new(Node::new((node.id() + 4) % 5), Cost::ONE));
        Ok(())
    }

    fn estimate(&self, _: Node, _: Node) -> Cost {
        Cost::ZERO
    }

    fn node_count(&self) -> Option<usize> {
        Some(5)
    }

    fn equal_cost(&self) -> Option<Cost> {
        Some(Cost::ONE)
    }

    fn grid(&self) -> Option<&GridView<'_>> {
        None
    }
}

impl Strategy for Most {
    fn fit(&self, space: &dyn Space, _: &Task) -> Fit {
        space.equal_cost().map(|_| Guarantee::Optimal).ok_or("it needs equal costs".into())
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::new(Self)
    }

    fn effort(&self, _: &dyn Space, _: &Task) -> Option<f64> {
        None
    }
}

/// The space and the ends outlive a borrow of their search.
fn parts<'a>(search: &Search<'a>) -> (&'a dyn Space, &'a [Node], &'a [Node]) {
    (search.space(), search.starts(), search.goals())
}

/// Breadth-first search: each node reached, with its cost and the place of its parent.
fn breadth_first(search: &mut Search<'_>) -> Result<Vec<(Node, Cost, Option<usize>)>> {
    let mut reached: Vec<_> = parts(search).1.iter().map(|&at| (at, Cost::ZERO, None)).collect();
    let (mut moves, mut next) = (Vec::new(), 0);
    while let Some(&(node, cost, _)) = reached.get(next) {
        let _: Cost = search.estimate(node);
        search.expand(node, &mut moves)?;
        for step in &moves {
            if reached.iter().all(|known| known.0 != step.to) {
                reached.push((step.to, cost.plus(step.cost)?, Some(next)));
            }
        }
        next += 1;
    }
    Ok(reached)
}

impl Searcher for Most {
    fn prepare(&mut self, space: &dyn Space, _: &Task) -> Result<()> {
        if let Some(grid) = space.grid() {
            let cell: Cell = grid.cell(Node::new(0));
            let _: Option<Node> = grid.node(cell);
        }
        Ok(())
    }

    fn path(&mut self, search: &mut Search<'_>, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let reached = breadth_first(search)?;
        let goal = reached.iter().position(|known| search.is_goal(known.0));
        if search.wants_path() {
            path.extend(std::iter::successors(goal, |&at| reached[at].2).map(|at| reached[at].0));
            path.reverse();
        }
        Ok(goal.map(|at| reached[at].1))
    }

    fn flood(&mut self, search: &mut Search<'_>, distances: &mut Distances) -> Result<()> {
        for (node, cost, _) in breadth_first(search)? {
            if cost <= search.within() {
                distances.set(node, cost);
            }
        }
        Ok(())
    }

    fn fork(&self, _: &dyn Space, _: &Task) -> Option<Box<dyn Searcher>> {
        Some(Box::new(Self))
    }

    fn memory(&self) -> usize {
        0
    }
}

impl Problem for Most {
    fn cases(&self) -> Cases {
        Cases::Eof
    }

    fn read(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        Least.read(reader)
    }

    fn solve(&mut self, case: &mut Case<'_, '_>) -> Result<()> {
        Least.solve(case)
    }
}

#[test]
fn plugins_written_for_the_release_still_work() -> Result<()> {
    let registry = Registry::standard().strategy("most", "", Most).problem("most", "", Most);
    let names: Vec<&str> = registry.strategies().collect();
    let released = "auto bfs bfs-bidirectional bfs-bits dijkstra astar astar-landmarks jps subgoal \
        astar-weighted greedy pathfinding-bfs pathfinding-astar petgraph-astar";
    assert!(released.split_whitespace().all(|name| names.contains(&name)));

    let mut output = Vec::new();
    let solved = registry.solve("most", "1 a 2 b".as_bytes(), &mut output)?;
    assert!(solved.warnings.is_empty());
    assert_eq!(output, b"1 Some(3)\n2 Some(3)\n");

    let route = registry.finder("most")?.route(&Most, &[Node::new(4)], &[Node::new(1)])?;
    assert_eq!(route.map(|route| route.nodes), Some([4, 0, 1].map(Node::new).into()));

    check_rule(Most)?;
    Ok(())
}
