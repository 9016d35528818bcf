//! Answers as a picture: an SVG or a PNG.

mod arrows;
mod bitmap;
mod drawn_move;
mod ground;
mod inscriptions;
mod layout;
mod legend;
mod marks;
mod painting;
mod palette;
mod plane;
mod raster;
mod route;
mod shapes;
mod svg;
mod tracks;

pub(super) use arrows::flow;
pub(super) use ground::ground;
pub(super) use inscriptions::inscriptions;
pub(super) use layout::{PictureLayout, room};
pub(super) use legend::{Swatches, items};
pub(super) use marks::{marks, note_marks};
pub(super) use palette::heat_colours;
pub(super) use plane::Point;
pub(super) use route::{DrawnPath, has_jump, route};
pub(crate) use svg::Svg;
pub(super) use tracks::{track_moves, track_starts};

use std::path::Path;

use crate::ask::AnswerView;
use crate::base::Result;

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
            Self::Svg(_) => Ok(()),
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
