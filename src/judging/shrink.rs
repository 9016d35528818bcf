//! Makes an input smaller and plainer, for as long as a program still fails on it.
//!
//! Each pass tries large steps first, as in Zeller and Hildebrandt, "Simplifying and isolating
//! failure-inducing input", 2002. Where no step is left, a random change that keeps the failure often
//! frees another row or column.

use super::cut::{Length, cut};
use super::draft::{Draft, cell_slots, free_slots, range_of};
use super::maps::Maps;
use super::scale::bisect;
use super::words::plain_letter;
use crate::base::{Dice, Error};
use crate::board::TileId;
use crate::config::PlanData;
use crate::input::ItemType;
use crate::map::Symbol;

/// A step is tried in at most so many places.
const MOST_PLACES: i64 = 48;
/// Random changes end after so many that led to no cut.
const MOST_SHAKES: u32 = 250;
/// A map of so few cells is not worth them.
const TINY_MAP: usize = 24;

/// Why shrinking ends early.
pub(super) enum Stop {
    Spent,
    Error(Error),
}

/// Says whether the program fails on these cases, if they are valid.
type Fails<'a> = &'a mut dyn FnMut(&[Draft]) -> Result<bool, Stop>;

struct Shrinker<'a> {
    plan: &'a PlanData,
    cases: Vec<Draft>,
    /// The index of the case that is being shrunk.
    at: usize,
    fails: Fails<'a>,
    /// How many steps have been kept.
    steps: u64,
}

pub(super) fn shrink(plan: &PlanData, cases: Vec<Draft>, fails: Fails) -> Result<(), Stop> {
    let mut shrinker = Shrinker { plan, cases, at: 0, fails, steps: 0 };
    shrinker.drop_cases()?;
    for at in 0..shrinker.cases.len() {
        shrinker.at = at;
        shrinker.settle()?;
    }
    for at in 0..shrinker.cases.len() {
        shrinker.at = at;
        shrinker.shake()?;
    }
    Ok(())
}

impl Shrinker<'_> {
    fn case(&self) -> &Draft {
        &self.cases[self.at]
    }

    /// Keeps `case` in place of the present one, if the program still fails.
    fn keep(&mut self, case: Option<Draft>) -> Result<bool, Stop> {
        let Some(mut case) = case else { return Ok(false) };
        std::mem::swap(&mut self.cases[self.at], &mut case);
        let fails = (self.fails)(&self.cases)?;
        if !fails {
            self.cases[self.at] = case;
        }
        self.steps += u64::from(fails);
        Ok(fails)
    }

    fn keep_change(&mut self, change: impl FnOnce(&mut Draft)) -> Result<bool, Stop> {
        let mut case = self.case().clone();
        change(&mut case);
        self.keep(Some(case))
    }

    fn drop_cases(&mut self) -> Result<(), Stop> {
        let mut len = self.cases.len();
        while len > 1 {
            len = len.div_ceil(2);
            let mut first = 0;
            while first < self.cases.len() && len < self.cases.len() {
                let mut rest = self.cases.clone();
                rest.drain(first..(first + len).min(rest.len()));
                if (self.fails)(&rest)? { self.cases = rest } else { first += len }
            }
        }
        Ok(())
    }

    /// Runs the passes until none of them does anything.
    fn settle(&mut self) -> Result<(), Stop> {
        loop {
            let before = self.steps;
            self.cut_lengths()?;
            self.lower_numbers()?;
            if self.steps == before {
                self.clear_tiles()?;
                self.simplify_words()?;
                self.lower_cells()?;
            }
            if self.steps == before {
                return Ok(());
            }
        }
    }

    /// The least value of a slot, or the nearest to zero. Without bounds, zero may not be lawful.
    fn least(&self, slot: usize) -> i64 {
        let range = range_of(self.plan, slot, &self.case().record(self.plan));
        range.ok().flatten().map_or(1, |range| 0.min(*range.end()).max(*range.start()))
    }

    fn cut_lengths(&mut self) -> Result<(), Stop> {
        for length in Length::all(self.plan) {
            let least = match length {
                Length::Number(slot) => self.least(slot),
                Length::Axis(_) => 1,
                Length::List(_) => 0,
            };
            let mut by = length.of(self.case()) - least;
            while by > 0 {
                self.cut_everywhere(length, by, least)?;
                by = (by / 2).min(length.of(self.case()) - least);
            }
        }
        Ok(())
    }

    /// Tries to cut `by` so much at each place. On a square board it takes a row and a column together.
    fn cut_everywhere(&mut self, length: Length, by: i64, least: i64) -> Result<(), Stop> {
        let (spacing, mut at) = (by.max(length.of(self.case()) / MOST_PLACES), 0);
        let has_few = length.of(self.case()) / by <= 1 << 12;
        while at < length.of(self.case()).saturating_add(spacing)
            && length.of(self.case()) - by >= least
        {
            let more_places = if by == 1 && spacing == 1 { 12 } else { 0 };
            let all = (1..length.of(self.case())).take(more_places);
            let mut is_cut = false;
            for other in [at, 0, i64::MAX].into_iter().chain(all) {
                is_cut =
                    is_cut || self.keep(cut(self.plan, self.case(), length, by, [at, other]))?;
            }
            if !is_cut {
                at = at.saturating_add(spacing);
            } else if !has_few {
                break;
            }
        }
        Ok(())
    }

    /// Brings the number that `place` picks as near to `least` as it can go.
    fn lower(&mut self, least: i64, place: impl Fn(&mut Draft) -> &mut i64) -> Result<(), Stop> {
        let number = *place(&mut self.cases[self.at]);
        self.lower_by(least, number, &|case, number| *place(case) = number)
    }

    fn lower_by(
        &mut self,
        least: i64,
        number: i64,
        set: &dyn Fn(&mut Draft, i64),
    ) -> Result<(), Stop> {
        let mut holds = |number| self.keep_change(|case| set(case, number));
        // Most numbers can go nearly all the way, or not at all.
        let toward = |from: i64, to: i64, step: u64| {
            from.saturating_add((to.cmp(&from) as i64) * step.min(from.abs_diff(to)) as i64)
        };
        for near in [0, 1, 2].map(|step| toward(least, number, step)) {
            if near == number || holds(near)? {
                return Ok(());
            }
        }
        for nearer in [toward(least, number, 16), least.midpoint(number), toward(number, least, 1)]
        {
            if nearer != number && holds(nearer)? {
                return bisect([least, nearer], holds).map(drop);
            }
        }
        Ok(())
    }

    fn lower_numbers(&mut self) -> Result<(), Stop> {
        for slot in free_slots(self.plan) {
            for index in 0..self.case().items[slot].len() {
                let number = self.case().items[slot][index].numbers[3];
                let is_bounded = self.plan.constraints.bounds(slot).is_some();
                let least = if is_bounded { self.least(slot) } else { number.clamp(-1, 1) };
                self.lower(least, |case| &mut case.items[slot][index].numbers[3])?;
            }
        }
        Ok(())
    }

    /// Each cell that was read, as its slot and its index there.
    fn cells(&self) -> Vec<(usize, usize)> {
        let of_slot = |slot: usize| (0..self.case().items[slot].len()).map(move |at| (slot, at));
        cell_slots(self.plan).flat_map(of_slot).collect()
    }

    /// Moves the cells towards the first row and column: all together, and then each by itself.
    fn lower_cells(&mut self) -> Result<(), Stop> {
        let (items, origin) = (&self.plan.input.items, self.plan.board.outline.origin);
        let cells = self.cells();
        for axis in 3 - self.plan.board.outline.lattice.parts()..3 {
            let moved = |slot: usize| {
                if items[slot].kind == ItemType::Span && axis == 2 { 2..4 } else { axis..axis + 1 }
            };
            let first = |case: &Draft| {
                cells.iter().map(|&(slot, index)| case.items[slot][index].numbers[axis]).min()
            };
            let shift = |case: &mut Draft, to: i64| {
                let by = to - first(case).unwrap_or(to);
                for &(slot, index) in &cells {
                    let numbers = &mut case.items[slot][index].numbers[moved(slot)];
                    numbers.iter_mut().for_each(|number| *number += by);
                }
            };
            self.lower_by(origin, first(self.case()).unwrap_or(origin), &shift)?;
            for &(slot, index) in &cells {
                self.lower(origin, |case| &mut case.items[slot][index].numbers[axis])?;
            }
        }
        for &(slot, index) in cells.iter().filter(|(slot, _)| items[*slot].kind == ItemType::Span) {
            let first = self.case().items[slot][index].numbers[2];
            self.lower(first, |case| &mut case.items[slot][index].numbers[3])?;
        }
        Ok(())
    }

    /// What a cleared cell holds. With no `symbols`, it is floor if the map has any.
    fn plain(&self) -> Option<Symbol> {
        let (cells, floor) = (&self.case().map.cells, Symbol::Own(TileId::FLOOR));
        let Some(maps) = Maps::new(self.plan) else {
            return cells.contains(&floor).then_some(floor);
        };
        Some(maps.plain(&maps.counts(&self.case().record(self.plan)).ok()?, cells.len()))
    }

    fn clear_tiles(&mut self) -> Result<(), Stop> {
        let Some(plain) = self.plain() else { return Ok(()) };
        let others = |case: &Draft| {
            (0..case.map.cells.len()).filter(|&at| case.map.cells[at] != plain).collect::<Vec<_>>()
        };
        let mut len = others(self.case()).len();
        while len > 0 {
            for chunk in others(self.case()).chunks(len) {
                self.keep_change(|case| {
                    chunk.iter().for_each(|&at| case.replace_symbol(at, plain))
                })?;
            }
            len = if len > 4 { len / 4 } else { len.min(2) - 1 };
        }
        let legend = &self.plan.tileset.legend;
        for at in others(self.case()) {
            if let Symbol::Whole(number) = self.case().map.cells[at] {
                let least = if let Symbol::Whole(least) = plain { least } else { 0 };
                let set =
                    |case: &mut Draft, number| case.replace_symbol(at, legend.symbol_of(number));
                self.lower_by(least, number, &set)?;
            }
        }
        Ok(())
    }

    /// Takes runs of letters out of each word, or makes them the plain one.
    fn simplify_words(&mut self) -> Result<(), Stop> {
        for slot in self.plan.input.words() {
            let plain = plain_letter(self.plan, slot);
            for entry in self.case().items[slot].clone() {
                self.simplify_word(entry.numbers[3] as usize, plain)?;
            }
        }
        Ok(())
    }

    fn simplify_word(&mut self, word: usize, plain: char) -> Result<(), Stop> {
        let mut len = self.case().words[word].chars().count();
        while len > 0 {
            let mut first = 0;
            while let letters = Vec::from_iter(self.case().words[word].chars())
                && first < letters.len()
            {
                let run = first..letters.len().min(first + len);
                let mut keeps = |others: &[char]| {
                    let new = [&letters[..run.start], others, &letters[run.end..]].concat();
                    Ok(!new.is_empty()
                        && new != letters
                        && self.keep_change(|case| case.words[word] = String::from_iter(new))?)
                };
                if !keeps(&[])? {
                    keeps(&vec![plain; run.len()])?;
                    first += len;
                }
            }
            len /= 2;
        }
        Ok(())
    }

    /// Takes a line out and changes something else at random, or only the latter, and settles again
    /// whenever that has made the map smaller.
    fn shake(&mut self) -> Result<(), Stop> {
        let (dice, lengths, mut idle) = (&mut Dice::new(0), Length::all(self.plan), 0);
        let mut settled = self.case().clone();
        while idle < MOST_SHAKES && self.case().map.cells.len() > TINY_MAP && !lengths.is_empty() {
            let before = self.case().map.cells.len();
            let nudged = self.nudged(dice, self.case().clone());
            if self.keep(Some(nudged))? {
                let length = dice.pick(&lengths);
                for _ in 0..4 {
                    let at = [(); 2].map(|()| dice.within(0..=length.of(self.case())));
                    let mut smaller = cut(self.plan, self.case(), length, 1, at);
                    smaller = smaller
                        .map(|case| if dice.percent(50) { self.tighter(dice, case) } else { case });
                    self.keep(smaller)?;
                }
            }
            idle += 1;
            if self.case().map.cells.len() < before {
                self.cut_lengths()?;
                self.lower_numbers()?;
                (settled, idle) = (self.case().clone(), 0);
            }
        }
        self.cases[self.at] = settled;
        self.settle()
    }

    /// `case` with some of its numbers one less, as a shorter way may need.
    fn tighter(&self, dice: &mut Dice, mut case: Draft) -> Draft {
        for slot in free_slots(self.plan) {
            let entries = case.items[slot].iter_mut().filter(|entry| entry.numbers[3] > 1);
            entries.for_each(|entry| entry.numbers[3] -= dice.within(0..=1));
        }
        case
    }

    /// `case` with one small change: a cell takes its neighbour's symbol, or a cell that was read moves.
    fn nudged(&self, dice: &mut Dice, mut case: Draft) -> Draft {
        if let Some(&(slot, index)) = dice.choose(&self.cells())
            && dice.percent(20)
        {
            case.items[slot][index].numbers[1 + dice.index(2)] += dice.pick(&[-1, 1]);
            return self.tighter(dice, case);
        }
        let (cells, cols) = (&mut case.map.cells, case.map.size[2] as isize);
        for _ in 0..64 {
            let at = dice.index(cells.len());
            let beside = at.wrapping_add_signed(dice.pick(&[-1, 1, -cols, cols]));
            if cells.get(beside).is_some_and(|&other| other != cells[at]) {
                if dice.percent(50) {
                    cells.swap(at, beside)
                } else {
                    cells[at] = cells[beside]
                }
                break;
            }
        }
        case
    }
}
