//! One answer in pixels: the ground, then the lines, then the marks on the spots.

use super::arrows::pointers;
use super::drawn_move::{DrawnMove, drawn_moves};
use super::fence_lines::fence_lines;
use super::layout::PictureLayout;
use super::palette::{self, AMBER, BLUE, Colour, GREEN, INK, PALE_AMBER, PURPLE, VERMILION, WHITE};
use super::plane::{Point, Segment, barbs};
use super::raster::Raster;
use super::route::arrowheads;
use super::tracks::{BAND, band, square};
use crate::ask::Shade;
use crate::board::Side;
use crate::geometry::Node;
use crate::render::figure::{Figure, Spot};
use crate::space::Track;

/// A spot of fewer pixels than this is all one colour.
const MARKED_SPOT: f64 = 6.0;
/// A line of this radius has no gaps, whichever way it runs.
const THINNEST: f64 = 0.71;

struct Painting<'a> {
    figure: &'a Figure<'a>,
    layout: &'a PictureLayout,
    raster: Raster,
    has_marks: bool,
}

pub(super) fn paint(figure: &Figure, layout: &PictureLayout, tracks: &[Track]) -> Raster {
    let has_marks = layout.spot >= MARKED_SPOT;
    let colour = |index: usize| {
        if has_marks {
            palette::chequered_fill(figure, index)
        } else {
            palette::speck(figure, &figure.spots[index])
        }
    };
    let raster = Raster::of_spots(figure, layout, [layout.spot as usize; 2], &colour);
    let mut painting = Painting { figure, layout, raster, has_marks };
    let (fences, width) = fence_lines(figure.board, layout);
    fences.into_iter().for_each(|line| painting.line(line, width / layout.spot, palette::WALL));
    tracks.iter().for_each(|track| painting.track(track));
    painting.flow();
    painting.path();
    figure.spots.iter().enumerate().for_each(|(index, spot)| painting.marks(index, spot));
    painting.raster
}

impl Painting<'_> {
    /// A hexagon is a square here, so the room for its point is left out.
    fn on_raster(&self, (x, y): Point) -> Point {
        let (left, top) = self.layout.overhang();
        (x - left, y - top)
    }

    /// The `width` is in spots.
    fn line(&mut self, line: Segment, width: f64, colour: Colour) {
        let radius = (width * self.layout.spot / 2.0).max(THINNEST);
        self.raster.line(line.map(|end| self.on_raster(end)), radius, colour);
    }

    /// The `radius` is in spots.
    fn disc(&mut self, centre: Point, radius: f64, colour: Colour) {
        self.raster.disc(self.on_raster(centre), radius * self.layout.spot, colour);
    }

    fn track(&mut self, track: &Track) {
        if self.has_marks {
            let (lines, _) = band(self.figure, self.layout, track);
            lines.into_iter().for_each(|line| self.line(line, BAND, PALE_AMBER));
        }
        let centre = |cell: Option<&Node>| self.layout.centre_of(*cell?);
        let (start, end) = (centre(track.cells.first()), centre(track.cells[1..].last()));
        end.into_iter().for_each(|end| self.disc(end, 0.43, PALE_AMBER));
        for corners in start.into_iter().chain(end).map(|centre| square(centre, self.layout.spot)) {
            (0..4).for_each(|at| self.line([corners[at], corners[(at + 1) % 4]], 0.06, AMBER));
        }
    }

    fn flow(&mut self) {
        if !self.layout.has_arrows() {
            return;
        }
        for ([tail, tip], colour) in pointers(self.figure, self.layout) {
            // With no number in the cell, the arrow has room to lie across its centre.
            let (dx, dy) = (tip.0 - tail.0, tip.1 - tail.1);
            let shaft = [(tail.0 - 2.0 * dx, tail.1 - 2.0 * dy), tail];
            for line in barbs(shaft, 0.0, 0.25 * self.layout.spot).into_iter().chain([shaft]) {
                self.line(line, 0.06, colour);
            }
        }
    }

    fn path(&mut self) {
        let Self { figure, layout, has_marks, .. } = *self;
        let width = if has_marks { 0.07 } else { 1.0 };
        let nodes = figure.markings.path;
        for drawn in drawn_moves(figure, layout, nodes) {
            // A portal joins cells with nothing between them.
            let DrawnMove::Lines(lines) = drawn else { continue };
            // Where a spot is one colour, a step to a neighbour is drawn already.
            let is_long = |[from, to]: &Segment| {
                (to.0 - from.0).abs().max((to.1 - from.1).abs()) > layout.spot
            };
            for line in lines.into_iter().filter(|line| has_marks || is_long(line)) {
                self.line(line, width, BLUE);
            }
        }
        if layout.has_arrows() {
            for barb in arrowheads(figure, layout, nodes) {
                self.line(barb, width, BLUE);
            }
        }
    }

    /// Marks a trap or an unavoidable cell, whose colour may be that of a key or a door.
    fn sign(&mut self, (x, y): Point, shade: Option<Shade>) {
        let arm = 0.2 * self.layout.spot;
        let slash = |rise: f64| [(x - arm, y - rise), (x + arm, y + rise)];
        if let Some(Shade::Trap { is_certain }) = shade {
            self.line(slash(-arm), 0.06, VERMILION);
            if is_certain {
                self.line(slash(arm), 0.06, VERMILION);
            }
        } else if let Some(Shade::Unavoidable { .. }) = shade {
            let reach = 2.0 * arm;
            let tips = [(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)];
            (0..4).for_each(|at| self.line([tips[at], tips[(at + 1) % 4]], 0.06, PURPLE));
        }
    }

    fn marks(&mut self, index: usize, spot: &Spot) {
        let centre = || self.layout.centre(self.figure.view.place(index));
        if !self.has_marks {
            // The line of a long move has run over it.
            if spot.start || spot.goal {
                self.disc(centre(), 0.5, palette::speck(self.figure, spot));
            }
            return;
        }
        let (centre, tile) = (centre(), self.figure.tile(spot.tile));
        self.sign(centre, spot.shade);
        let mut disc_if = |is_shown, radius, colour| {
            if is_shown {
                self.disc(centre, radius, colour)
            }
        };
        disc_if(tile.jump.is_some(), 0.4, PURPLE);
        disc_if(tile.piece.is_some(), 0.42, INK);
        disc_if(tile.piece.is_some_and(|piece| piece.side == Side::White), 0.34, WHITE);
        disc_if(spot.step.is_some(), 0.19, BLUE);
        disc_if(spot.goal, if spot.start { 0.4 } else { 0.3 }, VERMILION);
        disc_if(spot.start, if spot.goal { 0.24 } else { 0.3 }, GREEN);
    }
}
