//! Chooses how to read a map.
//!
//! Plain text and plain CSV come first: whatever can be read so is, with a warning if it looks like
//! something else. Only what cannot is read in the format that it looks like.

use std::path::{Path, PathBuf};

use super::csv::{Frame, read_csv};
use super::fen::{is_fen, read_position};
use super::lists::read_lists;
use super::text::{read_numpy, read_text};
use super::{Format, Layout, Legend, Reading, read_movingai};
use crate::board::TileId;
use crate::error::{Error, Result, quoted};
use crate::limits::FILE_BYTES;
use crate::text::{decode, foreign, read_bytes};

pub(crate) struct MapFile<'a> {
    pub(crate) path: PathBuf,
    bytes: Vec<u8>,
    /// The format and the layer that the user asked for.
    format: Option<Format>,
    tile_layer: Option<&'a str>,
}

/// A map's text, and what its readers may need besides.
#[derive(Clone, Copy)]
struct Content<'a> {
    text: &'a str,
    file: Option<&'a MapFile<'a>>,
}

impl<'a> MapFile<'a> {
    pub(crate) fn open(
        path: &Path,
        format: Option<Format>,
        tile_layer: Option<&'a str>,
    ) -> Result<Self> {
        Ok(Self { bytes: read_bytes(path, FILE_BYTES)?, path: path.into(), format, tile_layer })
    }

    fn text(&self) -> Result<String> {
        decode(&self.path.display().to_string(), &*self.bytes, FILE_BYTES)
    }

    /// Whether it will be read as a FEN, and so needs the chessmen added to `legend`.
    pub(crate) fn is_fen(&self, legend: &Legend) -> bool {
        let looks_so = || self.bytes.contains(&b'/') && self.text().is_ok_and(|text| is_fen(&text));
        match self.format {
            Some(format) => matches!(format, Format::Fen | Format::Crazyhouse),
            None => legend.get("/").is_none() && looks_so(),
        }
    }

    pub(crate) fn read(&self, layout: &Layout) -> Result<Reading> {
        let name = self.path.display().to_string();
        let is_image = self.format.map_or(Format::is_image(&self.bytes), |it| it == Format::Image);
        let (text, format) = match self.text() {
            Ok(text) if self.format != Some(Format::Image) => (text, self.format),
            Err(error) if !is_image => {
                return Err(foreign(&self.path, &self.bytes).unwrap_or(error));
            }
            _ => (String::new(), Some(Format::Image)),
        };
        let locate = |error: Error| error.within(&name, &text);
        match (Content { text: &text, file: Some(self) }).read(format, layout) {
            Ok(mut reading) => {
                reading.warnings = reading.warnings.into_iter().map(locate).collect();
                Ok(reading)
            }
            Err(error) if is_image => Err(locate(error)),
            Err(error) => Err(foreign(&self.path, &self.bytes).unwrap_or_else(|| locate(error))),
        }
    }

    fn has_extension(&self, wanted: [&str; 2]) -> bool {
        let extension = self.path.extension().unwrap_or_default();
        wanted.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted))
    }
}

/// Reads a map that is written in a config. Errors and warnings are marked at their place in `text`.
pub(crate) fn read_written(
    text: &str,
    format: Option<Format>,
    is_fen: bool,
    layout: &Layout,
) -> Result<Reading> {
    match format {
        None if is_fen => read_position(text, None, layout),
        _ => Content { text, file: None }.read(format, layout),
    }
}

impl Content<'_> {
    fn read(self, asked: Option<Format>, layout: &Layout) -> Result<Reading> {
        let (format, mut reading) = match asked {
            Some(format) => (format, self.read_or_binary(format, asked, layout)?),
            None => self.guess(layout)?,
        };
        if format != Format::Tiled && self.file.is_some_and(|file| file.tile_layer.is_some()) {
            return Err(Error::new("only a Tiled map has a `tile_layer`").help("remove that key"));
        }
        let rounded = reading.parsed.rounded.take().map(|symbol| {
            Error::new(format!("costs such as {} are rounded to 9 decimal places", quoted(&symbol)))
        });
        Ok(reading.warning(rounded))
    }

    fn guess(self, layout: &Layout) -> Result<(Format, Reading)> {
        let plain = match self.file {
            Some(file) => Format::plain(self.text, file.has_extension(["csv", "tsv"])),
            None => Format::Text,
        };
        let Some(rival) = plain.rival(self.text, layout) else {
            return Ok((plain, self.read_or_binary(plain, None, layout)?));
        };
        // A first row that counts from 0 may well be a row of the map.
        let is_unsure = rival == Format::Pandas && !Frame::of(self.text, layout).is_sure();
        let first = match is_unsure {
            true => self.read_or_binary(plain, None, layout),
            false => self.read_as(plain, None, layout),
        };
        let fits = |reading: &Reading| {
            layout.size.is_none_or(|size| {
                reading.parsed.size().iter().zip(size).all(|(&map, side)| map <= side)
            })
        };
        let (format, reading, other) = match first {
            Ok(reading) if fits(&reading) => {
                let differs = |other: Reading| other.parsed.size() != reading.parsed.size();
                let is_doubtful = layout.size.is_none()
                    && self.read_or_binary(rival, None, layout).is_ok_and(differs);
                (plain, reading, is_doubtful.then_some(rival))
            }
            _ => (rival, self.read_or_binary(rival, None, layout)?, is_unsure.then_some(plain)),
        };
        Ok((format, reading.warning(other.map(|other| doubt(format, other)))))
    }

    /// Where the legend is silent, a file of only 0 and 1 has 0 as floor and 1 as wall.
    fn read_or_binary(
        self,
        format: Format,
        asked: Option<Format>,
        layout: &Layout,
    ) -> Result<Reading> {
        use Format::{Csv, Ldtk, Lists, Numpy, Pandas, Text};
        self.read_as(format, asked, layout).or_else(|error| {
            let has_symbols = matches!(format, Text | Numpy | Csv | Pandas | Ldtk | Lists);
            if !has_symbols || self.file.is_none() || layout.legend.has_own() {
                return Err(error);
            }
            let mut binary = Legend::new();
            binary.insert("0", TileId::FLOOR);
            binary.insert("1", TileId::WALL);
            let place = |error: &Error| error.span().map(|span| span.start);
            // The reading that got further is the one that was meant.
            self.read_as(format, asked, &Layout { legend: &binary, ..*layout }).map_err(|other| {
                let is_binary =
                    self.text.contains(['0', '1']) && !self.text.contains(['#', 'S', 'G']);
                if is_binary && place(&other) >= place(&error) { other } else { error }
            })
        })
    }

    fn read_as(self, format: Format, asked: Option<Format>, layout: &Layout) -> Result<Reading> {
        let text = self.text;
        let framed = |frame| read_csv(text, frame, layout).map(Reading::from);
        match format {
            Format::Text => {
                let reading = read_text(text, layout)?;
                Ok(if asked.is_some() { reading.parsed.into() } else { reading })
            }
            Format::Numpy => read_numpy(text, layout).map(Reading::from),
            Format::Csv => framed(Frame::default()),
            Format::Pandas => framed(Frame::of(text, layout).of_pandas()),
            Format::Ldtk => framed(Frame { last_column: true, ..Frame::default() }),
            Format::Lists => read_lists(text, layout).map(Reading::from),
            Format::Fen | Format::Crazyhouse => read_position(text, asked, layout),
            Format::MovingAi => read_movingai(text, layout).map(Reading::from),
            Format::Image | Format::Ros | Format::Tiled => match self.file {
                Some(file) => self.read_with_crates(format, file, layout),
                None => {
                    Err(Error::new(format!("{} cannot be written in a config", format.called()))
                        .help("save it as a file, and name that with `file`"))
                }
            },
        }
    }

    #[cfg(feature = "formats")]
    fn read_with_crates(self, format: Format, file: &MapFile, layout: &Layout) -> Result<Reading> {
        match format {
            Format::Ros => super::ros::read_ros(&file.path, self.text, layout),
            Format::Tiled => super::tiled::read_tiled(self.text, file.tile_layer, layout),
            _ => super::image::read_image(&file.bytes, layout).map(Reading::from),
        }
    }

    #[cfg(not(feature = "formats"))]
    fn read_with_crates(self, format: Format, _: &MapFile, _: &Layout) -> Result<Reading> {
        Err(Error::new(format!("this is {}, which this build cannot read", format.called()))
            .help("turn on wazir's feature `formats`"))
    }
}

fn doubt(read: Format, other: Format) -> Error {
    let message = format!("this is read as {}, but it may be {}", read.called(), other.called());
    Error::new(message).at(0..0).help(format!(
        "for that, write `format = \"{}\"` under [board]; for this, `format = \"{}\"`",
        other.name(),
        read.name()
    ))
}
