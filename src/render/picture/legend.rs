//! The key below a board, and the scale of a heat map.

use super::layout::Layout;
use super::marks::mark;
use super::palette::{self, GRID, HEAT_LEVELS, INK};
use super::shapes::{Anchor, Point, filled, label, polygon, text_width};
use crate::query::Ask;
use crate::render::figure::{Figure, Spot};
use crate::render::words::amount;

const SWATCH: f64 = 24.0;
const LINE: f64 = 32.0;
const TEXT: f64 = 13.0;
const SCALE_WIDTH: f64 = 240.0;

/// The key, wrapped to `width`, and its height.
pub(super) fn legend(figure: &Figure, layout: &Layout, width: f64) -> (String, f64) {
    let (mut svg, mut x, mut top) = (String::new(), 0.0, 0.0);
    let answer = figure.answer_view.answer;
    if let Some(max) = answer.number().filter(|_| answer.ask == Ask::Distances) {
        svg += &scale(&amount(max));
        top += LINE;
    }
    for (spot, meaning) in figure.key() {
        let needed = SWATCH + 6.0 + text_width(&meaning, TEXT);
        if x > 0.0 && x + needed > width {
            (x, top) = (0.0, top + LINE);
        }
        let centre = (x + SWATCH / 2.0, top + SWATCH / 2.0);
        svg += &swatch(figure, layout, &spot, centre);
        svg += &label((x + SWATCH + 6.0, centre.1), &meaning, TEXT, INK, Anchor::Start);
        x += needed + 14.0;
    }
    (svg, if x > 0.0 { top + SWATCH } else { top })
}

/// A sample spot, drawn as the board has it.
pub(in crate::render) fn swatch(
    figure: &Figure,
    layout: &Layout,
    spot: &Spot,
    centre: Point,
) -> String {
    let is_marked = layout.is_legible()
        || spot.is_noted
        || spot.start
        || spot.goal
        || figure.tile(spot.tile).piece.is_some();
    let colour = if is_marked { palette::fill } else { palette::speck };
    let ground = filled(&layout.outline(centre, SWATCH), colour(figure, spot), GRID);
    if is_marked { ground + &mark(figure, spot, centre, SWATCH) } else { ground }
}

fn scale(max: &str) -> String {
    let (left, band) = (text_width("cost 0", TEXT), SCALE_WIDTH / f64::from(HEAT_LEVELS));
    let mut svg = label((0.0, SWATCH / 2.0), "cost 0", TEXT, INK, Anchor::Start);
    for level in (0..HEAT_LEVELS).map(f64::from) {
        let (colour, x) = (palette::heat(level / f64::from(HEAT_LEVELS - 1)), left + level * band);
        let corners = [(x, 5.0), (x + band, 5.0), (x + band, SWATCH - 5.0), (x, SWATCH - 5.0)];
        svg += &filled(&polygon(corners), colour, colour);
    }
    svg + &label((left + SCALE_WIDTH + 8.0, SWATCH / 2.0), max, TEXT, INK, Anchor::Start)
}
