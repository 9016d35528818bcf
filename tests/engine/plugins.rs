//! Rules written in Rust. They take the names of `leap` and `slide`, so the oracle knows them.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use wazir::{Offset, Ray, Registry, Rule, Walk, check_rule};

use crate::oracle::{self, Corners, World};
use crate::paths::{check_movers, is_general, movers};
use crate::spaces::inspect;
use crate::support::{Fits, Storage, assert_fields, rounds, run, with_queries};

#[derive(Deserialize, JsonSchema)]
struct Leap {
    by: Offset,
    via: Vec<Offset>,
}

impl Rule for Leap {
    fn walk(&self, walk: &mut Walk<'_>) {
        if self.via.iter().all(|&via| walk.look(via).is_clear()) {
            walk.land(self.by);
        }
    }

    fn reach(&self) -> Option<u32> {
        [self.by.layer, self.by.row, self.by.col]
            .map(|part| part.unsigned_abs() as u32)
            .into_iter()
            .max()
    }

    fn is_reversible(&self) -> bool {
        self.via.is_empty()
    }
}

/// It promises nothing.
#[derive(Deserialize, JsonSchema)]
struct Slide {
    by: Offset,
    range: Option<u64>,
}

impl Rule for Slide {
    fn walk(&self, walk: &mut Walk<'_>) {
        walk.ray(Offset::ZERO, &Ray::slide(self.by, self.range));
    }
}

fn registry() -> Registry {
    Registry::standard().rule::<Leap>("leap", "").rule::<Slide>("slide", "")
}

/// A rule in Rust minds its own corners, and cannot be a leg.
fn cut_corners(world: &mut World) {
    for piece in &mut world.pieces {
        piece.corners = Corners::Always;
        piece.moves.retain(|movement| {
            !matches!(movement.rule, oracle::Rule::Bent { .. } | oracle::Rule::Line(..))
        });
    }
}

#[test]
fn a_rule_in_rust_moves_and_attacks_under_every_general_strategy() {
    let mut fits = Fits::new(registry());
    for mut random in rounds(220) {
        let mut world = random.world(14);
        cut_corners(&mut world);
        let (board, movers) = (world.config(Storage::Map), movers(&mut random, &world, |_, _| {}));
        check_movers(&mut fits, &mut random, &board, &movers);
        let config = with_queries(&board, [&json!({"ask": "attacks"})]);
        let expected = json!({"cells": world.list(&world.attacked(None))});
        assert_fields(&run(&registry(), &config).unwrap()[0], &expected, &config);
    }
    fits.assert_at_least(20, |name| {
        is_general(name) && !["bfs-bits", "dijkstra-buckets"].contains(&name)
    });
}

#[test]
fn a_rule_in_rust_gets_true_predecessors_and_estimates() {
    inspect(&registry(), 300, cut_corners);
}

/// The xiangqi horse, with whatever promises.
struct Horse {
    reach: u32,
    is_reversible: bool,
}

impl Rule for Horse {
    fn walk(&self, walk: &mut Walk<'_>) {
        Leap { by: Offset::new(2, 1), via: vec![Offset::new(1, 0)] }.walk(walk);
    }

    fn reach(&self) -> Option<u32> {
        Some(self.reach)
    }

    fn is_reversible(&self) -> bool {
        self.is_reversible
    }
}

#[test]
fn check_rule_catches_false_promises() {
    let check = |reach, is_reversible| check_rule(Horse { reach, is_reversible });
    check(2, false).unwrap();
    check_rule(Slide { by: Offset::new(1, 1), range: None }).unwrap();
    assert!(check(1, false).unwrap_err().message().contains("`reach`"));
    assert!(check(2, true).unwrap_err().message().contains("`is_reversible`"));
}

/// The command prints to the real stdout, so the test runs itself again to read that.
#[test]
#[cfg(feature = "cli")]
fn a_rule_written_in_rust_is_drawn_alone_and_blocked() {
    if let Ok(config) = std::env::var("WAZIR_PIECES") {
        return assert_eq!(
            wazir::cli::run(&registry(), ["wazir", "piece", "lame", "--config", &config]),
            0
        );
    }
    let config = tempfile::NamedTempFile::with_suffix(".toml").unwrap();
    std::fs::write(&config, "pieces.lame = { rule = 'leap', by = [0, 2], via = [[0, 1]] }")
        .unwrap();
    let mut again = std::process::Command::new(std::env::current_exe().unwrap());
    let output = again
        .arg("is_drawn_alone_and_blocked")
        .env("WAZIR_PIECES", config.path())
        .output()
        .unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let (alone, blocked) = text.split_once("Among blockers").expect(&text);
    let (boards, facts) = blocked.split_once("the piece").unwrap();
    assert_eq!([alone, boards].map(|board| board.matches('*').count()), [4, 3], "{text}");
    assert!(facts.contains("not promised") && facts.contains("2 cells"), "{facts}");
}
