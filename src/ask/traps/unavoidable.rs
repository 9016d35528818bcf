//! The cells that every way to a goal lands on.
//!
//! Only the cells of one known way can be such. A run of them is closed, and a search goes backwards from
//! the goals as far as it can. If it gets through, the whole run can be avoided. If not, each half is opened
//! in turn, and the search goes on from where it was held up. So a cell seldom needs a search of its own.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::base::{Result, interrupt};
use crate::geometry::Node;
use crate::space::NodeMap;
use crate::strategy::{State, StateGraph};

/// A cell of the known way.
struct Candidate {
    cell: Node,
    /// The first step of the way that lands here.
    first_step: usize,
    /// The states here that the search reached while the cell was closed.
    waiting: Vec<State>,
}

#[derive(Clone, Copy, Default)]
struct Flags {
    is_seen: bool,
    /// Whether it is on a candidate's cell, or is a start. Any other state needs no closer look.
    is_notable: bool,
}

struct Closures<'a, F> {
    graph: &'a StateGraph,
    cell_of: F,
    /// They are in the order in which the search meets them, from the goal back.
    candidates: Vec<Candidate>,
    /// One more than the place of each cell among those.
    places: NodeMap<u32>,
    /// The step at which the known way is in each of its states.
    steps: FxHashMap<State, usize>,
    flags: Vec<Flags>,
    /// The states seen, in order.
    trail: Vec<State>,
    queue: Vec<State>,
    unavoidable: Vec<Node>,
}

/// The `way` leads from a start to a goal, on a board of so many `cells`.
pub(super) fn unavoidable_cells(
    graph: &StateGraph,
    way: &[State],
    cells: Option<usize>,
    cell: impl Fn(Node) -> Node,
) -> Result<Vec<Node>> {
    let cell_of = |state: State| cell(graph.nodes[state as usize]);
    let (mut candidates, mut places) = (Vec::<Candidate>::new(), NodeMap::<u32>::default());
    places.reset(cells)?;
    for (first_step, cell) in way.iter().map(|&state| cell_of(state)).enumerate().rev() {
        if let Some(known) = places.get(cell).checked_sub(1) {
            candidates[known as usize].first_step = first_step;
        } else {
            candidates.push(Candidate { cell, first_step, waiting: Vec::new() });
            places.set(cell, candidates.len() as u32);
        }
    }
    let is_notable = |state| graph.is_start(state) || places.get(cell_of(state)) > 0;
    let flags = graph.states().map(|state| Flags { is_seen: false, is_notable: is_notable(state) });
    let (flags, steps) = (flags.collect(), way.iter().copied().zip(0..).collect());
    let (all, trail, queue, unavoidable) = (0..candidates.len(), vec![], vec![], vec![]);
    let mut closures =
        Closures { graph, cell_of, candidates, places, steps, flags, trail, queue, unavoidable };
    graph.goals.iter().for_each(|&goal| closures.reach(goal, &all));
    closures.settle(all)?;
    closures.unavoidable.sort_unstable();
    Ok(closures.unavoidable)
}

impl<F: Fn(State) -> Node> Closures<'_, F> {
    /// Goes on from the states in the queue, and finds which of the `closed` candidates are unavoidable.
    fn settle(&mut self, closed: Range<usize>) -> Result<()> {
        if self.gets_through(&closed)? {
            return Ok(());
        }
        if closed.len() == 1 {
            self.unavoidable.push(self.candidates[closed.start].cell);
            return Ok(());
        }
        let (middle, seen) = (closed.start.midpoint(closed.end), self.trail.len());
        self.open(middle..closed.end);
        self.settle(closed.start..middle)?;
        self.forget_after(seen);
        self.open(closed.start..middle);
        self.settle(middle..closed.end)
    }

    fn open(&mut self, candidates: Range<usize>) {
        self.queue.clear();
        self.queue.extend(self.candidates[candidates].iter().flat_map(|cell| &cell.waiting));
    }

    /// Whether the search comes to a start, or joins the known way before that meets a `closed` cell.
    fn gets_through(&mut self, closed: &Range<usize>) -> Result<bool> {
        let clear_steps = self.candidates[closed.clone()].iter().map(|cell| cell.first_step).min();
        let (graph, mut done) = (self.graph, 0);
        while let Some(&state) = self.queue.get(done) {
            interrupt::check_seldom(state.into())?;
            let joins = || self.steps.get(&state).is_some_and(|&step| Some(step) < clear_steps);
            if self.flags[state as usize].is_notable && (graph.is_start(state) || joins()) {
                return Ok(true);
            }
            graph.predecessors(state).for_each(|from| self.reach(from, closed));
            done += 1;
        }
        Ok(false)
    }

    #[inline]
    fn reach(&mut self, state: State, closed: &Range<usize>) {
        if std::mem::replace(&mut self.flags[state as usize].is_seen, true) {
            return;
        }
        self.trail.push(state);
        match self.candidate(state).filter(|place| closed.contains(place)) {
            Some(place) => self.candidates[place].waiting.push(state),
            None => self.queue.push(state),
        }
    }

    /// The place of the candidate on whose cell `state` is.
    #[inline]
    fn candidate(&self, state: State) -> Option<usize> {
        let place = || (self.places.get((self.cell_of)(state)) as usize).checked_sub(1);
        if self.flags[state as usize].is_notable { place() } else { None }
    }

    /// Takes back all but the first `seen` states of the trail.
    fn forget_after(&mut self, seen: usize) {
        for at in (seen..self.trail.len()).rev() {
            let state = self.trail[at];
            self.flags[state as usize].is_seen = false;
            if let Some(place) = self.candidate(state) {
                self.candidates[place].waiting.pop_if(|last| *last == state);
            }
        }
        self.trail.truncate(seen);
    }
}
