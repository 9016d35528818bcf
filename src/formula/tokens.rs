//! Cuts the text of a formula into numbers, strings, words and signs.

use super::syntax::Span;
use crate::base::error::{Error, Result, quoted};

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Number(i64),
    Text(String),
    Word(&'a str),
    Sign(&'a str),
    End,
}

/// Longer signs come before those that they begin with.
const SIGNS: [&str; 18] =
    ["==", "!=", "<=", ">=", "//", "<", ">", "+", "-", "*", "%", "(", ")", "[", "]", ",", ".", "|"];

/// Signs of Jinja or of other languages that formulas lack, and what to write.
const LACKING: [(&str, &str); 7] = [
    ("**", "write the product out"),
    ("&&", "write `and`"),
    ("||", "write `or`"),
    ("/", "a formula's numbers are whole: `//` divides and rounds down"),
    ("=", "`==` compares; to change a variable, use the key `set`"),
    ("!", "write `not`"),
    ("?", "write `a if test else b`"),
];

/// The tokens of `text` with their places. The last is [`Token::End`].
pub(super) fn tokens(text: &str) -> Result<Vec<(Token<'_>, Span)>> {
    let (mut all, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let start = text.len() - rest.len();
        let (token, len) = first_token(rest).map_err(|error| error.shifted(start))?;
        all.push((token, start..start + len));
        rest = rest[len..].trim_start();
    }
    let end = text.trim_end().len();
    all.push((Token::End, end..end));
    Ok(all)
}

fn first_token(text: &str) -> Result<(Token<'_>, usize)> {
    let word = &text[..text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len())];
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        return number(word, &text[word.len()..]).map(|value| (Token::Number(value), word.len()));
    }
    if !word.is_empty() {
        return Ok((Token::Word(word), word.len()));
    }
    if text.starts_with(['\'', '"']) {
        return string(text);
    }
    let lacking = LACKING.iter().find(|(sign, _)| text.starts_with(sign));
    match SIGNS.iter().find(|&sign| text.starts_with(sign)) {
        Some(sign) if lacking.is_none_or(|(other, _)| other.len() < sign.len()) => {
            Ok((Token::Sign(sign), sign.len()))
        }
        _ => {
            let first = &text[..text.ceil_char_boundary(1)];
            let quotes = (first, "a symbol needs quotes, as in `there.symbol == '#'`");
            let (sign, help) = lacking.copied().unwrap_or(quotes);
            Err(Error::new(format!("a formula has no {}", quoted(sign)))
                .help(help)
                .at(0..sign.len()))
        }
    }
}

fn number(word: &str, after: &str) -> Result<i64> {
    let places = after
        .strip_prefix('.')
        .map_or(0, |places| places.find(|c: char| !c.is_ascii_digit()).unwrap_or(places.len()));
    if places > 0 {
        return Err(Error::new("a formula's numbers are whole")
            .help("for a decimal cost, multiply by a constant `cost` in another hook")
            .at(0..word.len() + 1 + places));
    }
    let digits = word.replace('_', "");
    digits.parse().map_err(|_| {
        let is_number = digits.bytes().all(|byte| byte.is_ascii_digit());
        let fault = if is_number { "overflows 64 bits" } else { "is no number" };
        Error::new(format!("{} {fault}", quoted(word))).at(0..word.len())
    })
}

/// `text` begins with a quote.
fn string(text: &str) -> Result<(Token<'_>, usize)> {
    let (mut spelt, mut chars) = (String::new(), text.char_indices().skip(1));
    while let Some((at, c)) = chars.next() {
        match c {
            _ if text.starts_with(c) => return Ok((Token::Text(spelt), at + 1)),
            '\\' => match chars.next() {
                Some((_, escaped @ ('\\' | '\'' | '"'))) => spelt.push(escaped),
                _ => {
                    return Err(Error::new("a backslash may only escape a quote or a backslash")
                        .at(at..at + 1));
                }
            },
            _ => spelt.push(c),
        }
    }
    Err(Error::new("this string has no closing quote").at(0..text.len()))
}
