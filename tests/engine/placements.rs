//! `placements` against a look at every way to stand the pieces.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::oracle::{
    Cell, Corners, Lattice, Movement, Piece, Rule, Side, Symmetry, Tile, UNIT, World,
};
use crate::support::{
    Random, SolverFits, Storage, answer, assert_fields, refusal, rounds, with, with_queries,
};

/// Each cell in reading order, with the place of its piece among the kinds.
type Placement = Vec<(Cell, usize)>;
type Test = fn(Cell, Cell) -> bool;
type Score = fn(Cell) -> i64;

/// Each formula, and the same in Rust.
const CONDITIONS: [(&str, Test); 3] = [
    ("there.row > here.row", |from, to| to[1] > from[1]),
    ("(there.row + there.col) % 3 != 0", |_, to| (to[1] + to[2]) % 3 != 0),
    ("here.col % 2 == 0", |from, _| from[2] % 2 == 0),
];
const SCORES: [(&str, Score); 4] = [
    ("(3 * here.row + 5 * here.col) % 7", |[_, row, col]| (3 * row + 5 * col) % 7),
    ("(here.row * here.col) % 4 - 1", |[_, row, col]| row * col % 4 - 1),
    ("(here.row + here.col) % 2", |[_, row, col]| (row + col) % 2),
    ("-2", |_| -2),
];

struct Question {
    world: World,
    /// Each piece, and its count or word.
    kinds: Vec<(usize, Value)>,
    on: Option<BTreeSet<Cell>>,
    cover: Option<BTreeSet<Cell>>,
    peaceful: Option<bool>,
    /// Whether the floor and each other open tile have one piece each.
    has_groups: bool,
    score: Option<(&'static str, Score)>,
    /// The condition of the piece `p0`.
    when: Option<(&'static str, Test)>,
}

impl Question {
    fn random(random: &mut Random, world: World) -> Self {
        let some = |random: &mut Random, chance| {
            BTreeSet::from_iter(world.cells().into_iter().filter(|_| random.percent(chance)))
        };
        let first = random.pick(&[0, 1, 2]);
        let kinds = match random.between(0, 9) {
            0 | 1 => vec![
                (first, json!(random.between(0, 2))),
                ((first + 1) % 3, json!(random.between(1, 2))),
            ],
            2..=4 => vec![(first, json!(random.between(0, 4)))],
            _ => vec![(first, json!(random.pick(&["most", "most", "most", "fewest", "any"])))],
        };
        let mut on = random.percent(25).then(|| some(random, 70));
        while world
            .open_cells()
            .iter()
            .filter(|it| on.as_ref().is_none_or(|on| on.contains(*it)))
            .count()
            > if kinds[0].1.is_string() { 9 } else { 12 }
        {
            on.get_or_insert_with(|| some(random, 100)).remove(&random.pick(&world.cells()));
        }
        let share = random.pick(&[30, 60, 100]);
        Self {
            cover: random
                .percent(if kinds[0].1 == "fewest" { 85 } else { 25 })
                .then(|| some(random, share)),
            peaceful: random.maybe(30, &[true, true, false]),
            has_groups: random.percent(10),
            score: random.maybe(25, &SCORES),
            when: random.maybe(15, &CONDITIONS),
            kinds,
            on,
            world,
        }
    }

    fn board(&self) -> String {
        let when = self.when.map_or(String::new(), |(when, _)| format!("when = '{when}'\n"));
        self.world.config(Storage::Map).replace("[pieces.p0]\n", &format!("[pieces.p0]\n{when}"))
    }

    /// The symbol of each open tile, as the config has it.
    fn groups(&self) -> BTreeMap<char, Vec<Cell>> {
        let (board, mut groups) = (self.board(), BTreeMap::<_, Vec<_>>::new());
        let map = board.split("'''").nth(1).unwrap().chars().filter(|&it| it != '\n');
        let open = map.zip(self.world.cells()).filter(|&(_, cell)| self.world.tile(cell).is_open());
        open.for_each(|(symbol, cell)| groups.entry(symbol).or_default().push(cell));
        groups.retain(|_, _| self.has_groups);
        groups
    }

    /// The query's lines. `place` is written by hand, since the order of its keys matters.
    fn query(&self) -> (String, Value) {
        let place = self.kinds.iter().map(|(piece, count)| format!("p{piece} = {count}"));
        let symbols = Vec::from_iter(self.groups().into_keys());
        let query = json!({
            "ask": "placements",
            "on": self.on.as_ref().map(|on| self.world.list(on)),
            "cover": self.cover.as_ref().map(|cover| self.world.list(cover)),
            "peaceful": self.peaceful,
            "one_in": Some(symbols).filter(|symbols| !symbols.is_empty()),
            "score": self.score.map(|(score, _)| score),
        });
        (format!("place = {{ {} }}\n", Vec::from_iter(place).join(", ")), query)
    }

    fn is_lawful(&self, placement: &Placement, groups: &BTreeMap<char, Vec<Cell>>) -> bool {
        let is_added = |cell: &Cell| placement.iter().any(|(other, _)| other == cell);
        if groups.values().any(|cells| cells.iter().filter(|it| is_added(it)).count() != 1) {
            return false;
        }
        let mut world = self.world.clone();
        let tile =
            |&(cell, kind): &(Cell, usize)| (cell, Tile::Piece(self.kinds[kind].0, Side::White));
        world.tiles.extend(placement.iter().map(tile));
        let (mut bare, mut is_at_war) = (self.cover.clone().unwrap_or_default(), false);
        for (&from, &tile) in world.tiles.iter().filter(|(_, it)| matches!(it, Tile::Piece(..))) {
            let when = self.when.filter(|_| matches!(tile, Tile::Piece(0, _)));
            let attacked = world.attacked_by(|cell, _| cell == from).into_iter();
            for to in attacked.filter(|&to| when.is_none_or(|(_, test)| test(from, to))) {
                is_at_war |=
                    is_added(&to) || is_added(&from) && matches!(world.tile(to), Tile::Piece(..));
                bare.remove(&to);
            }
        }
        !(is_at_war && self.peaceful.unwrap_or(self.cover.is_none()))
            && bare.iter().all(|&cell| !world.tile(cell).is_open())
    }

    fn score(&self, placement: &Placement) -> Option<i64> {
        self.score.map(|(_, score)| placement.iter().map(|&(cell, _)| score(cell)).sum())
    }

    /// All that the query keeps, in order.
    fn placements(&self) -> Vec<Placement> {
        let had =
            |placement: &Placement, kind| placement.iter().filter(|it| it.1 == kind).count() as u64;
        let mut all = vec![Placement::new()];
        for cell in self.world.open_cells() {
            let is_on = self.on.as_ref().is_none_or(|on| on.contains(&cell));
            for (before, kind) in
                (0..all.len()).flat_map(|it| (0..self.kinds.len()).map(move |kind| (it, kind)))
            {
                if is_on && self.kinds[kind].1 != had(&all[before], kind) {
                    all.push([&all[before][..], &[(cell, kind)]].concat());
                }
            }
        }
        let groups = self.groups();
        all.retain(|placement| {
            let mut counts = self.kinds.iter().enumerate();
            counts.all(|(kind, (_, count))| count.is_string() || *count == had(placement, kind))
                && self.is_lawful(placement, &groups)
        });
        let worth = |placement: &Placement| {
            let sign =
                i64::from(self.kinds[0].1 == "most") - i64::from(self.kinds[0].1 == "fewest");
            (sign * placement.len() as i64, self.score(placement))
        };
        let best = all.iter().map(worth).max();
        all.retain(|placement| Some(worth(placement)) == best);
        all.sort_by_key(|placement| placement.iter().copied().unzip::<_, _, Vec<_>, Vec<_>>());
        all
    }

    fn fields(&self, placement: Option<&Placement>) -> Value {
        let pieces = || placement.into_iter().flatten();
        let mut fields = json!({
            "status": if placement.is_some() { "found" } else { "impossible" },
            "size": placement.map(Vec::len),
            "cells": self.world.list(pieces().map(|(cell, _)| cell)),
            "names": Vec::from_iter(pieces().map(|&(_, kind)| format!("p{}", self.kinds[kind].0))),
        });
        if self.score.is_some() {
            fields["score"] = json!(placement.and_then(|it| self.score(it)));
        }
        fields
    }

    /// Asks for one placement, for their count, and for the first few. It gives them all.
    fn check(&self, fits: &mut SolverFits) -> Vec<Placement> {
        let (all, (place, query)) = (self.placements(), self.query());
        let board = self.board();
        let mut shown = Vec::from_iter(all.iter().map(|it| self.fields(Some(it))));
        shown.extend(all.is_empty().then(|| self.fields(None)));
        let names = Vec::from_iter(shown[0].as_object().unwrap().keys().map(String::as_str));
        let is_shown = |answer: &Value, config: &str| {
            let is_same = |fields: &Value| names.iter().all(|&name| answer[name] == fields[name]);
            assert!(shown.iter().any(is_same), "{answer} is not like {}\n{config}", shown[0]);
        };
        let query = with(&query, &format!("{place}limit"), 100_000_000);
        fits.each(&board, &with(&query, "fields", names.clone()), is_shown);
        let counted = with(&query, "fields", [&names[..], &["ways"]].concat());
        fits.each(&board, &counted, |answer, config| {
            is_shown(answer, config);
            assert_fields(answer, &json!({"ways": all.len().to_string()}), config);
        });
        let listed = with(&query, "fields", [&names[..], &["list"]].concat());
        let config = with_queries(&board, [&with(&with(&listed, "first", 7), "ties", "first")]);
        let list =
            Vec::from_iter(all.iter().take(7).map(|it| self.fields(Some(it))["cells"].take()));
        assert_fields(&answer(&config), &with(&shown[0], "list", list), &config);
        all
    }
}

/// A small world whose pieces have no `size`.
fn small_world(random: &mut Random) -> World {
    loop {
        let world = random.world(5);
        let is_unsized = world.pieces.iter().all(|piece| piece.body.size.is_none());
        if (4..=25).contains(&world.cells().len()) && is_unsized {
            return world;
        }
    }
}

#[test]
fn placements_of_any_piece_match_brute_force() {
    let mut fits = SolverFits::new();
    for mut random in rounds(250) {
        let world = small_world(&mut random);
        Question::random(&mut random, world).check(&mut fits);
    }
    fits.assert_at_least(10, &["backtrack", "frontier", "min-conflicts"]);
}

/// One or two moves of the usual pieces, which are the same when turned.
fn usual_piece(random: &mut Random, rules: &[Rule]) -> Piece {
    let moves = random.several(1, 2, |random| Movement {
        rule: random.pick(rules),
        symmetry: Symmetry::All,
        ..Movement::leap(random.pick(&[[0, 0, 1], [0, 0, 1], [0, 1, 1], [0, 1, 2]]), UNIT)
    });
    Piece { corners: Corners::Always, moves, body: <_>::default() }
}

#[test]
fn plain_leapers_and_sliders_match_brute_force() {
    let mut fits = SolverFits::new();
    for mut random in rounds(250) {
        let rules = [Rule::Leap { via: Vec::new() }, Rule::Slide { range: None }];
        let pieces = (0..3).map(|_| usual_piece(&mut random, &rules)).collect();
        let mut world = World {
            pieces,
            lattice: Lattice::Square,
            ..World::plain(random.between(2, 5), random.between(2, 5), Vec::new())
        };
        world.wrap = [false, random.percent(15), random.percent(15)];
        random.scatter(&mut world, Some(UNIT));
        Question { when: None, ..Question::random(&mut random, world) }.check(&mut fits);
    }
    fits.assert_at_least(15, &["frontier", "matching", "min-conflicts"]);
}

#[test]
fn distinct_placements_are_the_orbits() {
    let mut fits = SolverFits::new();
    for mut random in rounds(120) {
        let rules = [
            Rule::Leap { via: Vec::new() },
            Rule::Slide { range: None },
            Rule::Hop { any: true },
            Rule::Leap { via: vec![[0, 0, 1]] },
        ];
        let pieces = (0..3).map(|_| usual_piece(&mut random, &rules)).collect();
        let [rows, cols] = random.pick(&[[3, 3], [3, 3], [3, 4], [2, 5], [4, 4]]);
        let mut world = World::plain(rows, cols, pieces);
        world.wrap = [false, random.percent(15), random.percent(15)];
        let turn = |bits: u8, [_, row, col]: Cell| {
            let row = if bits & 1 == 0 { row } else { rows - 1 - row };
            let col = if bits & 2 == 0 { col } else { cols - 1 - col };
            if bits & 4 == 0 { [0, row, col] } else { [0, col, row] }
        };
        let mut turns =
            Vec::from_iter(0..if (rows, world.wrap[1]) == (cols, world.wrap[2]) { 8 } else { 4 });
        // Some cells and their images are not floor.
        while world.open_cells().len() > 10 || random.percent(30) {
            let (cell, bits) = (random.pick(&world.cells()), random.pick(&turns));
            let tile =
                random.pick(&[Tile::Wall, Tile::Wall, Tile::Pit, Tile::Piece(2, Side::White)]);
            let images = std::iter::successors(Some(cell), |&cell| Some(turn(bits, cell)));
            world.tiles.extend(images.take(4).map(|cell| (cell, tile)));
        }
        let question = Question::random(&mut random, world);
        let cover = question.cover.map(|_| question.world.cells().into_iter().collect());
        let question = Question { on: None, cover, when: None, has_groups: false, ..question };
        let facts = |cell| {
            let tile = question.world.tile(cell);
            (tile, question.score(&vec![(cell, 0)]).filter(|_| tile.is_open()))
        };
        turns.retain(|&bits| {
            question.world.cells().into_iter().all(|it| facts(it) == facts(turn(bits, it)))
        });
        let orbit = |placement: &Placement| {
            let image = |&bits| {
                BTreeSet::from_iter(placement.iter().map(|&(cell, kind)| (turn(bits, cell), kind)))
            };
            turns.iter().map(image).min()
        };
        let distinct = BTreeSet::from_iter(question.check(&mut fits).iter().map(orbit)).len();
        let (place, query) = question.query();
        fits.each(
            &question.board(),
            &with(&query, &format!("{place}fields"), ["distinct"]),
            |answer, config| {
                assert_fields(answer, &json!({"distinct": distinct.to_string()}), config);
            },
        );
    }
}

#[test]
fn what_has_no_placements_is_refused_by_name() {
    for (board, keys, reason) in [
        ("size = 4", "", "`place`"),
        ("size = 4", "place = {}", "must name a piece"),
        ("size = 4", "place = { king = 'most', rook = 1 }", "each needs a number"),
        ("size = 4", "place = { king = -1 }", "-1"),
        ("size = 4", "place = { kong = 1 }", "did you mean `king`"),
        ("size = 4", "place = { king = ['a1'] }", "under [board]"),
        ("size = 4", "place = { king = 1 }, attackers = 'white'", "attackers"),
        ("size = 4", "place = { king = 1 }, score = 'here.row / 2'", "whole"),
        ("size = 4", "place = { king = 1 }, strategy = 'bfs'", "placements"),
        ("size = 'unbounded'", "place = { king = 1 }", "smaller board"),
        ("size = 4, lattice = 'hex'", "place = { rook = 1 }, fields = ['distinct']", "squares"),
    ] {
        let keys = format!("ask = 'placements', {keys}");
        let config =
            format!("board = {{ {board} }}\nquery = {{ {} }}", keys.trim_end_matches(", "));
        let error = refusal(&config).to_string();
        assert!(error.contains(reason), "{error}");
    }
}
