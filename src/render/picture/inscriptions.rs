//! The values, costs and symbols that the mover's formulas read, each at the foot of its cell, where no step or
//! arrow covers it.

use super::layout::PictureLayout;
use super::palette::{self, Colour};
use super::plane::Point;
use super::shapes::{Anchor, label, text_width};
use crate::render::figure::Figure;

/// The text of the spot at `index`. A portal and a special tile show their symbols already.
fn inscription(figure: &Figure, index: usize) -> Option<String> {
    let (board, cell) = (figure.board, figure.view.sample(index));
    let all = &figure.answer.drawing.inscriptions;
    let is_plain = !figure.kinds.contains_key(&board.id(cell));
    let symbol = if is_plain { all.symbol(board, cell) } else { None };
    let numbers = all.numbers(board, cell).map(|number| number.to_string());
    let mut parts: Vec<String> = symbol.map(Into::into).into_iter().chain(numbers).collect();
    // A digit is its own value.
    parts.dedup();
    (!parts.is_empty()).then(|| parts.join(" "))
}

/// `text` in a spot of width `size`.
fn inscribed(text: &str, (x, y): Point, size: f64, colour: Colour) -> String {
    let height = (size * 0.32).max(9.0).min(size * 0.72 / text_width(text, 1.0));
    label((x - size * 0.43, y + size * 0.46 - height / 2.0), text, height, colour, Anchor::Start)
}

/// The spots that have an inscription, each with its text. A large board has no room for any.
pub(super) fn each_inscription(
    figure: &Figure,
    layout: &PictureLayout,
) -> impl Iterator<Item = (usize, String)> {
    let spots = if layout.is_legible() && figure.view.block == 1 { figure.spots.len() } else { 0 };
    (0..spots).filter_map(|index| Some((index, inscription(figure, index)?)))
}

pub(in crate::render) fn inscriptions(figure: &Figure, layout: &PictureLayout) -> String {
    let draw = |(index, text): (usize, String)| {
        let colour = palette::fill(figure, &figure.spots[index]).ink();
        inscribed(&text, layout.centre(figure.view.place(index)), layout.spot, colour)
    };
    each_inscription(figure, layout).map(draw).collect()
}
