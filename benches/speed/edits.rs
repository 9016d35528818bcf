//! Short searches, each after an edit, as the board grows.

use crate::maps::Random;
use crate::process::{Bench, Job, header};

const CASES: usize = 2000;

/// A knight goes four moves in a line, past a wall that is beside the line or on it.
fn job(bench: &Bench, side: usize, strategy: &str) -> (Job, String) {
    let problem = format!(
        "input = {{ cases = 'eof', read = 'start:cell goal:cell wall:cell' }}\nboard.size = {side}\n\
         query = {{ ask = 'path', piece = 'knight' }}\noutput.text = '{{{{ cost }}}}'"
    );
    let (mut random, mut input, mut output) = (Random(9), String::new(), String::new());
    for _ in 0..CASES {
        let [row, col] = [(); 2].map(|()| 20 + random.below(side - 40));
        let is_beside = random.below(10) > 0;
        let wall = [row + 2, col + 4 - usize::from(is_beside)];
        input += &format!("{row} {col} {} {} {} {}\n", row + 4, col + 8, wall[0], wall[1]);
        output += if is_beside { "4\n" } else { "6\n" };
    }
    let problem = bench.file(&format!("edits-{side}.toml"), &problem);
    let job = Job::wazir(&["solve", &problem, "--threads", "1", "--strategy", strategy]);
    (job.reading(&bench.file(&format!("edits-{side}.in"), &input)), output)
}

pub fn table(bench: &Bench) {
    header(&["2,000 short searches", "1,000 x 1,000, ms", "10,000 x 10,000, ms", "Times as long"]);
    for strategy in ["auto", "astar"] {
        let [small, large] = [1000, 10_000].map(|side| job(bench, side, strategy));
        let [less, more] = bench.race(7, [&small.0, &large.0]);
        assert!(less.output == small.1 && more.output == large.1, "wrong costs under {strategy}");
        println!("| `{strategy}` | {:.1} | {:.1} | {:.1} |", less.ms, more.ms, more.ms / less.ms);
    }
}
