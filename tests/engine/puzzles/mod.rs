//! Several pieces, and fences, against a slow twin.

mod random;
mod twin;

use std::collections::{BTreeMap, BTreeSet};

use random::{Style, puzzle};
use serde_json::{Value, json};
use twin::{Graph, Hook, Position, Puzzle};
use wazir::{ErrorKind, Registry};

use crate::support::{
    INEXACT, Random, answer, assert_fields, expect, refusal, rounds, run, strategies, with,
    with_queries,
};

const STYLES: [Style; 4] = [Style::Tray, Style::Boxes, Style::Cars, Style::Anything];
const ESTIMATES: [&str; 4] = ["zero", "misplaced", "manhattan", "patterns"];

fn any_puzzle(random: &mut Random) -> (Puzzle, Graph) {
    let style = random.pick(&STYLES);
    puzzle(random, style, 400)
}

/// Plays the moves of a `path` by the twin's rules, and gives what they cost.
fn replay(puzzle: &Puzzle, path: &Value, config: &str) -> u64 {
    let shown = |position: &Position| {
        let symbols = position.symbols();
        json!(puzzle.rows(|cell| symbols.get(&cell).copied()))
    };
    assert_eq!(path["positions"][0], shown(&puzzle.start), "{config}");
    let (mut position, mut cost) = (puzzle.start.clone(), 0);
    for (index, made) in path["moves"].as_array().unwrap().iter().enumerate() {
        let steps = puzzle.steps(&position).into_iter().filter(|step| {
            *made == json!({"piece": step.symbol, "from": step.from, "to": step.to})
                && path["positions"][index + 1] == shown(&step.next)
        });
        let step = steps.min_by_key(|step| step.cost);
        let step = step.unwrap_or_else(|| panic!("move {index} of {path} is unlawful\n{config}"));
        (position, cost) = (step.next, cost + step.cost);
    }
    assert!(puzzle.is_goal(&position), "{path}\n{config}");
    cost
}

#[test]
fn every_strategy_finds_a_lawful_solution_as_cheap_as_it_promises() {
    let (registry, mut served) = (Registry::standard(), BTreeMap::<String, u32>::new());
    let mut names = Vec::from_iter(registry.strategies().map(String::from));
    names.extend(ESTIMATES.map(|estimate| format!("astar:estimate={estimate}")));
    for mut random in rounds(200) {
        let (puzzle, graph) = any_puzzle(&mut random);
        let (least, board) = (graph.costs_to_goal()[0], puzzle.board(&puzzle.start));
        let query =
            with(&puzzle.query("path", true), "fields", json!(["cost", "moves", "positions"]));
        let is_quick =
            |name: &&String| *name != "ida-star" || least.is_some() && graph.positions.len() < 25;
        for name in names.iter().filter(is_quick) {
            let config = with_queries(&board, [&with(&query, "strategy", name.as_str())]);
            let path = match run(&registry, &config) {
                Err(error) if error.kind() == ErrorKind::Unfit => continue,
                answers => answers.unwrap_or_else(|error| panic!("{error}\n{config}")).remove(0),
            };
            assert_eq!(path["cost"].is_null(), least.is_none(), "{config}");
            if least.is_some() {
                let cost = replay(&puzzle, &path, &config);
                assert!(
                    INEXACT.contains(&name.as_str()) || Some(cost) == least,
                    "{path}\n{config}"
                );
                assert_eq!(path["cost"], cost, "{config}");
                *served.entry(name.clone()).or_default() += 1;
            }
        }
    }
    let general =
        ["auto", "astar-packed", "bfs", "dijkstra", "astar", "ida-star", "pathfinding-astar"];
    for name in general.iter().chain(&["bfs-bidirectional", "astar-bidirectional"]) {
        assert!(served.get(*name).is_some_and(|&count| count >= 5), "{name}: {served:?}");
    }
}

/// A search `within` the true cost finds nothing if an estimate on the way is too high, or if a position
/// on every cheapest way is taken for a dead end.
#[test]
fn no_estimate_is_too_high_and_no_solvable_position_is_dropped() {
    for mut random in rounds(301) {
        let (puzzle, graph) = any_puzzle(&mut random);
        let costs = graph.costs_to_goal();
        for _ in 0..6 {
            let start = random.between(0, costs.len() as i64 - 1) as usize;
            let query = with(&puzzle.query("path", true), "fields", json!(["cost"]));
            let query = with(&query, "within", costs[start]);
            let guided =
                ESTIMATES.map(|it| with(&query, "strategy", format!("astar:estimate={it}")));
            let board = puzzle.board(&graph.positions[start]);
            let config = with_queries(&board, guided[1..].iter().chain([&query]));
            for path in
                run(&Registry::standard(), &config).unwrap_or_else(|it| panic!("{it}\n{config}"))
            {
                assert_fields(&path, &json!({"cost": costs[start]}), &config);
            }
        }
    }
}

#[test]
fn positions_are_counted_by_distance_and_by_whether_they_can_be_solved() {
    for mut random in rounds(302) {
        let (puzzle, graph) = any_puzzle(&mut random);
        let board = puzzle.board(&puzzle.start);
        let costs = Vec::from_iter(graph.costs(&[0], graph.edges()).into_iter().flatten());
        let (max, to_goal) = (*costs.iter().max().unwrap(), graph.costs_to_goal());
        let count_at = |cost| costs.iter().filter(|&&it| it == cost).count();
        let histogram = Vec::from_iter((0..=max).map(count_at));
        let expected = json!({"count": costs.len(), "max": max, "histogram": histogram});
        for strategy in ["auto", "dijkstra"] {
            expect(
                &board,
                &with(&puzzle.query("distances", false), "strategy", strategy),
                &expected,
            );
        }

        let solvable = to_goal.iter().flatten();
        let query =
            with(&puzzle.query("distances", true), "fields", json!(["solvable", "hardest"]));
        expect(
            &board,
            &query,
            &json!({"solvable": solvable.clone().count(), "hardest": solvable.max()}),
        );

        let in_play =
            graph.costs(&[0], graph.edges().filter(|edge| !graph.goals.contains(&edge.0)));
        let traps = in_play.iter().zip(&to_goal).filter(|(_, rest)| rest.is_none());
        let traps = Vec::from_iter(traps.filter_map(|(&cost, _)| cost));
        let config = with_queries(&board, [&puzzle.query("traps", true)]);
        let (found, count) = (answer(&config), in_play.iter().flatten().count());
        let expected =
            json!({"solvable": to_goal[0].is_some(), "count": count, "trapped": traps.len()});
        assert_fields(&found, &expected, &config);
        assert_eq!(found["way"]["cost"], json!(traps.iter().min()), "{config}");
    }
}

#[test]
fn first_moves_are_listed_and_cheapest_routes_counted() {
    for mut random in rounds(303) {
        let (puzzle, graph) = any_puzzle(&mut random);
        let board = puzzle.board(&puzzle.start);
        let ends = puzzle.steps(&puzzle.start).into_iter().map(|it| (it.from, it.to, it.symbol));
        let moves = BTreeSet::from_iter(ends).into_iter();
        let moves = moves.map(|(from, to, piece)| json!({"piece": piece, "from": from, "to": to}));
        expect(&board, &puzzle.query("moves", false), &json!({"moves": Vec::from_iter(moves)}));
        if puzzle.hook == Hook::FreeSteps {
            continue;
        }
        let rest = graph.costs_to_goal();
        let mut order = Vec::from_iter((0..rest.len()).filter(|&it| rest[it].is_some()));
        order.sort_by_key(|&it| rest[it]);
        let mut routes = vec![0u128; rest.len()];
        for from in order {
            let tight = graph.moves[from]
                .iter()
                .filter(|&(&to, cost)| rest[to].map(|it| it + cost) == rest[from]);
            routes[from] = tight.map(|(&to, _)| routes[to]).sum::<u128>().max(1);
        }
        let expected = json!({"cost": rest[0], "routes": routes[0].to_string()});
        expect(&board, &puzzle.query("routes", true), &expected);

        let query =
            with(&puzzle.query("path", true), "fields", json!(["cost", "moves", "positions"]));
        let config = with_queries(&board, [&with(&query, "ties", "first")]);
        assert_eq!(
            rest[0].map(|_| replay(&puzzle, &answer(&config), &config)),
            rest[0],
            "{config}"
        );
    }
}

#[test]
fn a_tile_stops_the_first_step_of_a_piece_that_starts_on_its_own_wall() {
    for (rule, when, cols) in [
        ("slide", "false", vec![]),
        ("slide", "true", vec![2, 3, 4]),
        ("glide", "false", vec![]),
        ("glide", "true", vec![4]),
    ] {
        let config = format!(
            "board.map = '*x..'\n\
            board.legend = {{ f = 'floor', r = 'car', '*' = ['r', 'f'], x.when = '{when}' }}\n\
            pieces.car = {{ moves = {{ rule = '{rule}', by = [0, 1] }}, terrain.f = 'wall' }}\n\
            query = {{ ask = 'moves', movers = 'r' }}"
        );
        let moves = cols.iter().map(|col| json!({"piece": "r", "from": [1, 1], "to": [1, col]}));
        assert_fields(&answer(&config), &json!({"moves": Vec::from_iter(moves)}), &config);
    }
}

#[test]
fn a_solution_that_rounding_would_spoil_is_refused() {
    let config = |dearest: &str| {
        format!(
            "board.map = 'kab'\n\
            board.legend = {{ k = 'wazir', a.cost = 0.3333333333333333, b.cost = {dearest} }}\n\
            query = {{ ask = 'path', movers = 'k', target = '.k.' }}"
        )
    };
    assert!(refusal(&config("1e17")).message().contains("too far apart"));
    let cost = answer(&config("1000"))["cost"].as_f64().unwrap();
    assert!((cost - 1.0 / 3.0).abs() < 1e-10, "{cost}");
}

#[test]
fn a_fence_on_either_way_of_a_lame_leap_stops_it() {
    for via in ["[0, 1], [1, 0], [1, 1]", "[1, 0], [0, 1], [1, 1]"] {
        for (fence, steps) in [("up = [3, 1]", 1), ("right = [1, 1]", 0), ("down = [1, 1]", 0)] {
            let config = format!(
                "board = {{ size = 3, fences.{fence} }}\n\
                pieces.p = {{ rule = 'leap', by = [2, 2], via = [{via}] }}\n\
                query = {{ ask = 'moves', piece = 'p', from = [1, 1] }}"
            );
            assert_eq!(answer(&config)["cells"].as_array().unwrap().len(), steps, "{config}");
        }
    }
}

#[test]
fn a_rust_user_reads_the_routes_and_the_histogram_of_a_puzzle() {
    let config = r#"board = { legend.a = 'wazir', map = "a.\n.." }
        query = [
            { ask = 'routes', movers = 'a', target = "..\n.a" },
            { ask = 'distances', movers = 'a' },
        ]"#;
    let answers = Registry::standard().parse(config).unwrap().run().unwrap();
    assert_eq!(answers[0].routes(), Some("2"));
    assert_eq!(answers[1].histogram(), Some(&[1, 2, 1][..]));
}

#[test]
fn fences_stop_one_piece_under_every_strategy() {
    let registry = Registry::standard();
    for mut random in rounds(304) {
        let (puzzle, graph) = puzzle(&mut random, Style::OnePiece, 100);
        let cell = |position: &Position| position.pieces.first().unwrap().first();
        let costs = graph.costs(&[0], graph.edges());
        let costs = BTreeMap::from_iter(graph.positions.iter().map(cell).zip(costs));
        let (board, from) = (puzzle.board(&puzzle.start), cell(&puzzle.start));
        let to = cell(&random.pick(&graph.positions));
        let grid = puzzle.rows(|cell| costs.get(&cell).copied().flatten());
        let asked = [
            (json!({"ask": "distances", "from": from}), json!({"grid": grid})),
            (json!({"ask": "path", "from": from, "to": to}), json!({"cost": costs[&to]})),
        ];
        for name in strategies(&registry).filter(|name| !INEXACT.contains(name)) {
            for (query, expected) in &asked {
                let config = with_queries(&board, [&with(query, "strategy", name)]);
                match run(&registry, &config) {
                    Ok(answers) => assert_fields(&answers[0], expected, &config),
                    Err(error) => assert_eq!(error.kind(), ErrorKind::Unfit, "{error}\n{config}"),
                }
            }
        }
    }
}

#[test]
fn a_rust_user_reads_a_solution_as_a_path() {
    let config = "board = { legend.a = 'wazir', map = 'a..' }\nstate.n.max = 9\n\
        query = { ask = 'path', movers = 'a', target = '..a', set.n = 'n + 1' }";
    let answer = Registry::standard().parse(config).unwrap().run().unwrap().remove(0);
    assert_eq!((answer.cost(), answer.steps()), (Some(2.0), Some(2)));
    assert_eq!(answer.names(), ["wazir"; 2]);
    assert_eq!(answer.states()[2], [("n".into(), wazir::StateValue::Number(2))]);
}
