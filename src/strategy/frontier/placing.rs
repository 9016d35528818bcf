//! Placements by frontiers. A frontier says which spots ahead are attacked, which lines are taken and which needs
//! are met, for those that reach across it; and how many pieces of each kind there are so far.

use super::layers::{Frontier, FrontierSlots, Layers, Successor, effort_of};
use super::orders::sweeps;
use crate::base::Result;
use crate::space::placements::{Placements, Quota, SpotGraph};
use crate::strategy::solving::{Gauge, Solutions, Solver};
use crate::strategy::{Unfit, require};

/// The low bits of a frontier are its slots, and the high ones its counts.
const SLOTS: u32 = 64;
/// Each slot in use makes about so many times more frontiers.
const GROWTH: f64 = 1.5;

/// The decision about one spot, as masks of slots.
#[derive(Default)]
struct SpotStep {
    spot: u32,
    /// It cannot be taken if one of these is set; and those that taking it sets.
    barred_by: u64,
    sets: u64,
    /// The needs that end here, and all the slots that do.
    due: u64,
    ended: u64,
}

struct SpotPlan {
    steps: Vec<SpotStep>,
    /// About how many frontiers there will be in all.
    entries: f64,
}

impl SpotPlan {
    /// `None` if the frontier is too wide in this `order`.
    fn new(graph: &SpotGraph, order: &[u32]) -> Option<Self> {
        let (mut slots, mut plan) =
            (FrontierSlots::default(), Self { steps: Vec::new(), entries: 0.0 });
        // The mask of the slot of each spot ahead; and for each clique and need, that and its spots ahead.
        let (mut of_spots, mut is_decided) = (vec![0; graph.len()], vec![false; graph.len()]);
        let [mut of_cliques, mut of_needs] = [&graph.cliques, &graph.needs]
            .map(|all| Vec::from_iter(all.iter().map(|spots| (0u64, spots.len()))));
        for &spot in order {
            let own = of_spots[spot as usize];
            let mut step = SpotStep { spot, barred_by: own, ended: own, ..SpotStep::default() };
            let mut slot = |mask: &mut u64| {
                *mask = if *mask == 0 { 1 << slots.take(SLOTS)? } else { *mask };
                Some(*mask)
            };
            is_decided[spot as usize] = true;
            for &rival in graph.rivals.get(spot).iter().filter(|&&it| !is_decided[it as usize]) {
                step.sets |= slot(&mut of_spots[rival as usize])?;
            }
            let mut pass = |(mask, ahead): &mut (u64, usize)| {
                *ahead -= 1;
                slot(mask).map(|mask| (mask, if *ahead == 0 { mask } else { 0 }))
            };
            for &clique in graph.cliques_of.get(spot) {
                let (mask, ended) = pass(&mut of_cliques[clique as usize])?;
                (step.barred_by, step.sets, step.ended) =
                    (step.barred_by | mask, step.sets | mask, step.ended | ended);
            }
            for &need in graph.needs_of.get(spot) {
                let (mask, ended) = pass(&mut of_needs[need as usize])?;
                (step.sets, step.due, step.ended) =
                    (step.sets | mask, step.due | ended, step.ended | ended);
            }
            slots.give_back(step.ended);
            plan.entries += GROWTH.powi(slots.in_use());
            plan.steps.push(step);
        }
        Some(plan)
    }

    fn best(graph: &SpotGraph) -> Option<Self> {
        let cells = Vec::from_iter(graph.all().map(|spot| graph.cell(spot)));
        let plans = sweeps(&graph.shape, &cells).filter_map(|order| Self::new(graph, &order));
        plans.min_by(|one, other| one.entries.total_cmp(&other.entries))
    }
}

/// The count of each kind, and where that is kept in a frontier; `None` if they do not all fit.
fn count_fields(quota: &Quota) -> Option<Vec<(u64, u32)>> {
    let (Quota::Exactly(counts), mut shift) = (quota, SLOTS) else { return Some(Vec::new()) };
    let field = |&count: &u64| {
        let own = shift;
        shift += width(count);
        (shift <= u128::BITS).then_some((count, own))
    };
    counts.iter().map(field).collect()
}

fn width(count: u64) -> u32 {
    (u64::BITS - count.leading_zeros()).max(1)
}

impl<'a> Solver<Placements<'a>> for Frontier {
    fn fit(&self, problem: &Placements) -> Result<(), Unfit> {
        require(
            problem.arbiter.is_none(),
            "it needs pieces whose attacks do not depend on the others",
        )?;
        require(count_fields(&problem.quota).is_some(), "it cannot count so many kinds of piece")?;
        require(
            SpotPlan::best(problem.graph).is_some(),
            "it needs short attacks, on a board with one narrow side",
        )
    }

    fn effort(&self, problem: &Placements) -> Option<f64> {
        let counts =
            count_fields(&problem.quota)?.into_iter().map(|(count, _)| 1.0 + count as f64 / 2.0);
        effort_of(SpotPlan::best(problem.graph)?.entries * counts.product::<f64>())
    }

    fn solve(&self, problem: &Placements, gauge: &mut Gauge) -> Result<Option<Solutions>> {
        let graph = problem.graph;
        let Some((plan, fields)) = SpotPlan::best(graph).zip(count_fields(&problem.quota)) else {
            return Err(Gauge::give_up("its frontier is too wide"));
        };
        if graph.needs.iter().any(<[u32]>::is_empty) {
            return Ok(None);
        }
        let mut layers = Layers::new(problem.counts);
        for step in &plan.steps {
            let (size, gain, field) = (
                graph.size(step.spot),
                problem.worth_of(step.spot),
                fields.get(graph.kind(step.spot)),
            );
            let after = |frontier: u128, gain, choice| {
                let is_met = frontier as u64 & step.due == step.due;
                is_met.then_some(Successor {
                    frontier: frontier & !u128::from(step.ended),
                    gain,
                    choice,
                })
            };
            let with_piece = |frontier: u128| {
                let Some(&(count, shift)) = field else { return Some(frontier) };
                let had = (frontier >> shift) & ((1 << width(count)) - 1);
                (had as u64 + size <= count).then(|| frontier + (u128::from(size) << shift))
            };
            layers.decide(gauge, |frontier| {
                let taken = Some(frontier)
                    .filter(|&it| it as u64 & step.barred_by == 0)
                    .and_then(with_piece);
                [
                    taken.and_then(|it| after(it | u128::from(step.sets), gain, 1)),
                    after(frontier, 0, 0),
                ]
            })?;
        }
        let last = fields.iter().map(|&(count, shift)| u128::from(count) << shift).sum();
        Ok(layers.solutions(last).map(|(choices, ways)| {
            let taken = plan.steps.iter().zip(choices).filter(|&(_, choice)| choice == 1);
            Solutions { one: taken.map(|(step, _)| step.spot).collect(), ways: ways.into() }
        }))
    }
}
