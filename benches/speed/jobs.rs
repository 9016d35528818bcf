//! Jobs that invite work beyond their size, each at some cells and at ten times as many.

use serde_json::{Value, json};

use crate::process::{Bench, Job, header};

/// A config for a board of so many cells, and the fields that its last answer must have.
type Maker = fn(usize) -> (String, Value);

fn closest(cells: usize) -> (String, Value) {
    let side = cells.isqrt();
    let row = format!("{}#{}\n", ".".repeat(side / 2), "G".repeat(side - side / 2 - 1));
    let query = "ask = 'path', piece = 'wazir', from = [1, 1], closest = true, fields = ['cost']";
    (
        format!("board.map = '''\n{}'''\nquery = {{ {query} }}", row.repeat(side)),
        json!({"cost": side / 2 - 1}),
    )
}

/// Walls beside two corners leave a rook no way of two moves, and a way of three by most rows and columns.
fn corner_to_corner(side: usize, piece: &str, query: &str) -> String {
    let last = side - 1;
    format!(
        "board = {{ size = {side}, place.wall = [[1, 2], [{last}, 1], [{side}, {last}]] }}\npieces.it = {piece}\n\
         query = {{ piece = 'it', from = [1, 1], to = [{side}, {side}], {query} }}"
    )
}

fn routes(cells: usize) -> (String, Value) {
    let side = cells.isqrt();
    (
        corner_to_corner(side, "'rook'", "ask = 'routes'"),
        json!({"cost": 3, "routes": (side - 3).to_string()}),
    )
}

fn free_ties(cells: usize) -> (String, Value) {
    let (piece, query) = ("{ moves = 'rook', cost = 0 }", "ask = 'path', ties = 'first'");
    (corner_to_corner(cells.isqrt(), piece, query), json!({"cost": 0, "steps": 3}))
}

fn along_a_line(cells: usize, piece: &str) -> (String, Value) {
    let query = format!("ask = 'path', piece = '{piece}', from = [1, 1], to = [1, {cells}]");
    (format!("board.size = [1, {cells}]\nquery = {{ {query} }}"), json!({"cost": cells - 1}))
}

fn glide(cells: usize) -> (String, Value) {
    let side = cells.isqrt();
    let query = "ask = 'distances', piece = 'it', from = [1, 1], fields = ['max']";
    let piece = "['W', { rule = 'glide', by = [0, 1] }]";
    (
        format!("board.size = {side}\npieces.it = {piece}\nquery = {{ {query} }}"),
        json!({"max": side / 2 * 2}),
    )
}

/// A board with a piece on every cell of its diagonal, and a query about each of a hundredth of its cells.
fn many_queries(cells: usize, piece: &str, query: impl Fn(usize) -> String) -> String {
    let side = cells.isqrt();
    let places: Vec<_> = (1..=side).map(|at| [at, at]).collect();
    let queries: String = (0..cells / 100)
        .map(|index| format!("[[query]]\n{}\n", query(2 + index % (side - 2))))
        .collect();
    format!("board = {{ size = {side}, place.{piece} = {places:?} }}\n{queries}")
}

fn attacks(cells: usize) -> (String, Value) {
    let query = |at| format!("ask = 'attacks'\non = [{at}, 1]\nfields = ['count']");
    (many_queries(cells, "rook", query), json!({"count": 1}))
}

fn lifted(cells: usize) -> (String, Value) {
    let query = |at| {
        format!(
            "ask = 'path'\npiece = 'octile'\nfrom = [{at}, {at}]\nto = [{at}, {}]\nfields = ['cost']",
            at + 1
        )
    };
    (many_queries(cells, "octile", query), json!({"cost": 1}))
}

pub fn table(bench: &Bench) {
    header(&["Job", "100,000 cells, ms", "1,000,000 cells, ms", "Time grows"]);
    let all: [(&str, Maker); 8] = [
        ("`closest`, with half the board goals behind a wall", closest),
        ("`routes` for a rook", routes),
        ("`ties` for a rook of cost 0", free_ties),
        ("A path along one line, for `WgR`", |cells| along_a_line(cells, "WgR")),
        ("The same for `WlR`", |cells| along_a_line(cells, "WlR")),
        ("Distances for a step and a glide", glide),
        ("An `attacks` query `on` one cell, for every 100 cells", attacks),
        ("As many short paths, each of which lifts its own mover", lifted),
    ];
    for (name, make) in all {
        let [small, large] = [100_000, 1_000_000].map(|cells| {
            let (config, expected) = make(cells);
            let file = bench.file(&format!("job-{cells}.toml"), &config);
            (Job::wazir(&["run", &file, "--format", "json", "--threads", "1"]), expected)
        });
        let [less, more] = bench.race(5, [&small.0, &large.0]);
        for (timed, expected) in [(&less, &small.1), (&more, &large.1)] {
            let answer: Value = serde_json::from_str(timed.output.lines().last().unwrap()).unwrap();
            for (field, value) in expected.as_object().unwrap() {
                assert_eq!(&answer[field], value, "{name}");
            }
        }
        println!("| {name} | {:.1} | {:.1} | {:.1}x |", less.ms, more.ms, more.ms / less.ms);
    }
}
