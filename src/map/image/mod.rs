//! Maps kept as images: dark pixels are walls and light ones floor, unless the legend names them.

mod pixels;
mod png;
mod pnm;

use rustc_hash::FxHashMap;

use pixels::Image;

use super::format::PNG_SIGNATURE;
use super::{Format, Layout, ParsedMap};
use crate::board::TileId;
use crate::error::{Error, Result};

pub(super) fn decode_image(bytes: &[u8]) -> Result<Image> {
    match Format::is_image(bytes) {
        true if bytes.starts_with(PNG_SIGNATURE) => png::decode_png(bytes),
        true => pnm::decode_pnm(bytes),
        false => Err(Error::new("this is no PNG, PGM, PBM or PPM image")),
    }
}

/// The colour that a symbol such as `#ff0000` names.
fn colour(symbol: &str) -> Option<[u8; 3]> {
    let digits =
        symbol.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'))?;
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}

/// A colour that the legend names comes first, then a grey's number, then lightness.
pub(super) fn read_image(bytes: &[u8], layout: &Layout) -> Result<ParsedMap> {
    let (image, legend) = (decode_image(bytes)?, layout.legend);
    let colours: FxHashMap<[u8; 3], TileId> =
        legend.symbols().filter_map(|(symbol, id)| Some((colour(symbol)?, id))).collect();
    image.to_map(|parsed, pixel| {
        if let Some(&id) = colours.get(&pixel.colour()) {
            return Ok(id);
        }
        let named = pixel.grey().map(|grey| parsed.id_of_value(grey.into(), legend)).transpose()?;
        Ok(named.flatten().unwrap_or(if pixel.is_dark() { TileId::WALL } else { TileId::FLOOR }))
    })
}
