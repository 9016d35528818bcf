//! Makes valid inputs: draws a case, repairs it until the validator has no more to say, and among a few
//! such cases prefers the one that tells most.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::draft::{Draft, Role, number_slots, parts_of};
use super::judge::Judge;
use super::maps::Maps;
use super::numbers::Numbers;
use super::places::Places;
use super::repair::Repair;
use super::scale::{Scale, Size, bisect};
use super::validator::{Validator, Violation, check};
use super::walls::MapShape;
use super::writer::write_input;
use crate::config::PlanData;
use crate::dice::Dice;
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::formula::Breach;
use crate::geometry::Node;
use crate::input::{Cases, ItemType, Record};
use crate::limits;
use crate::text::unknown;

const MOST_DRAWS: u32 = 100;
const MOST_REPAIRS: usize = 60;
/// The cells and entries that may be validated for one case, before it is given up.
const MOST_WORK: usize = 200_000_000;
/// An input gets no more cases than it must once it has so many cells and entries.
const FULL_INPUT: usize = 10_000_000;
/// The sides of a map that has neither a `size` nor bounds.
const UNSIZED_MAP: std::ops::RangeInclusive<i64> = 1..=100;

/// What the user asks of every input.
#[derive(Default)]
pub(crate) struct Wishes {
    /// `None` for one that varies.
    pub(crate) shape: Option<MapShape>,
    /// Names read, or `cases`, each with its value.
    pub(crate) settings: Vec<(String, i64)>,
}

pub(crate) struct Generator<'a> {
    plan: &'a PlanData,
    judge: &'a Judge<'a>,
    validator: Validator<'a>,
    numbers: Numbers<'a>,
    maps: Option<Maps<'a>>,
    dice: Dice,
    shape: Option<MapShape>,
    cases: Option<i64>,
    /// The width of the frame of walls that repairs have shown a map to need.
    margin: usize,
    /// How often each answer has been met, by its hash.
    answers: FxHashMap<u64, u32>,
}

impl<'a> Generator<'a> {
    pub(crate) fn new(judge: &'a Judge<'a>, seed: u64, wishes: &Wishes) -> Result<Self> {
        let validator = Validator::new(judge.problem.grammar()?)?;
        let plan = &*judge.problem.grammar()?.0;
        let (mut fixed, mut cases) = (Vec::new(), None);
        for (name, value) in &wishes.settings {
            let names = number_slots(plan).map(|slot| plan.input.names[slot].as_str());
            match plan.input.slot(name).filter(|&slot| plan.input.items[slot].is_number()) {
                Some(slot) => fixed.push((slot, *value)),
                None if name == "cases" && plan.input.cases != Cases::Once => cases = Some(*value),
                None => return Err(unknown("integer", name, names).context("--set")),
            }
        }
        let maps = Maps::new(plan);
        refuse_unbounded(plan, &fixed, maps.is_some())?;
        let (numbers, dice, answers) =
            (Numbers::new(plan, fixed)?, Dice::new(seed), FxHashMap::default());
        Ok(Self {
            plan,
            judge,
            validator,
            numbers,
            maps,
            dice,
            shape: wishes.shape,
            cases,
            margin: 0,
            answers,
        })
    }

    /// A whole input. `progress` is told the cases made and wanted.
    pub(crate) fn input(&mut self, size: Size, progress: &dyn Fn(usize, usize)) -> Result<String> {
        let most_cases = [3, 10, i64::MAX][size as usize];
        self.input_of(Scale::of(size), most_cases, progress)
    }

    /// An input for the stress test's run with this index. The first ones are tiny.
    pub(crate) fn varied_input(&mut self, run: u64) -> Result<String> {
        let side = self.dice.pick(&[3, 5, 8, 8, 12, 12, 16, 20]).min(3 + run.min(20) as i64);
        let scale = Scale { side, has_extremes: run > 20, ..Scale::of(Size::Small) };
        let most_cases = self.dice.pick(&[2, 5, 30]);
        self.input_of(scale, most_cases, &|_, _| {})
    }

    fn input_of(
        &mut self,
        scale: Scale,
        most_cases: i64,
        progress: &dyn Fn(usize, usize),
    ) -> Result<String> {
        let (least, wanted) = self.case_counts(scale, most_cases)?;
        let (mut cases, mut len) = (Vec::new(), 0);
        while cases.len() < least || cases.len() < wanted && len < FULL_INPUT {
            progress(cases.len(), wanted);
            cases.push(if scale.is_max {
                self.valid_case(scale)
            } else {
                self.telling_case(scale)
            }?);
            len += cases.last().map_or(0, |case| case.len() + 16);
            limits::GENERATED_CELLS.check(len)?;
        }
        Ok(write_input(self.plan, &cases))
    }

    /// How many cases an input must have, and how many it is to.
    fn case_counts(&mut self, scale: Scale, most_cases: i64) -> Result<(usize, usize)> {
        let bounds = self.plan.constraints.cases.as_ref();
        let range = bounds.map(|bounds| bounds.resolve(&Record::default())).transpose()?;
        let (least, most) = match (self.cases, range.zip(bounds)) {
            (Some(count), Some((range, bounds))) => {
                check(count, "the number of cases", &range, bounds).map(|()| (count, count))?
            }
            (Some(count), None) => (count, count),
            (None, Some((range, _))) if *range.end() < i64::MAX || !scale.is_max => {
                range.into_inner()
            }
            (None, Some((range, _))) => (*range.start(), 1),
            (None, None) if self.plan.input.cases == Cases::Once || scale.is_max => (1, 1),
            (None, None) => (1, most_cases),
        };
        let wanted = if scale.is_max {
            most
        } else {
            self.dice.within(least.max(1).min(most)..=most.min(most_cases))
        };
        Ok((least.max(0) as usize, wanted.max(0) as usize))
    }

    /// The answer to one case, as a hash; `None` if the search for it passes a limit.
    fn answer(&self, case: &Draft) -> Result<Option<u64>> {
        let input = write_input(self.plan, std::slice::from_ref(case));
        match self.judge.answer(&input) {
            Ok(answer) => Ok(Some(FxBuildHasher.hash_one(answer))),
            Err(error) if error.kind() == ErrorKind::Input => Err(error
                .context(format_args!("the valid input {} has no answer", quoted(&input)))
                .help("state under [input] what the statement promises, and this input breaks")),
            Err(_) => Ok(None),
        }
    }

    /// Of a few valid cases, the one whose answer has been rarest. Most random mazes have no way through,
    /// and a program that prints `-1` would pass them all.
    fn telling_case(&mut self, scale: Scale) -> Result<Draft> {
        let (wanted, mut cases) = (self.dice.pick(&[1, 4, 4, 8]), Vec::new());
        for _ in 0..2 * wanted + 8 {
            let case = self.valid_case(scale)?;
            cases.extend(self.answer(&case)?.map(|answer| (answer, case)));
            if cases.len() == wanted {
                break;
            }
        }
        cases.iter().for_each(|(answer, _)| *self.answers.entry(*answer).or_default() += 1);
        let Some((answer, case)) = cases.into_iter().min_by_key(|(answer, _)| self.answers[answer])
        else {
            return self.valid_case(scale);
        };
        if self.dice.percent(50) { self.tightened(case, answer) } else { Ok(case) }
    }

    /// `case` with one number lowered to where the answer changes, or to just above that. An error of one
    /// shows only there, and so does a search that wastes a budget.
    fn tightened(&mut self, case: Draft, answer: u64) -> Result<Draft> {
        let has_numbers = |&slot: &usize| match &self.plan.input.items[slot] {
            item if item.is_number() => self.numbers.drawn.contains(&(Role::Free, slot)),
            item => {
                matches!(item.kind, ItemType::Integer | ItemType::Value)
                    && !case.items[slot].is_empty()
            }
        };
        let slots: Vec<usize> = (0..case.items.len()).filter(has_numbers).collect();
        let Some(&slot) = self.dice.choose(&slots) else { return Ok(case) };
        let Some(range) = self.numbers.range(&case, slot) else { return Ok(case) };
        let index = self.dice.index(case.items[slot].len());
        let with = |number: i64| {
            let mut other = case.clone();
            other.items[slot][index].numbers[3] = number;
            other
        };
        let mut answer_with = |number| match self.is_valid(&with(number)) {
            true => self.answer(&with(number)),
            false => Ok(None),
        };
        if answer_with(*range.start())? == Some(answer) {
            return Ok(case);
        }
        let ends = [*range.start(), case.items[slot][index].numbers[3]];
        let least = bisect(ends, |number| answer_with(number).map(|other| other == Some(answer)))?;
        let is_lower_sound = answer_with(least - 1)?.is_some();
        Ok(with(least - i64::from(is_lower_sound && self.dice.percent(50))))
    }

    fn is_valid(&mut self, case: &Draft) -> bool {
        self.validator.check_draft(case).is_ok()
    }

    fn valid_case(&mut self, scale: Scale) -> Result<Draft> {
        let (mut failures, mut work) = (0, 0);
        loop {
            let error = match self.repaired_case(scale.eased(failures), &mut work) {
                Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::Stopped) => {
                    error
                }
                made => return made,
            };
            failures += 1;
            if failures == MOST_DRAWS || work > MOST_WORK {
                let help = "see that the constraints, and any --set, can all hold at once";
                return Err(error.context("no valid input was found").help(help));
            }
        }
    }

    fn repaired_case(&mut self, scale: Scale, work: &mut usize) -> Result<Draft> {
        let Self { plan, validator, numbers, maps, dice, .. } = self;
        let shape = self.shape.unwrap_or_else(|| MapShape::any(dice));
        let mut draft = numbers.draw(dice, scale)?;
        let of_map = maps.as_ref().filter(|_| plan.input.map().is_some());
        if let Some(maps) = of_map {
            let (record, size) = (draft.record(plan), map_size(plan, dice, &draft, scale)?);
            draft.map = maps.draw(dice, size, &maps.counts(&record)?, (shape, self.margin));
        }
        let places = Places::new(plan, maps.as_ref(), dice, &draft, (scale, shape))?;
        for (slot, item) in plan.input.items.iter().enumerate() {
            if !item.is_number() && !item.kind.is_map() {
                places.draw(dice, &mut draft, slot, true)?;
            }
        }
        // Those whose bounds have waited for a cell or a list.
        for &(role, slot) in numbers.drawn.iter().filter(|(role, _)| *role == Role::Free) {
            if numbers.range(&draft, slot).is_some_and(|range| !range.contains(&draft.number(slot)))
            {
                numbers.redraw(dice, &mut draft, (role, slot), scale);
            }
        }

        let repair = Repair { plan, numbers, maps: of_map, places: &places, scale };
        let mut tries = vec![0; plan.constraints.requirements.len()];
        let mut before = None;
        loop {
            *work += draft.len();
            let Err(mut violation) = validator.check_draft(&draft) else { return Ok(draft) };
            let measure = |violation: &Violation| {
                violation.breach.as_ref().map(|(index, breach)| (*index, breach.shortfall))
            };
            if let Some((earlier, was)) = before.take() {
                let is_worse = match (measure(&was), measure(&violation)) {
                    (Some((index, least)), Some((now, shortfall))) => {
                        index == now && shortfall > least
                    }
                    _ => true,
                };
                if is_worse {
                    (draft, violation) = (earlier, was);
                }
            }
            let can_go_on = tries.iter().sum::<usize>() < MOST_REPAIRS && *work <= MOST_WORK;
            let Some((index, breach)) = violation.breach.as_ref().filter(|_| can_go_on) else {
                return Err(violation.error);
            };
            if self.margin == 0 && shape != MapShape::Random && is_of_border(breach, draft.map.size)
            {
                self.margin = 1;
                return Err(violation.error);
            }
            let (earlier, requirement) = (draft.clone(), &plan.constraints.requirements[*index]);
            if !repair.change(dice, &mut draft, (requirement, breach), tries[*index])? {
                return Err(violation.error);
            }
            tries[*index] += 1;
            before = Some((earlier, violation));
        }
    }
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

fn map_size(plan: &PlanData, dice: &mut Dice, draft: &Draft, scale: Scale) -> Result<[usize; 3]> {
    let (record, slot, axes) =
        (draft.record(plan), plan.input.map().unwrap_or(0), plan.board.outline.lattice.parts());
    let size = match plan.board.given_size(&record)? {
        Some(size) => size,
        None if plan.input.items[slot].kind == ItemType::Fen => [1, 8, 8],
        None => {
            let range = plan
                .constraints
                .bounds(slot)
                .map_or(Ok(UNSIZED_MAP), |bounds| bounds.resolve(&record))?;
            // A blank line ends such a map, so it has one layer.
            [
                1,
                scale.side(dice, range.clone(), (axes, true)).max(1),
                scale.side(dice, range, (axes, true)).max(1),
            ]
        }
    };
    let cells = size.iter().fold(1i64, |cells, &side| cells.saturating_mul(side));
    let advice = "bound the area with `require`, as in \"h * w <= 1000000\", or use --set";
    limits::GENERATED_CELLS.check(cells).map_err(|error| error.help(advice))?;
    Ok(size.map(|side| side as usize))
}

/// Refuses a problem that does not say enough for an input to be drawn.
fn refuse_unbounded(plan: &PlanData, fixed: &[(usize, i64)], has_symbols: bool) -> Result<()> {
    for (slot, (item, name)) in plan.input.items.iter().zip(&plan.input.names).enumerate() {
        let is_bounded = plan.constraints.bounds(slot).is_some_and(|bounds| bounds.is_finite())
            || fixed.iter().any(|&(other, _)| other == slot);
        let error = match item.kind {
            ItemType::Integer | ItemType::Value if !is_bounded => {
                Error::new(format!("{} has no least and greatest, so it cannot be drawn", quoted(name)))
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
