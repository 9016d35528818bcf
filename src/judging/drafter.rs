//! Makes one valid case: draws it, and repairs it until the validator has no more to say.

use super::draft::{Draft, IntegerRole, Integers, SymbolMap, parts_of, range_of};
use super::maps::Maps;
use super::numbers::DrawnNumbers;
use super::places::Places;
use super::repair::{Repair, RepairOutcome};
use super::scale::InputScale;
use super::validator::{Validator, Violation};
use super::walls::MapShape;
use crate::base::{Cause, Dice, Error, ErrorKind, Result, limits, quoted};
use crate::board::Sight;
use crate::config::{Plan, PlanData};
use crate::formula::Breach;
use crate::geometry::Node;
use crate::input::ItemType;

const MOST_DRAWS: u32 = 100;
const MOST_REPAIRS: usize = 60;
/// The cells and entries that may be validated for one case, before it is given up.
const MOST_WORK: usize = 200_000_000;
/// The sides of a map that has neither a `size` nor bounds.
const UNSIZED_MAP: Integers = 1..=100;

pub(super) struct Drafter<'a> {
    plan: &'a PlanData,
    pub(super) validator: Validator<'a>,
    pub(super) numbers: DrawnNumbers<'a>,
    maps: Option<Maps<'a>>,
    /// `None` for one that varies.
    shape: Option<MapShape>,
    /// The width of the frame of walls that repairs have shown a map to need.
    margin: usize,
}

/// What has been spent on one case.
#[derive(Default)]
struct Effort {
    /// The draws that have failed, and those of them that did so for lack of room.
    failures: u32,
    crowdings: u32,
    /// The cells and entries validated.
    work: usize,
}

impl<'a> Drafter<'a> {
    /// `fixed` are the slots that the user has set, each with its value.
    pub(super) fn new(
        plan: &'a Plan,
        fixed: Vec<(usize, i64)>,
        shape: Option<MapShape>,
    ) -> Result<Self> {
        let (validator, plan) = (Validator::new(plan)?, &*plan.0);
        let maps = Maps::new(plan);
        refuse_unbounded(plan, &fixed, maps.is_some())?;
        let numbers = DrawnNumbers::new(plan, fixed)?;
        Ok(Self { plan, validator, numbers, maps, shape, margin: 0 })
    }

    pub(super) fn valid_case(&mut self, dice: &mut Dice, scale: InputScale) -> Result<Draft> {
        let mut effort = Effort::default();
        loop {
            let eased = scale.eased(effort.failures, effort.crowdings);
            let error = match self.repaired_case(dice, eased, &mut effort) {
                Err(why) if matches!(why.kind(), ErrorKind::Input | ErrorKind::Stopped) => why,
                made => return made,
            };
            effort.failures += 1;
            if effort.failures == MOST_DRAWS || effort.work > MOST_WORK {
                if error.is_because(&Cause::FaultyRequirement) {
                    return Err(error);
                }
                let help = "see that the constraints, and any --set, can all hold at once";
                return Err(error.context("no valid input was found").help(help));
            }
        }
    }

    fn repaired_case(
        &mut self,
        dice: &mut Dice,
        scale: InputScale,
        effort: &mut Effort,
    ) -> Result<Draft> {
        let Self { plan, validator, numbers, maps, .. } = self;
        let shape = self.shape.unwrap_or_else(|| MapShape::any(dice));
        let mut draft = numbers.draw(dice, scale)?;
        let of_map = if plan.input.map().is_some() { maps.as_ref() } else { None };
        if let Some(maps) = of_map {
            let (record, size) = (draft.record(plan), map_size(plan, dice, &draft, scale)?);
            draft.map = maps.draw(dice, size, &maps.counts(&record)?, shape, self.margin);
            let later = plan.input.items.iter().filter(|item| item.kind.is_map()).skip(1);
            draft.later_maps = later.map(|_| rearranged(&draft.map, plan, dice)).collect();
        }
        let places = Places::new(plan, maps.as_ref(), dice, &draft, scale, shape)?;
        for (slot, item) in plan.input.items.iter().enumerate() {
            if !item.is_number() && !item.kind.is_map() {
                places.draw(dice, &mut draft, slot, true)?;
            }
        }
        // An integer is drawn again if its bounds have waited for a cell or a list.
        for &(role, slot) in numbers.drawn.iter().filter(|(role, _)| *role == IntegerRole::Free) {
            let range = numbers.range(&draft, slot);
            if range.is_some_and(|range| !range.contains(&draft.number(slot))) {
                numbers.redraw(dice, &mut draft, (role, slot), scale);
            }
        }

        let repair = Repair { plan, numbers, maps: of_map, places: &places, scale };
        let mut tries = vec![0; plan.constraints.requirements.len()];
        let mut before = None;
        loop {
            effort.work += draft.len();
            let Err(mut violation) = validator.check_draft(&draft) else { return Ok(draft) };
            if let Some(earlier) = before.take().filter(|(_, was)| is_worse(&violation, was)) {
                (draft, violation) = earlier;
            }
            let can_go_on = tries.iter().sum::<usize>() < MOST_REPAIRS && effort.work <= MOST_WORK;
            let (index, breach) = match &violation.breach {
                Some(broken) if can_go_on => broken,
                _ => return Err(violation.error),
            };
            if self.margin == 0 && shape != MapShape::Random && is_of_border(breach, draft.map.size)
            {
                self.margin = 1;
                return Err(violation.error);
            }
            let (earlier, requirement) = (draft.clone(), &plan.constraints.requirements[*index]);
            let outcome = repair.change(dice, &mut draft, requirement, breach, tries[*index])?;
            effort.crowdings += u32::from(outcome == RepairOutcome::NoRoom);
            if outcome != RepairOutcome::Changed {
                return Err(violation.error);
            }
            tries[*index] += 1;
            before = Some((earlier, violation));
        }
    }
}

/// The same symbols in other places, but for the walls and pits.
fn rearranged(map: &SymbolMap, plan: &PlanData, dice: &mut Dice) -> SymbolMap {
    let is_ground = |&at: &usize| {
        let tile = plan.tileset.tile(plan.tileset.legend.tile_of(map.cells[at]));
        tile.sight == Sight::Open || tile.piece.is_some()
    };
    let (places, mut other) = (Vec::from_iter((0..map.cells.len()).filter(is_ground)), map.clone());
    for (&to, from) in places.iter().zip(dice.shuffled(places.len())) {
        other.cells[to] = map.cells[places[from]];
    }
    other
}

/// Whether a repair has done harm. To break another requirement is none, since that is repaired next.
fn is_worse(now: &Violation, before: &Violation) -> bool {
    let (Some((index, now)), Some((same, before))) = (&now.breach, &before.breach) else {
        return true;
    };
    index == same && now.shortfall > before.shortfall
}

/// Whether a requirement of every cell fails on much of the map's border, and nowhere else.
fn is_of_border(breach: &Breach, size @ [_, rows, cols]: [usize; 3]) -> bool {
    let is_on_border = |node: &Node| {
        let [_, row, col] = parts_of(node.index(), size);
        row == 0 || col == 0 || row + 1 == rows || col + 1 == cols
    };
    breach.is_of_every_cell
        && rows.min(cols) > 2
        && breach.cells.len() >= rows + cols
        && breach.cells.iter().all(is_on_border)
}

fn map_size(
    plan: &PlanData,
    dice: &mut Dice,
    draft: &Draft,
    scale: InputScale,
) -> Result<[usize; 3]> {
    let (record, slot) = (draft.record(plan), plan.input.map().unwrap_or(0));
    let axes = plan.board.outline.lattice.parts();
    let size = match plan.board.given_size(&record)? {
        Some(size) => size,
        None if plan.input.items[slot].kind == ItemType::Fen => [1, 8, 8],
        None => {
            let range = range_of(plan, slot, &record)?.unwrap_or(UNSIZED_MAP);
            let mut side = || scale.side(dice, range.clone(), axes, true).max(1);
            // A blank line ends such a map, so it has one layer.
            [1, side(), side()]
        }
    };
    let cells = size.iter().fold(1i64, |cells, &side| cells.saturating_mul(side));
    let advice = "bound the area with `require`, as in \"h * w <= 1000000\", or use --set";
    limits::GENERATED_CELLS.check(cells).map_err(|error| error.help(advice))?;
    Ok(size.map(|side| side as usize))
}

/// Refuses a problem that does not say enough for an input to be drawn.
fn refuse_unbounded(plan: &PlanData, fixed: &[(usize, i64)], has_symbols: bool) -> Result<()> {
    for (slot, (item, name)) in plan.input.items.iter().zip(plan.input.names.iter()).enumerate() {
        let is_bounded = plan.constraints.bounds(slot).is_some_and(|bounds| bounds.is_finite())
            || fixed.iter().any(|&(other, _)| other == slot);
        let error = match item.kind {
            ItemType::Integer | ItemType::Value | ItemType::Word if !is_bounded => {
                Error::new(format!("{} needs both a least and a greatest to be drawn", quoted(name)))
                    .help(format!("give it `bounds` under [input], as in `bounds = {{ {name} = [1, 100] }}`"))
            }
            kind if kind.is_map() && !has_symbols => Error::new("this map has no `symbols`, so it cannot be drawn")
                .help("add under [input] what it may hold, as in `symbols = { \".\" = \"any\", \"#\" = \"any\", S = 1 }`"),
            _ => continue,
        };
        return Err(plan.input.blame(slot, error));
    }
    Ok(())
}
