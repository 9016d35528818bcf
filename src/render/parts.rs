//! The titles, tables and notes of a comparison, as text or as Markdown.

use super::table::TextTable;
use super::typeset::{BOLD, COLUMNS, glyph};
use super::words::{markdown, wrapped};
use crate::base::printable;

/// One part of what is printed for people.
pub(crate) enum Part {
    Title(String),
    /// It may have a caption.
    Table(Option<String>, TextTable),
    Prose(&'static str),
    Notes(Vec<String>),
    Verdict(String),
}

pub(crate) fn parts_text(parts: Vec<Part>) -> String {
    let line = |line: String| line + "\n";
    let bold = |text: String| line(glyph(printable(&text), BOLD).to_string());
    paragraphs(parts.into_iter().map(|part| match part {
        Part::Title(text) | Part::Verdict(text) => bold(text),
        Part::Table(caption, table) => caption.map(bold).unwrap_or_default() + &table.text(),
        Part::Prose(text) => wrapped(text, COLUMNS).into_iter().map(line).collect(),
        Part::Notes(notes) => notes.into_iter().map(line).collect(),
    }))
}

fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

pub(crate) fn parts_markdown(parts: Vec<Part>) -> String {
    paragraphs(parts.into_iter().map(|part| match part {
        Part::Title(title) => format!("### {}\n", markdown(&title)),
        Part::Table(None, table) => table.markdown(),
        Part::Table(Some(caption), table) => {
            format!("#### {}\n\n{}", markdown(&caption), table.markdown())
        }
        Part::Prose(text) => format!("{text}\n"),
        Part::Notes(notes) => notes.iter().map(|note| format!("- {}\n", markdown(note))).collect(),
        // A strategy's parameters are the user's text, so only this one word is meant as Markdown.
        Part::Verdict(text) => markdown(&printable(&text)).replace("\\`auto\\`", "`auto`") + "\n",
    }))
}
