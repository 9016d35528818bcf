//! Knows a drawn maze by its look: one with thin walls, or with spaces for its floor.

use super::parsed_map::filled_lines;
use crate::error::Error;

pub(super) const THIN_WALLS: &str =
    "for steps from room to room, follow the recipe \"Thin walls\" in docs/files.md";
pub(super) const SPACES: &str =
    "write `legend = { \" \" = \"floor\" }` under [board], to make them count";

/// The doubt about a maze whose first line is posts with walls between them, such as `+--+--+`.
pub(super) fn thin_walls(text: &str) -> Option<Error> {
    let (at, line) = filled_lines(text).next()?;
    let symbols: Vec<char> = line.trim().chars().take(1000).collect();
    let is_post = |c: char| "+o.*#┌┬┐╔╦╗┏┳┓".contains(c);
    let is_wall = |c: char| "-─═━".contains(c);
    let pitch = 1 + symbols.iter().skip(1).position(|&c| is_post(c))?;
    let is_in_place = |(col, &c): (usize, &char)| match col % pitch {
        0 => is_post(c) || is_wall(c),
        _ => is_wall(c) || c == ' ',
    };
    let is_drawn = is_post(symbols[0])
        && symbols.iter().enumerate().all(is_in_place)
        && symbols.iter().any(|&c| is_wall(c))
        && text.contains(['|', '│', '║', '┃']);
    is_drawn.then(|| {
        Error::new("this maze has thin walls, so a step is one character and not one room")
            .at(at..at + line.len())
            .help(THIN_WALLS)
    })
}

/// The lengths of the runs of spaces between the symbols of `row`, empty ones included.
fn gaps(row: &str) -> impl Iterator<Item = usize> {
    let mut symbols = row.trim().char_indices().filter(|&(_, c)| c != '\u{fe0f}').peekable();
    std::iter::from_fn(move || {
        symbols.next()?;
        let spaces = std::iter::from_fn(|| symbols.next_if(|&(_, c)| c == ' ')).count();
        symbols.peek().map(|_| spaces)
    })
}

/// The place of the first row whose spaces are too uneven to be padding between symbols.
pub(super) fn uneven_spaces(text: &str) -> Option<std::ops::Range<usize>> {
    memchr::memchr(b' ', text.as_bytes())?;
    let mut usual = None;
    let is_padded = filled_lines(text)
        .flat_map(|(_, row)| gaps(row))
        .all(|gap| *usual.get_or_insert(gap) == gap);
    let (at, row) =
        filled_lines(text).find(|(_, row)| !is_padded && gaps(row).any(|gap| gap > 0))?;
    Some(at..at + row.len())
}

/// Whether all rows are equally long, when the spaces within them count.
pub(super) fn is_rectangle(text: &str) -> bool {
    let mut widths = filled_lines(text).map(|(_, row)| row.trim().chars().count());
    widths.next().is_some_and(|first| widths.all(|width| width == first))
}
