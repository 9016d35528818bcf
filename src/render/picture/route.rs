//! A path as bare SVG path data, for a page that strokes it equally wide at any size.

use super::drawn_move::{DrawnMove, drawn_moves, lines_and_arcs};
use super::layout::PictureLayout;
use super::plane::{Point, Segment, barbs, length};
use super::shapes::{arc, at, polyline};
use crate::geometry::Node;
use crate::render::figure::Figure;

/// A path of no more moves than this has a dot at each stop, even on a large board.
const DOTTED_MOVES: usize = 48;
const DRAWN_JUMPS: usize = 2000;

pub(in crate::render) fn has_jump(figure: &Figure, layout: &PictureLayout, nodes: &[Node]) -> bool {
    drawn_moves(figure, layout, nodes).any(|drawn| matches!(drawn, DrawnMove::Arc(..)))
}

/// The parts of a path.
pub(in crate::render) struct DrawnPath {
    /// With an arrowhead on each move, where there is room.
    pub(in crate::render) lines: String,
    pub(in crate::render) jumps: String,
    pub(in crate::render) stops: String,
}

/// A bend within `tolerance` of the last is left out.
pub(in crate::render) fn route(
    figure: &Figure,
    layout: &PictureLayout,
    nodes: &[Node],
    tolerance: f64,
) -> DrawnPath {
    let (lines, arcs) = lines_and_arcs(drawn_moves(figure, layout, nodes));
    // Steps from one rounded point to the next repeat often, which packs well, and add up without drift.
    let rounded = |(x, y): Point| ((x * 10.0).round() / 10.0, (y * 10.0).round() / 10.0);
    let (mut data, mut pen) = (String::new(), (0.0, 0.0));
    for (index, &[from, to]) in lines.iter().enumerate() {
        if index == 0 || lines[index - 1][1] != from {
            pen = rounded(from);
            data += &format!("M{}", at(pen));
        }
        let (end, goes_on) = (rounded(to), lines.get(index + 1).is_some_and(|next| next[0] == to));
        if !goes_on || length(pen, end) > tolerance {
            data += &format!("l{}", at((end.0 - pen.0, end.1 - pen.1)));
            pen = end;
        }
    }
    if layout.is_legible() && tolerance == 0.0 {
        data += &polyline(arrowheads(figure, layout, nodes));
    }
    let dotted = if nodes.len() <= DOTTED_MOVES { nodes } else { &[] };
    let stops = dotted.iter().filter_map(|&node| layout.centre_of(node));
    DrawnPath {
        lines: data,
        jumps: arcs.into_iter().take(DRAWN_JUMPS).map(arc).collect(),
        stops: stops.map(|stop| format!("M{}h0", at(stop))).collect(),
    }
}

/// The barbs that show which way each move goes, clear of the mark at its end.
pub(super) fn arrowheads(figure: &Figure, layout: &PictureLayout, nodes: &[Node]) -> Vec<Segment> {
    let last_line = |drawn| match drawn {
        DrawnMove::Lines(lines) => lines.last().copied(),
        DrawnMove::Arc(_) => None,
    };
    let lines = drawn_moves(figure, layout, nodes).filter_map(last_line);
    lines.flat_map(|line| barbs(line, 0.36 * layout.spot, 0.2 * layout.spot)).collect()
}
