//! What the page does on a board comes out in the config's text, and nothing else changes.

use serde_json::{Value, json};
use wazir::preview::Sketch;
use wazir::{Cell, Registry};

fn call(request: Value) -> Value {
    serde_json::from_str(&wazir_web::reply(&request.to_string()).json()).unwrap()
}

fn try_edit(config: &str, edit: Value) -> Result<String, String> {
    let reply = call(json!({"do": "edit", "config": config, "query": 0, "edit": edit}));
    reply["value"].as_str().map(String::from).ok_or(reply["fault"]["message"].to_string())
}

fn edit(config: &str, edit: Value) -> String {
    try_edit(config, edit.clone()).unwrap_or_else(|fault| panic!("{fault}\n{edit}\n{config}"))
}

fn sketch(config: &str) -> Sketch {
    let plan =
        Registry::standard().parse(config).unwrap_or_else(|error| panic!("{error}\n{config}"));
    Sketch::new(&plan, 0).unwrap_or_else(|error| panic!("{error}\n{config}"))
}

fn stroke(tile: &str, cells: &[[i64; 2]]) -> Value {
    let cells = Vec::from_iter(cells.iter().map(|&[row, col]| [0, row, col]));
    json!({"kind": "stroke", "paint": {"tile": tile}, "cells": cells})
}

fn drag(end: &str, [row, col]: [i64; 2], [to_row, to_col]: [i64; 2]) -> Value {
    json!({"kind": "move", "end": end, "from": [0, row, col], "to": [0, to_row, to_col]})
}

fn comments(config: &str) -> Vec<&str> {
    let mut all = Vec::from_iter(
        config.lines().filter_map(|line| line.split_once("# note ").map(|(_, rest)| rest)),
    );
    all.sort_unstable();
    all
}

const QUERY: &str = "\n[query] # note query\nask = \"path\" # note ask\npiece = \"wazir\"\n";
const ENDS: &str = "from = [1, 1] # note from\nto = [4, 5]\n";

/// Boards of 4 by 5, with a start at the top left and a goal at the bottom right, written in every way.
fn boards() -> Vec<String> {
    let marked = [
        "map = \"\"\"\nS....\n.#...\n...#.\n....G\n\"\"\" # note map",
        "lattice = 'hex'\nmap = '''\nS . . . .\n . # . . .\n. . . # .\n . . . . G\n'''",
        "legend = { ' ' = 'floor' }\nmap = '''\nS   .\n #\n   #\n    G\n'''",
        "legend.10-99.cost = 'symbol'\nmap = '''\nS,10,20,30,40\n11,#,.,.,.\n.,.,.,#,99\n.,.,.,.,G\n'''",
        "size = [4, 5] # note size\nplace = { start = [1, 1], goal = [4, 5], wall = [2, 2] }",
        "size = [4, 5]\n[board.place]\n# note above\nwall = '[c for c in anywhere if c.row == 2]'\nS = [1, 1]\nG = [4, 5]",
        "kind = 'clutter'\nsize = [4, 5] # note size\nwalls = 0.2",
        "kind = 'hills'\nsize = [4, 5]",
        "format = 'fences'\nmap = '''\n+-+-+-+-+-+\n|S| | | | |\n+ + + + + +\n| | | | | |\n+ + + + + +\n| | | | | |\n+ + + + + +\n| | | | |G|\n+-+-+-+-+-+\n'''",
    ];
    let unmarked = [
        "size = [4, 5]",
        "fen = '5/1r3/3B1/5 w - - 0 1' # note fen",
        "map = '''\n0 0 0 0 0\n0 1 0 0 0\n0 0 0 1 0\n0 0 0 0 0\n'''",
        "map = '[[0,0,0,0,0],[0,1,0,0,0],[0,0,0,1,0],[0,0,0,0,0]]'",
        "size = 'unbounded'",
    ];
    let config = |board: &str, ends: &str| format!("# note top\n[board]\n{board}\n{QUERY}{ends}");
    marked
        .map(|board| config(board, ""))
        .into_iter()
        .chain(unmarked.map(|board| config(board, ENDS)))
        .collect()
}

/// What each cell of those boards means, with the ends that the query has.
fn meanings(config: &str) -> Vec<String> {
    let sketch = sketch(config);
    let legend = sketch.legend();
    let meaning = |cell| match sketch.symbol(cell) {
        _ if sketch.starts() == [cell] => "start".into(),
        _ if sketch.goals() == [cell] => "goal".into(),
        symbol => legend
            .iter()
            .find(|tile| tile.symbol == symbol)
            .map_or(symbol.into(), |tile| tile.meaning.clone()),
    };
    (0..20).map(|at| meaning(Cell::new(at / 5, at % 5))).collect()
}

#[test]
fn random_strokes_and_drags_do_to_any_board_what_they_do_to_a_list_of_cells() {
    for (seed, board) in (1_u64..).zip(boards()) {
        let (mut state, mut config) = (seed, board.clone());
        let mut below = |count: usize| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 33) as usize % count
        };
        let at = |place: usize| [place as i64 / 5, place as i64 % 5];
        for _ in 0..40 {
            let (mut expected, first) = (meanings(&config), below(20));
            let is_end = |meaning: &str| meaning == "start" || meaning == "goal";
            if is_end(&expected[first]) {
                let (end, to) = (expected[first].clone(), below(20));
                if expected[to] != "floor" {
                    continue;
                }
                config = edit(&config, drag(&end, at(first), at(to)));
                // What lay under a mark may come to light.
                (expected[to], expected[first]) = (end, meanings(&config)[first].clone());
                assert!(!is_end(&expected[first]), "{config}");
            } else {
                let (tile, meaning) =
                    [("wall", "wall"), ("floor", "floor"), ("pit", "pit"), ("mud", "cost 3")]
                        [below(4)];
                let places = [first, below(20), below(20)];
                let meaning = if expected[first] == meaning { "floor" } else { meaning };
                config = edit(&config, stroke(tile, &places.map(at)));
                for place in places {
                    if !is_end(&expected[place]) {
                        expected[place] = meaning.into();
                    }
                }
            }
            assert_eq!(meanings(&config), expected, "{config}");
            assert_eq!(comments(&config), comments(&board), "{config}");
        }
    }
}

#[test]
fn a_map_is_changed_where_it_stands() {
    let config = |map: &str| {
        format!("[board] # note\nlattice = \"hex\"\nmap = \"\"\"\n{map}\"\"\" # note\n{QUERY}")
    };
    let before = config("S . .\n . . G\n");
    assert_eq!(edit(&before, stroke("wall", &[[0, 1], [1, 1], [1, 2]])), config("S # .\n . # G\n"));
    assert_eq!(edit(&before, drag("start", [0, 0], [1, 0])), config(". . .\n S . G\n"));
    assert_eq!(
        edit(&before, json!({"kind": "resize", "size": [3, 4]})),
        config("S . . .\n . . G .\n. . . .\n")
    );
    assert_eq!(edit(&before, json!({"kind": "resize", "size": [2, 2]})), config("S .\n . G\n"));
    assert!(try_edit(&before, drag("start", [0, 0], [1, 2])).unwrap_err().contains("free cell"));
}

#[test]
fn cells_are_written_as_the_config_writes_them() {
    let chess = "[board]\nsize = 8\n\n[query]\nask = \"distances\"\npiece = \"N\"\nfrom = \"a1\" # corner\n";
    assert_eq!(edit(chess, drag("start", [7, 0], [4, 4])), chess.replace("a1", "e4"));
    let walled = edit(chess, stroke("wall", &[[0, 0], [0, 1]]));
    assert_eq!(
        walled,
        chess.replace("size = 8\n", "size = 8\nplace = { wall = [\"a8\", \"b8\"] }\n")
    );
    assert_eq!(edit(&walled, stroke("wall", &[[0, 0], [0, 1]])), chess);

    let fen = "board.fen = \"4k3/8/8/8/8/8/8/R3K3 w Q - 0 1\"\nquery = { ask = \"moves\", from = \"a1\" }\n";
    assert_eq!(
        edit(fen, drag("start", [7, 0], [6, 1])),
        fen.replace("8/R3K3", "1R6/4K3").replace("a1", "b2")
    );
}

#[test]
fn a_piece_gets_a_symbol_and_its_library() {
    let config = format!("[board]\nmap = \"\"\"\nS..\n..G\n\"\"\"\n{QUERY}");
    let piece = |name, side| json!({"kind": "stroke", "paint": {"tile": "piece", "name": name, "side": side}, "cells": [[0, 0, 1]]});
    let with_knight = edit(&config, piece("knight", "white"));
    assert!(
        with_knight.contains("SN.") && with_knight.contains("legend = { N = \"knight\" }"),
        "{with_knight}"
    );
    let with_cannon = edit(&with_knight, piece("cannon", "black"));
    assert!(with_cannon.starts_with("include = ["), "{with_cannon}");
    assert_eq!(sketch(&with_cannon).symbol(Cell::new(0, 1)), "c");
}

#[test]
fn any_question_can_follow_any_other_on_any_new_board() {
    let asks = [
        "path",
        "distances",
        "routes",
        "moves",
        "attacks",
        "safe",
        "regions",
        "traps",
        "placements",
        "tours",
        "graph",
    ];
    let first = format!(
        "# note top\n[board]\nsize = 4 # note size\n{QUERY}from = 'a1' # note from\nto = 'd4'\nties = 'first'\n"
    );
    let generated =
        [None, Some("maze"), Some("rooms"), Some("clutter"), Some("hills")].map(|generator| {
            edit(
                &first,
                json!({"kind": "generate", "generator": generator, "size": [5, 5], "seed": 3}),
            )
        });
    for board in [&first].into_iter().chain(&generated) {
        for pair in asks.iter().flat_map(|one| asks.iter().map(move |other| [one, other])) {
            let config = pair.iter().fold(board.clone(), |config, ask| {
                edit(&config, json!({"kind": "ask", "ask": ask, "piece": "wazir"}))
            });
            let answers = Registry::standard().parse(&config).and_then(|plan| plan.run());
            assert_eq!(
                json!(answers.unwrap_or_else(|error| panic!("{error}\n{config}"))[0])["ask"],
                *pair[1]
            );
            assert_eq!(comments(&config), comments(&first), "{config}");
        }
    }
}

#[test]
fn resizing_keeps_the_ends_on_the_board_and_a_named_size_named() {
    for board in boards().iter().filter(|board| !board.contains("fences") && !board.contains("[["))
    {
        for size in
            [[6, 9], [3, 3]].into_iter().filter(|size| size[0] > 4 || !board.contains("fen ="))
        {
            let config = edit(board, json!({"kind": "resize", "size": size}));
            let after = sketch(&config);
            assert_eq!(after.shape().extent(), Some([1, size[0], size[1]]), "{config}");
            assert_eq!([after.starts().len(), after.goals().len()], [1, 1], "{config}");
            assert_eq!(comments(&config), comments(board));
        }
    }
    let queens = "let.n = 8\nboard.size = 'n'\nquery = { ask = 'placements', place.queen = 'n' }\n";
    assert_eq!(edit(queens, json!({"kind": "resize", "size": [5, 5]})), queens.replace('8', "5"));
    assert_eq!(
        edit(queens, json!({"kind": "piece", "name": "rook"})),
        queens.replace("queen", "rook")
    );
}

#[test]
fn keys_and_words_are_completed_from_the_schema() {
    let words = |text: &str| {
        let (before, after) = text.split_once('|').unwrap();
        let reply = call(json!({"do": "complete", "before": before, "after": after}));
        Vec::from_iter(
            reply["value"]
                .as_array()
                .unwrap()
                .iter()
                .map(|each| each["word"].as_str().unwrap().to_owned()),
        )
    };
    let cases = [
        ("|\n[board]", "title", "board"),
        ("[|", "query", "size"),
        ("[board]\nsize = 8\n|\n[query]", "wrap", "size"),
        ("[board]\nkind = 'maze'\n|", "loops", "pitch"),
        ("[board]\nsize = 8\n|", "kind", "pitch"),
        ("[board]\nlegend = { x = { | } }", "portal", "wrap"),
        ("[[query]]\nask = 'path'\n[[query]]\n|", "ask", "wrap"),
        ("[query]\nask = \"|", "regions", "piece"),
        ("[query]\nask = 'path'\nfields = [\"|\"]", "cost", "path"),
        ("[pieces]\nown = { rule = 'slide', | }", "range", "via"),
    ];
    for (text, offered, withheld) in cases {
        let words = words(text);
        assert!(
            words.contains(&offered.into()) && !words.contains(&withheld.into()),
            "{text}: {words:?}"
        );
    }
    assert!(words("# |").is_empty() && words("[board]\nmap = '''\n.|.\n'''").is_empty());
}

#[test]
fn a_fault_has_its_place_in_characters() {
    let reply = call(
        json!({"do": "answer", "config": "title = 'é'\nboard = { 'é' = 1 }\n", "input": "", "side": 100}),
    );
    assert_eq!(reply["fault"]["place"], json!({"line": 2, "column": 11, "endColumn": 14}));
}
