//! Judges placements whose attacks depend on the other pieces, as those of lame leapers and hoppers do.

use std::cell::RefCell;
use std::sync::Arc;

use super::clashes::Demand;
use crate::base::Result;
use crate::board::Sight;
use crate::geometry::{Cell, Node};
use crate::rule::{Gait, Pattern, Ray};

pub(crate) trait Arbiter {
    /// Whether these `pieces`, each a cell and a kind, keep the peace and cover what they must. While some
    /// cells are `undecided`, it says false only if nothing on those can put things right.
    fn allows(&self, pieces: &[(Node, usize)], undecided: &[Node]) -> Result<bool>;
}

/// What a ray finds on a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Clear,
    Undecided,
    Added,
    Standing,
    Wall,
}

impl Content {
    fn blocks(self) -> Option<bool> {
        (self != Self::Undecided).then_some(self != Self::Clear)
    }
}

/// An arbiter for pieces that are only rays, with no conditions.
pub(crate) struct RayArbiter<'a> {
    demand: &'a Demand<'a>,
    standing: Vec<(Node, Arc<Pattern>)>,
    /// The content of each cell. Between two calls it is that of the board as it is.
    contents: RefCell<Vec<Content>>,
}

impl<'a> RayArbiter<'a> {
    pub(crate) fn new(demand: &'a Demand<'a>, standing: Vec<(Node, Arc<Pattern>)>) -> Self {
        let content = |cell| match demand.board.sight(Node(cell)) {
            Sight::Open | Sight::Pit => Content::Clear,
            Sight::Piece => Content::Standing,
            Sight::Wall | Sight::Outside => Content::Wall,
        };
        let contents = RefCell::new((0..demand.board.shape.cells()).map(content).collect());
        Self { demand, standing, contents }
    }

    /// Marks each cell that `ray` attacks from `home`, whatever comes to stand on the undecided cells.
    fn follow(
        &self,
        ray: &Ray,
        home: Node,
        contents: &[Content],
        mark: &mut impl FnMut(Node),
    ) -> Option<()> {
        let (board, shape) = (self.demand.board, &self.demand.board.shape);
        let blocks = |cell: Option<Cell>| match cell.map(|cell| shape.node(cell)) {
            Some(cell) if cell == home => Some(false),
            Some(cell) => contents[cell.index()].blocks(),
            None => Some(true),
        };
        let (mut at, mut needs_screen) = (shape.cell(home), ray.is_hop());
        for _ in 0..ray.range {
            ray.guard.0.iter().try_for_each(|&(by, _)| blocks(shape.step(at, by)).map(drop))?;
            let passes =
                ray.guard.permits(|_, by| (blocks(shape.step(at, by)) == Some(false)).into());
            let is_made = passes & 1 == 1 && !ray.is_fenced(board, shape.node(at));
            at = shape.step(at, ray.by).filter(|&to| is_made && shape.node(to) != home)?;
            if needs_screen {
                needs_screen = !blocks(Some(at))?;
                continue;
            }
            mark(shape.node(at));
            if ray.gait == Gait::HopNext || blocks(Some(at))? {
                break;
            }
        }
        Some(())
    }

    fn judge(&self, pieces: &[(Node, usize)], is_finished: bool, contents: &[Content]) -> bool {
        let Demand { kinds, is_peaceful, cover, .. } = self.demand;
        let added = pieces.iter().map(|&(cell, kind)| (cell, &kinds[kind], true));
        let mut bare = is_finished.then(|| cover.clone());
        for (home, pattern, is_added) in
            added.chain(self.standing.iter().map(|it| (it.0, &it.1, false)))
        {
            let mut is_at_war = false;
            let mut mark = |cell: Node| {
                let content = contents[cell.index()];
                is_at_war |= cell != home
                    && (content == Content::Added || is_added && content == Content::Standing);
                bare.iter_mut().for_each(|bare| bare.set(cell.index(), false));
            };
            mark(home);
            pattern.captures.iter().for_each(|ray| _ = self.follow(ray, home, contents, &mut mark));
            if is_at_war && *is_peaceful {
                return false;
            }
        }
        bare.is_none_or(|bare| bare.count() == 0)
    }
}

impl Arbiter for RayArbiter<'_> {
    fn allows(&self, pieces: &[(Node, usize)], undecided: &[Node]) -> Result<bool> {
        let contents = &mut *self.contents.borrow_mut();
        let added = pieces.iter().map(|&(cell, _)| (cell, Content::Added));
        let changes = undecided.iter().map(|&cell| (cell, Content::Undecided)).chain(added);
        changes.clone().for_each(|(cell, content)| contents[cell.index()] = content);
        let allows = self.judge(pieces, undecided.is_empty(), contents);
        changes.for_each(|(cell, _)| contents[cell.index()] = Content::Clear);
        Ok(allows)
    }
}
