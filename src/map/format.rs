//! The formats of a map.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Text,
    Numpy,
    Csv,
    Pandas,
    Ldtk,
    Lists,
    Fen,
    /// A FEN whose last field is a pocket.
    Crazyhouse,
    MovingAi,
    Image,
    Ros,
    Tiled,
}

pub(super) const PNG_SIGNATURE: &[u8] = b"\x89PNG";

impl Format {
    pub(crate) const NAMES: [(&str, Self); 12] = [
        ("text", Self::Text),
        ("numpy", Self::Numpy),
        ("csv", Self::Csv),
        ("pandas", Self::Pandas),
        ("ldtk", Self::Ldtk),
        ("lists", Self::Lists),
        ("fen", Self::Fen),
        ("crazyhouse", Self::Crazyhouse),
        ("moving-ai", Self::MovingAi),
        ("image", Self::Image),
        ("ros", Self::Ros),
        ("tiled", Self::Tiled),
    ];

    pub(super) fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// What a map in this format is called in a sentence.
    pub(super) fn called(self) -> &'static str {
        match self {
            Self::Text => "rows of symbols",
            Self::Numpy => "numbers set apart by spaces",
            Self::Csv => "plain CSV",
            Self::Pandas => "a table with a header or an index that pandas added",
            Self::Ldtk => "rows that end in a comma, as LDtk writes them",
            Self::Lists => "nested lists",
            Self::Fen => "a FEN of ranks alone",
            Self::Crazyhouse => "a FEN whose last field is a pocket",
            Self::MovingAi => "a Moving AI map",
            Self::Image => "an image",
            Self::Ros => "a ROS map",
            Self::Tiled => "a Tiled map",
        }
    }

    pub(super) fn is_image(bytes: &[u8]) -> bool {
        let is_pnm = matches!(bytes, [b'P', b'1'..=b'6', next, ..] if next.is_ascii_whitespace() || *next == b'#');
        is_pnm || bytes.starts_with(PNG_SIGNATURE)
    }
}
