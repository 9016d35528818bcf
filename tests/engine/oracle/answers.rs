//! What the answers to the other questions must be.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::connected_components;
use serde_json::{Value, json};

use super::{Ask, Cell, Mode, Mover, Side, Tile, UNIT, World, number};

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
            quiet.extend(self.steps(from).keys().filter(|cell| self.may_end(cell)));
            self.world.landings((self.ask.piece, self.side), from, Mode::Move, |_, _, to| {
                let body = &self.world.pieces[self.ask.piece].body;
                let side_on = |cell| match body.finds(self.common.tile(cell), self.side) {
                    Tile::Piece(_, side) => Some(side),
                    _ => None,
                };
                let mut taken: Vec<_> =
                    self.world.covered(self.ask.piece, to).into_iter().flatten().collect();
                taken.retain(|&cell| side_on(cell).is_some());
                if !self.banned.contains(&to)
                    && taken.iter().all(|&c| side_on(c) != Some(self.side))
                {
                    captures.extend(taken);
                }
            });
        }
        json!({"cells": self.world.list(&quiet), "captures": self.world.list(&captures)})
    }

    pub fn distances(&self) -> Value {
        let within = self.ask.within.unwrap_or(u64::MAX);
        let mut costs = self.costs(&self.starts());
        costs.retain(|_, cost| *cost <= within);
        let mut touched: BTreeSet<Cell> = costs.keys().copied().collect();
        for (&from, cost) in &costs {
            self.quiet(from, |_, over, _, step| {
                if cost + step <= within {
                    touched.extend(over.iter().filter(|&&cell| self.world.tile(cell).is_open()));
                }
            });
        }
        costs.retain(|cell, _| self.may_end(cell));
        touched.retain(|cell| self.may_end(cell));
        let max = costs.values().max().copied();
        let at = |k| costs.values().filter(|&&cost| cost == k * UNIT).count();
        let histogram: Vec<usize> = (0..max.map_or(0, |max| max / UNIT + 1)).map(at).collect();
        json!({
            "count": costs.len(),
            "unreached": self.world.open_cells().iter().filter(|c| self.may_end(c)).count() - costs.len(),
            "max": max.map(number),
            "histogram": costs.values().all(|cost| cost % UNIT == 0).then_some(histogram),
            "grid": self.world.table(|cell| json!(costs.get(&cell).copied().map(number))),
            "touched": touched.len(),
        })
    }

    /// The `grid` of `toward`: a path from each cell in turn, with nothing lifted.
    pub fn toward(world: &World, ask: &Ask) -> Value {
        let from = |from: Vec<Cell>, to| {
            Self::lifted(world.clone(), &Ask { from, to, ..ask.clone() }, ask.side)
        };
        let unmoved = from(Vec::new(), ask.to.clone());
        let goals: Vec<Cell> =
            ask.to.iter().copied().filter(|c| unmoved.can_stand(c) && unmoved.may_end(c)).collect();
        let cost = |cell| from(vec![cell], goals.clone()).outcome().cost;
        world.table(|cell| {
            json!(cost(cell).filter(|&cost| cost <= ask.within.unwrap_or(u64::MAX)).map(number))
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
