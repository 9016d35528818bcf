//! Proofs that a position can never reach the target, beyond those that each piece's own graph gives.

use super::classes::{Hole, PieceClass};
use super::position::{CellId, NOBODY, PieceNumber, Position};
use super::relaxed::{NEVER, RelaxedEdge};
use super::rulebook::Rulebook;

/// Finds pieces that hold one another fast, as four boxes in a square do (Junghanns and Schaeffer,
/// "Sokoban: Enhancing General Single-Agent Search Methods Using Domain Knowledge", 2001).
///
/// Take a set in which each piece's every useful move needs a cell that another of the set is on. None
/// can be the first to move, so none ever does. It needs that no move pushes two pieces.
#[derive(Default)]
pub(super) struct FrozenPieces {
    cluster: Vec<PieceNumber>,
}

impl FrozenPieces {
    /// Whether `pushed` is in such a set, of which some piece is not where the target wants it.
    /// `class_of` gives the class of a piece that is only ever pushed, and stays on the board.
    #[inline]
    pub(super) fn doom<'a>(
        &mut self,
        pushed: PieceNumber,
        position: &Position,
        class_of: impl Fn(PieceNumber) -> Option<&'a PieceClass>,
    ) -> bool {
        let anchor = |piece: PieceNumber| position.at[usize::from(piece)];
        let useful = |piece: PieceNumber| {
            class_of(piece).into_iter().flat_map(move |class| {
                let leads_on = |edge: &&RelaxedEdge| {
                    class.errand.as_ref().is_none_or(|it| it.nearest[usize::from(edge.to)] != NEVER)
                };
                class.graph.out_of(anchor(piece)).iter().filter(leads_on)
            })
        };
        let holders = |piece: PieceNumber, edge: &RelaxedEdge| {
            let owners = edge
                .needs
                .map(|cell| position.owner.get(usize::from(cell)).copied().unwrap_or(NOBODY));
            owners.map(|owner| {
                (owner != NOBODY && owner != piece && class_of(owner).is_some()).then_some(owner)
            })
        };
        let may_be_held = |piece| useful(piece).all(|edge| holders(piece, edge) != [None; 2]);
        if class_of(pushed).is_none() || !may_be_held(pushed) {
            return false;
        }
        let (cluster, mut done) = (&mut self.cluster, 0);
        cluster.clear();
        cluster.push(pushed);
        while let Some(&piece) = cluster.get(done) {
            for holder in useful(piece).flat_map(|edge| holders(piece, edge)).flatten() {
                if !cluster.contains(&holder) && may_be_held(holder) {
                    cluster.push(holder);
                }
            }
            done += 1;
        }
        let is_free = |piece: PieceNumber, held: &[PieceNumber]| {
            useful(piece)
                .any(|edge| holders(piece, edge).iter().flatten().all(|it| !held.contains(it)))
        };
        while let Some(free) = cluster.iter().position(|&piece| is_free(piece, cluster)) {
            cluster.swap_remove(free);
        }
        cluster.iter().any(|&piece| {
            let errand = class_of(piece).and_then(|class| class.errand.as_ref());
            errand.is_some_and(|errand| !errand.wanted[usize::from(anchor(piece))])
        })
    }
}

/// Whether parity keeps the pieces at `start` from ever being at `end` (Johnson and Story, "Notes on the
/// 15 Puzzle", 1879).
///
/// If distinct pieces of one cell leave one hole, each move swaps a piece with it. If each also takes the
/// hole to a cell of the other colour, the permutation is odd exactly when the hole has changed colour.
pub(super) fn differ_in_parity(
    rules: &Rulebook,
    classes: &[PieceClass],
    [start, end]: [&[CellId]; 2],
) -> bool {
    let are_distinct = classes.iter().all(|class| class.pieces.len() == 1);
    let Some(hole) = Hole::find(rules, classes).filter(|_| are_distinct) else { return false };
    let hole = |at| hole.among(at);
    let mut neighbours = vec![Vec::new(); rules.stage.cells()];
    for edge in classes.iter().flat_map(|class| &class.graph.edges) {
        for [one, other] in [[edge.from, edge.to], [edge.to, edge.from]] {
            if !neighbours[usize::from(one)].contains(&other) {
                neighbours[usize::from(one)].push(other);
            }
        }
    }
    let (mut colours, mut pending) = (vec![None; neighbours.len()], vec![(hole(start), false)]);
    while let Some((cell, colour)) = pending.pop() {
        match colours[usize::from(cell)].replace(colour) {
            None => {
                pending.extend(neighbours[usize::from(cell)].iter().map(|&next| (next, !colour)))
            }
            Some(known) if known != colour => return false,
            Some(_) => {}
        }
    }
    let mut goes_to = Vec::from_iter(0..neighbours.len() as CellId);
    for (&from, &to) in start.iter().zip(end).chain([(&hole(start), &hole(end))]) {
        goes_to[usize::from(from)] = to;
    }
    let mut is_odd = false;
    for cell in 0..goes_to.len() {
        while let to = usize::from(goes_to[cell])
            && to != cell
        {
            goes_to.swap(cell, to);
            is_odd = !is_odd;
        }
    }
    colours[usize::from(hole(end))] != Some(is_odd)
}
