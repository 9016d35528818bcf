//! The points of the manual that the random tests do not reach.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use wazir::{Offset, Ray, Registry, Rule, Walk};

use crate::support::{answer, rounds, run};

fn answers(config: &str) -> Vec<Value> {
    run(&Registry::standard(), config).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn a_refill_cannot_rescue_a_move_that_overspent() {
    let config = "state.fuel = { max = 9, start = 1 }\npieces.car = { moves = 'rW', set.fuel = 'fuel - 1' }\n\
        board = { map = 'S.+G', legend.'+'.set.fuel = 9 }\nquery = { ask = 'path', piece = 'car' }";
    assert_eq!(answer(config)["status"], "unreachable");
    let fuel = answer(&config.replace("start = 1", "start = 2"))["states"].to_string();
    assert_eq!(fuel, r#"[{"fuel":2},{"fuel":1},{"fuel":9},{"fuel":8}]"#);
}

#[test]
fn new_fields_come_only_where_they_are_wanted() {
    let keys = |query: &str| {
        let config = format!(
            "state.idle.max = 9_000_000_000_000_000_000\nboard.map = 'S.G'\nquery = {{ piece = 'W', {query} }}"
        );
        answer(&config).as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(keys("ask = 'path', until = 'here.open'"), "ask status cost steps cells names");
    assert_eq!(
        keys("ask = 'path', until = 'facing == right'"),
        "ask status cost steps cells names states"
    );
    assert_eq!(keys("ask = 'routes'"), "ask status cost routes");
    assert_eq!(keys("ask = 'routes', fields = 'covered'"), "ask covered");
}

#[test]
fn costs_multiply_and_waits_are_paid_for() {
    let config = "board = { map = 'S.~G', legend.'~' = { cost = 0.5, after = 20 } }\nquery = { ask = 'path', piece = 'it' }\n\
        pieces.it = { cost = 1.5, moves = [{ cost = 'there.col', moves = { rule = 'leap', by = [0, 1], cost = 2 } }] }";
    assert_eq!(answer(config)["cost"], 36.5);
    let portal = "board = { map = 'SP#PG', legend.P = { portal = true, jump = 0.5 } }\n\
        pieces.it = { moves = 'W', cost = 1.5 }\nquery = { ask = 'path', piece = 'it' }";
    assert_eq!(answer(portal)["cost"], 3.75);
}

#[test]
fn cells_are_chosen_by_what_they_hold() {
    let starts = |from: &str| {
        let config = format!(
            "board = {{ map = \"ab#\\n1.2\\nc.7\", legend = {{ a-c = 'floor', 0-9 = 'floor' }} }}\n\
             query = {{ ask = 'distances', piece = 'W', within = 0, from = {from} }}"
        );
        answer(&config)["grid"].to_string().replace("null", "-").replace([',', '[', ']'], "")
    };
    for (from, reached) in [
        ("'a'", "0--------"),
        ("'a-c'", "00----0--"),
        ("'1'", "---0-----"),
        ("['1', '2']", "-0-------"),
        ("['1', 'c']", "---0--0--"),
        ("['1', '2', '7']", "---0-0--0"),
        ("'border'", "00-0-0000"),
        ("'anywhere'", "00-000000"),
        ("\"cells('b', '2-7')\"", "-0---0--0"),
        ("[\"cells('a')[0] + down\", 'at(2, 2)']", "---00----"),
        ("['b', [3, 2], 'c1']", "-0-----00"),
    ] {
        assert_eq!(starts(from), reached, "{from}");
    }
}

#[test]
fn a_symbol_that_is_not_on_the_board_blocks_a_path() {
    let config = "board = { map = 'S..', legend.T = 'floor' }\nquery = { ask = 'path', piece = 'W', to = 'T' }";
    assert_eq!(answer(config)["status"], "blocked");
}

#[test]
fn later_queries_use_earlier_answers() {
    let all = answers(
        "board.map = 'S....G'\nquery = [\n\
         { name = 'way', ask = 'path', piece = 'W', fields = 'status' },\n\
         { name = 'near', ask = 'distances', piece = 'W', within = 'way.cost / 2', fields = 'count' },\n\
         { ask = 'distances', piece = 'W', from = 'way.cells[-1]', within = 'near[[1, 2]]', fields = 'count' },\n\
         { ask = 'path', piece = 'W', to = 'anywhere', until = 'near[here] is none', fields = 'cost' }]",
    );
    assert_eq!(all[0], json!({ "ask": "path", "name": "way", "status": "found" }));
    assert_eq!([&all[1]["count"], &all[2]["count"], &all[3]["cost"]], [3, 2, 3]);
}

#[test]
fn every_number_can_be_a_symbol() {
    let config = "board = { map = '5 -40 12345678901 0', legend = 'numbers' }\npieces.it = { moves = 'W', cost = '(there.value - here.value) | abs' }\n\
        query = { ask = 'path', piece = 'it', from = '5', to = \"cells('0')\", combine = 'max' }";
    assert_eq!(answer(config)["cost"], 12_345_678_941i64);
}

#[test]
fn conditions_bear_on_attacks() {
    let attacked = |legend: &str, piece: &str| {
        let config = format!(
            "state.keys.max = 1\npieces.it = {piece}\nboard = {{ map = 'R.x..', legend = {{ R = 'it', x = {legend} }} }}\nquery.ask = 'attacks'"
        );
        let sparse = config.replace("map =", "size = 20_000, fill = 'wall', map =");
        assert_eq!(answer(&config)["cells"], answer(&sparse)["cells"], "{config}");
        answer(&config)["mask"].to_string()
    };
    assert_eq!(attacked("'floor'", "{ moves = 'R', when = 'there.col % 2' }"), "[[0,0,1,0,1]]");
    assert_eq!(attacked("{ when = 'move == left' }", "'R'"), "[[0,1,0,0,0]]");
    assert_eq!(attacked("{ when = 'move.col > 0', set.keys = 5 }", "'R'"), "[[0,1,1,1,1]]");
    assert_eq!(attacked("{ when = 'move == left' }", "'pR'"), "[[0,0,0,0,0]]");
    // To attackers, a tile that reads state is a wall: a screen, too.
    assert_eq!(attacked("{ when = 'keys >= 0' }", "'R'"), "[[0,1,0,0,0]]");
    assert_eq!(attacked("{ when = 'keys >= 0' }", "'pR'"), "[[0,0,0,1,1]]");
}

#[test]
fn conditions_bear_on_captures_and_on_the_graph() {
    let board = "board = { map = 'p.S.>p', legend = { p = { piece = 'pawn', side = 'black' }, '>'.when = 'move.col > 0' } }\n";
    let moves = answer(&format!(
        "{board}pieces.it = {{ moves = 'R', when = 'length != 2' }}\nquery = {{ ask = 'moves', piece = 'it' }}"
    ));
    assert_eq!((&moves["cells"], &moves["captures"]), (&json!([[1, 2], [1, 4]]), &json!([[1, 6]])));
    let ring = "board = { map = '.>..', wrap = 'cols', legend.'>'.when = 'move == right' }\nquery = { ask = 'graph', piece = 'W' }";
    let graph = answer(ring);
    assert_eq!([&graph["edges"], &graph["components"], &graph["diameter"]], [7, 1, 3]);
}

/// A limit of a few times the cells shows that a search is linear.
#[test]
fn beaten_states_are_dropped_and_sliders_are_linear() {
    let config = |piece: &str| {
        format!(
            "state.fuel = {{ max = 1_000_000, start = 1_000_000 }}\nboard = {{ size = 60, place.wall = [[59, 60], [60, 59]] }}\n\
             pieces.it = {piece}\nquery = {{ ask = 'path', piece = 'it', from = [1, 1], to = [60, 60], limit = 50_000, strategy = 'dijkstra' }}"
        )
    };
    for (piece, status) in [
        ("{ moves = 'W', set.fuel = 'fuel - 1' }", "unreachable"),
        (
            "{ moves = 'W', when = 'fuel > 7', set.fuel = '[fuel - 2 + (there.row == 9), 999_999] | min' }",
            "unreachable",
        ),
        ("{ moves = 'W', when = 'fuel != 7', set.fuel = 'fuel - 1' }", "stopped"),
        ("{ moves = 'W', cost = '1 + (fuel < 7)', set.fuel = 'fuel - 1' }", "stopped"),
        ("{ moves = 'R', when = 'there.row != 30', cost = '1 + there.col % 2' }", "unreachable"),
    ] {
        assert_eq!(answer(&config(piece))["status"], status, "{piece}");
    }
}

/// Boards of many blocks, which the twin's are not.
#[test]
fn planes_of_states_agree_with_a_plain_search() {
    for mut random in rounds(40) {
        let (lattice, by) = random.pick(&[
            ("square", "[1, 2]"),
            ("square", "[0, 9]"),
            ("hex", "[1, 1]"),
            ("cubic", "[0, 1, 1]"),
        ]);
        let (layers, rows, cols) =
            (if lattice == "cubic" { 2 } else { 1 }, random.between(3, 20), random.between(3, 30));
        let mut map = String::new();
        for at in 0..layers * rows * cols {
            map += if at % (rows * cols) == 0 {
                "\n\n"
            } else if at % cols == 0 {
                "\n"
            } else {
                ""
            };
            map.push(if at == 0 { 'S' } else { random.pick(b"..........##abAB") as char });
        }
        let config = format!(
            "state.keys.symbols = 'a-b'\n[board]\nlattice = '{lattice}'\nmap = '''{map}'''\n\
             legend = {{ a-b.set.keys = 'keys + there.symbol', A-B.when = 'there.symbol | lower in keys' }}\n\
             [pieces]\nit = [{{ moves = 'wazir', when = 'turn <= 90' }}, {{ rule = 'leap', by = {by}, when = 'keys.full' }}]\n\
             [[query]]\nask = 'distances'\npiece = 'it'\nstrategy = 'bfs-bits'\n\
             [[query]]\nask = 'path'\npiece = 'it'\nto = 'B'\nuntil = 'keys.full'\nfields = ['cost', 'steps']\nstrategy = 'bfs-bits'"
        );
        assert_eq!(answers(&config), answers(&config.replace("bfs-bits", "dijkstra")), "{config}");
    }
}

/// It has a parameter with the name of a hook.
#[derive(Deserialize, JsonSchema)]
struct Dash {
    after: i64,
}

impl Rule for Dash {
    fn walk(&self, walk: &mut Walk<'_>) {
        walk.ray(Offset::new(0, self.after), &Ray::slide(Offset::new(0, 1), Some(3)));
    }

    fn reach(&self) -> Option<u32> {
        Some(self.after as u32 + 3)
    }
}

#[test]
fn a_rule_in_rust_keeps_its_keys_and_takes_the_other_hooks() {
    let config = "board = { map = 'S...x.', legend.x.when = 'false' }\nquery = { ask = 'moves', piece = 'it', facing = 'right' }\n\
        pieces.it = { rule = 'dash', after = 1, when = 'move != [0, 2] and turn == 0' }";
    let registry = Registry::standard().rule::<Dash>("dash", "");
    assert_eq!(run(&registry, config).unwrap()[0]["cells"], json!([[1, 4]]));
}

#[cfg(feature = "cli")]
#[test]
fn a_plugin_that_opts_in_follows_timed_moves_to_listed_goals() {
    let config = "state.n.max = 3\npieces.it = { moves = 'W', after = 'there.col * 5', set.n = '(n + 1) % 4' }\nboard.map = 'S.G'\n\
        query = { ask = 'path', piece = 'it', until = 'n == 0', strategy = 'plain-astar' }";
    assert_eq!(run(&crate::plain_astar::registry(), config).unwrap()[0]["cost"], 16);
}
