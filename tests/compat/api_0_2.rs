//! Every public Rust item that release 0.2.0 added, with its exact type. A break fails to compile.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{Empty, Sink};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wazir::compare::{Comparison, Entry, Failure, MapResult, Measure, QueryRecord, Race};
use wazir::{
    Answer, Board, Cell, Cost, Distances, Error, ErrorKind, Finder, Fit, FlowField, Guarantee,
    Label, Labels, Mover, Node, Offset, Piece, Plan, Queue, Range, Ray, Registry, Result, Route,
    Search, Searcher, Shape, Side, Solved, Space, Stagger, StateValue, Status, Strategy, Task,
    Tile, World, check_strategy, interruptible,
};

macro_rules! implements {
    ([$($bounds:tt)+] $($type:ty),+) => {{
        fn check<T: $($bounds)+>() {}
        $(check::<$type>();)+
    }};
}

#[test]
fn the_types_keep_their_traits() {
    implements!([Copy + Debug + Eq] Label, Side, Stagger);
    implements!([Clone + Debug + Eq] StateValue);
    implements!([Clone + Debug] Comparison, Entry, Failure, MapResult, Measure, QueryRecord);
    implements!([Clone + Debug] FlowField, Piece, Plan, Range, Registry, World);
    implements!([Debug] Finder, Labels, Mover, Queue, Race<'static>);
    implements!([Default] Comparison, Labels, Queue<Node>, Stagger);
    implements!([Display] Guarantee);
    implements!([Hash] Side);
    implements!([Serialize] Comparison, Entry, MapResult, QueryRecord);
    implements!([Send + Sync] Comparison, FlowField, Labels, Mover, Queue, Range, StateValue, World);
}

#[test]
fn the_enums_keep_their_variants() {
    use {Stagger::*, StateValue::*};
    assert_eq!([Side::White, Side::Black].map(|side| side as u8), [0, 1]);
    assert_eq!([EvenRows, OddRows, EvenCols, OddCols].map(|each| each as u8), [0, 1, 2, 3]);
    assert_eq!(ErrorKind::Interrupted as u8, 5);
    let inner = vec![Number(1i64), Cell(wazir::Cell::new(0, 0)), Symbol(String::new())];
    let _ = [Set(inner), Facing(Some(Offset::ZERO))];
}

/// The least that is a board and a strategy, and one with parameters.
#[derive(Default, Deserialize, JsonSchema)]
struct Plugin {}

impl Board for Plugin {
    fn shape(&self) -> Shape {
        Shape::square(2, 2)
    }

    fn tiles(&self) -> Vec<Tile> {
        const OWN: Tile = Tile::portal(1u32).of_kind(2u32).without_end();
        vec![OWN]
    }

    fn tile(&self, _: Cell) -> usize {
        0
    }
}

impl Strategy for Plugin {
    fn fit(&self, _: &dyn Space, task: &Task) -> Fit {
        if task.flood { Err("it finds only paths".into()) } else { Ok(Guarantee::Optimal) }
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::<Dijkstra>::default()
    }

    fn supports_timing(&self) -> bool {
        false
    }

    fn may_take_exponential_time(&self) -> bool {
        false
    }
}

#[derive(Default)]
struct Dijkstra(Labels, Queue);

impl Searcher for Dijkstra {
    fn path(&mut self, search: &mut Search<'_>, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let (Self(labels, queue), mut improved) = (self, Vec::<Label>::new());
        queue.clear();
        search.begin(labels, &mut improved)?;
        loop {
            improved.drain(..).for_each(|label| queue.push(label.cost, label));
            let Some(label @ Label { node, .. }) = queue.pop() else { return Ok(None) };
            if labels.is_best(label) && search.is_goal(node) {
                return search.path_to(labels, node, path);
            } else if labels.cost(node) == Some(label.cost) {
                search.relax(labels, label, &mut improved)?;
            }
        }
    }

    fn memory(&self) -> usize {
        self.0.memory() + self.1.memory()
    }
}

#[test]
fn a_strategy_written_for_the_release_still_works() -> Result<()> {
    let registry = Registry::standard().strategy_with_parameters::<Plugin>("own", "");
    let plan = "board.size = 8\nquery = { ask = 'path', piece = 'N', from = 'a1', to = 'h8' }";
    let race = Race::new(&registry).strategies(["own"]).progress(|_: f64, _: &str| {});
    let comparison = race.runs(1).plan(&registry.parse(plan)?)?;
    let measured: Vec<(&str, &Measure)> = comparison.measured().collect();
    assert_eq!((measured[0].0, comparison.records[0].cost()), ("own", Some(6.0)));
    assert_eq!(registry.strategies().last(), Some("own"));
    Ok(())
}

type Legend<'a> = &'a [(&'a str, Tile)];
type Pairs<'a> = &'a [(Cell, Cell)];
type Accessor<T> = fn(&Answer) -> T;
type Test = fn(Node) -> bool;

#[test]
#[allow(clippy::type_complexity)]
fn worlds_and_movers_keep_their_signatures() {
    let _: fn(&[Vec<u8>]) -> Result<World> = |rows| World::from_rows(rows, |_: &u8| Tile::FLOOR);
    let _: fn(Shape, fn(Cell) -> Tile) -> Result<World> = World::from_fn;
    let _: fn(Shape, Vec<f64>) -> Result<World> = World::from_costs;
    let _: fn(Plugin) -> Result<World> = World::from_board;
    let _: fn(PathBuf, Legend) -> Result<World> = World::from_file;
    let _: fn(&World) -> &[Error] = World::warnings;
    let _: fn(&World) -> Shape = World::shape;
    let _: fn(&World, Cell) -> Option<Tile> = World::tile;
    let _: fn(&mut World, Cell, Tile) -> Result<()> = World::set;
    let _: fn(&mut World, Cell, &Piece, Side) -> Result<()> = World::put;
    let _: fn(Tile) -> Option<f64> = Tile::cost;
    let _: fn(u32, u32, Stagger) -> Shape = Shape::staggered;
    let _: fn(&Shape) -> Option<[u64; 3]> = Shape::extent;

    let _: fn(Vec<Ray>) -> Piece = Piece::from_rays;
    let _: fn(&[Piece], &[u8], bool) -> Result<Piece> = Piece::bent;
    let _: fn(Piece, &Piece) -> Piece = Piece::and;
    let _: fn(Piece, f64) -> Result<Piece> = Piece::costing;
    let _: fn(&Registry, &str, &str) -> Result<Piece> = Registry::piece;

    let _: fn(&Piece) -> Mover = Mover::new;
    let _: fn(Mover, Tile, Tile) -> Mover = Mover::terrain;
    let _: [fn(Mover, Tile) -> Mover; 2] = [Mover::friends, Mover::enemies];
    let _: fn(Mover, u32, u32) -> Result<Mover> = Mover::size;
    let _: fn(Mover, Side) -> Mover = Mover::side;
    let _: [fn(Mover, bool) -> Mover; 3] =
        [Mover::avoid_attacks, Mover::halt_at_attacks, Mover::closest];
    let _: [fn(Mover, u64) -> Mover; 2] = [Mover::near, Mover::limit];
    let _: fn(Mover, Finder) -> Mover = Mover::with_finder;
    let _: fn(&mut Mover) -> Option<&str> = Mover::strategy;
    let _: fn(&mut Mover, &World, Cell, Cell) -> Result<Answer> = Mover::path;
    let _: fn(&mut Mover, &World, &[Cell], &[Cell]) -> Result<Answer> = Mover::path_between;
    let _: fn(&mut Mover, &World, Pairs) -> Result<Vec<Answer>> = Mover::paths;
    let _: fn(&mut Mover, &World, &[Cell]) -> Result<Answer> = Mover::distances;
    let _: fn(&mut Mover, &World, Cell, f64) -> Result<Range> = Mover::reach;
    let _: fn(&mut Mover, &World, &[Cell]) -> Result<FlowField> = Mover::toward;

    let _: fn(&Range) -> Vec<Cell> = Range::cells;
    let _: fn(&Range, Cell) -> Option<f64> = Range::distance;
    let _: fn(&Range, Cell) -> Option<Vec<Cell>> = Range::path_to;
    let _: fn(&FlowField, Cell) -> Option<f64> = FlowField::distance;
    let _: fn(&FlowField, Cell) -> Option<Cell> = FlowField::next;
}

#[test]
fn answers_and_errors_keep_their_signatures() {
    let _: [Accessor<Option<u64>>; 4] =
        [Answer::count, Answer::unreached, Answer::touched, Answer::covered];
    let _: [Accessor<Option<u64>>; 3] = [Answer::nodes, Answer::edges, Answer::components];
    let _: [Accessor<Option<f64>>; 2] = [Answer::max, Answer::diameter];
    let _: [Accessor<Vec<Cell>>; 2] = [Answer::captures, Answer::chokepoints];
    let _: [fn(&Answer) -> Option<&str>; 2] = [Answer::name, Answer::routes];
    let _: Accessor<Option<usize>> = Answer::steps;
    let _: Accessor<Vec<Vec<(String, StateValue)>>> = Answer::states;
    let _: Accessor<Option<Vec<Option<f64>>>> = Answer::grid;
    let _: Accessor<Option<Vec<bool>>> = Answer::mask;
    let _: Accessor<Shape> = Answer::shape;
    let _: fn(&Answer) -> Vec<&str> = Answer::names;
    let _: fn(&Answer) -> Option<&[u64]> = Answer::histogram;
    let _: fn(&Answer) -> Option<&Error> = Answer::warning;
    let _: fn(Status) -> &'static str = Status::name;

    let _: fn(&Error) -> Option<&str> = Error::file;
    let _: [fn(&Error) -> Option<usize>; 2] = [Error::line, Error::column];
    let _: fn(&Error) -> bool = Error::is_overflow;
}

#[test]
#[allow(clippy::type_complexity)]
fn the_other_functions_keep_their_signatures() {
    let _: fn(&Plan) -> &[Error] = Plan::warnings;
    let _: fn(&Plan, Empty, Sink) -> Result<Solved> = Plan::solve;
    let _: fn(Finder, u64) -> Finder = Finder::limit;
    let _: fn(&mut Finder, &dyn Space, &[Node], Test) -> Result<Option<Route>> =
        Finder::route_until;
    let _: fn(&mut Finder, &dyn Space, &[Node], Option<Cost>) -> Result<Distances> =
        Finder::distances;
    let _: fn(&Distances) -> Vec<(Node, Cost)> = Distances::to_vec;
    let _: fn(Plugin) -> Result<()> = check_strategy;
    let _: fn(fn() -> bool, fn() -> Result<u8>) -> Result<u8> = interruptible;
    #[cfg(feature = "cli")]
    {
        let _: fn(&Registry, Vec<std::ffi::OsString>) -> u8 = wazir::cli::run;
        let _: fn(&Plan, &[usize]) -> Result<String> = wazir::svg::queries;
        let _: fn(&World, &Answer) -> Result<String> = wazir::svg::answer;
        let _: fn(&World, &Range) -> Result<String> = wazir::svg::range;
        let _: fn(&World, &FlowField) -> Result<String> = wazir::svg::flow_field;
    }
}

#[test]
#[allow(clippy::type_complexity)]
fn comparisons_keep_their_signatures_and_fields() {
    let _: fn(Race<'static>, Duration) -> Race<'static> = Race::budget;
    let _: fn(Race<'static>, u32) -> Race<'static> = Race::runs;
    let _: fn(Race<'static>, &str) -> Race<'static> = Race::piece;
    let _: fn(Race<'static>, &str, Empty) -> Result<Comparison> = Race::problem;
    let _: fn(Race<'static>, &[PathBuf]) -> Result<Comparison> = Race::scenarios;
    let _: fn(&Comparison) -> bool = Comparison::is_sound;
    let _: fn(&Measure) -> Option<f64> = Measure::expansion_ns;
    let _: [fn(&QueryRecord) -> Option<f64>; 2] = [QueryRecord::cost, QueryRecord::least];

    let _: fn(Comparison) -> (String, usize, String, Vec<String>, Vec<(String, Error)>) =
        |all| (all.title, all.queries, all.verdict, all.notes, all.skipped);
    let _: fn(Comparison) -> (Vec<Entry>, Vec<MapResult>, Vec<QueryRecord>) =
        |all| (all.entries, all.maps, all.records);
    let _: fn(Entry) -> (String, Result<Measure, Failure>) = |entry| (entry.name, entry.measure);
    let _: fn(Failure) -> (String, bool) = |failure| (failure.reason, failure.is_stopped);
    let _: fn(MapResult) -> (String, String, usize, Vec<Entry>) =
        |each| (each.file, each.map, each.queries, each.entries);
    let _: fn(QueryRecord) -> ([Arc<str>; 2], usize, u64, f64) =
        |each| ([each.file, each.name], each.query, each.expanded, each.time_us);
    let _: fn(Measure) -> (Guarantee, [Option<String>; 2], Option<f64>, [usize; 2]) =
        |of| (of.guarantee, [of.chosen, of.fault], of.spread_ms, [of.memory_bytes, of.sampled]);
    let _: fn(Measure) -> ([f64; 4], [u64; 3]) = |of| {
        let ratios = [of.prepare_ms, of.query_ms, of.ratio, of.worst_ratio];
        (ratios, [of.expanded, of.generated, of.reopened])
    };
}
