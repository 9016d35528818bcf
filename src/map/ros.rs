//! Occupancy maps of ROS: a YAML file that names an image, and says which of its greys are free.

use std::path::Path;

use rustc_hash::FxHashMap;
use yaml_rust2::parser::{Event, Parser};

use super::image::decode_image;
use super::{Layout, Reading};
use crate::board::TileId;
use crate::error::{Error, Result, quoted};
use crate::limits;
use crate::text::{foreign, read_bytes};

/// The keys at the top of the file whose values are plain, each with its value and its line.
struct Keys<'a> {
    text: &'a str,
    values: FxHashMap<String, (String, usize)>,
}

/// `path` is that of the YAML `text`.
pub(super) fn read_ros(path: &Path, text: &str, layout: &Layout) -> Result<Reading> {
    let keys = Keys::parse(text)?;
    let fraction =
        |text: &str| text.parse().ok().filter(|number: &f64| (0.0..=1.0).contains(number));
    let occupied_above = keys.read("occupied_thresh", None, "a number from 0 to 1", fraction)?;
    let free_below = keys.read("free_thresh", None, "a number from 0 to 1", fraction)?;
    let is_negated =
        keys.read("negate", Some(false), "0 or 1", |text| match &*text.to_lowercase() {
            "0" | "false" => Some(false),
            "1" | "true" => Some(true),
            _ => None,
        })?;
    keys.read("mode", Some(()), "`trinary` or `scale`", |mode| {
        ["trinary", "scale"].contains(&mode).then_some(())
    })?;
    let named =
        keys.read("image", None, "a file's name", |name| Some(path.parent()?.join(name)))?;

    let bytes =
        read_bytes(&named, limits::FILE_BYTES).map_err(|error| keys.blame("image", error))?;
    let image = decode_image(&bytes).map_err(|error| {
        let other = foreign(&named, &bytes).filter(|_| !super::Format::is_image(&bytes));
        keys.blame("image", other.unwrap_or_else(|| error.context(named.display())))
    })?;
    let [free, occupied, unknown] =
        [("free", TileId::FLOOR), ("occupied", TileId::WALL), ("unknown", TileId::WALL)]
            .map(|(symbol, usual)| layout.legend.get(symbol).unwrap_or(usual));
    let parsed = image.to_map(|_, pixel| {
        Ok(match if is_negated { pixel.brightness() } else { 1.0 - pixel.brightness() } {
            occupancy if occupancy > occupied_above => occupied,
            occupancy if occupancy < free_below => free,
            _ => unknown,
        })
    })?;
    Ok(Reading { named: Some(named), ..parsed.into() })
}

fn fault(message: impl std::fmt::Display) -> Error {
    Error::new(format!("ROS map: {message}"))
}

/// Marks the `line` of `text`, counted from 1.
fn at_line(error: Error, text: &str, line: usize) -> Error {
    let found = super::parsed_map::lines(text).nth(line.saturating_sub(1));
    let (at, line) = found.unwrap_or((text.len(), ""));
    error.at(at..at + line.len())
}

impl<'a> Keys<'a> {
    /// It follows the parser's events and builds no document, so an alias never multiplies anything.
    fn parse(text: &'a str) -> Result<Self> {
        limits::YAML_BYTES.check(text.len())?;
        let (mut parser, mut values) = (Parser::new_from_str(text), FxHashMap::default());
        let (mut depth, mut key) = (0u64, None);
        loop {
            let (event, place) = parser.next_token().map_err(|error| {
                at_line(
                    fault(format_args!("this is not valid YAML: {}", error.info())),
                    text,
                    error.marker().line(),
                )
            })?;
            match event {
                Event::StreamEnd | Event::DocumentEnd => return Ok(Self { text, values }),
                Event::MappingStart(..) | Event::SequenceStart(..) => {
                    (depth, key) = (depth + 1, None);
                    limits::NESTING
                        .check(depth)
                        .map_err(|error| at_line(error, text, place.line()))?;
                }
                Event::MappingEnd | Event::SequenceEnd => depth -= 1,
                Event::Scalar(word, ..) if depth == 1 => match key.take() {
                    Some(key) => _ = values.insert(key, (word, place.line())),
                    None => key = Some(word),
                },
                Event::Alias(_) => {
                    return Err(at_line(
                        fault("aliases are not read").help("write the value out"),
                        text,
                        place.line(),
                    ));
                }
                _ => {}
            }
        }
    }

    fn blame(&self, key: &str, error: Error) -> Error {
        self.values
            .get(key)
            .into_iter()
            .fold(error, |error, &(_, line)| at_line(error, self.text, line))
    }

    /// The value of `key`, which `parse` must accept as the `expected` thing.
    fn read<T>(
        &self,
        key: &str,
        default: Option<T>,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        let Some((value, _)) = self.values.get(key) else {
            return default.ok_or_else(|| {
                fault(format_args!("`{key}` is missing")).help("the file may have been cut short")
            });
        };
        let wrong = || fault(format_args!("`{key}` must be {expected}, but is {}", quoted(value)));
        parse(value).ok_or_else(|| self.blame(key, wrong()))
    }
}
