//! A bent rule, compiled: each ray of each leg is a link, and knows the links on either side of it.
//! A move follows a chain of links, and can be followed backwards in the same way.

use rustc_hash::FxHashSet;

use super::{Bent, Corners, Heading, Ray, WalkedMove};
use crate::base::{Budget, Result, limits};
use crate::board::{Sight, Storage};
use crate::geometry::{Cell, Lattice, Node, Offset};

#[derive(PartialEq)]
pub(super) struct Link {
    pub(super) ray: Ray,
    /// The links that come next, and whether a move may stop on this one; for each [`Heading`].
    pub(super) onward: [Vec<usize>; 2],
    pub(super) may_stop: [bool; 2],
    /// Its number among the links whose work is worth not repeating: slides, and middle legs.
    noted: Option<usize>,
}

pub(crate) struct Links {
    pub(super) all: Vec<Link>,
    /// How many links are noted.
    pub(crate) noted: usize,
    /// How far a move can get along each axis of the lattice.
    pub(super) extent: [f64; 3],
    /// Whether so many chains can meet that one move must not follow each of them.
    pub(super) has_middle_legs: bool,
}

/// Says whether a noted link has yet to be followed from a cell.
pub(crate) type IsNew<'a> = &'a mut dyn FnMut(usize, Node) -> bool;

/// The moves out of one cell, or into it, being followed.
struct Chains<'a> {
    links: &'a Links,
    board: &'a Storage,
    home: Cell,
    heading: Heading,
    budget: &'a mut Budget,
    is_new: IsNew<'a>,
    visit: &'a mut dyn FnMut(WalkedMove) -> bool,
}

impl Links {
    /// `rays` are those of each leg of `bent`.
    pub(super) fn new(
        bent: &Bent,
        rays: &[Vec<Ray>],
        lattice: Lattice,
        corners: Corners,
    ) -> Result<Self> {
        let (last, has_middle_legs) = (rays.len() - 1, rays.len() > 2);
        let mut links = Self { all: Vec::new(), noted: 0, extent: [0.0; 3], has_middle_legs };
        for (leg, own) in rays.iter().enumerate() {
            let first = links.all.len();
            for ray in own {
                ray.check()?;
                let noted = (ray.range > 1 || 0 < leg && leg < last).then_some(links.noted);
                let may_stop = [bent.legs[leg].may_end || leg == last, leg == 0];
                links.all.push(Link { ray: ray.clone(), onward: <_>::default(), may_stop, noted });
                links.noted += usize::from(noted.is_some());
            }
            limits::MOVES.check(links.all.len())?;
            for (axis, total) in links.extent.iter_mut().enumerate() {
                *total += own.iter().map(|ray| ray.extent(lattice)[axis]).fold(0.0, f64::max);
            }
            let Some(before) = rays[..leg].last() else { continue };
            for [a, b] in bent.joints(leg, lattice, corners, [before, own])? {
                let (a, b) = (first - before.len() + a, first + b);
                links.all[a].onward[Heading::Forward as usize].push(b);
                links.all[b].onward[Heading::Backward as usize].push(a);
            }
        }
        Ok(links)
    }

    /// The links on which a move can begin, if it is followed by `heading`.
    pub(super) fn firsts(&self, heading: Heading) -> impl Iterator<Item = &Link> {
        self.all.iter().filter(move |link| link.may_stop[heading.opposite() as usize])
    }

    /// A step with which a move can begin.
    pub(crate) fn first_step(&self) -> Option<Offset> {
        Some(self.all.first()?.ray.by)
    }

    /// Calls `visit` with each open cell that a move from `home` gets to, and each piece that it
    /// could capture. A leg goes on, and the next begins, only while that returns true.
    ///
    /// What `is_new` rules out is skipped. A search that remembers it is linear in the cells.
    pub(crate) fn follow(
        &self,
        board: &Storage,
        (home, heading): (Cell, Heading),
        budget: &mut Budget,
        is_new: Option<IsNew>,
        visit: &mut dyn FnMut(WalkedMove) -> bool,
    ) -> Result<()> {
        let mut seen = FxHashSet::default();
        let mut is_unseen = |link, cell| !self.has_middle_legs || seen.insert((link, cell));
        let is_new: IsNew = if let Some(is_new) = is_new { is_new } else { &mut is_unseen };
        let mut chains = Chains { links: self, board, home, heading, budget, is_new, visit };
        self.firsts(heading).try_for_each(|link| chains.follow(link, home, Offset::ZERO))
    }
}

impl Chains<'_> {
    /// Follows `link` and all that may come after it from `start`, which is `by` away from home.
    fn follow(&mut self, link: &Link, start: Cell, mut by: Offset) -> Result<()> {
        let Self { links, board, home, heading, .. } = *self;
        let ray = &link.ray;
        // What is left of such a slide is the same wherever it began.
        let longest = board.shape.size().into_iter().max().unwrap_or(0) as u64;
        let is_endless = ray.range >= longest && !board.shape.wraps();
        let (mut at, mut node) = (start, board.shape.node(start));
        for steps in 0..ray.range {
            let noted = if steps == 0 || is_endless { link.noted } else { None };
            if noted.is_some_and(|noted| !(self.is_new)(noted, node)) {
                break;
            }
            let next = ray.step(board, at, heading, home)?;
            let Some(next) = next.filter(|&next| next != start) else { break };
            self.budget.spend(1)?;
            (at, node, by) = (next, board.shape.node(next), by + ray.by);
            let may_end = link.may_stop[heading as usize] && at != home;
            // An attacker is not lifted, but it has left its own cell.
            let sight = if at == home { Sight::Open } else { board.sight(node) };
            let landing = WalkedMove { may_end, ..WalkedMove::to(node, sight, by) };
            match sight {
                Sight::Open if at == home || (self.visit)(landing) => {}
                Sight::Pit => continue,
                Sight::Piece if may_end => {
                    (self.visit)(landing);
                    break;
                }
                Sight::Open | Sight::Piece | Sight::Wall | Sight::Outside => break,
            }
            for &onward in &link.onward[heading as usize] {
                self.follow(&links.all[onward], at, by)?;
            }
        }
        Ok(())
    }
}
