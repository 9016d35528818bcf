//! Changes a case towards a requirement that it breaks, by what that requirement looks at.
//!
//! No change is sure to help. The generator makes one, tests again, and takes it back if it did harm.

use super::draft::{Draft, IntegerRole, cell_slots};
use super::maps::Maps;
use super::numbers::DrawnNumbers;
use super::places::Places;
use super::scale::InputScale;
use super::symbol_groups::Use;
use crate::base::{Dice, Result};
use crate::config::{PlanData, Requirement};
use crate::formula::Breach;
use crate::input::ItemType;
use crate::map::Symbol;

pub(super) struct Repair<'a> {
    pub(super) plan: &'a PlanData,
    pub(super) numbers: &'a DrawnNumbers<'a>,
    /// `None` if the problem reads no map.
    pub(super) maps: Option<&'a Maps<'a>>,
    pub(super) places: &'a Places<'a>,
    pub(super) scale: InputScale,
}

#[derive(Clone, Copy)]
enum Remedy {
    /// Another symbol on the cells that it looks at.
    Repaint,
    /// More or fewer of a symbol that it names, anywhere.
    Recount,
    /// Fewer obstacles, and the marks elsewhere.
    Clear,
    /// Other values for an item.
    Item(usize),
    /// No repeats among the items that it names.
    Separate,
}

#[derive(PartialEq, Eq)]
pub(super) enum RepairOutcome {
    Changed,
    /// The requirement looks at nothing that can be changed.
    Stuck,
    /// The board has too few cells for what must be distinct.
    NoRoom,
}

impl Repair<'_> {
    /// `tries` says how often this requirement has been broken already.
    pub(super) fn change(
        &self,
        dice: &mut Dice,
        draft: &mut Draft,
        requirement: &Requirement,
        breach: &Breach,
        tries: usize,
    ) -> Result<RepairOutcome> {
        let (items, formula) = (&self.plan.input.items, &requirement.formula);
        let is_movable = |&slot: &usize| {
            !items[slot].is_number() && !items[slot].kind.is_map()
                || self.numbers.drawn.contains(&(IntegerRole::Free, slot))
        };
        // What a query finds may depend on anything.
        let is_named =
            |slot: &usize| requirement.slots.contains(slot) || !requirement.needs.is_empty();
        let slots: Vec<usize> = (0..items.len()).filter(is_named).filter(is_movable).collect();
        let mut remedies: Vec<_> = slots.iter().map(|&slot| Remedy::Item(slot)).collect();
        let names_map = self.plan.input.map().is_some_and(|map| requirement.slots.contains(&map));
        match self.maps {
            _ if formula.calls_distinct() && tries.is_multiple_of(2) => {
                remedies = vec![Remedy::Separate]
            }
            Some(_) if breach.is_of_every_cell && tries < 8 => remedies = vec![Remedy::Repaint],
            Some(_) if !breach.cells.is_empty() => remedies.push(Remedy::Repaint),
            Some(_) if !requirement.needs.is_empty() => remedies.extend([Remedy::Clear; 2]),
            Some(_) if names_map || formula.finds_cells() => {
                remedies.extend([Remedy::Recount, Remedy::Clear])
            }
            _ => {}
        }
        if !breach.cells.is_empty() && formula.finds_cells() && tries > 4 {
            remedies.extend(self.maps.map(|_| Remedy::Clear));
        }
        match (dice.choose(&remedies), self.maps) {
            (Some(Remedy::Separate), _) => {
                let is_given = |slot: usize| formula.wants_distinct(&self.plan.input.names[slot]);
                let given: Vec<_> = slots.into_iter().filter(|&slot| is_given(slot)).collect();
                if !self.places.separate(dice, draft, &given, &breach.reserved)? {
                    return Ok(RepairOutcome::NoRoom);
                }
            }
            (Some(&Remedy::Item(slot)), _) => self.change_item(dice, draft, slot, breach)?,
            (Some(&remedy), Some(maps)) => {
                let counts = maps.counts(&draft.record(self.plan))?;
                let plain = maps.plain(&counts, draft.map.cells.len());
                let symbol = self.candidate(dice, maps, requirement, plain, tries);
                let (cells, mut kept) = (&mut draft.map.cells, Vec::new());
                match remedy {
                    Remedy::Repaint => kept = repaint(dice, cells, breach, symbol),
                    Remedy::Recount => recount(dice, cells, breach.shortfall, [symbol, plain]),
                    Remedy::Clear => self.clear(dice, cells, plain),
                    Remedy::Item(_) | Remedy::Separate => {}
                }
                maps.fit_counts(dice, cells, &counts, &kept);
            }
            _ => return Ok(RepairOutcome::Stuck),
        }
        Ok(RepairOutcome::Changed)
    }

    /// The symbol to try next: those written in the formula and the plain one, then each kind in turn.
    fn candidate(
        &self,
        dice: &mut Dice,
        maps: &Maps,
        requirement: &Requirement,
        plain: Symbol,
        tries: usize,
    ) -> Symbol {
        let (legend, literals) = (&self.plan.tileset.legend, requirement.formula.literals());
        let symbol = |text: &String| {
            legend.get(text).map(Symbol::Own).or(text.parse().ok().map(Symbol::Whole))
        };
        let mut written: Vec<_> = literals.iter().filter_map(symbol).collect();
        written.retain(|&symbol| maps.alphabet.contains(symbol));
        written.insert(written.len().min(1), plain);
        written.dedup();
        let turn = tries % (written.len() + maps.groups.len());
        match turn.checked_sub(written.len()) {
            Some(group) => maps.groups[group].among(dice, u64::MAX, legend),
            None => written[turn],
        }
    }

    /// Clears a share of the cells, and every start and goal, which fitting the counts puts back elsewhere.
    fn clear(&self, dice: &mut Dice, cells: &mut [Symbol], plain: Symbol) {
        let share = dice.pick(&[5, 20, 50]);
        for cell in cells.iter_mut().filter(|cell| **cell != plain) {
            if dice.percent(share) || matches!(Use::of(self.plan, *cell), Use::Start | Use::Goal) {
                *cell = plain;
            }
        }
    }

    fn change_item(
        &self,
        dice: &mut Dice,
        draft: &mut Draft,
        slot: usize,
        breach: &Breach,
    ) -> Result<()> {
        let (items, is_guided) = (&self.plan.input.items, dice.percent(60));
        let range = self.numbers.range(draft, slot).unwrap_or(i64::MIN..=i64::MAX);
        let shortfall = i64::try_from(breach.shortfall).unwrap_or(i64::MAX);
        match items[slot].kind {
            ItemType::Integer | ItemType::Value if is_guided => {
                // The shortfall is shared out, as a bound on a sum would want.
                let (sign, mut left, entries) =
                    (dice.pick(&[-1, -1, 1]), shortfall, &mut draft.items[slot]);
                let share = dice.pick(&[shortfall, shortfall / entries.len().max(1) as i64 + 1]);
                for index in dice.shuffled(entries.len()) {
                    let number = &mut entries[index].numbers[3];
                    let wanted = number.saturating_add(sign * share.min(left));
                    let moved = wanted.clamp(*range.start(), *range.end());
                    left = left.saturating_sub_unsigned(moved.abs_diff(*number)).max(0);
                    *number = moved;
                }
            }
            ItemType::Integer if items[slot].is_number() => {
                self.numbers.redraw(dice, draft, (IntegerRole::Free, slot), self.scale)
            }
            ItemType::Integer if dice.percent(30) => {
                let entries = &mut draft.items[slot];
                let mut numbers: Vec<i64> = entries.iter().map(|entry| entry.numbers[3]).collect();
                numbers.sort_unstable();
                for (entry, number) in entries.iter_mut().zip(numbers) {
                    entry.numbers[3] = number;
                }
            }
            ItemType::Word => self.places.draw(dice, draft, slot, false)?,
            ItemType::Span if is_guided || draft.items[slot].len() > 1000 => {
                for entry in &mut draft.items[slot] {
                    let [_, _, first, last] = &mut entry.numbers;
                    *last = *first + (*last - *first) / 2;
                }
            }
            // It moves along one axis, where the shortfall is a distance.
            kind if !items[slot].is_list() && breach.cells.is_empty() && dice.percent(80) => {
                let step = [shortfall, dice.within(1..=shortfall)][dice.index(2)];
                self.places.shift(dice, &mut draft.items[slot][0], kind, step);
            }
            // It moves onto another item's cell, which on a sparse board may be the only open kind.
            kind if is_guided && !items[slot].is_list() => {
                let others: Vec<_> = cell_slots(self.plan).filter(|&other| other != slot).collect();
                let other = dice.choose(&others).and_then(|&other| {
                    Some((dice.choose(&draft.items[other])?, items[other].kind))
                });
                match other.map(|(entry, kind)| self.places.cell_of(entry, kind)) {
                    Some(cell) => self.places.put(&mut draft.items[slot][0], kind, cell),
                    None => self.places.draw(dice, draft, slot, false)?,
                }
            }
            _ => self.places.draw(dice, draft, slot, false)?,
        }
        Ok(())
    }
}

/// Puts `symbol` on every cell where a requirement fails, or on one that it looks at. Gives those cells.
fn repaint(dice: &mut Dice, cells: &mut [Symbol], breach: &Breach, symbol: Symbol) -> Vec<usize> {
    let one = dice.choose(&breach.cells).map_or(&[][..], std::slice::from_ref);
    let nodes = if breach.is_of_every_cell { &breach.cells[..] } else { one };
    let painted: Vec<usize> =
        nodes.iter().map(|node| node.index()).filter(|&at| at < cells.len()).collect();
    painted.iter().for_each(|&at| cells[at] = symbol);
    painted
}

/// Turns so many cells with one of two `symbols` into the other.
fn recount(dice: &mut Dice, cells: &mut [Symbol], count: u64, symbols: [Symbol; 2]) {
    let [from, to] = if dice.percent(50) { symbols } else { [symbols[1], symbols[0]] };
    let chosen: Vec<usize> =
        dice.shuffled(cells.len()).filter(|&at| cells[at] == from).take(count as usize).collect();
    chosen.into_iter().for_each(|at| cells[at] = to);
}
