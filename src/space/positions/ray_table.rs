//! One ray of one kind of piece, with all that no other piece can change worked out for each anchor.

use super::kind::{PieceKind, beside};
use super::position::{CellId, Displacement, GONE, PieceMove};
use crate::base::{Cost, Rounding};
use crate::board::Sight;
use crate::geometry::{Node, Offset, direction};
use crate::rule::{Gait, Need, Ray};
use crate::space::hooked::{Bid, Ruling, Umpire};

/// What the hooks say of a quiet move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Refused,
    Costs(Cost),
    /// It depends on the position, the variables or where the move began.
    Ask,
}

/// One step along the ray.
#[derive(Clone, Copy)]
pub(super) struct Stride {
    pub(super) to: CellId,
    /// If the table [is narrow](RayTable::is_narrow), the one cell that the step newly covers.
    pub(super) front: CellId,
    /// What the ground is there. It is `Outside` if the step cannot be made at all.
    pub(super) sight: Sight,
    /// False if the tile there never lets a slide cross.
    pub(super) crosses: bool,
    pub(super) verdict: Verdict,
}

pub(super) struct RayTable {
    pub(super) ray: Ray,
    /// The place of its ruling among the umpire's.
    pub(super) ruling: usize,
    pub(super) listed: u32,
    pub(super) direction: Offset,
    pub(super) signs: [i8; 3],
    pub(super) captures: bool,
    pub(super) pushes: bool,
    /// Whether each step covers only one new cell.
    pub(super) is_narrow: bool,
    /// Whether the umpire must be asked if a cell can be crossed.
    pub(super) asks_to_cross: bool,
    /// Whether it is a narrow, quiet slide or glide with no guard, which crosses as its table says.
    pub(super) is_plain: bool,
    /// The step from each anchor.
    pub(super) strides: Vec<Stride>,
    /// For each anchor, the anchors that the guard looks at.
    guarded: Vec<CellId>,
}

/// What a table is made with.
pub(super) struct Tabulator<'a> {
    pub(super) kind: &'a PieceKind,
    pub(super) kind_place: usize,
    pub(super) umpire: &'a Umpire<'a>,
    pub(super) rounding: Rounding,
    pub(super) registers: &'a mut [i64],
}

impl Tabulator<'_> {
    /// The verdict on `bid` before the ground is paid for. A mistake counts only if a search comes to it.
    fn verdict(&mut self, ruling: &Ruling, bid: &Bid) -> Verdict {
        match self.umpire.judge((ruling, bid), 0, self.registers) {
            Ok(Some((_, cost))) => Verdict::Costs(cost),
            Ok(None) => Verdict::Refused,
            Err(_) => Verdict::Ask,
        }
    }

    fn bid(&self, ray: &Ray, [from, to]: [Node; 2]) -> Bid {
        Bid { kind: self.kind_place, from, to, by: ray.by, length: 1, screen: from, met: 0 }
    }

    /// The verdict on every move of a ruling, if nothing about a move bears on it.
    pub(super) fn sole_verdict(&mut self, ruling: &Ruling, ray: &Ray) -> Option<Verdict> {
        let varies = ruling.reads_start() || ruling.reads_end() || ruling.reads_met();
        (ruling.is_local() && !varies).then(|| self.verdict(ruling, &self.bid(ray, [Node(0); 2])))
    }

    /// The table of `ray`, which has the ruling at this `place`.
    pub(super) fn table(&mut self, ray: &Ray, place: usize, pushes: bool) -> RayTable {
        let (kind, ruling) = (self.kind, &self.umpire.rulings[place]);
        let is_known = ruling.is_local()
            && (ray.is_leap() || !ruling.reads_start())
            && (kind.offsets.len() == 1 || !ruling.reads_met());
        let is_new = |by: &&Offset| !kind.offsets.contains(&(**by + ray.by));
        let fronts = Vec::from_iter(kind.offsets.iter().filter(is_new));
        let mut table = RayTable {
            ray: ray.clone(),
            ruling: place,
            listed: ruling.listed,
            direction: direction(ray.by),
            signs: signs(ray.by),
            captures: ruling.captures,
            pushes: pushes && ray.is_leap() && !ruling.captures,
            is_narrow: kind.offsets.len() == 1 || fronts.len() == 1 && !ray.is_hop(),
            asks_to_cross: ruling.may_be_stopped() && !is_known,
            is_plain: false,
            strides: Vec::with_capacity(kind.sights.len()),
            guarded: Vec::new(),
        };
        let (shape, sole) = (&kind.board.shape, self.sole_verdict(ruling, ray));
        for from in 0..kind.sights.len() as CellId {
            table.guarded.extend(ray.guard.0.iter().map(|&(by, _)| beside(shape, from, by)));
            let to = beside(shape, from, ray.by);
            let mut stride = Stride {
                to,
                front: to,
                sight: Sight::Outside,
                crosses: true,
                verdict: Verdict::Ask,
            };
            if to != GONE && table.may_step(kind, from) {
                stride.sight = kind.sights[usize::from(to)];
            }
            if stride.sight.is_clear() && kind.offsets.len() > 1 {
                stride.front = beside(shape, to, *fronts[0]);
            }
            // A hop goes on from a wall, and a piece may start on what its own terrain makes one.
            let is_made = || {
                kind.sights[usize::from(from)].is_clear() || ray.is_hop() || kind.may_be_at(from)
            };
            if stride.sight == Sight::Open && is_known && is_made() {
                let bid = self.bid(ray, [Node(from.into()), kind.first_cell(to)]);
                let bid =
                    if ray.is_leap() { Bid { from: kind.first_cell(from), ..bid } } else { bid };
                stride.verdict = match sole.unwrap_or_else(|| self.verdict(ruling, &bid)) {
                    Verdict::Costs(own) => {
                        Verdict::Costs(self.rounding.product(own, kind.tolls[usize::from(to)]))
                    }
                    verdict @ (Verdict::Refused | Verdict::Ask) => verdict,
                };
                match self.umpire.lets_cross((ruling, &bid), 0, self.registers) {
                    Ok(crosses) => stride.crosses = crosses,
                    Err(_) => table.asks_to_cross = true,
                }
            }
            table.strides.push(stride);
        }
        table.is_plain = table.is_narrow
            && matches!(ray.gait, Gait::Slide | Gait::Glide)
            && ray.guard.is_empty()
            && !table.asks_to_cross
            && !table.captures;
        table
    }
}

pub(super) fn signs(by: Offset) -> [i8; 3] {
    by.parts().map(|part| part.signum() as i8)
}

impl RayTable {
    /// A move along it that touches no other piece, and leaves the variables in this `state`.
    #[inline(always)]
    pub(super) fn quiet_move(
        &self,
        mover: Displacement,
        from: CellId,
        cost: Cost,
        state: u64,
    ) -> PieceMove {
        let (rests_at, listed, signs) = (mover.to, self.listed, self.signs);
        PieceMove { mover, from, rests_at, others: 0..0, cost, state, listed, signs }
    }

    /// The anchors that the guard looks at for the step from `from`, in the guard's order.
    #[inline]
    pub(super) fn guarded(&self, from: CellId) -> &[CellId] {
        let count = self.ray.guard.0.len();
        &self.guarded[usize::from(from) * count..][..count]
    }

    /// Whether fences and the guard allow the step from `from`, if the other pieces stand where that needs.
    fn may_step(&self, kind: &PieceKind, from: CellId) -> bool {
        let (guard, guarded) = (&self.ray.guard, self.guarded(from));
        let is_clear = |place: usize, _| {
            let sight = kind.sights.get(usize::from(guarded[place]));
            u64::from(guard.0[place].1 != Need::Blocked && sight.is_some_and(|it| it.is_clear()))
        };
        guard.permits(is_clear) & 1 == 1 && !self.ray.is_fenced(&kind.board, Node(from.into()))
    }

    /// The cost of all its moves, if they are all allowed and cost the same.
    pub(super) fn even_cost(&self, kind: &PieceKind) -> Option<Option<Cost>> {
        let made = self.strides.iter().zip(&kind.sights);
        let mut made =
            made.filter(|(stride, sight)| stride.sight == Sight::Open && sight.is_clear());
        made.try_fold(None, |known, (stride, _)| match stride.verdict {
            Verdict::Costs(cost) if known.is_none_or(|known| known == cost) => Some(Some(cost)),
            Verdict::Costs(_) | Verdict::Refused | Verdict::Ask => None,
        })
    }
}
