//! Answers as SVG pictures, as `wazir run --picture` draws them.
//!
//! ```
//! use wazir::{Cell, Mover, Piece, Shape, Tile, World};
//!
//! let world = World::from_fn(Shape::square(8, 8), |_| Tile::FLOOR)?;
//! let path = Mover::new(&Piece::named("knight")?).path(&world, Cell::new(0, 0), Cell::new(7, 7))?;
//! assert!(wazir::svg::answer(&world, &path)?.contains("cost 6"));
//! # Ok::<(), wazir::Error>(())
//! ```

use std::sync::Arc;

use crate::ask::distances::{DISTANCES, DistancesAnswer, DistancesField, arrows_of_flow};
use crate::ask::path::PathAnswer;
use crate::ask::{Answer, Query, Status};
use crate::base::{Cost, Error, Result, Scale};
use crate::config::Plan;
use crate::geometry::{Node, Shape};
use crate::render::Svg;
use crate::run::{Purpose, Session};
use crate::space::Distances;
use crate::world::{FlowField, Range, Regions, World};

/// Answers the queries of `plan` at these places, from 0, and draws each below the last. As in
/// [`Plan::run`], each item of a `for` has a place.
///
/// # Errors
/// As for [`Plan::run`]; or if there is no such query.
pub fn queries(plan: &Plan, places: &[usize]) -> Result<String> {
    let mut session = Session::bound(plan, Purpose { draw: true, ..Purpose::default() })?;
    let (mut svg, all) = (Svg::default(), session.answer_places()?);
    let count = all.len();
    for &place in places {
        if place >= count {
            return Err(Error::new(format!("there is no query {place} among {count}, from 0")));
        }
        let (query, item) = all.locate(place);
        session.answer_item(query, item, None)?;
        svg.add(session.answer_view(query));
        session.take_answer(query);
    }
    Ok(svg.finish())
}

/// A [mover's](crate::Mover) path or distances, on the world as it is now.
///
/// # Errors
/// If the answer is about a board of another shape.
pub fn answer(world: &World, answer: &Answer) -> Result<String> {
    let mut answer = answer.clone();
    // The world knows nothing of its movers.
    answer.drawing.mover = None;
    if answer.found::<DistancesAnswer>().is_some() {
        answer.fill(measure);
    } else if answer.found::<PathAnswer>().is_some() {
        answer.fill(|path: &mut PathAnswer, answer| {
            path.cells = path.list().into();
            if answer.status == Status::Found {
                answer.drawing.starts = path.cells.first().copied().into_iter().collect();
                answer.drawing.goals = path.cells.last().copied().into_iter().collect();
            }
        });
    }
    draw(world, &answer)
}

/// The cost of each cell in a range.
///
/// # Errors
/// As for [`answer`].
pub fn range(world: &World, range: &Range) -> Result<String> {
    let mut distances = Distances::default();
    for node in range.tree.cells() {
        range.tree.cost(node).into_iter().for_each(|cost| distances.set(node, cost));
    }
    let starts = free_cells(&distances, |node| range.tree.back_from(node).count() == 1);
    let mut answer = heat_map(range.shape, range.scale, distances);
    answer.drawing.starts = starts;
    draw(world, &answer)
}

/// The cost of reaching a goal from each cell, and an arrow for the first move.
///
/// # Errors
/// As for [`answer`].
pub fn flow_field(world: &World, field: &FlowField) -> Result<String> {
    let mut answer = heat_map(field.shape, field.scale, field.distances.clone());
    answer.drawing.goals =
        free_cells(&field.distances, |node| field.distances.parents.of(node) == node);
    answer.fill(|found: &mut DistancesAnswer, _| found.flow = arrows_of_flow(&field.distances));
    draw(world, &answer)
}

/// Each region in a colour of its own.
///
/// # Errors
/// As for [`answer`].
pub fn regions(world: &World, regions: &Regions) -> Result<String> {
    answer(world, &regions.answer)
}

/// Those cells of cost 0 that are ends of the search, and not only reached by free moves.
fn free_cells(distances: &Distances, is_end: impl Fn(Node) -> bool) -> Vec<Node> {
    let mut ends = Vec::new();
    distances.each(|node, cost| ends.extend((cost == Cost::ZERO && is_end(node)).then_some(node)));
    ends
}

fn heat_map(shape: Shape, scale: Scale, distances: Distances) -> Answer {
    let found = Box::new(DistancesAnswer { distances: Arc::new(distances), ..<_>::default() });
    let mut answer = Answer { shape, scale, found, ..Answer::new(&Query::new(&DISTANCES)) };
    answer.fill(measure);
    answer
}

/// Gives distances the fields that their caption and their scale need.
fn measure(found: &mut DistancesAnswer, answer: &mut Answer) {
    (found.count, found.max) = found.distances.extent();
    answer.fields = [DistancesField::Count, DistancesField::Max].into_iter().collect();
}

fn draw(world: &World, answer: &Answer) -> Result<String> {
    if answer.shape != world.shape() {
        return Err(Error::new("this answer is about another board")
            .help("draw it on the world that was asked"));
    }
    let mut svg = Svg::default();
    world.view(answer, |answer_view| svg.add(answer_view));
    Ok(svg.finish())
}
