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
        // The robot's walls are light grey, which only its YAML makes walls.
        let cost = if name == "robot.pgm" { 3 } else { 7 };
        assert_eq!(folder.with(name, &contents).run(&run).quietly().json()["cost"], cost, "{name}");
        folder.run(&format!("check {name}")).quietly().answered();
    }
}

#[test]
fn a_plain_reading_stands_with_a_warning_until_a_format_is_given() {
    let folder = Folder::new();
    for (file, plain, other, format) in [
        (("a.csv", ",0,1\n0,0,1\n1,0,0\n"), "..#/..#/#..", ".#/..", "pandas"),
        (("a.csv", "0,1\n1,0\n0,0\n"), ".#/#./..", "#./..", "pandas"),
        (("a.csv", "0,0,1,\n0,1,1,\n"), "..#./.##.", "..#/.##", "ldtk"),
        (("a.txt", "0.0 1.0\n0.0 0.0\n"), "...#../......", ".#/..", "numpy"),
    ] {
        let asks = format!("format = \"{format}\"");
        assert_eq!(folder.open_cells(file, BINARY).ends(0, &["warning", &asks]).rows(), plain);
        assert_eq!(folder.open_cells(file, &format!("{BINARY}\n{asks}")).quietly().rows(), other);
        let same =
            format!("{BINARY}\nformat = '{}'", if file.0 == "a.csv" { "csv" } else { "text" });
        assert_eq!(folder.open_cells(file, &same).quietly().rows(), plain);
    }
}

#[test]
fn a_frame_is_dropped_where_it_cannot_be_part_of_the_map() {
    let folder = Folder::new();
    let header = ("a.csv", "0,1,2\n0,1,0\n0,0,0\n");
    assert_eq!(folder.open_cells(header, "").ends(0, &["format = \"csv\""]).rows(), ".#./...");
    let commas = ("a.csv", "0,0,1,\n0,1,1,\n");
    let sized = |size: &str| {
        folder.open_cells(commas, &format!("{BINARY}\nsize = {size}")).quietly().rows()
    };
    assert_eq!([sized("[2, 3]"), sized("[2, 4]")], ["..#/.##", "..#./.##."]);
    for saved in ["\"0\",\"1\",\"\"\n\"0\",\"0\"\n", ",0.0,1.0\n0.0,0,1\n1.0,0,0\n,,\n"] {
        assert_eq!(folder.open_cells(("a.csv", saved), "").quietly().rows(), ".#/..", "{saved}");
    }
    let costs = ("a.csv", ",0,1,2\n0,5.0,9.0,5.0\n1,5.0,9.0,5.0\n");
    assert_eq!(
        folder.ask(costs, &format!("{COSTS}\nsize = [2, 3]"), ALONG).quietly().json()["cost"],
        14
    );
    assert_eq!(folder.open_cells(("a.csv", "sep=\t\n.\t#\n.\t.\n"), "").quietly().rows(), ".#/..");
    assert_eq!(folder.open_cells(("a.txt", "0.0,1.0\n0.0,0.0\n"), "").quietly().rows(), ".#/..");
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
    let fine = ("a.txt", "1.0e+00 1.23456789012e+00 2.0e+00");
    assert_eq!(folder.ask(fine, COSTS, ALONG).ends(0, &["rounded"]).json()["cost"], 3.23456789);
    let ran = folder
        .open_cells(("a.txt", "0.0e+00 2.0e+00"), "")
        .ends(2, &["`2.0e+00`", "what the numbers mean"]);
    assert!(!ran.err.contains("\"e\""));
    folder.open_cells(("a.txt", "012\n000"), "").ends(2, &["`2`"]);
}

#[test]
fn a_fen_may_have_promotions_holes_and_a_pocket() {
    let folder = Folder::new();
    assert_eq!(
        folder.open_cells(("a.fen", "+P1*/1Q~1 w - - 0 1\n"), "").quietly().rows(),
        "#.#/.#."
    );
    let gold = folder.ask(("a.fen", "3/1+P1/3"), "legend = { '+P' = 'king' }", "ask = 'attacks'");
    assert_eq!(gold.json()["count"], 8);
    let board = ["8"; 8].join("/");
    let ranks = |fen: &str, keys: &str| {
        let ran = folder
            .with("a.toml", format!("[board]\nfen = '{board}{fen}'\n{keys}\n[query]\nask = 'safe'"))
            .run("run a.toml --format json");
        (ran.err.contains("crazyhouse"), ran.json()["mask"].as_array().unwrap().len())
    };
    for pocket in ["/ w", "/Qn w", "[Qn] w"] {
        assert_eq!(ranks(pocket, ""), (false, 8), "{pocket}");
    }
    assert_eq!([ranks("/8", ""), ranks("/PPPPPPPP", "")], [(false, 9), (true, 9)]);
    assert_eq!(ranks("/PPPPPPPP", "format = 'crazyhouse'"), (false, 8));
    folder.open_cells(("a.fen", "S1k/3"), "").ends(0, &["`S` is read as the start"]);
    folder.open_cells(("a.fen", "S1k/3"), "legend.S = 'start'").quietly();
    folder.open_cells(("a.fen", "S2/2G"), "").quietly();
}

#[test]
fn drawn_mazes_are_recognised() {
    let folder = Folder::new();
    folder
        .open_cells(("a.txt", "######\n#S#G #\n# # ##\n######\n"), "")
        .ends(2, &["spaces", "\" \" = \"floor\""]);
    folder.open_cells(("a.txt", "# ##\n## #\n"), "").ends(0, &["warning", "\" \" = \"floor\""]);
    folder.open_cells(("a.txt", "# . #\n. .\n"), "").ends(2, &["ragged"]);
    let walls = "legend = { ' ' = 'floor', '+' = 'wall', o = 'wall', '-' = 'wall', '|' = 'wall' }";
    for maze in ["+--+  +\n|S  G |\n+--+--+\n", "o---o---o\n| S   G |\no---o---o\n"] {
        folder.open_cells(("a.txt", maze), "").ends(2, &["thin walls", "docs/files.md"]);
        folder
            .open_cells(("a.txt", maze), walls)
            .ends(0, &["warning", "thin walls", "docs/files.md"]);
    }
}

#[test]
fn other_files_are_called_what_they_are() {
    let folder = Folder::new();
    let files: [(&str, &[u8], &str); 7] = [
        ("a.xlsx", b"PK\x03\x04\x14\0\xff xl/workbook.xml", "Excel workbook"),
        ("a.zip", b"PK\x03\x04\x14\0\xff", "zip archive"),
        ("a.png", b"\xff\xd8\xff\xe0\0\x10JFIF", "JPEG"),
        ("a.3dmap", b"voxel 10 10 10\n1 2 3\n", "voxel map"),
        ("a.npy", b"\x93NUMPY\x01\0", "savetxt"),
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
