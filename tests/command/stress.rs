//! `wazir stress`, on programs that are right, wrong and ill-behaved.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::{Folder, Ran};

const WAZIR: &str = env!("CARGO_BIN_EXE_wazir");

static CONTESTANT: LazyLock<PathBuf> = LazyLock::new(|| build("tests/command/contestant.rs"));

fn build(source: &str) -> PathBuf {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(source);
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(source.file_stem().unwrap());
    let mut rustc = Command::new("rustc");
    Ran::of(rustc.args(["--edition=2024", "-Copt-level=1", "-o"]).args([&program, &source]))
        .answered();
    program
}

fn stress(folder: &Folder, args: &str, program: impl AsRef<Path>, its_args: &str) -> Ran {
    let mut command = folder.command(&format!("stress {args} --"));
    Ran::of(command.arg(program.as_ref()).args(its_args.split_whitespace()))
}

#[track_caller]
fn verdict(ran: Ran, words: &[&str]) {
    words
        .iter()
        .for_each(|word| assert!(ran.out.contains(word), "no {word:?} in {}{}", ran.out, ran.err));
    ran.ends(1, &[]);
}

#[test]
fn classic_mistakes_are_caught_and_shrunk() {
    let folder = Folder::new();
    for (problem, most_bytes) in [
        ("bishop-moves", 70),
        ("break-k-walls", 50),
        ("alternating-moves", 30),
        ("teleporters", 24),
        ("huge-board-knights", 13),
    ] {
        // Shrinking hundreds of knights on a huge board could pass its limit of time on a slow machine.
        let few = if problem.contains("knights") { " --set m=4" } else { "" };
        let args = format!("{problem} --runs 2000 --save bug.in{few}");
        let ran = stress(&folder, &args, &*CONTESTANT, problem);
        let input = fs::read_to_string(folder.0.path().join("bug.in")).expect(problem);
        assert!(input.len() <= most_bytes, "{problem}: {input}");
        verdict(
            ran,
            &["wrong answer on run", &format!("input:\n{input}"), "expected:", "output:", "board:"],
        );
        folder.run(&format!("validate {problem} bug.in")).answered();
        let file = fs::File::open(folder.0.path().join("bug.in")).unwrap();
        folder.with(
            "bug.out",
            Ran::of(Command::new(&*CONTESTANT).arg(problem).stdin(file)).answered(),
        );
        folder.run(&format!("judge {problem} bug.in bug.out")).ends(1, &[]);
    }
}

#[test]
fn a_fault_that_uniform_inputs_miss_is_caught_from_the_statements_own_bounds() {
    let manual = include_str!("../../docs/judging.md");
    let problem = manual.split("file=lefts.toml").nth(1).unwrap().split("```").next().unwrap();
    let (folder, program) = (Folder::new(), build("examples/first_visit.rs"));
    for seed in 2..5 {
        let args = format!("lefts.toml --runs 2000 --seed {seed} --save bug.in");
        verdict(stress(folder.with("lefts.toml", problem), &args, &program, ""), &["wrong answer"]);
        let input = fs::read_to_string(folder.0.path().join("bug.in")).unwrap();
        assert!(input.matches(['.', '*']).count() <= 60, "{input}");
    }
}

#[test]
fn a_right_program_passes_with_any_cheapest_route() {
    let folder = Folder::new();
    let reversed = crate::judge::LABYRINTH
        .replace("\"W\"", "\"bWlWrWfW\"")
        .replace("ask =", "ties = \"first\"\nask =");
    folder.with("p.toml", crate::judge::LABYRINTH).with("other.toml", reversed);
    assert_eq!(
        stress(&folder, "p.toml --runs 60", WAZIR, "solve other.toml").answered(),
        "passed 60 runs\n"
    );
    let sample =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/problems/dungeon/problem.toml"));
    folder
        .with("flat.toml", sample.unwrap().replace("{{ cost }}", "{{ cost if case < 2 else 0 }}"));
    // A fault that needs an earlier case keeps one.
    verdict(
        stress(&folder, "dungeon", WAZIR, "solve flat.toml"),
        &["case 2, line 2", "1 1 2\n", "0 0 0\n"],
    );
}

#[test]
fn inputs_may_come_from_a_generator_of_ones_own() {
    let folder = Folder::new();
    let with_generator = |generator: &str| {
        let mut command = folder.command("stress teleporters --save bug.in --gen");
        command.arg(format!("'{WAZIR}' gen {generator} --seed {{seed}}")).arg("--");
        Ran::of(command.arg(&*CONTESTANT).arg("teleporters"))
    };
    verdict(with_generator("teleporters --size medium"), &["wrong answer"]);
    assert!(fs::read(folder.0.path().join("bug.in")).unwrap().len() < 30);
    with_generator("push-one-box").ends(2, &["--gen with seed 1", "line"]);
    with_generator("nothing").ends(2, &["--gen with seed 1", "status 2"]);
}

#[test]
fn a_fen_smaller_than_its_board_and_the_greatest_count_are_shrunk() {
    let folder = Folder::new();
    let problem = |input: &str, size: &str| {
        format!(
            "[input]\n{input}\n[board]\nsize = {size}\nfill = 'floor'\n[query]\nask = 'attacks'\n\
             [output]\ntext = '{{{{ n }}}}'"
        )
    };
    let saved = || fs::read_to_string(folder.0.path().join("bug.in")).unwrap();
    let fen = "read = 'n; map:fen'\nbounds.n = [1, 9]\nsymbols = { '.' = 'any', K = 1 }";
    folder.with("p.toml", problem(fen, "'n'")).with("small.toml", problem(fen, "2"));
    let mut command = folder.command("stress p.toml --save bug.in --gen");
    command.arg(format!("'{WAZIR}' gen small.toml --set n=9 --seed {{seed}}"));
    verdict(Ran::of(command.args(["--", WAZIR, "--version"])), &["wrong answer on run 1"]);
    assert_eq!(saved(), "1\nK\n");

    let most = i64::MAX;
    let word = format!("read = 'n; s:word'\nbounds = {{ n = [1, {most}], s = [1, 'n'] }}");
    folder.with("p.toml", problem(&word, "2"));
    let ran = stress(&folder, &format!("p.toml --save bug.in --set n={most}"), WAZIR, "--version");
    verdict(ran, &["wrong answer on run 1"]);
    assert_eq!(saved(), "1\na\n");
}

#[test]
fn bad_behaviour_gets_its_own_verdict() {
    let folder = Folder::new();
    stress(&folder, "teleporters", "./absent", "").ends(2, &["cannot run `./absent`"]);
    stress(&folder, "teleporters", "echo 1; touch made", "").ends(2, &["no shell"]);
    let crash = stress(&folder, "teleporters", &*CONTESTANT, "crash");
    verdict(crash, &["crash on run 1: it exited with status 101", "\\u{1b}[31mno such program"]);
    verdict(stress(&folder, "teleporters", &*CONTESTANT, "flood"), &["too much output on run 1"]);
    // More than a pipe holds.
    let deaf = stress(&folder, "teleporters --set h=400,w=400", WAZIR, "--version");
    verdict(deaf, &["wrong answer on run 1", "read none of its input"]);
    folder.with("p.toml", crate::judge::LABYRINTH);
    stress(&folder, "p.toml --save p.toml", WAZIR, "--version").ends(2, &["this run reads it"]);
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_is_left_behind() {
    let folder = Folder::new();
    let pids = || fs::read_to_string(folder.0.path().join("pids")).unwrap_or_default();
    let assert_gone = || {
        assert!(pids().lines().count() >= 2);
        pids()
            .lines()
            .for_each(|pid| assert!(!Path::new("/proc").join(pid).exists(), "{pid} lives"));
        fs::remove_file(folder.0.path().join("pids")).unwrap();
    };
    verdict(
        stress(&folder, "teleporters --timeout 1", &*CONTESTANT, "loop"),
        &["timeout on run 1"],
    );
    assert_gone();
    verdict(stress(&folder, "teleporters", &*CONTESTANT, "abandon"), &["wrong answer on run 1"]);
    assert_gone();

    let mut command = folder.command("stress teleporters --timeout 1000 --");
    let mut wazir = command.arg(&*CONTESTANT).arg("loop").spawn().unwrap();
    while pids().lines().count() < 3 {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", wazir.id())]).status().unwrap();
    assert_eq!(std::os::unix::process::ExitStatusExt::signal(&wazir.wait().unwrap()), Some(2));
    assert_gone();
}
