//! A board as the engine holds it: dense if it can be allocated, sparse if not.

use std::sync::Arc;

use super::{
    Background, Board, Census, Dense, Fences, Palette, Sight, Sparse, Standing, TerrainBounds,
    Tile, TileId, Tiles,
};
use crate::base::limits::{DENSE_CELLS, LISTED_CELLS};
use crate::base::{Error, Result};
use crate::geometry::{Cell, Node, Offset, Shape};

#[derive(Clone)]
pub(crate) struct Storage {
    pub(crate) shape: Shape,
    pub(crate) palette: Palette,
    pub(crate) cells: Cells,
    pub(crate) census: Census,
    /// The marked cells, in the order they were marked. Marks lie on top of tiles.
    pub(crate) starts: Vec<Node>,
    pub(crate) goals: Vec<Node>,
    pub(crate) fences: Option<Arc<Fences>>,
}

#[derive(Clone)]
pub(crate) enum Cells {
    Dense(Dense),
    Sparse(Sparse),
}

impl Default for Storage {
    fn default() -> Self {
        let (shape, palette, census, starts, goals, fences) = Default::default();
        let cells = Cells::Dense(Dense::default());
        Self { shape, palette, cells, census, starts, goals, fences }
    }
}

impl Storage {
    pub(crate) fn can_allocate(shape: &Shape) -> bool {
        shape.cells() <= DENSE_CELLS.most
    }

    /// Starts again on a new shape, and lends the old dense buffers for reuse.
    fn restart(&mut self, shape: Shape) -> Result<Dense> {
        shape.check()?;
        self.shape = shape;
        self.census.clear();
        self.starts.clear();
        self.goals.clear();
        self.fences = None;
        Ok(match &mut self.cells {
            Cells::Dense(dense) => std::mem::take(dense),
            Cells::Sparse(_) => Dense::default(),
        })
    }

    /// Makes this a board of one tile.
    pub(crate) fn fill(&mut self, shape: Shape, id: TileId) -> Result<()> {
        let mut dense = self.restart(shape)?;
        let tile = *self.palette.tile(id);
        if !Self::can_allocate(&shape) {
            return self.make_sparse(Background::Fill(id));
        }
        dense.fill(shape.cells() as usize, id, tile.sight)?;
        if tile.is_marked() {
            self.survey(&mut dense);
        } else {
            self.census.add(&self.palette, id, tile.sight, shape.cells());
        }
        self.cells = Cells::Dense(dense);
        Ok(())
    }

    /// Makes this the board of `tiles`, one for each cell of `shape`. They are taken without a
    /// copy, and the old buffer is left in their place.
    pub(crate) fn adopt(&mut self, shape: Shape, tiles: &mut Tiles) -> Result<()> {
        let mut dense = self.restart(shape)?;
        std::mem::swap(&mut dense.tiles, tiles);
        self.survey(&mut dense);
        self.cells = Cells::Dense(dense);
        Ok(())
    }

    /// Makes this the board that a generator describes, adding its tiles to the palette.
    pub(crate) fn generate(&mut self, shape: Shape, board: &Arc<dyn Board>) -> Result<()> {
        self.restart(shape)?;
        let ids: Vec<_> = board.tiles().into_iter().map(|tile| self.palette.push(tile)).collect();
        if !Self::can_allocate(&shape) {
            return self.make_sparse(Background::Board(Arc::clone(board), ids));
        }
        let mut tiles = Tiles::default();
        for cell in (0..shape.cells()).map(|id| shape.cell(Node(id))) {
            tiles.push(ids.get(board.tile(cell)).copied().unwrap_or(TileId::WALL));
        }
        self.adopt(shape, &mut tiles)
    }

    /// Makes this a sparse board with nothing listed.
    pub(crate) fn cover(&mut self, shape: Shape, background: Background) -> Result<()> {
        self.restart(shape)?;
        self.make_sparse(background)
    }

    fn make_sparse(&mut self, background: Background) -> Result<()> {
        for &id in background.ids() {
            let tile = self.palette.tile(id);
            if tile.must_be_listed() {
                let message = "a board this large cannot be filled with pieces, portals or marks";
                return Err(Error::new(message).help("list their cells under `place`"));
            }
            self.census.add(&self.palette, id, tile.sight, Census::ENDLESS);
        }
        self.cells = Cells::Sparse(Sparse::new(background));
        Ok(())
    }

    fn survey(&mut self, dense: &mut Dense) {
        let Self { palette, census, starts, goals, .. } = self;
        dense.survey(palette, |node, id| {
            let tile = palette.tile(id);
            starts.extend(tile.start.then_some(node));
            goals.extend(tile.goal.then_some(node));
        });
        let open = dense.open.count();
        let is_special =
            |(id, tile): (TileId, &Tile)| tile.sight == Sight::Open && !palette.is_like_floor(id);
        if palette.iter().any(is_special) {
            census.count(palette, &dense.tiles);
        } else {
            census.add(palette, TileId::FLOOR, Sight::Open, open);
        }
        census.pits = dense.clear.count() - open;
    }

    /// Chooses the scale for the tiles that are on the board.
    pub(crate) fn fit_palette(&mut self) {
        let pieces = self.palette.iter().filter(|(_, tile)| tile.piece.is_some());
        let pieces: Vec<TileId> = pieces.map(|(id, _)| id).collect();
        // The census has only open cells, and the ground under a piece is paid for once that is lifted.
        self.palette.fit_to(|id| self.census.open(id) > 0 || pieces.contains(&id));
    }

    /// Drops the plain ground that is on no cell of this dense board, and gives each tile's new id.
    pub(crate) fn drop_unused_ground(&mut self) -> Result<Vec<Option<TileId>>> {
        let old = std::mem::take(&mut self.palette);
        let mut new_ids = vec![Some(TileId::FLOOR), Some(TileId::WALL)];
        for id in (new_ids.len() as u32..old.len() as u32).map(TileId) {
            let is_unused =
                old.is_plain_ground(id) && !old.is_like_floor(id) && self.census.open(id) == 0;
            let ground = old.under(id).and_then(|ground| new_ids[ground.index()]);
            new_ids.push((!is_unused).then(|| self.palette.push_on(old.priced(id), ground)));
        }
        let mut tiles = Tiles::default();
        for node in (0..self.shape.cells()).map(Node) {
            tiles.push(new_ids[self.id(node).index()].unwrap_or(TileId::FLOOR));
        }
        self.adopt(self.shape, &mut tiles)?;
        self.fit_palette();
        self.census.loosen();
        Ok(new_ids)
    }

    #[inline]
    pub(crate) fn terrain(&self) -> &TerrainBounds {
        &self.census.bounds
    }

    #[inline]
    pub(crate) fn dense(&self) -> Option<&Dense> {
        match &self.cells {
            Cells::Dense(dense) => Some(dense),
            Cells::Sparse(_) => None,
        }
    }

    #[inline]
    pub(crate) fn sight(&self, node: Node) -> Sight {
        match &self.cells {
            Cells::Dense(dense) => dense.sight(node),
            Cells::Sparse(sparse) => sparse.get(node, &self.shape, &self.palette).1,
        }
    }

    #[inline]
    pub(crate) fn sight_at(&self, cell: Option<Cell>) -> Sight {
        cell.map_or(Sight::Outside, |cell| self.sight(self.shape.node(cell)))
    }

    #[inline]
    pub(crate) fn id(&self, node: Node) -> TileId {
        match &self.cells {
            Cells::Dense(dense) => dense.tiles.get(node.index()),
            Cells::Sparse(sparse) => sparse.get(node, &self.shape, &self.palette).0,
        }
    }

    #[inline]
    pub(crate) fn tile(&self, node: Node) -> &Tile {
        self.palette.tile(self.id(node))
    }

    /// Whether a fence stops a step of `by` from `node`.
    #[inline]
    pub(crate) fn is_fenced(&self, node: Node, by: Offset) -> bool {
        self.fences.as_ref().is_some_and(|fences| fences.bars(node, by))
    }

    #[inline]
    pub(crate) fn may_end(&self, node: Node) -> bool {
        !self.palette.restricts_ends || self.tile(node).may_end
    }

    /// What `node` holds. Its sight differs from its tile's own only for a lifted piece.
    #[inline]
    pub(crate) fn contents(&self, node: Node) -> (TileId, Sight) {
        match &self.cells {
            Cells::Dense(dense) => (dense.tiles.get(node.index()), dense.sight(node)),
            Cells::Sparse(sparse) => sparse.get(node, &self.shape, &self.palette),
        }
    }

    /// Puts a tile on a cell, and says what the cell held before.
    #[inline]
    pub(crate) fn replace(&mut self, node: Node, id: TileId, sight: Sight) -> (TileId, Sight) {
        let before = self.contents(node);
        self.census.add(&self.palette, id, sight, 1);
        self.census.remove(&self.palette, before.0, before.1);
        match &mut self.cells {
            Cells::Dense(dense) => dense.set(node, id, sight),
            Cells::Sparse(sparse) => sparse.set(node, id, sight, &self.shape),
        }
        before
    }

    /// Refuses a sparse board that lists too many cells.
    #[inline]
    pub(crate) fn check_listed(&self) -> Result<()> {
        let Cells::Sparse(sparse) = &self.cells else { return Ok(()) };
        LISTED_CELLS.check(sparse.listed().len())
    }

    /// How many cells are open; `None` if there is no end to them, or a generator decides.
    pub(crate) fn open_count(&self) -> Option<u64> {
        match self.dense() {
            Some(dense) => Some(dense.open.count()),
            None => self.count_where(|_, sight| sight == Sight::Open),
        }
    }

    /// How many cells pass `wanted`; `None` if there is no end to them, or a generator decides.
    pub(crate) fn count_where(&self, wanted: impl Fn(TileId, Sight) -> bool) -> Option<u64> {
        let mut count = 0;
        if self.each_where(&wanted, |_, _| count += 1) {
            return Some(count);
        }
        let Cells::Sparse(sparse) = &self.cells else { return None };
        let others = sparse.listed().filter(|&(_, id, sight)| !wanted(id, sight)).count() as u64;
        (sparse.fill().is_some() && !self.shape.is_unbounded()).then(|| self.shape.cells() - others)
    }

    /// Calls `visit` with each cell that passes `wanted`, in reading order. Does nothing and says
    /// false if a sparse board's background may pass, since those cells are past listing.
    pub(crate) fn each_where(
        &self,
        wanted: impl Fn(TileId, Sight) -> bool,
        mut visit: impl FnMut(Node, TileId),
    ) -> bool {
        match &self.cells {
            Cells::Dense(dense) => {
                let all =
                    (0..self.shape.cells()).map(|id| (Node(id), dense.tiles.get(id as usize)));
                all.filter(|&(node, id)| wanted(id, dense.sight(node)))
                    .for_each(|(node, id)| visit(node, id));
            }
            Cells::Sparse(sparse) => {
                let Some(cells) = sparse.cells_where(&self.palette, &wanted) else { return false };
                cells.into_iter().for_each(|node| visit(node, self.id(node)));
            }
        }
        true
    }

    /// The piece that stands on `node`, unless it has been lifted.
    #[inline]
    pub(crate) fn standing(&self, node: Node) -> Option<Standing> {
        if self.sight(node) == Sight::Piece { self.tile(node).piece } else { None }
    }

    pub(crate) fn has_pieces(&self) -> bool {
        let mut has_pieces = false;
        self.each_piece(|_, _| has_pieces = true);
        has_pieces
    }

    /// Calls `visit` with each standing piece, in no order.
    pub(crate) fn each_piece(&self, mut visit: impl FnMut(Node, Standing)) {
        let visit = |(node, id): (Node, TileId)| {
            self.palette.tile(id).piece.into_iter().for_each(|piece| visit(node, piece))
        };
        match &self.cells {
            Cells::Dense(dense) => {
                dense.pieces.iter().map(|at| (Node::at(at), dense.tiles.get(at))).for_each(visit)
            }
            Cells::Sparse(sparse) => {
                let pieces = sparse.listed().filter(|&(.., sight)| sight == Sight::Piece);
                pieces.map(|(node, id, _)| (node, id)).for_each(visit);
            }
        }
    }
}
