//! Runs the formulas of one leap or stay for many nodes at once. It serves a mover that has no facing.

use super::hooked_mover::{HookedMover, HookedRule};
use super::inputs::{THERE, TILE};
use super::transition::{AFTER, BEFORE, COST, Effect, IS_ALLOWED, NEW_VALUES};
use crate::base::Cost;
use crate::formula::Sieve;
use crate::geometry::Node;
use crate::space::Move;

pub(crate) struct MoveSieve<'a> {
    mover: &'a HookedMover<'a>,
    each: &'a HookedRule<'a>,
    sieve: Sieve,
}

impl<'a> MoveSieve<'a> {
    /// For the leap or the stay with this `index`; `None` if there is a facing, or its formulas are too long.
    pub(crate) fn new(mover: &'a HookedMover<'a>, index: usize) -> Option<Self> {
        let each = mover.moves.get(index).filter(|_| mover.facings.all.len() == 1)?;
        Some(Self { mover, each, sieve: Sieve::new(&mover.code, &each.transition.operands)? })
    }

    pub(crate) fn changes_state(&self) -> bool {
        self.each.transition.changes_state()
    }

    /// Tries the move from each of `nodes` to the cell in the same lane of `ends`, for paths that have cost
    /// `so_far`. It gives `take` the lane and the move wherever that is allowed.
    ///
    /// It is `None` if a formula fails, though that may be in a part that is not needed.
    #[inline(always)]
    pub(crate) fn each_move(
        &mut self,
        [nodes, ends]: [&[u32]; 2],
        so_far: impl Fn(usize) -> Cost,
        mut take: impl FnMut(usize, Move),
    ) -> Option<()> {
        let Self { mover, each, sieve } = self;
        let (packing, changed) = (&mover.packing, &each.transition.changed);
        let tile = |end: u32| mover.scene.board.id(Node(end.into()));
        let load = |input, lanes: &mut [i64]| {
            let pairs = lanes.iter_mut().zip(ends);
            match input {
                THERE => pairs.for_each(|(lane, &end)| *lane = end.into()),
                TILE => pairs.for_each(|(lane, &end)| *lane = tile(end).0.into()),
                _ => return packing.load_all(input, nodes, lanes),
            }
            true
        };
        sieve.run(&mover.code, nodes.len(), load).then_some(())?;
        let (is_allowed, cost) = (sieve.output(IS_ALLOWED), sieve.output(COST));
        let (after, before) = (sieve.output(AFTER), sieve.output(BEFORE));
        for (lane, (&node, &end)) in nodes.iter().zip(ends).enumerate() {
            if is_allowed[lane] == 0 {
                continue;
            }
            let (mut state, _) = packing.layout.split(Node(node.into()));
            for (at, &input) in (NEW_VALUES..).zip(changed) {
                let (new, old) = (sieve.output(at), sieve.output(at + changed.len()));
                state = packing.changed(state, input, old[lane], new[lane]);
            }
            let (cost, after) = (Cost(cost[lane] as u64), Cost(after[lane] as u64));
            let effect = Effect { state, cost, after, before: Cost(before[lane] as u64) };
            if let Some((added, _)) = mover.added(each, effect, so_far(lane), || tile(end)).ok()? {
                take(lane, Move::new(packing.layout.join(state, Node(end.into())), added));
            }
        }
        Some(())
    }
}
