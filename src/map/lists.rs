//! Maps written as nested lists, as JSON, Python and numpy print them.

use super::{Layout, ParsedMap, Spelling};
use crate::base::{Error, Result};

/// Layers, rows and symbols.
const DEEPEST: usize = 3;

/// Reads a list of rows, each a list of symbols or a string of them; on a cubic board, a list of such
/// layers. Commas may trail or be left out, and tuples count as lists.
pub(super) fn read_lists(text: &str, layout: &Layout) -> Result<ParsedMap> {
    let mut reader = ListReader { text, at: 0, layout, parsed: ParsedMap::default() };
    reader.read().map_err(|error| error.or_at(reader.at.saturating_sub(1)..reader.at))?;
    Ok(reader.parsed)
}

struct ListReader<'a> {
    text: &'a str,
    at: usize,
    layout: &'a Layout<'a>,
    parsed: ParsedMap,
}

fn fault(message: &str) -> Error {
    Error::new(message).context("nested lists")
}

impl<'a> ListReader<'a> {
    fn read(&mut self) -> Result<()> {
        let rest = self.text.trim_start_matches(|c: char| c.is_whitespace() || "[(".contains(c));
        let lists = self.text[..self.text.len() - rest.len()].matches(['[', '(']).count();
        // A string is a row where a list of symbols would leave the map an axis short.
        let axes = if self.layout.cubic { DEEPEST } else { 2 };
        let has_strings =
            rest.starts_with(['"', '\'']) && lists < axes && !self.is_one_symbol(rest, lists);
        match lists + usize::from(has_strings) {
            0 => return Err(fault("expected `[`")),
            depth if depth > axes => {
                let help =
                    "a map is a list of rows; for a list of layers, write `lattice = \"cubic\"`";
                let message = format!("they nest {depth} deep, but the board has {axes} axes");
                return Err(fault(&message).help(help).at(0..1));
            }
            depth => self.list(depth, has_strings)?,
        }
        match self.next_symbol().filter(|&c| c != ';') {
            Some(_) => Err(fault("there is more after the last bracket").at(self.at..self.at + 1)),
            None => self.parsed.finish(),
        }
    }

    /// Whether the string that `rest` begins with is a symbol of a row, and not a row of a layer.
    fn is_one_symbol(&self, rest: &str, lists: usize) -> bool {
        let first = rest[1..].split(['"', '\'']).next().unwrap_or("");
        lists == 2 && self.layout.legend.get(first).is_some()
    }

    /// The next character that is neither blank nor a comma, left unread.
    fn next_symbol(&mut self) -> Option<char> {
        let rest = self.text[self.at..].trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        self.at = self.text.len() - rest.len();
        rest.chars().next()
    }

    /// Reads a row, if `depth` is 1, or a list of what is one less deep.
    fn list(&mut self, depth: usize, has_strings: bool) -> Result<()> {
        let (opening, start) = (self.next_symbol(), self.at);
        if depth == 1 && has_strings {
            let (at, row) = self.item()?;
            let pushed = self.parsed.push_row(&unescaped(row), Spelling::Chars, self.layout.legend);
            pushed.map_err(|error| error.shifted(at))?;
        } else if let Some('[' | '(') = opening {
            self.at += 1;
            while !matches!(self.next_symbol(), Some(']' | ')')) {
                if depth > 1 { self.list(depth - 1, has_strings) } else { self.symbol() }?;
            }
            self.at += 1;
        } else {
            return Err(self.unexpected("a list"));
        }
        let ended = match depth {
            1 if self.parsed.pending() == 0 => Err(fault("this row is empty")),
            1 => self.parsed.end_row(),
            2 => self.parsed.end_layer(),
            _ => Ok(()),
        };
        ended.map_err(|error| error.at(start..self.at))
    }

    fn symbol(&mut self) -> Result<()> {
        let (at, symbol) = self.item()?;
        let pushed = self.parsed.push(&unescaped(symbol), self.layout.legend);
        pushed.map_err(|error| error.at(at..at + symbol.len()))?;
        // Two commas in a row would otherwise lose a cell without a word.
        let after = self.text[self.at..].trim_start().strip_prefix(',');
        if after.is_some_and(|after| after.trim_start().starts_with(',')) {
            return Err(fault("an item is missing between two commas").at(self.at..self.at + 1));
        }
        Ok(())
    }

    /// Reads a word or a string, and gives its text with the place of that.
    fn item(&mut self) -> Result<(usize, &'a str)> {
        let rest = &self.text[self.at..];
        let (quote, len) = match rest.chars().next() {
            Some(quote @ ('"' | '\'')) => (1, closing_quote(&rest[1..], quote)),
            Some('[' | '(') | None => return Err(self.unexpected("a symbol")),
            Some(_) => (0, rest.find(|c: char| c.is_whitespace() || ",[]()".contains(c))),
        };
        let Some(len) = len else {
            self.at = self.text.len();
            return Err(self.unexpected("more"));
        };
        let start = self.at + quote;
        self.at = start + len + quote;
        Ok((start, &self.text[start..start + len]))
    }

    fn unexpected(&self, wanted: &str) -> Error {
        if self.at == self.text.len() {
            let end = self.text.trim_end().len();
            let error = fault("the text ends before the last bracket");
            return error.help("it may have been cut short").at(end..end);
        }
        let error = fault(&format!("expected {wanted}"));
        error.help("nest every row equally deep").at(self.at..self.at + 1)
    }
}

/// A string's text. JSON's escapes are Python's too, but for that of a single quote.
fn unescaped(written: &str) -> std::borrow::Cow<'_, str> {
    if !written.contains('\\') {
        return written.into();
    }
    let json = format!("\"{}\"", written.replace("\\'", "'"));
    serde_json::from_str::<String>(&json).map_or(written.into(), Into::into)
}

/// The place in `rest` of the `quote` that ends a string, past any that a backslash escapes.
fn closing_quote(rest: &str, quote: char) -> Option<usize> {
    let mut is_escaped = false;
    rest.find(|c| {
        let closes = !is_escaped && c == quote;
        is_escaped = !is_escaped && c == '\\';
        closes
    })
}
