//! `regions` against a flood from every cell, and what later queries can read of it.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::connected_components;
use serde_json::{Value, json};

use crate::oracle::{Ask, Cell, Lattice, Mover, Tile, World};
use crate::support::{Random, Storage, answer, expect, refusal, rounds, run, with, with_queries};

type Test = fn(&World, Cell, Cell) -> bool;

/// Each `when`, and the same in Rust. The first three read only tiles.
const CONDITIONS: [(&str, Test); 6] = [
    ("here.symbol == there.symbol", |world, from, to| world.tile(from) == world.tile(to)),
    ("there.symbol != '.'", |world, _, to| world.tile(to) != Tile::FLOOR),
    ("here.symbol != there.symbol and here.symbol == '.'", |world, from, to| {
        world.tile(from) == Tile::FLOOR && world.tile(to) != Tile::FLOOR
    }),
    ("there.row > here.row", |_, from, to| to[1] > from[1]),
    ("(there.row + there.col) % 3 != 0", |_, _, to| (to[1] + to[2]) % 3 != 0),
    ("here.col % 2 == 0", |_, from, _| from[2] % 2 == 0),
];

fn sides(lattice: Lattice) -> Vec<Cell> {
    let third = match lattice {
        Lattice::Square => None,
        Lattice::Hex(..) => Some([0, 1, -1]),
        Lattice::Cubic => Some([1, 0, 0]),
    };
    let half = [[0, 0, 1], [0, 1, 0]].into_iter().chain(third);
    half.flat_map(|by: Cell| [by, by.map(|part| -part)]).collect()
}

fn measured(world: &World, region: &BTreeSet<Cell>) -> Value {
    let corner = |pick: fn(i64, i64) -> i64| {
        world.json([0, 1, 2].map(|axis| region.iter().map(|cell| cell[axis]).reduce(pick).unwrap()))
    };
    let facing = || {
        region
            .iter()
            .flat_map(|&cell| sides(world.lattice).into_iter().map(move |by| world.step(cell, by)))
    };
    json!({
        "size": region.len(),
        "first": world.json(*region.first().unwrap()),
        "box": [corner(i64::min), corner(i64::max)],
        "perimeter": facing().filter(|cell| !cell.is_some_and(|cell| region.contains(&cell))).count(),
        "border": facing().any(|cell| cell.is_none()),
        "sum": 0,
    })
}

fn shapes(regions: &[BTreeSet<Cell>]) -> Vec<usize> {
    let images = |region: &BTreeSet<Cell>| {
        let mut cells = Vec::from_iter(region.iter().map(|cell| [cell[1], cell[2]]));
        let image = |turn| {
            // A quarter turn each time, and a mirror image after the fourth.
            cells
                .iter_mut()
                .for_each(|[row, col]| (*row, *col) = (*col, if turn == 4 { *row } else { -*row }));
            let [top, left] = *cells.iter().min().unwrap();
            BTreeSet::from_iter(cells.iter().map(|[row, col]| [row - top, col - left]))
        };
        BTreeSet::from_iter((0..8).map(image))
    };
    let mut numbers = BTreeMap::new();
    let number = |region| {
        let next = numbers.len() + 1;
        *numbers.entry(images(region)).or_insert(next)
    };
    regions.iter().map(number).collect()
}

/// A query with its keys picked at random, and its answer.
fn random_query(random: &mut Random, world: &World) -> (Value, Value) {
    let ask = Ask { from: Vec::new(), to: Vec::new(), unnamed: false, ..random.ask(world, 1) };
    let (mover, mut query) = (Mover::new(world, &ask), world.query("regions", &ask));
    let mut members =
        BTreeSet::from_iter(world.cells().into_iter().filter(|cell| mover.can_stand(cell)));
    if random.percent(20) {
        members.retain(|&cell| world.tile(cell) == Tile::FLOOR);
        query["on"] = json!(".");
    } else if random.percent(25) {
        let on = BTreeSet::from_iter(world.cells().into_iter().filter(|_| random.percent(65)));
        members.retain(|cell| on.contains(cell));
        query["on"] = world.list(&on);
    }
    let when = random.maybe(45, &CONDITIONS);
    query["when"] = json!(when.map(|(formula, _)| formula));
    let steps = |&from: &Cell| {
        let is_allowed = |&to: &Cell| {
            members.contains(&to) && when.is_none_or(|(_, test)| test(world, from, to))
        };
        Vec::from_iter(mover.steps(from).keys().copied().filter(is_allowed))
    };
    // This function ignores directions.
    let regions = connected_components(&Vec::from_iter(members.iter().copied()), steps);
    let mut regions = Vec::from_iter(regions.into_iter().map(BTreeSet::from_iter));
    regions.sort();
    let mut expected = json!({
        "count": regions.len(),
        "largest": regions.iter().map(BTreeSet::len).max().unwrap_or(0),
        "sizes": Vec::from_iter(regions.iter().map(BTreeSet::len)),
        "grid": world.table(|cell| json!(regions.iter().position(|region| region.contains(&cell)).map(|at| at + 1))),
        "regions": Vec::from_iter(regions.iter().map(|region| measured(world, region))),
    });
    if world.lattice == Lattice::Square && world.wrap == [false; 3] {
        expected["shapes"] = json!(shapes(&regions));
    }
    query["fields"] = expected.as_object().unwrap().keys().cloned().collect();
    (query, expected)
}

#[test]
fn regions_match_a_flood_from_every_cell() {
    for mut random in rounds(1200) {
        let world = random.world(20);
        let (board, (query, expected)) =
            (world.config(Storage::Map), random_query(&mut random, &world));
        let piece = &world.pieces[query["piece"].as_str().unwrap()[1..].parse::<usize>().unwrap()];
        if piece.body.size.is_some() {
            assert!(refusal(&with_queries(&board, [&query])).message().contains("`size`"));
            continue;
        }
        expect(&board, &query, &expected);
        expect(
            &board,
            &with(&query, "fields", json!(["count"])),
            &json!({"count": expected["count"]}),
        );
    }
}

/// Plain leapers are joined a word at a time, so the rows here are of several words.
#[test]
fn leapers_on_long_rows_match_too() {
    for mut random in rounds(300) {
        let mut world = random.world(4);
        let [layers, rows, _] = world.size.unwrap();
        (world.size, world.tiles) =
            (Some([layers, rows, 2 * random.between(30, 70)]), BTreeMap::new());
        for piece in &mut world.pieces {
            piece.body = <_>::default();
            piece
                .moves
                .retain(|movement| matches!(movement.rule, crate::oracle::Rule::Leap { .. }));
            piece.moves.push(crate::oracle::Movement::leap([0, 0, 1], crate::oracle::UNIT));
        }
        random.scatter(&mut world, None);
        let (query, expected) = random_query(&mut random, &world);
        expect(&world.config(Storage::Map), &query, &expected);
    }
}

const PATCHES: &str = "board = { map = \"1 1 2.5\\n3 1 2.5\", legend.'0-9.5' = 'floor' }
    [[query]]\nname = 'patch'\nask = 'regions'\nwhen = 'here.value == there.value'\n";

#[test]
fn sums_are_exact() {
    let regions = answer(&format!("{PATCHES}fields = ['regions']"))["regions"].take();
    assert_eq!(
        [0, 1, 2].map(|region| regions[region]["sum"].clone()),
        [json!(3), json!(5), json!(3)]
    );
}

#[test]
fn a_later_query_reads_numbers_and_records() {
    for (later, cost) in [
        ("to = 'patch.regions[1].first'\npiece = 'W'", json!(2)),
        (
            "to = '[r.box[1] for r in patch.regions if r.border and r.sum > 3]'\npiece = 'W'",
            json!(3),
        ),
        ("to = [2, 2]\npiece = 'within'", json!(2)),
        ("to = [2, 1]\npiece = 'within'", json!(null)),
        ("to = [1, 2]\npiece = 'priced'", json!(5)),
    ] {
        let config = format!(
            "pieces.within = {{ moves = 'W', when = 'patch[here] == patch[there]' }}
             pieces.priced = {{ moves = 'W', cost = 'patch.regions[1].size * there.col + patch[there]' }}
             {PATCHES}[[query]]\nask = 'path'\nfrom = [1, 1]\n{later}"
        );
        let config = config
            .lines()
            .filter(|line| !line.contains("pieces.") || later.contains(&line.trim()[7..13]));
        let answers = run(&wazir::Registry::standard(), &Vec::from_iter(config).join("\n"));
        assert_eq!(answers.unwrap_or_else(|error| panic!("{error}"))[1]["cost"], cost, "{later}");
    }
}

#[test]
fn what_has_no_regions_is_refused_by_name() {
    for (config, reason) in [
        (
            "board.size = 3\nstate.n.max = 2\nquery = { ask = 'regions', when = 'n < 2' }",
            "cannot have state",
        ),
        ("board.size = 3\nquery = { ask = 'regions', when = 'turn == 0' }", "cannot have state"),
        ("board.size = 3\nquery = { ask = 'regions', when = 'hear.row' }", "did you mean `here`"),
        ("board.size = 'unbounded'\nquery = { ask = 'regions', on = '.' }", "smaller board"),
        (
            "board = { size = 4, wrap = ['rows'] }\nquery = { ask = 'regions', fields = ['shapes'] }",
            "does not wrap",
        ),
        ("board.size = 3\nquery = { ask = 'regions', from = [1, 1] }", "no key `from`"),
    ] {
        let error = refusal(config).to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn components_of_two_way_moves_need_no_graph() {
    let query = "query = { ask = 'graph', piece = 'bishop', fields = ['nodes', 'components'] }";
    let answer = answer(&format!("board.size = 3000\n{query}"));
    assert_eq!((&answer["nodes"], &answer["components"]), (&json!(9_000_000), &json!(2)));
}
