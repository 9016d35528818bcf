//! Configs whose plain reading would be wrong, and the keys that say what is meant.

use serde_json::{Value, json};

use crate::{Folder, Ran};

fn run(config: &str) -> Ran {
    Folder::new().with("a.toml", config).run("run a.toml --format json")
}

fn solve(config: &str, input: &str) -> Ran {
    Folder::new().with("a.toml", config).with("a.in", input).run("solve a.toml a.in")
}

fn moves_of(piece: &str, side: &str) -> Ran {
    let query = format!("ask = 'moves', piece = '{piece}', side = '{side}', from = [3, 3]");
    run(&format!("board.size = 5\nquery = {{ {query} }}"))
}

#[test]
fn the_directions_of_a_later_leg_are_turns() {
    for (piece, side, cells) in [
        ("[fW-lW]", "white", json!([[2, 2]])),
        ("[fW-rW]", "white", json!([[2, 4]])),
        ("[fW-lW]", "black", json!([[4, 4]])),
        ("[rW-lW-lW]", "white", json!([[2, 3]])),
        ("[fW-fsW]", "white", json!([[1, 3], [2, 2], [2, 4]])),
        ("[fD-bW]", "white", json!([[2, 3]])),
        ("[fW-bFlW]", "white", json!([[2, 2], [3, 2], [3, 4]])),
    ] {
        assert_eq!(moves_of(piece, side).json()["cells"], cells, "{piece}");
    }
    let rule = r#"{ rule = "bent", legs = ["F", "vR"], angle = 45, symmetry = "none" }"#;
    moves_of("[F?vR]", "white").ends(2, &["`v` is no turn", rule]);
    moves_of("[W?sB]", "white").ends(2, &["never make", "rule = \"bent\""]);
}

#[test]
fn a_rule_that_a_cheaper_one_hides_is_warned_of() {
    let probe = |symmetry: &str| {
        let rule =
            |by: &str, cost: u8| format!("{{ rule = 'leap', by = {by}, cost = {cost}{symmetry} }}");
        let piece = format!("pieces.p = [{}, {}]", rule("[0, 1]", 1), rule("[1, 0]", 4));
        run(&format!(
            "board.size = 2\n{piece}\nquery = {{ ask = 'moves', piece = 'p', from = [1, 1] }}"
        ))
    };
    probe("").ends(0, &["warning", "never used", "symmetry"]);
    probe(", symmetry = 'mirror'").quietly().answered();
}

#[test]
fn the_staggers_of_the_field_count_from_0() {
    let neighbours = |stagger: &str| -> Value {
        let board = format!("board = {{ size = 3, lattice = 'hex', stagger = '{stagger}' }}");
        run(&format!("{board}\nquery = {{ ask = 'moves', piece = 'wazir', from = [1, 1] }}")).json()
    };
    for (name, ours) in [
        ("odd-r", "even-rows"),
        ("even-r", "odd-rows"),
        ("odd-q", "even-cols"),
        ("even-q", "odd-cols"),
    ] {
        assert_eq!(neighbours(name), neighbours(ours));
    }
    assert_eq!(neighbours("odd-r")["cells"], json!([[1, 2], [2, 1]]));
}

#[test]
fn attackers_settles_whose_attacks_count() {
    let check = |fen: &str, keys: &str| {
        run(&format!("board.fen = '{fen}'\n[query]\nask = 'attacks'\non = 'king'\n{keys}"))
    };
    assert_eq!(check("KR1", "attackers = 'black'").json()["count"], 0);
    assert_eq!(check("KR1", "attackers = 'all'").json()["count"], 1);
    assert_eq!(check("KNr/r2", "").json()["count"], 1);
    let walk = |board: &str, keys: &str| {
        run(&format!(
            "{board}\n[query]\nask = 'path'\nfrom = 'a3'\nto = 'a1'\nhalt = 'attacks'\n{keys}"
        ))
    };
    let placed = "board = { size = 3, place = { king = 'a3', rook = 'c2' } }";
    walk(placed, "").ends(2, &["attackers"]);
    assert_eq!(walk(placed, "attackers = 'all'").json()["status"], "unreachable");
    for (board, keys) in [(placed, "side = 'white'"), ("board.fen = 'K2/2R/3'", "")] {
        assert_eq!(walk(board, keys).json()["cost"], 2);
    }
}

#[test]
fn merge_says_what_several_values_come_to() {
    for (merge, steps) in [("min", 2), ("max", 5), ("sum", 10), ("last", 3)] {
        let config = format!(
            "input = {{ read = 'k v:value*k', merge = '{merge}' }}\nboard.size = [1, 2]\n\
             pieces.p = {{ moves = 'W', cost = 'there.value' }}\noutput.text = '{{{{ cost }}}}'\n\
             query = {{ ask = 'path', piece = 'p', from = [1, 1], to = [1, 2] }}"
        );
        let printed = solve(&config, "3\n1 2 5\n1 2 2\n1 2 3\n").quietly().answered();
        assert_eq!(printed, format!("{steps}\n"));
    }
}

const MAZE: &str = "input = { cases = 'count', read = 'h w map:chars' }\nboard.size = ['h', 'w']\n\
    query = { ask = 'path', piece = 'wazir' }\noutput.text = '{{ cost }}'";

#[test]
fn the_cases_before_a_fault_of_the_input_are_answered() {
    assert_eq!(solve(MAZE, "1\n1 2\nSG\n1 2\nSG\n").ends(2, &["line 4", "left over"]).out, "1\n");
    solve(MAZE, "1\n1 2\nS.\n").ends(2, &["no goal", "`to = \"G\"` allows"]);
    solve(MAZE, "1\n1 2\nThe maze\nSG\n").ends(2, &["title"]);
}

#[test]
fn a_name_may_place_the_piece_that_moves_or_is_approached() {
    let config = |query: &str| {
        format!(
            "input.read = 'N:cell k:cell'\nboard = {{ size = 8, legend = 'chess' }}\n\
             query = {{ ask = 'path', from = 'N', to = 'k', {query} }}\noutput.text = '{{{{ cost }}}}'"
        )
    };
    assert_eq!(solve(&config("piece = 'N', near = 1"), "1 1 3 4").answered(), "1\n");
    solve(&config("piece = 'N'"), "1 1 3 4").ends(2, &["`k`"]);
    solve(&config("piece = 'rook', near = 1"), "1 1 3 4").ends(2, &["`N`"]);
}

#[test]
fn a_legend_may_list_the_usual_mark_beside_its_own() {
    let config = "board = { map = 'SG..E', legend = { E = 'goal', G = 'floor' } }\n\
        query = { ask = 'path', piece = 'W' }";
    assert_eq!(run(config).json()["cost"], 4);
    assert_eq!(run(&config.replace("'floor'", "'goal'")).json()["cost"], 1);
}
