//! Mutates good files, and asks only that the result is an answer or an error that can be shown.
//!
//! `WAZIR_FUZZ=SEED,ROUNDS` makes a longer run. A failure prints the text that caused it.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use wazir::{Piece, Registry};

use crate::Folder;

const SPLICES: &[&str] = &[
    "0",
    "1",
    "-1",
    "2",
    "9",
    "65",
    "0.5",
    "1e400",
    "9223372036854775807",
    "-9223372036854775808",
    "4294967296",
    "é",
    "\u{1f600}",
    "\0",
    "\u{1a}",
    "\r",
    "\n",
    "\n\n",
    " ",
    "\t",
    "\"",
    "'",
    "[",
    "]",
    "[]",
    "{",
    "}",
    "{{",
    "}}",
    "{%",
    "|",
    ",",
    ";",
    "/",
    "*",
    ":",
    "-",
    "=",
    "#",
    "S",
    "G",
    "n",
    "j",
    "p",
    "g",
    "h",
    "NN",
    "sqrt2",
    ":span",
    ":piece",
    ":square",
    ":fen",
    ":tokens",
    "\nwrap = [\"rows\", \"cols\"]\n",
    "\nlattice = \"hex\"\n",
    "\nlattice = \"cubic\"\n",
    "\norigin = 0\n",
    "\nfill = \"pit\"\n",
    "\nnear = 2\n",
    "\nclosest = true\n",
    "\nties = \"first\"\n",
    "\navoid = \"attacks\"\n",
    "\nlimit = 3\n",
];

struct Mutator {
    state: u64,
    rounds: usize,
}

impl Mutator {
    fn new() -> Self {
        let setting = std::env::var("WAZIR_FUZZ").unwrap_or_else(|_| "1,1500".into());
        let (seed, rounds) = setting.split_once(',').unwrap();
        Self { state: seed.parse().unwrap(), rounds: rounds.parse().unwrap() }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.state = self
            .state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.state >> 33) as usize % bound
    }

    fn mutate(&mut self, text: &str) -> String {
        let mut text = text.to_owned();
        for _ in 0..=self.below(3) {
            let start = text.floor_char_boundary(self.below(text.len() + 1));
            let end = text.floor_char_boundary(start + [0, 1, 1, 4][self.below(4)]);
            let line =
                text.lines().nth(self.below(30)).map_or(String::new(), |line| format!("{line}\n"));
            let splice =
                if self.below(8) == 0 { &line } else { SPLICES[self.below(SPLICES.len())] };
            // A whole line goes between two others, where it may still parse.
            let at = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
            text.replace_range(
                if splice.len() > 2 && splice.ends_with('\n') { at..at } else { start..end },
                splice,
            );
        }
        text
    }

    /// Runs `check`, which says whether it got an answer, on mutations of the seeds.
    fn try_all(mut self, seeds: &[String], check: impl Fn(usize, &str) -> wazir::Result<()>) {
        let (mut answers, mut errors) = (0, 0);
        for round in 0..self.rounds {
            let text = self.mutate(&seeds[round % seeds.len()]);
            let shown = catch_unwind(AssertUnwindSafe(|| {
                check(round % seeds.len(), &text).map_err(|error| error.to_string())
            }));
            *(if shown.unwrap_or_else(|_| panic!("on {text:?}")).is_ok() {
                &mut answers
            } else {
                &mut errors
            }) += 1;
        }
        assert!(answers > 0 && errors > 0, "{answers} answers, {errors} errors");
    }
}

/// The contents of `file` in each entry of a folder of the repository, without comment lines.
fn read_all(folder: &str, file: &str) -> Vec<String> {
    let mut paths: Vec<_> = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    let texts = paths.iter().filter_map(|path| {
        fs::read_to_string(if file.is_empty() { path.clone() } else { path.join(file) }).ok()
    });
    texts
        .map(|text| {
            text.lines()
                .filter(|line| !line.starts_with("# "))
                .flat_map(|line| [line, "\n"])
                .collect()
        })
        .collect()
}

fn answer(registry: &Registry, config: &str) -> wazir::Result<()> {
    // A mutation can make a board endless, and a default limit takes seconds to reach.
    let config = if config.contains("limit") {
        config.into()
    } else {
        config.replace("\nask =", "\nlimit = 5000\nask =")
    };
    registry.parse(&config)?.run().map(|answers| {
        answers.iter().for_each(|answer| assert!(serde_json::to_string(answer).is_ok()))
    })
}

#[test]
fn betza_and_fen() {
    let registry = Registry::standard();
    let notations = ["fmWfcF", "mRcpR", "ffrrN2hlZ", "nNNgQ3", "jDvRsW10"].map(String::from);
    Mutator::new().try_all(&notations, |_, text| Piece::named(text).map(drop));
    let fens = ["rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1", "10/r1K7/10"]
        .map(String::from);
    Mutator::new().try_all(&fens, |_, text| {
        answer(
            &registry,
            &format!(
                "board.fen = {}\n[query]\nask = 'attacks'\nfields = ['count']",
                serde_json::json!(text)
            ),
        )
    });
}

#[test]
fn maps() {
    let (registry, folder) = (Registry::standard(), Folder::new());
    let maps = [
        "S.#\n.12\n..G\n",
        "S;;#\n\"12\";.;G\n;;\n",
        "type octile\nheight 2\nwidth 3\nmap\n.T.\nSG.\n",
    ]
    .map(String::from);
    Mutator::new().try_all(&maps, |index, text| {
        let name = ["a.txt", "a.csv", "a.map"][index];
        let path = serde_json::json!(folder.with(name, text).0.path().join(name));
        let legend = if index == 1 { "0-99" } else { "0-9" };
        answer(&registry, &format!("board = {{ file = {path}, legend.{legend}.cost = 'symbol' }}\n[query]\nask = 'distances'\npiece = 'king'"))
    });
}

#[test]
fn scenarios() {
    let folder = Folder::new();
    folder.with("a.map", "type octile\nheight 2\nwidth 3\nmap\n.T.\nSG.\n");
    let mutator = Mutator::new();
    Mutator { rounds: mutator.rounds / 10, ..mutator }.try_all(
        &["version 1\n0\ta.map\t3\t2\t0\t0\t2\t0\t4.0\n".into()],
        |_, text| {
            let ran = folder.with("a.scen", text).run("run a.scen");
            assert!(matches!(ran.status, Some(0 | 2)), "{}", ran.err);
            if ran.status == Some(0) { Ok(()) } else { Err(wazir::Error::new(ran.err)) }
        },
    );
}

#[test]
fn configs() {
    let registry = Registry::standard();
    let answers: String =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/answers.toml"))
            .unwrap();
    let configs = answers
        .split("'''")
        .skip(1)
        .step_by(2)
        .map(String::from)
        .chain(read_all("configs", ""))
        .collect::<Vec<_>>();
    Mutator::new().try_all(&configs, |_, text| answer(&registry, text));
}

#[test]
fn problems_and_their_input() {
    let (registry, folder) = (Registry::standard(), Folder::new());
    let (problems, inputs) =
        (read_all("problems", "problem.toml"), read_all("problems", "cases/1.in"));
    let solve = |problem: &str, input: &str| {
        let path = folder
            .with("a.toml", problem.replace("\nask =", "\nlimit = 5000\nask ="))
            .0
            .path()
            .join("a.toml");
        registry.solve(path.to_str().unwrap(), input.as_bytes(), std::io::sink()).map(drop)
    };
    Mutator::new().try_all(&problems, |index, text| solve(text, &inputs[index]));
    Mutator::new().try_all(&inputs, |index, text| solve(&problems[index], text));
}
