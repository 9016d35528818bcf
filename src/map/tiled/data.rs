//! The ids of a chunk: numbers with commas, or base64 of four bytes each, perhaps compressed.

use std::io::{BufReader, ErrorKind, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::bufread::{GzDecoder, ZlibDecoder};

use super::level::{Chunk, Layer};
use crate::base::{Error, Result, quoted};

/// Calls `visit` with the place of each cell in `chunk`, in reading order, and its id. Nothing is
/// unpacked beyond the first id too many.
pub(super) fn each_id(
    layer: &Layer,
    chunk: &Chunk,
    visit: &mut dyn FnMut(usize, u32),
) -> Result<()> {
    let ([rows, cols], mut count) = (chunk.size, 0);
    let cells = rows as usize * cols as usize;
    let mut take = |id: u32| {
        if count == cells {
            return Err(Error::new(format!("its data holds more than its {cols} x {rows} tiles")));
        }
        visit(count, id);
        count += 1;
        Ok(())
    };
    if layer.is_base64 {
        each_packed(&chunk.data, &layer.compression, &mut take)?;
    } else {
        for field in chunk.data.trim().split_terminator(',').map(str::trim) {
            let no_id = |_| Error::new(format!("expected a tile's id, found {}", quoted(field)));
            take(field.parse().map_err(no_id)?)?;
        }
    }
    if count < cells {
        let message = format!("its data is cut short: it has {count} of {cols} x {rows} tiles");
        return Err(Error::new(message));
    }
    Ok(())
}

fn each_packed(
    text: &str,
    compression: &str,
    take: &mut dyn FnMut(u32) -> Result<()>,
) -> Result<()> {
    let digits: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let packed = STANDARD
        .decode(digits)
        .map_err(|error| Error::new(format!("its base64 is damaged or cut short: {error}")))?;
    let mut bytes = BufReader::new(match compression {
        "" => Box::new(&*packed) as Box<dyn Read>,
        "gzip" => Box::new(GzDecoder::new(&*packed)),
        "zlib" => Box::new(ZlibDecoder::new(&*packed)),
        other => {
            return Err(Error::new(format!("the compression {} cannot be read", quoted(other)))
                .help("in the map's properties, set the tile layer format to CSV, gzip or zlib"));
        }
    });
    let mut id = [0; 4];
    loop {
        match bytes.read_exact(&mut id) {
            Ok(()) => take(u32::from_le_bytes(id))?,
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(()),
            Err(error) => {
                return Err(Error::new(format!("its {compression} data is damaged: {error}")));
            }
        }
    }
}
