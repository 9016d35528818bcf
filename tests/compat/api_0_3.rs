//! Every public Rust item that release 0.3.0 added, with its exact type. A break fails to compile.

use std::fmt::Debug;
use std::io::Empty;
use std::path::{Path, PathBuf};

use serde_json::Value;
use wazir::compare::{Comparison, Measure, Race};
use wazir::{
    Answer, Cell, Error, Gauge, Mover, Placements, Plan, Regions, Registry, Result, Shape,
    Solutions, Solver, Status, Tile, Tours, Unfit, World, with_files,
};

#[test]
fn the_types_keep_their_traits() {
    fn is_shared<T: Clone + Debug + Send + Sync>() {}
    is_shared::<Regions>();
    is_shared::<Solutions>();
}

type Legend<'a> = &'a [(&'a str, Tile)];
type Estimate = fn(&Value) -> Result<f64>;

#[test]
#[allow(clippy::type_complexity)]
fn the_functions_keep_their_signatures() {
    let _: fn(&str, PathBuf, Legend) -> Result<World> = World::from_file_as;
    let _: fn(Shape, Vec<Vec<bool>>) -> Result<World> = World::from_mask;
    let _: fn(&mut Mover, &World, &[(Cell, f64)]) -> Result<Answer> = Mover::distances_after;
    let _: fn(&mut Mover, &World) -> Result<Regions> = Mover::regions;
    let _: fn(&Regions) -> usize = Regions::count;
    let _: fn(&Regions) -> Vec<u32> = Regions::sizes;
    let _: fn(&Regions, Cell) -> Option<u32> = Regions::label;
    let _: fn(&Regions, usize, &mut [u32]) = Regions::fill_labels;
    let _: fn(&World, &Regions) -> Result<String> = wazir::svg::regions;

    let _: fn(Registry, &str, &str) -> Registry = Registry::set;
    let _: fn(Registry, Estimate) -> Registry = Registry::estimate;
    let _: fn(&Registry, &str, &[u8]) -> Result<Plan> = Registry::parse_with_map;
    let _: fn(&Registry) -> Value = Registry::schema;
    let _: fn(&Plan) -> bool = Plan::is_problem;
    let _: fn(&Error) -> Option<usize> = Error::end_column;
    let _: fn(fn(&Path) -> Option<Vec<u8>>, fn() -> u8) -> u8 = with_files;

    let _: fn(Race<'static>, &Plan, Empty) -> Result<Comparison> = Race::cases;
    let _: fn(&Comparison, &Registry) -> Result<String> = Comparison::report;
    let _: fn(&Measure) -> Option<bool> = Measure::admissible;
    let _: fn(&Measure) -> Option<bool> = Measure::consistent;
}

/// It takes each spot that clashes with none taken so far, and each move to a new node.
struct Greedy;

impl Solver<Placements<'_>> for Greedy {
    fn fit(&self, problem: &Placements) -> Result<(), Unfit> {
        if problem.wants_count() { Err("it cannot count".into()) } else { Ok(()) }
    }

    fn effort(&self, problem: &Placements) -> Option<f64> {
        Some(problem.spots().into())
    }

    fn solve(&self, problem: &Placements, gauge: &mut Gauge) -> Result<Option<Solutions>> {
        let mut taken: Vec<u32> = Vec::new();
        for spot in 0..problem.spots() {
            gauge.count()?;
            let _: Option<Cell> = problem.cell(spot);
            if !problem.clashes(spot).any(|other| taken.contains(&other)) {
                taken.push(spot);
            }
        }
        let worth: Option<i128> = problem.worth(&taken)?;
        Ok(worth.map(|_| Solutions::new(taken, 1u128)))
    }
}

impl Solver<Tours> for Greedy {
    fn fit(&self, tours: &Tours) -> Result<(), Unfit> {
        if tours.wants_count() { Err("it cannot count".into()) } else { Ok(()) }
    }

    fn solve(&self, tours: &Tours, gauge: &mut Gauge) -> Result<Option<Solutions>> {
        let mut route: Vec<u32> = Vec::new();
        let mut next = tours.starts().first();
        while let Some(&node) = next {
            gauge.count()?;
            let _: Option<Cell> = tours.cell(node);
            route.push(node);
            next = tours.moves(node).iter().find(|to| !route.contains(to));
        }
        let worth: Option<i128> = tours.worth(&route);
        Ok(worth.map(|_| Solutions::new(route, 1)))
    }
}

#[test]
fn solvers_written_for_the_release_still_work() -> Result<()> {
    let registry = Registry::standard()
        .placement_strategy("first-spots", "", Greedy)
        .tour_strategy("first-moves", "", Greedy);
    let plan = registry.parse(
        "board.size = [1, 5]
        [[query]]
        ask = 'placements'
        place = { king = 3 }
        strategy = 'first-spots'
        [[query]]
        ask = 'tours'
        piece = 'wazir'
        from = [1, 1]
        strategy = 'first-moves'
        [[query]]
        ask = 'placements'
        place = { king = 4 }",
    )?;
    let answers = plan.run()?;
    let statuses = Vec::from_iter(answers.iter().map(Answer::status));
    assert_eq!(statuses, [Status::Found, Status::Found, Status::Impossible]);
    assert_eq!(answers[1].cost(), Some(4.0));
    Ok(())
}
