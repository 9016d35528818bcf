//! `routes` over positions: how many solutions are cheapest.

use crate::ask::keys::{self, Key};
use crate::ask::mover::ranking::Covered;
use crate::ask::mover::route_count::{count_routes, refuse_inexact};
use crate::ask::puzzle_query::{PuzzleQuery, PuzzleQuestion};
use crate::ask::{Answer, Ask, Ends, Family, Field, Found, Markings, Question, fields};
use crate::base::{Cost, Result, interrupt};
use crate::geometry::Node;
use crate::space::Space;
use crate::space::positions::{AtGoal, Liberties, Play};
use crate::text::Value;

fields!(SolutionsField {
    Status = "status": Text,
    Cost = "cost": Number => "cost {}",
    Routes = "routes": Number => "{} cheapest route(s)",
});

static SOLUTIONS: Ask =
    Ask { searches: true, ..Ask::new("routes", SolutionsField::ALL, Ends::PositionAndGoal) };

#[derive(Clone)]
pub(super) struct CheapestSolutions;

impl Question for CheapestSolutions {
    fn ask(&self) -> &'static Ask {
        &SOLUTIONS
    }

    fn keys(&self) -> Vec<Key> {
        [&keys::to_target()[..], &[keys::ESTIMATE]].concat()
    }

    fn family(&self) -> Family<'_> {
        Family::Puzzle(self)
    }
}

impl PuzzleQuestion for CheapestSolutions {
    fn liberties(&self) -> Liberties {
        Liberties { drops_dead_ends: true, ..Liberties::default() }
    }

    fn at_goal(&self) -> AtGoal {
        AtGoal::Merges
    }

    fn needs_least(&self) -> Option<&'static str> {
        Some("counting the cheapest routes")
    }

    fn answer(&self, puzzle: &mut PuzzleQuery, answer: &mut Answer) -> Result<()> {
        let query = puzzle.query;
        refuse_inexact(answer.scale, puzzle.space.equal_cost())?;
        let path = puzzle.find_path(Cost::MAX, query.draws, answer)?;
        let mut found = SolutionsAnswer { routes: "0".into(), sample: None };
        if let Some(least) = answer.cost {
            found.sample = query.draws.then(|| puzzle.space.play(&path)).transpose()?;
            if query.fields.has(SolutionsField::Routes) {
                found.routes = count_solutions(puzzle, least)?;
            }
        }
        answer.found = Box::new(found);
        Ok(())
    }
}

fn count_solutions(puzzle: &mut PuzzleQuery, least: Cost) -> Result<String> {
    puzzle.with_search(|space, search, ranking| {
        let (budget, starts, mut moves) = (search.meter.budget, search.starts, Vec::new());
        ranking.label(search, least, false)?;
        let nodes = std::mem::take(&mut ranking.cells);
        let mut onward = |node: Node, visit: &mut dyn FnMut(Node)| {
            interrupt::check_seldom(node.0)?;
            search.meter.budget = budget;
            moves.clear();
            ranking.distinct_tight(search, node, Covered::Better, &mut moves)?;
            moves.iter().for_each(|step| visit(step.to));
            Ok(())
        };
        Ok(count_routes(None, [starts, &nodes, &[space.goal()?]], &mut onward)?.to_string())
    })
}

#[derive(Clone)]
struct SolutionsAnswer {
    /// The count in decimal digits, since it may be of any size.
    routes: String,
    /// One of the routes, for a picture.
    sample: Option<Play>,
}

impl Found for SolutionsAnswer {
    fn value(&self, field: Field, answer: &Answer) -> Value {
        match SolutionsField::of(field) {
            SolutionsField::Status => Value::text(answer.status.name()),
            SolutionsField::Cost => answer.number(answer.cost).into(),
            SolutionsField::Routes => Value::Count(self.routes.as_str().into()),
        }
    }

    fn routes(&self) -> Option<&str> {
        Some(&self.routes)
    }

    fn markings(&self, _: &Answer) -> Markings<'_> {
        Markings { play: self.sample.as_ref(), ..Markings::default() }
    }
}
