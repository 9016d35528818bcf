//! What the questions about a moving piece share.

pub(super) mod accuracy;
pub(super) mod avoidance;
pub(super) mod conditions;
pub(super) mod drawing;
pub(super) mod hooked_attacks;
pub(super) mod inscriptions;
pub(super) mod lifting;
pub(super) mod mover_query;
pub(super) mod overlays;
pub(super) mod ranking;
pub(super) mod route_count;
pub(super) mod setup;
pub(super) mod slides;
