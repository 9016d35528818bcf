//! A scene as one piece finds it, given its own terrain and its size.
//!
//! It is a scene like any other, on which the piece covers one cell, so every strategy serves it at
//! full speed. It is made once, and then follows the log of the scene that it lies over.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Revision, Scene};
use crate::board::{
    Background, Board, Cells, NumberedTile, Side, Sight, StandIn, Storage, Terrain, Tile, TileId,
    Tiles,
};
use crate::error::{Error, Result};
use crate::geometry::{Cell, Footprint, Node, Shape};
use crate::rule::Body;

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
    scene: Scene,
    /// The viewer's id, and the revision of the scene below.
    made_for: Option<(u64, Revision)>,
    /// For each tile below, the one that is found in its place.
    stand_ins: Vec<TileId>,
    /// The tiles that it has added to the palette.
    added: FxHashMap<Tile, TileId>,
    /// The viewer's, for the ground under a piece, which has no tile of its own below.
    terrain: Option<Arc<Terrain>>,
}

/// The background of a sparse board, with a wall wherever a large piece would hang over an edge.
struct Inset {
    shape: Shape,
    footprint: Footprint,
}

impl Board for Inset {
    fn shape(&self) -> Shape {
        self.shape
    }

    fn tiles(&self) -> Vec<Tile> {
        vec![Tile::FLOOR, Tile::WALL]
    }

    fn tile(&self, cell: Cell) -> usize {
        let mut covered = self.footprint.cells(&self.shape, self.shape.node(cell));
        covered.any(|cell| cell.is_none()).into()
    }
}

impl Overlay {
    /// The scene that `viewer` finds in place of `below`. It has no patterns.
    pub(crate) fn update(&mut self, below: &Scene, viewer: Viewer) -> Result<&mut Scene> {
        let then = self.made_for.take().filter(|&(id, _)| id == viewer.id);
        match then.and_then(|(_, revision)| below.changes_since(revision)) {
            Some(changes) => {
                self.find_stand_ins(&below.board, viewer, false)?;
                self.mend(&below.board, viewer, changes.iter().map(|change| change.node))?;
            }
            None => self.remake(&below.board, viewer)?,
        }
        self.scene.settle();
        self.made_for = Some((viewer.id, below.revision()));
        Ok(&mut self.scene)
    }

    /// Each tile below that the piece finds another in place of, and that other.
    pub(crate) fn stand_ins(&self) -> impl Iterator<Item = (TileId, Tile)> {
        let replaced = (0..).map(TileId).zip(&self.stand_ins).filter(|(id, other)| id != *other);
        replaced.map(|(id, &other)| (id, self.scene.board.palette.priced(other)))
    }

    fn remake(&mut self, below: &Storage, viewer: Viewer) -> Result<()> {
        self.scene.rebuild().palette.clone_from(&below.palette);
        self.stand_ins.clear();
        self.added.clear();
        self.terrain.clone_from(&viewer.body.terrain);
        self.find_stand_ins(below, viewer, true)?;
        let (shape, footprint) = (below.shape, viewer.body.footprint);
        let Cells::Sparse(sparse) = &below.cells else {
            let mut tiles = Tiles::default();
            for node in (0..shape.cells()).map(Node) {
                tiles.push(self.under_footprint(below, footprint, node)?);
            }
            return self.scene.board.adopt(shape, &mut tiles);
        };
        let stand_in = |id: &TileId| self.stand_ins[id.index()];
        let background = match &sparse.background {
            Background::Board(board, ids) if footprint == Footprint::ONE => {
                Background::Board(Arc::clone(board), ids.iter().map(stand_in).collect())
            }
            Background::Board(..) => {
                return Err(Error::new(
                    "a piece with a `size` cannot move on a generated board this large",
                ));
            }
            Background::Fill(id)
                if footprint == Footprint::ONE
                    || shape.is_unbounded()
                    || stand_in(id) == TileId::WALL =>
            {
                Background::Fill(stand_in(id))
            }
            Background::Fill(id) => {
                Background::Board(Arc::new(Inset { shape, footprint }), vec![stand_in(id)])
            }
        };
        self.scene.board.cover(shape, background)?;
        self.mend(below, viewer, sparse.listed().map(|(node, ..)| node))
    }

    /// Finds those that are lacking. `is_copied` says that the two palettes have the same ids.
    fn find_stand_ins(&mut self, below: &Storage, viewer: Viewer, is_copied: bool) -> Result<()> {
        for id in (self.stand_ins.len()..below.palette.len()).map(|id| TileId(id as u32)) {
            let (tile, terrain) = (|| below.palette.priced(id), viewer.body.terrain.as_ref());
            let own = terrain
                .and_then(|own| own.stand_in((id, &tile()), (viewer.numbered)(id), viewer.side));
            let stand_in = match own {
                Some(StandIn::Listed(listed)) => listed,
                Some(StandIn::New(tile)) => self.id_of(tile)?,
                None if is_copied => id,
                None => self.id_of(tile())?,
            };
            self.stand_ins.push(stand_in);
        }
        Ok(())
    }

    fn id_of(&mut self, tile: Tile) -> Result<TileId> {
        if let Some(&id) = self.added.get(&tile) {
            return Ok(id);
        }
        let id = self.scene.add_tile(tile);
        Ok(*self.added.entry(tile).or_insert(id))
    }

    fn mend(
        &mut self,
        below: &Storage,
        viewer: Viewer,
        changed: impl Iterator<Item = Node>,
    ) -> Result<()> {
        let footprint = viewer.body.footprint;
        for node in changed.flat_map(|node| footprint.covering(&below.shape, node)) {
            let id = self.under_footprint(below, footprint, node)?;
            self.scene.edit(node, id)?;
        }
        Ok(())
    }

    /// The tile that the piece finds on one cell.
    #[inline]
    fn on_cell(&mut self, below: &Storage, node: Node) -> Result<TileId> {
        let (id, sight) = below.contents(node);
        let (tile, stand_in) = (below.palette.tile(id), self.stand_ins[id.index()]);
        match sight {
            _ if sight == tile.sight => Ok(stand_in),
            // A piece has been lifted from here.
            Sight::Open => match (Tile { sight, piece: None, ..tile.unmarked() }) {
                Tile::FLOOR => Ok(self.stand_ins[TileId::FLOOR.index()]),
                ground => {
                    let own = self.terrain.as_ref().and_then(|own| own.by_tile.get(&ground));
                    self.id_of(own.copied().unwrap_or(ground))
                }
            },
            _ => Ok(if stand_in == id { TileId::WALL } else { stand_in }),
        }
    }

    /// One tile that does for all that a piece on `node` covers.
    #[inline]
    fn under_footprint(
        &mut self,
        below: &Storage,
        footprint: Footprint,
        node: Node,
    ) -> Result<TileId> {
        let own = self.on_cell(below, node)?;
        if footprint == Footprint::ONE {
            return Ok(own);
        }
        let (mut dearest, mut piece, mut pit, mut may_end) = (own, None, None, true);
        for cell in footprint.cells(&below.shape, node) {
            let id = cell.map_or(Ok(TileId::WALL), |cell| self.on_cell(below, cell))?;
            let palette = &self.scene.board.palette;
            match palette.tile(id).sight {
                Sight::Open if palette.ticks(id) > palette.ticks(dearest) => dearest = id,
                Sight::Open => {}
                Sight::Piece => piece = Some(id),
                Sight::Pit => pit = Some(id),
                _ => return Ok(TileId::WALL),
            }
            may_end &= palette.tile(id).may_end;
        }
        let palette = &self.scene.board.palette;
        let [own_tile, dearest_tile] = [own, dearest].map(|id| palette.tile(id));
        match (piece, pit) {
            (Some(_), Some(_)) => Ok(TileId::WALL),
            (Some(id), _) | (_, Some(id)) => Ok(id),
            _ if dearest == own && may_end == own_tile.may_end => Ok(own),
            _ if own_tile.jump.is_some() => Err(Error::new(format!(
                "a piece with a `size` cannot use the portal on {}",
                below.shape.label(node)
            ))
            .help(
                "it would also cover ground that is dearer than the portal, or has `end = false`",
            )),
            _ if dearest_tile.jump.is_none() && may_end == dearest_tile.may_end => Ok(dearest),
            _ => self.id_of(Tile { cost: palette.priced(dearest).cost, may_end, ..Tile::FLOOR }),
        }
    }
}
