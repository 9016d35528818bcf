//! Tours by frontiers. It goes from stop to stop, decides each move between that and a later one, and then takes it
//! off the frontier.

use rustc_hash::FxHashMap;

use super::fragments::{Fragments, STOP_SLOTS};
use super::layers::{Frontier, FrontierSlots, Layers, Successor, effort_of};
use super::orders::sweeps;
use crate::base::{Lists, Result};
use crate::space::tours::{Contracted, Tours};
use crate::strategy::solving::{Gauge, Solutions, Solver};
use crate::strategy::{Unfit, require};

/// Each stop on the frontier makes about so many times more frontiers; and if moves have directions, so many.
const GROWTH: [f64; 2] = [2.5, 3.2];

/// A stop, and its slot on the frontier.
type SlottedStop = (u32, u32);

enum TourStep {
    /// Its choices are no move, the move from the first to the second, and the one back.
    Join([SlottedStop; 2]),
    /// Its choices are to be neither end of the tour, the start, the finish, and the whole of it.
    Leave(SlottedStop),
}

struct TourPlan {
    steps: Vec<TourStep>,
    is_directed: bool,
    /// About how many frontiers there will be in all.
    entries: f64,
}

impl TourPlan {
    /// `None` if the frontier is too wide in this `order`.
    fn new(neighbours: &Lists, order: &[u32], is_directed: bool) -> Option<Self> {
        let (mut slots, mut plan) =
            (FrontierSlots::default(), Self { steps: Vec::new(), is_directed, entries: 0.0 });
        let (mut slot_of, mut is_left) = (vec![None; order.len()], vec![false; order.len()]);
        for &stop in order {
            let mut slotted = |stop: u32| {
                let slot = slot_of[stop as usize].or_else(|| slots.take(STOP_SLOTS))?;
                Some((stop, *slot_of[stop as usize].insert(slot)))
            };
            let (own, before) = (slotted(stop)?, plan.steps.len());
            for &other in neighbours.get(stop).iter().filter(|&&other| !is_left[other as usize]) {
                plan.steps.push(TourStep::Join([own, slotted(other)?]));
            }
            plan.steps.push(TourStep::Leave(own));
            is_left[stop as usize] = true;
            slots.give_back(1 << own.1);
            plan.entries += (plan.steps.len() - before) as f64
                * GROWTH[usize::from(is_directed)].powi(slots.in_use());
        }
        Some(plan)
    }

    fn best(tours: &Tours) -> Option<Self> {
        let (neighbours, is_directed) = (tours.neighbours(), !tours.is_undirected());
        // A maze may be narrow along its corridors, though its board is wide.
        let (outwards, _) = neighbours.breadth_first(tours.starts.iter().copied().take(1));
        let orders = sweeps(&tours.shape, &tours.cells)
            .chain((outwards.len() == neighbours.len()).then_some(outwards));
        let plans = orders.filter_map(|order| Self::new(neighbours, &order, is_directed));
        plans.min_by(|one, other| one.entries.total_cmp(&other.entries))
    }

    /// What `work` makes of the graph with its corridors contracted, and the plan for that.
    fn with<T>(
        tours: &Tours,
        work: impl FnOnce(&Tours, Self, Option<&Contracted>) -> T,
    ) -> Option<T> {
        let contracted = Contracted::of(tours);
        let tours = contracted.as_ref().map_or(tours, |it| &it.tours);
        Self::best(tours).map(|plan| work(tours, plan, contracted.as_ref()))
    }

    fn solve(&self, tours: &Tours, gauge: &mut Gauge) -> Result<Option<Solutions>> {
        let (mut layers, is_directed, is_closed) =
            (Layers::new(tours.counts), self.is_directed, tours.is_closed);
        let choice = |after: Option<Fragments>, gain, choice| {
            after.map(|it| Successor { frontier: it.0, gain, choice })
        };
        for step in &self.steps {
            match *step {
                TourStep::Join([(one, slot), (other, other_slot)]) => {
                    let gain = |from, to| {
                        tours
                            .cost(from, to)
                            .map(|cost| i128::from(if tours.is_longest { cost.0 } else { 0 }))
                    };
                    let (there, back) =
                        (gain(one, other), gain(other, one).filter(|_| is_directed));
                    layers.decide(gauge, |frontier| {
                        let joined =
                            |slots| Fragments(frontier).joined(slots, is_directed, is_closed);
                        [
                            choice(Some(Fragments(frontier)), 0, 0),
                            there.and_then(|gain| choice(joined([slot, other_slot]), gain, 1)),
                            back.and_then(|gain| choice(joined([other_slot, slot]), gain, 2)),
                        ]
                    })?;
                }
                TourStep::Leave((stop, slot)) => {
                    let is_start = tours.starts.binary_search(&stop).is_ok();
                    let is_required = tours.required[stop as usize]
                        || is_start && is_closed && !tours.begins_first;
                    let [may_start, may_finish] =
                        [is_start, tours.ends[stop as usize]].map(|may| may && !is_closed);
                    layers.decide(gauge, |frontier| {
                        let now = Fragments(frontier);
                        let ending = |may: bool, is_start| {
                            if may { now.ending_at(slot, is_start, is_directed) } else { None }
                        };
                        [
                            choice(now.without(slot, is_required), 0, 0),
                            choice(ending(may_start, true), 0, 1),
                            choice(ending(may_finish, false), 0, 2),
                            choice(now.alone().filter(|_| may_start && may_finish), 0, 3),
                        ]
                    })?;
                }
            }
        }
        let Some((choices, ways)) = layers.solutions(Fragments::TOUR) else { return Ok(None) };
        let mut ways = num_bigint::BigUint::from(ways);
        if is_closed {
            ways *= (1 + usize::from(!is_directed))
                * if tours.begins_first { 1 } else { tours.starts.len() };
        }
        Ok(Some(Solutions { one: self.route(tours, &choices), ways }))
    }

    /// The tour that these `choices` make.
    fn route(&self, tours: &Tours, choices: &[u8]) -> Vec<u32> {
        let (mut onward, mut start) = (FxHashMap::<u32, Vec<u32>>::default(), None);
        for (step, &choice) in self.steps.iter().zip(choices).filter(|&(_, &choice)| choice != 0) {
            match *step {
                TourStep::Join([(one, _), (other, _)]) => {
                    let (from, to) = if choice == 1 { (one, other) } else { (other, one) };
                    onward.entry(from).or_default().push(to);
                    onward.entry(to).or_default().extend((!self.is_directed).then_some(from));
                }
                TourStep::Leave((stop, _)) => start = if choice == 2 { start } else { Some(stop) },
            }
        }
        let first_passed = || tours.starts.iter().copied().find(|start| onward.contains_key(start));
        let mut route = Vec::from_iter(start.or_else(first_passed));
        while let [.., last] = route[..]
            && (route.len() == 1 || last != route[0])
            && let before = route.len().checked_sub(2).map(|at| route[at])
            && let Some(&next) =
                onward.get(&last).into_iter().flatten().find(|&&to| Some(to) != before)
        {
            route.push(next);
        }
        route
    }
}

impl Solver<Tours> for Frontier {
    fn fit(&self, tours: &Tours) -> Result<(), Unfit> {
        require(tours.is_plain(), "it cannot follow state")?;
        if tours.is_closed {
            let is_on_every_tour =
                |&start: &u32| tours.required[start as usize] || tours.starts.len() == 1;
            let has_starts = if tours.begins_first {
                tours.starts.len() == tours.cells.len()
            } else {
                tours.starts.iter().all(is_on_every_tour)
            };
            let can_return = tours.starts.iter().all(|&start| tours.ends[start as usize]);
            require(
                has_starts && can_return,
                "it counts cycles, and so cannot tell these starts apart",
            )?;
        }
        require(
            TourPlan::with(tours, |_, _, _| ()).is_some(),
            "it needs short moves, on a board with one narrow side",
        )
    }

    fn effort(&self, tours: &Tours) -> Option<f64> {
        effort_of(TourPlan::with(tours, |_, plan, _| plan.entries)?)
    }

    fn solve(&self, tours: &Tours, gauge: &mut Gauge) -> Result<Option<Solutions>> {
        if tours.starts.is_empty() {
            return Ok(None);
        }
        let solved = TourPlan::with(tours, |tours, plan, contracted| {
            let expanded = |found: Solutions| match contracted {
                Some(contracted) => Solutions { one: contracted.expanded(&found.one), ..found },
                None => found,
            };
            Ok(plan.solve(tours, gauge)?.map(expanded))
        });
        solved.unwrap_or_else(|| Err(Gauge::give_up("its frontier is too wide")))
    }
}
