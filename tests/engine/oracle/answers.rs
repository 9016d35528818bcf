//! What the answers to the other questions must be.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::connected_components;
use serde_json::{Value, json};

use super::{Cell, Mode, Mover, Side, Tile, UNIT, World, number};

impl World {
    /// The cells of `on` that are attacked, or else those that are safe.
    pub fn threats(&self, by: Option<Side>, on: &[Cell]) -> [(&'static str, BTreeSet<Cell>); 2] {
        let attacked = self.attacked(by);
        let (hit, mut safe): (BTreeSet<_>, _) = on.iter().partition(|c| attacked.contains(*c));
        safe.retain(|&cell| self.tile(cell).is_open());
        [("attacks", hit), ("safe", safe)]
    }
}

impl Mover {
    pub fn moves(&self) -> Value {
        let (mut quiet, mut captures) = (BTreeSet::new(), BTreeSet::new());
        for from in self.starts() {
            quiet.extend(self.steps(from).keys());
            self.world.landings((self.ask.piece, self.side), from, Mode::Move, |_, _, to| {
                let is_enemy = matches!(self.world.tile(to), Tile::Piece(_, s) if s != self.side);
                captures.extend((is_enemy && !self.banned.contains(&to)).then_some(to));
            });
        }
        json!({"cells": self.world.list(&quiet), "captures": self.world.list(&captures)})
    }

    pub fn distances(&self) -> Value {
        let within = self.ask.within.unwrap_or(u64::MAX);
        let mut costs = self.costs(&self.starts());
        costs.retain(|_, cost| *cost <= within);
        let max = costs.values().max().copied();
        let mut touched: BTreeSet<Cell> = costs.keys().copied().collect();
        for (&from, cost) in &costs {
            self.quiet(from, |_, over, _, step| {
                if cost + step <= within {
                    touched.extend(over.iter().filter(|&&cell| self.world.tile(cell).is_open()));
                }
            });
        }
        let at = |k| costs.values().filter(|&&cost| cost == k * UNIT).count();
        let histogram: Vec<usize> = (0..max.map_or(0, |max| max / UNIT + 1)).map(at).collect();
        json!({
            "count": costs.len(),
            "unreached": self.world.open_cells().len() - costs.len(),
            "max": max.map(number),
            "histogram": costs.values().all(|cost| cost % UNIT == 0).then_some(histogram),
            "grid": self.world.table(|cell| json!(costs.get(&cell).copied().map(number))),
            "touched": touched.len(),
        })
    }

    pub fn graph(&self) -> Value {
        let nodes: Vec<Cell> =
            self.world.cells().into_iter().filter(|cell| self.can_stand(cell)).collect();
        let costs: BTreeMap<_, _> =
            nodes.iter().map(|&from| (from, self.costs(&[from].into()))).collect();
        let leader = |a: &Cell| costs[a].keys().find(|&b| costs[b].contains_key(a));
        let components = nodes.iter().map(leader).collect::<BTreeSet<_>>().len();
        let diameter = costs.values().flat_map(BTreeMap::values).max().filter(|_| components == 1);
        let parts_without = |lost: Option<&Cell>| {
            let kept: Vec<Cell> = nodes.iter().copied().filter(|c| Some(c) != lost).collect();
            // This function ignores directions.
            let steps = |&from: &Cell| {
                self.steps(from).keys().copied().filter(|c| Some(c) != lost).collect::<Vec<_>>()
            };
            connected_components(&kept, steps).len()
        };
        let parts = parts_without(None);
        json!({
            "nodes": nodes.len(),
            "edges": nodes.iter().map(|&from| self.steps(from).len()).sum::<usize>(),
            "components": components,
            "diameter": diameter.copied().map(number),
            "chokepoints": self.world.list(nodes.iter().filter(|c| parts_without(Some(c)) > parts)),
        })
    }
}
