//! Where a board's map comes from: `map`, `fen` or `file`, in the `format` that may be given.

use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::map::{Format, Layout, Legend, MapFile, Reading, read_written};
use crate::text::SpannedValue;

pub(super) struct MapSource<'a> {
    pub(super) item: &'a SpannedValue,
    format: Option<Format>,
    origin: Origin<'a>,
}

enum Origin<'a> {
    Map,
    Fen,
    File(MapFile<'a>),
}

pub(super) fn second_map(item: &SpannedValue) -> Error {
    item.error("a board has one map: from `map`, `file`, `fen` or `read`")
}

impl<'a> MapSource<'a> {
    /// The source that `table`, which is [board], names. A file's bytes are read here.
    pub(super) fn of(table: &'a SpannedValue) -> Result<Option<Self>> {
        if table.get("kind").is_some() {
            return Ok(None);
        }
        let mut given =
            ["map", "file", "fen"].into_iter().filter_map(|key| Some((key, table.get(key)?)));
        let first = given.next();
        for (key, needs, is_met) in [
            ("format", "`file`, `map` or `fen`", first.is_some()),
            ("tile_layer", "`file`", table.get("file").is_some()),
        ] {
            if let Some(value) = table.get(key).filter(|_| !is_met) {
                return Err(value.error(format!("`{key}` means nothing without {needs}")));
            }
        }
        let Some((key, item)) = first else { return Ok(None) };
        if let Some((_, other)) = given.next() {
            return Err(second_map(other));
        }
        let format = table.read("format", |name| name.choice("format", &Format::NAMES))?;
        let origin = match key {
            "map" => Origin::Map,
            "fen" => Origin::Fen,
            _ => {
                let (path, layer) = (
                    item.source.beside(item.text()?),
                    table.read("tile_layer", SpannedValue::text)?,
                );
                Origin::File(
                    MapFile::open(&path, format, layer).map_err(|error| item.blame(error))?,
                )
            }
        };
        Ok(Some(Self { item, format, origin }))
    }

    /// Whether it is a FEN that `legend`, which has no chessmen yet, cannot read as anything else.
    pub(super) fn is_other_fen(&self, legend: &Legend) -> bool {
        match &self.origin {
            Origin::File(file) => file.is_fen(legend),
            Origin::Map => matches!(self.format, Some(Format::Fen | Format::Crazyhouse)),
            Origin::Fen => false,
        }
    }

    pub(super) fn path(&self) -> Option<PathBuf> {
        if let Origin::File(file) = &self.origin { Some(file.path.clone()) } else { None }
    }

    pub(super) fn read(&self, layout: &Layout) -> Result<Reading> {
        if let Origin::File(file) = &self.origin {
            return file.read(layout);
        }
        let blame = |error| self.item.blame(error);
        let is_fen = matches!(self.origin, Origin::Fen);
        let reading =
            read_written(self.item.text()?, self.format, is_fen, layout).map_err(blame)?;
        Ok(Reading { warnings: reading.warnings.into_iter().map(blame).collect(), ..reading })
    }
}
