//! Makes whole inputs. Among a few valid cases it prefers the one that tells most about a program.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::draft::{Draft, IntegerRole, number_slots};
use super::drafter::Drafter;
use super::judge::Judge;
use super::scale::{InputScale, Size, bisect};
use super::validator::check;
use super::walls::MapShape;
use super::writer::write_input;
use crate::base::{Dice, Error, ErrorKind, Result, limits, quoted};
use crate::config::PlanData;
use crate::input::{Cases, Record};
use crate::text::unknown;

/// An input gets no more cases than it must once it has so many cells and entries.
const FULL_INPUT: usize = 10_000_000;

pub(crate) struct Generator<'a> {
    plan: &'a PlanData,
    judge: &'a Judge<'a>,
    drafter: Drafter<'a>,
    dice: Dice,
    /// The number of cases, if the user has set it.
    cases: Option<i64>,
    /// How often each answer has been met, by its hash.
    answers: FxHashMap<u64, u32>,
}

impl<'a> Generator<'a> {
    /// With no `shape`, that varies. `set` has names read, or `cases`, each with its value.
    pub(crate) fn new(
        judge: &'a Judge<'a>,
        seed: u64,
        shape: Option<MapShape>,
        set: &[(String, i64)],
    ) -> Result<Self> {
        let grammar = judge.problem.grammar()?;
        let plan = &*grammar.0;
        let (mut fixed, mut cases) = (Vec::new(), None);
        for (name, value) in set {
            let names = number_slots(plan).map(|slot| &plan.input.names[slot]);
            let names = names.chain((plan.input.cases != Cases::Once).then_some("cases"));
            if set.iter().any(|(other, rival)| other == name && rival != value) {
                return Err(Error::new(format!("--set gives {} two values", quoted(name))));
            }
            match plan.input.slot(name).filter(|&slot| plan.input.items[slot].is_number()) {
                Some(slot) => fixed.push((slot, *value)),
                None if name == "cases" && plan.input.cases != Cases::Once => cases = Some(*value),
                None => return Err(unknown("integer", name, names).context("--set")),
            }
        }
        let (drafter, dice) = (Drafter::new(grammar, fixed, shape)?, Dice::new(seed));
        Ok(Self { plan, judge, drafter, dice, cases, answers: FxHashMap::default() })
    }

    /// A whole input. `progress` is told the cases made and wanted.
    pub(crate) fn input(&mut self, size: Size, progress: &dyn Fn(usize, usize)) -> Result<String> {
        let most_cases = match size {
            Size::Small => 3,
            Size::Medium => 10,
            Size::Max => i64::MAX,
        };
        self.input_of(InputScale::of(size), most_cases, progress)
    }

    /// An input for the stress test's run with this index. The first ones are tiny.
    pub(crate) fn varied_input(&mut self, run: u64) -> Result<String> {
        let side = self.dice.pick(&[3, 5, 8, 12, 16, 24, 32, 32, 32]).min(3 + run.min(100) as i64);
        let scale = InputScale { side, has_extremes: run > 20, ..InputScale::of(Size::Small) };
        let most_cases = self.dice.pick(&[2, 5, 30]);
        self.input_of(scale, most_cases, &|_, _| {})
    }

    fn input_of(
        &mut self,
        scale: InputScale,
        most_cases: i64,
        progress: &dyn Fn(usize, usize),
    ) -> Result<String> {
        let (least, wanted) = self.case_counts(scale, most_cases)?;
        let (mut cases, mut len) = (Vec::new(), 0);
        while cases.len() < least || cases.len() < wanted && len < FULL_INPUT {
            progress(cases.len(), wanted);
            let case = self.telling_case(scale)?;
            len += case.len() + 16;
            limits::GENERATED_CELLS.check(len)?;
            cases.push(case);
        }
        Ok(write_input(self.plan, &cases))
    }

    /// How many cases an input must have, and how many it is to.
    fn case_counts(&mut self, scale: InputScale, most_cases: i64) -> Result<(usize, usize)> {
        let bounds = self.plan.constraints.cases.as_ref();
        let range = bounds.map(|bounds| bounds.resolve(&Record::default())).transpose()?;
        let (least, most) = match (self.cases, range.zip(bounds)) {
            (Some(count), Some((range, bounds))) => {
                check(count, "the number of cases", &range, bounds).map(|()| (count, count))?
            }
            (Some(count), None) if count < 0 => {
                return Err(Error::new(format!("the number of cases cannot be {count}")));
            }
            (Some(count), None) => (count, count),
            (None, Some((range, _))) if *range.end() < i64::MAX || !scale.is_max => {
                range.into_inner()
            }
            (None, Some((range, _))) => (*range.start(), 1),
            (None, None) if self.plan.input.cases == Cases::Once || scale.is_max => (1, 1),
            (None, None) => (1, most_cases),
        };
        let usual = least.max(1).min(most)..=most.min(most_cases);
        let wanted = if scale.is_max { most } else { self.dice.within(usual) };
        Ok((least.max(0) as usize, wanted.max(0) as usize))
    }

    /// The answer to one case, as a hash; `None` if it is in doubt, or the search passes a limit.
    fn answer(&self, case: &Draft) -> Result<Option<u64>> {
        let input = write_input(self.plan, std::slice::from_ref(case));
        match self.judge.answer(&input) {
            Ok((answer, doubt)) => Ok(doubt.is_none().then(|| FxBuildHasher.hash_one(answer))),
            Err(error) if error.kind() == ErrorKind::Input => Err(error
                .context(format_args!("the valid input {} has no answer", quoted(&input)))
                .help("state under [input] what the statement promises, and this input breaks")),
            Err(_) => Ok(None),
        }
    }

    /// Of a few valid cases, the one whose answer has been rarest. Most random mazes have no way through,
    /// and a program that prints `-1` would pass them all. At the greatest size, the first will do.
    fn telling_case(&mut self, scale: InputScale) -> Result<Draft> {
        if scale.is_max {
            return self.drafter.valid_case(&mut self.dice, scale);
        }
        let (wanted, mut cases) = (self.dice.pick(&[1, 4, 4, 8]), Vec::new());
        for _ in 0..2 * wanted + 8 {
            let case = self.drafter.valid_case(&mut self.dice, scale)?;
            cases.extend(self.answer(&case)?.map(|answer| (answer, case)));
            if cases.len() == wanted {
                break;
            }
        }
        cases.iter().for_each(|(answer, _)| *self.answers.entry(*answer).or_default() += 1);
        let rarest = cases.into_iter().min_by_key(|(answer, _)| self.answers[answer]);
        let Some((mut answer, mut case)) = rarest else {
            return self.drafter.valid_case(&mut self.dice, scale);
        };
        let is_free = |&slot: &usize| match &self.plan.input.items[slot] {
            item if item.is_number() => {
                self.drafter.numbers.drawn.contains(&(IntegerRole::Free, slot))
            }
            item => item.kind.ends_in_number() && !case.items[slot].is_empty(),
        };
        let slots: Vec<usize> = self.dice.shuffled(case.items.len()).filter(is_free).collect();
        for slot in slots.into_iter().take(self.dice.pick(&[0, 1, 4, 4])) {
            (case, answer) = self.tightened(case, answer, slot)?;
        }
        Ok(case)
    }

    /// `case` with a number of `slot` lowered to where the answer changes, or to just above that; and its
    /// answer. An error of one shows only there, and so does a search that wastes a budget.
    fn tightened(&mut self, case: Draft, answer: u64, slot: usize) -> Result<(Draft, u64)> {
        let Some(range) = self.drafter.numbers.range(&case, slot) else {
            return Ok((case, answer));
        };
        let index = self.dice.index(case.items[slot].len());
        let with = |number: i64| {
            let mut other = case.clone();
            other.items[slot][index].numbers[3] = number;
            other
        };
        let mut answer_with = |number| {
            let is_valid = self.drafter.validator.check_draft(&with(number)).is_ok();
            if is_valid { self.answer(&with(number)) } else { Ok(None) }
        };
        if answer_with(*range.start())? == Some(answer) {
            return Ok((case, answer));
        }
        let ends = [*range.start(), case.items[slot][index].numbers[3]];
        let least = bisect(ends, |number| answer_with(number).map(|other| other == Some(answer)))?;
        Ok(match answer_with(least - 1)? {
            Some(below) if self.dice.percent(50) => (with(least - 1), below),
            _ => (with(least), answer),
        })
    }
}
