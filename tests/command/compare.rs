//! Scenarios, and `compare` as a judge.

use crate::Folder;

const MAP: &str = "type octile\nheight 3\nwidth 5\nmap\n...@.\n.@.@.\n...@.\n";

fn scenario(rows: &[&str]) -> String {
    rows.iter()
        .fold("version 1\n".into(), |text, row| format!("{text}0 elsewhere/a.map 5 3 {row}\n"))
}

#[test]
fn a_scenario_is_answered_row_by_row() {
    let folder = Folder::new();
    folder
        .with("a.map", MAP)
        .with("a.scen", scenario(&["0 0 2 2 4", "0 0 0 0 0", "0 0 4 0 0", "1 1 0 0 0"].repeat(9)));
    for threads in [1, 2] {
        let out = folder.run(&format!("run a.scen --threads {threads}")).answered();
        assert_eq!(out, "4\n0\nunreachable\nblocked\n".repeat(9));
    }
    assert!(
        folder
            .run("run a.scen --format json")
            .answered()
            .starts_with("{\"ask\":\"path\",\"status\":\"found\",\"cost\":4}\n")
    );
    let table = folder.run("compare a.scen --runs 1 --format json").json();
    let entry = |name: &str| {
        table["strategies"].as_array().unwrap().iter().find(|entry| entry["name"] == name).unwrap()
    };
    assert!(entry("bfs")["reason"].as_str().unwrap().contains("cost the same"));
    assert_eq!(
        (&entry("jps")["correct"], &entry("subgoal")["guarantee"]),
        (&true.into(), &"optimal".into())
    );
}

#[test]
fn a_published_length_that_disagrees_is_reported() {
    let folder = Folder::new();
    folder.with("a.map", MAP).with("a.scen", scenario(&["0 0 2 0 2", "0 0 2 2 2.83"]));
    folder.run("run a.scen").ends(0, &["1 of 2 costs disagree", "row 2"]);
    folder.run("compare a.scen --runs 1 --format json").ends(1, &["row 2", "2.83"]);
}

#[test]
fn a_problem_is_compared_on_its_input() {
    let folder = Folder::new();
    folder.with("a.in", "1 1 8 7 5 6\n1 1 3 3 2 2\n");
    let table = folder
        .run("compare incomplete-chessboard a.in --runs 2 --strategies bfs,jps --format json")
        .json();
    assert_eq!(
        (&table["queries"], &table["strategies"][0]["name"], &table["strategies"][1]["fits"]),
        (&2.into(), &"bfs".into(), &false.into())
    );
}

#[test]
fn a_query_that_uses_an_earlier_path_is_the_same_for_every_strategy() {
    let config = |start: &str| {
        format!(
            "board.map = \"S...\\n....\\n....\\n...G\"\n\
             [[query]]\nname = 'way'\nask = 'path'\npiece = 'wazir'\n\
             [[query]]\nname = 'on'\nask = 'path'\npiece = 'king'\n{start}\n"
        )
    };
    let folder = Folder::new();
    for start in ["from = 'way.cells[3]'", "for = 'c in way.cells'\nfrom = 'c'"] {
        let problem = format!("input.read = 'n'\noutput.text = '{{{{ n }}}}'\n{}", config(start));
        folder.with("a.toml", config(start)).with("p.toml", problem).with("1.in", "1\n");
        for subject in ["a.toml", "p.toml 1.in"] {
            folder.run(&format!("compare {subject} --runs 1 --report a.html")).answered();
        }
    }
}

#[test]
fn a_race_goes_on_without_a_strategy_whose_path_overflows() {
    let folder = Folder::new();
    folder.with(
        "a.toml",
        "board = { legend.'~'.cost = 4e18, map = \"S~~~~~~G\\n........\" }\n\
        query = { ask = 'path', piece = 'wazir' }",
    );
    let race = folder.run("compare a.toml --strategies dijkstra,greedy --format json").json();
    let fits = Vec::from_iter(race["strategies"].as_array().unwrap().iter().map(|it| &it["fits"]));
    assert_eq!(fits, [true, false]);
}

#[test]
fn threads_do_not_change_the_answers_of_a_config() {
    let query = |index: usize| {
        let limit = if index == 150 { 9 } else { 99_999 };
        format!(
            "[[query]]\nask = 'path'\npiece = 'knight'\nstrategy = 'bfs'\nfrom = [1, 1]\nto = [70, {}]\nlimit = {limit}\n",
            index % 70 + 1
        )
    };
    let folder = Folder::new();
    folder.with("a.toml", format!("board.size = 70\n{}", (0..200).map(query).collect::<String>()));
    for format in ["json", "text"] {
        let [one, two] = [1, 2].map(|threads| {
            folder
                .run(&format!("run a.toml --format {format} --threads {threads}"))
                .ends(3, &["limit of 9"])
        });
        assert!(one.out == two.out && one.out.lines().count() >= 200);
    }
}

#[test]
fn a_folder_is_compared_map_by_map_without_its_bad_scenario() {
    let folder = Folder::new();
    for name in ["maps/a", "maps/more/b"] {
        let rows = scenario(&["0 0 2 2 4", "0 0 4 0 0"])
            .replace("a.map", &format!("{}.map", &name[name.len() - 1..]));
        folder.with(&format!("{name}.map"), MAP).with(&format!("{name}.scen"), rows);
    }
    let race = "--runs 1 --strategies jps,astar:estimate=zero,bfs";
    let both = folder
        .run(&format!("compare maps/a.scen maps/more/b.scen {race} --format json"))
        .quietly()
        .json();
    assert_eq!((&both["queries"], &both["maps"][1]["map"]), (&4.into(), &"b.map".into()));
    let expanded = |part: &serde_json::Value| {
        part["strategies"].as_array().unwrap().iter().find(|entry| entry["name"] == "jps").unwrap()
            ["expanded"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(expanded(&both), 2 * expanded(&both["maps"][0]));

    folder.with("maps/bad.scen", "version 1\n0 none.map 1 1 0 0 0 0 0\n");
    let text = folder
        .run(&format!("compare maps {race} --report a.html"))
        .ends(2, &["bad.scen", "none.map"])
        .out;
    for part in [
        "maps: 4 queries",
        "astar:estimate=zero",
        "Time by map",
        "a.map",
        "b.map",
        "bad.scen was left out",
    ] {
        assert!(text.contains(part), "no {part} in {text}");
    }
    assert!(!text.lines().any(|line| line.starts_with("jps") && line.contains('±')), "{text}");
    folder.run(&format!("compare maps {race} --report maps/a.map")).ends(2, &["this run reads it"]);
    folder.with("empty/notes.txt", "").run("compare empty").ends(2, &["no scenario"]);
}

#[test]
fn each_query_has_a_record() {
    let folder = Folder::new();
    folder.with("a.map", MAP).with("a.scen", scenario(&["0 0 2 2 4", "0 0 4 0 0", "0 0 1 0 1"]));
    let run = "compare a.scen --runs 2 --strategies dijkstra,dfs --per-query --format";
    let csv = folder.run(&format!("{run} csv")).answered();
    let rows: Vec<_> = csv.lines().map(|row| row.rsplitn(3, ',').last().unwrap()).collect();
    assert!(
        csv.starts_with("file,query,name,cost,least,expanded,time_us\n") && rows.len() == 7,
        "{csv}"
    );
    assert_eq!(
        [rows[1], rows[3], rows[5]],
        ["a.scen,1,dijkstra,4,4", "a.scen,2,dijkstra,,", "a.scen,3,dijkstra,1,1"]
    );
    let lines = folder.run(&format!("{run} json")).answered();
    let sealed: serde_json::Value = serde_json::from_str(lines.lines().nth(3).unwrap()).unwrap();
    assert_eq!(
        (&sealed["name"], &sealed["expanded"], sealed["cost"].is_null()),
        (&"dfs".into(), &8.into(), true)
    );
    folder.run(&format!("{run} text")).ends(2, &["--format csv"]);
}

#[test]
fn the_budget_ends_a_runaway_search_which_is_only_run_by_name() {
    let folder = Folder::new();
    folder.with("a.toml", "board = { size = 12, place.wall = ['a2', 'b1'] }\nquery = { ask = 'path', piece = 'wazir', from = 'h8', to = 'a1' }");
    assert!(!folder.run("compare a.toml --runs 1").answered().contains("ida-star"));
    let race = "compare a.toml --runs 1 --budget 0.3 --strategies ida-star,astar";
    let text = folder.run(&format!("{race} --report a.html")).answered();
    assert!(
        text.lines().any(|line| line.starts_with("ida-star") && line.contains("  stopped")),
        "{text}"
    );
    let stopped = &folder.run(&format!("{race} --format json")).json()["strategies"][1];
    assert!(
        stopped["stopped"] == true && stopped["reason"].as_str().unwrap().contains("budget"),
        "{stopped}"
    );
}

#[test]
fn a_report_of_a_million_cells_stays_small() {
    let mut seed = 1u64;
    let mut symbol = |_| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        char::from(b"123456789#"[(seed >> 40) as usize % 10])
    };
    let rows: Vec<String> = (0..1024).map(|_| (0..1024).map(&mut symbol).collect()).collect();
    let board = "file = 'a.txt', legend.1-9.cost = 'symbol', place.floor = [[1, 1], [1024, 1024]]";
    let folder = Folder::new();
    folder.with("a.txt", rows.join("\n"));
    folder.with("a.toml", format!("board = {{ {board} }}\nquery = {{ ask = 'path', piece = 'king', from = [1, 1], to = [1024, 1024] }}"));
    let strategies = "dijkstra,astar,dfs,astar-bidirectional,astar:estimate=zero";
    folder
        .run(&format!(
            "compare a.toml --runs 1 --budget 60 --strategies {strategies} --report a.html"
        ))
        .answered();
    let page = std::fs::read_to_string(folder.0.path().join("a.html")).unwrap();
    assert!(
        page.len() < 5_000_000 && page.matches("class=\"panel\"").count() == 5,
        "{}",
        page.len()
    );
}

#[test]
fn a_bundled_problem_is_found_beside_a_program_of_its_name_and_takes_no_piece() {
    let folder = Folder::new();
    folder.with("incomplete-chessboard", b"\x7fELF").with("1.in", "1 1 8 7 5 6\n");
    folder.run("check incomplete-chessboard").answered();
    folder.run("compare incomplete-chessboard 1.in --strategies bfs --runs 1").answered();
    folder.run("compare knight-moves 1.in --piece king").ends(2, &["takes no --piece"]);
}
