//! How many positions each strategy expanded, beside the puzzle. A position is on no one cell, so there
//! is nothing to shade.

use crate::base::Result;
use crate::compare::{Comparison, Replay};
use crate::render::film::Film;
use crate::render::picture::palette::{self, FAINT, INK};
use crate::render::picture::sheet::{LINE, MARGIN, Sheet, label_width};
use crate::render::picture::{Anchor, PictureFormat, Strip};
use crate::render::words::{amount, counted, grouped};

const LONGEST_BAR: f64 = 320.0;

pub(super) fn effort_picture(
    comparison: &Comparison,
    film: &Film,
    replays: &[&Replay],
    format: PictureFormat,
) -> Result<Vec<u8>> {
    let strip = Strip::new(film, matches!(format, PictureFormat::Svg));
    let counts = Vec::from_iter(
        replays.iter().map(|it| count_and_cost(it, film.ground.answer.ask.has_goals())),
    );
    let widest = |texts: &mut dyn Iterator<Item = &String>| {
        texts.map(|it| label_width(it)).fold(0.0, f64::max)
    };
    let (top, (width, height)) = (MARGIN + 2.0 * LINE, strip.size());
    let left = 2.0 * MARGIN + width + widest(&mut replays.iter().map(|replay| &replay.name));
    let right = (left + LONGEST_BAR + MARGIN + widest(&mut counts.iter()))
        .max(MARGIN + label_width(&comparison.title));
    let bottom = top + height.max(1.5 * LINE * (replays.len() + 1) as f64);
    let mut sheet = Sheet::new(format, (right + MARGIN, bottom + MARGIN))?;
    sheet.text((MARGIN, MARGIN + LINE / 2.0), &comparison.title, INK, Anchor::Start);
    strip.draw(sheet.canvas(), (MARGIN, top));
    let most = replays.iter().map(|replay| replay.expanded).max().unwrap_or(0).max(1);
    for (place, (replay, count)) in replays.iter().zip(&counts).enumerate() {
        let y = top + 1.5 * LINE * (place + 1) as f64;
        let end = left + 8.0 + (LONGEST_BAR * replay.expanded as f64 / most as f64).max(2.0);
        sheet.text((left, y), &replay.name, INK, Anchor::End);
        sheet.cell(
            &[(left + 8.0, y - 9.0), (end, y - 9.0), (end, y + 9.0), (left + 8.0, y + 9.0)],
            palette::series(0),
        );
        sheet.text((end + 8.0, y), count, FAINT, Anchor::Start);
    }
    sheet.finish(&comparison.title)
}

pub(super) fn count_and_cost(replay: &Replay, has_goals: bool) -> String {
    if let Some(search) = &replay.recording.backtracking {
        let outcome = if search.solution.is_some() { "" } else { ", impossible" };
        return counted(replay.expanded, "choice") + outcome;
    }
    let outcome = match replay.recording.cost {
        Some(cost) => format!(", cost {}", amount(cost)),
        None if has_goals => ", no path".into(),
        None => String::new(),
    };
    format!("{} expanded{outcome}", grouped(replay.expanded))
}
