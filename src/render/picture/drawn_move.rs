//! Where a move runs on the page. A bent one turns where its legs meet; one across a wrapped edge leaves
//! the board and comes back; one through a portal or between layers is an arc.

use rustc_hash::FxHashSet;

use super::layout::PictureLayout;
use super::plane::{Point, Segment, beside, is_straight};
use crate::board::Sight;
use crate::geometry::{Node, Offset};
use crate::render::figure::Figure;
use crate::rule::{Gait, Ray};

/// How far a ray is followed to see whether it makes a move.
const FOLLOWED_STEPS: u64 = 2048;
/// How far to its side a move lies, in spots, if the path also makes it backwards.
const LANE: f64 = 0.14;

pub(super) enum DrawnMove {
    /// Each begins where the last has ended, unless that has left the board.
    Lines(Vec<Segment>),
    Arc(Segment),
}

impl DrawnMove {
    /// A line in the direction in which it sets out.
    pub(super) fn outset(&self) -> Option<Segment> {
        match self {
            Self::Lines(lines) => lines.first().copied(),
            Self::Arc(ends) => Some(*ends),
        }
    }

    /// The same move, `distance` to the right. An arc is to one side already.
    fn keeping_right(self, distance: f64) -> Self {
        let Self::Lines(mut lines) = self else { return self };
        let (Some(&[from, _]), Some(&[_, to])) = (lines.first(), lines.last()) else {
            return Self::Lines(lines);
        };
        let aside = beside(from, to, -distance);
        for point in lines.iter_mut().flatten() {
            *point = (point.0 + aside.0 - from.0, point.1 + aside.1 - from.1);
        }
        Self::Lines(lines)
    }
}

/// The moves of a path. Where it doubles back, each way has a lane of its own.
pub(super) fn drawn_moves(
    figure: &Figure,
    layout: &PictureLayout,
    nodes: &[Node],
) -> impl Iterator<Item = DrawnMove> {
    let moves = nodes.windows(2).map(|pair| (pair[0], pair[1])).filter(|(from, to)| from != to);
    let made: FxHashSet<_> =
        if layout.has_arrows() { moves.clone().collect() } else { <_>::default() };
    moves.filter_map(move |(from, to)| {
        let drawn = drawn_move(figure, layout, from, to)?;
        let is_undone = made.contains(&(to, from));
        Some(if is_undone { drawn.keeping_right(LANE * layout.spot) } else { drawn })
    })
}

/// The ends of each line, with straight runs joined, and of each arc.
pub(super) fn lines_and_arcs(
    moves: impl Iterator<Item = DrawnMove>,
) -> (Vec<Segment>, Vec<Segment>) {
    let (mut lines, mut arcs) = (Vec::new(), Vec::new());
    for drawn in moves {
        match drawn {
            DrawnMove::Lines(own) => own.into_iter().for_each(|line| extend(&mut lines, line)),
            DrawnMove::Arc(ends) => arcs.push(ends),
        }
    }
    (lines, arcs)
}

/// Adds a line, as part of the last if it goes straight on.
fn extend(lines: &mut Vec<Segment>, [from, to]: Segment) {
    match lines.last_mut() {
        _ if from == to => {}
        Some([first, last]) if *last == from && is_straight(*first, from, to) => *last = to,
        _ => lines.push([from, to]),
    }
}

/// The move between two cells, unless one of them is out of view.
pub(super) fn drawn_move(
    figure: &Figure,
    layout: &PictureLayout,
    from: Node,
    to: Node,
) -> Option<DrawnMove> {
    let board = figure.board;
    let (first, last) = (layout.place(from)?, layout.place(to)?);
    let ends = [layout.centre(first), layout.centre(last)];
    let ground = |cell| board.palette.ground_of(board.id(cell));
    let are_joined = board.tile(from).jump.is_some() && ground(from) == ground(to);
    if first[0] != last[0] || are_joined && travel(figure, from, to).is_none() {
        return Some(DrawnMove::Arc(ends));
    }
    if let Some(lines) = bent_lines(figure, layout, [from, to]) {
        return Some(DrawnMove::Lines(lines));
    }
    if !board.shape.wraps() {
        return Some(DrawnMove::Lines(vec![ends]));
    }
    Some(match travel(figure, from, to) {
        Some(by) => DrawnMove::Lines(leg_lines(layout, [from, to], by)?),
        None if are_near(figure, from, to) => DrawnMove::Lines(vec![ends]),
        None => DrawnMove::Arc(ends),
    })
}

/// The lines of a move that only a rule that turns makes, if all its legs lie in view and in one layer.
fn bent_lines(figure: &Figure, layout: &PictureLayout, ends: [Node; 2]) -> Option<Vec<Segment>> {
    let (board, [from, to]) = (figure.board, ends);
    let mut rules =
        figure.pattern()?.walked_rules.iter().filter(|rule| !rule.is_coded()).peekable();
    if rules.peek().is_none() || travel(figure, from, to).is_some() {
        return None;
    }
    let (shape, sight) = (&board.shape, |node| figure.sight(node));
    let legs = rules.find_map(|rule| rule.legs(board, sight, ends.map(|end| shape.cell(end))))?;
    let (mut lines, mut at) = (Vec::new(), from);
    for by in legs {
        let next = shape.node(shape.step(shape.cell(at), by)?);
        leg_lines(layout, [at, next], by)?.into_iter().for_each(|line| extend(&mut lines, line));
        at = next;
    }
    Some(lines)
}

/// Going straight `by` so far is one line, or two if it crosses an edge.
fn leg_lines(layout: &PictureLayout, [from, to]: [Node; 2], by: Offset) -> Option<Vec<Segment>> {
    let (first, last, shape) = (layout.place(from)?, layout.place(to)?, layout.view.shape);
    let (start, end) = (layout.centre(first), layout.centre(last));
    if first[0] != last[0] {
        return None;
    }
    if by == shape.offset(shape.cell(from), shape.cell(to)) {
        return Some(vec![[start, end]]);
    }
    let [down, right] = layout.view.staggering().map(|half| half as f64 / 2.0);
    let (rows, cols) = (by.row as f64, by.col as f64);
    let (dx, dy) = ((cols + right * rows) * layout.col, (rows + down * cols) * layout.row);
    let out = edge(layout, first[0], start, (dx, dy));
    Some(vec![[start, out], [edge(layout, first[0], end, (-dx, -dy)), end]])
}

/// Whether the short way between two cells crosses no edge.
fn are_near(figure: &Figure, from: Node, to: Node) -> bool {
    let shape = figure.view.shape;
    let (from, to) = (shape.cell(from), shape.cell(to));
    shape.distance(from, to) == shape.wrapping(false, false).distance(from, to)
}

/// How far the shortest of the mover's rays that joins two cells goes, counted through any edge.
fn travel(figure: &Figure, from: Node, to: Node) -> Option<Offset> {
    let shape = &figure.view.shape;
    let along = |ray: &Ray| {
        let mut cell = shape.cell(from);
        for steps in 1..=ray.range.min(FOLLOWED_STEPS) {
            cell = shape.step(cell, ray.by)?;
            if shape.node(cell) == to {
                return Some(ray.by * steps as i64);
            }
            let is_blocked = matches!(figure.sight(shape.node(cell)), Sight::Wall | Sight::Piece);
            if is_blocked && matches!(ray.gait, Gait::Slide | Gait::Glide) {
                break;
            }
        }
        None
    };
    figure.pattern()?.rays().filter_map(along).min_by_key(|by| by.longest())
}

/// Where a line from `point` passes just out of a layer.
fn edge(layout: &PictureLayout, layer: usize, point: Point, (dx, dy): Point) -> Point {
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
