//! What a rule written in Rust sees of the board.

use super::{Heading, Ray, Rule};
use crate::base::{Budget, Error, Result, debug_as, limits};
use crate::board::{Sight, Storage};
use crate::geometry::{Cell, Node, Offset, Turn};

/// An open cell or a piece on which a rule lands, and the offset to it without wrapping.
#[derive(Clone, Copy)]
pub(crate) struct WalkedMove {
    pub(crate) node: Node,
    pub(crate) sight: Sight,
    pub(crate) by: Offset,
    /// False where a move only passes, as on a leg that it may not end on.
    pub(crate) may_end: bool,
    /// For a line that turns: how many leaps it has made, the last of them, and what it has hopped.
    /// Any other move counts as one leap.
    pub(crate) length: u64,
    pub(crate) last: Offset,
    pub(crate) screen: Option<Node>,
}

impl WalkedMove {
    #[inline]
    pub(super) fn to(node: Node, sight: Sight, by: Offset) -> Self {
        Self { node, sight, by, may_end: true, length: 1, last: by, screen: None }
    }
}

/// The board as seen by a piece about to move. Offsets are from the piece, with forward up.
///
/// Once a walk has failed, or its search has passed its limit, every cell is
/// [`Sight::Outside`], so a rule's loops end by themselves.
pub struct Walk<'a> {
    board: &'a Storage,
    start: Cell,
    turn: Turn,
    reach: Option<u32>,
    budget: &'a mut Budget,
    /// Looks left before the rule is taken to be going round a wrapped board for ever.
    patience: u64,
    visit: &'a mut dyn FnMut(WalkedMove) -> bool,
    outcome: Result<()>,
}

debug_as!(Walk<'_>, "Walk", |walk| start: walk.start);

impl dyn Rule + '_ {
    /// Calls `visit` with each open cell or piece on which the rule, turned, lands from `start`.
    /// A slide of the rule's goes on only while that returns true.
    pub(crate) fn each_landing(
        &self,
        turn: Turn,
        board: &Storage,
        start: Cell,
        budget: &mut Budget,
        visit: &mut dyn FnMut(WalkedMove) -> bool,
    ) -> Result<()> {
        let reach = self.reach();
        let patience = board.shape.cells().saturating_mul(16).saturating_add(1 << 20);
        let mut walk = Walk { board, start, turn, reach, budget, patience, visit, outcome: Ok(()) };
        self.walk(&mut walk);
        walk.outcome
    }
}

impl Walk<'_> {
    /// What is on the cell at `offset`. The piece has left its own cell, which is open.
    pub fn look(&mut self, offset: Offset) -> Sight {
        let cell = self.cell(offset);
        if cell == Some(self.start) { Sight::Open } else { self.board.sight_at(cell) }
    }

    /// Ends a move at `offset` if it is open, or a capture if a piece stands there, and says
    /// what is there.
    pub fn land(&mut self, offset: Offset) -> Sight {
        let Some(cell) = self.cell(offset) else { return Sight::Outside };
        if let Some(reach) = self.reach.filter(|&reach| offset.longest() > reach.into()) {
            let (row, col) = (offset.row, offset.col);
            let message = format!("a rule lands at [{row}, {col}], beyond its `reach` of {reach}");
            self.outcome = Err(Error::new(message));
            return Sight::Outside;
        }
        let node = self.board.shape.node(cell);
        let sight = self.board.sight(node);
        let is_fenced =
            self.board.is_fenced(self.board.shape.node(self.start), self.turn.apply(offset));
        if cell != self.start && matches!(sight, Sight::Open | Sight::Piece) && !is_fenced {
            (self.visit)(WalkedMove::to(node, sight, self.turn.apply(offset)));
        }
        sight
    }

    /// Makes every move of `ray` as if the piece stood at `from`. On a wrapped board the ray
    /// ends before it comes round to `from` or to the piece.
    pub fn ray(&mut self, from: Offset, ray: &Ray) {
        let Some(cell) = self.cell(from) else { return };
        let (home, visit) = (self.board.shape.node(self.start), &mut self.visit);
        let turn = self.turn;
        let land = |node, sight, steps: u64| {
            let by = turn.apply(from + ray.by * steps as i64);
            node != home && visit(WalkedMove::to(node, sight, by))
        };
        let farthest = from.longest().saturating_add(ray.by.longest().saturating_mul(ray.range));
        self.outcome = match self.reach {
            Some(reach) if farthest > reach.into() => {
                Err(Error::new(format!("a rule has a ray beyond its `reach` of {reach}")))
            }
            _ => ray.check().and_then(|()| {
                ray.turned(turn).trace_steps(self.board, cell, Heading::Forward, self.budget, land)
            }),
        };
    }

    fn cell(&mut self, offset: Offset) -> Option<Cell> {
        self.outcome.as_ref().ok()?;
        self.try_cell(offset).unwrap_or_else(|error| {
            self.outcome = Err(error);
            None
        })
    }

    fn try_cell(&mut self, offset: Offset) -> Result<Option<Cell>> {
        self.patience = self.patience.checked_sub(1).ok_or_else(|| {
            Error::new("a rule's walk does not end")
                .help("on a wrapped board, slide with `Walk::ray`")
        })?;
        limits::SIDE.check(offset.longest())?;
        self.budget.spend(1)?;
        self.board.shape.travel(self.start, self.turn.apply(offset))
    }
}
