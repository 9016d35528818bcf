//! Distance maps over random digits and walls, against Dijkstra's algorithm with a binary heap in C.

use crate::maps::{Map, Random};
use crate::process::{Bench, Job, geometric_mean, header};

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
    header(&["Terrain, 1500 x 1500", "C, ms", "wazir, ms", "Ratio"]);
    let ratios = MOVERS.map(|(mover, board, piece)| {
        let problem = format!(
            "input.read = 'h w map:chars'\noutput.text = '{{{{ max }}}}'\n\
             query = {{ ask = 'distances', piece = '{piece}', from = [1, 1] }}\n\
             [board]\nsize = ['h', 'w']\nlegend.1-9.cost = 'symbol'\n{board}"
        );
        let ours = Job::wazir(&["solve", &bench.file("terrain.toml", &problem)]).reading(&input);
        let [rival, ours] = bench.race(7, [&rival.clone().with(mover), &ours]);
        assert_eq!(ours.output, rival.output, "{mover}");
        println!("| {mover} | {:.0} | {:.0} | {:.1}x |", rival.ms, ours.ms, rival.ms / ours.ms);
        rival.ms / ours.ms
    });
    println!("| Geometric mean | | | {:.1}x |", geometric_mean(&ratios));
}
