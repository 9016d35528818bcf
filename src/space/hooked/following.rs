//! Follows a hooked mover's rules across the board, and gives a sink each move that its hooks allow.

use std::sync::Arc;

use super::hooked_mover::HookedRule;
use super::inputs::{BY, LENGTH, OF_START, SCREEN};
use super::listed_rule::RuleShape;
use super::sink::{HookedMove, NodeLine, Sink};
use super::tracer::{Tracer, Workspace};
use crate::base::{Budget, Result, limits};
use crate::board::Sight;
use crate::geometry::{Cell, Node, Offset};
use crate::rule::{Gait, Heading, LineStop, Lines, Ray, VaryingRay, WalkedMove};

/// The most sets of varying rays that are kept.
const KEPT_RAYS: usize = 4096;

/// Where a move would end, and how it gets there.
#[derive(Clone, Copy)]
struct Destination {
    cell: Node,
    by: Offset,
    length: u64,
    /// For a line that turns, whose `by` is the whole move: its last leap.
    last_leap: Option<Offset>,
}

impl Destination {
    fn new(cell: Node, by: Offset, length: u64) -> Self {
        Self { cell, by, length, last_leap: None }
    }

    fn of_jump(cell: Node) -> Self {
        Self::new(cell, Offset::ZERO, 0)
    }
}

impl Tracer<'_> {
    /// Gives `sink` every move. If `skips_short`, the leaps and the stays of the pattern's own
    /// lists are left out.
    pub(crate) fn each_move(
        &mut self,
        skips_short: bool,
        budget: &mut Budget,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        self.each_move_but(|shape| skips_short && shape.is_short(), budget, sink)
    }

    /// Gives `sink` every move but the jumps between portals.
    pub(super) fn each_walk(&mut self, budget: &mut Budget, sink: &mut dyn Sink) -> Result<()> {
        self.each_move_but(|shape| matches!(shape, RuleShape::Jump), budget, sink)
    }

    /// Gives `sink` the move of the leap or the stay with this index, if it has one.
    #[inline]
    pub(super) fn short_move(
        &mut self,
        index: usize,
        start: Cell,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        self.follow(&self.mover.moves[index], start, self.facing, &mut { Budget::ENDLESS }, sink)
    }

    /// Gives `sink` the jump to `cell`, which is of the same portal, if the hooks allow it.
    pub(super) fn jump_to(&mut self, cell: Node, sink: &mut dyn Sink) -> Result<()> {
        let Some(jump) = self.mover.jump() else { return Ok(()) };
        let end = Destination::of_jump(cell);
        self.facings_for(jump).try_for_each(|facing| self.land(jump, end, facing, sink))
    }

    #[inline]
    fn each_move_but(
        &mut self,
        is_skipped: impl Fn(RuleShape) -> bool,
        budget: &mut Budget,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        let mover = self.mover;
        let start = mover.scene.board.shape.cell(self.from.cell);
        budget.spend(mover.moves.len() as u64 / 16)?;
        for each in mover.moves.iter().filter(|each| !is_skipped(each.rule.shape)) {
            for facing in self.facings_for(each) {
                self.follow(each, start, facing, budget, sink)?;
            }
        }
        Ok(())
    }

    /// Gives `sink` the moves of one rule, as if the mover had this facing.
    fn follow(
        &mut self,
        each: &HookedRule,
        start: Cell,
        facing: usize,
        budget: &mut Budget,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        let (scene, here) = (self.mover.scene, self.from.cell);
        match each.rule.shape {
            RuleShape::Ray(ray) => self.follow_ray(each, ray, start, facing, budget, sink),
            RuleShape::Stay(by) => {
                let end = Destination::new(here, by, (by != Offset::ZERO).into());
                self.land(each, end, facing, sink)
            }
            RuleShape::Varying(varying) => {
                let Some(rays) = self.images(each, varying)? else { return Ok(()) };
                rays.iter()
                    .try_for_each(|ray| self.follow_ray(each, ray, start, facing, budget, sink))
            }
            RuleShape::WalkedRule(walked) if let Some(lines) = walked.lines() => {
                self.follow_lines(each, lines, start, facing, budget, sink)
            }
            RuleShape::WalkedRule(walked) => {
                let mut outcome = Ok(());
                let mut visit = |WalkedMove { node, sight, by, may_end, .. }| {
                    let end = Destination::new(node, by, 1);
                    let goes_on = if may_end {
                        self.reach(each, end, sight, facing, sink)
                    } else {
                        self.passes(each, end, facing)
                    };
                    goes_on.unwrap_or_else(|error| {
                        outcome = Err(error);
                        false
                    })
                };
                walked.walk_to(&scene.board, start, budget, &mut visit)?;
                outcome
            }
            RuleShape::Jump => {
                let portal = scene.board.id(here);
                let cells = scene.portals(portal);
                let is_alike = cells.len() > 1 && each.transition.reads & OF_START == 0;
                let entrance = is_alike.then(|| sink.portal_entrance(portal)).flatten();
                for &cell in entrance.as_ref().map_or(cells, std::slice::from_ref) {
                    budget.spend(1)?;
                    if cell != here && sink.can_end(cell, Sight::Open) {
                        self.land(each, Destination::of_jump(cell), facing, sink)?;
                    }
                }
                Ok(())
            }
        }
    }

    /// The rays that a varying ray is from here; `None` if it goes nowhere.
    fn images(&mut self, each: &HookedRule, varying: &VaryingRay) -> Result<Option<Arc<[Ray]>>> {
        self.run(&each.steering.program, None)?;
        let Workspace { registers, rays, .. } = &mut *self.workspace;
        let (by, range) = each.steering.by_and_range(registers);
        if by == Offset::ZERO || range == 0 {
            return Ok(None);
        }
        if let Some(known) = rays.get(&(varying.listed, by, range)) {
            return Ok(Some(Arc::clone(known)));
        }
        let blame = |error| {
            varying.formulas.formulas().fold(error, |error, formula| formula.item.blame(error))
        };
        limits::OFFSET.check(by.longest()).map_err(blame)?;
        if rays.len() == KEPT_RAYS {
            rays.clear();
        }
        let images: Arc<[Ray]> = varying.images(by, range).into();
        rays.insert((varying.listed, by, range), Arc::clone(&images));
        Ok(Some(images))
    }

    fn follow_ray(
        &mut self,
        each: &HookedRule,
        ray: &Ray,
        start: Cell,
        facing: usize,
        budget: &mut Budget,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        let (mover, board) = (self.mover, &self.mover.scene.board);
        let end = |cell, length| Destination::new(cell, ray.by, length);
        if ray.is_hop() && each.transition.reads & 1 << SCREEN != 0 {
            let slide = Ray { gait: Gait::Slide, ..ray.clone() };
            let Some(screen) = slide.last_blocker(board, start, Heading::Forward, budget)? else {
                return Ok(());
            };
            self.workspace.registers[SCREEN] = board.shape.node(screen).0 as i64;
        }
        if ray.gait == Gait::Stay {
            return self.land(each, end(self.from.cell, 1), facing, sink);
        }
        if ray.is_leap() && ray.guard.is_empty() && board.fences.is_none() {
            let to = board.shape.travel(start, ray.by)?.filter(|&to| to != start);
            let cell = to.map(|to| board.shape.node(to)).filter(|&cell| match board.sight(cell) {
                sight @ (Sight::Open | Sight::Piece) => sink.can_end(cell, sight),
                Sight::Pit | Sight::Wall | Sight::Outside => false,
            });
            return cell.map_or(Ok(()), |cell| self.land(each, end(cell, 1), facing, sink));
        }
        if ray.gait == Gait::Glide
            && each.transition.passes.is_some()
            && let Some(stop) = self.stop_of_glide(each, ray, start, facing, budget)?
        {
            let stop = stop.filter(|stop| sink.can_end(stop.cell, Sight::Open));
            return stop.map_or(Ok(()), |stop| self.land(each, stop, facing, sink));
        }
        let slides = ray.is_slide();
        let is_alike =
            matches!(each.rule.shape, RuleShape::Ray(_)) && each.transition.reads & OF_START == 0;
        // Nothing covers such a slide, so its formulas are run only for the cells that it might improve.
        if slides
            && !is_alike
            && each.transition.passes.is_none()
            && !each.transition.changes_state()
            && let (Some(turned), Some(least)) = (
                each.facing.or((mover.facings.all.len() == 1).then_some(0)),
                mover.least_added(each),
            )
            && let Some(run) = ray.straight_run(board, start, ray.by, ray.range)
        {
            let (layout, mut steps) =
                (mover.packing.layout, 1..run.steps + 1 + u64::from(run.is_blocked));
            let cells = NodeLine { first: self.from.cell, stride: run.delta };
            let first = layout.join(self.turned(self.from.state, Some(turned)), self.from.cell);
            let nodes =
                NodeLine { first, stride: run.delta.wrapping_mul(layout.cell_stride as i64) };
            while let Some(length) = sink.first_wanted(nodes, steps.clone(), least) {
                let (cell, sight) = (cells.after(length), board.sight(cells.after(length)));
                if matches!(sight, Sight::Open | Sight::Piece) && sink.can_end(cell, sight) {
                    self.land(each, end(cell, length), facing, sink)?;
                }
                steps.start = length + 1;
            }
            return budget.spend(steps.end - 1);
        }
        let mut outcome = Ok(());
        ray.trace_steps(board, start, Heading::Forward, budget, |cell, sight, length| {
            let goes_on = if slides {
                self.reach(each, end(cell, length), sight, facing, sink)
            } else if sink.can_end(cell, sight) {
                self.land(each, end(cell, length), facing, sink).map(|()| true)
            } else {
                Ok(true)
            };
            let same_state = mover.packing.layout.join(self.from.state, cell);
            match goes_on {
                Ok(goes_on) => goes_on && !(slides && is_alike && sink.covers(same_state)),
                Err(error) => {
                    outcome = Err(error);
                    false
                }
            }
        })?;
        outcome
    }

    fn follow_lines(
        &mut self,
        each: &HookedRule,
        lines: &Lines,
        start: Cell,
        facing: usize,
        budget: &mut Budget,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        let (mover, is_alike) = (self.mover, each.transition.reads & OF_START == 0);
        let mut arrive = |LineStop { landing, is_fresh, .. }| {
            let WalkedMove { node, sight, by, may_end, length, last, screen } = landing;
            let end = Destination { cell: node, by, length, last_leap: Some(last) };
            if !may_end {
                return Ok(true);
            }
            let Some(screen) = screen else {
                let same_state = mover.packing.layout.join(self.from.state, node);
                let passes = self.reach(each, end, sight, facing, sink)?;
                return Ok(passes && !(is_fresh && is_alike && sink.covers(same_state)));
            };
            self.workspace.registers[SCREEN] = screen.0 as i64;
            if sink.can_end(node, sight) {
                self.land(each, end, facing, sink)?;
            }
            Ok(true)
        };
        let mut outcome = Ok(());
        lines.follow(&mover.scene.board, (start, Heading::Forward), budget, |stop| {
            arrive(stop).unwrap_or_else(|error| {
                outcome = Err(error);
                false
            })
        })?;
        outcome
    }

    /// If a tile stops the glide: where it ends, unless that is its start or a pit.
    fn stop_of_glide(
        &mut self,
        each: &HookedRule,
        glide: &Ray,
        start: Cell,
        facing: usize,
        budget: &mut Budget,
    ) -> Result<Option<Option<Destination>>> {
        let (slide, board) = (Ray { gait: Gait::Slide, ..glide.clone() }, &self.mover.scene.board);
        let (mut last, mut stop) = (None::<Destination>, Ok(None));
        slide.trace_steps(board, start, Heading::Forward, budget, |cell, sight, length| {
            let end = Destination::new(cell, glide.by, length);
            match if sight == Sight::Open { self.passes(each, end, facing) } else { Ok(true) } {
                Ok(true) => last = Some(end),
                Ok(false) => stop = Ok(Some(last.filter(|last| last.length + 1 == length))),
                Err(error) => stop = Err(error),
            }
            matches!(stop, Ok(None))
        })?;
        stop
    }

    /// Lands at `end` if the move may, and says whether a slide can go on past it.
    fn reach(
        &mut self,
        each: &HookedRule,
        end: Destination,
        sight: Sight,
        facing: usize,
        sink: &mut dyn Sink,
    ) -> Result<bool> {
        let passes = self.passes(each, end, facing)?;
        if passes && sink.can_end(end.cell, sight) {
            self.land(each, end, facing, sink)?;
        }
        Ok(passes)
    }

    fn passes(&mut self, each: &HookedRule, end: Destination, facing: usize) -> Result<bool> {
        let Some(passes) = &each.transition.passes else { return Ok(true) };
        self.describe(each, end, facing);
        self.run(passes, Some(end.cell))
    }

    /// Puts the move in the registers.
    #[inline]
    fn describe(&mut self, each: &HookedRule, end: Destination, facing: usize) {
        self.aim_at(end.cell);
        self.face(each, facing, end.by);
        let registers = &mut self.workspace.registers;
        registers[BY..BY + 3].copy_from_slice(&end.by.parts());
        registers[LENGTH] = end.length as i64;
    }

    #[inline]
    fn land(
        &mut self,
        each: &HookedRule,
        end: Destination,
        facing: usize,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        self.describe(each, end, facing);
        let turned =
            each.facing.or_else(|| self.mover.facings.after(end.last_leap.unwrap_or(end.by)));
        let Some(effect) = self.judge(each, end.cell, turned)? else {
            return Ok(());
        };
        let Some((cost, wait)) = self.added(each, effect)? else { return Ok(()) };
        let Destination { cell, by, length, last_leap } = end;
        let length = if last_leap.is_some() { 1 } else { length };
        let to = self.mover.packing.layout.join(effect.state, cell);
        sink.take(HookedMove { to, cost, wait, listed: each.rule.listed, by, length })
    }
}
