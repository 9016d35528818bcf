//! The doubts about a drawn maze: one with thin walls, or with spaces for its floor.

use super::doubt::{Meaning, doubt};
use super::legend::is_selector;
use super::parsed_map::{filled_lines, lines};
use super::{Format, Layout};
use crate::base::{Error, Result};

/// The doubt about a maze whose first line has a post between two walls, such as `+--+--+`.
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
        && pitch < symbols.len() - 1
        && symbols.iter().enumerate().all(is_in_place)
        && symbols.iter().any(|&c| is_wall(c))
        && text.contains(['|', '│', '║', '┃']);
    is_drawn.then(|| {
        let meanings = [
            Meaning::new("one room", "follow the recipe \"Thin walls\" in docs/files.md"),
            Meaning::of_format("one character", Format::Text),
        ];
        doubt("this maze has thin walls, so a step", meanings).at(at..at + line.len())
    })
}

/// The lengths of the runs of spaces between the symbols of `row`, empty ones included.
fn gaps(row: &str) -> impl Iterator<Item = usize> {
    let mut symbols = row.trim().chars().filter(|&c| !is_selector(c)).peekable();
    std::iter::from_fn(move || {
        symbols.next()?;
        let spaces = std::iter::from_fn(|| symbols.next_if_eq(&' ')).count();
        symbols.peek().map(|_| spaces)
    })
}

/// The doubt about a map whose legend has no space, but whose spaces are too uneven to be padding.
pub(super) fn uneven_spaces(text: &str) -> Option<Error> {
    memchr::memchr(b' ', text.as_bytes())?;
    let all = || filled_lines(text).flat_map(|(_, row)| gaps(row));
    let (narrowest, widest) = (all().min()?, all().max()?);
    let mut widths = filled_lines(text).map(|(_, row)| row.trim().chars().count());
    let is_rectangle = widths.next().is_some_and(|first| widths.all(|width| width == first));
    if narrowest == widest || narrowest > 0 && !is_rectangle {
        return None;
    }
    let (at, row) = filled_lines(text).find(|(_, row)| gaps(row).any(|gap| gap == widest))?;
    let meanings = [
        Meaning::keyed("floor", "legend = { \" \" = \"floor\" }"),
        Meaning::of_format("padding", Format::Text),
    ];
    Some(doubt("these spaces are uneven, so they", meanings).at(at..at + row.len()))
}

/// The width of a map in which every space is a cell. Editors trim spaces from the ends of lines and
/// leave stray ones there, so short rows are made up to it.
pub(super) fn spaced_width(text: &str, layout: &Layout) -> Result<usize> {
    if let Some(at) = text.find('\t')
        && layout.legend.get("\t").is_none()
    {
        let error = Error::new("spaces are cells here, and this tab may be any number of them");
        return Err(error.help("type the spaces in its place").at(at..at + 1));
    }
    let is_odd_blank = |c: char| c.is_whitespace() && !c.is_ascii() && !layout.legend.is_cell(c);
    if let Some((at, blank)) = text.char_indices().find(|&(_, c)| is_odd_blank(c)) {
        let code = u32::from(blank);
        let error = Error::new(format!("spaces are cells here, but this blank is U+{code:04X}"));
        return Err(error.help("type a space in its place").at(at..at + blank.len_utf8()));
    }
    let cells = |row: &str| row.chars().filter(|&c| c == ' ' || layout.legend.is_cell(c)).count();
    let rows = || lines(text).filter(|(_, row)| !row.is_empty());
    let Some((at, longest)) = rows().max_by_key(|(_, row)| cells(row)) else { return Ok(0) };
    let full = cells(longest);
    let trimmed = rows().map(|(_, row)| cells(row.trim_end_matches(' '))).max().unwrap_or(0);
    if let Some(cols) = layout.cols().filter(|cols| (trimmed..=full).contains(cols)) {
        return Ok(cols);
    }
    let height = lines(text.trim_matches('\n')).count();
    let sized = |what: &str, rows: usize, cols: usize| {
        if layout.cubic {
            Meaning::new(what, format!("give a `size` with {cols} columns under [board]"))
        } else {
            Meaning::keyed(what, &format!("size = [{rows}, {cols}]"))
        }
    };
    if let Some(last) = text.rsplit_once('\n').map(|(_, last)| last)
        && !last.is_empty()
        && last.bytes().all(|byte| byte == b' ')
        && last.len() < full
        && rows().all(|(_, row)| row.starts_with(last))
    {
        let meanings = [
            sized("floor", height, full),
            Meaning::new("indentation", "remove them from every line"),
        ];
        let subject = "the spaces that begin every line";
        return Err(doubt(subject, meanings).at(text.len() - last.len()..text.len()));
    }
    if trimmed < full && rows().any(|(_, row)| cells(row) < full) {
        let meanings = [sized("floor", height, full), sized("stray", height, trimmed)];
        let spaces = at + longest.trim_end_matches(' ').len()..at + longest.len();
        return Err(doubt("only spaces make the last column, and they", meanings).at(spaces));
    }
    Ok(full)
}
