//! Where a board's map comes from: `map`, `fen` or `file`, in the `format` that may be given.

use crate::base::{Error, Result};
use crate::config::Scalar;
use crate::formula::Names;
use crate::input::Record;
use crate::map::{Format, Layout, MapContent, Reading};
use crate::text::{Kind, SpannedValue};

pub(crate) struct MapSource<'a> {
    pub(crate) item: &'a SpannedValue,
    pub(crate) content: MapContent<'a>,
}

pub(super) fn second_map(item: &SpannedValue) -> Error {
    item.error("a board has one map: from `map`, `file`, `fen` or `read`")
}

impl<'a> MapSource<'a> {
    /// The source that `table`, which is [board], names. A file's bytes are read here, unless they are given.
    pub(crate) fn of(
        table: &'a SpannedValue,
        names: &Names,
        file_bytes: Option<&[u8]>,
    ) -> Result<Option<Self>> {
        if table.get("kind").is_some() {
            return Ok(None);
        }
        let mut given =
            ["map", "file", "fen"].into_iter().filter_map(|key| Some((key, table.get(key)?)));
        let first = given.next();
        table.refuse_without("format", "`file`, `map` or `fen`", first.is_some())?;
        table.refuse_without("level", "`file` or `map`", first.is_some())?;
        table.refuse_without("tile_layer", "`file`", table.get("file").is_some())?;
        let Some((key, item)) = first else { return Ok(None) };
        if let Some((_, other)) = given.next() {
            return Err(second_map(other));
        }
        let format = table.read("format", |name| name.choice("format", &Format::NAMES))?;
        let format = format.or(is_sokoban_file(table).then_some(Format::Sokoban));
        table.refuse_without("level", "`format = \"sokoban\"`", format == Some(Format::Sokoban))?;
        let mut content = if key == "file" {
            let path = item.source.beside(item.text()?);
            let content = match file_bytes {
                Some(bytes) => MapContent::of_bytes(&path, bytes.to_vec(), format),
                None => MapContent::open(&path, format),
            };
            content.map_err(|error| item.blame(error))?
        } else {
            if key == "map" {
                refuse_joined_rows(item)?;
            }
            MapContent::written(item.text()?, format, key == "fen")
        };
        content.tile_layer = table.read("tile_layer", SpannedValue::text)?;
        content.level =
            table.read("level", |it| Scalar::fixed(it, names)?.at_least(1, &Record::default()))?;
        Ok(Some(Self { item, content }))
    }

    pub(crate) fn read(&self, layout: &Layout) -> Result<Reading> {
        let is_written = self.content.path().is_none();
        let read = self.content.read(layout);
        read.map_err(|error| if is_written { self.item.blame(error) } else { error })
    }
}

/// Whether [board] names a file of Sokoban's, and has no legend that gives its pieces other meanings.
fn is_sokoban_file(table: &SpannedValue) -> bool {
    let name = table.get("file").and_then(SpannedValue::as_text).unwrap_or("").to_lowercase();
    let has_stacks = |legend: &SpannedValue| {
        legend
            .entries()
            .is_ok_and(|all| all.iter().any(|(_, tile)| matches!(tile.kind, Kind::List(_))))
    };
    let keeps_pieces =
        |legend: &SpannedValue| has_stacks(legend) || legend.get("@").or(legend.get("$")).is_none();
    (name.ends_with(".xsb") || name.ends_with(".sok"))
        && table.get("legend").is_none_or(keeps_pieces)
}

/// Between `"""`, TOML takes a backslash at the end of a line to join it to the next. In a map that
/// backslash was a cell, unless it follows the opening quotes or a written `\n`.
fn refuse_joined_rows(map: &SpannedValue) -> Result<()> {
    let Some(inside) = map.written().strip_prefix("\"\"\"") else { return Ok(()) };
    let joins = |line: &str| {
        let row = line.trim_end().trim_end_matches('\\');
        let backslashes = line.trim_end().len() - row.len();
        backslashes % 2 == 1 && !row.ends_with("\\n")
    };
    let is_mistake =
        |&(number, line): &(usize, &str)| joins(line) && (number > 0 || line.trim() != "\\");
    let Some((number, _)) = inside.lines().enumerate().find(is_mistake) else { return Ok(()) };
    let start = 3 + inside.split_inclusive('\n').take(number).map(str::len).sum::<usize>();
    let at =
        start + map.written()[start..].lines().next().map_or(1, |line| line.trim_end().len()) - 1;
    let error = Error::new("this backslash may be a cell, but between `\"\"\"` it joins two rows")
        .help("if it is a cell, put the map between `'''`; otherwise remove it");
    Err(map.blame_written(error, at..at + 1))
}
