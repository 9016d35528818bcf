//! What the page of `compare --report` holds. tests/browser checks what a browser makes of it.

use std::collections::BTreeMap;
use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::GzDecoder;
use serde_json::Value;

use crate::{Folder, bundled_problems};

/// Each part of `text` that lies between these two.
fn between<'a>(text: &'a str, open: &'a str, close: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(open).skip(1).filter_map(move |rest| Some(rest.split_once(close)?.0))
}

fn page(folder: &Folder) -> String {
    fs::read_to_string(folder.0.path().join("a.html")).unwrap()
}

fn report(folder: &Folder, args: &str) -> String {
    folder.run(&format!("compare {args} --runs 1 --report a.html")).answered();
    page(folder)
}

/// The recorded search of each panel, by its name.
fn searches(page: &str) -> BTreeMap<&str, Value> {
    let packed = between(page, "type=\"text/plain\">", "<").next().unwrap();
    let bytes = BASE64_STANDARD.decode(packed).unwrap();
    let recording: Value = serde_json::from_reader(GzDecoder::new(&bytes[..])).unwrap();
    between(page, "<figcaption><b>", "<")
        .zip(recording["searches"].as_array().unwrap().clone())
        .collect()
}

/// Each strategy's entry in a column of the table.
fn column<'a>(page: &'a str, heading: &str) -> BTreeMap<&'a str, String> {
    let cell = format!("data-heading=\"{heading}\" class=\"number\">");
    let entry = |row: &'a str| {
        Some((row.split_once('<')?.0, between(row, &cell, "<").next()?.replace(',', "")))
    };
    between(page, "<th scope=\"row\">", "</tr>").filter_map(entry).collect()
}

#[test]
fn the_panels_of_every_stored_case_count_what_the_table_counts() {
    let (folder, mut compared) = (Folder::new(), 0);
    // The report of a puzzle, a placement or a tour has players in place of panels.
    let has_panels = |problem: &std::path::Path| {
        let config = fs::read_to_string(problem.join("problem.toml")).unwrap();
        ["movers", "\"placements\"", "\"tours\""].iter().all(|word| !config.contains(word))
    };
    for (name, problem) in bundled_problems().filter(|(_, problem)| has_panels(problem)) {
        for entry in fs::read_dir(problem.join("cases")).unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_none_or(|extension| extension != "in") {
                continue;
            }
            folder.with("a.in", fs::read(&path).unwrap());
            let ran = folder.run(&format!("compare {name} a.in --runs 1 --report a.html"));
            if ran.err.contains("there is nothing to compare") {
                continue;
            }
            ran.answered();
            let page = page(&folder);
            let mut table = column(&page, "expanded");
            table.extend(column(&page, "in the replay"));
            for (strategy, search) in searches(&page) {
                // A strategy whose sample ended before that search has no count of it.
                if let Some(count) = table.get(strategy) {
                    assert_eq!(&search["expanded"].to_string(), count, "{strategy} on {path:?}");
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 500, "{compared}");
}

#[test]
fn the_replay_says_which_query_it_is_and_the_table_counts_that_one() {
    let folder = Folder::new();
    let query = |name, to| {
        format!(
            "[[query]]\nname = '{name}'\nask = 'path'\npiece = 'wazir'\nfrom = [1, 1]\nto = [1, {to}]\n"
        )
    };
    let queries = query("near", 3) + &query("far", 9);
    folder.with("a.toml", format!("board.size = [1, 9]\n{queries}"));
    let problem =
        "input.read = 'w'\nboard.size = [1, 'w']\noutput.text = '{{ near.cost }} {{ far.cost }}'";
    folder.with("p.toml", format!("{problem}\n{queries}")).with("p.in", "9\n");
    for (args, all, place) in [
        ("a.toml", "adds up 2 queries", "counts: query 2 (far)."),
        ("p.toml p.in", "adds up 2 searches", "counts: case 1, query “far”."),
    ] {
        let page = report(&folder, &format!("{args} --strategies bfs"));
        assert!(page.contains(all) && page.contains(place), "{args}");
        let counts =
            ["expanded", "in the replay"].map(|heading| column(&page, heading)["bfs"].clone());
        assert_eq!(counts, ["10", "8"]);
        assert_eq!(searches(&page)["bfs"]["expanded"], 8);
    }
}

#[test]
fn dijkstra_is_replayed_cheapest_first() {
    let folder = Folder::new();
    folder.with("a.toml", include_str!("../../configs/rooms.toml"));
    let page = report(&folder, "a.toml --strategies dijkstra,astar:estimate=zero");
    assert_eq!(searches(&page).len(), 2);
    for (name, search) in searches(&page) {
        // Each cost is recorded as its difference from the one before.
        let rises = search["costs"].as_array().unwrap();
        assert_eq!(rises.len(), 1016, "{name}");
        assert_eq!(rises.iter().filter(|rise| rise.as_i64().unwrap() < 0).count(), 0, "{name}");
    }
    assert_eq!(column(&page, "guarantee kept")["dijkstra"], "yes");
}

#[test]
fn a_strategy_has_one_colour_in_both_plots() {
    let folder = Folder::new();
    let query = |to| {
        format!("[[query]]\nask = 'path'\npiece = 'octile'\nfrom = [1, 1]\nto = [{to}, {to}]\n")
    };
    folder.with("a.toml", format!("board.size = 200\n{}{}", query(100), query(200)));
    // On open ground `subgoal` expands nothing, so it has no line in the second plot.
    let page =
        report(&folder, "a.toml --strategies subgoal,dijkstra,petgraph-astar,pathfinding-astar");
    let rows: Vec<_> = between(&page, "<th scope=\"row\">", "<").collect();
    let mut lines = 0;
    for series in between(&page, "class=\"series colour-", "</text>") {
        let (colour, name) = (&series[..1], series.rsplit('>').next().unwrap());
        assert_eq!(rows[colour.parse::<usize>().unwrap()], name);
        lines += 1;
    }
    assert_eq!(lines, 4 + 3);
}
