//! Additive pattern databases (Korf and Felner, 2002): the counted pieces that are each one of a kind are
//! split into groups, and the groups' tables are added. Pieces whose targets are close get most in one
//! another's way, so those go together.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::pattern_table::{PatternPiece, UNREACHED, tabulate};
use crate::base::{Result, gcd};
use crate::geometry::Node;
use crate::space::positions::classes::PieceClass;
use crate::space::positions::position::CellId;
use crate::space::positions::rulebook::Rulebook;

/// The bits of an index, for each size of table.
const SIZES: [u32; 3] = [16, 20, 25];
/// A search expands a position in the time that so many entries take to fill in.
const ENTRIES_AN_EXPANSION: u64 = 8;
/// An entry is one byte, so no move may cost more units than this.
const DEAREST_MOVE: u64 = 32;
const KEPT_BYTES: usize = 256 << 20;

/// The tables that have been made. Cases of one problem mostly need the same ones.
#[derive(Default)]
pub(crate) struct PatternStore {
    tables: Vec<(Vec<PatternPiece>, Arc<Vec<u8>>)>,
    /// A hash of the last puzzle's pieces, and the expansions spent on puzzles like it.
    spent: (u64, u64),
}

impl PatternStore {
    pub(crate) fn memory(&self) -> usize {
        self.tables.iter().map(|(_, table)| table.len()).sum()
    }

    fn table(&mut self, pieces: Vec<PatternPiece>) -> Result<Arc<Vec<u8>>> {
        if let Some((_, table)) = self.tables.iter().find(|(known, _)| *known == pieces) {
            return Ok(Arc::clone(table));
        }
        if self.memory() > KEPT_BYTES || self.tables.len() >= 64 {
            self.tables.clear();
        }
        let table = Arc::new(tabulate(&pieces)?);
        self.tables.push((pieces, Arc::clone(&table)));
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

/// The pieces that tables could cover, in the order of their targets.
#[derive(Default)]
pub(super) struct PatternPlan {
    pieces: Vec<PlannedPiece>,
    /// How many shares an entry counts in.
    unit: u64,
    cells: usize,
}

pub(crate) struct PatternSet {
    groups: Vec<PatternGroup>,
    /// The places of the counted classes that no table covers.
    pub(super) uncovered: Vec<usize>,
    unit: u64,
}

struct PatternGroup {
    /// Each piece, and its part of the index at each anchor.
    pieces: Vec<(usize, Vec<u32>)>,
    table: Arc<Vec<u8>>,
}

impl PatternSet {
    #[inline(always)]
    pub(super) fn cost(&self, at: &[CellId]) -> Option<u64> {
        let (mut sum, mut is_dead) = (0, false);
        for PatternGroup { pieces, table } in &self.groups {
            let index = pieces
                .iter()
                .fold(0, |index, (piece, parts)| index | parts[usize::from(at[*piece])]);
            let entry = table[index as usize];
            (sum, is_dead) = (sum + u64::from(entry), is_dead | (entry == UNREACHED));
        }
        (!is_dead).then(|| sum.saturating_mul(self.unit))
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
        let covered = singles
            .iter()
            .flat_map(|(class, _)| class.anchors.iter().flat_map(|&it| kind(class).cells(it)));
        let mut cells = Vec::from_iter(covered.copied());
        cells.sort_unstable();
        cells.dedup();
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
        Self { pieces, unit, cells: rules.stage.cells() }
    }

    /// The groups for tables of up to `2^bits` entries. Each grows by the piece whose target is nearest.
    fn groups(&self, bits: u32) -> Vec<Vec<&PlannedPiece>> {
        let (mut left, mut groups) = (Vec::from_iter(&self.pieces), Vec::new());
        while !left.is_empty() {
            let mut group = vec![left.remove(0)];
            loop {
                let room = bits.saturating_sub(group.iter().map(|it| it.own.width()).sum());
                let gap = |one: &PlannedPiece, other: &PlannedPiece| {
                    one.home
                        .iter()
                        .zip(other.home)
                        .map(|(one, other)| one.abs_diff(other))
                        .sum::<u64>()
                };
                let fitting = (0..left.len()).filter(|&at| left[at].own.width() <= room);
                let nearest =
                    fitting.min_by_key(|&at| group.iter().map(|it| gap(it, left[at])).sum::<u64>());
                let Some(nearest) = nearest else { break };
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
            self.groups(bits).iter().map(entries).sum::<u64>().div_ceil(ENTRIES_AN_EXPANSION)
        };
        let mut sizes = Vec::from_iter(SIZES.map(|bits| (bits, work(bits))));
        sizes.dedup_by_key(|&mut (_, work)| work);
        sizes.retain(|&(_, work)| work > 0);
        sizes
    }

    pub(super) fn usual_bits(&self) -> u32 {
        let bits: u32 = self.pieces.iter().map(|piece| piece.own.width()).sum();
        SIZES[usize::from(bits > 2 * SIZES[0])]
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
        let (mut groups, mut uncovered) = (Vec::new(), Vec::from_iter(0..counted.len()));
        for group in self.groups(bits) {
            let (mut pieces, mut shift) = (Vec::new(), 0);
            for piece in &group {
                let mut parts = vec![0; self.cells];
                (0..)
                    .zip(&piece.anchors)
                    .for_each(|(index, &at)| parts[usize::from(at)] = index << shift);
                pieces.push((piece.number, parts));
                uncovered.retain(|&place| counted[place] != piece.number);
                shift += piece.own.width();
            }
            let table = store.table(group.iter().map(|piece| piece.own.clone()).collect())?;
            groups.push(PatternGroup { pieces, table });
        }
        Ok((!groups.is_empty()).then_some(PatternSet { groups, uncovered, unit: self.unit }))
    }
}
