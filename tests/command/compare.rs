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
