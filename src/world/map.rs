//! A map that many movers share, and that changes between their questions.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::costs::number_costs;
use crate::ask::{Answer, AnswerView};
use crate::base::{Error, Price, Result, buffer, debug_as, limits};
use crate::board::{Board, PieceId, Side, Sight, Standing, Storage, Tile, TileId, Tiles};
use crate::geometry::{Cell, Lattice, Node, Shape};
use crate::map::{Format, Layout, Legend, MapContent, Reading};
use crate::rule::{Pattern, Piece};
use crate::scene::Scene;
use crate::text::lookup;

/// So many tiles take too little memory to be worth a pass over the board.
const FEW_TILES: usize = 1024;

/// A map. Any number of [`Mover`](crate::Mover)s, on any threads, can ask about it at once.
#[derive(Clone)]
pub struct World {
    pub(super) scene: Scene,
    ids: FxHashMap<Tile, TileId>,
    /// Each kind of piece that has been put on it, by its id.
    pieces: Vec<Piece>,
    /// With more tiles than this, those out of use are dropped. It is 0 until the first edit.
    most_tiles: usize,
}

debug_as!(World, "World", |world| shape: world.shape());

/// Refuses a shape that is impossible, or has too many cells to keep a tile for each.
fn check_dense(shape: &Shape) -> Result<()> {
    shape.check()?;
    limits::DENSE_CELLS.check(shape.cells())
}

impl World {
    /// A world with no board yet.
    fn blank() -> Self {
        let ids = [(Tile::FLOOR, TileId::FLOOR), (Tile::WALL, TileId::WALL)].into_iter().collect();
        Self { scene: Scene::default(), ids, pieces: Vec::new(), most_tiles: 0 }
    }

    fn settled(mut self) -> Self {
        self.scene.settle();
        self
    }

    /// `tiles` are in reading order.
    fn of_tiles(shape: Shape, tiles: impl Iterator<Item = Tile>) -> Result<Self> {
        check_dense(&shape)?;
        let (mut world, mut ids) = (Self::blank(), Tiles::default());
        let mut last = (Tile::FLOOR, TileId::FLOOR);
        for tile in tiles {
            if tile != last.0 {
                last = (tile, world.id_of(tile)?);
            }
            ids.push(last.1);
        }
        world.scene.rebuild().adopt(shape, &mut ids)?;
        Ok(world.settled())
    }

    /// A board of squares from rows of anything, with `tile` to say what each value is. Equal
    /// portals are one; [`Tile::portal`] tells several apart.
    ///
    /// # Errors
    /// If there are no cells, or the rows differ in length.
    pub fn from_rows<T>(rows: &[impl AsRef<[T]>], tile: impl FnMut(&T) -> Tile) -> Result<Self> {
        let cols = rows.first().map_or(0, |row| row.as_ref().len());
        if let Some(row) = rows.iter().position(|row| row.as_ref().len() != cols) {
            let found = format!("row {row} has {} cells", rows[row].as_ref().len());
            return Err(Error::new(format!("ragged rows: {found}, but the first has {cols}")));
        }
        let shape = Shape::sized(Lattice::Square, [1, rows.len() as i64, cols as i64]);
        Self::of_tiles(shape, rows.iter().flat_map(AsRef::as_ref).map(tile))
    }

    /// A board of any shape, with `tile` to say what is on each cell.
    ///
    /// # Errors
    /// If the shape is impossible, or has more than 100 million cells.
    pub fn from_fn(shape: Shape, tile: impl FnMut(Cell) -> Tile) -> Result<Self> {
        shape.check()?;
        Self::of_tiles(shape, (0..shape.cells()).map(|id| shape.cell(Node(id))).map(tile))
    }

    /// A board of any shape, from the cost of each cell in reading order. One that is infinite, NaN or
    /// negative is a wall, and the rest are as for [`Tile::costing`]. They may all differ.
    ///
    /// # Errors
    /// As for [`Self::from_fn`]; or if there is not one cost for each cell, or one is too large.
    pub fn from_costs(shape: Shape, costs: impl IntoIterator<Item = f64>) -> Result<Self> {
        check_dense(&shape)?;
        let (mut world, (palette, mut ids)) = (Self::blank(), number_costs(&shape, costs)?);
        let board = world.scene.rebuild();
        board.palette = palette;
        board.adopt(shape, &mut ids)?;
        Ok(world.settled())
    }

    /// A board of any shape, from whether each cell is floor, and not a wall. The flags are in reading order,
    /// in `blocks` of any lengths, such as rows.
    ///
    /// # Errors
    /// As for [`Self::from_fn`]; or if there is not one flag for each cell.
    pub fn from_mask(
        shape: Shape,
        blocks: impl IntoIterator<Item = impl AsRef<[bool]>>,
    ) -> Result<Self> {
        check_dense(&shape)?;
        let (mut world, cells) = (Self::blank(), shape.cells() as usize);
        let id =
            |&is_open: &bool| if is_open { TileId::FLOOR.0 as u8 } else { TileId::WALL.0 as u8 };
        let (mut ids, mut blocks) = (Vec::new(), blocks.into_iter());
        buffer::reserve(&mut ids, cells);
        while ids.len() <= cells
            && let Some(block) = blocks.next()
        {
            ids.extend(block.as_ref().iter().map(id));
        }
        if ids.len() != cells {
            return Err(Error::new(format!("expected a flag for each of {cells} cells")));
        }
        world.scene.rebuild().adopt(shape, &mut Tiles::Narrow(ids))?;
        Ok(world.settled())
    }

    /// A board of any shape and size, from a generator.
    ///
    /// # Errors
    /// If the shape is impossible.
    pub fn from_board(board: impl Board + 'static) -> Result<Self> {
        let (mut world, board): (_, Arc<dyn Board>) = (Self::blank(), Arc::new(board));
        world.scene.rebuild().generate(board.shape(), &board)?;
        for (id, &tile) in world.scene.board.palette.iter() {
            world.ids.entry(tile).or_insert(id);
        }
        Ok(world.settled())
    }

    /// A board from a map's file, in any format that a config's `file` may have. `legend` adds to the
    /// usual symbols.
    ///
    /// # Errors
    /// If the file cannot be read or has a mistake; the error shows the line. If it can mean two
    /// things, the error names a `format`, for [`Self::from_file_as`].
    pub fn from_file(path: impl AsRef<Path>, legend: &[(&str, Tile)]) -> Result<Self> {
        Self::from_content(&MapContent::open(path.as_ref(), None)?, legend)
    }

    /// As [`Self::from_file`], in the `format` that a config would name, such as `"pandas"`.
    ///
    /// # Errors
    /// As for [`Self::from_file`], or if there is no such format.
    pub fn from_file_as(
        format: &str,
        path: impl AsRef<Path>,
        legend: &[(&str, Tile)],
    ) -> Result<Self> {
        let format = *lookup("format", format, &Format::NAMES)?;
        Self::from_content(&MapContent::open(path.as_ref(), Some(format))?, legend)
    }

    fn from_content(content: &MapContent, legend: &[(&str, Tile)]) -> Result<Self> {
        let (mut world, mut symbols) = (Self::blank(), Legend::new());
        for (symbol, tile) in Legend::STANDARD {
            world.id_of(tile)?;
            symbols.add(symbol, tile);
        }
        symbols.first_own = TileId(Legend::STANDARD.len() as u32);
        symbols.is_given = !legend.is_empty();
        // As in a config, each symbol is a tile of its own, and so a portal of its own.
        for &(symbol, tile) in legend {
            let id = world.scene.add_tile(tile);
            world.ids.entry(tile).or_insert(id);
            symbols.add(symbol, tile);
        }
        let cubic = content.has_layers();
        let Reading { mut parsed, lattice, .. } =
            content.read(&Layout { cubic, ..Layout::flat(&symbols) })?;
        let lattice = lattice.unwrap_or(if cubic { Lattice::Cubic } else { Lattice::Square });
        world.scene.rebuild().adopt(Shape::sized(lattice, parsed.size()), &mut parsed.tiles)?;
        Ok(world.settled())
    }

    /// There are none: a file that may be meant in two ways is an error.
    pub fn warnings(&self) -> &[Error] {
        &[]
    }

    /// The lattice, size and wrapping.
    pub fn shape(&self) -> Shape {
        self.board().shape
    }

    /// The tile on `cell`, if that is on the board.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        self.shape().node_on_board(cell).map(|node| self.tile_on(node))
    }

    /// Puts a tile on a cell, in place of whatever was there.
    ///
    /// # Errors
    /// If the cell is off the board, or the tile holds a piece that this world has never had.
    pub fn set(&mut self, cell: Cell, tile: Tile) -> Result<()> {
        let (node, id) = (self.locate(cell)?, self.id_of(tile)?);
        self.set_id(node, id)
    }

    fn set_id(&mut self, node: Node, id: TileId) -> Result<()> {
        let (old, cost) = (self.board().id(node), self.board().palette.price(id));
        // The scale follows the tiles in use, so that answers do not depend on what the world once held.
        if self.board().census.open(id) == 0 && cost != Price::ONE {
            self.scene.reprice(|board| board.palette.admit(id));
        }
        self.scene.edit(node, id)?;
        if self.board().census.open(old) == 0 && self.board().palette.rests_on(old) {
            self.scene.reprice(Storage::fit_palette);
        }
        if self.board().palette.len() > self.most_tiles {
            self.drop_unused_tiles()?;
        }
        self.scene.settle();
        Ok(())
    }

    /// Keeps the memory of a world flat, however many different costs it is given.
    #[cold]
    fn drop_unused_tiles(&mut self) -> Result<()> {
        let cells = self.board().dense().map(|dense| dense.tiles.len());
        if cells.is_some() && self.most_tiles > 0 {
            let new_ids = self.scene.rebuild().drop_unused_ground()?;
            self.ids.retain(|_, id| new_ids[id.index()].map(|new| *id = new).is_some());
        }
        // Doing this again only after as many more tiles spreads its time over the edits.
        self.most_tiles = 2 * self.board().palette.len() + cells.unwrap_or(0) / 8 + FEW_TILES;
        Ok(())
    }

    /// Stands a piece on a cell, whose ground stays as it is, though a wall or a pit becomes floor.
    /// It blocks and attacks, until [`Self::set`] takes it away. A mover of its side that starts on
    /// it is taken to be that piece.
    ///
    /// # Errors
    /// If the cell is off the board, or the piece means nothing on its lattice.
    pub fn put(&mut self, cell: Cell, piece: &Piece, side: Side) -> Result<()> {
        let node = self.locate(cell)?;
        let known = self.pieces.iter().position(|known| known.is_same_as(piece));
        let piece = PieceId(known.map_or_else(|| self.add_piece(piece), Ok)? as u32);
        let is_ground = matches!(self.board().sight(node), Sight::Open | Sight::Piece);
        let ground = if is_ground { self.tile_on(node).unmarked() } else { Tile::FLOOR };
        let tile = ground.with_piece(Standing { piece, side });
        let id =
            if tile.jump.is_some() { self.id_on_portal(tile, node) } else { self.id_of(tile)? };
        self.set_id(node, id)
    }

    /// The id of a piece's `tile` on the portal at `node`. Portals that are alike may yet be apart.
    fn id_on_portal(&mut self, tile: Tile, node: Node) -> TileId {
        let palette = &self.board().palette;
        let portal = Some(palette.ground_of(self.board().id(node)));
        let is_it = |&(id, other): &(TileId, &Tile)| *other == tile && palette.under(id) == portal;
        let known = palette.iter().find(is_it).map(|(id, _)| id);
        known.unwrap_or_else(|| self.scene.reprice(|board| board.palette.push_on(tile, portal)))
    }

    /// Lends `show` an answer about this world, ready to be drawn.
    pub(crate) fn view(&self, answer: &Answer, show: impl FnOnce(AnswerView)) {
        let pieces = &Vec::from_iter(self.pieces.iter().map(|piece| piece.name.as_str().into()));
        show(AnswerView {
            title: None,
            names_squares: false,
            scene: &self.scene,
            answer,
            symbols: &[],
            hooks: &[],
            pieces,
        });
    }

    fn tile_on(&self, node: Node) -> Tile {
        self.board().palette.priced(self.board().id(node))
    }

    fn add_piece(&mut self, piece: &Piece) -> Result<usize> {
        limits::PIECES.check(self.pieces.len())?;
        let lattice = self.shape().lattice;
        let compile = |side| Pattern::compile(piece, side, lattice, &[]).map(Arc::new);
        let patterns = [Some(compile(Side::White)?), Some(compile(Side::Black)?)];
        self.scene.patterns.push(patterns);
        self.pieces.push(piece.clone());
        Ok(self.pieces.len() - 1)
    }

    fn id_of(&mut self, tile: Tile) -> Result<TileId> {
        if let Some(&id) = self.ids.get(&tile) {
            return Ok(id);
        }
        if tile.piece.is_some_and(|standing| self.scene.pattern(standing).is_none()) {
            let error = Error::new("this tile holds a piece of another world");
            return Err(error.help("use `World::put`"));
        }
        let id = self.scene.add_tile(tile);
        Ok(*self.ids.entry(tile).or_insert(id))
    }

    #[inline]
    pub(super) fn board(&self) -> &Storage {
        &self.scene.board
    }

    #[inline]
    pub(super) fn locate(&self, cell: Cell) -> Result<Node> {
        self.board().shape.locate([cell.layer, cell.row, cell.col])
    }
}
