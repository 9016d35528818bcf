//! Four kinds of puzzle, against a C program for each.

use std::fs;
use std::path::{Path, PathBuf};

use crate::maps::Random;
use crate::process::{Bench, Job, geometric_mean, header};

type Drawer = fn(&mut Random) -> String;

/// Each kind, with how many cases to draw and how.
const KINDS: [(&str, usize, Drawer); 4] = [
    ("fifteen", 60, tray),
    ("ricochet", 20, robots),
    ("rush-hour", 2000, cars),
    ("sokoban", 60, boxes),
];

fn rows(cells: &[u8], cols: usize) -> String {
    cells.chunks(cols).map(|row| format!("{}\n", String::from_utf8_lossy(row))).collect()
}

/// The finished tray, after a random walk of the gap.
fn tray(random: &mut Random) -> String {
    let (mut tiles, mut gap, mut before) = (Vec::from_iter(0..16), 0usize, 0);
    for _ in 0..70 {
        let is_next =
            |&cell: &usize| (cell / 4).abs_diff(gap / 4) + (cell % 4).abs_diff(gap % 4) == 1;
        let next = Vec::from_iter((0..16).filter(is_next).filter(|&cell| cell != before));
        (before, gap) = (gap, next[random.below(next.len())]);
        tiles.swap(before, gap);
    }
    tiles.chunks(4).map(|row| format!("{} {} {} {}\n", row[0], row[1], row[2], row[3])).collect()
}

/// Four robots, and corners of two fences each. The target is in one of those.
fn robots(random: &mut Random) -> String {
    let mut cells = Vec::new();
    while cells.len() < 24 {
        let cell = [2 + random.below(14), 2 + random.below(14)];
        if !cells.contains(&cell) && !cell.iter().all(|part| (8..=9).contains(part)) {
            cells.push(cell);
        }
    }
    let spelt = |[row, col]: [usize; 2]| format!("{row} {col} ");
    let mut fences = |axis: usize| {
        let beside = cells[4..].iter().map(|&(mut cell)| {
            cell[axis] += random.below(2);
            spelt(cell)
        });
        format!("20 {}\n", String::from_iter(beside))
    };
    let (above, left) = (fences(0), fences(1));
    format!("{}\n{above}{left}", String::from_iter(cells[..5].iter().copied().map(spelt)))
}

/// Most of these are solved in a few moves or not at all, so they time the setting up of a case.
fn cars(random: &mut Random) -> String {
    let (mut cells, mut symbol) = ([b'o'; 36], b'B');
    cells[12 + random.below(3)..][..2].fill(b'A');
    for _ in 0..40 {
        let (length, lane) = (2 + usize::from(random.below(4) == 0), random.below(6));
        let (first, is_upright) = (random.below(7 - length), lane == 2 || random.below(2) == 0);
        let own = (first..first + length)
            .map(|at| if is_upright { 6 * at + lane } else { 6 * lane + at });
        if symbol < b'M' && own.clone().all(|cell| cells[cell] == b'o') {
            own.for_each(|cell| cells[cell] = symbol);
            symbol += 1;
        }
    }
    rows(&cells, 6)
}

/// A cluttered room, in which the keeper has pulled five boxes off their goals at random.
fn boxes(random: &mut Random) -> String {
    const SIDE: usize = 10;
    let is_inside =
        |cell: usize| [cell / SIDE, cell % SIDE].iter().all(|it| (1..SIDE - 1).contains(it));
    let open =
        Vec::from_iter((0..SIDE * SIDE).filter(|&cell| is_inside(cell) && random.below(100) >= 18));
    let mut goals = Vec::new();
    while goals.len() < 6 {
        let cell = open[random.below(open.len())];
        goals.extend((!goals.contains(&cell)).then_some(cell));
    }
    let (mut keeper, mut boxes) = (goals.remove(0), goals.clone());
    for _ in 0..3000 {
        let next = [keeper - 1, keeper + 1, keeper - SIDE, keeper + SIDE][random.below(4)];
        if open.contains(&next) && !boxes.contains(&next) {
            boxes.iter_mut().filter(|it| **it == 2 * keeper - next).for_each(|it| *it = keeper);
            keeper = next;
        }
    }
    let symbol = |cell| {
        let pair = if boxes.contains(&cell) {
            b"$*"
        } else if cell == keeper {
            b"@+"
        } else {
            b"-."
        };
        if open.contains(&cell) { pair[usize::from(goals.contains(&cell))] } else { b'#' }
    };
    format!("{SIDE} {SIDE}\n{}", rows(&Vec::from_iter((0..SIDE * SIDE).map(symbol)), SIDE))
}

/// The smallest input `KIND/NAME.in` in `folder`, by its name and its path.
fn given_input(folder: &Path, kind: &str) -> Option<(String, String)> {
    let paths = fs::read_dir(folder.join(kind)).ok()?.map(|entry| entry.unwrap().path());
    let inputs = paths.filter(|path| path.extension().is_some_and(|it| it == "in"));
    let path = inputs.min_by_key(|path| fs::metadata(path).unwrap().len())?;
    Some((path.file_stem()?.display().to_string(), path.display().to_string()))
}

/// It takes each kind's input from the `folder` if that has one, and otherwise draws it.
pub fn table(bench: &Bench, folder: Option<PathBuf>) {
    let mut ratios = Vec::new();
    header(&["Puzzle", "Input", "C, ms", "wazir, ms", "Ratio"]);
    for (kind, count, draw) in KINDS {
        let (name, input) =
            folder.as_ref().and_then(|it| given_input(it, kind)).unwrap_or_else(|| {
                let mut random = Random(1);
                let cases = String::from_iter((0..count).map(|_| draw(&mut random)));
                (format!("{count} random"), bench.file("input", &cases))
            });
        let problem = format!("{}/benches/baselines/{kind}.toml", env!("CARGO_MANIFEST_DIR"));
        let job = Job::wazir(&["solve", &problem, "--threads", "1"]).reading(&input);
        let [rival, ours] = bench.race(3, [&bench.baseline(kind).reading(&input), &job]);
        assert_eq!(ours.output, rival.output, "{kind}");
        ratios.push(rival.ms / ours.ms);
        println!(
            "| {kind} | {name} | {:.0} | {:.0} | {:.1}x |",
            rival.ms,
            ours.ms,
            rival.ms / ours.ms
        );
    }
    println!("| Geometric mean | | | | {:.1}x |", geometric_mean(&ratios));
}
