//! Additive pattern databases (Korf and Felner, 2002): the counted pieces that are each one of a kind are
//! split into groups, and the groups' tables are added. Pieces whose targets are close get most in one
//! another's way, so those go together.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::pattern_table::{PatternGroup, PatternHole, PatternPiece, UNREACHED, tabulate};
use crate::base::{Result, gcd, low_bits, ones};
use crate::geometry::Node;
use crate::space::positions::classes::{Hole, PieceClass, covered_cells};
use crate::space::positions::position::{CellId, Displacement};
use crate::space::positions::rulebook::Rulebook;

/// The bits of an index, for each size of table.
const SIZES: [u32; 3] = [16, 20, 25];
/// A search expands a position in the time that so many placings of a group take to fill in.
const PLACINGS_AN_EXPANSION: u64 = 2;
/// An entry is one byte, so no move may cost more units than this.
const DEAREST_MOVE: u64 = 32;
const KEPT_BYTES: usize = 256 << 20;

/// The tables that have been made. Cases of one problem mostly need the same ones.
#[derive(Default)]
pub(crate) struct PatternStore {
    tables: Vec<(PatternGroup, Arc<Vec<u8>>)>,
    /// A hash of the last puzzle's pieces, and the expansions spent on puzzles like it.
    spent: (u64, u64),
}

impl PatternStore {
    pub(crate) fn memory(&self) -> usize {
        self.tables.iter().map(|(_, table)| table.len()).sum()
    }

    fn table(&mut self, group: PatternGroup) -> Result<Arc<Vec<u8>>> {
        if let Some((_, table)) = self.tables.iter().find(|(known, _)| *known == group) {
            return Ok(Arc::clone(table));
        }
        if self.memory() > KEPT_BYTES || self.tables.len() >= 64 {
            self.tables.clear();
        }
        let table = Arc::new(tabulate(&group)?);
        self.tables.push((group, Arc::clone(&table)));
        Ok(table)
    }
}

struct PlannedPiece {
    number: usize,
    own: PatternPiece,
    anchors: Vec<CellId>,
    /// The layer, row and column of its first end.
    home: [i64; 3],
}

struct PlannedHole {
    finder: Hole,
    own: PatternHole,
    home: [i64; 3],
}

impl PlannedHole {
    fn find(rules: &Rulebook, classes: &[PieceClass]) -> Option<Self> {
        let finder =
            Hole::find(rules, classes).filter(|it| it.cells.len() <= u64::BITS as usize)?;
        let place = |cell: CellId| finder.cells.binary_search(&cell).ok();
        let (mut neighbours, mut ends) =
            (vec![0; finder.cells.len()], low_bits(finder.cells.len()));
        for class in classes {
            let edges = class.graph.edges.iter().filter_map(|it| place(it.from).zip(place(it.to)));
            // Each step counts both ways, so that a table's entry changes only when one of its own pieces moves.
            for (from, to) in edges {
                (neighbours[from], neighbours[to]) =
                    (neighbours[from] | 1 << to, neighbours[to] | 1 << from);
            }
            let filled = Some(class.ends()).filter(|ends| ends.len() == class.pieces.len());
            filled.into_iter().flatten().filter_map(place).for_each(|cell| ends &= !(1 << cell));
        }
        let home = Node(finder.cells[ones(ends).next()?].into());
        let home = rules.stage.common.shape.numbers(home);
        Some(Self { finder, own: PatternHole { neighbours, ends }, home })
    }
}

/// The pieces that tables could cover, in the order of their targets.
#[derive(Default)]
pub(super) struct PatternPlan {
    pieces: Vec<PlannedPiece>,
    hole: Option<PlannedHole>,
    /// How many shares an entry counts in.
    unit: u64,
    cells: usize,
}

pub(crate) struct PatternSet {
    tables: Vec<PatternTable>,
    /// For each piece that has a table, the place of that and its own place in it.
    homes: Vec<Option<(usize, usize)>>,
    /// The hole, and its part of an index on each cell.
    hole: Option<(Hole, Vec<u32>)>,
    /// The places of the counted classes that no table covers.
    pub(super) uncovered: Vec<usize>,
    unit: u64,
}

struct PatternTable {
    /// Each piece, and its part of the index at each anchor.
    pieces: Vec<(usize, Vec<u32>)>,
    entries: Arc<Vec<u8>>,
}

impl PatternTable {
    #[inline(always)]
    fn index(&self, at: &[CellId]) -> u32 {
        self.pieces.iter().fold(0, |index, (piece, parts)| index | parts[usize::from(at[*piece])])
    }
}

impl PatternSet {
    #[inline(always)]
    fn hole_on(&self, cell: impl Fn(&Hole) -> CellId) -> u32 {
        self.hole.as_ref().map_or(0, |(hole, parts)| parts[usize::from(cell(hole))])
    }

    #[inline(always)]
    pub(super) fn cost(&self, at: &[CellId]) -> Option<u64> {
        let (mut sum, mut is_dead, hole) = (0, false, self.hole_on(|hole| hole.among(at)));
        for table in &self.tables {
            let entry = table.entries[(table.index(at) | hole) as usize];
            (sum, is_dead) = (sum + u64::from(entry), is_dead | (entry == UNREACHED));
        }
        (!is_dead).then(|| sum.saturating_mul(self.unit))
    }

    /// What one table gives before a piece has `shifted`, and after; `None` unless only that can change.
    #[inline(always)]
    pub(super) fn parts(&self, at: &[CellId], shifted: Displacement) -> Option<[u64; 2]> {
        let piece = usize::from(shifted.piece);
        let (table, place) = self.homes.get(piece).copied()??;
        let (table, from, to) = (&self.tables[table], at[piece], shifted.to);
        let (parts, before) = (&table.pieces[place].1, table.index(at));
        let after = before ^ parts[usize::from(from)] ^ parts[usize::from(to)];
        let indices = [before | self.hole_on(|_| to), after | self.hole_on(|_| from)];
        let entries = indices.map(|index| table.entries[index as usize]);
        (entries[1] != UNREACHED).then(|| entries.map(|it| u64::from(it).saturating_mul(self.unit)))
    }
}

impl PatternPlan {
    pub(super) fn new(rules: &Rulebook, classes: &[PieceClass]) -> Self {
        let is_single = |it: &&PieceClass| it.pieces.len() == 1 && it.graph.roaming.is_none();
        let singles =
            classes.iter().filter(is_single).filter_map(|it| Some((it, it.errand.as_ref()?)));
        let singles = Vec::from_iter(singles.filter(|(class, _)| !class.ends().is_empty()));
        let costs = || singles.iter().flat_map(|(_, errand)| &errand.inward).map(|edge| edge.cost);
        let unit = costs().fold(0, gcd);
        if singles.len() < 2 || unit == 0 || costs().any(|cost| cost / unit > DEAREST_MOVE) {
            return Self::default();
        }
        let kind = |class: &PieceClass| &rules.kinds[rules.actors[class.pieces.start].kind];
        let cells = covered_cells(rules, classes);
        if cells.len() > u128::BITS as usize {
            return Self::default();
        }
        let mut pieces = Vec::new();
        for (class, errand) in singles {
            let index = |anchor| class.anchors.binary_search(&anchor).ok().map(|at| at as u32);
            let bit = |cell: &CellId| 1 << cells.partition_point(|other| other < cell);
            let covers =
                class.anchors.iter().map(|&it| kind(class).cells(it).iter().map(bit).sum::<u128>());
            let (mut inward, ends) = (vec![Vec::new(); class.anchors.len()], class.ends());
            for edge in &errand.inward {
                if let Some((from, to)) = index(edge.from).zip(index(edge.to)) {
                    inward[to as usize].push((from, (edge.cost / unit) as u8));
                }
            }
            pieces.push(PlannedPiece {
                number: class.pieces.start,
                home: rules.stage.common.shape.numbers(Node(ends[0].into())),
                own: PatternPiece {
                    covers: covers.collect(),
                    inward,
                    ends: ends.into_iter().filter_map(index).collect(),
                },
                anchors: class.anchors.clone(),
            });
        }
        pieces.sort_by_key(|piece| piece.home);
        Self { pieces, hole: PlannedHole::find(rules, classes), unit, cells: rules.stage.cells() }
    }

    fn hole_width(&self) -> u32 {
        self.hole.as_ref().map_or(0, |hole| hole.own.width())
    }

    /// The groups for tables of up to `2^bits` entries. Each grows by the piece whose target is nearest to
    /// those that it has. The first is round the hole's, since only it can shut the hole in.
    fn groups(&self, bits: u32) -> Vec<Vec<&PlannedPiece>> {
        let (mut left, mut groups) = (Vec::from_iter(&self.pieces), Vec::new());
        let mut centre = self.hole.as_ref().map(|hole| hole.home);
        while !left.is_empty() {
            let (mut group, centre) = (Vec::<&PlannedPiece>::new(), centre.take());
            let mut room = bits - self.hole_width();
            let gap = |piece: &PlannedPiece, group: &[&PlannedPiece]| {
                let squared = |home: [i64; 3]| {
                    home.iter()
                        .zip(piece.home)
                        .map(|(one, other)| (one - other).pow(2))
                        .sum::<i64>()
                };
                centre.map_or_else(|| group.iter().map(|it| squared(it.home)).sum(), squared)
            };
            while let Some(nearest) = (0..left.len())
                .filter(|&at| group.is_empty() || left[at].own.width() <= room)
                .min_by_key(|&at| gap(left[at], &group))
            {
                room = room.saturating_sub(left[nearest].own.width());
                group.push(left.remove(nearest));
            }
            groups.extend((group.len() > 1).then_some(group));
        }
        groups
    }

    pub(super) fn sizes(&self) -> Vec<(u32, u64)> {
        let entries = |group: &Vec<&PlannedPiece>| {
            group.iter().map(|it| it.anchors.len() as u64).product::<u64>()
        };
        let work = |bits| {
            self.groups(bits).iter().map(entries).sum::<u64>().div_ceil(PLACINGS_AN_EXPANSION)
        };
        let mut sizes = Vec::from_iter(SIZES.map(|bits| (bits, work(bits))));
        sizes.dedup_by_key(|&mut (_, work)| work);
        sizes.retain(|&(_, work)| work > 0);
        sizes
    }

    pub(super) fn usual_bits(&self) -> u32 {
        let bits: u32 = self.pieces.iter().map(|piece| piece.own.width()).sum();
        SIZES[usize::from(bits + 2 * self.hole_width() > 2 * SIZES[0])]
    }

    pub(super) fn spend(&self, more: u64, store: &mut PatternStore) -> u64 {
        let own =
            FxBuildHasher.hash_one(Vec::from_iter(self.pieces.iter().map(|piece| &piece.own)));
        store.spent = (own, more + if store.spent.0 == own { store.spent.1 } else { 0 });
        store.spent.1
    }

    /// `counted` has the first piece of each counted class.
    pub(super) fn build(
        &self,
        bits: u32,
        counted: &[usize],
        store: &mut PatternStore,
    ) -> Result<Option<PatternSet>> {
        let (mut tables, mut uncovered) = (Vec::new(), Vec::from_iter(0..counted.len()));
        let mut homes = vec![None; self.pieces.iter().map(|it| it.number + 1).max().unwrap_or(0)];
        let parts = |anchors: &[CellId], shift: u32| {
            let mut parts = vec![0; self.cells];
            (0..).zip(anchors).for_each(|(index, &at)| parts[usize::from(at)] = index << shift);
            parts
        };
        for group in self.groups(bits) {
            let (mut pieces, mut shift) = (Vec::new(), self.hole_width());
            for piece in &group {
                homes[piece.number] = Some((tables.len(), pieces.len()));
                pieces.push((piece.number, parts(&piece.anchors, shift)));
                uncovered.retain(|&place| counted[place] != piece.number);
                shift += piece.own.width();
            }
            let entries = store.table(PatternGroup {
                pieces: group.iter().map(|piece| piece.own.clone()).collect(),
                hole: self.hole.as_ref().map(|hole| hole.own.clone()),
            })?;
            tables.push(PatternTable { pieces, entries });
        }
        let hole = self.hole.as_ref().map(|it| (it.finder.clone(), parts(&it.finder.cells, 0)));
        let unit = self.unit;
        Ok((!tables.is_empty()).then_some(PatternSet { tables, homes, hole, uncovered, unit }))
    }
}
