//! `tours` against a walk along every route.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::oracle::{
    Ask, Cell, Corners, Movement, Mover, Piece, Symmetry, Tile, UNIT, World, number,
};
use crate::support::{
    Random, SolverFits, Storage, answer, assert_fields, refusal, rounds, with, with_queries,
};

/// The next value of the variable `n`, unless the move is forbidden.
type Hook = fn(i64, Cell, Cell) -> Option<i64>;

/// Each `when` and new `n`, and the same in Rust.
const HOOKS: [(&str, Option<&str>, Hook); 6] = [
    ("n < 4", Some("(n + 1) % 4"), |n, _, _| Some((n + 1) % 4)),
    ("n < 3", Some("n + 1"), |n, _, _| (n < 3).then_some(n + 1)),
    ("there.row >= here.row", None, |_, from, to| (to[1] >= from[1]).then_some(0)),
    ("2 * there.row + there.col > 2 * here.row + here.col", None, |_, from, to| {
        (2 * to[1] + to[2] > 2 * from[1] + from[2]).then_some(0)
    }),
    ("n != 1 or there.row != here.row", Some("(n + 1) % 3"), |n, from, to| {
        (n != 1 || to[1] != from[1]).then_some((n + 1) % 3)
    }),
    ("n + there.col % 2 < 4", Some("n + there.col % 2"), |n, _, to| {
        Some(n + to[2] % 2).filter(|&n| n < 4)
    }),
];
/// A question with more routes than this is skipped.
const MOST_ROUTES: usize = 4000;

struct Question {
    mover: Mover,
    visit: Option<BTreeSet<Cell>>,
    is_closed: bool,
    is_longest: bool,
    hook: Option<(&'static str, Option<&'static str>, Hook)>,
}

#[derive(Clone)]
struct Route {
    cells: Vec<Cell>,
    cost: u64,
    n: i64,
}

impl Question {
    fn random(random: &mut Random, world: &World) -> Self {
        let (mut ask, is_closed) =
            (Ask { unnamed: false, ..random.ask(world, 2) }, random.percent(35));
        if random.percent(40) {
            ask.from.clear();
        }
        if is_closed || random.percent(50) {
            ask.to.clear();
        }
        let share = random.pick(&[0, 0, 15, 50]);
        let visit = random
            .percent(60)
            .then(|| world.cells().into_iter().filter(|_| random.percent(share)).collect());
        Self {
            mover: Mover::new(world, &ask),
            visit,
            is_closed,
            is_longest: random.percent(40),
            hook: random.maybe(35, &HOOKS),
        }
    }

    fn is_tour(&self, Route { cells, .. }: &Route) -> bool {
        let (Mover { world, ask, .. }, first, last) =
            (&self.mover, cells[0], cells[cells.len() - 1]);
        let is_required = |cell: &Cell| {
            self.mover.can_stand(cell) && self.visit.as_ref().is_none_or(|it| it.contains(cell))
        };
        let ends_well = if self.is_closed {
            cells.len() > 3
                && first == last
                && (!ask.from.is_empty() || cells.iter().all(|&it| it >= first))
        } else {
            (ask.to.is_empty() || ask.to.contains(&last)) && self.mover.may_end(&last)
        };
        ends_well && world.cells().into_iter().filter(is_required).all(|cell| cells.contains(&cell))
    }

    /// All that the query keeps, in order; `None` if they are too many to find.
    fn tours(&self) -> Option<Vec<Route>> {
        let Mover { world, ask, .. } = &self.mover;
        let is_start = |cell: &Cell| {
            self.mover.can_stand(cell) && (ask.from.is_empty() || ask.from.contains(cell))
        };
        let starts = world.cells().into_iter().filter(is_start);
        let (mut all, mut done) =
            (Vec::from_iter(starts.map(|cell| Route { cells: vec![cell], cost: 0, n: 0 })), 0);
        while let Some(Route { cells, cost, n }) = all.get(done).cloned() {
            let last = cells[cells.len() - 1];
            for (&to, &(step, _)) in
                self.mover.steps(last).iter().filter(|_| cells.len() == 1 || last != cells[0])
            {
                let closes = self.is_closed && to == cells[0] && cells.len() >= 3;
                let n = self.hook.map_or(Some(0), |(_, _, hook)| hook(n, last, to));
                if let Some(n) = n.filter(|_| closes || !cells.contains(&to)) {
                    all.push(Route { cells: [&cells[..], &[to]].concat(), cost: cost + step, n });
                }
            }
            done = Some(done + 1).filter(|_| all.len() <= MOST_ROUTES)?;
        }
        all.retain(|route| self.is_tour(route));
        let most = all.iter().map(|route| route.cost).max();
        all.retain(|route| !self.is_longest || Some(route.cost) == most);
        all.sort_by_key(|route| route.cells.clone());
        Some(all)
    }

    fn fields(&self, tour: Option<&Route>) -> Value {
        let (world, cells) = (&self.mover.world, tour.map_or(&[][..], |it| &it.cells));
        let turn = |cell| json!(cells.iter().position(|&it| it == cell).map(|turn| turn + 1));
        json!({
            "status": if tour.is_some() { "found" } else { "impossible" },
            "cost": tour.map(|tour| number(tour.cost)),
            "steps": tour.map(|_| cells.len() - 1),
            "cells": world.list(cells),
            "grid": tour.map(|_| world.table(turn)),
        })
    }

    /// Asks for one tour, for their count, and for the first few.
    fn check(&self, world: &World, fits: &mut SolverFits) {
        let Some(all) = self.tours() else { return };
        let (mut board, mut query) =
            (world.config(Storage::Map), world.query("tours", &self.mover.ask));
        query["visit"] = json!(self.visit.as_ref().map(|visit| world.list(visit)));
        (query["closed"], query["longest"]) = (json!(self.is_closed), json!(self.is_longest));
        query["when"] = json!(self.hook.map(|(when, ..)| when));
        if let Some((_, Some(next), _)) = self.hook {
            board += "[state]\nn.max = 3\n";
            query["set"] = json!({"n": next});
        }
        let names = ["status", "cost", "steps", "cells", "grid"];
        let is_shown = |answer: &Value, config: &str| {
            let same = all.iter().find(|tour| answer["cells"] == world.list(&tour.cells));
            assert_fields(answer, &self.fields(same.or(all.first())), config);
        };
        fits.each(&board, &with(&query, "fields", names), is_shown);
        fits.each(
            &board,
            &with(&query, "fields", [&names[..], &["ways"]].concat()),
            |answer, config| {
                is_shown(answer, config);
                assert_fields(answer, &json!({"ways": all.len().to_string()}), config);
            },
        );
        let listed = with(&query, "fields", [&names[..], &["list"]].concat());
        let config = with_queries(&board, [&with(&with(&listed, "first", 7), "ties", "first")]);
        let list = Vec::from_iter(all.iter().take(7).map(|tour| world.list(&tour.cells)));
        assert_fields(&answer(&config), &with(&self.fields(all.first()), "list", list), &config);
    }
}

#[test]
fn tours_of_any_piece_match_brute_force() {
    let mut fits = SolverFits::new();
    for mut random in rounds(900) {
        let world = random.world(5);
        if world.cells().len() <= 20 && world.pieces.iter().all(|piece| piece.body.size.is_none()) {
            Question::random(&mut random, &world).check(&world, &mut fits);
        }
    }
    fits.assert_at_least(30, &["backtrack", "frontier", "acyclic"]);
}

/// Here most tours visit every cell, or go through corridors on a board with more cells than a word has bits.
#[test]
fn walks_through_rooms_and_corridors_match_brute_force() {
    let mut fits = SolverFits::new();
    for mut random in rounds(400) {
        let step = |by| Movement { symmetry: Symmetry::All, ..Movement::leap(by, UNIT) };
        let piece =
            Piece { corners: Corners::Always, moves: vec![step([0, 0, 1])], body: <_>::default() };
        let is_maze = random.percent(40);
        let [rows, cols] = if is_maze {
            random.pick(&[[7, 9], [11, 31]])
        } else {
            [random.between(2, 4), random.between(2, 4)]
        };
        let mut world = World::plain(rows, cols, vec![piece; 3]);
        for cell @ [_, row, col] in world.cells() {
            let is_wall = if is_maze {
                row % 2 + col % 2 > 0
                    && (row % 5 != 0 && col % 15 != 0 && rows > 7
                        || row % 2 + col % 2 == 2
                        || random.percent(4))
                    || rows > 7 && row % 5 != 0 && col % 15 != 0
            } else {
                random.percent(8)
            };
            let dear = Tile::Open { tenths: 30, jump: None, may_end: true };
            world.tiles.extend(
                if is_wall {
                    Some(Tile::Wall)
                } else {
                    random.maybe(if cols == 9 { 20 } else { 0 }, &[dear])
                }
                .map(|tile| (cell, tile)),
            );
        }
        let mut question = Question::random(&mut random, &world);
        question.visit = if is_maze {
            Some(random.maybe(40, &world.cells()).into_iter().collect())
        } else {
            question.visit.filter(|_| random.percent(40))
        };
        question.check(&world, &mut fits);
    }
    fits.assert_at_least(50, &["backtrack", "frontier"]);
}

#[test]
fn what_has_no_tours_is_refused_by_name() {
    for (board, keys, reason) in [
        ("size = 4", "closed = true, to = 'a1'", "cannot have `to`"),
        ("size = 4", "after = 'wait'", "after"),
        ("size = 4", "combine = 'max'", "combine"),
        ("size = 4", "strategy = 'matching'", "tours"),
        ("size = 'unbounded'", "from = [1, 1]", "smaller board"),
    ] {
        let config =
            format!("board = {{ {board} }}\nquery = {{ ask = 'tours', piece = 'king', {keys} }}");
        let error = refusal(&config).to_string();
        assert!(error.contains(reason), "{error}");
    }
}
