//! Answers and comparisons for people: in a terminal, as a picture, as a table or as a page.
//!
//! A [`figure::Figure`] decides what each part of a board shows, and the terminal, the picture and
//! the page only decide how it looks.

#[cfg(feature = "cli")]
mod chart;
#[cfg(feature = "cli")]
mod csv;
#[cfg(feature = "cli")]
mod diagram;
#[cfg(feature = "cli")]
mod experiment;
#[cfg(feature = "cli")]
mod facts;
mod figure;
mod film;
#[cfg(feature = "cli")]
mod items;
mod key;
mod notes;
#[cfg(feature = "cli")]
mod page;
mod picture;
#[cfg(feature = "cli")]
mod slides;
#[cfg(feature = "cli")]
mod study;
mod summary;
#[cfg(feature = "cli")]
mod table;
#[cfg(feature = "cli")]
mod terminal;
#[cfg(feature = "cli")]
mod terminal_film;
#[cfg(feature = "cli")]
mod typeset;
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
mod view;
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
mod words;

#[cfg(feature = "cli")]
pub(crate) use self::csv::{comparison_csv, records_csv};
#[cfg(feature = "cli")]
pub(crate) use diagram::Diagram;
#[cfg(feature = "cli")]
pub(crate) use experiment::{experiment_notes, experiment_parts};
#[cfg(feature = "cli")]
pub(crate) use items::{item_row, item_table};
#[cfg(feature = "cli")]
pub(crate) use page::{replay_section, report};
pub(crate) use picture::Svg;
#[cfg(feature = "cli")]
pub(crate) use picture::{Picture, PictureFormat};
#[cfg(feature = "cli")]
pub(crate) use slides::{diagrams_picture, growth_picture, race_picture};
#[cfg(feature = "cli")]
pub(crate) use study::{StudiedPiece, pieces_table};
#[cfg(feature = "cli")]
pub(crate) use table::{Part, comparison_notes, comparison_parts, parts_markdown, parts_text};
#[cfg(feature = "cli")]
pub(crate) use terminal::terminal;
