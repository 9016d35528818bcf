//! Finds where each case of an input begins, and where the cases end.

use crate::base::{Result, quoted};
use crate::text::{Blanks, Reader, as_text};

/// How a judge's input says where its cases end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cases {
    /// There is one case.
    #[default]
    Once,
    /// The number of cases comes first.
    Count,
    /// Cases run to the end of the input.
    Eof,
    /// These whitespace-separated tokens stand where a case would begin.
    Until(String),
}

pub(crate) struct Framing {
    /// How many cases there are, if that is said beforehand.
    count: Option<u64>,
    until: Vec<String>,
    /// How many cases have begun.
    pub(crate) begun: u64,
    /// Where the last case began.
    position: Option<u64>,
}

impl Framing {
    /// The `separators` are those that may come before a case.
    pub(crate) fn new(cases: &Cases, separators: &str, reader: &mut Reader) -> Result<Self> {
        reader.blanks = Blanks::with(separators);
        let (mut count, mut until) = (None, Vec::new());
        match cases {
            Cases::Once => count = Some(1),
            Cases::Eof => {}
            Cases::Until(tokens) => until.extend(reader.blanks.tokens(tokens).map(Into::into)),
            Cases::Count => {
                let found = reader.integer("the number of cases")?;
                let wrong =
                    |_| reader.error(format!("expected the number of cases, found {found}"));
                count = Some(found.try_into().map_err(wrong)?);
            }
        }
        Ok(Self { count, until, begun: 0, position: None })
    }

    /// Whether no case is left. It may wait for more input.
    #[inline]
    pub(crate) fn is_over(&mut self, reader: &mut Reader) -> Result<bool> {
        let is_over = match self.count {
            Some(count) => self.begun == count,
            None => {
                !reader.skip_blanks()? || !self.until.is_empty() && reader.accept(&self.until)?
            }
        };
        if is_over {
            self.count = Some(self.begun);
        }
        Ok(is_over)
    }

    /// The number of the next case, if there is one.
    #[inline]
    pub(crate) fn next(&mut self, reader: &mut Reader) -> Result<Option<u64>> {
        if self.is_over(reader)? {
            return Ok(None);
        }
        if self.position.replace(reader.position()) == Some(reader.position()) {
            return Err(reader.error("a case reads nothing, so there can be only one"));
        }
        self.begun += 1;
        Ok(Some(self.begun))
    }

    /// Refuses input after the last case. It shows that the cases were not read as they were meant.
    pub(crate) fn refuse_leftover(reader: &mut Reader) -> Result<()> {
        let Some(token) = reader.peek()?.map(|token| quoted(as_text(token))) else { return Ok(()) };
        Err(reader.error(format!("input is left over after the last case, from {token} on")).help(
            "check `cases` and `read`, in which `_` reads a number that is not needed, \
                 and a blank line ends a list of `*` items; or remove it",
        ))
    }
}
