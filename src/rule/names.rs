//! What a path's `names` calls a move.

use std::sync::Arc;

use crate::geometry::Offset;

/// A name for some of the eight directions, as the board is drawn.
#[derive(Default)]
pub(crate) struct DirectionNames([Option<Arc<str>>; 9]);

impl DirectionNames {
    /// Only the signs count, so a knight's leap is one of the four diagonals.
    fn place(by: Offset) -> usize {
        (3 * by.row.signum() + by.col.signum() + 4) as usize
    }

    pub(crate) fn insert(&mut self, direction: Offset, name: &str) {
        self.0[Self::place(direction)] = Some(name.into());
    }
}

/// The names of a piece's moves.
pub(crate) struct MoveNames {
    /// Each rule has its own name, and may have others that replace it in some directions.
    rules: Vec<(Arc<str>, Option<Arc<DirectionNames>>)>,
    jump: Arc<str>,
}

impl MoveNames {
    pub(super) fn new(rules: Vec<(Arc<str>, Option<Arc<DirectionNames>>)>) -> Self {
        Self { rules, jump: "portal".into() }
    }

    /// Whether the rule with this place in the piece's list is named by direction.
    pub(crate) fn is_directed(&self, listed: u32) -> bool {
        self.rules.get(listed as usize).is_some_and(|(_, directions)| directions.is_some())
    }

    /// Every name, perhaps more than once.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Arc<str>> {
        let directed = self.rules.iter().flat_map(|(_, directions)| directions);
        let own = self.rules.iter().map(|(own, _)| own);
        own.chain(directed.flat_map(|names| names.0.iter().flatten())).chain([&self.jump])
    }

    /// The name of its move that goes `by`. A jump between portals is listed after them all.
    pub(crate) fn of(&self, listed: u32, by: Offset) -> &Arc<str> {
        let Some((own, directions)) = self.rules.get(listed as usize) else {
            return &self.jump;
        };
        let directions = if by.layer == 0 { directions.as_ref() } else { None };
        directions.and_then(|names| names.0[DirectionNames::place(by)].as_ref()).unwrap_or(own)
    }
}
