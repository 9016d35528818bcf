//! Counts placements in pieces: one for each family of symmetric first choices, shared among threads.
//!
//! Take the orbits of spots in some order. A placement that has `k` spots of the first orbit that it meets is
//! counted with each of them as its first choice, at a weight of `1 / k`. By symmetry every spot of that orbit
//! then gives the same sum, so only one is tried.

use super::harvests::OrbitTally;
use super::search::{Opening, PlacementSearch, Prospect};
use crate::base::Result;
use crate::base::threads::Crew;
use crate::space::placements::{Arbiter, Placements};
use crate::strategy::solving::Gauge;

/// A multiple of every `k`, so that the weights are whole.
const WHOLE: u128 = 840;
/// After so many orbits, the rest is counted as it is.
const MOST_ORBITS: usize = 64;
/// The work is split until it has so many shares, for at most so many rounds.
const SHARES: usize = 64;
const SPLITS: usize = 4;

#[derive(Clone, Default)]
struct CountShare {
    opening: Opening,
    /// The orbit of its first spot, if it stands for those of the others too.
    orbit: Vec<u32>,
}

/// The spots that a search would try first after `opening`, in order; `None` if it makes no choice.
fn first_choices(search: &mut PlacementSearch, opening: &Opening) -> Option<Vec<u32>> {
    let branches = search.open(opening) && matches!(search.examine(0), Prospect::Branches { .. });
    branches.then(|| {
        search.choices.iter().rev().map(|&bit| search.layout.spot_of[bit as usize]).collect()
    })
}

fn by_orbits(search: &mut PlacementSearch, symmetries: &[Vec<u32>]) -> Vec<CountShare> {
    let (mut shares, mut rest) = (Vec::new(), Opening::default());
    while symmetries.len() > 1
        && shares.len() < MOST_ORBITS
        && let Some(choices) = first_choices(search, &rest)
    {
        let spot = choices[choices.len() / 2];
        let mut orbit = Vec::from_iter(symmetries.iter().map(|images| images[spot as usize]));
        orbit.sort_unstable();
        orbit.dedup();
        let opening = Opening { taken: vec![spot], ..rest.clone() };
        rest.banned.extend(&orbit);
        shares.push(CountShare { opening, orbit });
    }
    shares.push(CountShare { opening: rest, orbit: Vec::new() });
    shares
}

fn split(search: &mut PlacementSearch, mut rest: CountShare, shares: &mut Vec<CountShare>) {
    for spot in first_choices(search, &rest.opening).unwrap_or_default() {
        let mut share = rest.clone();
        share.opening.taken.push(spot);
        shares.push(share);
        rest.opening.banned.push(spot);
    }
    shares.push(rest);
}

/// [`WHOLE`] times the placements that `share` stands for.
fn count_share(
    search: &mut PlacementSearch,
    CountShare { opening, orbit }: &CountShare,
    arbiter: Option<&dyn Arbiter>,
    gauge: &mut Gauge,
) -> Result<u128> {
    let bits = orbit.iter().map(|&spot| search.layout.bit_of[spot as usize] as usize).collect();
    let mut tally = OrbitTally { orbit, bits, counts: [0; 9] };
    search.run(opening, arbiter, &mut tally, gauge)?;
    let weighed = (0..)
        .zip(tally.counts)
        .map(|(had, count): (u128, _)| u128::from(count) * WHOLE / had.max(1));
    Ok(weighed.sum::<u128>() * orbit.len().max(1) as u128)
}

/// How many placements `search` would find. It uses only these `symmetries`.
pub(super) fn count(
    search: &mut PlacementSearch,
    (problem, symmetries): (&Placements, &[Vec<u32>]),
    gauge: &mut Gauge,
) -> Result<u128> {
    let mut shares = by_orbits(search, symmetries);
    let may_share = gauge.threads != Some(1) && problem.arbiter.is_none();
    for _ in 0..SPLITS {
        if may_share && shares.len() < SHARES {
            std::mem::take(&mut shares)
                .into_iter()
                .for_each(|share| split(search, share, &mut shares));
        }
    }
    let (mut total, mut shares) = (0, shares.iter());
    while let Some(share) = shares.next() {
        total += count_share(search, share, problem.arbiter, gauge)?;
        if may_share
            && gauge.wants_threads()
            && let Some(mut crew) = Crew::hire(gauge.threads, || Ok((search.fork(), gauge.fork())))?
        {
            gauge.look_up()?;
            let counts = crew.share(shares.by_ref(), |(search, gauge), share| {
                gauge.look_up().and_then(|()| count_share(search, share, None, gauge))
            });
            crew.workers.iter().for_each(|(_, fork)| gauge.join(fork));
            total += counts.into_iter().sum::<Result<u128>>()?;
        }
    }
    Ok(total / WHOLE)
}
