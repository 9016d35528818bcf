//! Finds the moves of a position: one piece at a time, with whatever it pushes, takes or jumps.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::kind::PieceKind;
use super::position::{
    CellId, Displacement, GONE, MoveList, NOBODY, PieceMove, PieceNumber, Position,
};
use super::ray_table::{RayTable, Stride, Verdict, signs};
use super::rulebook::Rulebook;
use crate::base::{Cost, Result};
use crate::board::{Sight, Storage};
use crate::geometry::{Node, Offset, direction};
use crate::rule::{Gait, Need};
use crate::space::hooked::{Bid, Ruling, Umpire};

/// What finding moves needs from one position to the next.
#[derive(Default)]
pub(super) struct FinderBuffers {
    /// The registers of each umpire.
    pub(super) registers: Vec<Vec<i64>>,
    /// Whether formulas see the position at hand.
    pub(super) is_shown: bool,
    /// The pieces that wait to land until those before them have moved on. The mover is first.
    pub(super) pushers: Vec<Attempted>,
    /// The screens that the move at hand takes off.
    pub(super) jumped: Vec<PieceNumber>,
    /// For each kind, a board on which to walk the rules that have no tables.
    pub(super) boards: FxHashMap<usize, Storage>,
    /// The tables of each varying ray, by its kind, its ruling, its `by` and its `range`.
    pub(super) steered: FxHashMap<(usize, usize, Offset, u64), Arc<[RayTable]>>,
}

impl FinderBuffers {
    pub(super) fn new(rules: &Rulebook) -> Self {
        Self { registers: rules.umpires.iter().map(Umpire::registers).collect(), ..Self::default() }
    }
}

/// A landing that nothing but hooks, or one piece there, can still prevent.
#[derive(Clone, Copy)]
pub(super) struct Attempted {
    pub(super) piece: PieceNumber,
    pub(super) to: CellId,
    pub(super) screen: CellId,
    pub(super) ruling: usize,
    /// One step, or the whole of a move that turns; and the whole move in either case.
    pub(super) by: Offset,
    pub(super) whole: Offset,
    pub(super) length: u64,
}

/// The other pieces on the cells of a landing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occupants {
    None,
    One(PieceNumber),
    Several,
}

pub(super) struct MoveFinder<'a> {
    pub(super) rules: &'a Rulebook<'a>,
    pub(super) position: &'a Position,
    pub(super) buffers: &'a mut FinderBuffers,
    pub(super) found: &'a mut MoveList,
}

impl<'a> MoveFinder<'a> {
    /// Appends the moves of `piece`; or if it is being pushed, the moves that push it.
    #[inline]
    pub(super) fn move_piece(&mut self, piece: PieceNumber) -> Result<()> {
        let repertoire = &self.rules.repertoires[self.rules.actor(piece).kind];
        for table in &repertoire.rays {
            if table.is_plain && self.buffers.pushers.is_empty() {
                self.follow::<true>(piece, table)?;
            } else {
                self.follow_any(piece, table)?;
            }
        }
        repertoire.others.iter().try_for_each(|&ruling| self.follow_untabled(piece, ruling))
    }

    #[inline(never)]
    pub(super) fn follow_any(&mut self, piece: PieceNumber, table: &RayTable) -> Result<()> {
        match self.buffers.pushers.last() {
            Some(pusher) if table.captures || direction(pusher.whole) != table.direction => Ok(()),
            Some(_) => self.follow::<false>(piece, table),
            None => {
                let outcome = self.follow::<false>(piece, table);
                self.buffers.jumped.clear();
                outcome
            }
        }
    }

    #[inline(always)]
    pub(super) fn anchor(&self, piece: PieceNumber) -> CellId {
        self.position.at[usize::from(piece)]
    }

    /// Follows a ray. It is compiled a second time for a mover's `PLAIN` ones, without what they cannot need.
    #[inline(always)]
    fn follow<const PLAIN: bool>(&mut self, piece: PieceNumber, table: &RayTable) -> Result<()> {
        match table.ray.gait {
            Gait::Slide => self.slide::<PLAIN>(piece, table),
            Gait::Glide => self.glide::<PLAIN>(piece, table),
            Gait::HopNext | Gait::HopAny if !PLAIN => self.hop(piece, table),
            Gait::HopNext | Gait::HopAny | Gait::Stay => Ok(()),
        }
    }

    #[inline(always)]
    fn slide<const PLAIN: bool>(&mut self, piece: PieceNumber, table: &RayTable) -> Result<()> {
        let (start, mut length) = (self.anchor(piece), 0);
        let mut at = start;
        while length < table.ray.range {
            let Some(stride) = self.stride::<PLAIN>(piece, table, at) else { break };
            (at, length) = (stride.to, length + 1);
            if !stride.sight.is_clear() || at == start {
                break;
            }
            let occupants = self.occupants::<PLAIN>(piece, table, stride);
            if occupants != Occupants::None {
                return self.meet(
                    self.along(piece, table, stride, length),
                    table,
                    stride,
                    occupants,
                );
            }
            if stride.sight == Sight::Open {
                if !self.crosses::<PLAIN>(piece, table, stride, length)? {
                    break;
                }
                self.land::<PLAIN>(piece, table, stride, (length, start))?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn glide<const PLAIN: bool>(&mut self, piece: PieceNumber, table: &RayTable) -> Result<()> {
        let (start, mut length, mut last) = (self.anchor(piece), 0, None::<&Stride>);
        while let Some(stride) = self.stride::<PLAIN>(piece, table, last.map_or(start, |it| it.to))
        {
            // Round a wrapped board, nothing stops it.
            if stride.to == start {
                return Ok(());
            }
            if !stride.sight.is_clear()
                || self.occupants::<PLAIN>(piece, table, stride) != Occupants::None
                || stride.sight == Sight::Open
                    && !self.crosses::<PLAIN>(piece, table, stride, length + 1)?
            {
                break;
            }
            (last, length) = (Some(stride), length + 1);
            if length == table.ray.range {
                return Ok(());
            }
        }
        match last {
            Some(last) if last.sight == Sight::Open => {
                self.land::<PLAIN>(piece, table, last, (length, start))
            }
            Some(_) | None => Ok(()),
        }
    }

    fn hop(&mut self, piece: PieceNumber, table: &RayTable) -> Result<()> {
        let (start, mut screen) = (self.anchor(piece), None);
        let mut at = start;
        for length in 1..=table.ray.range {
            let stride = self.stride::<false>(piece, table, at);
            let Some(stride) = stride.filter(|it| it.to != start) else { break };
            at = stride.to;
            let is_clear = stride.sight.is_clear();
            let occupants = if is_clear {
                self.occupants::<false>(piece, table, stride)
            } else {
                Occupants::Several
            };
            let Some(screen) = screen else {
                screen = (occupants != Occupants::None).then_some(at);
                self.jump_over(occupants);
                continue;
            };
            if occupants != Occupants::None {
                let attempt = Attempted { screen, ..self.along(piece, table, stride, length) };
                return self.meet(attempt, table, stride, occupants);
            }
            if stride.sight == Sight::Open {
                self.land::<false>(piece, table, stride, (length, screen))?;
            }
            if table.ray.gait == Gait::HopNext {
                break;
            }
        }
        Ok(())
    }

    /// The step from `at`, unless the board, a fence or the guard forbids it.
    #[inline(always)]
    fn stride<'t, const PLAIN: bool>(
        &mut self,
        piece: PieceNumber,
        table: &'t RayTable,
        at: CellId,
    ) -> Option<&'t Stride> {
        let stride = &table.strides[usize::from(at)];
        let is_made = stride.sight != Sight::Outside
            && (PLAIN || table.ray.guard.is_empty() || self.passes_guard(piece, table, at));
        is_made.then_some(stride)
    }

    fn passes_guard(&mut self, piece: PieceNumber, table: &RayTable, at: CellId) -> bool {
        let (kind, guard, guarded) =
            (self.rules.kind_of(piece), &table.ray.guard, table.guarded(at));
        let occupants = |place: usize| match kind.sights.get(usize::from(guarded[place])) {
            Some(sight) if sight.is_clear() => self.occupants_at(piece, kind, guarded[place]),
            Some(_) | None => Occupants::Several,
        };
        let passes =
            guard.permits(|place, _| (occupants(place) == Occupants::None).into()) & 1 == 1;
        if passes && let Some(screen) = guard.0.iter().position(|&(_, need)| need == Need::Blocked)
        {
            self.jump_over(occupants(screen));
        }
        passes
    }

    pub(super) fn jump_over(&mut self, screen: Occupants) {
        if let Occupants::One(screen) = screen
            && self.rules.actor(screen).duties.is_jumped
            && self.buffers.pushers.is_empty()
        {
            self.buffers.jumped.push(screen);
        }
    }

    #[inline(always)]
    fn occupants<const PLAIN: bool>(
        &self,
        piece: PieceNumber,
        table: &RayTable,
        stride: &Stride,
    ) -> Occupants {
        if !PLAIN && !table.is_narrow {
            return self.occupants_at(piece, self.rules.kind_of(piece), stride.to);
        }
        let owner = self.position.owner[usize::from(stride.front)];
        if owner == NOBODY || owner == piece { Occupants::None } else { Occupants::One(owner) }
    }

    pub(super) fn occupants_at(
        &self,
        piece: PieceNumber,
        kind: &PieceKind,
        anchor: CellId,
    ) -> Occupants {
        let owners = kind.cells(anchor).iter().map(|&cell| self.position.owner[usize::from(cell)]);
        let mut others = owners.filter(|&owner| owner != NOBODY && owner != piece);
        match others.next() {
            None => Occupants::None,
            Some(first) if others.all(|other| other == first) => Occupants::One(first),
            Some(_) => Occupants::Several,
        }
    }

    #[inline(always)]
    fn along(
        &self,
        piece: PieceNumber,
        table: &RayTable,
        stride: &Stride,
        length: u64,
    ) -> Attempted {
        let (by, screen) = (table.ray.by, self.anchor(piece));
        Attempted {
            piece,
            to: stride.to,
            screen,
            ruling: table.ruling,
            by,
            whole: by * length as i64,
            length,
        }
    }

    #[inline(always)]
    fn crosses<const PLAIN: bool>(
        &mut self,
        piece: PieceNumber,
        table: &RayTable,
        stride: &Stride,
        length: u64,
    ) -> Result<bool> {
        if PLAIN || !table.asks_to_cross {
            return Ok(stride.crosses);
        }
        self.ask(&self.along(piece, table, stride, length), Umpire::lets_cross)
    }

    /// Ends a quiet move on open, empty ground.
    #[inline(always)]
    fn land<const PLAIN: bool>(
        &mut self,
        piece: PieceNumber,
        table: &RayTable,
        stride: &Stride,
        (length, screen): (u64, CellId),
    ) -> Result<()> {
        let is_alone = PLAIN || self.buffers.pushers.is_empty() && self.buffers.jumped.is_empty();
        match stride.verdict {
            _ if !PLAIN && table.captures => {}
            Verdict::Refused if is_alone => {}
            Verdict::Costs(cost) if is_alone => {
                let (mover, from) = (Displacement { piece, to: stride.to }, self.anchor(piece));
                self.found.moves.push(table.quiet_move(mover, from, cost, self.position.state));
            }
            Verdict::Refused | Verdict::Costs(_) | Verdict::Ask => {
                self.arrive(Attempted { screen, ..self.along(piece, table, stride, length) })?
            }
        }
        Ok(())
    }

    /// Takes or pushes what is in the way, if the ray can.
    #[inline(always)]
    fn meet(
        &mut self,
        attempt: Attempted,
        table: &RayTable,
        stride: &Stride,
        occupants: Occupants,
    ) -> Result<()> {
        match occupants {
            Occupants::One(other) if stride.sight == Sight::Open && table.captures => {
                self.take(attempt, other)
            }
            Occupants::One(other) if stride.sight == Sight::Open && table.pushes => {
                self.push(attempt, other)
            }
            Occupants::None | Occupants::One(_) | Occupants::Several => Ok(()),
        }
    }

    #[inline(never)]
    pub(super) fn take(&mut self, attempt: Attempted, prey: PieceNumber) -> Result<()> {
        if !self.rules.actor(prey).duties.is_taken_by[self.rules.actor(attempt.piece).side as usize]
        {
            return Ok(());
        }
        let first = self.found.others.len();
        self.found.others.push(Displacement { piece: prey, to: GONE });
        self.conclude(attempt, first)
    }

    #[inline(never)]
    fn push(&mut self, attempt: Attempted, pushed: PieceNumber) -> Result<()> {
        let pushers = &self.buffers.pushers;
        let can_push = self.rules.actor(pushed).duties.is_pushed
            && pushers.len() < self.rules.chain
            && pushers.iter().all(|pusher| pusher.piece != pushed);
        if !can_push || !pushers.is_empty() && !self.can_be_pushed(&attempt)? {
            return Ok(());
        }
        self.buffers.pushers.push(attempt);
        let outcome = self.move_piece(pushed);
        self.buffers.pushers.pop();
        outcome
    }

    /// Whether the piece that is being pushed may answer with this move.
    fn can_be_pushed(&mut self, attempt: &Attempted) -> Result<bool> {
        let Some(pusher) = self.buffers.pushers.last() else { return Ok(true) };
        let times = attempt.whole.longest() / pusher.whole.longest().max(1);
        if times == 0 || pusher.whole * times as i64 != attempt.whole {
            return Ok(false);
        }
        let is_free = !self.ruling(attempt.piece, attempt.ruling).is_tested_when_pushed();
        Ok(is_free || self.ask(attempt, Umpire::allows_push)?)
    }

    /// Ends a quiet move on cells that are free, and lets any pushers land behind it.
    #[inline(never)]
    pub(super) fn arrive(&mut self, attempt: Attempted) -> Result<()> {
        let first = self.found.others.len();
        let Some(&mover) = self.buffers.pushers.first() else {
            return self.conclude(attempt, first);
        };
        if !self.can_be_pushed(&attempt)? {
            return Ok(());
        }
        let (rules, pushers) = (self.rules, &self.buffers.pushers);
        let ahead = |place: usize| pushers[place + 1..].iter().chain([&attempt]);
        let is_blocked = pushers.iter().enumerate().any(|(place, pusher)| {
            let cells = rules.kind_of(pusher.piece).cells(pusher.to);
            ahead(place).any(|other| rules.kind_of(other.piece).overlaps(other.to, cells))
        });
        if is_blocked {
            return Ok(());
        }
        self.found.others.extend(ahead(0).map(|it| Displacement { piece: it.piece, to: it.to }));
        self.conclude(mover, first)
    }

    /// Adds the mover's move, if its hooks allow. What it displaces is listed from `first` on.
    fn conclude(&mut self, attempt: Attempted, first: usize) -> Result<()> {
        let Some((state, own)) = self.ask(&attempt, Umpire::judge)? else {
            self.found.others.truncate(first);
            return Ok(());
        };
        for &piece in &self.buffers.jumped {
            if self.found.others[first..].iter().all(|other| other.piece != piece) {
                self.found.others.push(Displacement { piece, to: GONE });
            }
        }
        let (Attempted { piece, to, by, .. }, rules) = (attempt, self.rules);
        let ruling = self.ruling(piece, attempt.ruling);
        let toll = if ruling.shape.lands() {
            rules.kind_of(piece).tolls[usize::from(to)]
        } else {
            rules.bare_toll
        };
        self.found.moves.push(PieceMove {
            mover: Displacement { piece, to },
            from: self.anchor(piece),
            rests_at: to,
            others: first as u32..self.found.others.len() as u32,
            cost: rules.rounding.product(own, toll).plus(Cost::ZERO)?,
            state,
            listed: ruling.listed,
            signs: signs(by),
        });
        Ok(())
    }

    /// Only a piece that has an umpire is ever moved.
    pub(super) fn player(&self, piece: PieceNumber) -> usize {
        self.rules.kind_of(piece).player.unwrap_or(0)
    }

    pub(super) fn ruling(&self, piece: PieceNumber, place: usize) -> &'a Ruling<'a> {
        &self.rules.umpires[self.player(piece)].rulings[place]
    }

    /// Puts `question` about a landing to the piece's umpire.
    #[inline]
    pub(super) fn ask<T>(
        &mut self,
        &Attempted { piece, to, screen, ruling, by, length, .. }: &Attempted,
        question: impl FnOnce(&Umpire<'a>, (&Ruling, &Bid), u64, &mut [i64]) -> Result<T>,
    ) -> Result<T> {
        let (rules, player) = (self.rules, self.player(piece));
        let (actor, kind, umpire) =
            (rules.actor(piece), rules.kind_of(piece), &rules.umpires[player]);
        if umpire.reads_position {
            if !std::mem::replace(&mut self.buffers.is_shown, true) {
                rules.show(&self.position.at);
            }
            rules.arrangement.set_mover(Some(actor.member));
        }
        let (from, to) = (kind.first_cell(self.anchor(piece)), kind.first_cell(to));
        let met = rules.actors.get(usize::from(self.position.owner[to.index()]));
        let (met, screen) = (met.map_or(0, |met| met.symbol), Node(screen.into()));
        let bid = Bid { kind: actor.kind, from, to, by, length, screen, met };
        let registers = &mut self.buffers.registers[player];
        question(umpire, (&umpire.rulings[ruling], &bid), self.position.state, registers)
    }
}
