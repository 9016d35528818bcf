//! Mistakes in a config are refused, and shown where they are.

use wazir::{ErrorKind, Registry};

use crate::support::refusal;

const QUERY: &str = "ask = 'path'\npiece = 'it'\nfrom = [1, 1]\nto = [2, 2]";

/// A config whose fourth line holds the moves of its piece.
fn with_moves(moves: &str) -> String {
    format!("[board]\nsize = 4\n[pieces.it]\nmoves = [{moves}]\n[query]\n{QUERY}")
}

#[track_caller]
fn assert_located(config: &str, line: usize, word: &str) {
    let error = refusal(config);
    let shown = error.to_string();
    assert_eq!(error.kind(), ErrorKind::Input, "{shown}");
    assert!(shown.contains(&format!("config:{line}:")), "not at line {line}: {shown}");
    let source = config.lines().nth(line - 1).unwrap();
    assert!(shown.replace(source, "").contains(word), "no `{word}`: {shown}");
}

#[test]
fn impossible_moves() {
    for rule in ["leap", "slide", "hop", "glide"] {
        for (keys, word) in [("by = [0, 0]", "zero"), ("by = [1, 0], cost = -1", "negative")] {
            assert_located(&with_moves(&format!("{{ rule = '{rule}', {keys} }}")), 4, word);
        }
    }
    assert_located(&with_moves("{ rule = 'slide', by = [1, 0], range = 0 }"), 4, "at least 1");
    assert_located(&with_moves("{ rule = 'slid', by = [1, 0] }"), 4, "slide");
    assert_located(&with_moves("{ rule = 'slide', by = [1, 0], rang = 2 }"), 4, "range");
}

#[test]
fn notation_outside_the_core() {
    let unsupported =
        "ifmW eF oR fcafmF yW dK tQ jR O2 U @ f[F?R] [F?R [F] [F?] [F?pR] [mF?R] [F?[W-F]]";
    let contradictory = "fK fQ fsF vF hW nW nF jZ pW pR1 gW npR X fm 3";
    for betza in unsupported.split(' ').chain(contradictory.split(' ')) {
        assert_located(&with_moves(&format!("'{betza}'")), 4, "^");
    }
}

#[test]
fn a_betza_error_points_at_its_letter() {
    let shown = refusal(&with_moves("'WFyB'")).to_string();
    assert!(shown.contains("config:4:13"), "{shown}");
}

#[test]
fn a_piece_that_contains_itself() {
    assert_located(&with_moves("'W', 'it'"), 4, "itself");
    let config = with_moves("'other'") + "\n[pieces.other]\nmoves = ['it']";
    assert_located(&config, 11, "itself");
}

#[test]
fn an_include_that_contains_itself() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("main.toml", &format!("include = ['a.toml']\n{}", with_moves("'W'")));
    write("a.toml", "include = ['b.toml']");
    write("b.toml", "\ninclude = ['./a.toml']");
    let shown =
        Registry::standard().load(folder.path().join("main.toml")).err().unwrap().to_string();
    assert!(shown.contains("itself") && shown.contains("b.toml:2:"), "{shown}");
}

#[test]
fn mistakes_in_a_board_or_a_query() {
    for (right, wrong, line, word) in [
        ("size = 4", "sise = 4", 2, "size"),
        ("size = 4", "map = '''\n....\n...\n'''", 4, "row"),
        ("size = 4", "size = 4\nplace = { wall = [[5, 1]] }", 3, "row"),
        ("size = 4", "size = 4\nplace = { wal = [[1, 1]] }", 3, "wall"),
        ("size = 4", "size = 4\nlegend = { x = { cost = -2 } }", 3, "negative"),
        ("size = 4", "size = 3\nlattice = 'hex'\nwrap = ['rows']", 2, "even"),
        ("to = [2, 2]", "to = [2, 0]", 9, "column"),
        ("to = [2, 2]", "to = [2, 2]\nstrategy = 'astra'", 10, "astar"),
        ("to = [2, 2]", "to = [2, 2]\nfields = ['costs']", 10, "cost"),
    ] {
        assert_located(&with_moves("'wazir'").replace(right, wrong), line, word);
    }
}

#[test]
fn only_wazir_and_rook_are_built_in_beyond_squares() {
    for board in ["lattice = 'hex'\nsize = 4", "lattice = 'cubic'\nsize = [4, 4, 4]"] {
        for piece in ["king", "knight", "octile", "W"] {
            assert_located(
                &format!("[board]\n{board}\n[query]\nask = 'graph'\npiece = '{piece}'"),
                6,
                "board",
            );
        }
    }
}
