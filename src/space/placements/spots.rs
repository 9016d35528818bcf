//! The spots of a question, which of them clash, and what must be had of them.

use std::ops::Range;
use std::sync::OnceLock;

use super::parts::partition;
use crate::base::Lists;
use crate::geometry::{Node, Shape};

#[derive(Default)]
pub(crate) struct SpotGraph {
    pub(crate) shape: Shape,
    /// The cells of each spot. It has just one, unless the graph is [folded](Self::folded).
    pub(crate) cells: Lists,
    pub(crate) kinds: Vec<u16>,
    /// It is empty if there is no score.
    pub(crate) scores: Vec<i64>,
    /// Sets of spots of which a placement has at most one, such as a rook's line.
    pub(crate) cliques: Lists,
    /// Runs of cliques that share no spot, such as all the rows.
    pub(crate) families: Vec<Range<u32>>,
    /// The further spots that each clashes with, in order.
    pub(crate) rivals: Lists,
    /// Sets of spots of which a placement has at least one, such as those that cover a cell.
    pub(crate) needs: Lists,
    /// The cells that the last of the needs are to cover.
    pub(super) bare: Vec<Node>,
    /// The cliques and the needs that each spot is in.
    pub(crate) cliques_of: Lists,
    pub(crate) needs_of: Lists,
    parts: OnceLock<Lists>,
    sides: OnceLock<Option<Vec<bool>>>,
}

impl SpotGraph {
    /// Fills in the lists that follow from the others.
    pub(super) fn indexed(mut self) -> Self {
        self.cliques_of = self.cliques.inverse(self.len());
        self.needs_of = self.needs.inverse(self.len());
        self
    }

    /// Adds a family of cliques. One of a single spot says nothing, and is left out.
    pub(super) fn add_family<'a>(&mut self, cliques: impl Iterator<Item = &'a [u32]>) {
        let first = self.cliques.len() as u32;
        cliques.filter(|it| it.len() > 1).for_each(|it| self.cliques.push(it.iter().copied()));
        self.families.extend(Some(first..self.cliques.len() as u32).filter(|it| !it.is_empty()));
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.kinds.len()
    }

    pub(crate) fn all(&self) -> Range<u32> {
        0..self.len() as u32
    }

    #[inline]
    pub(crate) fn cell(&self, spot: u32) -> Node {
        Node(self.cells.get(spot)[0].into())
    }

    #[inline]
    pub(crate) fn kind(&self, spot: u32) -> usize {
        self.kinds[spot as usize].into()
    }

    /// How many pieces a spot stands for.
    #[inline]
    pub(crate) fn size(&self, spot: u32) -> u64 {
        self.cells.span(spot).len() as u64
    }

    pub(crate) fn is_folded(&self) -> bool {
        self.cells.total() > self.len()
    }

    #[inline]
    pub(crate) fn score(&self, spot: u32) -> i64 {
        self.scores.get(spot as usize).copied().unwrap_or(0)
    }

    pub(crate) fn total_score(&self, spots: &[u32]) -> i64 {
        spots.iter().map(|&spot| self.score(spot)).sum()
    }

    pub(crate) fn clashes(&self, spot: u32) -> impl Iterator<Item = u32> {
        let in_cliques = self.cliques_of.get(spot).iter().flat_map(|&it| self.cliques.get(it));
        in_cliques.chain(self.rivals.get(spot)).copied().filter(move |&other| other != spot)
    }

    /// The cells that a spot covers, and those on which it leaves room for no kind of piece.
    pub(crate) fn attacked_cells(&self, spot: u32) -> Vec<Node> {
        let mut clashes = vec![false; self.len()];
        self.clashes(spot).for_each(|other| clashes[other as usize] = true);
        let is_taken_away =
            |cell: &Node| self.all().all(|it| self.cell(it) != *cell || clashes[it as usize]);
        let clashing = self.all().filter(|&it| clashes[it as usize]).map(|it| self.cell(it));
        let mut cells = Vec::from_iter(clashing.filter(is_taken_away));
        let first_bare = self.needs.len() - self.bare.len();
        let needs = self.needs_of.get(spot).iter();
        let covered = needs.filter_map(|&need| (need as usize).checked_sub(first_bare));
        cells.extend(covered.map(|place| self.bare[place]));
        cells.retain(|&cell| cell != self.cell(spot));
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The cell and the kind of each piece of a placement, in reading order.
    pub(crate) fn pieces(&self, spots: &[u32]) -> Vec<(Node, usize)> {
        let of_spot = |&spot: &u32| {
            self.cells.get(spot).iter().map(move |&cell| (Node(cell.into()), self.kind(spot)))
        };
        let mut pieces = Vec::from_iter(spots.iter().flat_map(of_spot));
        pieces.sort_unstable();
        pieces
    }

    /// Whether these are different spots, of which none clash, and which meet every need.
    pub(super) fn allows(&self, spots: &[u32]) -> bool {
        let (mut is_had, mut is_used) = (vec![false; self.len()], vec![false; self.cliques.len()]);
        let is_first = |flags: &mut [bool], at: u32| {
            flags.get_mut(at as usize).is_some_and(|flag| !std::mem::replace(flag, true))
        };
        let has = |is_had: &[bool], spots: &[u32]| spots.iter().any(|&it| is_had[it as usize]);
        spots.iter().all(|&spot| is_first(&mut is_had, spot))
            && spots
                .iter()
                .flat_map(|&it| self.cliques_of.get(it))
                .all(|&it| is_first(&mut is_used, it))
            && !spots.iter().any(|&spot| has(&is_had, self.rivals.get(spot)))
            && self.needs.iter().all(|need| has(&is_had, need))
    }

    /// All the spots, split into few sets of which a placement has at most one spot each.
    pub(crate) fn parts(&self) -> &Lists {
        self.parts.get_or_init(|| partition(&self.cliques, &self.families, &self.rivals))
    }

    /// A side for each spot, such that rivals are on different sides, if there is one.
    pub(crate) fn sides(&self) -> Option<&[bool]> {
        self.sides.get_or_init(|| self.rivals.two_colours()).as_deref()
    }

    /// The graph of the placements that a `symmetry` leaves as they are. Each of its spots is an orbit.
    pub(crate) fn folded(&self, symmetry: &[u32]) -> Self {
        let (mut folded, mut orbit_of) =
            (Self { shape: self.shape, ..Self::default() }, vec![None; self.len()]);
        for first in self.all() {
            let next = |&spot: &u32| Some(symmetry[spot as usize]).filter(|&next| next != first);
            let orbit = Vec::from_iter(std::iter::successors(Some(first), next));
            if orbit.iter().any(|&it| it < first)
                || self.clashes(first).any(|it| orbit.contains(&it))
            {
                continue;
            }
            orbit.iter().for_each(|&spot| orbit_of[spot as usize] = Some(folded.len() as u32));
            folded.cells.push(orbit.iter().map(|&spot| self.cell(spot).0 as u32));
            folded.kinds.push(self.kinds[first as usize]);
            folded.scores.extend((!self.scores.is_empty()).then(|| self.total_score(&orbit)));
        }
        let fold = |lists: &Lists| {
            let each =
                lists.iter().map(|spots| spots.iter().filter_map(|&it| orbit_of[it as usize]));
            Lists::from_iter(each).tidied()
        };
        // A clique and its images fold into one.
        let cliques = fold(&self.cliques);
        let mut cliques = Vec::from_iter(cliques.iter());
        cliques.sort_unstable();
        cliques.dedup();
        folded.add_family(cliques.into_iter());
        let rivals =
            self.rivals.pairs().filter_map(|(a, b)| orbit_of[a as usize].zip(orbit_of[b as usize]));
        folded.rivals = Lists::of_pairs(folded.len(), rivals).tidied();
        folded.needs = fold(&self.needs);
        folded.indexed()
    }
}
