//! `dijkstra-buckets` against `dijkstra`, on boards that are large enough to have an inland.

use serde_json::{Value, json};
use wazir::{ErrorKind, Registry};

use crate::support::{Random, rounds, run, with, with_queries};

const HEX: &str = "lattice = 'hex'";

/// A board of these `symbols`, whose corners are floor.
fn board(random: &mut Random, symbols: &str, legend: &str) -> (String, [i64; 2]) {
    let size = [(); 2].map(|()| 2 * random.between(2, 20));
    let symbols: Vec<char> = symbols.chars().collect();
    let mut symbol = |row, col| {
        let is_corner = [1, size[0]].contains(&row) && [1, size[1]].contains(&col);
        if is_corner { '.' } else { random.pick(&symbols) }
    };
    let mut row = |row| (1..=size[1]).map(|col| symbol(row, col)).chain(['\n']).collect::<String>();
    let map: String = (1..=size[0]).map(&mut row).collect();
    let shape = ["", "", "wrap = ['rows', 'cols']", "wrap = ['cols']", HEX];
    (format!("[board]\n{}\nmap = '''\n{map}'''\n{legend}\n", random.pick(&shape)), size)
}

/// Says whether the buckets fit.
fn agrees(board: &str, query: &Value) -> bool {
    let answer = |strategy| {
        let config = with_queries(board, [&with(query, "strategy", strategy)]);
        run(&Registry::standard(), &config).map_err(|error| {
            assert_eq!(error.kind(), ErrorKind::Unfit, "{error}");
            error.kind()
        })
    };
    let quick = answer("dijkstra-buckets");
    assert!(quick == Err(ErrorKind::Unfit) || quick == answer("dijkstra"), "{board}{query}");
    quick.is_ok()
}

/// How many of a flood, a bounded flood and a path the buckets answer.
fn agreements(random: &mut Random, (board, size): &(String, [i64; 2]), asked: Value) -> usize {
    let flood = with(&with(&asked, "ask", "distances"), "fields", json!(["grid", "max"]));
    let path = with(&with(&asked, "ask", "path"), "to", json!(size));
    let fields = random.pick(&[json!(["cost"]), json!(["cost", "status"])]);
    let queries =
        [with(&flood, "within", random.between(0, 60)), flood, with(&path, "fields", fields)];
    queries.iter().filter(|query| agrees(board, query)).count()
}

#[test]
fn first_touches_cross_terrain_as_dijkstra_does() {
    let legends =
        ["legend.1-9.cost = 'symbol'", "legend = { 1-4.cost = 0.25, 5-8.cost = 0, 9 = 'pit' }"];
    let pieces = ["W", "K", "N", "WN", "octile", "R", "Q3", "WR2", "fRlW", "nN", "C"];
    let fitted = rounds(60).map(|mut random| {
        let (symbols, legend) =
            (random.pick(&["123456789#", "19..##", "1"]), random.pick(&legends));
        let board = board(&mut random, symbols, legend);
        let pieces = if board.0.contains(HEX) { &["wazir", "rook"][..] } else { &pieces };
        let asked = json!({"piece": random.pick(pieces), "from": [[1, 1], [board.1[0], 1]]});
        agreements(&mut random, &board, asked)
    });
    assert!(fitted.sum::<usize>() >= 100);
}

#[test]
fn first_touches_with_state_answer_as_dijkstra_does() {
    let legend = "[board.legend]\n1-3.cost = 'symbol'\n'?'.set.flag = '1 - flag'\no.when = 'flag == 0'\n\
        x.cost = '1 + 5 * flag'\n[state]\nflag.max = 1\ncount.max = 99";
    let movers = [
        "moves = 'wazir'",
        "moves = { rule = 'leap', by = [1, 1] }, when = 'here.symbol != there.symbol or flag == 1'",
        "moves = ['wazir', { rule = 'stay', cost = 2, set.flag = '1 - flag' }]",
        "moves = 'wazir', set.count = '(count + 1) % 5', cost = '1 + count'",
        "moves = 'wazir', when = 'turn != 180', set.count = 'count + 1 if turn == 0 else 0'",
        "moves = 'wazir', cost = '1 + (there.row * here.col + count) % 7', set.count = 'there.col % 3'",
        "moves = 'wazir', cost = '20 + 300 * (there.row % 4)'",
        "moves = 'wazir', before = '40 + there.col'",
        "moves = [{ moves = 'wazir', cost = '4 + [9 * there.col - here.row, 0] | max' }, \
            { rule = 'stay', cost = 'here.row * 20', set.flag = 'flag + 1' }]",
        "moves = 'wazir', cost = '99 // (there.col - 2) if there.col > 2 else here.row * here.col'",
        "moves = 'wazir', after = 'there.row * there.col', set.flag = '1 - flag', cost = '2 + flag'",
    ];
    let fitted = rounds(60).map(|mut random| {
        let symbols = random.pick(&["....#", "....#?ox", "123#?ox", "123#"]);
        let has_hooks = symbols.contains('?');
        let legend = if has_hooks {
            legend
        } else {
            "legend.1-3.cost = 'symbol'\n[state]\nflag.max = 1\ncount.max = 99"
        };
        let (board, size) = board(&mut random, symbols, legend);
        let board = format!("{board}[pieces]\nmover = {{ {} }}\n", random.pick(&movers));
        // Many starts make batches large enough to be worked out together.
        let asked =
            json!({"piece": "mover", "from": random.pick(&[json!([1, 1]), json!("[c for c in anywhere if c.row == 1]")])});
        let until = json!({"ask": "path", "piece": "mover", "from": [1, 1], "to": "anywhere",
            "until": "here.row + flag + count > 12", "fields": ["cost"]});
        usize::from(agrees(&board, &until)) + agreements(&mut random, &(board, size), asked)
    });
    assert!(fitted.sum::<usize>() >= 140);
}

#[test]
fn dropping_a_state_that_has_fewer_keys_changes_no_answer() {
    let legend = "[board.legend]\na-h.set.keys = 'keys + there.symbol'\n\
        A-H.when = 'there.symbol | lower in keys'\n[state]\nkeys.symbols = 'a-h'";
    for mut random in rounds(20) {
        let symbols = format!("abcdefgh{}{}", "ABCDEFGH#".repeat(6), ".".repeat(50));
        let (board, size) = board(&mut random, &symbols, legend);
        let path = json!({"ask": "path", "piece": "wazir", "from": [1, 1], "to": size});
        for fields in ["cost", "status"] {
            assert!(agrees(&board, &with(&path, "fields", json!([fields]))));
        }
        let asked =
            |strategy| with(&with(&path, "fields", json!(["status"])), "strategy", strategy);
        let answers = ["astar", "dijkstra-buckets"].map(asked);
        let answers = run(&Registry::standard(), &with_queries(&board, &answers)).unwrap();
        assert_eq!(answers[0], answers[1], "{board}");
    }
}

#[test]
fn all_the_keys_of_the_alphabet_are_no_trouble_if_only_a_way_is_wanted() {
    let letters: String = ('a'..='z').collect();
    let config = format!(
        "state.keys.symbols = 'a-z'\n\
         query = {{ ask = 'path', piece = 'W', fields = ['status'], limit = 100000 }}\n\
         [board]\nmap = '''\n{dots}\n{letters}#\nS{dots_less}\n{walls}A\n{walls}#\nG{dots_less}\n'''\n\
         legend.a-z.set.keys = 'keys + there.symbol'\nlegend.A.when = \"'a' in keys\"",
        dots = ".".repeat(27),
        dots_less = ".".repeat(26),
        walls = "#".repeat(26),
    );
    assert_eq!(run(&Registry::standard(), &config).unwrap()[0]["status"], "unreachable");
}
