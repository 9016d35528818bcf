//! The XML form of a Tiled map.

use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::level::{Chunk, Layer, Level, fault};
use crate::base::{Error, Result, limits, quoted};

/// A level so far, and the names of the elements that are open.
#[derive(Default)]
struct Builder<'a> {
    level: Level<'a>,
    open: Vec<String>,
    /// The names of the groups and the object layer that are open.
    groups: Vec<String>,
    /// Whether the object that is open has an area, as far as it has been read.
    has_area: bool,
    has_map: bool,
    is_infinite: bool,
    map_size: [u32; 2],
    layer_size: [u32; 2],
}

pub(super) fn parse(text: &str) -> Result<Level<'_>> {
    let (mut reader, mut builder) = (Reader::from_str(text), Builder::default());
    reader.config_mut().expand_empty_elements = true;
    loop {
        let at = reader.buffer_position() as usize;
        let taken = match reader.read_event() {
            Ok(Event::Eof) if builder.has_map && builder.open.is_empty() => {
                return Ok(builder.level);
            }
            Ok(Event::Eof) => Err(fault("its XML is cut short")),
            Ok(event) => builder.take(event),
            Err(error) => Err(fault(format_args!("its XML is damaged or cut short: {error}"))),
        };
        taken.map_err(|error| error.at(at..reader.buffer_position() as usize))?;
    }
}

/// The value of an attribute, or `default` if there is none.
fn attribute<T: FromStr>(tag: &BytesStart, name: &str, default: T) -> Result<T> {
    let damaged =
        |error: &dyn std::fmt::Display| fault(format_args!("its XML is damaged: {error}"));
    let Some(found) = tag.try_get_attribute(name).map_err(|error| damaged(&error))? else {
        return Ok(default);
    };
    let value = found.normalized_value(XmlVersion::Implicit1_0).map_err(|error| damaged(&error))?;
    value.parse().map_err(|_| fault(format_args!("`{name}` cannot be {}", quoted(&value))))
}

fn word(tag: &BytesStart, name: &str) -> Result<String> {
    attribute(tag, name, String::new())
}

fn size(tag: &BytesStart, [rows, cols]: [u32; 2]) -> Result<[u32; 2]> {
    Ok([attribute(tag, "height", rows)?, attribute(tag, "width", cols)?])
}

impl<'a> Builder<'a> {
    fn take(&mut self, event: Event<'a>) -> Result<()> {
        match event {
            Event::Start(tag) => {
                self.begin(&tag)?;
                self.open.push(tag.name().as_ref().into());
                limits::NESTING.check(self.open.len())?;
            }
            Event::End(_) => self.end(),
            Event::Text(text) if self.is_in_data() && !text.trim().is_empty() => {
                self.add_data(text.into_inner())
            }
            Event::CData(text) if self.is_in_data() => self.add_data(text.into_inner()),
            Event::DocType(declared) if declared.contains("<!ENTITY") => {
                return Err(fault("XML entities are refused").help("save the map again from Tiled"));
            }
            Event::GeneralRef(_) if self.is_in_data() => {
                return Err(fault("XML entities are refused in a layer's data"));
            }
            _ => {}
        }
        Ok(())
    }

    fn end(&mut self) {
        match self.open.pop().as_deref() {
            // A finite layer with no data at all must not pass for one with no tiles.
            Some("layer") if !self.is_infinite => self.add_data("".into()),
            Some("group" | "objectgroup") => _ = self.groups.pop(),
            // A tileset has objects too, which are the outlines of its tiles.
            Some("object") if self.has_area && !self.open.iter().any(|name| name == "tileset") => {
                self.level.layer_of_shapes.get_or_insert_with(|| self.groups.join("/"));
            }
            _ => {}
        }
    }

    /// Whether the innermost element holds the ids of a layer.
    fn is_in_data(&self) -> bool {
        let ends_with =
            |names: &[&str]| self.open.iter().rev().take(names.len()).eq(names.iter().rev());
        ends_with(&["layer", "data"]) || ends_with(&["layer", "data", "chunk"])
    }

    fn add_data(&mut self, text: std::borrow::Cow<'a, str>) {
        let Some(layer) = self.level.layers.last_mut() else { return };
        match layer.chunks.last_mut() {
            Some(chunk) if chunk.data.is_empty() => chunk.data = text,
            Some(chunk) => chunk.data.to_mut().push_str(&text),
            None => layer.chunks.push(Chunk { corner: [0; 2], size: self.layer_size, data: text }),
        }
    }

    fn begin(&mut self, tag: &BytesStart) -> Result<()> {
        let (name, is_in_data, level) = (tag.name(), self.is_in_data(), &mut self.level);
        match (self.open.last().map(String::as_str), name.as_ref(), level.layers.last_mut()) {
            (None, "map", _) => {
                (self.has_map, self.map_size) = (true, size(tag, [0; 2])?);
                self.is_infinite = word(tag, "infinite")? == "1";
                level.orientation = word(tag, "orientation")?;
                level.stagger_axis = word(tag, "staggeraxis")?;
                level.stagger_index = word(tag, "staggerindex")?;
            }
            (None, other, _) => return Err(other_xml(other)),
            (_, "layer", _) => {
                self.layer_size = size(tag, self.map_size)?;
                let name = word(tag, "name")?;
                let path = [&self.groups[..], std::slice::from_ref(&name)].concat().join("/");
                level.layers.push(Layer { path, name, ..Layer::default() });
                limits::TILED_PARTS.check(level.layers.len())?;
            }
            (_, "group" | "objectgroup", _) => self.groups.push(word(tag, "name")?),
            (_, "object", _) => {
                let is_sized =
                    attribute(tag, "width", 0.0)? > 0.0 && attribute(tag, "height", 0.0)? > 0.0;
                // A template is another file, which has the shape.
                self.has_area = is_sized || !word(tag, "template")?.is_empty();
            }
            (Some("object"), shape @ ("polygon" | "text"), _) => self.has_area = shape == "polygon",
            (Some("layer"), "data", Some(layer)) => {
                layer.is_base64 = word(tag, "encoding")? == "base64";
                layer.compression = word(tag, "compression")?;
            }
            (Some("data"), "chunk", Some(layer)) => {
                let corner = [attribute(tag, "y", 0i32)?.into(), attribute(tag, "x", 0i32)?.into()];
                layer.chunks.push(Chunk { corner, size: size(tag, [0; 2])?, data: "".into() });
                limits::TILED_PARTS.check(layer.chunks.len())?;
            }
            // The oldest form has an element for each cell.
            (_, "tile", _) if is_in_data => {
                self.add_data(format!("{},", attribute(tag, "gid", 0u32)?).into())
            }
            _ => {}
        }
        Ok(())
    }
}

fn other_xml(root: &str) -> Error {
    let other = format!("XML whose root is {}", quoted(root));
    let (what, advice) = match root {
        "svg" => ("an SVG picture", "save it as a PNG with one pixel for each cell"),
        "tileset" => ("a Tiled tileset", "name the map that uses it"),
        _ => (&*other, "of XML files, only Tiled maps can be read"),
    };
    Error::new(format!("this is {what}, and no map")).help(advice)
}
