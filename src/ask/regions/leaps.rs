//! Joins the cells of a piece that only leaps, 64 cells at a time.

use std::sync::Arc;

use super::partition::Forest;
use super::spans::{RowSpan, spans};
use crate::ask::mover::mover_query::MoverQuery;
use crate::base::{Bits, Feature, Features, Result, gather, interrupt, low_bits, ones};
use crate::board::Tiles;
use crate::geometry::{Node, Offset};
use crate::rule::Ray;
use crate::space::StateSpace;
use crate::space::hooked::Workspace;

/// The jumps of portals are joined apart.
const SUPPORTED: Features = {
    use Feature::*;
    Features::of(&[Hex, Cubic, Wrapping, Slides, Guards, Terrain, Portals, Pits, Avoidance])
};

/// What a table of tiles says of a pair.
const APART: u8 = 0;
const JOINED: u8 = 1;
const UNTRIED: u8 = 2;

pub(super) struct Leaps<'a> {
    mover: &'a MoverQuery<'a>,
    rays: Vec<&'a Ray>,
    by_tiles: Option<ByTiles<'a>>,
}

/// Where hooks read only the tiles at a leap's ends, one leap is tried for each pair of tiles.
struct ByTiles<'a> {
    tiles: &'a [u8],
    /// For each ray, an entry for each pair.
    tables: Vec<Vec<[u8; 256]>>,
    states: &'a StateSpace<'a>,
    workspace: Workspace,
}

impl<'a> Leaps<'a> {
    /// `None` unless the mover's first steps join all that its moves do, and can be told 64 at a time.
    pub(super) fn of(mover: &'a MoverQuery<'a>, members: &Bits) -> Option<Self> {
        /// Each table of tiles takes up to 64 kB.
        const MOST_TABLES: usize = 64;
        let (grid, dense) = (mover.grid, mover.grid.board().dense()?);
        // A slide over nothing but members joins no more than its steps do.
        let only_steps = mover.states.is_none() && *members == dense.clear;
        // The cells beside a step must be on the board wherever its ends are.
        let is_guard_simple = |ray: &Ray| {
            let is_between = |by: Offset| {
                by.parts()
                    .into_iter()
                    .zip(ray.by.parts())
                    .all(|(part, end)| part.abs() + (end - part).abs() == end.abs())
            };
            let is_plain =
                !grid.shape().wraps() && !grid.shape().lattice.is_hex() && mover.states.is_none();
            ray.guard.0.iter().all(|&(by, _)| is_plain && is_between(by))
        };
        let mut rays = Vec::<&Ray>::new();
        for ray in grid.pattern.quiet_rays.iter().map(|priced| &priced.ray) {
            if !(ray.is_leap() || ray.is_slide() && only_steps) || !is_guard_simple(ray) {
                return None;
            }
            // A leap that nothing can block joins the same cells as its opposite.
            let is_repeat = |known: &&Ray| {
                known.guard.is_empty() && (known.by == ray.by || known.by == ray.by * -1)
            };
            if !rays.iter().any(is_repeat) {
                rays.push(ray);
            }
        }
        let by_tiles = match (mover.states, &dense.tiles) {
            (None, _) => None,
            (Some(states), Tiles::Narrow(tiles))
                if states.mover.leaps_by_tiles()
                    && grid.pattern.body.is_plain()
                    && !grid.has_portals()
                    && rays.len() <= MOST_TABLES =>
            {
                let tables = rays
                    .iter()
                    .map(|_| vec![[UNTRIED; 256]; grid.board().palette.len().min(256)])
                    .collect();
                Some(ByTiles { tiles, tables, states, workspace: Workspace::new(&states.mover) })
            }
            (Some(_), Tiles::Narrow(_) | Tiles::Wide(_)) => return None,
        };
        grid.features().are_among(SUPPORTED).then_some(Self { mover, rays, by_tiles })
    }

    pub(super) fn join(&mut self, members: Bits) -> Result<Forest> {
        let mut continuing = Bits::none(self.mover.grid.shape().cells() as usize);
        self.each_word(&members, true, |from, to, links| {
            let (at, words) = (from.max(to), continuing.words_mut());
            let shifted = u128::from(links) << (at % 64);
            words[at / 64] |= shifted as u64;
            words.get_mut(at / 64 + 1).into_iter().for_each(|next| *next |= (shifted >> 64) as u64);
        })?;
        let mut forest = Forest::new(members, continuing);
        self.each_word(&Arc::clone(&forest.runs.members), false, |from, to, links| {
            // A link is needless if the one before it joins the same two runs.
            let continuing = &forest.runs.continuing;
            let repeated = links << 1 & continuing.window(from) & continuing.window(to);
            forest.join_each(from, to, links & !repeated);
        })?;
        Ok(forest)
    }

    /// Calls `visit` with two cells, and a bit for each pair from those on that a leap joins. It goes
    /// through the leaps to the next cell in a row, or else through the others.
    fn each_word(
        &mut self,
        members: &Bits,
        is_along_row: bool,
        mut visit: impl FnMut(usize, usize, u64),
    ) -> Result<()> {
        let (shape, mut found) = (self.mover.grid.shape(), Vec::new());
        for line in 0..shape.layers * shape.rows {
            interrupt::check()?;
            for (index, ray) in self.rays.iter().enumerate() {
                spans(shape, line, ray.by, |span| {
                    found.extend((span.is_along_row == is_along_row).then_some((index, span)))
                });
            }
            for (ray, RowSpan { from, to, len, mask, .. }) in found.drain(..) {
                for done in (0..len).step_by(64) {
                    let (from, to) = (from + done, to + done);
                    let pairs = members.window(from)
                        & members.window(to)
                        & mask
                        & low_bits((len - done).min(64));
                    if pairs != 0 {
                        visit(from, to, self.links(ray, from, to, pairs)?);
                    }
                }
            }
        }
        Ok(())
    }

    /// Those of the `pairs` of members that nothing keeps apart.
    #[inline]
    fn links(&mut self, ray: usize, from: usize, to: usize, pairs: u64) -> Result<u64> {
        let (board, guard) = (self.mover.grid.board(), &self.rays[ray].guard);
        if let Some(by_tiles) = &mut self.by_tiles {
            return by_tiles.links((ray, self.rays[ray].by), from, to, pairs);
        }
        let clear = |_, by: Offset| {
            let ahead = (by.layer * board.shape.rows + by.row) * board.shape.cols + by.col;
            board
                .dense()
                .map_or(0, |dense| dense.clear.window(from.wrapping_add_signed(ahead as isize)))
        };
        Ok(pairs & guard.permits(clear))
    }
}

impl ByTiles<'_> {
    fn links(
        &mut self,
        (ray, by): (usize, Offset),
        from: usize,
        to: usize,
        pairs: u64,
    ) -> Result<u64> {
        let Self { tiles, tables, states, workspace } = self;
        let table = &mut tables[ray];
        let mut entries = [APART; 64];
        let ends = tiles[from..].iter().zip(&tiles[to..]).take(64 - pairs.leading_zeros() as usize);
        for (entry, (&here, &there)) in entries.iter_mut().zip(ends) {
            *entry = table[usize::from(here)][usize::from(there)];
        }
        let mut links = pairs & gather(&entries, JOINED.ilog2());
        for bit in ones(pairs & gather(&entries, UNTRIED.ilog2())) {
            let entry = &mut table[usize::from(tiles[from + bit])][usize::from(tiles[to + bit])];
            if *entry == UNTRIED {
                let is_joined = states.has_leap(workspace, Node::at(from + bit), by)?
                    || states.has_leap(workspace, Node::at(to + bit), -by)?;
                *entry = if is_joined { JOINED } else { APART };
            }
            links |= u64::from(*entry == JOINED) << bit;
        }
        Ok(links)
    }
}
