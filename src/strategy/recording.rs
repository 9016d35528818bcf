//! One search as a replay shows it: in cells and words, where the search had nodes.

use rustc_hash::FxHashMap;

use super::backtracking::Backtracking;
use super::observer::Expansion;
use crate::base::{Cost, Number, Result};
use crate::geometry::Node;
use crate::space::positions::Play;
use crate::space::{Journey, Space, StateSpace, spell_state};

/// Only the first so many states of a search are put into words.
const SPELT_STATES: usize = 2000;

#[derive(Default)]
pub(crate) struct Recording {
    /// A long trace leaves out the expansions of nodes that it already has.
    pub(crate) trace: Vec<Expansion>,
    /// The states that the expansions refer to.
    pub(crate) states: Vec<String>,
    pub(crate) path: Vec<Node>,
    pub(crate) cost: Option<Number>,
    /// Whether any path would do, since only its existence was asked.
    pub(crate) ignores_cost: bool,
    pub(crate) journey: Journey,
    /// The solution of a puzzle. Its search has no trace, since a position is on no one cell.
    pub(crate) play: Option<Play>,
    /// A search for placements or tours, which has no trace either.
    pub(crate) backtracking: Option<Backtracking>,
}

impl Recording {
    /// A flood has no `path`, and no `cost`.
    pub(super) fn new(
        space: &dyn Space,
        trace: Vec<Expansion>,
        path: &[Node],
        cost: Option<Number>,
    ) -> Result<Self> {
        let mut recording = Self { trace, path: path.into(), cost, ..Self::default() };
        if let Some(positions) = space.positions() {
            let play = cost.map(|_| positions.play(positions.without_end(path))).transpose()?;
            return Ok(Self { play, cost, ..Self::default() });
        }
        if let Some(mover) = space.mover() {
            recording.ignores_cost = mover.ignores_cost();
            recording.journey = mover.journey(path)?;
            recording.path.iter_mut().for_each(|node| *node = mover.cell(*node));
        }
        if let Some(space) = space.hooked() {
            recording.split_nodes(space);
        }
        Ok(recording)
    }

    /// Makes each node of the trace a cell and a state.
    fn split_nodes(&mut self, space: &StateSpace) {
        let mut places = FxHashMap::default();
        for expansion in &mut self.trace {
            let origin = space.origin(expansion.node, Cost::ZERO);
            if !space.is_stateless() && self.states.len() < SPELT_STATES {
                places.entry(origin.state).or_insert_with(|| {
                    self.states.push(spell_state(space, expansion.node));
                    self.states.len() as u16 - 1
                });
            }
            (expansion.node, expansion.state) = (origin.cell, places.get(&origin.state).copied());
        }
    }
}
