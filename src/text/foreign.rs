//! Names the files that wazir cannot read, by their first bytes.

use std::path::Path;

use crate::base::Error;

const AS_CSV: &str = "save the sheet as CSV";
const AS_PNG: &str = "save it as a PNG";
const AS_MAP: &str = "name it as `file` under [board], or run it with --piece";
const AS_TMX: &str = "save the level as .tmx or .tmj";
const UNPACK: &str = "unpack it, and name the map inside";
const AS_LAYERS: &str = "write its layers as text, with a blank line between them";

/// The first bytes of a kind of file, what it is called, and what to do with it.
const SIGNATURES: [(&[u8], &str, &str); 19] = [
    (b"\xd0\xcf\x11\xe0", "an old Excel workbook (xls)", AS_CSV),
    (b"PK\x03\x04", "a zip archive", UNPACK),
    (b"PK\x05\x06", "a zip archive", UNPACK),
    (b"\x1f\x8b", "a gzip archive", UNPACK),
    (b"7z\xbc\xaf", "a 7z archive", UNPACK),
    (b"\xff\xd8\xff", "a JPEG image", "save it as a PNG, which does not blur walls"),
    (b"GIF87a", "a GIF image", AS_PNG),
    (b"GIF89a", "a GIF image", AS_PNG),
    (b"II*\0", "a TIFF image", AS_PNG),
    (b"MM\0*", "a TIFF image", AS_PNG),
    (b"%PDF-", "a PDF document", "export the map as a PNG"),
    (b"\x93NUMPY", "a binary numpy array (npy)", AS_MAP),
    (b"return {", "a Lua table, such as Tiled exports", AS_TMX),
    (b"(function(name,data)", "a script that Tiled exported", AS_TMX),
    (b"VOX ", "a MagicaVoxel voxel map", AS_LAYERS),
    (b"#binvox", "a binvox voxel map", AS_LAYERS),
    (b"voxel ", "a Moving AI voxel map", AS_LAYERS),
    (b"rev_voxel ", "a Moving AI voxel map", AS_LAYERS),
    (b"\x89PNG", "a PNG image", AS_MAP),
];

/// The error for a file of these `bytes`, if it is of a known kind that is no text of wazir's.
pub(crate) fn foreign(path: &Path, bytes: &[u8]) -> Option<Error> {
    let is_zip = bytes.starts_with(b"PK\x03\x04");
    let holds = |name: &str| is_zip && memchr::memmem::find(bytes, name.as_bytes()).is_some();
    let (what, advice) = match bytes {
        _ if holds("xl/workbook") || is_zip && path.extension() == Some("xlsx".as_ref()) => {
            ("an Excel workbook (xlsx)", AS_CSV)
        }
        _ if holds("opendocument.spreadsheet") => ("an OpenDocument spreadsheet", AS_CSV),
        [b'B', b'M', _, _, _, _, 0, 0, ..] => ("a BMP image", AS_MAP),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
            ("a WebP image", AS_PNG)
        }
        _ => {
            let &(_, what, advice) =
                SIGNATURES.iter().find(|(first, ..)| bytes.starts_with(first))?;
            (what, advice)
        }
    };
    let message = format!("{} is {what}, which cannot be read here", path.display());
    Some(Error::new(message).help(advice))
}
