//! Landmarks for jump point search (after Goldberg and Harrelson, "Computing the Shortest Path: A*
//! Search Meets Graph Theory", 2005).
//!
//! A corner's way to a landmark is one jump, or begins with one to another corner. So its true cost comes
//! of a flood that follows, backwards, the jumps from every corner in all eight directions.

use super::RingedCell;
use super::jump_search::{Arrival, JumpSearch, UNREACHED, relax};
use super::jumps::{Directions, JumpPoint};
use crate::base::buffer::prefetch;
use crate::base::{Result, interrupt, limits, shift_to_fit};

/// How many parts of the map are flooded, at most, to find the largest.
const MOST_PARTS: usize = 8;

/// For each corner, those that jump to it.
struct Predecessors {
    bounds: Vec<u32>,
    /// Their headings mean nothing.
    corners: Vec<JumpPoint>,
}

impl Predecessors {
    /// It makes every list of successors on the way.
    fn new(search: &mut JumpSearch) -> Result<Self> {
        let JumpSearch { jumps, successors, .. } = search;
        let (mut ends, mut lens) = (Vec::new(), Vec::new());
        for (corner, &point) in (0..).zip(&jumps.points) {
            let (before, mut others) = (ends.len(), Directions::ALL);
            for arrival in (0..4).map(|heading| JumpPoint::new(corner, heading)) {
                if let Some(onward) = jumps.onward(arrival) {
                    ends.extend_from_slice(successors.of(arrival, jumps));
                    others.0 &= !onward.0;
                }
            }
            jumps.jump(point, others, &mut ends);
            lens.push((ends.len() - before) as u32);
            interrupt::check_seldom(corner.into())?;
            limits::GRAPH_EDGES.check(ends.len())?;
        }
        // A counting sort, which leaves each bound one place on from where it was counted.
        let mut bounds = vec![0; lens.len() + 2];
        ends.iter().for_each(|end| bounds[end.corner() + 2] += 1);
        (1..bounds.len()).for_each(|at| bounds[at] += bounds[at - 1]);
        let (mut corners, mut ends) = (vec![JumpPoint::default(); ends.len()], ends.into_iter());
        for (corner, len) in (0..).zip(lens) {
            for end in ends.by_ref().take(len as usize) {
                corners[bounds[end.corner() + 1] as usize] = JumpPoint::new(corner, 0);
                bounds[end.corner() + 1] += 1;
            }
        }
        Ok(Self { bounds, corners })
    }

    /// Labels every corner with its cost to `landmark`.
    fn flood(&self, search: &mut JumpSearch, landmark: RingedCell) {
        search.restart(0, search.jumps.octile.straight);
        let JumpSearch { jumps, labels, queue, .. } = search;
        let joined = (0..).zip(&jumps.points).filter(|&(_, &point)| jumps.joins(point, landmark));
        let joined: Vec<_> = joined.map(|(corner, _)| JumpPoint::new(corner, 0)).collect();
        let (mut next, mut lowered) = (Some(((landmark, 0), &joined[..])), Vec::new());
        while let Some((from, others)) = next {
            for &at in relax((labels, jumps), from, others, &mut lowered) {
                let cost = labels[at.corner()].cost;
                prefetch(&self.corners, self.bounds[at.corner()] as usize);
                queue.push(cost, Arrival { cost, at, parent: 0 });
            }
            let mut arrivals = std::iter::from_fn(|| queue.pop());
            let arrival =
                arrivals.find(|(_, arrival)| arrival.cost == labels[arrival.at.corner()].cost);
            next = arrival.map(|(_, Arrival { cost, at, .. })| {
                let [first, end] = [0, 1].map(|side| self.bounds[at.corner() + side] as usize);
                ((labels[at.corner()].point, cost), &self.corners[first..end])
            });
        }
    }

    /// Floods the largest part of the map that it finds, from a corner at its edge, and gives that.
    fn flood_largest_part(&self, search: &mut JumpSearch) -> RingedCell {
        let (len, mut largest) = (search.labels.len(), (0, [0; 2]));
        let mut is_seen = vec![false; len];
        for corner in (0..MOST_PARTS).map(|part| part * len * 3 / 8 % len) {
            if is_seen[corner] || 2 * largest.0 > len {
                continue;
            }
            self.flood(search, search.labels[corner].point);
            let reached = || search.queue.all().map(|arrival| arrival.at.corner());
            let count =
                reached().filter(|&other| !std::mem::replace(&mut is_seen[other], true)).count();
            // The first corner in reading order is at an edge itself.
            if corner == 0 && 2 * count > len {
                return search.labels[corner].point;
            }
            let farthest =
                reached().max_by_key(|&other| search.labels[other].cost).unwrap_or(corner);
            largest = largest.max((count, search.labels[farthest].point));
        }
        self.flood(search, largest.1);
        largest.1
    }
}

/// Gives `search` so many landmarks, each the corner farthest from those before it.
pub(super) fn place_landmarks(search: &mut JumpSearch, count: usize) -> Result<()> {
    if search.labels.is_empty() {
        return Ok(());
    }
    let predecessors = Predecessors::new(search)?;
    let mut landmark = predecessors.flood_largest_part(search);
    let costs = search.labels.iter().map(|label| label.cost);
    let radius = costs.filter(|&cost| cost != UNREACHED).max().unwrap_or(0);
    // No two corners are farther apart than twice the radius, and no cell is more than a jump from one.
    let farthest = 2 * radius + search.jumps.octile.dearest;
    search.shift = shift_to_fit(farthest, 14);
    for index in 0..count {
        interrupt::check()?;
        if index > 0 {
            predecessors.flood(search, landmark);
        }
        search.landmarks.push(landmark);
        let mut next = (0, landmark);
        for label in &mut search.labels {
            label.marks[index] = (label.cost >> search.shift).min(i16::MAX as u64) as i16;
            let nearest = label.marks[..=index].iter().copied().min().unwrap_or(0);
            if nearest > next.0 && label.cost != UNREACHED {
                next = (nearest, label.point);
            }
        }
        landmark = next.1;
    }
    Ok(())
}
