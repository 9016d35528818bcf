//! Searches that backtrack, to be played choice by choice. The board and the pieces are drawn here, and the
//! script puts them together.

use serde_json::{Map, json};

use super::fill::{fill, joined_scripts};
use crate::ask::AnswerView;
use crate::compare::Shown;
use crate::render::figure::{Figure, Spot, frame};
use crate::render::picture::{PictureLayout, ground, inscriptions, mark, marks, room};
use crate::render::words::{counted, markup};
use crate::strategy::{Backtracking, BoardPick, TriedChoice};

/// The most searches that are played.
const PLAYED: usize = 6;
const OF_PLACEMENTS: &str = "Each step stands one piece, ringed in orange. A dot is a cell that the pieces attack. \
    A dashed ring is a piece that was just taken back, since nothing more could come of it.";
const OF_TOURS: &str = "Each step makes one move, ringed in orange. A dashed line is what was just taken back, \
    since nothing more could come of it.";
const OF_BOTH: &str = "Green marks a solution. With pruning, a count passes over those that follow from \
    the ones that it has found.";

pub(super) fn backtracking_section(shown @ Shown { answer_view, place, replays }: Shown) -> String {
    let view = frame(answer_view, room(&answer_view.scene.board.shape), shown.cells());
    let (figure, layout) = (Figure::before_choices(answer_view, view), PictureLayout::new(view));
    let added = &answer_view.answer.drawing.added;
    let kind = |(kind, &tile)| {
        let piece = mark(&figure, &Spot { tile, ..Spot::default() }, (0.0, 0.0), layout.spot);
        format!("<g id=\"kind-{kind}\">{piece}</g>")
    };
    let board = [ground(&figure, &layout), marks(&figure, &layout), inscriptions(&figure, &layout)];
    let kinds = String::from_iter(added.iter().enumerate().map(kind));
    let mut definitions = format!("<defs><g id=\"board\">{}</g>{kinds}</defs>", board.concat());
    let mut players = String::new();
    let searches =
        replays.iter().filter_map(|replay| Some((replay, replay.recording.backtracking.as_ref()?)));
    for (replay, search) in searches.filter(|(_, search)| !search.choices.is_empty()).take(PLAYED) {
        let first = if search.is_cut_short {
            format!(", of which the first {} are played", search.choices.len())
        } else {
            String::new()
        };
        let layer = format!(
            "<use href=\"#board\"/><g stroke-width=\"{:.1}\" data-search=\"{}\"></g>",
            (layout.spot / 14.0).max(1.0),
            markup(&data(answer_view, &layout, search))
        );
        let parts = [
            (
                "about",
                &*markup(&format!(
                    "{}: {}{first}",
                    replay.name,
                    counted(replay.expanded, "choice")
                )),
            ),
            ("box", &format!("-2 -2 {:.0} {:.0}", layout.width() + 4.0, layout.height() + 4.0)),
            ("board", &(std::mem::take(&mut definitions) + &layer)),
            ("last", &search.choices.len().to_string()),
        ];
        players += &fill(include_str!("player.html"), &parts);
    }
    if players.is_empty() {
        return players;
    }
    let parts = [
        ("heading", &*format!("Backtracking in {}", markup(place))),
        (
            "about",
            &format!("{} {OF_BOTH}", if added.is_empty() { OF_TOURS } else { OF_PLACEMENTS }),
        ),
        ("players", &players),
        ("script", &joined_scripts(&[include_str!("player.js"), include_str!("backtracking.js")])),
    ];
    fill(include_str!("players.html"), &parts)
}

/// A `Search`, as the script knows it.
fn data(answer_view: AnswerView, layout: &PictureLayout, search: &Backtracking) -> String {
    let centre =
        |cell| layout.centre_of(cell).map(|(x, y)| [x, y].map(|part| (part * 10.0).round() / 10.0));
    let pick = |(taken, BoardPick { cell, kind, attacked }): (&u32, &BoardPick)| {
        let attacked = Vec::from_iter(attacked.iter().copied().filter_map(centre));
        let pick = json!({ "at": centre(*cell)?, "name": answer_view.label(*cell), "kind": kind, "attacked": attacked });
        Some((taken.to_string(), pick))
    };
    let choice = |TriedChoice { depth, taken, is_solution }: &TriedChoice| {
        json!([depth, taken, is_solution])
    };
    let data = json!({
        "size": layout.spot.max(4.0),
        "isTour": answer_view.answer.drawing.added.is_empty(),
        "picks": Map::from_iter(search.picks.iter().filter_map(pick)),
        "choices": Vec::from_iter(search.choices.iter().map(choice)),
    });
    data.to_string()
}
