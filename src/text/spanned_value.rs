//! A TOML value that knows its place in its file, so that any error can point at it.

use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Source, lookup};
use crate::base::{Error, ErrorKind, Number, Result, limits};

#[derive(Clone)]
pub(crate) struct SpannedValue {
    pub(crate) source: Arc<Source>,
    span: Range<usize>,
    pub(crate) kind: Kind,
}

#[derive(Clone)]
pub(crate) enum Kind {
    Text(Arc<str>),
    Number(Number),
    Flag(bool),
    List(Arc<[SpannedValue]>),
    /// Keys and values, in the order written.
    Table(Arc<[(SpannedValue, SpannedValue)]>),
}

impl SpannedValue {
    /// The table that a whole file is.
    pub(crate) fn parse(source: Source) -> Result<Self> {
        let source = Arc::new(source);
        // The parser takes some hundred bytes for each value, before any can be counted.
        let marks =
            source.text.bytes().filter(|byte| matches!(byte, b',' | b'=' | b'[' | b'{')).count();
        limits::CONFIG_VALUES.check(marks).map_err(|error| error.context(&source.name))?;
        let table = DeTable::parse(&source.text).map_err(|error| syntax_error(&error, &source))?;
        Self::convert(&source, Spanned::new(0..0, DeValue::Table(table.into_inner())))
    }

    /// A value given on the command line after `flag`: TOML if it is a list, else a string.
    pub(crate) fn of_flag(flag: &str, text: &str) -> Result<Self> {
        let is_cell = !flag.ends_with("piece");
        let listed = is_cell && text.contains(',') && !text.starts_with('[');
        let text = if listed { format!("[{text}]") } else { text.to_owned() };
        let source = Arc::new(Source { name: flag.into(), text, path: None });
        if !source.text.starts_with('[') || !is_cell {
            let kind = Kind::Text(source.text.as_str().into());
            return Ok(Self { span: 0..source.text.len(), kind, source });
        }
        let value = DeValue::parse(&source.text).map_err(|error| syntax_error(&error, &source))?;
        Self::convert(&source, value)
    }

    /// A value given for `name` on the command line: TOML if it is that, and else a string.
    pub(crate) fn of_setting(name: &str, text: &str) -> Result<Self> {
        let source = Arc::new(Source {
            name: format!("the value given for {name}"),
            text: text.into(),
            path: None,
        });
        match DeValue::parse(&source.text) {
            Ok(value) => Self::convert(&source, value),
            Err(_) => Ok(Self { span: 0..text.len(), kind: Kind::Text(text.into()), source }),
        }
    }

    fn convert(source: &Arc<Source>, value: Spanned<DeValue>) -> Result<Self> {
        let span = value.span();
        let at = |span, kind| Self { source: Arc::clone(source), span, kind };
        let blame = |error: Error| source.blame(error, span.clone());
        let fail = |message: &str| blame(Error::new(message));
        let kind = match value.into_inner() {
            DeValue::String(text) => Kind::Text(text.into()),
            DeValue::Integer(value) => {
                let value = i64::from_str_radix(value.as_str(), value.radix());
                let value = value.map_err(|_| fail("this number overflows 64 bits"))?;
                Kind::Number(Number::Whole(value))
            }
            DeValue::Float(value) => {
                let size = value.as_str().strip_prefix('-').and_then(Number::of_decimal);
                if let Some(Ok(Number::Long { .. }) | Err(_)) = size {
                    let message = "this negative number has more digits than a float keeps";
                    return Err(fail(message).help("put it in quotes, as a formula"));
                }
                let number = Number::of_decimal(value.as_str());
                Kind::Number(number.ok_or_else(|| fail("this is no number"))?.map_err(blame)?)
            }
            DeValue::Boolean(flag) => Kind::Flag(flag),
            DeValue::Datetime(_) => {
                return Err(fail("no key takes a date; put quotes round it to make it text"));
            }
            DeValue::Array(items) => Kind::List(
                items.into_iter().map(|item| Self::convert(source, item)).collect::<Result<_>>()?,
            ),
            DeValue::Table(table) => {
                let mut entries: Vec<_> = table.into_iter().collect();
                entries.sort_by_key(|(key, _)| key.span().start);
                let entry = |(key, value): (Spanned<std::borrow::Cow<str>>, _)| {
                    let key = at(key.span(), Kind::Text(key.into_inner().into()));
                    Ok((key, Self::convert(source, value)?))
                };
                Kind::Table(entries.into_iter().map(entry).collect::<Result<_>>()?)
            }
        };
        Ok(at(span, kind))
    }

    /// A value that stands in no file. Its errors are put after `name`.
    pub(crate) fn unwritten(name: &str, kind: Kind) -> Self {
        let source = Source { name: name.into(), text: name.into(), path: None };
        Self { source: Arc::new(source), span: 0..0, kind }
    }

    /// Another value in this one's place.
    pub(crate) fn replaced(&self, kind: Kind) -> Self {
        Self { kind, ..self.clone() }
    }

    /// This value with no place to show, for a config that nobody wrote.
    pub(crate) fn unplaced(&self) -> Self {
        let kind = match &self.kind {
            Kind::Table(entries) => Kind::Table(
                entries.iter().map(|(key, value)| (key.clone(), value.unplaced())).collect(),
            ),
            kind => kind.clone(),
        };
        Self { span: 0..0, ..self.replaced(kind) }
    }

    /// This table with `key` set to `value`.
    pub(crate) fn with(&self, key: &str, value: Self) -> Result<Self> {
        let others =
            self.entries()?.iter().filter(|(other, _)| other.as_text() != Some(key)).cloned();
        let entry = (value.replaced(Kind::Text(key.into())), value);
        Ok(self.replaced(Kind::Table(others.chain([entry]).collect())))
    }

    /// Points `error` at this value; or inside it, if it is a string and `error` marks a part.
    #[cold]
    pub(crate) fn blame(&self, error: Error) -> Error {
        if error.is_located() {
            return error;
        }
        if self.span.is_empty() && !self.source.text.is_empty() || error.kind() == ErrorKind::Closed
        {
            return error.unmarked().context_once(&self.source.name);
        }
        let span = error.span().and_then(|span| self.inner_span(span)).unwrap_or(self.span.clone());
        self.source.blame(error, span)
    }

    /// Points `error` at these bytes of [`Self::written`].
    pub(crate) fn blame_written(&self, error: Error, span: Range<usize>) -> Error {
        self.source.blame(error, self.span.start + span.start..self.span.start + span.end)
    }

    fn inner_span(&self, span: Range<usize>) -> Option<Range<usize>> {
        let (text, written) = (self.as_text()?, self.source.text.get(self.span.clone())?);
        let start = match written.rfind(text) {
            Some(start) => start + span.start,
            // Escapes have shifted things, so look for the same occurrence of the marked text.
            None => {
                let marked = text.get(span.clone()).filter(|marked| !marked.is_empty())?;
                written.match_indices(marked).nth(text[..span.start].matches(marked).count())?.0
            }
        };
        Some(self.span.start + start..self.span.start + start + span.len())
    }

    #[cold]
    pub(crate) fn error(&self, message: impl Into<String>) -> Error {
        self.blame(Error::new(message))
    }

    #[cold]
    pub(crate) fn expected(&self, what: &str) -> Error {
        let found = match self.kind {
            Kind::Text(_) => "a string",
            Kind::Number(_) => "a number",
            Kind::Flag(_) => "true or false",
            Kind::List(_) => "a list",
            Kind::Table(_) => "a table",
        };
        self.error(format!("expected {what}, found {found}"))
    }

    /// Its text in its file.
    pub(crate) fn written(&self) -> &str {
        self.source.text.get(self.span.clone()).unwrap_or("")
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        if let Kind::Text(text) = &self.kind { Some(text) } else { None }
    }

    /// Whether this is the string `word`, in any letter case.
    pub(crate) fn is(&self, word: &str) -> bool {
        self.as_text().is_some_and(|text| text.trim().eq_ignore_ascii_case(word))
    }

    pub(crate) fn text(&self) -> Result<&str> {
        self.as_text().ok_or_else(|| self.expected("a string"))
    }

    pub(crate) fn flag(&self) -> Result<bool> {
        let Kind::Flag(flag) = self.kind else { return Err(self.expected("true or false")) };
        Ok(flag)
    }

    /// The items of a list; any other value is a list of one.
    pub(crate) fn items(&self) -> &[Self] {
        if let Kind::List(items) = &self.kind { items } else { std::slice::from_ref(self) }
    }

    pub(crate) fn entries(&self) -> Result<&[(Self, Self)]> {
        let Kind::Table(entries) = &self.kind else { return Err(self.expected("a table")) };
        Ok(entries)
    }

    /// The entry of `options` that this string names.
    pub(crate) fn choice<N: AsRef<str>, T: Clone>(
        &self,
        what: &str,
        options: &[(N, T)],
    ) -> Result<T> {
        let names = Vec::from_iter(options.iter().map(|(name, _)| name.as_ref()));
        self.place_among(what, &names).map(|place| options[place].1.clone())
    }

    /// The part of [`Self::choice`] that is not generic, and so is compiled once.
    fn place_among(&self, what: &str, names: &[&str]) -> Result<usize> {
        let Some(text) = self.as_text() else {
            let quoted = Vec::from_iter(names.iter().map(|name| format!("{name:?}")));
            return Err(self.expected(&quoted.join(" or ")));
        };
        let places = Vec::from_iter(names.iter().copied().zip(0..));
        lookup(what, text.trim(), &places).copied().map_err(|error| self.blame(error))
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        let Kind::Table(entries) = &self.kind else { return None };
        entries.iter().find(|(name, _)| name.as_text() == Some(key)).map(|(_, value)| value)
    }

    /// `read` of the value of `key`, if there is one.
    pub(crate) fn read<'a, T>(
        &'a self,
        key: &str,
        read: impl FnOnce(&'a Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub(crate) fn require(&self, key: &str, example: &str) -> Result<&Self> {
        self.get(key).ok_or_else(|| {
            self.blame(Error::new(format!("`{key}` is missing")).help(format!("add {example}")))
        })
    }
}

fn syntax_error(error: &toml::de::Error, source: &Source) -> Error {
    source.blame(Error::new(error.message().trim()), error.span().unwrap_or(0..0))
}
