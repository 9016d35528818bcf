//! The answer that somebody's tour gives, in place of one that a search finds.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::answer::ToursAnswer;
use super::question::ToursQuestion;
use crate::ask::mover::mover_query::{Demands, MoverQuery};
use crate::ask::path::{Accept, Claim, Flaw, RouteEnds, RouteSpelling, follow};
use crate::ask::{Answer, MoverQuestion, Query};
use crate::base::Result;
use crate::geometry::Node;

pub(crate) struct ClaimedTour {
    pub(crate) question: ToursQuestion,
    pub(crate) claim: Claim,
    /// What is wrong with the claim. The answer is then left without a tour.
    pub(crate) flaw: Cell<Option<Flaw>>,
}

impl MoverQuestion for ClaimedTour {
    fn demands(&self, query: &Query) -> Demands {
        self.question.demands(query)
    }

    fn answer(&self, mover: &mut MoverQuery, answer: &mut Answer) -> Result<()> {
        let mut tours = self.question.graph(mover)?;
        // A cycle is as good from any of its cells.
        tours.begins_first = false;
        let numbers = FxHashMap::from_iter(tours.nodes.iter().copied().zip(0u32..));
        let numbered = |nodes: &[Node]| {
            Vec::from_iter(nodes.iter().map_while(|node| numbers.get(node).copied()))
        };
        let fault = |nodes: &[Node]| match tours.cost_of_tour(&numbered(nodes)) {
            Err(why) => Some(format!("the route is no tour, since {why}")),
            Ok(_) if numbered(nodes).len() < nodes.len() => {
                Some("the route lands on a cell twice".into())
            }
            Ok(cost)
                if tours.is_longest
                    && cost < self.claim.least
                    && self.claim.accept == Accept::Cheapest =>
            {
                let [cost, most] =
                    [cost, self.claim.least].map(|cost| mover.grid.scale().number(cost));
                Some(format!("the tour's moves cost {cost}, but those of the longest cost {most}"))
            }
            Ok(_) => None,
        };
        let starts = Vec::from_iter(tours.starts.iter().map(|&start| tours.nodes[start as usize]));
        let fewest_moves = tours.required.iter().filter(|&&it| it).count().saturating_sub(1) as u64;
        let ends = RouteEnds {
            starts: &starts,
            goals: mover.goals_on(&tours.cells),
            fewest_moves,
            fault: &fault,
        };
        let followed = follow(mover, &ends, &Claim { accept: Accept::Any, ..self.claim.clone() })?;
        let Ok(route) = followed.map_err(|flaw| self.flaw.set(Some(flaw))) else { return Ok(()) };
        // The count and the list stay as the search found them.
        let mut found = answer.found::<ToursAnswer>().cloned().unwrap_or_default();
        ToursQuestion::show(&tours, &numbered(&route.nodes), mover, &mut found, answer)?;
        if self.claim.spelling == RouteSpelling::Names {
            found.tour.names = route.names;
        }
        answer.found = Box::new(found);
        Ok(())
    }
}
