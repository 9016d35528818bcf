//! Works the clashes and the needs of spots out from what the pieces attack on the board as it is.

use std::sync::Arc;

use super::spots::SpotGraph;
use crate::base::{Bits, Budget, Lists, Result, interrupt, limits};
use crate::board::{Sight, Storage};
use crate::geometry::{Node, Offset};
use crate::rule::{Gait, Heading, Pattern, Ray};

/// What a query demands of the pieces that it adds.
pub(crate) struct Demand<'a> {
    pub(crate) board: &'a Storage,
    pub(crate) kinds: &'a [Arc<Pattern>],
    /// The open cells that they may stand on.
    pub(crate) on: Bits,
    pub(crate) is_peaceful: bool,
    /// The open cells that must be covered.
    pub(crate) cover: Bits,
    /// The sets of cells that each have exactly one piece.
    pub(crate) groups: Lists,
    /// The score of each cell. It is empty if there is no score.
    pub(crate) scores: Vec<i64>,
}

/// Marks what one kind of piece attacks from a cell, where its conditions bear on that.
pub(crate) type AttackFinder<'a> = &'a dyn Fn(usize, Node, &mut dyn FnMut(Node)) -> Result<()>;

/// Whether a piece only leaps and slides, so that what stands beside or between only ever stops a slide.
pub(crate) fn has_plain_attacks(pattern: &Pattern) -> bool {
    let is_plain = |ray: &Ray| {
        ray.gait == Gait::Slide
            && ray.guard.is_empty()
            && (ray.is_leap() || !pattern.has_conditions)
    };
    pattern.body.is_plain()
        && pattern.varying.is_empty()
        && pattern.capturers().next().is_none()
        && pattern.captures.iter().all(is_plain)
}

/// The spot of no cell.
const NO_SPOT: u32 = u32::MAX;

/// A graph that is being made.
struct GraphDraft<'a> {
    demand: &'a Demand<'a>,
    graph: SpotGraph,
    /// The spot of each cell and kind.
    spots: Vec<u32>,
}

impl Demand<'_> {
    /// The spots, with what can be said of them for certain. If `has_pairs`, two spots clash whenever
    /// one attacks the other on the board as it is. If `has_needs`, no added piece lets another attack
    /// more. `attacked` is what the standing pieces attack.
    pub(crate) fn graph(
        &self,
        attacked: &Bits,
        [has_pairs, has_needs]: [bool; 2],
        hooked: AttackFinder,
    ) -> Result<SpotGraph> {
        let (kinds, cells) = (self.kinds.len(), self.board.shape.cells() as usize);
        limits::SPOTS.check(cells * kinds)?;
        let graph = SpotGraph::default();
        let mut draft = GraphDraft { demand: self, graph, spots: vec![NO_SPOT; cells * kinds] };
        draft.graph.shape = self.board.shape;
        let (clashes, has_pieces) = (self.is_peaceful && has_pairs, self.board.has_pieces());
        for cell in self.on.iter().filter(|&cell| !(clashes && attacked.get(cell))) {
            for kind in 0..kinds {
                let mut attacks_piece = false;
                if clashes && has_pieces {
                    let mark = &mut |to| attacks_piece |= self.board.sight(to) == Sight::Piece;
                    self.each_attack((kind, Node::at(cell)), |_| true, hooked, mark)?;
                }
                if !attacks_piece {
                    draft.add_spot(cell, kind);
                }
            }
        }
        draft.add_cells_and_groups();
        draft.graph.rivals = if clashes { draft.add_attacks(hooked)? } else { draft.rivals(&[]) };
        if has_needs {
            draft.add_cover(attacked, hooked)?;
        }
        Ok(draft.graph.indexed())
    }

    /// Marks what a kind attacks from a cell, along those of its rays that are `wanted`.
    fn each_attack(
        &self,
        (kind, cell): (usize, Node),
        is_wanted: impl Fn(&Ray) -> bool,
        hooked: AttackFinder,
        mark: &mut dyn FnMut(Node),
    ) -> Result<()> {
        interrupt::check_seldom(cell.0)?;
        if self.kinds[kind].has_conditions {
            return hooked(kind, cell, mark);
        }
        let (start, budget) = (self.board.shape.cell(cell), &mut { Budget::ENDLESS });
        self.kinds[kind].captures.iter().filter(|ray| is_wanted(ray)).try_for_each(|ray| {
            ray.trace(self.board, start, Heading::Forward, budget, |to, _| {
                mark(to);
                true
            })
        })
    }
}

impl GraphDraft<'_> {
    fn add_spot(&mut self, cell: usize, kind: usize) {
        self.spots[cell * self.demand.kinds.len() + kind] = self.graph.len() as u32;
        self.graph.cells.push([cell as u32]);
        self.graph.kinds.push(kind as u16);
        self.graph.scores.extend(self.demand.scores.get(cell));
    }

    #[inline]
    fn spots_on(&self, cell: usize) -> impl Iterator<Item = u32> {
        let kinds = self.demand.kinds.len();
        self.spots[cell * kinds..][..kinds].iter().copied().filter(|&spot| spot != NO_SPOT)
    }

    fn add_cells_and_groups(&mut self) {
        if self.demand.kinds.len() > 1 {
            let on_cells = Lists::from_iter(self.demand.on.iter().map(|cell| self.spots_on(cell)));
            self.graph.add_family(on_cells.iter());
        }
        let of_group =
            |cells: &[u32]| Vec::from_iter(cells.iter().flat_map(|&it| self.spots_on(it as usize)));
        let groups = Lists::from_iter(self.demand.groups.iter().map(of_group));
        self.graph.add_family(groups.iter());
        self.graph.needs = groups;
    }

    fn rivals(&self, pairs: &[(u32, u32)]) -> Lists {
        Lists::undirected(self.graph.len(), pairs.iter().copied())
    }

    /// Adds the lines of a lone kind's slides as cliques, and gives every other attack as rivals.
    fn add_attacks(&mut self, hooked: AttackFinder) -> Result<Lists> {
        let (demand, mut lines) = (self.demand, Vec::<Offset>::new());
        let is_line = |ray: &Ray| demand.kinds.len() == 1 && ray.range == Ray::ENDLESS;
        for ray in demand.kinds.iter().flat_map(|it| &it.captures).filter(|ray| is_line(ray)) {
            if !lines.contains(&ray.by) && !lines.contains(&-ray.by) {
                // Rows come first, so that a search which has no reason to choose goes row by row.
                let rank = |by: Offset| by.parts().map(i64::abs);
                lines.insert(lines.partition_point(|&by| rank(by) <= rank(ray.by)), ray.by);
            }
        }
        for by in lines {
            let family = self.lines(by)?;
            self.graph.add_family(family.iter());
        }
        let mut pairs = Vec::new();
        // Of two leaps that undo each other, one finds every pair.
        let is_repeat = |ray: &Ray| {
            demand.kinds.len() == 1
                && ray.by < Offset::ZERO
                && demand.kinds[0].captures.contains(&ray.reversed())
        };
        let skipped = Vec::from_iter(
            demand
                .kinds
                .iter()
                .flat_map(|it| &it.captures)
                .filter(|it| is_line(it) || is_repeat(it)),
        );
        let is_wanted = |ray: &Ray| !skipped.iter().any(|&other| std::ptr::eq(ray, other));
        for spot in self.graph.all() {
            let mark = &mut |to: Node| {
                pairs.extend(
                    self.spots_on(to.index()).filter(|&it| it != spot).map(|it| (spot, it)),
                );
            };
            demand.each_attack(
                (self.graph.kind(spot), self.graph.cell(spot)),
                is_wanted,
                hooked,
                mark,
            )?;
            limits::CLASHES.check(pairs.len())?;
        }
        Ok(self.rivals(&pairs))
    }

    /// The spots of each stretch that a slide along `by` can cross.
    fn lines(&self, by: Offset) -> Result<Lists> {
        let (board, ray) = (self.demand.board, Ray::slide(by, None));
        let next = |cell: Node, ray: &Ray| {
            let to = board.shape.node(board.shape.step(board.shape.cell(cell), ray.by)?);
            (board.sight(to).is_clear() && !ray.is_fenced(board, cell)).then_some(to)
        };
        let (mut lines, mut is_seen) = (Lists::default(), vec![false; self.spots.len()]);
        let mut line = Vec::new();
        for first in self.graph.all().map(|spot| self.graph.cell(spot)) {
            if std::mem::replace(&mut is_seen[first.index()], true) {
                continue;
            }
            interrupt::check_seldom(lines.len() as u64)?;
            line.extend(self.spots_on(first.index()));
            for ray in [&ray, &ray.reversed()] {
                let mut at = first;
                while let Some(to) = next(at, ray).filter(|to| !is_seen[to.index()]) {
                    (at, is_seen[to.index()]) = (to, true);
                    line.extend(self.spots_on(to.index()));
                }
            }
            lines.push(line.drain(..));
        }
        limits::CLASHES.check(self.graph.cliques.total() + lines.total()).map(|()| lines)
    }

    fn add_cover(&mut self, attacked: &Bits, hooked: AttackFinder) -> Result<()> {
        let (demand, mut pairs) = (self.demand, Vec::new());
        let bare = Vec::from_iter(demand.cover.iter().filter(|&cell| !attacked.get(cell)));
        for spot in self.graph.all().filter(|_| !bare.is_empty()) {
            let mark = &mut |to: Node| {
                pairs.extend(bare.binary_search(&to.index()).map(|need| (need as u32, spot)))
            };
            mark(self.graph.cell(spot));
            demand.each_attack(
                (self.graph.kind(spot), self.graph.cell(spot)),
                |_| true,
                hooked,
                mark,
            )?;
            limits::CLASHES.check(pairs.len())?;
        }
        let needs = Lists::of_pairs(bare.len(), pairs.iter().copied()).tidied();
        needs.iter().for_each(|need| self.graph.needs.push(need.iter().copied()));
        self.graph.bare = bare.into_iter().map(Node::at).collect();
        Ok(())
    }
}
