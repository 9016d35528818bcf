//! What stands between the tokens of a judge's input.

use std::borrow::Cow;

/// Whitespace, and any separators that a problem adds to it. They are all ASCII.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Blanks([bool; 256]);

impl Blanks {
    pub(crate) const WHITESPACE: Self = Self::with("");

    /// Those `separators` that are not ASCII are left out.
    pub(crate) const fn with(separators: &str) -> Self {
        let (mut table, separators, mut at) = ([false; 256], separators.as_bytes(), 0);
        while at < table.len() {
            table[at] = (at as u8).is_ascii_whitespace();
            at += 1;
        }
        at = 0;
        while at < separators.len() {
            table[separators[at] as usize] = separators[at].is_ascii();
            at += 1;
        }
        Self(table)
    }

    #[inline(always)]
    pub(crate) fn has(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }

    fn has_char(&self, c: char) -> bool {
        c.is_ascii() && self.has(c as u8)
    }

    pub(crate) fn fill(&self, text: &[u8]) -> bool {
        text.iter().all(|&byte| self.has(byte))
    }

    pub(crate) fn tokens<'a>(&self, text: &'a str) -> impl DoubleEndedIterator<Item = &'a str> {
        text.split(|c| self.has_char(c)).filter(|token| !token.is_empty())
    }

    /// `text` with a space for each separator.
    pub(crate) fn spaced<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if *self == Self::WHITESPACE {
            return text.into();
        }
        text.replace(|c| self.has_char(c), " ").into()
    }
}
