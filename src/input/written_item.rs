//! The items of a `read` string, cut apart but not yet understood.

use std::ops::Range;

use crate::base::{Error, Result};
use crate::formula::{Expression, Names};
use crate::text::lookup;

/// One `name[:type][*count]`.
pub(crate) struct WrittenItem<'a> {
    pub(crate) name: &'a str,
    kind: Option<&'a str>,
    count: Option<&'a str>,
    span: Range<usize>,
    /// How many `;` follow it.
    pub(super) line_ends: usize,
}

impl<'a> WrittenItem<'a> {
    /// The items of `read`. Spaces inside brackets belong to the item.
    pub(crate) fn all(read: &'a str) -> Vec<Self> {
        let (mut items, mut start, mut depth) = (Vec::<Self>::new(), 0, 0i32);
        for (at, c) in read.char_indices().chain([(read.len(), ' ')]) {
            depth += i32::from(c == '(') - i32::from(c == ')');
            // In `;:cell` it is a symbol of the legend.
            let ends_line = c == ';' && !read[at + 1..].starts_with(':');
            if at < read.len() && (depth > 0 || !ends_line && !c.is_whitespace()) {
                continue;
            }
            items.extend((start < at).then(|| Self::new(read, start..at)));
            if let Some(last) = items.last_mut() {
                last.line_ends += usize::from(ends_line);
            }
            start = at + c.len_utf8();
        }
        items
    }

    fn new(read: &'a str, span: Range<usize>) -> Self {
        let split = |text: &'a str, sign| {
            text.split_once(sign).map_or((text, None), |(head, rest)| (head, Some(rest)))
        };
        let (head, count) = split(&read[span.clone()], '*');
        let (name, kind) = split(head, ':');
        Self { name, kind, count, span, line_ends: 0 }
    }

    pub(super) fn name_span(&self) -> Range<usize> {
        self.span.start..self.span.start + self.name.len()
    }

    pub(super) fn is_repeated(&self) -> bool {
        self.count.is_some()
    }

    /// Whether it has a `*` with no count.
    pub(super) fn is_open_list(&self) -> bool {
        self.count == Some("")
    }

    /// The one of `types` that it names. The default is the first.
    pub(crate) fn kind<T: Copy>(&self, types: &[(&str, T)]) -> Result<T> {
        let Some(kind) = self.kind else { return Ok(types[0].1) };
        let start = self.name_span().end + 1;
        lookup("type", kind, types).copied().map_err(|error| error.at(start..start + kind.len()))
    }

    /// Its count, as an expression over the `names` that are known before `slot` is read.
    pub(crate) fn count(&self, names: &Names, slot: usize) -> Result<Option<Expression>> {
        let compile = |count: &str| {
            Expression::compile_before(count, names, slot)
                .map_err(|error| error.shifted(self.span.end - count.len()))
        };
        self.count.map(compile).transpose()
    }

    /// Marks the whole item, unless `error` marks a part.
    pub(crate) fn mark(&self, error: Error) -> Error {
        error.or_at(self.span.clone())
    }
}
