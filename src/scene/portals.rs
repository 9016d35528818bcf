//! The cells of each portal, listed once so that a search can enter a whole group at a time.

use super::change_log::{ChangeLog, Revision};
use crate::board::{Sight, Storage, TileId};
use crate::geometry::Node;

#[derive(Default)]
pub(super) struct Portals {
    /// The revision of the scene that the groups are for.
    revision: Option<Revision>,
    /// The portals' cells, sorted by tile and then in reading order.
    pub(super) cells: Vec<Node>,
    /// Where each tile's cells begin, and where the last one's end.
    bounds: Vec<usize>,
}

impl Portals {
    pub(super) fn update(&mut self, board: &Storage, log: &ChangeLog) {
        let is_portal = |id: TileId, sight: Sight| {
            sight == Sight::Open && board.palette.tile(id).jump.is_some()
        };
        let changes = self.revision.replace(log.revision()).and_then(|then| log.since(then));
        let mut contents = changes
            .into_iter()
            .flatten()
            .flat_map(|change| [change.before, board.contents(change.node)]);
        if changes.is_some() && !contents.any(|(id, sight)| is_portal(id, sight)) {
            return;
        }
        // A counting sort. The bounds are built one place late, and filling moves them back.
        self.bounds.clear();
        self.bounds.resize(board.palette.len() + 2, 0);
        board.each_where(is_portal, |_, id| self.bounds[id.index() + 2] += 1);
        for index in 1..self.bounds.len() {
            self.bounds[index] += self.bounds[index - 1];
        }
        self.cells.resize(self.bounds.pop().unwrap_or(0), Node::default());
        board.each_where(is_portal, |node, id| {
            self.cells[self.bounds[id.index() + 1]] = node;
            self.bounds[id.index() + 1] += 1;
        });
    }

    pub(super) fn group(&self, id: TileId) -> &[Node] {
        match self.bounds.get(id.index()..id.index() + 2) {
            Some(&[start, end]) => &self.cells[start..end],
            _ => &[],
        }
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = TileId> {
        (0..self.bounds.len() as u32).map(TileId).filter(|&id| self.group(id).len() > 1)
    }
}
