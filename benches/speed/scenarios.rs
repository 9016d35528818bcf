//! Whole scenarios, preparation included, against the `pathfinding` crate's A*.

use std::fs;
use std::path::PathBuf;

use crate::maps::{Map, Random};
use crate::process::{Bench, Job, geometric_mean, header};

/// The rival takes minutes on a whole scenario, so it runs this many rows, evenly spread.
const SAMPLE: usize = 100;

/// The scenarios of `folder`, or else generated ones.
pub fn all(bench: &Bench, folder: Option<PathBuf>) -> Vec<String> {
    folder.map_or_else(
        || generated(bench),
        |folder| {
            let files = fs::read_dir(folder)
                .unwrap()
                .map(|entry| entry.unwrap().path().display().to_string());
            let mut scenarios: Vec<String> =
                files.filter(|file| file.ends_with(".map.scen") && has_one_ground(file)).collect();
            scenarios.sort();
            scenarios
        },
    )
}

pub fn map_name(scenario: &str) -> &str {
    scenario.rsplit('/').next().unwrap().trim_end_matches(".map.scen")
}

pub fn table(bench: &Bench, folder: Option<PathBuf>) {
    let scenarios = all(bench, folder);
    header(&[
        "Map",
        "Rows",
        "`pathfinding` A*, µs a row",
        "`auto`, ms in all",
        "`auto`",
        "`astar`",
    ]);
    let ratios: Vec<[f64; 2]> = scenarios.iter().map(|scenario| row(bench, scenario)).collect();
    let mean =
        |column: usize| geometric_mean(&Vec::from_iter(ratios.iter().map(|row| row[column])));
    println!("| Geometric mean | | | | {:.0}x | {:.1}x |", mean(0), mean(1));
    let size = |scenario: &&String| fs::metadata(scenario.trim_end_matches(".scen")).unwrap().len();
    threads(bench, scenarios.iter().max_by_key(size).unwrap());
}

/// The rival walks only on `.`, so on a map with swamp it would answer another question.
fn has_one_ground(scenario: &str) -> bool {
    !fs::read_to_string(scenario.trim_end_matches(".scen")).unwrap().contains(['S', 'G'])
}

fn generated(bench: &Bench) -> Vec<String> {
    let maps = [
        ("rooms-300-10", Map::rooms(300, 10)),
        ("rooms-700-35", Map::rooms(700, 35)),
        ("maze-400-2", Map::maze(400, 2)),
        ("maze-800-12", Map::maze(800, 12)),
        ("clutter-350-10", Map::clutter(350, 10)),
        ("clutter-600-30", Map::clutter(600, 30)),
        ("field-900", Map::field(900)),
    ];
    maps.map(|(name, map)| generate(bench, name, &map)).into()
}

/// Writes a map and a scenario of random rows on it, and gives the scenario's path.
pub fn generate(bench: &Bench, name: &str, map: &Map) -> String {
    let (side, cells, mut random) = (map.side, map.mainland(), Random(5));
    bench.file(
        &format!("{name}.map"),
        &format!("type octile\nheight {side}\nwidth {side}\nmap\n{}", map.text().replace('#', "@")),
    );
    let rows = (0..3 * side).map(|_| {
        let [from, to] = [(); 2].map(|()| cells[random.below(cells.len())]);
        format!(
            "0 {name}.map {side} {side} {} {} {} {} 0\n",
            from % side,
            from / side,
            to % side,
            to / side
        )
    });
    bench.file(&format!("{name}.map.scen"), &format!("version 1\n{}", rows.collect::<String>()))
}

/// Writes every `step`th row, with the map's full path, and says how many rows there are in all.
pub fn sample(bench: &Bench, scenario: &str, step: impl Fn(usize) -> usize) -> (String, usize) {
    let (text, map) = (
        fs::read_to_string(scenario).unwrap(),
        fs::canonicalize(scenario.trim_end_matches(".scen")).unwrap(),
    );
    let rows: Vec<&str> = text.lines().skip(1).filter(|line| !line.trim().is_empty()).collect();
    let step = step(rows.len());
    let kept = rows.iter().skip(step / 2).step_by(step).map(|row| {
        format!(
            "0 {} {}\n",
            map.display(),
            row.split_whitespace().skip(2).collect::<Vec<_>>().join(" ")
        )
    });
    (bench.file("sample.scen", &format!("version 1\n{}", kept.collect::<String>())), rows.len())
}

/// The rival prints 0 for no path, and walks out of a wall that a row starts on.
pub fn check_costs<'a>(ours: impl Iterator<Item = &'a str> + Clone, rival: &str) {
    assert_eq!(ours.clone().count(), rival.lines().count());
    for (found, expected) in ours.zip(rival.lines()).filter(|&(found, _)| found != "blocked") {
        let [found, expected]: [f64; 2] = [found, expected].map(|line| line.parse().unwrap_or(0.0));
        assert!((found - expected).abs() < 1e-4, "a cost is {found}, not {expected}");
    }
}

fn row(bench: &Bench, scenario: &str) -> [f64; 2] {
    let (some, rows) = sample(bench, scenario, |rows| rows.div_ceil(SAMPLE));
    let (map, step) = (scenario.trim_end_matches(".scen"), rows.div_ceil(SAMPLE));
    let wazir =
        |file: &str, strategy| Job::wazir(&["run", file, "--threads", "1", "--strategy", strategy]);
    let [rival, auto] =
        bench.race(3, [&Job::role("astar", &[map, &some]), &wazir(scenario, "auto")]);
    // This one takes long enough for the noise to even out.
    let astar = bench.once(&wazir(scenario, "astar"));
    assert!(auto.output == astar.output, "the strategies disagree on {scenario}");
    check_costs(auto.output.lines().skip(step / 2).step_by(step), &rival.output);
    let each = rival.ms / rival.output.lines().count() as f64;
    let ratios = [auto.ms, astar.ms].map(|ms| each * rows as f64 / ms);
    let name = map_name(scenario);
    println!(
        "| {name} | {rows} | {:.0} | {:.1} | {:.0}x | {:.1}x |",
        each * 1e3,
        auto.ms,
        ratios[0],
        ratios[1]
    );
    ratios
}

fn threads(bench: &Bench, scenario: &str) {
    let (some, _) = sample(bench, scenario, |rows| rows.div_ceil(5 * SAMPLE));
    let astar = |threads| Job::wazir(&["run", &some, "--strategy", "astar", "--threads", threads]);
    let [one, two] = bench.race(3, [&astar("1"), &astar("2")]);
    assert_eq!(one.output, two.output);
    println!(
        "\n`astar` on {}: two threads are {:.2}x as fast as one.",
        scenario.rsplit('/').next().unwrap(),
        one.ms / two.ms
    );
}
