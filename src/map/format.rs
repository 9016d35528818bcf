//! The formats of a map.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Text,
    /// A table in which every line that begins with a lone `#` is a comment.
    Numpy,
    /// A table with no frame.
    Csv,
    /// A table with a header and an index.
    Pandas,
    /// A table with only a header.
    Header,
    /// A table with only an index.
    Index,
    /// A table whose rows end in a delimiter.
    Ldtk,
    Lists,
    Npy,
    Esri,
    Fen,
    /// A FEN whose last field is a pocket.
    Crazyhouse,
    MovingAi,
    Image,
    Ros,
    Tiled,
    /// A Tiled map that may be moved, so that no tile has a negative coordinate.
    TiledShifted,
    /// A maze of posts and lines.
    Fences,
    Sokoban,
}

impl Format {
    pub(crate) const NAMES: [(&str, Self); 19] = [
        ("text", Self::Text),
        ("numpy", Self::Numpy),
        ("csv", Self::Csv),
        ("pandas", Self::Pandas),
        ("header", Self::Header),
        ("index", Self::Index),
        ("ldtk", Self::Ldtk),
        ("lists", Self::Lists),
        ("npy", Self::Npy),
        ("esri", Self::Esri),
        ("fen", Self::Fen),
        ("crazyhouse", Self::Crazyhouse),
        ("moving-ai", Self::MovingAi),
        ("image", Self::Image),
        ("ros", Self::Ros),
        ("tiled", Self::Tiled),
        ("tiled-shifted", Self::TiledShifted),
        ("fences", Self::Fences),
        ("sokoban", Self::Sokoban),
    ];

    pub(super) fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// What a map in this format is called in a sentence.
    pub(super) fn called(self) -> &'static str {
        match self {
            Self::Text => "rows of symbols",
            Self::Numpy | Self::Csv | Self::Pandas | Self::Header | Self::Index | Self::Ldtk => {
                "a table"
            }
            Self::Lists => "nested lists",
            Self::Npy => "a binary numpy array",
            Self::Esri => "an Esri grid",
            Self::Fen | Self::Crazyhouse => "a FEN",
            Self::MovingAi => "a Moving AI map",
            Self::Image => "an image",
            Self::Ros => "a ROS map",
            Self::Tiled | Self::TiledShifted => "a Tiled map",
            Self::Fences => "a maze of posts and lines",
            Self::Sokoban => "a Sokoban level",
        }
    }

    pub(crate) fn is_fen(self) -> bool {
        matches!(self, Self::Fen | Self::Crazyhouse)
    }
}
