//! The answers recorded in tests/data.

use serde_json::{Value, json};
use wazir::{ErrorKind, Registry};

use crate::support::{INEXACT, answer, assert_fields, expect, refusal, run, strategies};

fn lines(text: &str, count: usize) -> Vec<Value> {
    assert_eq!(text.lines().count(), count);
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap())
}

#[test]
fn small_configs_have_their_answers_under_every_optimal_strategy() {
    check_recorded(include_str!("../data/answers.toml"), &[]);
}

#[test]
fn puzzles_have_their_answers_under_every_optimal_strategy() {
    check_recorded(include_str!("../data/puzzles.toml"), &["astar-packed"]);
}

#[test]
fn placements_and_tours_have_their_answers() {
    let file: Value = toml::from_str(include_str!("../data/placements-and-tours.toml")).unwrap();
    for case in file["case"].as_array().unwrap() {
        let [config, expected] = ["config", "answer"].map(|key| case[key].as_str().unwrap());
        assert_fields(&answer(config), &serde_json::from_str(expected).unwrap(), config);
    }
}

fn check_recorded(cases: &str, further_strategies: &[&str]) {
    let (registry, file): (_, Value) = (Registry::standard(), toml::from_str(cases).unwrap());
    for case in file["case"].as_array().unwrap() {
        let config = case["config"].as_str().unwrap();
        let Some(expected) = case["answer"].as_str() else {
            let shown = refusal(config).to_string();
            let is_quoted =
                |line: &&str| line.trim_start().starts_with(|c: char| c.is_ascii_digit());
            let said: String = shown.lines().filter(|line| !is_quoted(line)).collect();
            assert!(strings(&case["error"]).all(|word| said.contains(word)), "{shown}");
            continue;
        };
        let expected: Value = serde_json::from_str(expected).unwrap();
        assert_fields(&answer(config), &expected, config);
        let searches = ["path", "distances", "routes"].iter().any(|ask| config.contains(ask));
        let is_optimal = |name: &&str| !INEXACT.contains(name);
        let all = strategies(&registry).chain(further_strategies.iter().copied());
        for strategy in all.filter(|name| searches && is_optimal(name)) {
            let config = format!("{config}strategy = '{strategy}'");
            match run(&registry, &config) {
                Ok(answers) => assert_fields(&answers[0], &expected, &config),
                Err(error) => assert_eq!(error.kind(), ErrorKind::Unfit, "{error}"),
            }
        }
    }
}

#[test]
fn betza_moves_match_fairy_stockfish_and_xboard() {
    for case in lines(include_str!("../data/moves.jsonl"), 800) {
        let map = strings(&case["board"]).collect::<Vec<_>>().join("\n");
        let legend =
            format!("{{ '@' = {}, x = {{ piece = 'pawn', side = 'black' }} }}", case["betza"]);
        expect(
            &format!("[board]\norigin = 0\nlegend = {legend}\nmap = '''\n{map}'''\n"),
            &json!({"ask": "moves", "from": case["from"]}),
            &json!({"cells": case["moves"], "captures": case["captures"]}),
        );
    }
}

#[test]
fn chess_attacks_match_python_chess() {
    for case in lines(include_str!("../data/attacks.jsonl"), 200) {
        let cell = |square: &str| [b'9' - square.as_bytes()[1], square.as_bytes()[0] - b'a' + 1];
        let mut cells: Vec<_> = strings(&case["attacked"]).map(cell).collect();
        cells.sort_unstable();
        expect(
            &format!("board.fen = {}\n", case["fen"]),
            &json!({"ask": "attacks", "attackers": case["by"]}),
            &json!({"cells": cells}),
        );
    }
}

#[test]
fn xiangqi_moves_match_fairy_stockfish() {
    let legend = "{ K = 'general', A = 'advisor', B = 'elephant', N = 'horse', R = 'chariot', \
        C = 'cannon', P = 'soldier' }";
    for case in lines(include_str!("../data/xiangqi.jsonl"), 300) {
        expect(
            &format!(
                "include = 'pieces/xiangqi-board.toml'\nboard.fen = {}\nboard.legend = {legend}\n",
                case["fen"]
            ),
            &json!({"ask": "moves", "from": case["from"]}),
            &json!({"cells": case["cells"], "captures": case["captures"]}),
        );
    }
}
