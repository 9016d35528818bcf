//! Gathers output, and hands it on in large pieces.

use std::io::Write;

use crate::base::{Error, Number, Result};

pub(crate) struct Printer<'a> {
    pub(crate) text: Vec<u8>,
    /// Without a sink, all the text is kept.
    sink: Option<&'a mut dyn Write>,
    /// How much has been handed on.
    written: usize,
    /// The first doubt about what was printed, for whoever can show it.
    pub(crate) warning: Option<Error>,
}

/// A short text, padded so that it is copied as one block and not through a call.
#[derive(Clone, Copy, Default)]
pub(crate) struct PaddedText {
    text: [u8; 16],
    pub(super) len: u8,
}

impl PaddedText {
    pub(super) fn new(text: &[u8]) -> Option<Self> {
        let mut block = Self { len: text.len().try_into().ok()?, ..Self::default() };
        block.text.get_mut(..text.len())?.copy_from_slice(text);
        Some(block)
    }

    /// A number of at most eight digits, and not zero. It is split in halves three times over, each
    /// time in all lanes of one word, by multiplying with a reciprocal.
    #[inline]
    fn digits(value: u64) -> Self {
        let fours = (value / 10_000) | (value % 10_000) << 32;
        let high = (fours * 10_486) >> 20 & 0x7f_0000_007f;
        let twos = high | (fours - high * 100) << 16;
        let high = (twos * 103) >> 10 & 0x000f_000f_000f_000f;
        let ones = high | (twos - high * 10) << 8;
        let blank = ones.trailing_zeros() / 8;
        let text = u128::from((ones | 0x3030_3030_3030_3030) >> (8 * blank)).to_le_bytes();
        Self { text, len: 8 - blank as u8 }
    }

    pub(super) fn as_text(&self) -> &str {
        super::as_text(&self.text[..self.len.into()])
    }
}

impl<'a> Printer<'a> {
    pub(crate) fn new(sink: Option<&'a mut dyn Write>) -> Self {
        Self { text: Vec::new(), sink, written: 0, warning: None }
    }

    #[inline]
    pub(crate) fn put(&mut self, text: &[u8]) {
        self.text.extend_from_slice(text);
    }

    #[inline]
    pub(super) fn put_block(&mut self, block: &PaddedText) {
        let end = self.text.len() + usize::from(block.len);
        self.text.extend_from_slice(&block.text);
        self.text.truncate(end);
    }

    #[inline]
    pub(crate) fn number(&mut self, number: Number) {
        match number {
            Number::Whole(digit @ 0..=9) => self.text.push(b'0' + digit as u8),
            Number::Whole(value @ 10..100_000_000) => {
                self.put_block(&PaddedText::digits(value as u64))
            }
            Number::Whole(value) => self.put(itoa::Buffer::new().format(value).as_bytes()),
            Number::Real(_) | Number::Long { .. } => self.put(number.to_string().as_bytes()),
        }
    }

    #[inline]
    pub(crate) fn mark(&self) -> usize {
        self.written + self.text.len()
    }

    /// Drops what was put since `mark`, as far as it has not been handed on.
    pub(super) fn take_back(&mut self, mark: usize) {
        self.text.truncate(mark.saturating_sub(self.written));
    }

    /// Hands the text on if there is enough to be worth a system call.
    #[inline]
    pub(crate) fn spill(&mut self) -> Result<()> {
        if self.text.len() >= 64 << 10 { self.flush() } else { Ok(()) }
    }

    pub(crate) fn flush(&mut self) -> Result<()> {
        if let Some(sink) = &mut self.sink {
            let written = sink.write_all(&self.text).and_then(|()| sink.flush());
            self.written += self.text.len();
            self.text.clear();
            written?;
        }
        Ok(())
    }
}
