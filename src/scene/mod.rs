//! A board with its pieces, and what they attack.

mod attacks;
mod portals;
mod sweep;

use std::sync::Arc;

pub(crate) use attacks::{Attackers, Attacks};
use portals::Portals;

use crate::board::{Sight, Standing, Storage, TerrainBounds, TileId};
use crate::error::Result;
use crate::geometry::Node;
use crate::rule::Pattern;

/// A board that is changed for one case or one query, and put back afterwards in time
/// proportional to the change.
#[derive(Default)]
pub(crate) struct Scene {
    pub(crate) board: Storage,
    /// White's and black's pattern of each piece in use, by its id.
    pub(crate) patterns: Vec<[Option<Arc<Pattern>>; 2]>,
    /// What each changed cell held before.
    journal: Vec<(Node, TileId, Sight)>,
    portals: Portals,
    /// Rises whenever a cell changes, so that tables made from the board are known to be stale.
    revision: u64,
}

/// A state of a [`Scene`] to come back to.
#[derive(Clone, Copy)]
pub(crate) struct Checkpoint {
    journal: usize,
    starts: usize,
    goals: usize,
    terrain: TerrainBounds,
}

impl Scene {
    /// The board, to be made anew. Earlier checkpoints no longer hold.
    pub(crate) fn rebuild(&mut self) -> &mut Storage {
        self.journal.clear();
        self.revision += 1;
        &mut self.board
    }

    #[inline]
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    #[inline]
    pub(crate) fn pattern(&self, standing: Standing) -> Option<&Arc<Pattern>> {
        self.patterns.get(standing.piece.0 as usize)?[standing.side as usize].as_ref()
    }

    /// Lays a tile on a cell. A bare mark leaves the cell's tile as it is.
    #[inline]
    pub(crate) fn place(&mut self, node: Node, id: TileId) -> Result<()> {
        let board = &mut self.board;
        let tile = board.palette.tile(id);
        if tile.start {
            board.starts.push(node);
        }
        if tile.goal {
            board.goals.push(node);
        }
        let sight = tile.sight;
        if tile.bare_mark { Ok(()) } else { self.set(node, id, sight) }
    }

    /// Takes the piece on `node` off the board, leaving the ground it stood on.
    pub(crate) fn lift(&mut self, node: Node) -> Result<()> {
        self.set(node, self.board.id(node), Sight::Open)
    }

    #[inline]
    fn set(&mut self, node: Node, id: TileId, sight: Sight) -> Result<()> {
        self.revision += 1;
        self.journal.push((node, self.board.id(node), self.board.sight(node)));
        self.board.set(node, id, sight)
    }

    #[inline]
    pub(crate) fn checkpoint(&self) -> Checkpoint {
        let Storage { starts, goals, terrain, .. } = &self.board;
        Checkpoint {
            journal: self.journal.len(),
            starts: starts.len(),
            goals: goals.len(),
            terrain: *terrain,
        }
    }

    #[inline]
    pub(crate) fn restore(&mut self, checkpoint: Checkpoint) {
        while self.journal.len() > checkpoint.journal
            && let Some((node, id, sight)) = self.journal.pop()
        {
            self.revision += 1;
            self.board.unset(node, id, sight);
        }
        self.board.starts.truncate(checkpoint.starts);
        self.board.goals.truncate(checkpoint.goals);
        self.board.terrain = checkpoint.terrain;
    }

    /// Brings the portal groups up to date with the board.
    #[inline]
    pub(crate) fn settle(&mut self) {
        if self.board.terrain.portals {
            self.portals.gather(&self.board, self.revision);
        }
    }

    /// The open cells with the portal tile `id`, in reading order, as of [`Self::settle`].
    pub(crate) fn portals(&self, id: TileId) -> &[Node] {
        self.portals.group(id)
    }

    /// Each portal tile that joins two or more cells.
    pub(crate) fn portal_tiles(&self) -> impl Iterator<Item = TileId> {
        self.portals.tiles().filter(|_| self.board.terrain.portals)
    }
}
