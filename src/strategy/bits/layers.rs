//! Breadth-first search over blocks, one layer at a time.
//!
//! A slide advances as a wave from the whole layer. The wave dies at any cell of this layer or an
//! earlier one, whose own slide covers the rest, so each cell is crossed at most twice in each
//! direction over the whole search.

use std::collections::VecDeque;

use super::blocks::{Blocks, Crossing, pull, push};
use super::depth::cost_of;
use crate::base::buffer::zeros;
use crate::base::{Bits, Cost, Result};
use crate::board::Dense;
use crate::geometry::{Node, Shape};
use crate::rule::{Guard, Ray, Shift};
use crate::scene::Revision;
use crate::space::{Distances, GridView};
use crate::strategy::{Search, bytes};

/// The search's state of one block, together in memory.
#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
struct Block {
    /// Cells where a move may end that are not reached yet.
    free: u64,
    /// Cells of the next layer.
    next: u64,
}

/// A ray that is more than a plain leap.
struct Beam {
    step: Vec<Crossing>,
    /// `None` if only the board's edge limits it.
    range: Option<u64>,
    guard: Guard,
    /// The steps to each of the guard's cells.
    beside: Vec<Vec<Crossing>>,
}

#[derive(Default)]
pub(super) struct BlockSearch {
    /// The id of the pattern and the shape that the steps were made for.
    made_for: Option<(u64, Shape)>,
    /// The revision that the planes are for.
    cut_at: Option<Revision>,
    blocks: Blocks,
    leaps: Vec<Crossing>,
    beams: Vec<Beam>,
    landing: Vec<u64>,
    /// Empty unless a beam needs it.
    clear: Vec<u64>,
    /// Empty unless the board has portals.
    portals: Vec<u64>,
    entered: Vec<bool>,
    front: Front,
    layer: Vec<(usize, u64)>,
    /// The blocks that the last search changed, until they are too many to be worth listing.
    touched: Vec<u32>,
    wave: Wave,
    goals: Vec<(usize, u64)>,
}

#[derive(Default)]
struct Front {
    state: Vec<Block>,
    /// The blocks that have cells of the next layer.
    active: Vec<u32>,
}

/// The cells of a slide's wave that have yet to move on, merged by block.
#[derive(Default)]
struct Wave {
    cells: Vec<u64>,
    queue: VecDeque<u32>,
    moving: Vec<(usize, u64)>,
}

impl Front {
    #[inline]
    fn land(&mut self, at: usize, cells: u64) {
        if let Some(block) = self.state.get_mut(at)
            && block.free & cells != 0
        {
            if block.next == 0 {
                self.active.push(at as u32);
            }
            block.next |= block.free & cells;
            block.free &= !cells;
        }
    }
}

impl Wave {
    #[inline]
    fn add(&mut self, at: usize, cells: u64) {
        if cells != 0 {
            if self.cells[at] == 0 {
                self.queue.push_back(at as u32);
            }
            self.cells[at] |= cells;
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<(usize, u64)> {
        self.queue.pop_front().map(|at| (at as usize, std::mem::take(&mut self.cells[at as usize])))
    }
}

fn resize<T: bytemuck::Zeroable>(plane: &mut Vec<T>, len: usize) -> Result<()> {
    if plane.len() != len {
        *plane = zeros(len)?;
    }
    Ok(())
}

impl BlockSearch {
    pub(super) fn prepare(&mut self, grid: &GridView) -> Result<()> {
        let Some((dense, landing)) = grid.planes() else { return Ok(()) };
        let (key, mut cut_at) = (Some((grid.pattern.id, *grid.shape())), self.cut_at.take());
        if self.made_for != key {
            self.compile(grid);
            (self.made_for, cut_at) = (key, None);
            // Another shape has its padding elsewhere.
            self.landing.fill(0);
            self.clear.fill(0);
        }
        let has_new_portals = self.portals.is_empty() && grid.board().terrain().portals;
        match grid.changes_since(cut_at) {
            Some(changed) if !has_new_portals => self.mend(grid, dense, changed),
            _ => self.cut(grid, dense, landing)?,
        }
        self.cut_at = grid.revision();
        Ok(())
    }

    /// Brings the planes up to date at the `changed` cells.
    fn mend(&mut self, grid: &GridView, dense: &Dense, changed: impl Iterator<Item = Node>) {
        self.reset();
        for node in changed {
            let (at, bit) = self.blocks.locate(node);
            for (plane, is_set) in [
                (&mut self.landing, grid.can_land(node)),
                (&mut self.clear, dense.clear.get(node.index())),
                (&mut self.portals, grid.portal(node).is_some()),
            ] {
                if let Some(word) = plane.get_mut(at) {
                    *word = if is_set { *word | bit } else { *word & !bit };
                }
            }
            self.front.state[at].free = self.landing[at];
        }
    }

    /// Makes the planes anew.
    fn cut(&mut self, grid: &GridView, dense: &Dense, landing: &Bits) -> Result<()> {
        let len = self.blocks.len();
        resize(&mut self.landing, len)?;
        resize(&mut self.front.state, len)?;
        self.blocks.cut(landing, &mut self.landing);
        if !self.beams.is_empty() {
            resize(&mut self.clear, len)?;
            resize(&mut self.wave.cells, len)?;
            self.blocks.cut(&dense.clear, &mut self.clear);
        }
        self.portals.clear();
        for &node in grid.scene.portal_cells() {
            self.portals.resize(len, 0);
            let (at, bit) = self.blocks.locate(node);
            self.portals[at] |= bit;
        }
        self.reset_all();
        Ok(())
    }

    fn compile(&mut self, grid: &GridView) {
        let shape = grid.shape();
        let rays = || grid.pattern.quiet_rays.iter().map(|priced| &priced.ray);
        let blocks = Blocks::new(shape, rays().flat_map(Ray::offsets));
        let is_plain = |ray: &&Ray| ray.is_leap() && ray.guard.is_empty();
        let beam = |ray: &Ray| Beam {
            step: blocks.crossings([ray.by]),
            range: Some(ray.range).filter(|&range| range < shape.cells()),
            guard: ray.guard.clone(),
            beside: ray.guard.0.iter().map(|cell| blocks.crossings([cell.0])).collect(),
        };
        self.leaps = blocks.crossings(rays().filter(is_plain).map(|ray| ray.by));
        self.beams = rays().filter(|ray| !is_plain(ray)).map(beam).collect();
        self.blocks = blocks;
    }

    fn reset_all(&mut self) {
        for (block, &free) in self.front.state.iter_mut().zip(&self.landing) {
            *block = Block { free, next: 0 };
        }
        self.front.active.clear();
        self.touched.clear();
    }

    fn reset(&mut self) {
        if self.touched.len() >= self.landing.len() {
            return self.reset_all();
        }
        for at in self.touched.drain(..).chain(self.front.active.drain(..)) {
            self.front.state[at as usize] = Block { free: self.landing[at as usize], next: 0 };
        }
    }

    pub(super) fn run(
        &mut self,
        search: &mut Search,
        grid: &GridView,
        deepest: u32,
        mut depths: Option<&mut Distances>,
    ) -> Result<Option<(Node, u32)>> {
        self.reset();
        self.entered.clear();
        if !self.portals.is_empty() {
            self.entered.resize(grid.board().palette.len(), false);
        }
        self.goals.clear();
        self.goals.extend(search.goals.nodes.iter().map(|&goal| self.blocks.locate(goal)));
        self.goals.sort_unstable();
        for &start in search.starts {
            let (at, bit) = self.blocks.locate(start);
            self.front.land(at, bit);
        }
        for depth in 0..=deepest {
            self.take_layer();
            if self.layer.is_empty() {
                break;
            }
            let count = || self.layer.iter().map(|(_, cells)| u64::from(cells.count_ones())).sum();
            search.meter.generate_if_observed(|| if depth > 0 { count() } else { 0 });
            if let Some(depths) = &mut depths {
                let cost = cost_of(grid, depth)?;
                for &(at, cells) in &self.layer {
                    depths.set_all(self.blocks.nodes_of(at, cells), cost);
                }
            }
            if let Some(goal) = self.goal_reached() {
                return Ok(Some((goal, depth)));
            }
            if depth < deepest {
                let count = count();
                let nodes =
                    || self.layer.iter().flat_map(|&(at, cells)| self.blocks.nodes_of(at, cells));
                let cost = || cost_of(grid, depth).unwrap_or(Cost::MAX);
                search.meter.expand_all(count, || nodes().zip(std::iter::repeat(cost())))?;
                search.meter.budget.spend(count)?;
                self.spread(grid);
            }
        }
        Ok(None)
    }

    fn take_layer(&mut self) {
        let Front { state, active } = &mut self.front;
        if self.touched.len() < state.len() {
            self.touched.extend_from_slice(active);
        }
        self.layer.clear();
        self.layer.extend(
            active.drain(..).map(|at| (at as usize, std::mem::take(&mut state[at as usize].next))),
        );
    }

    /// Looks through the goals or through the layer, whichever is shorter.
    fn goal_reached(&self) -> Option<Node> {
        let is_reached = |&&(at, bit): &&(usize, u64)| self.front.state[at].free & bit == 0;
        let &(at, bit) = if self.goals.len() <= 8 * self.layer.len() {
            self.goals.iter().find(is_reached)?
        } else {
            self.layer.iter().find_map(|&(at, _)| {
                let first = self.goals.partition_point(|goal| goal.0 < at);
                self.goals[first..].iter().take_while(|goal| goal.0 == at).find(is_reached)
            })?
        };
        self.blocks.nodes_of(at, bit).next()
    }

    fn spread(&mut self, grid: &GridView) {
        for &(at, cells) in &self.layer {
            push(&self.leaps, at, cells, |to, reached| self.front.land(to, reached));
        }
        for index in 0..self.beams.len() {
            self.slide(index);
        }
        if !self.portals.is_empty() {
            self.jump(grid);
        }
    }

    fn slide(&mut self, index: usize) {
        let Self { beams, clear, landing, front, wave, layer, .. } = self;
        let beam = &beams[index];
        let permitted =
            |at: usize| beam.guard.permits(|cell, _| pull(&beam.beside[cell], at, clear));
        // Lands on `cells`, and keeps those that the wave goes on from.
        let mut cross = |at: usize, cells: u64| {
            let Some(&Block { free, next }) = front.state.get(at) else { return 0 };
            front.land(at, cells);
            cells & clear[at] & (free | next | !landing[at])
        };
        let Some(range) = beam.range else {
            let inner = beam.step.iter().find(|crossing| crossing.delta == 0);
            let inner = inner.map_or(&[][..], |inner| &inner.shifts);
            let mut run_out = |wave: &mut Wave, at: usize, mut cells: u64| {
                let (permitted, mut leaving) = (permitted(at), 0);
                while cells & permitted != 0 {
                    leaving |= cells & permitted;
                    cells = cross(at, Shift::push(inner, cells & permitted)) & !leaving;
                }
                push(&beam.step, at, leaving, |to, reached| {
                    wave.add(to, if to == at { 0 } else { cross(to, reached) })
                });
            };
            layer.iter().for_each(|&(at, cells)| run_out(wave, at, cells));
            while let Some((at, cells)) = wave.pop() {
                run_out(wave, at, cells);
            }
            return;
        };
        // With a range the whole wave keeps in step, so that it can be stopped in time.
        let mut moving = std::mem::take(&mut wave.moving);
        moving.clone_from(layer);
        for _ in 0..range {
            for (at, cells) in moving.drain(..) {
                push(&beam.step, at, cells & permitted(at), |to, reached| {
                    wave.add(to, cross(to, reached))
                });
            }
            moving.extend(std::iter::from_fn(|| wave.pop()));
            if moving.is_empty() {
                break;
            }
        }
        wave.moving = moving;
    }

    fn jump(&mut self, grid: &GridView) {
        for &(at, cells) in &self.layer {
            let entrances = self.blocks.nodes_of(at, cells & self.portals[at]);
            for id in entrances.filter_map(|node| grid.portal(node)) {
                if !std::mem::replace(&mut self.entered[id.index()], true) {
                    let exits = grid.scene.portals(id).iter().map(|&exit| self.blocks.locate(exit));
                    exits.for_each(|(to, bit)| self.front.land(to, bit));
                }
            }
        }
    }

    pub(super) fn memory(&self) -> usize {
        let planes = [&self.landing, &self.clear, &self.portals, &self.wave.cells].map(bytes);
        let lists = bytes(&self.layer) + bytes(&self.touched);
        planes.iter().sum::<usize>() + bytes(&self.front.state) + lists
    }
}
