//! The leaps and the stays of a hooked mover, on a board that has planes.
//!
//! Two cells are of one class if the same leaps can leave them, and the formulas can tell nothing
//! else about them apart. The moves out of a class in a state are then worked out once, and kept as
//! a row of a table. Where the classes or the states are too many, the formulas run every time.

use rustc_hash::FxHashMap;

use super::touch::{MOST_MOVES, MoveClass, MoveClasses, Touch};
use crate::base::buffer::{lazy_zeros, prefetch, zeros};
use crate::base::{Cost, Result, ones};
use crate::geometry::Node;
use crate::space::hooked::{Origin, Tracer, Workspace};
use crate::space::{Exits, MayWant, Move, MoverSpace, PlanesView, StateSpace};

/// The rows take at most 64 MiB, and are filled on demand.
const MOST_WORDS: u64 = 1 << 24;
/// With so few nodes, a table takes longer to make than it saves.
const FEW_NODES: u64 = 256;
const MOST_CLASSES: u64 = 4096;
pub(crate) const LONGEST_ROW: usize = MOST_MOVES;
/// No sum of a path's cost and such a move's can wrap.
pub(super) const DEAREST: Cost = Cost(1 << 61);

/// One move of a row: the state that it leaves, and below that the index of its [`MoveKind`].
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct PackedMove(u32);

const KIND_BITS: u32 = 10;

/// What many moves have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct MoveKind {
    /// The cost before the terrain is counted.
    pub(super) cost: u32,
    /// What it adds to the cell's index. Only a stay adds nothing.
    pub(super) delta: i32,
    pub(super) class: MoveClass,
    /// What it adds to a touch, the state aside.
    pub(super) stride: u64,
}

impl PackedMove {
    /// The index of its kind.
    #[inline(always)]
    pub(super) fn way(self) -> usize {
        self.0 as usize % (1 << KIND_BITS)
    }
}

/// The moves out of a class in a state.
#[derive(Clone, Copy)]
pub(super) struct MoveRow<'a> {
    pub(super) entries: &'a [PackedMove],
    kinds: &'a [MoveKind; 1 << KIND_BITS],
}

impl MoveRow<'_> {
    #[inline(always)]
    pub(super) fn kind(self, way: usize) -> MoveKind {
        self.kinds[way % (1 << KIND_BITS)]
    }

    /// A move's state and kind.
    #[inline(always)]
    pub(super) fn unpack(self, entry: PackedMove) -> (u64, MoveKind) {
        ((entry.0 >> KIND_BITS).into(), self.kind(entry.way()))
    }

    #[inline(always)]
    pub(super) fn moves(self) -> impl Iterator<Item = (u64, MoveKind)> {
        self.entries.iter().map(move |&entry| self.unpack(entry))
    }
}

/// A cell's class counts from 1, or is one of these.
const UNKNOWN: u16 = 0;
const CLASSLESS: u16 = u16::MAX;

/// A place that is past the end of any table.
const NOWHERE: usize = usize::MAX / 2;

struct MoveTable {
    /// The class of each cell; or if the exits are all that matter, of each set of exits.
    classes: Vec<u16>,
    is_by_exits: bool,
    /// The class of each list of facts.
    known: FxHashMap<Vec<i64>, u16>,
    most_classes: usize,
    /// For each class, a row for each state. A row's first word is one more than its count of moves,
    /// or zero until it is filled. The words after its moves are forbidden moves that stay put.
    rows: Vec<PackedMove>,
    states: usize,
    width: usize,
    cell_stride: i64,
    kinds: Box<[MoveKind; 1 << KIND_BITS]>,
    kind_indices: FxHashMap<MoveKind, u32>,
}

pub(super) struct ShortMoves<'a> {
    space: &'a StateSpace<'a>,
    pub(super) planes: PlanesView<'a>,
    table: Option<MoveTable>,
    /// For the cell at hand: the index of each move that the board allows, and where it ends.
    ends: Vec<(usize, Node)>,
    facts: Vec<i64>,
    pub(super) classes: MoveClasses,
}

impl MoveTable {
    fn new(space: &StateSpace, groups: usize) -> Result<Option<Self>> {
        let (packing, pattern) = (&space.mover.packing, space.plain.pattern);
        let width = 1 + (pattern.quiet_rays.len() + pattern.stays.len()).min(LONGEST_ROW);
        let most_classes = MOST_CLASSES.min(MOST_WORDS / width as u64 / packing.states) as usize;
        let is_by_exits = match space.mover.has_cell_classes() {
            _ if packing.cells.saturating_mul(packing.states) <= FEW_NODES => return Ok(None),
            // A cell's own class is worth finding only if the cell is left in several states.
            Some(true) if packing.states == 1 => return Ok(None),
            Some(has_classes) if most_classes >= 16 && space.dearest() <= DEAREST => {
                !has_classes && groups == 1
            }
            _ => return Ok(None),
        };
        let forbidden = MoveKind { cost: 0, delta: 0, class: MoveClass::FORBIDDEN, stride: 0 };
        Ok(Some(Self {
            classes: zeros(if is_by_exits { Exits::KINDS } else { packing.cells as usize })?,
            is_by_exits,
            known: FxHashMap::default(),
            most_classes,
            rows: lazy_zeros(most_classes * packing.states as usize * width)?,
            states: packing.states as usize,
            width,
            cell_stride: packing.layout.cell_stride as i64,
            kinds: Box::new([forbidden; 1 << KIND_BITS]),
            kind_indices: FxHashMap::from_iter([(forbidden, 0)]),
        }))
    }

    /// It is past the end for a class that is unknown or lacking.
    #[inline(always)]
    fn row_start(&self, class: u16, state: u64) -> usize {
        // In 32 bits, the place of such a class could wrap round to a row of another.
        let row = u64::from(class.wrapping_sub(1)) * self.states as u64 + state;
        usize::try_from(row * self.width as u64).unwrap_or(NOWHERE)
    }

    /// The first word of the row that begins at `start`.
    #[inline(always)]
    fn count(&self, start: usize) -> usize {
        self.rows.get(start).map_or(0, |first| first.0 as usize)
    }

    /// The row that begins at `start`, if it is filled.
    #[inline(always)]
    fn row(&self, start: usize) -> Option<MoveRow<'_>> {
        let entries = self.rows.get(start + 1..start + self.rows.get(start)?.0 as usize)?;
        Some(MoveRow { entries, kinds: &self.kinds })
    }

    /// `None` if the move does not fit an entry.
    fn entry(
        &mut self,
        state: u64,
        cost: Cost,
        (delta, class): (i32, MoveClass),
    ) -> Option<PackedMove> {
        let kind = MoveKind { cost: cost.0.try_into().ok()?, delta, class, stride: 0 };
        let count = self.kind_indices.len();
        let index = match self.kind_indices.get(&kind) {
            Some(&index) => index,
            None => {
                let stride = Touch::stride(count, i64::from(delta).wrapping_mul(self.cell_stride));
                *self.kinds.get_mut(count)? = MoveKind { stride, ..kind };
                *self.kind_indices.entry(kind).or_insert(count as u32)
            }
        };
        Some(PackedMove((state as u32) << KIND_BITS | index))
    }
}

impl<'a> ShortMoves<'a> {
    pub(super) fn new(space: &'a StateSpace<'a>, planes: PlanesView<'a>) -> Result<Self> {
        let table = MoveTable::new(space, planes.groups.len())?;
        Ok(Self {
            space,
            planes,
            table,
            ends: Vec::new(),
            facts: Vec::new(),
            classes: <_>::default(),
        })
    }

    /// The class of a move that costs so much. If it `lands`, that is before the terrain is counted.
    #[inline]
    pub(super) fn class_of(&mut self, cost: Cost, lands: bool) -> MoveClass {
        self.classes.of(cost, lands && self.space.plain.even_terrain().is_none())
    }

    /// The moves out of `from`, if the table has them or can be given them.
    #[inline(always)]
    pub(super) fn row(
        &mut self,
        from: Origin,
        workspace: &mut Workspace,
    ) -> Result<Option<MoveRow<'_>>> {
        let Some((start, len)) = self.row_span(from, workspace)? else { return Ok(None) };
        Ok(self.all_rows().map(|all| MoveRow { entries: &all.entries[start..][..len], ..all }))
    }

    /// Where [`Self::row`] begins among [`Self::all_rows`], and its length.
    #[inline(always)]
    pub(super) fn row_span(
        &mut self,
        from: Origin,
        workspace: &mut Workspace,
    ) -> Result<Option<(usize, usize)>> {
        let table = match &self.table {
            Some(table) if from.cost <= DEAREST => table,
            _ => return Ok(None),
        };
        let Origin { cell, state, .. } = from;
        let place =
            if table.is_by_exits { self.planes.exits(cell, 0).kind() } else { cell.index() };
        let mut start = table.row_start(table.classes[place], state);
        let mut count = table.count(start);
        if count == 0 {
            start = self.fill(from, place, workspace)?;
            count = self.table.as_ref().map_or(0, |table| table.count(start));
        }
        Ok((1..=LONGEST_ROW + 1).contains(&count).then(|| (start + 1, count - 1)))
    }

    #[inline(always)]
    pub(super) fn all_rows(&self) -> Option<MoveRow<'_>> {
        self.table.as_ref().map(|table| MoveRow { entries: &table.rows, kinds: &table.kinds })
    }

    /// Gives [`Self::row_span`] for a state and a cell, only if it is at hand. Paths cost about `so_far`.
    #[inline(always)]
    pub(super) fn filled_spans(
        &self,
        so_far: Cost,
    ) -> impl Fn(u64, Node) -> Option<(usize, usize)> {
        let table = self.table.as_ref().filter(|_| so_far <= DEAREST);
        move |state, cell| {
            let table = table?;
            let place =
                if table.is_by_exits { self.planes.filled(cell)?.kind() } else { cell.index() };
            let start = table.row_start(table.classes[place], state);
            let moves = table.count(start).wrapping_sub(1);
            (moves <= LONGEST_ROW).then_some((start + 1, moves))
        }
    }

    /// [`Self::row`], only if it is at hand.
    #[inline(always)]
    pub(super) fn filled_row(&self, state: u64, cell: Node) -> Option<MoveRow<'_>> {
        let table = self.table.as_ref()?;
        table.row(self.likely_start(table, state, cell))
    }

    #[inline(always)]
    pub(super) fn prefetch_row(&self, state: u64, cell: Node) {
        let Some(table) = &self.table else { return };
        prefetch(&table.rows, self.likely_start(table, state, cell));
    }

    /// Where the row begins, unless the board has changed nearby.
    #[inline(always)]
    fn likely_start(&self, table: &MoveTable, state: u64, cell: Node) -> usize {
        let place = if table.is_by_exits { self.planes.peek(cell).kind() } else { cell.index() };
        table.row_start(table.classes[place], state)
    }

    /// Lists the ends of the moves that the board allows. Says false on an edge that wraps.
    #[inline(always)]
    fn find_ends(&mut self, here: Node) -> bool {
        let (plain, mut is_inland) = (self.space.plain, true);
        self.ends.clear();
        for (index, group) in self.planes.groups.iter().enumerate() {
            let exits = self.planes.exits(here, index);
            is_inland &= !exits.is_on_seam();
            for ray in ones((exits.rays() & group.leaps).into()).map(|bit| &group.rays[bit % 16]) {
                self.ends.push((ray.place as usize, ray.step(here, exits, plain.shape())));
            }
        }
        let (rays, stays) = (plain.pattern.quiet_rays.len(), plain.pattern.stays.len());
        (rays..rays + stays).for_each(|index| self.ends.push((index, here)));
        is_inland
    }

    /// Finds the class at `place`, and fills its row for the state of `from`, as far as there is
    /// room. Gives the start of that row.
    #[inline(never)]
    fn fill(&mut self, from: Origin, place: usize, workspace: &mut Workspace) -> Result<usize> {
        if self.table.as_ref().is_none_or(|table| table.classes[place] == CLASSLESS) {
            return Ok(NOWHERE);
        }
        let is_inland = self.find_ends(from.cell);
        let Self { table: Some(table), ends, facts, space, classes, .. } = self else {
            return Ok(NOWHERE);
        };
        let mut tracer = Tracer::new(&space.mover, workspace, from);
        let delta = |to: Node| to.0.wrapping_sub(from.cell.0) as i32;
        if table.classes[place] == UNKNOWN {
            facts.clear();
            for &(index, to) in ends.iter() {
                let leap = (index as i64) << 32 | i64::from(delta(to) as u32);
                facts.extend([leap, tracer.class(index, to)?]);
            }
            let count = table.known.len();
            table.classes[place] = match table.known.get(facts) {
                // Across a seam, where a leap ends depends on more than its exits.
                _ if table.is_by_exits && !is_inland => CLASSLESS,
                Some(&class) => class,
                None if count < table.most_classes => {
                    *table.known.entry(facts.clone()).or_insert(count as u16 + 1)
                }
                None => CLASSLESS,
            };
        }
        let start = table.row_start(table.classes[place], from.state);
        if table.rows.get(start).is_none_or(|first| first.0 > 0) {
            return Ok(start);
        }
        let (mut len, mut fits, is_uneven) = (1, true, space.plain.even_terrain().is_none());
        for &(index, to) in ends.iter() {
            tracer.each_effect(index, to, |_, effect| {
                let class = classes.of(effect.cost, is_uneven && to != from.cell);
                match table.entry(effect.state, effect.cost, (delta(to), class)) {
                    Some(entry) if len < table.width => {
                        (table.rows[start + len], len) = (entry, len + 1)
                    }
                    _ => fits = false,
                }
                Ok(())
            })?;
        }
        table.rows[start + len..start + table.width]
            .fill(PackedMove((from.state as u32) << KIND_BITS));
        // A row that runs past the end of the table is never used.
        table.rows[start] = PackedMove(if fits { len as u32 } else { u32::MAX });
        Ok(start)
    }

    /// Puts the moves out of `from` in `moves`, and gives their number, if the mover has no state and the
    /// verdict on each of its leaps is at hand. It takes no branch on those verdicts.
    #[inline(never)]
    pub(super) fn judged_moves(
        &mut self,
        from: Origin,
        moves: &mut [Move; LONGEST_ROW],
    ) -> Option<usize> {
        let StateSpace { mover, plain, .. } = self.space;
        let (board, [group]) = (plain.board(), self.planes.groups) else { return None };
        let (exits, here) = (self.planes.exits(from.cell, 0), board.id(from.cell));
        let mut count = 0;
        for ray in ones(exits.rays().into()).map(|bit| &group.rays[bit % 16]) {
            let to = ray.step(from.cell, exits, &board.shape);
            let (is_allowed, cost) = mover.verdict(ray.place as usize, [here, board.id(to)])?;
            let cost =
                if mover.takes_max { Cost(cost.0.saturating_sub(from.cost.0)) } else { cost };
            moves[count % LONGEST_ROW] = Move { to, cost, listed: ray.listed };
            count += usize::from(is_allowed);
        }
        Some(count)
    }

    /// [`Self::each_worked_out`] into `moves`, which it clears. One copy serves every kind of search.
    #[inline(never)]
    pub(super) fn work_out(
        &mut self,
        from: Origin,
        workspace: &mut Workspace,
        may_want: MayWant,
        moves: &mut Vec<Move>,
    ) -> Result<()> {
        moves.clear();
        self.each_worked_out(from, workspace, may_want, |step| moves.push(step))
    }

    /// Gives `take` the moves out of `from`, by running their formulas. It may leave out a move if
    /// `may_want` is false of its end and of no more than its cost.
    #[inline(always)]
    pub(super) fn each_worked_out(
        &mut self,
        from: Origin,
        workspace: &mut Workspace,
        may_want: impl Fn(Node, Cost) -> bool,
        mut take: impl FnMut(Move),
    ) -> Result<()> {
        self.find_ends(from.cell);
        let mover = &self.space.mover;
        let mut tracer = Tracer::new(mover, workspace, from);
        for &(index, to) in &self.ends {
            let node = |state| mover.packing.layout.join(state, to);
            // Half of all moves lead back to where a search has been.
            let preview = tracer.preview(index, to);
            if preview.is_some_and(|(state, least)| !may_want(node(state), least)) {
                continue;
            }
            tracer.each_effect(index, to, |tracer, effect| {
                if let Some((cost, _)) = tracer.added_by(index, effect)? {
                    take(Move { to: node(effect.state), cost, listed: mover.listed(index) });
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}
