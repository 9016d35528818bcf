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
        let unsigned = text.split(|c| self.has_char(c)).filter(|token| !token.is_empty());
        unsigned.map(move |token| {
            let start = token.as_ptr().addr() - text.as_ptr().addr();
            let byte = |back| start.checked_sub(back).map_or(b' ', |at| text.as_bytes()[at]);
            let is_signed = self.is_minus([byte(2), byte(1), byte(0)]);
            &text[start - usize::from(is_signed)..start + token.len()]
        })
    }

    /// Whether the middle byte is a number's sign, even where `-` is a separator: `3--4` is 3 and -4.
    pub(crate) fn is_minus(&self, [before, byte, after]: [u8; 3]) -> bool {
        byte == b'-' && self.has(before) && after.is_ascii_digit()
    }

    /// `text` with spaces in place of its separators.
    pub(crate) fn spaced<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if *self == Self::WHITESPACE {
            return text.into();
        }
        Vec::from_iter(self.tokens(text)).join(" ").into()
    }
}
