//! Holds an input to its problem's constraints, and to its form.

use super::draft::{Draft, Integers};
use super::form::check_form;
use super::writer::{write_case, write_input};
use crate::base::{Cause, Error, ErrorKind, Result, quoted};
use crate::config::{Interval, Plan, PlanData, Requirement};
use crate::formula::Breach;
use crate::input::{Cases, Framing, ItemType};
use crate::map::Symbol;
use crate::run::{Purpose, Session};
use crate::text::{Blanks, Reader};

pub(crate) struct Validator<'a> {
    plan: &'a Plan,
    session: Session,
}

/// Why a case is not valid.
pub(super) struct Violation {
    pub(super) error: Error,
    /// `None` if the error says it.
    line: Option<u64>,
    /// The requirement that is broken, by its index, and how.
    pub(super) breach: Option<(usize, Box<Breach>)>,
}

impl From<Error> for Violation {
    fn from(error: Error) -> Self {
        Self { error, line: None, breach: None }
    }
}

impl Violation {
    fn at(line: u64, error: Error) -> Self {
        Self { line: Some(line), ..error.into() }
    }

    fn into_error(self) -> Error {
        match self.line {
            Some(line) => self.error.context(format_args!("line {line}")),
            None => self.error,
        }
    }
}

impl<'a> Validator<'a> {
    pub(crate) fn new(plan: &'a Plan) -> Result<Self> {
        plan.require_problem()?;
        let purpose = Purpose { template: true, require: true, ..Purpose::default() };
        Ok(Self { plan, session: Session::new(plan, purpose)? })
    }

    /// The number of cases in `input`. An error may be the fault of the problem: see [`Self::blames_input`].
    pub(crate) fn validate(&mut self, input: &str) -> Result<usize> {
        let (cases, plan) = (self.read(input)?, &*self.plan.0);
        if let Cases::Until(last) = &plan.input.cases {
            let blanks = Blanks::with(plan.input.separators_before(0));
            let mut tokens = blanks.tokens(input).rev();
            if !blanks.tokens(last).rev().all(|token| tokens.next() == Some(token)) {
                let line = input.lines().count() + 1;
                let message = format!("expected the input to end with {}", quoted(last));
                return Err(Error::new(format!("line {line}: {message}")));
            }
        }
        check_form(input, &write_input(plan, &cases), plan.input.has_lines()).map(|()| cases.len())
    }

    /// Whether `error` says why an input is not valid.
    pub(crate) fn blames_input(error: &Error) -> bool {
        error.kind() == ErrorKind::Input && !error.is_because(&Cause::FaultyRequirement)
    }

    /// Refuses an `input` that breaks the constraints, whatever its form.
    pub(crate) fn admit(&mut self, input: &str) -> Result<()> {
        self.read(input).map(drop)
    }

    /// The cases of `input`, if they meet the constraints, in whatever form.
    pub(super) fn read(&mut self, input: &str) -> Result<Vec<Draft>> {
        let (plan, mut cases) = (&*self.plan.0, Vec::new());
        let reader = &mut Reader::new(input.as_bytes());
        let mut framing = Framing::new(&plan.input.cases, plan.input.separators_before(0), reader)?;
        while let Some(number) = framing.next(reader)? {
            let case = self.read_case(reader).map_err(Violation::into_error);
            let in_case = |error: Error| error.context(format_args!("case {number}"));
            cases.push(if plan.input.cases == Cases::Once { case } else { case.map_err(in_case) }?);
        }
        Framing::refuse_leftover(reader)?;
        if let Some(bounds) = &plan.constraints.cases {
            let line = if plan.input.cases == Cases::Count { 1 } else { reader.line() };
            let range = bounds.resolve(self.session.record())?;
            let checked = check(cases.len() as i64, "the number of cases", &range, bounds);
            checked.map_err(|error| Violation::at(line, error).into_error())?;
        }
        Ok(cases)
    }

    pub(super) fn check_draft(&mut self, draft: &Draft) -> Result<(), Violation> {
        let (text, input) = (write_case(&self.plan.0, draft), &self.plan.0.input);
        let blanks = Blanks::with(input.separators_before(0));
        let is_counted = matches!(input.cases, Cases::Once | Cases::Count);
        if !is_counted && input.items[0].is_open_list() && draft.items[0].is_empty() {
            return Err(Error::new("a case begins with an empty list, so it cannot be seen").into());
        }
        if let Cases::Until(last) = &input.cases {
            let mut tokens = blanks.tokens(&text);
            if blanks.tokens(last).all(|token| tokens.next() == Some(token)) {
                return Err(Error::new("a case begins with the tokens of `until`").into());
            }
        }
        let mut reader = Reader::new(text.as_bytes());
        reader.blanks = blanks;
        self.read_case(&mut reader).map(drop)
    }

    fn read_case(&mut self, reader: &mut Reader) -> Result<Draft, Violation> {
        let (plan, mut lines) = (&*self.plan.0, Vec::new());
        for slot in 0..plan.input.items.len() {
            // Where a space is a symbol, the map's reader must see it.
            let keeps_blanks =
                plan.input.map() == Some(slot) && plan.tileset.legend.get(" ").is_some();
            if !keeps_blanks && !plan.input.items[slot].is_open_list() {
                reader.skip_blanks()?;
            }
            lines.push(reader.line() + u64::from(keeps_blanks && reader.position() > 0));
            self.session.read_item(slot, reader)?;
            // A number is checked as soon as it can be, since what follows may be read by it.
            for (bounded, bounds) in plan.constraints.each_bounds() {
                if bounds.slots().into_iter().fold(bounded, usize::max) == slot {
                    self.check_bounds(bounded, bounds, lines[bounded])?;
                }
            }
        }
        let draft = Draft::of(plan, self.session.record());
        self.check_symbols(&draft, &lines)?;
        self.count_letters()?;
        if let Err(error) = self.session.bind() {
            // What a session keeps from case to case is sound only if each was bound.
            *self = Self::new(self.plan)?;
            return Err(error.into());
        }
        for (index, requirement) in plan.constraints.requirements.iter().enumerate() {
            let line = requirement.slots.iter().map(|&slot| lines[slot]).max().unwrap_or(lines[0]);
            let breach = self.session.breach(requirement).map_err(|error| {
                let is_faulty = error.is_because(&Cause::FaultyRequirement);
                if is_faulty { error.into() } else { Violation::at(line, error) }
            })?;
            let Some(breach) = breach else { continue };
            let (own_line, place) = self.place_of(requirement, &breach, &draft, &lines);
            let error = unmet(plan, requirement, &draft, &place);
            let breach = Some((index, Box::new(breach)));
            return Err(Violation { error, line: own_line.or(Some(line)), breach });
        }
        Ok(draft)
    }

    /// The line of the one cell that is to blame, if any is, and how a message says where that is.
    fn place_of(
        &self,
        requirement: &Requirement,
        breach: &Breach,
        draft: &Draft,
        lines: &[u64],
    ) -> (Option<u64>, String) {
        let shape = self.session.shape();
        let skipped = 3 - shape.lattice.parts();
        if let Some(cell) = breach.repeated {
            let entries = requirement.slots.iter().flat_map(|&slot| &draft.items[slot]);
            let there = entries.filter(|entry| entry.numbers[skipped..3] == cell[skipped..]);
            return (there.map(|entry| entry.line).max(), format!(" at {:?}", &cell[skipped..]));
        }
        let Some(&cell) = breach.cells.first() else { return (None, String::new()) };
        let line = line_of_cell(&self.plan.0, draft, lines, cell.index());
        if breach.is_of_every_cell {
            return (line, format!(" at {}", shape.label(cell)));
        }
        (if requirement.slots.is_empty() { line } else { None }, String::new())
    }

    /// The item of `slot` begins on this `line`.
    fn check_bounds(&self, slot: usize, bounds: &Interval, line: u64) -> Result<(), Violation> {
        let (plan, record) = (&*self.plan.0, self.session.record());
        let (item, parts) = (&plan.input.items[slot], plan.board.outline.lattice.parts());
        let on_line = |error| Violation::at(line, error);
        let range = bounds.resolve(record).map_err(on_line)?;
        if item.kind.is_map() {
            for &side in &record.parsed.size()[3 - parts..] {
                check(side, "a side of the map", &range, bounds).map_err(on_line)?;
            }
        }
        if item.kind == ItemType::Word {
            for (entry, word) in record.words(slot) {
                let what = format!("the length of {}", item.labels[3]);
                let checked = check(word.chars().count() as i64, &what, &range, bounds);
                checked.map_err(|error| Violation::at(entry.line, error))?;
            }
        }
        let bounded = if item.kind == ItemType::Value { 3..4 } else { item.kind.integers(parts) };
        for entry in record.entries(slot) {
            for index in bounded.clone() {
                let checked = check(entry.numbers[index], &item.labels[index], &range, bounds);
                checked.map_err(|error| Violation::at(entry.line, error))?;
            }
        }
        Ok(())
    }

    fn count_letters(&self) -> Result<(), Violation> {
        let (plan, record) = (&*self.plan.0, self.session.record());
        for set in plan.constraints.letters.iter().flat_map(|letters| &letters.sets) {
            let (range, what) =
                (set.count.resolve(record)?, format!("the number of {}", quoted(&set.key)));
            for (entry, word) in plan.input.words().flat_map(|slot| record.words(slot)) {
                let count = word.chars().filter(|&letter| set.contains(letter)).count();
                check(count as i64, &what, &range, &set.count)
                    .map_err(|error| Violation::at(entry.line, error))?;
            }
        }
        Ok(())
    }

    /// The symbols are those of the map, or where there is none, of the pieces.
    fn check_symbols(&self, draft: &Draft, lines: &[u64]) -> Result<(), Violation> {
        let plan = &*self.plan.0;
        let Some(alphabet) = &plan.constraints.alphabet else { return Ok(()) };
        let slots = (0..lines.len()).filter(|&slot| plan.input.items[slot].kind == ItemType::Piece);
        let pieces: Vec<_> = slots.flat_map(|slot| &draft.items[slot]).collect();
        let of_pieces: Vec<_> = pieces.iter().map(|entry| Symbol::Own(entry.tile)).collect();
        let symbols = if plan.input.map().is_some() { &draft.map.cells } else { &of_pieces };
        let line_of = |index: usize| {
            let of_piece = || pieces.get(index).map_or(lines[0], |entry| entry.line);
            line_of_cell(plan, draft, lines, index).unwrap_or_else(of_piece)
        };
        if let Some(index) = symbols.iter().position(|&symbol| !alphabet.contains(symbol)) {
            let error = alphabet.refusal(symbols[index], &plan.tileset);
            return Err(Violation::at(line_of(index), error));
        }
        let map_slots = (0..lines.len()).filter(|&slot| plan.input.items[slot].kind.is_map());
        for (slot, map) in map_slots.skip(1).zip(&draft.later_maps) {
            if let Some(index) = map.cells.iter().position(|&symbol| !alphabet.contains(symbol)) {
                let line = lines[slot] + (index / map.size[2]) as u64;
                return Err(Violation::at(line, alphabet.refusal(map.cells[index], &plan.tileset)));
            }
        }
        for set in &alphabet.sets {
            let range = set.count.resolve(self.session.record())?;
            let mut held = (0..symbols.len()).filter(|&index| set.contains(symbols[index]));
            let what = format!("the number of {}", quoted(&set.key));
            check(held.clone().count() as i64, &what, &range, &set.count).map_err(|error| {
                let first_too_many = held.nth(*range.end().max(&0) as usize);
                Violation::at(line_of(first_too_many.unwrap_or(0)), error)
            })?;
        }
        Ok(())
    }
}

/// The line of the map's cell with this `index`, given the first line of each item.
fn line_of_cell(plan: &PlanData, draft: &Draft, lines: &[u64], index: usize) -> Option<u64> {
    let (slot, [_, rows, cols]) = (plan.input.map()?, draft.map.size);
    let item = &plan.input.items[slot];
    let row = if item.kind == ItemType::Fen { 0 } else { index / cols };
    Some(lines[slot] + (row + row / rows * item.line_ends.saturating_sub(1)) as u64)
}

/// Refuses a `value` of `what` that is outside the `range` which these `bounds` have.
pub(super) fn check(value: i64, what: &str, range: &Integers, bounds: &Interval) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let lawful = match (*range.start(), *range.end()) {
        (least, most) if least == most => least.to_string(),
        (least, i64::MAX) => format!("at least {least}"),
        (i64::MIN, most) => format!("at most {most}"),
        (least, most) => format!("from {least} to {most}"),
    };
    Err(bounds.item.error(format!("{what} is {value}, but must be {lawful}")))
}

/// The error for a requirement that `draft` breaks, at some `place` or at none.
pub(super) fn unmet(plan: &PlanData, broken: &Requirement, draft: &Draft, place: &str) -> Error {
    let (record, formula) = (draft.record(plan), &broken.formula);
    let is_short = |slot: &usize| {
        let item = &plan.input.items[*slot];
        !item.is_list() && matches!(item.kind, ItemType::Integer | ItemType::Cell)
    };
    let shown = (0..draft.items.len()).filter(|slot| broken.slots.contains(slot) && is_short(slot));
    let values: Vec<_> = shown
        .map(|slot| format!("{} = {}", &plan.input.names[slot], record.value(slot).spelt()))
        .collect();
    let values =
        if values.is_empty() { String::new() } else { format!(", with {}", values.join(", ")) };
    formula.blame(Error::new(format!("{} does not hold{place}{values}", quoted(formula.text()))))
}
