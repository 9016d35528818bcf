//! Mistakes in formulas and in state are refused at the word that is at fault.

use wazir::{ErrorKind, Registry};

use super::sites::solve;
use crate::support::{refusal, run};

const WHEN: usize = 2;

/// The text that an error's carets point at.
fn marked(shown: &str) -> String {
    let lines: Vec<&str> = shown.lines().collect();
    let at = lines.iter().position(|line| line.contains("| ") && line.ends_with('^')).expect(shown);
    lines[at - 1]
        .chars()
        .zip(lines[at].chars())
        .filter(|(_, mark)| *mark == '^')
        .map(|(c, _)| c)
        .collect()
}

#[test]
fn a_mistake_in_a_formula_is_pointed_at() {
    for (formula, word, says) in [
        ("fule > 0", "fule", "did you mean `fuel`"),
        ("there.simbol == 'a'", "simbol", "did you mean `symbol`"),
        ("xs | lenght", "lenght", "did you mean `length`"),
        ("far.cost > 1", "far.cost", "unknown field"),
        ("way[there]", "way[there]", "needs a query that has a number"),
        ("last.cost", "last.cost", "does not come before"),
        ("max(fuel, 1)", "max", "[a, b] | max"),
        ("fuel | round > 1", "fuel | round", "the case has fixed"),
        ("fuel = 1", "=", "`==`"),
        ("fuel > 0 && true", "&&", "`and`"),
        ("there.symbol == #", "#", "quotes"),
        ("there.symbol == 1", "there.symbol == 1", "`.value`"),
        ("1 + (there < here)", "there < here", "cannot order"),
        ("fuel + 'a' > 0", "fuel + 'a'", "cannot join"),
        ("fuel in [1, 'a']", "[1, 'a']", "one type"),
        ("there in keys", "there in keys", "`.symbol`"),
        ("fuel and there", "fuel and there", "true or false"),
        ("cells('z')", "cells('z')", "legend"),
        ("(there + [1, 2, 3]).open", "there + [1, 2, 3]", "[row, col]"),
        ("fuel fuel", "fuel", "operator"),
        ("fuel < 99999999999999999999", "99999999999999999999", "overflows"),
        // These fail only when a move needs them, and then say which.
        (
            "1 + 6 // fuel",
            "6 // fuel",
            "divides by zero, on the move from [1, 1] to [2, 1] with fuel = 0, box = [3, 1], keys = [], seen = []",
        ),
        ("there.value + 1", "there.value", "`none`"),
        ("far[there + up] < 9", "far[there + up]", "`none`"),
        ("xs[fuel + 2]", "xs[fuel + 2]", "does not have"),
        ("9223372036854775807 + here.row", "9223372036854775807 + here.row", "overflows"),
    ] {
        let shown = solve(WHEN, formula).expect_err(formula).to_string();
        assert!(marked(&shown) == word && shown.contains(says), "{formula}: {shown}");
    }
    assert!(solve(3, "fuel - 1").unwrap_err().message().contains("cost is negative"));
    assert!(solve(1, "move").unwrap_err().message().contains("`move` has no value here"));
}

#[test]
fn a_formula_of_any_depth_is_refused_at_once() {
    for (open, close) in [
        ("(", ")"),
        ("[", "]"),
        ("-", ""),
        ("not ", ""),
        ("xs[", "]"),
        ("1+", ""),
        ("", "|abs"),
        ("1 if 1 else ", ""),
    ] {
        for depth in [300, 10_000] {
            let error = solve(WHEN, &format!("{}fuel{}", open.repeat(depth), close.repeat(depth)))
                .unwrap_err();
            assert!(
                error.kind() == ErrorKind::Limit && error.to_string().contains(".toml:"),
                "{error}"
            );
        }
    }
}

const BASE: &str = "[state]\nfuel = { max = 3 }\n[board]\nmap = 'S.aG'\nlegend.a = 'floor'\n\
    [pieces]\nit = { moves = 'W' }\n[query]\nask = 'path'\npiece = 'it'\n";

#[test]
fn what_has_no_meaning_is_refused_by_name() {
    let (piece, path) = ("moves = 'W'", "ask = 'path'");
    let hook = |hook: &str| BASE.replace(piece, &format!("{piece}, {hook}"));
    let asking = |config: String, query: &str| config.replace(path, query);
    let (routes, graph, ties, max) = (
        "ask = 'routes'",
        "ask = 'graph'",
        "ask = 'path'\nties = 'first'",
        "ask = 'path'\ncombine = 'max'",
    );
    let variable =
        |variable: &str| hook("when = 'fuel >= 0'").replace("fuel = { max = 3 }", variable);
    for (config, says) in [
        (asking(hook("set.fuel = 1"), graph), "`graph` cannot have state"),
        (asking(hook("when = 'turn < 90'"), graph), "`graph` cannot have state"),
        (asking(hook("after = 2"), graph), "`graph` cannot have `after`"),
        (asking(hook("before = 9"), graph), "`graph` cannot have `before`"),
        (asking(hook("after = 2"), routes), "`routes` cannot have `after`"),
        (asking(hook("after = 2"), ties), "`ties` cannot have `after`"),
        (asking(hook("after = 2"), max), "`combine = \"max\"` cannot have `after`"),
        (asking(hook("before = 9"), max), "`combine = \"max\"` cannot have `before`"),
        (asking(BASE.into(), "ask = 'routes'\ncombine = 'max'"), "`routes` cannot have `combine"),
        (asking(BASE.into(), &format!("{ties}\ncombine = 'max'")), "`ties` cannot have `combine"),
        (hook("after = 1").replace("'floor'", "{ before = 9 }"), "`before` cannot govern"),
        (hook("set.fule = 1"), "did you mean `fuel`"),
        (hook("set.fuel = 'here'"), "expected a number"),
        (hook("when = 'turn > 0'") + "facing = [0, 0]", "cannot be zero"),
        (BASE.to_owned() + "until = 'there.open'", "`there` has no value here"),
        (BASE.to_owned() + "to = 'z'", "symbol of the legend"),
        (variable("fuel = { max = 3, start = 4 }"), "not from 0 to 3"),
        (variable("fuel = { min = 4, max = 3 }"), "less than the `min`"),
        (variable("fuel = { max = 3, cell = 'a' }"), "cannot stand beside"),
        (variable("fuel = { start = 3 }"), "what the variable holds"),
        (variable("fuel = { max = 3 }\nturn = { max = 1 }"), "already has a meaning"),
        (
            variable("fuel = { max = 3 }\nb = { cell = 'anywhere' }") + "until = 'b == here'",
            "this gives 4",
        ),
        (variable("fuel = { max = 9223372036854775807 }"), "too many states"),
        (
            variable("fuel = { max = 3 }").replace("map =", "size = 'unbounded'\nmap ="),
            "too many states",
        ),
        (
            hook("when = 'up == move'").replace("map =", "lattice = 'hex'\nmap ="),
            "hex board has no `up`",
        ),
        (
            hook("when = 'length == 1'") + "name = 'length'",
            "both a name that formulas have and a query",
        ),
        (
            hook("set.fuel = 1").replace("'floor'", "'it'") + "avoid = 'attacks'",
            "an attacker's own moves",
        ),
    ] {
        let shown = refusal(&config).to_string();
        assert!(
            shown.contains(says) && shown.contains("config:"),
            "no {says:?} in {shown}\n{config}"
        );
    }
}

#[test]
fn a_strategy_that_cannot_keep_its_word_refuses() {
    let timed = BASE.replace("moves = 'W'", "moves = 'W', before = 9");
    let crowded = BASE.replace("max = 3", "max = 99_000_000") + "until = 'fuel == 0'\n";
    for (config, strategy, says) in [
        (&timed, "pathfinding-astar", "`after`, `before`"),
        (&timed, "greedy", "`after`, `before`"),
        (&timed, "jps", "conditions"),
        (&timed, "bfs-bits", "`after`, `before`"),
        (&crowded, "bfs-bits", "too many"),
        (&crowded, "petgraph-astar", "too many states"),
        (&crowded, "astar-landmarks", "state"),
    ] {
        let error = refusal(&format!("{config}strategy = '{strategy}'"));
        assert!(error.kind() == ErrorKind::Unfit && error.message().contains(says), "{error}");
        assert_eq!(run(&Registry::standard(), config).unwrap()[0]["cost"], 3);
    }
}
