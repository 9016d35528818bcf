//! What each strategy expanded, and its path, side by side.

use super::effort::{count_and_cost, effort_picture};
use crate::ask::{Markings, Shade};
use crate::base::Result;
use crate::compare::{Comparison, Replay, Shown};
use crate::geometry::Node;
use crate::render::figure::{Figure, frame};
use crate::render::film::Film;
use crate::render::picture::palette::{self, FAINT, INK};
use crate::render::picture::sheet::{LINE, MARGIN, Sheet, label_width};
use crate::render::picture::{Anchor, PictureFormat, PictureLayout, room_within};
use crate::render::ranking::ranking;
use crate::render::summary::question;
use crate::strategy::Backtracking;

/// The most pixels along a side of one board.
const SIDE: usize = 512;
const BAND_WIDTH: f64 = 10.0;

pub(crate) fn race_picture(
    comparison: &Comparison,
    shown: Shown,
    format: PictureFormat,
) -> Result<Vec<u8>> {
    let answer_view = shown.answer_view;
    let listed = |replay: &Replay| {
        comparison.order.iter().position(|name| *name == replay.name).map_or(-1.0, |at| at as f64)
    };
    let order = ranking(&Vec::from_iter(shown.replays.iter().map(listed)));
    let replays = Vec::from_iter(order.into_iter().map(|place| &shown.replays[place]));
    if let Some(opening) = &answer_view.answer.drawing.opening {
        return effort_picture(comparison, &Film::new(answer_view, opening, 1), &replays, format);
    }
    let room = room_within(&answer_view.scene.board.shape, SIDE);
    let view = frame(answer_view, room, shown.cells());
    let layout = format.layout(view, SIDE);
    let counts = Vec::from_iter(
        replays.iter().map(|replay| count_and_cost(replay, answer_view.answer.ask.has_goals())),
    );
    let labels = replays.iter().map(|replay| &replay.name).chain(&counts);
    let width =
        labels.map(|label| label_width(label)).fold(layout.width(), f64::max).ceil() + MARGIN;
    let height = (layout.height() + 2.3 * LINE).ceil() + MARGIN;
    let across = if replays.len() <= 4 { replays.len() } else { replays.len().isqrt() + 1 };

    let mut about = question(answer_view);
    about.extend((comparison.queries > 1).then(|| format!(", {}", shown.place)));
    about.extend(view.caption().map(|caption| format!(" ({caption})")));
    let key = if answer_view.answer.ask.is_solved() { "tried first" } else { "expanded first" };
    let top = MARGIN + 2.5 * LINE;
    let key_width = 2.0 * label_width(key) + f64::from(Shade::BANDS) * BAND_WIDTH;
    let widest = [&comparison.title, &about]
        .map(|text| label_width(text))
        .into_iter()
        .fold(key_width, f64::max);
    let foot = top + replays.len().div_ceil(across) as f64 * height;
    let size = ((across as f64 * width).max(widest + MARGIN) + MARGIN, foot + MARGIN);
    let mut sheet = Sheet::new(format, size)?;
    sheet.text((MARGIN, MARGIN + LINE / 2.0), &comparison.title, INK, Anchor::Start);
    sheet.text((MARGIN, MARGIN + 1.5 * LINE), &about, FAINT, Anchor::Start);
    for (index, (replay, count)) in replays.iter().zip(&counts).enumerate() {
        let (x, y) =
            (MARGIN + (index % across) as f64 * width, top + (index / across) as f64 * height);
        sheet.text((x, y + LINE * 0.4), &replay.name, INK, Anchor::Start);
        sheet.text((x, y + LINE * 1.3), count, FAINT, Anchor::Start);
        let figure = match &replay.recording.backtracking {
            Some(search) => choices_figure(
                Figure::before_choices(answer_view, view),
                search,
                &replay.recording.path,
            ),
            None => search_figure(Figure::of_question(answer_view, view), replay, &layout),
        };
        sheet.board((x, y + 2.3 * LINE), &figure, &layout, &replay.recording.journey.tracks);
    }
    sheet.text((MARGIN + label_width(key), foot), key, FAINT, Anchor::End);
    let left = |band: u8| MARGIN + label_width(key) + (f64::from(band) + 1.0) * BAND_WIDTH;
    for band in 0..Shade::BANDS {
        let [x, next] = [left(band), left(band + 1)];
        let corners = [(x, foot - 7.0), (next, foot - 7.0), (next, foot + 7.0), (x, foot + 7.0)];
        sheet.cell(&corners, palette::expansion(band));
    }
    sheet.text((left(Shade::BANDS + 1), foot), "last", FAINT, Anchor::Start);
    sheet.finish(&comparison.title)
}

/// Adds one search to the figure of its question.
fn search_figure<'a>(
    mut figure: Figure<'a>,
    replay: &'a Replay,
    layout: &PictureLayout,
) -> Figure<'a> {
    let recording = &replay.recording;
    figure.markings = Markings { path: &recording.path, ..Markings::default() };
    // A cell keeps the shade of its first expansion.
    for expansion in recording.trace.iter().rev() {
        let band =
            (expansion.turn - 1) * u64::from(Shade::BANDS) / replay.expanded.max(expansion.turn);
        figure.mark(expansion.node, |spot| spot.shade = Some(Shade::Expanded(band as u8)));
    }
    if !layout.is_legible() {
        recording.path.iter().for_each(|&cell| figure.mark(cell, |spot| spot.step = Some(1)));
    }
    figure
}

/// Adds a search for placements or tours, and the `cells` of its solution, to the figure of the board.
fn choices_figure<'a>(
    mut figure: Figure<'a>,
    search: &Backtracking,
    cells: &'a [Node],
) -> Figure<'a> {
    for (turn, choice) in search.choices.iter().enumerate().rev() {
        let shade =
            Shade::Expanded((turn * usize::from(Shade::BANDS) / search.choices.len()) as u8);
        choice
            .taken
            .iter()
            .for_each(|it| figure.mark(search.picks[it].cell, |spot| spot.shade = Some(shade)));
    }
    let added = &figure.answer.drawing.added;
    if added.is_empty() {
        figure.markings.path = cells;
    }
    for pick in search.solution.iter().flatten().map(|taken| &search.picks[taken]) {
        figure
            .mark(pick.cell, |spot| spot.tile = added.get(pick.kind).copied().unwrap_or(spot.tile));
    }
    figure
}
