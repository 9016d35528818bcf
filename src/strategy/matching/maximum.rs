//! A maximum matching of a bipartite graph, by push and relabel (Kaya, Langguth, Manne and Uçar, 2013).

use std::collections::VecDeque;

use crate::base::{Lists, Result};
use crate::strategy::solving::Gauge;

pub(super) const NONE: u32 = u32::MAX;

pub(super) struct MaximumMatching {
    /// The vertex that each is matched to, or [`NONE`].
    pub(super) mates: Vec<u32>,
    /// For each vertex on the right, how many must give way in turn before it is free; or [`NONE`] if it cannot be.
    pub(super) labels: Vec<u32>,
}

impl MaximumMatching {
    /// `is_right` has the side of each vertex.
    pub(super) fn of(neighbours: &Lists, is_right: &[bool], gauge: &mut Gauge) -> Result<Self> {
        let count = neighbours.len();
        let mut own = Self { mates: vec![NONE; count], labels: vec![0; count] };
        let mut waiting =
            VecDeque::from_iter((0..count as u32).filter(|&it| !is_right[it as usize]));
        // The labels go stale as vertices give way, so they are found afresh after so many pushes.
        let (mut pushes, period) = (0, count / 2 + 1);
        while let Some(left) = waiting.pop_front() {
            let (mut best, mut second) = ((NONE, NONE), NONE);
            for &right in neighbours.get(left) {
                let label = own.labels[right as usize];
                second = second.min(label.max(best.0));
                best = if label < best.0 { (label, right) } else { best };
            }
            let (label, right) = best;
            if label as usize > count {
                continue;
            }
            let before = std::mem::replace(&mut own.mates[right as usize], left);
            (own.mates[left as usize], own.labels[right as usize]) =
                (right, second.saturating_add(1));
            if before != NONE {
                own.mates[before as usize] = NONE;
                waiting.push_back(before);
            }
            pushes += 1;
            if pushes == period {
                own.relabel(neighbours, is_right);
                gauge.spend(std::mem::take(&mut pushes) as u64, 4 * neighbours.total() as u64)?;
            }
        }
        own.relabel(neighbours, is_right);
        gauge.spend(pushes as u64, 4 * neighbours.total() as u64).map(|()| own)
    }

    /// A breadth-first search along alternating paths, from the free vertices on the right.
    fn relabel(&mut self, neighbours: &Lists, is_right: &[bool]) {
        let is_free = |&it: &u32| is_right[it as usize] && self.mates[it as usize] == NONE;
        let (mut order, mut done) =
            (Vec::from_iter((0..neighbours.len() as u32).filter(is_free)), 0);
        self.labels.fill(NONE);
        order.iter().for_each(|&right| self.labels[right as usize] = 0);
        while let Some(&right) = order.get(done) {
            let label = self.labels[right as usize] + 1;
            for mate in neighbours.get(right).iter().map(|&left| self.mates[left as usize]) {
                if let Some(own @ &mut NONE) = self.labels.get_mut(mate as usize) {
                    *own = label;
                    order.push(mate);
                }
            }
            done += 1;
        }
    }
}
