//! Whole scenarios: `auto` beside the first release, and beside the best single strategy.

use std::fs;
use std::path::PathBuf;

use crate::process::{Bench, Job, geometric_mean, header};
use crate::scenarios::{all, map_name, sample};

const FIRST_RELEASE: &str = "197745d";
const STRATEGIES: [&str; 4] = ["jps", "jps-landmarks", "subgoal", "astar"];
/// So much of each job's time is spent on repeating it, in ms.
const PATIENCE: f64 = 1500.0;

pub fn table(bench: &Bench, folder: Option<PathBuf>) {
    let release = Job::of_commit(FIRST_RELEASE);
    header(&[
        "Map",
        "0.1.0, ms",
        "`auto`, ms",
        "Faster by",
        "It chose",
        "Best strategy",
        "`auto` over that",
    ]);
    // The figures that `auto` chooses by are fitted to every other map, from the first.
    let mut halves = [Vec::new(), Vec::new()];
    for (index, scenario) in all(bench, folder).iter().enumerate() {
        let (name, is_held_out) = (map_name(scenario), index % 2 == 1);
        let ratio = row(bench, &release, scenario, if is_held_out { " *" } else { "" });
        let is_synthetic =
            ["maze", "room", "random", "clutter"].iter().any(|kind| name.contains(kind));
        halves[usize::from(is_held_out)].extend((!is_synthetic).then_some(ratio));
    }
    if halves[1].is_empty() {
        return;
    }
    let [all, held_out] = [&halves.concat(), &halves[1]].map(|ratios| geometric_mean(ratios));
    println!(
        "\nGame and city maps: {all:.2}x, geometric mean; those held out (*): {held_out:.2}x."
    );
}

fn row(bench: &Bench, release: &Job, scenario: &str, star: &str) -> f64 {
    let job = |program: &Job, file: &str, strategy: &str| {
        let args = ["run", file, "--threads", "1", "--strategy", strategy];
        args.into_iter().fold(program.clone(), Job::with)
    };
    let (ours, (some, _)) = (Job::wazir(&[]), sample(bench, scenario, |_| 50));
    let first = bench.once(&job(&ours, scenario, "auto"));
    let rounds = (PATIENCE / first.ms).clamp(5.0, 200.0) as usize;
    // One that takes longer over a fiftieth of the rows than `auto` over them all is no rival.
    let is_rival =
        |strategy: &&str| bench.once(&job(&ours, &some, strategy)).ms < 1.0 + first.ms * 1.5;
    let rivals: Vec<&str> = STRATEGIES.into_iter().filter(is_rival).collect();
    let is_close =
        |strategy: &&str| bench.race(2, [&job(&ours, scenario, strategy)])[0].ms < 2.0 * first.ms;
    let rivals: Vec<&str> = rivals.into_iter().filter(is_close).collect();
    let mut jobs = vec![job(release, scenario, "auto"), job(&ours, scenario, "auto")];
    jobs.extend(rivals.iter().map(|strategy| job(&ours, scenario, strategy)));
    let times = bench.race_all(rounds, &jobs);
    times
        .iter()
        .for_each(|timed| assert!(timed.output == times[0].output, "they disagree on {scenario}"));
    check_lengths(scenario, &times[1].output);
    let (best, best_ms) = rivals
        .iter()
        .zip(&times[2..])
        .map(|(name, timed)| (name, timed.ms))
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .unwrap();
    let ([before, now], chosen) =
        ([times[0].ms, times[1].ms], first.errors.split_whitespace().nth(2).unwrap());
    println!(
        "| {}{star} | {before:.1} | {now:.1} | {:.2}x | `{chosen}` | `{best}` | {:.2} |",
        map_name(scenario),
        before / now,
        now / best_ms
    );
    before / now
}

/// A length of 0 is published for no path, and stands in a generated scenario.
fn check_lengths(scenario: &str, output: &str) {
    let text = fs::read_to_string(scenario).unwrap();
    let lengths =
        text.lines().skip(1).filter_map(|row| row.split_whitespace().last()?.parse::<f64>().ok());
    assert_eq!(lengths.clone().count(), output.lines().count());
    for (length, found) in lengths.zip(output.lines()).filter(|&(length, _)| length > 0.0) {
        assert!(
            (found.parse::<f64>().unwrap() - length).abs() <= 0.0051 + 1e-6 * length,
            "{found} is not {length}"
        );
    }
}
