//! The formats of a map, and how each is known by its content.

use super::csv::{Frame, is_delimited};
use super::fen::is_fen;
use super::text::is_numpy;
use super::{Layout, is_movingai};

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

    /// The format that `text` is read in, if it can be, whatever else it looks like.
    pub(super) fn plain(text: &str, is_named_csv: bool) -> Self {
        match is_movingai(text) {
            true => Self::MovingAi,
            false if is_named_csv => Self::Csv,
            false => Self::Text,
        }
    }

    /// The format that `text` looks like, if that is another than this plain one.
    pub(super) fn rival(self, text: &str, layout: &Layout) -> Option<Self> {
        let start = text.trim_start();
        let opens = |outer: char, inner: &[char]| {
            start.strip_prefix(outer).is_some_and(|rest| rest.trim_start().starts_with(inner))
        };
        let has_key =
            |key: &str| text.lines().take(100).any(|line| line.trim_start().starts_with(key));
        match self {
            Self::MovingAi => None,
            _ if Self::is_image(text.as_bytes()) => Some(Self::Image),
            _ if opens('<', &['?', '!']) || start.starts_with("<map") || opens('{', &['"']) => {
                Some(Self::Tiled)
            }
            _ if opens('[', &['[', '(', '"', '\''])
                || start.starts_with('[') && text.contains(',') =>
            {
                Some(Self::Lists)
            }
            _ if has_key("image:") || has_key("occupied_thresh:") => Some(Self::Ros),
            Self::Text if is_fen(text) => Some(Self::Fen),
            // With longer symbols in the legend, plain text already takes numbers whole.
            Self::Text if is_numpy(text) => {
                (!layout.legend.has_words() || text.contains(['#', 'e'])).then_some(Self::Numpy)
            }
            Self::Text if !is_delimited(text, layout) => None,
            _ => match Frame::of(text, layout) {
                frame if frame.header || frame.index => Some(Self::Pandas),
                frame if frame.last_column => Some(Self::Ldtk),
                _ => (self == Self::Text).then_some(Self::Csv),
            },
        }
    }
}
