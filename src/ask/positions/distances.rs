//! `distances` over positions: how many there are at each cost, and which is the hardest to solve.

use std::collections::BTreeMap;

use super::told::position_value;
use crate::ask::keys::{self, Key, Setter, key};
use crate::ask::puzzle_query::{PuzzleQuery, PuzzleQuestion};
use crate::ask::{Answer, Ask, Ends, Family, Field, Found, Markings, Query, Question, fields};
use crate::base::{Cost, Error, Number, Price, Result, Scale};
use crate::space::Distances;
use crate::space::positions::Play;
use crate::strategy::Request;
use crate::text::Value;

fields!(CensusField {
    Count = "count": Number => "{} position(s)",
    Max = "max": Number => "max cost {}",
    Histogram = "histogram": Numbers,
    Solvable = "solvable": Number => "{} solvable",
    Hardest = "hardest": Number => "the hardest at cost {}",
    HardestPosition = "hardest_position": Records,
});

const OF_GOAL: [CensusField; 3] =
    [CensusField::Solvable, CensusField::Hardest, CensusField::HardestPosition];

static CENSUS: Ask = Ask {
    on_request: &["solvable", "hardest", "hardest_position"],
    searches: true,
    ..Ask::new("distances", CensusField::ALL, Ends::Position)
};

#[derive(Clone, Default)]
pub(super) struct PositionCensus {
    within: Option<Price>,
}

const WITHIN: Key = key(
    "within",
    keys::ABOUT_WITHIN,
    Setter::Cost(|to| Some(&mut to.own::<PositionCensus>()?.within)),
);

impl Question for PositionCensus {
    fn ask(&self) -> &'static Ask {
        &CENSUS
    }

    fn keys(&self) -> Vec<Key> {
        [&keys::to_target()[..], &[WITHIN]].concat()
    }

    fn family(&self) -> Family<'_> {
        Family::Puzzle(self)
    }
}

impl PuzzleQuestion for PositionCensus {
    fn answer(&self, puzzle: &mut PuzzleQuery, answer: &mut Answer) -> Result<()> {
        let (query, mut found) = (puzzle.query, CensusAnswer::default());
        let wants_goal = query.fields.any(OF_GOAL);
        if wants_goal
            && (self.within.is_some()
                || query.puzzle.target.is_none() && query.mover.aims.until.is_none())
        {
            return Err(Error::new(
                "`solvable`, `hardest` and `hardest_position` need a goal, and no `within`",
            )
            .help("give the query a `target` or an `until`, and let it search every position"));
        }
        // Strategies that are compared must agree on each position, and not only on the counts.
        let mut distances = Distances::default();
        distances.counts = puzzle.finder.audit.is_none().then(Vec::new);
        let starts = puzzle.space.starts()?;
        let request =
            Request { within: puzzle.ticks_within(self.within), ..puzzle.request(&starts, &[]) };
        puzzle.finder.flood(&puzzle.space, &request, &mut distances)?;
        let mut counts = BTreeMap::from_iter(distances.counts.take().unwrap_or_default());
        distances.each(|_, cost| *counts.entry(cost).or_insert(0) += 1);
        drop(distances);
        (found.count, found.max) = (counts.values().sum(), counts.keys().next_back().copied());
        if query.fields.has(CensusField::Histogram) {
            found.histogram = histogram(&counts, answer.scale, query)?;
        }
        if wants_goal {
            let graph = puzzle.explore()?;
            let costs = graph.costs_to(&puzzle.goals_of(&graph)?)?;
            let solvable =
                costs.iter().zip(&graph.nodes).filter_map(|(&cost, &node)| Some((cost?, node)));
            found.solvable = Some(solvable.clone().count());
            let hardest =
                solvable.reduce(|best, other| if other.0 > best.0 { other } else { best });
            found.hardest = hardest.map(|(cost, node)| (cost, puzzle.space.still(node)));
        }
        answer.found = Box::new(found);
        Ok(())
    }
}

/// `None` unless all the costs are whole.
fn histogram(
    counts: &BTreeMap<Cost, u64>,
    scale: Scale,
    query: &Query,
) -> Result<Option<Vec<u64>>> {
    let mut histogram = Vec::new();
    for (&cost, &count) in counts.iter().rev() {
        let Number::Whole(cost) = scale.number(cost) else { return Ok(None) };
        if !query.can_list(CensusField::Histogram, cost as u64 + 1)? {
            return Ok(None);
        }
        histogram.resize(histogram.len().max(cost as usize + 1), 0);
        histogram[cost as usize] += count;
    }
    Ok(Some(histogram))
}

#[derive(Clone, Default)]
struct CensusAnswer {
    count: u64,
    max: Option<Cost>,
    histogram: Option<Vec<u64>>,
    solvable: Option<usize>,
    hardest: Option<(Cost, Play)>,
}

impl Found for CensusAnswer {
    fn value(&self, field: Field, answer: &Answer) -> Value {
        match CensusField::of(field) {
            CensusField::Count => Value::whole(self.count),
            CensusField::Max => answer.number(self.max).into(),
            CensusField::Histogram => self
                .histogram
                .as_ref()
                .map_or(Value::None, |all| Value::collect(all.iter().copied().map(Value::whole))),
            CensusField::Solvable => self.solvable.map_or(Value::None, Value::whole),
            CensusField::Hardest => {
                answer.number(self.hardest.as_ref().map(|&(cost, _)| cost)).into()
            }
            CensusField::HardestPosition => self
                .hardest
                .as_ref()
                .map_or(Value::None, |(_, it)| position_value(&it.start, &answer.shape)),
        }
    }

    fn histogram(&self) -> Option<&[u64]> {
        self.histogram.as_deref()
    }

    fn markings(&self, _: &Answer) -> Markings<'_> {
        let play = self.hardest.as_ref().map(|(_, position)| position);
        Markings { play, first_caption: play.map(|_| "the hardest"), ..Markings::default() }
    }
}
