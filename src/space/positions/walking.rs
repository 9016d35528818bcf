//! A lone mover whose steps are free, as a keeper's are when only pushes count.
//!
//! Where it stands within the region that it can walk about makes no difference. So a search has one
//! position for the whole region, and its moves are the pushes and captures from anywhere in it.

use super::position::{CellId, GONE, NOBODY, PieceNumber};
use super::ray_table::Verdict;
use super::rulebook::Rulebook;
use crate::base::Cost;
use crate::board::Sight;

pub(super) struct Walker {
    pub(super) piece: PieceNumber,
    /// For each cell, the cells that one free step leads to. The rest of its `degree` places hold itself.
    neighbours: Vec<CellId>,
    degree: usize,
}

/// The cells that a walker can reach.
#[derive(Default)]
pub(super) struct WalkedRegion {
    /// They are in the order of their distance.
    cells: Vec<CellId>,
    len: usize,
    /// [`NOBODY`] for each cell that is free and not yet reached.
    blocked: Vec<PieceNumber>,
}

impl WalkedRegion {
    #[inline]
    pub(super) fn cells(&self) -> &[CellId] {
        &self.cells[..self.len]
    }
}

impl Walker {
    /// The puzzle's mover, if it is the only one, covers one cell, and makes each quiet move by a free
    /// leap that it can take back. No formula may look at where the pieces are.
    pub(super) fn find(rules: &Rulebook) -> Option<Self> {
        let mut movers = (0..).zip(&rules.actors).filter(|(_, actor)| actor.duties.moves);
        let ((piece, actor), None) = (movers.next()?, movers.next()) else { return None };
        let (kind, repertoire) = (&rules.kinds[actor.kind], &rules.repertoires[actor.kind]);
        let quiet = Vec::from_iter(repertoire.rays.iter().filter(|table| !table.captures));
        let is_simple = kind.offsets.len() == 1
            && repertoire.others.is_empty()
            && quiet.iter().all(|table| table.is_plain && table.ray.is_leap())
            && kind.can_stand(rules.stage.lineup.members[actor.member].anchor)
            && !rules.umpires.iter().chain([&rules.of_goal]).any(|umpire| umpire.reads_position);
        if !is_simple || quiet.is_empty() {
            return None;
        }
        let mut neighbours = Vec::new();
        for cell in 0..kind.sights.len() as CellId {
            for stride in quiet.iter().map(|table| &table.strides[usize::from(cell)]) {
                neighbours.push(match stride.verdict {
                    _ if stride.sight != Sight::Open || !kind.can_stand(cell) => cell,
                    Verdict::Refused => cell,
                    Verdict::Costs(Cost::ZERO) => stride.to,
                    Verdict::Costs(_) | Verdict::Ask => return None,
                });
            }
        }
        let walker = Self { piece, neighbours, degree: quiet.len() };
        let leads_back =
            |cell| walker.around(cell).iter().all(|&next| walker.around(next).contains(&cell));
        (0..kind.sights.len() as CellId).all(leads_back).then_some(walker)
    }

    #[inline(always)]
    pub(super) fn around(&self, cell: CellId) -> &[CellId] {
        &self.neighbours[usize::from(cell) * self.degree..][..self.degree]
    }

    /// Fills in the region round `start`, which `owner` must leave free, and gives its first cell.
    #[inline]
    pub(super) fn flood(
        &self,
        start: CellId,
        owner: &[PieceNumber],
        region: &mut WalkedRegion,
    ) -> CellId {
        let WalkedRegion { cells, len, blocked } = region;
        cells.resize(owner.len() + 1, GONE);
        blocked.clear();
        blocked.extend_from_slice(owner);
        let (mut done, mut end, mut first) = (0, 1, start);
        (cells[0], blocked[usize::from(start)]) = (start, self.piece);
        while done < end {
            let cell = cells[done];
            first = first.min(cell);
            // A branch on whether a cell is new would be mispredicted half of the time.
            for &next in self.around(cell) {
                cells[end] = next;
                end += usize::from(
                    std::mem::replace(&mut blocked[usize::from(next)], self.piece) == NOBODY,
                );
            }
            done += 1;
        }
        *len = end;
        first
    }

    /// The cells of a shortest walk across `region`, from its start to `end`.
    pub(super) fn way(&self, region: &WalkedRegion, end: CellId) -> Vec<CellId> {
        let cells = region.cells();
        // Each cell was reached from the earliest of its neighbours.
        let before = |&cell: &CellId| {
            cells
                .iter()
                .copied()
                .find(|other| self.around(cell).contains(other))
                .filter(|_| cell != cells[0])
        };
        let mut way = Vec::from_iter(std::iter::successors(Some(end), before));
        way.reverse();
        way
    }
}
