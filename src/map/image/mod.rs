//! Maps kept as images: dark pixels are walls and light ones floor, unless the legend names them.

mod bmp;
mod entries;
mod pixels;
mod png;
mod pnm;

use rustc_hash::FxHashMap;

use entries::{check_entries, colour, numbered_wall};
use pixels::Image;

use super::doubt::{Meaning, doubt};
use super::held_values::HeldValues;
use super::sniff::{PNG_SIGNATURE, is_bmp, is_pnm};
use super::{Layout, ParsedMap};
use crate::base::{Error, Result};
use crate::board::TileId;

/// The symbol of a pixel that is wholly transparent.
const CLEAR: &str = "clear";

pub(super) fn decode_image(bytes: &[u8]) -> Result<Image> {
    if bytes.starts_with(PNG_SIGNATURE) {
        png::decode_png(bytes)
    } else if is_pnm(bytes) {
        pnm::decode_pnm(bytes)
    } else if is_bmp(bytes) {
        bmp::decode_bmp(bytes)
    } else {
        Err(Error::new("this is no PNG, BMP, PGM, PBM or PPM image").help("save it as a PNG"))
    }
}

/// The legend's entry for clear pixels comes first, then a colour that it names, then a grey's number,
/// then lightness.
pub(super) fn read_image(bytes: &[u8], layout: &Layout) -> Result<ParsedMap> {
    let (image, legend) = (decode_image(bytes)?, layout.legend);
    check_entries(&image, legend)?;
    let colours: FxHashMap<[u8; 3], TileId> =
        legend.symbols().filter_map(|(symbol, id)| Some((colour(symbol)?, id))).collect();
    let (clear, mut held) = (legend.get(CLEAR), HeldValues::default());
    let (mut has_clear, mut drawn) = (false, None);
    let (mut has_black, mut unnamed) = (false, None);
    let parsed = image.to_map(|parsed, pixel| {
        let (seen, mut named) = (pixel.on_white(), None);
        let number = image.number(seen);
        if pixel.is_clear() {
            (has_clear, named) = (true, clear);
        } else {
            drawn = drawn.or(Some(seen));
        }
        named = named.or(colours.get(&seen.colour()).copied());
        if let (None, Some(number)) = (named, number) {
            named = parsed.id_of_value(number.into(), legend)?;
        }
        has_black |= seen.colour() == [0; 3];
        if named.is_none() {
            unnamed = unnamed.or(number);
        }
        let id = named.unwrap_or(if seen.is_dark() { TileId::WALL } else { TileId::FLOOR });
        held.note(id, parsed, legend, || number.map_or(seen.name(), |it| it.to_string()));
        Ok(id)
    })?;
    held.require_open_cell("this image")?;
    if has_black
        && !held.has_wall()
        && let Some((wall, unnamed)) = numbered_wall(legend).zip(unnamed)
    {
        let message =
            format!("this image has no wall: no pixel is {wall}, and the legend lacks {unnamed}");
        return Err(Error::new(message).help(format!(
            "say in the legend what that is, as in `{unnamed} = \"wall\"` or `{unnamed} = \"floor\"`"
        )));
    }
    let may_be_either = has_clear && clear.is_none() && !held.has_wall();
    if may_be_either && let Some(drawn) = drawn {
        let line = format!("legend = {{ clear = \"floor\", \"{}\" = \"wall\" }}", drawn.name());
        let meanings = [
            Meaning::keyed("the clear pixels", "legend = { clear = \"wall\" }"),
            Meaning::keyed("the drawn ones", &line),
        ];
        return Err(doubt("on a white page this image has no wall, so its walls", meanings));
    }
    Ok(parsed)
}
