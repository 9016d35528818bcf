//! Where the spots of a view lie in a picture. Layers stand apart, in rows.

use super::palette::{FAINT, INK};
use super::plane::Point;
use super::shapes::{Anchor, label, polygon, text_width};
use crate::geometry::{Node, Shape};
use crate::render::view::{Room, View};

/// The most spots, and about the most pixels, along a side of a picture.
const SIDE: usize = 1024;
const LAYERS: i64 = 36;
const LARGEST_SPOT: f64 = 48.0;
/// A spot of fewer pixels than this has no outline and no text.
const LEGIBLE_SPOT: f64 = 15.0;
/// A spot of fewer pixels than this has no room for an arrowhead.
const ARROWED_SPOT: f64 = 10.0;
/// On a large board, an end or a piece is drawn as if its spot were this wide.
const LANDMARK_SIZE: f64 = 34.0;
const AXIS_TEXT: f64 = 11.0;
/// The distance between lines of hexagons of width 1.
const HEX_ROW: f64 = 0.866_025_403_784_438_6;

fn layers_across(layers: usize) -> usize {
    if layers <= 3 { layers } else { (layers - 1).isqrt() + 1 }
}

pub(in crate::render) fn room(shape: &Shape) -> Room {
    room_within(shape, SIDE)
}

/// The room in a picture with so many pixels along its `side`.
pub(in crate::render) fn room_within(shape: &Shape, side: usize) -> Room {
    let layers = shape.layers.min(LAYERS);
    let side = (side / layers_across(layers as usize)) as i64;
    Room { layers, rows: side, cols: side, whole: 64 }
}

#[derive(Clone, Copy)]
pub(in crate::render) struct PictureLayout {
    pub(in crate::render) view: View,
    /// The width of a spot, in pixels.
    pub(in crate::render) spot: f64,
    /// The distance between rows, and between columns.
    pub(super) row: f64,
    pub(super) col: f64,
    /// How much larger than usual the lines and landmarks of a large board are drawn.
    pub(super) boldness: f64,
    across: usize,
    /// The spots left empty between layers.
    gap: usize,
}

impl PictureLayout {
    pub(in crate::render) fn new(view: View) -> Self {
        Self::within(view, SIDE)
    }

    /// A layout with about so many pixels along its `side`, or fewer.
    pub(in crate::render) fn within(view: View, side: usize) -> Self {
        let [layers, rows, cols] = view.size();
        let (across, gap) = (layers_across(layers), 1 + rows.max(cols) / 5);
        let unsized_yet = Self { view, spot: 1.0, row: 1.0, col: 1.0, boldness: 1.0, across, gap };
        let (cols, rows) = unsized_yet.extent();
        // Whole pixels keep the cells of an embedded image the same size.
        let spot = (side as f64 / cols.max(rows) as f64).floor().clamp(1.0, LARGEST_SPOT);
        let [col, row] =
            view.staggering().map(|half| if half == 1 { spot * HEX_ROW } else { spot });
        Self { spot, row, col, ..unsized_yet }
    }

    /// Makes each spot a square of whole pixels, so that a hexagon can shift by half of one.
    pub(super) fn squared(self) -> Self {
        let spot = if self.view.is_hex() { (self.spot / 2.0).ceil() * 2.0 } else { self.spot };
        Self { spot, row: spot, col: spot, ..self }
    }

    /// For a spot that is drawn alone, with all its marks.
    pub(in crate::render) fn legible(self) -> Self {
        Self { spot: LEGIBLE_SPOT, ..self }
    }

    pub(in crate::render) fn bolder(self, boldness: f64) -> Self {
        Self { boldness, ..self }
    }

    /// The columns and rows of spots, with the gaps between layers.
    fn extent(&self) -> (usize, usize) {
        let [layers, rows, cols] = self.view.size();
        let along = |count: usize, side: usize| count * (side + self.gap) - self.gap;
        (along(self.across, cols), along(layers.div_ceil(self.across), rows))
    }

    /// The rows and columns of pixels, if each spot is a block of so many. Staggered lines are shifted
    /// by half of that.
    pub(super) fn pixels(&self, [tall, wide]: [usize; 2]) -> [usize; 2] {
        let ((cols, rows), [down, right]) = (self.extent(), self.view.staggering());
        [tall * rows + down * tall / 2, wide * cols + right * wide / 2]
    }

    /// [`Self::pixels`] of a layout that is [squared](Self::squared).
    pub(super) fn raster_size(&self) -> [usize; 2] {
        self.pixels([self.spot as usize; 2])
    }

    /// The column and row of a spot within [`Self::extent`].
    pub(super) fn position(&self, [layer, row, col]: [usize; 3]) -> (usize, usize) {
        let [_, rows, cols] = self.view.size();
        let (across, gap) = (self.across, self.gap);
        (layer % across * (cols + gap) + col, layer / across * (rows + gap) + row)
    }

    /// How far the points of the first and last lines of hexagons stick out, sideways and upwards.
    pub(super) fn overhang(&self) -> Point {
        let [down, right] = self.view.staggering();
        (down as f64 * self.col / 6.0, right as f64 * self.row / 6.0)
    }

    pub(in crate::render) fn width(&self) -> f64 {
        let cols = self.extent().0 as f64 + self.view.staggering()[1] as f64 / 2.0;
        cols * self.col + 2.0 * self.overhang().0
    }

    pub(in crate::render) fn height(&self) -> f64 {
        let rows = self.extent().1 as f64 + self.view.staggering()[0] as f64 / 2.0;
        rows * self.row + 2.0 * self.overhang().1
    }

    pub(in crate::render) fn is_legible(&self) -> bool {
        self.spot >= LEGIBLE_SPOT
    }

    pub(super) fn has_arrows(&self) -> bool {
        self.spot >= ARROWED_SPOT
    }

    /// The width of a mark that must be seen however large the board.
    pub(in crate::render) fn landmark(&self) -> f64 {
        if self.is_legible() { self.spot } else { LANDMARK_SIZE * self.boldness }
    }

    pub(in crate::render) fn centre(&self, place: [usize; 3]) -> Point {
        let (col, row) = self.position(place);
        let [down, right] = self.view.shift(place[1], place[2]).map(|half| (1 + half) as f64 / 2.0);
        let (left, top) = self.overhang();
        ((col as f64 + right) * self.col + left, (row as f64 + down) * self.row + top)
    }

    pub(super) fn place(&self, node: Node) -> Option<[usize; 3]> {
        Some(self.view.place(self.view.spot(node)?))
    }

    /// The centre of the spot that holds `cell`, if that is in view.
    pub(in crate::render) fn centre_of(&self, cell: Node) -> Option<Point> {
        Some(self.centre(self.place(cell)?))
    }

    /// The path data of a spot's outline.
    pub(super) fn outline(&self, centre: Point, size: f64) -> String {
        polygon(self.corners(centre, size))
    }

    pub(in crate::render) fn corners(&self, (x, y): Point, size: f64) -> Vec<Point> {
        let (half, point) = (size / 2.0, size * HEX_ROW / 3.0);
        let corners = match self.view.staggering() {
            [_, 1] => vec![(0.0, 2.0 * point), (half, point), (half, -point)],
            [1, _] => vec![(2.0 * point, 0.0), (point, half), (-point, half)],
            _ => vec![(half, half), (half, -half)],
        };
        let side = |sign: f64| corners.iter().map(move |(dx, dy)| (x + sign * dx, y + sign * dy));
        side(1.0).chain(side(-1.0)).collect()
    }

    /// The room that the numbers of rows need, left of the board.
    pub(in crate::render) fn indent(&self) -> f64 {
        let ends = [0, self.view.size()[1] - 1].map(|row| self.view.name(1, row));
        ends.iter().map(|number| text_width(number, AXIS_TEXT)).fold(0.0, f64::max) + 8.0
    }

    /// The room that the names of layers need, below the board.
    pub(in crate::render) fn footer(&self) -> f64 {
        self.view.layer_name(0).map_or(0.0, |_| 20.0)
    }

    pub(in crate::render) fn axes(&self) -> String {
        let (view, [layers, rows, cols]) = (&self.view, self.view.size());
        let least = if self.is_legible() { 0.0 } else { 40.0 };
        let down = view.labels(1, &|_| (AXIS_TEXT + 2.0_f64).max(least) / self.row);
        let along = view.labels(2, &|digits| (digits as f64 * 6.5 + 6.0).max(least) / self.col);
        let mut svg = String::new();
        for layer in 0..layers {
            if layer % self.across == 0 {
                for (row, number) in &down {
                    let (_, y) = self.centre([layer, *row, 0]);
                    svg += &label((-6.0, y), number, AXIS_TEXT, FAINT, Anchor::End);
                }
            }
            if layer < self.across {
                for (col, number) in &along {
                    let (x, _) = self.centre([layer, 0, *col]);
                    svg += &label((x, -10.0), number, AXIS_TEXT, FAINT, Anchor::Middle);
                }
            }
            if let Some(name) = view.layer_name(layer) {
                let (x, y) = self.centre([layer, rows - 1, 0]);
                let below = (x + (cols - 1) as f64 * self.spot / 2.0, y + self.row / 2.0 + 12.0);
                svg += &label(below, &name, 12.0, INK, Anchor::Middle);
            }
        }
        svg
    }
}
