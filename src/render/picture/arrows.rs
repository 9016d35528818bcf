//! Moves as arrows. One across a wrapped edge leaves the board and comes back; one through a
//! portal or between layers is a dashed arc.

use super::layout::Layout;
use super::palette::{BLUE, Colour, FAINT, VERMILION, WHITE};
use super::shapes::{Point, at, disc, filled, polygon, stroked};
use crate::board::Sight;
use crate::geometry::{Node, Offset};
use crate::query::{Ask, Field, Status};
use crate::render::figure::Figure;
use crate::rule::{Gait, Ray};

/// A longer path is left to the image of the board, which keeps the file small.
pub(super) const DRAWN_STEPS: usize = 20_000;
const DRAWN_ARCS: usize = 1000;
/// More arrows than this from one cell would hide the board.
const DRAWN_MOVES: usize = 64;
/// How far a ray is followed to see whether it makes a move.
const FOLLOWED_STEPS: u64 = 2048;

/// One move on the page.
pub(super) enum Course {
    Straight(Point, Point),
    Arc(Point, Point),
    /// Out to an edge, and in from the opposite one.
    Wrapped([Point; 2], [Point; 2]),
}

/// The arrows of a path, or on a large board a line.
pub(super) fn path(figure: &Figure, layout: &Layout, nodes: &[Node]) -> String {
    let courses = courses(figure, layout, nodes);
    if layout.is_legible() {
        return courses.map(|course| arrow(&course, layout.spot, BLUE, 1.0)).collect();
    }
    if !(2..=DRAWN_STEPS).contains(&nodes.len()) {
        return String::new();
    }
    let (lines, arcs) = lines_and_arcs(courses);
    let (mut data, mut pen) = (String::new(), None);
    for [from, to] in lines {
        if pen.replace(to) != Some(from) {
            data += &format!("M{}", at(from));
        }
        data += &format!("L{}", at(to));
    }
    let width = 3.0 * layout.boldness;
    let mut svg = stroked(&data, WHITE, width * 1.6, false) + &stroked(&data, BLUE, width, false);
    let arc = |&[from, to]: &[Point; 2]| arrow(&Course::Arc(from, to), width * 10.0, BLUE, 1.0);
    svg.extend(arcs.iter().take(DRAWN_ARCS).map(arc));
    if nodes.len() <= DRAWN_MOVES {
        let places = nodes.iter().filter_map(|&node| layout.place(node));
        svg.extend(places.map(|place| disc(layout.centre(place), width * 1.3, BLUE, WHITE)));
    }
    svg
}

pub(super) fn courses(
    figure: &Figure,
    layout: &Layout,
    nodes: &[Node],
) -> impl Iterator<Item = Course> {
    nodes.windows(2).filter_map(move |pair| course(figure, layout, pair[0], pair[1]))
}

/// The ends of each line, with straight runs joined, and of each arc.
pub(super) fn lines_and_arcs(
    courses: impl Iterator<Item = Course>,
) -> (Vec<[Point; 2]>, Vec<[Point; 2]>) {
    let (mut lines, mut arcs) = (Vec::new(), Vec::new());
    for course in courses {
        match course {
            Course::Straight(from, to) => extend(&mut lines, [from, to]),
            Course::Wrapped(out, back) => lines.extend([out, back]),
            Course::Arc(from, to) => arcs.push([from, to]),
        }
    }
    (lines, arcs)
}

/// Adds a line, as part of the last if it goes straight on.
fn extend(lines: &mut Vec<[Point; 2]>, [from, to]: [Point; 2]) {
    match lines.last_mut() {
        _ if from == to => {}
        Some([first, last]) if *last == from && is_straight(*first, from, to) => *last = to,
        _ => lines.push([from, to]),
    }
}

fn is_straight(first: Point, middle: Point, last: Point) -> bool {
    (length(first, middle) + length(middle, last) - length(first, last)).abs() < 1e-9
}

/// The arrows of a `moves` answer, or the edges of a graph.
pub(super) fn answer(figure: &Figure, layout: &Layout) -> String {
    let (answer, mut svg) = (figure.answer_view.answer, String::new());
    if !layout.is_legible() || answer.status == Status::Stopped {
        return svg;
    }
    let edges = &answer.drawing.edges;
    // A node is the number of its component, which edges keep clear of, or else a dot.
    let gap = if answer.components > 1 { layout.spot * 0.2 } else { 0.0 };
    for leaving in edges.chunk_by(|a, b| a.0 == b.0).filter(|_| gap == 0.0) {
        let place = layout.place(leaving[0].0);
        svg.extend(place.map(|place| disc(layout.centre(place), layout.spot * 0.08, FAINT, FAINT)));
    }
    for &(from, to) in edges {
        // The edges are in order, and one that has a way back is drawn once, without a head.
        let is_mutual = edges.binary_search(&(to, from)).is_ok();
        match course(figure, layout, from, to).filter(|_| !is_mutual || from < to) {
            Some(course) if is_mutual => svg += &link(&course, gap),
            Some(course) => svg += &arrow(&course, layout.spot, FAINT, 0.5),
            None => {}
        }
    }
    if let (Ask::Moves, &[from]) = (answer.ask, &answer.drawing.starts[..]) {
        let captures = answer.captures.iter().filter(|_| answer.fields.has(Field::Captures));
        let ends =
            answer.cells.iter().map(|&to| (to, BLUE)).chain(captures.map(|&to| (to, VERMILION)));
        let courses: Vec<_> = ends
            .take(DRAWN_MOVES + 1)
            .filter_map(|(to, colour)| Some((course(figure, layout, from, to)?, colour)))
            .collect();
        // Along a slide, the longest arrow speaks for the rest.
        let is_passed = |course: &Course| {
            courses.iter().any(|(other, _)| match (course, other) {
                (&Course::Straight(from, to), &Course::Straight(_, far)) => {
                    to != far && is_straight(from, to, far)
                }
                _ => false,
            })
        };
        let drawn =
            courses.iter().filter(|(course, _)| courses.len() <= DRAWN_MOVES && !is_passed(course));
        svg.extend(drawn.map(|(course, colour)| arrow(course, layout.spot, *colour, 0.7)));
    }
    svg
}

pub(super) fn course(figure: &Figure, layout: &Layout, from: Node, to: Node) -> Option<Course> {
    let board = &figure.answer_view.scene.board;
    let (first, last) = (layout.place(from)?, layout.place(to)?);
    let (start, end) = (layout.centre(first), layout.centre(last));
    let are_joined = board.tile(from).jump.is_some() && board.id(from) == board.id(to);
    if first[0] != last[0] || are_joined && travel(figure, from, to).is_none() {
        return Some(Course::Arc(start, end));
    }
    if !board.shape.wraps() {
        return Some(Course::Straight(start, end));
    }
    let direct = board.shape.offset(board.shape.cell(from), board.shape.cell(to));
    let by = match travel(figure, from, to) {
        Some(by) if by != direct => by,
        None if !are_near(figure, from, to) => return Some(Course::Arc(start, end)),
        _ => return Some(Course::Straight(start, end)),
    };
    let [down, right] = figure.view.staggering().map(|half| half as f64 / 2.0);
    let (rows, cols) = (by.row as f64, by.col as f64);
    let (dx, dy) = ((cols + right * rows) * layout.col, (rows + down * cols) * layout.row);
    let out = edge(layout, first[0], start, (dx, dy));
    Some(Course::Wrapped([start, out], [edge(layout, first[0], end, (-dx, -dy)), end]))
}

/// Whether the short way between two cells crosses no edge.
fn are_near(figure: &Figure, from: Node, to: Node) -> bool {
    let shape = figure.view.shape;
    let (from, to) = (shape.cell(from), shape.cell(to));
    shape.distance(from, to) == shape.wrapping(false, false).distance(from, to)
}

/// How far the shortest of the mover's rays that joins two cells goes, counted through any edge.
fn travel(figure: &Figure, from: Node, to: Node) -> Option<Offset> {
    let (scene, mover) = (figure.answer_view.scene, figure.answer_view.answer.drawing.mover?);
    let shape = &scene.board.shape;
    let along = |ray: &Ray| {
        let mut cell = shape.cell(from);
        for steps in 1..=ray.range.min(FOLLOWED_STEPS) {
            cell = shape.step(cell, ray.by)?;
            if shape.node(cell) == to {
                return Some(ray.by * steps as i64);
            }
            let is_blocked = matches!(scene.board.sight_at(Some(cell)), Sight::Wall | Sight::Piece);
            if is_blocked && matches!(ray.gait, Gait::Slide | Gait::Glide) {
                break;
            }
        }
        None
    };
    scene.pattern(mover)?.rays().filter_map(along).min_by_key(|by| by.longest())
}

/// Where a line from `point` passes just out of a layer.
fn edge(layout: &Layout, layer: usize, point: Point, (dx, dy): Point) -> Point {
    let [_, rows, cols] = layout.view.size();
    let (low, high) = (layout.centre([layer, 0, 0]), layout.centre([layer, rows - 1, cols - 1]));
    let margin = layout.spot * 0.7;
    let share = |from: f64, by: f64, low: f64, high: f64| match by {
        0.0 => 1.0,
        _ => (if by > 0.0 { high + margin } else { low - margin } - from) / by,
    };
    let share = share(point.0, dx, low.0, high.0).min(share(point.1, dy, low.1, high.1)).min(1.0);
    (point.0 + dx * share, point.1 + dy * share)
}

pub(super) fn length(from: Point, to: Point) -> f64 {
    // Not `hypot`, whose last bit differs between platforms.
    ((to.0 - from.0).powi(2) + (to.1 - from.1).powi(2)).sqrt()
}

/// The point `distance` from `from`, on the way to `to`.
fn towards(from: Point, to: Point, distance: f64) -> Point {
    let share = distance / length(from, to).max(1e-9);
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

/// The point `distance` to the left of `from`, facing `to`.
fn beside(from: Point, to: Point, distance: f64) -> Point {
    towards(from, (from.0 + to.1 - from.1, from.1 - to.0 + from.0), distance)
}

/// The control point of an arc.
pub(super) fn bend(from: Point, to: Point) -> Point {
    let span = length(from, to);
    beside(towards(from, to, span / 2.0), to, (span / 5.0).min(60.0))
}

/// An edge that leads both ways.
fn link(course: &Course, gap: f64) -> String {
    let line = |from, to, gaps: [f64; 2]| {
        format!("M{} {}", at(towards(from, to, gaps[0])), at(towards(to, from, gaps[1])))
    };
    let data = match *course {
        Course::Straight(from, to) => line(from, to, [gap; 2]),
        Course::Wrapped([from, out], [back, to]) => {
            line(from, out, [gap, 0.0]) + &line(back, to, [0.0, gap])
        }
        Course::Arc(from, to) => format!("M{}Q{} {}", at(from), at(bend(from, to)), at(to)),
    };
    stroked(&data, FAINT, 1.0, matches!(course, Course::Arc(..)))
}

/// An arrow that stops short of the marks at its ends.
fn arrow(course: &Course, spot: f64, colour: Colour, weight: f64) -> String {
    let (gap, width) = (spot * 0.29, (spot / 16.0).max(1.5) * weight);
    let draw = |from: Point, to: Point, [before, after]: [f64; 2], is_arc: bool| {
        let via = if is_arc { bend(from, to) } else { towards(from, to, length(from, to) / 2.0) };
        let (tail, tip) = (towards(from, via, before), towards(to, via, after));
        let neck = towards(to, via, after + width * 3.0);
        let curve = if is_arc { format!("Q{} ", at(via)) } else { "L".into() };
        let head = [tip, beside(neck, tip, width * 1.6), beside(neck, tip, -width * 1.6)];
        stroked(&format!("M{}{curve}{}", at(tail), at(neck)), colour, width, is_arc)
            + &filled(&polygon(head), colour, colour)
    };
    match *course {
        Course::Straight(from, to) | Course::Arc(from, to) if from == to => String::new(),
        Course::Straight(from, to) => draw(from, to, [gap, gap * 1.1], false),
        Course::Arc(from, to) => draw(from, to, [gap, gap * 1.1], true),
        Course::Wrapped([from, out], [back, to]) => {
            draw(from, out, [gap, 0.0], false) + &draw(back, to, [0.0, gap * 1.1], false)
        }
    }
}
