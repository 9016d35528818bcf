//! The replay of one query under each strategy. The board is drawn here, once; the script only
//! paints the expansions over it. Frames and spots are capped, so a longer search is no larger.

use serde_json::json;

use super::fill::fill;
use crate::compare::Replay;
use crate::query::AnswerView;
use crate::render::figure::{Figure, frame};
use crate::render::notes::note_lines;
use crate::render::picture::{Layout, SIDE, arrows, ground, marks, note_marks, room};
use crate::render::summary::question;
use crate::render::view::View;
use crate::render::words::{amount, counted, markup};

/// The most lines of notes under a panel.
const NOTES: usize = 8;
const FRAMES: usize = 1000;
/// The most spots along a side of the expansions, which is about a panel's pixels.
const PAINTED_SIDE: i64 = 256;
/// Room for the marks at the board's edge, in its pixels.
const BORDER: f64 = 24.0;
/// A panel is a fraction of the size of a picture.
const BOLDNESS: f64 = 2.2;

pub(super) fn section(answer_view: AnswerView, replays: &[Replay]) -> String {
    let room = room(&answer_view.scene.board.shape);
    let nodes = replays.iter().flat_map(|replay| replay.trace.iter().chain(&replay.path));
    let view = frame(answer_view, room, nodes.copied());
    let (figure, layout) = (Figure::of_question(answer_view, view), Layout::new(view));
    let layout = layout.bolder(BOLDNESS);
    let side = PAINTED_SIDE * room.rows / SIDE as i64;
    let coarse = view.within(side, side);
    let clock = clock(replays.iter().map(|replay| replay.trace.len()).max().unwrap_or(0));

    let (width, height) = (layout.width() + 2.0 * BORDER, layout.height() + 2.0 * BORDER);
    let panel = |replay: &Replay| {
        let steps = replay.path.len().checked_sub(1).map(|steps| counted(steps, "step"));
        let cost = replay.cost.map(|cost| format!("cost {}", amount(cost)));
        let found: Vec<_> = cost.into_iter().chain(steps).collect();
        let notes = note_lines(&replay.notes, answer_view, NOTES);
        let noted = |marks: String| {
            if marks.is_empty() { marks } else { format!("<g class=\"result\">{marks}</g>") }
        };
        let otherwise = if answer_view.answer.ask.has_goals() { "no path" } else { "done" };
        fill(
            include_str!("panel.html"),
            &[
                ("name", &markup(&replay.name)),
                ("box", &format!("{0} {0} {width:.1} {height:.1}", -BORDER)),
                ("path", &arrows(&figure, &layout, &replay.path)),
                ("note_marks", &noted(note_marks(&layout, &replay.notes))),
                (
                    "notes",
                    &notes.iter().map(|line| format!("<br>{}", markup(line))).collect::<String>(),
                ),
                ("outcome", &if found.is_empty() { otherwise.into() } else { found.join(", ") }),
            ],
        )
    };
    // A coarse spot is placed by the fine spot at its top left.
    let ratio = coarse.block as f64 / view.block as f64;
    let corner = |place| {
        let (x, y) = layout.centre(place);
        [x, y].map(|part| part - layout.spot / 2.0 + BORDER)
    };
    let [layers, rows, cols] = coarse.size();
    let line = |line: usize| corner([line / rows, ((line % rows) as f64 * ratio) as usize, 0]);
    let along = |col: usize| {
        let [first, own] = [0, (col as f64 * ratio) as usize].map(|col| corner([0, 0, col]));
        [own[0] - first[0], own[1] - first[1]]
    };
    let search = |replay: &Replay| json!({ "expanded": replay.trace.len(), "frames": frames(replay, &coarse, &clock) });
    let data = json!({
        "width": width,
        "height": height,
        "spot": layout.spot * ratio,
        "round": coarse.is_hex(),
        "cols": (0..cols).map(along).collect::<Vec<_>>(),
        "lines": (0..layers * rows).map(line).collect::<Vec<_>>(),
        "clock": clock,
        "searches": replays.iter().map(search).collect::<Vec<_>>(),
    });
    let caption = view.caption().map_or(String::new(), |caption| format!(" ({caption})"));
    fill(
        include_str!("replay.html"),
        &[
            ("question", &markup(&(question(answer_view) + &caption))),
            ("ground", &ground(&figure, &layout)),
            ("marks", &marks(&figure, &layout)),
            ("panels", &replays.iter().map(panel).collect::<String>()),
            // Only numbers, so nothing in it can end its element.
            ("data", &data.to_string()),
            ("script", include_str!("replay.js")),
        ],
    )
}

/// How many expansions each frame has seen. A long replay gathers speed, so that a strategy with
/// a hundred expansions can still be watched beside one with a million.
fn clock(longest: usize) -> Vec<usize> {
    let last = longest.min(FRAMES);
    let haste = |frame: usize| (frame as f64 / last.max(1) as f64).powi(3);
    (0..=last).map(|frame| frame + ((longest - last) as f64 * haste(frame)) as usize).collect()
}

/// The spots first expanded in each frame after the first, each as its gap from the one before.
fn frames(replay: &Replay, view: &View, clock: &[usize]) -> Vec<Vec<usize>> {
    let mut seen = vec![false; view.len()];
    let frame = |ends: &[usize]| {
        let nodes = &replay.trace[ends[0]..ends[1].min(replay.trace.len())];
        let mut spots: Vec<_> = nodes.iter().filter_map(|&node| view.spot(node)).collect();
        spots.retain(|&spot| !std::mem::replace(&mut seen[spot], true));
        spots.sort_unstable();
        let mut before = 0;
        spots.into_iter().map(|spot| spot - std::mem::replace(&mut before, spot)).collect()
    };
    clock.windows(2).take_while(|ends| ends[0] < replay.trace.len()).map(frame).collect()
}
