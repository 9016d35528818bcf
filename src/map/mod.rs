//! Readers that turn maps, as people keep them, into tiles.
//!
//! A map that can mean only one thing is read so, whatever the legend. One that can mean two is an
//! error that names both, and the key that chooses.

mod advice;
mod comments;
mod doubt;
mod drawing;
mod esri;
mod fen;
mod fenced;
mod file;
mod format;
#[cfg(feature = "formats")]
mod held_values;
#[cfg(feature = "formats")]
mod image;
mod judge;
mod layout;
mod legend;
mod line;
mod lists;
mod movingai;
mod npy;
mod numbered;
mod parsed_map;
mod reading;
#[cfg(feature = "formats")]
mod ros;
mod scenario;
mod sniff;
mod sokoban;
mod symbol;
mod table;
mod text;
#[cfg(feature = "formats")]
mod tiled;

pub(crate) use fen::read_fen;
pub(crate) use file::MapContent;
pub(crate) use format::Format;
pub(crate) use judge::read_judge_map;
pub(crate) use layout::Layout;
pub(crate) use legend::{Legend, Numeral};
pub(crate) use movingai::{WATER, boat_error, is_movingai, read_movingai};
pub(crate) use numbered::{Decimals, Numbered, RangeTile, value_of};
pub(crate) use parsed_map::{ParsedMap, Spelling};
pub(crate) use reading::Reading;
pub(crate) use scenario::{ScenarioRow, read_scenario};
pub(crate) use sokoban::SOKOBAN_LEGEND;
pub(crate) use symbol::Symbol;
