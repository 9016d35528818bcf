//! The colour of every spot: as shapes on a small board, and as an embedded image on a large one.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::arrows::DRAWN_STEPS;
use super::layout::Layout;
use super::palette::{self, Colour, GRID, WHITE};
use super::shapes::{filled, px};
use crate::render::figure::{Figure, Spot, path};

pub(in crate::render) fn ground(figure: &Figure, layout: &Layout) -> String {
    if !layout.is_legible() {
        // Encoding into memory fails only for a size of zero, which no view has.
        return image(figure, layout).unwrap_or_default();
    }
    let mut outlines = BTreeMap::<Colour, String>::new();
    for (index, spot) in figure.spots.iter().enumerate() {
        let outline = layout.outline(layout.centre(figure.view.place(index)), layout.spot);
        outlines.entry(palette::fill(figure, spot)).or_default().push_str(&outline);
    }
    outlines.iter().map(|(&colour, data)| filled(data, colour, GRID)).collect()
}

fn image(figure: &Figure, layout: &Layout) -> Result<String, png::EncodingError> {
    let (view, (cols, rows)) = (&figure.view, layout.extent());
    // A hexagon is two pixels long, so that a line can shift by half of one.
    let [tall, wide] = view.staggering().map(|half| 1 + half);
    let (cols, rows) = (wide * cols + wide - 1, tall * rows + tall - 1);
    let (mut colours, mut pixels) = (vec![WHITE], vec![0; cols * rows]);
    let mut indices = BTreeMap::new();
    let has_no_line = path(figure.answer_view.answer).len() > DRAWN_STEPS;
    for (index, spot) in figure.spots.iter().enumerate() {
        let colour =
            palette::speck(figure, &Spot { step: spot.step.filter(|_| has_no_line), ..*spot });
        let pixel = *indices.entry(colour).or_insert_with(|| {
            colours.push(colour);
            (colours.len() - 1) as u8
        });
        let place = view.place(index);
        let (col, row) = layout.position(place);
        let [down, right] = view.shift(place[1], place[2]);
        let first = (row * tall + down) * cols + col * wide + right;
        (0..tall).for_each(|line| pixels[first + line * cols..][..wide].fill(pixel));
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, cols as u32, rows as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_palette(colours.iter().flat_map(|colour| colour.parts()).collect::<Vec<_>>());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    let (x, y) = layout.overhang();
    let [x, y, width, height] = [x, y, layout.width() - 2.0 * x, layout.height() - 2.0 * y].map(px);
    let place = format!("x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"");
    Ok(format!(
        "<image {place} preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\" \
         style=\"image-rendering:pixelated\" href=\"data:image/png;base64,{}\"/>\n\
         <rect {place} fill=\"none\" stroke=\"{GRID}\"/>\n",
        BASE64_STANDARD.encode(bytes),
    ))
}
