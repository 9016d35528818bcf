//! The JSON form of a Tiled map.

use std::borrow::Cow;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::level::{Chunk, Layer, Level, fault};
use crate::base::{Error, Result, limits};
use crate::map::line::lines;

/// The map, a layer, a group or a chunk: their keys differ, but never clash.
#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonObject<'a> {
    #[serde(rename = "type")]
    kind: String,
    orientation: String,
    staggeraxis: String,
    staggerindex: String,
    name: String,
    compression: String,
    width: u32,
    height: u32,
    /// One `borrow` ties all the raw fields to the text, since they share its lifetime.
    #[serde(borrow)]
    x: Option<&'a RawValue>,
    y: Option<&'a RawValue>,
    data: Option<&'a RawValue>,
    chunks: Vec<&'a RawValue>,
    layers: Option<Vec<&'a RawValue>>,
    objects: Vec<Object>,
    /// Only an LDtk project has it.
    defs: Option<&'a RawValue>,
}

/// A thing on an object layer. Only whether it has an area matters.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Object {
    width: f64,
    height: f64,
    polygon: Option<IgnoredAny>,
    text: Option<IgnoredAny>,
    /// Another file, which has the shape.
    template: Option<IgnoredAny>,
}

impl Object {
    fn has_area(&self) -> bool {
        let is_sized = self.width > 0.0 && self.height > 0.0;
        self.text.is_none() && (is_sized || self.polygon.is_some() || self.template.is_some())
    }
}

pub(super) fn parse(text: &str) -> Result<Level<'_>> {
    let map: JsonObject = serde_json::from_str(text).map_err(|error| {
        let line =
            lines(text).nth(error.line().saturating_sub(1)).map_or(text.len(), |line| line.at);
        let at = text.len().min(line + error.column().saturating_sub(1));
        json_fault(&error).at(at..at)
    })?;
    let Some(layers) = map.layers else {
        return Err(match map.defs {
            Some(_) => Error::new("this is an LDtk project, which cannot be read here")
                .help("turn on its \"super simple export\", and name a layer's CSV file"),
            None => Error::new("this JSON object is no Tiled map, since it has no `layers`")
                .help("a map in JSON is a Tiled map, or a list of rows"),
        });
    };
    let (orientation, stagger_axis, stagger_index) =
        (map.orientation, map.staggeraxis, map.staggerindex);
    let mut level = Level { orientation, stagger_axis, stagger_index, ..Level::default() };
    add_layers(&layers, &[], &mut level).map(|()| level)
}

fn json_fault(error: &serde_json::Error) -> Error {
    if error.is_eof() {
        return fault("its JSON is cut short");
    }
    fault(format_args!("its JSON is not as expected: {error}"))
}

fn read<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Result<T> {
    serde_json::from_str(value.get()).map_err(|error| json_fault(&error))
}

/// Adds the layers among `parts`, which lie inside the `groups` of these names.
fn add_layers<'a>(parts: &[&'a RawValue], groups: &[&str], level: &mut Level<'a>) -> Result<()> {
    limits::NESTING.check(groups.len() + 1)?;
    for &part in parts {
        let part: JsonObject = read(part)?;
        let path = [groups, &[&part.name]].concat();
        if let Some(group) = &part.layers {
            add_layers(group, &path, level)?;
        }
        if part.objects.iter().any(Object::has_area) {
            level.layer_of_shapes.get_or_insert_with(|| path.join("/"));
        }
        if part.kind != "tilelayer" && part.data.is_none() {
            continue;
        }
        limits::TILED_PARTS.check(level.layers.len() + 1)?;
        limits::TILED_PARTS.check(part.chunks.len())?;
        let mut layer = Layer { path: path.join("/"), ..Layer::default() };
        add_chunk(&part, [0; 2], &mut layer)?;
        for &chunk in &part.chunks {
            let chunk: JsonObject = read(chunk)?;
            let [top, left] = [chunk.y, chunk.x].map(|number| number.map_or(Ok(0), read::<i32>));
            add_chunk(&chunk, [top?.into(), left?.into()], &mut layer)?;
        }
        level.layers.push(Layer { name: part.name, compression: part.compression, ..layer });
    }
    Ok(())
}

fn add_chunk<'a>(part: &JsonObject<'a>, corner: [i64; 2], layer: &mut Layer<'a>) -> Result<()> {
    let Some(data) = part.data else { return Ok(()) };
    let listed = data.get().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    layer.is_base64 = listed.is_none();
    let data = listed.map_or_else(|| read::<String>(data).map(Cow::Owned), |ids| Ok(ids.into()))?;
    layer.chunks.push(Chunk { corner, size: [part.height, part.width], data });
    Ok(())
}
