//! What people see: boards in a terminal, pictures, diagrams of pieces, tables and the report.
//! `WAZIR_BLESS=1` rewrites the pictures in docs/images.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

const MAZE: &str = r#"
title = "Round the wall"
[board]
legend = { R = "rook" }
map = """
S#G.
.#..
...R
"""
"#;
const PATH: &str = "[query]\nask = 'path'\npiece = 'wazir'\n";

/// A folder that holds `config.toml`, in which the command runs.
struct Desk(TempDir);

impl Desk {
    fn new(config: &str) -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("config.toml", config);
        desk
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn output(&self, args: &str, env: &[(&str, &str)]) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wazir"));
        command.current_dir(self.0.path()).args(args.split(' '));
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").envs(env.iter().copied());
        command.output().unwrap()
    }

    fn text(&self, args: &str) -> String {
        let output = self.output(args, &[]);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn picture(&self) -> String {
        self.text("run config.toml --picture out.svg");
        self.read("out.svg")
    }
}

fn shown(config: &str) -> String {
    Desk::new(config).text("run config.toml")
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

#[test]
fn a_path_has_axes_numbered_steps_a_key_and_one_line() {
    let expected = "\
Round the wall

    1  2  3  4
1   S  #  G  .
2   1  #  5  .
3   2  3  4  R

S start   G goal   1 step   # wall   R white rook
out: wazir path from [1, 1] to [1, 3]: cost 6, 6 steps
";
    assert_eq!(shown(&format!("{MAZE}{PATH}name = 'out'\nstrategy = 'bfs'")), expected);
    assert_has(&shown(&format!("{MAZE}{PATH}")), &["6 steps (auto chose "]);
}

#[test]
fn every_question_and_ending_is_told_and_drawn() {
    let cases = [
        ("ask = 'distances'\npiece = 'wazir'", "1   S  #  6  7", "9 cells reached, 0 unreached"),
        ("ask = 'routes'\npiece = 'wazir'", "3   2  3  4  R", "cost 6, 1 cheapest route"),
        ("ask = 'moves'\nfrom = [3, 4]", "3   o  o  o SR", "5 quiet moves, 0 captures"),
        ("ask = 'attacks'", "3   x  x  x  R", "attacks: 5 cells"),
        ("ask = 'safe'", "1   o  #  o  .", "safe: 4 cells"),
        ("ask = 'graph'\npiece = 'wazir'", "3   !  !  !  R", "diameter 7, 5 chokepoints"),
        ("ask = 'path'\npiece = 'wazir'\navoid = 'attacks'", "3   x  x  x  R", ": unreachable"),
        ("ask = 'path'\npiece = 'wazir'\nto = [1, 2]", "1   S  G", ": blocked"),
        (
            "ask = 'path'\npiece = 'pawn'\nclosest = true",
            "1   S  #  G",
            "partial, ending at [1, 1]",
        ),
    ];
    for (query, row, line) in cases {
        let desk = Desk::new(&format!("{MAZE}[query]\n{query}"));
        assert_has(&desk.text("run config.toml"), &[row, line]);
        assert_has(&desk.picture(), &["<svg ", ">Round the wall<", ">white rook<", "</svg>"]);
    }
    let stopped = Desk::new(&format!("{MAZE}{PATH}limit = 1")).output("run config.toml", &[]);
    assert_has(&String::from_utf8_lossy(&stopped.stdout), &["stopped at the limit"]);
}

#[test]
fn only_the_fields_asked_for_are_told() {
    let graph = shown(&format!("{MAZE}[query]\nask = 'graph'\npiece = 'king'\nfields = ['nodes']"));
    assert!(graph.ends_with("king graph: 9 nodes\n"), "{graph}");
}

#[test]
fn hex_rows_are_offset_and_layers_stand_apart() {
    let flood = "[query]\nask = 'distances'\npiece = 'wazir'";
    let hex = shown(&format!("[board]\nlattice = 'hex'\norigin = 0\nmap = \"S..\\n...\"\n{flood}"));
    assert_has(&hex, &["0    S   1   2\n1      1   2   3\n"]);
    let cube = shown(&format!("[board]\nlattice = 'cubic'\nmap = \"S.\\n\\n..\"\n{flood}"));
    assert_has(&cube, &["layer 1       layer 2\n", "1   S  1      1   1  2\n"]);
}

#[test]
fn a_large_board_is_cropped_or_shrunk() {
    for (size, to, note) in [
        ("5000", "[4003, 4004]", "part of a board of 5,000 × 5,000)"),
        ("5000", "[1, 1]", "shrunk"),
        ("1_000_000_000", "[4003, 4004]", "part of a board"),
        ("'unbounded'", "[-9, 4004]", "part of an unbounded board; shrunk"),
    ] {
        let ends = format!("from = [4000, 4000]\nto = {to}\nstrategy = 'astar'");
        let text = shown(&format!("[board]\nsize = {size}\n{PATH}{ends}"));
        assert_has(&text, &[note, "S start   G goal"]);
        let widest = text.lines().map(|line| line.chars().count()).max().unwrap();
        assert!(text.lines().count() < 45 && widest <= 100, "{text}");
    }
}

#[test]
fn a_wide_symbol_keeps_its_column() {
    let board = "[board]\nlegend = { '車' = 'rook' }\nmap = \"車#.\\n.#.\"";
    assert_has(&shown(&format!("{board}\n[query]\nask = 'safe'")), &["1  車  #  o\n2   .  #  o\n"]);
}

#[test]
fn colour_is_optional_and_adds_nothing_else() {
    let desk = Desk::new(&format!("{MAZE}{PATH}"));
    let run = |env| String::from_utf8(desk.output("run config.toml", env).stdout).unwrap();
    let (piped, coloured) = (run(&[]), run(&[("CLICOLOR_FORCE", "1")]));
    assert!(coloured.contains('\x1b') && !piped.contains('\x1b'));
    assert_eq!(run(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), piped);
    let after_escapes = coloured.split("\x1b[").filter_map(|part| Some(part.split_once('m')?.1));
    assert_eq!(after_escapes.collect::<String>(), piped);
}

#[test]
fn a_piece_shows_its_moves_captures_and_facts() {
    let desk = Desk::new("[board]\nlattice = 'hex'\nsize = 4");
    for (piece, parts) in [
        ("pawn", &["-1   .  x  o  x  .", "reversible:   no", "range:        1 cell"][..]),
        ("bishop", &["reversible:   yes", "colour-bound: yes", "range:        unlimited"]),
        ("knight", &["-2   .  *  .  *  .", "colour-bound: no", "range:        2 cells"]),
        ("grasshopper", &["Among blockers", " 0   .  *  #  .  @  .  #  *  ."]),
        ("nN", &["Among blockers", " 0   .  #  @  .  ."]),
        ("wazir --config config.toml", &["  *   @   *  ", "colour-bound: no"]),
    ] {
        assert_has(&desk.text(&format!("piece {piece}")), parts);
    }
}

#[test]
fn a_comparison_lists_the_unfit_and_ends_in_its_verdict() {
    let desk = Desk::new(&format!("{MAZE}{PATH}"));
    let table =
        |format| desk.text(&format!("compare config.toml --strategies bfs,jps --format {format}"));
    for text in [table("text"), table("markdown")] {
        assert_has(&text, &["strategy", "guarantee", "query time", " ± ", "jps does not fit: "]);
        assert!(text.lines().last().unwrap().starts_with("Use bfs"), "{text}");
    }
    let csv = table("csv");
    let lines: Vec<_> = csv.lines().collect();
    assert!(lines[0].starts_with("name,fits,reason,guarantee,prepare_ms,query_ms,"));
    let bfs = lines[1].strip_prefix("bfs,true,,optimal,").unwrap();
    assert!(bfs.split(',').take(7).all(|number| number.parse::<f64>().is_ok()), "{bfs}");
    assert!(lines[2].starts_with("jps,false,") && lines.len() == 3);
}

#[test]
fn a_users_text_stays_text() {
    let desk = Desk::new(
        r#"
title = "=1+1 <script>a|b & {{style}} \u001b[31m \u0000 \uffff"
[board]
legend = { "<" = "<script>" }
map = "S.G<"
[pieces."<script>"]
moves = [{ rule = "leap", by = [0, 1], name = "\"]; <script>" }]
[[query]]
name = "way"
ask = "path"
piece = "<script>"
[[query]]
ask = "graph"
piece = "<script>"
dot = "out.dot"
"#,
    );
    let svg = desk.picture();
    let markdown = desk.text("compare config.toml --format markdown --report out.html");
    let html = desk.read("out.html");
    for text in [&svg, &markdown, &html] {
        assert_has(text, &["=1+1 &lt;script&gt;", "{{style}}"]);
        assert!(!text.contains("<script>") && !text.contains(['\x1b', '\0']));
    }
    assert!(!svg.contains('\u{ffff}') && !svg.contains("& "));
    assert_has(&markdown, &[r"a\|b"]);
    assert_has(&desk.read("out.dot"), &[r#"tooltip = "\"]; <script>""#]);
    let csv = desk.text("compare config.toml --format csv");
    assert!(csv.split([',', '\n']).all(|field| !field.trim_matches('"').starts_with('=')));
    desk.write("@sum.toml", &desk.read("config.toml"));
    assert_has(&desk.text("compare @sum.toml --per-query --format csv"), &["\n'@sum.toml,"]);
    let coloured = desk.output("run config.toml", &[("CLICOLOR_FORCE", "1")]).stdout;
    assert_has(&String::from_utf8_lossy(&coloured), &[r"\u{1b}[31m"]);
}

#[test]
fn a_map_of_a_million_cells_makes_a_small_picture() {
    let mut state = 1_u64;
    let mut clutter = |_, _| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        b"###..12345678"[(state >> 33) as usize % 13] as char
    };
    // One corridor through half of the cells.
    let mut serpent = |row: usize, col: usize| match row % 4 {
        1 if col < 1023 => '#',
        3 if col > 0 => '#',
        _ => '.',
    };
    let maps: [(&mut dyn FnMut(usize, usize) -> char, _); 2] =
        [(&mut clutter, "ask = 'distances'"), (&mut serpent, "ask = 'path'\nto = [1023, 1]")];
    for (symbol, query) in maps {
        let desk = Desk::new(&format!(
            "[board]\nfile = 'map.txt'\nlegend = {{ '1-8' = {{ cost = 'symbol' }} }}\n\
             place = {{ floor = [[1, 1]] }}\n[query]\npiece = 'king'\nfrom = [1, 1]\n{query}"
        ));
        let line = |row| (0..1024).map(|col| symbol(row, col)).chain(['\n']).collect::<String>();
        desk.write("map.txt", &(0..1024).map(line).collect::<String>());
        let svg = desk.picture();
        assert!(svg.contains("width=\"1024\" height=\"1024\"") && svg.len() < 2_000_000);
    }
}

#[test]
fn a_path_with_state_notes_where_it_changed() {
    let desk = Desk::new(include_str!("../../configs/dusting.toml"));
    let note = "step 4, at [3, 3]: seen gains [3, 3]";
    assert_has(&desk.text("run config.toml"), &[" 4! ", "1! step with a note", note]);
    assert_has(&desk.picture(), &[note]);
}

#[test]
fn a_large_piece_shows_the_cells_that_it_covers() {
    let text = shown(include_str!("../../configs/skirmish.toml"));
    assert_has(&text, &["1   S  +  f  f", "+ covered on the way", "pit (cost 2 to the mover)"]);
}

#[test]
fn staggered_columns_take_two_lines_a_row() {
    let board = "[board]\nlattice = 'hex'\nstagger = 'odd-cols'\nmap = \"S..\\n.#G\"\n";
    assert_has(&shown(&format!("{board}{PATH}")), &["1        1\n     S       2\n2        #\n"]);
}

#[test]
fn a_piece_is_measured_on_the_board_chosen() {
    let desk = Desk::new("");
    desk.write("halves.txt", "..#.\n..#.\n");
    assert_has(&desk.text("piece knight"), &["5.25 quiet moves", "100% of those cells"]);
    assert_has(&desk.text("piece bishop --board 2x4"), &["1.5 quiet moves", "50% of those cells"]);
    assert_has(
        &desk.text("piece wazir --board halves.txt"),
        &["with 6 cells", "66.67% of those cells"],
    );
}

#[test]
fn an_unwritable_output_fails_before_any_work() {
    let desk = Desk::new(&format!("{MAZE}{PATH}"));
    for args in ["run config.toml --picture no/out.svg", "compare config.toml --report no/out.html"]
    {
        let output = desk.output(args, &[]);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        assert_has(&String::from_utf8_lossy(&output.stderr), &["no/out."]);
    }
}

#[test]
fn a_failed_run_leaves_an_existing_file() {
    let desk = Desk::new(&format!("{MAZE}{PATH}limit = 1"));
    for (args, file) in
        [("run config.toml --picture", "a.svg"), ("compare config.toml --report", "a.html")]
    {
        desk.write(file, "precious");
        assert!(!desk.output(&format!("{args} {file}"), &[]).status.success());
        assert_eq!(desk.read(file), "precious");
    }
}

#[test]
fn the_pictures_in_the_docs_are_current() {
    for name in ["path", "distances"] {
        let stem = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/images").join(name);
        let made = Desk::new(&fs::read_to_string(stem.with_extension("toml")).unwrap()).picture();
        if std::env::var_os("WAZIR_BLESS").is_some() {
            fs::write(stem.with_extension("svg"), &made).unwrap();
        }
        let kept = fs::read_to_string(stem.with_extension("svg")).unwrap();
        assert!(kept == made, "docs/images/{name}.svg is stale: run the tests with WAZIR_BLESS=1");
    }
}
