//! The depth-first search for the best tours.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::compass::remoteness;
use super::trail::{StopMask, Trail};
use crate::base::{Cost, Result};
use crate::space::tours::{Colouring, Tours};
use crate::strategy::backtrack::options::{Backtrack, ChoiceOrder};
use crate::strategy::solving::{Gauge, Solutions};

/// The most counts that are remembered.
const REMEMBERED: usize = 7 << 20;

/// A node, and the stops that can still be reached from it. Those decide how a tour can go on.
type Outlook = (StopMask, u32);

/// A node of the route so far.
struct Visit {
    cost: u64,
    /// Where the moves that are yet to be tried from it begin on the stack. The next is on top.
    first_move: usize,
    /// If its count is to be remembered: under what, and how many tours had been found before.
    remembered: Option<(Outlook, u128)>,
}

pub(super) struct TourSearch<'a> {
    tours: &'a Tours,
    options: Backtrack,
    trail: Trail<'a>,
    remoteness: Vec<u32>,
    route: Vec<u32>,
    visits: Vec<Visit>,
    moves: Vec<(u32, Cost)>,
    /// The best tour so far, its cost if that matters, and how many are as good.
    best: Option<Vec<u32>>,
    best_cost: u64,
    ways: u128,
    /// No tour from the start at hand costs more.
    ceiling: u64,
    counts: FxHashMap<Outlook, u128>,
}

impl<'a> TourSearch<'a> {
    pub(super) fn new(tours: &'a Tours, options: Backtrack) -> Self {
        let is_guided = options.order == ChoiceOrder::Fewest && (!tours.counts || tours.is_longest);
        Self {
            tours,
            options,
            trail: Trail::new(tours),
            remoteness: if is_guided { remoteness(tours) } else { Vec::new() },
            route: Vec::new(),
            visits: Vec::new(),
            moves: Vec::new(),
            best: None,
            best_cost: 0,
            ways: 0,
            ceiling: 0,
            counts: FxHashMap::default(),
        }
    }

    /// The best tours that begin with one of these `beginnings`, which are in order.
    pub(super) fn run(
        mut self,
        beginnings: &[Vec<u32>],
        gauge: &mut Gauge,
    ) -> Result<Option<Solutions>> {
        let tours = self.tours;
        let colouring = self.options.prune.then(|| Colouring::of(tours)).flatten();
        let dearest = tours.costs.iter().max().map_or(0, |cost| cost.0);
        for beginning in beginnings {
            let start = tours.stop(beginning[0]);
            let most = tours.cells.len() as u64 - u64::from(!tours.is_closed);
            let most =
                colouring.as_ref().map_or(Some(most), |it| it.most_moves(start, tours.is_closed));
            let Some(most) = most else { continue };
            self.ceiling = if tours.is_longest { most * dearest } else { 0 };
            self.trail.pass_over_to(start);
            if tours.is_closed && self.route.first().map(|&last| tours.stop(last)) != Some(start) {
                self.counts.clear();
            }
            if self.trail.begin(start) && !self.is_beaten(self.ceiling) {
                self.search(beginning, gauge)?;
            }
            self.trail.finish(start);
        }
        Ok(self.best.map(|best| Solutions::new(best, self.ways)))
    }

    /// Whether a tour that costs no more than this would change nothing.
    #[inline(always)]
    fn is_beaten(&self, cost: u64) -> bool {
        self.best.is_some()
            && (cost < self.best_cost || cost == self.best_cost && !self.tours.counts)
    }

    /// Notes a tour: the route so far, and for a closed one the node that it returns to.
    #[inline]
    fn note(&mut self, cost: u64, last: Option<u32>) {
        let cost = if self.tours.is_longest { cost } else { 0 };
        if self.best.is_none() || cost > self.best_cost {
            let best = self.best.get_or_insert_default();
            best.clone_from(&self.route);
            best.extend(last);
            (self.best_cost, self.ways) = (cost, 0);
        }
        self.ways += u128::from(cost == self.best_cost);
    }

    /// It leaves the trail as it found it, and the start on the route.
    fn search(&mut self, beginning: &[u32], gauge: &mut Gauge) -> Result<()> {
        let (tours, work) = (self.tours, self.trail.work_of_step());
        self.route.clear();
        self.arrive((beginning[0], 0), beginning, gauge)?;
        while let Some(&Visit { cost, first_move, remembered }) = self.visits.last() {
            if self.moves.len() > first_move
                && let Some((next, step)) = self.moves.pop()
            {
                if !self.is_beaten(self.ceiling) {
                    gauge.spend(1, work)?;
                    self.trail.enter(tours.stop(next));
                    self.arrive((next, cost + step.0), beginning, gauge)?;
                }
                continue;
            }
            if let Some((outlook, before)) = remembered.filter(|_| self.counts.len() < REMEMBERED) {
                self.counts.insert(outlook, self.ways - before);
            }
            self.visits.pop();
            if !self.visits.is_empty()
                && let Some(node) = self.route.pop()
            {
                self.trail.leave(tours.stop(node));
            }
        }
        gauge.hold(48 * self.counts.capacity())
    }

    /// Adds a node to the route, whose stop is entered already, and lists the moves to try from it.
    #[inline(always)]
    fn arrive(
        &mut self,
        (node, cost): (u32, u64),
        beginning: &[u32],
        gauge: &mut Gauge,
    ) -> Result<()> {
        let (tours, prune, first_move) = (self.tours, self.options.prune, self.moves.len());
        gauge.record(self.route.len(), node);
        self.route.push(node);
        let (forced, can_close) = (beginning.get(self.route.len()), self.route.len() >= 3);
        let is_whole = self.trail.missing == 0 && forced.is_none();
        if is_whole && !tours.is_closed && tours.ends[node as usize] {
            self.note(cost, None);
            gauge.record_solution(self.route.len());
        }
        let home = self.trail.home.filter(|_| is_whole && can_close);
        tours.check_moves(node, |stop| self.trail.is_free(stop) || home == Some(stop))?;
        for (to, step) in tours.priced_moves(node) {
            let stop = tours.stop(to);
            if !self.trail.is_free(stop) {
                if home == Some(stop) && tours.ends[to as usize] {
                    self.note(cost + step.0, Some(to));
                    gauge.record(self.route.len(), to);
                    gauge.record_solution(self.route.len() + 1);
                }
            } else if forced.is_none_or(|&it| it == to)
                && (!prune || self.trail.leaves_no_dead_end(stop))
            {
                self.moves.push((to, step));
            }
        }
        if prune
            && self.moves.len() > first_move
            && self.trail.all_due().is_some()
            && !self.trail.stays_whole(tours.stop(node))
        {
            self.moves.truncate(first_move);
        }
        let mut remembered = None;
        if self.moves.len() > first_move + 1 {
            if prune && !self.is_promising((node, cost), can_close, &mut remembered, gauge)? {
                self.moves.truncate(first_move);
            }
            self.put_in_order(first_move);
        }
        self.visits.push(Visit { cost, first_move, remembered });
        Ok(())
    }

    /// Whether the moves from `node` need to be tried. If the tours that they lead to were counted before,
    /// it adds those. Otherwise it may ask for their count to be `remembered`.
    #[inline(always)]
    fn is_promising(
        &mut self,
        (node, cost): (u32, u64),
        can_close: bool,
        remembered: &mut Option<(Outlook, u128)>,
        gauge: &mut Gauge,
    ) -> Result<bool> {
        let mask = match self.trail.all_due().filter(|_| !self.tours.is_longest) {
            Some(due) => Some(due),
            None => match self.trail.reach(node) {
                None => return gauge.spend(0, 10 * self.trail.last_flood()).map(|()| false),
                Some(reach) if self.tours.is_longest => {
                    return Ok(!self.is_beaten(cost + reach.gain));
                }
                Some(reach) => reach.mask,
            },
        };
        let Some(outlook) = mask.filter(|_| can_close).map(|mask| (mask, node)) else {
            return Ok(true);
        };
        let Some(&count) = self.counts.get(&outlook) else {
            *remembered = Some((outlook, self.ways));
            return Ok(true);
        };
        // The sums stay far from overflow, so that each can go up by one.
        let ways = self.ways.checked_add(count).filter(|&ways| ways < u128::MAX / 2);
        self.ways = ways.ok_or_else(|| Gauge::give_up("its count has too many digits"))?;
        Ok(false)
    }

    #[inline(always)]
    fn put_in_order(&mut self, first_move: usize) {
        let (moves, trail, tours) = (&mut self.moves[first_move..], &self.trail, self.tours);
        moves.reverse();
        if self.remoteness.is_empty() {
            return;
        }
        let remoteness = |to: u32| self.remoteness[tours.stop(to) as usize];
        if trail.missing == 0 && !tours.is_longest {
            moves.sort_by_key(|&(to, _)| Reverse(remoteness(to)));
        } else {
            // An end that is the only one must wait.
            let is_early = |to: u32| remoteness(to) == 0;
            moves.sort_by_key(|&(to, _)| {
                (Reverse((is_early(to), trail.links(tours.stop(to)))), remoteness(to))
            });
        }
    }
}
