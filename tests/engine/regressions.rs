//! Faults that random worlds show too rarely, each at its smallest.

use serde_json::json;
use wazir::{Cell, Mover, Piece, Registry, Shape, Side, Status, Tile, World};

use crate::support::{Fits, assert_fields, expect};

const CAREFUL_BISHOP: &str = "[pieces.it]\nmoves = ['B']\ncut_corners = 'never'\n";

#[test]
fn an_attacker_is_no_corner_to_its_own_slide() {
    // The board is a ring of diagonals, each of which passes beside the piece.
    for size in [[3, 4], [9, 10]] {
        let board = format!(
            "[board]\nsize = {size:?}\nwrap = ['rows', 'cols']\nplace.it = [[1, 1]]\n{CAREFUL_BISHOP}"
        );
        expect(&board, &json!({"ask": "attacks"}), &json!({"count": size[0] * size[1] - 1}));
    }
}

#[test]
fn a_slider_that_minds_corners_attacks_from_far_off() {
    let far = 900_000_000;
    for size in ["'unbounded'", "1_000_000_000"] {
        let place = format!("place = {{ it = [[1, 1]], wall = [[{far}, {}]] }}", far + 1);
        expect(
            &format!("[board]\nsize = {size}\n{place}\n{CAREFUL_BISHOP}"),
            &json!({"ask": "attacks", "on": [[far, far], [far + 1, far + 1]]}),
            &json!({"cells": [[far, far]]}),
        );
    }
}

#[test]
fn a_king_is_in_check_whatever_it_stands_on() {
    for (king, on) in [("{ piece = 'king', cost = 2 }", "king"), ("['K', '~']", "K")] {
        let board = format!(
            "[board]\nmap = 'r.X'\n[board.legend]\nr = {{ piece = 'rook', side = 'black' }}\n\
            K = 'king'\n'~' = {{ cost = 2 }}\nX = {king}\n"
        );
        expect(&board, &json!({"ask": "attacks", "on": on}), &json!({"cells": [[1, 3]]}));
    }
}

#[test]
fn a_step_costs_its_cheapest_move_even_past_another_start() {
    let board = "board.size = [3, 1]\n[pieces.it]\n\
        moves = [{ rule = 'slide', by = [1, 0] }, { rule = 'leap', by = [2, 0], cost = 1.2 }]\n";
    let query = json!({"ask": "path", "piece": "it", "from": [[2, 1], [3, 1]], "to": [1, 1]});
    Fits::new(Registry::standard()).each(board, &[query], |_, _, answer, config| {
        assert_fields(answer, &json!({"cost": 1}), config);
    });
}

fn mover(name: &str) -> Mover {
    Mover::new(&Piece::named(name).unwrap())
}

#[test]
fn a_path_to_no_goal_is_blocked() {
    let world = World::from_fn(Shape::square(3, 3), |_| Tile::FLOOR).unwrap();
    let astar = Registry::standard().finder("astar").unwrap();
    for mut mover in [mover("K"), mover("K").closest(true), mover("K").with_finder(astar)] {
        let answer = mover.path_between(&world, &[Cell::new(0, 0)], &[]).unwrap();
        assert_eq!(answer.status(), Status::Blocked);
    }
}

#[test]
fn the_ground_under_a_lifted_piece_is_the_movers_own() {
    let (mud, home) = (Tile::costing(3.0).unwrap(), Cell::new(2, 2));
    let mut world = World::from_fn(Shape::square(5, 5), |_| mud).unwrap();
    world.put(home, &Piece::named("W").unwrap(), Side::White).unwrap();
    let mut ogre = mover("W").terrain(mud, Tile::FLOOR).size(2, 2).unwrap();
    assert_eq!(ogre.path(&world, home, Cell::new(1, 2)).unwrap().cost(), Some(1.0));
}

#[test]
fn a_tiny_world_leaves_nothing_behind_for_an_endless_one() {
    struct Plain;
    impl wazir::Board for Plain {
        fn shape(&self) -> Shape {
            Shape::square(1_000_000, 1_000_000)
        }
        fn tiles(&self) -> Vec<Tile> {
            vec![Tile::FLOOR]
        }
        fn tile(&self, _: Cell) -> usize {
            0
        }
    }
    let (mut mover, cells) = (mover("W"), [0, 1, 2].map(|col| Cell::new(0, col)));
    let tiny = World::from_fn(Shape::square(1, 3), |_| Tile::FLOOR).unwrap();
    mover.reach(&tiny, cells[2], 2.0).unwrap();
    let range = mover.reach(&World::from_board(Plain).unwrap(), cells[0], 2.0).unwrap();
    assert_eq!(range.path_to(cells[1]).unwrap(), cells[..2]);
}

#[test]
fn a_pieces_cost_governs_its_jumps_under_any_name() {
    let board = "[board]\nmap = 'o#o'\nlegend.o.portal = true\n\
                 [pieces]\nslow = { moves = 'W', cost = 3 }\nalias = 'slow'\n";
    for piece in ["slow", "alias"] {
        let query = json!({"ask": "path", "piece": piece, "from": [1, 1], "to": [1, 3]});
        expect(board, &query, &json!({"cost": 3}));
    }
    let world =
        World::from_rows(&[[Tile::PORTAL, Tile::WALL, Tile::PORTAL]], |&tile| tile).unwrap();
    let mut slow = Mover::new(&Piece::named("W").unwrap().costing(3.0).unwrap());
    assert_eq!(slow.path(&world, Cell::new(0, 0), Cell::new(0, 2)).unwrap().cost(), Some(3.0));
}

#[test]
fn the_decimal_places_of_one_case_do_not_reach_the_next() {
    let problem = "input = { cases = 'eof', read = 'map:tokens' }\noutput.text = '{{ cost }}'\n\
                   board = { size = [1, 2], legend = { '0.0-99999999999' = { cost = 'symbol' } } }\n\
                   query = { ask = 'path', piece = 'W', from = [1, 1], to = [1, 2] }";
    let (input, mut output) = ("1 0.000000001\n1 20000000000\n", Vec::new());
    Registry::standard().parse(problem).unwrap().solve(input.as_bytes(), &mut output).unwrap();
    assert_eq!(output, b"0.000000001\n20000000000\n");
}

#[test]
fn a_variation_selector_adds_no_column_of_spaces() {
    let board =
        "[board]\nlegend = { ' ' = 'floor', '⬛' = 'wall' }\nmap = \"S\\n⬛\u{fe0f}\\nG\"\n";
    expect(board, &json!({"ask": "path", "piece": "W"}), &json!({"status": "unreachable"}));
}
