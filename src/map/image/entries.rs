//! The entries of a legend, as they bear on an image. A pixel that none names is read by its
//! lightness, so an entry that can match nothing would pass unnoticed.

use super::pixels::Image;
use crate::base::{Error, Result, quoted};
use crate::board::Sight;
use crate::map::Legend;

/// The colour that a symbol such as `#ff0000` names.
pub(super) fn colour(symbol: &str) -> Option<[u8; 3]> {
    let digits = symbol.strip_prefix('#').filter(|digits| digits.len() == 6 && is_hex(digits))?;
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}

fn is_hex(digits: &str) -> bool {
    digits.bytes().all(|digit| digit.is_ascii_hexdigit())
}

fn is_misspelt_colour(symbol: &str) -> bool {
    match symbol.strip_prefix('#') {
        Some(digits) => matches!(digits.len(), 3 | 4 | 8) && is_hex(digits),
        None => symbol.len() == 6 && is_hex(symbol) && symbol.parse::<u16>().is_err(),
    }
}

/// The least number that is listed by itself as a wall.
pub(super) fn numbered_wall(legend: &Legend) -> Option<u64> {
    let walls = legend.symbols().filter(|&(_, id)| legend.tile(id).sight == Sight::Wall);
    walls.filter_map(|(symbol, _)| symbol.parse().ok()).min()
}

/// Refuses a colour that is spelt in another way, and a number that is too large for a pixel.
pub(super) fn check_entries(image: &Image, legend: &Legend) -> Result<()> {
    let symbols = || legend.symbols().map(|(symbol, _)| symbol);
    if let Some(symbol) = symbols().filter(|symbol| is_misspelt_colour(symbol)).min() {
        let error = Error::new(format!("the legend's {} can match no pixel", quoted(symbol)));
        return Err(error.help("write a colour as `#` and six digits, as in `\"#00ff00\"`"));
    }
    let singles = legend.symbols().filter(|&(_, id)| id >= legend.first_single);
    let largest = singles.filter_map(|(symbol, _)| symbol.parse::<u64>().ok()).max();
    let (most, help) = if image.is_bitmap {
        (1, "a PBM has 1 for black and 0 for white: write `1` for `0`, and `0` for `255`".into())
    } else {
        (image.white.into(), format!("its greys run from 0 for black to {}", image.white))
    };
    let Some(number) = largest.filter(|&number| number > most) else { return Ok(()) };
    Err(Error::new(format!("the legend's {number} can match no pixel of this image")).help(help))
}
