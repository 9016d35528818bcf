//! Sets glyphs in rows and columns for a terminal. Colour is plain ANSI, which the command strips
//! where it is not wanted.

use std::fmt;

use super::view::View;
use super::words::{padding, width};
use crate::board::Fences;
use crate::geometry::Offset;

/// The columns of a terminal that output keeps within.
pub(super) const COLUMNS: usize = 100;
const GAP: usize = 3;

/// The parameters of an ANSI escape.
pub(super) type Style = &'static str;
pub(super) const PLAIN: Style = "";
pub(super) const BOLD: Style = "1";
pub(super) const DIM: Style = "2";
pub(super) const RED: Style = "31";
pub(super) const YELLOW: Style = "33";
pub(super) const BLUE: Style = "1;34";
pub(super) const MAGENTA: Style = "1;35";
pub(super) const CYAN: Style = "1;36";
pub(super) const REVERSED: Style = "1;7";

#[derive(Clone, PartialEq)]
pub(super) struct Glyph {
    pub(super) text: String,
    style: Style,
}

pub(super) fn glyph(text: impl Into<String>, style: Style) -> Glyph {
    Glyph { text: text.into(), style }
}

impl fmt::Display for Glyph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.style {
            PLAIN => f.write_str(&self.text),
            style => write!(f, "\x1b[{style}m{}\x1b[0m", self.text),
        }
    }
}

/// The columns that a spot takes, if the widest glyph has `widest`. Hex rows shift by half of it.
pub(super) fn pitch(widest: usize, is_hex: bool) -> usize {
    if is_hex { (widest + 1).next_multiple_of(2).max(4) } else { widest + 1 }
}

/// Lines of text, each with its width, which escapes make hard to measure afterwards.
pub(super) type TextBlock = Vec<(String, usize)>;

/// One glyph for each spot of `view`, with numbered axes. Layers stand side by side while they fit.
pub(super) fn board(view: &View, glyphs: &[Glyph], fences: Option<&Fences>) -> String {
    let widest = glyphs.iter().map(|glyph| width(&glyph.text)).max().unwrap_or(1);
    shelves(&layers(view, glyphs, widest.max(if view.size()[2] <= 24 { 2 } else { 1 }), fences))
}

/// Each layer of such a board, with room for glyphs as wide as `widest`.
pub(super) fn layers(
    view: &View,
    glyphs: &[Glyph],
    widest: usize,
    fences: Option<&Fences>,
) -> Vec<TextBlock> {
    let [layers, rows, cols] = view.size();
    let (pitch, fences) = (pitch(widest, view.is_hex()), fences.filter(|_| view.block == 1));
    let is_fenced = |spot: usize, by| fences.is_some_and(|all| all.bars(view.sample(spot), by));
    let numbers = view.labels(1, &|_| 1.0);
    let margin = numbers.iter().map(|(_, number)| number.len()).max().unwrap_or(0) + 1;
    let mut header = String::new();
    for (col, number) in view.labels(2, &|digits| (digits + 1) as f64 / pitch as f64) {
        let room = (margin + (col + 1) * pitch).saturating_sub(header.len());
        header += &format!("{:>room$}", format!(" {number}"));
    }
    let across = (margin + cols * pitch + pitch / 2).max(header.len()).max("layer -1000".len());
    let layer = |layer: usize| {
        let heads = view.layer_name(layer).map(|name| glyph(name, BOLD));
        let heads = heads.into_iter().chain([glyph(&header, DIM)]);
        let mut lines: Vec<_> = heads.map(|head| (head.to_string(), head.text.len())).collect();
        // Where columns are shifted down, a row takes two lines.
        let halves = 0..=view.staggering()[0];
        for ((row, number), half) in
            numbers.iter().flat_map(|row| halves.clone().map(move |half| (row, half)))
        {
            let (first, indent) = ((layer * rows + row) * cols, view.shift(*row, 0)[1] * pitch / 2);
            let rail = |col| {
                if is_fenced(first + col, Offset::new(-1, 0)) { "-" } else { " " }.repeat(pitch)
            };
            let rails: String = fences.map_or(0..0, |_| 0..cols).map(rail).collect();
            if *row > 0 && rails.contains('-') {
                lines.push((format!("{:margin$}{rails}", ""), margin + cols * pitch));
            }
            let number = if half == 0 { number } else { "" };
            let mut line = glyph(format!("{number:>0$} ", margin - 1), DIM).to_string();
            line += &" ".repeat(indent);
            for (col, spot) in glyphs[first..][..cols].iter().enumerate() {
                let spot = if view.shift(*row, col)[0] == half { spot } else { &glyph("", PLAIN) };
                let upright =
                    if col > 0 && is_fenced(first + col, Offset::new(0, -1)) { "|" } else { "" };
                let text = padding(&spot.text, pitch - upright.len()) + &spot.text;
                line += &format!("{upright}{}", glyph(text, spot.style));
            }
            lines.push((line, margin + indent + cols * pitch));
        }
        let (line, used) = &mut lines[0];
        *line += &" ".repeat(across.saturating_sub(std::mem::replace(used, across.max(*used))));
        lines
    };
    (0..layers).map(layer).collect()
}

/// Blocks of one height, as many side by side as fit.
pub(super) fn shelves(blocks: &[TextBlock]) -> String {
    let across = blocks.iter().flatten().map(|&(_, used)| used).max().unwrap_or(0) + GAP;
    let shelves = blocks.chunks((COLUMNS / across).max(1));
    shelves.map(|shelf| side_by_side(shelf, across)).collect::<Vec<_>>().join("\n")
}

fn side_by_side(blocks: &[TextBlock], across: usize) -> String {
    let mut text = String::new();
    for index in 0..blocks.first().map_or(0, Vec::len) {
        let padded = |(line, used): &(String, usize)| {
            format!("{line}{:1$}", "", across.saturating_sub(*used))
        };
        let line: String = blocks.iter().map(|block| padded(&block[index])).collect();
        text.extend([line.trim_end(), "\n"]);
    }
    text
}

/// Glyphs with their meanings, on as few lines as they need.
pub(super) fn key(entries: impl IntoIterator<Item = (Glyph, String)>) -> String {
    let (mut text, mut used) = (String::new(), 0);
    for (glyph, meaning) in entries {
        let needed = width(&glyph.text) + 1 + width(&meaning) + GAP;
        if used + needed > COLUMNS && used > 0 {
            text.push('\n');
            used = 0;
        }
        text += &format!("{:1$}{glyph} {meaning}", "", if used > 0 { GAP } else { 0 });
        used += needed;
    }
    text.extend((used > 0).then_some('\n'));
    text
}
