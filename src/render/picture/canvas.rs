//! The few shapes that are drawn alike as SVG and in pixels.

use super::palette::Colour;
use super::plane::{Point, Segment};
use super::shapes::{self, Anchor};

pub(in crate::render) trait Canvas {
    /// The text is centred vertically on the point.
    fn text(&mut self, at: Point, text: &str, size: f64, colour: Colour, anchor: Anchor);

    fn line(&mut self, line: Segment, width: f64, colour: Colour);

    fn disc(&mut self, centre: Point, radius: f64, colour: Colour);

    /// The `corners` go round a convex shape.
    fn polygon(&mut self, corners: &[Point], fill: Colour, rim: Colour);
}

/// The elements of an SVG.
impl Canvas for String {
    fn text(&mut self, at: Point, text: &str, size: f64, colour: Colour, anchor: Anchor) {
        *self += &shapes::label(at, text, size, colour, anchor);
    }

    fn line(&mut self, line: Segment, width: f64, colour: Colour) {
        *self += &shapes::stroked(&shapes::polyline([line]), colour, width, false);
    }

    fn disc(&mut self, centre: Point, radius: f64, colour: Colour) {
        *self += &shapes::disc(centre, radius, colour, colour);
    }

    fn polygon(&mut self, corners: &[Point], fill: Colour, rim: Colour) {
        *self += &shapes::filled(&shapes::polygon(corners.iter().copied()), fill, rim);
    }
}
