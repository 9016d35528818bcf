//! Distance maps over random digits and walls, against Dijkstra's algorithm in C: with a binary heap,
//! and by first touches.

use crate::maps::{Map, Random};
use crate::process::{Bench, Job, Timed, geometric_mean, header};

const SIDE: usize = 1500;

/// The name that the C program knows a mover by, its board's keys, and its piece.
const MOVERS: [(&str, &str, &str); 6] = [
    ("wazir", "", "wazir"),
    ("king", "", "king"),
    ("knight", "", "knight"),
    ("hex", "lattice = 'hex'", "wazir"),
    ("torus", "wrap = ['rows', 'cols']", "wazir"),
    ("rook", "", "R8"),
];

pub fn table(bench: &Bench) {
    let mut random = Random(7);
    let mut map = Map::new(SIDE, |_, _| b"123456789#"[random.below(10)]);
    map.paint([0, 0], [3, 3], b'1');
    let input = bench.file("terrain.in", &format!("{SIDE} {SIDE}\n{}", map.text()));
    let rival = bench.baseline("terrain").reading(&input);
    let tuned = bench.baseline("terrain-first-touch").reading(&input);
    header(&["Terrain, 1500 x 1500", "wazir, ms", "Heap, ms", "Ratio", "First touch, ms", "Ratio"]);
    let mut tuned_ratios = Vec::new();
    let ratios = MOVERS.map(|(mover, board, piece)| {
        let problem = format!(
            "input.read = 'h w map:chars'\noutput.text = '{{{{ max }}}}'\n\
             query = {{ ask = 'distances', piece = '{piece}', from = [1, 1] }}\n\
             [board]\nsize = ['h', 'w']\nlegend.1-9.cost = 'symbol'\n{board}"
        );
        let ours = Job::wazir(&["solve", &bench.file("terrain.toml", &problem)]).reading(&input);
        let has_tuned = ["wazir", "king", "knight"].contains(&mover);
        let rivals = [Some(&rival), has_tuned.then_some(&tuned)].into_iter().flatten();
        let jobs: Vec<_> =
            [ours].into_iter().chain(rivals.map(|it| it.clone().with(mover))).collect();
        let times = bench.race_all(9, &jobs);
        assert!(times.iter().all(|each| each.output == times[0].output), "{mover}");
        let ratio = |rival: &Timed| rival.ms / times[0].ms;
        let columns = |rival: &Timed| format!("{:.1} | {:.2}x", rival.ms, ratio(rival));
        let last = times.get(2).map_or("|".into(), columns);
        println!("| {mover} | {:.1} | {} | {last} |", times[0].ms, columns(&times[1]));
        tuned_ratios.extend(times.get(2).map(ratio));
        ratio(&times[1])
    });
    let means = [&ratios[..], &tuned_ratios].map(geometric_mean);
    println!("| Geometric mean | | | {:.2}x | | {:.2}x |", means[0], means[1]);
}
