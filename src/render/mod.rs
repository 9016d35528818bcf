//! Answers and comparisons for people: in a terminal, as a picture, as a table or as a page.
//!
//! A [`figure::Figure`] decides what each part of a board shows, and the terminal, the picture and
//! the page only decide how it looks.

#[cfg(feature = "cli")]
mod csv;
#[cfg(feature = "cli")]
mod diagram;
#[cfg(feature = "cli")]
mod facts;
mod figure;
#[cfg(feature = "cli")]
mod items;
mod key;
mod notes;
#[cfg(feature = "cli")]
mod page;
mod picture;
mod summary;
#[cfg(feature = "cli")]
mod table;
#[cfg(feature = "cli")]
mod terminal;
#[cfg(feature = "cli")]
mod typeset;
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
mod view;
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
mod words;

#[cfg(feature = "cli")]
pub(crate) use self::csv::{comparison_csv, records_csv};
#[cfg(feature = "cli")]
pub(crate) use diagram::diagram;
#[cfg(feature = "cli")]
pub(crate) use facts::measures;
#[cfg(feature = "cli")]
pub(crate) use items::{item_row, item_table};
#[cfg(feature = "cli")]
pub(crate) use page::{replay_section, report};
#[cfg(feature = "cli")]
pub(crate) use picture::Picture;
pub(crate) use picture::Svg;
#[cfg(feature = "cli")]
pub(crate) use table::{comparison_markdown, comparison_notes, comparison_text};
#[cfg(feature = "cli")]
pub(crate) use terminal::terminal;
