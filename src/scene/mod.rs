//! A board with its pieces, and what they attack.

mod attacks;
mod change_log;
mod cover;
mod inset;
mod overlay;
mod portals;
mod sweep;
mod threats;

use std::sync::Arc;

pub(crate) use attacks::{Attackers, Attacks, walk_captures};
pub(crate) use change_log::Revision;
use change_log::{Change, ChangeLog};
pub(crate) use overlay::{Overlay, Viewer};
use portals::Portals;
pub(crate) use threats::Threats;

use crate::base::Result;
use crate::board::{Sight, Standing, Storage, TerrainBounds, Tile, TileId};
use crate::geometry::Node;
use crate::rule::Pattern;

/// A board that is changed for one case or one query, and put back afterwards in time
/// proportional to the change.
#[derive(Default)]
pub(crate) struct Scene {
    pub(crate) board: Storage,
    /// White's and black's pattern of each piece in use, by its id.
    pub(crate) patterns: Vec<[Option<Arc<Pattern>>; 2]>,
    /// The changes that are yet to be undone.
    journal: Vec<Change>,
    /// Every change, the undoing of one included.
    log: ChangeLog,
    portals: Portals,
}

/// A state of a [`Scene`] to come back to.
#[derive(Clone, Copy)]
pub(crate) struct Checkpoint {
    journal: usize,
    starts: usize,
    goals: usize,
    terrain: TerrainBounds,
}

impl Clone for Scene {
    /// The two may go on to differ, so the copy has a log of its own.
    fn clone(&self) -> Self {
        let mut copy = Self { patterns: self.patterns.clone(), ..Self::default() };
        copy.rebuild().clone_from(&self.board);
        copy.settle();
        copy
    }
}

impl Scene {
    /// The board, to be made anew. Earlier checkpoints no longer hold.
    pub(crate) fn rebuild(&mut self) -> &mut Storage {
        self.journal.clear();
        self.log.restart();
        &mut self.board
    }

    #[inline]
    pub(crate) fn revision(&self) -> Revision {
        self.log.revision()
    }

    /// The changes after `revision`; `None` if it is of another board, or too long ago.
    #[inline]
    pub(crate) fn changes_since(&self, revision: Revision) -> Option<&[Change]> {
        self.log.since(revision)
    }

    /// Whether the board is seen to be as it was, as when one piece is put back and lifted again.
    #[inline]
    pub(crate) fn is_as_at(&self, revision: Revision) -> bool {
        let few = self.changes_since(revision).filter(|changes| changes.len() <= 64);
        few.is_some_and(|changes| {
            changes.iter().enumerate().all(|(index, change)| {
                let is_first = changes[..index].iter().all(|earlier| earlier.node != change.node);
                !is_first || change.before == self.board.contents(change.node)
            })
        })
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

    /// [`Self::place`] for a symbol of a map, which is the cell's tile even if it is only a mark.
    pub(crate) fn lay(&mut self, node: Node, id: TileId) -> Result<()> {
        if self.board.palette.tile(id).bare_mark {
            self.set(node, id, Sight::Open)?;
        }
        self.place(node, id)
    }

    /// Makes `node` act as a wall, though its tile stays what it is.
    pub(crate) fn wall_off(&mut self, node: Node) -> Result<()> {
        self.set(node, self.board.id(node), Sight::Wall)
    }

    /// Puts a tile on a cell for good: no checkpoint undoes it.
    #[inline]
    pub(crate) fn edit(&mut self, node: Node, id: TileId) -> Result<()> {
        let sight = self.board.palette.tile(id).sight;
        if self.board.contents(node) != (id, sight) {
            self.log.push(Change { node, before: self.board.replace(node, id, sight) });
        }
        self.board.check_listed()
    }

    /// Adds to the palette.
    pub(crate) fn add_tile(&mut self, tile: Tile) -> TileId {
        self.reprice(|board| board.palette.push(tile))
    }

    /// Makes a `change` to the palette. If that takes another scale, every cost is new, and so is the
    /// board.
    pub(crate) fn reprice<T>(&mut self, change: impl FnOnce(&mut Storage) -> T) -> T {
        let scale = self.board.palette.scale;
        let changed = change(&mut self.board);
        if self.board.palette.scale != scale {
            self.rebuild().census.loosen();
        }
        changed
    }

    #[inline]
    fn set(&mut self, node: Node, id: TileId, sight: Sight) -> Result<()> {
        let change = Change { node, before: self.board.replace(node, id, sight) };
        self.journal.push(change);
        self.log.push(change);
        self.board.check_listed()
    }

    #[inline]
    pub(crate) fn checkpoint(&self) -> Checkpoint {
        let Storage { starts, goals, census, .. } = &self.board;
        Checkpoint {
            journal: self.journal.len(),
            starts: starts.len(),
            goals: goals.len(),
            terrain: census.bounds,
        }
    }

    #[inline]
    pub(crate) fn restore(&mut self, checkpoint: Checkpoint) {
        while self.journal.len() > checkpoint.journal
            && let Some(Change { node, before: (id, sight) }) = self.journal.pop()
        {
            self.log.push(Change { node, before: self.board.replace(node, id, sight) });
        }
        self.board.starts.truncate(checkpoint.starts);
        self.board.goals.truncate(checkpoint.goals);
        self.board.census.bounds = checkpoint.terrain;
    }

    /// Brings the bounds on the terrain and the portal groups up to date with the board.
    #[inline]
    pub(crate) fn settle(&mut self) {
        self.board.census.tighten(&self.board.palette);
        if self.board.terrain().portals {
            self.portals.update(&self.board, &self.log);
        }
    }

    /// The open cells of the portal that the tile `id` has, in reading order, as of [`Self::settle`].
    pub(crate) fn portals(&self, id: TileId) -> &[Node] {
        self.portals.group(self.board.palette.ground_of(id))
    }

    /// The open cells of every portal, even of one that joins nothing.
    pub(crate) fn portal_cells(&self) -> &[Node] {
        if self.board.terrain().portals { &self.portals.cells } else { &[] }
    }

    /// Each portal tile that joins two or more cells.
    pub(crate) fn portal_tiles(&self) -> impl Iterator<Item = TileId> {
        let joining = if self.board.terrain().portals { &self.portals.joining[..] } else { &[] };
        joining.iter().copied()
    }
}
