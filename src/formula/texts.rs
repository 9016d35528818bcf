//! Symbols and strings as whole numbers, so that compiled code compares them in one step.
//!
//! A map may have millions of different numbers as symbols, so those and single characters are
//! their own codes. Only other strings are kept in a table.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

/// The codes of the empty string, of the first character, of the first string in the table, and of
/// the number zero.
pub(super) const EMPTY: i64 = 0;
const CHARS: i64 = 1;
const TABLE: i64 = 1 << 21;
const NUMBERS: i64 = 1 << 62;

#[derive(Default)]
pub(super) struct Texts {
    strings: Vec<String>,
    codes: FxHashMap<String, i64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum LetterCase {
    Lower,
    Upper,
}

impl LetterCase {
    /// A letter whose other case is several characters stays as it is.
    fn of(self, c: char) -> char {
        let (first, len) = match self {
            Self::Lower => (c.to_lowercase().next(), c.to_lowercase().len()),
            Self::Upper => (c.to_uppercase().next(), c.to_uppercase().len()),
        };
        if len == 1 { first.unwrap_or(c) } else { c }
    }

    pub(super) fn of_all(self, text: &str) -> String {
        text.chars().map(|c| self.of(c)).collect()
    }
}

fn of_char(c: char) -> i64 {
    CHARS + i64::from(u32::from(c))
}

fn as_char(code: i64) -> Option<char> {
    char::from_u32(code.checked_sub(CHARS)?.try_into().ok()?)
}

impl Texts {
    /// The code of `text`. Its other letter cases get theirs too, for [`Self::in_case`].
    pub(super) fn enter(&mut self, text: &str) -> i64 {
        if let Some(code) = self.find(text) {
            return code;
        }
        let code = TABLE + self.strings.len() as i64;
        self.strings.push(text.into());
        self.codes.insert(text.into(), code);
        for case in [LetterCase::Lower, LetterCase::Upper] {
            self.enter(&case.of_all(text));
        }
        code
    }

    fn find(&self, text: &str) -> Option<i64> {
        let mut chars = text.chars();
        let Some(first) = chars.next() else { return Some(EMPTY) };
        if chars.next().is_none() {
            return Some(of_char(first));
        }
        let number = if ('1'..='9').contains(&first) { text.parse::<i64>().ok() } else { None };
        let code = number.and_then(|number| number.checked_add(NUMBERS));
        code.or_else(|| self.codes.get(text).copied())
    }

    pub(super) fn spell(&self, code: i64) -> Cow<'_, str> {
        match code {
            NUMBERS.. => (code - NUMBERS).to_string().into(),
            TABLE.. => self.strings.get((code - TABLE) as usize).map_or("", |text| text).into(),
            _ => as_char(code).map(String::from).unwrap_or_default().into(),
        }
    }

    pub(super) fn in_case(&self, code: i64, case: LetterCase) -> i64 {
        match as_char(code) {
            Some(c) => of_char(case.of(c)),
            None => self.find(&case.of_all(&self.spell(code))).unwrap_or(code),
        }
    }

    pub(super) fn len(&self, code: i64) -> i64 {
        as_char(code).map_or_else(|| self.spell(code).chars().count() as i64, |_| 1)
    }

    /// The character at `index`, which counts from the end if it is negative.
    pub(super) fn char_at(&self, code: i64, index: i64) -> Option<i64> {
        let text = self.spell(code);
        match usize::try_from(index) {
            Ok(index) if text.is_ascii() => text.as_bytes().get(index).map(|&byte| byte.into()),
            Ok(index) => text.chars().nth(index),
            Err(_) => text.chars().nth_back(!index as usize),
        }
        .map(of_char)
    }

    pub(super) fn is_in(&self, part: i64, whole: i64) -> bool {
        match as_char(part) {
            Some(c) => self.spell(whole).contains(c),
            None => self.spell(whole).contains(&*self.spell(part)),
        }
    }

    pub(super) fn is_less(&self, one: i64, other: i64) -> bool {
        if one.max(other) < TABLE { one < other } else { self.spell(one) < self.spell(other) }
    }
}
