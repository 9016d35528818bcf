//! Occupancy maps of ROS: a YAML file that names an image, and says which of its greys are free.
//!
//! They are read as the map server of nav2 reads them in ROS 2 Jazzy.

use std::path::Path;

use rustc_hash::FxHashMap;
use yaml_rust2::parser::{Event, Parser};

use super::doubt::{Meaning, doubt};
use super::image::decode_image;
use super::line::lines;
use super::{Format, Layout, Reading};
use crate::base::files::read_bytes;
use crate::base::{Error, Result, limits, quoted};
use crate::board::TileId;
use crate::text::{foreign, lookup, read_file};

/// The keys at the top of the file whose values are plain, each with its value and its line.
struct YamlKeys<'a> {
    text: &'a str,
    values: FxHashMap<String, (String, usize)>,
}

/// How a grey becomes an occupancy.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OccupancyMode {
    /// A grey between the thresholds is unknown.
    Trinary,
    /// A grey between the thresholds is partly occupied, and so still open.
    Scale,
    /// A grey's number is the occupancy in per cent.
    Raw,
}

const MODES: [(&str, OccupancyMode); 3] = [
    ("trinary", OccupancyMode::Trinary),
    ("scale", OccupancyMode::Scale),
    ("raw", OccupancyMode::Raw),
];
const FLAGS: [(&str, bool); 4] = [("0", false), ("false", false), ("1", true), ("true", true)];

/// Refuses the image at `path` if a ROS map of the same stem names it. Its unknown space is a light
/// grey, which would pass for floor.
pub(super) fn refuse_image_of_ros_map(path: &Path) -> Result<()> {
    let names_it = |yaml: &Path| {
        let text = read_file(yaml, limits::YAML_BYTES).ok()?;
        let (named, _) = YamlKeys::parse(&text).ok()?.values.remove("image")?;
        Some(Path::new(&named).file_name() == path.file_name())
    };
    let mut beside = ["yaml", "yml"].into_iter().map(|extension| path.with_extension(extension));
    let Some(yaml) = beside.find(|yaml| names_it(yaml) == Some(true)) else { return Ok(()) };
    let meanings = [
        Meaning::new("part of a ROS map", format!("give {} in its place", yaml.display())),
        Meaning::of_format("a plain image, in which unknown space is floor", Format::Image),
    ];
    Err(doubt("this", meanings))
}

/// `path` is that of the YAML `text`.
pub(super) fn read_ros(path: &Path, text: &str, layout: &Layout) -> Result<Reading> {
    let keys = YamlKeys::parse(text)?;
    let fraction =
        |text: &str| text.parse().ok().filter(|number: &f32| (0.0..=1.0).contains(number));
    let occupied_from = keys.read("occupied_thresh", None, "a number from 0 to 1", fraction)?;
    let free_up_to = keys.read("free_thresh", None, "a number from 0 to 1", fraction)?;
    let flag = |text: &str| lookup("", text, &FLAGS).ok().copied();
    let is_negated = keys.read("negate", Some(false), "0 or 1", flag)?;
    let mode = |text: &str| lookup("", text, &MODES).ok().copied();
    let mode =
        keys.read("mode", Some(OccupancyMode::Trinary), "`trinary`, `scale` or `raw`", mode)?;
    let named =
        keys.read("image", None, "a file's name", |name| Some(path.parent()?.join(name)))?;

    let bytes =
        read_bytes(&named, limits::FILE_BYTES).map_err(|error| keys.blame("image", error))?;
    let image = decode_image(&bytes).map_err(|error| {
        let is_known = Format::of_signature(&bytes).is_some();
        let other = if is_known { None } else { foreign(&named, &bytes) };
        keys.blame("image", other.unwrap_or_else(|| error.context(named.display())))
    })?;
    let tile = |symbol: &str, usual: TileId| {
        let mut own = layout.legend.symbols().filter(|(own, _)| own.eq_ignore_ascii_case(symbol));
        layout.legend.get(symbol).or(own.next().map(|(_, id)| id)).unwrap_or(usual)
    };
    let free = tile("free", TileId::FLOOR);
    let (occupied, unknown) = (tile("occupied", TileId::WALL), tile("unknown", TileId::WALL));
    let parsed = image.to_map(|_, pixel| {
        // The server works in single precision, which decides a grey that is on a threshold.
        let brightness = f32::from(pixel.luma()) / 255.0;
        let occupancy = if is_negated { brightness } else { 1.0 - brightness };
        Ok(match (mode, pixel.luma()) {
            (OccupancyMode::Raw, 0..100) => free,
            (OccupancyMode::Raw, 100) => occupied,
            (OccupancyMode::Raw, _) => unknown,
            _ if !pixel.is_opaque() => unknown,
            _ if occupancy <= free_up_to => free,
            _ if occupancy >= occupied_from => occupied,
            (OccupancyMode::Scale, _) => free,
            (OccupancyMode::Trinary, _) => unknown,
        })
    })?;
    Ok(Reading { named: Some(named), ..parsed.into() })
}

fn fault(message: impl std::fmt::Display) -> Error {
    Error::new(format!("ROS map: {message}"))
}

/// Marks the `line` of `text`, counted from 1.
fn at_line(error: Error, text: &str, line: usize) -> Error {
    let found = lines(text).nth(line.saturating_sub(1));
    error.at(found.map_or(text.len()..text.len(), |line| line.span()))
}

impl<'a> YamlKeys<'a> {
    /// It follows the parser's events and builds no document, so an alias never multiplies anything.
    fn parse(text: &'a str) -> Result<Self> {
        limits::YAML_BYTES.check(text.len())?;
        let (mut parser, mut values) = (Parser::new_from_str(text), FxHashMap::default());
        let (mut depth, mut key) = (0u64, None);
        loop {
            let (event, place) = parser.next_token().map_err(|error| {
                let invalid = fault(format_args!("this is not valid YAML: {}", error.info()));
                at_line(invalid, text, error.marker().line())
            })?;
            let mark = |error: Error| at_line(error, text, place.line());
            match event {
                Event::StreamEnd | Event::DocumentEnd => return Ok(Self { text, values }),
                Event::MappingStart(..) | Event::SequenceStart(..) => {
                    (depth, key) = (depth + 1, None);
                    limits::NESTING.check(depth).map_err(mark)?;
                }
                Event::MappingEnd | Event::SequenceEnd => depth -= 1,
                Event::Scalar(word, ..) if depth == 1 => match key.take() {
                    Some(key) => _ = values.insert(key, (word, place.line())),
                    None => key = Some(word),
                },
                Event::Alias(_) => {
                    return Err(mark(fault("aliases are not read").help("write the value out")));
                }
                _ => {}
            }
        }
    }

    fn blame(&self, key: &str, error: Error) -> Error {
        let Some(&(_, line)) = self.values.get(key) else { return error };
        at_line(error, self.text, line)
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
