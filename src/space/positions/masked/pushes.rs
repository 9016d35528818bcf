//! A [`Walker`] that pushes one piece at a time, where every piece covers one cell and only leaps.

use std::ops::Range;

use super::cell_mask::{CellMask, MaskedCells};
use super::moves::MaskedMoves;
use crate::space::positions::classes::PieceClass;
use crate::space::positions::key_layout::{KeyLayout, append};
use crate::space::positions::move_finder::{FinderBuffers, MoveFinder};
use crate::space::positions::position::{
    CellId, Displacement, GONE, MoveList, NOBODY, PieceMove, PieceNumber, Position,
};
use crate::space::positions::rulebook::Rulebook;
use crate::space::positions::walking::Walker;
use crate::space::positions::workbench::Workbench;

pub(super) struct MaskedPushes<const WORDS: usize> {
    walker: PieceNumber,
    cells: MaskedCells,
    /// The bit of each cell of the board.
    bits: Vec<CellMask<WORDS>>,
    /// For each bit, the cells that one free step leads to.
    neighbours: Vec<CellMask<WORDS>>,
    /// Each piece that is pushed, and where the stances of its class begin.
    boxes: Vec<(PieceNumber, usize)>,
    stances: Vec<BoxStance<WORDS>>,
    pushes: Vec<Push<WORDS>>,
    /// The cells that must all have a box at the end.
    to_fill: CellMask<WORDS>,
    /// Whether each push, and its pusher's way back, is also a step that the walker can make.
    has_corrals: bool,
}

/// A pushed piece at one anchor.
#[derive(Clone)]
struct BoxStance<const WORDS: usize> {
    bit: CellMask<WORDS>,
    /// The same, unless the target lets it stay there.
    stray: CellMask<WORDS>,
    pushes: Range<usize>,
}

struct Push<const WORDS: usize> {
    /// Where the walker sets out, and where the box lands.
    origin: CellMask<WORDS>,
    landing: CellMask<WORDS>,
    /// The neighbours of the landing.
    beside: CellMask<WORDS>,
    to: CellId,
    made: PieceMove,
}

/// Every push of one piece on an empty board, in the order of its anchors. `None` if a hook fails.
fn lone_pushes(
    rules: &Rulebook,
    walker: PieceNumber,
    origins: &[CellId],
    pushed: PieceNumber,
) -> Option<Vec<(PieceMove, CellId)>> {
    let (buffers, found) = (&mut FinderBuffers::new(rules), &mut MoveList::default());
    let mut position = Position::empty(rules.actors.len(), rules.stage.cells());
    for table in &rules.repertoires[rules.actor(walker).kind].rays {
        for &origin in origins {
            let ahead = table.strides[usize::from(origin)].to;
            if ahead == GONE || ahead == origin || !rules.kind_of(pushed).may_be_at(ahead) {
                continue;
            }
            for (piece, cell) in [(walker, origin), (pushed, ahead)] {
                (position.at[usize::from(piece)], position.owner[usize::from(cell)]) =
                    (cell, piece);
            }
            MoveFinder { rules, position: &position, buffers, found }
                .follow_any(walker, table)
                .ok()?;
            [origin, ahead].iter().for_each(|&cell| position.owner[usize::from(cell)] = NOBODY);
        }
    }
    let with_landing =
        |made: &PieceMove| Some((made.clone(), made.others(&found.others).first()?.to));
    let mut pushes = Vec::from_iter(found.moves.iter().filter_map(with_landing));
    pushes.sort_by_key(|(made, _)| made.mover.to);
    Some(pushes)
}

impl<const WORDS: usize> MaskedPushes<WORDS> {
    pub(super) fn new(
        rules: &Rulebook,
        classes: &[PieceClass],
        walker: &Walker,
        cells: MaskedCells,
    ) -> Option<Self> {
        let only_leaps = |kind: usize| {
            let repertoire = &rules.repertoires[kind];
            rules.kinds[kind].offsets.len() == 1
                && repertoire.others.is_empty()
                && repertoire.rays.iter().all(|it| it.ray.is_leap() && it.ray.guard.is_empty())
        };
        if rules.chain != 1
            || !(0..rules.kinds.len()).all(only_leaps)
            || rules.actors.iter().any(|actor| actor.duties.may_leave())
        {
            return None;
        }
        let mut own = Self {
            walker: walker.piece,
            bits: (0..rules.stage.cells() as CellId).map(|cell| cells.mask(&[cell])).collect(),
            neighbours: cells.0.iter().map(|&cell| cells.mask(walker.around(cell))).collect(),
            cells,
            boxes: Vec::new(),
            stances: Vec::new(),
            pushes: Vec::new(),
            to_fill: CellMask::EMPTY,
            has_corrals: true,
        };
        let is_walker = |class: &&PieceClass| class.pieces.contains(&walker.piece.into());
        let origins = &classes.iter().find(is_walker)?.anchors;
        for class in classes.iter().filter(|class| !is_walker(class)) {
            let pushes =
                lone_pushes(rules, walker.piece, origins, class.pieces.start as PieceNumber)?;
            own.add_class(class, &pushes, walker);
        }
        Some(own)
    }

    fn add_class(&mut self, class: &PieceClass, pushes: &[(PieceMove, CellId)], walker: &Walker) {
        let (first, ends) = (self.stances.len(), class.ends());
        self.boxes.extend(class.pieces.clone().map(|piece| (piece as PieceNumber, first)));
        if ends.len() == class.pieces.len() {
            self.to_fill = self.to_fill | self.cells.mask(&ends);
        }
        let is_live = |anchor: &CellId| class.anchors.binary_search(anchor).is_ok();
        let mut pushes =
            pushes.iter().filter(|(made, to)| is_live(&made.mover.to) && is_live(to)).peekable();
        for (anchor, &bit) in (0..).zip(&self.bits) {
            let (first, around) = (self.pushes.len(), walker.around(anchor));
            while let Some((made, to)) = pushes.next_if(|(made, _)| made.mover.to == anchor) {
                self.has_corrals &= around.contains(to) && around.contains(&made.from);
                let [origin, landing] = [made.from, *to].map(|cell| self.bits[usize::from(cell)]);
                let beside = landing.spread(&self.neighbours);
                self.pushes.push(Push { origin, landing, beside, to: *to, made: made.clone() });
            }
            let stray = if ends.binary_search(&anchor).is_ok() { CellMask::EMPTY } else { bit };
            self.stances.push(BoxStance { bit, stray, pushes: first..self.pushes.len() });
        }
    }

    /// Takes out of `free` all that can be walked to from `edge`. It stops early once `sought` is out,
    /// and gives the edge that is left.
    #[inline(always)]
    fn walk(
        &self,
        mut edge: CellMask<WORDS>,
        free: &mut CellMask<WORDS>,
        sought: CellMask<WORDS>,
    ) -> CellMask<WORDS> {
        while !edge.is_empty() && free.meets(sought) {
            edge = edge.spread(&self.neighbours) & *free;
            *free = *free ^ edge;
        }
        edge
    }

    /// Where the walker can go after a `push` of the box on `from`, if it could go to `region` before.
    #[inline(always)]
    fn region_after(
        &self,
        (from, push): (CellMask<WORDS>, &Push<WORDS>),
        occupied: CellMask<WORDS>,
        region: CellMask<WORDS>,
    ) -> CellMask<WORDS> {
        let floor = !(occupied ^ from ^ push.landing);
        // The old region is still whole if the walker can get back into it, and round the box.
        let round = if region.meets(push.landing) { push.beside & region } else { CellMask::EMPTY };
        let (mut free, sought) = (floor ^ from, round | push.origin);
        let edge = self.walk(from, &mut free, sought);
        if !free.meets(sought) {
            free = free & !region;
            self.walk(edge & !region, &mut free, floor);
        }
        floor ^ free
    }

    /// The boxes whose pushes are enough to try: those of a corral if there is one, or else all.
    ///
    /// A corral is floor that the walker cannot get to, with boxes round it that can at first only be pushed
    /// into it. If it is not finished, some solution must make such a push. That one can be made now
    /// and hinders no other, so some cheapest solution begins with it. If there is none to make, this is a
    /// dead end. This is the "PI-corral" of Brian Damgaard's solver YASS.
    #[inline(always)]
    fn boxes_to_push<'a>(
        &self,
        stances: impl Iterator<Item = &'a BoxStance<WORDS>> + Clone,
        occupied: CellMask<WORDS>,
        region: CellMask<WORDS>,
    ) -> CellMask<WORDS> {
        let (mut fence, mut corral) = (occupied, !(occupied | region));
        loop {
            let waits = |all: bool, push: &Push<WORDS>| {
                all & (fence.meets(push.origin | push.landing)
                    | corral.meets(push.origin)
                    | region.meets(push.origin) & corral.meets(push.landing))
            };
            let mut loose = CellMask::EMPTY;
            for stance in stances.clone().filter(|stance| fence.meets(stance.bit)) {
                if !self.pushes[stance.pushes.clone()].iter().fold(true, waits) {
                    loose = loose | stance.bit;
                }
            }
            fence = fence ^ loose;
            if loose.is_empty() || fence.is_empty() {
                break;
            }
            // A box that can move may let the walker into the floor beside it.
            self.walk(loose, &mut corral, !CellMask::EMPTY);
        }
        let is_unfinished =
            corral.meets(self.to_fill) || stances.into_iter().any(|it| fence.meets(it.stray));
        if is_unfinished && !fence.is_empty() { fence } else { occupied }
    }
}

impl<const WORDS: usize> MaskedMoves for MaskedPushes<WORDS> {
    fn expand(&self, layout: &KeyLayout, bench: &mut Workbench) {
        let Workbench { position: Position { at, .. }, key, found, keys, .. } = bench;
        let anchor = |piece: PieceNumber| usize::from(at[usize::from(piece)]);
        let stances = self.boxes.iter().map(|&(piece, first)| &self.stances[first + anchor(piece)]);
        let occupied = stances.clone().fold(CellMask::EMPTY, |all, it| all | it.bit);
        let start = self.bits[anchor(self.walker)];
        let mut free = !(occupied | start);
        self.walk(start, &mut free, !CellMask::EMPTY);
        let region = !(occupied | free);
        let tried = if self.has_corrals {
            self.boxes_to_push(stances.clone(), occupied, region)
        } else {
            occupied
        };
        found.clear();
        keys.clear();
        for (&(piece, _), stance) in
            self.boxes.iter().zip(stances).filter(|(_, it)| tried.meets(it.bit))
        {
            for push in &self.pushes[stance.pushes.clone()] {
                if !region.meets(push.origin) | occupied.meets(push.landing) {
                    continue;
                }
                let region = self.region_after((stance.bit, push), occupied, region);
                let (rests_at, first) = (self.cells.0[region.first()], found.others.len() as u32);
                let (pushed, next) = (Displacement { piece, to: push.to }, append(keys, key));
                layout.displace(pushed, at, next);
                layout.displace(Displacement { piece: self.walker, to: rests_at }, at, next);
                found.others.push(pushed);
                found.moves.push(PieceMove {
                    rests_at,
                    others: first..first + 1,
                    ..push.made.clone()
                });
            }
        }
    }
}
