//! Judges' problems: against C programs written for one each, and at the limits of their statements.

use crate::inputs;
use crate::process::{Bench, Job, header};

fn solve(problem: &str, input: &str, strategy: &str) -> Job {
    Job::wazir(&["solve", problem, "--threads", "1", "--strategy", strategy]).reading(input)
}

pub fn table(bench: &Bench) {
    header(&["Problem", "C, ms", "wazir, ms", "Ratio"]);
    for (problem, size, input) in inputs::baselines() {
        let input = bench.file("input", &input);
        let [rival, ours] = bench
            .race(9, [&bench.baseline(problem).reading(&input), &solve(problem, &input, "auto")]);
        assert!(ours.output == rival.output, "wrong output for {problem}");
        println!(
            "| {problem}, {size} | {:.1} | {:.1} | {:.1}x |",
            rival.ms,
            ours.ms,
            rival.ms / ours.ms
        );
    }
    let case = concat!(env!("CARGO_MANIFEST_DIR"), "/problems/safe-king/cases/1");
    let [rival, ours] = bench.race(
        300,
        [&bench.baseline("nothing"), &solve("safe-king", &format!("{case}.in"), "auto")],
    );
    assert_eq!(ours.output, std::fs::read_to_string(format!("{case}.out")).unwrap());
    println!(
        "| safe-king, against a program that exits at once | {:.2} | {:.2} | {:.1} times as long |",
        rival.ms,
        ours.ms,
        ours.ms / rival.ms
    );
}

pub fn limits(bench: &Bench) {
    let unit =
        bench.baseline("avoid-eye-contact").reading(&bench.file("unit", &inputs::watchers()));
    header(&[
        "Problem at its limits",
        "Kind of case",
        "ms",
        "Times the C avoid-eye-contact",
        "MiB",
    ]);
    for inputs::Hard { problem, kind, input, answer } in inputs::hard() {
        let input = bench.file("input", &input);
        let job = solve(problem, &input, "auto");
        let [unit, ours] = bench.race(3, [&unit, &job]);
        let expected =
            answer.unwrap_or_else(|| bench.once(&solve(problem, &input, "dijkstra")).output);
        assert!(ours.output == expected, "wrong output for {problem}, {kind}");
        let mib = bench.memory(&job) / f64::from(1 << 20);
        println!("| {problem} | {kind} | {:.1} | {:.2} | {mib:.0} |", ours.ms, ours.ms / unit.ms);
    }
}
