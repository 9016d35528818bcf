//! Pieces that leap, slide or glide, and never push or take one another.

use std::ops::Range;

use super::cell_mask::{CellMask, MaskedCells};
use super::moves::MaskedMoves;
use crate::base::{Cost, ones};
use crate::board::Sight;
use crate::rule::Gait;
use crate::space::positions::classes::PieceClass;
use crate::space::positions::key_layout::{KeyChange, KeyLayout, append};
use crate::space::positions::position::{
    CellId, Displacement, MoveList, PieceMove, PieceNumber, Position,
};
use crate::space::positions::ray_table::{RayTable, Verdict};
use crate::space::positions::rulebook::Rulebook;
use crate::space::positions::workbench::Workbench;

/// With more stops than this, the tables take longer to make than most searches would gain.
const MOST_STOPS: usize = 1 << 17;

/// Leaps and slides are tested so many at a time, with no branch on whether each is free.
const BUNDLE: usize = 4;

pub(super) struct MaskedSlides<const WORDS: usize> {
    /// For each piece, where the stances of its class begin. A class has one for each cell of the board.
    firsts: Vec<usize>,
    stances: Vec<Stance<WORDS>>,
    /// For each stop along a ray: the cells that must be free to get there, and the move that ends there.
    ways: Vec<CellMask<WORDS>>,
    stops: Vec<Option<StopMove>>,
    /// Each bundle of leaps and slides to test: its piece, and its place among the stops of that one's stance.
    bundles: Vec<(PieceNumber, usize)>,
    /// The stops of each glide, the nearest first.
    glides: Vec<Range<usize>>,
}

/// A piece at one anchor.
#[derive(Clone)]
struct Stance<const WORDS: usize> {
    covers: CellMask<WORDS>,
    /// The first stop of its leaps and slides. Every stance of a class has as many.
    slides: usize,
    glides: Range<usize>,
}

struct StopMove {
    made: PieceMove,
    change: Option<KeyChange>,
}

/// The stops along one ray, each with its way.
type Stops<const WORDS: usize> = Vec<(CellMask<WORDS>, Option<StopMove>)>;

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
        let unused = Stance { covers: CellMask::EMPTY, slides: 0, glides: 0..0 };
        let mut own = Self {
            firsts: Vec::new(),
            stances: vec![unused; classes.len() * rules.stage.cells()],
            ways: Vec::new(),
            stops: Vec::new(),
            bundles: Vec::new(),
            glides: Vec::new(),
        };
        for (place, class) in classes.iter().enumerate() {
            own.add_class(rules, layout, cells, (class, place * rules.stage.cells()))?;
        }
        Some(own)
    }

    fn add_class(
        &mut self,
        rules: &Rulebook,
        layout: &KeyLayout,
        cells: &MaskedCells,
        (class, first): (&PieceClass, usize),
    ) -> Option<()> {
        let piece = class.pieces.start as PieceNumber;
        let (kind, actor) = (rules.kind_of(piece), rules.actor(piece));
        let (mut slides_by_anchor, mut most) = (Vec::new(), 0);
        for &from in &class.anchors {
            let (covers, first_glide) = (cells.mask(kind.cells(from)), self.glides.len());
            let mut slides = Stops::new();
            for table in &rules.repertoires[actor.kind].rays {
                let mut way = CellMask::EMPTY;
                let stops = course(table, from)?.into_iter().map(|(to, cost)| {
                    let mover = Displacement { piece, to };
                    let stop = cost.filter(|_| layout.allows(mover)).map(|cost| StopMove {
                        made: table.quiet_move(mover, from, cost, 0),
                        change: layout.change(from, mover),
                    });
                    way = way | cells.mask(kind.cells(to)) & !covers;
                    (way, stop)
                });
                if table.ray.gait == Gait::Glide {
                    let stops = self.add_stops(stops);
                    self.glides.extend((!stops.is_empty()).then_some(stops));
                } else {
                    slides.extend(stops.filter(|(_, stop)| stop.is_some()));
                }
            }
            most = slides.len().next_multiple_of(BUNDLE).max(most);
            if self.stops.len() + most * class.anchors.len() > MOST_STOPS {
                return None;
            }
            let glides = first_glide..self.glides.len();
            self.stances[first + usize::from(from)] = Stance { covers, slides: 0, glides };
            slides_by_anchor.push((first + usize::from(from), slides));
        }
        for (stance, mut slides) in slides_by_anchor {
            // A way over the piece's own cells is never free.
            slides.resize_with(most, || (self.stances[stance].covers, None));
            self.stances[stance].slides = self.add_stops(slides).start;
        }
        for piece in class.pieces.clone() {
            self.firsts.push(first);
            self.bundles
                .extend((0..most).step_by(BUNDLE).map(|place| (piece as PieceNumber, place)));
        }
        Some(())
    }

    fn add_stops(
        &mut self,
        stops: impl IntoIterator<Item = (CellMask<WORDS>, Option<StopMove>)>,
    ) -> Range<usize> {
        let first = self.stops.len();
        for (way, stop) in stops {
            self.ways.push(way);
            self.stops.push(stop);
        }
        first..self.stops.len()
    }

    /// Lists the move of `piece` to a `stop`, if one may end there, and the key after it.
    #[inline(always)]
    fn make(
        &self,
        (piece, stop): (PieceNumber, usize),
        layout: &KeyLayout,
        (at, key): (&[CellId], &[u64]),
        (found, keys): (&mut MoveList, &mut Vec<u64>),
    ) {
        let Some(StopMove { made, change }) = &self.stops[stop] else { return };
        let mover = Displacement { piece, ..made.mover };
        found.moves.push(PieceMove { mover, ..made.clone() });
        match (key, change) {
            (&[word], Some(change)) => keys.push(word ^ change.bits),
            (_, Some(change)) => append(keys, key)[change.word] ^= change.bits,
            (_, None) => _ = layout.displace(mover, at, append(keys, key)),
        }
    }
}

impl<const WORDS: usize> MaskedMoves for MaskedSlides<WORDS> {
    fn expand(&self, layout: &KeyLayout, bench: &mut Workbench) {
        let Workbench { position: Position { at, .. }, key, found, keys, .. } = bench;
        let (at, key, firsts) = (&at[..], &key[..], &self.firsts[..at.len()]);
        let stance = |piece: usize| &self.stances[firsts[piece] + usize::from(at[piece])];
        let occupied = (0..at.len()).fold(CellMask::EMPTY, |all, piece| all | stance(piece).covers);
        found.clear();
        keys.clear();
        let first_stop =
            |&(piece, place): &(PieceNumber, usize)| stance(piece.into()).slides + place;
        for bundles in self.bundles.chunks(64 / BUNDLE) {
            let free = bundles.iter().rfold(0, |free, bundle| {
                let ways = self.ways[first_stop(bundle)..][..BUNDLE].iter();
                ways.rfold(free, |free: u64, way| 2 * free + u64::from(!way.meets(occupied)))
            });
            for bit in ones(free) {
                let bundle = &bundles[bit / BUNDLE];
                self.make(
                    (bundle.0, first_stop(bundle) + bit % BUNDLE),
                    layout,
                    (at, key),
                    (found, keys),
                );
            }
        }
        if self.glides.is_empty() {
            return;
        }
        for piece in 0..at.len() {
            for stops in &self.glides[stance(piece).glides.clone()] {
                let ways = &self.ways[stops.clone()];
                let length = if ways[ways.len() - 1].meets(occupied) {
                    ways.iter().take_while(|way| !way.meets(occupied)).count()
                } else {
                    ways.len()
                };
                if length > 0 {
                    self.make(
                        (piece as PieceNumber, stops.start + length - 1),
                        layout,
                        (at, key),
                        (found, keys),
                    );
                }
            }
        }
    }
}
