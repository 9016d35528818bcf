//! Sets glyphs in rows and columns for a terminal. Colour is plain ANSI, which the command strips
//! where it is not wanted.

use std::fmt;

use super::view::View;
use super::words::{padding, width};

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

/// One glyph for each spot of `view`, with numbered axes. Layers stand side by side while they fit.
pub(super) fn board(view: &View, glyphs: &[Glyph]) -> String {
    let [layers, rows, cols] = view.size();
    let widest = glyphs.iter().map(|glyph| width(&glyph.text)).max().unwrap_or(1);
    let pitch = pitch(widest.max(if cols <= 24 { 2 } else { 1 }), view.is_hex());
    let numbers = view.labels(1, |_| 1.0);
    let margin = numbers.iter().map(|(_, number)| number.len()).max().unwrap_or(0) + 1;
    let mut header = String::new();
    for (col, number) in view.labels(2, |digits| (digits + 1) as f64 / pitch as f64) {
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
            let indent = view.shift(*row, 0)[1] * pitch / 2;
            let number = if half == 0 { number } else { "" };
            let mut line = glyph(format!("{number:>0$} ", margin - 1), DIM).to_string();
            line += &" ".repeat(indent);
            for (col, spot) in glyphs[(layer * rows + row) * cols..][..cols].iter().enumerate() {
                let spot = if view.shift(*row, col)[0] == half { spot } else { &glyph("", PLAIN) };
                line += &glyph(padding(&spot.text, pitch) + &spot.text, spot.style).to_string();
            }
            lines.push((line, margin + indent + cols * pitch));
        }
        lines
    };
    let all: Vec<_> = (0..layers).map(layer).collect();
    let shelves = all.chunks((COLUMNS / (across + GAP)).max(1));
    shelves.map(|shelf| side_by_side(shelf, across + GAP)).collect::<Vec<_>>().join("\n")
}

/// Each block is lines with their widths, which escapes make hard to measure afterwards.
fn side_by_side(blocks: &[Vec<(String, usize)>], across: usize) -> String {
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
