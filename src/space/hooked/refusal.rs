//! Finds the hook that refuses a move. A search runs all of a move's hooks as one program, so here they
//! are compiled again, one by one.

use std::sync::Arc;

use super::inputs::{FACING, IS_UNFACED, THERE, TILE, TURN};
use super::listed_rule::{MoveOutline, hooks_of};
use super::{Composer, HookedMover, Origin, Setting};
use crate::base::{Result, quoted};
use crate::board::{Side, Storage};
use crate::formula::{Bounds, Formula, Operand, Program};
use crate::geometry::{Node, Offset, angle};
use crate::rule::{Hooks, Pattern};

/// A move that the board allows.
#[derive(Clone, Copy)]
pub(crate) struct AttemptedMove {
    /// `None` for a stay.
    pub(crate) to: Option<Node>,
    /// One step, and how many of those it takes.
    pub(crate) by: Offset,
    pub(crate) length: u64,
    /// The move's place in the piece's list; `None` if it only crosses the cell.
    pub(crate) listed: Option<u32>,
}

impl HookedMover<'_> {
    /// The first hook that refuses `attempt`, in words. A move that ends on its cell must be known to
    /// be refused by some hook. `common` is the board as everyone finds it.
    pub(crate) fn refusing_hook(
        &self,
        (pattern, side): (&Pattern, Side),
        (common, setting): (&Storage, &dyn Setting),
        from: Origin,
        attempt: AttemptedMove,
    ) -> Result<Option<String>> {
        let board = &self.scene.board;
        // As when a move is made, they are listed from the inside out.
        let own = attempt.listed.map_or(&[][..], |listed| hooks_of(pattern, listed));
        let mut levels: Vec<(&Hooks, String)> =
            own.iter().map(|hooks| (Arc::as_ref(hooks), "of the piece".into())).collect();
        if attempt.listed.is_some() {
            levels.extend(self.query_hooks.as_deref().map(|hooks| (hooks, "of the query".into())));
        }
        if let Some(to) = attempt.to
            && let ground = board.palette.ground_of(board.id(to))
            && let Some(place) = setting.hooks_by_tile(board)[ground.index()]
        {
            levels.push((&setting.tile_hooks()[place], format!("on {}", board.shape.label(to))));
        }
        // Where a hop's screen was is not known here.
        if levels.is_empty() || levels.iter().any(|(hooks, _)| hooks.mention_of("screen").is_some())
        {
            return Ok(None);
        }

        let keys = setting.variables();
        let is_kept = |&index: &usize| {
            self.variables.iter().any(|variable| keys[index].as_text() == Some(variable.name()))
        };
        let kept = (0..keys.len()).filter(is_kept);
        let mut composer = Composer::new([board, common], setting, side, kept, &|_| false)?;
        composer.set_mover(pattern.body.footprint);
        composer.facings = self.facings.clone();
        let step = (attempt.by, Bounds::of([attempt.length as i64]));
        let (fixed, lands) = (Some(step), attempt.to.is_some());
        let terms =
            composer.move_terms(MoveOutline { fixed, lands, turns: false, screen: None })?;
        let mut values = composer.values();
        let holds = |composer: &mut Composer, test: Operand| {
            let code = composer.code();
            let program = Program::new(code, test, &[]);
            let mut registers = code.registers();
            self.load_attempt(from, attempt, &mut registers);
            program.run(code, &mut registers).map_err(|failure| failure.error(code, ""))
        };
        let spelt = |formula: &Formula| quoted(&formula.spelt());

        for (hooks, owner) in levels.iter().rev() {
            let Some(when) = &hooks.when else { continue };
            let test =
                composer.compile(when, (&terms, &values), |term, code, _| term.truth(code))?;
            if !holds(&mut composer, test)? {
                return Ok(Some(format!("the `when` {owner}, {}, does not hold", spelt(when))));
            }
        }
        if attempt.listed.is_none() {
            return Ok(None);
        }
        for (hooks, owner) in &levels {
            let old = values.clone();
            for entry @ (key, formula) in &hooks.set {
                let fits = composer.assign_entry(entry, (&terms, &old), &mut values)?;
                if !holds(&mut composer, fits)? {
                    let (name, formula) = (quoted(key.text()?), spelt(formula));
                    let why = format!("the `set` {owner}, {formula}, puts {name} out of its range");
                    return Ok(Some(why));
                }
            }
        }
        // Nothing else can refuse a move.
        let deadlines = levels.iter().filter_map(|(hooks, owner)| {
            Some(format!("the `before` {owner}, {}", spelt(hooks.before.as_ref()?)))
        });
        let deadlines = deadlines.reduce(|all, next| format!("{all}, or {next}"));
        Ok(deadlines.map(|deadlines| format!("it would be too late for {deadlines}")))
    }

    fn load_attempt(&self, from: Origin, attempt: AttemptedMove, registers: &mut [i64]) {
        let (board, facings) = (&self.scene.board, &self.facings);
        self.packing.load(from.state, from.cell, registers);
        let mut facing = registers[FACING] as usize;
        if facings.is_unset(facing) {
            // The move is refused whichever facing it assumes, so the next will do.
            (registers[IS_UNFACED], facing) = (1, (facing + 1) % facings.all.len());
        }
        let there = attempt.to.unwrap_or(from.cell);
        registers[FACING] = facing as i64;
        registers[TURN] = angle(board.shape.lattice, facings.all[facing], attempt.by);
        registers[THERE] = there.0 as i64;
        registers[TILE] = board.id(there).0.into();
    }
}
