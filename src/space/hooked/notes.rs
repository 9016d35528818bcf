//! What a path does besides moving: where it takes a key, turns on the spot or waits.

use rustc_hash::FxHashMap;

use crate::base::{Cost, Number, Result, printable};
use crate::formula::DIRECTIONS;
use crate::geometry::{Lattice, Node, Offset};
use crate::space::StateSpace;
use crate::space::hooked::HookedMove;
use crate::text::Value;

/// A variable that changes in more unusual ways than this has no notes: it is a clock or a counter.
const MOST_CHANGES: usize = 12;

/// The name under which a state gives its facing, after its variables.
pub(super) const FACING_NAME: &str = "facing";

/// Something that happens on a step of a path.
#[derive(Clone, Debug)]
pub(crate) struct Note {
    /// Steps count from 1. The cell is the one where it happens.
    pub(crate) step: usize,
    pub(crate) cell: Node,
    pub(crate) text: String,
}

/// The notes on `path`, in order, with at most one for each of its `steps`.
pub(super) fn notes(space: &StateSpace, path: &[Node], steps: &[HookedMove]) -> Result<Vec<Note>> {
    let scale = space.plain.scale();
    let mut texts = vec![Vec::<String>::new(); path.len()];
    let states: Vec<_> = path.iter().map(|&node| space.values(node)).collect();
    let (lattice, mut stays) = (space.plain.shape().lattice, 0);
    // A mover that has no facing cannot turn, whichever way it tries to go.
    let can_turn = states.iter().flatten().any(|(name, _)| &**name == FACING_NAME);
    for (index, step) in steps.iter().enumerate() {
        let is_stay = |at: usize| {
            steps.get(at).is_some_and(|step| space.cell(step.to) == space.cell(path[at]))
        };
        let is_idle = |at: usize| is_stay(at) && (steps[at].by == Offset::ZERO || !can_turn);
        stays = if is_idle(index) { stays + 1 } else { 0 };
        let action = match stays {
            0 if is_stay(index) => {
                Some(format!("turns to face {}", spell_direction(step.by, lattice)))
            }
            // A run of stays is noted once, at its end.
            _ if stays == 0 || is_idle(index + 1) => None,
            1 => Some("stays".into()),
            _ => Some(format!("has stayed {stays} times")),
        };
        let wait = (step.wait > Cost::ZERO)
            .then(|| format!("arrives after a wait of {}", scale.number(step.wait)));
        texts[index + 1].extend(wait.into_iter().chain(action));
    }
    let variables = states.first().into_iter().flatten().enumerate();
    for (variable, (name, _)) in variables.filter(|(_, (name, _))| &**name != FACING_NAME) {
        let values: Vec<&Value> = states.iter().map(|state| &state[variable].1).collect();
        for (step, change) in changes(&values) {
            texts[step].push(format!("{} {change}", printable(name)));
        }
    }
    let noted = texts.into_iter().enumerate().filter(|(_, texts)| !texts.is_empty());
    Ok(noted
        .map(|(step, texts)| Note { step, cell: space.cell(path[step]), text: texts.join(", ") })
        .collect())
}

pub(super) fn spell_direction(by: Offset, lattice: Lattice) -> String {
    match DIRECTIONS.iter().find(|(_, direction)| *direction == by && !lattice.is_hex()) {
        Some((name, _)) => (*name).into(),
        None => format!("{:?}", &by.parts()[3 - lattice.parts()..]),
    }
}

/// The steps on which one variable changes other than as it mostly does, and how.
fn changes(values: &[&Value]) -> Vec<(usize, String)> {
    let difference = |pair: &[&Value]| match pair {
        [Value::Number(Number::Whole(old)), Value::Number(Number::Whole(new))] => {
            new.wrapping_sub(*old)
        }
        _ => (pair[0].spelt() != pair[1].spelt()).into(),
    };
    let differences: Vec<i64> = values.windows(2).map(difference).collect();
    let mut counts = FxHashMap::default();
    differences.iter().for_each(|&each| *counts.entry(each).or_insert(0) += 1);
    let is_set = matches!(values[0], Value::List(_));
    let is_usual = |each: i64| each == 0 || !is_set && counts[&each] > 2.max(differences.len() / 2);
    let unusual: Vec<usize> =
        (1..values.len()).filter(|&step| !is_usual(differences[step - 1])).collect();
    let is_clock = !is_set && unusual.len() > MOST_CHANGES.max(differences.len() / 4);
    let noted = if is_clock { Vec::new() } else { unusual };
    noted.into_iter().map(|step| (step, spell_change(values[step - 1], values[step]))).collect()
}

fn spell_change(old: &Value, new: &Value) -> String {
    if !matches!(new, Value::List(_)) {
        return format!("becomes {}", new.spelt());
    }
    let members = |set: &Value| {
        let items = set.items();
        (0..items.len()).map(|index| items.get(index).spelt()).collect::<Vec<_>>()
    };
    let (old, new) = (members(old), members(new));
    let side = |verb: &str, these: &[String], those: &[String]| {
        let only: Vec<&str> =
            these.iter().filter(|one| !those.contains(one)).map(String::as_str).collect();
        (!only.is_empty()).then(|| format!("{verb} {}", only.join(" ")))
    };
    let sides = [side("gains", &new, &old), side("loses", &old, &new)];
    sides.into_iter().flatten().collect::<Vec<_>>().join(" and ")
}
