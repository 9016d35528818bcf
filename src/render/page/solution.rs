//! A puzzle's solutions, to be played move by move. Every position is drawn here, and the script only
//! chooses which one shows.

use super::fill::{fill, joined_scripts};
use crate::compare::{Replay, Shown};
use crate::render::film::Film;
use crate::render::picture::Strip;
use crate::render::ranking::ranking;
use crate::render::words::{amount, counted, markup};

/// The most solutions that are played, and the most positions of each.
const PLAYED: usize = 3;
pub(in crate::render) const PLAYED_STILLS: usize = 400;

pub(super) fn solution_section(Shown { answer_view, place, replays }: Shown) -> String {
    let cost = |replay: &Replay| replay.recording.cost.map_or(0.0, |cost| cost.real());
    let order = ranking(&Vec::from_iter(replays.iter().map(cost)));
    let by_cost = order.into_iter().map(|place| &replays[place]);
    let solved = Vec::from_iter(by_cost.filter(|replay| replay.recording.play.is_some()));
    let player = |alike: &[&Replay]| {
        let recording = &alike[0].recording;
        let play = recording.play.as_ref()?;
        let film = Film::new(answer_view, play, PLAYED_STILLS);
        let strip = Strip::new(&film, true);
        let others =
            (alike.len() > 1).then(|| format!(". {} as cheap", counted(alike.len() - 1, "other")));
        let note = film.note.as_ref().map_or(String::new(), |note| format!(" ({note})"));
        let (cost, moves) = (amount(recording.cost?), counted(play.moves.len(), "move"));
        let about =
            format!("{}: cost {cost}, {moves}{note}{}", alike[0].name, others.unwrap_or_default());
        let (width, height) = strip.board_size();
        let parts = [
            ("about", &*markup(&about)),
            ("box", &format!("-2 -2 {:.0} {:.0}", width + 4.0, height + 4.0)),
            ("board", &strip.layered()),
            ("last", &(film.stills.len() - 1).to_string()),
        ];
        Some(fill(include_str!("player.html"), &parts))
    };
    let players = solved.chunk_by(|one, other| cost(one) == cost(other)).take(PLAYED);
    let players: String = players.filter_map(player).collect();
    if players.is_empty() {
        return players;
    }
    let parts = [
        ("heading", &*format!("The solutions of {}", markup(place))),
        ("about", ""),
        ("players", &players),
        ("script", &joined_scripts(&[include_str!("player.js"), include_str!("solution.js")])),
    ];
    fill(include_str!("players.html"), &parts)
}
