//! A puzzle's positions in a picture, in rows like a comic strip.

use super::canvas::Canvas;
use super::fence_lines::fence_lines;
use super::layout::{PictureLayout, room_within};
use super::marks::chessman;
use super::palette::{self, BLUE, Colour, FAINT, GRID, INK, VERMILION, WALL};
use super::plane::{Point, barbs, length, towards};
use super::shapes::Anchor;
use crate::geometry::{Node, Offset};
use crate::render::figure::Figure;
use crate::render::film::{Film, Still};
use crate::render::summary::piece_name;
use crate::render::words::markup;
use crate::space::positions::{PlayedMove, ShownPiece};

/// The most positions that are drawn.
pub(super) const DRAWN_STILLS: usize = 64;
/// The most pixels across the strip, along a side of one position, and along one of a cell.
const WIDTH: f64 = 1200.0;
const SIDE: usize = 480;
const CELL: usize = 32;
const CAPTION: f64 = 24.0;
const GAP: f64 = 16.0;
/// An outline would hide much of a spot of fewer pixels, and a shape for each would fill the file.
const OUTLINED_SPOT: f64 = 7.0;

pub(in crate::render) struct Strip<'a> {
    film: &'a Film<'a>,
    figure: Figure<'a>,
    layout: PictureLayout,
    across: usize,
    /// Whether its text can have any letter, and any size.
    has_fonts: bool,
}

impl<'a> Strip<'a> {
    pub(in crate::render) fn new(film: &'a Film<'a>, has_fonts: bool) -> Self {
        let view = film.view(room_within(&film.ground.scene.board.shape, SIDE));
        let [layers, rows, cols] = view.size();
        let cell = if film.stills.len() == 1 { 3 * CELL / 2 } else { CELL };
        let layout = PictureLayout::within(
            view,
            if layers > 1 { SIDE } else { SIDE.min(cell * rows.max(cols)) },
        );
        Self::with_layout(film, layout, has_fonts)
    }

    pub(in crate::render) fn with_layout(
        film: &'a Film<'a>,
        layout: PictureLayout,
        has_fonts: bool,
    ) -> Self {
        let across = ((WIDTH / (layout.width() + GAP)) as usize).clamp(1, film.stills.len());
        Self {
            film,
            figure: Figure::of_question(film.ground, layout.view),
            layout,
            across,
            has_fonts,
        }
    }

    /// The width and the height of one position.
    pub(in crate::render) fn board_size(&self) -> Point {
        (self.layout.width(), self.layout.height())
    }

    fn pitch(&self) -> Point {
        (
            (self.layout.width().max(2.0 * CAPTION) + GAP).ceil(),
            (self.layout.height() + CAPTION + GAP).ceil(),
        )
    }

    pub(in crate::render) fn size(&self) -> Point {
        let (rows, (x, y)) = (self.film.stills.len().div_ceil(self.across), self.pitch());
        (self.across as f64 * x, rows as f64 * y)
    }

    pub(in crate::render) fn draw(&self, canvas: &mut dyn Canvas, (left, top): Point) {
        let (x, y) = self.pitch();
        for (place, still) in self.film.stills.iter().enumerate() {
            let (left, top) =
                (left + (place % self.across) as f64 * x, top + (place / self.across) as f64 * y);
            canvas.text((left, top + CAPTION / 2.0), &still.caption, 13.0, INK, Anchor::Start);
            self.draw_ground(canvas, (left, top + CAPTION));
            self.draw_pieces(canvas, still, (left, top + CAPTION));
        }
    }

    /// The positions as SVG, one over another on one board, of which only the first shows.
    pub(in crate::render) fn layered(&self) -> String {
        let mut svg = String::new();
        self.draw_ground(&mut svg, (0.0, 0.0));
        for (place, still) in self.film.stills.iter().enumerate() {
            let hidden = if place == 0 { "" } else { " display=\"none\"" };
            svg += &format!("<g data-caption=\"{}\"{hidden}>\n", markup(&still.caption));
            self.draw_pieces(&mut svg, still, (0.0, 0.0));
            svg += "</g>\n";
        }
        svg
    }

    fn centre(&self, cell: Node, (left, top): Point) -> Option<Point> {
        self.layout.centre_of(cell).map(|(x, y)| (left + x, top + y))
    }

    fn draw_outlined_spots(&self, canvas: &mut dyn Canvas, (left, top): Point) {
        let Self { figure, layout, .. } = self;
        for (index, spot) in figure.spots.iter().enumerate() {
            let (x, y) = layout.centre(layout.view.place(index));
            let (centre, tile) = ((left + x, top + y), figure.tile(spot.tile));
            canvas.polygon(
                &layout.corners(centre, layout.spot),
                palette::chequered_fill(figure, index),
                GRID,
            );
            if figure.is_special(spot.tile) || tile.jump.is_some() && tile.piece.is_none() {
                self.write(canvas, centre, &figure.symbol(spot.tile), FAINT);
            }
        }
    }

    fn draw_ground(&self, canvas: &mut dyn Canvas, corner @ (left, top): Point) {
        let Self { figure, layout, .. } = self;
        if layout.spot < OUTLINED_SPOT {
            canvas.small_spots(corner, figure, layout);
        } else {
            self.draw_outlined_spots(canvas, corner);
        }
        for centre in self.film.play.marked.iter().filter_map(|&cell| self.centre(cell, corner)) {
            let fill = palette::TARGET;
            canvas.polygon(&layout.corners(centre, layout.spot), fill, GRID);
            canvas.disc(centre, layout.spot * 0.12, VERMILION);
        }
        let (fences, width) = fence_lines(figure.board, layout);
        fences
            .into_iter()
            .for_each(|line| canvas.line(line.map(|(x, y)| (left + x, top + y)), width, WALL));
    }

    fn write(&self, canvas: &mut dyn Canvas, centre: Point, text: &str, colour: Colour) {
        let (spot, letters) = (self.layout.spot, text.chars().count() as f64);
        if spot >= if self.has_fonts { 9.0 } else { 11.0 * letters + 6.0 } {
            canvas.text(centre, text, spot * (1.1 / letters).min(0.52), colour, Anchor::Middle);
        }
    }

    fn draw_pieces(&self, canvas: &mut dyn Canvas, still: &Still, corner: Point) {
        let mut symbols = Vec::from_iter(still.pieces.iter().map(|piece| &*piece.symbol));
        symbols.sort_unstable();
        symbols.dedup();
        for (place, piece) in still.pieces.iter().enumerate() {
            let kind = symbols.partition_point(|&other| other < &*piece.symbol);
            let fill = if self.film.is_black(piece) { WALL } else { palette::of_piece(kind) };
            let (rim, width) = if still.has_moved(place) { (BLUE, 0.08) } else { (INK, 0.03) };
            self.draw_body(canvas, piece, corner, 0.8 + 2.0 * width, rim);
            self.draw_body(canvas, piece, corner, 0.8, fill);
        }
        // A piece hides the dot of a target that it is on, so it gets one in its corner.
        let covered = still.pieces.iter().flat_map(|piece| &piece.cells);
        for &cell in covered.filter(|&&cell| self.film.is_marked(cell)) {
            let Some((x, y)) = self.centre(cell, corner) else { continue };
            let spot = self.layout.spot;
            canvas.disc((x + 0.26 * spot, y - 0.26 * spot), 0.1 * spot, VERMILION);
        }
        still
            .last
            .into_iter()
            .chain(still.choices)
            .for_each(|made| self.draw_arrow(canvas, made, corner));
        for piece in &still.pieces {
            let name = self.film.standing(piece).map(|it| piece_name(self.film.ground, it));
            let figurine = name.and_then(chessman).filter(|_| self.has_fonts);
            let sign = figurine.map_or_else(|| self.film.sign(piece), String::from);
            let ink = if self.film.is_black(piece) { WALL.ink() } else { INK };
            let first = piece.cells.first().and_then(|&cell| self.centre(cell, corner));
            first.into_iter().for_each(|centre| self.write(canvas, centre, &sign, ink));
        }
    }

    /// Fills a piece's cells, each to this `share` of its width, and the gaps between them.
    fn draw_body(
        &self,
        canvas: &mut dyn Canvas,
        piece: &ShownPiece,
        corner: Point,
        share: f64,
        colour: Colour,
    ) {
        let (shape, spot) = (&self.figure.board.shape, self.layout.spot);
        for &cell in &piece.cells {
            let Some((x, y)) = self.centre(cell, corner) else { continue };
            canvas.polygon(&self.layout.corners((x, y), spot * share), colour, colour);
            let has = |by| {
                let other = shape.node_on_board(shape.shifted(shape.cell(cell), by));
                other.is_some_and(|other| piece.cells.binary_search(&other).is_ok())
            };
            for (row, col) in [(0, 1), (1, 0), (1, 1)] {
                if [(row, 0), (0, col), (row, col)]
                    .iter()
                    .all(|&(row, col)| has(Offset::new(row, col)))
                {
                    let between = (x + col as f64 * spot / 2.0, y + row as f64 * spot / 2.0);
                    canvas.polygon(&self.layout.corners(between, spot * share), colour, colour);
                }
            }
        }
    }

    /// An arrow that stops short of the symbol at its end.
    fn draw_arrow(&self, canvas: &mut dyn Canvas, made: &PlayedMove, corner: Point) {
        let Some((from, to)) = self.centre(made.from, corner).zip(self.centre(made.to, corner))
        else {
            return;
        };
        let spot = self.layout.spot;
        if length(from, to) > spot / 2.0 {
            let shaft = [towards(from, to, 0.1 * spot), towards(to, from, 0.36 * spot)];
            for line in barbs(shaft, 0.0, 0.2 * spot).into_iter().chain([shaft]) {
                canvas.line(line, (0.07 * spot).max(1.4), BLUE);
            }
        }
    }
}
