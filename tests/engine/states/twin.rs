//! The slow twin: it spells out every state, and follows the manual sentence by sentence.
//!
//! `None` from anything here means that some formula had no value.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use super::formulas::{Env, State};
use super::scenario::{FUEL, Hooks, Rule, Scenario, Timing};
use crate::oracle::{Cell, Side};

pub type Node = (Cell, State);

#[derive(Clone)]
pub struct Arrival {
    pub node: Node,
    pub cost: i64,
    /// The cells that it passed.
    pub passed: Vec<Cell>,
}

pub struct Twin<'a> {
    pub scenario: &'a Scenario,
    keeps_facing: bool,
    /// Every direction that the piece may have; `None` where a formula steers it.
    pub directions: Option<BTreeSet<Cell>>,
}

fn lowest_terms(by: Cell) -> Cell {
    let common = (1..=by.map(i64::abs).into_iter().max().unwrap())
        .rfind(|n| by.iter().all(|part| part % n == 0));
    by.map(|part| part / common.unwrap_or(1))
}

impl<'a> Twin<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let fixed = |rule: &Rule| match &rule.by {
            Some((_, Some(_))) => None,
            by => {
                Some(by.iter().flat_map(|(by, _)| scenario.images(rule, *by)).collect::<Vec<_>>())
            }
        };
        let steps: Option<Vec<_>> = scenario.rules.iter().map(fixed).collect();
        let is_known = scenario
            .rules
            .iter()
            .all(|rule| rule.range.as_ref().is_none_or(|range| range.text == "3"));
        let directions = steps
            .filter(|_| is_known)
            .map(|steps| steps.concat().into_iter().map(lowest_terms).collect());
        Self {
            scenario,
            keeps_facing: scenario.mentions("turn") || scenario.mentions("facing"),
            directions,
        }
    }

    /// Whether it knows every way that the first move may be taken to follow.
    pub fn knows_first_moves(&self) -> bool {
        let has_directions = self.directions.as_ref().is_some_and(|all| !all.is_empty());
        !self.keeps_facing || self.scenario.facing.is_some() || has_directions
    }

    pub fn starts(&self, cells: &[Cell]) -> Vec<Node> {
        let scenario = self.scenario;
        let fuels =
            if scenario.mentions("fuel") { &scenario.fuel_starts[..] } else { &[*FUEL.start()] };
        let facing = scenario.facing.filter(|_| self.keeps_facing).map(lowest_terms);
        let states = |&cell| {
            fuels.iter().map(move |&fuel| (cell, State { fuel, facing, ..State::default() }))
        };
        cells.iter().flat_map(states).collect()
    }

    fn env(&self, (here, state): &Node) -> Env<'a> {
        Env {
            ground: &self.scenario.ground,
            here: *here,
            there: *here,
            offset: [0; 3],
            length: 0,
            state: state.clone(),
        }
    }

    pub fn is_done(&self, node: &Node) -> Option<bool> {
        self.scenario.until.as_ref().map_or(Some(true), |until| (until.value)(&self.env(node)))
    }

    /// Every move out of `node`, for a path that has cost so much.
    pub fn moves(&self, node: &Node, so_far: i64) -> Option<Vec<Arrival>> {
        let (scenario, mut all) = (self.scenario, Vec::new());
        let tried: Vec<_> = match (node.1.facing, &self.directions) {
            (None, Some(directions)) if self.keeps_facing => {
                directions.iter().copied().map(Some).collect()
            }
            (facing, _) => vec![facing],
        };
        for facing in tried {
            let mut env = self.env(node);
            env.state.facing = facing;
            for rule in &scenario.rules {
                let own: Vec<&Hooks> =
                    [Some(&rule.hooks), rule.wrapper.as_ref(), Some(&scenario.piece)]
                        .into_iter()
                        .flatten()
                        .collect();
                for (end, passed) in self.ends(rule, &env)? {
                    let arrived =
                        self.arrive(&end, own.clone(), rule.kind != "stay", (node, so_far))?;
                    all.extend(arrived.map(|(node, cost)| Arrival { node, cost, passed }));
                }
            }
            let others = scenario.ground.holding("P").into_iter().filter(|&cell| cell != node.0);
            for there in others.filter(|_| scenario.ground.symbol(node.0) == Some('P')) {
                let arrived = self.arrive(
                    &Env { there, ..env.clone() },
                    vec![&scenario.piece],
                    true,
                    (node, so_far),
                )?;
                all.extend(arrived.map(|(node, cost)| Arrival { node, cost, passed: Vec::new() }));
            }
        }
        Some(all)
    }

    /// Where the rule's moves end, with the cells that they pass, if only tiles had hooks.
    fn ends(&self, rule: &Rule, env: &Env<'a>) -> Option<Vec<(Env<'a>, Vec<Cell>)>> {
        let Some(([layer, row, col], varying)) = &rule.by else {
            return Some(vec![(env.clone(), Vec::new())]);
        };
        let by = [*layer, *row, varying.as_ref().map_or(Some(*col), |col| (col.value)(env))?];
        let range = rule.range.as_ref().map_or(Some(i64::MAX), |range| (range.value)(env))?;
        let mut ends = Vec::new();
        for by in self.scenario.images(rule, by).into_iter().filter(|&by| by != [0; 3]) {
            match rule.kind {
                "stay" => ends.push((Env { offset: by, length: 1, ..env.clone() }, Vec::new())),
                kind => ends.extend(self.along(
                    kind,
                    by,
                    if kind == "leap" { 1 } else { range },
                    env,
                )?),
            }
        }
        Some(ends)
    }

    fn along(
        &self,
        kind: &str,
        by: Cell,
        range: i64,
        env: &Env<'a>,
    ) -> Option<Vec<(Env<'a>, Vec<Cell>)>> {
        let ground = &self.scenario.ground;
        let (mut line, mut is_stopped) = (Vec::<Env>::new(), false);
        let end = |line: &[Env<'a>], at: usize| {
            (line[at].clone(), line[..at].iter().map(|env| env.there).collect())
        };
        let next = |line: &[Env<'a>]| {
            let (length, from) =
                (line.len() as i64 + 1, line.last().map_or(env.here, |last| last.there));
            let next = Env {
                there: ground.shifted(from, by),
                offset: by.map(|part| part * length),
                length,
                ..env.clone()
            };
            (length <= range && next.there != env.here).then_some(next)
        };
        while let Some(onward) = next(&line) {
            let gate = self
                .scenario
                .tile(onward.there)
                .and_then(|hooks| hooks.when.as_ref())
                .filter(|_| kind != "hop");
            is_stopped = ground.symbol(onward.there).is_none_or(|symbol| symbol == '#')
                || !gate.map_or(Some(true), |when| (when.value)(&onward))?;
            if is_stopped && kind == "hop" && ground.symbol(onward.there).is_some() {
                line.push(onward);
                let beyond = next(&line).filter(|beyond| ground.is_open(beyond.there));
                return Some(
                    beyond
                        .map(|beyond| (beyond, line.iter().map(|env| env.there).collect()))
                        .into_iter()
                        .collect(),
                );
            }
            if is_stopped {
                break;
            }
            line.push(onward);
        }
        let can_end = |at: &usize| match kind {
            "hop" => false,
            "glide" => is_stopped && at + 1 == line.len(),
            _ => true,
        };
        Some(
            (0..line.len())
                .filter(can_end)
                .filter(|&at| ground.is_open(line[at].there))
                .map(|at| end(&line, at))
                .collect(),
        )
    }

    /// `hooks` are from the inside out.
    fn arrive(
        &self,
        env: &Env,
        mut hooks: Vec<&'a Hooks>,
        lands: bool,
        (from, so_far): (&Node, i64),
    ) -> Option<Option<(Node, i64)>> {
        let scenario = self.scenario;
        hooks.extend(scenario.tile(env.there).filter(|_| lands));
        for when in hooks.iter().rev().filter_map(|hooks| hooks.when.as_ref()) {
            if !(when.value)(env)? {
                return Some(None);
            }
        }
        let is_priced =
            lands && scenario.digits_cost && scenario.ground.symbol(env.there)?.is_ascii_digit();
        let (mut cost, mut leaves, mut deadline) =
            (if is_priced { scenario.ground.value(env.there)? } else { 1 }, so_far, i64::MAX);
        for hooks in &hooks {
            cost *= hooks.cost.as_ref().map_or(Some(1), |cost| (cost.value)(env))?;
            leaves = leaves.max(hooks.after.as_ref().map_or(Some(0), |after| (after.value)(env))?);
            deadline = deadline
                .min(hooks.before.as_ref().map_or(Some(i64::MAX), |before| (before.value)(env))?);
        }
        let mut state = env.state.clone();
        for hooks in &hooks {
            let seen = Env { state: state.clone(), ..env.clone() };
            for (_, assign) in &hooks.set {
                if !assign(&seen, &mut state)? {
                    return Some(None);
                }
            }
        }
        let has_turned = self.keeps_facing && env.offset != [0; 3];
        state.facing = if has_turned { Some(lowest_terms(env.offset)) } else { from.1.facing };
        let arrives = if scenario.timing == Timing::Max { so_far.max(cost) } else { leaves + cost };
        Some((arrives < deadline).then_some(((env.there, state), arrives)))
    }

    /// The least cost of every node, by relaxing moves until none improves (Bellman and Ford).
    pub fn flood(&self, starts: &[Node]) -> Option<BTreeMap<Node, i64>> {
        let mut costs: BTreeMap<Node, i64> =
            starts.iter().map(|start| (start.clone(), 0)).collect();
        let mut pending: std::collections::VecDeque<Node> = starts.iter().cloned().collect();
        while let Some(node) = pending.pop_front() {
            self.is_done(&node)?;
            for Arrival { node, cost, .. } in self.moves(&node, costs[&node])? {
                if costs.get(&node).is_none_or(|&known| cost < known) {
                    costs.insert(node.clone(), cost);
                    pending.push_back(node);
                }
            }
        }
        Some(costs)
    }

    /// An entry of a path's `states`.
    pub fn shown(&self, state: &State) -> Value {
        let ground = &self.scenario.ground;
        let all = [
            ("fuel", json!(state.fuel)),
            ("tick", json!(state.tick)),
            ("crate", ground.parts(state.crate_)),
            ("keys", json!(state.keys)),
            ("seen", state.seen.iter().map(|&cell| ground.parts(cell)).collect()),
        ];
        let kept = all.into_iter().filter(|(name, _)| self.scenario.mentions(name));
        let facing = self
            .keeps_facing
            .then(|| ("facing", state.facing.map_or(Value::Null, |by| ground.parts(by))));
        Value::Object(
            kept.chain(facing).map(|(name, value)| (name.to_owned(), value)).collect::<Map<_, _>>(),
        )
    }
}

impl Scenario {
    fn tile(&self, cell: Cell) -> Option<&Hooks> {
        let symbol = self.ground.symbol(cell)?;
        self.tiles.iter().find(|(symbols, _)| symbols.contains(symbol)).map(|(_, hooks)| hooks)
    }

    fn images(&self, rule: &Rule, by: Cell) -> Vec<Cell> {
        self.ground.lattice.images(vec![by], rule.symmetry, Side::White).concat()
    }
}
