//! The key below the panels of a replay.

use super::window::MarkedEnd;
use crate::compare::Replay;
use crate::render::figure::Figure;
use crate::render::picture::{PictureLayout, Swatches, has_jump, heat_colours, items};
use crate::render::words::{amount, markup};
use crate::rule::Heading;
use crate::strategy::Recording;

/// An item for each mark that the panels have.
pub(super) fn key(figure: &Figure, layout: &PictureLayout, replays: &[Replay]) -> String {
    let drawing = &figure.answer.drawing;
    let sample = |class: &str| format!("<span class=\"swatch {class}\"></span>");
    let any =
        |has: &dyn Fn(&Recording) -> bool| replays.iter().any(|replay| has(&replay.recording));
    let mut html = String::new();
    let mut add = |sample: String, meaning: &str| html += &item(&sample, meaning);
    if !drawing.starts.is_empty() {
        add(MarkedEnd::Start.badge("", ""), "start");
    }
    if !drawing.goals.is_empty() || drawing.ends_anywhere {
        add(MarkedEnd::Goal.badge("", ""), "goal");
    }
    match figure.answer.number(figure.markings.farthest) {
        None => add(sample("expanded"), "expanded"),
        Some(most) => add(scale(), &format!("{}: the cost of an expanded cell", amount(most))),
    }
    if any(&|replay| replay.trace.iter().any(|each| each.heading == Heading::Backward)) {
        add(sample("backward"), "expanded from the goal");
    }
    add(sample("latest"), "just expanded");
    if any(&|replay| replay.path.len() > 1) {
        add(sample("route"), "the path");
    }
    if any(&|replay| has_jump(figure, layout, &replay.path)) {
        add(sample("route jump"), "a move through a portal, or to another layer");
    }
    if any(&|replay| !replay.journey.notes.is_empty()) {
        add(sample("noted"), "a step with a note");
    }
    let mut entries = figure.key();
    entries.retain(|entry| entry.samples.iter().all(|spot| !spot.start && !spot.goal));
    html + &listed(items(figure, layout, entries))
}

/// The key of a picture, as the items of a list.
pub(in crate::render) fn figure_key(figure: &Figure, layout: &PictureLayout) -> String {
    let most = figure.answer.number(figure.markings.farthest);
    let heat = most.map(|most| item(&format!("cost {}", scale()), &amount(most)));
    heat.unwrap_or_default() + &listed(items(figure, layout, figure.key()))
}

fn item(sample: &str, meaning: &str) -> String {
    format!("<li>{sample} {}</li>\n", markup(meaning))
}

fn listed(entries: Vec<Swatches>) -> String {
    let framed =
        |swatch: &String| format!("<svg class=\"swatch\" viewBox=\"0 0 24 24\">{swatch}</svg>");
    entries
        .iter()
        .map(|entry| item(&String::from_iter(entry.swatches.iter().map(framed)), &entry.meaning))
        .collect()
}

fn scale() -> String {
    let stop = |[red, green, blue]: [u8; 3]| format!("rgb({red} {green} {blue})");
    let stops = heat_colours().into_iter().map(stop).collect::<Vec<_>>().join(",");
    format!(
        "0 <span class=\"swatch scale\" style=\"background:linear-gradient(to right,{stops})\"></span>"
    )
}
