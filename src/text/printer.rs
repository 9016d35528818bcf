//! Gathers output, and hands it on in large pieces.

use std::io::Write;

use crate::cost::Number;
use crate::error::Result;

pub(crate) struct Printer<'a> {
    pub(crate) text: Vec<u8>,
    /// Without one, all the text is kept.
    sink: Option<&'a mut dyn Write>,
}

/// A short text, padded so that it is copied as one block and not through a call.
#[derive(Clone, Copy, Default)]
pub(crate) struct Block {
    text: [u8; 16],
    pub(super) len: u8,
}

impl Block {
    pub(super) fn new(text: &[u8]) -> Option<Self> {
        let mut block = Self { len: text.len().try_into().ok()?, ..Self::default() };
        block.text.get_mut(..text.len())?.copy_from_slice(text);
        Some(block)
    }

    pub(super) fn as_text(&self) -> &str {
        super::as_text(&self.text[..self.len.into()])
    }
}

impl<'a> Printer<'a> {
    pub(crate) fn new(sink: Option<&'a mut dyn Write>) -> Self {
        Self { text: Vec::new(), sink }
    }

    #[inline]
    pub(crate) fn put(&mut self, text: &[u8]) {
        self.text.extend_from_slice(text);
    }

    #[inline]
    pub(super) fn put_block(&mut self, block: &Block) {
        let end = self.text.len() + usize::from(block.len);
        self.text.extend_from_slice(&block.text);
        self.text.truncate(end);
    }

    #[inline]
    pub(crate) fn number(&mut self, number: Number) {
        match number {
            Number::Whole(digit @ 0..=9) => self.text.push(b'0' + digit as u8),
            Number::Whole(value) => self.put(itoa::Buffer::new().format(value).as_bytes()),
            Number::Real(value) => self.put(value.to_string().as_bytes()),
        }
    }

    /// Hands the text on if there is enough to be worth a system call.
    #[inline]
    pub(crate) fn spill(&mut self) -> Result<()> {
        if self.text.len() >= 64 << 10 { self.flush() } else { Ok(()) }
    }

    pub(crate) fn flush(&mut self) -> Result<()> {
        if let Some(sink) = &mut self.sink {
            let written = sink.write_all(&self.text).and_then(|()| sink.flush());
            self.text.clear();
            written?;
        }
        Ok(())
    }
}
