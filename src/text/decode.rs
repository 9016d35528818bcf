//! The one way in for all text. Whatever was saved, UTF-8 comes out, with no byte-order mark
//! and no final Ctrl-Z.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::foreign;
use crate::base::error::{Error, Result};
use crate::base::limits::{FILE_BYTES, Limit};

const CHUNK: u64 = 64 << 10;
const CTRL_Z: u8 = 0x1a;

/// A stream of bytes being decoded.
pub(super) struct Decoded<'a> {
    source: Box<dyn Read + 'a>,
    raw: Vec<u8>,
    /// Absent until the first bytes have shown the encoding.
    decoder: Option<Decoder>,
    /// Whether a Ctrl-Z has been seen, after which only blanks may follow.
    ended: bool,
    malformed: bool,
}

impl<'a> Decoded<'a> {
    pub(super) fn new(source: impl Read + 'a) -> Self {
        Self {
            source: Box::new(source),
            raw: Vec::new(),
            decoder: None,
            ended: false,
            malformed: false,
        }
    }

    /// Appends the next stretch of text to `text`, and says whether there may be more.
    ///
    /// Text before a fault is delivered first, so the fault is reported at its line.
    pub(super) fn pull(&mut self, text: &mut Vec<u8>) -> Result<bool> {
        if self.malformed {
            return Err(Error::new("this is not text in a known encoding")
                .help("save it as UTF-8 or UTF-16"));
        }
        let mut filled = self.read(0)?;
        // A byte-order mark may arrive in pieces.
        while self.decoder.is_none()
            && (1..4).contains(&filled)
            && !self.raw[..filled].contains(&b'\n')
        {
            match self.read(filled)? {
                0 => break,
                more => filled += more,
            }
        }
        let raw = &self.raw[..filled];
        let decoder = self.decoder.get_or_insert_with(|| sniff(raw).new_decoder());
        let start = text.len();
        let room = if decoder.encoding() == UTF_8 { filled } else { 2 * filled };
        text.resize(start + room + 16, 0);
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

    fn read(&mut self, from: usize) -> io::Result<usize> {
        // Small inputs are common, and should not pay for a large buffer.
        let size = if self.decoder.is_some() { CHUNK as usize } else { 4096 };
        self.raw.resize(size, 0);
        loop {
            match self.source.read(&mut self.raw[from..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                done => return done,
            }
        }
    }
}

/// The encoding of text without a byte-order mark. UTF-16 shows by the zero half of its ASCII.
fn sniff(start: &[u8]) -> &'static Encoding {
    match start {
        [0, 1..=255, ..] => UTF_16BE,
        [1..=255, 0, ..] => UTF_16LE,
        _ => UTF_8,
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

pub(crate) fn read_bytes(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    let name = path.display();
    let unread = |error| Error::from(error).context(format_args!("cannot read {name}"));
    let file = File::open(path).map_err(unread)?;
    let len = file.metadata().map_or(0, |metadata| metadata.len());
    limit.check(len).map_err(|error| error.context(&name))?;
    let mut bytes = Vec::with_capacity(len as usize);
    file.take(limit.most + 1).read_to_end(&mut bytes).map_err(unread)?;
    limit.check(bytes.len()).map(|()| bytes).map_err(|error| error.context(&name))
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
