//! Answers as a picture: an SVG or a PNG.

mod arrows;
mod bitmap;
mod canvas;
mod drawn_move;
mod fence_lines;
mod file;
mod ground;
mod inscriptions;
mod layout;
mod legend;
mod lettering;
mod marks;
mod painting;
pub(super) mod palette;
mod plane;
mod raster;
mod route;
mod shapes;
pub(super) mod sheet;
mod strip;
mod svg;
mod tracks;

pub(super) use arrows::flow;
pub(super) use ground::ground;
pub(super) use inscriptions::inscriptions;
pub(super) use layout::{PictureLayout, room, room_within};
pub(super) use legend::{Swatches, items, swatch};
pub(super) use marks::{mark, marks, note_marks};
pub(super) use palette::heat_colours;
pub(super) use plane::Point;
pub(super) use route::{DrawnPath, has_jump, route};
pub(super) use strip::Strip;
pub(crate) use svg::Svg;
pub(super) use svg::answer_on_board;
pub(super) use tracks::{track_moves, track_starts};

pub(crate) use file::{Picture, PictureFormat};
pub(super) use shapes::Anchor;
