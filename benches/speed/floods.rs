//! Distance maps: against the `pathfinding` crate's `dijkstra_all`, and as the board grows.

use pathfinding::prelude::dijkstra_all;

use crate::maps::Map;
use crate::process::{Bench, Job, header};

/// `PIECE MAP`: prints how many cells are at each distance from the middle of the map.
pub fn rival() {
    let args: Vec<String> = std::env::args().collect();
    let text = std::fs::read_to_string(&args[2]).unwrap();
    let rows: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
    let is_move = |&(down, right): &(i32, i32)| {
        if args[1] == "king" { down.abs().max(right.abs()) == 1 } else { (down * right).abs() == 2 }
    };
    let moves: Vec<_> = (0..25).map(|at| (at / 5 - 2, at % 5 - 2)).filter(is_move).collect();
    let is_open = |&(row, col): &(i32, i32)| {
        rows.get(row as usize).and_then(|line| line.get(col as usize)) == Some(&b'.')
    };
    let successors = |&(row, col): &(i32, i32)| {
        moves
            .iter()
            .map(move |(down, right)| (row + down, col + right))
            .filter(is_open)
            .map(|to| (to, 1usize))
    };
    let mut histogram = vec![1];
    for (_, cost) in
        dijkstra_all(&(rows.len() as i32 / 2, rows.len() as i32 / 2), successors).into_values()
    {
        histogram.resize(histogram.len().max(cost + 1), 0);
        histogram[cost] += 1;
    }
    println!("{}", serde_json::json!({ "ask": "distances", "histogram": histogram }));
}

/// The histogram is counted from the whole map of distances, so that map is always made.
fn distances(bench: &Bench, piece: &str, board: &str, side: usize) -> Job {
    let query = format!(
        "ask = 'distances'\npiece = '{piece}'\nfrom = [{0}, {0}]\nfields = ['histogram']",
        side / 2
    );
    let config = bench.file(
        &format!("{piece}-{side}.toml"),
        &format!("[board]\norigin = 0\n{board}\n[query]\n{query}"),
    );
    Job::wazir(&["run", &config, "--format", "json"])
}

pub fn table(bench: &Bench) {
    header(&["Distance map, 2000 x 2000", "`dijkstra_all`, ms", "wazir, ms", "Ratio"]);
    for (piece, walls) in [("king", 0), ("king", 20), ("knight", 0), ("knight", 20)] {
        let mut map = Map::clutter(2000, walls);
        map.paint([997, 997], [7, 7], b'.');
        let file = bench.file("flood.txt", &map.text());
        let [rival, ours] = bench.race(
            3,
            [
                &Job::role("dijkstra_all", &[piece, &file]),
                &distances(bench, piece, "file = 'flood.txt'", 2000),
            ],
        );
        assert_eq!(ours.output, rival.output);
        println!(
            "| {piece}, {walls}% walls | {:.0} | {:.1} | {:.0}x |",
            rival.ms,
            ours.ms,
            rival.ms / ours.ms
        );
    }
}

pub fn growth(bench: &Bench) {
    const SIDES: [usize; 2] = [1000, 3162];
    header(&[
        "Distance map",
        "1000 x 1000, ms",
        "3162 x 3162, ms",
        "Time grows",
        "Memory grows",
        "Bytes a cell",
    ]);
    for piece in ["king", "knight", "queen"] {
        let jobs = SIDES.map(|side| distances(bench, piece, &format!("size = {side}"), side));
        let [small, large] = bench.race(7, jobs.each_ref());
        for (timed, side) in [&small, &large].into_iter().zip(SIDES) {
            let answer: serde_json::Value = serde_json::from_str(&timed.output).unwrap();
            let reached: u64 = answer["histogram"]
                .as_array()
                .unwrap()
                .iter()
                .filter_map(|count| count.as_u64())
                .sum();
            assert_eq!(reached, (side * side) as u64);
        }
        let [less, more] = jobs.each_ref().map(|job| bench.memory(job));
        let per_cell = more / (SIDES[1] * SIDES[1]) as f64;
        println!(
            "| {piece} | {:.1} | {:.1} | {:.1}x | {:.1}x | {per_cell:.1} |",
            small.ms,
            large.ms,
            large.ms / small.ms,
            more / less
        );
    }
}
