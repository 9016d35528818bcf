//! Finds one tour of every stop of a large graph, where backtracking would stay stuck near the end.
//!
//! It goes by Warnsdorff's rule. When that is stuck, the head steps back onto the route, and the part after that
//! place is reversed, which gives the same stops a new head (Pósa, "Hamiltonian circuits in random graphs", 1976).

use std::cmp::Reverse;

use super::compass::remoteness;
use crate::base::{Dice, Result};
use crate::space::tours::{Colouring, Tours};
use crate::strategy::solving::Gauge;

const UNVISITED: u32 = u32::MAX;

/// The graph must be undirected, and every stop required. It goes on until it has a tour, or the `gauge` ends it.
pub(super) fn rotate(tours: &Tours, gauge: &mut Gauge) -> Result<Option<Vec<u32>>> {
    let (around, count, colouring) = (tours.neighbours(), tours.cells.len(), Colouring::of(tours));
    let may_begin = |&start: &u32| {
        colouring.as_ref().is_none_or(|it| it.most_moves(start, tours.is_closed).is_some())
    };
    let starts =
        tours.starts.iter().copied().filter(|&it| !tours.is_closed || tours.ends[it as usize]);
    let mut starts = starts.take_while(|&start| !tours.begins_first || start == 0);
    let Some(start) = starts.find(may_begin).filter(|_| count > 3) else { return Ok(None) };
    let is_last = |stop: u32| {
        if tours.is_closed { around.get(start).contains(&stop) } else { tours.ends[stop as usize] }
    };
    let (mut route, mut places, remoteness) =
        (Vec::new(), vec![UNVISITED; count], remoteness(tours));
    let mut links = Vec::from_iter(around.iter().map(<[u32]>::len));
    // The steps from each stop to where the head should go, and how long the route was when those were found.
    let (mut steps, mut measured, mut dice) = (Vec::new(), 0, Dice::new(1));
    let mut next = Some(start);
    loop {
        if let Some(stop) = next {
            places[stop as usize] = route.len() as u32;
            route.push(stop);
            around.get(stop).iter().for_each(|&other| links[other as usize] -= 1);
            gauge.spend(1, 60)?;
        }
        let head = route[route.len() - 1];
        if route.len() == count && is_last(head) {
            route.extend(tours.is_closed.then_some(start));
            return Ok(Some(route));
        }
        let free =
            around.get(head).iter().copied().filter(|&stop| places[stop as usize] == UNVISITED);
        next = free.min_by_key(|&stop| (links[stop as usize], Reverse(remoteness[stop as usize])));
        if next.is_some() {
            continue;
        }
        if std::mem::replace(&mut measured, route.len()) != route.len() {
            // A rotation keeps the colour of the head.
            let differs = |stop: u32| {
                colouring
                    .as_ref()
                    .is_none_or(|it| it.colours[stop as usize] != it.colours[head as usize])
            };
            let is_sought = |&stop: &u32| {
                if route.len() == count {
                    is_last(stop)
                } else {
                    places[stop as usize] == UNVISITED && differs(stop)
                }
            };
            (_, steps) = around.breadth_first(tours.all_stops().filter(is_sought));
            gauge.spend(0, 20 * count as u64)?;
        }
        // A head that has been tried looks farther the next time, so that it does not go round in circles.
        steps[head as usize] = steps[head as usize].saturating_add(2);
        let pivots = around.get(head).iter().map(|&stop| places[stop as usize] as usize + 1);
        let pivots = pivots.filter(|&place| place + 1 < route.len());
        let Some(first) =
            pivots.min_by_key(|&place| (steps[route[place] as usize], dice.below(64)))
        else {
            return Ok(None);
        };
        route[first..].reverse();
        (first as u32..)
            .zip(&route[first..])
            .for_each(|(place, &stop)| places[stop as usize] = place);
        gauge.spend(1, 50 + (route.len() - first) as u64)?;
    }
}
