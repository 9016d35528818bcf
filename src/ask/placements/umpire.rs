//! Holds a placement to the rules themselves: it stands the pieces on the board, and finds their attacks.

use std::cell::RefCell;

use crate::ask::mover::hooked_attacks::{mark_attacks, wall_off_stateful_tiles};
use crate::base::{Bits, Budget, Result};
use crate::board::{Sight, Standing, TileId};
use crate::geometry::Node;
use crate::scene::Scene;
use crate::space::hooked::Setting;
use crate::space::placements::{Arbiter, Demand};

pub(super) struct AttackUmpire<'a> {
    pub(super) demand: &'a Demand<'a>,
    /// The tile and the piece of each kind.
    pub(super) kinds: &'a [(TileId, Standing)],
    pub(super) setting: &'a dyn Setting,
    /// The pieces that stand on the board already, kind by kind.
    pub(super) standing: Vec<(Standing, Vec<Node>)>,
    /// The board as attackers find it. Pieces are on it only during a call.
    scene: RefCell<Scene>,
}

impl<'a> AttackUmpire<'a> {
    pub(super) fn new(
        (scene, setting): (&Scene, &'a dyn Setting),
        demand: &'a Demand<'a>,
        kinds: &'a [(TileId, Standing)],
    ) -> Result<Self> {
        let (mut scene, mut standing) = (scene.clone(), Vec::<(Standing, Vec<Node>)>::new());
        scene.board.each_piece(|cell, piece| {
            match standing.iter_mut().find(|(known, _)| *known == piece) {
                Some((_, cells)) => cells.push(cell),
                None => standing.push((piece, vec![cell])),
            }
        });
        wall_off_stateful_tiles(&mut scene, setting)?;
        scene.settle();
        Ok(Self { demand, kinds, setting, standing, scene: RefCell::new(scene) })
    }

    /// Marks what a `piece` attacks from these `cells`. Formulas see the board as it was.
    pub(super) fn mark(
        &self,
        piece: Standing,
        cells: &[Node],
        mark: &mut dyn FnMut(Node),
    ) -> Result<()> {
        let (scene, budget) = (&*self.scene.borrow(), &mut { Budget::ENDLESS });
        mark_attacks((scene, self.demand.board), (piece, cells), self.setting, budget, mark)
    }

    /// The cells that the standing pieces attack.
    pub(super) fn attacked(&self) -> Result<Bits> {
        let mut attacked = Bits::none(self.demand.board.shape.cells() as usize);
        let mark = &mut |cell: Node| attacked.set(cell.index(), true);
        self.standing.iter().try_for_each(|(piece, cells)| self.mark(*piece, cells, mark))?;
        Ok(attacked)
    }

    fn judge(&self, pieces: &[(Node, usize)]) -> Result<bool> {
        let (Demand { board, is_peaceful, cover, .. }, mut attacked) =
            (self.demand, self.attacked()?);
        let mut is_at_war = false;
        for (kind, &(_, piece)) in self.kinds.iter().enumerate() {
            let cells = Vec::from_iter(pieces.iter().filter(|it| it.1 == kind).map(|it| it.0));
            let mark = &mut |cell: Node| {
                is_at_war |= board.sight(cell) == Sight::Piece;
                attacked.set(cell.index(), true);
            };
            if !cells.is_empty() {
                self.mark(piece, &cells, mark)?;
            }
        }
        for (cell, _) in pieces {
            is_at_war |= attacked.get(cell.index());
            attacked.set(cell.index(), true);
        }
        Ok(!(is_at_war && *is_peaceful) && cover.iter().all(|cell| attacked.get(cell)))
    }

    /// The board with these `pieces` on it.
    pub(super) fn finished(&self, mut scene: Scene, pieces: &[(Node, usize)]) -> Result<Scene> {
        self.stand(&mut scene, pieces).map(|()| scene)
    }

    fn stand(&self, scene: &mut Scene, pieces: &[(Node, usize)]) -> Result<()> {
        pieces.iter().try_for_each(|&(cell, kind)| scene.place(cell, self.kinds[kind].0))?;
        scene.settle();
        Ok(())
    }
}

impl Arbiter for AttackUmpire<'_> {
    fn allows(&self, pieces: &[(Node, usize)], undecided: &[Node]) -> Result<bool> {
        if !undecided.is_empty() || !self.demand.is_peaceful && self.demand.cover.count() == 0 {
            return Ok(true);
        }
        let checkpoint = self.scene.borrow().checkpoint();
        let stood = self.stand(&mut self.scene.borrow_mut(), pieces);
        let verdict = stood.and_then(|()| self.judge(pieces));
        self.scene.borrow_mut().restore(checkpoint);
        verdict
    }
}
