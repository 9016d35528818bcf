//! `traps` over positions: those that play can reach, and from which the puzzle cannot be solved.

use super::told::{moves_value, names_value};
use crate::ask::keys::{self, Key};
use crate::ask::puzzle_query::{PuzzleQuery, PuzzleQuestion};
use crate::ask::{Answer, Ask, Ends, Family, Field, Found, Markings, Question, fields};
use crate::base::{Cost, Result};
use crate::space::positions::{AtGoal, Play};
use crate::text::Value;

fields!(LostField {
    Solvable = "solvable": Number => "solvable",
    Count = "count": Number => "{} position(s)",
    Trapped = "trapped": Number => "{} trapped",
    Way = "way": Record => "the nearest at cost {}",
});

static LOST: Ask = Ask::new("traps", LostField::ALL, Ends::PositionAndGoal);

#[derive(Clone)]
pub(super) struct LostPositions;

impl Question for LostPositions {
    fn ask(&self) -> &'static Ask {
        &LOST
    }

    fn keys(&self) -> Vec<Key> {
        keys::to_target()
    }

    fn family(&self) -> Family<'_> {
        Family::Puzzle(self)
    }
}

impl PuzzleQuestion for LostPositions {
    fn at_goal(&self) -> AtGoal {
        AtGoal::Ends
    }

    fn answer(&self, puzzle: &mut PuzzleQuery, answer: &mut Answer) -> Result<()> {
        let (query, graph, end) = (puzzle.query, puzzle.explore()?, puzzle.space.goal()?);
        let ends =
            Vec::from_iter(graph.states().filter(|&state| graph.nodes[state as usize] == end));
        let wins = graph.shortest_ways(&ends)?;
        let traps = Vec::from_iter(graph.states().filter(|&state| !wins.has_way(state)));
        let mut found = LostAnswer {
            is_solvable: wins.start.is_some(),
            count: graph.nodes.len() - ends.len(),
            trapped: traps.len(),
            has_variables: puzzle.space.puzzle.has_variables(),
            way: None,
        };
        if (query.draws || query.fields.has(LostField::Way))
            && let Some((way, cost)) = graph.cheapest_way(&traps)?
        {
            let path = Vec::from_iter(way.iter().map(|&state| graph.nodes[state as usize]));
            found.way = Some((cost, puzzle.space.play(&path)?));
        }
        answer.found = Box::new(found);
        Ok(())
    }
}

#[derive(Clone)]
struct LostAnswer {
    is_solvable: bool,
    count: usize,
    trapped: usize,
    has_variables: bool,
    way: Option<(Cost, Play)>,
}

impl Found for LostAnswer {
    fn value(&self, field: Field, answer: &Answer) -> Value {
        match LostField::of(field) {
            LostField::Solvable => Value::Truth(self.is_solvable),
            LostField::Count => Value::whole(self.count),
            LostField::Trapped => Value::whole(self.trapped),
            LostField::Way => self.way.as_ref().map_or(Value::None, |(cost, play)| {
                let states = self
                    .has_variables
                    .then(|| ("states", Value::collect(play.states.iter().cloned())));
                let entries = [
                    ("cost", Value::Number(answer.scale.number(*cost))),
                    ("steps", Value::whole(play.moves.len())),
                    ("moves", moves_value(&play.moves, &answer.shape)),
                    ("names", names_value(play)),
                ];
                Value::Record(
                    entries.into_iter().chain(states).map(|(name, it)| (name.into(), it)).collect(),
                )
            }),
        }
    }

    fn markings(&self, _: &Answer) -> Markings<'_> {
        Markings { play: self.way.as_ref().map(|(_, play)| play), ..Markings::default() }
    }
}
