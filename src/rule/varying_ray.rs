//! A ray whose `by` or `range` is a formula, and so differs from one node to the next.

use std::sync::Arc;

use super::{Corners, Gait, Mode, Ray, Varying};
use crate::base::Cost;
use crate::geometry::{Offset, Turn};

pub(crate) struct VaryingRay {
    /// The ray, with stand-ins for what varies.
    pub(crate) model: Ray,
    pub(crate) formulas: Arc<Varying>,
    pub(crate) turns: Vec<Turn>,
    pub(super) corners: Corners,
    pub(super) mode: Mode,
    pub(crate) cost: Cost,
    pub(crate) listed: u32,
}

impl VaryingRay {
    pub(crate) fn stays(&self) -> bool {
        self.model.gait == Gait::Stay
    }

    /// Whether it makes quiet moves if `mode` is that of captures, and the other way round.
    pub(crate) fn has_other_mode_than(&self, mode: Mode) -> bool {
        self.mode != mode && (self.model.can_capture() || mode == Mode::Capture)
    }

    /// The ray with these parameters, in each of its orientations.
    pub(crate) fn images(&self, by: Offset, range: u64) -> Vec<Ray> {
        let (ray, mut images) = (Ray { by, range, ..self.model.clone() }, Vec::new());
        for image in self.turns.iter().map(|&turn| ray.turned(turn).cornering(self.corners)) {
            if !images.contains(&image) {
                images.push(image);
            }
        }
        images
    }
}
