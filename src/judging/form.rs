//! The form of an input: how it differs from the same cases as they would be written.

use crate::base::{Error, Result, quoted};

/// `text` has the cases of `proper`. Unless it `has_lines`, any line breaks may stand for a gap.
pub(super) fn check_form(text: &str, proper: &str, has_lines: bool) -> Result<()> {
    let (mut rest, mut wanted, mut line) = (text, proper, 1);
    loop {
        let (gap, wanted_gap) = (take(&mut rest, true), take(&mut wanted, true));
        let is_inner = gap.len() + rest.len() < text.len() && !rest.is_empty();
        let is_lawful = gap == " " || !gap.is_empty() && gap.bytes().all(|byte| byte == b'\n');
        if gap != wanted_gap
            && (has_lines || !is_inner || !is_lawful)
            && (rest.is_empty() || !wanted.is_empty())
        {
            return Err(wrong_gap(gap, wanted_gap, line, rest.is_empty()));
        }
        line += gap.matches('\n').count();
        let (token, wanted_token) = (take(&mut rest, false), take(&mut wanted, false));
        let message = match (token, wanted_token) {
            ("", "") => return Ok(()),
            _ if is_spelt_well(token, wanted_token) => continue,
            ("", _) => format!("expected {}, found the end of the input", quoted(wanted_token)),
            _ if token.starts_with('\u{feff}') => "expected no byte order mark".into(),
            _ => {
                format!("expected it written as {}, found {}", quoted(wanted_token), quoted(token))
            }
        };
        return Err(Error::new(format!("line {line}: {message}")));
    }
}

/// Takes the run of blanks, or of anything else, that `text` begins with.
fn take<'a>(text: &mut &'a str, blanks: bool) -> &'a str {
    let len = text.bytes().take_while(|byte| byte.is_ascii_whitespace() == blanks).count();
    let (run, rest) = text.split_at(len);
    *text = rest;
    run
}

/// A square may have a capital, and a decimal its trailing zeros.
fn is_spelt_well(token: &str, wanted: &str) -> bool {
    let trimmed = || token.trim_end_matches('0').trim_end_matches('.');
    token.eq_ignore_ascii_case(wanted) || token.contains('.') && trimmed() == wanted
}

/// The gap begins on this `line`.
fn wrong_gap(gap: &str, wanted: &str, line: usize, is_last: bool) -> Error {
    let same = gap.bytes().zip(wanted.bytes()).take_while(|(a, b)| a == b).count();
    let (line, has_ended) = (line + gap[..same].matches('\n').count(), gap[..same].ends_with('\n'));
    let lines = "`;` in `read` ends a line, and `;;` adds a blank one";
    let (message, help) = match (gap.as_bytes().get(same), wanted.as_bytes().get(same)) {
        _ if gap.contains('\r') => {
            ("a line ends in a carriage return", "end each in a line feed alone")
        }
        _ if gap.contains(['\t', '\u{c}']) => {
            ("there is a tab", "put single spaces between tokens")
        }
        (Some(b' '), _) if gap[same..].contains('\n') || is_last => {
            ("a line ends in a space", "remove it")
        }
        (Some(b' '), _) if has_ended || wanted.is_empty() => {
            ("a line begins with a space", "remove it")
        }
        (Some(b' '), _) if gap.len() > 1 => ("there are two spaces in a row", "remove one"),
        (Some(b' '), _) => ("expected the line to end, but it goes on", lines),
        (Some(_), _) if gap[same..].contains(' ') => {
            ("the next line begins with a space", "remove it")
        }
        (Some(_), Some(_)) => ("the line ends too soon", lines),
        (Some(_), None) => ("expected no blank line", lines),
        (None, _) if has_ended => ("expected a blank line", lines),
        (None, _) if is_last => ("the last line has no newline", "add one"),
        (None, _) => ("expected the line to begin otherwise", lines),
    };
    Error::new(format!("line {line}: {message}")).help(help)
}
