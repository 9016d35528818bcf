//! The few shapes that are drawn alike as SVG and in pixels.

use super::ground::image;
use super::layout::PictureLayout;
use super::palette::{self, Colour};
use super::plane::{Point, Segment};
use super::shapes::{self, Anchor};
use crate::render::figure::Figure;

pub(in crate::render) trait Canvas {
    /// The text is centred vertically on the point.
    fn text(&mut self, at: Point, text: &str, size: f64, colour: Colour, anchor: Anchor);

    fn line(&mut self, line: Segment, width: f64, colour: Colour);

    fn disc(&mut self, centre: Point, radius: f64, colour: Colour);

    /// The `corners` go round a convex shape.
    fn polygon(&mut self, corners: &[Point], fill: Colour, rim: Colour);

    /// The ground of a board whose spots are too small for outlines.
    fn small_spots(&mut self, corner: Point, figure: &Figure, layout: &PictureLayout);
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

    fn small_spots(&mut self, corner: Point, figure: &Figure, layout: &PictureLayout) {
        let image = image(figure, layout, &|index| palette::chequered_fill(figure, index));
        *self += &shapes::translated(corner, &image);
    }
}
