//! The replay of one query under each strategy. The board is drawn here, once; the script paints the
//! expansions and the paths over it.

use super::backtracking::backtracking_section;
use super::fill::{fill, joined_scripts};
use super::key::key;
use super::recording::recording;
use super::solution::solution_section;
use super::window::Window;
use crate::ask::AnswerView;
use crate::compare::{Comparison, Replay, Shown};
use crate::render::comparison::{REPLAYED, totals};
use crate::render::figure::{Figure, Spot, frame};
use crate::render::notes::journey_lines;
use crate::render::picture::{
    PictureLayout, flow, ground, inscriptions, marks, note_marks, room, track_moves, track_starts,
};
use crate::render::ranking::ranking;
use crate::render::summary::question;
use crate::render::words::{amount, counted, markup};
use crate::strategy::Recording;

/// The panels that are shown at first.
const CHOSEN: usize = 3;
/// A panel is smaller than a picture.
const BOLDNESS: f64 = 1.5;
const SCRIPTS: [&str; 5] = [
    include_str!("recording.js"),
    include_str!("readout.js"),
    include_str!("panel.js"),
    include_str!("arrange.js"),
    include_str!("replay.js"),
];

pub(super) fn replay_section(
    comparison: &Comparison,
    shown @ Shown { answer_view, place, replays }: Shown,
) -> String {
    if answer_view.answer.ask.is_of_positions() {
        return solution_section(shown);
    }
    if answer_view.answer.ask.is_solved() {
        return backtracking_section(shown);
    }
    let view = frame(answer_view, room(&answer_view.scene.board.shape), shown.cells());
    let (mut figure, layout) =
        (Figure::of_question(answer_view, view), PictureLayout::new(view).bolder(BOLDNESS));
    let window = Window::of(&layout);
    let labels = window.end_badges(&mut figure) + &window.layer_names();
    let ([left, top], [width, height]) = (window.corner, window.size);
    let view_box = format!("{left} {top} {width:.1} {height:.1}");

    let chosen = first_choice(replays);
    let choice = |(index, replay): (usize, &Replay)| {
        let checked = if chosen.contains(&index) { " checked" } else { "" };
        format!("<label><input type=\"checkbox\"{checked}> {}</label>\n", markup(&replay.name))
    };
    let panel = |Replay { name, recording, .. }: &Replay| {
        fill(
            include_str!("panel.html"),
            &[
                ("name", &markup(name)),
                ("box", &view_box),
                ("tracks", &track_moves(&figure, &layout, &recording.journey.tracks)),
                ("note_marks", &note_marks(&layout, &recording.journey.notes)),
                ("labels", &labels),
                ("path_badges", &window.path_badges(&figure, &recording.path)),
                ("outcome", &outcome(answer_view, recording)),
            ],
        )
    };
    let (marks, distances) = marks_and_distances(&figure, &layout);
    let caption = view.caption().map_or(String::new(), |caption| format!(" ({caption})"));
    let is_stateful = !answer_view.answer.drawing.journey.names.is_empty();
    fill(
        include_str!("replay.html"),
        &[
            ("question", &markup(&(question(answer_view) + &caption))),
            ("scope", &markup(&scope(comparison, place, answer_view, replays))),
            ("choices", &replays.iter().enumerate().map(choice).collect::<String>()),
            ("ground", &ground(&figure, &layout)),
            ("marks", &marks),
            ("distances", &distances),
            ("kind", if is_stateful { "stateful" } else { "" }),
            ("ratio", &format!("{:.4}", width / height)),
            ("panels", &replays.iter().map(panel).collect::<String>()),
            ("key", &key(&figure, &layout, replays)),
            ("data", &recording(&figure, &layout, window.corner, replays)),
            ("script", &joined_scripts(&SCRIPTS)),
        ],
    )
}

/// The searches with the most expansions, with the fewest, and one between: those that differ most.
fn first_choice(replays: &[Replay]) -> Vec<usize> {
    let order = ranking(&Vec::from_iter(replays.iter().map(|replay| replay.expanded as f64)));
    (0..CHOSEN).map(|pick| order[pick * (order.len() - 1) / (CHOSEN - 1)]).collect()
}

/// Which search the panels show, and what a reader must know of it to make sense of their counts.
fn scope(
    comparison: &Comparison,
    place: &str,
    answer_view: AnswerView,
    replays: &[Replay],
) -> String {
    let mut sentences = vec![match totals(comparison) {
        Some(all) => format!(
            "The table adds up {all}. The panels replay one search, which its column “{REPLAYED}” \
             counts: {place}."
        ),
        None => format!("The panels replay the search that the table counts: {place}."),
    }];
    let names = &answer_view.answer.drawing.journey.names;
    if !names.is_empty() {
        sentences.push(format!(
            "A node is a cell and a state ({}), so a cell may be expanded many times.",
            names.join(", ")
        ));
    }
    if replays.iter().any(|replay| replay.recording.ignores_cost) {
        sentences
            .push("Only whether there is a path is asked, so it need not be the cheapest.".into());
    }
    sentences.join(" ")
}

fn outcome(answer_view: AnswerView, Recording { path, cost, journey, .. }: &Recording) -> String {
    let steps = path.len().checked_sub(1).map(|steps| counted(steps, "step"));
    let found: Vec<_> =
        cost.map(|cost| format!("cost {}", amount(cost))).into_iter().chain(steps).collect();
    let otherwise = if answer_view.answer.ask.has_goals() { "no path" } else { "done" };
    let first = if found.is_empty() { otherwise.into() } else { found.join(", ") };
    let lines = [first].into_iter().chain(journey_lines(journey, answer_view));
    lines.map(|line| markup(&line)).collect::<Vec<_>>().join("<br>")
}

/// What is on the cells at first, and what takes its place when a flood is over: the cost of each cell
/// and the arrows of a flow field, where there is room for them.
fn marks_and_distances(question: &Figure, layout: &PictureLayout) -> (String, String) {
    let answer = question.answer;
    let all_marks = |figure: &Figure| {
        let starts = track_starts(layout, &answer.drawing.journey.tracks);
        [starts, marks(figure, layout), inscriptions(figure, layout)].concat()
    };
    if question.markings.farthest.is_none() || !layout.is_legible() {
        return (all_marks(question), "<use href=\"#marks\"/>".into());
    }
    let mut figure = Figure::of_answer(question.answer_view, question.view);
    for (spot, before) in figure.spots.iter_mut().zip(&question.spots) {
        *spot = Spot { shade: spot.shade, ..*before };
    }
    (all_marks(question), flow(&figure, layout) + &all_marks(&figure))
}
