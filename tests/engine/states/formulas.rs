//! Random formulas, each with its text and a closure that evaluates it naively.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::ground::Ground;
use crate::oracle::Cell;
use crate::support::Random;

/// Every variable that a scenario may use, and the facing.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    pub fuel: i64,
    pub tick: i64,
    pub crate_: Cell,
    pub keys: BTreeSet<char>,
    pub seen: BTreeSet<Cell>,
    pub facing: Option<Cell>,
}

/// What a formula sees.
#[derive(Clone)]
pub struct Env<'a> {
    pub ground: &'a Ground,
    pub here: Cell,
    pub there: Cell,
    pub offset: Cell,
    pub length: i64,
    pub state: State,
}

/// `None` is a fault.
type Evaluate<T> = Rc<dyn Fn(&Env) -> Option<T>>;

#[derive(Clone)]
pub struct Formula<T> {
    pub text: String,
    pub value: Evaluate<T>,
}

pub fn formula<T>(
    text: impl Into<String>,
    value: impl Fn(&Env) -> Option<T> + 'static,
) -> Formula<T> {
    Formula { text: text.into(), value: Rc::new(value) }
}

/// The names that formulas may use.
#[derive(Clone)]
pub struct Names {
    pub variables: Vec<&'static str>,
    pub has_move: bool,
    /// Whether the move is seen only through `there`, as a slider needs to be linear.
    pub only_there: bool,
    pub has_facing: bool,
    pub is_cubic: bool,
}

type Number = Formula<i64>;

impl Names {
    pub fn has(&self, variable: &str) -> bool {
        self.variables.contains(&variable)
    }

    fn sees_move(&self) -> bool {
        self.has_move && !self.only_there
    }

    pub fn offset(&self, random: &mut Random) -> Formula<Cell> {
        if self.sees_move() && random.percent(60) {
            return match self.has_facing && random.percent(30) {
                true => formula("facing", |env| env.state.facing),
                false => formula("move", |env| Some(env.offset)),
            };
        }
        let by = [0, random.between(-1, 1), random.between(-1, 1)];
        formula(format!("{:?}", &by[usize::from(!self.is_cubic)..]), move |_| Some(by))
    }

    pub fn cell(&self, random: &mut Random) -> Formula<Cell> {
        let base = match random.between(0, 3) {
            0 if self.has("crate") => formula("crate", |env| Some(env.state.crate_)),
            0 | 1 if !self.only_there => formula("here", |env| Some(env.here)),
            _ if self.has_move => formula("there", |env| Some(env.there)),
            _ => formula("here", |env| Some(env.here)),
        };
        if random.percent(75) {
            return base;
        }
        let by = self.offset(random);
        let text = format!("({} + {})", base.text, by.text);
        formula(text, move |env| Some(env.ground.shifted((base.value)(env)?, (by.value)(env)?)))
    }

    fn leaf(&self, random: &mut Random) -> Number {
        let (cell, constant) = (self.cell(random), random.between(0, 3));
        match random.between(0, 13) {
            0..=2 if self.has("fuel") => formula("fuel", |env| Some(env.state.fuel)),
            3 | 4 if self.has("tick") => formula("tick", |env| Some(env.state.tick)),
            5 if self.has("keys") => {
                formula("keys | length", |env| Some(env.state.keys.len() as i64))
            }
            5 if self.has("seen") => {
                formula("seen | length", |env| Some(env.state.seen.len() as i64))
            }
            6 => formula(format!("{}.row", cell.text), move |env| Some((cell.value)(env)?[1])),
            7 => formula(format!("{}.col", cell.text), move |env| Some((cell.value)(env)?[2])),
            8 | 9 => formula(format!("({}.value or {constant})", cell.text), move |env| {
                Some(
                    env.ground
                        .value((cell.value)(env)?)
                        .filter(|&value| value != 0)
                        .unwrap_or(constant),
                )
            }),
            10 if self.sees_move() => formula("length", |env| Some(env.length)),
            11 if self.sees_move() => formula("move.col", |env| Some(env.offset[2])),
            12 if random.percent(10) => formula(format!("({}.value + 0)", cell.text), move |env| {
                env.ground.value((cell.value)(env)?)
            }),
            _ => formula(constant.to_string(), move |_| Some(constant)),
        }
    }

    pub fn number(&self, random: &mut Random, depth: u32) -> Number {
        if depth == 0 || random.percent(30) {
            return self.leaf(random);
        }
        let (a, b) = (self.number(random, depth - 1), self.number(random, depth - 1));
        let (by, test) = (random.pick(&[2, 3, -2]), self.truth(random, depth - 1));
        let floor = |a: i64, by: i64| (a as f64 / by as f64).floor() as i64;
        let both = |form: &str, apply: fn(i64, i64) -> i64| {
            let (text, a, b) =
                (form.replace('A', &a.text).replacen("<B>", &b.text, 1), a.clone(), b.clone());
            formula(text, move |env| Some(apply((a.value)(env)?, (b.value)(env)?)))
        };
        match random.between(0, 9) {
            0 => both("(A + <B>)", |a, b| a + b),
            1 => both("(A - <B>)", |a, b| a - b),
            2 => both("(A * <B>)", |a, b| a * b),
            3 => both("([A, <B>] | min)", i64::min),
            4 => both("([A, <B>] | max)", i64::max),
            5 => formula(format!("({} // {by})", a.text), move |env| {
                Some(floor((a.value)(env)?, by))
            }),
            6 => formula(format!("({} % {by})", a.text), move |env| {
                (a.value)(env).map(|a| a - by * floor(a, by))
            }),
            7 => formula(format!("([2, {}, 0, 1][{} % 4 - 2])", a.text, b.text), move |env| {
                let item = (a.value)(env)?;
                Some([0, 1, 2, item][(b.value)(env)?.rem_euclid(4) as usize])
            }),
            8 => {
                formula(format!("({} + 0)", test.text), move |env| (test.value)(env).map(i64::from))
            }
            _ => formula(format!("({} if {} else {})", a.text, test.text, b.text), move |env| {
                if (test.value)(env)? { (a.value)(env) } else { (b.value)(env) }
            }),
        }
    }

    /// From 0 to 3.
    pub fn small(&self, random: &mut Random) -> Number {
        let any = self.number(random, 1);
        formula(format!("{} % 4", any.text), move |env| Some((any.value)(env)?.rem_euclid(4)))
    }

    fn fact(&self, random: &mut Random, depth: u32) -> Formula<bool> {
        let (cell, other, level) = (self.cell(random), self.cell(random), random.between(0, 3));
        let (at, symbols) = (cell.text.clone(), random.pick(&[".", "ab", ".12", "a#A"]));
        match random.between(0, 13) {
            0 | 1 if self.has("fuel") => {
                formula(format!("(fuel >= {level})"), move |env| Some(env.state.fuel >= level))
            }
            2 if self.has("keys") => {
                formula(format!("({at}.symbol | lower in keys)"), move |env| {
                    let symbol = env.ground.symbol((cell.value)(env)?);
                    Some(symbol.is_some_and(|symbol| {
                        env.state.keys.contains(&symbol.to_ascii_lowercase())
                    }))
                })
            }
            3 if self.has("keys") => {
                formula("keys.full", |env| Some(env.state.keys == env.ground.keys()))
            }
            4 if self.has("seen") => formula(format!("({at} not in seen)"), move |env| {
                Some(!env.state.seen.contains(&(cell.value)(env)?))
            }),
            5..=7 if self.has_facing && self.sees_move() => {
                let most = random.pick(&[0, 60, 90, 135]);
                formula(format!("(turn <= {most})"), move |env| {
                    Some(env.ground.lattice.angle(env.state.facing?, env.offset) <= most)
                })
            }
            8 => formula(format!("{at}.open"), move |env| {
                Some(env.ground.is_open((cell.value)(env)?))
            }),
            9 => formula(format!("({at}.symbol in '{symbols}')"), move |env| {
                Some(
                    env.ground
                        .symbol((cell.value)(env)?)
                        .is_none_or(|symbol| symbols.contains(symbol)),
                )
            }),
            10 => formula(format!("({at} != {})", other.text), move |env| {
                Some((cell.value)(env)? != (other.value)(env)?)
            }),
            11 => formula(format!("({at}.value is none)"), move |env| {
                Some(env.ground.value((cell.value)(env)?).is_none())
            }),
            _ => {
                let (a, b) = (self.number(random, depth), self.number(random, depth));
                let (sign, holds) = random.pick(&[
                    ("<", i64::lt as fn(&i64, &i64) -> bool),
                    ("<=", i64::le),
                    ("!=", i64::ne),
                    (">=", i64::ge),
                    ("==", i64::eq),
                ]);
                formula(format!("({} {sign} {})", a.text, b.text), move |env| {
                    Some(holds(&(a.value)(env)?, &(b.value)(env)?))
                })
            }
        }
    }

    pub fn truth(&self, random: &mut Random, depth: u32) -> Formula<bool> {
        if depth == 0 || random.percent(45) {
            return self.fact(random, depth);
        }
        let (a, b) = (self.truth(random, depth - 1), self.truth(random, depth - 1));
        match random.between(0, 4) {
            0 => formula(format!("(not {})", a.text), move |env| Some(!(a.value)(env)?)),
            1 => formula(format!("({} and {})", a.text, b.text), move |env| {
                Some((a.value)(env)? && (b.value)(env)?)
            }),
            _ => formula(format!("({} or {})", a.text, b.text), move |env| {
                Some((a.value)(env)? || (b.value)(env)?)
            }),
        }
    }
}
