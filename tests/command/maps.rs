//! Maps in text, as other programs write them.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::Folder;

const BINARY: &str = "legend = { 0 = 'floor', 1 = 'wall' }";
const COSTS: &str = "legend = { '0-9' = { cost = 'symbol' } }";
const ALONG: &str = "ask = 'path'\npiece = 'wazir'\nfrom = [1, 1]\nto = [1, 3]";

#[test]
fn one_maze_is_the_same_from_every_tool_and_a_cut_one_is_refused() {
    let (folder, samples) =
        (Folder::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compat"));
    let names = [
        ("csv.tmx", "Tiled"),
        ("zlib.tmx", "Tiled"),
        ("level.tmj", "Tiled"),
        ("lists.json", "nested lists"),
        ("palette.png", "PNG"),
        ("robot.pgm", "PGM"),
        ("robot.yaml", "ROS"),
        ("ldtk.csv", ""),
        ("pandas.csv", ""),
        ("numpy.txt", ""),
    ];
    for (name, format) in names {
        let contents = fs::read(samples.join(name)).unwrap();
        let run = format!("run {name} --piece wazir --from 1,1 --to 1,4 --format json");
        if !format.is_empty() {
            folder
                .with(name, &contents[..contents.len() * 3 / 4])
                .run(&run)
                .ends(2, &[name, format]);
        }
        // The robot's walls are light grey, which only its YAML, not yet saved, makes walls.
        let cost = if name == "robot.pgm" { 3 } else { 7 };
        assert_eq!(folder.with(name, &contents).run(&run).quietly().json()["cost"], cost, "{name}");
        folder.run(&format!("check {name}")).quietly().answered();
    }
}

#[test]
fn numbers_are_words_unless_they_may_be_characters() {
    let folder = Folder::new();
    let floats = ("a.txt", "0.0 1.0\n0.0 0.0\n");
    assert_eq!(folder.open_cells(floats, BINARY).quietly().rows(), ".#/..");
    let as_text = format!("{BINARY}\nformat = 'text'");
    assert_eq!(folder.open_cells(floats, &as_text).rows(), "...#../......");
    assert_eq!(folder.open_cells(("a.txt", "0.0,1.0\n0.0,0.0\n"), "").quietly().rows(), ".#/..");
    assert_eq!(folder.open_cells(("a.csv", "sep=\t\n.\t#\n.\t.\n"), "").quietly().rows(), ".#/..");
    for (file, legend) in [
        (("a.txt", "12\n34\n"), "legend = { '0-99' = 'floor' }"),
        (("a.txt", "0 1\n1 0\n"), "legend = { 0 = 'floor', 1 = 'wall', ' ' = 'floor' }"),
    ] {
        folder.open_cells(file, legend).ends(2, &["format = \"numpy\"", "format = \"text\""]);
    }
    let written = "board.map = '''\n010\n000\n'''\nquery.ask = 'safe'";
    assert_eq!(folder.with("a.toml", written).run("run a.toml --format json").json()["count"], 5);
}

#[test]
fn a_legend_may_have_the_punctuation_of_a_format() {
    let (folder, boxes) = (Folder::new(), "legend = { '[' = 'wall', ']' = 'wall', '/' = 'wall' }");
    assert_eq!(folder.open_cells(("a.txt", "[[]].\n.....\n"), boxes).rows(), "####./.....");
    assert_eq!(folder.open_cells(("a.txt", "./.\n...\n"), boxes).rows(), ".#./...");
    folder.open_cells(("a.txt", "./."), boxes).ends(2, &["a FEN", "rows of symbols"]);
}

#[test]
fn lists_come_in_many_spellings() {
    let folder = Folder::new();
    for lists in [
        "[['.', '#',], ['.', '.'],]",
        "[\".#\", \"..\"]",
        "[[0 1]\n [0 0]]",
        "[[0. 1.]\n [0. 0.]]",
        "[(0, 1), (0, 0)]",
        "[[\"\\u002e\", \"#\"], [\".\", \".\"]]",
    ] {
        assert_eq!(folder.open_cells(("a.txt", lists), "").quietly().rows(), ".#/..", "{lists}");
    }
    for lists in ["[[[0, 1]], [[0, 0]]]", "[['.#'], ['..']]"] {
        let answer = folder.open_cells(("a.json", lists), "lattice = 'cubic'").json();
        assert_eq!(answer["grid"], json!([[[0, null]], [[0, 0]]]), "{lists}");
    }
    let deep = "[".repeat(1_000_000);
    for (lists, says) in [
        ("[[0, 1], [0]]", "ragged"),
        ("[[0, 1], 0]", "equally deep"),
        ("[[0,, 1]]", "missing"),
        ("[[0]] [[1]]", "after the last"),
        ("[[0, 1], [0", "cut short"),
        ("[[[0, 0, 0]]]", "cubic"),
        ("[[0 ... 1]]", "punctuation"),
        (&deep, "deep"),
    ] {
        let ran = folder.open_cells(("a.json", lists), "").ends(2, &[says]);
        assert!(!ran.err.contains("\"[\" ="), "{}", ran.err);
    }
}

#[test]
fn numbers_are_matched_by_value() {
    let folder = Folder::new();
    let dump = (
        "a.txt",
        "# heights\n1.000000000000000000e+00 2.500000000000000000e+00 1.100000000000000089e+00\n-2.0e+00 -0.0e+00 7.0e+00\n",
    );
    let legend = "legend = { '0-9.5' = { cost = 'symbol' }, '-5--1' = 'wall', 7 = 'wall' }";
    assert_eq!(folder.ask(dump, legend, ALONG).quietly().json()["cost"], 3.6);
    assert_eq!(folder.open_cells(dump, legend).rows(), ".../#.#");
    let picked = folder.ask(dump, legend, "ask = 'safe'\non = '1-2'").json();
    assert_eq!(picked["cells"], json!([[1, 1], [1, 3]]));
    let padded = ("a.txt", "01 02 03");
    for (range, on) in [("0-9", "02"), ("0-99", "2.0"), ("01-05", "02")] {
        let board = format!("legend = {{ '{range}' = 'floor' }}");
        let query = format!("ask = 'path'\npiece = 'W'\nfrom = [1, 1]\nto = '{on}'");
        assert_eq!(folder.ask(padded, &board, &query).json()["cost"], 1, "{range}");
    }
    let fine = ("a.txt", "1.0e+00 1.23456789012e+00 2.0e+00");
    assert_eq!(folder.ask(fine, COSTS, ALONG).quietly().json()["cost"], 3.23456789012);
    let ran = folder
        .open_cells(("a.txt", "0.0e+00 2.0e+00"), "")
        .ends(2, &["`2.0e+00`", "what the numbers mean"]);
    assert!(!ran.err.contains("\"e\""));
    folder.open_cells(("a.txt", "012\n000"), "").ends(2, &["`2`"]);
}

#[test]
fn a_single_number_beats_a_range_however_either_is_spelt() {
    let folder = Folder::new();
    for (listed, written) in [("5", "05"), ("5", "+5"), ("5.0", "5"), ("0", "00"), ("012", "12")] {
        let legend = format!("legend = {{ '0-99' = 'floor', '{listed}' = 'wall' }}");
        let row = format!("1 {written} 7");
        assert_eq!(folder.open_cells(("a.txt", &row), &legend).rows(), ".#.", "{written}");
        let problem = format!(
            "input.read = 'map:tokens'\nboard = {{ size = [1, 3], {legend} }}\n\
             query.ask = 'safe'\noutput.text = '{{{{ count }}}}'"
        );
        let solved = folder.with("p.toml", problem).with("p.in", row).run("solve p.toml p.in");
        assert_eq!(solved.answered(), "2\n", "{written}");
    }
}

#[test]
fn a_fen_may_have_promotions_holes_and_a_pocket() {
    let folder = Folder::new();
    assert_eq!(
        folder.open_cells(("a.fen", "P1*/1Q~1 w - - 0 1\n"), "").quietly().rows(),
        "#.#/.#."
    );
    let gold = folder.ask(("a.fen", "3/1+P1/3"), "legend = { '+P' = 'king' }", "ask = 'attacks'");
    assert_eq!(gold.json()["count"], 8);
    let board = ["8"; 8].join("/");
    let ranks = |fen: &str, keys: &str| {
        let config = format!("[board]\nfen = '{board}{fen}'\n{keys}\n[query]\nask = 'safe'");
        let answer = folder.with("a.toml", config).run("run a.toml --format json").quietly().json();
        answer["mask"].as_array().unwrap().len()
    };
    for pocket in ["/ w", "/Qn w", "[Qn] w"] {
        assert_eq!(ranks(pocket, ""), 8, "{pocket}");
    }
    assert_eq!([ranks("/8", ""), ranks("/PPPPPPPP", "format = 'fen'")], [9, 9]);
    assert_eq!(
        [ranks("/PPPPPPPP", "format = 'crazyhouse'"), ranks("/PPPPPPPP", "size = 8")],
        [8, 8]
    );
    folder.open_cells(("a.fen", "S1k/3"), "").ends(2, &["`S` may be the start"]);
    folder.open_cells(("a.fen", "S1k/3"), "legend.S = 'start'").quietly();
    folder.open_cells(("a.fen", "S2/2G"), "").quietly();
    folder.open_cells(("a.fen", "3/3 k2 w"), "").ends(2, &["a space ends the board"]);
}

#[test]
fn xiangqi_and_shogi_have_legends_of_their_own() {
    let folder = Folder::new();
    let moves = |fen: &str, legend: &str, from: &str| {
        let (board, query) =
            (format!("legend = '{legend}'"), format!("ask = 'moves'\nfrom = '{from}'"));
        let answer = folder.ask(("a.fen", fen), &board, &query).quietly().json();
        ["cells", "captures"].map(|field| answer[field].as_array().unwrap().len())
    };
    let xiangqi = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";
    for (from, counts) in [("c1", [2, 0]), ("b3", [11, 1]), ("h10", [2, 0]), ("d10", [1, 0])] {
        assert_eq!(moves(xiangqi, "xiangqi", from), counts, "{from}");
    }
    let shogi = "lnsgkgsnl/1r5b1/ppppppppp/9/4+P4/9/PPPP1PPPP/1B5R1/LNSGKGSNL b - 1";
    for (from, counts) in [("e5", [6, 0]), ("d1", [3, 0]), ("g9", [2, 0]), ("a1", [1, 0])] {
        assert_eq!(moves(shogi, "shogi", from), counts, "{from}");
    }
    folder.open_cells(("a.fen", "4k4/9/9/9/9/9/9/9/4N4 b - 1"), "").ends(2, &["of shogi"]);
}

#[test]
fn drawn_mazes_are_recognised() {
    let folder = Folder::new();
    for maze in ["######\n#S#G #\n# # ##\n######\n", "# ##\n## #\n", "#S  G\n# ##\n"] {
        folder.open_cells(("a.txt", maze), "").ends(2, &["spaces", "\" \" = \"floor\""]);
    }
    assert_eq!(folder.open_cells(("a.txt", "# .#\n.# #\n"), "format = 'text'").rows(), "#.#/.##");
    folder.open_cells(("a.txt", "# . #\n. .\n"), "").ends(2, &["ragged"]);
    let walls = "legend = { ' ' = 'floor', '+' = 'wall', o = 'wall', '-' = 'wall', '|' = 'wall' }";
    for maze in ["+--+  +\n|S  G |\n+--+--+\n", "o---o---o\n| S   G |\no---o---o\n"] {
        for legend in ["", walls] {
            folder
                .open_cells(("a.txt", maze), legend)
                .ends(2, &["thin walls", "format = \"fences\""]);
        }
    }
}

#[test]
fn wide_rooms_on_empty_lines_are_read_in_linear_time() {
    let rooms = 200_000;
    let maze = format!("+{}+{}+-", " ".repeat(rooms), "\n".repeat(2 * rooms));
    let query = "ask = 'safe'\nfields = ['count']";
    let ran = Folder::new().ask(("a.txt", maze), "format = 'fences'", query);
    assert_eq!(ran.json()["count"], rooms);
}

#[test]
fn size_says_which_spaces_are_cells() {
    let folder = Folder::new();
    let rows = |map: &str, size: &str| {
        folder.open_cells(("a.txt", map), &format!("legend = {{ ' ' = 'floor' }}\n{size}"))
    };
    assert_eq!(rows("S# \n##\n", "size = [2, 2]").rows(), ".#/##");
    assert_eq!(rows("S# \n##\n", "size = [2, 3]").rows(), ".#./##.");
    assert_eq!(rows("\n S# \n ## \n\n", "").rows(), "..#./.##.");
    assert_eq!(rows("S#\n\n\n#\n", "").rows(), ".#/../../#.");
    rows("  S#\n  ##\n  ", "").ends(2, &["indentation"]);
}

#[test]
fn other_files_are_called_what_they_are() {
    let folder = Folder::new();
    let files: [(&str, &[u8], &str); 7] = [
        ("a.xlsx", b"PK\x03\x04\x14\0\xff xl/workbook.xml", "Excel workbook"),
        ("a.zip", b"PK\x03\x04\x14\0\xff", "zip archive"),
        ("a.png", b"\xff\xd8\xff\xe0\0\x10JFIF", "JPEG"),
        ("a.3dmap", b"voxel 10 10 10\n1 2 3\n", "voxel map"),
        ("a.gif", b"GIF89a\x01\0", "save it as a PNG"),
        ("a.svg", b"<?xml version='1.0'?><svg/>", "SVG"),
        ("a.ldtk", b"{\"defs\": {}, \"levels\": []}", "LDtk project"),
    ];
    for (name, contents, says) in files {
        folder.with(name, contents).run(&format!("run {name} --piece king")).ends(2, &[name, says]);
    }
    folder.run("run a.xlsx").ends(2, &["Excel workbook"]);
}

#[test]
fn moving_ai_files_are_read_as_hog2_reads_them() {
    let folder = Folder::new();
    folder.with("a.map", "type octile\nheight 2\nwidth 3\nmap\nWwW\n.tg\n");
    let rows = "0 a.map 0 0 2 0 2\n0 a.map 0 1 0 0 0\n0 a.map 1 1 0 0 0\n0 a.map 2 1 2 1 0\n";
    assert_eq!(
        folder.with("a.scen", rows).run("run a.scen").answered(),
        "2\nblocked\nblocked\n0\n"
    );
    assert_eq!(
        folder.with("a.scen", "version 1\n0 a.map 3 2 0 0 2 0 2\n").run("run a.scen").answered(),
        "2\n"
    );
    folder.with("a.scen", "0 a.map 3 2 0 0 2 0 2\n").run("run a.scen").ends(2, &["version 1"]);
    folder
        .with("a.map", "type octile-corner\nheight 1\nwidth 1\nmap\n.\n")
        .run("check a.map")
        .ends(2, &["`octile-corner`"]);
}
