//! A page of boards, lines and text, which is drawn alike as SVG and as PNG.

use super::canvas::Canvas;
use super::file::PictureFormat;
use super::ground::ground;
use super::layout::PictureLayout;
use super::marks::marks;
use super::painting::paint;
use super::palette::{Colour, GRID, chequered_fill};
use super::plane::{Point, Segment};
use super::raster::Raster;
use super::shapes::{Anchor, translated};
use super::tracks::{track_moves, track_starts};
use super::{arrows, lettering, svg};
use crate::base::{Result, limits, printable};
use crate::render::figure::Figure;
use crate::render::words::width;
use crate::space::Track;

/// All text has one size, at which a letter is at most this wide, and lines are this far apart.
pub(in crate::render) const LETTER: f64 = 9.0;
pub(in crate::render) const LINE: f64 = 22.0;
pub(in crate::render) const MARGIN: f64 = 24.0;
const FONT_SIZE: f64 = 16.0;

pub(in crate::render) struct Sheet {
    medium: Medium,
    size: Point,
}

enum Medium {
    Svg(String),
    Png(Raster),
}

pub(in crate::render) fn label_width(text: &str) -> f64 {
    width(&printable(text)) as f64 * LETTER
}

/// All its text has one size.
impl Canvas for Raster {
    fn text(&mut self, (x, y): Point, text: &str, _: f64, colour: Colour, anchor: Anchor) {
        let left = x - label_width(text) * anchor as usize as f64 / 2.0;
        lettering::write(self, (left, y), &printable(text), colour);
    }

    fn line(&mut self, line: Segment, width: f64, colour: Colour) {
        Self::line(self, line, width / 2.0, colour);
    }

    fn disc(&mut self, centre: Point, radius: f64, colour: Colour) {
        Self::disc(self, centre, radius, colour);
    }

    fn polygon(&mut self, corners: &[Point], fill: Colour, rim: Colour) {
        Self::polygon(self, corners, fill, rim);
    }

    fn small_spots(&mut self, (left, top): Point, figure: &Figure, layout: &PictureLayout) {
        for index in 0..figure.spots.len() {
            let (x, y) = layout.centre(layout.view.place(index));
            let fill = chequered_fill(figure, index);
            Self::polygon(self, &layout.corners((left + x, top + y), layout.spot), fill, fill);
        }
    }
}

impl Sheet {
    pub(in crate::render) fn new(format: PictureFormat, (width, height): Point) -> Result<Self> {
        let size = (width.ceil(), height.ceil());
        let medium = match format {
            PictureFormat::Svg => Medium::Svg(String::new()),
            PictureFormat::Png => {
                limits::PIXELS.check((size.0 * size.1) as u64)?;
                Medium::Png(Raster::blank([size.1 as usize, size.0 as usize]))
            }
        };
        Ok(Self { medium, size })
    }

    pub(in crate::render) fn canvas(&mut self) -> &mut dyn Canvas {
        match &mut self.medium {
            Medium::Svg(svg) => svg,
            Medium::Png(raster) => raster,
        }
    }

    /// The text is centred vertically on the point.
    pub(in crate::render) fn text(
        &mut self,
        at: Point,
        text: &str,
        colour: Colour,
        anchor: Anchor,
    ) {
        self.canvas().text(at, text, FONT_SIZE, colour, anchor);
    }

    pub(in crate::render) fn line(&mut self, line: Segment, width: f64, colour: Colour) {
        self.canvas().line(line, width, colour);
    }

    pub(in crate::render) fn disc(&mut self, centre: Point, radius: f64, colour: Colour) {
        self.canvas().disc(centre, radius, colour);
    }

    /// One cell with its outline. The `corners` go round a convex shape.
    pub(in crate::render) fn cell(&mut self, corners: &[Point], colour: Colour) {
        self.canvas().polygon(corners, colour, GRID);
    }

    /// A board with a path, whose `layout` [suits the format](PictureFormat::layout).
    pub(in crate::render) fn board(
        &mut self,
        corner: Point,
        figure: &Figure,
        layout: &PictureLayout,
        tracks: &[Track],
    ) {
        match &mut self.medium {
            Medium::Svg(svg) => {
                let parts = [
                    ground(figure, layout),
                    track_moves(figure, layout, tracks),
                    track_starts(layout, tracks),
                    arrows::path(figure, layout, figure.markings.path),
                    marks(figure, layout),
                ];
                *svg += &translated(corner, &parts.concat());
            }
            Medium::Png(raster) => {
                raster.paste(&paint(figure, layout, tracks), [corner.1 as usize, corner.0 as usize])
            }
        }
    }

    /// The bytes of its file. A screen reader says its `name`.
    pub(in crate::render) fn finish(self, name: &str) -> Result<Vec<u8>> {
        match self.medium {
            Medium::Svg(body) => Ok(svg::document(self.size, name, &body).into()),
            Medium::Png(raster) => raster.png(),
        }
    }
}
