//! Finds the moves that the rulebook has no tables for: stays, portals, varying rays and walked rules.

use std::sync::Arc;

use super::move_finder::{Attempted, FinderBuffers, MoveFinder, Occupants};
use super::position::{CellId, GONE, PieceNumber};
use super::ray_table::Tabulator;
use crate::base::{Budget, Result, limits};
use crate::board::Sight;
use crate::geometry::{Node, Offset};
use crate::rule::{VaryingRay, WalkedMove, WalkedRule};
use crate::space::hooked::{RuleShape, Umpire};

/// The most steps that the tables of varying rays may have together.
const KEPT_STRIDES: usize = 4 << 20;

impl MoveFinder<'_> {
    #[inline(never)]
    pub(super) fn follow_untabled(&mut self, piece: PieceNumber, place: usize) -> Result<()> {
        let (ruling, start) = (self.ruling(piece, place), self.anchor(piece));
        let (zero, is_pushed) = (Offset::ZERO, !self.buffers.pushers.is_empty());
        let still = Attempted {
            piece,
            to: start,
            screen: start,
            ruling: place,
            by: zero,
            whole: zero,
            length: 0,
        };
        match ruling.shape {
            _ if is_pushed && ruling.captures => Ok(()),
            RuleShape::Ray(_) => Ok(()),
            RuleShape::Stay(by) => {
                self.arrive(Attempted { by, length: (by != zero).into(), ..still })
            }
            RuleShape::Varying(varying) => self.steer(still, varying),
            RuleShape::WalkedRule(walked) => self.walk(still, walked),
            RuleShape::Jump => {
                let ground = &self.rules.stage.players[self.player(piece)].ground;
                let kind = self.rules.kind_of(piece);
                let portal = ground.portals(ground.board.id(Node(start.into())));
                for to in portal.iter().map(|cell| cell.0 as CellId).filter(|&to| to != start) {
                    if kind.can_stand(to) && self.occupants_at(piece, kind, to) == Occupants::None {
                        self.arrive(Attempted { to, ..still })?;
                    }
                }
                Ok(())
            }
        }
    }

    /// Follows a ray whose `by` or `range` is a formula. `still` is the piece where it stands.
    fn steer(&mut self, still: Attempted, varying: &VaryingRay) -> Result<()> {
        let (by, range) = self.ask(&still, Umpire::steer)?;
        if by == Offset::ZERO || range == 0 {
            return Ok(());
        }
        limits::OFFSET.check(by.longest())?;
        if varying.stays() {
            let mut images = varying.images(by, range).into_iter();
            return images
                .try_for_each(|ray| self.arrive(Attempted { by: ray.by, length: 1, ..still }));
        }
        let (rules, player) = (self.rules, self.player(still.piece));
        let (kind_place, FinderBuffers { steered, registers, .. }) =
            (rules.actor(still.piece).kind, &mut *self.buffers);
        if steered.len() * varying.turns.len() * rules.stage.cells() > KEPT_STRIDES {
            steered.clear();
        }
        let tables = steered.entry((kind_place, still.ruling, by, range)).or_insert_with(|| {
            let (kind, umpire) = (&rules.kinds[kind_place], &rules.umpires[player]);
            let (rounding, registers) = (rules.rounding, &mut registers[player]);
            let mut tabulator = Tabulator { kind, kind_place, umpire, rounding, registers };
            let pushes = rules.may_push(kind_place, varying.listed);
            let images = varying.images(by, range);
            images.iter().map(|ray| tabulator.table(ray, still.ruling, pushes)).collect()
        });
        Arc::clone(tables).iter().try_for_each(|table| self.follow_any(still.piece, table))
    }

    /// Follows a rule that is not made of rays, on a board that has the other pieces put on it.
    fn walk(&mut self, still: Attempted, walked: &WalkedRule) -> Result<()> {
        let (rules, piece) = (self.rules, still.piece);
        let (place, kind) = (rules.actor(piece).kind, rules.kind_of(piece));
        let mut board = self.buffers.boards.remove(&place).unwrap_or_else(|| kind.board.clone());
        let others =
            (0..).zip(&self.position.at).filter(|&(other, &at)| other != piece && at != GONE);
        let cells = others.flat_map(|(other, &at)| rules.kind_of(other).cells(at));
        let held = cells.flat_map(|&cell| kind.covering(cell)).map(|anchor| Node(anchor.into()));
        let held = Vec::from_iter(held.filter(|&anchor| kind.board.sight(anchor).is_clear()));
        held.iter().for_each(|&anchor| _ = board.replace(anchor, board.id(anchor), Sight::Piece));
        let (start, mut outcome) = (board.shape.cell(Node(still.to.into())), Ok(()));
        walked.walk_to(&board, start, &mut { Budget::ENDLESS }, &mut |landing| {
            self.pass(still, walked, landing).unwrap_or_else(|error| {
                outcome = Err(error);
                false
            })
        })?;
        held.iter().for_each(|&it| _ = board.replace(it, board.id(it), kind.board.sight(it)));
        self.buffers.boards.insert(place, board);
        outcome
    }

    /// Lands where a walked rule has come to, if it may, and says whether a slide can go on.
    fn pass(&mut self, still: Attempted, walked: &WalkedRule, landing: WalkedMove) -> Result<bool> {
        let WalkedMove { node, by, may_end, length, screen, .. } = landing;
        let (piece, to, kind) = (still.piece, node.0 as CellId, self.rules.kind_of(still.piece));
        let screen = screen.map(|screen| screen.0 as CellId);
        let attempt =
            Attempted { to, by, whole: by, length, screen: screen.unwrap_or(to), ..still };
        let is_untested = walked.lines().is_some() && (!may_end || screen.is_some());
        let crosses = is_untested || self.ask(&attempt, Umpire::lets_cross)?;
        if !may_end || !crosses || !kind.can_stand(to) {
            return Ok(crosses);
        }
        let known = self.buffers.jumped.len();
        if let Some(screen) = screen.filter(|&screen| kind.sights[usize::from(screen)].is_clear()) {
            self.jump_over(self.occupants_at(piece, kind, screen));
        }
        match (self.occupants_at(piece, kind, to), self.ruling(piece, still.ruling).captures) {
            (Occupants::None, false) => self.arrive(attempt)?,
            (Occupants::One(prey), true) => self.take(attempt, prey)?,
            (Occupants::None | Occupants::One(_) | Occupants::Several, _) => {}
        }
        self.buffers.jumped.truncate(known);
        Ok(true)
    }
}
