//! The tokens of a text that is all at hand, such as a contestant's output.

use crate::base::quoted;

#[derive(Clone, Copy)]
pub(crate) struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Tokens<'a> {
    /// The tokens of `text` from the byte `at` on.
    pub(crate) fn new(text: &'a str, at: usize) -> Self {
        Self { text, at }
    }

    /// Where the next token begins. If there is none, where the last one ended.
    pub(crate) fn offset(&self) -> usize {
        match self.text[self.at..].trim_ascii_start().len() {
            0 => self.at,
            rest => self.text.len() - rest,
        }
    }

    /// Whether the next token begins with no blank before it.
    pub(crate) fn is_inside_token(&self) -> bool {
        self.text.as_bytes().get(self.at).is_some_and(|byte| !byte.is_ascii_whitespace())
    }

    pub(crate) fn differ_only_in_case(one: &str, other: &str) -> bool {
        one.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
    }

    /// A token, or the lack of one, in a sentence.
    pub(crate) fn shown(token: Option<&str>) -> String {
        token.map_or("the end of the output".into(), quoted)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let start = self.offset();
        let token = self.text[start..].split_ascii_whitespace().next()?;
        self.at = start + token.len();
        Some(token)
    }
}
