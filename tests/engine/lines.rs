//! Long open lines and many goals, where the engine shares work that a plain search would repeat.

use serde_json::json;
use wazir::Registry;

use crate::oracle::{
    Ask, Body, Corners, Movement, Mover, Piece, Rule, Symmetry, Tile, UNIT, World,
};
use crate::paths::check_movers;
use crate::support::{Fits, Random, Storage, answer, assert_fields, expect, rounds, with};

/// A nearly empty board, and a piece of `rules` that each run along a row or a column.
fn open_world(random: &mut Random, [rows, cols]: [i64; 2], rules: &[Rule], costs: &[u64]) -> World {
    let mut moves = random.several(1, 3, |random| Movement {
        rule: random.pick(rules),
        symmetry: random.pick(&[Symmetry::All, Symmetry::All, Symmetry::None]),
        ..Movement::leap(random.pick(&[[0, 0, 1], [0, 0, -1], [0, 1, 1]]), random.pick(costs))
    });
    moves.push(Movement::leap([0, 0, 1], random.pick(costs)));
    let piece = Piece { corners: Corners::Always, moves, body: Body::default() };
    let mut world = World::plain(rows, cols, vec![piece]);
    let dear = Tile::Open { tenths: 30, jump: None, may_end: true };
    for _ in 0..random.between(0, 8) {
        let cell = random.pick(&world.cells());
        world.tiles.insert(cell, random.pick(&[Tile::Wall, Tile::Wall, Tile::Pit, dear]));
    }
    world
}

fn across(random: &mut Random, world: &World) -> Ask {
    let open = world.open_cells();
    Ask { from: vec![random.pick(&open)], to: vec![random.pick(&open)], ..Ask::default() }
}

#[test]
fn remembered_hops_and_glides_match_a_walk() {
    let mut fits = Fits::new(Registry::standard());
    let rules = [Rule::Glide, Rule::Hop { any: true }, Rule::Hop { any: false }];
    for mut random in rounds(25) {
        let mut world = open_world(&mut random, [2, 260], &rules, &[UNIT, UNIT, 3 * UNIT]);
        world.wrap[2] = random.percent(20);
        let (board, ask) = (world.config(Storage::Map), across(&mut random, &world));
        check_movers(&mut fits, &mut random, &board, &[Mover::new(&world, &ask)]);
        let ask = Ask { to: Vec::new(), ..ask };
        expect(&board, &world.query("distances", &ask), &Mover::new(&world, &ask).distances());
    }
}

#[test]
fn crossings_count_the_routes_and_keep_the_first_tie() {
    let slide = [Rule::Slide { range: None }];
    for mut random in rounds(300) {
        let size = [random.between(3, 8), random.between(3, 8)];
        let costs = random.pick(&[[UNIT, UNIT], [UNIT, 2 * UNIT], [0, UNIT]]);
        let world = open_world(&mut random, size, &slide, &costs);
        let (board, ask) = (world.config(Storage::Map), across(&mut random, &world));
        if let Some(expected) = Mover::new(&world, &ask).routes() {
            expect(&board, &world.query("routes", &ask), &expected);
        }
        let (mover, query) = (Mover::new(&world, &ask), world.query("path", &ask));
        if let Some(path) = mover.first_path(&mover.outcome()) {
            expect(&board, &with(&query, "ties", "first"), &json!({"cells": world.list(&path)}));
        }
    }
}

#[test]
fn rings_find_the_closest_cell_to_many_goals() {
    let mut fits = Fits::new(Registry::standard());
    for mut random in rounds(150) {
        let world = random.world(16);
        let ask = random.ask(&world, 1);
        let reached = Mover::new(&world, &ask).reach(ask.from[0]);
        let mut to = random.several(30, 60, |random| random.pick(&world.cells()));
        to.retain(|cell| !reached.contains(cell));
        if !to.is_empty() {
            let mover = Mover::new(&world, &Ask { to, closest: true, ..ask });
            check_movers(&mut fits, &mut random, &world.config(Storage::Map), &[mover]);
        }
    }
}

#[test]
fn repeats_do_not_count_towards_the_limit_of_a_list() {
    let goals: Vec<_> = (0..441).map(|at| [120 + at / 21, 120 + at % 21]).collect();
    let near = json!({"ask": "path", "piece": "king", "from": [1, 1], "near": 100});
    expect("board.size = 200\n", &with(&near, "to", json!(goals)), &json!({"cost": 19}));
    let all = "board = { size = 210, fill = 'S' }\nquery = { ask = 'moves', piece = 'rook' }";
    assert_eq!(answer(all)["cells"].as_array().unwrap().len(), 210 * 210);
}

#[test]
fn attacks_are_found_again_when_the_board_or_the_attackers_change() {
    let board = "[board]\nfen = 'r3/4/R2K/4'\n";
    let on = |by: &str| json!({"ask": "attacks", "attackers": by, "on": "a1", "fields": ["count"]});
    // With the white rook lifted, the black one sees past it to a1.
    let lifted = json!({"ask": "moves", "from": "a2", "avoid": "attacks"});
    let queries = [on("black"), on("white"), lifted, on("black")];
    let config = crate::support::with_queries(board, &queries);
    let answers = crate::support::run(&Registry::standard(), &config).unwrap();
    let moves = json!({"cells": [[3, 2], [3, 3]]});
    let expected = [json!({"count": 0}), json!({"count": 1}), moves, json!({"count": 0})];
    answers.iter().zip(&expected).for_each(|(got, wanted)| assert_fields(got, wanted, &config));
}

#[test]
fn landmarks_pass_over_cells_too_dear_to_reach() {
    let board = "board.size = [1, 9]\npieces.it = { rule = 'leap', by = [0, 1], cost = 4e18 }\n";
    let query = json!({"ask": "path", "piece": "it", "from": [1, 1], "to": [1, 2]});
    Fits::new(Registry::standard()).each(board, &[query], |_, _, answer, config| {
        assert_eq!(answer["cost"], 4_000_000_000_000_000_000u64, "{config}");
    });
}
