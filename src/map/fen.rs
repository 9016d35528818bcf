//! The board field of a FEN, for a board of any size.

use std::ops::Range;

use super::{Format, Layout, Legend, ParsedMap, Reading};
use crate::board::TileId;
use crate::error::{Error, Result};

/// Whether `text` is one line that begins with ranks.
pub(super) fn is_fen(text: &str) -> bool {
    let board = &text[board_field(text)];
    let is_in_rank = |c: char| c.is_ascii_alphanumeric() || "/+~*#.".contains(c);
    board.contains('/') && board.chars().all(is_in_rank) && !text.trim().contains('\n')
}

fn board_field(text: &str) -> Range<usize> {
    let start = text.len() - text.trim_start().len();
    start
        ..text[start..]
            .find(|c: char| c.is_whitespace() || c == '[')
            .map_or(text.len(), |len| start + len)
}

/// Reads ranks set apart by `/`. A number is a run of `fill`; what follows the board is ignored.
///
/// As in python-chess, one field after eight ranks of eight is a pocket, unless it can be a rank.
pub(crate) fn read_fen(text: &str, layout: &Layout, parsed: &mut ParsedMap) -> Result<()> {
    let read = read_ranks(text, board_field(text), layout, parsed);
    if read.is_ok() && layout.size != Some([1, 8, 8]) {
        return read;
    }
    match before_pocket(text, layout) {
        Some(board) => {
            *parsed = board;
            Ok(())
        }
        None => read,
    }
}

/// The chessboard that `text` has, if a field that may be a pocket follows it.
fn before_pocket(text: &str, layout: &Layout) -> Option<ParsedMap> {
    let (field, mut board) = (board_field(text), ParsedMap::default());
    let (ranks, pocket) = text[field.clone()].rsplit_once('/')?;
    let is_pocket = pocket == "-" || pocket.chars().all(|c| c.is_ascii_alphabetic());
    read_ranks(text, field.start..field.start + ranks.len(), layout, &mut board).ok()?;
    (is_pocket && board.size() == [1, 8, 8]).then_some(board)
}

/// [`read_fen`] with its warnings, in the format that was `asked` for.
pub(super) fn read_position(text: &str, asked: Option<Format>, layout: &Layout) -> Result<Reading> {
    let (field, mut parsed) = (board_field(text), ParsedMap::default());
    let last_slash = text[field.clone()].rfind('/').map_or(field.end, |at| field.start + at);
    match asked {
        Some(Format::Crazyhouse) if !text[field.end..].starts_with('[') => {
            read_ranks(text, field.start..last_slash, layout, &mut parsed)
        }
        Some(_) => read_ranks(text, field.clone(), layout, &mut parsed),
        None => read_fen(text, layout, &mut parsed),
    }?;
    let may_be_pocket = asked.is_none() && parsed.size() == [1, 9, 8] && layout.size.is_none();
    let pocket = may_be_pocket.then(|| before_pocket(text, layout)).flatten().map(|_| {
        Error::new("this is read as a ninth rank, but it may be a pocket")
            .at(last_slash + 1..field.end)
            .help("for a pocket, write `format = \"crazyhouse\"` under [board]; for a rank, `format = \"fen\"`")
    });
    Ok(Reading::from(parsed).warning(pocket).warning(mark_beside_pieces(
        text,
        field,
        layout.legend,
    )))
}

/// In shogi and its kin, `S` and `G` are generals.
fn mark_beside_pieces(text: &str, field: Range<usize>, legend: &Legend) -> Option<Error> {
    let is_mark = |symbol: &str| legend.get(symbol).is_some_and(|id| id < legend.first_own);
    let board = &text[field.clone()];
    let (at, mark) = board.match_indices(['S', 'G']).find(|(_, symbol)| is_mark(symbol))?;
    board.find(|c: char| c.is_ascii_alphabetic() && !"SG".contains(c))?;
    let end = if mark == "S" { "start" } else { "goal" };
    let warning = Error::new(format!("`{mark}` is read as the {end}, and not as a piece"));
    Some(warning.at(field.start + at..field.start + at + 1).help(format!(
        "say which it is under [board]: `legend = {{ {mark} = \"{end}\" }}`, or a piece's name in place of that"
    )))
}

fn read_ranks(
    text: &str,
    field: Range<usize>,
    layout: &Layout,
    parsed: &mut ParsedMap,
) -> Result<()> {
    parsed.clear();
    let mut at = field.start;
    for rank in text[field].split('/') {
        let mut rest = rank;
        while !rest.is_empty() {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let (symbol, after) =
                rest.split_at(if digits > 0 { digits } else { symbol_len(rest, layout.legend) });
            let pushed = match digits {
                0 => push_symbol(symbol, layout.legend, parsed),
                _ => parsed.pad(
                    parsed.pending().saturating_add(symbol.parse().unwrap_or(usize::MAX)),
                    layout.fill,
                ),
            };
            let start = at + rank.len() - rest.len();
            pushed.map_err(|error| error.at(start..start + symbol.len()))?;
            rest = after;
        }
        parsed.end_row().map_err(|error: Error| error.at(at..at + rank.len()))?;
        at += rank.len() + 1;
    }
    parsed.finish()
}

/// The bytes of the first symbol. A `+` before a letter and a `~` after one belong to it, unless they
/// are symbols themselves.
fn symbol_len(rest: &str, legend: &Legend) -> usize {
    let is_affix =
        |at: usize, affix: &str| rest[at..].starts_with(affix) && legend.get(affix).is_none();
    let start = usize::from(is_affix(0, "+") && rest[1..].starts_with(char::is_alphabetic));
    let end = start + rest[start..].chars().next().map_or(0, char::len_utf8);
    end + usize::from(is_affix(end, "~"))
}

/// A promoted piece that the legend lacks is the piece without its affixes, and `*` is a wall.
fn push_symbol(symbol: &str, legend: &Legend, parsed: &mut ParsedMap) -> Result<()> {
    let unaffixed = || legend.get(symbol.trim_start_matches('+').trim_end_matches('~'));
    let id = legend.get(symbol).or_else(unaffixed).or((symbol == "*").then_some(TileId::WALL));
    parsed.tiles.push(id.ok_or_else(|| legend.unknown(symbol))?);
    Ok(())
}
