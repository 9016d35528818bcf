//! The part of a layout that a panel shows, and the HTML that lies over it at a size of its own.

use crate::geometry::Node;
use crate::render::figure::Figure;
use crate::render::picture::PictureLayout;

/// So many starts, or goals, get a badge that stays large however small their cell is.
const BADGES: usize = 32;
/// Room for the marks at the board's edge, as a share of its longer side.
const BORDER: f64 = 0.02;

/// What a badge marks.
#[derive(Clone, Copy)]
pub(super) enum MarkedEnd {
    Start,
    Goal,
    Both,
}

impl MarkedEnd {
    /// `more` is any further classes, and `style` places it.
    pub(super) fn badge(self, more: &str, style: &str) -> String {
        let (class, text) = match self {
            Self::Start => ("start", "S"),
            Self::Goal => ("goal", "G"),
            Self::Both => ("start goal", "SG"),
        };
        format!("<span class=\"badge {class}{more}\" style=\"{style}\">{text}</span>")
    }
}

pub(super) struct Window<'a> {
    layout: &'a PictureLayout,
    pub(super) corner: [f64; 2],
    pub(super) size: [f64; 2],
}

impl<'a> Window<'a> {
    pub(super) fn of(layout: &'a PictureLayout) -> Self {
        let border = (BORDER * layout.width().max(layout.height())).round();
        let names =
            if layout.view.layer_name(0).is_some() { layout.spot.max(2.0 * border) } else { 0.0 };
        let size = [layout.width() + 2.0 * border, layout.height() + 2.0 * border + names];
        Self { layout, corner: [-border; 2], size }
    }

    /// The style that centres an element on a point.
    fn at(&self, (x, y): (f64, f64)) -> String {
        let [left, top] =
            [0, 1].map(|axis| 100.0 * ([x, y][axis] - self.corner[axis]) / self.size[axis]);
        format!("left:{left:.2}%;top:{top:.2}%")
    }

    /// A badge on the spot at `index`. On a piece it keeps to a corner, as the board's own marks do.
    fn badge(&self, figure: &Figure, index: usize, end: MarkedEnd, more: &str) -> String {
        let layout = self.layout;
        let (x, y) = layout.centre(figure.view.place(index));
        let is_on_piece = figure.tile(figure.spots[index].tile).piece.is_some();
        let (aside, width) = if is_on_piece { (0.3 * layout.landmark(), 0.4) } else { (0.0, 0.66) };
        let size = 100.0 * width * layout.spot / self.size[0];
        end.badge(more, &format!("{};--size:{size:.2}cqw", self.at((x - aside, y - aside))))
    }

    /// The badges of the starts and of the goals, where those are few. They take the place of the marks
    /// that a large board would draw larger than life.
    pub(super) fn end_badges(&self, figure: &mut Figure) -> String {
        let drawing = &figure.answer.drawing;
        let few = [&drawing.goals, &drawing.starts].into_iter().filter(|ends| ends.len() <= BADGES);
        let mut badged: Vec<_> = few.flatten().filter_map(|&end| figure.view.spot(end)).collect();
        badged.sort_unstable();
        badged.dedup();
        let mut html = String::new();
        for index in badged {
            let spot = &mut figure.spots[index];
            let end = match (spot.start, spot.goal) {
                (true, true) => MarkedEnd::Both,
                (true, false) => MarkedEnd::Start,
                (false, _) => MarkedEnd::Goal,
            };
            if !self.layout.is_legible() {
                (spot.start, spot.goal) = (false, false);
            }
            html += &self.badge(figure, index, end, "");
        }
        html
    }

    /// The badges of the ends of one search's `path`, where those are among too many to have their own.
    pub(super) fn path_badges(&self, figure: &Figure, path: &[Node]) -> String {
        let drawing = &figure.answer.drawing;
        let (Some(first), Some(last)) = (path.first(), path.last()) else { return String::new() };
        let is_among_many = |ends: &[Node], cell| ends.len() > BADGES && ends.contains(cell);
        let mut ends = Vec::new();
        if is_among_many(&drawing.starts, first) {
            ends.push((first, MarkedEnd::Start));
        }
        if drawing.ends_anywhere || is_among_many(&drawing.goals, last) {
            let end = if drawing.starts.contains(last) { MarkedEnd::Both } else { MarkedEnd::Goal };
            ends.push((last, end));
        }
        let badge =
            |(&cell, end)| Some(self.badge(figure, figure.view.spot(cell)?, end, " result"));
        ends.into_iter().filter_map(badge).collect()
    }

    pub(super) fn layer_names(&self) -> String {
        let layout = self.layout;
        let [layers, rows, cols] = layout.view.size();
        let name = |layer| {
            let ((left, bottom), name) =
                (layout.centre([layer, rows - 1, 0]), layout.view.layer_name(layer)?);
            let below = (left + (cols - 1) as f64 * layout.spot / 2.0, bottom + layout.spot / 2.0);
            Some(format!("<span class=\"layer\" style=\"{}\">{name}</span>", self.at(below)))
        };
        (0..layers).filter_map(name).collect()
    }
}
