//! Reads a judge's input token by token, in constant memory.
//!
//! The readable part of the buffer always ends in whitespace, so no token is ever split and a
//! token's scan needs no test for the end.

use std::io::Read;

use super::Blanks;
use super::decode::Decoded;
use crate::base::{Error, Result, debug_as, limits, quoted};

/// A judge's input: whitespace-separated tokens and lines. Its errors name the line.
pub struct Reader<'a> {
    /// It is absent once it has no more to give.
    source: Option<Decoded<'a>>,
    buffer: Vec<u8>,
    at: usize,
    /// The end of the readable part.
    end: usize,
    line: u64,
    /// The start of text that must stay in the buffer, and its line.
    kept: Option<(usize, u64)>,
    /// Bytes already dropped from the front of the buffer.
    dropped: u64,
    /// The last of those.
    last_dropped: u8,
    pub(crate) blanks: Blanks,
}

debug_as!(Reader<'_>, "Reader");

/// A stretch of input, to be read again elsewhere.
pub(crate) struct InputSlice {
    text: Vec<u8>,
    line: u64,
    /// The byte that came before it.
    preceding: u8,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(source: impl Read + 'a) -> Self {
        let empty = Self::of(InputSlice { text: Vec::new(), line: 1, preceding: b'\n' });
        Self { source: Some(Decoded::new(source)), ..empty }
    }

    pub(crate) fn of(InputSlice { text: mut buffer, line, preceding }: InputSlice) -> Self {
        if !buffer.is_empty() {
            buffer.push(b' ');
        }
        Self {
            source: None,
            at: 0,
            end: buffer.len(),
            buffer,
            line,
            kept: None,
            dropped: 0,
            last_dropped: preceding,
            blanks: Blanks::WHITESPACE,
        }
    }

    /// Reads an integer. `what` names it in an error, as in "the number of rows".
    ///
    /// # Errors
    /// If the input ends, or the next token is no 64-bit integer.
    #[inline(always)]
    pub fn integer(&mut self, what: &str) -> Result<i64> {
        // One blank and one digit is most of the input of a problem with many small cases.
        match self.buffer.get(self.at..self.at + 3) {
            Some(&[b' ', digit @ b'0'..=b'9', b' ' | b'\n']) => {
                self.at += 2;
                Ok((digit - b'0').into())
            }
            _ => self.longer_integer(what),
        }
    }

    fn longer_integer(&mut self, what: &str) -> Result<i64> {
        if self.skip_blanks()? {
            let text = &self.buffer[self.at..];
            let sign = usize::from(text[0] == b'-');
            let (mut value, mut len) = (0i64, sign);
            while text[len].is_ascii_digit() && len < 18 {
                value = value * 10 + i64::from(text[len] - b'0');
                len += 1;
            }
            if len > sign && self.blanks.has(text[len]) {
                self.at += len;
                return Ok(if sign == 0 { value } else { -value });
            }
        }
        self.unusual_integer(what)
    }

    #[cold]
    fn unusual_integer(&mut self, what: &str) -> Result<i64> {
        let value = self.peek()?.and_then(|token| str::from_utf8(token).ok()?.parse().ok());
        let value = value.ok_or_else(|| self.expected(&format!("an integer for {what}")))?;
        self.bytes(what)?;
        Ok(value)
    }

    /// Reads the next run of non-blank characters. `what` names it in an error.
    ///
    /// # Errors
    /// If the input ends.
    pub fn token(&mut self, what: &str) -> Result<&str> {
        self.bytes(what).map(as_text)
    }

    /// An error about what was just read, which names its line.
    pub fn error(&self, message: impl Into<String>) -> Error {
        self.locate(Error::new(message))
    }

    pub(crate) fn locate(&self, error: Error) -> Error {
        error.context(format_args!("line {}", self.line))
    }

    /// The error for finding the next token, or nothing, in place of `what`.
    #[cold]
    pub(crate) fn expected(&mut self, what: &str) -> Error {
        let line = self.line;
        match self.peek().map(|token| token.map(|token| as_text(token).to_owned())) {
            Ok(Some(token)) => {
                let error = Error::new(format!("expected {what}, found {}", quoted(&token)));
                self.locate(offer_separators(error, &token))
            }
            Ok(None) => {
                Error::new(format!("line {line}: expected {what}, found the end of the input"))
            }
            Err(error) => error,
        }
    }

    #[inline]
    pub(crate) fn bytes(&mut self, what: &str) -> Result<&[u8]> {
        let Some(len) = self.peek()?.map(<[u8]>::len) else {
            return Err(self.expected(what));
        };
        self.at += len;
        Ok(&self.buffer[self.at - len..self.at])
    }

    /// The next token, left unread.
    #[inline]
    pub(crate) fn peek(&mut self) -> Result<Option<&[u8]>> {
        Ok(self.skip_blanks()?.then(|| {
            let rest = &self.buffer[self.at..];
            &rest[..1 + rest[1..].iter().take_while(|&&byte| !self.blanks.has(byte)).count()]
        }))
    }

    /// The rest of the current line without its ending, left unread; `None` at the end.
    pub(crate) fn peek_line(&mut self) -> Result<Option<&[u8]>> {
        let mut len = 0;
        loop {
            if let Some(more) = memchr::memchr2(b'\n', b'\r', &self.buffer[self.at + len..self.end])
            {
                return Ok(Some(&self.buffer[self.at..self.at + len + more]));
            }
            len = self.end - self.at;
            if !self.refill()? {
                return Ok((len > 1).then(|| &self.buffer[self.at..self.end - 1]));
            }
        }
    }

    /// What is already buffered from the next token on.
    #[inline]
    pub(crate) fn ahead(&self) -> &[u8] {
        &self.buffer[self.at..self.end]
    }

    /// Passes over `len` bytes of a peeked token or line.
    #[inline]
    pub(crate) fn advance(&mut self, len: usize) {
        self.at += len;
    }

    /// Passes over the rest of the line and its ending.
    pub(crate) fn next_line(&mut self) -> Result<()> {
        self.at += self.peek_line()?.map_or(0, <[u8]>::len);
        for ending in *b"\r\n" {
            if (self.at < self.end || self.refill()?) && self.buffer[self.at] == ending {
                self.at += 1;
                self.line += u64::from(ending == b'\n');
            }
        }
        Ok(())
    }

    /// Whether the rest of the line, if there is any, holds no token.
    pub(crate) fn is_line_blank(&mut self) -> Result<bool> {
        let len = self.peek_line()?.map_or(0, <[u8]>::len);
        Ok(self.blanks.fill(&self.buffer[self.at..self.at + len]))
    }

    /// The byte before the one at `at`.
    fn preceding(&self, at: usize) -> u8 {
        at.checked_sub(1).map_or(self.last_dropped, |before| self.buffer[before])
    }

    /// Whether a token begins with `byte`, which is the next one.
    #[inline(always)]
    fn begins_token(&self, byte: u8) -> bool {
        !self.blanks.has(byte)
            || byte == b'-'
                && self.blanks.is_minus([self.preceding(self.at), byte, self.buffer[self.at + 1]])
    }

    fn is_within_line(&self) -> bool {
        !matches!(self.preceding(self.at), b'\n' | b'\r')
    }

    /// Passes over the blanks before the next token or the end of the line, and gives the byte there.
    fn skip_in_line(&mut self) -> Result<Option<u8>> {
        while self.at < self.end || self.refill()? {
            let byte = self.buffer[self.at];
            if matches!(byte, b'\n' | b'\r') || self.begins_token(byte) {
                return Ok(Some(byte));
            }
            self.at += 1;
        }
        Ok(None)
    }

    /// Passes over the separators that follow the last token on its line.
    pub(crate) fn skip_trailing(&mut self) -> Result<()> {
        if self.is_within_line() { self.skip_in_line().map(drop) } else { Ok(()) }
    }

    /// Moves to the next token, unless a blank line comes first, or the end. It passes over that line.
    pub(crate) fn skip_to_token_in_block(&mut self) -> Result<bool> {
        loop {
            let had_token = self.is_within_line();
            match self.skip_in_line()? {
                Some(b'\n' | b'\r') => self.next_line()?,
                byte => return Ok(byte.is_some()),
            }
            if !had_token {
                return Ok(false);
            }
        }
    }

    #[inline]
    pub(crate) fn line(&self) -> u64 {
        self.line
    }

    /// How many bytes have been read.
    #[inline]
    pub(crate) fn position(&self) -> u64 {
        self.dropped + self.at as u64
    }

    /// Moves to the next token, and says whether there is one. If there is none the line stays
    /// that of the last token, which is where a case was cut short.
    #[inline]
    pub(crate) fn skip_blanks(&mut self) -> Result<bool> {
        let line = self.line;
        loop {
            while let Some(&c) = self.buffer[..self.end].get(self.at) {
                if self.begins_token(c) {
                    return Ok(true);
                }
                self.line += u64::from(c == b'\n');
                self.at += 1;
            }
            if !self.refill()? {
                self.line = line;
                return Ok(false);
            }
        }
    }

    /// Whether the next token would have to be waited for.
    #[inline]
    pub(crate) fn is_drained(&self) -> bool {
        self.end - self.at < 8 && self.blanks.fill(self.ahead())
    }

    /// Passes over `tokens` if exactly those come next.
    pub(crate) fn accept(&mut self, tokens: &[String]) -> Result<bool> {
        self.skip_blanks()?;
        let (outer, start, line) = (self.kept.is_some(), self.position(), self.line);
        if !outer {
            self.keep();
        }
        let mut matched = true;
        for token in tokens {
            matched = self.peek()? == Some(token.as_bytes());
            if !matched {
                (self.at, self.line) = ((start - self.dropped) as usize, line);
                break;
            }
            self.at += token.len();
        }
        if !outer {
            self.kept = None;
        }
        Ok(matched)
    }

    /// Starts an [`InputSlice`].
    pub(crate) fn keep(&mut self) {
        self.kept = Some((self.at, self.line));
    }

    /// What was read between [`Self::keep`] and `position`.
    pub(crate) fn take_kept(&mut self, position: u64) -> InputSlice {
        let (start, line) = self.kept.take().unwrap_or((self.at, self.line));
        let end = (position.saturating_sub(self.dropped) as usize).max(start);
        InputSlice {
            text: self.buffer[start..end].to_vec(),
            line,
            preceding: self.preceding(start),
        }
    }

    /// Makes more of the input readable, and says whether there was any.
    #[inline(never)]
    fn refill(&mut self) -> Result<bool> {
        let done = self.kept.map_or(self.at, |(start, _)| start);
        let last_dropped = self.preceding(done);
        let Some(source) = &mut self.source else { return Ok(false) };
        self.last_dropped = last_dropped;
        self.buffer.drain(..done);
        self.dropped += done as u64;
        (self.at, self.end) = (self.at - done, self.end - done);
        self.kept = self.kept.map(|(_, line)| (0, line));
        loop {
            let seen = self.buffer.len();
            let more = limits::FILE_BYTES.check(seen).and_then(|()| source.pull(&mut self.buffer));
            if !more.map_err(|error| error.context(format_args!("line {}", self.line)))? {
                self.source = None;
                self.buffer.push(b' ');
                self.end = self.buffer.len();
                return Ok(true);
            }
            if let Some(blank) = self.buffer[seen..].iter().rposition(u8::is_ascii_whitespace) {
                self.end = seen + blank + 1;
                return Ok(true);
            }
        }
    }
}

/// Adds advice to an `error` about `text`, if that may be several tokens with commas between them.
#[cold]
pub(crate) fn offer_separators(error: Error, text: &str) -> Error {
    if !text.contains(',') {
        return error;
    }
    error.help("if commas stand between the values, add `separators = \",\"` under [input]")
}

/// The buffer holds UTF-8 and is only ever cut between characters.
pub(crate) fn as_text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or("\u{fffd}")
}
