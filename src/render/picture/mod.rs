//! Answers as a picture: an SVG or a PNG.

mod arrows;
#[cfg(feature = "cli")]
mod bitmap;
mod canvas;
mod drawn_move;
mod fence_lines;
#[cfg(feature = "cli")]
mod file;
mod ground;
mod inscriptions;
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
mod layout;
mod legend;
#[cfg(feature = "cli")]
mod lettering;
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
mod marks;
#[cfg(feature = "cli")]
mod painting;
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(super) mod palette;
mod plane;
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
mod raster;
#[cfg(feature = "cli")]
mod route;
mod shapes;
#[cfg(feature = "cli")]
pub(super) mod sheet;
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
mod strip;
mod svg;
mod tracks;

#[cfg(feature = "cli")]
pub(super) use arrows::flow;
#[cfg(feature = "cli")]
pub(super) use ground::ground;
#[cfg(feature = "cli")]
pub(super) use inscriptions::inscriptions;
#[cfg(feature = "cli")]
pub(super) use layout::{PictureLayout, room, room_within};
#[cfg(feature = "cli")]
pub(super) use legend::{Swatches, items};
#[cfg(feature = "cli")]
pub(super) use marks::{mark, marks, note_marks};
#[cfg(feature = "cli")]
pub(super) use palette::heat_colours;
#[cfg(feature = "cli")]
pub(super) use plane::Point;
#[cfg(feature = "cli")]
pub(super) use route::{DrawnPath, has_jump, route};
#[cfg(feature = "cli")]
pub(super) use strip::Strip;
pub(crate) use svg::Svg;
#[cfg(feature = "cli")]
pub(super) use tracks::{track_moves, track_starts};

#[cfg(feature = "cli")]
pub(crate) use file::{Picture, PictureFormat};
#[cfg(feature = "cli")]
pub(super) use shapes::Anchor;
