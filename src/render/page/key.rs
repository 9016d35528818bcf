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
    let answer = figure.answer_view.answer;
    let sample = |class: &str| format!("<span class=\"swatch {class}\"></span>");
    let has_goal = !answer.drawing.goals.is_empty() || answer.drawing.ends_anywhere;
    let most = answer.number(figure.markings.farthest);
    let stops: Vec<_> = heat_colours()
        .iter()
        .map(|[red, green, blue]| format!("rgb({red} {green} {blue})"))
        .collect();
    let scale = format!(
        "0 <span class=\"swatch scale\" style=\"background:linear-gradient(to right,{})\"></span>",
        stops.join(",")
    );
    let any =
        |has: &dyn Fn(&Recording) -> bool| replays.iter().any(|replay| has(&replay.recording));
    let own = [
        (!answer.drawing.starts.is_empty(), MarkedEnd::Start.badge("", ""), "start".into()),
        (has_goal, MarkedEnd::Goal.badge("", ""), "goal".into()),
        (most.is_none(), sample("expanded"), "expanded".into()),
        (
            most.is_some(),
            scale,
            format!("{}: the cost of an expanded cell", most.map(amount).unwrap_or_default()),
        ),
        (
            any(&|replay| replay.trace.iter().any(|each| each.heading == Heading::Backward)),
            sample("backward"),
            "expanded from the goal".into(),
        ),
        (true, sample("latest"), "just expanded".into()),
        (any(&|replay| replay.path.len() > 1), sample("route"), "the path".into()),
        (
            any(&|replay| has_jump(figure, layout, &replay.path)),
            sample("route jump"),
            "a move through a portal, or to another layer".into(),
        ),
        (
            any(&|replay| !replay.journey.notes.is_empty()),
            sample("noted"),
            "a step with a note".into(),
        ),
    ];
    let own = own
        .into_iter()
        .filter(|&(is_shown, ..)| is_shown)
        .map(|(_, sample, meaning)| (sample, meaning));
    let mut entries = figure.key();
    entries.retain(|entry| entry.samples.iter().all(|spot| !spot.start && !spot.goal));
    let drawn = |Swatches { swatches, meaning }| {
        let framed = |swatch| format!("<svg class=\"swatch\" viewBox=\"0 0 24 24\">{swatch}</svg>");
        (swatches.iter().map(framed).collect::<String>(), meaning)
    };
    let tiles =
        items(figure, layout, entries, &answer.drawing.journey.tracks).into_iter().map(drawn);
    own.chain(tiles)
        .map(|(sample, meaning)| format!("<li>{sample} {}</li>\n", markup(&meaning)))
        .collect()
}
