//! `traps` against a search from every state, and against banning each cell in turn.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::{bfs_reach, dijkstra_all};
use serde_json::{Value, json};
use wazir::Registry;

use crate::oracle::{Ask, Cell, Mover, number};
use crate::support::{Storage, answer, assert_fields, refusal, rounds, run, with, with_queries};

const FIELDS: [&str; 6] = ["solvable", "count", "trapped", "way", "grid", "unavoidable"];

/// The states that one move leads to, each with its cost.
type Onward<S> = Vec<((Cell, S), u64)>;

/// A game whose states are each a cell and an `S`, spelt out.
pub struct Play<S> {
    starts: Vec<(Cell, S)>,
    /// A goal has no moves, but `None`.
    moves: BTreeMap<(Cell, S), Option<Onward<S>>>,
    costs: BTreeMap<(Cell, S), u64>,
    traps: BTreeSet<(Cell, S)>,
}

impl<S: Clone + Ord + std::hash::Hash> Play<S> {
    pub fn new(
        starts: Vec<(Cell, S)>,
        moves_of: impl Fn(&(Cell, S)) -> Option<Vec<((Cell, S), u64)>>,
    ) -> Self {
        let mut moves = BTreeMap::new();
        // `None` is a root with a free move to each start.
        let reached = dijkstra_all(&None, |from: &Option<(Cell, S)>| {
            let onward = match from {
                None => starts.iter().map(|start| (start.clone(), 0)).collect(),
                Some(from) => {
                    moves.entry(from.clone()).or_insert(moves_of(from)).clone().unwrap_or_default()
                }
            };
            Vec::from_iter(onward.into_iter().map(|(to, cost)| (Some(to), cost)))
        });
        let costs = reached.into_iter().filter_map(|(to, (_, cost))| Some((to?, cost))).collect();
        let mut play = Self { starts, moves, costs, traps: BTreeSet::new() };
        play.traps = play.moves.keys().filter(|&state| !play.wins(state, None)).cloned().collect();
        play
    }

    fn wins(&self, from: &(Cell, S), banned: Option<Cell>) -> bool {
        let is_allowed = |state: &&(Cell, S)| Some(state.0) != banned;
        let onward = |&state: &&(Cell, S)| {
            self.moves[state].iter().flatten().map(|(to, _)| to).filter(is_allowed)
        };
        is_allowed(&from) && bfs_reach(from, onward).any(|state| self.moves[state].is_none())
    }

    fn is_solvable(&self, banned: Option<Cell>) -> bool {
        self.starts.iter().any(|start| self.wins(start, banned))
    }

    pub fn traps_on(&self, cell: Cell) -> Value {
        let is_reached = self.moves.keys().any(|state| state.0 == cell);
        json!(is_reached.then(|| self.traps.iter().filter(|trap| trap.0 == cell).count()))
    }

    /// Checks all but `grid`. A state is `shown` as its cell and its variables, and a cost is in `unit`s.
    pub fn check(
        &self,
        found: &Value,
        shown: impl Fn(&(Cell, S)) -> [Value; 2],
        unit: f64,
        config: &str,
    ) {
        let cells =
            BTreeMap::from_iter(self.moves.keys().map(|state| (state.0, shown(state)[0].clone())));
        let solvable = self.is_solvable(None);
        let unavoidable =
            cells.iter().filter(|&(&cell, _)| solvable && !self.is_solvable(Some(cell)));
        let expected = json!({
            "solvable": solvable,
            "count": self.moves.len(),
            "trapped": self.traps.len(),
            "unavoidable": Vec::from_iter(unavoidable.map(|(_, shown)| shown)),
        });
        assert_fields(found, &expected, config);
        let (way, least) = (&found["way"], self.traps.iter().map(|trap| self.costs[trap]).min());
        let Some(least) = least else { return assert!(way.is_null(), "{config}") };
        assert_fields(way, &json!({"cost": least as f64 * unit}), config);
        let is_at = |state: &(Cell, S), step: usize| {
            let variables = way.get("states").map_or(json!({}), |states| states[step].clone());
            shown(state) == [way["cells"][step].clone(), variables]
        };
        let (mut state, mut cost) = (self.starts.iter().find(|start| is_at(start, 0)).unwrap(), 0);
        for step in 1..=way["steps"].as_u64().unwrap() as usize {
            let moves = self.moves[state].iter().flatten().filter(|(to, _)| is_at(to, step));
            let (to, price) = moves.min_by_key(|(_, price)| price).expect(config);
            (state, cost) = (to, cost + price);
        }
        assert!(self.traps.contains(state) && cost == least, "{way}\n{config}");
    }
}

#[test]
fn traps_of_any_piece_match_a_search_from_every_cell() {
    let mut trapping = 0;
    for mut random in rounds(1000) {
        let world = random.world(9);
        let ask = Ask { near: None, closest: false, ..random.ask(&world, 2) };
        let mover = Mover::new(&world, &ask);
        if !mover.has_start() {
            continue;
        }
        let goals = mover.outcome().ends;
        let moves = |(cell, ()): &(Cell, ())| {
            let all = || mover.steps(*cell).iter().map(|(&to, step)| ((to, ()), step.0)).collect();
            (!goals.contains(cell)).then(all)
        };
        let play = Play::new(mover.starts().into_iter().map(|start| (start, ())).collect(), moves);
        let query = with(&world.query("traps", &ask), "fields", json!(FIELDS));
        let config = with_queries(&world.config(Storage::Map), [&query]);
        let found = answer(&config);
        play.check(&found, |state| [world.json(state.0), json!({})], number(1), &config);
        assert_eq!(found["grid"], world.table(|cell| play.traps_on(cell)), "{config}");
        trapping += u32::from(found["solvable"] == true && found["trapped"] != 0);
    }
    assert!(trapping > 30, "only {trapping} boards had both a way out and a trap");
}

#[test]
fn the_ledge_of_the_sample_level_is_a_trap_without_its_key() {
    let level = include_str!("../../configs/level-check.toml");
    let later = "name = 'level'\n[[query]]\nask = 'distances'\npiece = 'wazir'\nfields = ['max']\n\
        within = 'level.way.cost - level[at(5, 1)] + level.solvable'";
    let answers =
        run(&Registry::standard(), &(level.replace("[query]", "[[query]]") + later)).unwrap();
    // Without the key b, the 14 cells below the ledge are traps, both with and without the key a.
    assert_fields(&answers[0], &json!({"solvable": true, "trapped": 28}), level);
    assert_eq!(answers[0]["way"]["cells"][6], json!([4, 4]));
    assert_eq!(answers[1]["max"], 6);
}

#[test]
fn what_depends_on_the_cost_so_far_is_refused() {
    let config = |piece: &str, key: &str| {
        format!("board.map = 'S.G'\npieces.p = {piece}\n[query]\nask = 'traps'\npiece = 'p'\n{key}")
    };
    for (config, word) in [
        (config("{ moves = 'W', after = 2 }", ""), "`after`"),
        (config("{ moves = 'W', before = 2 }", ""), "`before`"),
        (config("'W'", "combine = 'max'"), "combine"),
        (config("'W'", "near = 1"), "near"),
    ] {
        assert!(refusal(&config).to_string().contains(word), "{config}");
    }
    let endless = "board.size = 'unbounded'\n[query]\nask = 'traps'\npiece = 'R'\nfrom = [0, 0]\nto = [1, 1]\nlimit = 999";
    assert_eq!(answer(endless)["status"], "stopped");
}
