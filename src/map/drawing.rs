//! The doubts about a drawn maze: one with thin walls, or with spaces for its floor.

use super::doubt::{Meaning, doubt};
use super::legend::is_selector;
use super::line::{filled_lines, is_rectangular, lines};
use super::{Format, Layout};
use crate::base::{Error, Result};

/// The doubt about a maze whose first line has a post between two walls, such as `+--+--+`.
pub(super) fn thin_walls(text: &str) -> Option<Error> {
    let line = filled_lines(text).next()?;
    let symbols: Vec<char> = line.text.trim().chars().take(1000).collect();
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
            Meaning::of_format("one room", Format::Fences),
            Meaning::of_format("one character", Format::Text),
        ];
        doubt("this maze has thin walls, so a step", meanings).at(line.span())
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
    let all = || filled_lines(text).flat_map(|row| gaps(row.text));
    let (narrowest, widest) = (all().min()?, all().max()?);
    let is_rectangle = is_rectangular(text, |row| row.trim().chars().count());
    if narrowest == widest || narrowest > 0 && !is_rectangle {
        return None;
    }
    let row = filled_lines(text).find(|row| gaps(row.text).any(|gap| gap == widest))?;
    let meanings = [
        Meaning::keyed("floor", "legend = { \" \" = \"floor\" }"),
        Meaning::of_format("padding", Format::Text),
    ];
    Some(doubt("these spaces are uneven, so they", meanings).at(row.span()))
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
    let rows = || lines(text).filter(|row| !row.text.is_empty());
    let Some(longest) = rows().max_by_key(|row| cells(row.text)) else { return Ok(0) };
    let full = cells(longest.text);
    let trimmed = rows().map(|row| cells(row.text.trim_end_matches(' '))).max().unwrap_or(0);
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
    if let Some((_, last)) = text.rsplit_once('\n')
        && !last.is_empty()
        && last.bytes().all(|byte| byte == b' ')
        && last.len() < full
        && rows().all(|row| row.text.starts_with(last))
    {
        let meanings = [
            sized("floor", height, full),
            Meaning::new("indentation", "remove them from every line"),
        ];
        let subject = "the spaces that begin every line";
        return Err(doubt(subject, meanings).at(text.len() - last.len()..text.len()));
    }
    if trimmed < full && rows().any(|row| cells(row.text) < full) {
        let meanings = [sized("floor", height, full), sized("stray", height, trimmed)];
        let spaces = longest.at + longest.text.trim_end_matches(' ').len()..longest.span().end;
        return Err(doubt("only spaces make the last column, and they", meanings).at(spaces));
    }
    Ok(full)
}
