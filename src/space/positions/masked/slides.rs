//! Pieces that leap, slide or glide, and never push or take one another.

use std::ops::Range;

use super::MaskedMoves;
use super::cell_mask::{CellMask, MaskedCells};
use crate::base::Cost;
use crate::board::Sight;
use crate::rule::Gait;
use crate::space::positions::classes::PieceClass;
use crate::space::positions::key_layout::{KeyChange, KeyLayout, append};
use crate::space::positions::position::{CellId, Displacement, PieceMove, PieceNumber};
use crate::space::positions::ray_table::{RayTable, Verdict};
use crate::space::positions::rulebook::Rulebook;
use crate::space::positions::workbench::Workbench;

/// With more stops than this, the tables take longer to make than most searches would gain.
const MOST_STOPS: usize = 1 << 17;

pub(super) struct MaskedSlides<const WORDS: usize> {
    /// For each piece, where the stances of its class begin. A class has one for each cell of the board.
    firsts: Vec<usize>,
    stances: Vec<Stance<WORDS>>,
    /// For each stop along a ray: the cells that must be free to get there, and the move that ends there.
    ways: Vec<CellMask<WORDS>>,
    stops: Vec<Option<(PieceMove, Option<KeyChange>)>>,
    /// The stops of each glide, the nearest first.
    glides: Vec<Range<u32>>,
    /// No position has more moves.
    most_moves: usize,
}

/// A piece at one anchor.
#[derive(Clone)]
struct Stance<const WORDS: usize> {
    covers: CellMask<WORDS>,
    /// The stops of all its leaps and slides, and its part of the glides.
    slides: Range<u32>,
    glides: Range<u32>,
}

/// Where a ray leads on an empty board, step by step: the anchor, and the cost if a move may end there.
/// `None` if a hook would have to be asked.
fn course(table: &RayTable, start: CellId) -> Option<Vec<(CellId, Option<Cost>)>> {
    let (mut course, mut at) = (Vec::<(CellId, Option<Cost>)>::new(), start);
    let is_endless = loop {
        let stride = &table.strides[usize::from(at)];
        let is_made = stride.sight != Sight::Outside;
        if course.len() as u64 == table.ray.range || is_made && stride.to == start {
            break true;
        }
        if !stride.sight.is_clear() || !stride.crosses {
            break false;
        }
        at = stride.to;
        course.push(match stride.verdict {
            _ if stride.sight != Sight::Open => (at, None),
            Verdict::Costs(cost) => (at, Some(cost)),
            Verdict::Refused => (at, None),
            Verdict::Ask => return None,
        });
    };
    if let Some((_, cost)) =
        course.last_mut().filter(|_| is_endless && table.ray.gait == Gait::Glide)
    {
        *cost = None;
    }
    Some(course)
}

impl<const WORDS: usize> MaskedSlides<WORDS> {
    /// It supports rays with no guard, whose hooks the tables know.
    pub(super) fn new(
        rules: &Rulebook,
        classes: &[PieceClass],
        layout: &KeyLayout,
        cells: &MaskedCells,
    ) -> Option<Self> {
        let is_supported = |table: &RayTable| {
            matches!(table.ray.gait, Gait::Slide | Gait::Glide)
                && table.ray.guard.is_empty()
                && !table.asks_to_cross
        };
        let mut repertoires = rules.repertoires.iter();
        if rules.has_contact()
            || !repertoires.all(|it| it.others.is_empty() && it.rays.iter().all(is_supported))
            || classes.len() * rules.stage.cells() > MOST_STOPS
        {
            return None;
        }
        let unused = Stance { covers: CellMask::EMPTY, slides: 0..0, glides: 0..0 };
        let mut own = Self {
            firsts: Vec::new(),
            stances: vec![unused; classes.len() * rules.stage.cells()],
            ways: Vec::new(),
            stops: Vec::new(),
            glides: Vec::new(),
            most_moves: 0,
        };
        for (place, class) in classes.iter().enumerate() {
            let (first, mut most_moves) = (place * rules.stage.cells(), 0);
            for &anchor in &class.anchors {
                let at = Displacement { piece: class.pieces.start as PieceNumber, to: anchor };
                let stance = own.add_stance(rules, layout, cells, at)?;
                most_moves = most_moves.max(stance.slides.len() + stance.glides.len());
                own.stances[first + usize::from(anchor)] = stance;
            }
            own.firsts.extend(class.pieces.clone().map(|_| first));
            own.most_moves += most_moves * class.pieces.len();
        }
        Some(own)
    }

    fn add_stance(
        &mut self,
        rules: &Rulebook,
        layout: &KeyLayout,
        cells: &MaskedCells,
        Displacement { piece, to: from }: Displacement,
    ) -> Option<Stance<WORDS>> {
        let (kind, rays) = (rules.kind_of(piece), &rules.repertoires[rules.actor(piece).kind].rays);
        let covers = cells.mask(kind.cells(from));
        let (first_stop, first_glide) = (self.stops.len() as u32, self.glides.len() as u32);
        let mut slides = first_stop..first_stop;
        for gait in [Gait::Slide, Gait::Glide] {
            for table in rays.iter().filter(|table| table.ray.gait == gait) {
                let (first, mut way) = (self.stops.len() as u32, CellMask::EMPTY);
                for (to, cost) in course(table, from)? {
                    let mover = Displacement { piece, to };
                    let made = cost.filter(|_| layout.allows(mover)).map(|cost| {
                        (table.quiet_move(mover, from, cost, 0), layout.change(from, mover))
                    });
                    way = way | cells.mask(kind.cells(to)) & !covers;
                    if made.is_some() || gait == Gait::Glide {
                        self.ways.push(way);
                        self.stops.push(made);
                    }
                }
                let stops = first..self.stops.len() as u32;
                if gait == Gait::Slide {
                    slides.end = stops.end;
                } else if !stops.is_empty() {
                    self.glides.push(stops);
                }
            }
        }
        let glides = first_glide..self.glides.len() as u32;
        (self.stops.len() <= MOST_STOPS).then_some(Stance { covers, slides, glides })
    }
}

#[inline(always)]
fn part<'a, T>(items: &'a [T], range: &Range<u32>) -> &'a [T] {
    &items[range.start as usize..range.end as usize]
}

impl<const WORDS: usize> MaskedMoves for MaskedSlides<WORDS> {
    fn expand(&self, layout: &KeyLayout, bench: &mut Workbench) {
        let Workbench { position, key, found, keys, reached, .. } = bench;
        let stance =
            |(&first, &anchor): (&usize, &CellId)| &self.stances[first + usize::from(anchor)];
        let stances = self.firsts.iter().zip(&position.at).map(stance);
        let occupied = stances.clone().fold(CellMask::EMPTY, |all, it| all | it.covers);
        reached.resize(self.most_moves + 1, (0, 0));
        let (reached, mut count) = (&mut reached[..], 0);
        for (piece, stance) in (0..).zip(stances) {
            // A branch on whether a way is free would often be mispredicted.
            for (stop, way) in stance.slides.clone().zip(part(&self.ways, &stance.slides)) {
                reached[count] = (piece, stop);
                count += usize::from(!way.meets(occupied));
            }
            for stops in part(&self.glides, &stance.glides) {
                let ways = part(&self.ways, stops);
                let length = if ways[ways.len() - 1].meets(occupied) {
                    ways.iter().take_while(|way| !way.meets(occupied)).count()
                } else {
                    ways.len()
                };
                reached[count] = (piece, (stops.start + length as u32).wrapping_sub(1));
                count += usize::from(length > 0);
            }
        }
        found.clear();
        keys.clear();
        for &(piece, stop) in &reached[..count] {
            let Some((made, change)) = &self.stops[stop as usize] else { continue };
            let mover = Displacement { piece, ..made.mover };
            found.moves.push(PieceMove { mover, ..made.clone() });
            match (&key[..], change) {
                (&[word], Some(change)) => keys.push(word ^ change.bits),
                (_, Some(change)) => append(keys, key)[change.word] ^= change.bits,
                (_, None) => _ = layout.displace(mover, &position.at, append(keys, key)),
            }
        }
    }
}
