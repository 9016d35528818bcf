//! Paths and distances on a Rust program's own data, with no TOML.

use std::sync::Arc;

use crate::board::{Board, PieceId, Side, Tile, TileId, Tiles};
use crate::cost::Scale;
use crate::error::{Error, Result};
use crate::geometry::{Cell, Lattice, Shape};
use crate::limits;
use crate::query::{Answer, Ask, Field, Query, QueryRunner};
use crate::registry::Registry;
use crate::rule::{Pattern, Piece};
use crate::scene::Scene;
use crate::strategy::Finder;

/// A board with a piece on it, ready for questions. It keeps its buffers between them.
pub struct Grid {
    scene: Scene,
    runner: QueryRunner,
    finder: Finder,
}

impl Grid {
    /// A board of squares from rows of anything, with `tile` to say what each value is.
    ///
    /// # Errors
    /// If there are no cells, or the rows differ in length.
    pub fn from_rows<T>(
        rows: &[impl AsRef<[T]>],
        piece: &Piece,
        mut tile: impl FnMut(&T) -> Tile,
    ) -> Result<Self> {
        let cols = rows.first().map_or(0, |row| row.as_ref().len());
        if let Some(row) = rows.iter().position(|row| row.as_ref().len() != cols) {
            return Err(Error::new(format!(
                "ragged rows: row {row} has {} cells, but the first has {cols}",
                rows[row].as_ref().len()
            )));
        }
        limits::DENSE_CELLS.check(rows.len().saturating_mul(cols))?;
        let (mut scene, mut tiles) = (Scene::default(), Tiles::default());
        let board = scene.rebuild();
        let mut ids = rustc_hash::FxHashMap::from_iter([
            (Tile::FLOOR, TileId::FLOOR),
            (Tile::WALL, TileId::WALL),
        ]);
        for tile in rows.iter().flat_map(AsRef::as_ref).map(&mut tile) {
            tiles.push(match ids.get(&tile) {
                Some(&id) => id,
                None => *ids.entry(tile).or_insert(board.palette.push(tile)?),
            });
        }
        board.adopt(
            Shape::sized(Lattice::Square, [1, rows.len() as i64, cols as i64]),
            &mut tiles,
        )?;
        Self::of_scene(scene, piece)
    }

    /// A board of any shape and size, from a generator.
    ///
    /// # Errors
    /// If the shape is impossible, or the piece means nothing on its lattice.
    pub fn from_board(board: impl Board + 'static, piece: &Piece) -> Result<Self> {
        let (mut scene, board): (_, Arc<dyn Board>) = (Scene::default(), Arc::new(board));
        scene.rebuild().generate(board.shape(), &board)?;
        Self::of_scene(scene, piece)
    }

    fn of_scene(mut scene: Scene, piece: &Piece) -> Result<Self> {
        let pattern =
            Pattern::compile(piece, Side::White, scene.board.shape.lattice, Scale::default())?;
        scene.patterns = vec![[Some(Arc::new(pattern)), None]];
        let registry = Registry::standard();
        Ok(Self {
            scene,
            finder: registry.finder(Finder::AUTO)?,
            runner: QueryRunner::new(registry.plugins.strategies.into()),
        })
    }

    /// Searches with `finder` from now on, in place of `auto`.
    #[must_use]
    pub fn with_finder(self, mut finder: Finder) -> Self {
        finder.forget();
        Self { finder, ..self }
    }

    /// The cheapest path between two cells: see [`Answer::cost`] and [`Answer::cells`].
    ///
    /// # Errors
    /// If a cell is off the board, or the strategy does not fit.
    pub fn path(&mut self, from: Cell, to: Cell) -> Result<Answer> {
        let to = Some(vec![self.scene.board.shape.locate([to.layer, to.row, to.col])?]);
        self.ask(Query { to, ..Query::new(Ask::Path) }, from)
    }

    /// The cost of every cell that `from` reaches: see [`Answer::distance`].
    ///
    /// # Errors
    /// As for [`Self::path`].
    pub fn distances(&mut self, from: Cell) -> Result<Answer> {
        self.ask(
            Query { fields: [Field::Grid].into_iter().collect(), ..Query::new(Ask::Distances) },
            from,
        )
    }

    fn ask(&mut self, query: Query, from: Cell) -> Result<Answer> {
        let from = Some(vec![self.scene.board.shape.locate([from.layer, from.row, from.col])?]);
        let query = Query { piece: Some(PieceId(0)), from, ..query };
        let mut answer = Answer::new(&query);
        self.runner
            .answer(&mut self.scene, (&query, None), &mut self.finder, &mut answer)
            .map(|()| answer)
    }
}
