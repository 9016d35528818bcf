//! Keeps the numbers that a template spells from minijinja's compiler. That would calculate with them as
//! floats, and so find `0.1 + 0.2 == 0.3` false.
//!
//! Each is replaced by a name of the same length, so that every error keeps its place. Once the program is
//! compiled, the numbers take the places of those names.

use std::ops::Range;

use minijinja::Value as Jinja;
use minijinja::machinery::{Instruction, Instructions};

use crate::base::{Number, Result};
use crate::text::Value;

/// A number in the source. Minijinja's lexer has read it as `value`.
pub(super) struct SpeltNumber {
    pub(super) span: Range<usize>,
    pub(super) value: Jinja,
}

impl SpeltNumber {
    /// Replaces it in `source` by a name. A decimal gets back the digits that a float lost.
    pub(super) fn hide(&mut self, source: &mut String) -> Result<()> {
        let written = source[self.span.clone()].replace('_', "");
        if !self.value.is_integer()
            && let Some(number) = Number::of_decimal(&written)
        {
            let number = number.map_err(|error| error.at(self.span.clone()))?;
            if !matches!(number, Number::Real(_)) {
                self.value = Value::Number(number).into();
            }
        }
        source.replace_range(self.span.clone(), &"_".repeat(self.span.len()));
        Ok(())
    }
}

/// Puts each of the `hidden` numbers, which are in the order of `source`, back into its `code`.
pub(super) fn restore(code: &mut Instructions, source: &str, hidden: &[SpeltNumber]) {
    let mut at = 0;
    while let Some(instruction) = code.get_mut(at) {
        // A name is a slice of the source, so its address tells which one it is.
        if let Instruction::Lookup(name) = *instruction
            && let Some(start) = name.as_ptr().addr().checked_sub(source.as_ptr().addr())
            && let Ok(place) = hidden.binary_search_by_key(&start, |numeral| numeral.span.start)
        {
            *instruction = Instruction::LoadConst(hidden[place].value.clone());
        }
        at += 1;
    }
}
