//! `path` over positions: the cheapest solution of a puzzle.

use rustc_hash::FxHashSet;

use super::told::{moves_value, names_value, position_value};
use crate::ask::keys::{self, Key, Setter, key};
use crate::ask::puzzle_query::{PuzzleQuery, PuzzleQuestion};
use crate::ask::{Answer, Ask, Ends, Family, Field, Found, Markings, Question, fields};
use crate::base::{Cost, Price, Result, interrupt};
use crate::geometry::Node;
use crate::space::Move;
use crate::space::positions::{AtGoal, Liberties, Play};
use crate::text::Value;

fields!(SolutionField {
    Status = "status": Text,
    Cost = "cost": Number => "cost {}",
    Steps = "steps": Number => "{} move(s)",
    Moves = "moves": Records,
    Names = "names": Texts,
    States = "states": Records,
    Positions = "positions": Records,
});

static SOLUTION: Ask = Ask {
    on_request: &["positions"],
    searches: true,
    ..Ask::new("path", SolutionField::ALL, Ends::PositionAndGoal)
};

#[derive(Clone, Default)]
pub(super) struct Solution {
    first_tie: bool,
    within: Option<Price>,
}

const OWN_KEYS: [Key; 2] = [
    key(
        "ties",
        keys::ABOUT_TIES,
        Setter::Word("first", |to| Some(&mut to.own::<Solution>()?.first_tie)),
    ),
    key("within", keys::ABOUT_WITHIN, Setter::Cost(|to| Some(&mut to.own::<Solution>()?.within))),
];

impl Question for Solution {
    fn ask(&self) -> &'static Ask {
        &SOLUTION
    }

    fn keys(&self) -> Vec<Key> {
        [&keys::to_target()[..], &[keys::ESTIMATE], &OWN_KEYS].concat()
    }

    fn family(&self) -> Family<'_> {
        Family::Puzzle(self)
    }
}

impl PuzzleQuestion for Solution {
    fn liberties(&self) -> Liberties {
        Liberties { drops_dead_ends: true, merges_alike: true, skips_walks: !self.first_tie }
    }

    fn at_goal(&self) -> AtGoal {
        AtGoal::Merges
    }

    fn needs_least(&self) -> Option<&'static str> {
        self.first_tie.then_some("`ties`").or(self.within.map(|_| "`within`"))
    }

    fn answer(&self, puzzle: &mut PuzzleQuery, answer: &mut Answer) -> Result<()> {
        use SolutionField::{Moves, Names, Positions, States, Steps};
        let (query, within) = (puzzle.query, puzzle.ticks_within(self.within));
        let wants_moves = query.draws || query.fields.any([Steps, Moves, Names, States, Positions]);
        let mut path = puzzle.find_path(within, wants_moves && !self.first_tie, answer)?;
        let mut play = None;
        if let Some(least) = answer.cost.filter(|_| wants_moves) {
            if self.first_tie {
                path = first_solution(puzzle, least)?;
            }
            play = Some(puzzle.space.play(&path)?);
            let cells = answer.shape.cells() * play.as_ref().map_or(0, |it| it.states.len() as u64);
            query.can_list(Positions, cells)?;
        }
        if !puzzle.space.puzzle.has_variables() {
            answer.omit_unless_named(States, query);
        }
        answer.found = Box::new(SolutionAnswer(play));
        Ok(())
    }
}

/// The solution that `ties = "first"` means. A depth-first walk over the tight moves, in the order of
/// preference, meets a goal first along exactly that one.
fn first_solution(puzzle: &mut PuzzleQuery, least: Cost) -> Result<Vec<Node>> {
    puzzle.with_search(|space, search, ranking| {
        ranking.label(search, least, true)?;
        let (end, mut path, mut tried) =
            (Move::new(space.goal()?, Cost::ZERO), Vec::new(), FxHashSet::default());
        let mut pending = Vec::from_iter(search.starts.iter().rev().copied());
        while let Some(node) = pending.pop() {
            let Some(rank) = ranking.rank(node).filter(|_| tried.insert(node)) else { continue };
            interrupt::check_seldom(tried.len() as u64)?;
            path.truncate(rank.steps as usize);
            path.push(node);
            if space.is_goal(node)? {
                if ranking.is_tight(rank, end) {
                    break;
                }
                continue;
            }
            let onward = space.preferred_moves(node)?.into_iter().rev();
            pending.extend(onward.filter(|&step| ranking.is_tight(rank, step)).map(|step| step.to));
        }
        Ok(path)
    })
}

#[derive(Clone)]
struct SolutionAnswer(Option<Play>);

impl Found for SolutionAnswer {
    fn value(&self, field: Field, answer: &Answer) -> Value {
        match (SolutionField::of(field), &self.0) {
            (SolutionField::Status, _) => Value::text(answer.status.name()),
            (SolutionField::Cost, _) => answer.number(answer.cost).into(),
            (SolutionField::Steps, None) => Value::None,
            (
                SolutionField::Moves
                | SolutionField::Names
                | SolutionField::States
                | SolutionField::Positions,
                None,
            ) => Value::collect([]),
            (SolutionField::Steps, Some(play)) => Value::whole(play.moves.len()),
            (SolutionField::Moves, Some(play)) => moves_value(&play.moves, &answer.shape),
            (SolutionField::Names, Some(play)) => names_value(play),
            (SolutionField::States, Some(play)) => Value::collect(play.states.iter().cloned()),
            (SolutionField::Positions, Some(play)) => {
                Value::collect(play.snapshots().map(|it| position_value(&it, &answer.shape)))
            }
        }
    }

    fn names(&self) -> Vec<&str> {
        self.0.iter().flat_map(|play| &play.moves).map(|made| &*made.name).collect()
    }

    fn states(&self) -> &[Value] {
        self.0.as_ref().map_or(&[], |play| &play.states)
    }

    fn markings(&self, _: &Answer) -> Markings<'_> {
        Markings { play: self.0.as_ref(), ..Markings::default() }
    }
}
