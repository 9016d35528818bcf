//! A scene as one piece finds it, given its own terrain and its size.
//!
//! It is a scene like any other, on which the piece covers one cell, so every strategy serves it at
//! full speed. It is made once, and then follows the log of the scene that it lies over.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cover::{Cover, Rectangle, spread};
use super::inset::Inset;
use super::{Revision, Scene};
use crate::base::{Error, Result, Spread, interrupt};
use crate::board::{
    Background, Cells, Dense, NumberedTile, Side, Sight, Sparse, StandIn, Storage, Tile, TileId,
    Tiles,
};
use crate::geometry::{Cell, Footprint, Node};
use crate::rule::Body;

/// The side of the blocks in which a dense board is remade. They are large beside any piece, and small
/// beside the cache.
const BLOCK_SIDE: i64 = 256;

/// The piece that an overlay is for.
#[derive(Clone, Copy)]
pub(crate) struct Viewer<'a> {
    /// Differs whenever the rest does.
    pub(crate) id: u64,
    pub(crate) body: &'a Body,
    pub(crate) side: Side,
    pub(crate) numbered: &'a dyn Fn(TileId) -> Option<NumberedTile>,
}

#[derive(Default)]
pub(crate) struct Overlay {
    pub(crate) scene: Scene,
    /// The viewer's id, and the revision of the scene below.
    made_for: Option<(u64, Revision)>,
    /// The spread and the number of the tiles below, at that time.
    priced_for: (Spread, usize),
    /// For each tile below, the one that is found in its place.
    stand_ins: Vec<TileId>,
    /// The same once a tile's piece is lifted, unless that leaves plain floor.
    vacated: FxHashMap<TileId, TileId>,
    /// The tiles that it has added to the palette, each with the ground that it lies on.
    added: FxHashMap<(Tile, Option<TileId>), TileId>,
    footprint: Footprint,
    /// How many walls an [`Inset`] holds for it.
    unlisted_walls: usize,
    /// The covers of the block at hand.
    covers: Vec<Cover>,
    /// The cells at which the piece would lie across a fence.
    cuts: FxHashSet<Node>,
}

impl Overlay {
    /// The scene that `viewer` finds in place of `below`. It has no patterns.
    pub(crate) fn update(&mut self, below: &Scene, viewer: Viewer) -> Result<&mut Scene> {
        // If only its own terrain needs rounding, the unit must follow every change in the costs below.
        let palette = &below.board.palette;
        let is_rounded = !self.scene.board.palette.scale.is_exact() && palette.scale.is_exact();
        let is_repriced = is_rounded && self.priced_for != (palette.spread, palette.len());
        self.priced_for = (palette.spread, palette.len());
        self.footprint = viewer.body.footprint;
        let then = self.made_for.take().filter(|&(id, _)| id == viewer.id && !is_repriced);
        match then.and_then(|(_, revision)| below.changes_since(revision)) {
            Some(changes) => {
                self.find_stand_ins(&below.board, viewer, false);
                self.mend(&below.board, changes.iter().map(|change| change.node))?;
            }
            None => self.remake(&below.board, viewer)?,
        }
        self.scene.settle();
        self.made_for = Some((viewer.id, below.revision()));
        Ok(&mut self.scene)
    }

    /// Each tile below that the piece finds another in place of, and that other, unless it is still a piece.
    pub(crate) fn stand_ins(&self) -> impl Iterator<Item = (TileId, Tile)> {
        let replaced = (0..).map(TileId).zip(&self.stand_ins).filter(|(id, other)| id != *other);
        let tiles = replaced.map(|(id, &other)| (id, self.scene.board.palette.priced(other)));
        tiles.filter(|(_, tile)| tile.sight != Sight::Piece)
    }

    /// Roughly how many bytes it holds.
    pub(crate) fn memory(&self) -> u64 {
        let board = &self.scene.board;
        let cells = match &board.cells {
            Cells::Dense(Dense { tiles: Tiles::Narrow(ids), .. }) => 3 * ids.len() / 2,
            Cells::Dense(Dense { tiles: Tiles::Wide(ids), .. }) => 9 * ids.len() / 2,
            Cells::Sparse(sparse) => 48 * (sparse.listed().len() + self.unlisted_walls),
        };
        (cells + 32 * board.palette.len() + self.covers.capacity() * size_of::<Cover>()) as u64
    }

    fn remake(&mut self, below: &Storage, viewer: Viewer) -> Result<()> {
        self.scene.rebuild().palette.clone_from(&below.palette);
        self.stand_ins.clear();
        self.added.clear();
        self.vacated.clear();
        // Its unit must not depend on whether the board has ever held the tiles that it replaces.
        for &own in viewer.body.terrain.iter().flat_map(|terrain| terrain.by_tile.values()) {
            self.id_of(own);
        }
        self.find_stand_ins(below, viewer, true);
        let (shape, offsets) = (&below.shape, Vec::from_iter(self.footprint.offsets()));
        self.cuts = below.fences.as_ref().map(|all| all.cuts(shape, &offsets)).unwrap_or_default();
        match &below.cells {
            Cells::Dense(dense) => self.remake_dense(below, dense),
            Cells::Sparse(sparse) => self.remake_sparse(below, sparse),
        }?;
        self.scene.board.fences =
            below.fences.as_ref().map(|all| Arc::new(all.spread(shape, &offsets)));
        self.cuts.iter().try_for_each(|&node| self.scene.edit(node, TileId::WALL))
    }

    fn remake_dense(&mut self, below: &Storage, dense: &Dense) -> Result<()> {
        let (shape, mut tiles) = (below.shape, Tiles::default());
        if self.footprint == Footprint::ONE {
            for node in (0..shape.cells()).map(Node) {
                tiles.push(self.on_cell(below, node));
            }
            return self.scene.board.adopt(shape, &mut tiles);
        }
        tiles.fill(shape.cells() as usize, self.stand_ins[TileId::FLOOR.index()])?;
        for row in (0..shape.rows).step_by(BLOCK_SIDE as usize) {
            interrupt::check()?;
            for col in (0..shape.cols).step_by(BLOCK_SIDE as usize) {
                let rows = BLOCK_SIDE.min(shape.rows - row);
                let cols = BLOCK_SIDE.min(shape.cols - col);
                let block = Rectangle { corner: Cell::new(row, col), rows, cols };
                if !is_all_floor(below, dense, block.covered(self.footprint)) {
                    self.each_in_block(below, block, |_, node, id| {
                        tiles.set(node.index(), id);
                        Ok(())
                    })?;
                }
            }
        }
        self.scene.board.adopt(shape, &mut tiles)
    }

    fn remake_sparse(&mut self, below: &Storage, sparse: &Sparse) -> Result<()> {
        let (shape, footprint) = (below.shape, self.footprint);
        let mut listed = Vec::from_iter(sparse.listed().map(|(node, ..)| node));
        self.unlisted_walls = 0;
        let stand_in = |id: &TileId| self.stand_ins[id.index()];
        let background = match &sparse.background {
            Background::Board(board, ids) if footprint == Footprint::ONE => {
                Background::Board(Arc::clone(board), ids.iter().map(stand_in).collect())
            }
            Background::Board(..) => {
                let message = "a piece with a `size` cannot move on a generated board this large";
                return Err(Error::new(message));
            }
            Background::Fill(id)
                if footprint == Footprint::ONE
                    || shape.is_unbounded()
                    || stand_in(id) == TileId::WALL =>
            {
                Background::Fill(stand_in(id))
            }
            Background::Fill(id) => {
                let (fill, mut walls) = (stand_in(id), Vec::new());
                for node in std::mem::take(&mut listed) {
                    let id = self.on_cell(below, node);
                    let is_wall = self.cover_of(id) == Cover::Wall;
                    if is_wall { walls.push(node) } else { listed.push(node) }
                }
                self.unlisted_walls = walls.len();
                Background::Board(Arc::new(Inset::new(shape, footprint, &walls)), vec![fill])
            }
        };
        self.scene.board.cover(shape, background)?;
        self.mend(below, listed.into_iter())
    }

    /// Finds the missing stand-ins. `is_copied` says that the two palettes have the same ids.
    fn find_stand_ins(&mut self, below: &Storage, viewer: Viewer, is_copied: bool) {
        for id in (self.stand_ins.len()..below.palette.len()).map(|id| TileId(id as u32)) {
            let (tile, terrain) = (|| below.palette.priced(id), viewer.body.terrain.as_ref());
            let own = terrain
                .and_then(|own| own.stand_in((id, &tile()), (viewer.numbered)(id), viewer.side));
            let mut is_stacked = false;
            if below.palette.tile(id).piece.is_some() {
                is_stacked = below.palette.ground_of(id) != id;
                let ground = self.find_ground(below, id, viewer, is_copied);
                self.vacated.extend(ground.map(|ground| (id, ground)));
            }
            let stand_in = match own {
                Some(StandIn::Listed(listed)) => listed,
                Some(StandIn::New(tile)) => self.id_of(tile),
                None if is_stacked => self.on_own_ground(below, id),
                None if is_copied => id,
                None => self.id_of(tile()),
            };
            self.stand_ins.push(stand_in);
        }
    }

    /// What the viewer finds once the piece of the tile `id` is lifted, unless that leaves plain floor.
    fn find_ground(
        &mut self,
        below: &Storage,
        id: TileId,
        viewer: Viewer,
        is_copied: bool,
    ) -> Option<TileId> {
        let (palette, ground) = (&below.palette, below.palette.ground_of(id));
        if ground != id {
            return Some(self.stand_ins[ground.index()]);
        }
        let like = (viewer.numbered)(id).map_or(id, |(like, _)| like);
        let has_hooks = palette.under(like).is_some();
        let tile = Tile { sight: Sight::Open, piece: None, ..palette.priced(id).unmarked() };
        if tile == Tile::FLOOR && !has_hooks {
            return None;
        }
        Some(match viewer.body.terrain.as_ref().and_then(|own| own.by_likeness(&tile)) {
            Some(own) => self.id_of(own),
            None => self.id_on(tile, is_copied.then_some(id)),
        })
    }

    /// The piece of the tile `id`, on the ground as the viewer has it. Where the viewer cannot land, it
    /// cannot capture either, so there the piece is a wall.
    pub(crate) fn on_own_ground(&mut self, below: &Storage, id: TileId) -> TileId {
        let Some(standing) = below.palette.tile(id).piece else { return id };
        let ground = below.palette.ground_of(id);
        if ground == id {
            return id;
        }
        let own = self.stand_ins[ground.index()];
        let tile = self.scene.board.palette.priced(own);
        if tile.sight == Sight::Open {
            self.id_on(tile.with_piece(standing), Some(own))
        } else {
            TileId::WALL
        }
    }

    fn id_of(&mut self, tile: Tile) -> TileId {
        self.id_on(tile, None)
    }

    fn id_on(&mut self, tile: Tile, ground: Option<TileId>) -> TileId {
        let add = || self.scene.reprice(|board| board.palette.push_on(tile, ground));
        *self.added.entry((tile, ground)).or_insert_with(add)
    }

    fn mend(&mut self, below: &Storage, mut changed: impl Iterator<Item = Node>) -> Result<()> {
        let footprint = self.footprint;
        if footprint == Footprint::ONE {
            return changed.try_for_each(|node| {
                let id = self.on_cell(below, node);
                self.scene.edit(node, id)
            });
        }
        // Changes that are near one another are covered from mostly the same cells.
        let mut cells: Vec<Cell> = changed.map(|node| below.shape.cell(node)).collect();
        cells.sort_unstable_by_key(|&cell| footprint.patch_of(cell));
        for near in cells.chunk_by(|&a, &b| footprint.patch_of(a) == footprint.patch_of(b)) {
            self.each_in_block(below, Rectangle::covering(near, footprint), Scene::edit)?;
        }
        Ok(())
    }

    /// Gives `take` the tile that the piece finds on each cell of `block`.
    fn each_in_block(
        &mut self,
        below: &Storage,
        block: Rectangle,
        mut take: impl FnMut(&mut Scene, Node, TileId) -> Result<()>,
    ) -> Result<()> {
        let (shape, covered) = (&below.shape, block.covered(self.footprint));
        let node_at = |row, col| shape.wrapped(block.cell(row, col)).map(|cell| shape.node(cell));
        self.covers.clear();
        for row in 0..covered.rows {
            for col in 0..covered.cols {
                let id = node_at(row, col).map_or(TileId::WALL, |node| self.on_cell(below, node));
                self.covers.push(self.cover_of(id));
            }
        }
        spread(&mut self.covers, covered.cols, self.footprint, &self.scene.board.palette);
        for row in 0..block.rows {
            for col in 0..block.cols {
                let Some(node) = node_at(row, col) else { continue };
                let cover = self.covers[(row * covered.cols + col) as usize];
                let id = self.under_footprint(below, node, cover)?;
                take(&mut self.scene, node, id)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn cover_of(&self, id: TileId) -> Cover {
        Cover::of(id, &self.scene.board.palette)
    }

    /// The tile that the piece finds on one cell.
    #[inline]
    fn on_cell(&self, below: &Storage, node: Node) -> TileId {
        let (id, sight) = below.contents(node);
        let (tile, stand_in) = (below.palette.tile(id), self.stand_ins[id.index()]);
        if sight == tile.sight {
            return stand_in;
        }
        // A piece has been lifted from here, or the cell is walled off for its hooks, or both.
        let own = match tile.piece {
            Some(_) => *self.vacated.get(&id).unwrap_or(&self.stand_ins[TileId::FLOOR.index()]),
            None => stand_in,
        };
        let is_replaced = self.scene.board.palette.ground_of(own) != below.palette.ground_of(id);
        if sight == Sight::Open || is_replaced { own } else { TileId::WALL }
    }

    /// One tile that does for the `cover` of a piece on `node`.
    #[inline]
    fn under_footprint(&mut self, below: &Storage, node: Node, cover: Cover) -> Result<TileId> {
        let (dearest, may_end) = match cover {
            _ if self.cuts.contains(&node) => return Ok(TileId::WALL),
            Cover::Open { dearest, may_end } => (dearest, may_end),
            Cover::Pit(id) | Cover::Piece(id) => return Ok(id),
            Cover::Wall => return Ok(TileId::WALL),
        };
        let (own, palette) = (self.on_cell(below, node), &self.scene.board.palette);
        let [own_tile, dearest_tile] = [own, dearest].map(|id| palette.tile(id));
        if dearest == own && may_end == own_tile.may_end {
            Ok(own)
        } else if own_tile.jump.is_some() {
            let place = below.shape.label(node);
            Err(Error::new(format!("a piece with a `size` cannot use the portal on {place}")).help(
                "it would also cover ground that is dearer than the portal, or has `end = false`",
            ))
        } else if dearest_tile.jump.is_none() && may_end == dearest_tile.may_end {
            Ok(dearest)
        } else {
            Ok(self.id_of(Tile { cost: palette.price(dearest), may_end, ..Tile::FLOOR }))
        }
    }
}

/// Whether `block`, whose corner is on the board, is all on it and all floor.
fn is_all_floor(board: &Storage, dense: &Dense, block: Rectangle) -> bool {
    let is_floor = |row| {
        let first = board.shape.node(block.cell(row, 0)).index();
        (first..first + block.cols as usize).all(|at| dense.tiles.get(at) == TileId::FLOOR)
    };
    board.shape.contains(block.cell(block.rows - 1, block.cols - 1))
        && (0..block.rows).all(is_floor)
}
