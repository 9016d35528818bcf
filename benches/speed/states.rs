//! Problems with conditions and state, against C programs written for one each.

use crate::maps::{Map, Random};
use crate::process::{Bench, Job, geometric_mean, header};

/// A tenth walls, with both corners in the clear.
fn alternating_moves() -> String {
    let mut map = Map::clutter(1000, 10);
    [0, 994].into_iter().for_each(|corner| map.paint([corner; 2], [6, 6], b'.'));
    map.set(0, 0, b'S');
    map.set(999, 999, b'G');
    format!("1000 1000\n{}", map.text())
}

/// Doses grow with the distance from the start, so cells are reached again and again. The goal is
/// walled in, so that every cell must be tried.
fn energy_refills(random: &mut Random) -> String {
    let mut map = Map::maze(200, 1);
    (0..2000).for_each(|_| map.set(random.below(200), random.below(200), b'.'));
    map.paint([0, 0], [3, 3], b'.');
    map.paint([197, 197], [3, 3], b'#');
    let mut open = map.mainland();
    open.sort_unstable();
    map.set(0, 0, b'S');
    map.set(198, 198, b'T');
    let cells = (0..300).map(|dose| open[dose * open.len() / 300]).map(|at| (at / 200, at % 200));
    let doses = cells.map(|(row, col)| {
        format!("{} {} {}\n", row + 1, col + 1, 150 + 90 * (row + col) + random.below(2000))
    });
    format!("200 200\n{}300\n{}", map.text(), doses.collect::<String>())
}

fn two_movers() -> String {
    let mut map = Map::clutter(60, 8);
    [0, 57].into_iter().for_each(|corner| map.paint([corner; 2], [3, 3], b'.'));
    [0, 59].into_iter().for_each(|corner| map.set(corner, corner, b'P'));
    format!("60\n{}", map.text())
}

/// The corners open early, so that no one cell decides the answer.
fn wait_for_opening(random: &mut Random) -> String {
    let mut text = String::from("750 750");
    for (row, col) in (0..750 * 750).map(|at| (at / 750, at % 750)) {
        let is_corner = row.max(col) < 12 || row.min(col) >= 738;
        let opens = random.below(1_000_000_000) / if is_corner { 4 } else { 1 };
        text += &format!("{}{opens}", if col == 0 { '\n' } else { ' ' });
    }
    text + "\n"
}

/// A map of these `symbols`, with a start and a goal in its clear corners.
fn cornered(random: &mut Random, side: usize, symbols: &str) -> String {
    let mut map = Map::new(side, |_, _| symbols.as_bytes()[random.below(symbols.len())]);
    [0, side - 6].into_iter().for_each(|corner| map.paint([corner; 2], [6, 6], b'.'));
    map.set(0, 0, b'S');
    map.set(side - 1, side - 1, b'G');
    format!("{side} {side}\n{}", map.text())
}

fn heights(random: &mut Random, side: usize) -> String {
    let height = |at: usize| {
        format!("{}{}", if at.is_multiple_of(side) { '\n' } else { ' ' }, random.below(1000))
    };
    format!("{side} {side}{}\n", (0..side * side).map(height).collect::<String>())
}

pub fn table(bench: &Bench) {
    let random = &mut Random(11);
    let digits = Map::new(141, |_, _| b"11112345678999"[random.below(14)]);
    let inputs = [
        ("alternating-moves", "1000 x 1000", alternating_moves()),
        ("energy-refills", "200 x 200", energy_refills(random)),
        ("run-length-limits", "141 x 141", format!("141 141 4 10\n{}", digits.text())),
        ("two-movers", "60 x 60", two_movers()),
        ("wait-for-opening", "750 x 750", wait_for_opening(random)),
        ("toggled-doors", "700 x 700", cornered(random, 700, "......#?ox")),
        ("coloured-gates", "700 x 700", cornered(random, 700, "......##abcABCABC")),
        ("one-lift", "600 x 600", heights(random, 600)),
        (
            "toll-passes",
            "200 x 200",
            cornered(random, 200, &format!("abcdef{}", "......#ABCDEF".repeat(200))),
        ),
    ];
    header(&["Problem with state", "C, ms", "wazir, ms", "Ratio", "MiB"]);
    let ratios = inputs.map(|(problem, size, input)| {
        let input = bench.file("input", &input);
        // Those that are not bundled lie beside their C programs.
        let file = format!("{}/benches/baselines/{problem}.toml", env!("CARGO_MANIFEST_DIR"));
        let named = if std::path::Path::new(&file).exists() { &file } else { problem };
        let job = Job::wazir(&["solve", named, "--threads", "1"]).reading(&input);
        let [rival, ours] = bench.race(9, [&bench.baseline(problem).reading(&input), &job]);
        assert_eq!(ours.output, rival.output, "{problem}");
        let (ratio, mib) = (rival.ms / ours.ms, bench.memory(&job) / f64::from(1 << 20));
        println!(
            "| {problem}, {size} | {:.1} | {:.1} | {ratio:.2}x | {mib:.0} |",
            rival.ms, ours.ms
        );
        ratio
    });
    println!("| Geometric mean | | | {:.2}x | |", geometric_mean(&ratios));
}
