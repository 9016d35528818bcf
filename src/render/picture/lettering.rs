//! Text in pixels.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};

use super::palette::{Colour, WHITE};
use super::plane::Point;
use super::raster::Raster;

/// The edges of letters have so many tints, since a picture has few colours.
const TINTS: f64 = 4.0;

/// Writes on white, rightwards from a point at half the text's height. A letter that the font lacks is `?`.
pub(super) fn write(raster: &mut Raster, (left, middle): Point, text: &str, colour: Colour) {
    let glyph = |letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size20);
    let mut left = left.max(0.0) as usize;
    for glyph in text.chars().filter_map(|letter| glyph(letter).or_else(|| glyph('?'))) {
        let top = (middle as usize).saturating_sub(glyph.height() / 2);
        for (row, line) in glyph.rows().enumerate() {
            for (col, &ink) in line.iter().enumerate() {
                let share = (f64::from(ink) / 255.0 * TINTS).round() / TINTS;
                if share > 0.0 {
                    raster.set([top + row, left + col], WHITE.towards(colour, share));
                }
            }
        }
        left += glyph.width();
    }
}
