//! What a mover carries along a path, and what becomes of it, as a picture tells it.

use std::sync::Arc;

use super::notes::{FACING_NAME, Note, notes, spell_direction};
use crate::base::{Cost, Result, printable};
use crate::geometry::Node;
use crate::space::StateSpace;
use crate::text::Value;

/// Of a larger set, the rest of the members are only counted.
const SPELT_MEMBERS: usize = 6;

#[derive(Clone, Default)]
pub(crate) struct Journey {
    /// The names of the variables, and of the facing if it is kept.
    pub(crate) names: Vec<Arc<str>>,
    /// The state at the start and at the end, in words, where there is just one.
    pub(crate) first: Option<String>,
    pub(crate) last: Option<String>,
    pub(crate) tracks: Vec<Track>,
    pub(crate) notes: Vec<Note>,
}

/// A variable that holds a cell, such as a box that is pushed.
#[derive(Clone)]
pub(crate) struct Track {
    pub(crate) name: Arc<str>,
    /// Where it starts, and each cell that it moves to.
    pub(crate) cells: Vec<Node>,
}

impl Journey {
    /// What is known before any move from these `starts`.
    pub(crate) fn before(space: &StateSpace, starts: &[Node]) -> Self {
        let Some(&start) = starts.first() else { return Self::default() };
        let names: Vec<_> = space.values(start).into_iter().map(|(name, _)| name).collect();
        let is_alike = starts.iter().all(|&other| state(space, other) == state(space, start));
        let first = (is_alike && !names.is_empty()).then(|| spell_state(space, start));
        Self { names, first, tracks: tracks(space, &[start]), ..Self::default() }
    }

    /// It ends early where `path` has a step that is no move.
    pub(crate) fn along(space: &StateSpace, path: &[Node]) -> Result<Self> {
        let steps = space.steps_along(path)?;
        let Some(path) = path.get(..=steps.len()) else { return Ok(Self::default()) };
        let before = Self::before(space, &path[..1]);
        let last = before.first.is_some().then(|| spell_state(space, path[steps.len()]));
        Ok(Self { last, tracks: tracks(space, path), notes: notes(space, path, &steps)?, ..before })
    }
}

fn state(space: &StateSpace, node: Node) -> u64 {
    space.origin(node, Cost::ZERO).state
}

fn tracks(space: &StateSpace, path: &[Node]) -> Vec<Track> {
    let mut tracks: Vec<Track> = Vec::new();
    for (name, value) in path.iter().flat_map(|&node| space.values(node)) {
        // A facing is written as a cell is, but it is a direction.
        if let Value::Cell { numbers, .. } = value
            && &*name != FACING_NAME
            && let Some(cell) = space.plain.shape().find(numbers)
        {
            match tracks.iter_mut().find(|track| track.name == name) {
                Some(track) => track.cells.push(cell),
                None => tracks.push(Track { name, cells: vec![cell] }),
            }
        }
    }
    tracks.iter_mut().for_each(|track| track.cells.dedup());
    tracks
}

/// The state of `node`, as in `keys = [a, b], facing left`.
pub(crate) fn spell_state(space: &StateSpace, node: Node) -> String {
    let spell = |(name, value): (Arc<str>, Value)| {
        if &*name == FACING_NAME {
            spell_facing(space, node)
        } else {
            format!("{} = {}", printable(&name), spell_value(&value))
        }
    };
    space.values(node).into_iter().map(spell).collect::<Vec<_>>().join(", ")
}

fn spell_facing(space: &StateSpace, node: Node) -> String {
    let directions = space.mover.directions(state(space, node));
    let lattice = space.plain.shape().lattice;
    let spelt: Vec<_> = directions.iter().take(2).map(|&by| spell_direction(by, lattice)).collect();
    match directions.len() {
        0 => "facing no way yet".into(),
        1 | 2 => format!("facing {}", spelt.join(" or ")),
        more => format!("facing {} or one of {} ways like it", spelt[0], more - 1),
    }
}

fn spell_value(value: &Value) -> String {
    if let Value::List(members) = value
        && members.len() > SPELT_MEMBERS
    {
        let some: Vec<_> = (0..SPELT_MEMBERS).map(|index| members.get(index).spelt()).collect();
        return format!("[{} and {} more]", some.join(", "), members.len() - SPELT_MEMBERS);
    }
    value.spelt()
}
