//! `wazir validate`, and the constraints that it holds an input to.

use std::fs;

use crate::judge::LABYRINTH;
use crate::{Folder, Ran, bundled_problems};

#[track_caller]
fn expect(folder: &Folder, problem: &str, verdicts: &[(&str, &str)]) {
    for (input, words) in verdicts {
        let ran = folder.with("1.in", input).run(&format!("validate {problem} 1.in"));
        assert!(ran.out.contains(words), "{input:?}: {}{}", ran.out, ran.err);
        ran.ends(i32::from(*words != "ok"), &[]);
    }
}

#[test]
fn every_stored_case_is_valid() {
    for (name, folder) in bundled_problems() {
        let files = fs::read_dir(folder.join("cases")).unwrap().map(|entry| entry.unwrap().path());
        let inputs = files.filter(|path| path.extension().unwrap() == "in");
        Ran::of(Folder::new().command(&format!("validate {name}")).args(inputs)).answered();
    }
}

#[test]
fn the_form_is_checked() {
    let folder = Folder::new();
    folder.with("p.toml", LABYRINTH).with("loose.toml", LABYRINTH.replace("h w;", "h w"));
    let anywhere = [
        ("1 2\nAB\n", "ok"),
        ("1 2\nAB", "line 2: the last line has no newline"),
        ("1  2\nAB\n", "line 1: there are two spaces"),
        ("1\t2\nAB\n", "line 1: there is a tab"),
        ("1 2 \nAB\n", "line 1: a line ends in a space"),
        (" 1 2\nAB\n", "line 1: a line begins with a space"),
        ("1 2\n AB\n", "line 2: a line begins with a space"),
        ("1 2\r\nAB\r\n", "line 1: a line ends in a carriage return"),
        ("\u{feff}1 2\nAB\n", "byte order mark"),
        ("+1 2\nAB\n", "line 1: expected it written as `1`, found `+1`"),
        ("1 02\nAB\n", "found `02`"),
        ("1 2\nA B\n", "line 2: expected it written as `AB`"),
        ("1 2\nAB\n\n", "line 3: expected no blank line"),
        ("1 2\nAB\n7\n", "line 3: input is left over"),
        ("2 2\nAB\n", "expected row 2"),
        ("", "line 1: expected an integer for `h`"),
    ];
    expect(&folder, "p.toml", &anywhere);
    expect(&folder, "loose.toml", &anywhere);
    let lines = [
        ("1\n2\nAB\n", "line 1: the line ends too soon"),
        ("1 2 AB\n", "line 1: expected the line to end"),
        ("1 2\n\nAB\n", "line 2: expected no blank"),
    ];
    expect(&folder, "p.toml", &lines);
    expect(&folder, "loose.toml", &lines.map(|(input, _)| (input, "ok")));
    expect(
        &folder,
        "dungeon",
        &[
            ("1 1 2\nSE\n0 0 0\n", "line 3: expected a blank line"),
            ("1 1 2\nSE\n\n", "to end with `0 0 0`"),
        ],
    );
    folder.with("1.in", b"1 2\n\xffB\n").run("validate p.toml 1.in").ends(1, &[]);
    folder.run("validate p.toml absent.in").ends(2, &["cannot read"]);
}

#[test]
fn a_broken_constraint_is_named_with_its_line() {
    let folder = Folder::new();
    folder.with("p.toml", LABYRINTH);
    expect(
        &folder,
        "p.toml",
        &[
            ("1001 2\n", "line 1: `h` is 1001, but must be from 1 to 1000"),
            ("2 2\nAB\n.G\n", "line 3: expected a symbol of the legend"),
            ("3 2\nAB\n..\n.A\n", "line 4: the number of `A` is 2, but must be 1"),
            ("1 2\nA.\n", "the number of `B` is 0"),
        ],
    );
    expect(
        &folder,
        "incomplete-chessboard",
        &[
            (
                "1 1 2 2 3 3\n1 1 2 2 1 1\n",
                "case 2: line 2: `distinct(start, goal, wall)` does not hold",
            ),
            ("1 1 2 2 9 3\n", "line 1: [9, 3] is off the board"),
            (&"1 1 2 2 3 3\n".repeat(10_001), "the number of cases is 10001"),
        ],
    );
    expect(
        &folder,
        "energy-refills",
        &[
            (
                "1 3\nS#T\n2\n1 1 3\n1 3 4\n",
                "line 5: the value of `dose` is 4, but must be from 1 to 3",
            ),
            ("1 3\nS#T\n2\n1 1 3\n1 1 2\n", "line 5: `distinct(dose)` does not hold at [1, 1]"),
            ("1 3\nS#T\n1\n1 2 3\n", "does not hold at [1, 2]"),
        ],
    );
    expect(
        &folder,
        "ice-floor",
        &[
            ("3 3\n###\n#.#\n#.#\n", "line 4: "),
            ("3 3\n###\n###\n###\n", "line 3: `at(2, 2).open`"),
        ],
    );
    expect(
        &folder,
        "avoid-eye-contact",
        &[("1 3\nSG<\n", "`watched.count == 0`"), ("1 3\nSG>\n", "ok")],
    );
    expect(
        &folder,
        "infinite-check",
        &[
            ("1\n0 0\nR 1 1000000001\n", "line 3: the column of `army`"),
            ("1\n0 0\nS 1 1\n", "line 3: `S` is not"),
        ],
    );
    expect(&folder, "minimax-effort", &[("1 2\n1 2.5\n", "`2.5` is not among")]);
    expect(&folder, "teleporters", &[("1 4\nSazG\n", "ok")]);
}

#[test]
fn solve_answers_beyond_the_constraints_but_refuses_a_stray_symbol() {
    let folder = Folder::new();
    folder.with("p.toml", LABYRINTH).with("wide.in", format!("1\n1001 A{}B", ".".repeat(999)));
    assert!(folder.run("solve p.toml wide.in").quietly().answered().starts_with("YES\n1000\n"));
    folder
        .with("p.toml", LABYRINTH.replace(r##""#" = "any", "##, ""))
        .with("stray.in", "1 3\nA#B\n");
    assert_eq!(
        folder.run("solve p.toml stray.in").ends(2, &["`#` is not among the `symbols`"]).out,
        ""
    );
    folder.run("validate p.toml stray.in").ends(1, &[]);
    // In `;:cell` the sign is still a symbol.
    let sign = "input.read = 'start:cell;;:cell goal:cell'\nboard = { size = [1, 3], legend = { ';' = 'wall' } }\n\
        query = { ask = 'path', piece = 'wazir' }\noutput.text = '{{ status }}'";
    assert_eq!(
        folder
            .with("sign.toml", sign)
            .with("1.in", "1 1 1 2 1 3")
            .run("solve sign.toml 1.in")
            .answered(),
        "unreachable\n"
    );
}

#[test]
fn mistakes_in_constraints_are_found_with_the_config() {
    let folder = Folder::new();
    for (old, new, words) in [
        ("h = [1, 1000]", "hh = [1, 1000]", "unknown name `hh`"),
        ("h = [1, 1000]", "h = [9, 1]", "the least is more than the greatest"),
        ("h = [1, 1000]", "h = [1, 2, 3]", "[least, greatest]"),
        ("h = [1, 1000]", "h = [1, 'map | length']", "cannot be used here"),
        ("h = [1, 1000]", "cases = [1, 2]", "there is one case"),
        ("A = 1", "Z = 1", "found `Z`"),
        ("A = 1", "'x-z' = 1", "can hold none of these"),
        ("h * w >= 2", "h * v >= 2", "unknown name `v`"),
        ("h * w >= 2", "distinct(h, at(1, 1))", "must be of one type"),
        ("h * w >= 2", "distinct(here, at(1, 1))", "that the case has fixed"),
    ] {
        folder
            .with("p.toml", LABYRINTH.replace(old, new))
            .run("check p.toml")
            .ends(2, &[words, "p.toml:"]);
    }
}
