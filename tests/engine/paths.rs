//! `path` on random worlds: every strategy keeps its guarantee or refuses.

use serde_json::json;
use wazir::Registry;

use crate::oracle::{Ask, Lattice, Mover, UNIT, World};
use crate::support::{Fits, INEXACT, Random, Storage, assert_fields, check_path, rounds, with};

/// Half the goals are moved to where the piece can get, or few paths would be found.
pub fn movers(
    random: &mut Random,
    world: &World,
    vary: impl Fn(&mut Random, &mut Ask),
) -> Vec<Mover> {
    let mut asks = vec![random.ask(world, 12), random.ask(world, 12)];
    // The same mover again, so that what was prepared for it is used twice.
    asks.push(Ask { to: random.ask(world, 1).to, ..asks[1].clone() });
    let mover = |mut ask: Ask| {
        vary(random, &mut ask);
        if random.percent(60) {
            ask.to[0] = random.pick(&Mover::new(world, &ask).reach(ask.from[0]));
        }
        Mover::new(world, &ask)
    };
    asks.into_iter().map(mover).collect()
}

/// Asks for the path of each mover under every strategy.
pub fn check_movers(fits: &mut Fits, random: &mut Random, board: &str, movers: &[Mover]) {
    let outcomes: Vec<_> = movers.iter().map(Mover::outcome).collect();
    // Some strategies take a shorter road when no path is wanted.
    let fields = random.percent(25).then(|| json!(["status", "cost"]));
    let query = |m: &Mover| with(&m.world.query("path", &m.ask), "fields", fields.clone());
    let queries: Vec<_> = movers.iter().map(query).collect();
    fits.each(board, &queries, |i, strategy, answer, config| {
        check_path(&movers[i], &outcomes[i], strategy, answer, config);
    });
}

fn check_paths(count: u64, storage: Storage, vary: fn(&mut Random, &mut Ask)) -> Fits {
    let mut fits = Fits::new(Registry::standard());
    for mut random in rounds(count) {
        let mut world = random.world(36);
        if storage == Storage::WalledIn {
            world.wrap = [false; 3];
            if world.tells_walls_from_edges() {
                continue;
            }
        }
        let movers = movers(&mut random, &world, vary);
        // A hook that always holds must change nothing.
        let hook = if random.percent(15) { "when = 'there.row >= 0'\nmoves =" } else { "moves =" };
        let board = world.config(storage).replace("moves =", hook);
        check_movers(&mut fits, &mut random, &board, &movers);
    }
    fits
}

fn near_or_closest(random: &mut Random, ask: &mut Ask) {
    (ask.near, ask.closest) = (random.maybe(50, &[0, 1, 1, 2, 5]), random.percent(60));
}

pub fn is_general(strategy: &str) -> bool {
    !["jps", "jps-landmarks", "subgoal"].contains(&strategy)
}

#[test]
fn every_strategy_keeps_its_guarantee_or_refuses() {
    check_paths(640, Storage::Map, |_, _| {}).assert_at_least(150, is_general);
}

#[test]
fn boards_wider_than_a_word_give_the_same_paths() {
    let mut fits = Fits::new(Registry::standard());
    for mut random in rounds(24) {
        let (long, short) = (random.between(60, 140), random.between(5, 20));
        let (rows, cols) = random.pick(&[(long, short), (short, long)]);
        let pieces = (0..3).map(|_| random.piece(Lattice::Square, Some(UNIT))).collect();
        let wrap = [false, random.percent(25), random.percent(25)];
        let mut world = World { wrap, ..World::plain(rows, cols, pieces) };
        random.scatter(&mut world, Some(UNIT));
        let movers = movers(&mut random, &world, |_, _| {});
        check_movers(&mut fits, &mut random, &world.config(Storage::Map), &movers);
    }
    fits.assert_at_least(10, is_general);
}

#[test]
fn near_and_closest_end_where_they_should() {
    check_paths(200, Storage::Map, near_or_closest).assert_at_least(40, is_general);
}

#[test]
fn sparse_storage_gives_the_same_paths() {
    check_paths(150, Storage::WalledIn, |random, ask| {
        if random.percent(30) {
            near_or_closest(random, ask);
        }
    });
}

#[test]
fn ties_first_fixes_the_path_under_every_optimal_strategy() {
    let mut fits = Fits::new(Registry::standard());
    for mut random in rounds(250) {
        let world = random.world(20);
        let movers = movers(&mut random, &world, |random, ask| {
            ask.from.truncate(1);
            if random.percent(25) {
                near_or_closest(random, ask);
            }
        });
        let outcomes: Vec<_> = movers.iter().map(Mover::outcome).collect();
        let query = |mover: &Mover| with(&world.query("path", &mover.ask), "ties", "first");
        let queries: Vec<_> = movers.iter().map(query).collect();
        fits.each(&world.config(Storage::Map), &queries, |i, strategy, answer, config| {
            assert!(!INEXACT.contains(&strategy), "not refused:\n{config}");
            check_path(&movers[i], &outcomes[i], strategy, answer, config);
            if let Some(path) = movers[i].first_path(&outcomes[i]) {
                assert_fields(answer, &json!({"cells": world.list(&path)}), config);
            }
        });
    }
    fits.assert_at_least(100, |name| ["bfs", "bfs-bits", "astar"].contains(&name));
}
