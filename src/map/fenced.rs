//! Mazes drawn with posts and lines, as one cell for each room.

use super::line::{MapLine, lines};
use super::{Layout, ParsedMap, Reading};
use crate::base::{Error, Result, gcd, quoted};
use crate::geometry::{Cell, Offset};

fn is_rail(c: char) -> bool {
    "-_=─═━".contains(c)
}

fn is_upright(c: char) -> bool {
    "|│║┃".contains(c)
}

/// A line of the drawing, without the margin that all its lines share.
struct DrawnLine<'a> {
    line: MapLine<'a>,
    /// Each character, with its place in the line's text.
    chars: Vec<(usize, char)>,
}

impl DrawnLine<'_> {
    /// Editors drop the spaces at the end of a line.
    fn at(&self, col: usize) -> char {
        self.chars.get(col).map_or(' ', |&(_, c)| c)
    }

    fn error(&self, col: usize, expected: &str) -> Error {
        let (at, c) = self.chars.get(col).copied().unwrap_or((0, ' '));
        let (start, found) = (self.line.at + at, quoted(&c.to_string()));
        Error::new(format!("expected {expected}, found {found}"))
            .help("lines of posts and lines of rooms take turns, and the posts are evenly spaced")
            .at(start..start + c.len_utf8())
    }
}

pub(super) fn read_fenced(text: &str, layout: &Layout) -> Result<Reading> {
    let is_filled = |line: &MapLine| !line.text.trim().is_empty();
    let mut all = Vec::from_iter(lines(text).skip_while(|line| !is_filled(line)));
    all.truncate(all.iter().rposition(is_filled).map_or(0, |last| last + 1));
    let indent = |line: &MapLine| line.text.chars().take_while(|c| c.is_whitespace()).count();
    let margin = all.iter().filter(|line| is_filled(line)).map(indent).min().unwrap_or(0);
    let drawn = Vec::from_iter(all.iter().map(|&line| DrawnLine {
        line,
        chars: line.text.trim_end().char_indices().skip(margin).collect(),
    }));
    let posts = drawn.iter().step_by(2).flat_map(|line| {
        (0..line.chars.len()).filter(|&col| line.at(col) != ' ' && !is_rail(line.at(col)))
    });
    let pitch = posts.fold(0, |pitch, col| gcd(pitch, col as u64)) as usize;
    if pitch < 2 || drawn.len() < 3 || drawn.len() % 2 == 0 || layout.cubic {
        let error = Error::new("this is no flat maze of posts and lines")
            .help("draw a line such as `+--+--+` above and below each row of rooms, with evenly spaced posts");
        return Err(all.first().map_or(error.clone(), |line| error.at(line.span())));
    }
    let cols = (drawn.iter().step_by(2).map(|line| line.chars.len()).max().unwrap_or(1) - 1)
        .div_ceil(pitch);
    let (mut parsed, mut fences) = (ParsedMap::default(), Vec::new());
    for (number, line) in drawn.iter().enumerate() {
        let (row, is_last) = ((number / 2) as i64, number + 1 == drawn.len());
        for col in 0..cols {
            let cell = Cell::new(row, col as i64);
            // A wide room on a short line must not take time for its missing spaces.
            let mut inside = col * pitch + 1..line.chars.len().min((col + 1) * pitch);
            if number % 2 == 1 {
                push_room(line, inside, &mut parsed, layout)?;
            } else if inside.any(|col| is_rail(line.at(col))) {
                fences.push(if is_last {
                    (Cell { row: row - 1, ..cell }, Offset::new(1, 0))
                } else {
                    (cell, Offset::new(-1, 0))
                });
            }
        }
        if number % 2 == 0 {
            continue;
        }
        if line.chars.len() > cols * pitch + 1 {
            return Err(line.error(line.chars.len() - 1, "the end of the line"));
        }
        for post in 0..=cols {
            let (col, side) = if post == cols { (post - 1, 1) } else { (post, -1) };
            match line.at(post * pitch) {
                ' ' => {}
                c if is_upright(c) => {
                    fences.push((Cell::new(row, col as i64), Offset::new(0, side)))
                }
                _ => return Err(line.error(post * pitch, "`|` or a space between two rooms")),
            }
        }
        parsed.end_row()?;
    }
    parsed.finish().map(|()| Reading { fences, ..parsed.into() })
}

/// Adds the room whose `inside` is these columns of `line`.
fn push_room(
    line: &DrawnLine,
    inside: std::ops::Range<usize>,
    parsed: &mut ParsedMap,
    layout: &Layout,
) -> Result<()> {
    let mut marks = inside.filter(|&col| line.at(col) != ' ');
    let Some(col) = marks.next() else { return parsed.push(".", layout.legend) };
    if let Some(other) = marks.next() {
        return Err(line.error(other, "at most one symbol in a room"));
    }
    let (start, symbol) = (line.line.at + line.chars[col].0, line.at(col).to_string());
    parsed.push(&symbol, layout.legend).map_err(|error| error.at(start..start + symbol.len()))
}
