//! Messages name the true cause, and warnings point out what would otherwise pass in silence.

use crate::Folder;

#[test]
fn a_mistake_gets_advice_that_mends_it() {
    let folder = Folder::new();
    let problem = "input.read = 'map:chars'\nboard.legend.B = 'goal'\nquery = { ask = 'path', piece = 'king' }\noutput.text = '{{ cost }}'";
    folder.with("p.toml", problem).with("cases/1.in", "S..\n");
    folder.with("g.toml", "board.size = 2\nquery = { ask = 'graph', piece = 'bishop' }");
    let asking = |more: &str| format!("board.map = 'S.G'\nquery = {{ ask = 'path', {more} }}");
    folder.with("rule.toml", asking("piece = { rule = 'leap', by = [0, 1] }"));
    folder.with("guess.toml", asking("piece = 'W', estimate = 'manhattan(here, goal)'"));
    folder.with("cases.toml", format!("input.cases = '0 0'\n{problem}")).with("level.txt", "#@$.#");
    for (command, says) in [
        ("run rule.toml", "under [pieces]"),
        ("run guess.toml", "cells('G')[0]"),
        ("check cases.toml", "{ until = "),
        ("run level.txt --piece W", "format = \"sokoban\""),
        ("solve p.toml cases/1.in", "put `B` on the map"),
        ("check p.toml cases/1.in", "wazir solve p.toml cases/1.in"),
        ("compare g.toml", "no strategy is involved"),
        ("piece fmWfceF", "drop the letter"),
        ("piece t[FR]", "a bent rider"),
        ("piece gD", "`jD` or `gW2`"),
    ] {
        folder.run(command).ends(2, &[says]);
    }
    assert!(!folder.run("run g.toml").answered().contains("1 component"));
    assert!(
        wazir::Piece::named("archbishop").unwrap_err().to_string().contains("pieces/fairy.toml")
    );
}

#[test]
fn what_has_no_effect_gets_a_warning() {
    let folder = Folder::new();
    for (query, rest, says) in [
        ("ask = 'moves', piece = 'king', from = ['a1', 'b1']", "", "another piece holds it"),
        ("ask = 'moves', from = 'a1', exempt = 'goal'", "", "`exempt` has no effect"),
        (
            "ask = 'distances', from = 'a1'",
            "output = { text = '{{ max }}', else = '-1' }",
            "`else` has no effect",
        ),
    ] {
        folder.with("a.toml", format!("board.fen = '2/R1'\nquery = {{ {query} }}\n{rest}"));
        for command in ["run a.toml", "check a.toml"] {
            folder.run(command).ends(0, &["warning", "a.toml:", says]);
        }
    }
}

#[test]
fn axes_are_files_and_ranks_where_the_user_names_squares() {
    let folder = Folder::new();
    let drawn = |board: &str, from: &str| {
        folder.with(
            "a.toml",
            format!("board.{board}\nquery = {{ ask = 'moves', piece = 'king', from = {from} }}"),
        );
        let text = folder.run("run a.toml").answered();
        let words = |line: &str| line.split_whitespace().take(2).collect::<String>();
        text.lines().take(2).map(words).collect::<Vec<_>>()
    };
    assert_eq!(drawn("size = 3", "[3, 3]"), ["12", "1."]);
    assert_eq!(drawn("size = 3", "'c1'"), ["ab", "3."]);
    assert_eq!(drawn("fen = '3/3/3'", "[3, 3]"), ["ab", "3."]);
}

#[test]
fn a_long_cost_is_exact_or_says_that_it_is_not() {
    let folder = Folder::new();
    let config = |first: &str, second: &str| {
        format!(
            "board = {{ map = 'Sab', legend = {{ a.cost = {first}, b = {{ cost = {second}, mark = 'goal' }} }} }}\nquery = {{ ask = 'path', piece = 'wazir' }}\n"
        )
    };
    for (first, second, sum) in [
        ("100000000", "0.000000001", "100000000.000000001"),
        ("9007199254740993.0", "0", "9007199254740993"),
        ("100000000.000000001", "'100000000.000000002'", "200000000.000000003"),
    ] {
        let json =
            folder.with("a.toml", config(first, second)).run("run a.toml --format json").answered();
        assert!(json.contains(&format!("\"cost\":{sum},")), "{json}");
        let printed = folder
            .with("a.toml", config(first, second) + "output.text = '{{ cost }}'")
            .run("run a.toml");
        assert_eq!(printed.quietly().answered().trim(), sum);
    }
    let sum = config("100000000", "0.000000001") + "output.text = '{{ cost + 1 }}'";
    let printed = folder.with("a.toml", sum).run("run a.toml").quietly().answered();
    assert_eq!(printed, "100000001.000000001\n");
    folder
        .with("a.toml", config("100000000000.000000001", "1"))
        .run("run a.toml")
        .ends(2, &["too many digits"]);
}
