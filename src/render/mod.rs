//! Answers and comparisons for people: in a terminal, as a picture, as a table or as a page.
//!
//! A [`figure::Figure`] decides what each part of a board shows, and the terminal, the picture and
//! the page only decide how it looks.

mod chart;
mod comparison;
mod csv;
mod diagram;
mod experiment;
mod facts;
mod figure;
mod film;
mod items;
mod key;
mod notes;
mod page;
mod panel;
mod parts;
mod picture;
mod ranking;
mod slides;
mod study;
mod summary;
mod table;
mod terminal;
mod terminal_film;
mod typeset;
mod view;
mod words;

pub(crate) use self::csv::{comparison_csv, records_csv};
pub(crate) use comparison::{comparison_notes, comparison_parts};
pub(crate) use diagram::Diagram;
pub(crate) use experiment::{experiment_notes, experiment_parts};
pub(crate) use items::{item_row, item_table};
pub use panel::{LegendTile, Panel};
pub(crate) use parts::{Part, parts_markdown, parts_text};
pub(crate) use picture::{Picture, PictureFormat, Svg};
pub(crate) use slides::{diagrams_picture, growth_picture, race_picture};
pub(crate) use study::{StudiedPiece, pieces_table};
pub(crate) use terminal::terminal;
