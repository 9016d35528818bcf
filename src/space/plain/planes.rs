//! A mover and a dense board compiled together: for each cell, which rays can leave it.
//!
//! Lattices, wrapping, guards and avoided cells differ only in how the planes are filled, so a
//! search follows a move by adding a constant to an index. They are filled 64 cells at a time when
//! a search first needs them, and mended from the scene's log, so a short search of a large or
//! just-edited board pays only for what it touches.

use super::exits::{Exits, GROUP, RaySet};
use super::strips::Strips;
use crate::base::buffer::{fit, prefetch};
use crate::base::{Bits, Cost, Feature, Features, Result, low_bits, ones};
use crate::geometry::{Cell, Node, Offset, Shape};
use crate::rule::{Heading, PricedRay, Ray};
use crate::scene::Revision;
use crate::space::GridView;

const SUPPORTED: Features = {
    use Feature::*;
    Features::of(&[
        Hex, Cubic, Wrapping, Slides, Bends, Guards, Terrain, Portals, Pits, Avoidance, Halts,
        Reversed, Fences,
    ])
};

/// The planes take at most 512 MiB, and a block is quick to fill.
const MOST_EXITS: usize = 1 << 28;
const MOST_GROUPS: usize = 16;

pub(crate) const ODD_COLS: u64 = 0xaaaa_aaaa_aaaa_aaaa;

/// A ray of the mover on one board.
#[derive(Clone, Copy, Default)]
pub(crate) struct PlaneRay {
    /// What a step adds to a cell's index, on an even line of hexes and on an odd one.
    delta: [isize; 2],
    by: Offset,
    /// The most steps, short of coming round to the start.
    pub(crate) range: u64,
    pub(crate) cost: Cost,
    pub(crate) listed: u32,
    /// Its place in the pattern.
    pub(crate) place: u32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct RayGroup {
    /// The length is a power of two, so that indexing needs no check.
    pub(crate) rays: [PlaneRay; 16],
    len: usize,
    pub(crate) leaps: RaySet,
    pub(crate) leap_count: usize,
}

#[derive(Default)]
pub(crate) struct Planes {
    /// The id of the pattern, the shape and the heading that the groups were made for.
    made_for: Option<(u64, Shape, Heading)>,
    /// The revision of the scene that the exits are for.
    revision: Option<Revision>,
    /// The leaps come first.
    groups: Vec<RayGroup>,
    /// What a step adds to a cell's index to reach the rows that an expansion reads most.
    lines: [isize; 4],
    strips: Strips,
    /// For each cell, its exits for each group.
    exits: Vec<Exits>,
    /// The start and length of each block of `exits` that is not all zeros.
    filled: Vec<(u32, u32)>,
}

/// The planes of a grid, lent to one search.
pub(crate) struct PlanesView<'a> {
    pub(crate) grid: &'a GridView<'a>,
    pub(crate) groups: &'a [RayGroup],
    pub(crate) lines: [isize; 4],
    strips: Strips,
    exits: &'a mut [Exits],
    filled: &'a mut Vec<(u32, u32)>,
}

/// What so many layers, rows and columns add to a cell's index. A step too long for this to hold
/// leaves the board, and is never taken.
fn index_step(shape: &Shape, by: Offset) -> isize {
    let lines = by.layer.wrapping_mul(shape.rows).wrapping_add(by.row);
    lines.wrapping_mul(shape.cols).wrapping_add(by.col) as isize
}

/// `by`, which is from where a step of `ray` begins, as an offset from where `grid` follows it from.
#[inline]
fn from_origin(grid: &GridView, ray: &Ray, by: Offset) -> Offset {
    if grid.heading == Heading::Forward { by } else { by - ray.by }
}

impl RayGroup {
    #[inline(always)]
    pub(crate) fn rays(&self) -> &[PlaneRay] {
        &self.rays[..self.len]
    }
}

impl PlaneRay {
    fn new(priced: &PricedRay, index: usize, grid: &GridView) -> Self {
        let (ray, shape) = (&priced.ray, grid.shape());
        let by = if grid.heading == Heading::Forward { ray.by } else { -ray.by };
        let delta = [0, 1].map(|parity| index_step(shape, shape.plain_step(parity, by)));
        let range = shape.lap(by).map_or(ray.range, |lap| ray.range.min(lap - 1));
        Self { delta, by, range, cost: priced.cost, listed: priced.listed, place: index as u32 }
    }

    /// What a step that meets no edge adds to a cell's index, on a line of hexes with this `parity`.
    #[inline(always)]
    pub(crate) fn delta(&self, parity: usize) -> i64 {
        self.delta[parity] as i64
    }

    /// The cell one step on from `node`, whose `exits` must include this ray.
    #[inline(always)]
    pub(crate) fn step(&self, node: Node, exits: Exits, shape: &Shape) -> Node {
        if exits.is_on_seam() {
            return self.step_across_seam(node, shape);
        }
        self.step_inland(node, exits)
    }

    /// [`Self::step`] from a cell that is not on a seam.
    #[inline(always)]
    pub(crate) fn step_inland(&self, node: Node, exits: Exits) -> Node {
        Node::at(node.index().wrapping_add_signed(self.delta[exits.parity()]))
    }

    #[cold]
    fn step_across_seam(&self, node: Node, shape: &Shape) -> Node {
        shape.step(shape.cell(node), self.by).map_or(node, |cell| shape.node(cell))
    }
}

impl Planes {
    /// Whether planes can serve `grid`.
    pub(crate) fn support(grid: &GridView) -> bool {
        let groups = grid.pattern.quiet_rays.len().div_ceil(GROUP);
        grid.features().are_among(SUPPORTED)
            && groups <= MOST_GROUPS
            && Strips::new(grid.shape(), groups).len <= MOST_EXITS
            && grid.dearest() <= Cost::MAX
    }

    /// Makes these the planes of `grid`, which they must [support](Self::support).
    pub(crate) fn lend<'a>(&'a mut self, grid: &'a GridView<'a>) -> Result<PlanesView<'a>> {
        let key = Some((grid.pattern.id, *grid.shape(), grid.heading));
        let revision = self.revision.take();
        let changed = if self.made_for == key { grid.changes_since(revision) } else { None };
        // Past one change for each block, it is quicker to start again.
        match changed.filter(|changed| changed.len() <= self.filled.len()) {
            Some(changed) => changed.for_each(|node| self.mend(grid, node)),
            None => self.clear(),
        }
        if self.made_for != key {
            self.made_for = None;
            self.compile(grid)?;
            self.made_for = key;
        }
        self.revision = grid.revision();
        let Self { groups, lines, strips, exits, filled, .. } = self;
        Ok(PlanesView { grid, groups, lines: *lines, strips: *strips, exits, filled })
    }

    fn clear(&mut self) {
        for (start, len) in self.filled.drain(..) {
            self.exits[start as usize..][..len as usize].fill(Exits::default());
        }
    }

    fn compile(&mut self, grid: &GridView) -> Result<()> {
        self.groups.clear();
        self.groups.push(RayGroup::default());
        let rays = || grid.pattern.quiet_rays.iter().enumerate();
        let leaps = rays().filter(|(_, priced)| priced.ray.is_leap());
        let slides = rays().filter(|(_, priced)| !priced.ray.is_leap());
        for (place, (index, priced)) in leaps.chain(slides).enumerate() {
            self.groups.resize(place / GROUP + 1, RayGroup::default());
            let group = &mut self.groups[place / GROUP];
            group.rays[group.len] = PlaneRay::new(priced, index, grid);
            group.leaps |= RaySet::from(priced.ray.is_leap()) << group.len;
            group.leap_count += usize::from(priced.ray.is_leap());
            group.len += 1;
        }
        self.lines = [0; 4];
        let rays = self.groups[0].rays();
        // Where there is room, a slide's second step is added. Any left over are the cell's own row.
        let steps = [1, 2].into_iter().flat_map(|steps| {
            rays.iter().filter(move |ray| ray.range >= steps as u64).map(move |ray| ray.by * steps)
        });
        for line in steps.map(|by| index_step(grid.shape(), Offset { col: 0, ..by })) {
            let place = self.lines.iter_mut().find(|known| [0, line].contains(known));
            place.into_iter().for_each(|place| *place = line);
        }
        self.strips = Strips::new(grid.shape(), self.groups.len());
        fit(&mut self.exits, self.strips.len).map(drop)
    }

    /// Marks as stale each cell whose exits depend on what `changed` holds.
    fn mend(&mut self, grid: &GridView, changed: Node) {
        let (shape, groups) = (grid.shape(), self.groups.len());
        let looks = grid.pattern.quiet_rays.iter().flat_map(|PricedRay { ray, .. }| {
            let far_end = if grid.heading == Heading::Forward { ray.by } else { -ray.by };
            ray.guard.0.iter().map(|&(by, _)| from_origin(grid, ray, by)).chain([far_end])
        });
        let mut spoil = |node: Node| {
            let exits = &mut self.exits[self.strips.place(node)..][..groups];
            if exits[0].is_current() {
                exits.iter_mut().for_each(|exits| *exits = Exits::STALE);
            }
        };
        let cell = shape.cell(changed);
        looks.for_each(|by| {
            shape.step(cell, -by).into_iter().for_each(|from| spoil(shape.node(from)))
        });
        spoil(changed);
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(&*self.exits) + 8 * self.filled.capacity()
    }
}

impl PlanesView<'_> {
    #[inline(always)]
    pub(crate) fn prefetch(&self, node: Node) {
        prefetch(self.exits, self.strips.place(node));
    }

    /// The exits of the first group as they stand, which may be stale: good only for a hint.
    #[inline(always)]
    pub(crate) fn peek(&self, node: Node) -> Exits {
        self.exits[self.strips.place(node)]
    }

    /// The exits of the first group, if they are at hand.
    #[inline(always)]
    pub(crate) fn filled(&self, node: Node) -> Option<Exits> {
        Some(self.peek(node)).filter(|exits| exits.is_current())
    }

    #[inline(always)]
    pub(crate) fn exits(&mut self, node: Node, group: usize) -> Exits {
        let at = self.strips.place(node) + group;
        if !self.exits[at].is_current() {
            fill_block(self.grid, self.groups, &self.strips, node, self.exits, self.filled);
        }
        self.exits[at]
    }
}

/// Fills the exits of the block that holds `node`: up to 64 cells of one row.
#[cold]
#[inline(never)]
fn fill_block(
    grid: &GridView,
    groups: &[RayGroup],
    strips: &Strips,
    node: Node,
    exits: &mut [Exits],
    filled: &mut Vec<(u32, u32)>,
) {
    let Some((dense, landing)) = grid.planes() else { return };
    let (shape, cell) = (grid.shape(), grid.cell(node));
    let first = Cell { col: cell.col & !63, ..cell };
    let start = strips.place(shape.node(first));
    let len = (shape.cols - first.col).min(64) as usize * groups.len();
    if exits[start] == Exits::default() {
        filled.push((start as u32, len as u32));
    }
    let odd =
        if shape.lattice.staggers_cols() { ODD_COLS } else { u64::MAX * (first.row & 1) as u64 };
    let beside =
        |plane: &Bits, by: Offset| of_ends(shape, first, by, |end| window(plane, shape, end));
    for (index, group) in groups.iter().enumerate() {
        let (mut block, mut seam) = ([Exits::NONE; 64], 0);
        if shape.lattice.is_hex() {
            Exits::set_all(&mut block, Exits::ODD_LINE, odd);
        }
        Exits::set_all(&mut block, Exits::LANDABLE, beside(landing, Offset::ZERO));
        for (bit, ray) in group.rays().iter().enumerate() {
            let whole = &grid.pattern.quiet_rays[ray.place as usize].ray;
            let enterable = beside(if whole.is_leap() { landing } else { &dense.clear }, ray.by);
            let mut permitted =
                whole.guard.permits(|_, by| beside(&dense.clear, from_origin(grid, whole, by)));
            if grid.board().fences.is_some() {
                permitted &= !fenced(grid, whole, first, enterable & permitted);
            }
            Exits::set_all(&mut block, bit, if ray.range > 0 { enterable & permitted } else { 0 });
            if shape.wraps() {
                seam |= !of_ends(shape, first, ray.by, |end| within_edges(shape, end));
            }
        }
        if seam != 0 {
            Exits::set_all(&mut block, Exits::SEAM, seam);
        }
        match &mut exits[start..][..len] {
            all if groups.len() == 1 => all.copy_from_slice(&block[..len]),
            all => {
                let own = all[index..].iter_mut().step_by(groups.len());
                own.zip(block).for_each(|(entry, exits)| *entry = exits);
            }
        }
    }
}

/// Those of `cells`, which are among the 64 from `first` rightwards, whose step along `ray` a fence stops.
fn fenced(grid: &GridView, ray: &Ray, first: Cell, cells: u64) -> u64 {
    let (shape, back) = (grid.shape(), from_origin(grid, ray, Offset::ZERO));
    let is_fenced = |&bit: &usize| {
        let origin = shape.step(Cell { col: first.col + bit as i64, ..first }, back);
        origin.is_some_and(|origin| ray.is_fenced(grid.board(), shape.node(origin)))
    };
    ones(cells).filter(is_fenced).fold(0, |all, bit| all | 1 << bit)
}

/// For the 64 cells from `first` rightwards: what `test` says of the cell that is `by` away. It too
/// takes the first of 64 cells in a row.
#[inline(always)]
fn of_ends(shape: &Shape, first: Cell, by: Offset, test: impl Fn(Cell) -> u64) -> u64 {
    let even = test(shape.shifted(first, by));
    if !shape.lattice.staggers_cols() {
        return even;
    }
    let second = shape.shifted(Cell { col: first.col + 1, ..first }, by);
    even & !ODD_COLS | test(Cell { col: second.col - 1, ..second }) & ODD_COLS
}

/// Which of the 64 cells from `first` rightwards are on the board without wrapping.
fn within_edges(shape: &Shape, first: Cell) -> u64 {
    let before = |col: i64| low_bits((col - first.col).max(0) as usize);
    if shape.contains(Cell { col: 0, ..first }) { before(shape.cols) & !before(0) } else { 0 }
}

/// Which of the 64 cells from `first` rightwards are in `plane`. It may be off the board.
#[inline(always)]
fn window(plane: &Bits, shape: &Shape, first: Cell) -> u64 {
    let Some(line) = shape.step(Cell { col: 0, ..first }, Offset::ZERO) else { return 0 };
    let from_col = |col: i64| {
        let (from, to) = (col.max(0), shape.cols.min(col + 64));
        if from >= to {
            return 0;
        }
        let bits = plane.window(shape.node(line).index() + from as usize);
        (bits & low_bits((to - from) as usize)) << (from - col)
    };
    if !shape.wrap_cols {
        return from_col(first.col);
    }
    let col = first.col.rem_euclid(shape.cols);
    from_col(col) | from_col(col - shape.cols)
}
