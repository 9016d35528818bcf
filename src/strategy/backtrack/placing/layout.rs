//! The state of a search for placements as words of bits: the spots that are still free, then the needs that
//! are unmet, then the parts that may still get a piece.

use std::ops::Range;

use crate::base::low_bits;
use crate::space::placements::SpotGraph;

/// Some bits of a state, word by word.
pub(super) type SparseBits = Box<[(u32, u64)]>;

/// Where the spots of one part are. They share one word if they fit it, and otherwise have words to themselves.
pub(super) struct PartBits {
    pub(super) words: Range<usize>,
    pub(super) mask: u64,
    /// The most pieces that one of its spots stands for.
    pub(super) capacity: u64,
}

pub(super) struct StateLayout<'a> {
    pub(super) graph: &'a SpotGraph,
    pub(super) bit_of: Vec<u32>,
    pub(super) spot_of: Vec<u32>,
    part_of: Vec<u32>,
    pub(super) parts: Vec<PartBits>,
    pub(super) need_words: Range<usize>,
    pub(super) part_words: Range<usize>,
    /// The state with nothing decided.
    pub(super) blank: Vec<u64>,
    /// The spots of each need and of each kind.
    pub(super) needs: Vec<SparseBits>,
    pub(super) kinds: Vec<SparseBits>,
    /// The most needs that one spot meets.
    pub(super) most_met: u64,
}

fn sparse(bits: impl Iterator<Item = usize>) -> SparseBits {
    let mut bits = Vec::from_iter(bits);
    bits.sort_unstable();
    let word = |bits: &[usize]| {
        ((bits[0] / 64) as u32, bits.iter().fold(0, |all, bit| all | 1 << (bit % 64)))
    };
    bits.chunk_by(|one, other| one / 64 == other / 64).map(word).collect()
}

impl<'a> StateLayout<'a> {
    pub(super) fn new(graph: &'a SpotGraph, kinds: usize) -> Self {
        let (mut bit_of, mut part_of) = (vec![0; graph.len()], vec![0; graph.len()]);
        let (mut spot_of, mut parts) = (Vec::new(), Vec::new());
        for (part, spots) in (0..).zip(graph.parts().iter()) {
            if spot_of.len() % 64 + spots.len() > 64 {
                spot_of.resize(spot_of.len().next_multiple_of(64), 0);
            }
            let first = spot_of.len();
            for &spot in spots {
                (bit_of[spot as usize], part_of[spot as usize]) = (spot_of.len() as u32, part);
                spot_of.push(spot);
            }
            if spots.len() > 64 {
                spot_of.resize(spot_of.len().next_multiple_of(64), 0);
            }
            parts.push(PartBits {
                words: first / 64..spot_of.len().div_ceil(64),
                mask: low_bits(spots.len()) << (first % 64),
                capacity: spots.iter().map(|&spot| graph.size(spot)).max().unwrap_or(1),
            });
        }
        let need_words =
            spot_of.len().div_ceil(64)..spot_of.len().div_ceil(64) + graph.needs.len().div_ceil(64);
        let part_words = need_words.end..need_words.end + parts.len().div_ceil(64);
        let bit = |spot: u32| bit_of[spot as usize] as usize;
        let mut blank = vec![0; part_words.end];
        let needs_and_parts = (0..graph.needs.len())
            .map(|it| 64 * need_words.start + it)
            .chain((0..parts.len()).map(|it| 64 * part_words.start + it));
        graph
            .all()
            .map(bit)
            .chain(needs_and_parts)
            .for_each(|bit| blank[bit / 64] |= 1 << (bit % 64));
        let of_kind = |kind| sparse(graph.all().filter(|&spot| graph.kind(spot) == kind).map(bit));
        Self {
            needs: graph.needs.iter().map(|spots| sparse(spots.iter().copied().map(bit))).collect(),
            kinds: (0..kinds).filter(|_| kinds > 1).map(of_kind).collect(),
            most_met: graph.needs_of.iter().map(<[u32]>::len).max().unwrap_or(0) as u64,
            graph,
            bit_of,
            spot_of,
            part_of,
            parts,
            need_words,
            part_words,
            blank,
        }
    }

    /// The bits that taking `spot` clears.
    pub(super) fn cleared_by(&self, spot: u32) -> SparseBits {
        let spots =
            self.graph.clashes(spot).chain([spot]).map(|it| self.bit_of[it as usize] as usize);
        let needs = self
            .graph
            .needs_of
            .get(spot)
            .iter()
            .map(|&it| 64 * self.need_words.start + it as usize);
        sparse(
            spots
                .chain(needs)
                .chain([64 * self.part_words.start + self.part_of[spot as usize] as usize]),
        )
    }
}
