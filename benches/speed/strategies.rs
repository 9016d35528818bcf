//! What one expansion costs under each strategy, and the figures behind `auto`'s estimates.

use std::path::PathBuf;

use serde_json::Value;

use crate::maps::{Map, Random};
use crate::process::{Bench, Job, header};
use crate::scenarios;

/// The rows of `wazir compare`, which has checked every path, each with its least time.
fn compare(bench: &Bench, file: &str, more: &[&str]) -> Vec<Value> {
    let args =
        [&["compare", file, "--format", "json", "--runs", "1", "--budget", "60"], more].concat();
    let round = || {
        let report: Value =
            serde_json::from_str(&bench.once(&Job::role("plain_astar", &args)).output).unwrap();
        let mut rows = report["strategies"].as_array().unwrap().clone();
        rows.retain(|row| row["fits"] == true);
        assert!(
            rows.iter().all(|row| row["correct"] == true && row["sampled"] == report["queries"])
        );
        rows.sort_by_key(|row| row["name"].to_string());
        rows
    };
    let quicker = |(a, b): (Value, Value)| {
        if number(&a, "query_ms") < number(&b, "query_ms") { a } else { b }
    };
    (1..5).fold(round(), |best, _| best.into_iter().zip(round()).map(quicker).collect())
}

fn number(row: &Value, field: &str) -> f64 {
    row[field].as_f64().unwrap()
}

fn each_ns(rows: &[Value], name: &str) -> f64 {
    let row = rows.iter().find(|row| row["name"] == name).unwrap();
    1e6 * number(row, "query_ms") / number(row, "expanded")
}

/// On brc202d if `folder` has it, and otherwise on a generated field.
pub fn expansions(bench: &Bench, folder: Option<PathBuf>) {
    let published =
        folder.map(|folder| folder.join("brc202d.map.scen")).filter(|file| file.exists());
    let whole = published.map_or_else(
        || scenarios::generate(bench, "field-900", &Map::field(900)),
        |file| file.display().to_string(),
    );
    let (scenario, _) = scenarios::sample(bench, &whole, |rows| rows.div_ceil(200));
    // `compare` checks against a scenario's lengths, which a generated one lacks.
    let direct = Job::role("astar", &[whole.trim_end_matches(".scen"), &scenario]);
    let (rows, lengths) = (std::fs::read_to_string(&scenario).unwrap(), bench.once(&direct).output);
    let rows = rows.lines().skip(1).zip(lengths.lines());
    let rows = rows.map(|(row, length)| format!("{} {length}\n", row.rsplit_once(' ').unwrap().0));
    bench.file("sample.scen", &format!("version 1\n{}", rows.collect::<String>()));
    let octile =
        compare(bench, &scenario, &["--strategies", "astar,astar-weighted,greedy,plain-astar"]);
    let king = compare(bench, &scenario, &["--strategies", "bfs,dijkstra", "--piece", "king"]);
    let map = whole.rsplit('/').next().unwrap().trim_end_matches(".map.scen");
    header(&[&format!("One expansion on {map}"), "ns", "Against", "ns", "Times as long"]);
    for (rows, piece, name, rival) in [
        (&octile, "octile", "astar-weighted", "astar"),
        (&octile, "octile", "greedy", "astar"),
        (&octile, "octile", "plain-astar", "astar"),
        (&king, "king", "bfs", "dijkstra"),
    ] {
        let [ours, theirs] = [name, rival].map(|name| each_ns(rows, name));
        println!(
            "| `{name}`, {piece} | {ours:.0} | `{rival}` | {theirs:.0} | {:.2} |",
            ours / theirs
        );
    }
    let adapter =
        Job::wazir(&["run", &scenario, "--threads", "1", "--strategy", "pathfinding-astar"]);
    let [adapter, direct] = bench.race(5, [&adapter, &direct]);
    scenarios::check_costs(adapter.output.lines(), &direct.output);
    println!(
        "\n`pathfinding-astar` takes {:.0} ms, and the crate called directly {:.0} ms: {:.2} times as long.",
        adapter.ms,
        direct.ms,
        adapter.ms / direct.ms
    );
}

/// The time of a search between random cells, for each cell of the board.
pub fn efforts(bench: &Bench) {
    const SIDE: usize = 500;
    const QUERIES: usize = 60;
    let (map, mut random) = (Map::clutter(SIDE, 20), Random(3));
    let cells = map.mainland();
    bench.file("efforts.txt", &map.text());
    header(&["Piece, on 20% clutter", "Strategy", "Preparation, ns a cell", "A search, ns a cell"]);
    for (piece, strategies) in [
        ("king", "bfs,bfs-bits,dijkstra,astar,astar-landmarks"),
        ("octile", "astar,jps,jps-landmarks,subgoal"),
        // A hopper has no planes.
        ("KpR2", "bfs,dijkstra,astar,astar-landmarks"),
    ] {
        let queries = (0..QUERIES).map(|_| {
            let [from, to] = [(); 2].map(|()| cells[random.below(cells.len())]).map(|at| [at / SIDE, at % SIDE]);
            format!("[[query]]\nask = 'path'\npiece = '{piece}'\nfrom = {from:?}\nto = {to:?}\nfields = ['cost']\n")
        });
        let config =
            format!("[board]\norigin = 0\nfile = 'efforts.txt'\n{}", queries.collect::<String>());
        for row in
            compare(bench, &bench.file("efforts.toml", &config), &["--strategies", strategies])
        {
            let [preparing, searching] = ["prepare_ms", "query_ms"]
                .map(|field| 1e6 * number(&row, field) / (SIDE * SIDE) as f64);
            let name = row["name"].as_str().unwrap();
            println!("| {piece} | `{name}` | {preparing:.1} | {:.2} |", searching / QUERIES as f64);
        }
    }
}
