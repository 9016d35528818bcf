//! PNG images, through the `png` crate.

use std::io::{Cursor, ErrorKind};

use png::{BitDepth, Decoder, DecodingError, Limits, Transformations};

use super::pixels::{Image, check_size};
use crate::base::buffer::lazy_zeros;
use crate::base::{Error, Result, limits};

pub(super) fn decode_png(bytes: &[u8]) -> Result<Image> {
    let room = Limits { bytes: limits::FILE_BYTES.most as usize };
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), room);
    // Palettes become colours, and greys of fewer bits run from 0 to 255.
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(fault)?;
    let size = check_size(header.height.into(), header.width.into())?;
    let mut reader = decoder.read_info().map_err(fault)?;
    let mut samples = lazy_zeros(reader.output_buffer_size().unwrap_or(usize::MAX))?;
    let frame = reader.next_frame(&mut samples).map_err(fault)?;
    if size != [frame.height as usize, frame.width as usize] {
        let message = "this PNG image is an animation whose first frame does not fill it";
        return Err(Error::new(message));
    }
    let white = if frame.bit_depth == BitDepth::Sixteen { u16::MAX } else { 255 };
    Ok(Image { size, channels: frame.color_type.samples(), white, is_bitmap: false, samples })
}

fn fault(error: DecodingError) -> Error {
    let what = match error {
        DecodingError::LimitsExceeded => {
            return limits::FILE_BYTES.passed().context("a row of this PNG image");
        }
        DecodingError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            "cut short".into()
        }
        other => format!("damaged: {other}"),
    };
    Error::new(format!("this PNG image is {what}")).help("copy or save it again")
}
