//! The cells that a scene's pieces attack: those where an enemy could be captured.
//!
//! On a dense board they are a bit set. On a sparse one, short rays are followed from each piece
//! into a list, while long ones are followed back from a cell when it is asked about.

use rustc_hash::FxHashMap;

use super::sweep::{Sweeper, Swept};
use super::{Revision, Scene};
use crate::base::{Bits, Budget, Error, Result, limits};
use crate::board::{Side, Sight, Standing, Storage};
use crate::geometry::Node;
use crate::rule::{Heading, Pattern, Ray};

/// Whose attacks count: one side's, or with `None` everyone's.
pub(crate) type Attackers = Option<Side>;

/// Marks what the pieces of one kind attack from these cells, if hooks or their own terrain
/// bear on that, and says whether they do.
type HookedAttacks<'a> =
    &'a dyn Fn(&Scene, Standing, &[Node], &mut Budget, &mut dyn FnMut(Node)) -> Result<bool>;

#[derive(Default)]
pub(crate) struct Attacks {
    /// On a dense board, the attacked cells.
    pub(crate) bits: Bits,
    /// On a sparse board, the cells that short rays attack, in reading order.
    pub(crate) near: Vec<Node>,
    /// On a sparse board, each long ray with the pieces that have it.
    far: FxHashMap<Ray, Vec<Standing>>,
    /// The cells of each kind of attacker. Kinds seen in earlier cases stay, to keep their buffers.
    groups: Vec<(Standing, Vec<Node>)>,
    sweeper: Sweeper,
    /// What they were found for, if they may serve again.
    found: Option<CachedAttacks>,
    /// The id of each group's pattern at that time.
    patterns: Vec<Option<u64>>,
}

#[derive(Clone, Copy)]
struct CachedAttacks {
    revision: Revision,
    attackers: Attackers,
    /// The budget before they were found, and after.
    budgets: [Budget; 2],
}

impl Attacks {
    fn pattern_ids(&self, scene: &Scene) -> impl Iterator<Item = Option<u64>> {
        self.groups.iter().map(|(standing, _)| scene.pattern(*standing).map(|pattern| pattern.id))
    }

    /// Notes that what was just found depends on nothing but the scene. `budgets` are those before
    /// and after.
    pub(crate) fn keep(&mut self, scene: &Scene, attackers: Attackers, budgets: [Budget; 2]) {
        let mut patterns = std::mem::take(&mut self.patterns);
        patterns.clear();
        patterns.extend(self.pattern_ids(scene));
        self.patterns = patterns;
        self.found = Some(CachedAttacks { revision: scene.revision(), attackers, budgets });
    }

    /// Whether [`Self::find`] would find the same again. If so, `budget` pays as it would for that.
    #[inline]
    pub(crate) fn reuse(
        &mut self,
        scene: &Scene,
        attackers: Attackers,
        budget: &mut Budget,
    ) -> bool {
        let still_holds = |found: &CachedAttacks| {
            (found.attackers, found.budgets[0]) == (attackers, *budget)
                && scene.is_as_at(found.revision)
                && self.pattern_ids(scene).eq(self.patterns.iter().copied())
        };
        let Some(found) = self.found.filter(still_holds) else { return false };
        self.found = Some(CachedAttacks { revision: scene.revision(), ..found });
        *budget = found.budgets[1];
        true
    }

    pub(crate) fn find(
        &mut self,
        scene: &Scene,
        attackers: Attackers,
        hooked: HookedAttacks,
        budget: &mut Budget,
    ) -> Result<()> {
        let board = &scene.board;
        self.group_attackers(board, attackers);
        self.found = None;
        let Self { bits, near, far, groups, sweeper, .. } = self;
        let groups = groups.iter().filter(|(_, cells)| !cells.is_empty());
        let groups = groups
            .filter_map(|(standing, cells)| Some((*standing, scene.pattern(*standing)?, cells)));
        let Some(dense) = board.dense() else {
            near.clear();
            far.clear();
            let mut room = Ok(());
            for (standing, pattern, cells) in groups {
                let mark = &mut |node| _ = note(near, &mut room, node);
                if hooked(scene, standing, cells, budget, mark)? {
                    continue;
                }
                let (long, short): (Vec<&Ray>, _) =
                    pattern.captures.iter().partition(|ray| ray.can_jump(board));
                long.into_iter().for_each(|ray| far.entry(ray.clone()).or_default().push(standing));
                walk(board, pattern, short, cells, budget, mark)?;
            }
            near.retain(|&node| matches!(board.sight(node), Sight::Open | Sight::Piece));
            return room.and_then(|()| limits::tidy(near));
        };
        bits.reset(board.shape.cells() as usize, false);
        for (standing, pattern, cells) in groups {
            if hooked(scene, standing, cells, budget, &mut |node| bits.set(node.index(), true))? {
                continue;
            }
            let swept = if board.fences.is_some() {
                Swept::None
            } else {
                sweeper.sweep(&board.shape, dense, pattern, cells, bits, budget)?
            };
            let unswept = pattern.captures.iter().filter(|ray| !swept.covers(ray));
            walk(board, pattern, unswept, cells, budget, |node| bits.set(node.index(), true))?;
        }
        for (index, word) in bits.words_mut().iter_mut().enumerate() {
            *word &= dense.open.words()[index] | dense.pieces.words()[index];
        }
        Ok(())
    }

    fn group_attackers(&mut self, board: &Storage, attackers: Attackers) {
        self.groups.iter_mut().for_each(|(_, cells)| cells.clear());
        board.each_piece(|node, standing| {
            if attackers.is_none_or(|side| side == standing.side) {
                match self.groups.iter_mut().find(|group| group.0 == standing) {
                    Some((_, cells)) => cells.push(node),
                    None => self.groups.push((standing, vec![node])),
                }
            }
        });
    }

    #[inline]
    pub(crate) fn contains(&self, board: &Storage, node: Node) -> bool {
        if board.dense().is_some() {
            return self.bits.get(node.index());
        }
        let reaches = |(ray, owners): (&Ray, &Vec<Standing>)| {
            // A ray that can jump looks at no cells, so it cannot fail.
            let (start, budget) = (board.shape.cell(node), &mut Budget::new(0));
            let attacker = ray.last_blocker(board, start, Heading::Backward, budget).ok().flatten();
            let standing = attacker.and_then(|cell| board.standing(board.shape.node(cell)));
            standing.is_some_and(|standing| owners.contains(&standing))
        };
        self.near.binary_search(&node).is_ok()
            || matches!(board.sight(node), Sight::Open | Sight::Piece)
                && self.far.iter().any(reaches)
    }

    /// Follows the long rays of a sparse board as well, so that [`Self::near`] is everything.
    pub(crate) fn complete(&mut self, scene: &Scene, budget: &mut Budget) -> Result<()> {
        let board = &scene.board;
        let far = std::mem::take(&mut self.far);
        if !far.is_empty() {
            self.found = None;
        }
        let rays = || {
            far.iter().flat_map(|(ray, owners)| {
                let groups = self.groups.iter().filter(|(standing, _)| owners.contains(standing));
                groups.flat_map(|(_, cells)| cells).map(move |&node| (ray, board.shape.cell(node)))
            })
        };
        for (ray, start) in rays() {
            if ray.is_infinite(board, start, budget)? {
                let piece = board.shape.label(board.shape.node(start));
                return Err(Error::new(format!(
                    "the answer is infinite: the piece on {piece} attacks along an endless ray"
                ))
                .help("ask about particular cells with `on`, or give the board a size"));
            }
        }
        for (ray, start) in rays() {
            let mut room = Ok(());
            let mark = |node, _| note(&mut self.near, &mut room, node);
            ray.trace(board, start, Heading::Forward, budget, mark).and(room)?;
        }
        limits::tidy(&mut self.near)
    }
}

/// Adds to a list of attacked cells, unless that has passed its limit for good.
fn note(cells: &mut Vec<Node>, room: &mut Result<()>, node: Node) -> bool {
    if room.is_ok() {
        cells.push(node);
        *room = limits::tidy_if_long(cells);
    }
    room.is_ok()
}

/// Calls `mark` with each cell that the pieces on `cells` attack, one step at a time.
pub(crate) fn walk_captures(
    board: &Storage,
    pattern: &Pattern,
    cells: &[Node],
    budget: &mut Budget,
    mark: impl FnMut(Node),
) -> Result<()> {
    walk(board, pattern, &pattern.captures, cells, budget, mark)
}

/// Follows `rays`, and the pattern's walked rules that capture, from each of `cells`.
fn walk<'a>(
    board: &Storage,
    pattern: &Pattern,
    rays: impl IntoIterator<Item = &'a Ray>,
    cells: &[Node],
    budget: &mut Budget,
    mut mark: impl FnMut(Node),
) -> Result<()> {
    let starts = || cells.iter().map(|&node| board.shape.cell(node));
    for ray in rays {
        budget.spend(if ray.is_leap() { cells.len() as u64 } else { 0 })?;
        for start in starts() {
            ray.trace(board, start, Heading::Forward, budget, |node, _| {
                mark(node);
                true
            })?;
        }
    }
    for rule in pattern.capturers() {
        let visit = &mut |node, _| mark(node);
        starts().try_for_each(|start| rule.walk(board, start, budget, visit))?;
    }
    Ok(())
}
