//! Knows a map's format by its content.

use super::esri::is_esri;
use super::fen::is_fen;
use super::npy::is_npy;
use super::{Format, is_movingai};

pub(super) const PNG_SIGNATURE: &[u8] = b"\x89PNG";

pub(super) fn is_bmp(bytes: &[u8]) -> bool {
    matches!(bytes, [b'B', b'M', _, _, _, _, 0, 0, ..])
}

pub(super) fn is_pnm(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'1'..=b'6', next, ..] if next.is_ascii_whitespace() || *next == b'#')
}

impl Format {
    /// The format that the first bytes of a file show.
    pub(super) fn of_signature(bytes: &[u8]) -> Option<Self> {
        if is_npy(bytes) {
            return Some(Self::Npy);
        }
        (is_pnm(bytes) || is_bmp(bytes) || bytes.starts_with(PNG_SIGNATURE)).then_some(Self::Image)
    }

    /// The format that the header or the punctuation of `text` shows. Rows of symbols and tables have
    /// neither.
    pub(super) fn of_syntax(text: &str) -> Option<Self> {
        let start = text.trim_start();
        let opens = |outer: char, inner: &[char]| {
            start.strip_prefix(outer).is_some_and(|rest| rest.trim_start().starts_with(inner))
        };
        let has_key =
            |key: &str| text.lines().take(100).any(|line| line.trim_start().starts_with(key));
        if is_movingai(text) {
            Some(Self::MovingAi)
        } else if is_esri(text) {
            Some(Self::Esri)
        } else if opens('<', &['?', '!']) || start.starts_with("<map") || opens('{', &['"']) {
            Some(Self::Tiled)
        } else if opens('[', &['[', '(', '"', '\'']) || start.starts_with('[') && text.contains(',')
        {
            Some(Self::Lists)
        } else if has_key("image:") || has_key("occupied_thresh:") {
            Some(Self::Ros)
        } else {
            is_fen(text).then_some(Self::Fen)
        }
    }
}
