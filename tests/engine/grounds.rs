//! The ground under a piece stays what it is, whether the piece stands there, is lifted or is captured.

use serde_json::{Value, json};
use wazir::{Cell, Mover, Piece, Registry, Shape, Side, Tile, World};

use crate::support::{answer, expect, run, strategies, with_queries};

/// `O` is the piece `it`, which is a wazir with any more `keys`. `o` is an enemy.
fn board(map: &str, legend: &str, keys: &str) -> String {
    format!(
        "board.map = \"{map}\"\n[board.legend]\nO = 'it'\no = {{ piece = 'it', side = 'black' }}\n\
         {legend}\n[pieces.it]\nmoves = 'W'\n{keys}\n"
    )
}

/// The cost of a step off the first cell and back onto it, which the mover is lifted from.
fn there_and_back(legend: &str, keys: &str) -> Value {
    let query = json!({
        "ask": "path", "from": [1, 1], "to": [1, 1], "set": {"moved": "1"}, "until": "moved == 1"
    });
    let board = board("X.", legend, keys) + "[state]\nmoved = { max = 1 }\n";
    answer(&with_queries(&board, [&query]))["cost"].clone()
}

#[test]
fn terrain_replaces_the_ground_that_the_mover_is_lifted_from() {
    for (ground, keys, cost) in [
        ("'floor'", "terrain.'~' = 7", json!(8)),
        ("{ cost = 2 }", "terrain = { '~' = 7, friend = 'wall' }", json!(8)),
        ("{ cost = 2 }", "terrain.floor = 5", json!(7)),
        ("'floor'", "terrain.'~' = { cost = '9 * (move == left)' }", json!(10)),
        ("{ when = 'false' }", "terrain.'~' = 'floor'", json!(2)),
        ("{ when = 'false' }", "terrain.wall = 'pit'", json!(null)),
    ] {
        let legend = format!("X = ['O', '~']\n'~' = {ground}");
        assert_eq!(there_and_back(&legend, keys), cost, "{legend}\n{keys}");
    }
}

#[test]
fn a_piece_keeps_its_symbol_and_its_mark_on_any_ground() {
    let stacked = "'~' = { cost = 2 }\nX = ['o', '~']";
    let query = json!({"ask": "path", "from": [1, 1], "to": [1, 3]});
    expect(&board("OX.", stacked, ""), &query, &json!({"status": "unreachable"}));
    expect(&board("OX.", stacked, "terrain.o = 5"), &query, &json!({"cost": 6}));

    let marked = "'~' = { cost = 2 }\nK = { piece = 'it', mark = 'start' }\nX = ['K', '~']";
    expect(&board("X.G", marked, ""), &json!({"ask": "path"}), &json!({"cost": 2}));
}

#[test]
fn a_lifted_pieces_own_tile_keeps_its_hooks_under_any_terrain() {
    assert_eq!(
        there_and_back("X = { piece = 'it', when = 'false' }", "terrain.pit = 2"),
        json!(null)
    );
    // Ground with hooks is not floor, so only the step away costs 5.
    let toll = "X = { piece = 'it', cost = '3 * (move == left)' }";
    assert_eq!(there_and_back(toll, "terrain.floor = 5"), 8);
    assert_eq!(there_and_back("X = 'it'", "terrain.floor = 5"), 10);

    let numbered = board("12 .", "10-99 = { piece = 'it', when = 'false' }", "terrain.pit = 2");
    let query = json!({"ask": "moves", "from": [[1, 1], [1, 2]]});
    expect(&numbered, &query, &json!({"cells": [[1, 2]]}));

    // A mover of several may not follow another onto the cell that it has left.
    let puzzle = board("OX..", "X = { piece = 'it', when = 'false' }", "terrain.pit = 2");
    let query = json!({"ask": "path", "movers": ["O", "X"], "target": "..OX"});
    expect(&puzzle, &query, &json!({"status": "unreachable"}));
}

#[test]
fn a_mover_uses_the_portal_that_it_is_lifted_from() {
    let (registry, legend) = (Registry::standard(), "X = ['O', 'a']\na.portal = true");
    for keys in ["", "terrain.pit = 2", "when = 'there.col > 0'"] {
        let mut served = 0;
        for strategy in strategies(&registry) {
            let query = json!({"ask": "path", "from": [1, 1], "to": [1, 4], "strategy": strategy});
            let config = with_queries(&board("X#a.", legend, keys), [&query]);
            if let Ok(answers) = run(&registry, &config) {
                assert_eq!(answers[0]["cost"], 2, "{config}");
                served += 1;
            }
        }
        assert!(served > 3, "{keys}");
        let query = json!({"ask": "moves", "from": [[1, 1], [1, 3]]});
        expect(&board("X#a", legend, keys), &query, &json!({"cells": [[1, 1], [1, 3]]}));
    }
    let apart = board("a#b", "a-b = { piece = 'it', portal = true }", "terrain.pit = 2");
    expect(&apart, &json!({"ask": "moves", "from": [[1, 1], [1, 3]]}), &json!({"cells": []}));
}

#[test]
fn a_piece_that_is_put_back_closes_its_portal_again() {
    let lifted = json!({"ask": "path", "from": [1, 1], "to": [1, 3]});
    let standing = json!({"ask": "moves", "piece": "it", "from": [1, 3]});
    for keys in ["", "terrain.a = { portal = true, jump = 1 }"] {
        let board = board("X#a", "X = ['O', 'a']\na.portal = true", keys);
        let config = with_queries(&board, [&lifted, &standing, &lifted]);
        let answers = run(&Registry::standard(), &config).unwrap();
        let found = [&answers[0]["cost"], &answers[1]["cells"], &answers[2]["cost"]];
        assert_eq!(found, [&json!(1), &json!([]), &json!(1)], "{config}");
    }
}

#[test]
fn a_capture_lands_on_the_ground_as_the_captor_has_it() {
    for (ground, own, is_taken) in [
        ("'floor'", "7", true),
        ("'floor'", "'wall'", false),
        ("'floor'", "'pit'", false),
        ("'floor'", "{ when = 'false' }", false),
        ("{ when = 'false' }", "'floor'", true),
    ] {
        let cells = if is_taken { json!([[1, 2]]) } else { json!([]) };
        let legend = format!("X = ['O', '~']\nx = ['o', '~']\n'~' = {ground}");
        let keys = format!("terrain.'~' = {own}");
        let query = json!({"ask": "moves", "from": [1, 1]});
        expect(&board("Ox", &legend, &keys), &query, &json!({"captures": cells}));
        let query = json!({"ask": "attacks", "on": [[1, 2]]});
        for friends in ["", "\nterrain.friend = 'wall'"] {
            expect(
                &board("OX", &legend, &(keys.clone() + friends)),
                &query,
                &json!({"cells": cells}),
            );
        }
    }
}

#[test]
fn a_large_mover_is_refused_only_for_hooks_that_it_would_meet() {
    let legend = "X = ['O', '~']\n'~'.when = 'false'";
    let board = board("X..\\n...", legend, "size = 2\nterrain.'~' = 'floor'");
    expect(&board, &json!({"ask": "path", "from": [1, 1], "to": [1, 2]}), &json!({"cost": 1}));
}

#[test]
fn on_finds_a_stacked_piece_by_each_of_its_symbols() {
    let legend = "X = ['O', '~']\nY = ['O', '_']\n'~' = 'floor'\n_ = 'floor'";
    let board = board("~XYO", legend, "");
    for (on, cells) in [
        ("~", json!([[1, 1], [1, 2]])),
        ("_", json!([[1, 3]])),
        ("X", json!([[1, 2]])),
        ("O", json!([[1, 2], [1, 3], [1, 4]])),
    ] {
        let query = json!({"ask": "attacks", "on": on, "attackers": "all"});
        expect(&board, &query, &json!({"cells": cells}));
    }
}

#[test]
fn formulas_see_the_ground_under_a_piece_and_find_the_cell_by_any_symbol() {
    for (ground, value) in [("~", "none"), ("7", "7"), ("c", "2")] {
        let legend = format!("5 = ['O', '{ground}']\n'~' = 'floor'\n7 = 'floor'\na-c = 'floor'");
        let test = if value == "none" { "is" } else { "==" };
        let when = format!(
            "here.symbol == '{ground}' and here.value {test} {value} \
             and here in cells('5') and here in cells('O')"
        );
        for keys in ["", "terrain.pit = 2"] {
            let query = json!({"ask": "moves", "from": [1, 1], "when": when});
            expect(&board("5.", &legend, keys), &query, &json!({"cells": [[1, 2]]}));
        }
    }
}

#[test]
fn a_piece_that_is_put_on_a_world_leaves_its_ground_as_it_was() {
    let (wazir, cell) = (Piece::named("W").unwrap(), |col| Cell::new(0, col));
    let world = |tiles: &[Tile]| {
        let shape = Shape::square(1, tiles.len() as _);
        let mut tiles = tiles.iter();
        World::from_fn(shape, |_| *tiles.next().unwrap()).unwrap()
    };
    let forest = Tile::costing(2.0).unwrap().of_kind(1);
    let mut wood = world(&[forest, Tile::FLOOR]);
    wood.put(cell(0), &wazir, Side::White).unwrap();
    let mut cavalry = Mover::new(&wazir).terrain(forest, Tile::WALL);
    assert_eq!(cavalry.path(&wood, cell(0), cell(1)).unwrap().cost(), None);

    let [one, two] = [1, 2].map(Tile::portal);
    let mut vault = world(&[one, Tile::WALL, one, Tile::WALL, two, Tile::WALL, two]);
    let mut movers = [Mover::new(&wazir), Mover::new(&wazir).terrain(forest, Tile::WALL)];
    for (from, to, elsewhere) in [(0, 2, 6), (4, 6, 2), (0, 2, 6)] {
        vault.put(cell(from), &wazir, Side::White).unwrap();
        for mover in &mut movers {
            assert_eq!(mover.path(&vault, cell(from), cell(to)).unwrap().cost(), Some(1.0));
            assert_eq!(mover.path(&vault, cell(from), cell(elsewhere)).unwrap().cost(), None);
        }
    }
}
