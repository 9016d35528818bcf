//! `compare` over several configs and values, its figures, and `piece` for several pieces.

use serde_json::{Value, json};

use crate::{Folder, Ran};

const OPEN: &str = "title = 'A <b>'\nlet.n = 4\nboard.size = 'n'
    query = { ask = 'distances', piece = 'wazir', from = [1, 1] }";

fn json_lines(ran: Ran) -> Vec<Value> {
    ran.answered().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn is_picture(folder: &Folder, name: &str, words: &[&str]) -> bool {
    let bytes = std::fs::read(folder.0.path().join(name)).unwrap();
    match str::from_utf8(&bytes) {
        Ok(svg) => words.iter().all(|word| svg.contains(word)) && !svg.contains("A <b>"),
        Err(_) => png::Decoder::new(std::io::Cursor::new(bytes)).read_info().is_ok(),
    }
}

#[test]
fn each_value_has_a_race_of_its_own() {
    let (folder, race) =
        (Folder::new(), "compare open.toml --runs 1 --strategies bfs --vary n=3,5");
    let lines = json_lines(folder.with("open.toml", OPEN).run(&format!("{race} --format json")));
    let found = lines.iter().map(|line| json!([line["vary"], line["strategies"][0]["expanded"]]));
    assert_eq!(Value::from_iter(found), json!([[{"n": 3}, 9], [{"n": 5}, 25]]));
    let csv = folder.run(&format!("{race} --format csv --per-query")).answered();
    assert_eq!(
        Vec::from_iter(csv.lines().filter_map(|line| line.rsplit(',').next())),
        ["n", "3", "5"]
    );
    for name in ["growth.svg", "growth.png"] {
        let text = folder.run(&format!("{race} --picture {name} --report page.html")).answered();
        assert!(text.contains("Nodes expanded, by n\nn  bfs\n3    9\n5   25\n"), "{text}");
        assert!(is_picture(&folder, name, &["bfs", "Nodes expanded"]));
    }
    assert!(is_picture(&folder, "page.html", &["Nodes expanded, by n", "With n = 5"]));
    folder.run("compare open.toml --vary m=3,5").ends(2, &["m", "n"]);
    folder.run("compare open.toml --vary n=3,").ends(2, &["n=10,20,40"]);
    folder.run("compare open.toml --vary n=3,0").ends(2, &["size"]);
}

#[test]
fn several_configs_are_added_up_and_a_bad_one_is_left_out() {
    let folder = Folder::new();
    folder.with("a.toml", OPEN).with("b.toml", OPEN.replace('4', "6")).with("bad.toml", "[");
    let all = folder.run("compare a.toml b.toml --strategies bfs --runs 1 --format json").json();
    assert_eq!(
        (&all["strategies"][0]["expanded"], &all["maps"][1]["file"]),
        (&json!(52), &json!("b.toml"))
    );
    let ran = folder
        .run("compare bad.toml a.toml b.toml --strategies bfs --runs 1")
        .ends(2, &["bad.toml"]);
    assert!(ran.out.contains("Time by file"));
}

#[test]
fn the_figure_of_a_race_names_and_counts_each_strategy() {
    let folder = Folder::new();
    let config = OPEN.replace("'distances'", "'path', to = [1, 4]");
    for name in ["race.svg", "race.png"] {
        folder
            .with("a.toml", &config)
            .run(&format!("compare a.toml --strategies bfs,astar --picture {name}"))
            .answered();
        assert!(is_picture(&folder, name, &["bfs", "astar", "3 expanded, cost 3"]));
    }
}

#[test]
fn the_figure_of_a_race_may_have_more_colours_than_a_palette() {
    // Each of 26 kinds of tile shows through most of the 16 shades of a search.
    let config = format!(
        "board = {{ legend.a-z.when = 'there.row > 0', map = \"{}\" }}
        query = {{ ask = 'path', piece = 'wazir', from = [1, 13], to = [40, 13] }}",
        ["abcdefghijklmnopqrstuvwxyz"; 40].join("\\n")
    );
    let folder = Folder::new();
    folder.with("a.toml", config).run("compare a.toml --strategies bfs --picture a.png").answered();
    let file = std::fs::read(folder.0.path().join("a.png")).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    assert_eq!(reader.next_frame(&mut bytes).unwrap().color_type, png::ColorType::Rgb);
    let colours = std::collections::BTreeSet::from_iter(bytes.chunks(3));
    let blue_of_the_path = [0x00, 0x72, 0xb2];
    assert!(colours.len() > 256 && colours.contains(&blue_of_the_path[..]));
}

#[test]
fn the_facts_of_pieces_are_exact_on_an_empty_board() {
    let folder = Folder::new();
    let facts = json_lines(folder.run("piece N B fmWfcF cW --format json --picture all.svg"));
    let fields = ["mobility", "attacks", "reach", "reversible", "colour_bound"];
    let rows = facts.iter().map(|facts| Value::from_iter(fields.map(|field| facts[field].clone())));
    let expected = json!([
        [5.25, 5.25, 1.0, true, false],
        [8.75, 8.75, 0.5, true, true],
        [0.875, 1.53125, 0.125, false, false],
        [0.0, 3.5, null, null, null],
    ]);
    assert_eq!(Value::from_iter(rows), expected);
    assert!(is_picture(&folder, "all.svg", &["fmWfcF", "only captures"]));
    // Two steps to its screen and one aside make a knight's move.
    assert_eq!(
        folder.run("piece eagle --config pieces/fairy.toml --format json").json()["colour_bound"],
        false
    );
}

#[test]
fn a_piece_is_reversible_if_each_move_has_one_back_however_it_is_written() {
    let folder = Folder::new();
    let config = "include = ['pieces/fairy.toml']
        pieces.climber = [{ moves = 'fW', cost = 2 }, 'bW']";
    folder.with("a.toml", config);
    // Two slides at a right angle are the same from either end. A step and then a slide are not.
    for (piece, expected) in [("hook_mover", true), ("climber", true), ("griffon", false)] {
        let facts = folder.run(&format!("piece {piece} --config a.toml --format json")).json();
        assert_eq!(facts["reversible"], expected, "{piece}");
    }
}

#[test]
fn a_fact_is_denied_only_if_a_move_is_sure_to_break_it() {
    let folder = Folder::new();
    folder.with("a.toml", "pieces.shy = ['F', { moves = 'W', when = 'false' }]");
    let facts = |piece| folder.run(&format!("piece {piece} --config a.toml --format json")).json();
    assert_eq!(facts("shy")["colour_bound"], Value::Null);
    assert_eq!(facts("fW2bWbnD")["reversible"], Value::Null);
    // No slide undoes a leap over a wall.
    assert_eq!(facts("fW2bWbD")["reversible"], false);
    assert_eq!(facts("fW2bW")["reversible"], false);
}

#[test]
fn trials_say_nothing_of_a_step_that_is_too_long_for_them() {
    // The leap changes colour, but fits no board that is tried.
    let folder = Folder::new();
    assert_eq!(folder.run("piece z(6,1) --format json").json()["colour_bound"], Value::Null);
    assert!(folder.run("piece z(6,1)").answered().contains("too long to draw"));
}

#[test]
fn the_means_in_a_crowd_are_near_their_expectations() {
    let (wall, open) = (0.3, 0.7_f64);
    // Of the 64 cells, 8 * (8 - d) have a cell d steps away in each of the four directions.
    let over_lines = |chance: &dyn Fn(i32) -> f64| {
        (1..8).map(|d| f64::from(8 - d) / 2.0 * chance(d)).sum::<f64>()
    };
    let rook = over_lines(&|d| open.powi(d - 1));
    let cannon = over_lines(&|d| f64::from(d - 1) * wall * open.powi(d - 2));
    let facts = json_lines(Folder::new().run("piece N R pR --crowd 0.3 --format json"));
    for (facts, attacks) in facts.iter().zip([5.25, rook, cannon]) {
        for (field, expected) in [("attacks", attacks), ("mobility", attacks * open)] {
            assert!((facts[field].as_f64().unwrap() / expected - 1.0).abs() < 0.02, "{facts}");
        }
    }
}
