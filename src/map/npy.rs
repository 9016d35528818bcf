//! Arrays as `numpy.save` writes them: a header of three keys, and then the bytes of the numbers.
//!
//! Only plain numbers and truth values are read, so the header needs no parser of Python.

use super::{Layout, ParsedMap};
use crate::base::{Error, Result, limits, quoted};

const SIGNATURE: &[u8] = b"\x93NUMPY";

pub(super) fn is_npy(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub(super) fn has_layers(bytes: &[u8]) -> bool {
    NpyArray::parse(bytes).is_some_and(|array| array.shape.len() == 3)
}

struct NpyArray<'a> {
    /// The type of an item, such as `<f8`.
    dtype: &'a str,
    /// Whether the first axis varies fastest.
    is_fortran: bool,
    shape: Vec<usize>,
    data: &'a [u8],
}

#[derive(Clone, Copy)]
enum Dtype {
    Truth,
    Unsigned,
    Signed,
    Single,
    Double,
}

impl<'a> NpyArray<'a> {
    fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (header_len, rest) = match bytes.strip_prefix(SIGNATURE)? {
            [1, _, a, b, rest @ ..] => (u16::from_le_bytes([*a, *b]).into(), rest),
            [2 | 3, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
            _ => return None,
        };
        let (header, data) = rest.split_at_checked(header_len as usize)?;
        let header = str::from_utf8(header).ok()?;
        let after = |key: &str| Some(header.split_once(key)?.1.trim_start());
        let (sides, _) = after("'shape':")?.strip_prefix('(')?.split_once(')')?;
        let sides = sides.split(',').map(str::trim).filter(|side| !side.is_empty());
        Some(Self {
            dtype: after("'descr':")?.trim_start_matches('\'').split('\'').next()?,
            is_fortran: after("'fortran_order':")?.starts_with("True"),
            shape: sides.map(|side| side.parse().ok()).collect::<Option<_>>()?,
            data,
        })
    }

    /// What an item is, and its bytes.
    fn item(&self) -> Option<(Dtype, usize)> {
        let (letter, len) = self.dtype.strip_prefix(['<', '>', '|'])?.split_at_checked(1)?;
        let len = len.parse().ok()?;
        let item = match (letter, len) {
            ("b", 1) => Dtype::Truth,
            ("u", 1 | 2 | 4 | 8) => Dtype::Unsigned,
            ("i", 1 | 2 | 4 | 8) => Dtype::Signed,
            ("f", 4) => Dtype::Single,
            ("f", 8) => Dtype::Double,
            _ => return None,
        };
        Some((item, len))
    }
}

impl Dtype {
    /// The symbol that Python prints for an item of `len` bytes with these `bits`.
    fn symbol(self, bits: u64, len: usize) -> String {
        let spare = 64 - 8 * len;
        match self {
            Self::Truth => if bits == 0 { "False" } else { "True" }.into(),
            Self::Unsigned => bits.to_string(),
            Self::Signed => (((bits << spare) as i64) >> spare).to_string(),
            Self::Single => format!("{:?}", f32::from_bits(bits as u32)),
            Self::Double => format!("{:?}", f64::from_bits(bits)),
        }
    }
}

fn fault(message: impl std::fmt::Display) -> Error {
    Error::new(format!("this numpy array {message}"))
}

pub(super) fn read_npy(bytes: &[u8], layout: &Layout) -> Result<ParsedMap> {
    const AGAIN: &str = "save it again with `numpy.save`";
    let array = NpyArray::parse(bytes).ok_or_else(|| fault("has a damaged header").help(AGAIN))?;
    let (item, len) = array.item().ok_or_else(|| {
        let dtype = quoted(array.dtype);
        fault(format_args!("has items of the type {dtype}, which cannot be read")).help(
            "save numbers as `array.astype(float)`, and symbols as text, with `numpy.savetxt`",
        )
    })?;
    let size @ [layers, rows, cols] = match array.shape[..] {
        [rows, cols] => [1, rows, cols],
        [layers, rows, cols] if layout.cubic => [layers, rows, cols],
        [_, _, _] => {
            return Err(fault("has 3 axes, but the board is flat")
                .help("remove `lattice`, and any `size` of two numbers"));
        }
        _ => {
            let message = format!("has {} axes, and a map has 2 or 3", array.shape.len());
            return Err(fault(message).help("reshape it"));
        }
    };
    // An empty axis must not hide that the others are too long to multiply.
    limits::DENSE_CELLS
        .check(size.iter().fold(1, |cells, &side| side.max(1).saturating_mul(cells)))?;
    let cells = layers * rows * cols;
    if array.data.len() < cells * len {
        return Err(fault("is cut short").help(AGAIN));
    }
    let is_big_endian = array.dtype.starts_with('>');
    let bits = |cell: usize| {
        let place = if array.is_fortran {
            let (layer, row, col) = (cell / (rows * cols), cell / cols % rows, cell % cols);
            (col * rows + row) * layers + layer
        } else {
            cell
        };
        let bytes = array.data[place * len..][..len].iter();
        let append = |bits: u64, byte: &u8| bits << 8 | u64::from(*byte);
        if is_big_endian { bytes.fold(0, append) } else { bytes.rev().fold(0, append) }
    };
    ParsedMap::of_values(size, (0..cells).map(bits), |parsed, bits| {
        // Spelling each of millions of floats would take most of the time.
        if let (Dtype::Double, value) = (item, f64::from_bits(bits) + 0.0)
            && value.is_finite()
            && let Some(id) = parsed.id_of_value(value, layout.legend)?
        {
            return Ok(id);
        }
        parsed.id_of_symbol(&item.symbol(bits, len), layout.legend)
    })
}
