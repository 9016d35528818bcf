//! Draws the cells, and the lists, that a case reads.
//!
//! On a huge board, cells drawn from all of it would never meet. So they are drawn from a window.

use rustc_hash::FxHashSet;

use super::draft::{Draft, Integers, cell_slots, parts_of, range_of};
use super::maps::Maps;
use super::scale::InputScale;
use super::walls::MapShape;
use super::words::draw_words;
use crate::base::{Dice, Error, Result, limits};
use crate::board::{Sight, TileId};
use crate::config::PlanData;
use crate::geometry::Shape;
use crate::input::{ItemType, ItemValue};

/// The longest side of a window that is the whole board, or that has walls in some shape.
const LAID_OUT: usize = 2000;
const LONGEST_OPEN_LIST: usize = 100_000;
/// How far from zero cells lie on an unbounded board, unless they have bounds.
const FAR: i64 = 1_000_000_000;

pub(super) struct Places<'a> {
    plan: &'a PlanData,
    maps: Option<&'a Maps<'a>>,
    shape: Shape,
    scale: InputScale,
    /// The window: the numbers of its first cell, and its size.
    first: [i64; 3],
    size: [usize; 3],
    /// Which of its cells are walls, or are meant to become them. It may be empty.
    walls: Vec<bool>,
    /// Whether a start and a goal go to the first and the last open cell.
    are_ends_far: bool,
}

impl<'a> Places<'a> {
    /// `draft` has its single integers and its map.
    pub(super) fn new(
        plan: &'a PlanData,
        maps: Option<&'a Maps<'a>>,
        dice: &mut Dice,
        draft: &Draft,
        scale: InputScale,
        map_shape: MapShape,
    ) -> Result<Self> {
        let shape = draft.shape(plan)?;
        let are_ends_far = map_shape == MapShape::Snake || dice.percent(15);
        let (first, size) = ([shape.origin; 3], draft.map.size);
        let mut places =
            Self { plan, maps, shape, scale, first, size, walls: Vec::new(), are_ends_far };
        if let Some(maps) = maps
            && !draft.map.cells.is_empty()
        {
            if cell_slots(plan).next().is_some() {
                places.walls =
                    draft.map.cells.iter().map(|&symbol| !maps.is_open(symbol)).collect();
            }
            return Ok(places);
        }
        let record = draft.record(plan);
        let entries = cell_slots(plan).try_fold(0i64, |all, slot| {
            let count = record.count(&plan.input, slot)?.map_or(scale.side, |count| count as i64);
            Ok::<_, Error>(all.saturating_add(count))
        })?;
        let bounds = cell_slots(plan)
            .filter(|&slot| plan.input.items[slot].kind != ItemType::Value)
            .find_map(|slot| plan.constraints.bounds(slot));
        places.frame(dice, entries, bounds.map(|bounds| bounds.resolve(&record)).transpose()?);
        if map_shape != MapShape::Random && places.area() <= LAID_OUT * LAID_OUT {
            places.walls = map_shape.walls(dice, places.size, 0, false);
        }
        Ok(places)
    }

    /// The cells of the window.
    fn area(&self) -> usize {
        self.size.iter().fold(1, |area, &side| area.saturating_mul(side))
    }

    /// The numbers that cells can have along an axis.
    fn axis(&self, axis: usize) -> Integers {
        let (origin, side) = (self.shape.origin, self.shape.size()[axis]);
        let is_endless = self.shape.is_unbounded() && axis >= 3 - self.shape.lattice.parts();
        let far = FAR.min(side / 4);
        if is_endless { -far..=far } else { origin..=origin + side - 1 }
    }

    /// Sets the window: large enough for so many `entries`, and in a corner or anywhere.
    fn frame(&mut self, dice: &mut Dice, entries: i64, bounds: Option<Integers>) {
        let roomy = self.scale.side.max(entries.isqrt() * dice.pick(&[3, 4, 8]) / 2 + 1);
        // A search on a huge board could not cross all of it.
        let is_scattered =
            self.plan.queries.iter().all(|spec| !spec.query.ask.searches) && dice.percent(15);
        let corner = dice.below(4);
        for axis in 3 - self.shape.lattice.parts()..3 {
            let (least, most) = self.axis(axis).into_inner();
            let side = (most - least + 1) as usize;
            let is_whole = side <= if self.scale.is_max { LAID_OUT } else { 32 };
            if is_whole {
                self.size[axis] = side;
                continue;
            }
            let bounds = bounds.clone().unwrap_or(least..=most);
            let (least, most) = narrowed(least..=most, &bounds).into_inner();
            let len = if is_scattered { most - least + 1 } else { roomy.min(most - least + 1) };
            self.size[axis] = len as usize;
            self.first[axis] = match corner {
                0 => most - len + 1,
                1 => dice.within(least..=most - len + 1),
                _ => (-len / 2).clamp(least, most - len + 1),
            };
        }
        self.size[0] = self.size[0].max(1);
    }

    fn numbers(&self, parts: [usize; 3]) -> [i64; 3] {
        [0, 1, 2].map(|axis| self.first[axis] + parts[axis] as i64)
    }

    /// A cell of the window. What is placed as a wall or a piece goes to the walls of the shape, and
    /// anything else mostly between them.
    fn cell(&self, dice: &mut Dice, slot: usize, is_first_try: bool) -> [i64; 3] {
        let item = &self.plan.input.items[slot];
        let tile = item.tile.map(|id| self.plan.tileset.tile(id));
        let blocks =
            tile.is_some_and(|tile| tile.sight != Sight::Open) && self.plan.input.map().is_none();
        let mut open = (0..self.walls.len()).filter(|&at| !self.walls[at]);
        let is_far = self.are_ends_far && is_first_try && !item.is_list();
        let end = match tile {
            Some(tile) if is_far && tile.start => open.next(),
            Some(tile) if is_far && tile.goal => open.next_back(),
            _ => None,
        };
        let tries = if self.walls.is_empty() || dice.percent(5) { 0 } else { 16 };
        let fit = || {
            (0..tries).map(|_| dice.index(self.walls.len())).find(|&at| self.walls[at] == blocks)
        };
        let parts = end.or_else(fit).map(|at| parts_of(at, self.size));
        self.numbers(parts.unwrap_or_else(|| self.size.map(|side| dice.index(side))))
    }

    /// Draws anew all the entries of a slot that is neither a single integer nor a map.
    pub(super) fn draw(
        &self,
        dice: &mut Dice,
        draft: &mut Draft,
        slot: usize,
        is_first_try: bool,
    ) -> Result<()> {
        let (record, kind) = (draft.record(self.plan), self.plan.input.items[slot].kind);
        let bounds = range_of(self.plan, slot, &record)?.unwrap_or(i64::MIN..=i64::MAX);
        let longest_side = self.size.into_iter().max().unwrap_or(1).min(LAID_OUT) as i64;
        // Nothing states how long an open list may be, so it is kept to what the board can hold.
        let open_count = |dice| {
            let most = if kind.has_cells() { self.area() / 3 } else { LONGEST_OPEN_LIST };
            self.scale.count(dice, 0..=most.min(LONGEST_OPEN_LIST) as i64, longest_side) as usize
        };
        let count = record.count(&self.plan.input, slot)?.unwrap_or_else(|| open_count(dice));
        limits::LISTED_CELLS.check(count)?;
        if kind == ItemType::Word {
            return draw_words(self.plan, dice, draft, slot, count, self.scale);
        }
        let room = (self.area() / count.max(1)).min(LAID_OUT);
        let longest_span = dice.pick(&[1, 2, 4]) * room / 2 + 1;
        let mut entry = || {
            let mut entry = ItemValue::default();
            if kind.has_cells() {
                self.put(&mut entry, kind, self.cell(dice, slot, is_first_try));
            }
            for axis in kind.integers(self.shape.lattice.parts()) {
                let number = &mut entry.numbers[axis];
                if axis < 3 && kind != ItemType::Value && !bounds.contains(number) {
                    *number = dice.within(narrowed(self.axis(axis), &bounds));
                }
            }
            let (col, last) = (entry.numbers[2], *narrowed(self.axis(2), &bounds).end());
            entry.numbers[3] = match kind {
                ItemType::Span => {
                    (col + dice.index(longest_span.min(self.size[2])) as i64).min(last)
                }
                ItemType::Integer | ItemType::Value => {
                    self.scale.number(dice, bounds.clone(), longest_side)
                }
                _ => 0,
            };
            entry
        };
        draft.items[slot] = (0..count).map(|_| entry()).collect();
        if kind == ItemType::Piece {
            let symbols = self.piece_symbols(dice, draft, count)?;
            draft.items[slot].iter_mut().zip(symbols).for_each(|(entry, tile)| entry.tile = tile);
        }
        Ok(())
    }

    /// Pieces are drawn from `symbols`, unless that is about a map; or else from the legend.
    fn piece_symbols(&self, dice: &mut Dice, draft: &Draft, count: usize) -> Result<Vec<TileId>> {
        let (tileset, legend) = (&self.plan.tileset, &self.plan.tileset.legend);
        let (Some(maps), None) = (self.maps, self.plan.input.map()) else {
            let mut ids: Vec<_> = legend.symbols().map(|(_, id)| id).collect();
            let has_pieces = ids.iter().any(|&id| tileset.tile(id).piece.is_some());
            ids.retain(|&id| !has_pieces || tileset.tile(id).piece.is_some());
            ids.sort_unstable();
            return Ok((0..count).map(|_| dice.pick(&ids)).collect());
        };
        let mut symbols: Vec<_> = (0..count)
            .map(|_| maps.groups[dice.index(maps.groups.len())].among(dice, u64::MAX, legend))
            .collect();
        maps.fit_counts(dice, &mut symbols, &maps.counts(&draft.record(self.plan))?, &[]);
        Ok(symbols.into_iter().map(|symbol| legend.tile_of(symbol)).collect())
    }

    /// The numbers of an entry's cell; of a span, its first.
    pub(super) fn cell_of(&self, entry: &ItemValue, kind: ItemType) -> [i64; 3] {
        let ([layer, row, col, _], origin) = (entry.numbers, self.shape.origin);
        match kind {
            ItemType::Square => [origin, self.shape.rows - row + origin, col - 1 + origin],
            _ if self.shape.lattice.parts() == 2 => [origin, row, col],
            _ => [layer, row, col],
        }
    }

    /// Moves an entry to `cell`. A span is cut to one cell.
    pub(super) fn put(&self, entry: &mut ItemValue, kind: ItemType, [layer, row, col]: [i64; 3]) {
        let origin = self.shape.origin;
        entry.numbers = match kind {
            ItemType::Square => [0, self.shape.rows - row + origin, col + 1 - origin, 0],
            ItemType::Span => [layer, row, col, col],
            _ => [layer, row, col, entry.numbers[3]],
        };
    }

    /// Moves an entry by a `step` in any direction, but not off the board.
    pub(super) fn shift(&self, dice: &mut Dice, entry: &mut ItemValue, kind: ItemType, step: i64) {
        let mut cell = self.cell_of(entry, kind);
        let axis = 2 - dice.index(self.shape.lattice.parts());
        let (least, most) = self.axis(axis).into_inner();
        cell[axis] = cell[axis].saturating_add(dice.pick(&[-step, step])).clamp(least, most);
        self.put(entry, kind, cell);
    }

    /// Moves each entry of these `slots` that repeats an earlier one or is on a `reserved` cell. Says
    /// whether there was room.
    pub(super) fn separate(
        &self,
        dice: &mut Dice,
        draft: &mut Draft,
        slots: &[usize],
        reserved: &[[i64; 3]],
    ) -> Result<bool> {
        let record = draft.record(self.plan);
        let mut seen = FxHashSet::from_iter(reserved.iter().copied());
        let mut all_cells = dice.shuffled(self.area().min(1 << 40));
        for &slot in slots {
            let kind = self.plan.input.items[slot].kind;
            let (least, most) = range_of(self.plan, slot, &record)?.unwrap_or(0..=0).into_inner();
            let room = most.abs_diff(least).saturating_add(1).min(4 * draft.len() as u64);
            let mut all_numbers = dice.shuffled(room as usize).map(|step| least + step as i64);
            for entry in &mut draft.items[slot] {
                if !kind.has_cells() {
                    let mut spares = [entry.numbers[3]].into_iter().chain(&mut all_numbers);
                    entry.numbers[3] =
                        spares.find(|&number| seen.insert([number, i64::MIN, 0])).unwrap_or(least);
                } else if !seen.insert(self.cell_of(entry, kind)) {
                    let likely = (0..8).map(|_| self.cell(dice, slot, false));
                    let rest = (&mut all_cells).map(|at| self.numbers(parts_of(at, self.size)));
                    let spare = likely.chain(rest).find(|&cell| seen.insert(cell));
                    let Some(cell) = spare else { return Ok(false) };
                    self.put(entry, kind, cell);
                }
            }
        }
        Ok(true)
    }
}

/// The part of `range` that is within `bounds`; or all of it, if none is.
fn narrowed(range: Integers, bounds: &Integers) -> Integers {
    let shared = *range.start().max(bounds.start())..=*range.end().min(bounds.end());
    if shared.is_empty() { range } else { shared }
}
