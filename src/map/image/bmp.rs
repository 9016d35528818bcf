//! BMP images, through the `image` crate.

use std::io::Cursor;

use image::codecs::bmp::BmpDecoder;
use image::{ImageDecoder, ImageError};

use super::pixels::{Image, check_size};
use crate::base::buffer::lazy_zeros;
use crate::base::{Error, Result};

pub(super) fn decode_bmp(bytes: &[u8]) -> Result<Image> {
    let decoder = BmpDecoder::new(Cursor::new(bytes)).map_err(fault)?;
    let (cols, rows) = decoder.dimensions();
    let size = check_size(rows.into(), cols.into())?;
    let channels = decoder.color_type().channel_count().into();
    let mut samples = lazy_zeros(decoder.total_bytes() as usize)?;
    decoder.read_image(&mut samples).map_err(fault)?;
    Ok(Image { size, channels, white: 255, is_bitmap: false, samples })
}

fn fault(error: ImageError) -> Error {
    Error::new(format!("this BMP image cannot be read: {error}")).help("save it as a PNG")
}
