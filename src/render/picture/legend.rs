//! The key below a board, and the scale of a heat map.

use super::inscriptions::each_inscription;
use super::layout::PictureLayout;
use super::marks::mark;
use super::palette::{self, GRID, HEAT_LEVELS, INK};
use super::plane::Point;
use super::shapes::{Anchor, filled, fitted, label, polygon, text_width, translated};
use super::tracks::{end_square, start_square};
use crate::render::figure::{Figure, Spot};
use crate::render::key::KeyEntry;
use crate::render::words::amount;

const SWATCH: f64 = 24.0;
const CENTRE: Point = (SWATCH / 2.0, SWATCH / 2.0);
const LINE: f64 = 32.0;
const TEXT: f64 = 13.0;
const SCALE_WIDTH: f64 = 240.0;

/// An entry of a key. Each swatch is SVG, in a square of 24 pixels.
pub(in crate::render) struct Swatches {
    pub(in crate::render) swatches: Vec<String>,
    pub(in crate::render) meaning: String,
}

/// The swatches of the `entries`, of what is written in the cells, and of the tracks.
pub(in crate::render) fn items(
    figure: &Figure,
    layout: &PictureLayout,
    entries: Vec<KeyEntry>,
) -> Vec<Swatches> {
    let drawn = |KeyEntry { samples, meaning }| {
        let mut swatches: Vec<_> =
            samples.iter().map(|spot| swatch(figure, layout, spot)).collect();
        swatches.dedup();
        Swatches { swatches, meaning }
    };
    let mut items: Vec<_> = entries.into_iter().map(drawn).collect();
    let mut add = |swatch, meaning| items.push(Swatches { swatches: vec![swatch], meaning });
    let floor = || swatch(figure, layout, &Spot::default());
    if let Some((_, text)) = each_inscription(figure, layout).min_by_key(|(_, text)| text.len()) {
        let sample = floor() + &fitted(CENTRE, &text, TEXT, SWATCH, INK);
        let read = &figure.answer.drawing.inscriptions.read;
        add(sample, format!("what the rules read of a cell: {}", read.join(", ")));
    }
    for track in &figure.answer.drawing.journey.tracks {
        add(floor() + &start_square(track, CENTRE, SWATCH), format!("{} at the start", track.name));
        if track.cells.len() > 1 {
            add(end_square(track, CENTRE, SWATCH), format!("{} at the end", track.name));
        }
    }
    items
}

/// The key, wrapped to `width`, and its own width and height.
pub(super) fn legend(figure: &Figure, layout: &PictureLayout, width: f64) -> (String, [f64; 2]) {
    let (mut svg, mut x, mut top, mut widest) = (String::new(), 0.0, 0.0, 0.0);
    if let Some(max) = figure.answer.number(figure.markings.farthest) {
        svg += &scale(&amount(max));
        top += LINE;
    }
    for Swatches { swatches, meaning } in items(figure, layout, figure.key()) {
        let indent = swatches.len() as f64 * SWATCH + 6.0;
        let needed = indent + text_width(&meaning, TEXT);
        if x > 0.0 && x + needed > width {
            (x, top) = (0.0, top + LINE);
        }
        for (index, swatch) in swatches.iter().enumerate() {
            svg += &translated((x + index as f64 * SWATCH, top), swatch);
        }
        svg += &label((x + indent, top + SWATCH / 2.0), &meaning, TEXT, INK, Anchor::Start);
        widest = f64::max(widest, x + needed);
        x += needed + 14.0;
    }
    (svg, [widest, if x > 0.0 { top + SWATCH } else { top }])
}

/// A sample spot, drawn as the board has it.
pub(in crate::render) fn swatch(figure: &Figure, layout: &PictureLayout, spot: &Spot) -> String {
    let is_marked = layout.is_legible()
        || spot.is_noted
        || spot.start
        || spot.goal
        || figure.tile(spot.tile).piece.is_some();
    let colour = if is_marked { palette::fill } else { palette::speck };
    let ground = filled(&layout.outline(CENTRE, SWATCH), colour(figure, spot), GRID);
    if is_marked { ground + &mark(figure, spot, CENTRE, SWATCH) } else { ground }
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
