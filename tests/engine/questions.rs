//! The questions other than `path`, on random worlds, stored densely and sparsely.

use serde_json::{Value, json};
use wazir::Registry;

use crate::oracle::{Ask, Mover, UNIT, World};
use crate::support::{Fits, Storage, assert_fields, expect, refusal, rounds, with, with_queries};

/// The configs that describe a world, each with what it can tell of an answer.
fn forms(world: &World, expected: &Value) -> Vec<(String, Value)> {
    let mut forms = vec![(world.config(Storage::Map), expected.clone())];
    if world.wrap == [false; 3] && !world.tells_walls_from_edges() {
        let mut expected = expected.clone();
        for table in ["grid", "mask"] {
            expected.get_mut(table).map(Value::take);
        }
        forms.push((world.config(Storage::WalledIn), expected));
    }
    forms
}

fn expect_everywhere(world: &World, query: &Value, expected: &Value) {
    forms(world, expected).iter().for_each(|(board, expected)| expect(board, query, expected));
}

fn expect_no_start(world: &World, query: &Value) {
    let error = refusal(&with_queries(&world.config(Storage::Map), [query])).to_string();
    assert!(error.contains("no moves from") || error.contains("`toward` has no cell"), "{error}");
}

#[test]
fn moves_and_captures_match_a_walk() {
    for mut random in rounds(1500) {
        let world = random.world(16);
        let ask = Ask { to: Vec::new(), ..random.ask(&world, 1) };
        let (query, mover) = (world.query("moves", &ask), Mover::new(&world, &ask));
        if mover.has_start() {
            expect_everywhere(&world, &query, &mover.moves());
        } else {
            expect_no_start(&world, &query);
        }
    }
}

#[test]
fn attacked_and_safe_cells_match_a_walk() {
    for mut random in rounds(700) {
        let world = random.world(40);
        let (by, all) = (random.side(60), world.cells());
        let on = random.percent(30).then(|| random.several(1, 60, |random| random.pick(&all)));
        for (question, cells) in world.threats(by, on.as_ref().unwrap_or(&all)) {
            let on = on.as_ref().map(|on| world.list(on));
            let query = with(&world.threat_query(question, by), "on", on);
            let mask = world.table(|cell| json!(u8::from(cells.contains(&cell))));
            let expected = json!({"count": cells.len(), "cells": world.list(&cells), "mask": mask});
            expect_everywhere(&world, &query, &expected);
            let count = json!({"count": cells.len()});
            expect_everywhere(&world, &with(&query, "fields", json!(["count"])), &count);
        }
    }
}

#[test]
fn distances_match_dijkstra_under_every_strategy() {
    let mut fits = Fits::new(Registry::standard());
    for mut random in rounds(400) {
        let world = random.world(36);
        let within = random.maybe(40, &[0, 3, 10, 15, 20, 30, 70]).map(|tenths| tenths * UNIT / 10);
        let ask = Ask { to: Vec::new(), within, ..random.ask(&world, 5) };
        let query = world.query("distances", &ask);
        let field = random.pick(&["count", "unreached", "max", "histogram", "touched"]);
        if !Mover::new(&world, &ask).has_start() {
            expect_no_start(&world, &query);
            continue;
        }
        let queries = [with(&query, "fields", json!([field])), query];
        for (board, all) in forms(&world, &Mover::new(&world, &ask).distances()) {
            let expected = [json!({field: all[field]}), all];
            fits.each(&board, &queries, |i, _, answer, config| {
                assert_fields(answer, &expected[i], config);
            });
        }
    }
    fits.assert_at_least(100, |name| ["bfs", "bfs-bits", "dijkstra"].contains(&name));
}

#[test]
fn toward_matches_a_path_from_every_cell() {
    let mut fits = Fits::new(Registry::standard());
    for mut random in rounds(400) {
        let world = random.world(9);
        let within = random.maybe(30, &[0, 10, 15, 30]).map(|tenths| tenths * UNIT / 10);
        let ask = Ask { from: Vec::new(), unnamed: false, within, ..random.ask(&world, 3) };
        let mut query = world.query("distances", &ask);
        query["toward"] = query["to"].take();
        let at_goals = Ask { from: ask.to.clone(), ..ask.clone() };
        if !Mover::lifted(world.clone(), &at_goals, ask.side).has_start() {
            expect_no_start(&world, &query);
            continue;
        }
        // A search out of the goals shares the buffers and the tables.
        let outward = json!({"ask": "distances", "piece": query["piece"], "from": query["toward"], "fields": []});
        let (queries, grid) = ([outward, query], Mover::toward(&world, &ask));
        let costs = grid
            .to_string()
            .split([',', '[', ']'])
            .filter(|cost| cost.parse::<f64>().is_ok())
            .count();
        for (board, expected) in forms(&world, &json!({"grid": grid, "count": costs})) {
            // A hook that always holds sends the search the way of any conditions.
            for board in [board.replace("moves =", "when = 'there.row >= 0'\nmoves ="), board] {
                fits.each(&board, &queries, |i, _, answer, config| {
                    (i == 1).then(|| assert_fields(answer, &expected, config));
                });
            }
        }
    }
    fits.assert_at_least(100, |name| ["bfs", "bfs-bits", "dijkstra"].contains(&name));
}

#[test]
fn routes_are_counted_or_refused_as_endless() {
    let mut endless = 0;
    for mut random in rounds(900) {
        let world = random.world(20);
        let mut ask = random.ask(&world, 4);
        ask.to[0] = random.pick(&Mover::new(&world, &ask).reach(ask.from[0]));
        let query = world.query("routes", &ask);
        if let Some(expected) = Mover::new(&world, &ask).routes() {
            expect_everywhere(&world, &query, &expected);
        } else {
            let config = with_queries(&world.config(Storage::Map), [&query]);
            let error = refusal(&config);
            assert!(error.message().contains("infinite"), "{error}\n{config}");
            endless += 1;
        }
    }
    assert!(endless > 10);
}

#[test]
fn graphs_match_brute_force() {
    for mut random in rounds(350) {
        let world = random.world(10);
        let ask = random.ask(&world, 1);
        let ask = Ask { from: Vec::new(), to: Vec::new(), unnamed: false, ..ask };
        let (query, expected) = (world.query("graph", &ask), Mover::new(&world, &ask).graph());
        expect_everywhere(&world, &query, &expected);
        let counts = json!({"nodes": expected["nodes"], "components": expected["components"]});
        expect_everywhere(&world, &with(&query, "fields", json!(["nodes", "components"])), &counts);
    }
}
