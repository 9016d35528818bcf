//! A ray: one step, repeated. Every move that does not turn compiles to rays.

use crate::base::{Error, Result, limits};
use crate::board::Storage;
use crate::geometry::{Lattice, Node, Offset, Shape, Turn};

/// A straight line of moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ray {
    pub(crate) by: Offset,
    pub(crate) gait: Gait,
    /// The most steps, counted from the start.
    pub(crate) range: u64,
    pub(crate) guard: Guard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Gait {
    /// Lands anywhere before the first blocker. A leap is a slide of range 1.
    Slide,
    /// Lands just beyond the first blocker.
    HopNext,
    /// Lands anywhere between the first blocker and the second.
    HopAny,
    /// Lands just before the first blocker or the edge.
    Glide,
    /// Goes nowhere. A pattern lists these apart, and they are never traced.
    Stay,
}

/// Whether a diagonal step may pass blockers at its sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Corners {
    Always,
    /// It may if one side is clear.
    Graze,
    Never,
}

/// What each step needs of the cells beside it, as offsets from where the step begins.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Guard(pub(crate) Vec<(Offset, Need)>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Need {
    Clear,
    /// At least one of the cells with this need is clear.
    EitherClear,
    Blocked,
}

impl Guard {
    /// The cells are sorted, so that equal guards compare equal.
    fn new(cells: impl IntoIterator<Item = (Offset, Need)>) -> Self {
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.sort_unstable();
        cells.dedup();
        Self(cells)
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The guard for 64 starting cells at once. `clear` is given the index and offset of each of
    /// the guard's cells, and says for which starts that cell is clear.
    #[inline]
    pub(crate) fn permits(&self, clear: impl Fn(usize, Offset) -> u64) -> u64 {
        let (mut all, mut either) = (u64::MAX, None);
        for (index, &(offset, need)) in self.0.iter().enumerate() {
            let clear = clear(index, offset);
            match need {
                Need::Clear => all &= clear,
                Need::Blocked => all &= !clear,
                Need::EitherClear => *either.get_or_insert(0) |= clear,
            }
        }
        all & either.unwrap_or(u64::MAX)
    }

    fn map(&self, change: impl Fn(Offset) -> Offset) -> Self {
        Self::new(self.0.iter().map(|&(offset, need)| (change(offset), need)))
    }
}

impl Ray {
    pub(crate) const ENDLESS: u64 = u64::MAX;

    /// One jump of `by`, over whatever lies between.
    pub fn leap(by: Offset) -> Self {
        Self::slide(by, Some(1))
    }

    /// Steps of `by` until something blocks, at most `range` of them.
    pub fn slide(by: Offset, range: Option<u64>) -> Self {
        Self::new(by, Gait::Slide, range)
    }

    /// Lets a step be made only if these cells, as offsets from where it begins, are on the
    /// board and free of walls and pieces.
    #[must_use]
    pub fn via(self, cells: impl IntoIterator<Item = Offset>) -> Self {
        self.needing(cells, Need::Clear)
    }

    pub(super) fn new(by: Offset, gait: Gait, range: Option<u64>) -> Self {
        Self { by, gait, range: range.unwrap_or(Self::ENDLESS), guard: Guard::default() }
    }

    pub(super) fn needing(self, cells: impl IntoIterator<Item = Offset>, need: Need) -> Self {
        let more = cells.into_iter().map(|offset| (offset, need));
        Self { guard: Guard::new(self.guard.0.iter().copied().chain(more)), ..self }
    }

    #[inline]
    pub(crate) fn is_leap(&self) -> bool {
        self.gait == Gait::Slide && self.range == 1
    }

    /// Whether it may land on each cell of a line, and so is no leap, hop or glide.
    #[inline]
    pub(crate) fn is_slide(&self) -> bool {
        self.gait == Gait::Slide && self.range > 1
    }

    /// The cell that each step must jump, as an offset from where the step begins.
    pub(crate) fn jumped(&self) -> Option<Offset> {
        self.guard.0.iter().find(|(_, need)| *need == Need::Blocked).map(|&(offset, _)| offset)
    }

    pub(crate) fn is_hop(&self) -> bool {
        matches!(self.gait, Gait::HopNext | Gait::HopAny)
    }

    pub(super) fn can_capture(&self) -> bool {
        !matches!(self.gait, Gait::Glide | Gait::Stay)
    }

    pub(crate) fn has_screen(&self) -> bool {
        self.is_hop() || self.jumped().is_some()
    }

    /// Whether [its reverse](Self::reversed) takes back each of its moves.
    pub(crate) fn is_symmetric(&self) -> bool {
        matches!(self.gait, Gait::Slide | Gait::HopAny)
            || self.gait == Gait::HopNext && self.range <= 2
    }

    /// Whether a fence stops the step from `from`. A longer leap passes over, unless it is lame.
    #[inline]
    pub(crate) fn is_fenced(&self, board: &Storage, from: Node) -> bool {
        board.fences.is_some()
            && (board.is_fenced(from, self.by) || self.is_way_fenced(board, from))
    }

    /// Whether a fence crosses the way through the cells that a step needs clear.
    fn is_way_fenced(&self, board: &Storage, from: Node) -> bool {
        let is_barred = |one: Offset, other: Offset| {
            let cell = board.shape.step(board.shape.cell(from), one);
            cell.is_some_and(|cell| board.is_fenced(board.shape.node(cell), other - one))
        };
        let clear = self.guard.0.iter().filter(|(_, need)| *need == Need::Clear).map(|&(by, _)| by);
        let mut via = Vec::from_iter(clear);
        if self.by.longest() == 1 {
            // These are the ways round a corner, and the step needs each of them.
            let is_on_the_way =
                |side: &Offset| (self.by - *side).longest() == 1 && self.by.row * self.by.col != 0;
            return via
                .into_iter()
                .filter(is_on_the_way)
                .any(|it| is_barred(Offset::ZERO, it) || is_barred(it, self.by));
        }
        // Cells that are equally far lie on different ways, and the leap needs each of them.
        let distance = |by: &Offset| by.row.abs() + by.col.abs();
        via.sort_by_key(distance);
        let mut stages = vec![&[Offset::ZERO][..]];
        stages.extend(via.chunk_by(|one, other| distance(one) == distance(other)));
        stages.push(std::slice::from_ref(&self.by));
        stages.windows(2).any(|pair| {
            pair[0].iter().any(|&one| pair[1].iter().any(|&other| is_barred(one, other)))
        })
    }

    /// Whether its range is enough to cross `shape`, if that does not wrap.
    pub(crate) fn spans(&self, shape: &Shape) -> bool {
        shape.size().iter().all(|&side| side as u64 - 1 <= self.range)
    }

    pub(super) fn check(&self) -> Result<()> {
        if self.by == Offset::ZERO && self.gait != Gait::Stay || self.range == 0 {
            let message = "a ray needs a step other than zero, and a range of at least 1";
            return Err(Error::new(message));
        }
        limits::MOVES.check(self.guard.0.len())?;
        self.offsets().try_for_each(|offset| limits::OFFSET.check(offset.longest()))
    }

    /// How far a move can get along each axis of the lattice.
    pub(crate) fn extent(&self, lattice: Lattice) -> [f64; 3] {
        let range = if self.range >> 40 > 0 { f64::INFINITY } else { self.range as f64 };
        lattice.extent(self.by).map(|part| if part == 0 { 0.0 } else { part as f64 * range })
    }

    /// Every cell that one step looks at.
    pub(crate) fn offsets(&self) -> impl Iterator<Item = Offset> {
        self.guard.0.iter().map(|&(offset, _)| offset).chain([self.by])
    }

    pub(super) fn turned(&self, turn: Turn) -> Self {
        self.mapped(|offset| turn.apply(offset))
    }

    /// The ray that passes the same cells, under the same guard, the other way.
    pub(crate) fn reversed(&self) -> Self {
        Self { by: -self.by, guard: self.guard.map(|offset| offset - self.by), ..*self }
    }

    /// The same ray with each of its offsets changed, as by a turn of the board.
    pub(crate) fn mapped(&self, change: impl Fn(Offset) -> Offset) -> Self {
        Self { by: change(self.by), guard: self.guard.map(change), ..*self }
    }

    /// Applies `cut_corners`, which governs only steps of one row and one column.
    pub(crate) fn cornering(self, corners: Corners) -> Self {
        let sides = [Offset::new(self.by.row, 0), Offset::new(0, self.by.col)];
        match corners {
            _ if self.by.parts().map(i64::abs) != [0, 1, 1] || self.gait == Gait::Stay => self,
            Corners::Always => self,
            Corners::Graze => self.needing(sides, Need::EitherClear),
            Corners::Never => self.needing(sides, Need::Clear),
        }
    }
}
