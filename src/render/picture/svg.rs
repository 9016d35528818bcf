//! Answers as one SVG picture, each below the last.

use super::ground::ground;
use super::inscriptions::inscriptions;
use super::layout::{PictureLayout, room};
use super::marks::marks;
use super::palette::{FAINT, INK, WHITE};
use super::shapes::{Anchor, label};
use super::strip::{DRAWN_STILLS, Strip};
use super::tracks::{track_moves, track_starts};
use super::{arrows, legend, palette, shapes};
use crate::ask::AnswerView;
use crate::base::printable;
use crate::render::figure::{Figure, frame};
use crate::render::film::Film;
use crate::render::notes::journey_lines;
use crate::render::summary::summary;
use crate::render::words::{markup, wrapped};

const MARGIN: f64 = 24.0;
/// Text is wrapped to the board's width, or to this if the board is narrower.
const LEAST_WIDTH: f64 = 480.0;

#[derive(Default)]
pub(crate) struct Svg {
    body: String,
    /// What a screen reader says: the title, or else the first answer.
    name: Option<String>,
    width: f64,
    height: f64,
}

impl Svg {
    pub(crate) fn add(&mut self, answer_view: AnswerView) {
        if let Some(film) = Film::of_answer(answer_view, DRAWN_STILLS) {
            return self.add_film(&film);
        }
        let view = frame(answer_view, room(&answer_view.scene.board.shape), std::iter::empty());
        let (figure, layout) = (Figure::of_answer(answer_view, view), PictureLayout::new(view));
        let indent = layout.indent();
        let width = (indent + layout.width()).max(LEAST_WIDTH);
        self.head(answer_view, view.caption(), width);
        let journey = &answer_view.answer.drawing.journey;
        let board = layout.axes() + &answer_on_board(&figure, &layout);
        self.height += 30.0;
        self.block(indent, &board, layout.height() + layout.footer() + 16.0);
        let (key, [key_width, height]) = legend::legend(&figure, &layout, width);
        self.width = self.width.max(key_width);
        let notes = journey_lines(journey, answer_view);
        self.block(0.0, &key, height + if notes.is_empty() { 0.0 } else { 12.0 });
        notes.iter().for_each(|line| self.paragraph(line, 13.0, INK, width));
        self.height += MARGIN;
    }

    fn add_film(&mut self, film: &Film) {
        let (strip, mut stills) = (Strip::new(film, true), String::new());
        let (width, height) = strip.size();
        self.head(film.ground, film.note.clone(), width.max(LEAST_WIDTH));
        strip.draw(&mut stills, (0.0, 8.0));
        self.block(0.0, &stills, height + MARGIN);
    }

    /// The title if this is the first answer, the answer in a line, and any `caption`.
    fn head(&mut self, answer_view: AnswerView, caption: Option<String>, width: f64) {
        let summary = summary(answer_view);
        self.width = self.width.max(width);
        if self.name.is_none() {
            self.name = Some(answer_view.title.unwrap_or(&summary).into());
            if let Some(title) = answer_view.title {
                self.paragraph(&printable(title), 20.0, INK, width);
            }
        }
        self.paragraph(&summary, 14.0, INK, width);
        if let Some(caption) = caption {
            self.paragraph(&format!("({caption})"), 12.0, FAINT, width);
        }
    }

    fn paragraph(&mut self, text: &str, size: f64, colour: palette::Colour, width: f64) {
        for line in wrapped(text, (width / shapes::text_width("n", size)) as usize) {
            self.width = self.width.max(shapes::text_width(&line, size));
            let content = label((0.0, size / 2.0), &line, size, colour, Anchor::Start);
            self.block(0.0, &content, size * 1.5);
        }
    }

    fn block(&mut self, indent: f64, content: &str, height: f64) {
        let corner = ((MARGIN + indent).round(), (MARGIN + self.height).round());
        self.body += &shapes::translated(corner, content);
        self.height += height;
    }

    pub(crate) fn finish(self) -> String {
        let size = ((self.width + 2.0 * MARGIN).ceil(), (self.height + MARGIN).ceil());
        document(size, &self.name.unwrap_or_default(), &self.body)
    }
}

/// The cells, and all that is drawn on them.
pub(in crate::render) fn answer_on_board(figure: &Figure, layout: &PictureLayout) -> String {
    let tracks = &figure.answer.drawing.journey.tracks;
    let layers = [
        ground(figure, layout),
        track_moves(figure, layout, tracks),
        track_starts(layout, tracks),
        arrows::flow(figure, layout),
        arrows::answer(figure, layout),
        arrows::path(figure, layout, figure.markings.path),
        marks(figure, layout),
        inscriptions(figure, layout),
    ];
    layers.concat()
}

/// A screen reader says its `name`.
pub(super) fn document((width, height): (f64, f64), name: &str, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" \
         font-family=\"Helvetica, Arial, sans-serif\">\n<title>{}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"{WHITE}\"/>\n{body}</svg>\n",
        markup(name),
    )
}
