//! Every question about one piece, on many small boards and on one large, through the command, Rust and
//! Python, beside a few lines of C.

use std::path::Path;
use std::time::Instant;

use wazir::Registry;

use crate::maps::{Map, Random};
use crate::process::{Bench, Job, header};

const ROUNDS: usize = 3;

/// It prints the answer, and then how long that took on its best run.
const PYTHON: &str = "import sys, timeit, wazir
problem, text = sys.argv[1], sys.stdin.read()
print(wazir.solve(problem, text), end='')
print(1e3 * min(timeit.repeat(lambda: wazir.solve(problem, text), number=1, repeat=3)), file=sys.stderr)";

/// Random digits and walls, with both corners in the clear.
fn boards(cases: usize, side: usize) -> String {
    let mut random = Random(side as u64);
    let board = |_| {
        let mut map = Map::new(side, |_, _| b"123456789#"[random.below(10)]);
        [0, side - 3].into_iter().for_each(|corner| map.paint([corner; 2], [3, 3], b'5'));
        format!("{side} {side}\n{}", map.text())
    };
    format!("{cases}\n{}", (0..cases).map(board).collect::<String>())
}

fn through_rust(problem: &str, input: &str, expected: &str) -> f64 {
    let once = |_| {
        let (began, mut output) = (Instant::now(), Vec::new());
        Registry::standard().solve(problem, input.as_bytes(), &mut output).unwrap();
        assert!(output == expected.as_bytes(), "{problem}");
        began.elapsed().as_secs_f64() * 1e3
    };
    (0..ROUNDS).map(once).fold(f64::INFINITY, f64::min)
}

/// Python is left out unless `python3` can import wazir.
pub fn table(bench: &Bench) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/sweep");
    let mut problems = Vec::from_iter(folder.read_dir().unwrap().map(|it| it.unwrap().path()));
    problems.sort();
    let inputs = [boards(5000, 12), boards(1, 1000)];
    let (rival, has_python) = (bench.baseline("sweep"), Job::python("import wazir").succeeds());
    let columns = ["C, ms", "Command", "Rust", "Python"];
    header(
        &[
            &["Job"],
            &["5,000 of 12 x 12: C, ms"][..],
            &columns[1..],
            &["1000 x 1000: C, ms"],
            &columns[1..],
        ]
        .concat(),
    );
    for problem in &problems {
        let (name, problem) =
            (problem.file_stem().unwrap().to_str().unwrap(), problem.to_str().unwrap());
        print!("| {name} |");
        for input in &inputs {
            let file = bench.file("input", input);
            let ours = Job::wazir(&["solve", problem, "--threads", "1"]).reading(&file);
            let [rival, ours] =
                bench.race(ROUNDS, [&rival.clone().with(name).reading(&file), &ours]);
            assert!(ours.output == rival.output, "{name}");
            let python = has_python.then(|| {
                let done = bench.once(&Job::python(PYTHON).with(problem).reading(&file));
                assert!(done.output == rival.output, "{name}");
                done.errors.trim().parse().unwrap()
            });
            print!(" {:.1} |", rival.ms);
            for ms in [Some(ours.ms), Some(through_rust(problem, input, &rival.output)), python] {
                print!(" {} |", ms.map_or(String::new(), |ms| format!("{:.1}", ms / rival.ms)));
            }
        }
        println!();
    }
}
