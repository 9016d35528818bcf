//! Composes the hooks of a rule, of the pieces round it and of the tiles into one transition.

use std::sync::Arc;

use super::Setting;
use super::facings::Facings;
use super::inputs::{BY, FACING, HERE, IS_UNFACED, LENGTH, SCREEN, THERE, TILE, TURN, VARIABLES};
use super::listed_rule::{ListedRule, MoveOutline, RuleShape, Screen};
use super::transition::Composed;
use super::variable::Variable;
use crate::base::{Cost, Error, Result, Scale};
use crate::board::{Side, Storage};
use crate::formula::{
    Bounds, Code, Compiler, Fault, Formula, Operand, Program, TableOfValues, Term,
    deciding_operands,
};
use crate::geometry::{Footprint, Offset, angle};
use crate::rule::{Hooks, Varying};
use crate::text::{SpannedValue, unknown};

/// With more facings than this, the angle of a turn is worked out and not looked up.
const TABLED_FACINGS: usize = 64;

pub(crate) struct Composer<'a, 'c> {
    pub(super) compiler: Compiler<'a, 'c>,
    /// The board as the mover finds it, and whether everyone does.
    board: &'a Storage,
    is_common: bool,
    pub(super) variables: Vec<Variable>,
    pub(super) facings: Facings,
    /// How many ticks make a cost of 1.
    unit: i64,
    /// The ticks that surely make no more than 1, so that a rounded sum that ties with a deadline is late.
    short_unit: i64,
    /// The hooks of the legend's entries, but for those that do not act.
    tile_hooks: Vec<Option<&'c Hooks>>,
    /// For each tile, one more than the place of its hooks; 0 if it has none.
    hooks_by_tile: Option<TableOfValues>,
    /// The facing as an offset.
    facing: Option<Term>,
    /// Whether nothing matters of a move but that it can be made.
    pub(super) only_tests: bool,
}

/// The values of `here`, `there`, `move`, `length`, `facing`, `turn` and any `screen`.
type MoveTerms = Vec<(&'static str, Term)>;

/// The hooks of one rule or one piece; or those of every tile, with the choice among them.
struct HookLevel<'h> {
    options: Vec<Option<&'h Hooks>>,
    choice: Operand,
}

impl<'h> HookLevel<'h> {
    fn of(hooks: &'h Hooks) -> Self {
        Self { options: vec![Some(hooks)], choice: Operand::Known(0) }
    }
}

impl<'a, 'c> Composer<'a, 'c> {
    /// It keeps the variables with the indices `kept`. The tiles that pass `acts` have their hooks.
    pub(super) fn new(
        [board, common]: [&'a Storage; 2],
        setting: &'c dyn Setting,
        side: Side,
        kept: impl Iterator<Item = usize>,
        acts: &dyn Fn(&Hooks) -> bool,
    ) -> Result<Self> {
        let mut compiler = Compiler::new(common, setting, side);
        compiler.code.set_own_board(board);
        let (keys, tile_hooks) = (setting.variables(), setting.tile_hooks());
        let variable = |index: usize| {
            let domain = setting.domain(index, common)?;
            Variable::new(keys[index], domain, &board.shape, &mut compiler.code)
        };
        let variables = kept.map(variable).collect::<Result<_>>()?;
        let tile_hooks: Vec<_> =
            tile_hooks.iter().map(|hooks| acts(hooks).then_some(&**hooks)).collect();
        let hooks_by_tile = tile_hooks.iter().any(Option::is_some).then(|| {
            let (of_grounds, palette) = (setting.hooks_by_tile(board), &board.palette);
            let places = palette.iter().map(|(id, _)| of_grounds[palette.ground_of(id).index()]);
            let entry = |place: Option<usize>| place.map_or(0, |at| at as i64 + 1);
            compiler.code.add_array(places.map(entry).collect())
        });
        Ok(Self {
            compiler,
            board,
            is_common: std::ptr::eq(board, common),
            variables,
            facings: Facings::unkept(),
            unit: 1,
            short_unit: 1,
            tile_hooks,
            hooks_by_tile,
            facing: None,
            only_tests: false,
        })
    }

    /// Checks the names and types in formulas, on a `board` that stands for any. The `hooks` each come
    /// with whether their moves have a screen. The `aims` are each query's `until` and `estimate`.
    pub(crate) fn check<'h>(
        board: &'a Storage,
        setting: &'c dyn Setting,
        hooks: impl IntoIterator<Item = (&'h Hooks, bool)>,
        varying: impl IntoIterator<Item = &'h Varying>,
        aims: impl IntoIterator<Item = [Option<&'h Formula>; 2]>,
    ) -> Result<()> {
        let all = 0..setting.variables().len();
        let mut composer = Self::new([board; 2], setting, Side::White, all, &|_| false)?;
        composer.set_mover(Footprint::ONE);
        for (hooks, has_screen) in hooks {
            let screen = has_screen.then_some(Screen::Found);
            let terms = composer.move_terms(MoveOutline {
                fixed: None,
                lands: true,
                turns: false,
                screen,
            })?;
            composer.compose_levels(&[HookLevel::of(hooks)], &terms, Operand::Known(1))?;
        }
        varying.into_iter().try_for_each(|varying| composer.parameters(varying).map(drop))?;
        for [until, estimate] in aims {
            until.map(|until| composer.until(until)).transpose()?;
            let (terms, values) = (composer.resting_terms(), composer.values());
            estimate.map(|it| composer.estimate(it, (&terms, &values), Cost::ONE)).transpose()?;
        }
        Ok(())
    }

    /// Gives formulas the name `mover`, for a piece of this size.
    pub(super) fn set_mover(&mut self, Footprint { rows, cols }: Footprint) {
        self.compiler.attributes.mover = Some([1, rows, cols].map(Operand::Known));
    }

    pub(super) fn set_scale(&mut self, scale: Scale) {
        self.unit = scale.unit().min(Cost::MAX).0 as i64;
        self.short_unit = self.unit - if scale.is_exact() { 0 } else { self.unit / 1_000_000_000 };
    }

    pub(super) fn code(&mut self) -> &mut Code<'a> {
        &mut self.compiler.code
    }

    pub(super) fn tile_input(&mut self) -> Operand {
        let tiles = Bounds::new(0, self.board.palette.len() as i64 - 1);
        self.code().input(TILE, tiles)
    }

    /// The cost of a jump, from its ticks for each tile that is a portal. The other tiles take one of those,
    /// so that they widen no bounds.
    pub(super) fn jump_cost(&mut self, by_tile: &[Option<i64>]) -> Operand {
        let any = by_tile.iter().flatten().copied().next().unwrap_or(0);
        let tile = self.tile_input();
        self.code().lookup(by_tile.iter().map(|ticks| ticks.unwrap_or(any)).collect(), tile)
    }

    fn has_variable(&self, name: &str) -> bool {
        self.variables.iter().any(|variable| variable.name() == name)
    }

    fn cell(&mut self, input: usize, tile: Option<Operand>) -> Term {
        let node = self.code().node_input(input);
        // Symbols and values are those of the common board, whatever stands in for their tiles.
        let tile = if self.is_common { tile } else { None };
        Term::cell(self.code(), node, tile)
    }

    pub(super) fn values(&mut self) -> Vec<Operand> {
        let all = self.variables.iter().zip(VARIABLES..);
        all.map(|(variable, input)| self.compiler.code.input(input, variable.bounds)).collect()
    }

    /// What `of` gives for the facing that the mover has.
    fn by_facing(&mut self, of: impl Fn(Offset) -> i64) -> Operand {
        let entries: Vec<i64> = self.facings.all.iter().copied().map(of).collect();
        let facing = self.code().input(FACING, Bounds::new(0, entries.len() as i64 - 1));
        self.code().lookup(entries, facing)
    }

    fn facing(&mut self) -> Term {
        let facing = self.facing.take().unwrap_or_else(|| {
            Term::offset([0, 1, 2].map(|axis| self.by_facing(|facing| facing.parts()[axis])))
        });
        self.facing.insert(facing).clone()
    }

    /// The facing as a move sees it. Before there is one it is `none`, though the move assumes a value.
    fn assumed_facing(&mut self) -> Term {
        let may_lack = self.facings.all.contains(&Offset::ZERO);
        let must_lack = self.facings.all == [Offset::ZERO];
        let bounds = Bounds::new(must_lack.into(), may_lack.into());
        let is_unfaced = self.code().input(IS_UNFACED, bounds);
        self.facing().assumed_if(is_unfaced)
    }

    /// Keeps one of any facings that no one of `results` can tell apart, as left and right are to
    /// `turn == 90`. Says whether there were any; the results must then be composed again.
    pub(super) fn merge_facings(&mut self, results: &[Operand]) -> bool {
        let code = &mut self.compiler.code;
        // An error would name the facing.
        let is_opaque = |&result: &Operand| {
            code.facts(result).may_fail || code.facts(result).reads & 1 << TURN != 0
        };
        if self.facings.all.len() < 2 || results.iter().any(is_opaque) {
            return false;
        }
        let Some(deciding) = deciding_operands(code, results, !(1 << FACING), u64::MAX) else {
            return false;
        };
        let program = Program::new(code, Operand::TRUE, &deciding);
        let mut registers = code.registers();
        let traits = |facing: usize| {
            registers[FACING] = facing as i64;
            program.run(code, &mut registers).ok()?;
            Some((0..deciding.len()).map(|index| program.output(index, &registers)).collect())
        };
        let Some(traits) = (0..self.facings.all.len()).map(traits).collect::<Option<Vec<_>>>()
        else {
            return false;
        };
        self.facing = None;
        self.facings.merge(&traits)
    }

    pub(super) fn move_terms(&mut self, outline: MoveOutline) -> Result<MoveTerms> {
        let MoveOutline { fixed, lands, turns, screen } = outline;
        let (lattice, tile) = (self.board.shape.lattice, self.tile_input());
        let here = self.cell(HERE, None);
        let there = if lands { self.cell(THERE, Some(tile)) } else { here.clone() };
        let is_tabled = self.facings.all.len() <= TABLED_FACINGS;
        let turn = match fixed {
            Some((by, _)) if is_tabled => self.by_facing(|facing| angle(lattice, facing, by)),
            _ => self.code().input(TURN, Bounds::new(0, 180)),
        };
        let code = self.code();
        let length =
            code.input(LENGTH, fixed.map_or(Bounds::new(1, 1 << 31), |(_, length)| length));
        let offset = [0, 1, 2].map(|axis| {
            let step = match fixed {
                Some((by, _)) => Operand::Known(by.parts()[axis]),
                None if turns => return code.input(BY + axis, Bounds::new(-(1 << 61), 1 << 61)),
                None => code.input(BY + axis, Bounds::new(-(3 << 30), 3 << 30)),
            };
            code.times(step, length)
        });
        let screen = match screen {
            // A variable of that name hides it.
            _ if self.has_variable("screen") => None,
            Some(Screen::Found) => Some(self.cell(SCREEN, None)),
            Some(Screen::FromEnd(by)) => Some(there.clone().plus(self.code(), by)?),
            None => None,
        };
        let terms = [
            ("here", here),
            ("there", there),
            ("move", Term::offset(offset)),
            ("length", Term::number(length)),
            ("facing", self.assumed_facing()),
            ("turn", Term::number(turn)),
        ];
        let screen = screen.map(|screen| ("screen", screen));
        Ok(terms.into_iter().chain(screen).chain(self.mover_term()).collect())
    }

    /// Compiles `formula` where the variables have these `values`.
    pub(super) fn compile<T>(
        &mut self,
        formula: &Formula,
        (terms, values): (&MoveTerms, &[Operand]),
        finish: impl Fn(Term, &mut Code<'a>, &[Variable]) -> Result<T>,
    ) -> Result<T> {
        let Self { compiler, variables, .. } = self;
        let mut locals: Vec<(&str, Term)> = terms.clone();
        locals.reserve(variables.len());
        for (variable, &value) in variables.iter().zip(values) {
            locals.push((variable.name(), variable.term(&mut compiler.code, value)));
        }
        compiler.compile(formula, &locals, |term, code| finish(term, code, variables))
    }

    /// What a formula sees of a mover that stands on the cell `HERE`.
    pub(super) fn resting_terms(&mut self) -> MoveTerms {
        let has_facing = self.by_facing(|facing| (facing != Offset::ZERO).into());
        vec![("here", self.cell(HERE, None)), ("facing", self.facing().only_if(has_facing))]
    }

    /// The test of `until`, for the cell `HERE`.
    pub(super) fn until(&mut self, until: &Formula) -> Result<Operand> {
        let (terms, values) = (self.resting_terms(), self.values());
        self.compile(until, (&terms, &values), |term, code, _| term.truth(code))
    }

    /// The program whose output is the ticks of an estimate, where `unit` of them make 1.
    pub(super) fn estimate(
        &mut self,
        formula: &Formula,
        scope: (&MoveTerms, &[Operand]),
        unit: Cost,
    ) -> Result<Program> {
        let unit = unit.min(Cost::MAX).0 as i64;
        let ticks = self.compile(formula, scope, |term, code, _| term.into_ticks(code, unit))?;
        Ok(Program::new(self.code(), Operand::TRUE, &[ticks]))
    }

    /// The program whose output is the whole number that `formula` gives.
    pub(super) fn whole_number(
        &mut self,
        formula: &Formula,
        scope: (&MoveTerms, &[Operand]),
    ) -> Result<Program> {
        let number = self.compile(formula, scope, |term, code, _| term.into_number(code))?;
        Ok(Program::new(self.code(), Operand::TRUE, &[number]))
    }

    /// The value of `mover`, unless a variable of that name hides it.
    fn mover_term(&self) -> Option<(&'static str, Term)> {
        let size = self.compiler.attributes.mover.filter(|_| !self.has_variable("mover"))?;
        Some(("mover", Term::offset(size)))
    }

    /// The `by` and the `range` of a varying ray, where it has formulas for them.
    pub(super) fn parameters(
        &mut self,
        varying: &Varying,
    ) -> Result<(Option<[Operand; 3]>, Option<Operand>)> {
        let terms = [("here", self.cell(HERE, None))].into_iter().chain(self.mover_term());
        let (terms, values) = (terms.collect(), self.values());
        let scope = (&terms, &values[..]);
        let by = varying.by.as_ref();
        let by = by.map(|by| self.compile(by, scope, |term, code, _| term.into_offset(code)));
        let range = varying.range.as_ref().map(|range| {
            self.compile(range, scope, |term, code, _| {
                term.into_number(code).map(|range| code.not_negative(range, Fault::NegativeRange))
            })
        });
        Ok((by.transpose()?, range.transpose()?))
    }

    /// `hooks` belong to `rule` and to the pieces round it, from the inside out.
    pub(super) fn compose<'h>(
        &mut self,
        rule: &ListedRule,
        hooks: impl Iterator<Item = &'h Arc<Hooks>>,
        cost: Operand,
    ) -> Result<Composed> {
        let mut levels: Vec<_> = hooks.map(|hooks| HookLevel::of(hooks)).collect();
        let of_tiles = if rule.shape.lands() { self.hooks_by_tile } else { None };
        if let Some(hooks_by_tile) = of_tiles {
            let tile = self.tile_input();
            let choice = self.code().look_in(hooks_by_tile, tile);
            let options = self.tile_hooks.iter().copied();
            levels.push(HookLevel { options: [None].into_iter().chain(options).collect(), choice });
        }
        refuse_two_times(&levels)?;
        let terms = self.move_terms(rule.shape.outline(&self.board.shape))?;
        let composed = self.compose_levels(&levels, &terms, cost)?;
        let crosses = of_tiles.is_some() && !matches!(rule.shape, RuleShape::Jump);
        Ok(Composed { passes: if crosses { composed.passes } else { Operand::TRUE }, ..composed })
    }

    /// The value of one hook at `level`, or `absent` where the level has no such hook.
    fn hook(
        &mut self,
        level: &HookLevel,
        formula: fn(&Hooks) -> &Option<Formula>,
        scope: (&MoveTerms, &[Operand]),
        absent: Operand,
        finish: &dyn Fn(Term, &mut Code<'a>) -> Result<Operand>,
    ) -> Result<Operand> {
        let mut values = Vec::new();
        for hooks in &level.options {
            values.push(match hooks.and_then(|hooks| formula(hooks).as_ref()) {
                Some(formula) => {
                    self.compile(formula, scope, |term, code, _| finish(term, code))?
                }
                None => absent,
            });
        }
        Ok(self.code().pick(&values, level.choice))
    }

    fn compose_levels(
        &mut self,
        levels: &[HookLevel],
        terms: &MoveTerms,
        mut cost: Operand,
    ) -> Result<Composed> {
        let (old, unit) = (self.values(), Operand::Known(self.unit));
        let (scope, never) = ((terms, &old[..]), Operand::Known(i64::MAX));
        let mut tests = Vec::new();
        for level in levels.iter().rev() {
            let truth = |term: Term, code: &mut Code| term.truth(code);
            tests.push(self.hook(level, |hooks| &hooks.when, scope, Operand::TRUE, &truth)?);
        }
        let passes = tests.first().copied().unwrap_or(Operand::TRUE);
        let (mut after, mut before, mut new) = (Operand::Known(0), never, old.clone());
        let (latest, short_unit) = (i64::MAX / self.unit, Operand::Known(self.short_unit));
        for level in if self.only_tests { &[] } else { levels } {
            cost = self.hook(level, |hooks| &hooks.cost, scope, cost, &|term, code| {
                term.times_cost(code, cost)
            })?;
            after = self.hook(level, |hooks| &hooks.after, scope, after, &|term, code| {
                let time = term.into_number(code)?;
                let time = code.max(time, Operand::Known(0));
                let time = code.times(time, unit);
                Ok(code.max(time, after))
            })?;
            before = self.hook(level, |hooks| &hooks.before, scope, before, &|term, code| {
                let time = term.number_or(code, latest)?;
                let time = code.max(time, Operand::Known(0));
                let time = code.min(time, Operand::Known(latest));
                let time = code.times(time, short_unit);
                Ok(code.min(time, before))
            })?;
            tests.push(self.assign(level, terms, &mut new)?);
        }
        let is_allowed = self.code().fold(&tests, Operand::TRUE, Code::and);
        let values = old.into_iter().zip(new).map(Into::into).collect();
        Ok(Composed { is_allowed, passes, cost, after, before, values })
    }

    /// Lets the `set` of `level` change `values`, and gives the test that they are all in range.
    fn assign(
        &mut self,
        level: &HookLevel,
        terms: &MoveTerms,
        values: &mut [Operand],
    ) -> Result<Operand> {
        let (mut outcomes, mut tests) = (Vec::new(), Vec::new());
        for hooks in &level.options {
            let (mut new, mut fits) = (values.to_vec(), Operand::TRUE);
            for entry in hooks.iter().flat_map(|hooks| &hooks.set) {
                let test = self.assign_entry(entry, (terms, values), &mut new)?;
                fits = self.code().and(fits, test);
            }
            outcomes.push(new);
            tests.push(fits);
        }
        for (index, value) in values.iter_mut().enumerate() {
            let options: Vec<_> = outcomes.iter().map(|new| new[index]).collect();
            *value = self.compiler.code.pick(&options, level.choice);
        }
        Ok(self.code().pick(&tests, level.choice))
    }

    /// Lets one entry of a `set` change `new`, and gives the test that its variable is in range.
    pub(super) fn assign_entry(
        &mut self,
        (key, formula): &(SpannedValue, Formula),
        scope: (&MoveTerms, &[Operand]),
        new: &mut [Operand],
    ) -> Result<Operand> {
        let index = self.variable_named(key.text()?).map_err(|error| key.blame(error))?;
        let assigned = |term, code: &mut Code, all: &[Variable]| all[index].assigned(code, term);
        let (value, test) = self.compile(formula, scope, assigned)?;
        new[index] = value;
        Ok(test)
    }

    fn variable_named(&self, name: &str) -> Result<usize> {
        let names = || self.variables.iter().map(Variable::name);
        names().position(|other| other == name).ok_or_else(|| match self.variables.len() {
            0 => unknown("variable", name, [])
                .help(format!("declare it under [state], as in `{name} = {{ max = 9 }}`")),
            _ => unknown("variable", name, names()),
        })
    }
}

/// Refuses hooks that can give one move both an `after` and a `before`.
fn refuse_two_times(levels: &[HookLevel]) -> Result<()> {
    let waits = |level: &HookLevel| level.options.iter().flatten().any(|each| each.after.is_some());
    let waiting = levels.iter().filter(|level| waits(level)).count();
    for level in levels {
        let another_waits = waiting > usize::from(waits(level));
        for hooks in level.options.iter().flatten() {
            if let Some(before) = &hooks.before
                && (another_waits || hooks.after.is_some())
            {
                let error = Error::new("`before` cannot govern a move that has `after`")
                    .help("count the time in a variable, and test it with `when`");
                return Err(before.item.blame(error));
            }
        }
    }
    Ok(())
}
