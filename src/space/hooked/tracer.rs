//! Asks a hooked mover's programs about one move at a time, from one node.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::hooked_mover::{HookedMover, HookedRule};
use super::inputs::{FACING, IS_UNFACED, THERE, TILE, TURN};
use super::transition::{Classifier, Effect, Transition};
use super::variable::with_values;
use crate::base::{Cost, Error, Result};
use crate::board::TileId;
use crate::formula::{FailedOperation, Program, Sieve};
use crate::geometry::{Node, Offset, angle};
use crate::rule::Ray;

/// A node taken apart, and the cost of the path to it.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    pub(crate) state: u64,
    pub(crate) cell: Node,
    pub(crate) cost: Cost,
}

/// What one thread needs to run a mover's programs.
pub(crate) struct Workspace {
    pub(super) registers: Vec<i64>,
    /// The images of each varying ray, by its place in the list, its `by` and its `range`.
    pub(super) rays: FxHashMap<(u32, Offset, u64), Arc<[Ray]>>,
    /// For `until`. It is laid out when it is first wanted, and is `None` inside if it cannot be.
    pub(super) sieve: Option<Option<Sieve>>,
}

impl Workspace {
    pub(crate) fn new(mover: &HookedMover) -> Self {
        Self { registers: mover.code.registers(), rays: FxHashMap::default(), sieve: None }
    }
}

/// A mover at one node.
pub(crate) struct Tracer<'a> {
    pub(super) mover: &'a HookedMover<'a>,
    pub(super) workspace: &'a mut Workspace,
    pub(super) from: Origin,
    /// The place of its facing.
    pub(super) facing: usize,
    /// The last change of the variables that was previewed, and the state that it gave.
    previewed: Option<(usize, u64)>,
}

impl<'a> Tracer<'a> {
    #[inline(always)]
    pub(crate) fn new(
        mover: &'a HookedMover<'a>,
        workspace: &'a mut Workspace,
        from: Origin,
    ) -> Self {
        mover.packing.load(from.state, from.cell, &mut workspace.registers);
        let mut facing = 0;
        if mover.facings.all.len() > 1 {
            facing = workspace.registers[FACING] as usize;
            workspace.registers[IS_UNFACED] = mover.facings.is_unset(facing).into();
        }
        Self { mover, workspace, from, facing, previewed: None }
    }

    /// Whether `until` holds here.
    #[inline(always)]
    pub(crate) fn is_done(&mut self) -> Result<bool> {
        let Some(until) = &self.mover.until else { return Ok(true) };
        self.run(until, None)
    }

    #[inline(always)]
    pub(super) fn run(&mut self, program: &Program, end: Option<Node>) -> Result<bool> {
        let outcome = program.run(&self.mover.code, &mut self.workspace.registers);
        outcome.map_err(|failure| self.error(failure, end))
    }

    #[cold]
    fn error(&self, failure: FailedOperation, end: Option<Node>) -> Error {
        let (mover, from) = (self.mover, self.from);
        let label = |cell| mover.scene.board.shape.label(cell);
        let situation = match end {
            Some(end) => format!(", on the move from {} to {}", label(from.cell), label(end)),
            None => format!(", at {}", label(from.cell)),
        };
        failure.error(&mover.code, &with_values(situation, &mover.values(from.state)))
    }

    #[inline(always)]
    pub(super) fn aim_at(&mut self, cell: Node) {
        let registers = &mut self.workspace.registers;
        (registers[THERE], registers[TILE]) =
            (cell.0 as i64, self.mover.scene.board.id(cell).0.into());
    }

    /// A number for all that the leap or the stay with this index, which ends on `cell`, depends on
    /// besides the state.
    pub(crate) fn class(&mut self, index: usize, cell: Node) -> Result<i64> {
        let Classifier::Program(program) = &self.mover.moves[index].transition.classifier else {
            return Ok(0);
        };
        self.aim_at(cell);
        self.run(program, Some(cell))?;
        Ok(program.output(0, &self.workspace.registers))
    }

    /// Gives `take` each effect of the leap or the stay with this index, which ends on `cell`. Their
    /// costs leave the terrain out.
    #[inline(always)]
    pub(crate) fn each_effect(
        &mut self,
        index: usize,
        cell: Node,
        mut take: impl FnMut(&Self, Effect) -> Result<()>,
    ) -> Result<()> {
        let each = &self.mover.moves[index];
        self.aim_at(cell);
        for facing in self.facings_for(each) {
            if each.transition.reads_facing() {
                let fixed = each.rule.shape.fixed(&self.mover.scene.board.shape);
                self.face(each, facing, fixed.map_or(Offset::ZERO, |(by, _)| by));
            }
            if let Some(effect) = self.judge(each, cell, each.facing)? {
                take(self, effect)?;
            }
        }
        Ok(())
    }

    /// If it is quick to tell: the state that the leap or the stay with this index would leave on
    /// `cell`, and the least that it would [add](Self::added_by), should it be allowed.
    #[inline(always)]
    pub(crate) fn preview(&mut self, index: usize, cell: Node) -> Option<(u64, Cost)> {
        let each = &self.mover.moves[index];
        let Transition { preview, change_id, .. } = &each.transition;
        let program = preview.as_ref().filter(|_| !each.transition.reads_facing())?;
        let state = match self.previewed {
            _ if !each.transition.changes_state() => self.from.state,
            Some((id, state)) if Some(id) == *change_id => state,
            _ => {
                self.aim_at(cell);
                let state = self.effect(each, program, cell, None).ok()??.state;
                self.previewed = change_id.map(|id| (id, state));
                state
            }
        };
        Some((self.turned(state, each.facing), self.mover.least_added(each)?))
    }

    /// `state` with the place of a new `facing`, if there is one.
    #[inline(always)]
    pub(super) fn turned(&self, state: u64, facing: Option<usize>) -> u64 {
        let (packing, old) = (&self.mover.packing, self.facing as i64);
        facing.map_or(state, |facing| packing.changed(state, FACING, old, facing as i64))
    }

    /// The facings with which to try a move: the mover's own, or before it has one, every one.
    #[inline(always)]
    pub(super) fn facings_for(&self, each: &HookedRule) -> impl Iterator<Item = usize> + use<> {
        let own = self.facing;
        let tries_all = each.transition.reads_facing() && self.mover.facings.is_unset(own);
        let all = if tries_all { 0..self.mover.facings.all.len() } else { own..own + 1 };
        all.filter(move |&facing| !tries_all || facing != own)
    }

    /// Tells the programs that the mover has this facing, and goes `by`.
    #[inline(always)]
    pub(super) fn face(&mut self, each: &HookedRule, facing: usize, by: Offset) {
        let registers = &mut self.workspace.registers;
        let lattice = self.mover.scene.board.shape.lattice;
        registers[FACING] = facing as i64;
        if each.transition.reads & 1 << TURN != 0 {
            registers[TURN] = angle(lattice, self.mover.facings.all[facing], by);
        }
    }

    /// The effect of the move that is in the registers, if it is allowed.
    #[inline(always)]
    pub(super) fn judge(
        &mut self,
        each: &HookedRule,
        cell: Node,
        facing: Option<usize>,
    ) -> Result<Option<Effect>> {
        let Some(verdicts) = &each.verdicts else {
            return self.effect(each, &each.transition.program, cell, facing);
        };
        let tiles = [
            self.mover.scene.board.id(self.from.cell),
            TileId(self.workspace.registers[TILE] as u32),
        ];
        if let Some((is_allowed, cost)) = verdicts.get(tiles) {
            let state = self.turned(self.from.state, facing);
            return Ok(is_allowed.then_some(Effect {
                state,
                cost,
                after: Cost::ZERO,
                before: Cost::MAX,
            }));
        }
        let effect = self.effect(each, &each.transition.program, cell, facing)?;
        verdicts.set(tiles, effect.map(|effect| effect.cost));
        Ok(effect)
    }

    #[inline(always)]
    fn effect(
        &mut self,
        each: &HookedRule,
        program: &Program,
        cell: Node,
        facing: Option<usize>,
    ) -> Result<Option<Effect>> {
        let HookedMover { code, packing, .. } = self.mover;
        let state = self.turned(self.from.state, facing);
        let effect =
            each.transition.apply(program, code, packing, state, &mut self.workspace.registers);
        effect.map_err(|failure| self.error(failure, Some(cell)))
    }

    /// What a move with this effect adds to the path's cost, and how much of that is a wait; `None`
    /// if it would be late. It is the move last tried, and has this index.
    #[inline(always)]
    pub(crate) fn added_by(&self, index: usize, effect: Effect) -> Result<Option<(Cost, Cost)>> {
        self.added(&self.mover.moves[index], effect)
    }

    #[inline(always)]
    pub(super) fn added(&self, each: &HookedRule, effect: Effect) -> Result<Option<(Cost, Cost)>> {
        let tile = TileId(self.workspace.registers[TILE] as u32);
        self.mover.added(each, effect, self.from.cost, || tile)
    }
}
