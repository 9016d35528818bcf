//! Turns an entry of a row of [short moves](super::short_moves) into a move.

use super::short_moves::MoveKind;
use crate::base::{Cost, Rounding};
use crate::board::Tiles;
use crate::geometry::Node;
use crate::space::hooked::{NodeLayout, Origin};
use crate::space::{Move, StateSpace};

#[derive(Clone, Copy)]
pub(super) struct Decoder<'a> {
    pub(super) layout: NodeLayout,
    /// Each cell's tile and each tile's cost, unless the ground is even.
    terrain: Option<(&'a Tiles, &'a [Cost])>,
    rounding: Rounding,
    takes_max: bool,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(space: &StateSpace<'a>) -> Self {
        let (mover, board) = (&space.mover, space.plain.board());
        let uneven = if space.plain.even_terrain().is_none() { board.dense() } else { None };
        Self {
            layout: mover.packing.layout,
            terrain: uneven.map(|dense| (&dense.tiles, board.palette.all_ticks())),
            rounding: space.plain.rounding,
            takes_max: mover.takes_max,
        }
    }

    /// Whether a move costs the same wherever it ends.
    pub(super) fn is_even(self) -> bool {
        self.terrain.is_none()
    }

    /// The cell and the node that a move of a row leads to from the cell `here`.
    #[inline(always)]
    pub(super) fn end(self, (state, kind): (u64, MoveKind), here: Node) -> (Node, Node) {
        let cell = Node(here.0.wrapping_add_signed(kind.delta.into()));
        (cell, self.layout.join(state, cell))
    }

    /// What a move of this kind costs, if it ends on `cell`.
    #[inline(always)]
    pub(super) fn cost(self, kind: MoveKind, cell: impl FnOnce() -> Node) -> Cost {
        let own = Cost(kind.cost.into());
        let Some((tiles, costs)) = self.terrain else { return own };
        let landed = self.rounding.product_in_range(own, costs[tiles.get(cell().index()).index()]);
        std::hint::select_unpredictable(kind.delta == 0, own, landed)
    }

    /// The move's place in the list is left out.
    #[inline(always)]
    pub(super) fn step(self, entry @ (_, kind): (u64, MoveKind), from: Origin) -> Move {
        let (cell, to) = self.end(entry, from.cell);
        Move::new(to, self.added(self.cost(kind, || cell), from.cost))
    }

    /// What a move of this `cost` adds to a path.
    #[inline(always)]
    fn added(self, cost: Cost, so_far: Cost) -> Cost {
        if self.takes_max { Cost(cost.0.saturating_sub(so_far.0)) } else { cost }
    }
}
