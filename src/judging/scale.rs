//! How large an input is to be, and the draws of numbers that follow from that.

use super::draft::Integers;
use crate::base::Dice;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Size {
    /// Sides of up to 8
    Small,
    /// Sides of up to 50
    Medium,
    /// Every side and count at its greatest
    Max,
}

/// A board with a longer side than this cannot be laid out, so its side is a number like any other.
const ENDLESS_SIDE: i64 = 1_000_000;

#[derive(Clone, Copy)]
pub(super) struct InputScale {
    /// The longest side to draw, unless `is_max`.
    pub(super) side: i64,
    pub(super) is_max: bool,
    /// Whether a side that nobody can lay out is sometimes drawn huge.
    pub(super) has_extremes: bool,
    /// How often to halve the greatest counts, after they could not be met.
    pub(super) halvings: u32,
}

impl InputScale {
    pub(super) fn of(size: Size) -> Self {
        let side = if size == Size::Small { 8 } else { 50 };
        Self { side, is_max: size == Size::Max, has_extremes: false, halvings: 0 }
    }

    /// The scale for another try, after so many `failures`, of which the `crowdings` were for lack
    /// of room. It has more room, or less to fit in it.
    pub(super) fn eased(self, failures: u32, crowdings: u32) -> Self {
        let side = (self.side + self.side * i64::from(failures / 16)) << (crowdings / 4).min(10);
        Self { side, is_max: self.is_max && failures < 48, halvings: failures / 2, ..self }
    }

    /// A side of a board with so many axes. A map has to be written out, so its sides are never huge.
    pub(super) fn side(self, dice: &mut Dice, range: Integers, axes: usize, has_map: bool) -> i64 {
        let (least, most) = range.clone().into_inner();
        if self.is_max || self.has_extremes && !has_map && most > ENDLESS_SIDE && dice.percent(10) {
            return most;
        }
        let side = if axes == 3 { 2 + self.side / 3 } else { self.side };
        // A slow solution should not be given its largest boards, unless nothing else has served.
        let usual = if self.halvings < 8 { (most / 4).max(20) } else { most };
        let longest = side.min(usual).max(least.saturating_add(2)).min(most);
        let shortest = if dice.percent(80) { longest / 2 + 1 } else { 1 };
        dice.within(shortest.max(least).min(longest)..=longest)
    }

    /// The length of a list, on a board whose longest side is about `side`.
    pub(super) fn count(self, dice: &mut Dice, range: Integers, side: i64) -> i64 {
        let (least, most) = range.into_inner();
        if self.is_max {
            return (most >> self.halvings).max(least);
        }
        let more = dice.pick(&[2, side, side, side * side / 3]);
        dice.within(least.max(0)..=least.max(0).saturating_add(more).min(most))
    }

    /// Any other number. One that may reach a billion mostly matters where it is about a length on the
    /// board, so that is where it is mostly drawn.
    pub(super) fn number(self, dice: &mut Dice, range: Integers, side: i64) -> i64 {
        let (least, most) = range.clone().into_inner();
        let reach = match dice.below(100) {
            0..5 => return most,
            5..7 => return least,
            7..12 => 1 << dice.below(most.abs_diff(least).max(1).ilog2().min(61) as u64 + 2),
            12..55 if self.is_max => return most,
            _ => dice.pick(&[2, side / 2, side / 2, side, side, 2 * side, side * side]),
        };
        let nearest_zero = 0.min(most).max(least);
        let (low, high) = (nearest_zero.saturating_sub(reach), nearest_zero.saturating_add(reach));
        dice.within(low.max(least)..=high.min(most))
    }
}

/// The number nearest to `bad` that `holds`, if `good` does, and all on its side of some point.
pub(super) fn bisect<E>(
    [mut bad, mut good]: [i64; 2],
    mut holds: impl FnMut(i64) -> Result<bool, E>,
) -> Result<i64, E> {
    while bad.abs_diff(good) > 1 {
        let middle = bad.midpoint(good);
        *(if holds(middle)? { &mut good } else { &mut bad }) = middle;
    }
    Ok(good)
}
