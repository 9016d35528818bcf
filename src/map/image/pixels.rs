//! A decoded image, whatever its file was.

use crate::base::{Result, limits};
use crate::board::TileId;
use crate::map::ParsedMap;

pub(in crate::map) struct Image {
    pub(super) size: [usize; 2],
    /// Grey, grey and alpha, three colours, or those and alpha.
    pub(super) channels: usize,
    /// The sample for full intensity. If it is above 255, each sample is two bytes, the high one first.
    pub(super) white: u16,
    /// Whether it is a PBM, whose own numbers are 1 for black and 0 for white.
    pub(super) is_bitmap: bool,
    pub(super) samples: Vec<u8>,
}

/// Red, green, blue and alpha, each from 0 to `white`.
#[derive(Clone, Copy)]
pub(in crate::map) struct Pixel {
    levels: [u32; 3],
    alpha: u32,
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
        let [rows, cols] = self.size;
        ParsedMap::of_values([1, rows, cols], pixels, |parsed, packed| {
            tile_of(parsed, self.pixel(packed, 8 * width))
        })
    }

    /// The pixel whose samples, of so many `bits`, are `packed` in order.
    fn pixel(&self, packed: u64, bits: usize) -> Pixel {
        let white = u32::from(self.white);
        let sample = |channel: usize| {
            (packed >> (bits * (self.channels - 1 - channel)) & ((1 << bits) - 1)) as u32
        };
        let alpha = if self.channels.is_multiple_of(2) { sample(self.channels - 1) } else { white };
        let channels = if self.channels < 3 { [0; 3] } else { [0, 1, 2] };
        Pixel { levels: channels.map(sample), alpha, white }
    }

    /// The number that the file has for `pixel`, if that is a grey.
    pub(super) fn number(&self, pixel: Pixel) -> Option<u32> {
        let [red, green, blue] = pixel.levels;
        let grey = (red == green && green == blue).then_some(red)?;
        Some(if self.is_bitmap { (grey == 0).into() } else { grey })
    }
}

impl Pixel {
    /// The pixel as it looks on a white page.
    pub(super) fn on_white(self) -> Self {
        let Self { levels, alpha, white } = self;
        let blend = |level: u32| white - ((white - level) * alpha + white / 2) / white;
        Self { levels: levels.map(blend), alpha: white, white }
    }

    pub(super) fn is_clear(self) -> bool {
        self.alpha == 0
    }

    pub(in crate::map) fn is_opaque(self) -> bool {
        self.alpha == self.white
    }

    pub(super) fn colour(self) -> [u8; 3] {
        self.levels.map(|level| ((level * 255 + self.white / 2) / self.white) as u8)
    }

    /// Its colour as a legend spells it.
    pub(super) fn name(self) -> String {
        let [red, green, blue] = self.colour();
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    /// Its lightness from 0 to 255, by the weights of ITU-R BT.601.
    pub(in crate::map) fn luma(self) -> u8 {
        let ([red, green, blue], white) = (self.levels.map(u64::from), u64::from(self.white));
        (((299 * red + 587 * green + 114 * blue) * 255 + 500 * white) / (1000 * white)) as u8
    }

    pub(super) fn is_dark(self) -> bool {
        self.luma() < 128
    }
}
