//! The frontier of a tour. The moves chosen so far make fragments, and it says which of their ends belong together
//! (Knuth's SIMPATH, in The Art of Computer Programming, 7.1.4).

/// The most stops on a frontier.
pub(super) const STOP_SLOTS: u32 = 20;
const SLOT_BITS: u32 = 6;

/// What is known of a stop on the frontier.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Joint {
    Untouched,
    /// It has both of its moves.
    Passed,
    /// It ends a fragment whose other end is the start of the tour; or its finish.
    FromStart,
    ToFinish,
    /// It ends a fragment whose other end is in this slot. If moves have directions, it may be the `head`.
    Mated {
        slot: u32,
        is_head: bool,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Fragments(pub(super) u128);

impl Fragments {
    const HAS_START: u128 = 1 << 125;
    const HAS_FINISH: u128 = 1 << 126;
    const IS_WHOLE: u128 = 1 << 127;
    /// A whole tour, with no stop left on the frontier.
    pub(super) const TOUR: u128 = Self::HAS_START | Self::HAS_FINISH | Self::IS_WHOLE;

    #[inline(always)]
    fn get(self, slot: u32) -> Joint {
        match (self.0 >> (SLOT_BITS * slot)) as u32 & 63 {
            0 => Joint::Untouched,
            1 => Joint::Passed,
            2 => Joint::FromStart,
            3 => Joint::ToFinish,
            code => Joint::Mated { slot: code / 2 - 2, is_head: code % 2 == 1 },
        }
    }

    #[inline(always)]
    fn with(self, slot: u32, joint: Joint) -> Self {
        let code = match joint {
            Joint::Untouched => 0,
            Joint::Passed => 1,
            Joint::FromStart => 2,
            Joint::ToFinish => 3,
            Joint::Mated { slot, is_head } => 4 + 2 * slot + u32::from(is_head),
        };
        Self(self.0 & !(63 << (SLOT_BITS * slot)) | u128::from(code) << (SLOT_BITS * slot))
    }

    /// The same as a whole tour, unless some other fragment is left over.
    #[inline]
    fn whole(self) -> Option<Self> {
        let is_open = |slot| !matches!(self.get(slot), Joint::Untouched | Joint::Passed);
        (!(0..STOP_SLOTS).any(is_open)).then_some(Self(self.0 | Self::TOUR))
    }

    /// What the far end of the fragment at `slot` is to a stop that is joined on there, if a move can be. With
    /// directions, `leaves` says whether that move leaves `slot` or comes to it.
    #[inline(always)]
    fn far_end(self, slot: u32, leaves: Option<bool>) -> Option<Joint> {
        let (joint, is_head) = match self.get(slot) {
            Joint::Untouched => return Some(Joint::Mated { slot, is_head: false }),
            Joint::Passed => return None,
            joint @ Joint::FromStart => (joint, true),
            joint @ Joint::ToFinish => (joint, false),
            joint @ Joint::Mated { is_head, .. } => (joint, is_head),
        };
        leaves.is_none_or(|leaves| leaves == is_head).then_some(joint)
    }

    /// Adds a move between two stops.
    #[inline(always)]
    pub(super) fn joined(
        mut self,
        [from, to]: [u32; 2],
        is_directed: bool,
        is_closed: bool,
    ) -> Option<Self> {
        if self.0 & Self::IS_WHOLE != 0 {
            return None;
        }
        let tail = self.far_end(from, is_directed.then_some(true))?;
        let head = self.far_end(to, is_directed.then_some(false))?;
        self = self.with(from, Joint::Passed).with(to, Joint::Passed);
        match (tail, head) {
            (Joint::Mated { slot, .. }, _) if slot == to => self.whole().filter(|_| is_closed),
            (Joint::Mated { slot: tail, .. }, Joint::Mated { slot: head, .. }) => Some(
                self.with(tail, Joint::Mated { slot: head, is_head: false })
                    .with(head, Joint::Mated { slot: tail, is_head: is_directed }),
            ),
            (Joint::Mated { slot, .. }, end) | (end, Joint::Mated { slot, .. }) => {
                Some(self.with(slot, end))
            }
            _ => self.whole(),
        }
    }

    /// Takes a stop off the frontier as it is. It needs both of its moves, or if it is not required, none.
    #[inline(always)]
    pub(super) fn without(self, slot: u32, is_required: bool) -> Option<Self> {
        let joint = self.get(slot);
        (joint == Joint::Passed || joint == Joint::Untouched && !is_required)
            .then(|| self.with(slot, Joint::Untouched))
    }

    /// Takes a stop that has one move off the frontier, as the tour's start or as its finish.
    #[inline(always)]
    pub(super) fn ending_at(self, slot: u32, is_start: bool, is_directed: bool) -> Option<Self> {
        let (flag, end) = if is_start {
            (Self::HAS_START, Joint::FromStart)
        } else {
            (Self::HAS_FINISH, Joint::ToFinish)
        };
        if self.0 & flag != 0 || self.get(slot) == Joint::Untouched {
            return None;
        }
        let rest = Self(self.0 | flag).with(slot, Joint::Untouched);
        match self.far_end(slot, is_directed.then_some(!is_start))? {
            Joint::Mated { slot, .. } => Some(rest.with(slot, end)),
            Joint::Untouched | Joint::Passed | Joint::FromStart | Joint::ToFinish => rest.whole(),
        }
    }

    /// Makes one stop the whole tour, if no move has been chosen.
    #[inline(always)]
    pub(super) fn alone(self) -> Option<Self> {
        (self.0 == 0).then_some(Self(Self::TOUR))
    }
}
