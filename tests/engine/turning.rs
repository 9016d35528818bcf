//! Lines that turn: their notation, their formulas and their mistakes. The random worlds have them too.

use serde_json::{Value, json};

use crate::support::{answer, refusal};

fn config(board: &str, piece: &str, query: &str) -> String {
    format!(
        "include = 'pieces/fairy.toml'\nboard = {{ {board} }}\npieces.it = {piece}\nquery = {{ piece = 'it', {query} }}"
    )
}

fn moves(board: &str, piece: &str, from: [i64; 2]) -> Value {
    answer(&config(board, piece, &format!("ask = 'moves', from = {from:?}")))["cells"].take()
}

#[test]
fn betza_says_what_the_rules_say() {
    let circle = "[[-2, 1], [-1, 2], [1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1]]";
    let later = "[[-1, 2], [1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1]]";
    for (notation, rules) in [
        (
            "qN",
            format!(
                "[{{ rule = 'ride', steps = {circle} }}, {{ rule = 'ride', steps = {later} }}]"
            ),
        ),
        ("zB", "{ rule = 'ride', steps = [[-1, 1], [-1, -1]] }".into()),
        ("zR3", "{ rule = 'ride', steps = [[-1, 0], [0, 1]], range = 3 }".into()),
        ("qW", "'K'".into()),
        ("qK2", "'WFN'".into()),
        ("(4,1)", "{ rule = 'leap', by = [4, 1] }".into()),
        ("f(1, 2)2(3,0)(3,0)", "'fN2HH'".into()),
        ("n(3,2)", "'nZ'".into()),
    ] {
        let board = if notation.starts_with("qN") {
            "size = 15, place.wall = [[6, 9], [7, 12]]"
        } else {
            "size = 15"
        };
        assert_eq!(
            moves(board, &format!("'{notation}'"), [8, 8]),
            moves(board, &rules, [8, 8]),
            "{notation}"
        );
    }
    assert_eq!(moves("size = 15", "'rose'", [8, 8]).as_array().unwrap().len(), 32);
}

#[test]
fn the_library_has_the_lines_that_turn() {
    for (piece, cells) in [
        ("moose", json!([[2, 4], [4, 4]])),
        ("eagle", json!([[2, 3], [4, 3]])),
        ("sparrow", json!([[2, 2], [4, 2]])),
        ("reflecting_bishop", json!([[1, 3], [2, 2], [2, 4], [3, 5], [4, 2], [4, 4], [5, 3]])),
    ] {
        assert_eq!(
            moves("size = 5, place.wall = [3, 3]", &format!("'{piece}'"), [3, 1]),
            cells,
            "{piece}"
        );
    }
}

#[test]
fn formulas_see_the_length_the_sum_and_the_last_leap() {
    let ride = "rule = 'ride', steps = [[0, 1], [1, 1]], symmetry = 'none'";
    assert_eq!(
        moves("size = 9", &format!("{{ {ride}, when = 'length == 3' }}"), [1, 1]),
        json!([[2, 4]])
    );
    assert_eq!(
        moves("size = 9", &format!("{{ {ride}, when = 'move == [2, 4]' }}"), [1, 1]),
        json!([[3, 5]])
    );
    let query = "ask = 'path', from = [1, 1], to = [2, 3], until = 'facing == [1, 1]'";
    assert_eq!(answer(&config("size = 9", &format!("{{ {ride} }}"), query))["cost"], 1);
    let bounce =
        "{ rule = 'slide', by = [-1, 1], bounces = 1, symmetry = 'none', when = 'move.row == 0' }";
    assert_eq!(moves("size = 9", bounce, [3, 1]), json!([[3, 5]]));
}

#[test]
fn a_formula_sees_the_screen() {
    let board =
        "map = \"..C..\\n.....\\nx....\\n.....\\n.....\", legend = { C = 'rook', x = 'rook' }";
    for (rule, cells) in [
        ("moves = 'pR'", json!([[4, 1], [5, 1]])),
        ("moves = 'gR'", json!([[4, 1]])),
        ("rule = 'hop', by = [0, 1], angle = 90", json!([[3, 2]])),
        ("rule = 'hop', by = [0, 1], range = 'here.row + 2'", json!([[4, 1]])),
    ] {
        assert_eq!(
            moves(board, &format!("{{ {rule}, when = \"screen.symbol != 'C'\" }}"), [1, 1]),
            cells,
            "{rule}"
        );
    }
    let jumper = "{ moves = 'jD', when = \"screen.symbol == 'x'\" }";
    assert_eq!(
        [[3, 2], [2, 1], [1, 2]].map(|from| moves(board, jumper, from)),
        [json!([]), json!([[4, 1]]), json!([])]
    );
    let own = "state.screen = { max = 1 }\n".to_owned()
        + &config(
            "size = 2",
            "{ moves = 'W', when = 'screen == 0' }",
            "ask = 'moves', from = [1, 1]",
        );
    assert_eq!(answer(&own)["cells"], json!([[1, 2], [2, 1]]));
}

#[test]
fn each_mistake_is_marked_where_it_is_made() {
    for (piece, marked, reason) in [
        ("{ rule = 'ride', steps = [] }", "[]", "at least one step"),
        ("{ rule = 'ride', steps = [[0, 1], [0, 0]] }", "[0, 0]", "goes nowhere"),
        ("{ rule = 'slide', by = [2, 1], bounces = 'any' }", "'any'", "one cell"),
        ("{ rule = 'hop', by = [2, 1], angle = 45 }", "45", "multiple of 90"),
        ("{ rule = 'hop', by = [0, 1], angle = 225 }", "225", "from 0 to 180"),
        (
            "{ rule = 'slide', by = [1, 1], bounces = 1, range = 'here.row' }",
            "'here.row'",
            "steered",
        ),
        ("{ rule = 'bent', legs = ['W', 'qN'] }", "'qN'", "straight"),
        ("{ moves = 'WpR', when = 'screen.open' }", "screen", "not every move"),
        ("'fqN'", "f", "no modifier but"),
        ("'[W?zB]'", "z", "straight"),
        ("'(4,-1)'", "(4,-1)", "two whole numbers"),
    ] {
        let shown =
            refusal(&config("size = 8", piece, "ask = 'moves', from = [1, 1]")).to_string() + "\n";
        assert!(
            shown.contains(reason) && shown.contains(&format!(" {}\n", "^".repeat(marked.len()))),
            "{shown}"
        );
    }
    let endless =
        config("size = 'unbounded'", "'reflecting_bishop'", "ask = 'moves', from = [1, 1]");
    assert!(refusal(&endless).message().contains("unbounded"));
}

#[test]
fn a_hop_turns_on_a_screen_that_is_far_away() {
    let board = "size = 'unbounded', place.wall = [1, 900_000_000]";
    assert_eq!(moves(board, "'eagle'", [1, 1]), json!([[0, 900_000_000], [2, 900_000_000]]));
}
