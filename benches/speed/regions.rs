//! Regions, against flood fills in C.

use crate::maps::{Map, Random};
use crate::process::{Bench, Job, header};

const SIDE: usize = 2000;

/// It prints the measures of the middle patch, as patches.c does.
const PATCHES: &str = r#"
input.read = "h w; map:chars"
board = { size = ["h", "w"], legend.0-9 = "floor" }
query = { ask = "regions", when = "here.symbol == there.symbol" }
output.text = """{% set p = regions[count // 2] %}{{ count }} {{ p.size }} \
{{ (p.box[0] + p.box[1]) | join(' ') }} {{ p.perimeter }} {{ p.border | int }} {{ p.sum }}"""
"#;

pub fn table(bench: &Bench) {
    let mut random = Random(1);
    let islands = Map::new(SIDE, |_, _| b'0' + u8::from(random.below(100) < 58));
    let fields = Vec::from_iter((0..SIDE * SIDE / 50).map(|_| b'0' + random.below(10) as u8));
    let ragged = Map::new(SIDE, |row, col| {
        let [row, col] = [row, col].map(|part| (part + random.below(4)) / 10);
        fields[row * SIDE / 8 + col]
    });
    let [three, ten] =
        [3, 10].map(|digits| Map::new(SIDE, |_, _| b'0' + random.below(digits) as u8));
    let patches = bench.file("patches.toml", PATCHES);
    header(&["Regions of 2000 x 2000", "Regions", "C, ms", "wazir, ms", "Ratio", "Bytes a cell"]);
    for (name, rival, problem, map) in [
        ("largest-island, 58% land", "largest-island", "largest-island", islands),
        ("Measured patches: ragged fields", "patches", &patches, ragged),
        ("The same: three random digits", "patches", &patches, three),
        ("The same: ten random digits", "patches", &patches, ten),
    ] {
        let input = bench.file("input", &format!("{SIDE} {SIDE}\n{}", map.text()));
        let job = Job::wazir(&["solve", problem, "--threads", "1"]).reading(&input);
        let [rival, ours] = bench.race(9, [&bench.baseline(rival).reading(&input), &job]);
        assert_eq!(ours.output, rival.output, "{name}");
        let count = ours.output.split(' ').next().unwrap();
        let (ratio, bytes) = (rival.ms / ours.ms, bench.memory(&job) / (SIDE * SIDE) as f64);
        println!(
            "| {name} | {count} | {:.1} | {:.1} | {ratio:.1}x | {bytes:.1} |",
            rival.ms, ours.ms
        );
    }
}
