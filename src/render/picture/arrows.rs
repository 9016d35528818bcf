//! Moves as arrows in an SVG. An arc is dashed.

use super::drawn_move::{DrawnMove, drawn_move, drawn_moves, lines_and_arcs};
use super::layout::PictureLayout;
use super::palette::{self, BLUE, Colour, FAINT, VERMILION, WHITE};
use super::plane::{Point, Segment, bend, beside, is_straight, towards};
use super::shapes::{arc, at, disc, filled, polygon, polyline, stroked};
use crate::ask::Shade;
use crate::geometry::Node;
use crate::render::figure::Figure;

/// A longer path is left to the image of the board, which keeps the file small.
pub(super) const DRAWN_STEPS: usize = 20_000;
const DRAWN_ARCS: usize = 1000;
/// More arrows than this from one cell would hide the board.
const DRAWN_MOVES: usize = 64;

/// The arrows of a path, or on a large board a line.
pub(super) fn path(figure: &Figure, layout: &PictureLayout, nodes: &[Node]) -> String {
    let moves = drawn_moves(figure, layout, nodes);
    if layout.is_legible() && nodes.len() <= DRAWN_STEPS {
        return moves.map(|drawn| arrow(&drawn, layout.spot, BLUE, 1.0)).collect();
    }
    if !(2..=DRAWN_STEPS).contains(&nodes.len()) {
        return String::new();
    }
    let (lines, arcs) = lines_and_arcs(moves);
    let (data, width) = (polyline(lines), 3.0 * layout.boldness);
    let mut svg = stroked(&data, WHITE, width * 1.6, false) + &stroked(&data, BLUE, width, false);
    let jump = |ends| arrow(&DrawnMove::Arc(ends), width * 10.0, BLUE, 1.0);
    svg.extend(arcs.into_iter().take(DRAWN_ARCS).map(jump));
    if nodes.len() <= DRAWN_MOVES {
        let stops = nodes.iter().filter_map(|&node| layout.centre_of(node));
        svg.extend(stops.map(|stop| disc(stop, width * 1.3, BLUE, WHITE)));
    }
    svg
}

/// The arrows of a `moves` answer, or the edges of a graph.
pub(super) fn answer(figure: &Figure, layout: &PictureLayout) -> String {
    let (answer, mut svg) = (figure.answer, String::new());
    if !layout.is_legible() {
        return svg;
    }
    let edges = figure.markings.edges;
    // A node is the number of its component, which edges keep clear of, or else a dot.
    let is_numbered = figure.markings.groups.is_some_and(|(count, _)| count > 1);
    let gap = if is_numbered { layout.spot * 0.2 } else { 0.0 };
    if !is_numbered {
        let nodes = edges.chunk_by(|a, b| a.0 == b.0).map(|leaving| leaving[0].0);
        let centres = nodes.filter_map(|node| layout.centre_of(node));
        svg.extend(centres.map(|centre| disc(centre, layout.spot * 0.08, FAINT, FAINT)));
    }
    for &(from, to) in edges {
        // The edges are in order, and one that has a way back is drawn once, without a head.
        let is_mutual = edges.binary_search(&(to, from)).is_ok();
        match drawn_move(figure, layout, from, to) {
            Some(drawn) if !is_mutual => svg += &arrow(&drawn, layout.spot, FAINT, 0.5),
            Some(drawn) if from < to => svg += &link(&drawn, gap),
            _ => {}
        }
    }
    if let &[from] = &answer.drawing.starts[..] {
        let listed = |wanted, colour| {
            let lists = figure.markings.lists.iter().filter(move |&&(_, shade)| shade == wanted);
            lists.flat_map(move |(cells, _)| cells.iter().map(move |&to| (to, colour)))
        };
        let ends = listed(Shade::Move, BLUE).chain(listed(Shade::Capture, VERMILION));
        let moves: Vec<_> = ends
            .take(DRAWN_MOVES + 1)
            .filter_map(|(to, colour)| Some((drawn_move(figure, layout, from, to)?, colour)))
            .collect();
        let is_passed = |drawn: &DrawnMove| moves.iter().any(|(other, _)| continues(other, drawn));
        let shown =
            moves.iter().filter(|(drawn, _)| moves.len() <= DRAWN_MOVES && !is_passed(drawn));
        svg.extend(shown.map(|(drawn, colour)| arrow(drawn, layout.spot, *colour, 0.7)));
    }
    svg
}

/// Whether `longer` goes straight on from the end of `shorter`. Along a slide, the longest arrow speaks
/// for the rest.
fn continues(longer: &DrawnMove, shorter: &DrawnMove) -> bool {
    let (DrawnMove::Lines(longer), DrawnMove::Lines(shorter)) = (longer, shorter) else {
        return false;
    };
    let (Some(([start, far], before)), Some(([from, to], own))) =
        (longer.split_last(), shorter.split_last())
    else {
        return false;
    };
    before == own && start == from && to != far && is_straight(*from, *to, *far)
}

/// A short arrow out of each cell of a flow field, in the direction of its first move, with its colour.
pub(super) fn pointers(
    figure: &Figure,
    layout: &PictureLayout,
) -> impl Iterator<Item = (Segment, Colour)> {
    figure.markings.flow.iter().filter_map(move |&(cell, next)| {
        let [from, to] = drawn_move(figure, layout, cell, next)?.outset()?;
        let colour = palette::fill(figure, &figure.spots[figure.view.spot(cell)?]).ink();
        Some(([0.3, 0.62].map(|share| towards(from, to, share * layout.spot)), colour))
    })
}

pub(in crate::render) fn flow(figure: &Figure, layout: &PictureLayout) -> String {
    if !layout.is_legible() {
        return String::new();
    }
    let width = (layout.spot / 22.0).max(1.0);
    pointers(figure, layout).map(|(line, colour)| headed(vec![line], width, colour)).collect()
}

/// `lines` without so much at their start, and at their end.
fn trimmed(lines: &[Segment], [before, after]: [f64; 2]) -> Vec<Segment> {
    let mut lines = lines.to_vec();
    if let Some([from, to]) = lines.first_mut() {
        *from = towards(*from, *to, before);
    }
    if let Some([from, to]) = lines.last_mut() {
        *to = towards(*to, *from, after);
    }
    lines
}

/// An edge that leads both ways.
fn link(drawn: &DrawnMove, gap: f64) -> String {
    match drawn {
        DrawnMove::Lines(lines) => stroked(&polyline(trimmed(lines, [gap; 2])), FAINT, 1.0, false),
        DrawnMove::Arc(ends) => stroked(&arc(*ends), FAINT, 1.0, true),
    }
}

/// An arrow that stops short of the marks at its ends.
fn arrow(drawn: &DrawnMove, spot: f64, colour: Colour, weight: f64) -> String {
    let (gaps, width) = ([spot * 0.29, spot * 0.319], (spot / 16.0).max(1.5) * weight);
    match drawn {
        DrawnMove::Lines(lines) if lines.iter().all(|[from, to]| from == to) => String::new(),
        DrawnMove::Lines(lines) => {
            // Each part that leaves the board has a head of its own.
            let lines = trimmed(lines, gaps);
            let parts = lines.chunk_by(|line, next| line[1] == next[0]);
            parts.map(|part| headed(part.into(), width, colour)).collect()
        }
        DrawnMove::Arc([from, to]) if from == to => String::new(),
        &DrawnMove::Arc([from, to]) => {
            let via = bend(from, to);
            let (neck, head) = head([via, towards(to, via, gaps[1])], width, colour);
            let data = format!("M{}Q{} {}", at(towards(from, via, gaps[0])), at(via), at(neck));
            stroked(&data, colour, width, true) + &head
        }
    }
}

/// Lines that meet, with a head at their end.
fn headed(mut lines: Vec<Segment>, width: f64, colour: Colour) -> String {
    let Some(last) = lines.last_mut() else { return String::new() };
    let (neck, head) = head(*last, width, colour);
    last[1] = neck;
    stroked(&polyline(lines), colour, width, false) + &head
}

/// Where the shaft of an arrow ends, and its head.
fn head([from, tip]: Segment, width: f64, colour: Colour) -> (Point, String) {
    let neck = towards(tip, from, width * 3.0);
    let corners = [tip, beside(neck, tip, width * 1.6), beside(neck, tip, -width * 1.6)];
    (neck, filled(&polygon(corners), colour, colour))
}
