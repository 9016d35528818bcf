//! A path as bare SVG path data, for a page that strokes it equally wide at any size.

use super::arrows::{Course, bend, courses, length, lines_and_arcs};
use super::layout::Layout;
use super::shapes::{Point, at};
use crate::geometry::Node;
use crate::render::figure::Figure;

/// A path of no more moves than this has a dot at each stop, even on a large board.
const DOTTED_MOVES: usize = 48;
const DRAWN_JUMPS: usize = 2000;

pub(in crate::render) fn has_jump(figure: &Figure, layout: &Layout, nodes: &[Node]) -> bool {
    courses(figure, layout, nodes).any(|course| matches!(course, Course::Arc(..)))
}

/// The lines of a path, its jumps, and its stops. A bend within `tolerance` of the last is left out.
pub(in crate::render) fn route(
    figure: &Figure,
    layout: &Layout,
    nodes: &[Node],
    tolerance: f64,
) -> [String; 3] {
    let (lines, arcs) = lines_and_arcs(courses(figure, layout, nodes));
    let jump =
        |&[from, to]: &[Point; 2]| format!("M{}Q{} {}", at(from), at(bend(from, to)), at(to));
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
    let stops =
        nodes.iter().filter(|_| nodes.len() <= DOTTED_MOVES).filter_map(|&node| layout.place(node));
    let stops = stops.map(|place| format!("M{}h0", at(layout.centre(place)))).collect();
    [data, arcs.iter().take(DRAWN_JUMPS).map(jump).collect(), stops]
}
