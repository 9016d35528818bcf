//! A picture that is on its way to a file.

use std::path::Path;

use super::layout::PictureLayout;
use super::{Svg, bitmap};
use crate::ask::AnswerView;
use crate::base::{Result, limits};
use crate::render::view::View;

pub(crate) enum Picture {
    Svg(Svg),
    Png(bitmap::Bitmap),
}

#[derive(Clone, Copy)]
pub(crate) enum PictureFormat {
    Svg,
    Png,
}

impl PictureFormat {
    /// The format that the name of a file asks for.
    pub(crate) fn of(path: &Path) -> Self {
        let is_png =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
        if is_png { Self::Png } else { Self::Svg }
    }

    /// The layout of a board within about so many pixels.
    pub(in crate::render) fn layout(self, view: View, side: usize) -> PictureLayout {
        let layout = PictureLayout::within(view, side);
        match self {
            Self::Svg => layout,
            Self::Png => layout.squared(),
        }
    }
}

impl Picture {
    pub(crate) fn for_file(path: &Path) -> Self {
        match PictureFormat::of(path) {
            PictureFormat::Svg => Self::Svg(<_>::default()),
            PictureFormat::Png => Self::Png(<_>::default()),
        }
    }

    /// Refuses, before any is drawn, more `answers` on the board of `first` than it can hold.
    pub(crate) fn check_room(&self, first: AnswerView, answers: usize) -> Result<()> {
        match self {
            Self::Svg(_) => limits::PANELS.check(answers),
            Self::Png(_) => bitmap::Bitmap::check_room(&first.scene.board, answers),
        }
    }

    pub(crate) fn add(&mut self, answer_view: AnswerView) {
        match self {
            Self::Svg(svg) => svg.add(answer_view),
            Self::Png(bitmap) => bitmap.add(answer_view),
        }
    }

    /// The bytes of its file.
    pub(crate) fn finish(self) -> Result<Vec<u8>> {
        match self {
            Self::Svg(svg) => Ok(svg.finish().into()),
            Self::Png(bitmap) => bitmap.finish(),
        }
    }
}
