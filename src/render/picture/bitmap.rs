//! Answers as one PNG, each below the last. It has the board alone, whole and with no text or border,
//! so that it lies exactly over an image that the map came from.

use super::layout::{PictureLayout, room};
use super::painting::paint;
use super::raster::Raster;
use super::strip::{DRAWN_STILLS, Strip};
use crate::ask::AnswerView;
use crate::base::{Result, limits};
use crate::board::Storage;
use crate::render::figure::{Figure, frame};
use crate::render::film::Film;
use crate::render::view::{BoundingBox, Room, View};

/// A board of more cells than this squared is shrunk.
const WHOLE_SIDE: i64 = 4096;
const GAP: usize = 16;

#[derive(Default)]
pub(crate) struct Bitmap {
    panels: Vec<Raster>,
    /// The rows and columns of pixels in all, which may be too many to keep.
    size: [usize; 2],
}

impl Bitmap {
    /// Refuses so many panels of `board`, if they are sure to be too many pixels.
    pub(crate) fn check_room(board: &Storage, panels: usize) -> Result<()> {
        let Some(view) = whole_view(board) else { return Ok(()) };
        let [rows, cols] = PictureLayout::new(view).squared().raster_size();
        check([(panels * (rows + GAP)).saturating_sub(GAP), cols])
    }

    pub(crate) fn add(&mut self, answer_view: AnswerView) {
        if let Some(film) = Film::of_answer(answer_view, DRAWN_STILLS) {
            let strip = Strip::new(&film, false);
            let size = [strip.size().1, strip.size().0].map(|side| side as usize + GAP);
            return self.add_panel(size, || {
                let mut panel = Raster::blank(size);
                strip.draw(&mut panel, (GAP as f64, GAP as f64 / 2.0));
                panel
            });
        }
        let board = &answer_view.scene.board;
        let cropped = || frame(answer_view, room(&board.shape), std::iter::empty());
        let view =
            whole_view(board).unwrap_or_else(cropped).with_squares(answer_view.has_squares());
        let layout = PictureLayout::new(view).squared();
        let tracks = &answer_view.answer.drawing.journey.tracks;
        self.add_panel(layout.raster_size(), || {
            paint(&Figure::of_answer(answer_view, view), &layout, tracks)
        });
    }

    /// Makes a panel of this size, unless the picture is then too large to keep.
    fn add_panel(&mut self, [rows, cols]: [usize; 2], make: impl FnOnce() -> Raster) {
        let gap = if self.panels.is_empty() { 0 } else { GAP };
        self.size = [self.size[0] + gap + rows, self.size[1].max(cols)];
        self.panels.extend(check(self.size).is_ok().then(make));
    }

    pub(crate) fn finish(self) -> Result<Vec<u8>> {
        check(self.size)?;
        let (mut all, mut top) = (Raster::blank(self.size.map(|side| side.max(1))), 0);
        for panel in self.panels {
            all.paste(&panel, [top, 0]);
            top += panel.size()[0] + GAP;
        }
        all.png()
    }
}

/// All of a flat, dense board. Any other is cropped to each answer.
fn whole_view(board: &Storage) -> Option<View> {
    let shape = board.shape;
    if board.dense().is_none() || shape.layers > 1 {
        return None;
    }
    let side = if shape.cells() <= WHOLE_SIDE.pow(2) as u64 { i64::MAX } else { WHOLE_SIDE };
    let room = Room { layers: 1, rows: side, cols: side, whole: side };
    Some(View::new(shape, room, BoundingBox::default()))
}

fn check([rows, cols]: [usize; 2]) -> Result<()> {
    let help = "draw fewer queries, or write an SVG, which crops and shrinks a large board";
    limits::PIXELS.check(rows.saturating_mul(cols)).map_err(|error| error.help(help))
}
