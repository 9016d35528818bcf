//! A random piece with hooks, tiles with hooks and variables, and their config.

use std::rc::Rc;

use super::formulas::{Env, Formula, Names, State, formula};
use super::ground::Ground;
use crate::oracle::{Cell, Lattice, Symmetry};
use crate::support::Random;

/// Writes one variable of the new state, and says whether it can hold the value.
type Assign = Rc<dyn Fn(&Env, &mut State) -> Option<bool>>;

#[derive(Clone, Default)]
pub struct Hooks {
    pub when: Option<Formula<bool>>,
    pub cost: Option<Formula<i64>>,
    pub set: Vec<(String, Assign)>,
    pub after: Option<Formula<i64>>,
    pub before: Option<Formula<i64>>,
}

/// Which of the hooks that need the cost so far a scenario has.
#[derive(Clone, Copy, PartialEq)]
pub enum Timing {
    Untimed,
    After,
    Before,
    Max,
}

pub struct Rule {
    pub kind: &'static str,
    /// `None` for a plain stay. Its last part may be a formula.
    pub by: Option<(Cell, Option<Formula<i64>>)>,
    pub range: Option<Formula<i64>>,
    pub symmetry: Symmetry,
    pub hooks: Hooks,
    /// Those of a long form round this rule alone.
    pub wrapper: Option<Hooks>,
}

pub struct Scenario {
    pub ground: Ground,
    pub rules: Vec<Rule>,
    pub piece: Hooks,
    /// The symbols of each entry of the legend, and its hooks.
    pub tiles: [(&'static str, Hooks); 3],
    pub digits_cost: bool,
    pub until: Option<Formula<bool>>,
    pub facing: Option<Cell>,
    pub timing: Timing,
    pub fuel_starts: Vec<i64>,
}

pub const FUEL: std::ops::RangeInclusive<i64> = -1..=4;

fn constant(value: i64) -> Formula<i64> {
    formula(value.to_string(), move |_| Some(value))
}

fn assignment(names: &Names, variable: &'static str, random: &mut Random) -> (String, Assign) {
    let (cell, any, small, adds) =
        (names.cell(random), names.number(random, 1), names.small(random), random.percent(80));
    let sign = if adds { '+' } else { '-' };
    let fuel = match random.between(0, 7) {
        0 => any.clone(),
        1 => constant(random.between(0, 4)),
        2 => formula("[fuel + 2, 4] | min", |env| Some((env.state.fuel + 2).min(4))),
        3 => formula("fuel + 1", |env| Some(env.state.fuel + 1)),
        _ => formula("fuel - 1", |env| Some(env.state.fuel - 1)),
    };
    let (text, assign): (String, Assign) = match variable {
        "fuel" => (
            fuel.text.clone(),
            Rc::new(move |env, new| {
                new.fuel = (fuel.value)(env)?;
                Some(FUEL.contains(&new.fuel))
            }),
        ),
        "tick" => (
            small.text.clone(),
            Rc::new(move |env, new| {
                new.tick = (small.value)(env)?;
                Some(new.tick <= 2)
            }),
        ),
        // On a huge board it must not wander off among the walls.
        "crate" => (
            format!("{0} if {0}.symbol != '#' else crate", cell.text),
            Rc::new(move |env, new| {
                new.crate_ = Some((cell.value)(env)?)
                    .filter(|&cell| env.ground.symbol(cell) != Some('#'))
                    .unwrap_or(env.state.crate_);
                Some(env.ground.symbol(new.crate_).is_some())
            }),
        ),
        "keys" => (
            format!("keys {sign} {}.symbol", cell.text),
            Rc::new(move |env, new| {
                let key = env.ground.symbol((cell.value)(env)?).filter(|key| "ab".contains(*key));
                key.map(|key| if adds { new.keys.insert(key) } else { new.keys.remove(&key) });
                Some(true)
            }),
        ),
        _ => (
            format!("seen {sign} {}", cell.text),
            Rc::new(move |env, new| {
                let member =
                    Some((cell.value)(env)?).filter(|&cell| env.ground.symbol(cell) == Some('A'));
                member
                    .map(|cell| if adds { new.seen.insert(cell) } else { new.seen.remove(&cell) });
                Some(true)
            }),
        ),
    };
    (format!("{variable} = \"{text}\""), assign)
}

impl Hooks {
    /// Each hook is there with about this `chance` in a hundred.
    fn random(random: &mut Random, names: &Names, timing: Timing, chance: i64) -> Self {
        let time = |random: &mut Random, least: i64| {
            let small = names.small(random);
            formula(format!("{least} + 2 * ({})", small.text), move |env| {
                Some(least + 2 * (small.value)(env)?)
            })
        };
        let cost =
            if random.percent(50) { names.small(random) } else { constant(random.between(1, 3)) };
        let assigned: Vec<_> = names.variables.iter().filter(|_| random.percent(chance)).collect();
        Self {
            when: random.percent(chance).then(|| names.truth(random, 2)),
            cost: random.percent(chance / 2).then_some(cost),
            set: assigned.into_iter().map(|variable| assignment(names, variable, random)).collect(),
            after: (timing == Timing::After && random.percent(chance)).then(|| time(random, -1)),
            before: (timing == Timing::Before && random.percent(chance)).then(|| time(random, 2)),
        }
    }

    /// Each as a key and a value, and a comma.
    fn toml(&self) -> String {
        let when = self.when.iter().map(|when| format!("when = \"{}\", ", when.text));
        let numbers = [("cost", &self.cost), ("after", &self.after), ("before", &self.before)];
        let numbers = numbers
            .into_iter()
            .filter_map(|(key, one)| Some(format!("{key} = \"{}\", ", one.as_ref()?.text)));
        when.chain(numbers)
            .chain(self.set.iter().map(|(text, _)| format!("set.{text}, ")))
            .collect()
    }
}

impl Rule {
    fn random(random: &mut Random, names: &Names, timing: Timing) -> Self {
        let kind = random.pick(&["leap", "leap", "leap", "slide", "slide", "glide", "hop", "stay"]);
        let by = random.pick(&[[0, 0, 1], [0, 0, 1], [0, 1, 1], [0, 1, 0], [0, 1, 2]]);
        let of_start = Names { has_move: false, only_there: false, ..names.clone() };
        let by = (by, random.percent(12).then(|| of_start.small(random)));
        let range = (["slide", "hop"].contains(&kind) && random.percent(40)).then(|| match random
            .percent(50)
        {
            true => of_start.small(random),
            false => constant(3),
        });
        Self {
            kind,
            by: (kind != "stay" || random.percent(60)).then_some(by),
            range,
            symmetry: random.pick(&[
                Symmetry::All,
                Symmetry::All,
                Symmetry::All,
                Symmetry::Mirror,
                Symmetry::None,
            ]),
            hooks: Hooks::random(random, names, timing, 40),
            wrapper: random.percent(20).then(|| Hooks::random(random, names, timing, 40)),
        }
    }

    fn toml(&self, is_cubic: bool) -> String {
        let by = self.by.iter().map(|([_, row, col], varying)| {
            let col = varying.as_ref().map_or(col.to_string(), |col| format!("\"{}\"", col.text));
            format!("by = [{}{row}, {col}], ", if is_cubic { "0, " } else { "" })
        });
        let keys: String = by
            .chain(self.range.iter().map(|range| format!("range = \"{}\", ", range.text)))
            .collect();
        let (symmetry, kind) = (format!("{:?}", self.symmetry).to_lowercase(), self.kind);
        let rule =
            format!("{{ {keys}{}symmetry = '{symmetry}', rule = '{kind}' }}", self.hooks.toml());
        self.wrapper
            .as_ref()
            .map_or(rule.clone(), |hooks| format!("{{ {}moves = [{rule}] }}", hooks.toml()))
    }
}

impl Scenario {
    pub fn random(random: &mut Random) -> Self {
        let ground = Ground::random(random);
        let mut variables = random.several(0, 2, |random| {
            random.pick(&["fuel", "fuel", "fuel", "tick", "crate", "keys", "seen"])
        });
        variables.dedup();
        let (has_facing, only_there) = (random.percent(30), random.percent(20));
        let names = Names {
            variables,
            has_move: true,
            only_there,
            has_facing,
            is_cubic: ground.lattice == Lattice::Cubic,
        };
        let timing = random.pick(&[
            Timing::Untimed,
            Timing::Untimed,
            Timing::Untimed,
            Timing::After,
            Timing::Before,
            Timing::Max,
        ]);
        let at_goal = Names { has_move: false, only_there: false, ..names.clone() };
        Self {
            rules: random.several(1, 3, |random| Rule::random(random, &names, timing)),
            piece: Hooks::random(random, &names, timing, 20),
            tiles: ["ab", "A", "P"]
                .map(|symbols| (symbols, Hooks::random(random, &names, timing, 30))),
            digits_cost: random.percent(30),
            until: random.percent(30).then(|| at_goal.truth(random, 1)),
            facing: random.maybe(50, &[[0, 0, 1], [0, 2, 0]]),
            fuel_starts: random.pick(&[vec![4], vec![2], vec![0, 3]]),
            timing,
            ground,
        }
    }

    /// The legend and the piece.
    fn hooks_toml(&self) -> String {
        let [keys, door, portal] = self.tiles.each_ref().map(|(_, hooks)| hooks.toml());
        let rules: Vec<_> = self
            .rules
            .iter()
            .map(|rule| rule.toml(self.ground.lattice == Lattice::Cubic))
            .collect();
        format!(
            "[board.legend]\n_ = 'pit'\n1-3 = {{ cost = {} }}\na-b = {{ {keys}portal = false }}\n\
             A = {{ {door}value = -2 }}\nP = {{ {portal}portal = true }}\n\
             [pieces]\nit = {{ {}moves = [\n{}] }}\n",
            if self.digits_cost { "'symbol'" } else { "1" },
            self.piece.toml(),
            rules.join(",\n"),
        )
    }

    /// Whether a hook or `until` has `word` in it.
    pub fn mentions(&self, word: &str) -> bool {
        self.hooks_toml().contains(word)
            || self.until.as_ref().is_some_and(|until| until.text.contains(word))
    }

    /// All but the queries.
    pub fn toml(&self) -> String {
        format!(
            "[state]\nfuel = {{ min = -1, max = 4, start = {:?} }}\ntick = {{ max = 2 }}\n\
             crate = {{ cell = {} }}\nkeys = {{ symbols = 'a-b' }}\nseen = {{ cells = 'A' }}\n[board]\n{}{}",
            self.fuel_starts,
            self.ground.parts([0; 3]),
            self.ground.toml(),
            self.hooks_toml(),
        )
    }
}
