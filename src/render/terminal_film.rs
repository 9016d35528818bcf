//! A puzzle's positions in a terminal, side by side.

use super::figure::Figure;
use super::film::{Film, Still};
use super::typeset::{self, BLUE, BOLD, COLUMNS, CYAN, DIM, Glyph, PLAIN, YELLOW, glyph};
use super::view::Room;
use super::words::width;
use crate::base::printable;
use crate::board::Sight;

/// The most positions that are shown.
pub(super) const SHOWN_STILLS: usize = 120;
const ROOM: Room = Room { layers: 8, rows: 48, cols: COLUMNS as i64 / 3, whole: 48 };
const MARKED: &str = "_";

/// The positions, and their key.
pub(super) fn film_text(film: &Film) -> String {
    let view = film.view(ROOM);
    let figure = Figure::of_question(film.ground, view);
    let ground = Vec::from_iter((0..view.len()).map(|spot| {
        let cell = view.sample(spot);
        let (id, sight) = figure.board.contents(cell);
        let is_bare = figure.tile(id).piece.is_some();
        match sight {
            _ if film.is_marked(cell) => glyph(MARKED, YELLOW),
            Sight::Open if is_bare || figure.symbol(id) == "." => glyph(".", DIM),
            Sight::Open => glyph(figure.symbol(id), YELLOW),
            Sight::Pit => glyph("~", PLAIN),
            Sight::Wall | Sight::Piece | Sight::Outside => glyph("#", PLAIN),
        }
    }));
    let glyphs = |still: &Still| {
        let mut glyphs: Vec<Glyph> = ground.clone();
        let mut put = |cell, glyph: Glyph| {
            view.spot(cell).into_iter().for_each(|at| glyphs[at] = glyph.clone())
        };
        still.choices.iter().for_each(|choice| put(choice.to, glyph("o", BLUE)));
        for (place, piece) in still.pieces.iter().enumerate() {
            for &cell in &piece.cells {
                let mark = if film.is_marked(cell) { MARKED } else { "" };
                put(
                    cell,
                    glyph(
                        format!("{mark}{}", film.sign(piece)),
                        if still.has_moved(place) { CYAN } else { BOLD },
                    ),
                );
            }
        }
        glyphs
    };
    let all = Vec::from_iter(film.stills.iter().map(glyphs));
    let widest = all.iter().flatten().map(|glyph| width(&glyph.text)).max().unwrap_or(1);
    let ends = |from, to| {
        format!("{} {}", film.ground.label(from), film.ground.label(to)).replace(", ", ",")
    };
    let blocks = film.stills.iter().zip(&all).flat_map(|(still, glyphs)| {
        let mut layers = typeset::layers(&view, glyphs, widest, figure.board.fences.as_deref());
        let moved =
            still.last.map_or(String::new(), |last| format!(" {}", ends(last.from, last.to)));
        for (place, lines) in layers.iter_mut().enumerate() {
            let caption = if place == 0 { still.caption.clone() + &moved } else { String::new() };
            lines.insert(0, (glyph(&caption, BOLD).to_string(), width(&caption)));
        }
        layers
    });
    // A tile or a piece may have one of these symbols too, but never in the same style.
    let shows = |wanted: Glyph| all.iter().flatten().any(|glyph| *glyph == wanted);
    let has_target = film.play.marked.iter().any(|&cell| view.spot(cell).is_some());
    let choices = film.stills[0].choices;
    let key = [
        (has_target, glyph(MARKED, YELLOW), "a target"),
        (shows(glyph("#", PLAIN)), glyph("#", PLAIN), "wall"),
        (shows(glyph("~", PLAIN)), glyph("~", PLAIN), "pit"),
        (!choices.is_empty(), glyph("o", BLUE), "where a move can end"),
    ];
    let key = key
        .into_iter()
        .filter(|(is_used, ..)| *is_used)
        .map(|(_, glyph, meaning)| (glyph, meaning.into()));
    let listed =
        choices.iter().map(|it| (glyph(printable(&it.symbol), BOLD), ends(it.from, it.to)));
    let notes = view.caption().into_iter().chain(film.note.clone());
    let notes: String =
        notes.map(|note| format!("{}\n", glyph(format!("({note})"), DIM))).collect();
    format!(
        "{}\n{}{}{notes}",
        typeset::shelves(&Vec::from_iter(blocks)),
        typeset::key(key),
        typeset::key(listed)
    )
}
