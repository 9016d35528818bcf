//! The ways a search can end: each status, the limit, infinite answers and overflow.

use serde_json::{Value, json};
use wazir::{ErrorKind, Registry};

use crate::oracle::Mover;
use crate::support::{
    Fits, Storage, answer, assert_fields, check_path, expect, refusal, rounds, strategies, with,
    with_queries,
};

const UNBOUNDED: &str = "board.size = 'unbounded'\n";

#[test]
fn each_status_has_its_own_cause() {
    let board = "board.map = '..#.#'\n";
    for (from, to, closest, status, cost) in [
        (1, 2, false, "found", Some(1)),
        (1, 1, true, "found", Some(0)),
        (1, 4, false, "unreachable", None),
        (1, 3, false, "blocked", None),
        (3, 3, false, "blocked", None),
        (3, 1, true, "blocked", None),
        (1, 4, true, "partial", Some(1)),
        (4, 5, true, "partial", Some(0)),
    ] {
        let query = json!({"ask": "path", "piece": "W", "from": [1, from], "to": [1, to], "closest": closest});
        expect(board, &query, &json!({"status": status, "cost": cost}));
    }
}

#[test]
fn past_the_limit_every_question_says_only_stopped() {
    let board = "[board]\nsize = 30\nplace = { queen = [[9, 9]] }\n";
    let flood = json!({"piece": "rook", "from": [1, 1]});
    let journey = json!({"piece": "wazir", "from": [1, 1], "to": [30, 30]});
    for (ask, keys) in [
        ("path", &journey),
        ("routes", &journey),
        ("distances", &flood),
        ("moves", &flood),
        ("graph", &json!({"piece": "wazir"})),
        ("attacks", &json!({})),
        ("safe", &json!({})),
    ] {
        let config = with_queries(board, [&with(&with(keys, "ask", ask), "limit", 10)]);
        assert_eq!(answer(&config), json!({"ask": ask, "status": "stopped"}));
    }
}

#[test]
fn a_limit_stops_a_search_or_changes_nothing() {
    let mut fits = Fits::new(Registry::standard());
    for mut random in rounds(130) {
        let world = random.world(20);
        let mut ask = random.ask(&world, 3);
        ask.closest = random.percent(30);
        let mover = Mover::new(&world, &ask);
        let outcome = mover.outcome();
        // The last comes after searches that were cut short, in the same buffers.
        let limits = [Some(random.between(1, 30)), Some(random.between(30, 600)), None];
        let queries: [Value; 3] =
            limits.map(|limit| with(&world.query("path", &ask), "limit", limit));
        fits.each(&world.config(Storage::Map), &queries, |i, strategy, answer, config| {
            if answer["status"] != "stopped" || limits[i].is_none() {
                check_path(&mover, &outcome, strategy, answer, config);
            }
        });
    }
}

#[test]
fn a_search_with_no_end_is_stopped_and_not_called_unreachable() {
    let query =
        json!({"ask": "path", "piece": "wazir", "from": [0, 0], "to": [9, 9], "limit": 5000});
    let walled = format!("{UNBOUNDED}board.place.wall = [[8, 9], [10, 9], [9, 8], [9, 10]]\n");
    Fits::new(Registry::standard()).each(&walled, &[query], |_, strategy, answer, config| {
        // From the goal's side the search does end.
        let may_know = ["auto", "bfs-bidirectional", "astar-bidirectional"].contains(&strategy);
        if !(may_know && answer["status"] == "unreachable") {
            assert_fields(answer, &json!({"status": "stopped"}), config);
        }
    });
}

#[test]
fn infinite_answers_are_refused() {
    let rook = format!("{UNBOUNDED}board.place.rook = [[0, 0]]\n");
    let free = "[board]\nmap = 'S00G'\nlegend = { 0 = { cost = 0 } }\n";
    for (board, query) in [
        (&*rook, json!({"ask": "attacks"})),
        (&*rook, json!({"ask": "safe"})),
        (&*rook, json!({"ask": "moves", "from": [0, 0]})),
        (UNBOUNDED, json!({"ask": "graph", "piece": "king"})),
        (free, json!({"ask": "routes", "piece": "wazir"})),
    ] {
        let error = refusal(&with_queries(board, [&query]));
        assert!(error.message().contains("infinite"), "{error}");
    }
}

#[test]
fn a_cost_too_large_is_an_error_under_every_strategy() {
    let registry = Registry::standard();
    let board = "[board]\nsize = [1, 40]\nfill = 'x'\nlegend.x.cost = 1_000_000_000\n\
        [pieces.it]\nmoves = [{ rule = 'leap', by = [0, 1], cost = 1_000_000_000 }]\n";
    let flood = json!({"ask": "distances", "piece": "it", "from": [1, 1], "fields": ["max"]});
    let path = |col| json!({"ask": "path", "piece": "it", "from": [1, 1], "to": [1, col]});
    expect(board, &path(4), &json!({"cost": 3_000_000_000_000_000_000_u64}));
    for query in [path(40), with(&path(40), "ask", "routes"), flood] {
        for strategy in strategies(&registry) {
            let error = refusal(&with_queries(board, [&with(&query, "strategy", strategy)]));
            let overflows = error.message().contains("overflow");
            assert!(overflows || error.kind() == ErrorKind::Unfit, "{error}");
        }
    }
}

#[test]
fn decimals_tie_exactly() {
    let board = "[board]\nmap = '''\nSab\nc#z\nzzG\n'''\n\
        legend = { a.cost = 0.1, b.cost = 0.2, c.cost = 0.3, z.cost = 0 }\n";
    expect(board, &json!({"ask": "routes", "piece": "brW"}), &json!({"cost": 1.3, "routes": "2"}));
}
