//! The replay of one query under each strategy. The board is drawn here, once; the script paints the
//! expansions and the paths over it.

use super::fill::fill;
use super::recording::recording;
use crate::compare::{Comparison, Replay, Shown};
use crate::geometry::Node;
use crate::query::{AnswerView, Ask};
use crate::render::figure::{Figure, Spot, frame};
use crate::render::notes::note_lines;
use crate::render::picture::{
    Layout, ground, has_jump, heat_colours, marks, note_marks, room, swatch,
};
use crate::render::summary::question;
use crate::render::table::queries;
use crate::render::words::{amount, counted, markup};
use crate::rule::Heading;

/// The most lines of notes under a panel.
const NOTES: usize = 8;
/// So many starts, or goals, get a badge that stays large however small their cell is.
const BADGES: usize = 32;
/// The panels that are shown at first.
const CHOSEN: usize = 3;
/// Room for the marks at the board's edge, as a share of its longer side.
const BORDER: f64 = 0.02;
/// A panel is smaller than a picture.
const BOLDNESS: f64 = 1.5;
const SCRIPTS: [&str; 3] =
    [include_str!("recording.js"), include_str!("panel.js"), include_str!("replay.js")];

/// The part of a layout that a panel shows.
struct Window {
    corner: [f64; 2],
    size: [f64; 2],
}

impl Window {
    fn of(layout: &Layout) -> Self {
        let border = (BORDER * layout.width().max(layout.height())).round();
        let names =
            if layout.view.layer_name(0).is_some() { layout.spot.max(2.0 * border) } else { 0.0 };
        Self {
            corner: [-border; 2],
            size: [layout.width() + 2.0 * border, layout.height() + 2.0 * border + names],
        }
    }

    /// The style that centres an element on a point.
    fn at(&self, (x, y): (f64, f64)) -> String {
        let [left, top] =
            [0, 1].map(|axis| 100.0 * ([x, y][axis] - self.corner[axis]) / self.size[axis]);
        format!("left:{left:.2}%;top:{top:.2}%")
    }
}

pub(crate) fn replay_section(
    comparison: &Comparison,
    Shown { answer_view, place, replays }: Shown,
) -> String {
    let nodes = replays.iter().flat_map(|replay| {
        replay.trace.iter().map(|each| each.node).chain(replay.path.iter().copied())
    });
    let view = frame(answer_view, room(&answer_view.scene.board.shape), nodes);
    let (mut figure, layout) =
        (Figure::of_question(answer_view, view), Layout::new(view).bolder(BOLDNESS));
    let window = Window::of(&layout);
    let labels = badges(&mut figure, &layout, &window) + &layer_names(&layout, &window);
    let ([left, top], [width, height]) = (window.corner, window.size);
    let view_box = format!("{left} {top} {width:.1} {height:.1}");

    let chosen = first_choice(replays);
    let choice = |(index, replay): (usize, &Replay)| {
        let checked = if chosen.contains(&index) { " checked" } else { "" };
        format!("<label><input type=\"checkbox\"{checked}> {}</label>\n", markup(&replay.name))
    };
    let panel = |replay: &Replay| {
        fill(
            include_str!("panel.html"),
            &[
                ("name", &markup(&replay.name)),
                ("box", &view_box),
                ("note_marks", &note_marks(&layout, &replay.notes)),
                ("labels", &labels),
                ("outcome", &outcome(answer_view, replay)),
            ],
        )
    };
    let (marks, distances) = marks_and_distances(&figure, &layout);
    let scope = match comparison.queries {
        1 => String::new(),
        all => format!("The table adds up {}. The panels show one of them: {place}.", queries(all)),
    };
    let caption = view.caption().map_or(String::new(), |caption| format!(" ({caption})"));
    // They are modules to the type checker, and one script here.
    let script = SCRIPTS
        .iter()
        .flat_map(|script| script.lines())
        .filter(|line| !line.starts_with("import "));
    fill(
        include_str!("replay.html"),
        &[
            ("question", &markup(&(question(answer_view) + &caption))),
            ("scope", &markup(&scope)),
            ("choices", &replays.iter().enumerate().map(choice).collect::<String>()),
            ("ground", &ground(&figure, &layout)),
            ("marks", &marks),
            ("distances", &distances),
            ("ratio", &format!("{:.4}", width / height)),
            ("panels", &replays.iter().map(panel).collect::<String>()),
            ("key", &key(&figure, &layout, replays)),
            ("data", &recording(&figure, &layout, window.corner, replays)),
            ("script", &script.collect::<Vec<_>>().join("\n")),
        ],
    )
}

/// The searches with the most expansions, with the fewest, and one between: those that differ most.
fn first_choice(replays: &[Replay]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..replays.len()).collect();
    order.sort_by_key(|&index| replays[index].expanded);
    (0..CHOSEN).map(|pick| order[pick * (order.len() - 1) / (CHOSEN - 1)]).collect()
}

fn outcome(answer_view: AnswerView, replay: &Replay) -> String {
    let steps = replay.path.len().checked_sub(1).map(|steps| counted(steps, "step"));
    let found: Vec<_> =
        replay.cost.map(|cost| format!("cost {}", amount(cost))).into_iter().chain(steps).collect();
    let otherwise = if answer_view.answer.ask.has_goals() { "no path" } else { "done" };
    let first = if found.is_empty() { otherwise.into() } else { found.join(", ") };
    let lines = [first].into_iter().chain(note_lines(&replay.notes, answer_view, NOTES));
    lines.map(|line| markup(&line)).collect::<Vec<_>>().join("<br>")
}

/// Takes the ends off `figure`, if they are few, and gives them as badges.
fn badges(figure: &mut Figure, layout: &Layout, window: &Window) -> String {
    let drawing = &figure.answer_view.answer.drawing;
    let size = 64.0 * layout.spot / window.size[0];
    let mut html = String::new();
    for (ends, class, letter) in [(&drawing.goals, "goal", 'G'), (&drawing.starts, "start", 'S')] {
        let spots = ends
            .iter()
            .filter(|_| ends.len() <= BADGES)
            .filter_map(|&end: &Node| figure.view.spot(end));
        for index in spots {
            let spot = &mut figure.spots[index];
            *(if letter == 'S' { &mut spot.start } else { &mut spot.goal }) = false;
            let at = window.at(layout.centre(figure.view.place(index)));
            html += &format!(
                "<span class=\"badge {class}\" style=\"{at};--size:{size:.2}cqw\">{letter}</span>"
            );
        }
    }
    html
}

fn layer_names(layout: &Layout, window: &Window) -> String {
    let [layers, rows, cols] = layout.view.size();
    let name = |layer| {
        let ((left, bottom), name) =
            (layout.centre([layer, rows - 1, 0]), layout.view.layer_name(layer)?);
        let below = (left + (cols - 1) as f64 * layout.spot / 2.0, bottom + layout.spot / 2.0);
        Some(format!("<span class=\"layer\" style=\"{}\">{name}</span>", window.at(below)))
    };
    (0..layers).filter_map(name).collect()
}

/// What is on the cells at first, and what takes its place when a flood is over: the cost of each cell,
/// where there is room for it.
fn marks_and_distances(question: &Figure, layout: &Layout) -> (String, String) {
    let first = marks(question, layout);
    if question.answer_view.answer.ask != Ask::Distances || !layout.is_legible() {
        return (first, "<use href=\"#marks\"/>".into());
    }
    let mut figure = Figure::of_answer(question.answer_view, question.view);
    for (spot, before) in figure.spots.iter_mut().zip(&question.spots) {
        *spot = Spot { shade: spot.shade.filter(|_| !spot.start && !spot.goal), ..*before };
    }
    (first, marks(&figure, layout))
}

/// An item for each mark that the panels have.
fn key(figure: &Figure, layout: &Layout, replays: &[Replay]) -> String {
    let answer = figure.answer_view.answer;
    let sample = |class: &str| format!("<span class=\"swatch {class}\"></span>");
    let badge =
        |class: &str, letter: char| format!("<span class=\"badge {class}\">{letter}</span>");
    let most = answer.number().filter(|_| answer.ask == Ask::Distances);
    let stops: Vec<_> = heat_colours()
        .iter()
        .map(|[red, green, blue]| format!("rgb({red} {green} {blue})"))
        .collect();
    let scale = format!(
        "0 <span class=\"swatch scale\" style=\"background:linear-gradient(to right,{})\"></span>",
        stops.join(",")
    );
    let any = |has: &dyn Fn(&Replay) -> bool| replays.iter().any(has);
    let own = [
        (!answer.drawing.starts.is_empty(), badge("start", 'S'), "start".into()),
        (!answer.drawing.goals.is_empty(), badge("goal", 'G'), "goal".into()),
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
        (any(&|replay| !replay.notes.is_empty()), sample("noted"), "a step with a note".into()),
    ];
    let own = own
        .into_iter()
        .filter(|&(is_shown, ..)| is_shown)
        .map(|(_, sample, meaning)| (sample, meaning));
    let tiles = figure.key().into_iter().filter(|(spot, _)| !spot.start && !spot.goal);
    let tile = |(spot, meaning)| {
        (
            format!(
                "<svg class=\"swatch\" viewBox=\"0 0 24 24\">{}</svg>",
                swatch(figure, layout, &spot, (12.0, 12.0))
            ),
            meaning,
        )
    };
    own.chain(tiles.map(tile))
        .map(|(sample, meaning)| format!("<li>{sample} {}</li>\n", markup(&meaning)))
        .collect()
}
