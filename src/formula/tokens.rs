//! Cuts the text of a formula into numbers, strings, words and signs.

use super::syntax::Span;
use crate::base::{Decimal, Error, Number, Result, quoted};
use crate::text::Value;

#[derive(Clone)]
pub(super) enum Token<'a> {
    Number(Value),
    Text(String),
    Word(&'a str),
    Sign(&'a str),
    End,
}

/// Longer signs come before those that they begin with.
const SIGNS: [&str; 26] = [
    "==", "!=", "<=", ">=", "//", "**", "<", ">", "+", "-", "*", "/", "%", "&", "~", "(", ")", "[",
    "]", "{", "}", ",", ".", ":", "|", "=",
];

/// Signs of other languages that formulas lack, and what to write.
const LACKING: [(&str, &str); 4] = [
    ("&&", "write `and`"),
    ("||", "write `or`"),
    ("!", "write `not`"),
    ("?", "write `a if test else b`"),
];

/// The tokens of `text` with their places. The last is [`Token::End`].
pub(super) fn tokens(text: &str) -> Result<Vec<(Token<'_>, Span)>> {
    let (mut all, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let start = text.len() - rest.len();
        // In `pairs.0.1`, each number is an index.
        let is_index = matches!(all.last(), Some((Token::Sign("."), _)));
        let ahead = if is_index { rest.split_inclusive('.').next().unwrap_or(rest) } else { rest };
        let (token, len) = first_token(ahead).map_err(|error| error.shifted(start))?;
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
        return number(text, word.len());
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
            let error = Error::new(format!("a formula has no {}", quoted(sign)));
            Err(error.help(help).at(0..sign.len()))
        }
    }
}

/// The number that `text` begins with. Its first `len` bytes are a word.
fn number(text: &str, mut len: usize) -> Result<(Token<'_>, usize)> {
    // A point, and the sign of an exponent, join two words.
    for joins in [&["."][..], &["+", "-"]] {
        let is_joinable =
            joins == ["."] || text[..len].ends_with(['e', 'E']) && !text.starts_with("0x");
        let rest = joins.iter().find_map(|sign| text[len..].strip_prefix(sign)).unwrap_or("");
        if is_joinable && rest.starts_with(|c: char| c.is_ascii_digit()) {
            len += 1 + rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        }
    }
    let fault = |what| Error::new(format!("{} {what}", quoted(&text[..len]))).at(0..len);
    let digits = text[..len].replace('_', "");
    let radix =
        [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().find(|(sign, _)| digits.starts_with(sign));
    let value = match radix {
        Some((_, radix)) => i64::from_str_radix(&digits[2..], radix).ok().map(Value::whole),
        // A decimal with more than nine places is a float, as it is in TOML.
        None if let Some(exact) = Decimal::parse(&digits)
            .filter(|exact| exact.places <= Decimal::MOST_WRITTEN_PLACES) =>
        {
            Some(exact.into())
        }
        None if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            return Err(fault("overflows 64 bits"));
        }
        None => digits.parse::<f64>().ok().filter(|real| real.is_finite()).map(|real| {
            Value::Number(Number::whole(real).map_or(Number::Real(real), Number::Whole))
        }),
    };
    Ok((Token::Number(value.ok_or_else(|| fault("is no number"))?), len))
}

/// `text` begins with a quote.
fn string(text: &str) -> Result<(Token<'_>, usize)> {
    let (mut spelt, mut chars) = (String::new(), text.char_indices().skip(1));
    while let Some((at, c)) = chars.next() {
        match c {
            _ if text.starts_with(c) => return Ok((Token::Text(spelt), at + 1)),
            '\\' => match chars.next() {
                Some((_, escaped @ ('\\' | '\'' | '"'))) => spelt.push(escaped),
                Some((_, 'n')) => spelt.push('\n'),
                Some((_, 't')) => spelt.push('\t'),
                _ => {
                    let message = "a backslash may only escape a quote, a backslash, `n` or `t`";
                    return Err(Error::new(message).at(at..at + 1));
                }
            },
            _ => spelt.push(c),
        }
    }
    Err(Error::new("this string has no closing quote").at(0..text.len()))
}
