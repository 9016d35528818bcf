//! Ordinary files and configs that are easy to misread. Each gets the right answer, or an error that
//! names the cause. They are in tests/data/ordinary.

use std::path::Path;
use std::process::Command;

use crate::Ran;

#[test]
fn each_gets_its_right_answer_or_an_error_that_names_the_cause() {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/ordinary");
    let lines = include_str!("../data/ordinary/expected.txt").lines();
    let mut failures = Vec::new();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let [folder, args, status, words @ ..] = &line.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("too few parts in {line}");
        };
        let mut args = args.replace("MAP", "--piece wazir --from 1,1 --to 1,3");
        if args.starts_with("run") && !args.contains("--format") {
            args += " --format json";
        }
        let mut command = Command::new(env!("CARGO_BIN_EXE_wazir"));
        let ran = Ran::of(command.args(args.split(' ')).current_dir(examples.join(folder)));
        let shown = if *status == "2" { &ran.err } else { &ran.out };
        if ran.status != status.parse().ok() || !words.iter().all(|word| shown.contains(word)) {
            failures.push(format!("{line}\n{:?} {}{}", ran.status, ran.out, ran.err));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
