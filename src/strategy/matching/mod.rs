//! The most pieces, or the best score, in polynomial time, for two kinds of clashes.
//!
//! If rivals are always on different sides, a placement is an independent set of a bipartite graph, which is what
//! a least cover leaves (Kőnig, 1931). If each spot lies on one line of each of two families, it is a matching of
//! those lines.

mod maximum;

use maximum::{MaximumMatching, NONE};
use pathfinding::matrix::Matrix;
use pathfinding::prelude::kuhn_munkres;
use petgraph::algo::dinics;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use super::solving::{Gauge, Solutions, Solver};
use super::{Unfit, require};
use crate::base::{Lists, Result};
use crate::space::placements::{Placements, Quota, SpotGraph};

pub(crate) struct Matching;

/// With a score, the lines of one family are matched to those of the other in a full table.
const SCORED_LINES: usize = 1000;

/// The two lines of each spot, and how many lines each family has. A spot that is on no clique of a family is a
/// line by itself.
struct CrossedLines {
    of_spots: Vec<[u32; 2]>,
    counts: [usize; 2],
}

impl CrossedLines {
    fn of(graph: &SpotGraph) -> Self {
        let mut lines = Self { of_spots: vec![[NONE; 2]; graph.len()], counts: [0; 2] };
        for side in 0..2 {
            for clique in graph.families.get(side).cloned().unwrap_or_default() {
                let spots = graph.cliques.get(clique).iter();
                spots.for_each(|&spot| {
                    lines.of_spots[spot as usize][side] = lines.counts[side] as u32
                });
                lines.counts[side] += 1;
            }
            for own in lines.of_spots.iter_mut().filter(|own| own[side] == NONE) {
                own[side] = lines.counts[side] as u32;
                lines.counts[side] += 1;
            }
        }
        lines
    }

    fn most(&self, gauge: &mut Gauge) -> Result<Vec<u32>> {
        let (first_right, count) = (self.counts[0] as u32, self.counts[0] + self.counts[1]);
        let edges = self.of_spots.iter().map(|&[left, right]| (left, first_right + right));
        let is_right = Vec::from_iter((0..count as u32).map(|line| line >= first_right));
        let mut mates =
            MaximumMatching::of(&Lists::undirected(count, edges.clone()), &is_right, gauge)?.mates;
        // On a wrapped board two lines may cross twice.
        let is_taken = |&(_, (left, right)): &(u32, (u32, u32))| {
            mates[left as usize] == right
                && std::mem::replace(&mut mates[left as usize], NONE) == right
        };
        Ok((0..).zip(edges).filter(is_taken).map(|(spot, _)| spot).collect())
    }

    fn best(&self, problem: &Placements) -> Vec<u32> {
        let side = self.counts[0].max(self.counts[1]);
        let (mut worths, mut spots) = (Matrix::new(side, side, 0), Matrix::new(side, side, None));
        for (spot, lines) in (0..).zip(&self.of_spots) {
            let crossing = (lines[0] as usize, lines[1] as usize);
            if problem.worth_of(spot) > worths[crossing] {
                (worths[crossing], spots[crossing]) = (problem.worth_of(spot), Some(spot));
            }
        }
        kuhn_munkres(&worths)
            .1
            .into_iter()
            .enumerate()
            .filter_map(|crossing| spots[crossing])
            .collect()
    }
}

/// The spots on the right that an alternating path frees, and those on the left that are rivals of none of those.
fn most_independent(graph: &SpotGraph, is_right: &[bool], gauge: &mut Gauge) -> Result<Vec<u32>> {
    let MaximumMatching { mates, labels } = MaximumMatching::of(&graph.rivals, is_right, gauge)?;
    let is_freed = |right: u32| labels.get(right as usize).is_some_and(|&label| label != NONE);
    let is_taken = |&spot: &u32| {
        if is_right[spot as usize] { is_freed(spot) } else { !is_freed(mates[spot as usize]) }
    };
    Ok(graph.all().filter(is_taken).collect())
}

/// The independent set of the greatest worth. It is what a minimum cut leaves, found by Dinitz's algorithm (1970).
fn best_independent(problem: &Placements, is_right: &[bool]) -> Vec<u32> {
    let (graph, worth) = (problem.graph, |spot| problem.worth_of(spot).max(0) as u128);
    let (source, sink) = (graph.len() as u32, graph.len() as u32 + 1);
    let ends = graph.all().map(|it| {
        if is_right[it as usize] { (it, sink, worth(it)) } else { (source, it, worth(it)) }
    });
    let clashes = graph.rivals.pairs().filter(|&(left, _)| !is_right[left as usize]);
    let edges = ends
        .chain(clashes.map(|(left, right)| (left, right, worth(left) + 1)))
        .chain([(sink, source, 0)]);
    let network = DiGraph::<(), u128>::from_edges(edges);
    let (_, flows) =
        dinics(&network, NodeIndex::new(source as usize), NodeIndex::new(sink as usize));
    let residual = network.edge_references().flat_map(|edge| {
        let ([from, to], flow) =
            ([edge.source(), edge.target()].map(|it| it.index() as u32), flows[edge.id().index()]);
        [(flow < *edge.weight()).then_some((from, to)), (flow > 0).then_some((to, from))]
    });
    let residual = Vec::from_iter(residual.flatten());
    let (_, steps) =
        Lists::of_pairs(graph.len() + 2, residual.into_iter()).breadth_first([source].into_iter());
    graph
        .all()
        .filter(|&spot| {
            worth(spot) > 0 && (steps[spot as usize] == u32::MAX) == is_right[spot as usize]
        })
        .collect()
}

impl<'a> Solver<Placements<'a>> for Matching {
    fn fit(
        &self,
        Placements { graph, quota, arbiter, counts, .. }: &Placements,
    ) -> Result<(), Unfit> {
        require(!counts, "it cannot count")?;
        require(arbiter.is_none(), "it needs pieces whose attacks do not depend on the others")?;
        require(
            graph.needs.len() == 0 && !graph.is_folded(),
            "it cannot follow `cover` or `one_in`",
        )?;
        match quota {
            Quota::Exactly(counts) => {
                require(counts.len() == 1, "it needs one kind of piece")?;
                require(
                    graph.scores.is_empty(),
                    "it cannot find the best score of a given number of pieces",
                )?;
            }
            Quota::Fewest => return Err("it cannot find the fewest pieces".into()),
            Quota::Most | Quota::Any => {}
        }
        let has_lines = graph.rivals.total() == 0 && graph.families.len() <= 2;
        let fits = if graph.families.is_empty() { graph.sides().is_some() } else { has_lines };
        require(fits, "it needs conflicts that are bipartite, or two families of lines")?;
        let is_small = || CrossedLines::of(graph).counts.iter().all(|&count| count <= SCORED_LINES);
        require(
            graph.scores.is_empty() || graph.families.is_empty() || is_small(),
            "it has too many lines for a `score`",
        )
    }

    fn effort(&self, _: &Placements) -> Option<f64> {
        // Nothing else is as sure to be quick.
        Some(0.0)
    }

    fn solve(&self, problem: &Placements, gauge: &mut Gauge) -> Result<Option<Solutions>> {
        let (graph, is_scored) = (problem.graph, !problem.graph.scores.is_empty());
        gauge.spend(if is_scored { problem.spots().into() } else { 0 }, 0)?;
        gauge.hold(16 * graph.len())?;
        let mut spots = match graph.sides().filter(|_| graph.families.is_empty()) {
            Some(is_right) if is_scored => best_independent(problem, is_right),
            Some(is_right) => most_independent(graph, is_right, gauge)?,
            None if is_scored => CrossedLines::of(graph).best(problem),
            None => CrossedLines::of(graph).most(gauge)?,
        };
        if let Quota::Exactly(counts) = &problem.quota {
            if (spots.len() as u64) < counts[0] {
                return Ok(None);
            }
            spots.truncate(counts[0] as usize);
        }
        Ok(Some(Solutions::new(spots, 1)))
    }
}
