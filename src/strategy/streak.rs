//! How many of a config's like queries will really share a board.
//!
//! They are counted when the config is compiled, but each may lift another mover, and so have a board
//! of its own. Once that has happened, only as many are expected as have shared one.

use crate::scene::{Revision, Scene};

#[derive(Default)]
pub(crate) struct Streak {
    revision: Option<Revision>,
    /// The queries since the board last changed, and between that change and the one before.
    current: usize,
    last: Option<usize>,
}

impl Streak {
    /// Notes one of `alike` queries, and says how many to prepare for.
    #[inline]
    pub(crate) fn expected(&mut self, scene: &Scene, alike: usize) -> usize {
        if alike == 1 {
            return 1;
        }
        if self.revision.replace(scene.revision()).is_some_and(|then| !scene.is_as_at(then)) {
            self.last = Some(std::mem::take(&mut self.current));
        }
        self.current += 1;
        match self.last {
            // Powers of two, since each new figure makes `auto` choose again.
            Some(last) if last < alike => 1 << last.max(self.current).min(alike).ilog2(),
            _ => alike,
        }
    }
}
