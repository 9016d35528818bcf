//! Colours that stay apart under colour blindness: Okabe and Ito's for marks, and viridis, without
//! the end that is as dark as a wall, for distances.

use std::fmt;

use crate::ask::Shade;
use crate::board::Sight;
use crate::render::figure::{Figure, Spot};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::render) struct Colour(u32);

pub(in crate::render) const WHITE: Colour = Colour(0xffffff);
pub(in crate::render) const INK: Colour = Colour(0x1f2328);
pub(in crate::render) const FAINT: Colour = Colour(0x656d76);
pub(in crate::render) const GRID: Colour = Colour(0xc9c6bd);
pub(in crate::render) const BLUE: Colour = Colour(0x0072b2);
pub(in crate::render) const GREEN: Colour = Colour(0x007f5c);
pub(in crate::render) const VERMILION: Colour = Colour(0xc65100);
pub(in crate::render) const PURPLE: Colour = Colour(0xa8457f);
/// The colours of a variable that holds a cell, and of the ground that it has crossed.
pub(in crate::render) const AMBER: Colour = Colour(0x8a5a00);
pub(in crate::render) const PALE_AMBER: Colour = Colour(0xffc861);
/// A spot that is a start and a goal, and too small to show both.
const BOTH_ENDS: Colour = Colour(0xffdd00);
pub(in crate::render) const FLOOR: Colour = Colour(0xf7f5ef);
pub(in crate::render) const WALL: Colour = Colour(0x3a3f46);
const PIT: Colour = Colour(0xa9b0b8);
const DEAR: Colour = Colour(0xc4a35a);
const CHEAP: Colour = Colour(0xdcefe6);
const GROUPS: [u32; 6] = [0x56b4e9, 0xe69f00, 0x009e73, 0xf0e442, 0xcc79a7, 0x0072b2];
const VIRIDIS: [u32; 7] = [0xfde725, 0xb5de2b, 0x6ece58, 0x35b779, 0x1f9e89, 0x26828e, 0x31688e];
/// The hues of ground that is more than its cost.
const KINDS: [u32; 8] =
    [0xe8c820, 0x9b7fe8, 0x6cc24a, 0xf07ab8, 0x2cc4d6, 0x5b8def, 0x8c6a50, 0xe8574e];
/// A cell that a puzzle's target lists.
pub(super) const TARGET: Colour = Colour(0xf6c7ab);
const COVERED: Colour = Colour(0xd5e6f0);

/// Few enough, with those of terrain, that a pixel of a large board takes one byte.
pub(in crate::render) const HEAT_LEVELS: u32 = 48;
const TERRAIN_LEVELS: f64 = 8.0;

impl Colour {
    pub(super) fn parts(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    pub(super) fn towards(self, other: Self, share: f64) -> Self {
        let pairs = self.parts().into_iter().zip(other.parts());
        Self(pairs.fold(0, |all, (from, to)| {
            all << 8 | (f64::from(from) * (1.0 - share) + f64::from(to) * share).round() as u32
        }))
    }

    /// The colour of text that is legible on this one.
    pub(super) fn ink(self) -> Self {
        let [red, green, blue] = self.parts().map(u32::from);
        if 3 * red + 6 * green + blue > 1200 { INK } else { WHITE }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

/// The colour of a distance that is `share` of the greatest.
pub(super) fn heat(share: f64) -> Colour {
    let top = f64::from(HEAT_LEVELS - 1);
    let along = (share * top).round() / top * (VIRIDIS.len() - 1) as f64;
    let stop = (along as usize).min(VIRIDIS.len() - 2);
    Colour(VIRIDIS[stop]).towards(Colour(VIRIDIS[stop + 1]), along - stop as f64)
}

/// The colour of the cells that a search expanded in one part of its time.
pub(in crate::render) fn expansion(band: u8) -> Colour {
    heat(f64::from(band) / f64::from(Shade::BANDS - 1)).towards(WHITE, 0.5)
}

/// The colour of a line in a chart.
pub(in crate::render) fn series(place: usize) -> Colour {
    [BLUE, VERMILION, GREEN, PURPLE, AMBER, INK, Colour(0x3d9bd1)][place % 7]
}

/// The red, green and blue of each level of [`heat`].
pub(in crate::render) fn heat_colours() -> Vec<[u8; 3]> {
    let top = f64::from(HEAT_LEVELS - 1);
    (0..HEAT_LEVELS).map(|level| heat(f64::from(level) / top).parts()).collect()
}

/// The background of a spot that is large enough to have marks drawn on it.
pub(super) fn fill(figure: &Figure, spot: &Spot) -> Colour {
    match spot.shade {
        // Keys and doors are what make traps, so they keep their colours.
        Some(Shade::Trap { .. } | Shade::Unavoidable { .. } | Shade::Unreached)
            if figure.kinds.contains_key(&spot.tile) =>
        {
            terrain(figure, spot)
        }
        Some(Shade::Unreached) => Colour(0xd0d3d8),
        Some(Shade::Avoided | Shade::Attacked | Shade::Capture) => Colour(0xf6c7ab),
        Some(Shade::Safe | Shade::Move | Shade::Added { .. }) => Colour(0xb9dff5),
        Some(Shade::Chokepoint | Shade::Unavoidable { may_trap: false }) => Colour(0xecc9dd),
        Some(Shade::Trap { is_certain: true }) => Colour(0xeea06f),
        Some(Shade::Trap { is_certain: false } | Shade::Unavoidable { may_trap: true }) => {
            Colour(0xfbe3b0)
        }
        Some(Shade::Covered) => COVERED,
        Some(Shade::Expanded(band)) if terrain(figure, spot) == FLOOR => expansion(band),
        // Costly ground explains the shape of a search, so it shows through.
        Some(Shade::Expanded(band)) => expansion(band).towards(terrain(figure, spot), 0.5),
        Some(Shade::Group(number)) => {
            Colour(GROUPS[number as usize % GROUPS.len()]).towards(WHITE, 0.45)
        }
        Some(Shade::Distance(cost)) => heat(figure.heat(cost)),
        None => terrain(figure, spot),
    }
}

/// [`fill`] for the spot at `index`, on a board that may be chequered. A colour that gives a cost or a
/// kind of tile stays as it is.
pub(super) fn chequered_fill(figure: &Figure, index: usize) -> Colour {
    let spot = &figure.spots[index];
    let colour = fill(figure, spot);
    let is_plain = spot.shade.map_or(colour == FLOOR, |shade| !matches!(shade, Shade::Distance(_)));
    if is_plain && figure.view.is_dark(index) { colour.towards(INK, 0.14) } else { colour }
}

/// Each hue comes in four tints, so 32 kinds of tile differ.
fn of_kind(kind: usize) -> Colour {
    let (towards, share) =
        [(WHITE, 0.55), (WHITE, 0.15), (WHITE, 0.8), (INK, 0.2)][kind / KINDS.len() % 4];
    Colour(KINDS[kind % KINDS.len()]).towards(towards, share)
}

/// The colour of the pieces whose symbol has this place among a puzzle's.
pub(super) fn of_piece(kind: usize) -> Colour {
    let tint = [0.45, 0.72][kind / KINDS.len() % 2];
    Colour(KINDS[kind % KINDS.len()]).towards(WHITE, tint)
}

fn terrain(figure: &Figure, spot: &Spot) -> Colour {
    let (board, cost) = (figure.board, figure.tile_cost(spot.tile).real());
    match figure.tile(spot.tile).sight {
        Sight::Wall => WALL,
        Sight::Pit => PIT,
        _ if let Some(&kind) = figure.kinds.get(&spot.tile) => of_kind(kind),
        _ if cost > 1.0 => {
            let dearest = board.palette.scale.real(board.terrain().dearest).max(cost);
            let level = ((cost - 1.0) / (dearest - 1.0) * TERRAIN_LEVELS).ceil();
            FLOOR.towards(DEAR, level / TERRAIN_LEVELS * 0.75)
        }
        _ if cost < 1.0 => CHEAP,
        _ => FLOOR,
    }
}

/// The one colour of a spot that is too small for marks.
pub(super) fn speck(figure: &Figure, spot: &Spot) -> Colour {
    let tile = figure.tile(spot.tile);
    match spot.shade {
        _ if spot.start && spot.goal => BOTH_ENDS,
        _ if spot.start => GREEN,
        _ if spot.goal => VERMILION,
        _ if spot.step.is_some() => BLUE,
        Some(Shade::Chokepoint | Shade::Unavoidable { .. }) => PURPLE,
        _ if tile.piece.is_some() => INK,
        Some(Shade::Attacked | Shade::Capture) => Colour(0xe8894a),
        Some(Shade::Move) => BLUE,
        None if tile.jump.is_some() => PURPLE,
        _ => fill(figure, spot),
    }
}
