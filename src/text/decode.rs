//! The one way in for all text. Whatever was saved, UTF-8 comes out, with no byte-order mark
//! and no final Ctrl-Z.

use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Decoder, DecoderResult, UTF_8};

use super::foreign;
use crate::base::files::read_bytes;
use crate::base::limits::{FILE_BYTES, Limit};
use crate::base::{Error, Result};

const CHUNK: usize = 64 << 10;
const CTRL_Z: u8 = 0x1a;

/// A stream of bytes being decoded.
pub(super) struct Decoded<'a> {
    source: Box<dyn Read + 'a>,
    raw: Vec<u8>,
    /// It reads UTF-8, unless a byte-order mark says otherwise.
    decoder: Decoder,
    /// Whether a Ctrl-Z has been seen, after which only blanks may follow.
    ended: bool,
    malformed: bool,
    /// Whether the last read filled `raw`.
    was_filled: bool,
}

impl<'a> Decoded<'a> {
    pub(super) fn new(source: impl Read + 'a) -> Self {
        let (source, decoder) = (Box::new(source), UTF_8.new_decoder());
        Self { source, raw: Vec::new(), decoder, ended: false, malformed: false, was_filled: false }
    }

    /// Appends the next stretch of text to `text`, and says whether there may be more.
    ///
    /// Text before a fault is delivered first, so the fault is reported at its line.
    pub(super) fn pull(&mut self, text: &mut Vec<u8>) -> Result<bool> {
        if self.malformed {
            return Err(Error::new("this is not text in a known encoding")
                .help("save it as UTF-8, or as UTF-16 with a byte-order mark"));
        }
        let filled = self.read()?;
        let (raw, decoder, start) = (&self.raw[..filled], &mut self.decoder, text.len());
        let room = decoder.max_utf8_buffer_length_without_replacement(filled).unwrap_or(0);
        text.resize(start + room, 0);
        let (result, _, written) =
            decoder.decode_to_utf8_without_replacement(raw, &mut text[start..], filled == 0);
        text.truncate(start + written);
        self.malformed = result != DecoderResult::InputEmpty;
        let end = if self.ended { Some(0) } else { memchr::memchr2(CTRL_Z, 0, &text[start..]) };
        if let Some(end) = end {
            self.ended = true;
            self.malformed |=
                text.drain(start + end..).any(|c| c != CTRL_Z && !c.is_ascii_whitespace());
        }
        Ok(filled > 0 || self.malformed)
    }

    fn read(&mut self) -> io::Result<usize> {
        // Small inputs are common, and should not pay for a large buffer.
        self.raw.resize(if self.was_filled { CHUNK } else { self.raw.len().max(4096) }, 0);
        loop {
            match self.source.read(&mut self.raw) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                done => return done.inspect(|&len| self.was_filled = len == self.raw.len()),
            }
        }
    }
}

/// The whole of `source`, with every line ending as `\n`. Errors name it as `name`.
pub(crate) fn decode(name: &str, source: impl Read, limit: Limit) -> Result<String> {
    let mut decoded = Decoded::new(source);
    let mut bytes = Vec::new();
    let fault = loop {
        match decoded.pull(&mut bytes) {
            Ok(true) => limit.check(bytes.len()).map_err(|error| error.context(name))?,
            done => break done.err(),
        }
    };
    let text = with_line_feeds(bytes)?;
    match fault {
        Some(error) if text.is_empty() => Err(error.context(name)),
        Some(error) => Err(error.at(text.len()..text.len()).within(name, &text)),
        None => Ok(text),
    }
}

/// UTF-8 as text, with each carriage return gone, or made a line feed if it stood alone.
fn with_line_feeds(mut bytes: Vec<u8>) -> Result<String> {
    let (mut kept, mut start) = (0, 0);
    while let Some(len) = memchr::memchr(b'\r', &bytes[start..]) {
        let is_alone = bytes.get(start + len + 1) != Some(&b'\n');
        bytes[start + len] = b'\n';
        bytes.copy_within(start..=start + len, kept);
        (kept, start) = (kept + len + usize::from(is_alone), start + len + 1);
    }
    bytes.drain(kept..start);
    String::from_utf8(bytes).map_err(|error| Error::new(error.to_string()))
}

/// As [`decode`], for another program's output. What is no text in it becomes a wrong token.
pub(crate) fn decode_leniently(bytes: &[u8]) -> String {
    decode("", bytes, FILE_BYTES).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into_owned())
}

pub(crate) fn read_file(path: &Path, limit: Limit) -> Result<String> {
    // UTF-16 may be longer on disk than the text that the limit is on.
    let bytes = read_bytes(path, FILE_BYTES)?;
    // Plain ASCII needs no second copy, whose fresh pages would take longer than the reading.
    let is_plain = bytes.is_ascii() && memchr::memchr2(CTRL_Z, 0, &bytes).is_none();
    if is_plain && limit.check(bytes.len()).is_ok() {
        return with_line_feeds(bytes);
    }
    decode(&path.display().to_string(), &*bytes, limit)
        .map_err(|error| foreign(path, &bytes).unwrap_or(error))
}
