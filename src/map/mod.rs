//! Readers that turn rows of symbols into tiles: text, CSV, FEN and Moving AI files.

mod csv;
mod fen;
mod judge;
mod legend;
mod movingai;
mod numbered;
mod parsed_map;
mod scenario;
mod text;

use std::path::Path;

pub(crate) use fen::read_fen;
pub(crate) use judge::read_judge_map;
pub(crate) use legend::{Legend, Numeral};
pub(crate) use movingai::{is_movingai, read_movingai};
pub(crate) use numbered::{Decimals, Numbered, RangeTile, value_of};
pub(crate) use parsed_map::{Layout, ParsedMap, Spelling};
pub(crate) use scenario::{ScenarioRow, read_scenario};
pub(crate) use text::read_text;

use crate::error::Result;

/// Reads the contents of a map file, in the format that they or its name show.
pub(crate) fn read_map_file(path: &Path, text: &str, layout: &Layout) -> Result<ParsedMap> {
    let extension = path.extension().unwrap_or_default();
    if is_movingai(text) {
        read_movingai(text, layout)
    } else if extension.eq_ignore_ascii_case("csv") || extension.eq_ignore_ascii_case("tsv") {
        csv::read_csv(text, layout)
    } else {
        read_text(text, layout)
    }
}
