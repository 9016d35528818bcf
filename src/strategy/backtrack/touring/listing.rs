//! The first tours, in the order of their cells. Several states may fit the same cells, so all are followed at once.

use super::trail::Trail;
use crate::base::Result;
use crate::space::tours::{Colouring, Tours};
use crate::strategy::acyclic::{Continuation, continuations};
use crate::strategy::solving::Gauge;

/// The routes over the cells so far that come to one node at one cost.
#[derive(Clone, Copy)]
struct RouteBundle {
    node: u32,
    cost: u64,
    routes: u64,
    /// The place of the bundle before, on one of those routes.
    before: usize,
}

/// One cell of the tours at hand.
struct ListedStop {
    bundles: Vec<RouteBundle>,
    /// The bundles after one more move that are yet to be tried, with those on the next cell last.
    onward: Vec<RouteBundle>,
}

struct TourLister<'a> {
    tours: &'a Tours,
    trail: Trail<'a>,
    /// The cost that a tour must have, if that matters.
    cost: Option<u64>,
    /// How each node can go on at best, if the moves form no cycle.
    continuations: Option<Vec<Option<Continuation>>>,
    stops: Vec<ListedStop>,
    list: Vec<Vec<u32>>,
    count: u64,
}

/// The first `count` tours that are as good as this `best` one.
pub(crate) fn first_tours(
    tours: &Tours,
    best: &[u32],
    count: u64,
    gauge: &mut Gauge,
) -> Result<Vec<Vec<u32>>> {
    let cost = tours.cost_of_tour(best).ok().filter(|_| tours.is_longest).map(|cost| cost.0);
    let (trail, continuations) = (Trail::new(tours), continuations(tours, false, gauge)?);
    let mut lister = TourLister {
        tours,
        trail,
        cost,
        continuations,
        stops: Vec::new(),
        list: Vec::new(),
        count,
    };
    let colouring = Colouring::of(tours);
    for starts in tours.starts.chunk_by(|&one, &other| tours.stop(one) == tours.stop(other)) {
        let start = tours.stop(starts[0]);
        if lister.is_full()
            || colouring.as_ref().is_some_and(|it| it.most_moves(start, tours.is_closed).is_none())
        {
            continue;
        }
        lister.trail.pass_over_to(start);
        if lister.trail.begin(start) {
            lister.search(
                starts
                    .iter()
                    .map(|&node| RouteBundle { node, cost: 0, routes: 1, before: 0 })
                    .collect(),
                gauge,
            )?;
        }
        lister.trail.finish(start);
    }
    Ok(lister.list)
}

impl TourLister<'_> {
    fn is_full(&self) -> bool {
        self.list.len() as u64 >= self.count
    }

    /// Lists the tours that end with these `bundles`, after the stops so far.
    fn note(&mut self, bundles: &[RouteBundle], gauge: &mut Gauge) -> Result<()> {
        let is_tour = |it: &&RouteBundle| {
            self.tours.ends[it.node as usize] && self.cost.is_none_or(|cost| cost == it.cost)
        };
        for last in bundles.iter().filter(is_tour).filter(|_| self.trail.missing == 0) {
            let (mut route, mut before) = (vec![last.node], last.before);
            for listed in self.stops.iter().rev() {
                route.push(listed.bundles[before].node);
                before = listed.bundles[before].before;
            }
            route.reverse();
            for _ in 0..last.routes.min(self.count - self.list.len() as u64) {
                gauge.hold(self.list.len() * (64 + 12 * route.len()))?;
                self.list.push(route.clone());
            }
        }
        Ok(())
    }

    fn may_finish(&mut self, RouteBundle { node, cost, .. }: RouteBundle) -> bool {
        let gain = match &self.continuations {
            Some(all) => all[node as usize].as_ref().map(|it| it.cost),
            None => self.trail.reach(node).map(|reach| reach.gain),
        };
        gain.is_some_and(|gain| self.cost.is_none_or(|wanted| cost + gain >= wanted))
    }

    /// Adds a stop that is entered already.
    fn add_stop(&mut self, bundles: Vec<RouteBundle>, gauge: &mut Gauge) -> Result<()> {
        let (tours, mut onward) = (self.tours, Vec::<RouteBundle>::new());
        if !tours.is_closed {
            self.note(&bundles, gauge)?;
        }
        let home = self.trail.home.filter(|_| self.stops.len() >= 2);
        for (before, &from) in bundles.iter().enumerate() {
            gauge.spend(1, 4 * self.trail.work_of_step())?;
            if !self.may_finish(from) {
                continue;
            }
            tours.check_moves(from.node, |stop| self.trail.is_free(stop))?;
            let is_open = |stop| {
                home == Some(stop)
                    || self.trail.is_free(stop) && self.trail.leaves_no_dead_end(stop)
            };
            for (node, step) in
                tours.priced_moves(from.node).filter(|&(to, _)| is_open(tours.stop(to)))
            {
                let cost = self.cost.map_or(0, |_| from.cost + step.0);
                onward.push(RouteBundle { node, cost, routes: from.routes, before });
            }
        }
        onward.sort_by_key(|it| std::cmp::Reverse((it.node, it.cost)));
        onward.dedup_by(|other, kept| {
            let is_same = (other.node, other.cost) == (kept.node, kept.cost);
            kept.routes = kept.routes.saturating_add(if is_same { other.routes } else { 0 });
            is_same
        });
        self.stops.push(ListedStop { bundles, onward });
        Ok(())
    }

    fn search(&mut self, starts: Vec<RouteBundle>, gauge: &mut Gauge) -> Result<()> {
        let tours = self.tours;
        self.add_stop(starts, gauge)?;
        loop {
            let is_full = self.is_full();
            let Some(ListedStop { bundles, onward }) = self.stops.last_mut() else { return Ok(()) };
            let Some(stop) = onward.last().filter(|_| !is_full).map(|next| tours.stop(next.node))
            else {
                let stop = tours.stop(bundles[0].node);
                self.stops.pop();
                if !self.stops.is_empty() {
                    self.trail.leave(stop);
                }
                continue;
            };
            let bundles = onward.split_off(onward.partition_point(|it| tours.stop(it.node) > stop));
            if self.trail.home == Some(stop) {
                self.note(&bundles, gauge)?;
            } else {
                self.trail.enter(stop);
                self.add_stop(bundles, gauge)?;
            }
        }
    }
}
