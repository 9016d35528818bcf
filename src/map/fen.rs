//! The board field of a FEN, for a board of any size.

use std::ops::Range;

use super::doubt::{Meaning, doubt};
use super::parsed_map::filled_lines;
use super::{Format, Layout, Legend, ParsedMap};
use crate::base::{Error, Result, quoted};
use crate::board::TileId;

/// Whether `text` begins with ranks.
pub(super) fn is_fen(text: &str) -> bool {
    let board = &text[board_field(text)];
    let is_in_rank = |c: char| c.is_ascii_alphanumeric() || "/+~*#.".contains(c);
    board.contains('/') && !board.starts_with('/') && board.chars().all(is_in_rank)
}

fn board_field(text: &str) -> Range<usize> {
    let start = text.len() - text.trim_start().len();
    start
        ..text[start..]
            .find(|c: char| c.is_whitespace() || c == '[')
            .map_or(text.len(), |len| start + len)
}

/// Reads the one position in `text`, in the format that was `asked` for.
pub(super) fn read_position(
    text: &str,
    asked: Option<Format>,
    layout: &Layout,
) -> Result<ParsedMap> {
    if let Some((at, second)) = filled_lines(text).nth(1) {
        let error = Error::new("a board is one FEN on one line, but there is more");
        return Err(error.help("keep only the position that is meant").at(at..at + second.len()));
    }
    let mut parsed = ParsedMap::default();
    read_fen(text, asked, layout, &mut parsed).map(|()| parsed)
}

/// Reads ranks set apart by `/`. A number is a run of `fill`, and the fields after the board are ignored.
pub(crate) fn read_fen(
    text: &str,
    asked: Option<Format>,
    layout: &Layout,
    parsed: &mut ParsedMap,
) -> Result<()> {
    let field = board_field(text);
    let last_slash = text[field.clone()].rfind('/').map_or(field.end, |at| field.start + at);
    let has_pocket = match asked {
        Some(format) => format == Format::Crazyhouse && !text[field.end..].starts_with('['),
        None => ends_in_pocket(text, field.start..last_slash, field.end, layout)?,
    };
    let board = if has_pocket { field.start..last_slash } else { field.clone() };
    read_ranks(text, board.clone(), layout, parsed).map_err(|error| {
        let is_of_a_game = !layout.legend.is_given && error.unknown_symbol().is_some();
        match game_of(&text[board.clone()]).filter(|_| is_of_a_game) {
            Some(game) => {
                error.help(format!("for {game}, write `legend = \"{game}\"` under [board]"))
            }
            None => error,
        }
    })?;
    refuse_split_board(text, field.end, layout, parsed)?;
    refuse_mark_beside_pieces(text, board.clone(), layout.legend)?;
    refuse_other_game(text, board, layout.legend, parsed)
}

/// As in python-chess, one field after eight ranks of eight is a pocket. That field runs from the end of
/// `ranks` to `end`.
fn ends_in_pocket(text: &str, ranks: Range<usize>, end: usize, layout: &Layout) -> Result<bool> {
    let Some(last) = text.get(ranks.end + 1..end) else { return Ok(false) };
    let size_of = |field: Range<usize>| {
        let mut parsed = ParsedMap::default();
        read_ranks(text, field, layout, &mut parsed).ok().map(|()| parsed.size())
    };
    let may_be_pocket = (last == "-" || last.chars().all(|c| c.is_ascii_alphabetic()))
        && text[ranks.clone()].matches('/').count() == 7
        && size_of(ranks.clone()) == Some([1, 8, 8]);
    if !may_be_pocket || size_of(ranks.start..end).is_none() {
        return Ok(may_be_pocket);
    }
    layout.rows().map(|rows| rows == 8).ok_or_else(|| {
        let meanings = [
            Meaning::keyed("a pocket", "format = \"crazyhouse\"` or `size = 8"),
            Meaning::keyed("a ninth rank", "format = \"fen\"` or `size = [9, 8]"),
        ];
        doubt("this field", meanings).at(ranks.end + 1..end)
    })
}

/// Refuses a board that goes on after a blank, from `end`.
fn refuse_split_board(text: &str, end: usize, layout: &Layout, parsed: &ParsedMap) -> Result<()> {
    let next = board_field(&text[end..]);
    let next = end + next.start..end + next.end;
    let is_rank = || {
        let mut rank = ParsedMap::default();
        // A lone letter is the side to move.
        (next.len() > 1 || text[next.clone()].starts_with(|c: char| c.is_ascii_digit()))
            && read_ranks(text, next.clone(), layout, &mut rank).is_ok()
            && rank.size()[2] == parsed.size()[2]
    };
    if text[next.clone()].contains('/') || is_rank() {
        let error = Error::new("a space ends the board of a FEN, but more ranks follow this one");
        return Err(error.help("join the ranks with `/` alone").at(end..next.start));
    }
    Ok(())
}

/// In shogi and its kin, `S` and `G` are generals.
fn refuse_mark_beside_pieces(text: &str, board: Range<usize>, legend: &Legend) -> Result<()> {
    let is_mark = |symbol: &str| legend.get(symbol).is_some_and(|id| id < legend.first_own);
    let ranks = &text[board.clone()];
    let mark = ranks.match_indices(['S', 'G']).find(|(_, symbol)| is_mark(symbol));
    let has_pieces = || ranks.contains(|c: char| c.is_ascii_alphabetic() && !"SG".contains(c));
    let Some((at, mark)) = mark.filter(|_| has_pieces()) else { return Ok(()) };
    let end = if mark == "S" { "start" } else { "goal" };
    let meanings = [
        Meaning::keyed(format!("the {end}"), &format!("legend = {{ {mark} = \"{end}\" }}")),
        Meaning::new(
            "a piece",
            "write `legend = \"shogi\"` there, or name the piece in the legend",
        ),
    ];
    Err(doubt(&format!("`{mark}`"), meanings).at(board.start + at..board.start + at + 1))
}

/// The game that is played on as many ranks as `ranks` has.
fn game_of(ranks: &str) -> Option<&'static str> {
    match ranks.split('/').count() {
        9 => Some("shogi"),
        10 => Some("xiangqi"),
        _ => None,
    }
}

/// Xiangqi and shogi use the letters of chess for pieces that move otherwise.
fn refuse_other_game(
    text: &str,
    board: Range<usize>,
    legend: &Legend,
    parsed: &ParsedMap,
) -> Result<()> {
    let (ranks, after) = (&text[board.clone()], &text[board.end..]);
    let is_doubtful = !legend.is_given
        && match parsed.size() {
            [1, 10, 9] => true,
            // Shogi's FEN has three more fields, and chess's five.
            [1, 9, 9] => {
                ranks.contains(['N', 'n', 'P', 'p']) && after.split_whitespace().count() == 3
            }
            _ => false,
        };
    let Some(game) = game_of(ranks).filter(|_| is_doubtful) else { return Ok(()) };
    let meaning =
        |game: &str| Meaning::keyed(format!("of {game}"), &format!("legend = \"{game}\""));
    Err(doubt("on a board of this size, the pieces", [game, "chess"].map(meaning)).at(board))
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
                    layout.fill.unwrap_or(TileId::FLOOR),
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

/// A `~` only says that a piece was once a pawn, and `*` is a wall. A `+` makes another piece.
fn push_symbol(symbol: &str, legend: &Legend, parsed: &mut ParsedMap) -> Result<()> {
    let id = legend.get(symbol).or_else(|| legend.get(symbol.trim_end_matches('~')));
    let id = id.or((symbol == "*").then_some(TileId::WALL)).ok_or_else(|| {
        if !symbol.starts_with('+') || symbol.len() == 1 {
            return legend.unknown(symbol);
        }
        Error::new(format!("the legend does not say how the promoted piece {} moves", quoted(symbol)))
            .help(format!(
                "write under [board] `legend = \"shogi\"`, or name it, as in `legend = {{ {symbol:?} = \"queen\" }}`"
            ))
    })?;
    parsed.tiles.push(id);
    Ok(())
}
