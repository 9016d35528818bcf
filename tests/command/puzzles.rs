//! Several pieces from the command: their files, pictures and estimates, and the tools of a judge.

use std::fs;

use serde_json::json;

use crate::Folder;

const PUSH: &str = "ask = 'path'\nmovers = '@'\npushes = '$'\ntarget = { '$' = '.' }";
const FOOD: &str = "state.food.cells = 'o'\nboard = { legend.o = 'floor', map = 'S . o . o' }\n\
    [query]\nask = 'path'\npiece = 'wazir'\nto = 'anywhere'\nset.food = 'food + there'\nuntil = 'food.full'\n";

#[test]
fn a_sokoban_file_is_read_among_its_notes_however_its_rows_are_spelt() {
    let folder = Folder::new();
    for level in [
        "######\n#@ $.#\n######\n",
        "; 1\r\n\r\n  ######\r\n  #@ $.#\r\n  ######\r\nTitle: #1\r\nAuthor: none\r\n",
        "Comment:\n#@$.#\nComment-End:\n\n6#|#@-$.#|6#\n",
        "######\n#p_b.#\n######",
    ] {
        assert_eq!(folder.ask(("a.xsb", level), "", PUSH).json()["cost"], 2, "{level}");
    }
    let odd = ("a.xsb", "######\n#@ $.#\n##x###\n");
    assert_eq!(folder.ask(odd, "legend.x = 'wall'", PUSH).json()["cost"], 2);
    folder.run("run a.xsb").ends(2, &["Sokoban levels", "movers"]);
    let two = ("a.sok", "#####\n#@$.#\n#####\n\n######\n#+$ *#\n######\n");
    folder.ask(two, "", PUSH).ends(2, &["2 levels", "level = 1"]);
    folder.ask(two, "level = 3", PUSH).ends(2, &["no level 3"]);
    assert_eq!(folder.ask(two, "level = 2", PUSH).json()["status"], "unreachable");
    folder.ask(("a.xsb", "#####\n#@$x#\n#####\n"), "", PUSH).ends(2, &["a.xsb:2:4"]);
}

#[test]
fn a_drawn_maze_has_a_cell_for_each_room() {
    let (folder, query) = (Folder::new(), "ask = 'path'\npiece = 'wazir'");
    for maze in [
        "+--+--+\n|S |G |\n+  +  +\n|     |\n+--+--+\n",
        "o---o---o\n| S | G\no   o   o\n\no---o---o\n",
        "+-+-+\n|S|G|\n+ + +\n|   |\n+-+-+",
    ] {
        let cells = &folder.ask(("a.txt", maze), "format = 'fences'", query).json()["cells"];
        assert_eq!(*cells, json!([[1, 1], [2, 1], [2, 2], [1, 2]]), "{maze}");
    }
    let crowded = ("a.txt", "+--+--+\n|SG|  |\n+--+--+\n");
    folder.ask(crowded, "format = 'fences'", query).ends(2, &["one symbol", "a.txt:2:3"]);
}

#[test]
fn a_solution_is_shown_move_by_move_and_symbols_stay_text() {
    let folder = Folder::new();
    let config = "board = { legend.'<' = 'wazir', map = '<..' }\n\
        query = { ask = 'path', movers = '<', target = '..<' }";
    let shown = folder.with("a.toml", config).run("run a.toml --picture a.svg").answered();
    assert!(shown.contains("2. < [1,2] [1,3]") && shown.contains(". . <"), "{shown}");
    let picture = fs::read_to_string(folder.0.path().join("a.svg")).unwrap();
    assert!(picture.contains("2. &lt;") && !picture.contains("><<"), "{picture}");
    folder.run("run a.toml --picture a.png").answered();
    assert!(fs::read(folder.0.path().join("a.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn the_picture_of_a_solution_on_a_large_board_stays_small() {
    let folder = Folder::new();
    let config = "board = { size = 100, place.wazir = [1, 1] }
        query = { ask = 'path', movers = 'wazir', target.wazir = [100, 100] }";
    folder.with("a.toml", config).run("run a.toml --picture a.svg").answered();
    let picture = fs::read_to_string(folder.0.path().join("a.svg")).unwrap();
    assert!(picture.contains("<image ") && picture.len() < 2_000_000, "{}", picture.len());
}

#[test]
fn the_key_to_a_solution_calls_only_a_pit_a_pit() {
    for (tile, is_pit) in [("'pit'", true), ("{ cost = 2 }", false)] {
        let config = format!(
            "board = {{ legend = {{ a = 'wazir', '~' = {tile} }}, map = 'a.~' }}
            query = {{ ask = 'path', movers = 'a', target.a = [1, 2] }}"
        );
        let shown = Folder::new().with("a.toml", config).run("run a.toml").answered();
        assert_eq!(shown.contains("~ pit"), is_pit, "{shown}");
    }
}

#[test]
fn compare_says_whether_an_estimate_is_admissible_and_consistent() {
    let folder = Folder::new();
    let each = "[distance(here, c) for c in food.missing]";
    for (estimate, admissible, consistent) in [
        (format!("([0] + {each}) | max"), true, true),
        (format!("{each} | sum"), false, false),
        ("4 if here.col == 1 and food | length == 0 else 0".into(), true, false),
    ] {
        folder.with("a.toml", format!("{FOOD}estimate = '{estimate}'"));
        let race = "compare a.toml --runs 1 --strategies astar:estimate=own";
        let record = &folder.run(&format!("{race} --format json")).json()["strategies"][0];
        let found = [&record["admissible"], &record["consistent"]];
        assert_eq!(found, [admissible, consistent], "{estimate}");
        let said = folder.run(race).answered().replace('\n', " ");
        assert_eq!(said.contains("it is 6 at [1, 1]"), !admissible, "{said}");
    }
}

#[test]
fn a_distance_that_overlooks_the_variables_says_so() {
    let folder = Folder::new();
    let ran = folder.with("a.toml", FOOD).run("run a.toml --strategy astar:estimate=manhattan");
    ran.ends(0, &["warning", "`movers`"]);
}

#[test]
fn a_search_stops_at_its_limit_of_positions() {
    let folder = Folder::new();
    let config = "board = { legend.1-8 = 'wazir', map = \"123\\n456\\n78.\" }\n\
        query = { ask = 'distances', movers = '1-8', limit = 1000 }";
    for strategy in ["auto", "bfs", "dijkstra"] {
        let ran = folder.with("a.toml", config).run(&format!("run a.toml --strategy {strategy}"));
        ran.ends(3, &["limit", "positions"]);
    }
}

#[test]
fn a_second_map_is_validated_and_shrunk_with_the_first() {
    let folder = Folder::new();
    let toys = |wanted: &str| format!("1000\n0000\n0000\n0000\n0000\n0000\n0000\n{wanted}\n");
    folder.with("a.in", toys("0001")).run("validate moving-toys a.in").answered();
    assert_eq!(folder.with("a.in", toys("0011")).run("validate moving-toys a.in").status, Some(1));
    let ran = folder.run("stress moving-toys --save b.in -- echo 999");
    assert_eq!(ran.status, Some(1));
    assert_eq!(fs::read_to_string(folder.0.path().join("b.in")).unwrap(), "0000\n".repeat(8));
}

#[test]
fn a_judge_refuses_to_follow_the_moves_of_several_pieces() {
    let folder = Folder::new();
    let problem = format!(
        "input.read = 'map:chars'\nboard.legend = {{ '@' = 'wazir', '$' = 'wazir' }}\n[query]\n{PUSH}\n\
         [output]\ntext = \"{{{{ names | join }}}}\"\nread = 'route:moves'"
    );
    folder.with("p.toml", problem).run("check p.toml").ends(2, &["`movers`", "ties"]);
}
