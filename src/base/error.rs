//! The one error type: what went wrong, where, and what to do about it.
//!
//! A parser marks a span of the text it was given; whoever knows the file that text came from
//! turns the span into an excerpt.

use std::fmt;
use std::io;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// A result whose error is wazir's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A config, a map or a judge's input is wrong, or a file cannot be read or written.
    Input,
    /// The strategy asked for cannot serve this search.
    Unfit,
    /// A search looked at as many cells as its `limit` allows.
    Stopped,
    /// One of the stated limits on size was passed.
    Limit,
    /// Whoever was reading the output has stopped reading.
    Closed,
    /// The test given to [`interruptible`](crate::interruptible) said to stop.
    Interrupted,
}

/// What an error is about, for code that treats some errors apart. No code reads a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// A name is none of those known.
    UnknownName,
    /// The legend lacks this symbol.
    UnknownSymbol(String),
    /// A row of a map is not as long as the first.
    Ragged,
    /// A template or an expression used a null as a value.
    Null,
    /// A formula asked for an item that a list does not have.
    BadIndex,
    /// The type of a formula's value cannot be told before there is a case.
    Untyped,
    /// A query has no start, or with `false` no goal.
    NoEnd(bool),
    /// A cost, or a sum of them, needs more than 63 bits.
    Overflow,
    /// A search took longer than a comparison allows.
    Overrun,
    /// A formula of `require` is neither true nor false, which is no fault of the input.
    FaultyRequirement,
    /// A strategy refused, for this reason.
    Refusal(String),
}

/// Anything that can go wrong. It displays as rustc's errors do, with the offending line.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    cause: Option<Cause>,
    message: String,
    help: Option<String>,
    example: Option<String>,
    span: Option<Range<usize>>,
    excerpt: Option<Excerpt>,
}

#[derive(Clone)]
struct Excerpt {
    file: String,
    line: usize,
    column: usize,
    text: String,
    span: Range<usize>,
}

impl Error {
    /// An error about bad input.
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self::of(ErrorKind::Input, message)
    }

    #[cold]
    pub(crate) fn of(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            cause: None,
            message: message.into(),
            help: None,
            example: None,
            span: None,
            excerpt: None,
        }))
    }

    /// Adds a line that says what to do.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// What kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Whether the fault is that costs overflow, which smaller ones may mend.
    pub fn is_overflow(&self) -> bool {
        self.is_because(&Cause::Overflow)
    }

    /// The first line of the error, without its excerpt or help.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file that the fault is in, or a name such as `config` for text that has none.
    pub fn file(&self) -> Option<&str> {
        Some(&self.0.excerpt.as_ref()?.file)
    }

    /// The line of the fault, from 1.
    pub fn line(&self) -> Option<usize> {
        Some(self.0.excerpt.as_ref()?.line)
    }

    /// The column of the fault, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        Some(self.0.excerpt.as_ref()?.column)
    }

    /// The column just past the fault, or past its first line.
    pub fn end_column(&self) -> Option<usize> {
        let Excerpt { column, text, span, .. } = self.0.excerpt.as_ref()?;
        Some(column + text[span.clone()].chars().count())
    }

    pub(crate) fn because(mut self, cause: Cause) -> Self {
        self.0.cause = Some(cause);
        self
    }

    pub(crate) fn is_because(&self, cause: &Cause) -> bool {
        self.0.cause.as_ref() == Some(cause)
    }

    /// The symbol that the legend lacks, if that is the fault.
    pub(crate) fn unknown_symbol(&self) -> Option<&str> {
        if let Some(Cause::UnknownSymbol(symbol)) = &self.0.cause { Some(symbol) } else { None }
    }

    /// Why a strategy refused, if that is what happened.
    pub(crate) fn refusal(&self) -> Option<&str> {
        if let Some(Cause::Refusal(reason)) = &self.0.cause { Some(reason) } else { None }
    }

    /// Adds a config of our own making that shows the fault.
    pub(crate) fn quoting(mut self, config: &str) -> Self {
        self.0.example = Some(config.into());
        self
    }

    /// Puts `context` and a colon before the message.
    pub(crate) fn context(mut self, context: impl fmt::Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    /// [`Self::context`], unless the message begins with it already.
    pub(crate) fn context_once(self, context: &str) -> Self {
        let has_it =
            self.message().strip_prefix(context).is_some_and(|rest| rest.starts_with(": "));
        if has_it { self } else { self.context(context) }
    }

    /// Marks the bytes at fault in the text being parsed.
    pub(crate) fn at(mut self, span: Range<usize>) -> Self {
        self.0.span = Some(span);
        self
    }

    /// [`Self::at`], unless some part of those bytes is marked already.
    pub(crate) fn or_at(self, span: Range<usize>) -> Self {
        if self.0.span.is_some() { self } else { self.at(span) }
    }

    /// Moves the mark, for a parser that was given the text from byte `by` on.
    pub(crate) fn shifted(mut self, by: usize) -> Self {
        self.0.span = self.0.span.take().map(|span| span.start + by..span.end + by);
        self
    }

    pub(crate) fn unmarked(mut self) -> Self {
        self.0.span = None;
        self
    }

    pub(crate) fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }

    pub(crate) fn is_located(&self) -> bool {
        self.0.excerpt.is_some()
    }

    /// Turns the mark into an excerpt of `text`, the contents of `file`.
    pub(crate) fn within(mut self, file: &str, text: &str) -> Self {
        if self.is_located() {
            return self;
        }
        let Some(span) = self.0.span.take() else {
            return self.context(file);
        };
        let start = text.floor_char_boundary(span.start);
        let first = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let last = text[start..].find('\n').map_or(text.len(), |newline| start + newline);
        let column = text[first..start].chars().count() + 1;
        // The renderer crops long lines itself, but takes time in proportion to them.
        let first = first.max(text.floor_char_boundary(start.saturating_sub(20_000)));
        let last = last.min(text.floor_char_boundary(start + 200));
        let end = text.ceil_char_boundary(span.end).clamp(start, last);
        self.0.excerpt = Some(Excerpt {
            file: file.to_owned(),
            line: text[..first].matches('\n').count() + 1,
            column,
            text: text[first..last].to_owned(),
            span: start - first..end - first,
        });
        self
    }

    /// The error as a terminal shows it, under a heading such as `error` or `warning`.
    pub(crate) fn render(&self, level: Level<'_>, renderer: &Renderer) -> String {
        let mut group = Group::with_title(level.primary_title(self.message()));
        if let Some(excerpt) = &self.0.excerpt {
            let snippet = Snippet::source(&excerpt.text)
                .path(&excerpt.file)
                .line_start(excerpt.line)
                .annotation(AnnotationKind::Primary.span(excerpt.span.clone()));
            group = group.element(snippet);
        }
        if let Some(help) = &self.0.help {
            group = group.element(Level::HELP.message(printable(help)));
        }
        let example =
            self.0.example.iter().map(|config| format!("\nThis config shows it:\n{config}"));
        [renderer.render(&[group])].into_iter().chain(example).collect()
    }
}

/// `text` with its control characters spelt out, so that it cannot command a terminal.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// A user's text in backquotes, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    let end = text.floor_char_boundary(60);
    format!("`{}{}`", printable(&text[..end]), if end < text.len() { "..." } else { "" })
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(Level::ERROR.no_name(), &Renderer::plain()))
    }
}

// `unwrap` and a `main` that returns the error print this, so it should read well too.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        // A writer of ours can only fail with an `io::Error`, so it wraps its own in one.
        if let Some(ours) = error.get_ref().and_then(|inner| inner.downcast_ref::<Self>()) {
            return ours.clone();
        }
        let closed = error.kind() == io::ErrorKind::BrokenPipe;
        Self::of(if closed { ErrorKind::Closed } else { ErrorKind::Input }, error.to_string())
    }
}

impl serde::de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message.to_string())
    }

    /// Serde names Rust's integer types, as in "a nonzero u64", which tells a config's author little.
    fn invalid_value(found: serde::de::Unexpected, expected: &dyn serde::de::Expected) -> Self {
        let expected = expected.to_string();
        let least = match expected.strip_prefix("a nonzero ").unwrap_or(&expected) {
            "u8" | "u16" | "u32" | "u64" | "u128" => Some(i64::from(expected.contains("nonzero"))),
            _ => None,
        };
        Self::new(match (found, least) {
            (serde::de::Unexpected::Signed(found), Some(least)) if found < least => {
                format!("expected at least {least}, found {found}")
            }
            _ => format!("expected {expected}, found {found}"),
        })
    }
}
