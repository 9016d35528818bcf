//! Files as people and programs really save them give the clean file's answer, or say why not.

use serde_json::json;

use crate::Folder;

const MAZE: &str = "S.#.\n..#G\n....\n";
const PATH: &str = "--piece wazir --format json";

/// The same text as editors and systems save it.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{text}");
    let mut savings: Vec<Vec<u8>> = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "  \n"),
        text.replace('\n', "\n\n"),
        format!("\n\n{text}\n\n"),
        format!("{text}\u{1a}"),
        text.trim_end().into(),
        text.lines().map(|line| format!("  \t{line}\n")).collect(),
        marked.clone(),
    ]
    .map(String::into_bytes)
    .into();
    savings.extend([utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)]);
    savings
}

#[test]
fn utf16_without_its_mark_is_refused_by_name() {
    let bytes: Vec<u8> = MAZE.encode_utf16().flat_map(u16::to_le_bytes).collect();
    Folder::new().with("a.txt", bytes).run("run a.txt --piece wazir").ends(2, &["byte-order mark"]);
}

#[test]
fn every_reader_takes_every_saving() {
    let config = format!("[board]\nmap = '''\n{MAZE}'''\n[query]\nask = 'path'\npiece = 'wazir'\n");
    let map = "type octile\nheight 2\nwidth 3\nmap\n.T.\nSG.\n";
    let readers = [
        ("a.txt", MAZE, format!("run a.txt {PATH}"), "\"cost\":6"),
        ("a.csv", "S,.,#\n.,.,G\n", format!("run a.csv {PATH}"), "\"cost\":3"),
        ("a.toml", &config, "run a.toml --format json".into(), "\"cost\":6"),
        ("a.map", map, format!("run a.map {PATH} --from 1,1 --to 1,3"), "\"cost\":4"),
        ("a.scen", "version 1\n0\tmaps/b.map\t3\t2\t0\t0\t2\t0\t4\n", "run a.scen".into(), "4\n"),
        ("a.in", "3 4\nS.#.\n..#G\n....\n", "solve teleporters a.in".into(), "6\n"),
        (
            "b.in",
            "1 1 8 7 5 6\n1 1 3 3 2 2\n",
            "solve incomplete-chessboard b.in".into(),
            "Case 1: 7\nCase 2: 3\n",
        ),
    ];
    let folder = Folder::new();
    folder.with("b.map", map);
    for (name, text, command, expected) in readers {
        let clean = folder.with(name, text).run(&command).answered();
        assert!(clean.contains(expected), "{name}: {clean}");
        for saving in savings(text) {
            assert_eq!(
                folder.with(name, &saving).run(&command).answered(),
                clean,
                "{name}: {saving:?}"
            );
        }
    }
}

#[test]
fn symbols_may_be_spaced_or_foreign_and_names_in_any_case() {
    let folder = Folder::new();
    let spaced: String = MAZE.chars().flat_map(|symbol| [symbol, ' ']).collect();
    assert_eq!(folder.with("a.txt", &spaced).run(&format!("run a.txt {PATH}")).json()["cost"], 6);
    assert_eq!(
        folder.with("a.in", format!("3 4\n{spaced}")).run("solve teleporters a.in").answered(),
        "6\n"
    );
    let config = "[board]\nlegend = { '█' = 'Wall' }\nmap = '..█\n...\n...'\n[query]\nask = 'PATH'\npiece = 'Knight'\nfrom = 'A1'\nto = 'C2'";
    let config = config.replace("'..█\n...\n...'", "'''..█\n...\n...'''");
    assert_eq!(folder.with("a.toml", config).run("run a.toml --format json").json()["cost"], 1);
}

#[test]
fn spreadsheets_differ_and_agree() {
    let folder = Folder::new();
    for csv in [
        "S;.;#\n.;.;G\n",
        "S\t.\t#\n.\t.\tG\n",
        "\"S\",\".\", \"#\"\n.,.,G\n",
        "S,,#\n,,G\n",
        "S,.,#\n.,.,G\n,,\n,,\n",
        "sep=;\nS;.;#\n.;.;G",
    ] {
        let answer =
            folder.with("a.csv", csv).run("run a.csv --piece wazir --from a1 --format json").json();
        assert_eq!(answer["cells"], json!([[2, 1], [2, 2], [2, 3]]), "{csv}");
    }
    folder
        .with("a.csv", "S,,#\n,,G\n,,\n,,\n")
        .run(&format!("run a.csv {PATH}"))
        .ends(2, &["trailing row", "size"]);
    let config = "board = { file = 'a.csv', size = [3, 3] }\nquery = { ask = 'safe' }";
    assert_eq!(folder.with("a.toml", config).run("run a.toml --format json").json()["count"], 8);
}

#[test]
fn what_is_ambiguous_names_its_cause() {
    let folder = Folder::new();
    let refusals: [(&[u8], &[&str]); 4] = [
        (b"S..\n.G\n", &["ragged", "a.txt:2"]),
        (b"My maze\nS.G\n", &["title", "a.txt:1"]),
        (b"S.G\n.\xe9.\n", &["encoding", "a.txt:2"]),
        (b"", &["no cells"]),
    ];
    for (contents, words) in refusals {
        folder.with("a.txt", contents).run(&format!("run a.txt {PATH}")).ends(2, words);
    }
}

#[test]
fn no_output_replaces_an_input_or_an_existing_starter() {
    let folder = Folder::new();
    folder.run("new a.toml").answered();
    let starter = folder.run("new").answered();
    folder.run("new a.toml").ends(2, &["cannot write"]);
    folder.run("run a.toml --picture a.toml").ends(2, &["this run reads it"]);
    assert_eq!(std::fs::read_to_string(folder.0.path().join("a.toml")).unwrap(), starter);
    assert_eq!(folder.run("run a.toml --format json").json()["status"], "found");
}

#[test]
fn each_command_has_an_example() {
    let folder = Folder::new();
    for command in [
        "run",
        "solve",
        "test",
        "compare",
        "piece",
        "check",
        "list",
        "new",
        "schema",
        "completions",
    ] {
        assert!(
            folder.run(&format!("{command} --help")).answered().contains("Example"),
            "{command}"
        );
    }
    assert!(folder.run("completions bash").answered().contains("--strategy"));
    assert!(folder.run("schema").json()["properties"]["board"].is_object());
}
