//! Draws a case's single integers, and moves them until the constraints among them hold.
//!
//! They come first, since `h * w <= 1000000` must hold before a map is drawn. The search changes one
//! number at a time, by the step that most lowers a constraint's shortfall: the alternating variable
//! method of Korel, "Automated software test data generation", 1990.

use super::draft::{Draft, IntegerRole, Integers, number_slots};
use super::scale::{InputScale, bisect};
use super::validator::{check, unmet};
use crate::base::{Dice, Error, Result};
use crate::board::Storage;
use crate::config::{Interval, PlanData, Requirement, stand_in_board};

const MOST_STEPS: usize = 64;

pub(super) struct DrawnNumbers<'a> {
    plan: &'a PlanData,
    /// The slots that are drawn: the sides, then the counts, then the rest.
    pub(super) drawn: Vec<(IntegerRole, usize)>,
    /// The slots that the user has set, each with its value.
    fixed: Vec<(usize, i64)>,
    constraints: Vec<Constraint<'a>>,
    board: Storage,
}

#[derive(Clone, Copy)]
enum Constraint<'a> {
    Bounds(usize, &'a Interval),
    Required(&'a Requirement),
}

impl Constraint<'_> {
    fn slots(self) -> Vec<usize> {
        match self {
            Self::Bounds(slot, bounds) => [vec![slot], bounds.slots()].concat(),
            Self::Required(requirement) => requirement.slots.clone(),
        }
    }
}

impl<'a> DrawnNumbers<'a> {
    pub(super) fn new(plan: &'a PlanData, fixed: Vec<(usize, i64)>) -> Result<Self> {
        let is_drawn = |slot: &usize| fixed.iter().all(|(other, _)| other != slot);
        let mut drawn = Vec::new();
        for role in [IntegerRole::Side, IntegerRole::Count, IntegerRole::Free] {
            let slots = number_slots(plan).filter(|&slot| IntegerRole::of(plan, slot) == role);
            drawn.extend(slots.filter(is_drawn).map(|slot| (role, slot)));
        }
        let bounds =
            plan.constraints.each_bounds().map(|(slot, own)| Constraint::Bounds(slot, own));
        let bounds = bounds
            .filter(|each| each.slots().iter().all(|&slot| plan.input.items[slot].is_number()));
        let required = plan.constraints.requirements.iter().filter(|each| each.is_of_numbers);
        let constraints = bounds.chain(required.map(Constraint::Required)).collect();
        Ok(Self { plan, drawn, fixed, constraints, board: stand_in_board(plan.board.outline)? })
    }

    /// The bounds of a slot in `draft`, if they can yet be worked out and hold any number.
    pub(super) fn range(&self, draft: &Draft, slot: usize) -> Option<Integers> {
        let range = self.plan.constraints.bounds(slot)?.resolve(&draft.record(self.plan));
        range.ok().filter(|range| !range.is_empty())
    }

    /// The longest side of the board, as far as other numbers should be measured by it.
    pub(super) fn longest_side(&self, draft: &Draft, scale: InputScale) -> i64 {
        let size = self.plan.board.given_size(&draft.record(self.plan)).ok().flatten();
        let longest = size.and_then(|size| size.into_iter().max());
        longest.filter(|&side| side <= 5000).unwrap_or(scale.side)
    }

    pub(super) fn redraw(
        &self,
        dice: &mut Dice,
        draft: &mut Draft,
        (role, slot): (IntegerRole, usize),
        scale: InputScale,
    ) {
        let Some(range) = self.range(draft, slot) else { return };
        let axes = self.plan.board.outline.lattice.parts();
        let number = match role {
            IntegerRole::Side => scale.side(dice, range, axes, self.plan.input.map().is_some()),
            IntegerRole::Count => scale.count(dice, range, self.longest_side(draft, scale)),
            IntegerRole::Free => scale.number(dice, range, self.longest_side(draft, scale)),
        };
        draft.set_number(slot, number);
    }

    /// A case that has only its single integers. The error is for a constraint that they cannot meet.
    pub(super) fn draw(&self, dice: &mut Dice, scale: InputScale) -> Result<Draft> {
        let first = self.draw_once(dice, scale)?;
        // Meeting a constraint may have cost the sides more than it had to.
        let tries = if scale.is_max { 8 } else { 0 };
        let area = |draft: &Draft| {
            let sides = self.drawn.iter().filter(|(role, _)| *role == IntegerRole::Side);
            sides.fold(1i128, |area, &(_, slot)| area.saturating_mul(draft.number(slot).into()))
        };
        let others = (0..tries).filter_map(|_| self.draw_once(dice, scale).ok());
        Ok(others.fold(first, |best, other| if area(&other) > area(&best) { other } else { best }))
    }

    fn draw_once(&self, dice: &mut Dice, scale: InputScale) -> Result<Draft> {
        let mut draft = Draft::new(self.plan);
        self.fixed.iter().for_each(|&(slot, number)| draft.set_number(slot, number));
        // Each is drawn twice, since bounds may depend on numbers that come later.
        for &drawn in self.drawn.iter().chain(&self.drawn) {
            self.redraw(dice, &mut draft, drawn, scale);
        }
        for step in 0.. {
            let is_broken = |each: &&Constraint| self.shortfall(**each, &draft) > 0;
            let Some(&broken) = self.constraints.iter().find(is_broken) else { break };
            let slots = broken.slots();
            let movable: Vec<_> =
                self.drawn.iter().copied().filter(|(_, slot)| slots.contains(slot)).collect();
            let drawn @ (_, slot) = match dice.choose(&movable) {
                Some(&drawn) if step < MOST_STEPS => drawn,
                _ => return Err(self.refusal(broken, &draft)),
            };
            // The sides are the last to move, and often do so together, which keeps a board square.
            let (sides, others) =
                movable.split_at(movable.partition_point(|(role, _)| *role == IntegerRole::Side));
            let before = self.shortfall(broken, &draft);
            for &(_, other) in others.iter().rev().filter(|_| dice.percent(80)) {
                self.approach(&mut draft, &[other], broken)?;
            }
            if sides.len() > 1 && dice.percent(50) {
                let sides: Vec<_> = sides.iter().map(|&(_, side)| side).collect();
                self.approach(&mut draft, &sides, broken)?;
            }
            self.approach(&mut draft, &[slot], broken)?;
            let is_stuck = self.shortfall(broken, &draft) == before;
            // If no step helps, it starts from elsewhere: near by, if it is to stay large.
            if is_stuck && !scale.is_max {
                self.redraw(dice, &mut draft, drawn, scale);
            } else if is_stuck && let Some(range) = self.range(&draft, slot) {
                let number = draft.number(slot);
                let lowest = number.saturating_sub(2 << (step / 4)).max(*range.start());
                draft.set_number(slot, dice.within(lowest..=number));
            }
        }
        Ok(draft)
    }

    fn shortfall(&self, constraint: Constraint, draft: &Draft) -> u64 {
        let record = draft.record(self.plan);
        let shortfall = match constraint {
            Constraint::Bounds(slot, bounds) => bounds.resolve(&record).map(|range| {
                let (number, (least, most)) = (draft.number(slot), range.into_inner());
                number.abs_diff(number.max(least)).saturating_add(number.abs_diff(number.min(most)))
            }),
            Constraint::Required(Requirement { formula, .. }) => {
                let breach =
                    self.plan.view(&record, &[]).evaluator(&self.board).breach(formula, None);
                breach.map(|breach| breach.map_or(0, |breach| breach.shortfall))
            }
        };
        shortfall.unwrap_or(u64::MAX)
    }

    fn refusal(&self, constraint: Constraint, draft: &Draft) -> Error {
        let record = draft.record(self.plan);
        match constraint {
            Constraint::Required(requirement) => {
                let view = self.plan.view(&record, &[]);
                let fault = view.evaluator(&self.board).breach(&requirement.formula, None).err();
                fault.unwrap_or_else(|| unmet(self.plan, requirement, draft, ""))
            }
            Constraint::Bounds(slot, bounds) => {
                let (number, label) = (draft.number(slot), &self.plan.input.items[slot].labels[3]);
                let checked =
                    bounds.resolve(&record).and_then(|range| check(number, label, &range, bounds));
                checked.err().unwrap_or_else(|| bounds.item.error("these bounds cannot be met"))
            }
        }
    }

    /// Moves the numbers of some `slots` by one amount, for as long as that lowers the shortfall, and no
    /// farther than makes it zero.
    fn approach(&self, draft: &mut Draft, slots: &[usize], broken: Constraint) -> Result<()> {
        let mut least = self.shortfall(broken, draft);
        while least > 0 {
            let start = draft.clone();
            let moved = |by: i64| {
                let mut moved = start.clone();
                for &slot in slots {
                    let range = self.range(&start, slot).unwrap_or(i64::MIN..=i64::MAX);
                    let number = start.number(slot).saturating_add(by);
                    moved.set_number(slot, number.clamp(*range.start(), *range.end()));
                }
                moved
            };
            let (mut best, mut last) = (None, [start.items.clone(), start.items.clone()]);
            for by in (1..8).chain((3..62).map(|power| 1 << power)).flat_map(|step| [-step, step]) {
                let (next, last) = (moved(by), &mut last[usize::from(by > 0)]);
                // Beyond the bounds, every step comes to the same.
                if least > 0 && next.items != *last {
                    let shortfall = self.shortfall(broken, &next);
                    if shortfall < least {
                        (least, best) = (shortfall, Some(by));
                    }
                    *last = next.items;
                }
            }
            let Some(by) = best else { break };
            let holds = |by| Ok::<_, Error>(self.shortfall(broken, &moved(by)) == 0);
            *draft = moved(if least == 0 { bisect([0, by], holds)? } else { by });
        }
        Ok(())
    }
}
