//! Answers and comparisons for people: in a terminal, as a picture, as a table or as a page.
//!
//! A [`figure::Figure`] decides what each part of a board shows, and the terminal, the picture and
//! the page only decide how it looks.

mod csv;
mod diagram;
mod facts;
mod figure;
mod key;
mod notes;
mod page;
mod picture;
mod summary;
mod table;
mod terminal;
mod typeset;
mod view;
mod words;

pub(crate) use self::csv::{comparison_csv, records_csv};
pub(crate) use diagram::diagram;
pub(crate) use facts::measures;
pub(crate) use page::{replay_section, report};
pub(crate) use picture::{Picture, Svg};
pub(crate) use table::{comparison_markdown, comparison_notes, comparison_text};
pub(crate) use terminal::terminal;
