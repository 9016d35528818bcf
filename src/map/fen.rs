//! The board field of a FEN, for a board of any size.

use std::ops::Range;

use super::doubt::{Meaning, doubt};
use super::line::filled_lines;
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
    let len = text[start..].find(|c: char| c.is_whitespace() || c == '[');
    start..len.map_or(text.len(), |len| start + len)
}

/// Reads the one position in `text`, in the format that was `asked` for.
pub(super) fn read_position(
    text: &str,
    asked: Option<Format>,
    layout: &Layout,
) -> Result<ParsedMap> {
    if let Some(second) = filled_lines(text).nth(1) {
        let error = Error::new("a board is one FEN on one line, but there is more");
        return Err(error.help("keep only the position that is meant").at(second.span()));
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
    let ranks = &text[board.clone()];
    let read = read_ranks(ranks, layout, parsed).map_err(|error| error.shifted(board.start));
    read.map_err(|error| match game_of(ranks) {
        Some(game) if !layout.legend.is_given && error.unknown_symbol().is_some() => {
            error.help(format!("for {game}, write `legend = \"{game}\"` under [board]"))
        }
        _ => error,
    })?;
    refuse_split_board(text, field.end, layout, parsed)?;
    refuse_mark_beside_pieces(text, board.clone(), layout.legend)?;
    if layout.legend.is_given { Ok(()) } else { refuse_other_game(text, board, parsed.size()) }
}

/// As in python-chess, one field after eight ranks of eight is a pocket. That field runs from the end of
/// `ranks` to `end`.
fn ends_in_pocket(text: &str, ranks: Range<usize>, end: usize, layout: &Layout) -> Result<bool> {
    let Some(last) = text.get(ranks.end + 1..end) else { return Ok(false) };
    let may_be_pocket = (last == "-" || last.chars().all(|c| c.is_ascii_alphabetic()))
        && text[ranks.clone()].matches('/').count() == 7
        && size_of_ranks(&text[ranks.clone()], layout) == Some([1, 8, 8]);
    if !may_be_pocket || size_of_ranks(&text[ranks.start..end], layout).is_none() {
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
    let field = &text[end..][next.clone()];
    // A lone letter is the side to move.
    let may_be_rank = field.len() > 1 || field.starts_with(|c: char| c.is_ascii_digit());
    let is_as_wide = |[.., cols]: [i64; 3]| cols == parsed.size()[2];
    if field.contains('/') || may_be_rank && size_of_ranks(field, layout).is_some_and(is_as_wide) {
        let error = Error::new("a space ends the board of a FEN, but more ranks follow this one");
        return Err(error.help("join the ranks with `/` alone").at(end..end + next.start));
    }
    Ok(())
}

/// In shogi and its kin, `S` and `G` are generals.
fn refuse_mark_beside_pieces(text: &str, board: Range<usize>, legend: &Legend) -> Result<()> {
    let is_mark = |symbol: &str| legend.get(symbol).is_some_and(|id| id < legend.first_own);
    let ranks = &text[board.clone()];
    let mark = ranks.match_indices(['S', 'G']).find(|(_, symbol)| is_mark(symbol));
    let is_piece = |c: char| c.is_ascii_alphabetic() && !"SG".contains(c);
    let Some((at, mark)) = mark else { return Ok(()) };
    if !ranks.contains(is_piece) {
        return Ok(());
    }
    let end = if mark == "S" { "start" } else { "goal" };
    let name_it = "write `legend = \"shogi\"` there, or name the piece in the legend";
    let meanings = [
        Meaning::keyed(format!("the {end}"), &format!("legend = {{ {mark} = \"{end}\" }}")),
        Meaning::new("a piece", name_it),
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
fn refuse_other_game(text: &str, board: Range<usize>, size: [i64; 3]) -> Result<()> {
    let (ranks, after) = (&text[board.clone()], &text[board.end..]);
    // Shogi's FEN has three more fields, and chess's five.
    let may_be_shogi =
        || ranks.contains(['N', 'n', 'P', 'p']) && after.split_whitespace().count() == 3;
    let game = match size {
        [1, 10, 9] => "xiangqi",
        [1, 9, 9] if may_be_shogi() => "shogi",
        _ => return Ok(()),
    };
    let meaning =
        |game: &str| Meaning::keyed(format!("of {game}"), &format!("legend = \"{game}\""));
    Err(doubt("on a board of this size, the pieces", [game, "chess"].map(meaning)).at(board))
}

/// The size of the board that `ranks` make, if they can be read.
fn size_of_ranks(ranks: &str, layout: &Layout) -> Option<[i64; 3]> {
    let mut parsed = ParsedMap::default();
    read_ranks(ranks, layout, &mut parsed).ok().map(|()| parsed.size())
}

fn read_ranks(ranks: &str, layout: &Layout, parsed: &mut ParsedMap) -> Result<()> {
    parsed.clear();
    let (fill, mut at) = (layout.fill.unwrap_or(TileId::FLOOR), 0);
    for rank in ranks.split('/') {
        let mut rest = rank;
        while !rest.is_empty() {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let (symbol, after) =
                rest.split_at(if digits > 0 { digits } else { symbol_len(rest, layout.legend) });
            let run = || symbol.parse().unwrap_or(usize::MAX);
            let pushed = match digits {
                0 => push_symbol(symbol, layout.legend, parsed),
                _ => parsed.pad(parsed.pending().saturating_add(run()), fill),
            };
            let start = at + rank.len() - rest.len();
            pushed.map_err(|error| error.at(start..start + symbol.len()))?;
            rest = after;
        }
        parsed.end_row().map_err(|error| error.at(at..at + rank.len()))?;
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
