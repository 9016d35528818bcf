//! A byte for each node: what the board is like there, which classes of moves have touched it, and whether
//! its cost is final. It is zero until the node has been [surveyed](super::survey).

use crate::base::Cost;

/// No move may end here: the node is settled, or its cell cannot be landed on.
pub(super) const CLOSED: u8 = 1 << 7;
/// A slide goes no further: the node is settled, or its cell cannot be crossed.
pub(super) const STOPS: u8 = 1 << 6;
/// Every ray takes one step from here without meeting an edge, a guard or a fence.
pub(super) const INLAND: u8 = 1 << 5;
/// It is inland on a line of hexes that has an odd index. Without [`INLAND`], it only says "surveyed".
pub(super) const ODD: u8 = 1 << 4;
/// The other bits are for classes of moves.
const CLASSES: usize = 4;

/// 1 on the odd lines of a hex board, for a `mark` that is inland.
#[inline(always)]
pub(super) fn parity(mark: u8) -> usize {
    usize::from(mark & ODD != 0)
}

/// Moves that cost the same whenever they reach the same node.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, bytemuck::Zeroable)]
pub(crate) struct MoveClass {
    /// Any of these bits turns such a move away.
    barring: u8,
    /// What its touch leaves.
    trace: u8,
}

impl MoveClass {
    /// For a move that has no bit of its own. It is kept whenever its end is open.
    pub(crate) const UNTRACED: Self = Self { barring: CLOSED, trace: 0 };
    /// For the moves of a piece that has only one class.
    pub(super) const FINAL: Self = Self { barring: CLOSED, trace: CLOSED };
    /// For a move that is not allowed. Every mark turns it away.
    pub(crate) const FORBIDDEN: Self = Self { barring: u8::MAX, trace: 0 };

    /// Whether it is the default, which no move has.
    #[inline(always)]
    pub(super) fn is_blank(self) -> bool {
        self.barring == 0
    }

    /// Marks a touch, and says whether it is the first.
    #[inline(always)]
    pub(super) fn claim(self, mark: &mut u8) -> bool {
        let before = *mark;
        *mark = before | self.trace;
        before & self.barring == 0
    }
}

/// Gives the bits out to the first classes that ask.
#[derive(Default)]
pub(crate) struct MoveClasses {
    /// The cost of each, and whether that is yet to be multiplied by the ground's.
    known: [Option<(Cost, bool)>; CLASSES],
    /// Whether the nodes of a batch differ in cost, so that a first touch need not be the best.
    pub(crate) are_useless: bool,
}

impl MoveClasses {
    pub(crate) fn of(&mut self, cost: Cost, pays_terrain: bool) -> MoveClass {
        if self.are_useless {
            return MoveClass::UNTRACED;
        }
        let class = Some((cost, pays_terrain));
        let place = self.known.iter().position(|&known| known == class || known.is_none());
        let Some(place) = place else { return MoveClass::UNTRACED };
        self.known[place] = class;
        MoveClass { barring: CLOSED | 1 << place, trace: 1 << place }
    }
}
