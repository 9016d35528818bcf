//! The Netpbm images PBM, PGM and PPM, in text or in binary.

use super::pixels::{Image, check_size};
use crate::base::{Error, Result};

const TOO_BRIGHT: &str = "has a pixel above its greatest value";

struct Scanner<'a> {
    rest: &'a [u8],
    format: &'static str,
}

/// `bytes` must begin with `P` and a digit from 1 to 6.
pub(super) fn decode_pnm(bytes: &[u8]) -> Result<Image> {
    let kind = usize::from(bytes[1] - b'1');
    let (is_bitmap, is_binary) = (kind % 3 == 0, kind >= 3);
    let mut scanner = Scanner { rest: &bytes[2..], format: ["PBM", "PGM", "PPM"][kind % 3] };
    let (cols, rows) = (scanner.number(usize::MAX)?, scanner.number(usize::MAX)?);
    let size @ [rows, cols] = check_size(rows, cols)?;
    let white = if is_bitmap { 255 } else { scanner.number(usize::MAX)? };
    let white = u16::try_from(white).ok().filter(|&white| white > 0);
    let white =
        white.ok_or_else(|| scanner.fault("has a greatest value that is not from 1 to 65535"))?;
    let channels = if kind % 3 == 2 { 3 } else { 1 };
    let (count, width) = (rows * cols * channels, if white > 255 { 2 } else { 1 });
    // In a bitmap, 1 is black.
    let level_of_bit = |bit: u8| if bit == 0 { 255 } else { 0 };
    let samples = match (is_binary, is_bitmap) {
        (true, false) => {
            let raster = scanner.raster(count * width)?;
            let greatest = &white.to_be_bytes()[2 - width..];
            if white != 255 && raster.chunks(width).any(|sample| sample > greatest) {
                return Err(scanner.fault(TOO_BRIGHT));
            }
            raster.to_vec()
        }
        (true, true) => {
            let lines = scanner.raster(rows * cols.div_ceil(8))?.chunks(cols.div_ceil(8).max(1));
            let level = |line: &[u8], col: usize| level_of_bit(line[col / 8] << (col % 8) >> 7);
            lines.flat_map(|line| (0..cols).map(move |col| level(line, col))).collect()
        }
        (false, _) => {
            let (digits, most) = if is_bitmap { (1, 1) } else { (usize::MAX, white.into()) };
            let mut samples = Vec::new();
            for _ in 0..count {
                match scanner.number(digits)? {
                    level if level > most => return Err(scanner.fault(TOO_BRIGHT)),
                    bit if is_bitmap => samples.push(level_of_bit(bit as u8)),
                    level => samples.extend(&level.to_be_bytes()[8 - width..]),
                }
            }
            samples
        }
    };
    Ok(Image { size, channels, white, is_bitmap, samples })
}

impl<'a> Scanner<'a> {
    fn fault(&self, what: &str) -> Error {
        Error::new(format!("this {} image {what}", self.format)).help("copy or save it again")
    }

    fn skip_comment(&mut self) {
        if self.rest.starts_with(b"#") {
            let end = memchr::memchr2(b'\n', b'\r', self.rest).unwrap_or(self.rest.len());
            self.rest = &self.rest[end..];
        }
    }

    /// Reads a number of at most so many `digits`, after any blanks and comments.
    fn number(&mut self, digits: usize) -> Result<u64> {
        while self.rest.first().is_some_and(|&byte| byte == b'#' || byte.is_ascii_whitespace()) {
            self.skip_comment();
            self.rest = self.rest.trim_ascii_start();
        }
        let len = self.rest.iter().take(digits).take_while(|byte| byte.is_ascii_digit()).count();
        if self.rest.is_empty() {
            return Err(self.fault("is cut short"));
        } else if len == 0 {
            return Err(self.fault("has text where a number should be"));
        }
        let (number, rest) = self.rest.split_at(len);
        self.rest = rest;
        let digits = number.iter().map(|digit| u64::from(digit - b'0'));
        Ok(digits.fold(0, |sum, digit| sum.saturating_mul(10).saturating_add(digit)))
    }

    /// The `len` bytes after the one blank that ends the header.
    fn raster(&mut self, len: usize) -> Result<&'a [u8]> {
        self.skip_comment();
        // A header that was written as text on Windows ends in two.
        let blanks =
            if self.rest.starts_with(b"\r\n") && self.rest.len() == len + 2 { 2 } else { 1 };
        self.rest.get(blanks..blanks + len).ok_or_else(|| {
            let found = self.rest.len().saturating_sub(1);
            self.fault(&format!("is cut short: it has {found} of {len} bytes of pixels"))
        })
    }
}
