//! Whole scenarios: the strategy that `auto` chooses, beside the best single one.

use std::fs;
use std::path::PathBuf;

use crate::process::{Bench, Job, header};
use crate::scenarios::{all, map_name, sample};

const STRATEGIES: [&str; 4] = ["jps", "jps-landmarks", "subgoal", "astar"];
/// So much of each job's time is spent on repeating it, in ms.
const PATIENCE: f64 = 1500.0;

pub fn table(bench: &Bench, folder: Option<PathBuf>) {
    header(&["Map", "`auto`, ms", "It chose", "Best strategy", "Its ms", "`auto` over that"]);
    // The figures that `auto` chooses by are fitted to every other map. The starred ones test the fit.
    for (index, scenario) in all(bench, folder).iter().enumerate() {
        row(bench, scenario, if index % 2 == 1 { " *" } else { "" });
    }
}

fn row(bench: &Bench, scenario: &str, star: &str) {
    let job = |file: &str, strategy: &str| {
        Job::wazir(&["run", file, "--threads", "1", "--strategy", strategy])
    };
    let (some, _) = sample(bench, scenario, |_| 50);
    let first = bench.once(&job(scenario, "auto"));
    let rounds = (PATIENCE / first.ms).clamp(5.0, 200.0) as usize;
    // One that takes longer over a fiftieth of the rows than `auto` over them all is no rival.
    let is_rival = |strategy: &&str| bench.once(&job(&some, strategy)).ms < 1.0 + first.ms * 1.5;
    let rivals: Vec<&str> = STRATEGIES.into_iter().filter(is_rival).collect();
    let is_close =
        |strategy: &&str| bench.race(2, [&job(scenario, strategy)])[0].ms < 2.0 * first.ms;
    let rivals: Vec<&str> = rivals.into_iter().filter(is_close).collect();
    let mut jobs = vec![job(scenario, "auto")];
    jobs.extend(rivals.iter().map(|strategy| job(scenario, strategy)));
    let times = bench.race_all(rounds, &jobs);
    times
        .iter()
        .for_each(|timed| assert!(timed.output == times[0].output, "they disagree on {scenario}"));
    check_lengths(scenario, &times[0].output);
    let (best, best_ms) = rivals
        .iter()
        .zip(&times[1..])
        .map(|(name, timed)| (name, timed.ms))
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .unwrap();
    let (ms, chosen) = (times[0].ms, first.errors.split_whitespace().nth(2).unwrap());
    let (name, ratio) = (map_name(scenario), ms / best_ms);
    println!("| {name}{star} | {ms:.1} | `{chosen}` | `{best}` | {best_ms:.1} | {ratio:.2} |");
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
