//! The hooks of one piece among several, compiled. An umpire knows nothing of where pieces can go: it is
//! told of a move, and says whether that is allowed, what it costs and what it does to the variables.

use std::sync::Arc;

use super::inputs::{BY, HERE, LENGTH, MET, MOVER, OF_START, POSITION, SCREEN, THERE, TILE};
use super::listed_rule::{JUMP, ListedRule, RuleShape, hooks_of};
use super::packing::Packing;
use super::steering::{RayOperands, Steering};
use super::transition::{Changes, Transition};
use super::variable::{Variable, with_values};
use super::{Composer, Setting};
use crate::base::{Cost, Error, Result, Scale};
use crate::board::{Side, Storage};
use crate::formula::{
    Arrangement, Bounds, Code, FailedOperation, Formula, Operand, Program, SeenPosition,
};
use crate::geometry::{Node, Offset};
use crate::rule::{Hooks, Pattern};
use crate::text::Value;

/// What all the umpires of a puzzle share.
#[derive(Clone, Copy)]
pub(crate) struct Company<'a> {
    pub(crate) setting: &'a dyn Setting,
    pub(crate) arrangement: &'a Arc<Arrangement>,
    /// For each kind of piece: the rows and the columns of its box, and its symbol's number.
    pub(crate) kinds: &'a [[i64; 3]],
    /// Symbols are numbered from 1 to this, and 0 is no piece.
    pub(crate) symbols: usize,
    /// The indices of the variables that any formula mentions.
    pub(crate) variables: &'a [usize],
}

/// The piece that an umpire is for, and what it may have to do.
pub(crate) struct Entrant<'a, 'h> {
    pub(crate) pattern: &'a Pattern,
    pub(crate) side: Side,
    /// The board with no pieces, as this one finds it.
    pub(crate) ground: &'a Storage,
    pub(crate) has_portals: bool,
    pub(crate) captures: bool,
    pub(crate) is_pushed: bool,
    /// The query's hooks.
    pub(crate) outer: Option<&'h Arc<Hooks>>,
    /// The scale of the pieces' own costs.
    pub(crate) scale: Scale,
}

/// A move that is put to an umpire.
#[derive(Clone, Copy)]
pub(crate) struct Bid {
    pub(crate) kind: usize,
    pub(crate) from: Node,
    pub(crate) to: Node,
    /// One step, or the whole of a move that turns.
    pub(crate) by: Offset,
    pub(crate) length: u64,
    pub(crate) screen: Node,
    /// The number of the symbol of the piece on `to`.
    pub(crate) met: usize,
}

/// One way to move, with its hooks.
pub(crate) struct Ruling<'a> {
    pub(crate) shape: RuleShape<'a>,
    pub(crate) listed: u32,
    pub(crate) captures: bool,
    own: Transition,
    /// The tests that hold when the piece is pushed, if there are any.
    pushed: Option<Transition>,
    steering: Steering,
    /// Bounds on the piece's own cost; `None` if it never makes this move by itself.
    pub(crate) cost: Option<Bounds>,
}

impl Ruling<'_> {
    fn reads(&self, inputs: u64) -> bool {
        self.own.reads & inputs != 0
    }

    /// Whether a [`Bid`] alone decides it, and it leaves the variables as they are.
    pub(crate) fn is_local(&self) -> bool {
        const OF_BID: u64 = ((2 << SCREEN) - 1) | (1 << MOVER) | 1 << MET;
        !self.reads(!OF_BID) && !self.own.changes_state()
    }

    /// Whether it matters where the move began.
    pub(crate) fn reads_start(&self) -> bool {
        self.reads(OF_START)
    }

    pub(crate) fn reads_end(&self) -> bool {
        self.reads(1 << THERE | 1 << TILE)
    }

    pub(crate) fn reads_met(&self) -> bool {
        self.reads(1 << MET)
    }

    /// Whether a tile's `when` may keep it from crossing a cell.
    pub(crate) fn may_be_stopped(&self) -> bool {
        self.own.passes.is_some()
    }

    #[inline]
    pub(crate) fn is_tested_when_pushed(&self) -> bool {
        self.pushed.is_some()
    }
}

pub(crate) struct Umpire<'a> {
    code: Code<'a>,
    ground: &'a Storage,
    variables: Vec<Variable>,
    packing: Packing,
    pub(crate) rulings: Vec<Ruling<'a>>,
    until: Option<Program>,
    estimate: Option<Program>,
    /// Whether any of its formulas looks at the [`Arrangement`].
    pub(crate) reads_position: bool,
}

impl<'a> Umpire<'a> {
    fn composer<'c>(
        company: Company<'c>,
        boards: [&'a Storage; 2],
        side: Side,
    ) -> Result<Composer<'a, 'c>> {
        let kept = company.variables.iter().copied();
        let mut composer = Composer::new(boards, company.setting, side, kept, &|_| true)?;
        let now = composer.code().input(POSITION, Bounds::new(0, 1));
        let position = SeenPosition::new(Arc::clone(company.arrangement), now);
        composer.compiler.attributes.position = Some(position);
        Ok(composer)
    }

    fn finish(
        Composer { compiler, variables, .. }: Composer<'a, '_>,
        ground: &'a Storage,
        rulings: Vec<Ruling<'a>>,
        [until, estimate]: [Option<Program>; 2],
    ) -> Result<Self> {
        let (code, packing) = (compiler.code, Packing::new(1, 1, &variables, None)?);
        let reads_position = code.has_use_for(POSITION);
        Ok(Self { code, ground, variables, packing, rulings, until, estimate, reads_position })
    }

    /// The umpire of the goal, which sees no move. `unit` is the ticks of a cost of 1.
    pub(crate) fn of_goal(
        company: Company,
        [ground, common]: [&'a Storage; 2],
        [until, estimate]: [Option<&Formula>; 2],
        unit: Cost,
    ) -> Result<Self> {
        let mut composer = Self::composer(company, [ground, common], Side::White)?;
        let values = composer.values();
        let scope = (&Vec::new(), &values[..]);
        let until = until.map(|it| composer.compile(it, scope, |term, code, _| term.truth(code)));
        let until = until.transpose()?.map(|test| Program::new(composer.code(), test, &[]));
        let estimate = estimate.map(|formula| composer.estimate(formula, scope, unit));
        Self::finish(composer, ground, Vec::new(), [until, estimate.transpose()?])
    }

    pub(crate) fn of_piece(
        company: Company,
        entrant: &Entrant<'a, '_>,
        common: &'a Storage,
    ) -> Result<Self> {
        let Entrant { pattern, ground, .. } = *entrant;
        let mut composer = Self::composer(company, [ground, common], entrant.side)?;
        introduce_mover(&mut composer, company, ground);
        let quiet = ListedRule::quiet(pattern, entrant.has_portals).into_iter();
        let capturing = if entrant.captures { ListedRule::capturing(pattern) } else { Vec::new() };
        let rules = quiet.map(|it| (it, false)).chain(capturing.into_iter().map(|it| (it, true)));
        let rulings = rules.map(|(rule, captures)| ruling(&mut composer, entrant, rule, captures));
        let rulings = rulings.collect::<Result<_>>()?;
        Self::finish(composer, ground, rulings, [None, None])
    }

    pub(crate) fn registers(&self) -> Vec<i64> {
        self.code.registers()
    }

    /// How many values the variables can have together.
    pub(crate) fn states(&self) -> u64 {
        self.packing.states
    }

    pub(crate) fn start_states(&self) -> Result<Vec<u64>> {
        self.packing.start_states(&self.variables, 0)
    }

    pub(crate) fn values(&self, state: u64) -> Vec<(Arc<str>, Value)> {
        self.packing.values(&self.variables, state, &self.ground.shape)
    }

    #[inline]
    fn load(&self, bid: &Bid, state: u64, registers: &mut [i64]) {
        self.packing.load(state, bid.from, registers);
        registers[THERE] = bid.to.0 as i64;
        registers[TILE] = self.ground.id(bid.to).0.into();
        registers[BY..BY + 3].copy_from_slice(&bid.by.parts());
        (registers[LENGTH], registers[SCREEN]) = (bid.length as i64, bid.screen.0 as i64);
        (registers[MOVER], registers[MET]) = (bid.kind as i64, bid.met as i64);
    }

    #[cold]
    fn error(&self, failure: FailedOperation, bid: Option<&Bid>, state: u64) -> Error {
        let label = |cell| self.ground.shape.label(cell);
        let of_move =
            |bid: &Bid| format!(", on the move from {} to {}", label(bid.from), label(bid.to));
        failure.error(
            &self.code,
            &with_values(bid.map_or(String::new(), of_move), &self.values(state)),
        )
    }

    /// The state that a move leaves and the piece's own cost, if it is allowed.
    #[inline]
    pub(crate) fn judge(
        &self,
        (Ruling { own, .. }, bid): (&Ruling, &Bid),
        state: u64,
        registers: &mut [i64],
    ) -> Result<Option<(u64, Cost)>> {
        self.load(bid, state, registers);
        let effect = own.apply(&own.program, &self.code, &self.packing, state, registers);
        let effect = effect.map_err(|failure| self.error(failure, Some(bid), state))?;
        Ok(effect.map(|effect| (effect.state, effect.cost)))
    }

    fn holds(
        &self,
        test: Option<&Program>,
        bid: &Bid,
        state: u64,
        registers: &mut [i64],
    ) -> Result<bool> {
        let Some(test) = test else { return Ok(true) };
        self.load(bid, state, registers);
        test.run(&self.code, registers).map_err(|failure| self.error(failure, Some(bid), state))
    }

    /// Whether the piece may be pushed like this.
    pub(crate) fn allows_push(
        &self,
        (ruling, bid): (&Ruling, &Bid),
        state: u64,
        registers: &mut [i64],
    ) -> Result<bool> {
        self.holds(ruling.pushed.as_ref().map(|tests| &tests.program), bid, state, registers)
    }

    /// Whether the tile at the end of `bid` lets a slide cross.
    pub(crate) fn lets_cross(
        &self,
        (ruling, bid): (&Ruling, &Bid),
        state: u64,
        registers: &mut [i64],
    ) -> Result<bool> {
        self.holds(ruling.own.passes.as_ref(), bid, state, registers)
    }

    /// The `by` and the `range` of a varying ray, from the start of `bid`.
    pub(crate) fn steer(
        &self,
        (ruling, bid): (&Ruling, &Bid),
        state: u64,
        registers: &mut [i64],
    ) -> Result<(Offset, u64)> {
        self.holds(Some(&ruling.steering.program), bid, state, registers)?;
        Ok(ruling.steering.by_and_range(registers))
    }

    fn run_on_state(&self, program: &Program, state: u64, registers: &mut [i64]) -> Result<bool> {
        self.packing.load(state, Node(0), registers);
        program.run(&self.code, registers).map_err(|failure| self.error(failure, None, state))
    }

    pub(crate) fn has_until(&self) -> bool {
        self.until.is_some()
    }

    /// Whether `until` holds.
    pub(crate) fn is_done(&self, state: u64, registers: &mut [i64]) -> Result<bool> {
        self.until.as_ref().map_or(Ok(true), |until| self.run_on_state(until, state, registers))
    }

    /// The value of the query's `estimate`.
    pub(crate) fn estimated(&self, state: u64, registers: &mut [i64]) -> Result<Cost> {
        let Some(estimate) = &self.estimate else { return Ok(Cost::ZERO) };
        self.run_on_state(estimate, state, registers)?;
        Ok(Cost(estimate.output(0, registers) as u64))
    }
}

/// Makes `mover`, `here.piece` and `there.piece` depend on the bid alone, so that they can be tabulated.
fn introduce_mover(composer: &mut Composer, company: Company, ground: &Storage) {
    let code = &mut composer.compiler.code;
    let kind = code.input(MOVER, Bounds::new(0, company.kinds.len() as i64 - 1));
    let [rows, cols, symbol] = [0, 1, 2]
        .map(|fact| code.lookup(company.kinds.iter().map(|facts| facts[fact]).collect(), kind));
    let met = code.input(MET, Bounds::new(0, company.symbols as i64));
    let attributes = &mut composer.compiler.attributes;
    attributes.mover = Some([Operand::Known(1), rows, cols]);
    // On a board of one cell, the two inputs are one constant.
    let Some(position) = attributes.position.as_mut().filter(|_| ground.shape.cells() > 1) else {
        return;
    };
    for (input, number) in [(HERE, symbol), (THERE, met)] {
        let known = [code.node_input(input), position.symbol(code, number)];
        position.known.push(known);
    }
}

fn ruling<'a>(
    composer: &mut Composer,
    entrant: &Entrant,
    rule: ListedRule<'a>,
    captures: bool,
) -> Result<Ruling<'a>> {
    let Entrant { pattern, ground, scale, .. } = *entrant;
    let ticks = |price| scale.ticks(price).min(Cost::MAX).0 as i64;
    let cost = if rule.listed == JUMP {
        let jumps = ground.palette.iter().map(|(_, tile)| pattern.jump_price(tile));
        let jumps = Vec::from_iter(jumps.map(|jump| jump.map(|it| it.map_or(i64::MAX, ticks))));
        composer.jump_cost(&jumps)
    } else {
        Operand::Known(ticks(pattern.prices[rule.listed as usize]))
    };
    let hooks = hooks_of(pattern, rule.listed);
    let own = composer.compose(&rule, hooks.iter().chain(entrant.outer), cost)?;
    let mut pushed = None;
    if entrant.is_pushed && !captures {
        composer.only_tests = true;
        let tests = composer.compose(&rule, hooks.iter(), Operand::Known(0))?;
        composer.only_tests = false;
        pushed = (tests.is_allowed != Operand::TRUE)
            .then(|| Transition::new(composer.code(), &tests, &mut Changes::default()));
    }
    let parameters = RayOperands::of(composer, &rule)?;
    let code = composer.code();
    Ok(Ruling {
        shape: rule.shape,
        listed: rule.listed,
        captures,
        cost: (own.is_allowed != Operand::FALSE).then(|| code.bounds(own.cost)),
        steering: Steering::new(code, parameters),
        own: Transition::new(code, &own, &mut Changes::default()),
        pushed,
    })
}
