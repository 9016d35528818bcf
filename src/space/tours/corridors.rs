//! A smaller graph with the same tours: blind alleys are dropped, and each corridor becomes one stop.

use rustc_hash::FxHashMap;

use super::graph::Tours;
use crate::base::Cost;

pub(crate) struct Contracted {
    pub(crate) tours: Tours,
    /// The old number of each stop.
    kept: Vec<u32>,
    /// The old stops that a move passes, by the old stops at its ends.
    passed: FxHashMap<(u32, u32), Vec<u32>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Kept,
    /// It is inside a corridor.
    Passed,
    Dropped,
}

impl Contracted {
    /// `None` if the graph has state, or would hardly shrink.
    pub(crate) fn of(old: &Tours) -> Option<Self> {
        if !old.is_plain() {
            return None;
        }
        let (around, mut required) = (old.neighbours(), old.required.clone());
        let is_start = |stop: u32| old.starts.binary_search(&stop).is_ok();
        let is_terminal = |stop: u32| is_start(stop) || !old.is_closed && old.ends[stop as usize];
        let mut degrees = Vec::from_iter(around.iter().map(<[u32]>::len));
        let (mut fates, mut pending) =
            (vec![Fate::Kept; degrees.len()], Vec::from_iter(old.all_stops()));
        while let Some(stop) = pending.pop() {
            let at = stop as usize;
            if degrees[at] < 2 && fates[at] == Fate::Kept && !is_terminal(stop) && !required[at] {
                fates[at] = Fate::Dropped;
                around.get(stop).iter().for_each(|&other| degrees[other as usize] -= 1);
                pending.extend(around.get(stop));
            }
        }
        let is_live = Vec::from_iter(fates.iter().map(|&fate| fate == Fate::Kept));
        let is_corridor =
            |stop: u32| is_live[stop as usize] && degrees[stop as usize] == 2 && !is_terminal(stop);
        // From one stop through its neighbour in a corridor, to the stop after that.
        let onward = |&(before, at): &(u32, u32)| {
            let mut others =
                around.get(at).iter().filter(|&&it| it != before && is_live[it as usize]);
            others.next().filter(|_| is_corridor(at)).map(|&next| (at, next))
        };
        let mouths = around
            .pairs()
            .filter(|&(from, to)| is_live[from as usize] && !is_corridor(from) && is_corridor(to));
        for (junction, first) in mouths {
            let mut inner = Vec::from_iter(
                std::iter::successors(Some((junction, first)), onward).map(|it| it.1),
            );
            // A loop keeps two stops, so that it still has three with its junction.
            let is_loop = inner.pop() == Some(junction);
            if inner.last().is_some_and(|&last| first < last) {
                for &stop in &inner[1..inner.len() - usize::from(is_loop)] {
                    fates[stop as usize] = Fate::Passed;
                    required[first as usize] |= required[stop as usize];
                }
            }
        }
        let kept = Vec::from_iter(old.all_stops().filter(|&it| fates[it as usize] == Fate::Kept));
        if 10 * kept.len() > 9 * fates.len() {
            return None;
        }
        let mut tours = old.with_no_stops();
        let mut passed = FxHashMap::default();
        for (new, &from) in (0..).zip(&kept) {
            let follow = |&first: &u32| {
                let (mut step, mut cost, mut way) = ((from, first), Cost::ZERO, Vec::new());
                loop {
                    cost = Cost(cost.0 + old.cost(step.0, step.1)?.0);
                    if fates[step.1 as usize] != Fate::Passed {
                        passed.extend((!way.is_empty()).then_some(((from, step.1), way)));
                        return Some((kept.binary_search(&step.1).ok()? as u32, cost));
                    }
                    way.push(step.1);
                    step = onward(&step)?;
                }
            };
            let mut moves = Vec::from_iter(old.moves.get(from).iter().filter_map(follow));
            moves.sort_unstable();
            tours.add_stop(old, from, moves.into_iter());
            tours.required[new as usize] = required[from as usize];
            tours.starts.extend(is_start(from).then_some(new));
        }
        Some(Self { tours, kept, passed })
    }

    /// A route of the smaller graph, as one of the old.
    pub(crate) fn expanded(&self, route: &[u32]) -> Vec<u32> {
        let mut whole = Vec::new();
        for stop in route.iter().map(|&stop| self.kept[stop as usize]) {
            let passed = whole.last().and_then(|&last| self.passed.get(&(last, stop)));
            whole.extend(passed.into_iter().flatten().chain([&stop]));
        }
        whole
    }
}
