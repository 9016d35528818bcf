//! The ways in which a board or a piece departs from the plainest case: leaps over a small
//! rectangle of floor and walls.
//!
//! A space states those it has, and a fast path lists those it supports. A new feature is then
//! refused everywhere until someone shows that it is safe.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    /// The board is too large to allocate.
    Sparse,
    Hex,
    Cubic,
    Wrapping,
    /// A rule that is not made of rays.
    RustRules,
    /// Hops and glides, where a blocker decides the landing.
    Hops,
    Slides,
    /// Moves of several legs, and lines that turn.
    Bends,
    /// A step needs something of the cells beside it.
    Guards,
    /// Open ground differs in cost.
    Terrain,
    Portals,
    Pits,
    Fences,
    /// Some open cells are forbidden to the mover.
    Avoidance,
    /// Some cells can be entered but not left.
    Halts,
    /// The moves are the piece's own, followed backwards.
    Reversed,
}

/// Each feature, and how a strategy that lacks it refuses.
const REFUSALS: [(Feature, &str); 16] = [
    (Feature::Sparse, "it needs a board small enough to allocate"),
    (Feature::Hex, "it needs a board of squares"),
    (Feature::Cubic, "it needs a flat board"),
    (Feature::Wrapping, "it needs a board that does not wrap"),
    (Feature::RustRules, "it needs a piece made of leaps and slides"),
    (Feature::Hops, "it needs a piece made of leaps and slides"),
    (Feature::Bends, "it needs a piece whose moves are straight"),
    (Feature::Slides, "it needs a piece that does not slide"),
    (Feature::Guards, "it needs a piece whose steps cannot be blocked from the side"),
    (Feature::Terrain, "it needs all open ground to cost the same"),
    (Feature::Portals, "it cannot use portals"),
    (Feature::Pits, "it cannot pass pits"),
    (Feature::Fences, "it cannot heed fences"),
    (Feature::Avoidance, "it cannot pass avoided cells"),
    (Feature::Halts, "it cannot `halt`"),
    (Feature::Reversed, "it cannot follow these moves backwards, as `toward` needs"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Features(u32);

impl Features {
    pub(crate) const fn of(mut list: &[Feature]) -> Self {
        let mut bits = 0;
        while let [feature, rest @ ..] = list {
            (bits, list) = (bits | 1 << *feature as u32, rest);
        }
        Self(bits)
    }

    /// These, and `feature` if it `is_present`.
    #[inline]
    pub(crate) fn with(self, feature: Feature, is_present: bool) -> Self {
        Self(self.0 | u32::from(is_present) << feature as u32)
    }

    #[inline]
    pub(crate) fn has(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 != 0
    }

    #[inline]
    pub(crate) fn are_among(self, supported: Self) -> bool {
        self.0 & !supported.0 == 0
    }

    /// `Ok` if all of these are `supported`, else the refusal of the first that is not.
    #[inline]
    pub(crate) fn check(self, supported: Self) -> Result<(), &'static str> {
        if self.are_among(supported) {
            return Ok(());
        }
        let lacking = Self(self.0 & !supported.0);
        let refusal = REFUSALS.iter().find(|(feature, _)| lacking.has(*feature));
        Err(refusal.map_or("it does not support this space", |(_, refusal)| refusal))
    }
}
