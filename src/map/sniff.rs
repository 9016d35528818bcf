//! Knows a map's format by its content.

use super::csv::{Frame, is_delimited};
use super::fen::is_fen;
use super::text::is_numpy;
use super::{Format, Layout, is_movingai};

impl Format {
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
