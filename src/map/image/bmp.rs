//! BMP images, through the `zune-bmp` crate.

use zune_bmp::zune_core::bytestream::ZCursor;
use zune_bmp::zune_core::options::DecoderOptions;
use zune_bmp::{BmpDecoder, BmpDecoderErrors};

use super::pixels::{Image, check_size};
use crate::buffer::lazy_zeros;
use crate::error::{Error, Result};

pub(super) fn decode_bmp(bytes: &[u8]) -> Result<Image> {
    // The size is checked against our own limit, before any memory is taken.
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = BmpDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(fault)?;
    let (cols, rows) = decoder.dimensions().unwrap_or_default();
    let size = check_size(rows as u64, cols as u64)?;
    let channels = decoder.colorspace().map_or(3, |colours| colours.num_components());
    let mut samples = lazy_zeros(rows * cols * channels)?;
    decoder.decode_into(&mut samples).map_err(fault)?;
    Ok(Image { size, channels, white: 255, is_bitmap: false, samples })
}

fn fault(error: BmpDecoderErrors) -> Error {
    let reason = format!("{error:?}");
    Error::new(format!("this BMP image is damaged: {}", reason.trim())).help("save it as a PNG")
}
