//! The board field of a FEN, for a board of any size.

use super::{Layout, ParsedMap};
use crate::error::{Error, Result};

/// Reads ranks set apart by `/`. A number is a run of `fill`; what follows the board is ignored.
pub(crate) fn read_fen(text: &str, layout: &Layout, parsed: &mut ParsedMap) -> Result<()> {
    parsed.clear();
    let mut at = text.len() - text.trim_start().len();
    let board = text[at..].split(|c: char| c.is_whitespace() || c == '[').next().unwrap_or("");
    for rank in board.split('/') {
        let mut rest = rank;
        while let Some(first) = rest.chars().next() {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let (symbol, after) = rest.split_at(if digits > 0 { digits } else { first.len_utf8() });
            let pushed = match digits {
                0 => parsed.push(symbol, layout.legend),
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
