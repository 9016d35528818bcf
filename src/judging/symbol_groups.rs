//! Sorts the `symbols` by what their tiles do, since that decides where a generator should put them.

use std::ops::RangeInclusive;

use crate::base::Dice;
use crate::board::Sight;
use crate::config::{Alphabet, PlanData};
use crate::map::{Legend, Symbol};

/// A range of so few numbers is sorted one by one.
const FEW: u64 = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Floor,
    Wall,
    /// Open, but with hooks: a door, or a wall that can be broken.
    Gate,
    Start,
    Goal,
    /// A piece or a portal.
    Feature,
}

/// The symbols of one key that have one use, from the least.
pub(super) struct SymbolGroup {
    /// The index of the key.
    pub(super) set: usize,
    pub(super) usage: Use,
    members: GroupMembers,
}

enum GroupMembers {
    Listed(Vec<Symbol>),
    Numbers(RangeInclusive<i64>),
}

impl Use {
    pub(super) fn of(plan: &PlanData, symbol: Symbol) -> Self {
        let id = plan.tileset.legend.tile_of(symbol);
        match plan.tileset.tile(id) {
            tile if tile.start => Self::Start,
            tile if tile.goal => Self::Goal,
            tile if tile.piece.is_some() || tile.jump.is_some() => Self::Feature,
            tile if tile.sight != Sight::Open => Self::Wall,
            _ if plan.tileset.hooks[id.index()].is_some() => Self::Gate,
            _ => Self::Floor,
        }
    }
}

impl SymbolGroup {
    pub(super) fn all(plan: &PlanData, alphabet: &Alphabet) -> Vec<Self> {
        let mut groups = Vec::<Self>::new();
        for (set, symbols) in alphabet.sets.iter().enumerate() {
            let is_few = |all: &RangeInclusive<i64>| all.end().abs_diff(*all.start()) < FEW;
            let (few, many): (Vec<_>, Vec<_>) = symbols.numbers.iter().cloned().partition(is_few);
            let mut numbers: Vec<i64> = few.into_iter().flatten().collect();
            numbers.sort_unstable();
            numbers.dedup();
            let mut listed: Vec<_> =
                numbers.iter().map(|&number| plan.tileset.legend.symbol_of(number)).collect();
            let own = symbols.own.iter().map(|&id| Symbol::Own(id));
            let own: Vec<_> = own.filter(|symbol| !listed.contains(symbol)).collect();
            listed.extend(own);
            for all in many {
                let usage = Use::of(plan, Symbol::Whole(all.start().midpoint(*all.end())));
                groups.push(Self { set, usage, members: GroupMembers::Numbers(all) });
            }
            while let Some(usage) = listed.first().map(|&first| Use::of(plan, first)) {
                let alike = listed.extract_if(.., |&mut symbol| Use::of(plan, symbol) == usage);
                groups.push(Self { set, usage, members: GroupMembers::Listed(alike.collect()) });
            }
        }
        groups
    }

    pub(super) fn len(&self) -> u64 {
        match &self.members {
            GroupMembers::Listed(all) => all.len() as u64,
            GroupMembers::Numbers(all) => all.end().abs_diff(*all.start()).saturating_add(1),
        }
    }

    /// The last one, if there are not so many.
    #[inline]
    pub(super) fn nth(&self, index: u64, legend: &Legend) -> Symbol {
        let index = index.min(self.len() - 1);
        match &self.members {
            GroupMembers::Listed(all) => all[index as usize],
            GroupMembers::Numbers(all) => {
                legend.symbol_of(all.start().wrapping_add_unsigned(index))
            }
        }
    }

    /// One of the first so many.
    #[inline]
    pub(super) fn among(&self, dice: &mut Dice, first: u64, legend: &Legend) -> Symbol {
        self.nth(dice.below(first.min(self.len())), legend)
    }
}
