//! `ties = "first"`: the one path that every optimal strategy must agree on.
//!
//! A depth-first walk over the tight moves, in the order of preference, meets a goal first along
//! exactly that path.

use rustc_hash::FxHashSet;

use crate::ask::mover::mover_query::MoverQuery;
use crate::ask::mover::ranking::Covered;
use crate::ask::mover::slides::Slides;
use crate::base::{Cost, Result, interrupt};
use crate::geometry::Node;
use crate::space::Goals;
use crate::strategy::{Meter, Search};

pub(super) fn first_path(
    mover: &mut MoverQuery,
    goals: Goals,
    least: Cost,
    path: &mut Vec<Node>,
) -> Result<()> {
    let mut meter = Meter::new(mover.budget);
    let (space, states) = (mover.space, mover.states);
    let in_reading_order = |node: Node| (states.map_or(node, |states| states.cell(node)), node);
    let slides = Slides::of(mover);
    let search =
        &mut Search::new(space, mover.starts, goals, &mut meter, &mut mover.scratch.expanders);
    let ranking = &mut mover.scratch.ranking;
    ranking.label(search, least, true)?;
    let best = ranking.goals(search)?.into_iter().filter_map(|goal| ranking.rank(goal)).min();
    let (mut tried, mut moves) = (FxHashSet::default(), Vec::new());
    // The cells yet to try, the most preferred last. A cell's label gives its place in the path.
    let mut pending: Vec<Node> = mover.starts.to_vec();
    pending.sort_unstable_by_key(|&start| std::cmp::Reverse(in_reading_order(start)));
    while let Some(node) = pending.pop() {
        let Some(rank) = ranking.rank(node) else { continue };
        if !tried.insert(node) {
            continue;
        }
        interrupt::check_seldom(node.0)?;
        path.truncate(rank.steps as usize);
        path.push(node);
        if Some(rank) == best && search.test_goal(node)? {
            break;
        }
        if !ranking.can_leave(search, node) {
            continue;
        }
        moves.clear();
        let covered =
            if slides.is_some() { Covered::All } else { Covered::BetterOrTiedAmong(&tried) };
        ranking.tight(search, node, covered, &mut moves)?;
        // What an equal cell has offered beyond a crossing has all been tried, and led nowhere.
        if let Some(slides) = &slides {
            for slide in 0..slides.count() {
                let mut at = Some(node);
                while let Some(cell) = at.filter(|&cell| tried.insert(slides.crossing(cell, slide)))
                {
                    at = slides.follow(ranking, (cell, slide), &mut moves)?;
                }
            }
        }
        moves.sort_unstable_by_key(|step| (step.listed, in_reading_order(step.to)));
        pending.extend(moves.iter().rev().map(|step| step.to).filter(|to| !tried.contains(to)));
    }
    Ok(())
}
