//! The cells of each portal, listed once so that a search can enter a whole group at a time.

use super::change_log::{Change, ChangeLog, Revision};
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
    /// The tiles that are on two or more cells.
    pub(super) joining: Vec<TileId>,
}

impl Portals {
    pub(super) fn update(&mut self, board: &Storage, log: &ChangeLog) {
        let is_portal = |id: TileId, sight: Sight| {
            sight == Sight::Open && board.palette.tile(id).jump.is_some()
        };
        let changes = self.revision.replace(log.revision()).and_then(|then| log.since(then));
        let is_of_portal = |change: &Change| {
            let both = [change.before, board.contents(change.node)];
            both.into_iter().any(|(id, sight)| is_portal(id, sight))
        };
        if changes.is_some_and(|changes| !changes.iter().any(is_of_portal)) {
            return;
        }
        // After edits, no other cells can be portals than those that were and those edited.
        let candidates = changes.map(|changes| {
            let edited = changes.iter().map(|change| change.node);
            let mut nodes: Vec<Node> = self.cells.iter().copied().chain(edited).collect();
            nodes.sort_unstable();
            nodes.dedup();
            nodes
        });
        let each_portal = |visit: &mut dyn FnMut(Node, TileId)| match &candidates {
            Some(nodes) => nodes.iter().for_each(|&node| {
                let (id, sight) = board.contents(node);
                if is_portal(id, sight) {
                    visit(node, id);
                }
            }),
            None => _ = board.each_where(is_portal, visit),
        };
        // A counting sort. The bounds are built one place late, and filling moves them back.
        self.bounds.clear();
        self.bounds.resize(board.palette.len() + 2, 0);
        let group = |id: TileId| board.palette.ground_of(id).index();
        each_portal(&mut |_, id| self.bounds[group(id) + 2] += 1);
        for index in 1..self.bounds.len() {
            self.bounds[index] += self.bounds[index - 1];
        }
        self.cells.resize(self.bounds.pop().unwrap_or(0), Node::default());
        each_portal(&mut |node, id| {
            let next = &mut self.bounds[group(id) + 1];
            self.cells[*next] = node;
            *next += 1;
        });
        self.joining.clear();
        let groups = (0..).map(TileId).zip(self.bounds.windows(2));
        self.joining.extend(groups.filter(|(_, ends)| ends[1] - ends[0] > 1).map(|(id, _)| id));
    }

    pub(super) fn group(&self, id: TileId) -> &[Node] {
        match self.bounds.get(id.index()..id.index() + 2) {
            Some(&[start, end]) => &self.cells[start..end],
            _ => &[],
        }
    }
}
