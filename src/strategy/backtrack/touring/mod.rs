//! Backtracking for tours.

mod compass;
mod listing;
mod rotations;
mod search;
mod trail;

pub(crate) use listing::first_tours;
use search::TourSearch;

use super::options::{Backtrack, ChoiceOrder};
use crate::base::Result;
use crate::base::threads::Crew;
use crate::space::tours::{Contracted, Tours};
use crate::strategy::Unfit;
use crate::strategy::solving::{Gauge, Solutions, Solver};

/// The work for each stop that a search for one tour may take before rotations are tried, and that those may take.
const FIRST_TRY: u64 = 1000;
const ROTATING: u64 = 100_000;
/// The work that a count does alone, before it is split into so many shares for threads.
const ALONE: u64 = 50_000_000;
const SHARES: usize = 64;

impl Solver<Tours> for Backtrack {
    fn fit(&self, _: &Tours) -> Result<(), Unfit> {
        Ok(())
    }

    fn effort(&self, _: &Tours) -> Option<f64> {
        Some(f64::INFINITY)
    }

    fn solve(&self, tours: &Tours, gauge: &mut Gauge) -> Result<Option<Solutions>> {
        gauge.spend(0, 20 * tours.costs.len() as u64)?;
        let Some(contracted) = self.prune.then(|| Contracted::of(tours)).flatten() else {
            return self.search(tours, gauge);
        };
        let found = self.search(&contracted.tours, gauge)?;
        let mut route = Vec::new();
        for choice in gauge.recording.iter_mut().flat_map(|recording| &mut recording.choices) {
            route.truncate(choice.depth);
            route.push(choice.taken[0]);
            let last_move = contracted.expanded(&route[choice.depth.saturating_sub(1)..]);
            choice.taken = last_move[choice.depth.min(1)..].into();
        }
        Ok(found.map(|found| Solutions { one: contracted.expanded(&found.one), ..found }))
    }
}

impl Backtrack {
    fn search(self, tours: &Tours, gauge: &mut Gauge) -> Result<Option<Solutions>> {
        let starts = Vec::from_iter(tours.starts.iter().map(|&start| vec![start]));
        let alone = |gauge: &mut Gauge| TourSearch::new(tours, self).run(&starts, gauge);
        let (stops, is_guided) =
            (tours.cells.len() as u64, self.prune && self.order == ChoiceOrder::Fewest);
        if tours.counts && gauge.threads != Some(1) {
            return gauge
                .trial(ALONE, alone)?
                .map_or_else(|| self.count_in_shares(tours, &starts, gauge), Ok);
        }
        let are_alike = !tours.is_longest || tours.costs.iter().all(|&cost| cost == tours.costs[0]);
        if is_guided && !tours.counts && are_alike && !tours.required.contains(&false) {
            if let Some(found) = gauge.trial(FIRST_TRY * (stops + 1000), alone)? {
                return Ok(found);
            }
            if tours.is_undirected()
                && let Some(Some(one)) =
                    gauge.trial(ROTATING * stops, |gauge| rotations::rotate(tours, gauge))?
            {
                return Ok(Some(Solutions::new(one, 1)));
            }
            gauge.restart_recording();
        }
        alone(gauge)
    }

    fn count_in_shares(
        self,
        tours: &Tours,
        starts: &[Vec<u32>],
        gauge: &mut Gauge,
    ) -> Result<Option<Solutions>> {
        let crew = if gauge.wants_threads() {
            Crew::hire(gauge.threads, || Ok(gauge.fork()))?
        } else {
            None
        };
        let Some(mut crew) = crew else { return TourSearch::new(tours, self).run(starts, gauge) };
        // No tour is shorter than its required stops, so none ends inside such a beginning.
        let (mut beginnings, shortest) =
            (starts.to_vec(), tours.required.iter().filter(|&&it| it).count());
        let is_short = |route: &Vec<u32>| {
            route.len() + 1 < shortest.max(if tours.is_closed { 4 } else { 0 })
                || !tours.is_closed && !tours.ends[route[route.len() - 1] as usize]
        };
        while beginnings.len() < SHARES
            && tours.failures.is_empty()
            && beginnings.iter().any(is_short)
        {
            let longer = |route: &Vec<u32>| {
                let is_new =
                    |to: &&u32| route.iter().all(|&node| tours.stop(node) != tours.stop(**to));
                let onward = tours.moves.get(route[route.len() - 1]).iter().filter(is_new);
                if is_short(route) {
                    onward.map(|&to| [route, &[to][..]].concat()).collect()
                } else {
                    vec![route.clone()]
                }
            };
            beginnings = beginnings.iter().flat_map(longer).collect();
        }
        gauge.look_up()?;
        // Each thread keeps the counts that it remembers, from one beginning to the next.
        let threads = crew.workers.len();
        let shares = (0..threads)
            .map(|first| Vec::from_iter(beginnings.iter().skip(first).step_by(threads).cloned()));
        let found =
            crew.share(shares, |gauge, share| TourSearch::new(tours, self).run(&share, gauge));
        crew.workers.iter().for_each(|fork| gauge.join(fork));
        let found =
            Vec::from_iter(found.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten());
        let worth = found.iter().map(|it| tours.worth(&it.one)).max();
        let best = found.into_iter().filter(|it| Some(tours.worth(&it.one)) == worth);
        Ok(best.reduce(|one, other| Solutions { ways: one.ways + other.ways, ..one }))
    }
}
