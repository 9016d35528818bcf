//! One peaceful placement on a large board, by repair (Minton, Johnston, Philips and Laird, 1992): stand all the
//! pieces, and keep moving one that is attacked to where it is attacked least.

use super::solving::{Gauge, Solutions, Solver};
use super::{Unfit, require};
use crate::base::{Dice, Result};
use crate::space::placements::{Placements, Quota, SpotGraph};

pub(crate) struct MinConflicts;

/// It gives up once it has looked at each spot so often, and at so many besides.
const LOOKS: u64 = 60;
const EXTRA_LOOKS: u64 = 200_000;

/// Some pieces, which may attack one another.
struct Crowd<'a> {
    graph: &'a SpotGraph,
    /// How many pieces are in each clique, and are rivals of each spot.
    in_cliques: Vec<i32>,
    rivals: Vec<i32>,
    looks: u64,
}

impl<'a> Crowd<'a> {
    fn new(graph: &'a SpotGraph) -> Self {
        Self {
            graph,
            in_cliques: vec![0; graph.cliques.len()],
            rivals: vec![0; graph.len()],
            looks: 0,
        }
    }

    /// Adds so many pieces on `spot`, or takes them away.
    fn add(&mut self, spot: u32, count: i32) {
        self.graph
            .cliques_of
            .get(spot)
            .iter()
            .for_each(|&it| self.in_cliques[it as usize] += count);
        self.graph.rivals.get(spot).iter().for_each(|&it| self.rivals[it as usize] += count);
    }

    /// The conflicts that one more piece would have on `spot`.
    #[inline]
    fn conflicts(&self, spot: u32) -> i32 {
        let in_cliques =
            self.graph.cliques_of.get(spot).iter().map(|&it| self.in_cliques[it as usize]);
        in_cliques.sum::<i32>() + self.rivals[spot as usize]
    }

    /// One of the `spots` with the fewest conflicts, and those.
    fn calmest(&mut self, spots: &[u32], dice: &mut Dice) -> (i32, u32) {
        let (mut best, mut ties) = ((i32::MAX, spots[0]), 0);
        for &spot in spots {
            let conflicts = self.conflicts(spot);
            ties = if conflicts < best.0 { 1 } else { ties + u64::from(conflicts == best.0) };
            if conflicts <= best.0 && dice.below(ties) == 0 {
                best = (conflicts, spot);
            }
        }
        self.looks += spots.len() as u64;
        best
    }

    /// Up to `count` pieces, each on the first spot in reading order that is still in peace.
    fn greedy(mut self, count: usize) -> Vec<u32> {
        let spots = self.graph.all().filter(|&spot| {
            let is_calm = self.conflicts(spot) == 0;
            if is_calm {
                self.add(spot, 1);
            }
            is_calm
        });
        spots.take(count).collect()
    }

    /// Each piece keeps to a part of its own, or goes to one that has none.
    fn repair(mut self, count: usize, gauge: &mut Gauge) -> Result<Vec<u32>> {
        let (parts, dice) = (self.graph.parts(), &mut Dice::new(1));
        // The first `count` of these have the pieces.
        let mut order = Vec::from_iter(0..parts.len() as u32);
        let mut spots = Vec::new();
        for &part in &order[..count] {
            let (_, spot) = self.calmest(parts.get(part), dice);
            self.add(spot, 1);
            spots.push(spot);
        }
        let mut reported = 0;
        while self.looks < LOOKS * self.graph.len() as u64 + EXTRA_LOOKS {
            let mut moved = 0;
            for piece in dice.shuffled(count) {
                self.add(spots[piece], -1);
                if self.conflicts(spots[piece]) > 0 {
                    let own = parts.get(order[piece]);
                    // Now and then a piece moves at random, which shakes off a local minimum.
                    let mut best = if dice.below(100) == 0 {
                        (0, dice.pick(own))
                    } else {
                        self.calmest(own, dice)
                    };
                    if count < order.len() {
                        let spare = count + dice.index(order.len() - count);
                        let other = self.calmest(parts.get(order[spare]), dice);
                        if other.0 <= best.0 {
                            order.swap(piece, spare);
                            best = other;
                        }
                    }
                    (spots[piece], moved) = (best.1, moved + 1);
                }
                self.add(spots[piece], 1);
            }
            if moved == 0 {
                return Ok(spots);
            }
            self.looks += count as u64;
            gauge.spend(moved, 8 * (self.looks - std::mem::replace(&mut reported, self.looks)))?;
        }
        Err(Gauge::give_up("some pieces still attack one another"))
    }
}

impl<'a> Solver<Placements<'a>> for MinConflicts {
    fn fit(
        &self,
        Placements { graph, quota, arbiter, counts, .. }: &Placements,
    ) -> Result<(), Unfit> {
        require(!counts, "it cannot count")?;
        require(arbiter.is_none(), "it needs pieces whose attacks do not depend on the others")?;
        require(graph.needs.len() == 0, "it cannot follow `cover` or `one_in`")?;
        require(graph.scores.is_empty() && !graph.is_folded(), "it cannot follow a `score`")?;
        require(
            !matches!(quota, Quota::Exactly(counts) if counts.len() > 1),
            "it needs one kind of piece",
        )
    }

    fn effort(&self, problem: &Placements) -> Option<f64> {
        Some(20.0 * f64::from(problem.spots()))
    }

    fn solve(
        &self,
        Placements { graph, quota, .. }: &Placements,
        gauge: &mut Gauge,
    ) -> Result<Option<Solutions>> {
        // No placement has more pieces than there are parts, so one that has as many is of the most.
        let room = graph.parts().len();
        let count = match quota {
            Quota::Exactly(counts) => {
                counts.first().map_or(0, |&count| count.try_into().unwrap_or(usize::MAX))
            }
            Quota::Most | Quota::Any => room,
            Quota::Fewest => 0,
        };
        if count > room {
            return Ok(None);
        }
        let mut spots = Crowd::new(graph).greedy(count);
        gauge.spend(spots.len() as u64, 5 * graph.len() as u64)?;
        if spots.len() < count && *quota != Quota::Any {
            spots = Crowd::new(graph).repair(count, gauge)?;
        }
        Ok(Some(Solutions::new(spots, 1)))
    }
}
