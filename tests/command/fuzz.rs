//! Mutates good files, and asks only that the result is an answer or an error that can be shown.
//!
//! `WAZIR_FUZZ=SEED,ROUNDS` makes a longer run. A failure prints the text that caused it.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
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

/// Where a change begins, how many bytes it takes out, and what it puts in: a splice, or a line of the text.
fn change() -> impl Strategy<Value = (Index, usize, Result<&'static str, usize>)> {
    let new = prop_oneof![7 => select(SPLICES).prop_map(Ok), 1 => (0..30usize).prop_map(Err)];
    (any::<Index>(), select(&[0, 1, 1, 4][..]), new)
}

/// Runs `check`, which says whether it got an answer, on a `share` of the usual count of mutations.
fn try_all(share: f64, seeds: &[String], check: impl Fn(usize, &str) -> wazir::Result<()>) {
    let setting = std::env::var("WAZIR_FUZZ").unwrap_or_else(|_| "1,1500".into());
    let (seed, rounds) = setting.split_once(',').unwrap();
    let (cases, rng_seed) =
        ((rounds.parse::<f64>().unwrap() * share) as u32, RngSeed::Fixed(seed.parse().unwrap()));
    let mutated = (0..seeds.len(), vec(change(), 1..=3)).prop_map(|(seed, changes)| {
        let mut text = seeds[seed].clone();
        for (at, len, new) in changes {
            let start = text.floor_char_boundary(at.index(text.len() + 1));
            let new = new.map_or_else(
                |line| text.lines().nth(line).unwrap_or("").to_owned() + "\n",
                String::from,
            );
            // A whole line goes between two others, where it may still parse.
            let line = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
            let is_line = new.len() > 2 && new.ends_with('\n');
            text.replace_range(
                if is_line { line..line } else { start..text.floor_char_boundary(start + len) },
                &new,
            );
        }
        (seed, text)
    });
    let outcomes = RefCell::new(BTreeSet::new());
    let mut runner =
        TestRunner::new(Config { cases, rng_seed, failure_persistence: None, ..Config::default() });
    let ran = runner.run(&mutated, |(seed, text)| {
        let is_answered = check(seed, &text).map_err(|error| error.to_string()).is_ok();
        outcomes.borrow_mut().insert(is_answered);
        Ok(())
    });
    ran.unwrap();
    assert_eq!(outcomes.borrow().len(), 2, "there must be both answers and errors");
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
    try_all(1.0, &notations, |_, text| Piece::named(text).map(drop));
    let fens = ["rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1", "10/r1K7/10"]
        .map(String::from);
    try_all(1.0, &fens, |_, text| {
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
fn formulas() {
    let registry = Registry::standard();
    let formulas = [
        "[c.value * 0.5 for c in border if c.row & 1 == 1] | sum < 2 ** length / 4",
        "(here + [1, -1]).symbol in '12' and range(9)[1:8:2] | select('odd') | list | length > 1",
        "{1: 'a'}[1] ~ 0x1f is string or (there - here) * 2 == right if cells('1') else [anywhere[-1]] | any",
    ];
    try_all(2.0, &formulas.map(String::from), |_, text| {
        let (text, board) = (serde_json::json!(text), "map = \"12\\n34\", legend.0-9 = 'floor'");
        let moved = format!("board = {{ {board} }}\npieces.p = {{ moves = 'K', when = {text} }}");
        answer(
            &registry,
            &format!("board = {{ {board}, place.wall = {text} }}\nquery.ask = 'safe'"),
        )
        .or(answer(&registry, &format!("{moved}\nquery = {{ ask = 'graph', piece = 'p' }}")))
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
    try_all(1.0, &maps, |index, text| {
        let name = ["a.txt", "a.csv", "a.map"][index];
        let path = serde_json::json!(folder.with(name, text).0.path().join(name));
        let legend = if index == 1 { "0-99" } else { "0-9" };
        answer(
            &registry,
            &format!(
                "board = {{ file = {path}, legend.{legend}.cost = 'symbol' }}\n[query]\nask = 'distances'\npiece = 'king'"
            ),
        )
    });
}

#[test]
fn scenarios() {
    let folder = Folder::new();
    folder.with("a.map", "type octile\nheight 2\nwidth 3\nmap\n.T.\nSG.\n");
    try_all(0.1, &["version 1\n0\ta.map\t3\t2\t0\t0\t2\t0\t4.0\n".into()], |_, text| {
        let ran = folder.with("a.scen", text).run("run a.scen");
        assert!(matches!(ran.status, Some(0 | 2)), "{}", ran.err);
        if ran.status == Some(0) { Ok(()) } else { Err(wazir::Error::new(ran.err)) }
    });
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
    try_all(1.0, &configs, |_, text| answer(&registry, text));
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
    try_all(1.0, &problems, |index, text| solve(text, &inputs[index]));
    try_all(1.0, &inputs, |index, text| solve(&problems[index], text));
}
