//! Published figures. Terms with an A-number are from the OEIS (oeis.org, CC BY-SA).

use serde_json::{Value, json};

use crate::support::{answer, with, with_queries};

const UNBOUNDED: &str = "size = 'unbounded'";

/// One field of the answer on a board that counts from 0.
fn field(board: &str, field: &str, query: Value) -> Value {
    let query = with(&query, "fields", json!([field]));
    answer(&with_queries(&format!("[board]\norigin = 0\n{board}\n"), [&query]))[field].take()
}

fn square(side: i64) -> String {
    format!("size = {side}")
}

#[track_caller]
fn assert_terms(first: i64, terms: &[i64], term: impl Fn(i64) -> Value) {
    // Counts of routes are strings.
    let parsed = |n| term(n).to_string().trim_matches('"').parse().unwrap_or(-1);
    assert_eq!((first..).take(terms.len()).map(parsed).collect::<Vec<i64>>(), terms);
}

fn flood(piece: &str, from: [i64; 2], within: Option<i64>) -> Value {
    json!({"ask": "distances", "piece": piece, "from": from, "within": within})
}

fn journey(ask: &str, piece: &str, to: [i64; 2]) -> Value {
    json!({"ask": ask, "piece": piece, "from": [0, 0], "to": to})
}

fn graph(piece: &str) -> Value {
    json!({"ask": "graph", "piece": piece})
}

#[test]
fn layers_on_an_unbounded_board() {
    let layers = |piece| field(UNBOUNDED, "histogram", flood(piece, [0, 0], Some(9)));
    let a018842 = json!([1, 8, 32, 68, 96, 120, 148, 176, 204, 232]);
    assert_eq!([layers("knight"), layers("camel")], [a018842.clone(), a018842]);
    let a018839 = json!([1, 8, 32, 88, 192, 304, 372, 416, 472, 540]);
    assert_eq!(layers("zebra"), a018839);
    let a297740 = [1, 9, 41, 129, 321, 625, 997, 1413, 1885, 2425, 3033, 3709];
    assert_terms(0, &a297740, |n| field(UNBOUNDED, "count", flood("zebra", [0, 0], Some(n))));
}

#[test]
fn distances_and_routes_on_an_unbounded_board() {
    let a018837 = [0, 3, 2, 3, 2, 3, 4, 5, 4, 5, 6, 7, 6, 7, 8, 9, 8, 9, 10, 11];
    assert_terms(0, &a018837, |n| field(UNBOUNDED, "cost", journey("path", "knight", [n, 0])));
    let a018840 = [0, 5, 4, 5, 2, 5, 2, 5, 4, 5, 4, 7, 4, 5, 6, 7, 6, 7, 6, 7, 8, 9];
    assert_terms(0, &a018840, |n| field(UNBOUNDED, "cost", journey("path", "zebra", [0, -n])));
    let routes = |piece, to| field(UNBOUNDED, "routes", journey("routes", piece, to));
    let a242512 = [2, 9, 32, 85, 240, 588, 1512, 3564, 8700, 19965, 47124];
    assert_terms(2, &a242512, |n| routes("knight", [(3 * n - 3) / 2, (3 * n - 4) / 2]));
    let a111808 = [1, 7, 28, 77, 161, 266, 357, 393];
    assert_terms(0, &a111808, |n| routes("king", [7, 7 - n]));
}

#[test]
fn half_planes_and_quadrants() {
    let huge = square(1_000_000_000);
    let count = |from, n| field(&huge, "count", flood("knight", from, Some(n)));
    let a098498 = [1, 5, 23, 60, 110, 172, 248, 338, 442, 560, 692, 838];
    assert_terms(0, &a098498, |n| count([0, 500_000_000], n));
    let a098500 = [1, 3, 12, 32, 59, 91, 130, 176, 229, 289, 356, 430];
    assert_terms(0, &a098500, |n| count([0, 0], n));
    let a026300 = [1, 7, 27, 70, 133, 189, 196, 127];
    assert_terms(0, &a026300, |n| field(&huge, "routes", journey("routes", "king", [7, 7 - n])));
}

#[test]
fn empty_square_boards() {
    let a232007 = [0, -1, -1, 5, 4, 4, 5, 6, 6, 7, 8, 8, 9, 10, 10, 11];
    assert_terms(1, &a232007, |n| field(&square(n), "diameter", graph("knight")));
    let a120399 = [1, 0, 2, 2, 8, 4, 6, 108, 40, 20, 858, 252, 70, 5596, 1344, 252, 32814, 6600];
    let corners = |n| journey("routes", "knight", [n - 1, n - 1]);
    assert_terms(1, &a120399, |n| field(&square(n), "routes", corners(n)));
    let a035005 = [0, 12, 56, 152, 320, 580, 952, 1456, 2112, 2940];
    assert_terms(1, &a035005, |n| field(&square(n), "edges", graph("queen")));
    let a081113 = [1, 4, 17, 68, 259, 950, 3387, 11814, 40503, 136946];
    assert_terms(1, &a081113, |n| {
        let [from, to] = [0, n - 1].map(|row| (0..n).map(|col| [row, col]).collect::<Vec<_>>());
        field(&square(n), "routes", json!({"ask": "routes", "piece": "K", "from": from, "to": to}))
    });
    let a292054 = [288, 708, 1580, 3144, 5804, 9996];
    assert_terms(4, &a292054, |n| {
        let grids = (0..n * n).map(|i| field(&square(n), "grid", flood("N", [i / n, i % n], None)));
        let rows = grids.flat_map(|grid| serde_json::from_value::<Vec<Vec<i64>>>(grid).unwrap());
        json!(rows.flatten().sum::<i64>() / 2)
    });
}

#[test]
fn layers_on_a_torus() {
    let torus = |side| format!("size = {side}\nwrap = ['rows', 'cols']");
    let layers = [7, 8].map(|side| field(&torus(side), "histogram", flood("W", [0, 0], None)));
    let a322038 = [json!([1, 4, 8, 12, 12, 8, 4]), json!([1, 4, 8, 12, 14, 12, 8, 4, 1])];
    assert_eq!(layers, a322038);
}

/// Knuth, "Leaper graphs" (arXiv math/9411240), Theorem 1.
#[test]
fn leapers_are_connected_when_knuth_says() {
    for (r, s) in (1..=5).flat_map(|s| (1..=s).map(move |r| (r, s))) {
        let is_free = (2..=r + s).all(|d| (r + s) % d != 0 || (s - r) % d != 0);
        for (m, n) in (2..=11).flat_map(|n| (2..=n).map(move |m| (m, n))) {
            let piece = format!("[pieces.leaper]\nmoves = [{{ rule = 'leap', by = [{r}, {s}] }}]");
            let parts =
                field(&format!("size = [{m}, {n}]\n{piece}"), "components", graph("leaper"));
            assert_eq!(parts == 1, is_free && n >= 2 * s && m >= r + s, "({r}, {s}) on {m} x {n}");
        }
    }
}
