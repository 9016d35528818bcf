//! The colour of every spot: as shapes on a small board, and as an embedded image on a large one.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::arrows::DRAWN_STEPS;
use super::fence_lines::fence_lines;
use super::layout::PictureLayout;
use super::palette::{self, Colour, GRID, WALL};
use super::raster::Raster;
use super::shapes::{filled, polyline, px, stroked};
use crate::render::figure::{Figure, Spot};

pub(in crate::render) fn ground(figure: &Figure, layout: &PictureLayout) -> String {
    let (fences, width) = fence_lines(figure.board, layout);
    let fences = (!fences.is_empty()).then(|| stroked(&polyline(fences), WALL, width, false));
    spots(figure, layout) + &fences.unwrap_or_default()
}

fn spots(figure: &Figure, layout: &PictureLayout) -> String {
    if !layout.is_legible() {
        let has_no_line = figure.markings.path.len() > DRAWN_STEPS;
        return image(figure, layout, &|index| {
            let spot = figure.spots[index];
            palette::speck(figure, &Spot { step: spot.step.filter(|_| has_no_line), ..spot })
        });
    }
    let mut outlines = BTreeMap::<Colour, String>::new();
    for index in 0..figure.spots.len() {
        let outline = layout.outline(layout.centre(figure.view.place(index)), layout.spot);
        outlines.entry(palette::chequered_fill(figure, index)).or_default().push_str(&outline);
    }
    outlines.iter().map(|(&colour, data)| filled(data, colour, GRID)).collect()
}

/// The spots as one embedded image, each in the `colour` of its index.
pub(super) fn image(
    figure: &Figure,
    layout: &PictureLayout,
    colour: &dyn Fn(usize) -> Colour,
) -> String {
    // A hexagon is two pixels long, so that a line can shift by half of one.
    let pixels = figure.view.staggering().map(|half| 1 + half);
    // Encoding into memory fails only for a size of zero, which no view has.
    let bytes = Raster::of_spots(figure, layout, pixels, colour).png().unwrap_or_default();
    let (x, y) = layout.overhang();
    let [x, y, width, height] = [x, y, layout.width() - 2.0 * x, layout.height() - 2.0 * y].map(px);
    let place = format!("x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"");
    format!(
        "<image {place} preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\" \
         style=\"image-rendering:pixelated\" href=\"data:image/png;base64,{}\"/>\n\
         <rect {place} fill=\"none\" stroke=\"{GRID}\"/>\n",
        BASE64_STANDARD.encode(bytes),
    )
}
