//! A variable that holds a cell, such as a box: an open square where it starts, a band along its way, and
//! a full square where it ends. They lie under the path and its steps.

use super::drawn_move::{drawn_moves, lines_and_arcs};
use super::layout::PictureLayout;
use super::palette::{AMBER, PALE_AMBER};
use super::plane::{Point, Segment};
use super::shapes::{arc, filled, fitted, polygon, polyline, stroked};
use crate::render::figure::Figure;
use crate::space::Track;

/// The width of the band, in spots.
pub(super) const BAND: f64 = 0.44;
/// The band of a longer track is left out, which keeps the file small.
const DRAWN_MOVES: usize = 2000;

/// The corners of the square in a spot of this `size`.
pub(super) fn square((x, y): Point, size: f64) -> [Point; 4] {
    let half = size * 0.43;
    [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)]
}

/// The lines and the arcs of a track's moves.
pub(super) fn band(
    figure: &Figure,
    layout: &PictureLayout,
    track: &Track,
) -> (Vec<Segment>, Vec<Segment>) {
    let cells = if track.cells.len() <= DRAWN_MOVES { &track.cells[..] } else { &[] };
    lines_and_arcs(drawn_moves(figure, layout, cells))
}

pub(super) fn start_square(track: &Track, centre: Point, size: f64) -> String {
    let name =
        fitted((centre.0, centre.1 - size * 0.32), &track.name, size * 0.24, size * 0.8, AMBER);
    stroked(&polygon(square(centre, size)), AMBER, size / 24.0, false) + &name
}

pub(super) fn end_square(track: &Track, centre: Point, size: f64) -> String {
    filled(&polygon(square(centre, size)), PALE_AMBER, AMBER) + &start_square(track, centre, size)
}

/// The square where each track starts.
pub(in crate::render) fn track_starts(layout: &PictureLayout, tracks: &[Track]) -> String {
    let start = |track: &Track| {
        Some(start_square(track, layout.centre_of(*track.cells.first()?)?, layout.landmark()))
    };
    tracks.iter().filter_map(start).collect()
}

/// The band of each track that moves, and the square where it ends.
pub(in crate::render) fn track_moves(
    figure: &Figure,
    layout: &PictureLayout,
    tracks: &[Track],
) -> String {
    let mut svg = String::new();
    for track in tracks {
        let [_, .., last] = track.cells[..] else { continue };
        let (lines, arcs) = band(figure, layout, track);
        let data = polyline(lines) + &arcs.into_iter().map(arc).collect::<String>();
        svg += &stroked(&data, PALE_AMBER, layout.landmark() * BAND, false);
        svg.extend(layout.centre_of(last).map(|end| end_square(track, end, layout.landmark())));
    }
    svg
}
