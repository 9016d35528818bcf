//! Judges' problems: the stored cases, bad input, streaming and threads.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::Folder;

fn problem(read: &str, text: &str) -> String {
    format!(
        "[input]\nread = '{read}'\n[board]\nsize = 8\n[query]\nask = 'path'\npiece = 'king'\nfrom = 'a1'\nto = 'h8'\n[output]\ntext = \"{text}\"\n"
    )
}

#[test]
fn auto_follows_the_estimate_under_hooks_where_most_moves_can_be_cheap() {
    for (cost, chosen) in
        [("1 if boots else 9", "astar"), ("5 if boots else 9", "dijkstra-buckets")]
    {
        let map = format!("{}\n", "b~~~~~~~~.".repeat(15)).repeat(150);
        let config = format!(
            "state.boots.max = 1\nboard.map = {map:?}\n\
            board.legend = {{ b.set.boots = 1, '~'.cost = '{cost}' }}\n\
            query = {{ ask = 'path', piece = 'W', from = [1, 1], to = [150, 150] }}"
        );
        let shown = Folder::new().with("a.toml", config).run("run a.toml").answered();
        assert!(shown.contains(&format!("(auto chose {chosen})")), "{shown}");
    }
}

#[test]
fn every_folder_is_bundled_and_passes_under_every_optimal_strategy() {
    let folders =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/problems")).unwrap().count();
    assert!(
        Folder::new().run("test").answered().ends_with(&format!("{folders} passed, 0 failed\n"))
    );
}

#[test]
fn a_wrong_case_shows_a_diff() {
    let folder = Folder::new();
    folder
        .with("p/problem.toml", problem("n", "{{ cost + n }}"))
        .with("p/cases/1.in", "1")
        .with("p/cases/1.out", "9\n");
    let out = folder.run("test p").ends(1, &[]).out;
    assert!(
        out.contains("cases/1.in") && out.contains("expected \"9\"") && out.contains("\"8\""),
        "{out}"
    );
}

#[test]
fn a_bad_case_is_located_and_those_before_it_are_printed() {
    let folder = Folder::new();
    for (bad, expected) in [
        ("1 1 3", "the column of `goal`"),
        ("1 1 9 3 2 2", "a row from 1 to 8"),
        ("1 1 x 3 2 2", "found `x`"),
    ] {
        let ran = folder
            .with("a.in", format!("1 1 8 7 5 6\n\n{bad}\n"))
            .run("solve incomplete-chessboard a.in");
        assert_eq!(ran.ends(2, &["case 2", "line 3", expected]).out, "Case 1: 7\n");
    }
    folder
        .with("a.in", "........\n...Q....\n")
        .run("solve safe-king a.in")
        .ends(2, &["case 1", "line 2", "legend", "`Q`"]);
    folder
        .with("a.in", "8 1000000000000\n1 1\n")
        .run("solve huge-board-knights a.in")
        .ends(2, &["end of the input"]);
    folder.with("a.in", "3 1\n1 1\n7").run("solve huge-board-knights a.in").ends(2, &["left over"]);
}

#[test]
fn check_finds_mistakes_in_read_and_in_templates() {
    let folder = Folder::new();
    for (read, text, words) in [
        ("n:cel", "{{ cost }}", ["a.toml:2:11", "`cell`"]),
        ("xs*m", "{{ cost }}", ["a.toml:2:12", "`m`"]),
        ("case", "{{ cost }}", ["a.toml:2:9", "hide"]),
        ("n", "{{ cots }}", ["a.toml:11:12", "`cost`"]),
        ("n", "{{ names | jion }}", ["a.toml:11:20", "`join`"]),
        ("n", "{{ cells | table(widht=2) }}", ["a.toml:11:26", "`width`"]),
        ("n", "{% set a = n %}{{ a + }}", ["a.toml:11:31", "syntax"]),
        ("n", "{% if n %}", ["a.toml:11", "syntax"]),
    ] {
        folder.with("a.toml", problem(read, text)).run("check a.toml").ends(2, &words);
    }
}

#[test]
fn answers_come_as_cases_do_and_a_closed_pipe_is_quiet() {
    let piped = Stdio::piped;
    let folder = Folder::new();
    let mut child = folder
        .command("solve incomplete-chessboard")
        .stdin(piped())
        .stdout(piped())
        .stderr(piped())
        .spawn()
        .unwrap();
    let (mut input, mut line) = (child.stdin.take().unwrap(), String::new());
    input.write_all(b"1 1 8 7 5 6\n").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
    assert_eq!(line, "Case 1: 7\n");
    input.write_all(b"1 1 3 3 2 2\n").unwrap();
    // Another test's child can hold the closed pipe open for a moment, and let that write succeed.
    drop(input);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn threads_change_neither_the_output_nor_where_it_stops() {
    let case = |index: usize| {
        format!(
            "30 {0}\nA{1}\n{2}{1}B\n",
            index % 40 + 2,
            ".".repeat(index % 40 + 1),
            format!("{}\n", ".".repeat(index % 40 + 2)).repeat(28)
        )
    };
    let cases: String = (0..3000).map(case).collect();
    let folder = Folder::new();
    for (input, status, lines) in [
        (format!("3000\n{cases}"), 0, 3000),
        (format!("6001\n{cases}1 2\nA?\n{cases}"), 2, 3000),
        (format!("6001\n{cases}1 2\nA.\n{cases}"), 2, 3000),
    ] {
        folder.with("a.in", input);
        let [one, three] = [1, 3].map(|threads| {
            folder.run(&format!("solve crazy-king a.in --threads {threads}")).ends(status, &[])
        });
        assert_eq!(one.out.lines().count(), lines);
        assert_eq!((one.out, one.err), (three.out, three.err));
    }
}

#[test]
fn explain_draws_on_stderr_only() {
    let folder = Folder::new();
    let ran = folder
        .with("a.in", "1 1 3 3 2 2")
        .run("solve incomplete-chessboard a.in --explain --verbose");
    assert_eq!(ran.ends(0, &["Case 1", "#", "auto chose bfs-bits"]).out, "Case 1: 3\n");
}

#[test]
fn cases_answered_without_a_scene_agree_with_dijkstra() {
    let mut seed = 1u64;
    let mut below = |bound: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) % bound + 1
    };
    let input: String = (0..3000).map(|_| format!("{} {}\n", below(4), below(6))).collect();
    let folder = Folder::new();
    folder.with("a.in", input);
    for (read, board, query) in [
        ("start:cell goal:cell wall:cell*4", "place.pit = [2, 2]", "piece = 'mRnN'"),
        (
            "wall:cell*2 a:cell b:cell*2",
            "wrap = ['cols']",
            "piece = 'fWsD'\nside = 'black'\nfrom = 'a'\nto = 'b'",
        ),
        ("wall:cell*4 goal:cell", "lattice = 'hex'\nplace.start = [1, 1]", "piece = 'wazir'"),
    ] {
        let config = format!(
            "[input]\ncases = 'eof'\nread = '{read}'\n[board]\nsize = [4, 6]\n{board}\n[query]\nask = 'path'\n{query}\n"
        );
        folder.with(
            "a.toml",
            config + "[output]\ntext = '{{ status }} {{ cost }}'\nelse = '{{ status }}'",
        );
        let [fast, slow] = ["auto", "dijkstra"].map(|strategy| {
            folder.run(&format!("solve a.toml a.in --strategy {strategy}")).answered()
        });
        assert!(
            fast == slow && ["found", "blocked"].iter().all(|status| fast.contains(status)),
            "{read}"
        );
    }
}

#[test]
fn an_expression_can_give_a_list_of_cells() {
    let config = problem("k xy:cell*k", "{{ cost }}")
        .replace("size = 8", "size = 8\nplace.wall = \"xy | map('reverse')\"");
    let folder = Folder::new();
    folder.with("a.toml", config).with("a.in", "2\n1 7\n2 7\n");
    assert_eq!(folder.run("solve a.toml a.in").answered(), "8\n");
}

#[test]
fn a_missing_else_is_never_silent() {
    let folder = Folder::new();
    for (text, status, out) in [("{{ cost }}", 2, "7\n"), ("cost {{ cost + 0 }}", 2, "cost 7\n")] {
        let config = problem("wall:cell", text).replace("[input]", "[input]\ncases = 'eof'");
        let ran = folder.with("a.toml", config).with("a.in", "1 1\n1 8\n").run("solve a.toml a.in");
        assert_eq!(ran.ends(status, &["case 2", "`blocked`", "else"]).out, out);
    }
}
