//! The few SVG elements that everything is drawn with.

use super::palette::{Colour, WHITE};
use super::plane::{Point, Segment, bend};
use crate::render::words::{markup, rounded, width};

#[derive(Clone, Copy)]
pub(in crate::render) enum Anchor {
    Start,
    Middle,
    End,
}

/// A length, to a tenth of a pixel.
pub(super) fn px(length: f64) -> String {
    rounded(length, 1)
}

pub(super) fn at((x, y): Point) -> String {
    format!("{} {}", px(x), px(y))
}

/// The `elements`, with their origin moved to `corner`.
pub(super) fn translated(corner: Point, elements: &str) -> String {
    format!("<g transform=\"translate({})\">\n{elements}</g>\n", at(corner))
}

/// A generous guess, since the font is the viewer's.
pub(super) fn text_width(text: &str, size: f64) -> f64 {
    width(text) as f64 * size * 0.56
}

/// Text that is centred vertically on `y`. Not every viewer knows `dominant-baseline`.
pub(super) fn label((x, y): Point, text: &str, size: f64, fill: Colour, anchor: Anchor) -> String {
    format!(
        "<text x=\"{}\" y=\"{}\" font-size=\"{}\" fill=\"{fill}\" text-anchor=\"{}\">{}</text>\n",
        px(x),
        px(y + size * 0.35),
        px(size),
        ["start", "middle", "end"][anchor as usize],
        markup(text),
    )
}

/// Centred text, made smaller than `size` if it would be wider than `room`.
pub(super) fn fitted(centre: Point, text: &str, size: f64, room: f64, fill: Colour) -> String {
    label(centre, text, size.min(room / text_width(text, 1.0)), fill, Anchor::Middle)
}

pub(super) fn disc((x, y): Point, radius: f64, fill: Colour, rim: Colour) -> String {
    let [x, y, radius, line] = [x, y, radius, (radius / 8.0).min(2.0)].map(px);
    format!(
        "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{fill}\" stroke=\"{rim}\" \
         stroke-width=\"{line}\"/>\n"
    )
}

pub(super) fn diamond((x, y): Point, arm: f64, fill: Colour) -> String {
    filled(&polygon([(x, y - arm), (x + arm, y), (x, y + arm), (x - arm, y)]), fill, WHITE)
}

/// The path data of some lines, each drawn on from the last if they meet.
pub(super) fn polyline(lines: impl IntoIterator<Item = Segment>) -> String {
    let (mut data, mut pen) = (String::new(), None);
    for [from, to] in lines {
        if pen.replace(to) != Some(from) {
            data += &format!("M{}", at(from));
        }
        data += &format!("L{}", at(to));
    }
    data
}

/// The path data of an arc.
pub(super) fn arc([from, to]: Segment) -> String {
    format!("M{}Q{} {}", at(from), at(bend(from, to)), at(to))
}

/// The path data of a closed outline.
pub(super) fn polygon(corners: impl IntoIterator<Item = Point>) -> String {
    format!("M{}z", corners.into_iter().map(at).collect::<Vec<_>>().join(" "))
}

pub(super) fn filled(data: &str, fill: Colour, rim: Colour) -> String {
    format!("<path d=\"{data}\" fill=\"{fill}\" stroke=\"{rim}\" stroke-width=\"0.7\"/>\n")
}

pub(super) fn stroked(data: &str, colour: Colour, width: f64, dashed: bool) -> String {
    let dashes = format!(" stroke-dasharray=\"{}\"", at((width * 1.5, width * 2.5)));
    format!(
        "<path d=\"{data}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{}\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\"{}/>\n",
        px(width),
        if dashed { &dashes } else { "" },
    )
}
