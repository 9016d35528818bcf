//! The commonest flood over terrain: every move is a leap, all cost the same, and no path is wanted.
//!
//! A node's first touch is then final. So the touch itself closes the node, and is no more than its index.

use super::BATCH;
use super::marks::{CLOSED, INLAND, parity};
use crate::space::GROUP;

/// Room for every leap out of a batch.
pub(super) type LeapEnds = [u32; BATCH * GROUP];

/// Makes the first `N` leaps out of `nodes`, until it meets the coast or a block that has not been surveyed.
/// Puts the open ends after the first `len` of `ends`, and gives the nodes that are left.
///
/// `deltas` are what each leap adds to a node, for each of the board's kinds of `LINES`.
#[inline(never)]
pub(super) fn close_ends<'n, const N: usize, const LINES: usize>(
    mut nodes: &'n [u32],
    deltas: &[[u32; GROUP]; 2],
    marks: &mut [u8],
    (ends, len): (&mut LeapEnds, &mut usize),
) -> &'n [u32] {
    let mut filled = *len;
    while let [node, after @ ..] = nodes
        && let Some(&here) = marks.get(*node as usize).filter(|&mark| mark & INLAND != 0)
        && let Some(room) = ends.get_mut(filled..).and_then(<[u32]>::first_chunk_mut::<N>)
    {
        let mut kept = 0;
        for &delta in &deltas[parity(here) % LINES][..N] {
            let end = node.wrapping_add(delta);
            let Some(mark) = marks.get_mut(end as usize).filter(|mark| **mark != 0) else {
                *len = filled + kept;
                return nodes;
            };
            room[kept] = end;
            kept += usize::from(*mark < CLOSED);
            *mark |= CLOSED;
        }
        (nodes, filled) = (after, filled + kept);
    }
    *len = filled;
    nodes
}
