//! A picture that is on its way to a file.

use std::path::Path;

use super::{Svg, bitmap};
use crate::ask::AnswerView;
use crate::base::{Result, limits};

pub(crate) enum Picture {
    Svg(Svg),
    Png(bitmap::Bitmap),
}

impl Picture {
    /// A blank picture of the kind that the name of its file asks for.
    pub(crate) fn for_file(path: &Path) -> Self {
        let is_png =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
        if is_png { Self::Png(<_>::default()) } else { Self::Svg(<_>::default()) }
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
