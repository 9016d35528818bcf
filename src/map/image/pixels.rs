//! A decoded image, whatever its file was.

use crate::board::TileId;
use crate::error::Result;
use crate::limits;
use crate::map::ParsedMap;

pub(in crate::map) struct Image {
    pub(super) size: [usize; 2],
    /// Grey, grey and alpha, three colours, or those and alpha.
    pub(super) channels: usize,
    /// The sample for full intensity. If it is above 255, each sample is two bytes, the high one first.
    pub(super) white: u16,
    pub(super) samples: Vec<u8>,
}

/// Red, green and blue, as they look on a white page.
#[derive(Clone, Copy)]
pub(in crate::map) struct Pixel {
    levels: [u32; 3],
    white: u32,
}

/// Refuses an image that is too large to be a map, before any memory is taken for it.
pub(super) fn check_size(rows: u64, cols: u64) -> Result<[usize; 2]> {
    let checked = limits::DENSE_CELLS.check(u128::from(rows.max(1)) * u128::from(cols.max(1)));
    checked.map_err(|error| error.context(format_args!("an image of {cols} x {rows}")))?;
    Ok([rows as usize, cols as usize])
}

impl Image {
    /// The map in which each pixel is the tile that `tile_of` gives.
    pub(in crate::map) fn to_map(
        &self,
        mut tile_of: impl FnMut(&mut ParsedMap, Pixel) -> Result<TileId>,
    ) -> Result<ParsedMap> {
        let width = if self.white > 255 { 2 } else { 1 };
        let packed =
            |bytes: &[u8]| bytes.iter().fold(0, |packed, &byte| packed << 8 | u64::from(byte));
        let pixels = self.samples.chunks_exact(width * self.channels).map(packed);
        ParsedMap::of_values(self.size, pixels, |parsed, packed| {
            tile_of(parsed, self.pixel(packed, 8 * width))
        })
    }

    /// The pixel whose samples, of so many `bits`, are `packed` in order.
    fn pixel(&self, packed: u64, bits: usize) -> Pixel {
        let white = u32::from(self.white);
        let sample = |channel: usize| {
            let level = packed >> (bits * (self.channels - 1 - channel)) & ((1 << bits) - 1);
            white.min(level as u32)
        };
        let alpha = if self.channels.is_multiple_of(2) { sample(self.channels - 1) } else { white };
        let on_white = |channel| white - ((white - sample(channel)) * alpha + white / 2) / white;
        let channels = if self.channels < 3 { [0; 3] } else { [0, 1, 2] };
        Pixel { levels: channels.map(on_white), white }
    }
}

impl Pixel {
    pub(super) fn colour(self) -> [u8; 3] {
        self.levels.map(|level| ((level * 255 + self.white / 2) / self.white) as u8)
    }

    /// Its number in the file, if it is a grey.
    pub(super) fn grey(self) -> Option<u32> {
        let [red, green, blue] = self.levels;
        (red == green && green == blue).then_some(red)
    }

    /// Whether its luma, by the weights of ITU-R BT.601, is less than half.
    pub(super) fn is_dark(self) -> bool {
        let [red, green, blue] = self.levels;
        299 * red + 587 * green + 114 * blue < 500 * self.white
    }

    /// The mean of its three colours, from 0 to 1.
    pub(in crate::map) fn brightness(self) -> f64 {
        f64::from(self.levels.iter().sum::<u32>()) / f64::from(3 * self.white)
    }
}
