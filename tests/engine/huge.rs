//! Open boards too large to allocate, where rays are not walked but looked up.

use serde_json::json;

use crate::oracle::{Ask, Cell, Lattice, Mover, Rule, Side, Tile, UNIT, World};
use crate::support::{Random, Storage, expect, rounds, with};

/// Just too large to allocate, so that the oracle can still walk across it.
const SIDE: i64 = 10_002;

/// Things lie in clusters on a coarse grid, so that far-off ones are often in line.
fn spot(random: &mut Random, world: &World) -> Cell {
    let lines: &[i64] =
        if world.size.is_some() { &[2, SIDE / 2 - 1, SIDE - 4] } else { &[-300, 0, 300] };
    let [row, col] = [(); 2].map(|()| random.pick(lines) + random.between(-2, 3));
    [0, row, col]
}

fn world(random: &mut Random) -> World {
    let hex = Lattice::Hex(random.percent(50), random.percent(50));
    let lattice = random.pick(&[Lattice::Square, Lattice::Square, hex]);
    let pieces = (0..3).map(|_| random.piece(lattice, Some(UNIT))).collect();
    let mut world = World { lattice, ..World::plain(SIDE, SIDE, pieces) };
    match random.percent(50) {
        true => world.size = None,
        false => world.wrap = [false, random.percent(40), random.percent(40)],
    }
    for _ in 0..random.between(5, 60) {
        let piece = Tile::Piece(random.pick(&[0, 1, 2]), random.side(100).unwrap());
        let tile = random.pick(&[Tile::Wall, Tile::Wall, Tile::Pit, piece]);
        world.tiles.insert(spot(random, &world), tile);
    }
    world
}

#[test]
fn far_off_attackers_are_found_from_the_cells_asked_about() {
    for mut random in rounds(120) {
        let world = world(&mut random);
        let (by, most) = (random.side(50), random.pick(&[3, 300, 300]));
        let on = random.several(most / 3, most, |random| spot(random, &world));
        for (question, cells) in world.threats(by, &on) {
            let query = with(&world.threat_query(question, by), "on", world.list(&on));
            let expected = json!({"count": cells.len(), "cells": world.list(&cells), "mask": null});
            expect(&world.config(Storage::Listed), &query, &expected);
        }
    }
}

#[test]
fn safe_cells_are_counted_without_listing_them() {
    for mut random in rounds(30) {
        let world = world(&mut random);
        if world.size.is_some() {
            let mut taken = world.attacked(Some(Side::White));
            taken.extend(world.tiles.keys());
            let query = world.threat_query("safe", Some(Side::White));
            let expected = json!({"count": SIDE * SIDE - taken.len() as i64, "cells": null});
            expect(&world.config(Storage::Listed), &query, &expected);
        }
    }
}

#[test]
fn a_mover_glides_and_hops_far_and_avoids_far_off_attackers() {
    for mut random in rounds(140) {
        let mut world = world(&mut random);
        // Only moves that are few, so that they can be listed on an unbounded board.
        for movement in &mut world.pieces[0].moves {
            if matches!(movement.rule, Rule::Slide { range: None } | Rule::Hop { any: true }) {
                movement.rule = random.pick(&[Rule::Glide, Rule::Hop { any: false }]);
            }
        }
        let from = vec![spot(&mut random, &world)];
        let ask = Ask { from, avoid: random.percent(40), ..Ask::default() };
        let board = world.config(Storage::Listed);
        let mover = Mover::new(&world, &ask);
        if mover.has_start() {
            expect(&board, &world.query("moves", &ask), &mover.moves());
        }
    }
}
