//! The content of a map, from a file or from a config, and the choice of its reader.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::comments::without_comments;
use super::doubt::{Meaning, doubt};
use super::esri::read_esri;
use super::fen::read_position;
use super::fenced::read_fenced;
use super::lists::read_lists;
use super::npy::{has_layers, read_npy};
use super::sokoban::read_sokoban;
use super::table::{Delimiter, read_table};
use super::text::{is_spelt_in_words, read_text};
use super::{Format, Layout, Legend, ParsedMap, Reading, read_movingai};
use crate::base::files::read_bytes;
use crate::base::limits::FILE_BYTES;
use crate::base::{Error, Result};
use crate::board::TileId;
use crate::text::{decode, foreign};

pub(crate) struct MapContent<'a> {
    /// It is empty if the map is a file that is no text.
    text: Cow<'a, str>,
    file: Option<File>,
    /// The format that the user asked for.
    asked: Option<Format>,
    /// The format that the content shows, unless it is plain: rows of symbols, or a table.
    shown: Option<Format>,
    pub(crate) tile_layer: Option<&'a str>,
    /// Which of a Sokoban file's levels to read, from 1.
    pub(crate) level: Option<u64>,
}

struct File {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl<'a> MapContent<'a> {
    pub(crate) fn open(path: &Path, asked: Option<Format>) -> Result<Self> {
        Self::of_bytes(path, read_bytes(path, FILE_BYTES)?, asked)
    }

    /// A file that has these `bytes`, and need not exist.
    pub(crate) fn of_bytes(path: &Path, bytes: Vec<u8>, asked: Option<Format>) -> Result<Self> {
        let signed = Format::of_signature(&bytes);
        let is_binary = matches!(asked.or(signed), Some(Format::Image | Format::Npy));
        let text = match decode(&path.display().to_string(), &*bytes, FILE_BYTES) {
            Ok(text) => text,
            Err(_) if is_binary => String::new(),
            Err(error) => return Err(foreign(path, &bytes).unwrap_or(error)),
        };
        let shown = signed.or_else(|| Format::of_syntax(&text));
        let file = Some(File { path: path.into(), bytes });
        Ok(Self { text: text.into(), file, asked, shown, tile_layer: None, level: None })
    }

    /// A map that is written in a config. Its errors are marked at their place in `text`.
    pub(crate) fn written(text: &'a str, asked: Option<Format>, is_fen: bool) -> Self {
        let shown = if is_fen { Some(Format::Fen) } else { Format::of_syntax(text) };
        Self { text: text.into(), file: None, asked, shown, tile_layer: None, level: None }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        Some(&self.file.as_ref()?.path)
    }

    /// The format that was asked for, or else the one that the content shows.
    pub(crate) fn format(&self) -> Option<Format> {
        self.asked.or(self.shown)
    }

    /// Whether it is an array of three axes, and so needs a cubic board.
    pub(crate) fn has_layers(&self) -> bool {
        self.file.as_ref().is_some_and(|file| has_layers(&file.bytes))
    }

    pub(crate) fn read(&self, layout: &Layout) -> Result<Reading> {
        let is_tiled = matches!(self.format(), Some(Format::Tiled | Format::TiledShifted));
        let read = if self.tile_layer.is_some() && !is_tiled {
            Err(Error::new("only a Tiled map has a `tile_layer`").help("remove that key"))
        } else {
            self.read_or_binary(layout)
        };
        let Some(File { path, bytes }) = &self.file else { return read };
        read.map_err(|error| match foreign(path, bytes) {
            Some(other) if self.shown.is_none() => other,
            _ => error.within(&path.display().to_string(), &self.text),
        })
    }

    /// Where the legend is silent, a map of only 0 and 1 has 0 as floor and 1 as wall.
    fn read_or_binary(&self, layout: &Layout) -> Result<Reading> {
        let error = match self.read_by(layout) {
            Err(error) if is_about_a_bit(&error) && !layout.legend.has_own() => error,
            read => return read,
        };
        let mut legend = Legend::new();
        legend.insert("0", TileId::FLOOR);
        legend.insert("1", TileId::WALL);
        self.read_by(&Layout { legend: &legend, ..*layout }).map_err(|other| {
            // Beside the usual symbols, 0 and 1 need not be floor and wall.
            let is_mixed = other.unknown_symbol().is_some_and(|it| layout.legend.get(it).is_some());
            if is_mixed { error } else { other }
        })
    }

    fn read_by(&self, layout: &Layout) -> Result<Reading> {
        let shown = match (self.asked, self.shown) {
            (Some(asked), _) => return self.read_as(asked, layout),
            (None, None) => return self.read_plain(layout).map(Reading::from),
            (None, Some(shown)) => shown,
        };
        // A legend may have the punctuation of a format among its symbols.
        let may_be_plain = !shown.is_fen() || layout.legend.get("/").is_some();
        let plain = may_be_plain.then(|| self.read_plain(layout)).and_then(Result::ok);
        match (self.read_as(shown, layout), plain) {
            (Ok(_), Some(_)) => {
                let meaning = |format: Format| Meaning::of_format(format.called(), format);
                Err(doubt("this map", [shown, Format::Text].map(meaning)))
            }
            (Err(_), Some(plain)) => Ok(plain.into()),
            (read, None) => read,
        }
    }

    /// Reads rows of symbols, or a table.
    fn read_plain(&self, layout: &Layout) -> Result<ParsedMap> {
        let body = without_comments(&self.text, self.asked, layout)?;
        let (text, start) = (&self.text[body.clone()], body.start);
        let is_named_csv = self.path().and_then(Path::extension).is_some_and(|extension| {
            extension.eq_ignore_ascii_case("csv") || extension.eq_ignore_ascii_case("tsv")
        });
        let is_table = self.asked.map_or(is_named_csv, |asked| asked != Format::Text);
        let shifted = |error: Error| error.shifted(start);
        let read = if self.asked != Some(Format::Text)
            && let Some(delimiter) = Delimiter::of(text, is_table, layout.legend)
        {
            read_table(text, delimiter, self.asked, layout)
        } else if is_table || is_spelt_in_words(text, self.asked, layout).map_err(shifted)? {
            // Words in a config were typed, so no program has put a frame round them.
            let format = self.asked.or(self.file.is_none().then_some(Format::Text));
            read_table(text, Delimiter::Spaces, format, layout)
        } else {
            read_text(text, self.asked, layout)
        };
        read.map_err(shifted)
    }

    fn read_as(&self, format: Format, layout: &Layout) -> Result<Reading> {
        let text = &*self.text;
        let file = || {
            self.file.as_ref().ok_or_else(|| {
                Error::new(format!("{} cannot be written in a config", format.called()))
                    .help("save it as a file, and name that with `file`")
            })
        };
        let parsed = match format {
            Format::Text
            | Format::Numpy
            | Format::Csv
            | Format::Pandas
            | Format::Header
            | Format::Index
            | Format::Ldtk => self.read_plain(layout),
            Format::Lists => read_lists(text, layout),
            Format::Npy => read_npy(&file()?.bytes, layout),
            Format::Esri => read_esri(text, layout),
            Format::Fen | Format::Crazyhouse => read_position(text, self.asked, layout),
            Format::MovingAi => read_movingai(text, layout),
            Format::Fences => return read_fenced(text, layout),
            Format::Sokoban => read_sokoban(text, self.level, layout),
            #[cfg(feature = "formats")]
            Format::Image => {
                let File { path, bytes } = file()?;
                if self.asked.is_none() {
                    super::ros::refuse_image_of_ros_map(path)?;
                }
                super::image::read_image(bytes, layout)
            }
            #[cfg(feature = "formats")]
            Format::Ros => return super::ros::read_ros(&file()?.path, text, layout),
            #[cfg(feature = "formats")]
            Format::Tiled | Format::TiledShifted => {
                let may_shift = format == Format::TiledShifted;
                file()?;
                return super::tiled::read_tiled(text, self.tile_layer, may_shift, layout);
            }
            #[cfg(not(feature = "formats"))]
            Format::Image | Format::Ros | Format::Tiled | Format::TiledShifted => Err(Error::new(
                format!("this is {}, which this build cannot read", format.called()),
            )
            .help("turn on wazir's feature `formats`")),
        };
        parsed.map(Reading::from)
    }
}

/// Whether `error` is that the legend lacks 0 or 1.
fn is_about_a_bit(error: &Error) -> bool {
    matches!(error.unknown_symbol().and_then(super::value_of), Some(0.0 | 1.0))
}
