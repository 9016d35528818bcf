//! Placements and tours: three problems against a C program for each, and large questions with known answers.

use crate::maps::Random;
use crate::process::{Bench, Job, geometric_mean, header};

/// A board with three holes in every ten cells.
fn holes(side: usize) -> String {
    let mut random = Random(1);
    let cells = (0..side * side).filter(|_| random.below(10) < 3);
    let holes =
        Vec::from_iter(cells.map(|cell| format!("{} {}\n", cell / side + 1, cell % side + 1)));
    format!("{side} {}\n{}", holes.len(), holes.concat())
}

fn against_c(bench: &Bench) {
    let mut ratios = Vec::new();
    header(&["Problem", "Input", "C, ms", "wazir, ms", "Ratio"]);
    for (problem, about, input) in [
        ("n-queens", "14 queens", "14\n".into()),
        ("knights-among-holes", "200 x 200", holes(200)),
        ("patterned-walks", "Every step free", "?".repeat(48) + "\n"),
        ("knights-among-holes", "500 x 500", holes(500)),
        ("patterned-walks", "The last step fixed", "?".repeat(47) + "L\n"),
    ] {
        let input = bench.file("input", &input);
        let job = Job::wazir(&["solve", problem, "--threads", "1"]).reading(&input);
        let [rival, ours] = bench.race(9, [&bench.baseline(problem).reading(&input), &job]);
        assert_eq!(ours.output, rival.output, "{problem}");
        ratios.push(rival.ms / ours.ms);
        println!(
            "| {problem} | {about} | {:.1} | {:.1} | {:.1}x |",
            rival.ms,
            ours.ms,
            rival.ms / ours.ms
        );
    }
    println!("| Geometric mean of the first three | | | | {:.1}x |", geometric_mean(&ratios[..3]));
}

/// Each question, its board's size, its query, and what its answer must have.
const LARGE: [(&str, &str, &str, &str); 5] = [
    (
        "The Hamiltonian paths of 10 x 10, from corner to adjacent corner",
        "10",
        "ask = 'tours', piece = 'W', from = [1, 1], to = [10, 1], fields = ['ways']",
        "\"1013346943033\"",
    ),
    (
        "The closed knight's tours of 6 x 6",
        "6",
        "ask = 'tours', piece = 'N', closed = true, fields = ['ways']",
        "\"19724\"",
    ),
    (
        "One knight's tour of 200 x 200",
        "200",
        "ask = 'tours', piece = 'N', fields = ['steps']",
        ":39999}",
    ),
    (
        "1,000 queens in peace",
        "1000",
        "ask = 'placements', place.queen = 1000, fields = ['size']",
        ":1000}",
    ),
    (
        "The ways to stand the most kings on 12 x 12",
        "12",
        "ask = 'placements', place.king = 'most', fields = ['ways']",
        "\"5109144543\"",
    ),
];

pub fn tables(bench: &Bench) {
    against_c(bench);
    println!();
    header(&["Question", "ms"]);
    for (about, size, query, answer) in LARGE {
        let config =
            bench.file("large.toml", &format!("board.size = {size}\nquery = {{ {query} }}"));
        let [ours] =
            bench.race(3, [&Job::wazir(&["run", &config, "--format", "json", "--threads", "1"])]);
        assert!(ours.output.contains(answer), "{about}");
        println!("| {about} | {:.0} |", ours.ms);
    }
}
