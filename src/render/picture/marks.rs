//! What is drawn on a spot: pieces, ends, steps, and a sign for each shade, so that none depends
//! on colour alone.

use super::layout::PictureLayout;
use super::palette::{self, BLUE, Colour, FAINT, GREEN, INK, PURPLE, VERMILION, WHITE};
use super::plane::Point;
use super::shapes::{at, diamond, disc, fitted, stroked};
use crate::ask::Shade;
use crate::base::Price;
use crate::board::{Side, Sight, Standing};
use crate::render::figure::{Figure, Spot, distance_label};
use crate::render::summary::piece_name;
use crate::render::words::amount;
use crate::space::Note;

/// On a large board, this many ends or pieces are still drawn larger than life.
const LANDMARKS: usize = 64;
const CHESSMEN: [(&str, &str); 6] = [
    ("king", "♚"),
    ("queen", "♛"),
    ("rook", "♜"),
    ("bishop", "♝"),
    ("knight", "♞"),
    // The selector keeps it from becoming an emoji.
    ("pawn", "♟\u{fe0e}"),
];

/// The figurine of the piece with this name, if it has one.
pub(super) fn chessman(name: &str) -> Option<&'static str> {
    CHESSMEN.iter().find(|(own, _)| *own == name).map(|&(_, figurine)| figurine)
}

/// A disc with text on it. Its `radius` is in spots.
struct SpotBadge {
    text: String,
    colour: Colour,
    radius: f64,
}

impl SpotBadge {
    fn new(text: impl ToString, colour: Colour, radius: f64) -> Self {
        Self { text: text.to_string(), colour, radius }
    }

    fn draw(&self, centre: Point, size: f64) -> String {
        let radius = size * self.radius;
        disc(centre, radius, self.colour, WHITE)
            + &fitted(centre, &self.text, radius * 1.25, radius * 1.6, WHITE)
    }
}

pub(in crate::render) fn marks(figure: &Figure, layout: &PictureLayout) -> String {
    let centre = |index| layout.centre(figure.view.place(index));
    let spots = figure.spots.iter().enumerate();
    if layout.is_legible() {
        return spots.map(|(index, spot)| mark(figure, spot, centre(index), layout.spot)).collect();
    }
    let few = |is_wanted: &dyn Fn(&Spot) -> bool| {
        let found: Vec<_> =
            spots.clone().filter(|(_, spot)| is_wanted(spot)).take(LANDMARKS + 1).collect();
        if found.len() > LANDMARKS { Vec::new() } else { found }
    };
    let pieces = few(&|spot| figure.tile(spot.tile).piece.is_some());
    let (noted, ends) = (few(&|spot| spot.is_noted), few(&|spot| spot.start || spot.goal));
    let landmarks = [pieces, noted, ends].into_iter().flatten();
    landmarks.map(|(index, spot)| mark(figure, spot, centre(index), layout.landmark())).collect()
}

/// A diamond on the cell of each of the first notes, for a board that shows no steps.
pub(in crate::render) fn note_marks(layout: &PictureLayout, notes: &[Note]) -> String {
    let size = layout.landmark();
    let centres =
        notes.iter().take(LANDMARKS).filter_map(|note| Some((note, layout.centre_of(note.cell)?)));
    let mark = |(note, centre): (&Note, Point)| {
        diamond(centre, size * 0.42, PURPLE)
            + &disc(centre, size * 0.24, PURPLE, WHITE)
            + &fitted(centre, &note.step.to_string(), size * 0.3, size * 0.38, WHITE)
    };
    centres.map(mark).collect()
}

/// Everything on one spot of width `size`.
pub(in crate::render) fn mark(figure: &Figure, spot: &Spot, centre: Point, size: f64) -> String {
    let tile = figure.tile(spot.tile);
    let corner = |across: f64, down: f64| (centre.0 + across * size, centre.1 + down * size);
    let top = match spot.step {
        _ if spot.start && spot.goal => Some(SpotBadge::new("SG", GREEN, 0.32)),
        _ if spot.start => Some(SpotBadge::new("S", GREEN, 0.32)),
        _ if spot.goal => Some(SpotBadge::new("G", VERMILION, 0.32)),
        Some(step) if spot.is_noted => Some(SpotBadge::new(step, PURPLE, 0.24)),
        step => step.map(|step| SpotBadge::new(step, BLUE, 0.24)),
    };
    // Whatever would be covered moves to a corner.
    let is_covered = top.is_some() || tile.piece.is_some() || spot.shade.is_some();
    let mut svg = String::new();
    if tile.jump.is_some() {
        let (centre, radius) = if is_covered { (corner(0.3, -0.28), 0.16) } else { (centre, 0.3) };
        svg += &disc(centre, radius * size, WHITE, PURPLE);
        svg += &fitted(centre, &figure.symbol(spot.tile), radius * size * 1.3, size, PURPLE);
    } else if figure.is_special(spot.tile) {
        let (centre, scale) = if is_covered { (corner(0.33, -0.32), 0.28) } else { (centre, 0.5) };
        svg += &fitted(centre, &figure.symbol(spot.tile), size * scale, size * scale * 1.4, INK);
    } else if tile.cost != Price::ONE && !matches!(spot.shade, Some(Shade::Distance(_))) {
        let (centre, scale) = if is_covered { (corner(0.29, 0.3), 0.22) } else { (centre, 0.3) };
        let text = format!("×{}", amount(figure.tile_cost(spot.tile)));
        svg += &fitted(centre, &text, size * scale, size * scale * 2.0, INK);
    } else if tile.sight == Sight::Pit {
        svg += &disc(centre, size * 0.2, FAINT, FAINT);
    }
    if spot.is_noted {
        svg += &diamond(centre, size * 0.42, PURPLE);
    }
    match (tile.piece, top) {
        (Some(standing), top) => {
            svg += &piece(figure, spot, standing, centre, size);
            let is_threatened = matches!(spot.shade, Some(Shade::Attacked | Shade::Capture));
            if let Some(badge) = top.or(is_threatened.then(|| SpotBadge::new("×", VERMILION, 0.0)))
            {
                svg += &SpotBadge { radius: 0.19, ..badge }.draw(corner(-0.3, -0.3), size);
            }
        }
        (None, Some(badge)) => svg += &badge.draw(centre, size),
        (None, None) => svg += &sign(figure, spot, centre, size),
    }
    svg
}

fn piece(figure: &Figure, spot: &Spot, standing: Standing, centre: Point, size: f64) -> String {
    let name = piece_name(figure.answer_view, standing);
    let (text, scale) = match chessman(name) {
        Some(text) => (text.into(), 0.58),
        None => (figure.symbol(spot.tile), 0.44),
    };
    let body = if standing.side == Side::White { WHITE } else { INK };
    disc(centre, size * 0.38, body, INK)
        + &fitted(centre, &text, size * scale, size * 0.6, body.ink())
}

fn sign(figure: &Figure, spot: &Spot, centre @ (x, y): Point, size: f64) -> String {
    // The arrows of a flow field begin nearer the centre than a long number ends.
    let room = size * if figure.markings.flow.is_empty() { 0.8 } else { 0.6 };
    let number = |text: &str| {
        fitted(centre, text, (size * 0.34).max(9.0), room, palette::fill(figure, spot).ink())
    };
    let arm = size * 0.11;
    let bar = |arm_y: f64| format!("M{} {}", at((x - arm, y - arm_y)), at((x + arm, y + arm_y)));
    match spot.shade {
        None | Some(Shade::Expanded(_) | Shade::Unreached | Shade::Added { .. }) => String::new(),
        Some(Shade::Covered) => disc(centre, arm / 2.0, FAINT, FAINT),
        Some(
            Shade::Avoided | Shade::Attacked | Shade::Capture | Shade::Trap { is_certain: true },
        ) => stroked(&(bar(arm) + &bar(-arm)), VERMILION, size / 26.0, false),
        Some(Shade::Trap { is_certain: false }) => {
            stroked(&bar(-arm), VERMILION, size / 26.0, false)
        }
        Some(Shade::Safe | Shade::Move) => disc(centre, arm, BLUE, BLUE),
        Some(Shade::Chokepoint | Shade::Unavoidable { .. }) => diamond(centre, arm * 2.2, PURPLE),
        Some(Shade::Group(group)) => number(&(group + 1).to_string()),
        Some(Shade::Distance(cost)) => {
            number(&distance_label(figure.answer, cost, figure.markings.farthest))
        }
    }
}
